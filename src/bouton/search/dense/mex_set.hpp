// A set of small numbers that is emptied in O(1), for taking a mex.
//
// Invariant: n is in the set exactly when marks_[n] == stamp_, or bit n of bits_ is set.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>

#include "bouton/base/budget.hpp"

namespace bouton {

class MexSet {
public:
    explicit MexSet(Budget& budget) : marks_(64, &budget), bits_(&budget) {}

    void clear() {
        bits_.clear();
        if (++stamp_ == 0) {
            std::ranges::fill(marks_, 0);
            stamp_ = 1;
        }
    }

    [[gnu::always_inline]] void insert(std::uint64_t number) {
        make_room(number);
        marks_[number] = stamp_;
    }

    /// Inserts n for each bit n that is set.
    void insert_all(std::span<const std::uint64_t> bits) {
        if (bits.size() > bits_.size()) {
            bits_.resize(bits.size());
        }
        std::ranges::transform(bits, bits_, bits_.begin(), std::bit_or());
    }

    /// The least number from `first` on that is not in the set. O(the answer).
    std::uint64_t least_absent(std::uint64_t first) const {
        for (; first / 64 < bits_.size(); first = (first | 63) + 1) {
            for (std::uint64_t absent = ~bits_[first / 64] >> first % 64; absent != 0;
                 absent &= absent - 1) {
                if (const std::uint64_t number =
                        first + static_cast<unsigned>(std::countr_zero(absent));
                    !is_marked(number)) {
                    return number;
                }
            }
        }
        while (first + stretch <= marks_.size() && holds_stretch(first)) {
            first += stretch;
        }
        while (is_marked(first)) {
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
    static constexpr std::size_t stretch = 32;

    bool is_marked(std::uint64_t number) const {
        return number < marks_.size() && marks_[number] == stamp_;
    }

    /// No early exit, so that it is vectorised.
    bool holds_stretch(std::size_t first) const {
        std::uint16_t differences = 0;
        for (std::size_t i = 0; i < stretch; ++i) {
            differences |= static_cast<std::uint16_t>(marks_[first + i] ^ stamp_);
        }
        return differences == 0;
    }

    void make_room(std::uint64_t number) {
        if (number >= marks_.size()) [[unlikely]] {
            grow(number);
        }
    }
    [[gnu::noinline]] void grow(std::uint64_t number) { marks_.resize(std::bit_ceil(number + 1)); }

    BudgetVector<std::uint16_t> marks_;
    BudgetVector<std::uint64_t> bits_;
    std::uint16_t stamp_ = 1;
};

}  // namespace bouton
