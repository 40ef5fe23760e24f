#include "bouton/api/check.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/judge/contest.hpp"
#include "bouton/patterns/domain_job.hpp"
#include "bouton/patterns/stress.hpp"
#include "bouton/solve/answers.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_options = 100'000;

struct Verdicts {
    std::string claimed;
    std::string exact;
    bool agree;
};

Verdicts weigh(const Formula& formula, Target target, GameOverDomain& games, const Case& one,
               const State& state) {
    Integer claimed;
    try {
        claimed = target == Target::win ? Integer(formula.truth(games.lookup(one)) ? 1 : 0)
                                        : formula.number(games.lookup(one));
    } catch (const InputError& error) {
        games.fail_at(one, error);
    }
    Solver& solver = games.solver(state, target);
    const std::optional<Integer> exact = exact_value(target, solver, state);
    if (target == Target::win) {
        return {claimed != 0 ? "win" : "no win", std::string(name_of(solver.outcome(state))),
                claimed == exact};
    }
    return {claimed.to_string(), exact ? exact->to_string() : solver.score(state).to_string(),
            claimed == exact};
}

/// A Grundy value is shown to be wrong by the values of the options.
std::string why_not(const Integer& claimed, Analysis& analysis) {
    const Integer exact = analysis.solver(Target::grundy).grundy(analysis.state());
    if (claimed < 0 || claimed > exact) {
        return tr("The Grundy value is the least that no move leads to, and no move leads to {}.",
                  exact);
    }
    for (const Play& play : analysis.game().plays(analysis.state(), most_options)) {
        try {
            if (!play.ending &&
                analysis.solver(Target::grundy).grundy(after(analysis.state(), play)) == claimed) {
                return tr("No move keeps the Grundy value, but this one leads to {}: {}.", claimed,
                          analysis.game().describe_move(analysis.state(), play));
            }
        } catch (const Unanswerable&) {  // NOLINT(bugprone-empty-catch): that option has no value
        }
    }
    return "";
}

/// The counterexample stands without its reasons, if those take too long.
void add_reasons(Counterexample& example, DomainJob& job, const Case& one, bool is_grundy) {
    using namespace std::chrono_literals;
    Analysis analysis = job.analysis(job.games().state_of(one));
    try {
        if (is_grundy) {
            analysis.budget().attempt(2s, [&] {
                example.detail = why_not(Integer::parse(example.claimed).value_or(0), analysis);
            });
        }
        example.line = line_of_play(analysis);
    } catch (const LimitError&) {
        example.line.reset();
    }
}

/// Throws what stopped the work, if anything did. A counterexample is an answer whatever limit
/// comes after it.
CheckResult concluded(CheckResult result, const std::optional<Stop>& stop) {
    if (!stop || (result.counterexample && !stop->is_interruption)) {
        return result;
    }
    if (result.positions == 0) {
        stop->raise();
    }
    result.limit = stop->message;
    stop->raise(std::move(result));
}

Counterexample example_of(const Verdicts& verdicts, std::string position) {
    return {.kind = "wrong-answer",
            .position = std::move(position),
            .claimed = verdicts.claimed,
            .exact = verdicts.exact};
}

}  // namespace

CheckResult check(const FormulaCheck& request) {
    DomainJob job(request.domain);
    GameOverDomain& games = job.games();
    job.require(request.target);
    const Formula formula(games.runner(), formula_title(request.target), request.formula,
                          games.names());
    games.sieve().note_numbers_in(request.formula);
    Selection selection = games.space().select(job.sampling(1'100'000, 10'000), games.budget());
    games.space().sort_by_size(selection.cases);
    CheckResult result{.seed =
                           selection.sampled ? std::optional(request.domain.seed) : std::nullopt};
    std::vector<const Case*> passed;
    std::optional<Case> failing;
    const auto fails = [&](const Case& one, const State& state) {
        const Verdicts verdicts = weigh(formula, request.target, games, one, state);
        if (!verdicts.agree) {
            failing = one;
            result.counterexample = example_of(verdicts, games.describe(one));
        }
        return !verdicts.agree;
    };
    std::optional<Stop> stop = until_stopped([&] {
        games.require_some(games.visit(selection.cases, [&](const Case& one, const State& state) {
            if (!fails(one, state)) {
                passed.push_back(&one);
            }
            return !failing;
        }));
        if (failing && selection.sampled) {
            games.space().shrink(*failing, [&](const Case& smaller) {
                return games.admits(smaller) && fails(smaller, games.state_of(smaller));
            });
        }
        if (failing) {
            add_reasons(*result.counterexample, job, *failing, request.target == Target::grundy);
        }
    });
    result.positions = passed.size() + (failing ? 1 : 0);
    if (failing) {
        result.status = "refuted";
    } else if (!passed.empty()) {
        const auto extent = [&] { return job.extent(passed, passed.size(), selection.sampled); };
        set_status(result, [&] { return tr("checked on {}", extent()); });
        if (stop && !stop->is_interruption) {
            stop->message += tr(" Until then the formula held on {}.", extent());
        }
    }
    return concluded(std::move(result), stop);
}

CheckResult check(const ProgramCheck& request) {
    if (request.command.empty() || request.command[0].empty()) {
        throw InputError(tr("--program: expected a command, such as ./solution."));
    }
    if (request.domain.code && request.layout.empty()) {
        throw InputError(tr("the layout of the input is missing. Give one such as 'n -> Yes No'."));
    }
    StressPlan plan{.command = request.command, .time_limit = request.time_limit};
    {
        Budget budget(request.domain.limits);
        plan.layout = layout_for(request.layout, request.domain.game, budget);
    }
    DomainJob job(request.domain, item_names(plan.layout));
    GameOverDomain& games = job.games();
    plan.answer = [&](const State& state, std::uint64_t test) {
        Analysis analysis = job.analysis(state);
        return contest_answer(plan.layout, analysis, test);
    };
    // A run of the program takes far longer than a test in it.
    const std::uint64_t most = plan.layout.tests == Layout::Tests::one ? 600 : 10'000;
    Selection selection = games.space().select(job.sampling(most, most), games.budget());
    games.space().sort_by_size(selection.cases);
    StressResult run;
    std::optional<Stop> stop = until_stopped([&] { stress(games, selection.cases, plan, run); });
    CheckResult result{
        .positions = run.tests,
        .status = "refuted",
        .seed = selection.sampled ? std::optional(request.domain.seed) : std::nullopt};
    if (!run.failure) {
        std::vector<const Case*> cases;
        for (const Case& one : selection.cases) {
            if (!stop || cases.size() < std::max<std::uint64_t>(run.tests, 1)) {
                cases.push_back(&one);
            }
        }
        set_status(result, [&] {
            return tr("checked on {}, in {}", job.extent(cases, run.tests, selection.sampled),
                      counted(run.runs, "run"));
        });
        return concluded(std::move(result), stop);
    }
    const Execution& execution = run.failure->execution;
    Counterexample example{
        .kind = std::array{"wrong-answer", "crash", "time-out",
                           "wrong-answer"}[static_cast<std::size_t>(execution.ending)],
        .position = games.describe(run.failure->cases.back()),
        .claimed = execution.output.substr(0, 1000),
        .exact = run.failure->expected,
        .input = run.failure->input};
    switch (execution.ending) {
        case Execution::Ending::crashed:
            example.detail = tr("It ended with {}.{}{}", execution.how,
                                execution.errors.empty() ? "" : "\n", execution.errors);
            break;
        case Execution::Ending::timed_out:
            example.detail =
                tr("It was stopped after {}.", describe_time(request.time_limit.count()));
            break;
        case Execution::Ending::flooded:
            example.detail = tr("It was stopped for printing too much.");
            break;
        case Execution::Ending::finished:
            stop = stop ? stop : until_stopped([&] {
                add_reasons(example, job, run.failure->cases.back(), false);
            });
    }
    if (run.failure->cases.size() > 1) {
        example.detail +=
            tr("{}It passes without any one of these tests. Is something left over from one test "
               "to the next?",
               example.detail.empty() ? "" : "\n");
    }
    result.counterexample = std::move(example);
    return concluded(std::move(result), stop);
}

}  // namespace bouton
