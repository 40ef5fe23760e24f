#include "bouton/patterns/guess/bank.hpp"

#include <algorithm>

namespace bouton::guessing {

namespace {

constexpr std::int64_t largest_value = std::int64_t{1} << 30;
constexpr int largest_constant = 10;
constexpr int surcharge = 3;

constexpr std::array<std::uint64_t, bank_rows> weights = [] {
    std::array<std::uint64_t, bank_rows> all{};
    std::uint64_t state = 1;
    for (std::uint64_t& weight : all) {
        state = state * 6364136223846793005 + 1442695040888963407;
        weight = (state ^ state >> 31) | 1;
    }
    return all;
}();

bool is_symmetric(Operation operation) {
    return operation == Operation::add ||
           (operation >= Operation::multiply && operation <= Operation::gcd &&
            operation != Operation::shift);
}

bool apply_to(Operation operation, const Column& a, const Column& b, Column& result) {
    for (std::size_t row = 0; row < bank_rows; ++row) {
        const std::optional<std::int64_t> value = apply(operation, a[row], b[row]);
        if (!value || std::abs(*value) > largest_value) {
            return false;
        }
        result[row] = static_cast<std::int32_t>(*value);
    }
    return true;
}

}  // namespace

Bank::Bank(std::vector<Atom> atoms, std::size_t most, int highest_cost, Budget& budget)
    : budget_(budget), atoms_(std::move(atoms)), columns_(&budget), by_hash_(budget) {
    for (int constant = 0; constant <= largest_constant; ++constant) {
        Atom& atom =
            atoms_.emplace_back(Atom{.phrase = {.text = std::to_string(constant),
                                                .cost = 1 + static_cast<int>(constant > 2) +
                                                        static_cast<int>(constant > 5)}});
        atom.values.fill(constant);
    }
    for (int cost = 1; cost <= highest_cost; ++cost) {
        for (Index i = 0; i < atoms_.size(); ++i) {
            if (atoms_[i].phrase.cost == cost) {
                offer(Operation::atom, cost, i, 0, atoms_[i].values);
            }
        }
        // The unary operations make few terms, so they go first, before the bank fills up.
        for (int step = 0; step < static_cast<int>(Operation::atom); ++step) {
            for (const int odd : {0, surcharge}) {
                combine(static_cast<Operation>((step + static_cast<int>(Operation::popcount)) %
                                               static_cast<int>(Operation::atom)),
                        cost, odd, most);
            }
        }
    }
}

/// What is short but puzzling costs extra, so that `max(t) == 1` beats `1 // max(t)`.
int Bank::oddity(Operation operation, Index a, Index b) const {
    const Operation inner = terms_[a].operation;
    if (operation >= Operation::popcount) {
        const bool repeats_it = operation == Operation::odd_part || operation == Operation::low_bit;
        return inner == Operation::modulo || (repeats_it && terms_[a].cost > 4) ||
                       (inner >= Operation::gcd && inner != Operation::atom)
                   ? surcharge
                   : 0;
    }
    const bool divides = operation == Operation::modulo || operation == Operation::divide;
    const bool is_plain = terms_[b].is_fixed ||
                          (terms_[a].cost == 1 && terms_[b].cost == 1 && !terms_[a].is_constant);
    const bool masks = (operation == Operation::bit_xor || operation == Operation::bit_or) &&
                       terms_[b].is_constant;
    return (divides && !is_plain) || masks ||
                   (operation == Operation::shift && terms_[a].is_constant)
               ? surcharge
               : 0;
}

void Bank::combine(Operation operation, int cost, int odd, std::size_t most) {
    const int rest = cost - cost_of(operation) - odd;
    Column result{};
    if (operation >= Operation::popcount) {
        for (Index a = up_to(rest - 1), end = up_to(rest); a < end && size() < most; ++a) {
            if (!terms_[a].is_constant && oddity(operation, a, a) == odd &&
                apply_to(operation, columns_[a], columns_[a], result)) {
                offer(operation, cost, a, a, result);
            }
        }
        return;
    }
    for (Index b = 0, end = up_to(rest - 1); b < end && size() < most; ++b) {
        const int other = rest - terms_[b].cost;
        for (Index a = up_to(other - 1), last = up_to(other); a < last && size() < most; ++a) {
            const bool is_mirror = is_symmetric(operation) &&
                                   (terms_[a].is_constant || (!terms_[b].is_constant && a > b));
            if (!is_mirror && oddity(operation, a, b) == odd &&
                !(terms_[a].is_constant && terms_[b].is_constant) &&
                apply_to(operation, columns_[a], columns_[b], result)) {
                offer(operation, cost, a, b, result);
            }
        }
    }
}

void Bank::offer(Operation operation, int cost, Index left, Index right, const Column& values) {
    budget_.tick();
    const std::uint64_t hash = hash_of(values);
    const bool is_constant = std::ranges::count(values, values[0]) == bank_rows;
    const bool is_written_constant =
        operation == Operation::atom && left + largest_constant + 1 >= atoms_.size();
    if (is_constant == is_written_constant && !find(hash)) {
        by_hash_.store(hash, size() + 1);
        const bool is_fixed = operation == Operation::atom
                                  ? is_constant || atoms_[left].is_parameter
                                  : terms_[left].is_fixed && terms_[right].is_fixed;
        terms_.push_back({operation, cost, left, right, is_constant, is_fixed, hash});
        columns_.push_back(values);
    }
}

Bank::Index Bank::up_to(int cost) const {
    return static_cast<Index>(std::ranges::upper_bound(terms_, cost, {}, &Term::cost) -
                              terms_.begin());
}

std::uint64_t Bank::hash_of(const Column& values) {
    std::uint64_t hash = 0;
    for (std::size_t row = 0; row < bank_rows; ++row) {
        hash += weights[row] * static_cast<std::uint64_t>(std::int64_t{values[row]});
    }
    return hash;
}

std::optional<Bank::Index> Bank::find(std::uint64_t hash) const {
    const std::uint64_t code = by_hash_.find(hash);
    return code != 0 ? std::optional(static_cast<Index>(code - 1)) : std::nullopt;
}

Phrase Bank::phrase(Index index) const {
    const Term& term = terms_[index];
    return term.operation == Operation::atom ? atoms_[term.left].phrase
                                             : phrase(term.operation, term.left, term.right);
}

Phrase Bank::phrase(Operation operation, Index a, Index b) const {
    if (operation == Operation::multiply && terms_[b].is_constant) {
        std::swap(a, b);
    }
    Phrase whole =
        phrase_of(operation, phrase(a), operation < Operation::popcount ? phrase(b) : Phrase());
    whole.cost += oddity(operation, a, b);
    return whole;
}

std::optional<std::int64_t> Bank::evaluate(Index index, std::span<const std::int64_t> atoms) const {
    const Term& term = terms_[index];
    if (term.operation == Operation::atom) {
        return term.is_constant ? columns_[index][0] : atoms[term.left];
    }
    const std::optional<std::int64_t> a = evaluate(term.left, atoms);
    const std::optional<std::int64_t> b = evaluate(term.right, atoms);
    const std::optional<std::int64_t> value = a && b ? apply(term.operation, *a, *b) : std::nullopt;
    return value && std::abs(*value) <= largest_value ? value : std::nullopt;
}

}  // namespace bouton::guessing
