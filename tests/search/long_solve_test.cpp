// The guide, null windows, the scratch table and hints, held against a naive minimax on seeded
// random board games.
#include <gtest/gtest.h>

#include <unordered_map>

#include "bouton/base/error.hpp"
#include "bouton/search/minimax/minimax.hpp"
#include "bouton/search/tables/position_table.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

constexpr Word cells = 10;
/// Short enough for a small game to have several rounds.
constexpr Minimax::Schedule hasty{.plain_nodes = 64,
                                  .first_lessons = 200,
                                  .nodes_for_a_lesson = 1,
                                  .large_table = 200,
                                  .nodes_without_bounds = 20};

/// The players take turns to place a stone. A hash says which moves end the game, which give
/// another turn, what they earn, and what a full board is worth. A board is the mover's stones
/// above the other's.
class PlacementGame final : public Rules {
public:
    PlacementGame(const Traits& traits, Word seed, std::size_t width)
        : Rules(traits), seed_(seed), width_(width) {}

    std::vector<Word> words_of(Word board) const {
        std::vector<Word> words(width_, board << 8);
        words[0] = board;
        return words;
    }
    Literal literal_of(Position position) override { return Literal::of(position[0]); }

    void moves(Position position, Player mover, Moves& out) override {
        Budget budget;
        for (const Option& option : options(position[0], mover)) {
            Words parts(&budget);
            if (!option.ending) {
                append_position(parts, words_of(option.board));
            }
            if (!out.add(Move{{parts}, option.ending, {.small = option.points}, option.again})) {
                return;
            }
        }
    }
    Score result(Position position, Player /*mover*/) override { return final(position[0]); }
    bool wins_at_once(Position position, Player mover) override {
        ++looks_for_wins;
        return std::ranges::count(options(position[0], mover), Outcome::win, &Option::ending) > 0;
    }
    std::int64_t order_hint(Position position) override {
        return static_cast<std::int64_t>(hash(position[0], 5));
    }
    /// The truth, with one or both bounds left out. Requires that naive() has met the position.
    ScoreRange bounds_hint(Position position, Player mover) override {
        Score truth = known_.at(key_of(position[0], mover)).score;
        truth = lies && hash(position[0], 6) % 16 == 0 ? -truth : truth;
        const Word kind = hash(position[0], 7) % 8;
        return {.least = kind < 2 ? truth : Score(Outcome::loss),
                .most = kind % 4 == 1 ? truth : Score(Outcome::win)};
    }

    Judgement naive(Word board, Player mover) {
        if (const auto found = known_.find(key_of(board, mover)); found != known_.end()) {
            return found->second;
        }
        const auto rank = [](const Judgement& verdict) {
            return std::pair(verdict.score, -static_cast<int>(verdict.score.outcome()) *
                                                static_cast<int>(verdict.plies));
        };
        std::optional<Judgement> best;
        for (const Option& option : options(board, mover)) {
            Judgement worth{.score = Score(option.ending.value_or(Outcome::draw))};
            if (!option.ending) {
                worth = naive(option.board, option.again ? mover : opponent(mover));
                worth.score = option.again ? worth.score : -worth.score;
            }
            worth.score = worth.score + Integer(option.points);
            ++worth.plies;
            best = !best || rank(worth) > rank(*best) ? worth : best;
        }
        return known_[key_of(board, mover)] = best.value_or(Judgement{.score = final(board)});
    }

    std::atomic<std::uint64_t> looks_for_wins = 0;  // which only a long search takes
    bool lies = false;
    bool earns_points = false;

private:
    struct Option {
        Word board;
        std::optional<Outcome> ending;
        bool again;
        std::int64_t points;
    };

    Word key_of(Word board, Player mover) const {
        return 2 * board + (traits().partizan ? static_cast<Word>(mover) : 0);
    }
    Word hash(Word key, Word salt) const {
        return PositionTable::Key(std::array{key, seed_, salt}).hash >> 8;
    }
    Score final(Word board) const {
        const auto number = static_cast<std::int64_t>(hash(board, 0) % 21) - 10;
        return traits().scoring ? Score(Integer(number)) : Score(outcome_of_sign(number / 6));
    }

    std::vector<Option> options(Word board, Player mover) const {
        std::vector<Option> list;
        const Word mine = board >> cells;
        const Word theirs = board % (1 << cells);
        for (Word cell = 1; cell < 1 << cells; cell *= 2) {
            const Word luck = hash(key_of(board, mover), cell << 8);
            const bool again = traits().scoring && luck % 7 == 0;
            const bool ends = luck / 7 % 24 == 0 && std::popcount(board) > 5;
            if (((mine | theirs) & cell) == 0) {
                list.push_back({again ? board | cell << cells : theirs << cells | mine | cell,
                                ends ? std::optional(static_cast<Outcome>(
                                           static_cast<int>(luck / 168 % 3) - 1))
                                     : std::nullopt,
                                again && !ends,
                                earns_points ? static_cast<std::int64_t>(luck / 1000 % 4) : 0});
            }
        }
        return list;
    }

    Word seed_;
    std::size_t width_;
    std::unordered_map<Word, Judgement> known_;
};

Judgement solve_hastily(PlacementGame& rules, Goal goal, const Limits& limits) {
    Budget budget(limits);
    Lookout lookout;
    return Minimax(rules,
                   {.goal = goal, .uses_bounds = rules.traits().hints_bounds, .schedule = hasty},
                   budget, lookout)
        .solve(rules.words_of(0), Player::left);
}

TEST(LongSolve, NoGuideAndNoHintChangesAnAnswer) {
    int guided = 0;
    for (Word seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto goal = static_cast<Goal>(seed % 3);
        PlacementGame rules({.partizan = random.one_in(2),
                             .scoring = goal == Goal::score,
                             .endings = true,
                             .results = true,
                             .hints_order = random.one_in(3),
                             .hints_bounds = seed % 2 == 0},
                            seed, 1 + random.below(3));
        rules.earns_points = goal == Goal::score && seed % 4 < 2;
        const Judgement truth = rules.naive(0, Player::left);
        for (const Limits& limits :
             {Limits{.threads = 1}, {.threads = 3}, {.threads = 1, .max_memory = 150'000}}) {
            const Judgement found = solve_hastily(rules, goal, limits);
            ASSERT_EQ(found.score, truth.score);
            ASSERT_TRUE(goal != Goal::plies || truth.score.finite() || found.plies == truth.plies);
        }
        guided += rules.looks_for_wins > 0 ? 1 : 0;
    }
    EXPECT_GE(guided, 18);
}

TEST(LongSolve, RefusesBoundsThatAreWrongNowAndThen) {
    int refused = 0;
    for (Word seed = 0; seed < 4; ++seed) {
        PlacementGame rules(
            {.scoring = true, .endings = true, .results = true, .hints_bounds = true}, seed, 1);
        const Score truth = rules.naive(0, Player::left).score;
        rules.lies = true;
        try {
            EXPECT_EQ(solve_hastily(rules, Goal::score, {.threads = 1}).score, truth);
        } catch (const InputError&) {
            ++refused;
        }
    }
    EXPECT_GE(refused, 3);
}

}  // namespace
}  // namespace bouton
