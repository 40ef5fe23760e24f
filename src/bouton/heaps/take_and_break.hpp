// The rules of a game in which a move takes some stones from a heap, and may split the rest.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bouton {

struct TakeAndBreak {
    /// leaving[h] lists, rising, how many stones a move may take if it leaves exactly h heaps, none
    /// of them empty. So k is in leaving[h] when digit k of the game's code has the bit 2^h.
    std::array<std::vector<std::uint64_t>, 4> leaving;
    /// The two heaps of a split must differ, as in Grundy's game.
    bool unequal = false;

    /// Requires amounts of at least 1.
    static TakeAndBreak subtracting(std::vector<std::uint64_t> amounts);
    /// Reads "0.77", ".137", "4.7" or "0.3F". Throws InputError.
    static TakeAndBreak from_code(std::string_view code);

    /// The most that a move takes, and the most heaps that one leaves (at least 1).
    std::uint64_t most_taken() const;
    std::uint64_t most_heaps() const;
    bool is_subtraction() const { return most_heaps() == 1 && leaving[0] == leaving[1]; }

    /// Equal for two games exactly when their rules are: the code, or a list of the amounts.
    std::string identity() const;

    /// Calls `visit` with the heaps, rising, that each move leaves, until it returns false.
    template <class Visit>
    bool for_each_option(std::uint64_t heap, Visit visit) const;
};

/// Whether a word is meant as a code, well formed or not: it starts with a digit, or a point and
/// one.
bool looks_like_code(std::string_view word);

template <class Visit>
bool TakeAndBreak::for_each_option(std::uint64_t heap, Visit visit) const {
    const auto leave = [&](auto... heaps) {
        const std::array<std::uint64_t, sizeof...(heaps)> list{heaps...};
        return visit(std::span<const std::uint64_t>(list));
    };
    for (std::size_t heaps = 0; heaps < leaving.size(); ++heaps) {
        for (const std::uint64_t taken : leaving[heaps]) {
            if (taken + heaps > heap) {
                break;
            }
            const std::uint64_t rest = heap - taken;
            bool more = heaps == 0 ? rest != 0 || leave() : heaps != 1 || leave(rest);
            for (std::uint64_t a = 1; heaps == 2 && more && 2 * a + unequal <= rest; ++a) {
                more = leave(a, rest - a);
            }
            for (std::uint64_t a = 1; heaps == 3 && more && 3 * a <= rest; ++a) {
                for (std::uint64_t b = a; more && 2 * b <= rest - a; ++b) {
                    more = leave(a, b, rest - a - b);
                }
            }
            if (!more) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace bouton
