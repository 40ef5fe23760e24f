// A set of small numbers that is emptied in O(1), for taking a mex.
//
// Invariant: n is in the set exactly when marks_[n] == stamp_.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "bouton/core/budget.hpp"

namespace bouton {

class MexSet {
public:
    explicit MexSet(Budget& budget) : marks_(64, &budget) {}

    void clear() {
        if (++stamp_ == 0) {
            std::ranges::fill(marks_, 0);
            stamp_ = 1;
        }
    }

    [[gnu::always_inline]] void insert(std::uint64_t number) {
        make_room(number);
        marks_[number] = stamp_;
    }

    /// The least number from `first` on that is not in the set. O(the answer).
    std::uint64_t least_absent(std::uint64_t first) const {
        const std::uint64_t four_stamps = stamp_ * std::uint64_t{0x0001'0001'0001'0001};
        while (first + 4 <= marks_.size() &&
               std::memcmp(&marks_[first], &four_stamps, sizeof four_stamps) == 0) {
            first += 4;
        }
        while (first < marks_.size() && marks_[first] == stamp_) {
            ++first;
        }
        return first;
    }

    /// For a kernel that inserts numbers up to `largest` itself, by marks[n] = stamp.
    struct Raw {
        std::uint16_t* marks;
        std::uint16_t stamp;
    };
    Raw raw(std::uint64_t largest) {
        make_room(largest);
        return {.marks = marks_.data(), .stamp = stamp_};
    }

private:
    void make_room(std::uint64_t number) {
        if (number >= marks_.size()) [[unlikely]] {
            grow(number);
        }
    }
    [[gnu::noinline]] void grow(std::uint64_t number) { marks_.resize(std::bit_ceil(number + 1)); }

    BudgetVector<std::uint16_t> marks_;
    std::uint16_t stamp_ = 1;
};

}  // namespace bouton
