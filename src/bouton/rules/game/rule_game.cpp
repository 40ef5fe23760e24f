#include "bouton/rules/game/rule_game.hpp"

#include <fmt/format.h>

#include "bouton/base/wording.hpp"
#include "bouton/heaps/take_and_break_theorem.hpp"
#include "bouton/rules/game/rule_set.hpp"
#include "bouton/rules/game/subtraction_set.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/program/overrides.hpp"
#include "bouton/rules/program/position_words.hpp"
#include "bouton/search/growth_witness.hpp"
#include "bouton/search/search_solver.hpp"

namespace bouton::rules {

namespace {

/// A SearchSolver that starts again when the codec changes its keys.
class RuleSolver final : public Solver, public GrowthWitness {
public:
    RuleSolver(RuleSet& rules, Budget& budget) : rules_(rules), budget_(budget) { restart(); }

    void restart() {
        rules_.restart();
        search_.emplace(rules_, budget_).keep_vigil();
    }

    void prepare(std::span<const State> states) override {
        prepared_ = true;
        if (rules_.expect(states)) {
            restart();
        }
    }

    std::string method() const override { return search_->method() + rules_.program().caveat(); }
    Outcome outcome(const State& state) override { return ask(&Search::outcome, state); }
    Choices choices(const State& state, std::size_t most) override {
        return ask(&Search::choices, state, most);
    }
    std::optional<Play> best_play(const State& state) override {
        return ask(&Search::best_play, state);
    }
    Integer grundy(const State& state) override { return ask(&Search::grundy, state); }
    Valued value(const State& state) override { return ask(&Search::value, state); }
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
    bool saw_growth() const override { return search_->saw_growth(); }

private:
    using Search = SearchSolver<RuleSet>;

    template <class Result, class... Parameters, class... Arguments>
    Result ask(Result (Search::*question)(Parameters...), const State& state,
               const Arguments&... arguments) {
        if (!prepared_) {
            prepare({&state, 1});
        }
        while (true) {
            try {
                return (*search_.*question)(state, arguments...);
            } catch (const Refitted&) {
                restart();
            }
        }
    }

    RuleSet& rules_;
    Budget& budget_;
    std::optional<Search> search_;
    bool prepared_ = false;
};

class ShownSubtraction final : public TakeAndBreakTheorem {
public:
    using TakeAndBreakTheorem::TakeAndBreakTheorem;

    std::string reason() const override {
        return fmt::format("reading from the code that a move subtracts one of {}, and by {}",
                           abridged(fmt::format("{{{}}}", fmt::join(rules().leaving[1], ", "))),
                           TakeAndBreakTheorem::reason());
    }
};

std::string describe_sum(const std::vector<Literal>& parts) {
    return to_string(parts.size() == 1 ? parts[0] : Literal::of(Literal::Kind::split, parts));
}

class RuleGame final : public Game {
public:
    RuleGame(Program& program, Native native, std::unique_ptr<Compilation>& compilation)
        : program_(program),
          rules_(program, native, compilation),
          solver_(rules_, program.heap().budget()) {}

    std::string title() const override { return printable(program_.source().name()); }
    Traits traits() const override { return program_.traits(); }

    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        return read(words, false);
    }
    std::vector<Literal> read_fields(const std::vector<std::string>& words) override {
        return read(words, true);
    }

    Signature signature(bool of_fields) override { return signature_of(program_, of_fields); }

    std::vector<std::string> constant_names() const override {
        return parameter_names(program_.file());
    }

    std::optional<Literal> constant(std::string_view name) const override {
        try {
            return rules::literal_of(freeze(program_.global(name)));
        } catch (const Fault&) {
            return std::nullopt;
        }
    }

    std::vector<Play> plays(const State& state, std::size_t most) override {
        return solver_.plays(state, most);
    }
    Solver& search() override { return solver_; }

    Solver* theorem() override { return subtraction(most_heaps_run); }

    /// Reading the code is worth it only if that runs far fewer heaps than a search would.
    Solver* theorem_for(const State& state, Target /*target*/) override {
        Integer largest;
        for (const Literal& part : state.parts) {
            if (part.kind != Literal::Kind::integer || part.number < 0) {
                return nullptr;
            }
            largest = std::max(largest, part.number);
        }
        if (!theorem_ && largest < least_heap_for_theorem) {
            return nullptr;
        }
        return subtraction(std::bit_floor(
            static_cast<std::uint64_t>(std::min<Integer>(largest / 16, most_heaps_run).small())));
    }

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
    static constexpr std::uint64_t least_heap_for_theorem = 4096;
    static constexpr std::uint64_t most_heaps_run = 1 << 24;

    Solver* subtraction(std::uint64_t most_run) {
        if (!theorem_ && most_run > tried_) {
            if (auto amounts = subtraction_set(program_, most_run)) {
                theorem_.emplace(TakeAndBreak::subtracting(std::move(*amounts)), traits().misere,
                                 program_.heap().budget());
            }
            tried_ = most_run;
        }
        return theorem_ ? &*theorem_ : nullptr;
    }

    std::vector<Literal> read(const std::vector<std::string>& words, bool as_fields) {
        std::vector<Literal> literals;
        std::ranges::transform(rules::read_position(program_, words, as_fields),
                               std::back_inserter(literals), rules::literal_of);
        return literals;
    }

    Program& program_;
    RuleSet rules_;
    RuleSolver solver_;
    std::optional<ShownSubtraction> theorem_;
    std::uint64_t tried_ = 0;
};

class RuleFamily final : public Family {
public:
    RuleFamily(Source source, const RuleOptions& options, Budget& budget)
        : options_(options),
          program_(std::move(source), options.printer, budget,
                   options.code ? options.code->host : Host()) {}

    std::vector<std::string> parameters() const override {
        return parameter_names(program_.file());
    }

    Game& open(const Settings& settings) override {
        game_.reset();
        program_.run(settings, options_.misere);
        return game_.emplace(program_, options_.native, compilation_);
    }

private:
    RuleOptions options_;
    Program program_;
    std::unique_ptr<Compilation> compilation_;  // other parameters often make the same C
    std::optional<RuleGame> game_;
};

}  // namespace

std::unique_ptr<Family> rule_family(Source source, const RuleOptions& options, Budget& budget) {
    return std::make_unique<RuleFamily>(std::move(source), options, budget);
}

}  // namespace bouton::rules
