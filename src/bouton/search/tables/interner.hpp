// Numbers byte strings 0, 1, 2... so that a position of any size can be a key.
//
// Invariant: two strings get the same number exactly when all their bytes are equal.
#pragma once

#include <cstdint>
#include <string_view>

#include "bouton/base/budget.hpp"

namespace bouton {

class Interner {
public:
    explicit Interner(Budget& budget);

    /// O(length) expected. `bytes` must not be a view that this interner gave out.
    std::uint64_t intern(std::string_view bytes);

    /// Valid until the next intern(). Requires number < size().
    std::string_view bytes(std::uint64_t number) const {
        return {text_.data() + starts_[number], starts_[number + 1] - starts_[number]};
    }

    std::uint64_t size() const { return starts_.size() - 1; }

private:
    void grow();

    BudgetVector<char> text_;
    BudgetVector<std::uint64_t> starts_;
    BudgetVector<std::uint64_t> slots_;  // | 32 bits of hash | number + 1 |, or 0
};

/// Appends seven bits a byte, lowest first; the high bit says that more follow.
template <class Bytes>
void append_varint(Bytes& bytes, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        bytes.push_back(static_cast<char>(value | 0x80));
    }
    bytes.push_back(static_cast<char>(value));
}

/// Removes from the front of `bytes` a number that append_varint() wrote.
inline std::uint64_t take_varint(std::string_view& bytes) {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
}

/// Folds the signed numbers onto the unsigned, small magnitudes first: 0, -1, 1, -2...
constexpr std::uint64_t zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t code) {
    return static_cast<std::int64_t>(code >> 1 ^ (0 - (code & 1)));
}

}  // namespace bouton
