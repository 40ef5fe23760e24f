// The values of a symbolic run, and the built-in functions on them. All throw Unfollowed.
//
// Invariant: what a sweep adds to a row is one `swept` item that stands for many, in no known
// order. Such a row can only be swept in its turn. No row is both read and added to in one sweep.
#pragma once

#include <memory>
#include <vector>

#include "bouton/rules/machine/machine.hpp"
#include "bouton/rules/symbolic/line.hpp"

namespace bouton::rules::symbolic {

struct Term {
    enum class Kind : std::uint8_t {
        none,
        number,    ///< A bool too.
        fixed,     ///< A tuple, or a list that the run did not make.
        list,      ///< It may change.
        set,       ///< Without repeats.
        bag,       ///< A set whose items are all swept, so that they may repeat. It may change.
        range,     ///< Its items are the start, the stop and the step.
        lazy,      ///< An iterator, whose items were worked out early.
        split,     ///< Its items are numbers.
        swept,     ///< Its items are a term, and then the last value of each counter of its own.
        callable,  ///< `value`.
    };
    using Items = std::vector<Term>;

    struct Row {
        Items items;
        std::size_t swept = 0;  ///< How many of the items are.
        /// When it was made, and when it was last read and added to.
        std::uint64_t born = 0;
        std::uint64_t read = 0;
        std::uint64_t written = 0;
    };

    Kind kind = Kind::none;
    Line line;
    std::shared_ptr<Row> row;
    Value value;
    std::size_t outer_counters = 0;  ///< Of a swept item: how many come before its own.

    static Term of(Line line) { return {.kind = Kind::number, .line = std::move(line)}; }

    const Line& number() const;
    const Integer& constant() const;
};

class Terms {
public:
    /// Returns whether to go on.
    using Visit = std::function<bool(const Term&)>;

    /// Unless it `sweeps`, every loop is run turn by turn.
    Terms(Horizon& horizon, bool sweeps) : horizon_(horizon), may_sweep_(sweeps) {}

    Horizon& horizon() { return horizon_; }
    bool may_sweep() const { return may_sweep_; }
    std::uint64_t now() { return ++clock_; }

    Term make(Term::Kind kind, Term::Items items = {});
    Term of(Machine& machine, const Value& value, int depth = 0);
    /// Adds an item to a list, a bag or an iterator, once for each turn of the sweeps that have
    /// begun since that was made.
    void put(const Term& container, Term item);
    void put_all(const Term& container, const Term& iterable);
    /// The set of the items.
    Term set_of(const Term& iterable);

    bool is_true(const Term& term);
    bool holds(Operator op, const Term& a, const Term& b);
    Term item(const Term& sequence, const Term& index);
    Term call(std::string_view builtin, std::span<const Term> arguments);

    /// Calls `visit` on each item in order, until it returns false. A list may grow meanwhile.
    void for_each(const Term& iterable, const Visit& visit);
    Term::Items all_of(const Term& iterable);

    /// Whether its items are too many for for_each().
    bool needs_sweep(const Term& iterable) const;
    /// Visits every item, many at once. No visit may depend on another, but through put().
    void sweep(const Term& iterable, const Visit& visit);
    /// The same for first + stride * t, for t from 0 to `last`. Returns whether it got to the end.
    bool sweep(const Line& first, const Integer& stride, const Line& last, const Visit& visit);

private:
    struct Sweep {
        std::uint64_t began = 0;
        std::size_t outer_counters = 0;
    };
    class OpenSweep;

    /// The outermost of the open sweeps that began after the row was made, or null.
    const Sweep* sweep_since(const Term::Row& row) const;
    const Term::Items& read(const Term& container);
    bool visit_or_undo(const Term& item, std::size_t outer_counters, const Visit& visit);
    Term placed(const Term& term, std::span<const Line> counters);
    std::optional<Term> item_at(const Term& iterable, std::size_t index);
    Term fold(std::string_view builtin, Term::Items items);
    Term split(std::span<const Term> parts);

    Horizon& horizon_;
    bool may_sweep_;
    std::uint64_t clock_ = 0;
    std::vector<Sweep> sweeps_;
    /// The row of each item that the open sweeps have put.
    std::vector<std::shared_ptr<Term::Row>> journal_;
};

}  // namespace bouton::rules::symbolic
