#include "bouton/api/branches.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/search/game_search.hpp"
#include "bouton/solve/answers.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_branches = 10'000;
constexpr std::int64_t steps_of_a_glance = 2000;
/// Far more points than this are likelier to be a forced win, which no such target would show.
constexpr std::int64_t largest_target = std::int64_t{1} << 40;

struct Node {
    State state;
    std::optional<std::uint64_t> heap;

    static Node read(const std::string& text) {
        std::vector<Literal> items = parse_literal(text, tr("the position")).items;
        return {{std::move(items.at(2).items), items[0].number != 0 ? Player::right : Player::left},
                items[1].kind == Literal::Kind::integer
                    ? std::optional<std::uint64_t>(items[1].number.small())
                    : std::nullopt};
    }

    std::string write(const Traits& traits) const {
        const bool is_right = traits.partizan && state.mover == Player::right;
        return to_string(
            Literal::of(Literal::Kind::list,
                        {Literal::of(is_right ? 1 : 0), heap ? Literal::of(*heap) : Literal(),
                         Literal::of(Literal::Kind::list, state.parts)}));
    }
};

Prospect prospect_of(const ScoreRange& range) {
    return {range.least.to_string(), range.most.to_string()};
}

ScoreRange exactly(const Score& score) { return {score, score}; }

}  // namespace

class Brancher::Work {
public:
    explicit Work(const SolveRequest& given)
        : request(with_whole_sum(given)),
          budget(request.limits),
          family(open(GameSpec::of(request), budget)),
          game(family->with(settings_of(request.parameters))),
          search_(dynamic_cast<GameSearch*>(&game.search(request.method))) {}

    /// It tells whether the mover gets the target.
    ScoreRange settle(const Node& node, const Integer& target) {
        const State& state = node.state;
        Analysis analysis(game, state, request.method, 1, budget);
        Solver& solver = analysis.solver(node.heap ? Target::grundy : Target::win);
        if (&solver != search_) {
            return exactly(
                node.heap ? Score(solver.grundy(state) == *node.heap ? Outcome::loss : Outcome::win)
                : game.traits().scoring ? solver.score(state)
                                        : Score(solver.outcome(state)));
        }
        ScoreRange range;
        search_->inquire(state, [&](Dispatcher& dispatcher) {
            const std::vector<Part> parts = search_->parts_of(state);
            if (node.heap) {
                range = exactly(Score(outcome_beside_heap(dispatcher, node)));
            } else if (search_->goes_by_values() || !Dispatcher::is_single(parts) ||
                       abs(target) > largest_target) {
                range = exactly(search_->score(state));
            } else {
                const bool holds = dispatcher.secures(parts, state.mover, {true, Score(target)});
                range = dispatcher.known_range(*parts[0].rules, parts[0].position, state.mover);
                range = holds ? ScoreRange{std::max(range.least, Score(target)), range.most}
                              : ScoreRange{range.least, std::min(range.most, Score(target - 1))};
            }
        });
        return range;
    }

    /// Requires a node whose search has just been cut short.
    std::vector<Branch> branches_of(const Node& node, const Integer& target) {
        std::vector<Branch> branches;
        for (const Play& play : ordered_plays(node.state)) {
            Branch& branch =
                branches.emplace_back(Branch{.points = play.points, .again = play.again});
            if (play.ending) {
                branch.prospect =
                    prospect_of(exactly(Score(play.again ? *play.ending : -*play.ending)));
                continue;
            }
            const Node next{after(node.state, play), node.heap};
            branch.node = next.write(game.traits());
            budget.ration(steps_of_a_glance, [&] {
                branch.prospect = prospect_of(
                    settle(next, play.again ? target - play.points : 1 + play.points - target));
            });
        }
        for (std::uint64_t heap = 0; !branches.empty() && heap < node.heap; ++heap) {
            branches.push_back({.node = Node{node.state, heap}.write(game.traits())});
        }
        return branches;
    }

    SolveRequest request;
    Budget budget;
    std::unique_ptr<Family> family;
    Game& game;

private:
    Outcome outcome_beside_heap(Dispatcher& dispatcher, const Node& node) {
        try {
            sums::Sum sum =
                dispatcher.sum_of(search_->parts_of(node.state), search_->adder_of(node.state));
            sum.add_nimber(node.heap.value_or(0));
            return dispatcher.sums().outcome(std::move(sum), Player::left);
        } catch (const Obstacle&) {
            throw Unanswerable(
                tr("a cluster finds no Grundy values in a game with cycles. Ask for the outcome."));
        }
    }

    std::vector<Play> ordered_plays(const State& state) {
        std::vector<std::pair<std::int64_t, Play>> ranked;
        if (search_ == nullptr || search_->saw_growth()) {
            return {};
        }
        search_->inquire(state, [&](Dispatcher& dispatcher) {
            ranked.clear();
            std::vector<Play> plays = search_->plays(state, most_branches);
            if (plays.size() == most_branches || dispatcher.met_a_cycle()) {
                return;
            }
            const std::optional<Literal> tried = last_tried(dispatcher, state);
            std::set<std::vector<std::vector<Word>>> seen;
            for (Play& play : plays) {
                std::int64_t promise = tried && play.into == std::vector{*tried} ? 1 : 0;
                if (search_->goes_by_values() && !play.ending) {
                    const State next = after(state, play);
                    const sums::Sum sum = dispatcher.sum_of({}, search_->adder_of(next));
                    if (!game.traits().may_not_end && !seen.insert(sum.fingerprint()).second) {
                        continue;
                    }
                    promise = dispatcher.sums().promise(sum, state.mover);
                }
                ranked.emplace_back(promise, std::move(play));
            }
        });
        std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::int64_t, Play>::first);
        return mapped(ranked, &std::pair<std::int64_t, Play>::second);
    }

    std::optional<Literal> last_tried(Dispatcher& dispatcher, const State& state) {
        const std::vector<Part> parts = search_->parts_of(state);
        const Minimax* const minimax =
            parts.size() == 1 ? dispatcher.minimax_of(*parts[0].rules, Goal::outcome) : nullptr;
        return minimax != nullptr && !minimax->last_tried().empty()
                   ? std::optional(parts[0].rules->literal_of(minimax->last_tried()))
                   : std::nullopt;
    }

    GameSearch* search_;
};

Brancher::Brancher(const SolveRequest& request) : work_(std::make_unique<Work>(request)) {}
Brancher::~Brancher() = default;

bool Brancher::is_for_points() const { return work_->game.traits().scoring; }

std::string Brancher::root(std::optional<std::uint64_t> heap, const Limits& limits) {
    work_->budget.renew(limits);
    const Traits traits = work_->game.traits();
    if (heap) {
        require_field("grundy", traits);
    }
    if (heap && traits.endings) {
        throw Unanswerable(
            tr("a cluster finds no Grundy values where a move may end the whole game. Ask for the "
               "outcome."));
    }
    return Node{state_for(work_->request, work_->game), heap}.write(traits);
}

Trial Brancher::attempt(const std::string& node, const Integer& target,
                        std::optional<std::chrono::milliseconds> time, const Limits& limits) {
    Budget& budget = work_->budget;
    budget.renew(limits);
    const Node own = Node::read(node);
    Trial trial;
    const auto settle = [&] { trial.prospect = prospect_of(work_->settle(own, target)); };
    if (!time) {
        settle();
    } else if (!budget.attempt(*time, settle)) {
        trial.branches = work_->branches_of(own, target);
    }
    return trial;
}

}  // namespace bouton
