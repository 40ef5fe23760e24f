// Holds rules that change a lasting object (machine/heap.hpp) to being a function of the position.
//
// Such a change may be a cache, or may be a mistake, such as a global set of the positions seen.
// Only its effect tells which. So each call is made again on a second copy of the file that is
// as its top level left it, and once more on the first copy, and the results have to agree. A fresh
// call has no help from the cache, so once those cost far more than the rest, only some are made.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

class PurityCheck {
public:
    enum class Gives : std::uint8_t {
        moves,
        value,
        representative,  ///< Any of a class will do, so long as it stays the same.
    };
    /// Gives the function in the second copy, after running its top level if that is asked for.
    using FreshFunction = std::function<Value(bool runs)>;

    PurityCheck(Machine& machine, const Source& source)
        : machine_(machine), source_(source), journal_(machine.heap()) {}

    /// What `function` gives, with no list or set in it, or else a list of such moves. Faults at
    /// the line of the change if the calls disagree.
    Value call(const Value& function, const FreshFunction& fresh, std::span<const Value> arguments,
               Gives gives);

    /// What an answer rests on, as a clause to end a sentence, or "" if every call was compared.
    std::string caveat() const;

private:
    Value evaluate(const Value& function, std::span<const Value> arguments, bool lists);
    void compare(const Value& first, const Value& function, std::span<const Value> arguments,
                 bool lists, std::string_view occasion);
    std::int64_t compare_afresh(const Value& first, const FreshFunction& fresh,
                                std::span<const Value> arguments, bool lists);

    Machine& machine_;
    const Source& source_;
    Journal journal_;  // of the second copy
    bool has_run_ =
        false;  // the journal can bring the second copy back to how its top level left it
    std::int64_t credit_ = 1'000'000;  // in steps of the machine
    std::uint64_t calls_ = 0;
    std::uint64_t skipped_ = 0;
};

}  // namespace bouton::rules
