#include "bouton/games/mixed_sum.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/valued_game.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

namespace {

/// A part is the number of a summand, and its position.
class MixedSum final : public ValuedGame {
public:
    MixedSum(std::vector<Summand> summands, bool misere, Budget& budget)
        : ValuedGame({tr_later("Sum"), "parts"}, {.misere = misere}, budget),
          summands_(std::move(summands)),
          traits_{.misere = misere} {
        for (const Summand& summand : summands_) {
            const Traits own = summand.game->traits();
            if (own.endless != Outcome::draw) {
                throw input_error(
                    "{} sets ENDLESS, so it cannot be a part of a sum with other games, where "
                    "endless play is a draw.",
                    summand.game->shown_title());
            }
            traits_.partizan |= own.partizan;
            traits_.splits |= own.splits;
            traits_.endings |= own.endings;
            traits_.may_not_end |= own.may_not_end;
        }
    }

    Traits traits() const override { return traits_; }
    std::size_t most_weighed() const override { return 65'535; }

    Part part_of(const Literal& part) override {
        Part own = game_of(part).part_of(part.items[1]);
        own.is_negated = summand_of(part).is_negated && own.rules->traits().partizan;
        return own;
    }
    Literal literal_after(const Literal& before, Rules& rules, Position position) override {
        return Literal::of(
            Literal::Kind::tuple,
            {before.items[0], game_of(before).literal_after(before.items[1], rules, position)});
    }
    bool expect(std::span<const State> states) override {
        bool has_changed = false;
        for (const State& state : states) {
            for (const Literal& part : state.parts) {
                has_changed |= game_of(part).expect(std::array{alone(part)});
            }
        }
        return has_changed;
    }
    void add_to(sums::Sum& sum, const Literal& part) override {
        sum.negate(summand_of(part).is_negated);
        game_of(part).add_to(sum, part.items[1]);
        sum.negate(false);
    }
    std::string caveat() const override {
        const auto found = std::ranges::find_if(
            summands_, [](const Summand& one) { return !one.game->caveat().empty(); });
        return found != summands_.end() ? found->game->caveat() : "";
    }
    std::optional<Diagram> diagram(const Literal& part) override {
        return game_of(part).diagram(part.items[1]);
    }
    Figure figure(const Literal& part) override { return game_of(part).figure(part.items[1]); }
    Literal bare(const Literal& part) const override { return part.items[1]; }

private:
    std::vector<Literal> read(const std::vector<std::string>& words) override {
        if (!words.empty()) {
            throw input_error("a sum is its own position, so {} is one word too many.",
                              quote(words[0]));
        }
        std::vector<Literal> parts;
        parts.reserve(summands_.size());
        for (const Summand& summand : summands_) {
            parts.push_back(
                Literal::of(Literal::Kind::tuple, {Literal::of(parts.size()), summand.part}));
        }
        return parts;
    }

    std::string describe_part(const Literal& part) override {
        const Summand& own = summand_of(part);
        const std::string text = own.game->describe(alone(part));
        if (own.opening.empty()) {
            // On their own, 0 and v would be taken for the names of games.
            const bool is_bare =
                summands_.size() == 1 && text.find_first_not_of("0123456789v") == std::string::npos;
            return is_bare ? "(" + text + ")" : text;
        }
        return (own.is_negated ? "-" : "") + own.opening +
               (own.is_literal ? text : quoted_argument(text)) + own.closing;
    }
    std::vector<std::string> draw_part(const Literal& part) override {
        return game_of(part).draw(alone(part));
    }

    std::vector<MoveName> name_move(const Literal& part, Player side, const Play& play) override {
        Play own{.ending = play.ending};
        std::ranges::transform(play.into, std::back_inserter(own.into),
                               [](const Literal& next) { return next.items[1]; });
        return game_of(part).names_of(
            alone(part, summand_of(part).is_negated ? opponent(side) : side), own);
    }

    const Summand& summand_of(const Literal& part) const {
        return summands_[static_cast<std::size_t>(part.items[0].number.small())];
    }
    SearchedGame& game_of(const Literal& part) const { return *summand_of(part).game; }
    static State alone(const Literal& part, Player mover = Player::left) {
        return {{part.items[1]}, mover};
    }

    std::vector<Summand> summands_;
    Traits traits_;
};

/// A position is the number of a form.
class ValueGame final : public ValuedGameWithRules {
public:
    ValueGame(std::shared_ptr<Forms> forms, Form first, bool misere)
        : ValuedGameWithRules({tr_later("Value"), "value", forms->is_nimber(first)},
                              {.misere = misere}, forms->budget()),
          forms_(std::move(forms)),
          notation_(*forms_) {}

    Part part_of(const Literal& part) override {
        return {this, {static_cast<Word>(form_in(part))}};
    }
    void add_to(sums::Sum& sum, const Literal& part) override {
        sum.add(copy_of(*forms_, form_in(part), sum.forms()));
    }

private:
    static Form form_in(const Literal& part) { return static_cast<Form>(part.number.small()); }

    std::vector<Literal> read(const std::vector<std::string>& /*words*/) override { return {}; }
    std::string describe_part(const Literal& part) override {
        return notation_.write(form_in(part));
    }
    std::vector<MoveName> name_move(const Literal& /*part*/, Player /*side*/,
                                    const Play& play) override {
        return {{Action::choose_value, {abridged(describe_part(play.into[0]))}}};
    }

    void moves(Position form, Player mover, Moves& out) override {
        for (const Form next :
             notation_.in_order(forms_->options(static_cast<Form>(form[0]), mover))) {
            if (!out.add(static_cast<Word>(next))) {
                return;
            }
        }
    }
    Literal literal_of(Position form) override { return Literal::of(form[0]); }
    std::shared_ptr<Rules> for_thread(Budget& /*budget*/) override { return nullptr; }

    std::shared_ptr<Forms> forms_;
    Notation notation_;
};

}  // namespace

std::unique_ptr<Game> mixed_sum(std::vector<Summand> summands, bool misere, Budget& budget) {
    return std::make_unique<MixedSum>(std::move(summands), misere, budget);
}

Summand value_summand(std::shared_ptr<Forms> forms, Form form, bool misere) {
    return {std::make_shared<ValueGame>(std::move(forms), form, misere),
            Literal::of(static_cast<Word>(form))};
}

std::string quoted_argument(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return fmt::format("{0}{1}{0}", text.find('"') == std::string::npos ? '"' : '\'', text);
}

}  // namespace bouton
