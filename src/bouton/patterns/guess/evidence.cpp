#include <set>

#include "bouton/patterns/guess/campaign.hpp"

namespace bouton::guessing {

namespace {

using namespace std::chrono_literals;

constexpr auto time_for_a_step = 200ms;
constexpr auto time_beyond = 1500ms;
constexpr int most_steps = 6;
constexpr Sampling sampling_beyond{.most_exhausted = 5000, .samples = 700};

/// One way to grow a domain, step by step. Growing it every way at once soon makes it too hard.
struct Direction {
    int steps;
    Space (*grow)(const Space&, int step);
};

constexpr std::array<Direction, 5> directions{{
    {most_steps, [](const Space& space, int step) { return space.grown({.doublings = step}, {}); }},
    {3, [](const Space& space,
           int step) { return space.grown({.doublings = step}, {.doublings = step}); }},
    {4,
     [](const Space& space, int step) {
         return space.grown({.more_entries = step, .most_values = step < 3 ? 4U : 3U},
                            {.doublings = 1});
     }},
    {4,
     [](const Space& space, int step) {
         return space.grown({.doublings = step, .most_lengths = step < 3 ? 3U : 2U},
                            {.doublings = 1});
     }},
    {2, [](const Space& space,
           int step) { return space.grown({.doublings = step - 1, .more_entries = step}, {}); }},
}};

class Gatherer {
public:
    Gatherer(GameOverDomain& games, Target target) : games_(games), target_(target) {
        Data& form = solved.evidence.form;
        form.is_truth = target == Target::win;
        for (std::size_t i = 0; i < games.variables().size(); ++i) {
            if (games.varies(i)) {
                variables_.push_back(i);
                form.names.push_back(games.variables()[i]);
                form.parameters += i < games.space().parameters ? 1U : 0U;
            }
        }
    }

    Solved solved;

    /// Returns whether the space was sampled.
    bool solve(const Space& space, const Sampling& sampling) {
        Selection selection = space.select(sampling, games_.budget());
        std::erase_if(selection.cases,
                      [&](const Case& one) { return seen_.contains(games_.describe(one)); });
        space.sort_by_size(selection.cases);
        games_.visit(selection.cases, [&](const Case& one, const State& state) {
            const std::optional<Integer> answer =
                exact_value(target_, games_.solver(state, target_), state);
            if (!answer) {
                throw Unanswerable(
                    "the score is infinite at " + games_.describe(one) +
                    ", so it has no formula. Leave that out with --where, or use --for win.");
            }
            Observation row{.answer = *answer};
            for (const std::size_t variable : variables_) {
                row.values.push_back(games_.variable(one, variable));
            }
            seen_.insert(games_.describe(one));
            solved.evidence.observations.push_back(std::move(row));
            solved.cases.push_back(one);
            return true;
        });
        return selection.sampled;
    }

    /// Returns whether it finished. Beyond the domain the rules may fault or the search be too
    /// large, and neither is an error.
    bool try_to_solve(const Space& space, const Sampling& sampling) {
        try {
            return games_.budget().attempt(time_for_a_step, [&] { solve(space, sampling); });
        } catch (const InputError&) {
            return false;
        } catch (const LimitError&) {
            games_.budget().poll();  // throws if it was the time that ran out
            return false;
        }
    }

private:
    GameOverDomain& games_;
    Target target_;
    std::vector<std::size_t> variables_;
    std::set<std::string> seen_;
};

}  // namespace

Solved gather(GameOverDomain& games, const Space& space, Target target, const Sampling& sampling) {
    Gatherer gatherer(games, target);
    gatherer.solved.sampled = gatherer.solve(space, sampling);
    gatherer.solved.evidence.asked = gatherer.solved.cases.size();
    games.require_some(gatherer.solved.cases.size());
    const auto deadline = games.budget().elapsed() + time_beyond;
    std::array<bool, directions.size()> ended{};
    Sampling beyond = sampling_beyond;
    beyond.seed = sampling.seed;
    for (int step = 1; step <= most_steps; ++step) {
        for (std::size_t i = 0; i < directions.size(); ++i, ++beyond.seed) {
            ended[i] = ended[i] || step > directions[i].steps ||
                       games.budget().elapsed() > deadline ||
                       !gatherer.try_to_solve(directions[i].grow(space, step), beyond);
        }
    }
    return std::move(gatherer.solved);
}

}  // namespace bouton::guessing
