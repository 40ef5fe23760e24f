// Numbers that grow with an unknown q, and what can be said of them for every q that is large
// enough.
#pragma once

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules::symbolic {

/// offset + slope * q.
struct Line {
    Integer offset;
    Integer slope;

    friend bool operator==(const Line&, const Line&) = default;
};

/// Thrown when a result is no Line, or the code is more than a symbolic run can follow.
struct Unfollowed {};

/// Python's binary operator, for every q >= 0. Throws Unfollowed.
Line combine(Operator op, const Line& a, const Line& b);

/// Decides comparisons as they come out in the end, and keeps the q from which they all do.
class Horizon {
public:
    explicit Horizon(Integer farthest) : farthest_(std::move(farthest)) {}

    /// The sign of a - b. Throws Unfollowed if it settles only after `farthest`.
    int compare(const Line& a, const Line& b);
    const Integer& from() const { return from_; }

private:
    Integer farthest_;
    Integer from_;
};

}  // namespace bouton::rules::symbolic
