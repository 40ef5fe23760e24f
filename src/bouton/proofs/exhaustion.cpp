#include "bouton/proofs/exhaustion.hpp"

#include <algorithm>
#include <unordered_map>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/ledger.hpp"

namespace bouton::proofs {

namespace {

constexpr std::uint64_t most_cases = 200'000;
constexpr std::size_t most_plays = 3'000'000;
constexpr std::uint64_t bytes_of_a_position = 100;

/// Goes depth first through the parts of one game. In a sum either player may move twice running in
/// a part, so there both are tried at each.
class Walk {
public:
    explicit Walk(GameOverDomain& games) : game_(games.game()), memory_(games.budget()) {}

    /// Returns whether it got through within the plays that are left.
    bool from(const State& start, std::size_t& plays_left) {
        takes_turns_ = start.parts.size() == 1 && !game_.traits().splits;
        std::vector<std::pair<State, bool>> stack;  // and whether it is being left
        std::ranges::for_each(start.parts, [&](const Literal& part) {
            stack.push_back({{{part}, start.mover}, false});
        });
        while (!stack.empty()) {
            const auto [state, is_left] = std::move(stack.back());
            stack.pop_back();
            const bool has_mover = takes_turns_ && game_.traits().partizan;
            const auto [seen, is_new] = is_open_.try_emplace(
                std::to_string(has_mover ? 1 + static_cast<int>(state.mover) : 0) +
                    to_string(state.parts[0]),
                true);
            if (!is_new && seen->second && !is_left) {
                throw Stuck{tr("Play need not end: it can come back to {}.",
                               abridged(game_.describe(state)))};
            }
            if (!is_new) {
                seen->second = false;
                continue;
            }
            memory_.add(bytes_of_a_position + 2 * seen->first.size());
            stack.emplace_back(state, true);
            for (const Player mover : {Player::left, Player::right}) {
                if (has_mover ? mover != state.mover
                              : (mover == Player::right && !game_.traits().partizan)) {
                    continue;
                }
                const State here{state.parts, mover};
                const std::vector<Play> plays = game_.plays(here, plays_left + 1);
                if (plays.empty() && game_.traits().results) {
                    game_.search().outcome(here);  // result() may raise
                }
                for (const Play& play : plays) {
                    if (plays_left-- == 0) {
                        return false;
                    }
                    for (const Literal& part : play.into) {
                        stack.push_back({{{part}, after(here, play).mover}, false});
                    }
                }
            }
        }
        return true;
    }

private:
    Game& game_;
    Charge memory_;
    bool takes_turns_ = true;
    std::unordered_map<std::string, bool> is_open_;
};

}  // namespace

std::optional<std::uint64_t> exhaust_play(DomainJob& job) {
    GameOverDomain& games = job.games();
    const Selection selection = games.space().select(
        {.most_exhausted = most_cases, .samples = 1, .counts_cases = true, .sieve = &games.sieve()},
        games.budget());
    std::size_t plays_left = most_plays;
    std::optional<Walk> walk;
    const Case* last = nullptr;
    for (const Case& one : selection.sampled ? std::span<const Case>() : selection.cases) {
        if (games.admits(one)) {
            const State state = games.state_of(one);
            if (last == nullptr || !games.space().same_parameters(*last, one)) {
                walk.emplace(games);
            }
            last = &one;
            if (games.game().traits().may_not_end && !walk->from(state, plays_left)) {
                return std::nullopt;
            }
        }
    }
    return selection.sampled ? std::nullopt : std::optional(most_cases);
}

}  // namespace bouton::proofs
