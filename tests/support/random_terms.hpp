// Random expressions as plain trees, which can be built as terms or evaluated just as they stand.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/logic/evaluation.hpp"
#include "support/random.hpp"

namespace bouton::logic {

/// The operations are those of terms, but for these:
///   sum                  a + number * b
///   at_most_zero, zero   a <= b and a == b, and the latter also of conditions
///   exists               for some a from b to b + number, the third kid
struct Tree {
    Op op = Op::number;
    Integer number;  ///< Of a variable, its index.
    std::vector<Tree> kids;

    std::size_t index() const { return static_cast<std::size_t>(number.small()); }

    Term term(const Terms& variables) const {
        Store& store = variables[0].store();
        const Terms parts = mapped(kids, [&](const Tree& kid) { return kid.term(variables); });
        switch (op) {
            case Op::number: return store.number(number);
            case Op::variable: return variables[index()];
            case Op::sum: return parts[0] + parts[1] * number;
            case Op::product: return parts[0] * parts[1];
            case Op::quotient: return parts[0] / parts[1];
            case Op::remainder: return parts[0] % parts[1];
            case Op::least: return least(parts[0], parts[1]);
            case Op::greatest: return greatest(parts[0], parts[1]);
            case Op::choice: return choice(parts[0], parts[1], parts[2]);
            case Op::bit_and: return parts[0] & parts[1];
            case Op::bit_or: return parts[0] | parts[1];
            case Op::bit_xor: return parts[0] ^ parts[1];
            case Op::at_most_zero: return at_most(parts[0], parts[1]);
            case Op::zero: return equal(parts[0], parts[1]);
            case Op::negation: return !parts[0];
            case Op::conjunction: return parts[0] && parts[1];
            case Op::disjunction: return parts[0] || parts[1];
            case Op::exists:
                return exists({parts[0]}, at_least(parts[0], parts[1]) &&
                                              at_most(parts[0], parts[1] + number) && parts[2]);
            default: return function(op, parts);
        }
    }

    /// Throws TooLarge.
    Integer value(std::vector<Integer> values) const {
        if (op == Op::exists) {
            const Integer first = kids[1].value(values);
            for (Integer step = 0; step <= number; step += 1) {
                values[kids[0].index()] = first + step;
                if (kids[2].value(values) != 0) {
                    return 1;
                }
            }
            return 0;
        }
        const auto parts = mapped(kids, [&](const Tree& kid) { return kid.value(values); });
        switch (op) {
            case Op::number: return number;
            case Op::variable: return values[index()];
            case Op::sum: return parts[0] + parts[1] * number;
            case Op::choice: return parts[parts[0] != 0 ? 1 : 2];
            case Op::at_most_zero: return parts[0] <= parts[1];
            case Op::zero: return parts[0] == parts[1];
            case Op::negation: return parts[0] == 0;
            case Op::conjunction: return parts[0] != 0 && parts[1] != 0;
            case Op::disjunction: return parts[0] != 0 || parts[1] != 0;
            default: return operate(op, parts);
        }
    }

    /// With each operation as its number.
    std::string text() const {
        return kids.empty() ? (op == Op::variable ? "x" : "") + number.to_string()
                            : fmt::format("op{}[{}]({})", static_cast<int>(op), number.to_string(),
                                          fmt::join(mapped(kids, &Tree::text), ", "));
    }
};

class RandomTrees {
public:
    static constexpr std::size_t variable_count = 3;

    /// Numbers are made by `operations`. One that is listed twice is twice as likely.
    RandomTrees(Random& random, std::vector<Op> operations)
        : random_(random), operations_(std::move(operations)) {}

    Tree number(int depth) {
        if (depth <= 0 || random_.one_in(6)) {
            return random_.one_in(4) ? constant() : variable();
        }
        const Op op = operations_[random_.below(operations_.size())];
        switch (op) {
            case Op::sum: {
                constexpr std::array weights{1, 1, -1, -1, 2, -2, 3, -4};
                return {op,
                        weights[random_.below(weights.size())],
                        {number(depth - 1), number(depth - 1)}};
            }
            case Op::quotient:
            case Op::remainder:
                return {op, 0, {number(depth - 1), random_.one_in(8) ? number(1) : constant()}};
            case Op::choice:
                return {op, 0, {condition(depth - 1), number(depth - 1), number(depth - 1)}};
            default:
                return op >= Op::power_of_two && op != Op::gcd
                           ? Tree{op, 0, {number(depth - 1)}}
                           : Tree{op, 0, {number(depth - 1), number(depth - 1)}};
        }
    }

    Tree condition(int depth) {
        switch (depth <= 0 ? 0 : random_.below(12)) {
            case 1: return {Op::negation, 0, {condition(depth - 1)}};
            case 2: return {Op::conjunction, 0, {condition(depth - 1), condition(depth - 1)}};
            case 3: return {Op::disjunction, 0, {condition(depth - 1), condition(depth - 1)}};
            case 4: return {Op::zero, 0, {condition(depth - 1), condition(depth - 1)}};
            case 5:
                return {Op::choice,
                        0,
                        {condition(depth - 1), condition(depth - 1), condition(depth - 1)}};
            case 6:
            case 7: {
                const Tree bound = variable();
                const Tree other = variable();
                return {Op::exists,
                        random_.between(0, 5),
                        {bound, other.number == bound.number ? constant() : other,
                         condition(depth - 1)}};
            }
            default:
                return {random_.one_in(3) ? Op::zero : Op::at_most_zero,
                        0,
                        {number(depth), number(depth - 1)}};
        }
    }

    /// For the variables: mostly small, and now and then of up to `bits` bits.
    std::vector<Integer> values(std::uint64_t bits) {
        std::vector<Integer> all(variable_count);
        for (Integer& value : all) {
            value = random_.one_in(4) ? random_.of_bits(random_.below(bits) + 1) : random_.below(9);
            value = random_.one_in(3) ? -value : value;
        }
        return all;
    }

    static Terms variables(Store& store) {
        return {store.variable("x"), store.variable("y"), store.variable("z")};
    }

private:
    Tree constant() { return {Op::number, random_.between(-4, 8)}; }
    Tree variable() { return {Op::variable, random_.below(variable_count)}; }

    Random& random_;
    std::vector<Op> operations_;
};

inline Assignment assignment_of(const Terms& variables, const std::vector<Integer>& values) {
    Assignment assignment;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        assignment[variables[i]] = values[i];
    }
    return assignment;
}

}  // namespace bouton::logic
