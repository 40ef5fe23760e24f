// If the answer is the sum or the xor of f(key) over the turns of a loop, then each row is a linear
// equation in the values of f. The key is one or two of the loop's variables, perhaps with the
// turn's number, its parity, or the variables that are numbers.
#include <fmt/format.h>

#include <map>

#include "bouton/patterns/guess/fitters/fitters.hpp"
#include "bouton/patterns/guess/fitters/linear_system.hpp"
#include "bouton/patterns/guess/grammar/grammar.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t most_unknowns = 600;
constexpr std::size_t fewest_points = 3;
/// So many equations have to follow from the others before the form is believed.
constexpr std::size_t fewest_to_spare = 30;
constexpr std::size_t rows_before_a_verdict = 150;
constexpr std::size_t most_subguesses = 5;

struct Hole {
    std::vector<const Atom*> keys;  // leaves of the loop, the fixed ones first
    bool by_turns = false;          // f differs between the even and the odd turns
    bool is_xor = false;
    bool is_negated = false;  // of a truth: it holds where the xor is 0
};

/// A hole that fits, with the values of f: one table, or one for each parity of the turn.
struct Filling {
    int cost = 0;
    std::string clause;
    std::string index;
    Hole hole;
    std::vector<Phrase> keys;
    std::vector<Evidence> tables;
};

std::string key_name(const Data& data, std::size_t place) {
    return data.unused(fmt::format("key{}", place));
}

std::optional<std::vector<Evidence>> solve_hole(const Data& data, const Loop& loop,
                                                const Hole& hole) {
    std::map<Column, std::size_t> unknowns;
    LinearSystem system(hole.is_xor);
    std::size_t used = 0;
    for (std::size_t row = 0; row < data.rows.size(); ++row) {
        std::vector<std::int64_t> factors;
        bool is_whole = true;
        for (std::size_t at = loop.turns.starts[row]; at < loop.turns.starts[row + 1] && is_whole;
             ++at) {
            Column key{hole.by_turns ? static_cast<Number>((at - loop.turns.starts[row]) % 2) : 0};
            std::ranges::transform(hole.keys, std::back_inserter(key),
                                   [&](const Atom* leaf) { return leaf->values[at]; });
            is_whole = std::ranges::count(key, missing) == 0 &&
                       (unknowns.size() < most_unknowns || unknowns.contains(key));
            if (is_whole) {
                const std::size_t unknown =
                    unknowns.try_emplace(key, unknowns.size()).first->second;
                factors.resize(std::max(factors.size(), unknown + 1));
                ++factors[unknown];
            }
        }
        used += is_whole ? 1 : 0;
        // A function with a value for nearly every row explains nothing.
        if (used == rows_before_a_verdict && system.rank() + fewest_points > used) {
            return std::nullopt;
        }
        if (is_whole && !system.add(std::move(factors),
                                    data.rows[row]->answer.small() ^ (hole.is_negated ? 1 : 0))) {
            return std::nullopt;
        }
    }
    if (used < system.rank() + std::max(fewest_to_spare, system.rank() / 2)) {
        return std::nullopt;
    }
    Evidence empty{.form = {.is_truth = data.is_truth, .clues = data.clues}};
    for (const Atom* const leaf : hole.keys) {
        empty.form.names.push_back(key_name(data, empty.form.names.size()));
        empty.form.parameters += leaf->is_fixed ? 1 : 0;
    }
    std::vector tables(hole.by_turns ? 2 : 1, empty);
    for (const auto& [key, unknown] : unknowns) {
        if (Evidence& table = tables[static_cast<std::size_t>(key[0])];
            system.determines(unknown)) {
            Observation& point =
                table.observations.emplace_back(Observation{.answer = system.value(unknown)});
            std::ranges::transform(std::span(key).subspan(1), std::back_inserter(point.values),
                                   [](Number number) { return Literal::of(number); });
            ++table.asked;
        }
    }
    const auto is_thin = [](const Evidence& table) { return table.asked < fewest_points; };
    return std::ranges::any_of(tables, is_thin) ? std::nullopt : std::optional(tables);
}

/// From the simplest on. Without lists the loop is made from the fields, so they are no key.
std::vector<Hole> holes_in(const Loop& loop, const Vocabulary& words, bool has_lists) {
    std::vector<const Atom*> own;
    std::vector<const Atom*> fixed;
    const Atom* index = nullptr;
    for (const Atom& leaf : loop.leaves) {
        if (&leaf < loop.leaves.data() + loop.own && !leaf.is_truth && own.size() < 3) {
            own.push_back(&leaf);
        } else if (leaf.uses == uses_nothing &&
                   std::ranges::any_of(words.numbers, [&](const Atom& number) {
                       return number.phrase.text == leaf.phrase.text &&
                              (number.is_fixed || has_lists);
                   })) {
            fixed.push_back(&leaf);
        } else if (leaf.uses == uses_index) {
            index = &leaf;
        }
    }
    std::vector<std::vector<const Atom*>> choices;
    std::ranges::transform(own, std::back_inserter(choices),
                           [](const Atom* leaf) { return std::vector{leaf}; });
    if (own.size() > 1) {
        choices.push_back(own);
    }
    std::vector<Hole> holes;
    for (const bool takes_fixed : {false, true}) {
        for (std::vector<const Atom*> keys :
             takes_fixed&& fixed.empty() ? decltype(choices)() : choices) {
            keys.insert(keys.begin(), fixed.begin(), takes_fixed ? fixed.end() : fixed.begin());
            if (!loop.is_reordering) {
                holes.push_back({.keys = keys});
            }
            if (index != nullptr) {
                if (keys.size() == 1 || takes_fixed) {
                    holes.push_back({.keys = keys, .by_turns = true});
                }
                keys.push_back(index);
                holes.push_back({.keys = keys});
            }
        }
    }
    return holes;
}

std::optional<Filling> fill(const Data& data, const LoopPlan& plan, const Vocabulary& words) {
    const Loop loop = plan.make();
    for (Hole hole : holes_in(loop, words, words.numbers.size() < data.names.size())) {
        for (const bool is_second : {false, true}) {
            hole.is_xor = data.is_truth || is_second;
            hole.is_negated = data.is_truth && is_second;
            if (std::optional<std::vector<Evidence>> tables = solve_hole(data, loop, hole)) {
                const bool has_index = hole.by_turns || hole.keys.back()->uses == uses_index;
                Filling filling{.cost = plan.cost + 2 * static_cast<int>(hole.keys.size()) +
                                        (hole.by_turns ? 2 : 0),
                                .clause = loop.clause(has_index ? uses_index : uses_item),
                                .index = loop.index,
                                .hole = hole,
                                .tables = std::move(*tables)};
                std::ranges::transform(hole.keys, std::back_inserter(filling.keys), &Atom::phrase);
                return filling;
            }
        }
    }
    return std::nullopt;
}

std::optional<Phrase> phrase_for(const Data& data, const Filling& filling,
                                 const Subguess& subguess) {
    Phrases bodies;
    for (const Evidence& table : filling.tables) {
        std::optional<Phrase> body = subguess(table);
        if (!body) {
            return std::nullopt;
        }
        for (std::size_t i = 0; i < filling.keys.size(); ++i) {
            body->text =
                renamed(body->text, key_name(data, i), filling.keys[i].within(Binding::atom));
        }
        bodies.push_back(*body);
    }
    const Phrase body =
        bodies.size() == 1
            ? bodies[0]
            : conditional(bodies[0], {filling.index + " % 2 == 0", Binding::comparison, 3},
                          bodies[1]);
    const Phrase whole{
        .text = fmt::format("{}({} {})", filling.hole.is_xor && !data.is_truth ? "xor" : "sum",
                            body.text, filling.clause),
        .cost = filling.cost + body.cost - 1};
    return data.is_truth ? compared(infix(whole, "%", {"2"}, Binding::product),
                                    "==", {filling.hole.is_negated ? "0" : "1"})
                         : whole;
}

}  // namespace

Phrases fit_hole(const Data& data, int thoroughness, Crew& crew, const Subguess& subguess) {
    const bool is_deep = thoroughness == most_thoroughness;
    Grammar grammar(data, is_deep ? 4000 : 150, crew);
    grammar.grow_to(is_deep ? 8 : 4);
    std::vector<const LoopPlan*> plans;
    for (const LoopPlan& plan : grammar.loops()) {
        if (plan.cost <= (is_deep ? 8 : 5) && plans.size() < (is_deep ? 6000 : 300)) {
            plans.push_back(&plan);
        }
    }
    std::vector<std::optional<Filling>> fillings(plans.size());
    crew.for_each(plans.size(),
                  [&](std::size_t i) { fillings[i] = fill(data, *plans[i], grammar.words()); });
    std::vector<const Filling*> fitting;
    for (const std::optional<Filling>& filling : fillings) {
        if (filling) {
            fitting.push_back(&*filling);
        }
    }
    std::ranges::stable_sort(fitting, {}, &Filling::cost);
    Phrases found;
    for (const Filling* const filling :
         std::span(fitting).first(std::min(fitting.size(), most_subguesses))) {
        if (const std::optional<Phrase> phrase =
                found.size() < 2 ? phrase_for(data, *filling, subguess) : std::nullopt) {
            found.push_back(*phrase);
        }
    }
    return found;
}

}  // namespace bouton::guessing
