#include "bouton/search/sums/sum_search.hpp"

#include <map>

#include "bouton/base/error.hpp"
#include "bouton/search/sums/counted_rules.hpp"
#include "bouton/search/sums/nimber_search.hpp"
#include "bouton/search/sums/winner_search.hpp"

namespace bouton::sums {

namespace {

constexpr std::int64_t first_ration = 1 << 17;

}  // namespace

void Pieces::refuse_length() { throw LimitError("a part of a sum may take at most 8 MiB."); }

struct SumSearch::Engine {
    Engine(Budget& its_budget, Lookout& its_lookout, bool shortcuts)
        : budget(its_budget), lookout(its_lookout), uses_shortcuts(shortcuts) {}

    std::size_t kind_of(Rules& rules) {
        const auto kind =
            static_cast<std::size_t>(std::ranges::find(given, &rules) - given.begin());
        if (kind == Head::kinds) {
            throw LimitError("one search cannot hold more than 1023 kinds of board.");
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

Forms& Sum::forms() { return search_.forms(); }

void Sum::add(Form form) {
    if (forms().is_nimber(form)) {
        add_nimber(forms().parts_of(form).nimber);
    } else {
        form_ = forms().sum(form_, negated_ ? forms().negative(form) : form);
    }
}

void Sum::add(Rules& rules, Position position, bool is_negated) {
    Words words(&forms().budget());
    Pieces pieces(words, search_.engine_->kind_of(rules));
    const bool splits = search_.engine_->splits(rules);
    splits ? rules.split(position, pieces) : pieces.add(position);
    for_each_piece(words, [&](Word* piece) {
        const std::span<const Word> all = words_of(piece);
        if (rules.traits().partizan) {
            *piece = negated_ != is_negated ? Head::negative(*piece) : *piece;
            partizan_.insert(partizan_.end(), all.begin(), all.end());
        } else if (std::vector one(all.begin(), all.end());
                   !splits || std::erase(impartial_, one) == 0) {
            impartial_.push_back(std::move(one));
        }
    });
}

void Sum::visit_pieces(const std::function<void(Rules&, Position)>& visit) const {
    for_each_piece(partizan_, [&](const Word* piece) {
        visit(search_.engine_->rules_of(*piece), position_of(piece));
    });
}

std::uint64_t Sum::exhaustive_nimber(Rules& rules, Position position) {
    return search_.exhaustive(rules).value(position).nimber;
}

SumSearch::SumSearch(Budget& budget, Lookout& lookout, bool uses_shortcuts)
    : engine_(std::make_unique<Engine>(budget, lookout, uses_shortcuts)) {}
SumSearch::~SumSearch() = default;

Forms& SumSearch::forms() { return engine_->values.forms(); }

std::uint64_t SumSearch::stored() const {
    std::uint64_t count = engine_->table.size() + engine_->values.stored();
    for (const auto& [rules, search] : engine_->exhaustive) {
        count += search.table().size();
    }
    return count;
}

GrundySearch& SumSearch::exhaustive(Rules& rules) {
    return engine_->exhaustive.try_emplace(&rules, rules, engine_->budget, engine_->lookout)
        .first->second;
}

bool SumSearch::try_without_pruning(Rules& rules, const std::function<void()>& plain) {
    return !engine_->may_prune(rules) || engine_->budget.ration(first_ration, plain) ||
           exhaustive(rules).table().is_dense();
}

Outcome SumSearch::outcome(Sum sum, Player mover) {
    const bool is_impartial = sum.partizan_.empty() && sum.form_ == Form::zero;
    engine_->settle_nimbers(*this, sum, is_impartial ? 1 : 0);
    if (is_impartial && !sum.impartial_.empty() && !sum.is_won_at_once_) {
        // A nimber is at most the number of moves, and those are listed with 32 bits.
        const bool may_match = sum.nimber_.bit_length() <= 32;
        const auto asked = static_cast<std::uint64_t>(may_match ? sum.nimber_.small() : 0);
        const NimSum last = engine_->nimber(*this, sum.impartial_[0].data(), asked);
        return may_match ? (last + NimSum{asked}).outcome() : Outcome::win;
    }
    if (sum.is_won_at_once_ || is_impartial) {
        return sum.is_won_at_once_ || sum.nimber_ != 0 ? Outcome::win : Outcome::loss;
    }
    // Canonical forms may be far dearer than a proof tree, or far cheaper. So they get a small
    // share of the time, and each part that they settle leaves the tree.
    std::optional<Outcome> found;
    for (std::int64_t steps = first_ration; !found; steps *= 2) {
        engine_->settle_forms(sum, steps);
        bool is_helped = true;
        sum.visit_pieces([&](const Rules& rules, Position /*position*/) {
            is_helped &= engine_->splits(rules);
        });
        const auto search = [&] { found = engine_->winner(sum, mover); };
        is_helped ? search()
                  : engine_->try_pruning([&] { engine_->budget.ration(4 * steps, search); });
    }
    return *found;
}

std::optional<Integer> SumSearch::nimber(Sum sum) {
    engine_->settle_nimbers(*this, sum, 0);
    return sum.is_won_at_once_ ? std::nullopt : std::optional(sum.nimber_);
}

Form SumSearch::value(Sum sum) {
    // A move that ends the game is an obstacle to a value, which only the search of forms reports.
    std::erase_if(sum.impartial_, [&](const std::vector<Word>& piece) {
        const bool has_endings = engine_->rules_of(piece[0]).traits().endings;
        sum.partizan_.insert(sum.partizan_.end(), piece.begin(),
                             has_endings ? piece.end() : piece.begin());
        return has_endings;
    });
    engine_->settle_nimbers(*this, sum, 0);
    engine_->settle_forms(sum, std::nullopt, true);
    return engine_->whole_form(sum);
}

std::int64_t SumSearch::promise(const Sum& sum, Player side) {
    std::int64_t guess = engine_->values.profile(sum.form_).estimate.guess;
    for_each_piece(sum.partizan_, [&](const Word* piece) {
        const std::int64_t own = engine_->rules_of(*piece).glance(position_of(piece)).guess;
        guess += (*piece & Head::negated) != 0 ? -own : own;
    });
    std::size_t largest = 0;
    for (const std::vector<Word>& piece : sum.impartial_) {
        largest = std::max(largest, Head::weight(piece[0]));
    }
    return (side == Player::left ? guess : -guess) - static_cast<std::int64_t>(largest);
}

}  // namespace bouton::sums
