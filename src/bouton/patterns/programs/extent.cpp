#include "bouton/patterns/programs/extent.hpp"

namespace bouton::programs {

namespace {

using rules::Operator;

constexpr std::uint64_t most_finite_bits = 1024;

/// A missing end is put so far out that no operation with a finite number brings it back.
Extent widened(const Integer& least, const Integer& most) {
    const Integer edge = Integer(1) << most_finite_bits;
    const Integer no_end = Integer(1) << 4 * most_finite_bits;
    return {.least = least < -edge ? -no_end : std::min(least, edge),
            .most = most > edge ? no_end : std::max(most, -edge)};
}

/// For an operation that is monotone in each operand while the other is held.
template <class Operation>
Extent over_corners(const Extent& a, const Extent& b, Operation operation) {
    const auto [least, most] = std::minmax({operation(a.least, b.least), operation(a.least, b.most),
                                            operation(a.most, b.least), operation(a.most, b.most)});
    return widened(least, most);
}

Extent powers_within(const Extent& base, const Extent& exponent) {
    Integer most = 1;
    for (Integer count;
         count < exponent.most && base.magnitude() > 1 && most.bit_length() <= most_finite_bits + 1;
         count += 1) {
        most = most * base.magnitude();
    }
    const bool is_fixed = exponent.least == exponent.most;
    if (base.least < 0 && !(is_fixed && exponent.most % 2 == 0)) {
        return widened(-most, most);
    }
    return widened(is_fixed && base.least == base.most && base.least > 0 ? most : 0, most);
}

}  // namespace

Extent Extent::of_bits(std::uint64_t bits) {
    const Integer half = Integer(1) << (bits - 1);
    return widened(-half, half - 1);
}

std::uint64_t Extent::bits() const { return 1 + std::max({Integer(), most, ~least}).bit_length(); }

bool Extent::is_endless() const { return magnitude().bit_length() > most_finite_bits; }

Extent hull(const Extent& a, const Extent& b) {
    return {.least = std::min(a.least, b.least), .most = std::max(a.most, b.most)};
}

Extent extent_of(Operator op, const Extent& a, const Extent& b) {
    switch (op) {
        case Operator::add: return over_corners(a, b, std::plus());
        case Operator::subtract: return over_corners(a, b, std::minus());
        case Operator::multiply: return over_corners(a, b, std::multiplies());
        case Operator::divide:
            if (b.least > 0) {
                return over_corners(a, b, std::divides());
            }
            return hull(hull(a, {}), b.least < 0 ? Extent{-a.most, -a.least} : a);
        case Operator::modulo: return hull(widened(b.least + 1, b.most - 1), {});
        case Operator::power: return powers_within(a, b);
        case Operator::shift_left:
            return extent_of(Operator::multiply, a, powers_within({2, 2}, b));
        case Operator::shift_right: return hull(a, {});
        default: break;
    }
    if (op == Operator::bit_and && (a.least >= 0 || b.least >= 0)) {
        return {0, a.least >= 0 && (b.least < 0 || a.most < b.most) ? a.most : b.most};
    }
    const Extent all = Extent::of_bits(hull(a, b).bits());
    return {hull(a, b).least >= 0 ? 0 : all.least, all.most};
}

}  // namespace bouton::programs
