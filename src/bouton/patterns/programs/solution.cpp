#include "bouton/api/solution.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/judge/contest.hpp"
#include "bouton/judge/contest_game.hpp"
#include "bouton/patterns/chosen_domain.hpp"
#include "bouton/patterns/domain_job.hpp"
#include "bouton/patterns/programs/program.hpp"
#include "bouton/patterns/programs/runnable.hpp"
#include "bouton/patterns/stress.hpp"

namespace bouton {

namespace {

/// The cases that show which names are constants, and which letters there are.
constexpr std::uint64_t examples_drawn = 200;
/// Where an input holds one test, each costs a start of Python.
constexpr std::uint64_t most_starts = 200;
constexpr std::chrono::seconds time_for_a_run{10};

Layout layout_of(const SolutionRequest& request) {
    if (request.domain.code && request.layout.empty()) {
        throw InputError(tr("the layout of the input is missing. Give one such as 'n -> Yes No'."));
    }
    Budget budget(request.domain.limits);
    return layout_for(request.layout, request.domain.game, budget);
}

/// Matches the names of a formula with the items of a layout.
class Matching {
public:
    explicit Matching(const SolutionRequest& request)
        : request_(request),
          layout_(layout_of(request)),
          job_(request.domain, item_names(layout_)),
          games_(job_.games()),
          sources_(sources_of(layout_, games_)) {}

    Budget& budget() { return games_.budget(); }
    bool has_domain() const {
        return std::ranges::any_of(games_.space().axes,
                                   [](const Axis& axis) { return axis.domain.varies(); });
    }
    Target needed() { return target_of(layout_, games_.game().traits().scoring); }

    /// A formula that was fitted to one value of an item says nothing of the others.
    void require_varying(const std::vector<std::size_t>& used) {
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const Layout::Item& item = layout_.items[i];
            if (!sources_[i].empty() && !item.definition && !is_size(i) &&
                std::ranges::count(used, i) == 0 && !varies(sources_[i]) &&
                is_set_from_outside(sources_[i])) {
                throw input_error(
                    "the layout reads {0}, but it has only one value here, so a formula need not "
                    "hold for another. Give it a domain, such as 1..5.",
                    printable(sources_[i]));
            }
        }
    }

    programs::Problem problem() {
        job_.require(request_.target);
        programs::Problem problem{.layout = layout_,
                                  .target = request_.target,
                                  .verdicts = verdicts_by_formula(
                                      layout_, games_.game().traits().scoring, request_.target)};
        std::vector<std::string> names = games_.names();
        std::ranges::transform(layout_.items, std::back_inserter(names), &Layout::Item::name);
        const Formula formula(games_.runner(), tr("the formula"), request_.formula, names);
        const std::vector<programs::Input> inputs =
            mapped(formula.names(), [&](const std::string& name) { return input_for(name); });
        problem.plan = hoisted(
            programs::read_formula(request_.formula, request_.target == Target::win, inputs));
        problem.items =
            mapped(problem.plan.inputs, [&](std::size_t i) { return item_for(inputs[i].name); });
        if (layout_.for_each_heap) {
            problem.heap = programs::heap_item(layout_, games_.game().signature(false).names);
        }
        require_varying(problem.items);
        return problem;
    }

private:
    bool is_size(std::size_t item) const {
        return std::ranges::any_of(layout_.items, [&](const Layout::Item& list) {
            return (list.length && list.length->item == item) ||
                   (list.width && list.width->item == item);
        });
    }

    /// A field that start() builds, or a constant that others give, may vary with them.
    bool is_set_from_outside(const std::string& name) {
        return std::ranges::count(games_.variables(), name) > 0 || !has_changed(name);
    }

    bool varies(const std::string& name) const {
        const std::vector<std::string>& all = games_.variables();
        const auto found = std::ranges::find(all, name);
        return found != all.end() && games_.varies(static_cast<std::size_t>(found - all.begin()));
    }

    /// Its values in some cases of the domain.
    std::vector<Literal> examples(const std::string& name) {
        if (!cases_) {
            Sampling sampling = job_.sampling(examples_drawn, examples_drawn);
            sampling.most_exhausted = sampling.samples = examples_drawn;
            cases_.emplace(games_.space().select(sampling, budget()));
            std::erase_if(cases_->cases, [&](const Case& one) { return !games_.admits(one); });
            games_.require_some(cases_->cases.size());
        }
        return mapped(cases_->cases, [&](const Case& one) { return games_.lookup(one)(name); });
    }

    bool has_changed(const std::string& name) {
        const std::vector<Literal> values = examples(name);
        return std::ranges::count(values, values[0]) != std::ssize(values);
    }

    std::size_t item_for(const std::string& name) const {
        if (const auto found = std::ranges::find(sources_, name); found != sources_.end()) {
            return static_cast<std::size_t>(found - sources_.begin());
        }
        const std::size_t item = index_in(item_names(layout_), name);
        return item != nowhere && layout_.items[item].name == name ? item : nowhere;
    }

    programs::Input input_for(const std::string& name) {
        const std::size_t item = item_for(name);
        if (item == nowhere) {
            if (varies(name) || has_changed(name)) {
                throw input_error(
                    "the formula uses {}, which varies, but the layout has no such item.",
                    quote(name));
            }
            return {.name = name, .value = examples(name)[0]};
        }
        programs::Input input = programs::input_of(layout_, item, name);
        if (input.is_text && !sources_[item].empty()) {
            programs::Input seen;
            std::ranges::for_each(examples(sources_[item]),
                                  [&](const Literal& value) { seen.allow(value); });
            input.is_beyond_ascii = seen.is_beyond_ascii;
        }
        return input;
    }

    const SolutionRequest& request_;
    Layout layout_;
    DomainJob job_;
    GameOverDomain& games_;
    std::vector<std::string> sources_;
    std::optional<Selection> cases_;
};

}  // namespace

Target target_for(const SolutionRequest& request) {
    Matching matching(request);
    if (matching.has_domain()) {
        matching.require_varying({});
    }
    return matching.needed();
}

Solution solution(const SolutionRequest& request) {
    SolutionRequest whole = request;
    whole.domain = with_chosen_domain(request.domain, request.target);
    Solution result{.formula = request.formula, .language = request.language};
    ProgramCheck test{
        .domain = whole.domain, .layout = request.layout, .time_limit = time_for_a_run};
    std::optional<programs::Runnable> runnable;
    {
        Matching matching(whole);
        const programs::Problem problem = matching.problem();
        result.program = request.language == ProgramLanguage::cpp ? cpp_program(problem)
                                                                  : python_program(problem);
        if (const std::string caution = caution_about(problem.plan); !caution.empty()) {
            result.notes.push_back(caution);
        }
        if (!request.is_tested) {
            return result;
        }
        runnable.emplace(result.program, request.language, matching.budget());
        if (problem.layout.tests == Layout::Tests::one &&
            request.language == ProgramLanguage::python && !test.domain.samples) {
            test.domain.samples = most_starts;
        }
        if (auto& time = test.domain.limits.max_time) {
            const auto spent =
                std::chrono::duration_cast<std::chrono::milliseconds>(matching.budget().elapsed());
            time = std::max(*time - spent, std::chrono::milliseconds(1));
        }
    }
    if (runnable->command().empty()) {
        result.notes.push_back(tr("The program is NOT tested, since {}", runnable->lack()));
        return result;
    }
    test.command = runnable->command();
    result.test = check(test);
    if (result.test->counterexample) {
        result.program.clear();
        result.notes.clear();
    }
    return result;
}

}  // namespace bouton
