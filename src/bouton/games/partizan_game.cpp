#include "bouton/games/partizan_game.hpp"

#include <fmt/format.h>

#include "bouton/core/columns.hpp"
#include "bouton/search/search_solver.hpp"
#include "bouton/values/lessons.hpp"
#include "bouton/values/notation.hpp"

namespace bouton {

namespace {

std::string text_of(const Literal& part) {
    return part.kind == Literal::Kind::text ? part.text : part.number.to_string();
}

class PartizanRuleset {
public:
    PartizanRuleset(PartizanRules& rules, bool misere, Budget& budget)
        : rules_(rules), traits_{.partizan = true, .misere = misere}, texts_(budget) {}

    const Traits& traits() const { return traits_; }
    Key key_of(const Literal& part) {
        return texts_.intern((part.kind == Literal::Kind::text ? "t" : "n") + text_of(part));
    }
    Literal literal_of(Key key) const {
        const std::string_view bytes = texts_.bytes(key);
        return bytes[0] == 't' ? text_literal(std::string(bytes.substr(1)))
                               : Literal::of(Integer::parse(bytes.substr(1)).value_or(0));
    }

    template <class Visitor>
    bool moves(Key key, Player mover, Visitor& visit) {
        return rules_.moves(
            literal_of(key), mover,
            [&](const Literal& next, const std::string& /*name*/) { return visit(key_of(next)); });
    }

private:
    PartizanRules& rules_;
    Traits traits_;
    Interner texts_;
};

class ByValues final : public Solver {
public:
    ByValues(Game& game, PartizanRules& rules, Forms& forms)
        : game_(game), rules_(rules), forms_(forms) {}

    std::string method() const override { return "the canonical forms of the independent parts"; }

    Valued value(const State& state) override {
        Form sum = Form::zero;
        for (const Literal& part : state.parts) {
            sum = forms_.sum(sum, rules_.value(part, forms_));
        }
        return {.forms = forms_, .form = sum};
    }
    Outcome outcome(const State& state) override {
        return forms_.outcome(value(state).form, state.mover);
    }

    Choices choices(const State& state, std::size_t most) override {
        Choices choices;
        for (Play& play : game_.plays(state, ~std::size_t{0})) {
            const bool wins = outcome(after(state, play)) == Outcome::loss;
            choices.winning += wins ? 1 : 0;
            if (wins && choices.first_best.size() < most) {
                choices.first_best.push_back(std::move(play));
            }
        }
        choices.best = choices.winning;
        return choices;
    }

    std::optional<Play> best_play(const State& state) override {
        const std::vector<Play> some =
            outcome(state) == Outcome::win ? choices(state, 1).first_best : game_.plays(state, 1);
        return some.empty() ? std::nullopt : std::optional(some[0]);
    }

private:
    Game& game_;
    PartizanRules& rules_;
    Forms& forms_;
};

class PartizanGame final : public Game {
public:
    PartizanGame(std::unique_ptr<PartizanRules> rules, bool misere, Budget& budget)
        : forms_(budget),
          rules_(std::move(rules)),
          ruleset_(*rules_, misere, budget),
          values_(*this, *rules_, forms_) {}

    std::string title() const override { return rules_->title(); }
    Traits traits() const override { return ruleset_.traits(); }
    Signature signature(bool /*of_fields*/) override { return {.names = {rules_->part_name()}}; }
    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        return rules_->read(words);
    }
    std::vector<Play> plays(const State& state, std::size_t most) override {
        return search().plays(state, most);
    }
    Solver* theorem() override { return traits().misere ? nullptr : &values_; }
    SearchSolver<PartizanRuleset>& search() override {
        return search_ ? *search_ : search_.emplace(ruleset_, forms_.budget());
    }

    std::string describe(const State& state) override {
        std::vector<std::string> parts;
        std::ranges::transform(state.parts, std::back_inserter(parts), text_of);
        return fmt::format("{}", fmt::join(parts, " + "));
    }

    std::string describe(const State& state, const Play& play) override {
        std::string text;
        rules_->moves(state.parts[play.part], state.mover,
                      [&](const Literal& next, const std::string& name) {
                          text = name;
                          return next != play.into[0];
                      });
        return fmt::format("{}{}, leaving {}", text,
                           state.parts.size() > 1 ? fmt::format(" in part {}", play.part + 1) : "",
                           describe(after(state, play)));
    }

    std::vector<std::string> explain(const State& state, Solver& solver,
                                     std::size_t most) override {
        if (&solver != theorem()) {
            return {};
        }
        std::vector<std::string> lines;
        Notation notation(forms_);
        for (const Literal& part : state.parts) {
            if (std::ranges::move(rules_->draw(part), std::back_inserter(lines)); !lines.empty()) {
                lines.emplace_back();
            }
            lines.push_back(fmt::format("{} is worth {}.", text_of(part),
                                        abridged(notation.write(rules_->value(part, forms_)))));
        }
        lines.insert(lines.end(), {"", verdict_on(forms_, values_.value(state).form)});
        std::vector<Row> rows;
        for (const Play& play : plays(state, most)) {
            const State next = after(state, play);
            rows.push_back({values_.outcome(next) == Outcome::loss ? "wins" : "loses",
                            abridged(notation.write(values_.value(next).form)),
                            describe(state, play)});
        }
        if (!rows.empty()) {
            lines.back() +=
                fmt::format(" {}'s moves, with what each leaves:", player_name(state.mover));
            lines.emplace_back();
            std::ranges::move(in_columns(rows, "lll"), std::back_inserter(lines));
        }
        return lines;
    }

private:
    Forms forms_;
    std::unique_ptr<PartizanRules> rules_;
    PartizanRuleset ruleset_;
    ByValues values_;
    std::optional<SearchSolver<PartizanRuleset>> search_;
};

}  // namespace

std::unique_ptr<Game> partizan_game(std::unique_ptr<PartizanRules> rules, bool misere,
                                    Budget& budget) {
    return std::make_unique<PartizanGame>(std::move(rules), misere, budget);
}

}  // namespace bouton
