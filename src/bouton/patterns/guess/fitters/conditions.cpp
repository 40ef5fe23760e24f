#include "bouton/patterns/guess/fitters/conditions.hpp"

#include <algorithm>
#include <cmath>

namespace bouton::guessing {

namespace {

constexpr std::size_t tests_in_a_batch = 16'384;

/// A comparison is harder to read when even its smaller side is compound.
int cost_of_comparing(const Bank& bank, const Bank::Term& smaller) {
    const bool is_scaled = smaller.cost == 3 && smaller.operation >= Operation::add &&
                           smaller.operation <= Operation::multiply &&
                           bank.term(smaller.right).is_constant;
    return smaller.cost > 2 && !is_scaled ? 2 : 1;
}

}  // namespace

Conditions::Conditions(const Bank& bank, std::size_t most, Crew& crew)
    : bank_(bank), crew_(crew), memory_(crew.budget()) {
    domains_by_hash_.insert(domains_[0].hash(), 0);
    for (int cost = 1; cost <= bank.term(bank.size() - 1).cost + 5; ++cost) {
        add_tests_of_terms(cost, most);
        add_comparisons(cost, most);
        add_pairs(cost, most);
        settle();
    }
}

void Conditions::add_tests_of_terms(int cost, std::size_t most) {
    const auto each_of_cost = [&](int extra, auto add) {
        for (Bank::Index a = bank_.up_to(cost - extra - 1), end = bank_.up_to(cost - extra);
             a < end; ++a) {
            if (!bank_.term(a).is_constant) {
                add(a, bank_.term(a));
            }
        }
    };
    each_of_cost(0, [&](Bank::Index a, const Bank::Term& term) {
        if (term.is_truth || term.is_quantified) {
            propose(Relation::nonzero, cost, a, a);
        }
    });
    each_of_cost(1, [&](Bank::Index a, const Bank::Term& term) {
        // Arithmetic on truths would be a riddle for `and`, `or` or `==`.
        const auto is_flag = [&](Bank::Index part) {
            return bank_.term(part).is_flag && !bank_.term(part).is_constant;
        };
        if (term.operation == Operation::atom || (!is_flag(term.left) && !is_flag(term.right))) {
            propose(Relation::nonzero, cost, a, a);
        }
    });
    each_of_cost(2, [&](Bank::Index a, const Bank::Term& term) {
        if (!term.is_flag && !term.is_bitwise) {
            propose(Relation::odd, cost, a, a);
        }
    });
    for (const int modulus : {3, 4}) {
        each_of_cost(4, [&](Bank::Index a, const Bank::Term& term) {
            for (int remainder = 0;
                 remainder < modulus && !term.is_flag && !term.is_bitwise && a < most / 20 &&
                 (term.operation == Operation::atom ||
                  (term.operation == Operation::modulo && !bank_.term(term.right).is_constant));
                 ++remainder) {
                propose(Relation::remainder, cost, a, a, 16 * modulus + remainder);
            }
        });
    }
}

void Conditions::add_comparisons(int cost, std::size_t most) {
    for (Bank::Index b = 0; b < bank_.up_to((cost - 1) / 2); ++b) {
        const Bank::Term& small = bank_.term(b);
        const int other = cost - cost_of_comparing(bank_, small) - small.cost;
        // Once enough pairs are compared, a term is compared only with 0 and 1.
        const bool is_plain = small.is_constant && bank_.values(b)[0] / 2 == 0 && small.cost == 1;
        for (Bank::Index a = std::max(b + 1, bank_.up_to(other - 1)), end = bank_.up_to(other);
             a < end && !small.is_truth && (compared_ < most || is_plain); ++a) {
            if (bank_.term(a).is_truth || bank_.term(a).is_constant ||
                (small.is_constant ? bank_.term(a).is_flag
                                   : bank_.term(a).is_flag != small.is_flag)) {
                continue;
            }
            if (bank_.marks_the_end(a, b)) {
                continue;
            }
            const bool have_sizes =
                !small.is_bitwise && !bank_.term(a).is_bitwise && !bank_.term(a).is_flag;
            if (have_sizes) {
                propose(Relation::less, cost, b, a);
            }
            if (compared_ < most || bank_.values(b)[0] == 1) {
                propose(Relation::equal, cost, a, b);
            }
            if (compared_ < most && have_sizes) {
                propose(Relation::less, cost, a, b);
            }
            compared_ += 3;
        }
    }
}

void Conditions::add_pairs(int cost, std::size_t most) {
    const auto halves = std::min(size(), static_cast<std::uint32_t>(std::sqrt(most / 16)));
    for (std::uint32_t b = 0; b < halves; ++b) {
        for (std::uint32_t a = 0; a < b; ++a) {
            const bool fits = tests_[a].cost + tests_[b].cost + 1 == cost &&
                              tests_[a].relation != Relation::both &&
                              tests_[b].relation != Relation::both;
            for (int negations = 0; fits && negations < 4; ++negations) {
                propose(Relation::both, cost, a, b, negations);
            }
        }
    }
}

void Conditions::propose(Relation relation, int cost, std::uint32_t a, std::uint32_t b,
                         int detail) {
    waiting_.push_back({.relation = relation,
                        .detail = static_cast<std::uint8_t>(detail),
                        .cost = static_cast<std::int16_t>(weighted(cost)),
                        .a = a,
                        .b = b});
    if (waiting_.size() == tests_in_a_batch) {
        settle();
    }
}

std::pair<RowSet, RowSet> Conditions::evaluate(const Test& test) const {
    if (test.relation == Relation::both) {
        const Condition first{test.a, (test.detail & 1) != 0};
        const Condition second{test.b, (test.detail & 2) != 0};
        return {truths(first) & truths(second), truths(!first) | (truths(first) & defined(test.b))};
    }
    const Cells a = bank_.values(test.a);
    const Cells b = bank_.values(test.b);
    RowSet rows;
    switch (test.relation) {
        case Relation::nonzero:
            rows = RowSet::where([&](std::size_t r) { return a[r] != 0; });
            break;
        case Relation::odd:
            rows = RowSet::where([&](std::size_t r) { return (a[r] & 1) != 0; });
            break;
        case Relation::less:
            rows = RowSet::where([&](std::size_t r) { return a[r] < b[r]; });
            break;
        case Relation::equal:
            rows = RowSet::where([&](std::size_t r) { return a[r] == b[r]; });
            break;
        default:
            rows = RowSet::where(
                [&, modulus = test.detail / 16, remainder = test.detail % 16](std::size_t r) {
                    return modulus == 3 ? (a[r] - remainder) % 3 == 0 : (a[r] & 3) == remainder;
                });
    }
    RowSet known = ~RowSet();
    for (const Bank::Index term : {test.a, test.b}) {
        known = bank_.term(term).has_gaps ? known & RowSet::with_values(bank_.values(term)) : known;
    }
    return {rows & known, known};
}

void Conditions::settle() {
    struct Result {
        RowSet rows;
        RowSet known;
        std::optional<std::uint64_t> hash;  // if it is new
    };
    std::vector<Result> results(waiting_.size());
    crew_.for_each_short(waiting_.size(), [&](std::size_t i) {
        const auto [rows, known] = evaluate(waiting_[i]);
        const std::uint64_t hash = rows.hash() + (known - rows).hash();
        if (!rows.is_empty() && rows != known && !by_hash_.find(hash)) {
            results[i] = {rows, known, hash};
        }
    });
    memory_.add(waiting_.size() * (sizeof(Test) + sizeof(RowSet) + 32));
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
        const Result& result = results[i];
        if (!result.hash || !by_hash_.insert(*result.hash, 0)) {
            continue;
        }
        if (domains_by_hash_.insert(result.known.hash(),
                                    static_cast<std::uint32_t>(domains_.size()))) {
            domains_.push_back(result.known);
        }
        tests_.push_back(waiting_[i]);
        tests_.back().domain = domains_by_hash_.find(result.known.hash()).value_or(0);
        truths_.push_back(result.rows);
    }
    waiting_.clear();
}

std::uint32_t Conditions::up_to(int cost) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(tests_, cost, {}, &Test::cost) -
                                      tests_.begin());
}

std::optional<Bank::Index> Conditions::odd_term(std::uint32_t index) const {
    const Test& test = tests_[index];
    if (test.relation == Relation::nonzero && bank_.term(test.a).operation == Operation::parity) {
        return bank_.term(test.a).left;
    }
    return test.relation == Relation::odd ? std::optional(test.a) : std::nullopt;
}

Phrase Conditions::phrase(Condition condition) const {
    const Test& test = tests_[condition.index];
    const bool no = condition.is_negated;
    const auto remainder = [&](int modulus, int value) {
        return compared(
            infix(bank_.phrase(test.a), "%", constant_phrase(modulus), Binding::product),
            no && modulus > 2 ? "!=" : "==", constant_phrase(value));
    };
    Phrase result;
    switch (test.relation) {
        case Relation::nonzero: result = bank_.nonzero_phrase(test.a, no); break;
        case Relation::odd: result = remainder(2, no ? 0 : 1); break;
        case Relation::remainder: result = remainder(test.detail / 16, test.detail % 16); break;
        case Relation::both:
            result = infix(phrase({test.a, ((test.detail & 1) != 0) != no}), no ? "or" : "and",
                           phrase({test.b, ((test.detail & 2) != 0) != no}),
                           no ? Binding::disjunction : Binding::conjunction);
            break;
        default:
            result = bank_.comparison_phrase(
                test.relation == Relation::less ? Operation::less : Operation::equal, test.a,
                test.b);
            result = no ? opposite(result) : result;
    }
    return result.costing(test.cost);
}

}  // namespace bouton::guessing
