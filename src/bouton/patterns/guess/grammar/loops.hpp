// Loops: the `for` clause of a comprehension, with all that its body may mention.
#pragma once

#include <functional>

#include "bouton/patterns/guess/grammar/lists.hpp"

namespace bouton::guessing {

struct Loop {
    std::string target;    ///< "x", or "x, y".
    std::string iterable;  ///< "zip(a, b)".
    std::string inner;     ///< Any further clauses, each after a space.
    std::string index;     ///< The name of the turn's number. Empty if the order means nothing.
    std::string length;    ///< How many turns there are, if that is short to say.
    Kin kin;
    /// The turns on each row. Its items mean nothing.
    Ragged turns;
    /// Each has a value for every turn. The first `own` are the loop's variables, or say what is
    /// plainest about them.
    std::vector<Atom> leaves;
    std::size_t own = 0;
    /// Another loop has the same turns in another order, so only what depends on order is new.
    bool is_reordering = false;

    /// "for x in a", or "for i, x in enumerate(a)" for a body that `uses` the index.
    std::string clause(std::uint8_t uses) const;

    /// `number(row, turn)` gives its values. A comparison is a truth.
    template <class Function>
    void add(int cost, const Phrase& phrase, const Kin& its_kin, Function number,
             std::uint8_t uses = uses_item) {
        leaves.push_back({.phrase = phrase.costing(cost),
                          .values = turns.for_items(number),
                          .kins = {its_kin},
                          .uses = uses,
                          .is_truth = phrase.binding == Binding::comparison,
                          .is_fixed = uses == uses_nothing});
    }
    /// A number that is the same on every turn of a row.
    void add_fixed(int cost, const Atom& number);
    /// Ends the loop's own leaves, and adds the index and the variables that are numbers.
    void add_surroundings(const Vocabulary& words);
};

/// A loop that is yet to be made, since there are many and each is large.
struct LoopPlan {
    int cost = 0;
    std::function<Loop()> make;
    bool may_map = false;  ///< A comprehension over it may serve as a list.
    /// It goes through a comprehension item by item, which says nothing that one loop would not.
    bool is_roundabout = false;
};

/// Through its items, its neighbours, its runs, its pairs, its bits... The list and the words have
/// to outlive the plans.
std::vector<LoopPlan> loops_over(const List& list, const Vocabulary& words);

/// Through two lists side by side.
LoopPlan loop_beside(const List& first, const List& second, const Vocabulary& words);

/// Adds the leaves of a variable that takes these values on the turns: itself if it is a number,
/// and otherwise what can be asked of a letter.
void add_variable(Loop& loop, const std::string& name, const Column& values, bool is_letter,
                  const Vocabulary& words);

}  // namespace bouton::guessing
