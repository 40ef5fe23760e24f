// Memory that counts against a Budget although it is allocated elsewhere, as that of an answer is.
#pragma once

#include <cstdint>
#include <utility>

#include "bouton/base/budget.hpp"

namespace bouton {

/// It gives back all that it holds when it is destroyed.
class Charge {
public:
    explicit Charge(Budget& budget) : budget_(budget) {}
    Charge(Charge&& other) noexcept
        : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
    ~Charge() { budget_.release(bytes_); }

    /// Throws LimitError.
    void add(std::uint64_t bytes) {
        budget_.charge(bytes);
        bytes_ += bytes;
    }
    /// Requires that it holds so many.
    void remove(std::uint64_t bytes) {
        budget_.release(bytes);
        bytes_ -= bytes;
    }
    void clear() { remove(bytes_); }

private:
    Budget& budget_;
    std::uint64_t bytes_ = 0;
};

}  // namespace bouton
