#include "bouton/api/value.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/api/field_names.hpp"
#include "bouton/api/fields.hpp"
#include "bouton/api/game_calls.hpp"
#include "bouton/api/value_fields.hpp"
#include "bouton/api/value_pictures.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/rules/syntax/source.hpp"
#include "bouton/values/functions.hpp"
#include "bouton/values/lessons.hpp"
#include "bouton/values/reader.hpp"

namespace bouton {

struct ValueCalculator::Parts {
    explicit Parts(Limits limits) : budget(std::move(limits)) {}

    ValueAnswer answer(const calculator::Term& term, const ValueRequest& request) {
        ValueAnswer answer{.kind = static_cast<ValueAnswer::Kind>(term.kind)};
        for (const std::string& name : request.fields) {
            answer.fields.push_back(value_field(name, forms, term));
        }
        if (request.explain && term.kind == calculator::Term::Kind::game) {
            answer.explanation = lesson_on(forms, term);
        }
        if (request.plot != ValueRequest::Plot::none) {
            answer.svg = (request.plot == ValueRequest::Plot::tree ? tree_svg : thermograph_svg)(
                forms, term.game());
        }
        return answer;
    }

    Budget budget;
    Forms forms{budget};
    CalledGames games{forms};
    calculator::Scope scope = games.scope();
};

const std::string& ValueAnswer::field(std::string_view name) const {
    return value_in(fields, name);
}

ValueCalculator::ValueCalculator(Limits limits)
    : parts_(std::make_unique<Parts>(std::move(limits))) {}
ValueCalculator::~ValueCalculator() = default;

void ValueCalculator::run(const ValueRequest& request,
                          const std::function<void(const ValueAnswer&)>& on_answer) {
    for (const std::string& field : request.fields) {
        require_field_name("value", field);
    }
    parts_->budget.restart_clock();
    const rules::Source source(request.source, request.text);
    const std::string_view text = source.text();
    for (rules::Place start{.line = 1}; start.offset < text.size(); ++start.line) {
        const std::string_view line =
            text.substr(start.offset, text.find('\n', start.offset) - start.offset);
        try {
            if (const std::optional<calculator::Term> term =
                    calculator::evaluate(line, parts_->scope)) {
                ValueAnswer answer = parts_->answer(*term, request);
                answer.expression = line;
                on_answer(answer);
            }
        } catch (const calculator::Fault& fault) {
            start.offset += static_cast<std::uint32_t>(fault.offset.value_or(0));
            source.fail(start, fault.cause);
        } catch (const LimitError&) {
            parts_->games.close();
            throw;
        }
        start.offset += static_cast<std::uint32_t>(line.size() + 1);
    }
}

std::vector<std::string> ValueCalculator::names() const {
    std::vector<std::string> names = calculator::function_names();
    names.insert(names.end(), parts_->scope.games.begin(), parts_->scope.games.end());
    for (const auto& [name, term] : parts_->scope.variables) {
        names.push_back(name);
    }
    return names;
}

}  // namespace bouton
