// What native code has found the functions with a cache to give, on one thread.
//
// Invariant: a result is never moved or changed, since running code may hold it.
#pragma once

#include <memory_resource>
#include <unordered_map>

#include "bouton/rules/native/abi.hpp"

namespace bouton::rules {

/// Compares two items of rows, as Python does. Sets compare as their rising sequences, and None is
/// the least of all.
int order_of(std::int64_t a, std::int64_t b, bool are_rows, Budget& budget);

class Memo {
public:
    /// `function` stands for the types of the arguments too. These are the address of a Row.
    struct Call {
        std::int64_t function;
        std::int64_t arguments;
    };

    explicit Memo(Budget& budget)
        : budget_(budget), memory_(&budget), results_(0, {}, {&budget}, &budget) {}

    /// 0 if it is not known.
    std::int64_t recall(const Call& call) const;
    /// Returns its own copy of the result's Row, or 0 if it is full.
    std::int64_t remember(const Call& call, std::int64_t result);

private:
    struct Hash {
        std::size_t operator()(const Call& call) const;
    };
    struct Equal {
        Budget* budget;

        bool operator()(const Call& a, const Call& b) const {
            return a.function == b.function &&
                   order_of(a.arguments, b.arguments, true, *budget) == 0;
        }
    };

    std::int64_t copy_of(const Row& row);

    Budget& budget_;
    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::unordered_map<Call, std::int64_t, Hash, Equal> results_;
    std::uint64_t bytes_ = 0;
};

}  // namespace bouton::rules
