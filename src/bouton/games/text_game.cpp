#include <fmt/format.h>

#include "bouton/text/columns.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/games/text_rules.hpp"
#include "bouton/search/search_solver.hpp"
#include "bouton/values/short/lessons.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t all_plays = ~std::size_t{0};

class TextRuleset {
public:
    TextRuleset(TextRules& rules, bool misere, Budget& budget)
        : rules_(rules),
          traits_{.partizan = !rules.is_impartial(), .misere = misere},
          texts_(budget) {}

    const Traits& traits() const { return traits_; }
    Key key_of(const Literal& part) {
        return texts_.intern(part.kind == Literal::Kind::text ? "t" + part.text
                                                              : "l" + to_string(part));
    }
    Literal literal_of(Key key) const {
        const std::string_view bytes = texts_.bytes(key);
        return bytes[0] == 't' ? text_literal(std::string(bytes.substr(1)))
                               : parse_literal(bytes.substr(1), "a position");
    }

    template <class Visitor>
    bool moves(Key key, Player mover, Visitor& visit) {
        return rules_.moves(
            literal_of(key), mover,
            [&](const Literal& next, const std::string& /*name*/) { return visit(key_of(next)); });
    }

private:
    TextRules& rules_;
    Traits traits_;
    Interner texts_;
};

class ByParts final : public Solver {
public:
    ByParts(Game& game, TextRules& rules, Budget& budget)
        : game_(game), rules_(rules), search_(budget) {}

    std::string method() const override { return rules_.method(); }

    Valued value(const State& state) override {
        return {.forms = search_.forms(), .form = search_.value(sum_of(state))};
    }
    Integer grundy(const State& state) override { return search_.nimber(sum_of(state)); }
    Outcome outcome(const State& state) override {
        return search_.outcome(sum_of(state), state.mover);
    }

    Choices choices(const State& state, std::size_t most) override {
        Choices choices;
        for (Play& play : game_.plays(state, outcome(state) == Outcome::win ? all_plays : 0)) {
            const bool wins = outcome(after(state, play)) == Outcome::loss;
            choices.winning += wins ? 1 : 0;
            if (wins && choices.first_best.size() < most) {
                choices.first_best.push_back(std::move(play));
            }
        }
        choices.best = choices.winning;
        return choices;
    }

    /// To refute a bad move can take far longer than to prove a good one.
    std::optional<Play> best_play(const State& state) override {
        const bool wins = outcome(state) == Outcome::win;
        const std::vector<Play> plays = game_.plays(state, wins ? all_plays : 1);
        std::vector<std::pair<std::int64_t, std::size_t>> order;
        order.reserve(plays.size());
        for (const Play& play : plays) {
            order.emplace_back(-search_.promise(sum_of(after(state, play)), state.mover),
                               order.size());
        }
        std::ranges::sort(order);
        for (const auto& [promise, index] : order) {
            if (!wins || outcome(after(state, plays[index])) == Outcome::loss) {
                return plays[index];
            }
        }
        return std::nullopt;
    }

private:
    parts::Sum sum_of(const State& state) {
        parts::Sum sum(search_);
        for (const Literal& part : state.parts) {
            search_.forms().budget().tick(16);
            rules_.add_to(sum, part);
        }
        return sum;
    }

    Game& game_;
    TextRules& rules_;
    parts::SumSearch search_;
};

class TextGame final : public Game {
public:
    TextGame(std::unique_ptr<TextRules> rules, bool misere, Budget& budget)
        : budget_(budget),
          rules_(std::move(rules)),
          ruleset_(*rules_, misere, budget),
          parts_(*this, *rules_, budget) {}

    std::string title() const override { return rules_->title(); }
    Traits traits() const override { return ruleset_.traits(); }
    Signature signature(bool /*of_fields*/) override { return {.names = {rules_->part_name()}}; }
    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        if (rules_->has_heaps()) {
            return rules_->read(words);
        }
        std::vector<Literal> parts;
        for (const std::vector<std::string>& some : words_of_parts(words)) {
            std::ranges::move(rules_->read(some), std::back_inserter(parts));
        }
        return parts;
    }
    std::vector<Play> plays(const State& state, std::size_t most) override {
        return search().plays(state, most);
    }
    Solver* theorem() override { return traits().misere ? nullptr : &parts_; }
    SearchSolver<TextRuleset>& search() override {
        return search_ ? *search_ : search_.emplace(ruleset_, budget_);
    }

    std::string describe(const State& state) override {
        std::vector<std::string> parts;
        std::ranges::transform(state.parts, std::back_inserter(parts),
                               [&](const Literal& part) { return rules_->describe(part); });
        return fmt::format("{}", fmt::join(parts, rules_->has_heaps() ? " " : " + "));
    }

    std::string describe(const State& state, const Play& play) override {
        std::string text;
        rules_->moves(state.parts[play.part], state.mover,
                      [&](const Literal& next, const std::string& name) {
                          budget_.tick();
                          text = name;
                          return next != play.into[0];
                      });
        return fmt::format("{}{}{}", text,
                           state.parts.size() > 1 ? fmt::format(" in part {}", play.part + 1) : "",
                           leaving_clause(describe(after(state, play))));
    }

    std::vector<std::string> draw(const State& state) override {
        std::vector<std::string> lines;
        for (std::size_t i = 0; i < state.parts.size(); ++i) {
            const std::vector<std::string> picture = rules_->draw(state.parts[i]);
            if (!picture.empty() && !lines.empty()) {
                lines.emplace_back();
            }
            if (!picture.empty() && state.parts.size() > 1) {
                lines.push_back(fmt::format("  Part {}:", i + 1));
            }
            lines.insert(lines.end(), picture.begin(), picture.end());
        }
        return lines;
    }

    std::optional<Diagram> diagram(const Literal& part) override { return rules_->diagram(part); }

    BoardStream all_boards(const BoardSize& size) override {
        BoardStream boards = rules_->all_boards(size, rules_->is_impartial());
        return boards ? std::move(boards) : Game::all_boards(size);
    }

    /// By values, unless they cost far more than the winner did.
    std::vector<std::string> explain(const State& state, Solver& solver,
                                     std::size_t most) override {
        std::vector<std::string> lines;
        if (&solver == theorem()) {
            budget_.attempt(3s + budget_.elapsed(), [&] { lines = lesson(state, most); });
        }
        return lines;
    }

private:
    std::vector<std::string> lesson(const State& state, std::size_t most) {
        const Valued whole = parts_.value(state);
        Notation notation(whole.forms);
        const auto worth = [&](const State& some) {
            return abridged(notation.write(parts_.value(some).form));
        };
        std::vector<std::string> lines;
        lines.reserve(state.parts.size());
        for (const Literal& part : state.parts) {
            lines.push_back(
                fmt::format("{} is worth {}.", rules_->describe(part), worth({.parts = {part}})));
        }
        lines.insert(lines.end(), {"", verdict_on(whole.forms, whole.form)});
        std::vector<Row> rows;
        for (const Play& play : plays(state, most)) {
            const State next = after(state, play);
            const Outcome outcome = whole.forms.outcome(parts_.value(next).form, next.mover);
            rows.push_back(
                {outcome == Outcome::loss ? "wins" : "loses", worth(next), describe(state, play)});
        }
        if (!rows.empty()) {
            lines.back() +=
                fmt::format(" {} moves, with what each leaves:",
                            traits().partizan ? player_name(state.mover) + "'s" : "The");
            lines.emplace_back();
            std::ranges::move(in_columns(rows, "lll"), std::back_inserter(lines));
        }
        return lines;
    }

    Budget& budget_;
    std::unique_ptr<TextRules> rules_;
    TextRuleset ruleset_;
    ByParts parts_;
    std::optional<SearchSolver<TextRuleset>> search_;
};

}  // namespace

std::string TextRules::method() const {
    return fmt::format("a search of the independent parts, with their {}",
                       is_impartial() ? "nimbers" : "bounds and canonical forms");
}

std::string TextRules::describe(const Literal& part) {
    return part.kind == Literal::Kind::text ? part.text : to_string(part);
}

std::unique_ptr<Game> text_game(std::unique_ptr<TextRules> rules, bool misere, Budget& budget) {
    return std::make_unique<TextGame>(std::move(rules), misere, budget);
}

}  // namespace bouton
