// Retrograde analysis against a naive solver on seeded random graphs, with every amount of memory.
#include "bouton/search/cycles/retrograde.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "bouton/base/error.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

/// Its moves are hashed from the seed, so it may be large. A position is its number, perhaps
/// scrambled over the whole word, and then up to `width` - 1 words of any size that follow from it.
class TangledRules final : public Rules {
public:
    struct Shape {
        Traits traits;
        Word seed = 0;
        Word size = 100;
        Word most_moves = 4;
        Word reach = 100;  // a small one makes long games
        Word ends_one_in = 20;
        Word width = 1;
        bool is_scrambled = true;
    };
    struct Exit {
        Word next = 0;
        std::optional<Outcome> ending;
    };

    explicit TangledRules(const Shape& shape) : Rules(shape.traits), shape_(shape) {}

    /// Runs before the moves of each position are listed.
    std::function<void(Word)> on_listing;

    std::vector<Word> words_of(Word number) const {
        std::vector<Word> words{shape_.is_scrambled ? number * factor : number};
        for (Word i = hash(number, 0) % shape_.width; i > 0; --i) {
            words.push_back(hash(number, i) >> (number + i) % 64);
        }
        return words;
    }

    std::vector<Exit> exits(Word number, Player mover) const {
        const Word own = hash(number, traits().partizan && mover == Player::right ? 101 : 100);
        std::vector<Exit> all(own % shape_.ends_one_in == 0 ? 0
                                                            : 1 + (own >> 32) % shape_.most_moves);
        for (Word i = 0; i < all.size(); ++i) {
            const Word bits = hash(own, i);
            all[i].next = (number + shape_.size - 1 + bits % shape_.reach) % shape_.size;
            if (traits().endings && (bits >> 32) % (2 * shape_.ends_one_in) == 0) {
                all[i].ending = outcome_of_sign(static_cast<int>(hash(bits, 0) % 3) - 1);
            }
        }
        return all;
    }

    void moves(Position position, Player mover, Moves& out) override {
        const Word number = number_of(position);
        EXPECT_TRUE(std::ranges::equal(position, words_of(number)));
        if (on_listing) {
            on_listing(number);
        }
        std::ranges::all_of(exits(number, mover), [&](const Exit& exit) {
            return exit.ending ? out.add(Move{.ending = exit.ending})
                               : out.add(words_of(exit.next));
        });
    }
    Score result(Position position, Player mover) override {
        return traits().results
                   ? Score(outcome_of_sign(static_cast<int>(hash(position[0], 7) % 3) - 1))
                   : Rules::result(position, mover);
    }
    Literal literal_of(Position position) override { return Literal::of(number_of(position)); }

    /// By trying one more ply at a time. The index is twice the number, plus 1 if Right moves.
    std::vector<Finish> naive_finishes() {
        std::vector<Finish> finishes(2 * shape_.size);
        std::vector<std::vector<Exit>> lists;
        for (Word at = 0; at < finishes.size(); ++at) {
            if (lists.emplace_back(exits(at / 2, both_players[at % 2])).empty()) {
                finishes[at].outcome = result(words_of(at / 2), both_players[at % 2]).outcome();
            }
        }
        for (std::uint64_t plies = 1, found = 1; std::exchange(found, 0) != 0; ++plies) {
            const std::vector<Finish> before = finishes;
            for (Word at = 0; at < finishes.size(); ++at) {
                if (before[at].outcome != Outcome::draw || lists[at].empty()) {
                    continue;
                }
                Outcome best = Outcome::loss;
                for (const Exit& exit : lists[at]) {
                    best = std::max(
                        best, exit.ending.value_or(-before[2 * exit.next + 1 - at % 2].outcome));
                }
                if (best != Outcome::draw) {
                    finishes[at] = {.outcome = best, .plies = plies};
                    ++found;
                }
            }
        }
        return finishes;
    }

private:
    static constexpr Word factor = 0xaaaa'aaaa'aaaa'aaab;  // a third, modulo 2^64

    Word number_of(Position position) const { return position[0] * (shape_.is_scrambled ? 3 : 1); }
    Word hash(Word a, Word b) const {
        Word word = a + (b + shape_.seed) * 0x2545'f491'4f6c'dd1d;
        for (int round = 0; round < 3; ++round) {
            word = (word ^ word >> 29) * 0xd6e8'feb8'6659'fd93;
        }
        return word ^ word >> 32;
    }

    Shape shape_;
};

TangledRules::Shape tangle_of(Random& random, Word size) {
    return {.traits = {.partizan = random.one_in(2),
                       .misere = random.one_in(3),
                       .endings = random.one_in(2),
                       .results = random.one_in(3)},
            .seed = random.word(),
            .size = size,
            .most_moves = 1 + random.below(5),
            .reach = random.one_in(2) ? size : 4 + random.below(8),
            .ends_one_in = 4 + random.below(100),
            .width = random.one_in(2) ? 1 : 1 + random.below(4),
            .is_scrambled = random.one_in(2)};
}

/// Returns how many positions the search knows.
std::uint64_t expect_exact(TangledRules& rules, const Retrograde& search) {
    const std::vector<Finish> finishes = rules.naive_finishes();
    std::uint64_t known = 0;
    for (Word at = 0; at < finishes.size() && !testing::Test::HasFailure(); ++at) {
        if (const auto found = search.known(rules.words_of(at / 2), both_players[at % 2])) {
            EXPECT_EQ(found->outcome, finishes[at].outcome) << at;
            EXPECT_EQ(found->plies, finishes[at].plies) << at;
            ++known;
        }
    }
    return known;
}

TEST(Retrograde, AgreesWithANaiveSolverFromManyRootsWithAnyMemory) {
    Random random(1);
    Lookout unposted;
    for (int round = 0; round < 240; ++round) {
        const Word size = 1 + random.below(round % 8 == 0 ? 3000 : 200);
        TangledRules rules(tangle_of(random, size));
        Budget budget({.threads = 1 + static_cast<unsigned>(round % 2)});
        {
            Retrograde search(rules, budget, unposted,
                              round % 3 == 0 ? 1 << 30 : random.below(size * 40));
            for (int i = 0; i < 12; ++i) {
                ASSERT_TRUE(search.finish(rules.words_of(random.below(size)),
                                          both_players[random.below(2)]));
            }
            ASSERT_GT(expect_exact(rules, search), 0U) << round;
        }
        ASSERT_EQ(budget.memory_used(), 0U);
    }
}

TEST(Retrograde, ThreadsChangeNothing) {
    Random random(2);
    Lookout unposted;
    for (unsigned round = 0; round < 4; ++round) {
        TangledRules::Shape shape = tangle_of(random, 60'000);
        shape.reach = shape.size;
        shape.most_moves = 9;
        shape.ends_one_in = 8;
        TangledRules rules(shape);
        // A helper may fail at any time, which only costs time.
        rules.on_listing = [leader = std::this_thread::get_id()](Word number) {
            if (number % 5000 == 0 && std::this_thread::get_id() != leader) {
                throw Interrupted();
            }
        };
        Word root = 0;
        while (rules.exits(root, Player::left).size() < 5) {
            ++root;
        }
        Budget budget({.threads = 2 + round});
        Retrograde search(rules, budget, unposted, round == 0 ? 1 << 30 : 1 << 16);
        search.finish(rules.words_of(root), Player::left);
        ASSERT_GT(expect_exact(rules, search), shape.size);
    }
}

TEST(Retrograde, ReportsTheSameFaultOnAnyNumberOfThreads) {
    Lookout unposted;
    TangledRules rules({.size = 400'000, .most_moves = 9, .reach = 400'000});
    std::vector<Word> order;
    rules.on_listing = [&](Word number) {
        order.push_back(number);
        if (order.size() == 80'000) {
            throw LimitError("enough");
        }
    };
    Budget alone({.threads = 1});
    EXPECT_THROW(Retrograde(rules, alone, unposted).finish(rules.words_of(1), Player::left),
                 LimitError);
    std::vector<bool> is_faulty(400'000);
    for (std::size_t i = 70'000; i < order.size(); i += 100) {
        is_faulty[order[i]] = true;
    }
    rules.on_listing = [&](Word number) {
        if (is_faulty[number]) {
            throw InputError(std::to_string(number));
        }
    };
    Budget shared({.threads = 4});
    try {
        Retrograde(rules, shared, unposted).finish(rules.words_of(1), Player::left);
        ADD_FAILURE();
    } catch (const InputError& error) {
        EXPECT_EQ(error.what(), std::to_string(order[70'000]));
    }
}

TEST(Retrograde, KeepsOnlyWhatIsExactWhenTheRulesGiveUpOrRenumber) {
    Random random(3);
    Lookout unposted;
    std::uint64_t known = 0;
    for (int round = 0; round < 300; ++round) {
        TangledRules::Shape shape = tangle_of(random, 300);
        shape.ends_one_in = 5;
        TangledRules rules(shape);
        Budget budget({.threads = 1});
        Retrograde search(rules, budget, unposted, round % 2 == 0 ? Retrograde::all_cheap : 0);
        rules.on_listing = [&](Word number) {
            if (number % 40 == 39) {
                throw GaveUp();
            }
            if (random.one_in(1000)) {
                throw Renumbered();
            }
        };
        for (int i = 0; i < 6; ++i) {
            try {
                search.finish(rules.words_of(random.below(shape.size)), Player::left);
            } catch (const Renumbered&) {  // NOLINT(bugprone-empty-catch): it only ends this one
            }
        }
        known += expect_exact(rules, search);
    }
    EXPECT_GT(known, 1000U);
}

/// The only end is 0, and each other position may step towards it or, if it is odd, start again.
class LadderRules final : public Rules {
public:
    explicit LadderRules(Word top) : Rules({}), top_(top) {}

    void moves(Position position, Player /*mover*/, Moves& out) override {
        if (position[0] != 0 && out.add(position[0] - 1) && position[0] % 2 == 1) {
            out.add(top_);
        }
    }
    Literal literal_of(Position position) override { return Literal::of(position[0]); }

private:
    Word top_;
};

TEST(Retrograde, ListsADeepGameOnlyAFewTimes) {
    constexpr Word top = 100'001;
    Lookout unposted;
    for (const std::uint64_t cheap_bytes : {1U << 20, 0U}) {
        LadderRules rules(top);
        Budget budget;
        Retrograde search(rules, budget, unposted, cheap_bytes);
        EXPECT_EQ(search.finish({&top, 1}, Player::left).value_or(Finish()).plies, top);
        EXPECT_LE(budget.positions(), (cheap_bytes == 0 ? 4 : 1) * (top + 1));
    }
}

/// Some moves of each position, to numbers that are spread over a word.
class ScatteredRules final : public Rules {
public:
    static constexpr Word size = 1 << 20;
    static constexpr Word spread = 0x7'6543'210f;

    ScatteredRules() : Rules({}) {}

    void moves(Position position, Player /*mover*/, Moves& out) override {
        Word bits = position[0] + 1;
        for (Word left = position[0] % 5 == 1 ? 0 : 3; left > 0; --left) {
            bits = (bits ^ bits >> 29) * 0xd6e8'feb8'6659'fd93;
            out.add((bits >> 32) % size * spread);
        }
    }
    Literal literal_of(Position position) override { return Literal::of(position[0]); }
};

TEST(Retrograde, TakesFewBytesAPositionAndStopsAtTheMemoryLimit) {
    constexpr Word root = 0;
    Lookout unposted;
    ScatteredRules rules;
    Budget budget({.threads = 1});
    Retrograde search(rules, budget, unposted, 1 << 20);
    search.finish({&root, 1}, Player::left);
    EXPECT_GT(search.stored(), ScatteredRules::size * 3 / 4);
    EXPECT_LE(budget.peak_memory(), 13 * search.stored());

    Budget small({.max_memory = 1 << 20});
    EXPECT_THROW(Retrograde(rules, small, unposted).finish({&root, 1}, Player::left), LimitError);
    EXPECT_EQ(small.memory_used(), 0U);
}

}  // namespace
}  // namespace bouton
