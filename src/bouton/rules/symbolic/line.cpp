#include "bouton/rules/symbolic/line.hpp"

#include <algorithm>

namespace bouton::rules::symbolic {

namespace {

constexpr std::uint64_t most_bits = 512;

void require(bool holds) {
    if (!holds) {
        throw Unfollowed();
    }
}

/// Of a line and a constant.
Line scale(Operator op, const Line& a, const Integer& b) {
    if (op == Operator::power || op == Operator::shift_left || op == Operator::shift_right) {
        require(b >= 0 && b <= most_bits && (op != Operator::power || a.slope == 0));
        const auto count = static_cast<std::uint64_t>(b.small());
        return op == Operator::power
                   ? Line{power(a.offset, count)}
                   : scale(op == Operator::shift_left ? Operator::multiply : Operator::divide, a,
                           Integer(1) << count);
    }
    if (op == Operator::multiply) {
        return {a.offset * b, a.slope * b};
    }
    if (op == Operator::divide || op == Operator::modulo) {
        require(b != 0 && a.slope % b == 0);
        return op == Operator::divide ? Line{a.offset / b, a.slope / b} : Line{a.offset % b};
    }
    // The constant must not reach the bits that q changes.
    require(a.slope == 0 || (b >= 0 && a.slope % (Integer(1) << b.bit_length()) == 0));
    switch (op) {
        case Operator::bit_and: return {a.offset & b};
        case Operator::bit_or: return {a.offset | b, a.slope};
        case Operator::bit_xor: return {a.offset ^ b, a.slope};
        default: throw Unfollowed();
    }
}

}  // namespace

Line combine(Operator op, const Line& a, const Line& b) {
    require(std::max({a.offset.bit_length(), a.slope.bit_length(), b.offset.bit_length(),
                      b.slope.bit_length()}) <= most_bits);
    if (op == Operator::add) {
        return {a.offset + b.offset, a.slope + b.slope};
    }
    if (op == Operator::subtract) {
        return {a.offset - b.offset, a.slope - b.slope};
    }
    if (b.slope == 0) {
        return scale(op, a, b.offset);
    }
    require(a.slope == 0 && (op == Operator::multiply || op >= Operator::bit_and));
    return scale(op, b, a.offset);
}

int Horizon::compare(const Line& a, const Line& b) {
    const Line gap = combine(Operator::subtract, a, b);
    if (gap.slope == 0) {
        return gap.offset.sign();
    }
    from_ = std::max(from_, -gap.offset / gap.slope + 1);
    require(from_ <= farthest_);
    return gap.slope.sign();
}

}  // namespace bouton::rules::symbolic
