// Fits games in which the players take items in turn, in falling order of a key, and each gains a
// linear function of the item. It tries each small key, and solves for the two linear functions.
#include <fmt/format.h>

#include <numeric>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/guess/fitters/fitters.hpp"
#include "bouton/patterns/guess/fitters/sum.hpp"
#include "bouton/patterns/guess/grammar/grammar.hpp"

namespace bouton::guessing {

namespace {

constexpr int dearest_loop = 3;
constexpr int dearest_key = 7;
constexpr std::size_t most_gains = 5;
/// An order that is written at greater length is written only once.
constexpr std::size_t longest_repeated = 60;

class Picker {
public:
    Picker(const Grammar& grammar, const LoopPlan& plan, std::size_t most_keys)
        : data_(grammar.data()), words_(grammar.words()), cost_(plan.cost), loop_(plan.make()) {
        loop_.leaves.resize(loop_.own);
        std::erase_if(loop_.leaves, [](const Atom& leaf) {
            return leaf.is_truth || leaf.phrase.cost > 1 || summary_of(leaf.values).gaps > 0;
        });
        loop_.leaves.resize(std::min(loop_.leaves.size(), most_gains));
        gains_ = loop_.leaves;
        if (!gains_.empty() && !loop_.turns.items.empty() && loop_.inner.empty() &&
            !loop_.is_reordering) {
            keys_.emplace(grammar.bodies_of(loop_, dearest_key, most_keys));
        }
    }

    Phrases run(Crew& crew) const {
        std::vector<std::optional<Phrase>> found(keys_ ? 2 * keys_->size() : 0);
        crew.for_each_short(found.size(), [&](std::size_t i) {
            const auto key = static_cast<Bank::Index>(i / 2);
            if (const Bank::Term& term = keys_->term(key);
                term.uses != uses_nothing && !term.is_flag && !term.has_gaps) {
                const std::optional<Combination> gains = gains_for(keys_->values(key), i % 2 == 0);
                found[i] = gains ? std::optional(phrase_for(key_phrase(key), i % 2 == 0, *gains))
                                 : std::nullopt;
            }
        });
        Phrases phrases;
        for (const std::optional<Phrase>& phrase : found) {
            if (phrase && phrases.size() < 3) {
                phrases.push_back(*phrase);
            }
        }
        return phrases;
    }

private:
    /// The factors are those of each gain and of 1, for the first player and then for the second.
    std::optional<Combination> gains_for(Cells keys, bool is_falling) const {
        const std::size_t each = gains_.size() + 1;
        LinearSystem system;
        std::vector<std::size_t> order;
        for (std::size_t row = 0; row < data_.rows.size(); ++row) {
            order.resize(loop_.turns[row].size());
            std::iota(order.begin(), order.end(), loop_.turns.starts[row]);
            std::ranges::stable_sort(
                order, {}, [&](std::size_t at) { return is_falling ? -keys[at] : keys[at]; });
            std::vector<std::int64_t> sums(1 + 2 * each);
            sums[0] = 1;
            for (std::size_t turn = 0; turn < order.size(); ++turn) {
                for (std::size_t i = 0; i < each; ++i) {
                    sums[1 + turn % 2 * each + i] +=
                        i < gains_.size() ? gains_[i].values[order[turn]] : 1;
                }
            }
            if (!system.add(std::move(sums), data_.rows[row]->answer.small())) {
                return std::nullopt;
            }
        }
        return small_solution(system, 2 * each);
    }

    Phrase key_phrase(Bank::Index key) const {
        Sum sum(*keys_);
        sum.add(key, 1);
        return sum.phrase(1, keys_->term(key).cost);
    }

    std::string order_text(const Phrase& key, bool is_falling) const {
        if (key.text == loop_.target) {
            return fmt::format("sorted({}{})", loop_.iterable, is_falling ? ", reverse=True" : "");
        }
        std::string text = (is_falling ? negative(key) : key).text;
        const std::string pair = data_.unused("p");
        if (gains_.size() == 2 &&
            key.text == gains_[0].phrase.text + " + " + gains_[1].phrase.text &&
            loop_.target == gains_[0].phrase.text + ", " + gains_[1].phrase.text) {
            text = fmt::format("{}sum({})", is_falling ? "-" : "", pair);
        }
        std::size_t place = 0;
        for (std::size_t at = 0;
             loop_.target.find(',') != std::string::npos && at < loop_.target.size(); ++place) {
            const std::size_t end = std::min(loop_.target.find(',', at), loop_.target.size());
            text = renamed(text, loop_.target.substr(at, end - at),
                           fmt::format("{}[{}]", pair, place));
            at = end + 2;
        }
        return fmt::format("sorted({}, key=lambda {}: {})", loop_.iterable,
                           place > 0 ? pair : loop_.target, text);
    }

    Phrase phrase_for(const Phrase& key, bool is_falling, const Combination& found) const {
        const Phrases leaves = mapped(gains_, &Atom::phrase);
        std::array<std::vector<std::int64_t>, 2> factors;
        std::array<std::int64_t, 2> signs{};
        Phrases gains;
        for (std::size_t side = 0; side < 2; ++side) {
            const auto own =
                std::span(found.factors).subspan(side * (leaves.size() + 1), leaves.size() + 1);
            const auto leading =
                std::ranges::find_if(own, [](std::int64_t factor) { return factor != 0; });
            signs[side] = leading == own.end() ? 0 : *leading / std::abs(*leading);
            factors[side] = mapped(own, [&](std::int64_t factor) { return factor * signs[side]; });
            gains.push_back(sum_phrase(leaves, factors[side], factors[side].back()));
        }
        Loop sorted{
            .target = loop_.target, .iterable = order_text(key, is_falling), .index = words_.i};
        const int cost = cost_ + key.cost + 3;
        if (sorted.iterable.size() > longest_repeated) {
            const auto gain = [&](std::size_t side) {
                return signs[side] < 0 ? negative(gains[side]) : gains[side];
            };
            const Phrase body =
                factors[0] == factors[1] && signs[0] > signs[1]
                    ? infix({"(1 - " + words_.i + " % 2 * 2)"}, "*", gains[0], Binding::product)
                    : conditional(gain(0), {words_.i + " % 2 == 0", Binding::comparison}, gain(1));
            const Phrase sum{
                .text = fmt::format("sum({})", comprehension(sorted, body, {}, uses_index)),
                .cost = cost + body.cost};
            return combination_phrase(std::array{sum}, {found.constant, {1}, found.divisor});
        }
        Phrases sums;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::string taken = sorted.iterable + (side == 0 ? "[::2]" : "[1::2]");
            sums.push_back({.text = gains[side].text == loop_.target
                                        ? fmt::format("sum({})", taken)
                                        : fmt::format("sum({} for {} in {})", gains[side].text,
                                                      loop_.target, taken),
                            .cost = (cost + 1) / 2 + gains[side].cost});
        }
        return combination_phrase(sums, {found.constant, {signs[0], signs[1]}, found.divisor});
    }

    const Data& data_;
    const Vocabulary& words_;
    int cost_;
    Loop loop_;
    std::vector<Atom> gains_;
    std::optional<Bank> keys_;
};

}  // namespace

Phrases fit_greedy(const Data& data, int thoroughness, Crew& crew) {
    Phrases phrases;
    if (data.is_truth) {
        return phrases;
    }
    const bool is_deep = thoroughness == most_thoroughness;
    Grammar grammar(data, 100, crew);
    grammar.grow_to(dearest_loop);
    for (const LoopPlan& plan : grammar.loops()) {
        if (plan.may_map && plan.cost <= dearest_loop - (is_deep ? 0 : 1) && phrases.empty()) {
            phrases = Picker(grammar, plan, (is_deep ? 12'000U : 2000U) >> plan.cost).run(crew);
        }
    }
    return phrases;
}

}  // namespace bouton::guessing
