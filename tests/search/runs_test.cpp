// Runs of moves, which the Grundy search takes at once, against the same moves one by one.
#include <gtest/gtest.h>

#include <set>

#include "bouton/search/dense/grundy_search.hpp"
#include "bouton/search/dense/mark_run.hpp"
#include "support/numbered_game.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

/// From each heap, a few runs of smaller heaps or of pairs of them. Heap n has the key n * spread.
class RunRules final : public NumberedRules {
public:
    RunRules(std::size_t heaps, Word spread, Random& random)
        : NumberedRules({.splits = true}), runs_(heaps), spread_(spread) {
        for (Word heap = 1; heap < heaps; ++heap) {
            runs_[heap].resize(1 + random.below(3));
            for (Run& run : runs_[heap]) {
                const Word stride = 1 + random.below(2);
                run = {.count = random.below(2 * heap / stride) % (heap / stride + 1),
                       .parts = 1 + random.below(2)};
                run.count = random.one_in(2) ? heap / stride : run.count;
                for (std::size_t part = 0; part < run.parts; ++part) {
                    const bool rising = random.one_in(2);
                    run.first[part] = (rising ? 0 : heap - 1) * spread;
                    run.step[part] = (rising ? stride : 0 - stride) * spread;
                }
            }
        }
    }

    void moves(Position heap, Player /*mover*/, Moves& out) override {
        std::ranges::all_of(runs_[heap[0] / spread_], [&](const Run& run) { return out.add(run); });
    }

    std::vector<std::uint64_t> naive_values() const {
        std::vector<std::uint64_t> values;
        for (const std::vector<Run>& runs : runs_) {
            std::set<std::uint64_t> seen;
            for (const Run& run : runs) {
                for (std::uint64_t i = 0; i < run.count; ++i) {
                    const auto value = [&](std::size_t part) {
                        return values[(run.first[part] + i * run.step[part]) / spread_];
                    };
                    seen.insert(value(0) ^ (run.parts == 2 ? value(1) : 0));
                }
            }
            for (values.push_back(0); seen.contains(values.back());) {
                ++values.back();
            }
        }
        return values;
    }

private:
    std::vector<std::vector<Run>> runs_;
    Word spread_;
};

TEST(Runs, GiveTheValuesOfTheirMovesInArraysAndInHashTables) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const Word spread = std::array<Word, 3>{1, 37, Word{1} << 40}[seed % 3];
        RunRules rules(700, spread, random);
        const std::vector<std::uint64_t> expected = rules.naive_values();
        Budget budget;
        Lookout lookout;
        GrundySearch search(rules, budget, lookout);
        for (std::size_t heap = expected.size(); heap-- > 0;) {
            ASSERT_EQ(search.value(Position(std::array{heap * spread})).nimber, expected[heap])
                << seed;
        }
    }
}

TEST(Runs, AreMarkedWithCodesOfEveryWidthUpToTheFirstThatIsMissing) {
    for (std::uint64_t bytes = 1; bytes <= 4; ++bytes) {
        const std::array<std::uint64_t, 6> codes{5, 2, 9, 0, 3, 4};
        std::array<std::byte, 32> table{};
        for (std::size_t key = 0; key < codes.size(); ++key) {
            table[key * bytes] = static_cast<std::byte>(codes[key]);
        }
        std::array<std::uint16_t, 10> marks{};
        const Marking marking{.codes = table.data(),
                              .keys = 5,
                              .code_bytes = bytes,
                              .code_mask = (std::uint64_t{1} << 8 * bytes) - 1,
                              .marks = marks.data(),
                              .stamp = 1};
        bouton::Run run{.count = 6, .step = {1}};
        EXPECT_EQ(mark_run(marking, run, 100), 3);
        run.advance(1);
        EXPECT_EQ(mark_run(marking, run, 100), 1);
        EXPECT_EQ(run.first[0], 5);
        EXPECT_EQ(marks, (std::array<std::uint16_t, 10>{0, 0, 1, 1, 0, 1, 0, 0, 0, 1}));
    }
}

}  // namespace
}  // namespace bouton
