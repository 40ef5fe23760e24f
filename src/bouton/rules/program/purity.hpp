// Holds rules that change a lasting object (machine/heap.hpp) to being a function of the position.
//
// Such a change may be a cache, or may be a mistake, such as a global set of the positions seen.
// Only its effect tells which. So each call is made again on a second copy of the file whose top
// level has just run, and once more on the first copy, and the results have to agree. A fresh call
// has no help from the cache, so once those cost far more than the rest, only some are made.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

class PurityCheck {
public:
    /// Gives a function as it is after the top level has run afresh.
    using FreshFunction = std::function<Value()>;

    PurityCheck(Machine& machine, const Source& source) : machine_(machine), source_(source) {}

    /// What `function` gives, with no list or set in it. With `lists`, that is a list of moves.
    /// Faults at the line of the change if the calls disagree.
    Value call(const Value& function, const FreshFunction& fresh, std::span<const Value> arguments,
               bool lists);

    /// What an answer rests on, as a clause to end a sentence, or "" if every call was compared.
    std::string caveat() const;

private:
    Value evaluate(const Value& function, std::span<const Value> arguments, bool lists);
    void compare(const Value& first, const Value& function, std::span<const Value> arguments,
                 bool lists, std::string_view occasion);

    Machine& machine_;
    const Source& source_;
    std::int64_t credit_ = 10'000'000;  // in steps of the machine
    std::uint64_t calls_ = 0;
    std::uint64_t fresh_calls_ = 0;
};

}  // namespace bouton::rules
