// Solves any sum of parts, forms and nimbers in normal play, and keeps what it learns.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "bouton/search/sums/part.hpp"
#include "bouton/values/short/forms.hpp"

namespace bouton::parts {

class SumSearch;

/// A sum that is being put together for one search.
class Sum {
public:
    explicit Sum(SumSearch& search) : search_(search) {}

    Forms& forms();
    /// While this is set, the negatives are added.
    void negate(bool negated) { negated_ = negated; }

    void add(Form form);
    void add_nimber(const Integer& nimber) { nimber_ ^= nimber; }
    /// A position whose head lacks only its kind. The rules must outlive the search.
    void add(const PartRules& rules, std::vector<Word> position);

    /// Of the parts that are not impartial. Their heads have their signs.
    void visit_parts(const std::function<void(const PartRules&, const Word* part)>& visit) const;

private:
    friend class SumSearch;

    SumSearch& search_;
    bool negated_ = false;
    Form form_ = Form::zero;
    Integer nimber_;
    std::vector<Word> partizan_;
    std::vector<std::vector<Word>> impartial_;
};

class SumSearch {
public:
    explicit SumSearch(Budget& budget, Trust trust = Trust::full);
    SumSearch(const SumSearch&) = delete;
    SumSearch& operator=(const SumSearch&) = delete;
    ~SumSearch();

    Forms& forms();

    Outcome outcome(Sum sum, Player mover);
    /// Requires a sum with no partizan part, and a form that is a nimber.
    Integer nimber(Sum sum);
    Form value(Sum sum);
    /// Higher for a sum that `side` should sooner try to move to. It never depends on earlier
    /// questions, and is close to the order of the search.
    std::int64_t promise(const Sum& sum, Player side);

private:
    friend class Sum;
    struct Engine;

    std::unique_ptr<Engine> engine_;
};

}  // namespace bouton::parts
