#include "bouton/patterns/guess/prober.hpp"

#include <map>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess/mutation.hpp"

namespace bouton::guessing {

namespace {

constexpr std::int64_t polls_for_a_growth = 600;
constexpr std::int64_t polls_for_an_attack = 1800;
/// About what these take, since they count no steps themselves.
constexpr std::int64_t steps_to_open = 500;
constexpr std::int64_t steps_to_ask = 64;
constexpr std::int64_t steps_to_fault = 5000;
constexpr int most_growths = 6;
constexpr Sampling sampling_beyond{.most_exhausted = 3000, .samples = 600};
constexpr std::size_t cases_considered = 6000;
constexpr std::size_t cases_of_an_attack = 600;
constexpr std::size_t most_landmarks = 6;
constexpr std::size_t most_shares = 4;
/// An attack is cut into rounds, so that one hard case cannot use up all its work.
constexpr std::size_t rounds_of_an_attack = 4;

/// One way to grow a domain, step by step. Growing it every way at once soon makes it too hard.
struct Direction {
    int steps;
    Space (*grow)(const Space&, int step);
};

/// Lists of one entry, which may then be large.
Space with_singletons(Space space, int step) {
    for (Axis& axis : space.axes) {
        axis.domain = axis.domain.is_tuple() ? axis.domain.singletons(16 << step) : axis.domain;
    }
    return space;
}

constexpr std::array<Direction, 6> directions{{
    {most_growths,
     [](const Space& space, int step) { return space.grown({.doublings = step}, {}); }},
    {3, [](const Space& space,
           int step) { return space.grown({.doublings = step}, {.doublings = step}); }},
    {most_growths,
     [](const Space& space, int step) {
         return space.grown({.more_entries = step, .most_values = step < 3 ? 4U : 3U},
                            {.doublings = 1});
     }},
    {4,
     [](const Space& space, int step) {
         return space.grown({.doublings = step, .most_lengths = step < 3 ? 3U : 2U},
                            {.doublings = 1});
     }},
    {3, [](const Space& space,
           int step) { return space.grown({.doublings = step - 1, .more_entries = step}, {}); }},
    {2, [](const Space& space, int step) { return with_singletons(space, step); }},
}};

DomainRequest on_any_machine(DomainRequest request) {
    request.native = Native::never;
    request.on_message = {};
    request.limits = {.threads = 1,
                      .max_memory = request.limits.max_memory,
                      .cancel = request.limits.cancel,
                      .read_files = request.limits.read_files};
    return request;
}

}  // namespace

Prober::Prober(DomainRequest request, Budget& budget)
    : request_(on_any_machine(std::move(request))),
      whole_budget_(budget),
      job_(request_),
      meter_(job_.games().budget()),
      roomy_(job_.games().space().grown({.doublings = 40, .more_entries = 40}, {.doublings = 40})) {
}

bool Prober::rationed(std::int64_t polls, const std::function<void()>& work) {
    whole_budget_.poll();
    return meter_.run(polls, work) == Meter::End::finished;
}

bool Prober::admits(const Case& one) {
    try {
        return job_.games().admits(one);
    } catch (const InputError&) {
        return false;
    }
}

void Prober::solve_group(std::span<const Case> cases, Solved& solved) {
    GameOverDomain& games = job_.games();
    games.budget().tick(steps_to_open);
    std::vector<std::pair<const Case*, State>> admitted;
    for (const Case& one : cases) {
        try {
            if (games.admits(one)) {
                admitted.emplace_back(&one, games.state_of(one));
                meter_.refund();  // state_of() polls
            }
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is no position
        }
    }
    for (const auto& [one, state] : admitted) {
        try {
            games.budget().tick(steps_to_ask);
            const std::optional<Integer> answer =
                exact_value(solved.target, games.solver(state, solved.target), state);
            if (answer && !solved.seen.contains(text_of_case(*one))) {
                solved.add(games, *one, *answer);
            }
        } catch (const InputError&) {
            games.budget().tick(steps_to_fault);  // the rules do not reach so far
        }
    }
}

bool Prober::solve(std::vector<Case> cases, std::int64_t polls, Solved& solved) {
    const Space& space = job_.games().space();
    std::erase_if(cases, [&](const Case& one) { return solved.seen.contains(text_of_case(one)); });
    space.sort_by_size(cases);
    std::vector<std::span<const Case>> groups;
    for (auto first = cases.begin(); first != cases.end();) {
        const auto end = std::find_if(first, cases.end(), [&](const Case& one) {
            return !space.same_parameters(one, *first);
        });
        groups.emplace_back(std::exchange(first, end), end);
    }
    // The larger parameters get a share of the work too.
    const std::size_t shares = std::min(groups.size(), most_shares);
    bool is_through = true;
    for (std::size_t share = 0; share < shares; ++share) {
        const std::size_t first = share * groups.size() / shares;
        const auto own =
            std::span(groups).first((share + 1) * groups.size() / shares).subspan(first);
        const auto work = [&] {
            for (const std::span<const Case> group : own) {
                solve_group(group, solved);
            }
        };
        is_through = rationed(polls / static_cast<std::int64_t>(shares), work) && is_through;
    }
    return is_through;
}

void Prober::widen(Solved& solved) {
    const Space& space = job_.games().space();
    frontier_.assign(directions.size(), space);
    std::array<bool, directions.size()> has_ended{};
    Sampling sampling = sampling_beyond;
    sampling.seed = request_.seed;
    for (int step = 1; step <= most_growths; ++step) {
        for (std::size_t i = 0; i < directions.size(); ++i) {
            ++sampling.seed;
            if (has_ended[i] || step > directions[i].steps) {
                continue;
            }
            const Space grown = directions[i].grow(space, step);
            std::vector<Case> cases;
            rationed(polls_for_a_growth,
                     [&] { cases = grown.select(sampling, job_.games().budget()).cases; });
            std::erase_if(cases, [&](const Case& one) { return !roomy_.contains(one); });
            has_ended[i] = !solve(std::move(cases), polls_for_a_growth, solved);
            frontier_[i] = has_ended[i] && step > 1 ? frontier_[i] : grown;
        }
    }
    for (const int step : {1, 2}) {
        frontier_.push_back(
            space.grown({.doublings = 1, .more_entries = step}, {.doublings = step}));
    }
    Mutator mutator(space, request_.seed);
    std::vector<Case> padded;
    for (std::size_t turn = 0; turn < sampling.samples; ++turn) {
        const std::uint64_t smallest = 1 + mutator.below(solved.evidence.asked);
        if (Case one = mutator.padded(solved.cases[mutator.below(smallest)]);
            roomy_.contains(one)) {
            padded.push_back(std::move(one));
        }
    }
    solve(std::move(padded), polls_for_a_growth, solved);
    add_landmarks(solved);
    // Few random cases pass a strict --where, but many changes of those that do.
    for (int turn = 0; turn < 3 && !request_.where.empty() &&
                       solved.cases.size() < solved.evidence.asked + sampling.samples;
         ++turn) {
        attack({{"0"}}, [](const Case& /*one*/) { return true; }, solved);
    }
}

void Prober::add_landmarks(Solved& solved) {
    const Space& space = job_.games().space();
    const std::vector<Integer> all = solved.evidence.form.clues.numbers;
    for (const Integer& landmark : std::span(all).last(std::min(all.size(), most_landmarks))) {
        std::vector<Case> cases;
        for (const Case& parent : {solved.cases[0], solved.cases[solved.evidence.asked / 2]}) {
            for (std::size_t axis = 0; axis < parent.size(); ++axis) {
                for (Integer near = landmark - 2; near <= landmark + 5; near += 1) {
                    Case one = parent;
                    if (const auto numbers = parts_of(one[axis], Literal::Kind::integer);
                        !numbers.empty()) {
                        numbers.back()->number = near;
                        cases.push_back(std::move(one));
                    }
                }
            }
        }
        std::erase_if(
            cases, [&](const Case& one) { return !roomy_.contains(one) || space.contains(one); });
        if (!solve(std::move(cases), polls_for_a_growth, solved)) {
            return;
        }
    }
}

void Prober::attack(const Proposal& proposal, const Filter& allows, Solved& solved) {
    GameOverDomain& games = job_.games();
    const Data& form = solved.evidence.form;
    std::vector<Formula> tests;
    tests.reserve(proposal.branches.size() + 1);
    for (const std::string& text : proposal.branches) {
        tests.emplace_back(games.runner(), tr("a branch"), text, form.names);
    }
    tests.emplace_back(games.runner(), tr("the guess"), proposal.phrase.text, form.names);
    std::array<std::vector<std::size_t>, 2> by_answer;
    for (std::size_t i = 0; i < solved.cases.size(); ++i) {
        by_answer[solved.evidence.observations[i].answer != 0 ? 1 : 0].push_back(i);
    }
    Mutator mutator(games.space(), request_.seed + ++attacks_);
    std::map<std::string, std::vector<Case>> by_branch;
    rationed(polls_for_an_attack, [&] {
        for (std::size_t turn = 0; turn < cases_considered; ++turn) {
            const std::vector<std::size_t>& parents =
                by_answer[by_answer[turn % 2].empty() ? 1 - turn % 2 : turn % 2];
            const std::optional<Case> one =
                turn % 3 == 0
                    ? mutator.drawn(frontier_[mutator.below(frontier_.size())], games.budget())
                    : mutator.mutated(solved.cases[parents[std::max(
                          mutator.below(parents.size()), mutator.below(parents.size()))]]);
            if (!one || !roomy_.contains(*one) || !allows(*one) ||
                solved.seen.contains(text_of_case(*one))) {
                continue;
            }
            if (!request_.where.empty() && !admits(*one)) {
                continue;
            }
            std::string branch;
            for (const Formula& test : tests) {
                const std::optional<Integer> answer =
                    answer_of(test, form, solved.observation(games, *one));
                branch += !answer ? '?' : *answer != 0 ? '1' : '0';
            }
            by_branch[branch].push_back(*one);
        }
    });
    const std::size_t share =
        1 + cases_of_an_attack / rounds_of_an_attack / std::max<std::size_t>(1, by_branch.size());
    for (std::size_t round = 0; round < rounds_of_an_attack; ++round) {
        std::vector<Case> cases;
        for (const auto& [branch, some] : by_branch) {
            for (std::size_t i = round; i < std::min(some.size(), share * rounds_of_an_attack);
                 i += rounds_of_an_attack) {
                cases.push_back(some[i]);
            }
        }
        solve(std::move(cases), polls_for_an_attack / rounds_of_an_attack, solved);
    }
}

}  // namespace bouton::guessing
