#include "bouton/games/lists/list_game.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/search/search_solver.hpp"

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

/// The rules as a Ruleset. A key numbers the bytes of a list.
class ListRuleset {
public:
    ListRuleset(ListRules& rules, bool misere)
        : rules_(rules),
          group_(rules.outline().group),
          traits_{.scoring = rules.outline().scoring, .misere = misere},
          lists_(rules.budget()) {}

    const Traits& traits() const { return traits_; }
    Key key_of(const Literal& part) { return key_of(list_of(part)); }
    Literal literal_of(Key key) const { return literal_of(list_at(key)); }
    static Score result(Key /*key*/, Player /*mover*/) { return {}; }

    Literal literal_of(const List& list) const {
        Literal part{.kind = Literal::Kind::tuple};
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (group_ > 1 && i % group_ == 0) {
                part.items.push_back({.kind = Literal::Kind::tuple});
            }
            (group_ > 1 ? part.items.back() : part).items.push_back(Literal::of(list[i]));
        }
        return part;
    }

    LeastWork least_work(Key key, bool exhaustive) const {
        const Integer positions = exhaustive ? rules_.least_positions(list_at(key)) : 0;
        return {.positions = positions, .moves = positions};
    }

    template <class Visitor>
    bool moves(Key key, Player /*mover*/, Visitor& visit) {
        const List list = list_at(key);
        const Integer pot = rules_.pot(list);
        return rules_.moves(list, [&](const List& next) {
            const Key part = key_of(next);
            const Integer points = pot - rules_.pot(next);
            return traits_.scoring ? visit(Move{.parts = {&part, 1}, .points = Points::of(points)})
                                   : visit(part);
        });
    }

private:
    /// An even code is a small number. An odd one is the length of the digits that follow.
    Key key_of(const List& list) {
        rules_.budget().tick(static_cast<std::int64_t>(list.size() / 16 + 1));
        bytes_.clear();
        for (const Integer& number : list) {
            if (number.is_small() && zigzag(number.small()) >> 63 == 0) {
                append_varint(bytes_, zigzag(number.small()) << 1);
            } else {
                const std::string digits = number.to_string(16);
                append_varint(bytes_, digits.size() << 1 | 1);
                bytes_ += digits;
            }
        }
        return lists_.intern(bytes_);
    }

    List list_at(Key key) const {
        List list;
        for (std::string_view bytes = lists_.bytes(key); !bytes.empty();) {
            if (const std::uint64_t code = take_varint(bytes); code % 2 == 0) {
                list.emplace_back(unzigzag(code / 2));
            } else {
                list.push_back(Integer::parse(bytes.substr(0, code / 2), 16).value_or(0));
                bytes.remove_prefix(code / 2);
            }
        }
        return list;
    }

    ListRules& rules_;
    std::size_t group_;
    Traits traits_;
    Interner lists_;
    std::string bytes_;
};

class ListTheorem final : public Solver {
public:
    ListTheorem(ListRules& rules, const ListRuleset& ruleset)
        : rules_(rules),
          ruleset_(ruleset),
          has_values_(rules.outline().has_values),
          scoring_(rules.outline().scoring) {}

    std::string method() const override { return rules_.reason(); }
    bool covers(const State& /*state*/, Target target) override {
        return target != Target::grundy || has_values_;
    }

    Integer grundy(const State& state) override { return rules_.value(list_of(state)); }
    Score score(const State& state) override { return Score(rules_.value(list_of(state))); }
    Outcome outcome(const State& state) override {
        if (scoring_) {
            return score(state).outcome();
        }
        return rules_.wins(list_of(state)) ? Outcome::win : Outcome::loss;
    }

    std::optional<std::array<Integer, 2>> totals(const State& state) override {
        const Integer pot = rules_.pot(list_of(state));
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
            const Integer top = rules_.value(list);
            rules_.moves(list, [&](const List& next) {
                const Integer worth = rules_.pot(list) - rules_.pot(next) - rules_.value(next);
                choices.winning += worth > 0 ? 1 : 0;
                return worth != top || add(next);
            });
        } else if (rules_.wins(list)) {
            rules_.winning_moves(list, add);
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
        if (rules_.wins(list)) {
            return play_to(list, rules_.winning_move(list));
        }
        std::optional<Play> any;
        rules_.moves(list, [&](const List& next) {
            any = play_to(list, next);
            return false;
        });
        return any;
    }

private:
    Play play_to(const List& list, const List& next) const {
        return {.into = {ruleset_.literal_of(next)}, .points = rules_.pot(list) - rules_.pot(next)};
    }

    ListRules& rules_;
    const ListRuleset& ruleset_;
    bool has_values_;
    bool scoring_;
};

class ListGame final : public Game {
public:
    ListGame(std::unique_ptr<ListRules> rules, bool misere)
        : rules_(std::move(rules)), ruleset_(*rules_, misere), theorem_(*rules_, ruleset_) {}

    std::string title() const override { return rules_->outline().title; }
    Traits traits() const override { return ruleset_.traits(); }
    Signature signature(bool /*of_fields*/) override { return rules_->outline().signature; }
    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        return {ruleset_.literal_of(rules_->read(with_empty_list_read(words)))};
    }
    std::vector<Play> plays(const State& state, std::size_t most) override {
        return search().plays(state, most);
    }
    Solver* theorem() override { return traits().misere ? nullptr : &theorem_; }
    SearchSolver<ListRuleset>& search() override {
        return search_ ? *search_ : search_.emplace(ruleset_, rules_->budget());
    }

    std::string describe(const State& state) override { return rules_->describe(list_of(state)); }
    std::string describe(const State& state, const Play& play) override {
        const List next = list_of(play.into[0]);
        return rules_->describe_move(list_of(state), next) +
               (next.size() > most_numbers_shown ? "" : ", leaving " + rules_->describe(next));
    }

    std::vector<std::string> explain(const State& state, Solver& solver,
                                     std::size_t most) override {
        if (&solver != theorem()) {
            return {};
        }
        std::vector<std::string> lines = rules_->lesson(list_of(state), most);
        const std::optional<Play> play = theorem_.best_play(state);
        if (play && (traits().scoring || theorem_.outcome(state) == Outcome::win)) {
            lines.back() += fmt::format(" So {}.", describe(state, *play));
        }
        return lines;
    }

private:
    std::unique_ptr<ListRules> rules_;
    ListRuleset ruleset_;
    ListTheorem theorem_;
    std::optional<SearchSolver<ListRuleset>> search_;
};

}  // namespace

Integer ListRules::value(const List& /*list*/) {
    throw std::logic_error("this theorem gives only the outcome");
}

void ListRules::winning_moves(const List& list, const ListVisit& visit) {
    moves(list, [&](const List& next) {
        budget_.tick(static_cast<std::int64_t>(next.size() + 1));
        return wins(next) || visit(next);
    });
}

List ListRules::winning_move(const List& list) {
    List found;
    winning_moves(list, [&](const List& next) {
        found = next;
        return false;
    });
    return found;
}

std::unique_ptr<Game> list_game(std::unique_ptr<ListRules> rules, bool misere) {
    if (misere && rules->outline().scoring) {
        throw InputError(
            "--misere says who wins when there is no move, but here the points decide.");
    }
    return std::make_unique<ListGame>(std::move(rules), misere);
}

}  // namespace bouton
