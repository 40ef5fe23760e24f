#include "bouton/patterns/guess/fitters/linear_system.hpp"

namespace bouton::guessing {

namespace {

constexpr std::int64_t largest_divisor = 12;
constexpr std::int64_t largest_factor = 100;
constexpr std::int64_t largest_offset = 10'000;

}  // namespace

std::int64_t inverse_of(std::int64_t residue) {
    std::int64_t result = 1;
    for (std::int64_t exponent = linear_prime - 2; exponent > 0; exponent /= 2) {
        result = exponent % 2 == 1 ? result * residue % linear_prime : result;
        residue = residue * residue % linear_prime;
    }
    return result;
}

void LinearSystem::eliminate(Equation& equation, const Equation& other) const {
    const std::int64_t factor =
        other.leader < equation.factors.size() ? equation.factors[other.leader] : 0;
    if (factor == 0) {
        return;
    }
    const auto less = [&](std::int64_t own, std::int64_t theirs) {
        return is_xor_ ? own ^ theirs : (own + (linear_prime - factor) * theirs) % linear_prime;
    };
    equation.factors.resize(std::max(equation.factors.size(), other.factors.size()));
    for (std::size_t i = other.leader; i < other.factors.size(); ++i) {
        if (other.factors[i] != 0) {
            equation.factors[i] = less(equation.factors[i], other.factors[i]);
        }
    }
    equation.result = less(equation.result, other.result);
}

bool LinearSystem::add(std::vector<std::int64_t> factors, std::int64_t result) {
    Equation equation{.factors = std::move(factors),
                      .result = is_xor_ ? result : residue_of(result)};
    for (std::int64_t& factor : equation.factors) {
        factor = is_xor_ ? factor & 1 : residue_of(factor);
    }
    for (const Equation& other : equations_) {
        eliminate(equation, other);
    }
    const auto leader =
        std::ranges::find_if(equation.factors, [](std::int64_t factor) { return factor != 0; });
    if (leader == equation.factors.end()) {
        return equation.result == 0;
    }
    equation.leader = static_cast<std::size_t>(leader - equation.factors.begin());
    if (*leader != 1) {
        const std::int64_t scale = inverse_of(*leader);
        for (std::int64_t& factor : equation.factors) {
            factor = factor * scale % linear_prime;
        }
        equation.result = equation.result * scale % linear_prime;
    }
    for (Equation& other : equations_) {
        eliminate(other, equation);
    }
    equations_.push_back(std::move(equation));
    return true;
}

bool LinearSystem::determines(std::size_t unknown) const {
    const auto found = std::ranges::find(equations_, unknown, &Equation::leader);
    return found != equations_.end() &&
           std::ranges::count(found->factors, 0) + 1 == std::ssize(found->factors);
}

std::int64_t LinearSystem::value(std::size_t unknown, std::int64_t scale) const {
    const auto found = std::ranges::find(equations_, unknown, &Equation::leader);
    if (found == equations_.end() || is_xor_) {
        return found == equations_.end() ? 0 : found->result;
    }
    const std::int64_t residue = found->result * scale % linear_prime;
    return residue > linear_prime / 2 ? residue - linear_prime : residue;
}

std::optional<Combination> small_solution(const LinearSystem& system, std::size_t columns) {
    for (std::int64_t divisor = 1; divisor <= largest_divisor; ++divisor) {
        Combination found{.constant = system.value(0, divisor), .divisor = divisor};
        for (std::size_t i = 1;
             i <= columns && std::abs(system.value(i, divisor)) <= largest_factor; ++i) {
            found.factors.push_back(system.value(i, divisor));
        }
        if (found.factors.size() == columns && std::abs(found.constant) <= largest_offset) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Combination> combination_of(std::span<const Cells> columns, Cells answers,
                                          std::span<const std::size_t> rows) {
    LinearSystem system;
    for (const std::size_t row : rows) {
        std::vector<std::int64_t> factors{1};
        for (const Cells column : columns) {
            factors.push_back(column[row]);
        }
        if (std::ranges::count(factors, missing) > 0 ||
            !system.add(std::move(factors), answers[row])) {
            return std::nullopt;
        }
    }
    return small_solution(system, columns.size());
}

Phrase sum_phrase(std::span<const Phrase> phrases, std::span<const std::int64_t> factors,
                  std::int64_t constant) {
    std::optional<Phrase> sum;
    const auto append = [&](const Phrase& part, bool is_negative) {
        if (sum) {
            const bool is_run_on =
                !is_negative && part.binding == Binding::sum && part.text[0] != '-';
            sum = infix(*sum, is_negative ? "-" : "+",
                        is_run_on ? Phrase{.text = part.text, .cost = part.cost} : part,
                        Binding::sum);
        } else {
            sum = is_negative ? negative(part) : part;
        }
    };
    for (const bool is_negative : {false, true}) {
        for (std::size_t i = 0; i < phrases.size(); ++i) {
            const std::int64_t size = is_negative ? -factors[i] : factors[i];
            if (size > 0) {
                append(size == 1 ? phrases[i]
                                 : infix(constant_phrase(size), "*", phrases[i], Binding::product),
                       is_negative);
            }
        }
        if (constant > 0 && !sum) {
            append(constant_phrase(std::exchange(constant, 0)), false);
        }
    }
    if (constant != 0) {
        append(constant_phrase(std::abs(constant)), constant < 0);
    }
    return sum.value_or(constant_phrase(0));
}

Phrase combination_phrase(std::span<const Phrase> phrases, const Combination& combination) {
    const Phrase sum = sum_phrase(phrases, combination.factors, combination.constant);
    return combination.divisor == 1
               ? sum
               : infix(sum, "//", constant_phrase(combination.divisor), Binding::product);
}

}  // namespace bouton::guessing
