// A board of up to eight rows, with a stride of 16, in one vector register. A step is then one
// instruction, where a shift of Bits128 is several slow ones. Every target has such registers.
#pragma once

#include "bouton/games/boards/bits.hpp"

namespace bouton::boards {

class Lanes {
public:
    static constexpr std::size_t rows = 8;
    static constexpr std::size_t stride = 16;
    struct Down {};
    struct Across {};  ///< Nothing crosses from one row to the next.

    Lanes(Bits128 bits)
        : rows_(std::bit_cast<Rows>(
              Halves{static_cast<std::uint64_t>(bits), static_cast<std::uint64_t>(bits >> 64)})) {}

    Lanes operator&(Lanes other) const { return Lanes(rows_ & other.rows_); }
    Lanes operator|(Lanes other) const { return Lanes(rows_ | other.rows_); }
    Lanes operator^(Lanes other) const { return Lanes(rows_ ^ other.rows_); }
    Lanes operator~() const { return Lanes(~rows_); }
    Lanes operator<<(Across /*step*/) const { return Lanes(rows_ << 1); }
    Lanes operator>>(Across /*step*/) const { return Lanes(rows_ >> 1); }
    Lanes operator<<(Down /*step*/) const {
        return Lanes(__builtin_shufflevector(Rows{}, rows_, 7, 8, 9, 10, 11, 12, 13, 14));
    }
    Lanes operator>>(Down /*step*/) const {
        return Lanes(__builtin_shufflevector(rows_, Rows{}, 1, 2, 3, 4, 5, 6, 7, 8));
    }
    bool operator==(Lanes other) const {
        const auto halves = std::bit_cast<Halves>(rows_ ^ other.rows_);
        return (halves[0] | halves[1]) == 0;
    }
    friend int count_of(Lanes lanes) {
        const auto halves = std::bit_cast<Halves>(lanes.rows_);
        return std::popcount(halves[0]) + std::popcount(halves[1]);
    }

private:
    using Rows [[gnu::vector_size(16)]] = std::uint16_t;
    using Halves [[gnu::vector_size(16)]] = std::uint64_t;

    explicit Lanes(Rows own) : rows_(own) {}

    Rows rows_;
};

}  // namespace bouton::boards
