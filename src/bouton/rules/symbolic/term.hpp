// The values of a symbolic run, and the built-in functions on them. All throw Unfollowed.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bouton/rules/machine/machine.hpp"
#include "bouton/rules/symbolic/line.hpp"

namespace bouton::rules::symbolic {

struct Term {
    enum class Kind : std::uint8_t {
        none,
        number,    ///< A bool too.
        fixed,     ///< A tuple, or a list that the run did not make.
        list,      ///< The only kind that may change.
        set,       ///< Without repeats.
        range,     ///< Its items are the start, the stop and the step.
        lazy,      ///< An iterator, whose items were worked out early.
        callable,  ///< `value`.
    };
    using Items = std::vector<Term>;

    Kind kind = Kind::none;
    Line line;
    std::shared_ptr<Items> items;
    Value value;

    static Term of(Line line) { return {.kind = Kind::number, .line = std::move(line)}; }
    static Term of(Kind kind, Items items);
    static Term of(Machine& machine, const Value& value, int depth = 0);

    const Line& number() const;
    const Integer& constant() const;
};

/// It counts the steps of a run, and gives up after a few million.
class Terms {
public:
    Terms(Budget& budget, Integer farthest) : budget_(budget), horizon_(std::move(farthest)) {}

    const Integer& from() const { return horizon_.from(); }
    void step();

    bool is_true(const Term& term);
    bool holds(Operator op, const Term& a, const Term& b);
    Term item(const Term& sequence, const Term& index);
    Term call(std::string_view builtin, std::span<const Term> arguments);

    /// Calls `visit` on each item until it returns false. A list may grow meanwhile.
    template <class Visit>
    void for_each(const Term& iterable, Visit visit) {
        for (std::size_t i = 0;; ++i) {
            if (const std::optional<Term> next = item_at(iterable, i); !next || !visit(*next)) {
                return;
            }
        }
    }
    Term::Items all_of(const Term& iterable);

private:
    std::optional<Term> item_at(const Term& iterable, std::size_t index);
    Term fold(std::string_view builtin, Term::Items items);

    Budget& budget_;
    Horizon horizon_;
    std::uint64_t steps_ = 0;
};

}  // namespace bouton::rules::symbolic
