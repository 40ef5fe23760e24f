// Lower bounds in Domineering for the owner, who plays `along`, from safe and real moves.
//
// Every second cell of each line `across` gets a token, so each move of the opponent's uses one up.
// The owner claims pairs of cells, no two of which one move of the opponent's can spoil. A claim
// gains a move, the tokens under it, and any safe moves that it walls off. At worst the players
// take turns at the claims, the best first.
#pragma once

#include <algorithm>
#include <array>

#include "bouton/games/boards/bits.hpp"

namespace bouton::boards {

/// The steps have types of their own, so that a step of 1 is a constant.
template <class Bits, class Along, class Across>
class Claims {
public:
    Claims(const Bits& cells, Along along, Across across)
        : cells_(cells),
          along_(along),
          across_(across),
          firsts_(cells & ~(cells << across)),
          lasts_(cells & ~(cells >> across)),
          ahead_(every_second([&](const Bits& bits) -> Bits { return bits << across; })),
          free_(cells),
          safe_(claim(within(firsts_ & lasts_))) {}

    /// The owner's safe moves, less the most that the opponent can make.
    int lead() const { return count_of(safe_) - count_of(ahead_); }

    /// What the owner can raise that to, moving second and moving first. A line of even length can
    /// have its tokens in two ways, and they gain most where they line up, on `stripes` or between.
    std::array<int, 2> sure_leads(const Bits& stripes) {
        const Bits back = every_second([&](const Bits& bits) -> Bits { return bits >> across_; });
        const Bits fixed = ahead_ & back;
        const std::array<int, 2> on = gains(fixed | ((ahead_ ^ back) & stripes));
        const std::array<int, 2> off = gains(fixed | ((ahead_ ^ back) & ~stripes));
        return {lead() + std::max(on[0], off[0]), lead() + std::max(on[1], off[1])};
    }

private:
    /// The second cell of each line, the fourth and so on.
    template <class Next>
    Bits every_second(Next next) const {
        const Bits twice = cells_ & next(cells_);
        const Bits thrice = twice & next(twice);
        return closure_of<Bits>(
            twice ^ thrice, [&](const Bits& bits) -> Bits { return next(next(bits)) & thrice; });
    }

    /// A pair is known by its first cell.
    Bits within(const Bits& bits) const { return bits & bits >> along_; }
    Bits cells_of(const Bits& pairs) const { return pairs | pairs << along_; }
    Bits beside(const Bits& bits) const { return bits << across_ | bits >> across_; }

    std::array<int, 2> gains(const Bits& tokens) {
        free_ = cells_ ^ cells_of(safe_);
        const Bits before = within(tokens & firsts_ << across_);
        const Bits after = within(tokens & lasts_ >> across_);
        const Bits walls = claim(before | after);
        std::array<int, 5> above{};  // how many claims gain more than the index
        above[4] = count_of(walls & before & after);
        above[3] = count_of(walls);
        above[2] = above[3] + count_of(claim(within(tokens)));
        above[1] = above[2] + count_of(claim(within(tokens | (firsts_ & lasts_))));
        above[1] += count_of(claim_apart(tokens | tokens >> along_));
        above[0] = above[1] + count_of(claim_by_safe_moves(tokens));
        above[0] += count_of(claim_apart(cells_));
        std::array<int, 2> total{};
        for (const int claims : above) {
            total = {total[0] + claims / 2, total[1] + (claims + 1) / 2};
        }
        return total;
    }

    Bits claim(Bits pairs) {
        Bits taken(0);
        while ((pairs = pairs & within(free_)) != Bits(0)) {
            const Bits some = pairs & ~(pairs << along_);
            taken = taken | some;
            free_ = free_ ^ cells_of(some);
        }
        return taken;
    }

    /// Only pairs that lie beside no other claim.
    Bits claim_apart(Bits pairs) {
        Bits taken(0);
        while ((pairs = pairs & within(free_ & ~beside(cells_ ^ free_))) != Bits(0)) {
            Bits some = pairs & ~(pairs << along_);
            const Bits shadow = cells_of(some) << across_;
            some = some & ~(shadow | shadow >> along_);
            taken = taken | some;
            free_ = free_ ^ cells_of(some);
        }
        return taken;
    }

    /// A safe move may be made one cell further on, to cover a token there.
    Bits claim_by_safe_moves(const Bits& tokens) {
        const Bits open = free_ & tokens & ~beside(cells_ ^ free_);
        const Bits above = open & safe_ >> along_;
        const Bits taken = above | (open & (safe_ & ~(above << along_)) << along_ << along_);
        free_ = free_ ^ taken;
        return taken;
    }

    Bits cells_;
    Along along_;
    Across across_;
    Bits firsts_;
    Bits lasts_;
    Bits ahead_;
    Bits free_;
    Bits safe_;
};

}  // namespace bouton::boards
