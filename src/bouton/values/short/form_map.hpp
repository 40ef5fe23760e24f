// A function of forms that is defined by recursion, and worked out once for each.
#pragma once

#include <functional>
#include <unordered_map>

#include "bouton/values/short/forms.hpp"

namespace bouton {

template <class Result>
class FormMap {
public:
    using Rule = std::function<Result(FormMap& self, Form)>;

    FormMap(Forms& forms, Rule rule)
        : forms_(forms), rule_(std::move(rule)), known_(&forms.budget()) {}

    /// The result lasts as long as the map.
    const Result& operator()(Form form) {
        if (const auto found = known_.find(form); found != known_.end()) {
            return found->second;
        }
        return known_.emplace(form, forms_.stack().call([&] { return rule_(*this, form); }))
            .first->second;
    }

private:
    Forms& forms_;
    Rule rule_;
    std::pmr::unordered_map<Form, Result> known_;
};

}  // namespace bouton
