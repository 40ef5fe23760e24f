#include "bouton/patterns/guess/grammar/bank.hpp"

#include <algorithm>

namespace bouton::guessing {

namespace {

constexpr std::int64_t largest_constant = 10;
constexpr std::size_t most_clues = 10;
constexpr int puzzling = 3;
constexpr int dearest_for_number_theory = 4;
constexpr int cheapest_twin = 2;
constexpr std::size_t largest_family = 4;
constexpr std::size_t batch = 4096;

std::uint64_t hash_of_text(std::string_view text) {
    std::uint64_t hash = 1;
    for (const char letter : text) {
        hash = mixed(hash, static_cast<unsigned char>(letter));
    }
    return hash;
}

}  // namespace

Kin Kin::of(std::string_view text) { return {hash_of_text(text), hash_of_text(text)}; }

Kin Kin::of_place(std::string_view family, std::string_view text) {
    return {hash_of_text(family), hash_of_text(text)};
}

Kin Kin::of_value(std::string_view family, std::string_view text) {
    return {hash_of_text(text), hash_of_text(family)};
}

Bank::Bank(std::vector<Atom> atoms, std::size_t width, const Clues& clues, const Reach& reach,
           Crew* crew)
    : reach_(reach), crew_(crew), atoms_(std::move(atoms)) {
    if (crew != nullptr) {
        memory_.emplace(crew->budget());
    }
    std::erase_if(atoms_, [&](const Atom& atom) {
        return atom.phrase.cost > reach.cost || summary_of(atom.values).is_constant;
    });
    // Of two terms with the same values, the one with a constant is then found first.
    const auto given = std::ssize(atoms_);
    add_constants(width, clues);
    std::rotate(atoms_.begin(), atoms_.begin() + given, atoms_.end());
    std::ranges::stable_sort(atoms_, {}, [](const Atom& atom) { return atom.phrase.cost; });
    Index next = 0;
    for (int cost = 1; cost <= reach.cost; ++cost) {
        for (; next < atoms_.size() && atoms_[next].phrase.cost <= cost; ++next) {
            add_atom(next);
        }
        pair_twins(cost);
        const Index before = size();
        for (const Operation operation : all_operations()) {
            if ((reach.compares || !is_logical(operation)) && !is_full()) {
                combine(operation, cost);
            }
        }
        for (Index made = before; made < size(); ++made) {
            note_kin(made, terms_[made].kin, cost);
        }
    }
    families_.clear();
}

void Bank::add_constants(std::size_t width, const Clues& clues) {
    std::map<std::int64_t, int> costs;
    for (std::int64_t constant = -1; constant <= largest_constant; ++constant) {
        costs[constant] = constant_phrase(constant).cost;
    }
    std::size_t taken = 0;
    for (const Integer& clue : clues.numbers) {
        if (clue > 2 && clue < too_large && taken++ < most_clues) {
            named_.push_back(static_cast<Number>(clue.small()));
            costs[clue.small()] = clue <= 5 && taken == 1 ? 1 : clue <= largest_constant ? 2 : 3;
        }
    }
    for (const auto& [constant, cost] : costs) {
        const Phrase phrase = constant_phrase(constant).costing(cost);
        atoms_.push_back({.phrase = phrase,
                          .values = Column(width, static_cast<Number>(constant)),
                          .kins = {Kin::of(phrase.text)},
                          .is_fixed = true});
    }
}

void Bank::add_atom(Index index) {
    Atom& atom = atoms_[index];
    const Summary summary = summary_of(atom.values);
    if (summary.overflows || 2 * summary.gaps > atom.values.size() ||
        !by_hash_.insert(hash_of(atom.values), size())) {
        return;
    }
    terms_.push_back({.cost = atom.phrase.cost,
                      .left = index,
                      .uses = atom.uses,
                      .is_constant = summary.is_constant,
                      .is_fixed = atom.is_fixed,
                      .is_truth = atom.is_truth,
                      .is_flag = summary.is_flag,
                      .has_gaps = summary.gaps > 0,
                      .is_quantified = atom.when_nonzero.text.starts_with("any("),
                      .is_bitwise = atom.is_bitwise,
                      .kin = atom.kins[0]});
    columns_.push_back(std::move(atom.values));
    for (const Kin& kin : atom.kins) {
        note_kin(size() - 1, kin, atom.phrase.cost);
    }
}

void Bank::note_kin(Index index, const Kin& kin, int cost) {
    if (paired_ >= reach_.twins || cost < cheapest_twin || terms_[index].is_flag ||
        terms_[index].is_constant) {
        return;
    }
    for (const std::uint64_t key : {kin.but_for_place, ~kin.but_for_value}) {
        std::vector<Index>& family = families_[key];
        if (family.size() < largest_family && std::ranges::count(family, index) == 0) {
            for (const Index twin : family) {
                twins_[cost].emplace_back(twin, index);
            }
            family.push_back(index);
        }
    }
}

void Bank::pair_twins(int cost) {
    for (const Operation operation : {Operation::subtract, Operation::least, Operation::greatest,
                                      Operation::add, Operation::distance, Operation::divide,
                                      Operation::bit_xor, Operation::bit_or, Operation::bit_and}) {
        const bool is_rare = operation > Operation::bit_xor || operation == Operation::divide;
        const int each = cost - cost_of(operation) - 1;
        const Index known = size();
        for (const auto& [a, b] : twins_[each]) {
            if (paired_ + size() - known >= reach_.twins || (is_rare && each > 3)) {
                break;
            }
            if ((terms_[a].is_bitwise && operation != Operation::bit_xor) ||
                (is_rare && terms_[a].operation == Operation::atom) ||
                (operation > Operation::bit_xor && is_unary(terms_[a].operation))) {
                continue;
            }
            propose(operation, cost, a, b);
            if (!is_symmetric(operation)) {
                propose(operation, cost, b, a);
            }
        }
        settle();
        paired_ += size() - known;
    }
}

bool Bank::marks_the_end(Index a, Index b) const {
    if (terms_[a].is_constant) {
        std::swap(a, b);
    }
    const Number constant = columns_[b][0];
    return terms_[b].is_constant && constant > 2 && terms_[a].operation != Operation::modulo &&
           std::ranges::count(named_, constant) == 0 &&
           std::ranges::max(columns_[a]) < 3 * constant;
}

std::optional<int> Bank::surcharge(Operation operation, Index left, Index right) const {
    const Term& a = terms_[left];
    const Term& b = terms_[right];
    const auto is = [&](Index index, Number constant) {
        return terms_[index].is_constant && columns_[index][0] == constant;
    };
    if (operation == Operation::both || operation == Operation::either) {
        return a.is_flag && b.is_flag && !a.is_constant && !b.is_constant ? std::optional(0)
                                                                          : std::nullopt;
    }
    if (a.is_truth || b.is_truth || (a.is_constant && b.is_constant) ||
        (is_number_theory(operation) && a.cost > dearest_for_number_theory)) {
        return std::nullopt;
    }
    if (is_logical(operation) && marks_the_end(left, right)) {
        return std::nullopt;
    }
    const bool minds_size = operation == Operation::less || operation == Operation::at_least ||
                            (operation >= Operation::add && operation <= Operation::distance) ||
                            operation == Operation::parity || operation == Operation::square ||
                            operation == Operation::root || operation >= Operation::power_of_two;
    if (minds_size && (a.is_bitwise || b.is_bitwise)) {
        return puzzling;
    }
    const bool has_flag = (a.is_flag && !a.is_constant) || (b.is_flag && !b.is_constant);
    if (is_logical(operation) || operation == Operation::parity) {
        const bool is_of_remainder = operation == Operation::parity &&
                                     a.operation == Operation::modulo &&
                                     terms_[a.right].is_constant;
        return (has_flag && a.is_flag != b.is_flag) || is_of_remainder ? puzzling : 0;
    }
    if (operation == Operation::least || operation == Operation::greatest) {
        return has_flag ? puzzling : 0;
    }
    if (is_unary(operation)) {
        const bool repeats_it = operation == Operation::odd_part || operation == Operation::low_bit;
        const bool is_nested = a.operation >= Operation::square && a.operation != Operation::atom;
        if (a.operation == Operation::modulo || is_nested || (repeats_it && a.cost > 4)) {
            return puzzling;
        }
        return a.cost == 1 || operation == Operation::root || operation == Operation::golden ||
                       operation == Operation::triangle || a.is_bitwise
                   ? 0
                   : 1;
    }
    if (is(right, 0) || is(right, -1) || (is(left, 0) && operation != Operation::subtract)) {
        return std::nullopt;
    }
    const bool are_variables = a.cost == 1 && b.cost == 1;
    switch (operation) {
        case Operation::modulo:
        case Operation::divide:
            if (a.is_constant) {
                return puzzling;
            }
            if ((b.is_fixed && (b.operation != Operation::atom || b.is_constant ||
                                atoms_[b.left].phrase.binding == Binding::sum)) ||
                b.cost == 1 ||
                (a.cost == 1 && b.operation == Operation::add && b.cost == 3 && b.left != left &&
                 terms_[b.right].is_constant)) {
                return 0;
            }
            if (b.operation == Operation::atom || b.operation == Operation::least) {
                return operation == Operation::divide ? 1 : 2;
            }
            return puzzling;
        case Operation::multiply: return are_variables || b.is_constant || has_flag ? 0 : 1;
        case Operation::bit_xor:
            return b.is_constant ? puzzling : are_variables || a.is_bitwise || b.is_bitwise ? 0 : 1;
        case Operation::bit_or:
        case Operation::bit_and:
        case Operation::gcd: return are_variables && !b.is_constant ? 0 : puzzling;
        case Operation::distance: return b.is_constant ? 1 : 0;
        case Operation::shift: return a.is_constant || b.is_constant ? puzzling : 1;
        default: return 0;
    }
}

void Bank::combine(Operation operation, int cost) {
    const Index known = size();
    const auto has_room = [&] {
        return combined_ + size() - known < reach_.terms && tried_ < 8 * reach_.terms;
    };
    const auto offer = [&](Index a, Index b, int extra) {
        if (surcharge(operation, a, b) == extra) {
            ++tried_;
            propose(operation, cost, a, b);
        }
    };
    for (const int extra : {0, 1, 2, puzzling}) {
        const int rest = cost - cost_of(operation) - extra;
        for (Index a = up_to(rest - 1), end = up_to(rest);
             is_unary(operation) && a < end && has_room(); ++a) {
            offer(a, a, extra);
        }
        for (Index b = 0, end = up_to(rest - 1); !is_unary(operation) && b < end && has_room();
             ++b) {
            const int other = rest - terms_[b].cost;
            for (Index a = up_to(other - 1), last = up_to(other); a < last && has_room(); ++a) {
                const bool is_mirror =
                    is_symmetric(operation) &&
                    (terms_[a].is_constant || (!terms_[b].is_constant && a >= b));
                if (!is_mirror) {
                    offer(a, b, extra);
                }
            }
        }
    }
    settle();
    combined_ += size() - known;
}

void Bank::propose(Operation operation, int cost, Index left, Index right) {
    const Term& a = terms_[left];
    const Term& b = terms_[right];
    // x % 3 == 1 and x % 3 == 2 are twins, and so are x < y and x > y.
    Kin kin = Kin{static_cast<std::uint64_t>(operation), static_cast<std::uint64_t>(operation)}
                  .with(a.kin)
                  .with(b.kin);
    if ((operation == Operation::equal && b.is_constant) || operation == Operation::is_zero) {
        kin.but_for_value = ~a.kin.but_for_value;
    } else if (operation == Operation::less) {
        kin.but_for_value = a.kin.but_for_value + b.kin.but_for_value;
    }
    waiting_.push_back({.term = {.operation = operation,
                                 .cost = cost,
                                 .left = left,
                                 .right = right,
                                 .uses = static_cast<std::uint8_t>(a.uses | b.uses),
                                 .is_fixed = a.is_fixed && b.is_fixed,
                                 .is_truth = gives_truth(operation),
                                 .is_bitwise = operation == Operation::bit_xor,
                                 .kin = kin}});
    if (waiting_.size() == (crew_ != nullptr ? batch : 1)) {
        settle();
    }
}

void Bank::evaluate(Candidate& candidate) const {
    Term& term = candidate.term;
    const bool inherits_gaps = terms_[term.left].has_gaps || terms_[term.right].has_gaps;
    Column values(columns_[term.left].size());
    (inherits_gaps ? apply_with_gaps : apply)(term.operation, columns_[term.left],
                                              columns_[term.right], values);
    const Summary summary = summary_of(values);
    // Only a division by something plain may fault, and only on a few rows.
    const bool may_fault =
        (term.operation == Operation::modulo || term.operation == Operation::divide ||
         term.operation == Operation::odd_part) &&
        (terms_[term.right].operation == Operation::atom ||
         terms_[term.right].operation == Operation::least);
    const std::size_t most_gaps = may_fault ? values.size() / 6 : 0;
    if (summary.overflows || summary.is_constant ||
        summary.gaps > (inherits_gaps ? values.size() / 2 : most_gaps)) {
        return;
    }
    term.has_gaps = summary.gaps > 0;
    term.is_flag = summary.is_flag;
    candidate.hash = hash_of(values);
    if (!by_hash_.find(candidate.hash)) {
        candidate.values = std::move(values);
    }
}

void Bank::settle() {
    if (crew_ != nullptr && !waiting_.empty()) {
        crew_->for_each_short(waiting_.size(), [&](std::size_t i) { evaluate(waiting_[i]); });
    }
    for (Candidate& candidate : waiting_) {
        if (crew_ == nullptr) {
            evaluate(candidate);
        }
        if (!candidate.values.empty() && by_hash_.insert(candidate.hash, size())) {
            if (memory_) {
                memory_->add(candidate.values.size() * sizeof(Number) + 4 * sizeof(Term));
            }
            terms_.push_back(candidate.term);
            columns_.push_back(std::move(candidate.values));
        }
    }
    waiting_.clear();
}

Bank::Index Bank::up_to(int cost) const {
    return static_cast<Index>(std::ranges::upper_bound(terms_, cost, {}, &Term::cost) -
                              terms_.begin());
}

Phrase Bank::phrase(Index index) const {
    const Term& term = terms_[index];
    return term.operation == Operation::atom
               ? atoms_[term.left].phrase
               : phrase(term.operation, term.left, term.right).costing(term.cost);
}

Phrase Bank::phrase(Operation operation, Index a, Index b) const {
    const bool joins = operation == Operation::both || operation == Operation::either;
    Phrase whole =
        joins ? phrase_of(operation, nonzero_phrase(a, false), nonzero_phrase(b, false))
              : phrase_of(operation, phrase(a), is_unary(operation) ? Phrase() : phrase(b));
    whole.cost += surcharge(operation, a, b).value_or(puzzling);
    return whole;
}

Phrase Bank::comparison_phrase(Operation operation, Index a, Index b) const {
    for (const bool is_left : {true, false}) {
        const Term& side = terms_[is_left ? a : b];
        const Index other = is_left ? b : a;
        if (side.operation == Operation::subtract && terms_[other].is_constant &&
            columns_[other][0] == 0) {
            return phrase(operation, is_left ? side.left : side.right,
                          is_left ? side.right : side.left);
        }
    }
    return phrase(operation, a, b);
}

Phrase Bank::nonzero_phrase(Index index, bool is_negated) const {
    const Term& term = terms_[index];
    if (term.operation == Operation::atom && !atoms_[term.left].when_nonzero.text.empty()) {
        const Atom& atom = atoms_[term.left];
        return (is_negated ? atom.when_zero : atom.when_nonzero).costing(term.cost);
    }
    Phrase result = phrase(index);
    if (term.operation == Operation::subtract || term.operation == Operation::distance) {
        result = phrase(Operation::unequal, term.left, term.right);
    } else if (term.operation == Operation::parity) {
        result = compared(result, "==", {"1"});
    } else if (!term.is_truth) {
        result = compared(result, "!=", {"0"});
    }
    return (is_negated ? opposite(result) : result).costing(term.cost);
}

}  // namespace bouton::guessing
