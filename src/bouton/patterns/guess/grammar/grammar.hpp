// The lists and loops that the variables give, made in order of cost.
//
//     list    a variable, the digits or factors of a number, a row of a grid...
//             sorted(list), set(list), list[from:to:step], [body for loop if test]
//     loop    through the items, neighbours, runs, pairs, bits or layers of a list; through the
//             rows or cells of a grid; through the vertices or edges of a graph
//     number  a fact of a list, a fold of (body for loop if test), or an operation on numbers
//
// A body or a test is a term of a small Bank over the loop's leaves.
//
// Invariant: no two lists have the same values on the rows, and the one that is kept is a cheapest.
#pragma once

#include <deque>

#include "bouton/patterns/guess/grammar/bank.hpp"
#include "bouton/patterns/guess/grammar/seeds.hpp"

namespace bouton::guessing {

class Grammar : public Pinned {
public:
    /// The data has to outlive it. It makes no more lists once it has `most_lists`.
    Grammar(const Data& data, std::size_t most_lists, Crew& crew);

    /// Makes all the lists that cost at most this, and their loops.
    void grow_to(int cost);

    const Data& data() const { return data_; }
    const Vocabulary& words() const { return words_; }
    Crew& crew() const { return crew_; }
    /// The numbers that need no list.
    const std::vector<Atom>& atoms() const { return seeds_.atoms; }
    /// These two are in order of cost.
    const std::deque<List>& lists() const { return lists_; }
    const std::vector<LoopPlan>& loops() const { return loops_; }

    /// The bodies and tests of a loop that cost at most this, or the first `most` of them.
    Bank bodies_of(Loop& loop, int cost, std::size_t most) const;

private:
    std::vector<List> maps_of(const LoopPlan& plan, int cost) const;
    void add(List list);
    bool is_full() const;

    const Data& data_;
    std::size_t most_lists_;
    Crew& crew_;
    Charge memory_;
    Vocabulary words_;
    Seeds seeds_;
    int cost_ = 0;
    std::size_t items_ = 0;  // in all the lists
    std::deque<List> lists_;
    HashIndex by_hash_;
    std::vector<LoopPlan> loops_;
};

/// "body for x in a if test". Either of the two may be empty.
std::string comprehension(const Loop& loop, const Phrase& body, const Phrase& test,
                          std::uint8_t uses);

}  // namespace bouton::guessing
