// The searches and the tables behind a SumSearch.
#pragma once

#include <map>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/search/sums/counted_rules.hpp"
#include "bouton/search/sums/nimber_search.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/search/sums/winner_search.hpp"

namespace bouton::sums {

struct SumSearch::Engine {
    static constexpr std::int64_t first_ration = 1 << 17;

    Engine(Budget& its_budget, Lookout& its_lookout, bool shortcuts)
        : budget(its_budget), lookout(its_lookout), uses_shortcuts(shortcuts) {}

    std::size_t kind_of(Rules& rules) {
        const auto kind =
            static_cast<std::size_t>(std::ranges::find(given, &rules) - given.begin());
        if (kind == Head::kinds) {
            throw LimitError(tr("one search cannot hold more than 1023 kinds of board."));
        }
        if (kind == given.size()) {
            const std::shared_ptr<Rules> own(std::shared_ptr<Rules>(), &rules);
            kinds.push_back(splits(rules) ? own : std::make_shared<CountedRules>(own, budget));
            given.push_back(&rules);
        }
        return kind;
    }

    Rules& rules_of(Word head) const { return *given[Head::kind(head)]; }
    bool splits(const Rules& rules) const { return uses_shortcuts && rules.splitting().is_known; }
    /// Whether a proof tree may be far smaller than the game, although its rules give no help.
    /// Only rule files are tried, since the built-in games that gain from it give their splits.
    bool may_prune(const Rules& rules) const {
        const Traits& traits = rules.traits();
        return uses_shortcuts && !has_given_up && traits.may_not_end && !traits.endings &&
               (traits.splits || traits.partizan);
    }

    /// Puts a question to the leader, and if it proves long to the other threads too.
    template <class Search, class Ask, class... Arguments>
    auto run(Search& leader, Ask ask, Arguments&... arguments) {
        const Searcher::Lead lead(
            leader, [&](Budget& own, std::size_t /*number*/) -> std::function<void()> {
                Kinds its_kinds(1);
                for (const std::shared_ptr<Rules>& rules : std::span(kinds).subspan(1)) {
                    if (!its_kinds.emplace_back(rules->for_thread(own))) {
                        return {};
                    }
                }
                return [&, its_kinds, its_budget = &own] {
                    Search helper(its_kinds, team, *its_budget, table, arguments...);
                    ask(helper);
                };
            });
        return ask(leader);
    }

    /// Runs a search that rules with no help may prove too deep or too large for. Then it is not
    /// tried again.
    void try_pruning(const std::function<void()>& work) {
        try {
            work();
        } catch (const TooDeep&) {
            has_given_up = true;
        } catch (const LimitError&) {
            budget.poll();  // unless it was the time that ran out
            has_given_up = true;
        }
    }

    /// Appends the piece as the searches want it, which for some rules is with its weight.
    void append_weighed(const Word* piece, Words& out) const {
        const std::size_t start = out.size();
        if (Pieces pieces(out, Head::kind(*piece)); splits(rules_of(*piece))) {
            out.insert(out.end(), piece, piece + Head::length(*piece));
        } else if (kinds[Head::kind(*piece)]->split(position_of(piece), pieces);
                   out.size() > start) {
            out[start] |= *piece & Head::negated;
        }
    }

    /// The nimber if that is `asked`, and otherwise either the nimber or NimberSearch::any.
    NimSum nimber(SumSearch& search, const Word* piece, std::uint64_t asked = NimberSearch::any) {
        Rules& rules = rules_of(*piece);
        const auto plain = [&] { return search.exhaustive(rules).value(position_of(piece)); };
        std::optional<NimSum> found;
        const auto prune = [&] {
            Words weighed(&budget);
            append_weighed(piece, weighed);
            found = {weighed.empty() ? 0 : run(nimbers, [&](NimberSearch& one) {
                return one.solve(weighed.data(), asked);
            })};
        };
        if (splits(rules)) {
            prune();
        } else if (!search.try_without_pruning(rules, plain)) {
            try_pruning(prune);
        }
        return found ? *found : plain();
    }

    /// Leaves only the last `kept` of the impartial pieces.
    void settle_nimbers(SumSearch& search, Sum& sum, std::size_t kept) {
        std::ranges::sort(sum.impartial_, std::greater(), [](const std::vector<Word>& piece) {
            return std::pair<Word, const std::vector<Word>&>(Head::weight(piece[0]), piece);
        });
        for (; sum.impartial_.size() > kept; sum.impartial_.pop_back()) {
            const NimSum found = nimber(search, sum.impartial_.back().data());
            sum.nimber_ ^= found.nimber;
            sum.is_won_at_once_ = sum.is_won_at_once_ || found.won_at_once != 0;
        }
    }

    /// Replaces the partizan pieces whose rules give no help by their forms: all of them, or else
    /// those that take no more than `steps` each.
    void settle_forms(Sum& sum, std::optional<std::int64_t> steps, bool even_if_split = false) {
        std::vector<Word> rest;
        for_each_piece(sum.partizan_, [&](Word* piece) {
            Form form{};
            const auto find = [&] { form = values.value(piece, kinds); };
            const bool is_wanted = even_if_split || !splits(rules_of(*piece));
            const bool is_rationed = steps && may_prune(rules_of(*piece));
            if (is_wanted && !is_rationed) {
                find();
            }
            if (is_wanted && (!is_rationed || budget.ration(*steps, find))) {
                sum.form_ = values.forms().sum(sum.form_, (*piece & Head::negated) != 0
                                                              ? values.forms().negative(form)
                                                              : form);
            } else {
                rest.insert(rest.end(), piece, piece + Head::length(*piece));
            }
        });
        sum.partizan_ = std::move(rest);
    }

    Form whole_form(const Sum& sum) {
        return values.forms().sum(sum.form_, values.forms().simple(0, 0, sum.nimber_));
    }

    Outcome winner(const Sum& sum, Player mover) {
        Words pieces(&budget);
        for_each_piece(sum.partizan_, [&](const Word* piece) { append_weighed(piece, pieces); });
        const Form form = whole_form(sum);
        if (pieces.empty()) {
            return values.forms().outcome(form, mover);
        }
        const Reply reply =
            run(winners, [&](WinnerSearch& one) { return one.solve(pieces, form, mover); }, values);
        return reply == Reply::yes ? Outcome::win : Outcome::loss;
    }

    Budget& budget;
    Lookout& lookout;
    bool uses_shortcuts;
    bool keeps_order = false;
    bool has_given_up = false;
    std::vector<Rules*> given{nullptr};
    Kinds kinds{nullptr};
    ThreadTeam team{budget};
    PositionTable table{budget, team};
    FormSearch values{team, budget, lookout, uses_shortcuts};
    NimberSearch nimbers{kinds, team, budget, table};
    WinnerSearch winners{kinds, team, budget, table, values};
    std::map<Rules*, GrundySearch> exhaustive;
};

}  // namespace bouton::sums
