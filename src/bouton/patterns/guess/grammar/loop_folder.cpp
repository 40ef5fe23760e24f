#include "bouton/patterns/guess/grammar/loop_folder.hpp"

#include <fmt/format.h>

namespace bouton::guessing {

namespace {

using Index = Bank::Index;

/// The cheaper a loop, the more bodies it gets.
std::size_t most_bodies(int cost_of_loop) { return std::size_t{6000} >> std::min(cost_of_loop, 5); }

class LoopFolder {
public:
    LoopFolder(const Grammar& grammar, Loop loop, int cost_of_loop, int cost, Harvest& harvest)
        : loop_(std::move(loop)),
          cost_(cost),
          room_(cost - cost_of_loop),
          harvest_(harvest),
          bodies_(grammar.bodies_of(loop_, room_ - 1, most_bodies(cost_of_loop))),
          rows_(loop_.turns.for_items([](std::size_t row, std::size_t /*turn*/) { return row; })),
          totals_(rows_.size() + 1),
          values_(loop_.turns.rows()) {
        harvest.work += (4 + 3 * bodies_.size()) * loop_.turns.items.size();
    }

    void run() {
        for (Index body = 0; body < bodies_.size(); ++body) {
            const Bank::Term& term = bodies_.term(body);
            if (term.uses == uses_nothing) {
                continue;
            }
            if ((term.uses & uses_item) != 0 && !term.has_gaps) {
                fold_whole(body);
            }
            if (!term.is_truth) {
                fold_filtered(body);
            }
        }
    }

private:
    /// Whether a constant could as well be applied after this fold.
    bool is_needless(Fold fold, const Bank::Term& body) const {
        const bool has_constant =
            body.operation != Operation::atom && !is_unary(body.operation) &&
            (bodies_.term(body.left).is_fixed || bodies_.term(body.right).is_fixed);
        if (fold == Fold::bit_xor) {
            // An xor of products is a hash, which would seem to test for equal items.
            return body.operation == Operation::multiply || body.operation == Operation::square ||
                   body.operation == Operation::triangle || body.operation == Operation::golden ||
                   body.operation == Operation::power_of_two;
        }
        if (fold == Fold::gcd || fold == Fold::mex || fold == Fold::kinds) {
            return false;
        }
        const bool shifts =
            body.operation == Operation::add || body.operation == Operation::subtract;
        if (fold == Fold::first || fold == Fold::last || body.operation == Operation::multiply) {
            return has_constant;
        }
        return has_constant && fold != Fold::sum && (shifts || body.operation == Operation::divide);
    }

    bool is_new_order(std::uint8_t uses) const {
        return !loop_.is_reordering || (uses & uses_index) != 0;
    }

    void fold_whole(Index body) {
        const Bank::Term& term = bodies_.term(body);
        const int left = room_ - term.cost;
        if (term.is_flag && left == 2 && !loop_.index.empty() && !loop_.length.empty()) {
            add_first_place(body);
        }
        if (!is_new_order(term.uses)) {
            return;
        }
        if (left == 1 && !is_needless(Fold::sum, term)) {
            add(Fold::sum, body, std::nullopt);
        }
        for (const Fold fold :
             {Fold::bit_xor, Fold::most, Fold::least, Fold::gcd, Fold::mex, Fold::kinds}) {
            if (!term.is_flag && left == (fold >= Fold::gcd ? 3 : 1) && !is_needless(fold, term)) {
                add(fold, body, std::nullopt);
            }
        }
        if (!term.is_flag && left == 2) {
            add_positive_parts(body);
        }
    }

    void fold_filtered(Index body) {
        const Bank::Term& term = bodies_.term(body);
        for (const Fold fold :
             {Fold::sum, Fold::bit_xor, Fold::most, Fold::least, Fold::first, Fold::last}) {
            const bool is_pick = fold >= Fold::first;
            const int left = room_ - term.cost - (fold >= Fold::most ? 2 : 1);
            if (is_needless(fold, term) || (term.is_flag && fold != Fold::sum) ||
                (is_pick && (term.cost > 1 ||
                             (loop_.index.empty() && !loop_.iterable.starts_with("range("))))) {
                continue;
            }
            for (Index test = bodies_.up_to(left - 1), end = bodies_.up_to(left); test < end;
                 ++test) {
                const Bank::Term& filter = bodies_.term(test);
                const auto uses = static_cast<std::uint8_t>(term.uses | filter.uses);
                const bool picks_one =
                    filter.uses == uses_index && filter.cost <= 3 && is_logical(filter.operation);
                if (filter.is_flag && !filter.has_gaps && filter.uses != uses_nothing &&
                    !picks_one && (uses & uses_item) != 0 && (is_pick || is_new_order(uses))) {
                    add(fold, body, test);
                }
            }
        }
    }

    /// Folds the items of each row that pass. Where an extreme or a pick has none, it is 0.
    ///
    /// Rows are short and uneven, so a loop for each would be slow. It keeps one running total
    /// through them all, and reads each row's result off the totals at its ends.
    template <class Passes>
    void compute(Fold fold, Cells items, Passes passes) {
        harvest_.work += items.size();
        has_empty_row_ = false;
        const std::vector<std::uint32_t>& starts = loop_.turns.starts;
        const auto scan = [&](auto step, auto result) {
            std::int64_t total = 0;
            for (std::size_t at = 0; at < items.size(); ++at) {
                totals_[at + 1] = total = step(total, at, -static_cast<std::int64_t>(passes(at)));
            }
            for (std::size_t row = 0; row < values_.size(); ++row) {
                values_[row] = result(totals_[starts[row]], totals_[starts[row + 1]], row);
            }
        };
        // The row is in the high half, so that every row outranks those before it.
        const auto scan_for_best = [&](auto rank, auto item_of) {
            scan(
                [&](std::int64_t total, std::size_t at, std::int64_t mask) {
                    return std::max(total, (std::int64_t{rows_[at]} << 32 | rank(at)) & mask);
                },
                [&](std::int64_t before, std::int64_t after, std::size_t /*row*/) {
                    has_empty_row_ = has_empty_row_ || before == after;
                    return before == after ? 0 : item_of(static_cast<Number>(after));
                });
        };
        const auto count = static_cast<Number>(items.size());
        switch (fold) {
            case Fold::sum:
                return scan([&](std::int64_t total, std::size_t at,
                                std::int64_t mask) { return total + (items[at] & mask); },
                            [](std::int64_t before, std::int64_t after, std::size_t /*row*/) {
                                return narrowed(after - before);
                            });
            case Fold::bit_xor:
                return scan([&](std::int64_t total, std::size_t at,
                                std::int64_t mask) { return total ^ (items[at] & mask); },
                            [](std::int64_t before, std::int64_t after, std::size_t /*row*/) {
                                return narrowed(after ^ before);
                            });
            case Fold::most:
                return scan_for_best([&](std::size_t at) { return too_large + items[at]; },
                                     [](Number rank) { return rank - too_large; });
            case Fold::least:
                return scan_for_best([&](std::size_t at) { return too_large - items[at]; },
                                     [](Number rank) { return too_large - rank; });
            case Fold::first:
                return scan_for_best(
                    [&](std::size_t at) { return count - static_cast<Number>(at); },
                    [&](Number rank) { return items[static_cast<std::size_t>(count - rank)]; });
            case Fold::last:
                return scan_for_best(
                    [](std::size_t at) { return static_cast<Number>(at) + 1; },
                    [&](Number rank) { return items[static_cast<std::size_t>(rank - 1)]; });
            default:
                harvest_.work += 4 * items.size();
                values_ = loop_.turns.for_rows([&](Cells /*turns*/, std::size_t row) {
                    return folded(fold, loop_.turns.of(items, row));
                });
        }
    }

    void add(Fold fold, Index body, std::optional<Index> test) {
        const Cells items = bodies_.values(body);
        const Cells flags = test ? bodies_.values(*test) : items;
        for (std::size_t at = 0; bodies_.term(body).has_gaps && at < items.size(); ++at) {
            if (items[at] == missing && flags[at] != 0) {
                return;
            }
        }
        if (test) {
            compute(fold, items, [&](std::size_t at) { return flags[at] != 0; });
        } else {
            compute(fold, items, [](std::size_t /*at*/) { return true; });
        }
        const Bank::Term& term = bodies_.term(body);
        const auto uses =
            static_cast<std::uint8_t>(term.uses | (test ? bodies_.term(*test).uses : 0));
        Atom* const atom = keep(
            Kin::of(pattern_of(fold)).with(term.kin).with(test ? bodies_.term(*test).kin : Kin()));
        if (atom == nullptr) {
            return;
        }
        const Phrase filter = test ? bodies_.nonzero_phrase(*test, false) : Phrase();
        atom->is_bitwise = fold == Fold::bit_xor;
        atom->phrase.text = spelled(fold, comprehension(loop_, bodies_.phrase(body), filter, uses));
        if (fold == Fold::sum &&
            std::ranges::all_of(items, [](Number item) { return item >= 0; })) {
            const auto quantified = [&](std::string_view name, bool is_negated) {
                return fmt::format(
                    "{}({})", name,
                    comprehension(loop_, bodies_.nonzero_phrase(body, is_negated), filter, uses));
            };
            atom->when_nonzero = {quantified("any", false)};
            atom->when_zero = {quantified("all", true)};
        }
    }

    /// The sum of what is above 0, and the least of it.
    void add_positive_parts(Index body) {
        const Cells items = bodies_.values(body);
        const Bank::Term& term = bodies_.term(body);
        for (const Fold fold : {Fold::sum, Fold::least}) {
            compute(fold, items, [&](std::size_t at) { return items[at] > 0; });
            if (Atom* const atom =
                    keep(Kin::of(pattern_of(fold)).with(Kin::of("positive")).with(term.kin))) {
                const Phrase phrase = bodies_.phrase(body);
                const Phrase filter = term.operation == Operation::subtract
                                          ? bodies_.phrase(Operation::less, term.right, term.left)
                                          : compared(phrase, ">", {"0"});
                atom->phrase.text = spelled(fold, comprehension(loop_, phrase, filter, term.uses));
            }
        }
    }

    /// The number of turns before the first that passes.
    void add_first_place(Index test) {
        harvest_.work += loop_.turns.items.size();
        values_ = loop_.turns.for_rows([&](Cells /*turns*/, std::size_t row) {
            const Cells flags = loop_.turns.of(bodies_.values(test), row);
            return std::ranges::find(flags, 1) - flags.begin();
        });
        if (Atom* const atom = keep(Kin::of("first place").with(bodies_.term(test).kin))) {
            atom->phrase.text =
                fmt::format("next(({}), {})",
                            comprehension(loop_, {loop_.index}, bodies_.nonzero_phrase(test, false),
                                          uses_index),
                            loop_.length);
        }
    }

    std::string spelled(Fold fold, const std::string& items) const {
        if (fold == Fold::first || fold == Fold::last) {
            return fmt::format(
                fmt::runtime(fold == Fold::first ? "next(({}), 0)" : "(0, *({}))[-1]"), items);
        }
        const bool needs_default = has_empty_row_ && (fold == Fold::most || fold == Fold::least);
        return fmt::format(fmt::runtime(pattern_of(fold)),
                           needs_default || fold == Fold::gcd
                               ? "(" + items + (needs_default ? "), default=0" : ")")
                               : items);
    }

    /// Adds the values as a feature that has no text yet, if they are wanted.
    Atom* keep(const Kin& of_fold) {
        const Kin kin = loop_.kin.with(of_fold);
        const std::optional<std::uint64_t> hash = harvest_.wants(values_, kin);
        if (!hash) {
            return nullptr;
        }
        harvest_.atoms.emplace_back(
            Atom{.phrase = Phrase{.cost = cost_}, .values = values_, .kins = {kin}}, *hash);
        return &harvest_.atoms.back().first;
    }

    Loop loop_;
    int cost_;
    int room_;  // for the body, the test and the fold
    Harvest& harvest_;
    Bank bodies_;
    Column rows_;  // of each turn
    std::vector<std::int64_t> totals_;
    Column values_;
    bool has_empty_row_ = false;
};

}  // namespace

std::optional<std::uint64_t> Harvest::wants(Cells values, const Kin& kin) {
    work += 2 * values.size();
    const Summary summary = summary_of(values);
    if (summary.is_constant || summary.overflows || 2 * summary.gaps > values.size()) {
        return std::nullopt;
    }
    const std::uint64_t hash = hash_of(values);
    if (const std::optional<std::uint32_t> index = known->find(hash)) {
        aliases.emplace_back(*index, kin);
        return std::nullopt;
    }
    if (promise == nullptr) {
        return own.insert(hash, 0) ? std::optional(hash) : std::nullopt;
    }
    const std::optional<std::uint64_t> key = (*promise)(values);
    return key && !promised->find(*key) && own.insert(*key, 0) ? std::optional(hash) : std::nullopt;
}

void Harvest::offer(Atom atom) {
    if (const std::optional<std::uint64_t> hash = wants(atom.values, atom.kins[0])) {
        atoms.emplace_back(std::move(atom), *hash);
    }
}

void fold_loop(const Grammar& grammar, const LoopPlan& plan, int cost, Harvest& harvest) {
    if (Loop loop = plan.make(); !loop.turns.items.empty()) {
        LoopFolder(grammar, std::move(loop), plan.cost, cost, harvest).run();
    }
}

}  // namespace bouton::guessing
