// The search of the grammar: a term of the bank, one more operation on two terms, a small table, or
// a choice among terms.
#include <fmt/core.h>

#include <algorithm>

#include "bouton/patterns/guess/conditions.hpp"
#include "bouton/patterns/guess/fitters.hpp"

namespace bouton::guessing {

namespace {

using Index = Bank::Index;

struct Effort {
    int entry_cost;
    std::size_t terms;
    std::size_t comparisons;
    std::int64_t pairs;
    std::int64_t scans;
    int limit;  // on the cost of the formula, so that a quick search does not settle for a long one
};

constexpr std::array<Effort, most_thoroughness + 1> efforts{{
    {3, 1500, 10'000, 500'000, 5'000'000, 9},
    {5, 12'000, 100'000, 5'000'000, 100'000'000, 17},
    {6, 60'000, 400'000, 25'000'000, 400'000'000, 36},
}};

constexpr int highest_term_cost = 11;
constexpr std::int32_t longest_table = 16;
constexpr int least_in_a_cell = 4;
constexpr std::size_t choices_of_each_cost = 3;

class Search {
public:
    Search(const Data& data, const Effort& effort, FormulaRunner& runner, Budget& budget)
        : data_(data),
          effort_(effort),
          runner_(runner),
          budget_(budget),
          limit_(effort.limit),
          bank_(atoms_of(data, effort.entry_cost, runner, budget), effort.terms, highest_term_cost,
                budget) {
        for (std::size_t row = 0; row < bank_rows; ++row) {
            target_[row] = static_cast<std::int32_t>(data.rows[row]->answer.small());
            true_rows_[row] = target_[row] != 0;
        }
    }

    Proposals run() {
        if (!data_.is_truth) {
            find_sums();
            find_outer_functions();
            for (const Operation operation :
                 {Operation::modulo, Operation::divide, Operation::shift, Operation::multiply,
                  Operation::least, Operation::greatest, Operation::bit_xor}) {
                find_pairs(operation);
            }
        }
        find_tables();
        if (data_.is_truth) {
            consider(conditions().equation_for(true_rows_));
            consider(conditions().separate(true_rows_, ~true_rows_, limit_, 3));
        } else if (limit_ > 6) {
            find_choices();
        }
        std::ranges::reverse(found_);
        return found_;
    }

private:
    void consider(const std::optional<Phrase>& phrase) {
        if (phrase && phrase->cost <= limit_) {
            limit_ = phrase->cost - 1;
            found_.push_back(phrase->text);
        }
    }

    Conditions& conditions() {
        return conditions_
                   ? *conditions_
                   : conditions_.emplace(bank_, effort_.comparisons, effort_.scans, budget_);
    }

    void find_sums() {
        const std::uint64_t hash = Bank::hash_of(target_);
        if (const std::optional<Index> whole = bank_.find(hash)) {
            consider(bank_.phrase(*whole));
        }
        for (Index b = 0; b < bank_.size(); ++b) {
            for (const Operation operation : {Operation::add, Operation::subtract}) {
                const std::optional<Index> a =
                    bank_.find(operation == Operation::add ? hash - bank_.term(b).hash
                                                           : hash + bank_.term(b).hash);
                if (a && bank_.term(*a).cost + bank_.term(b).cost < limit_) {
                    const Phrase right = bank_.phrase(b);
                    consider(bank_.values(*a) == Column()
                                 ? Phrase{"-" + right.within(Binding::atom), Binding::product,
                                          right.cost + 1}
                                 : phrase_of(operation, bank_.phrase(*a), right));
                }
            }
        }
    }

    void find_pairs(Operation operation) {
        const auto probe =
            static_cast<std::size_t>(std::ranges::max_element(target_) - target_.begin());
        std::vector<std::int32_t> at_probe(bank_.size());
        for (Index i = 0; i < bank_.size(); ++i) {
            at_probe[i] = bank_.values(i)[probe];
        }
        std::int64_t left = effort_.pairs;
        for (int cost = 2; cost + cost_of(operation) <= limit_ && left > 0; ++cost) {
            for (Index b = 0, end = bank_.up_to(cost - 1); b < end && left > 0; ++b) {
                const Index first = bank_.up_to(cost - bank_.term(b).cost - 1);
                const Index last = bank_.up_to(cost - bank_.term(b).cost);
                left -= last - first + 8;
                budget_.tick((last - first) / 128);
                for (Index a = first; a < last; ++a) {
                    if (apply(operation, at_probe[a], at_probe[b]) != target_[probe]) {
                        continue;
                    }
                    left -= 16;
                    if (gives_target(operation, a, b)) {
                        consider(bank_.phrase(operation, a, b));
                    }
                }
            }
        }
    }

    /// A function of the bits of a term, or of one more than the term.
    void find_outer_functions() {
        const Phrase one{.text = "1", .cost = 1};
        for (Index a = 0; a < bank_.up_to(limit_ - 2); ++a) {
            for (const Operation outer :
                 {Operation::valuation, Operation::popcount, Operation::bit_length,
                  Operation::low_bit, Operation::odd_part}) {
                for (const std::int64_t offset : {0, 1}) {
                    if (std::ranges::equal(bank_.values(a), target_,
                                           [&](std::int64_t value, std::int64_t wanted) {
                                               return apply(outer, value + offset, 0) == wanted;
                                           })) {
                        Phrase whole =
                            phrase_of(outer,
                                      offset == 0 ? bank_.phrase(a)
                                                  : phrase_of(Operation::add, bank_.phrase(a), one),
                                      {});
                        whole.cost += 3;
                        consider(whole);
                    }
                }
            }
        }
    }

    bool gives_target(Operation operation, Index a, Index b) const {
        for (std::size_t row = bank_rows; row-- > 0;) {
            if (apply(operation, bank_.values(a)[row], bank_.values(b)[row]) != target_[row]) {
                return false;
            }
        }
        return true;
    }

    /// Formulas of the form term + table[remainder].
    void find_tables() {
        const Index bases = data_.is_truth ? 0 : std::min<Index>(bank_.up_to(4), 200);
        for (Index key = 0; key < bank_.up_to(limit_ - 4); ++key) {
            const Bank::Term& term = bank_.term(key);
            if (term.operation == Operation::modulo && bank_.term(term.right).is_constant &&
                bank_.values(term.right)[0] <= longest_table) {
                try_table(key, std::nullopt);
                for (Index base = 0; base < bases; ++base) {
                    try_table(key, base);
                }
            }
        }
    }

    void try_table(Index key, std::optional<Index> base) {
        const auto size = static_cast<std::size_t>(bank_.values(bank_.term(key).right)[0]);
        std::array<std::int64_t, longest_table> cells{};
        std::array<int, longest_table> counts{};
        budget_.tick();
        for (std::size_t row = 0; row < bank_rows; ++row) {
            const auto cell = static_cast<std::size_t>(bank_.values(key)[row]);
            const std::int64_t value =
                std::int64_t{target_[row]} - (base ? bank_.values(*base)[row] : 0);
            if (counts[cell]++ > 0 && cells[cell] != value) {
                return;
            }
            cells[cell] = value;
        }
        if (std::ranges::min(std::span(counts).first(size)) < least_in_a_cell) {
            return;
        }
        const Phrase index = bank_.phrase(key);
        Phrase table{fmt::format("{}[{}]", tuple_text(std::span(cells).first(size)), index.text),
                     Binding::atom, index.cost + static_cast<int>(size) + 1};
        if (data_.is_truth) {
            const bool inside = 2 * static_cast<std::size_t>(std::ranges::count(cells, 1)) <= size;
            std::vector<std::int64_t> listed;
            for (std::size_t cell = 0; cell < size; ++cell) {
                if ((cells[cell] != 0) == inside) {
                    listed.push_back(static_cast<std::int64_t>(cell));
                }
            }
            table = membership(index.text, listed, inside);
            table.cost = 2 * table.cost + index.cost + 1;
        }
        consider(base ? infix(bank_.phrase(*base), "+", table, Binding::sum) : table);
    }

    void find_choices() {
        matches_.resize(bank_.size());
        for (Index i = 0; i < bank_.size(); ++i) {
            for (std::size_t row = 0; row < bank_rows; ++row) {
                matches_[i][row] = bank_.values(i)[row] == target_[row];
            }
        }
        // Any constant may be a branch.
        Column constants = target_;
        std::ranges::sort(constants);
        for (const std::int32_t constant :
             std::span(constants.begin(), std::unique(constants.begin(), constants.end()))) {
            RowSet rows;
            for (std::size_t row = 0; row < bank_rows; ++row) {
                rows[row] = target_[row] == constant;
            }
            if (constant < 0 && constant >= -longest_table) {
                negatives_.emplace_back(Phrase{std::to_string(constant), Binding::product, 2},
                                        rows);
            }
        }
        for (int depth = 1; depth <= 3; ++depth) {
            consider(choose(RowSet().set(), limit_, depth));
        }
    }

    /// The terms that give the answer on most of these rows, a few for each cost.
    std::vector<std::pair<Phrase, RowSet>> branches(const RowSet& rows, int limit) {
        std::vector<std::pair<Phrase, RowSet>> found = negatives_;
        std::size_t widest = 0;
        for (int cost = 1; cost <= std::min(limit, highest_term_cost) && widest < rows.count();
             ++cost) {
            std::vector<std::pair<std::size_t, Index>> ranked;
            for (Index i = bank_.up_to(cost - 1), end = bank_.up_to(cost); i < end; ++i) {
                if (const std::size_t count = (matches_[i] & rows).count();
                    count > widest || (count > 0 && cost == 1)) {
                    ranked.emplace_back(bank_rows - count, i);
                }
            }
            scanned_ += bank_.up_to(cost) - bank_.up_to(cost - 1);
            std::ranges::sort(ranked);
            for (const auto& [missed, term] : std::span(ranked).first(
                     std::min(ranked.size(), cost == 1 ? 6 : choices_of_each_cost))) {
                found.emplace_back(bank_.phrase(term), matches_[term]);
                widest = std::max(widest, bank_rows - missed);
            }
        }
        budget_.poll();
        return found;
    }

    std::optional<Phrase> choose(const RowSet& rows, int limit, int depth) {
        std::optional<Phrase> best;
        for (const auto& [branch, right] : limit > 0 && scanned_ < effort_.pairs
                                               ? branches(rows, limit)
                                               : decltype(negatives_)()) {
            const RowSet wrong = rows & ~right;
            std::optional<Phrase> found = wrong.none() ? std::optional(branch) : std::nullopt;
            if (!found && depth > 0 && wrong != rows) {
                found = with_others(branch, rows & right, wrong, limit, depth);
            }
            if (found && found->cost <= limit) {
                best = found;
                limit = found->cost - 1;
            }
        }
        return best;
    }

    std::optional<Phrase> with_others(const Phrase& branch, RowSet right, const RowSet& wrong,
                                      int limit, int depth) {
        const std::optional<Phrase> rest = choose(wrong, limit - branch.cost - 4, depth - 1);
        if (!rest) {
            return std::nullopt;
        }
        // Where both branches give the answer, the condition may be true or false.
        const Formula formula(runner_, "a branch", rest->text, data_.names);
        for (std::size_t row = 0; row < bank_rows; ++row) {
            right[row] = right[row] && !agrees(formula, data_, *data_.rows[row]);
        }
        scanned_ += 100'000;
        const std::optional<Phrase> test =
            conditions().separate(right, wrong, limit - branch.cost - rest->cost - 2, 1);
        return test ? std::optional(conditional(branch, *test, *rest)) : std::nullopt;
    }

    const Data& data_;
    const Effort& effort_;
    FormulaRunner& runner_;
    Budget& budget_;
    int limit_;
    Bank bank_;
    Column target_{};
    RowSet true_rows_;
    std::optional<Conditions> conditions_;
    std::vector<RowSet> matches_;
    std::vector<std::pair<Phrase, RowSet>> negatives_;
    std::int64_t scanned_ = 0;
    Proposals found_;
};

}  // namespace

Proposals fit_by_enumeration(const Data& data, int thoroughness, FormulaRunner& runner,
                             Budget& budget) {
    return Search(data, efforts[static_cast<std::size_t>(thoroughness)], runner, budget).run();
}

}  // namespace bouton::guessing
