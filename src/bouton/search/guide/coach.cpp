#include "bouton/search/guide/coach.hpp"

#include <cmath>
#include <deque>

#include "bouton/base/error.hpp"
#include "bouton/platform/thread_pool.hpp"
#include "bouton/search/guide/playout.hpp"

namespace bouton::guide {

namespace {

/// The threads blend their networks after this many positions each.
constexpr std::uint64_t lesson = 2048;
constexpr std::size_t lessons_at_once = 8;
constexpr float share_of_random_moves = 0.1F;
/// How much a position learns from the rest of the game, rather than from the next forecast.
constexpr float hindsight = 0.7F;
constexpr float last_rate = 0.05F;

}  // namespace

/// One thread's games, and its copy of the network.
class Coach::Pupil {
public:
    Pupil(Coach& coach, Rules& rules, Budget& budget, Targets targets)
        : forecaster(coach.forecaster_),
          target(coach.target_),
          coach_(coach),
          targets_(targets),
          game_(rules, budget, ++coach.seeds_) {}

    /// Returns the positions that it has met.
    std::uint64_t play(float rate) {
        const auto least = static_cast<float>(targets_.least);
        target = std::clamp(target, least - 0.49F, static_cast<float>(targets_.most) + 0.49F);
        const float jitter = (game_.fraction() - game_.fraction()) * coach_.spread_;
        const std::int64_t aim =
            std::clamp<std::int64_t>(std::llround(target + jitter), targets_.least, targets_.most);
        const std::optional<bool> is_reached = descend(aim);
        if (is_reached) {
            const bool has_won = *is_reached == (turns_[length_ - 1].query.side == 0);
            target += (has_won ? 1.0F : -1.0F) * coach_.spread_ / 64;
            ascend(*is_reached, rate);
        }
        return length_;
    }

    Forecaster forecaster;
    float target;
    std::exception_ptr thrown;

private:
    struct Turn {
        Query query;
        std::size_t count;
        std::size_t pick;
        bool again;
        std::array<Forecast, Playout::most_options> moves;
    };

    /// Returns whether the last player reached the target; or nothing if the game did not end.
    std::optional<bool> descend(std::int64_t aim) {
        game_.start(coach_.root_, coach_.mover_);
        Query query{.pattern = {}, .side = 0, .target = aim};
        for (length_ = 0; length_ < turns_.size();) {
            Turn& turn = turns_[length_++];
            turn.query = query;
            if (const auto hint = coach_.uses_bounds_ && length_ > 1 ? game_.hint_for(query.target)
                                                                     : std::nullopt) {
                return hint;
            }
            const std::span<const Playout::Option> options = game_.list_options();
            if (game_.ending() >= query.target || options.empty()) {
                return game_.ending() >= query.target;
            }
            for (std::size_t i = 0; i < options.size(); ++i) {
                const Playout::Option& option = options[i];
                queries_[i] = query.after(forecaster.pattern_of(option.position), option.points,
                                          option.again);
            }
            choose(turn, options);
            query = queries_[turn.pick];
            game_.play(options[turn.pick]);
        }
        return std::nullopt;
    }

    void choose(Turn& turn, std::span<const Playout::Option> options) {
        const std::size_t count = turn.count = options.size();
        const std::span<const Query> queries(queries_.data(), count);
        std::array<float, Playout::most_options> surplus;  // NOLINT(*-member-init)
        forecaster.forecast(queries, turn.moves.data(), surplus.data());
        float least = INFINITY;
        float mean = 0;
        turn.pick = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const float price = (turn.moves[i] = turn.moves[i].for_mover(options[i].again)).price();
            turn.pick = price < least ? i : turn.pick;
            least = std::min(least, price);
            mean += surplus[i] = price - surplus[i];
        }
        for (std::size_t i = 0; i < count; ++i) {
            surplus[i] -= mean / static_cast<float>(count);
        }
        forecaster.learn_habits(queries, surplus.data());
        if (game_.fraction() < share_of_random_moves) {
            turn.pick = game_.below(count);
        } else if (game_.fraction() > chance_of(turn.moves[turn.pick].odds)) {
            float total = 0;
            for (std::size_t i = 0; i < count; ++i) {
                surplus[i] = total += rough_exp(turn.moves[i].refutation);
            }
            const float point = game_.fraction() * total;
            for (turn.pick = 0; turn.pick + 1 < count && surplus[turn.pick] < point;) {
                ++turn.pick;
            }
        }
        turn.again = options[turn.pick].again;
    }

    void ascend(bool is_reached, float rate) {
        float chance = is_reached ? 1 : 0;
        Forecast truth{};
        for (std::size_t ply = length_ - 1;; --ply) {
            const Forecast before = forecaster.learn(turns_[ply].query, chance, truth, rate);
            if (ply == 0) {
                return;
            }
            const float trust = ply + 1 == length_ ? 1 : hindsight;
            const auto towards = [](float from, float to, float share) {
                return from + (to - from) * share;
            };
            const float likely =
                std::clamp(towards(chance_of(before.odds), chance, trust), 0.001F, 0.999F);
            Turn& turn = turns_[ply - 1];
            turn.moves[turn.pick] =
                Forecast{.odds = rough_log(likely / (1 - likely)),
                         .proof = towards(before.proof, truth.proof, trust * chance),
                         .refutation =
                             towards(before.refutation, truth.refutation, trust * (1 - chance))}
                    .for_mover(turn.again);
            float least = INFINITY;
            float odds = -INFINITY;
            float all = 1;
            for (const Forecast& move : std::span(turn.moves).first(turn.count)) {
                const float price = move.price();
                truth.proof = price < least ? move.proof : truth.proof;
                least = std::min(least, price);
                odds = std::max(odds, move.odds);
                all += rough_exp(std::max(move.refutation, 0.0F));
            }
            chance = chance_of(odds);
            truth.proof = rough_log(1 + rough_exp(std::max(truth.proof, 0.0F)));
            truth.refutation = rough_log(all);
        }
    }

    const Coach& coach_;
    Targets targets_;
    Playout game_;
    std::array<Query, Playout::most_options> queries_{};
    std::vector<Turn> turns_{Playout::longest};
    std::size_t length_ = 0;
};

Coach::Coach(Rules& rules, Position root, Player mover, const GameProfile& profile,
             bool uses_bounds, Budget& budget)
    : rules_(rules),
      root_(root),
      mover_(mover),
      uses_bounds_(uses_bounds),
      budget_(budget),
      forecaster_(root, profile.spread),
      spread_(profile.spread) {}

std::int64_t Coach::train(std::uint64_t positions, Targets targets) {
    const std::atomic<bool> dismissed = false;
    std::deque<Budget> budgets;
    std::vector<std::shared_ptr<Rules>> copies;
    std::deque<Pupil> pupils;
    std::vector<Forecaster*> networks{
        &pupils.emplace_back(*this, rules_, budget_, targets).forecaster};
    while (pupils.size() < std::min<std::size_t>(budget_.threads(), lessons_at_once)) {
        Budget& own = budgets.emplace_back(budget_, dismissed);
        if (!copies.emplace_back(rules_.for_thread(own))) {
            break;
        }
        networks.push_back(&pupils.emplace_back(*this, *copies.back(), own, targets).forecaster);
    }
    ThreadPool pool(static_cast<unsigned>(pupils.size()));
    const std::uint64_t rounds = 1 + positions / (lesson * pupils.size());
    float mean_target = target_;
    for (std::uint64_t round = 0; round < rounds; ++round) {
        const float rate =
            1 - (1 - last_rate) * static_cast<float>(round) / static_cast<float>(rounds);
        std::atomic<std::uint64_t> met = 0;
        pool.run(pupils.size(), [&](std::size_t /*index*/, std::size_t worker) {
            Pupil& pupil = pupils[worker];
            try {
                while (!pupil.thrown && met < lesson * pupils.size()) {
                    met += pupil.play(rate);
                }
            } catch (...) {
                pupil.thrown = std::current_exception();
            }
        });
        // As in the search, a helper that throws just leaves.
        if (pupils[0].thrown) {
            std::rethrow_exception(pupils[0].thrown);
        }
        budget_.poll();
        Forecaster::blend(networks);
        mean_target +=
            (pupils[0].target - mean_target) / std::min(static_cast<float>(round + 1), 8.0F);
    }
    forecaster_ = pupils[0].forecaster;
    target_ = mean_target;
    return std::clamp<std::int64_t>(std::llround(target_), targets.least, targets.most);
}

}  // namespace bouton::guide
