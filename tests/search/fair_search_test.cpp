// The fair search, cut short at every size, against a naive solver on seeded random graphs.
#include "bouton/search/cycles/fair_search.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "bouton/base/error.hpp"
#include "support/numbered_game.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

constexpr Word core_size = 40;

/// Keys from core_size on are an endless tree. Some positions of the core fault after their moves.
class BranchingGame final : public NumberedRules {
public:
    BranchingGame(Random& random, bool has_faults)
        : NumberedRules(
              {.partizan = random.one_in(2), .misere = random.one_in(2), .endings = true}) {
        for (Word node = 0; node < 2 * core_size; ++node) {
            std::vector<Exit>& exits = exits_.emplace_back(random.below(4));
            for (Exit& exit : exits) {
                exit.next = random.one_in(6) ? core_size : random.below(core_size);
                exit.ending = random.one_in(12)
                                  ? std::optional(outcome_of_sign(random.between(-1, 1)))
                                  : std::nullopt;
            }
            is_faulty_.push_back(has_faults && random.one_in(20));
        }
    }

    /// By trying one more ply at a time. The endless tree, and what a fault hides, are draws.
    std::vector<Finish> naive_finishes() const {
        std::vector<Finish> finishes(exits_.size());
        for (std::uint64_t plies = 0; plies <= exits_.size(); ++plies) {
            const std::vector<Finish> before = finishes;
            for (std::size_t at = 0; at < exits_.size(); ++at) {
                Outcome best =
                    is_faulty_[at] ? Outcome::draw : (exits_[at].empty() ? stuck() : Outcome::loss);
                for (const Exit& exit : exits_[at]) {
                    const Outcome worth =
                        exit.next == core_size
                            ? Outcome::draw
                            : -before[index(exit.next, at % 2 == 0 ? Player::right : Player::left)]
                                   .outcome;
                    best = std::max(best, plies == 0 ? Outcome::draw : exit.ending.value_or(worth));
                }
                if (before[at].outcome == Outcome::draw && best != Outcome::draw) {
                    finishes[at] = {.outcome = best, .plies = plies};
                }
            }
        }
        return finishes;
    }

    std::size_t index(Word position, Player mover) const {
        return 2 * position + (traits().partizan && mover == Player::right ? 1 : 0);
    }

private:
    struct Exit {
        Word next = 0;
        std::optional<Outcome> ending;
    };

    Outcome stuck() const { return traits().misere ? Outcome::win : Outcome::loss; }

    void moves(Position position, Player mover, Moves& out) override {
        const Word from = position[0];
        const Word wider = from < Word{1} << 60 ? 2 * from : from + 1;
        const std::vector<Exit> tree{{.next = wider}, {.next = wider + 1}};
        for (const Exit& exit : from < core_size ? exits_[index(from, mover)] : tree) {
            if (!(exit.ending ? out.add(Move{.ending = exit.ending}) : out.add(exit.next))) {
                return;
            }
        }
        if (from < core_size && is_faulty_[index(from, mover)]) {
            throw InputError("a fault");
        }
    }

    std::vector<std::vector<Exit>> exits_;
    std::vector<bool> is_faulty_;
};

TEST(FairSearch, FindsEveryFiniteProofAndNoOther) {
    Random random(1);
    std::size_t proofs = 0;
    for (int round = 0; round < 150; ++round) {
        BranchingGame game(random, round % 2 == 0);
        const std::vector<Finish> finishes = game.naive_finishes();
        Budget budget;
        FairSearch search(game, [](Position, Player) { return Outcome::draw; }, budget);
        for (Word root = 0; root < core_size; root += 4) {
            const Player mover = random.one_in(2) ? Player::left : Player::right;
            const Outcome exact = finishes[game.index(root, mover)].outcome;
            const std::int64_t most = exact == Outcome::draw ? 1 << 9 : 1 << 22;
            for (std::int64_t steps = 4;
                 steps <= most &&
                 !search.seek_proof({&root, 1}, mover, steps, round % 3 * steps);) {
                steps *= 2;
            }
            ASSERT_EQ(search.proof({&root, 1}, mover).outcome, exact) << round << " " << root;
            proofs += exact != Outcome::draw ? 1 : 0;
        }
    }
    EXPECT_GT(proofs, 500U);
}

TEST(FairSearch, KeepsOnlyFinishesThatAreExact) {
    Random random(2);
    std::size_t long_ones = 0;
    for (int round = 0; round < 300; ++round) {
        BranchingGame game(random, false);
        const std::vector<Finish> finishes = game.naive_finishes();
        Budget budget;
        FairSearch search(game, [](Position, Player) { return Outcome::draw; }, budget);
        const Word root = random.below(core_size);
        const bool ends = finishes[game.index(root, Player::left)].outcome != Outcome::draw;
        for (std::int64_t steps = 4; steps <= (ends ? 1 << 22 : 1 << 10) &&
                                     !search.seek_finish({&root, 1}, Player::left, steps);) {
            steps += steps / 2;
        }
        ASSERT_TRUE(!ends || search.finish({&root, 1}, Player::left)) << round;
        for (Word position = 0; position < core_size; ++position) {
            for (const Player mover : {Player::left, Player::right}) {
                const Finish exact = finishes[game.index(position, mover)];
                const Finish found = search.finish({&position, 1}, mover).value_or(exact);
                ASSERT_EQ(found.outcome, exact.outcome) << round << " " << position;
                ASSERT_EQ(found.plies, exact.plies) << round << " " << position;
                long_ones += search.finish({&position, 1}, mover) && found.plies >= 3 ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(long_ones, 50U);
}

}  // namespace
}  // namespace bouton
