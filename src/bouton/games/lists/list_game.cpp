#include "bouton/games/lists/list_game.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"

namespace bouton {

namespace {

/// A listed move holds a whole position, so a long position has few of them listed.
constexpr std::size_t most_numbers_listed = 1 << 20;

List list_of(const Literal& part) {
    List list;
    for (const Literal& item : part.items) {
        if (item.is_sequence()) {
            std::ranges::transform(item.items, std::back_inserter(list), &Literal::number);
        } else {
            list.push_back(item.number);
        }
    }
    return list;
}

List list_of(const State& state) { return list_of(state.parts[0]); }

}  // namespace

class ListGame::Theorem final : public Solver {
public:
    explicit Theorem(ListGame& game) : game_(game), scoring_(game.outline_.scoring) {}

    std::string method() const override { return game_.reason(); }
    bool covers(const State& /*state*/, Target target) override {
        return target != Target::grundy || game_.outline_.has_values;
    }

    Integer grundy(const State& state) override { return game_.value(list_of(state)); }
    Score score(const State& state) override { return Score(game_.value(list_of(state))); }
    Outcome outcome(const State& state) override {
        if (scoring_) {
            return score(state).outcome();
        }
        return game_.wins(list_of(state)) ? Outcome::win : Outcome::loss;
    }

    std::optional<std::array<Integer, 2>> totals(const State& state) override {
        const Integer pot = game_.pot(list_of(state));
        const Integer margin = score(state).points();
        return std::array{(pot + margin) / 2, (pot - margin) / 2};
    }

    Choices choices(const State& state, std::size_t most) override {
        const List list = list_of(state);
        most = std::min(most, 1 + most_numbers_listed / (list.size() + 1));
        Choices choices;
        const auto add = [&](const List& next) {
            choices.best += 1;
            if (choices.first_best.size() < most) {
                choices.first_best.push_back(play_to(list, next));
            }
            return true;
        };
        if (scoring_) {
            const Integer top = game_.value(list);
            game_.options(list, [&](const List& next) {
                const Integer worth = game_.pot(list) - game_.pot(next) - game_.value(next);
                choices.winning += worth > 0 ? 1 : 0;
                return worth != top || add(next);
            });
        } else if (game_.wins(list)) {
            game_.winning_moves(list, add);
            choices.winning = choices.best;
        }
        return choices;
    }

    std::optional<Play> best_play(const State& state) override {
        const List list = list_of(state);
        if (scoring_) {
            const Choices best = choices(state, 1);
            return best.best == 0 ? std::nullopt : std::optional(best.first_best[0]);
        }
        if (game_.wins(list)) {
            return play_to(list, game_.winning_move(list));
        }
        std::optional<Play> any;
        game_.options(list, [&](const List& next) {
            any = play_to(list, next);
            return false;
        });
        return any;
    }

private:
    Play play_to(const List& list, const List& next) const {
        return {.into = {game_.grouped(next)}, .points = game_.pot(list) - game_.pot(next)};
    }

    ListGame& game_;
    bool scoring_;
};

ListGame::ListGame(ListOutline outline, bool misere, Budget& budget)
    : SearchedGame(budget),
      Rules({.scoring = outline.scoring, .misere = misere}),
      outline_(std::move(outline)),
      theorem_(std::make_unique<Theorem>(*this)) {
    if (misere && outline_.scoring) {
        throw InputError(
            tr("--misere says who wins when there is no move, but here the points decide."));
    }
}
ListGame::~ListGame() = default;

std::vector<Literal> ListGame::read_position(const std::vector<std::string>& words) {
    return {grouped(read(with_empty_list_read(words)))};
}

Part ListGame::part_of(const Literal& part) { return {this, pack_integers(list_of(part))}; }

Solver* ListGame::theorem() { return traits().misere ? nullptr : theorem_.get(); }

std::string ListGame::describe(const State& state) { return text_of(list_of(state)); }

MoveName ListGame::name_of(const State& state, const Play& play) {
    const List next = list_of(play.into[0]);
    MoveName name = name_move(list_of(state), next);
    name.leaves = next.size() > most_numbers_shown ? "" : text_of(next);
    return name;
}

std::vector<std::string> ListGame::explain(const State& state, Solver& solver, std::size_t most) {
    if (&solver != theorem()) {
        return {};
    }
    std::vector<std::string> lines = lesson(list_of(state), most);
    const std::optional<Play> play = theorem_->best_play(state);
    if (play && (traits().scoring || theorem_->outcome(state) == Outcome::win)) {
        lines.back() += tr(" So {}.", describe_move(state, *play));
    }
    return lines;
}

void ListGame::moves(Position position, Player /*mover*/, Moves& out) {
    const List list = unpack_integers(position);
    const Integer whole = pot(list);
    options(list, [&](const List& next) {
        if (outline_.scoring) {
            out.award(Points::of(whole - pot(next)));
        }
        // A long list is slow to make, so the reader gets each at once.
        return out.add(pack_integers(next)) && (next.size() < 64 || (budget().poll(), out.flush()));
    });
}

LeastWork ListGame::least_work(Position position, bool exhaustive) {
    const Integer positions = exhaustive ? least_positions(unpack_integers(position)) : 0;
    return {.positions = positions, .moves = positions};
}

Literal ListGame::grouped(const List& list) const {
    Literal part{.kind = Literal::Kind::tuple};
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (outline_.group > 1 && i % outline_.group == 0) {
            part.items.push_back({.kind = Literal::Kind::tuple});
        }
        (outline_.group > 1 ? part.items.back() : part).items.push_back(Literal::of(list[i]));
    }
    return part;
}

Integer ListGame::value(const List& /*list*/) {
    throw std::logic_error("this theorem gives only the outcome");
}

void ListGame::winning_moves(const List& list, const ListVisit& visit) {
    options(list, [&](const List& next) {
        budget().tick(static_cast<std::int64_t>(next.size() + 1));
        return wins(next) || visit(next);
    });
}

List ListGame::winning_move(const List& list) {
    List found;
    winning_moves(list, [&](const List& next) {
        found = next;
        return false;
    });
    return found;
}

}  // namespace bouton
