// Numbers that grow with an unknown q and with the counters of loops, and what can be said of them
// for every q that is large enough.
//
// A loop whose length grows with q is swept: its body is run once, on a counter that stands for
// every turn. Where the body would not do the same on all of them, the turns are divided into
// pieces, by an interval or by a remainder, and each piece is swept afresh.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules::symbolic {

constexpr std::size_t most_counters = 3;

/// offset + slope * q + the sum of rates[i] * counter i. Counter 0 is that of the outermost sweep.
struct Line {
    Integer offset;
    Integer slope;
    std::array<Integer, most_counters> rates{};

    /// The last counter that it depends on.
    std::optional<std::size_t> innermost() const;
    bool is_constant() const { return slope == 0 && !innermost(); }
    /// With these in place of q and of the first counters.
    Line at(const Line& q, std::span<const Line> counters) const;

    static Line unknown() { return {.slope = 1}; }
    static Line counter(std::size_t index);

    friend bool operator==(const Line&, const Line&) = default;
};

/// Thrown when a result is no Line, or the code is more than a symbolic run can follow.
struct Unfollowed {};

/// The result would be a Line if a counter, or else q, were kept to one remainder by `factor`.
struct Uneven : Unfollowed {
    std::optional<std::size_t> counter;
    int factor = 1;
};

inline void follow_if(bool holds) {
    if (!holds) {
        throw Unfollowed();
    }
}

Line operator+(Line a, const Line& b);
Line operator-(const Line& a, const Line& b);
Line operator*(Line a, const Integer& b);
/// Rounds down. Throws Unfollowed.
Line operator/(Line a, const Integer& b);

/// Python's binary operator, for every q >= 0. Throws Unfollowed.
Line combine(Operator op, const Line& a, const Line& b);

/// Decides comparisons as they come out in the end, and keeps the q from which they all do.
/// Everything here throws Unfollowed if that passes `farthest`, and after a few million steps.
class Horizon {
public:
    /// Returns whether the sweep is to go on. If it throws, its piece may be visited again in
    /// parts, so it must then leave nothing behind that would be false.
    using Visit = std::function<bool(const Line&)>;

    Horizon(Budget& budget, Integer farthest) : budget_(&budget), farthest_(std::move(farthest)) {}

    const Integer& from() const { return from_; }
    void step(std::uint64_t steps = 1);

    /// The sign of a - b. Within a sweep it returns only if that is the same on every turn.
    int compare(const Line& a, const Line& b) { return sign_of(a - b); }
    bool is_less(const Line& a, const Line& b);

    /// Visits first + stride * t for every t from 0 to `last`. Returns whether it got to the end.
    /// A visit may stop it only when it has no counter open: see cut_after_first().
    bool sweep(const Line& first, const Integer& stride, const Line& last, const Visit& visit);
    /// Sweeps one more counter for each of `lasts`, and visits their values. `values` has those of
    /// the counters before them, on which the lasts may depend.
    void sweep_all(std::span<const Line> lasts, std::vector<Line> values,
                   const std::function<void(std::span<const Line>)>& visit);
    /// Abandons the visit, and has the innermost sweep take its first turn alone.
    [[noreturn]] void cut_after_first() const;

    /// Each open counter runs from 0 to its last, which is never negative.
    const std::vector<Line>& lasts() const { return lasts_; }

private:
    int sign_of(const Line& line);

    Budget* budget_;
    Integer farthest_;
    Integer from_;
    std::vector<Line> lasts_;
    std::uint64_t steps_ = 0;
};

}  // namespace bouton::rules::symbolic
