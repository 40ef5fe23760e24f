// Runs trials for a counted amount of work, which is the same on any machine.
//
// It counts the polls of a Budget: one comes every few thousand steps of a search or of bytecode.
// Budget::ration() would not do alone, since it sees neither bytecode nor the rations of a search.
#pragma once

#include <functional>
#include <string>

#include "bouton/base/budget.hpp"

namespace bouton {

class Meter : public Pinned {
public:
    /// Requires a budget of one thread. No other meter may use it meanwhile.
    explicit Meter(Budget& budget) : budget_(budget) {}

    enum class End : std::uint8_t { finished, faulted, spent };

    /// A fault of the rules, or a limit of memory, only ends the trial.
    End run(std::int64_t polls, const std::function<void()>& work);
    /// Within run(): gives back a poll that stood for little work.
    void refund() { ++left_; }

    /// The message of the first fault since forget_fault(), or "".
    const std::string& fault() const { return fault_; }
    void forget_fault() { fault_.clear(); }

private:
    Budget& budget_;
    std::int64_t left_ = 0;
    std::string fault_;
};

}  // namespace bouton
