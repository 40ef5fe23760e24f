#include "bouton/search/sums/sum_search.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/search/sums/nimber_search.hpp"
#include "bouton/search/sums/winner_search.hpp"

namespace bouton::parts {

struct SumSearch::Engine {
    Engine(Budget& budget, Trust trust) : team(budget, trust) {}

    /// Puts a question to the first searcher, and if it proves long to the others too.
    template <class Search, class Ask, class... Arguments>
    auto run(std::deque<Search>& searchers, Ask ask, Arguments&... arguments) {
        const auto enlist = [&](std::size_t count) {
            while (searchers.size() < count) {
                searchers.emplace_back(kinds, team, table, arguments...);
            }
        };
        enlist(1);
        struct Dismissal {
            Team& team;
            std::deque<Search>& searchers;
            ~Dismissal() {
                team.dismiss();
                std::ranges::for_each(searchers, &Searcher::report);
            }
        } const dismissal{team, searchers};
        Search& leader = searchers[0];
        leader.begin(true, [&] {
            if (const unsigned threads = team.trusts() ? team.budget().threads() : 1; threads > 1) {
                enlist(threads);
                team.recruit(threads - 1, [&](std::size_t number) {
                    searchers[number].begin(false);
                    ask(searchers[number]);
                });
            }
        });
        return ask(leader);
    }

    std::uint64_t nimber(const std::vector<Word>& part, std::uint64_t asked = NimberSearch::any) {
        return run(nimber_searches,
                   [&](NimberSearch& search) { return search.solve(part.data(), asked); });
    }

    /// Leaves only the last `kept` of the impartial parts.
    void settle_nimbers(Sum& sum, std::size_t kept) {
        std::ranges::sort(sum.impartial_, {}, [](const std::vector<Word>& part) {
            return std::pair(Head::weight(part[0]), part);
        });
        while (sum.impartial_.size() > kept) {
            sum.nimber_ ^= nimber(sum.impartial_[0]);
            sum.impartial_.erase(sum.impartial_.begin());
        }
    }

    Form whole_form(Sum& sum) {
        settle_nimbers(sum, 0);
        return values.forms().sum(sum.form_, values.forms().simple(0, 0, sum.nimber_));
    }

    Kinds kinds{nullptr};
    Team team;
    PartTable table{team};
    PartValues values{kinds, team};
    std::deque<NimberSearch> nimber_searches;
    std::deque<WinnerSearch> winner_searches;
};

Forms& Sum::forms() { return search_.forms(); }

void Sum::add(Form form) {
    if (forms().is_nimber(form)) {
        add_nimber(forms().parts_of(form).nimber);
    } else {
        form_ = forms().sum(form_, negated_ ? forms().negative(form) : form);
    }
}

void Sum::add(const PartRules& rules, std::vector<Word> position) {
    Kinds& kinds = search_.engine_->kinds;
    const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, &rules) - kinds.begin());
    if (kind == Head::kinds) {
        throw LimitError("one search cannot hold more than 1023 kinds of board.");
    }
    if (kind == kinds.size()) {
        kinds.push_back(&rules);
    }
    position[0] |= Head::of(kind, 0);
    const bool negated = negated_ != ((position[0] & Head::negated) != 0);
    Words pieces(&forms().budget());
    rules.split(position.data(), pieces);
    for_each_part(pieces, [&](Word* piece) {
        const std::span<const Word> words = words_of(piece);
        if (!rules.facts().impartial) {
            *piece = negated ? Head::negative(*piece) : *piece;
            partizan_.insert(partizan_.end(), words.begin(), words.end());
        } else if (std::vector part(words.begin(), words.end());
                   !search_.engine_->team.trusts() || std::erase(impartial_, part) == 0) {
            impartial_.push_back(std::move(part));
        }
    });
}

void Sum::visit_parts(const std::function<void(const PartRules&, const Word*)>& visit) const {
    for_each_part(partizan_, [&](const Word* part) {
        visit(*search_.engine_->kinds[Head::kind(*part)], part);
    });
}

SumSearch::SumSearch(Budget& budget, Trust trust)
    : engine_(std::make_unique<Engine>(budget, trust)) {}
SumSearch::~SumSearch() = default;

Forms& SumSearch::forms() { return engine_->values.forms(); }

Outcome SumSearch::outcome(Sum sum, Player mover) {
    if (sum.partizan_.empty() && sum.form_ == Form::zero) {
        engine_->settle_nimbers(sum, 1);
        if (sum.impartial_.empty()) {
            return sum.nimber_ == 0 ? Outcome::loss : Outcome::win;
        }
        // A nimber is at most the number of moves, and those are listed with 32 bits.
        const auto asked = static_cast<std::uint64_t>(sum.nimber_.small());
        return sum.nimber_.bit_length() <= 32 && engine_->nimber(sum.impartial_[0], asked) == asked
                   ? Outcome::loss
                   : Outcome::win;
    }
    const Form form = engine_->whole_form(sum);
    if (sum.partizan_.empty()) {
        return forms().outcome(form, mover);
    }
    const Reply reply = engine_->run(
        engine_->winner_searches,
        [&](WinnerSearch& search) { return search.solve(sum.partizan_, form, mover); },
        engine_->values);
    return reply == Reply::yes ? Outcome::win : Outcome::loss;
}

Integer SumSearch::nimber(Sum sum) {
    engine_->settle_nimbers(sum, 0);
    return sum.nimber_;
}

Form SumSearch::value(Sum sum) {
    Form form = engine_->whole_form(sum);
    const Team::Turn turn(engine_->team);
    for_each_part(sum.partizan_, [&](Word* part) {
        form = forms().sum(form, engine_->values.value_in_turn(part));
    });
    return form;
}

std::int64_t SumSearch::promise(const Sum& sum, Player side) {
    std::int64_t guess = engine_->values.profile(sum.form_).estimate.guess;
    sum.visit_parts([&](const PartRules& rules, const Word* part) {
        const std::int64_t own = rules.glance(part).guess;
        guess += (*part & Head::negated) != 0 ? -own : own;
    });
    std::size_t largest = 0;
    for (const std::vector<Word>& part : sum.impartial_) {
        largest = std::max(largest, Head::weight(part[0]));
    }
    return (side == Player::left ? guess : -guess) - static_cast<std::int64_t>(largest);
}

}  // namespace bouton::parts
