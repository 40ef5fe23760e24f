#include "bouton/patterns/guess/fitters/case_split.hpp"

#include <map>

#include "bouton/patterns/guess/fitters/answer_pool.hpp"

namespace bouton::guessing {

namespace {

/// Ranks are in 256ths of a bit, and whole, so that every machine orders them alike.
constexpr std::int64_t bit = 256;
constexpr std::int64_t rank_of_a_cost = 2 * bit + bit / 4;
/// A formula that costs no more may be offered, however few rows it explains.
constexpr int always_short = 8;
/// A formula that costs this much more than the cheapest is proposed too, and may come first if it
/// is shorter.
constexpr int slack = 2;
constexpr std::size_t letters_of_a_cost = 12;
constexpr std::size_t guards_of_an_answer = 4;
constexpr std::size_t answers_tried = 3;
constexpr std::uint32_t answers_for_a_split = 30'000;
constexpr std::size_t most_proposals = 8;

/// n * log2(n), in the unit of ranks.
std::int64_t n_log_n(std::size_t n) {
    static const std::array<std::int64_t, bank_rows + 1> table = [] {
        std::array<std::int64_t, bank_rows + 1> all{};
        for (std::size_t i = 2; i <= bank_rows; ++i) {
            all[i] = static_cast<std::int64_t>(power(Integer(i), bit * 4).bit_length() * i / 4);
        }
        return all;
    }();
    return table[n];
}

struct Rule {
    Condition guard;
    std::uint32_t answer = 0;
};

struct RuleList {
    std::vector<Rule> rules;
    RowSet rest;
    int cost = 0;
    std::int64_t rank = 0;
};

/// A list that is complete. Its last answer is of the pool, or else a finisher's.
struct Solution {
    std::vector<Rule> rules;
    Phrase last;
    RowSet right;  // where the last answer is known to be
};

/// Keeps the few best of what it is shown. Of equal ones it keeps the earlier.
template <class Item>
struct Leaders {
    std::size_t most;
    std::vector<std::pair<std::int64_t, Item>> items;

    void consider(std::int64_t gain, const Item& item) {
        if (items.size() < most || gain > items.back().first) {
            items.emplace(std::ranges::upper_bound(items, gain, std::greater(),
                                                   [](const auto& one) { return one.first; }),
                          gain, item);
            items.resize(std::min(most, items.size()));
        }
    }
};

class CaseSplitter {
public:
    CaseSplitter(const Puzzle& puzzle, const Part& whole, const CaseEffort& effort)
        : puzzle_(puzzle),
          conditions_(puzzle.conditions),
          whole_(whole),
          effort_(effort),
          answers_(puzzle, whole.rows, 2 * whole.effort),
          limit_(std::min(
              whole.limit,
              std::max(always_short, static_cast<int>(bits_of(whole.rows) / rank_of_a_cost / 2)))) {
        for (Bank::Index term = 0; term < puzzle.bank.up_to(3); ++term) {
            if (puzzle.bank.term(term).has_gaps) {
                gaps_.push_back(whole.rows - RowSet::with_values(puzzle.bank.values(term)));
            }
        }
    }

    Proposals run() {
        RuleList nearest{.rest = whole_.rows, .rank = bits_of(whole_.rows) * 3 / 4};
        std::vector<RuleList> beam{nearest};
        for (std::size_t depth = 0; depth <= effort_.rules && !beam.empty(); ++depth) {
            std::vector<std::vector<RuleList>> children(beam.size());
            puzzle_.crew.for_each(beam.size(),
                                  [&](std::size_t i) { children[i] = extended(beam[i]); });
            std::vector<RuleList> next;
            for (std::vector<RuleList>& some : children) {
                for (RuleList& child : some) {
                    if (!complete(child)) {
                        next.push_back(std::move(child));
                    }
                }
            }
            // The finishers are slow, so only the best lists get them, and with less effort.
            for (std::size_t i = 0; i < std::min<std::size_t>(beam.size(), depth < 3 ? 3 : 1);
                 ++i) {
                if (!complete(beam[i])) {
                    finish(beam[i], whole_.effort / (depth == 0 ? 1 : 4 * (i + 1)));
                }
            }
            std::ranges::stable_sort(next, {}, &RuleList::rank);
            if (depth == 0 && !next.empty()) {
                const Rule& rule = next[0].rules[0];
                result_.parts.push_back(
                    {conditions_.phrase(rule.guard).text, answers_.phrase(rule.answer).text});
            }
            if (!next.empty() && next[0].rank < nearest.rank) {
                nearest = next[0];
            }
            // A list that sets a special case aside gains little, but may let a finisher succeed.
            if (const auto plainest = std::ranges::min_element(
                    next, {},
                    [&](const RuleList& one) { return std::pair(!clears_a_gap(one), one.cost); });
                depth == 0 && plainest != next.end() && clears_a_gap(*plainest)) {
                std::rotate(next.begin(), plainest, plainest + 1);
            }
            beam.clear();
            for (RuleList& list : next) {
                if (beam.size() < effort_.width && list.cost + 2 <= limit_ &&
                    seen_.insert(list.rest.hash(), 0)) {
                    beam.push_back(std::move(list));
                }
            }
        }
        if (result_.formulas.empty() && !nearest.rules.empty()) {
            const std::vector<std::uint32_t> answers = likely_answers(nearest.rest, 2);
            const auto last = std::ranges::max_element(answers, {}, [&](std::uint32_t one) {
                return (answers_.right(one) & nearest.rest).size();
            });
            result_.nearest =
                proposal_of(nearest.rules,
                            last != answers.end() ? answers_.phrase(*last) : Phrase{"0"})
                    .phrase;
        }
        std::ranges::stable_sort(result_.formulas, {}, [](const Proposal& one) {
            return letters_of_a_cost * static_cast<std::size_t>(one.phrase.cost) +
                   one.phrase.text.size();
        });
        result_.formulas.resize(std::min(most_proposals, result_.formulas.size()));
        return std::move(result_);
    }

private:
    /// What it would take to write out the answers on these rows.
    std::int64_t bits_of(const RowSet& rows) const {
        if (puzzle_.is_truth) {
            return bits_of((rows & puzzle_.true_rows).size(), (rows - puzzle_.true_rows).size());
        }
        std::map<Number, std::size_t> counts;
        for (const std::size_t row : rows.listed()) {
            ++counts[puzzle_.answers[row]];
        }
        std::int64_t bits = n_log_n(rows.size());
        for (const auto& [answer, count] : counts) {
            bits -= n_log_n(count);
        }
        return bits;
    }
    static std::int64_t bits_of(std::size_t yes, std::size_t no) {
        return n_log_n(yes + no) - n_log_n(yes) - n_log_n(no);
    }

    /// Whether the list settles just the rows on which some cheap term faults, as a[-2] does on one
    /// item.
    bool clears_a_gap(const RuleList& list) const {
        return std::ranges::any_of(
            gaps_, [&](const RowSet& gap) { return (whole_.rows - list.rest) == gap; });
    }

    bool is_constant(std::uint32_t answer) const {
        return puzzle_.is_truth && answer < AnswerPool::constant_truths;
    }
    int cost_of_rule(std::uint32_t guard, std::uint32_t answer) const {
        return conditions_.cost(guard) + answers_.cost(answer) + (is_constant(answer) ? 1 : 2);
    }

    std::vector<RuleList> extended(const RuleList& list) const {
        std::vector<RuleList> children;
        const auto add = [&](const Rule& rule) {
            RuleList& child = children.emplace_back(list);
            child.rules.push_back(rule);
            child.rest = list.rest - conditions_.truths(rule.guard);
            child.cost += cost_of_rule(rule.guard.index, rule.answer);
            child.rank = child.cost * rank_of_a_cost + bits_of(child.rest);
        };
        const int room = limit_ - list.cost;
        for (const std::uint32_t answer : likely_answers(list.rest, room - 4)) {
            for (const Condition guard :
                 guards_for(answer, list.rest, room - answers_.cost(answer))) {
                add({guard, answer});
            }
        }
        HashIndex sides;
        for (std::uint32_t i = 0;
             i < std::min(effort_.splits, conditions_.size()) && list.rules.size() < 3; ++i) {
            for (const Condition guard : {Condition{i, false}, Condition{i, true}}) {
                const RowSet side = list.rest & conditions_.truths(guard);
                if (!conditions_.defined(i).covers(list.rest) || side.is_empty() ||
                    side == list.rest || !sides.insert(side.hash(), 0)) {
                    continue;
                }
                if (const auto answer = answers_.right_on(
                        side, room - conditions_.cost(i) - 2,
                        list.rules.empty() ? answers_.size() : answers_for_a_split)) {
                    add({guard, *answer});
                }
            }
        }
        return children;
    }

    /// Those that are right on the most rows for their cost, and the cheapest of some use.
    std::vector<std::uint32_t> likely_answers(const RowSet& rows, int limit) const {
        std::vector<std::uint32_t> found;
        Leaders<std::uint32_t> best{answers_tried};
        Leaders<std::uint32_t> plain{answers_tried};
        for (std::uint32_t i = 0; i < answers_.size() && answers_.cost(i) <= std::max(limit, 0);
             ++i) {
            const auto count = static_cast<std::int64_t>((answers_.right(i) & rows).size());
            if (is_constant(i)) {
                found.push_back(i);
            } else if (count > 0) {
                (answers_.cost(i) <= 2 && !puzzle_.is_truth ? plain : best)
                    .consider(count - 2 * answers_.cost(i), i);
            }
        }
        for (const auto* const leaders : {&best, &plain}) {
            for (const auto& [gain, answer] : leaders->items) {
                found.push_back(answer);
            }
        }
        return found;
    }

    /// The conditions that hold on the most of these rows for their cost, and only where the answer
    /// is right.
    std::vector<Condition> guards_for(std::uint32_t answer, const RowSet& rows, int limit) const {
        const RowSet wrong = rows - answers_.right(answer);
        const RowSet right = rows - wrong;
        const std::size_t wrongs = wrong.size();
        const std::size_t rights = right.size();
        Leaders<Condition> best{guards_of_an_answer};
        // The cheap ones compete apart, since a dear one may cover more rows by luck.
        Leaders<Condition> cheap{guards_of_an_answer / 2};
        HashIndex seen;
        const std::uint32_t end = wrongs == 0 ? 0 : conditions_.up_to(limit);
        for (std::uint32_t i = 0; i < end; ++i) {
            const RowSet touched = conditions_.truths(i) & wrong;
            if ((!touched.is_empty() && touched != wrong) || !conditions_.defined(i).covers(rows)) {
                continue;
            }
            const Condition guard{i, !touched.is_empty()};
            const RowSet covered = conditions_.truths(guard) & right;
            if (covered.is_empty() || !seen.insert(covered.hash(), 0)) {
                continue;
            }
            const std::int64_t left =
                is_constant(answer) ? bits_of(rights - covered.size(), wrongs)
                                    : static_cast<std::int64_t>(rights - covered.size()) * bit;
            (i < end / 64 ? cheap : best)
                .consider(-left - conditions_.cost(i) * rank_of_a_cost, guard);
        }
        std::vector<Condition> found;
        for (const auto* const leaders : {&best, &cheap}) {
            for (const auto& [gain, guard] : leaders->items) {
                found.push_back(guard);
            }
        }
        return found;
    }

    /// Returns whether the rows that are left have a constant answer, so that nothing can be
    /// gained.
    bool complete(const RuleList& list) {
        const std::optional<std::uint32_t> answer =
            answers_.right_on(list.rest, limit_ + 1 - list.cost, answers_.size());
        if (answer) {
            propose({list.rules, answers_.phrase(*answer), answers_.right(*answer)});
        }
        return bits_of(list.rest) == 0;
    }

    void finish(const RuleList& list, std::size_t effort) {
        int limit = limit_ - list.cost;
        using Finishers = std::vector<decltype(&finish_by_table)>;
        for (const auto finisher :
             puzzle_.is_truth
                 ? Finishers{finish_by_parity, finish_by_relation, finish_by_table,
                             finish_by_operation}
                 : Finishers{finish_by_relation, finish_by_extreme, finish_by_combination,
                             finish_by_table, finish_by_operation}) {
            const bool is_one_condition = puzzle_.is_truth && finisher != finish_by_parity;
            const Part part{list.rest, is_one_condition ? unweighted(limit) : limit, effort};
            if (std::optional<Phrase> last = limit >= 3 ? finisher(puzzle_, part) : std::nullopt) {
                last->cost = is_one_condition ? weighted(last->cost) : last->cost;
                propose({list.rules, *last, list.rest});
                limit = last->cost - 1;
            }
        }
    }

    /// Gives each rule the cheapest guard that will do, now that the later ones are known, and
    /// drops a rule that they make needless.
    void tighten(Solution& solution) const {
        RowSet right = solution.right;
        for (std::size_t at = solution.rules.size(); at-- > 0;) {
            RowSet reached = whole_.rows;
            for (const Rule& earlier : std::span(solution.rules).first(at)) {
                reached = reached - conditions_.truths(earlier.guard);
            }
            Rule& rule = solution.rules[at];
            const RowSet needed = reached - right;
            const RowSet decided = needed | (reached - answers_.right(rule.answer));
            if (needed.is_empty()) {
                solution.rules.erase(solution.rules.begin() + static_cast<std::ptrdiff_t>(at));
                continue;
            }
            for (std::uint32_t i = 0; i < rule.guard.index; ++i) {
                const RowSet truths = conditions_.truths(i) & decided;
                if ((truths == needed || truths == decided - needed) &&
                    conditions_.defined(i).covers(reached)) {
                    rule.guard = {i, truths != needed};
                }
            }
            right = (conditions_.truths(rule.guard) & answers_.right(rule.answer)) |
                    (conditions_.truths(!rule.guard) & right);
        }
    }

    Phrase joined(const Rule& rule, const Phrase& rest) const {
        const Phrase answer = answers_.phrase(rule.answer);
        const auto either = [&](Condition guard, const Phrase& other) {
            return other.text == "False"
                       ? conditions_.phrase(guard)
                       : infix(conditions_.phrase(guard), "or", other, Binding::disjunction);
        };
        const auto both = [&](Condition guard, const Phrase& other) {
            return other.text == "True"
                       ? conditions_.phrase(guard)
                       : infix(conditions_.phrase(guard), "and", other, Binding::conjunction);
        };
        if (is_constant(rule.answer)) {
            return answer.text == "True" ? either(rule.guard, rest) : both(!rule.guard, rest);
        }
        if (rest.text == "True" || rest.text == "False") {
            return rest.text == "True" ? either(!rule.guard, answer) : both(rule.guard, answer);
        }
        return conditional(answer, conditions_.phrase(rule.guard), rest);
    }

    Proposal proposal_of(const std::vector<Rule>& rules, const Phrase& last) const {
        Proposal proposal{last};
        for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
            proposal.phrase = joined(*rule, proposal.phrase);
            proposal.branches.push_back(conditions_.phrase(rule->guard).text);
        }
        return proposal;
    }

    void propose(Solution solution) {
        tighten(solution);
        Proposal proposal = proposal_of(solution.rules, solution.last);
        if (proposal.phrase.cost <= limit_ &&
            std::ranges::count(result_.formulas, proposal.phrase.text,
                               [](const Proposal& one) { return one.phrase.text; }) == 0) {
            limit_ = std::min(limit_, proposal.phrase.cost + slack);
            result_.formulas.push_back(std::move(proposal));
        }
    }

    const Puzzle& puzzle_;
    const Conditions& conditions_;
    const Part& whole_;
    const CaseEffort& effort_;
    AnswerPool answers_;
    int limit_;
    std::vector<RowSet> gaps_;  // where each of some cheap terms faults
    HashIndex seen_;
    Proposals result_;
};

}  // namespace

Proposals split_by_cases(const Puzzle& puzzle, const Part& whole, const CaseEffort& effort) {
    return CaseSplitter(puzzle, whole, effort).run();
}

}  // namespace bouton::guessing
