#include "bouton/patterns/guess/grammar/grammar.hpp"

#include <fmt/format.h>

namespace bouton::guessing {

namespace {

constexpr std::size_t sources_in_a_round = 16;
constexpr std::size_t most_items = 50'000'000;
constexpr int dearest_map = 5;  // beyond its loop
constexpr std::size_t bodies_of_a_map = 150;
constexpr std::size_t most_cells_of_bodies = 8'000'000;
/// Two lists may be walked side by side if neither costs more.
constexpr int dearest_partner = 3;

}  // namespace

std::string comprehension(const Loop& loop, const Phrase& body, const Phrase& test,
                          std::uint8_t uses) {
    return fmt::format("{} {}{}", body.text, loop.clause(uses),
                       test.text.empty() ? "" : " if " + test.within(Binding::disjunction));
}

Grammar::Grammar(const Data& data, std::size_t most_lists, Crew& crew)
    : data_(data),
      most_lists_(most_lists),
      crew_(crew),
      memory_(crew.budget()),
      words_(data),
      seeds_(seeds_of(data, words_)),
      loops_(seeds_.loops) {}

Bank Grammar::bodies_of(Loop& loop, int cost, std::size_t most) const {
    const std::size_t width = loop.turns.items.size();
    return {std::move(loop.leaves),
            std::max<std::size_t>(width, 1),
            data_.clues,
            {.cost = cost,
             .terms = std::min(most, most_cells_of_bodies / (width + 1)),
             .compares = true}};
}

bool Grammar::is_full() const { return lists_.size() >= most_lists_ || items_ >= most_items; }

void Grammar::grow_to(int cost) {
    while (cost_ < cost) {
        ++cost_;
        for (const List& seed : seeds_.lists) {
            if (seed.phrase.cost == cost_) {
                add(seed);
            }
        }
        const std::size_t lists = lists_.size();
        const std::size_t sources = lists + loops_.size();
        for (std::size_t first = 0; first < sources && !is_full(); first += sources_in_a_round) {
            std::vector<std::vector<List>> made(std::min(sources_in_a_round, sources - first));
            crew_.for_each(made.size(), [&](std::size_t turn) {
                if (const std::size_t i = first + turn; i >= lists) {
                    made[turn] = maps_of(loops_[i - lists], cost_);
                } else if (const int extra = cost_ - lists_[i].phrase.cost;
                           extra <= dearest_change) {
                    made[turn] = changes_of(lists_[i], extra, words_);
                }
            });
            for (std::vector<List>& some : made) {
                for (List& list : std::span(some).first(is_full() ? 0 : some.size())) {
                    add(std::move(list));
                }
            }
        }
        std::ranges::stable_sort(loops_, {}, &LoopPlan::cost);
    }
}

void Grammar::add(List list) {
    const Ragged& values = list.values;
    const Summary summary = summary_of(values.items);
    std::uint64_t hash = mixed(hash_of(values.items), list.is_ordered() ? 1 : 0);
    for (const std::uint32_t start : values.starts) {
        hash = mixed(hash, start);
    }
    const bool is_seed = list.origin == nullptr && !list.is_mapped;
    if (values.items.empty() || summary.gaps > 0 || summary.overflows ||
        (summary.is_constant && !is_seed) || !by_hash_.insert(hash, 0)) {
        return;
    }
    memory_.add(2 * (values.items.size() + values.starts.size()) * sizeof(Number));
    items_ += values.items.size();
    const List& added = lists_.emplace_back(std::move(list));
    std::ranges::move(loops_over(added, words_), std::back_inserter(loops_));
    const auto may_pair = [](const List& one) {
        return one.is_variable && one.is_whole && one.has_order &&
               one.phrase.cost <= dearest_partner;
    };
    for (std::size_t i = 0; may_pair(added) && i + 1 < lists_.size(); ++i) {
        const List& other = lists_[i];
        const bool is_same = &other.root() == &added.root();
        if (may_pair(other) && other.has_letters == added.has_letters &&
            (is_same ? other.origin == nullptr && added.stage == List::Stage::sorted
                     : other.values.starts == added.values.starts &&
                           (other.stage == added.stage || other.origin == nullptr))) {
            loops_.push_back(loop_beside(other, added, words_));
        }
    }
}

std::vector<List> Grammar::maps_of(const LoopPlan& plan, int cost) const {
    const int extra = cost - plan.cost;
    std::vector<List> lists;
    if (!plan.may_map || extra < 1 || extra > dearest_map) {
        return lists;
    }
    Loop loop = plan.make();
    if (loop.turns.items.empty()) {
        return lists;
    }
    const Bank bodies = bodies_of(loop, std::max(2, extra - 1), bodies_of_a_map);
    const auto add_map = [&](Bank::Index body, std::optional<Bank::Index> test) {
        const std::uint8_t uses = bodies.term(body).uses | (test ? bodies.term(*test).uses : 0);
        if (loop.is_reordering && (uses & uses_index) == 0) {
            return;
        }
        const Phrase filter = test ? bodies.nonzero_phrase(*test, false) : Phrase();
        lists.push_back(
            {.phrase =
                 Phrase{.text = "[" + comprehension(loop, bodies.phrase(body), filter, uses) + "]",
                        .cost = cost},
             .kin =
                 loop.kin.with(bodies.term(body).kin).with(test ? bodies.term(*test).kin : Kin()),
             .values = Ragged::made(loop.turns.rows(),
                                    [&](std::size_t row, Column& out) {
                                        for (std::size_t at = loop.turns.starts[row];
                                             at < loop.turns.starts[row + 1]; ++at) {
                                            if (!test || bodies.values(*test)[at] != 0) {
                                                out.push_back(bodies.values(body)[at]);
                                            }
                                        }
                                    }),
             .is_mapped = true,
             .has_order = !loop.index.empty()});
    };
    for (Bank::Index body = 0; body < bodies.size(); ++body) {
        const Bank::Term& term = bodies.term(body);
        const bool is_leaf = term.operation == Operation::atom;
        if (term.is_truth || term.uses == uses_nothing) {
            continue;
        }
        if ((term.uses & uses_item) != 0 && term.cost + (is_leaf ? 0 : 1) == extra) {
            add_map(body, std::nullopt);
        }
        for (Bank::Index test = bodies.up_to(extra - 2);
             term.cost == 1 && test < bodies.up_to(extra - 1); ++test) {
            const Bank::Term& filter = bodies.term(test);
            if (filter.is_flag && !filter.has_gaps && (filter.uses & uses_item) != 0) {
                add_map(body, test);
            }
        }
    }
    return lists;
}

}  // namespace bouton::guessing
