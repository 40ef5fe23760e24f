#include "bouton/rules/game/rule_game.hpp"

#include <fmt/core.h>

#include "bouton/core/wording.hpp"
#include "bouton/rules/game/rule_set.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/program/position_words.hpp"
#include "bouton/search/search_solver.hpp"

namespace bouton::rules {

namespace {

/// A SearchSolver that starts again when the codec changes its keys.
class RuleSolver final : public Solver {
public:
    RuleSolver(RuleSet& rules, Budget& budget) : rules_(rules), budget_(budget) { restart(); }

    void restart() {
        rules_.restart();
        search_.emplace(rules_, budget_);
    }

    std::string method() const override { return search_->method(); }
    Outcome outcome(const State& state) override { return ask(&Search::outcome, state); }
    Choices choices(const State& state, std::size_t most) override {
        return ask(&Search::choices, state, most);
    }
    std::optional<Play> best_play(const State& state) override {
        return ask(&Search::best_play, state);
    }
    Integer grundy(const State& state) override { return ask(&Search::grundy, state); }
    Score score(const State& state) override { return ask(&Search::score, state); }
    Finish finish(const State& state) override { return ask(&Search::finish, state); }
    std::optional<Play> fastest_play(const State& state) override {
        return ask(&Search::fastest_play, state);
    }
    std::optional<std::array<Integer, 2>> totals(const State& state) override {
        return ask(&Search::totals, state);
    }
    std::vector<Play> plays(const State& state, std::size_t most) {
        return ask(&Search::plays, state, most);
    }
    std::uint64_t stored() const override { return search_->stored(); }

private:
    using Search = SearchSolver<RuleSet>;

    template <class Result, class... Parameters, class... Arguments>
    Result ask(Result (Search::*question)(Parameters...), const Arguments&... arguments) {
        while (true) {
            try {
                return (*search_.*question)(arguments...);
            } catch (const Refitted&) {
                restart();
            }
        }
    }

    RuleSet& rules_;
    Budget& budget_;
    std::optional<Search> search_;
};

std::string describe_sum(const std::vector<Literal>& parts) {
    return to_string(parts.size() == 1 ? parts[0] : Literal::of(Literal::Kind::split, parts));
}

class RuleGame final : public Game {
public:
    RuleGame(Source source, const ProgramSetup& setup, Native native, Budget& budget)
        : program_(std::move(source), setup, budget),
          rules_(program_, native),
          solver_(rules_, budget) {}

    std::string title() const override { return printable(program_.source().name()); }
    Traits traits() const override { return program_.traits(); }

    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        return read(words, false);
    }
    std::vector<Literal> read_fields(const std::vector<std::string>& words) override {
        return read(words, true);
    }

    std::vector<Play> plays(const State& state, std::size_t most) override {
        return solver_.plays(state, most);
    }
    Solver& search() override { return solver_; }

    std::string describe(const State& state) override { return describe_sum(state.parts); }

    std::string describe(const State& state, const Play& play) override {
        std::string text = traits().scoring && play.points != 0
                               ? fmt::format("score {} and ", play.points.to_string())
                               : "";
        if (play.ending) {
            return text + fmt::format("end the game with a {}", name_of(*play.ending));
        }
        if (state.parts.size() > 1) {
            return fmt::format("turn {} into {}, leaving {}", to_string(state.parts[play.part]),
                               describe_sum(play.into), describe_sum(after(state, play).parts));
        }
        return text + "move to " + describe_sum(play.into) +
               (play.again ? ", then move again" : "");
    }

    std::vector<Statistic> statistics() const override {
        std::vector<Statistic> list = rules_.native().statistics();
        list.insert(list.begin() + 1,
                    {"bytecode-expansions", std::to_string(rules_.bytecode_expansions())});
        const Codec& codec = rules_.codec();
        const std::uint64_t size = codec.box().size();
        list.push_back({"key-bits", size == 0 ? "none" : std::to_string(std::bit_width(size - 1))});
        list.push_back({"unpacked-positions", std::to_string(codec.outsiders())});
        list.push_back({"restarts", std::to_string(codec.refits())});
        return list;
    }

private:
    std::vector<Literal> read(const std::vector<std::string>& words, bool as_fields) {
        const std::vector<Value> parts = rules::read_position(program_, words, as_fields);
        if (rules_.expect(parts)) {
            solver_.restart();
        }
        std::vector<Literal> literals;
        std::ranges::transform(parts, std::back_inserter(literals), rules::literal_of);
        return literals;
    }

    Program program_;
    RuleSet rules_;
    RuleSolver solver_;
};

}  // namespace

std::unique_ptr<Game> open_rule_game(Source source, const ProgramSetup& setup, Native native,
                                     Budget& budget) {
    return std::make_unique<RuleGame>(std::move(source), setup, native, budget);
}

}  // namespace bouton::rules
