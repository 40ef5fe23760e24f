// Every search, held against naive solvers on seeded random graphs.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/numbered_game.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

struct Arrow {
    std::vector<Word> parts;
    std::optional<Outcome> ending;
    Integer points;
    bool again = false;
};

struct GraphShape {
    Traits traits;
    std::size_t size = 12;
    std::size_t most_moves = 4;
    std::size_t reach = 12;  // a small one makes long lines
    bool cycles = false;
    bool draws = false;
    std::uint64_t point_bits = 4;
    std::size_t width = 1;
};

/// A game given by the lists of its moves. Without cycles, they lead to smaller keys.
class GraphRules final : public NumberedRules {
public:
    GraphRules(const GraphShape& shape, Random& random)
        : NumberedRules(shape.traits, shape.width), traits_(shape.traits), arrows_(shape.size) {
        for (Word from = 0; from < shape.size; ++from) {
            for (std::vector<Arrow>& list : arrows_[from]) {
                const std::size_t least = shape.reach < shape.size ? 1 : 0;
                list.resize(from == 0 ? 0 : least + random.below(shape.most_moves + 1));
                std::ranges::generate(list, [&] { return arrow(shape, from, random); });
            }
            const Score points(Integer(random.between(-9, 9)));
            const Score end(outcome_of_sign(random.between(-1, 1)));
            results_.push_back(traits_.scoring && !random.one_in(8) ? points : end);
        }
    }

    const std::vector<Arrow>& arrows(Word from, Player mover) const {
        return arrows_[from][traits_.partizan && mover == Player::right ? 1 : 0];
    }
    Score result_at(Word position, Player mover) const {
        return traits_.partizan && mover == Player::right ? -results_[position]
                                                          : results_[position];
    }
    Score result(Position position, Player mover) override {
        return traits_.results ? result_at(position[0], mover) : Rules::result(position, mover);
    }

    void moves(Position from, Player mover, Moves& out) override {
        Budget budget;
        std::ranges::all_of(arrows(from[0], mover), [&](const Arrow& arrow) {
            Words parts(&budget);
            for (const Word part : arrow.parts) {
                append_position(parts, words_of(part));
            }
            return out.add(Move{{parts}, arrow.ending, Points::of(arrow.points), arrow.again});
        });
    }

private:
    Arrow arrow(const GraphShape& shape, Word from, Random& random) const {
        Arrow made;
        if (traits_.scoring) {
            made.points = random.of_bits(shape.point_bits) - random.of_bits(shape.point_bits);
            made.again = random.one_in(4);
        }
        if (traits_.endings && random.one_in(10)) {
            const Outcome decided = random.one_in(2) ? Outcome::win : Outcome::loss;
            made.ending = shape.draws && random.one_in(2) ? Outcome::draw : decided;
        } else if (traits_.splits && from > 1 && random.one_in(3)) {
            made.parts = {random.below(from / 2), random.below(from / 2)};
            made.parts.resize(random.one_in(8) ? 0 : 2);
        } else if (shape.cycles && random.one_in(4)) {
            made.parts = {random.below(shape.size)};
        } else {
            made.parts = {from - 1 - random.below(std::min<Word>(from, shape.reach))};
        }
        return made;
    }

    Traits traits_;
    std::vector<std::array<std::vector<Arrow>, 2>> arrows_;
    std::vector<Score> results_;
};

using Sum = std::pair<std::multiset<Word>, Player>;

/// Plays every sum out move by move, and finds those that end within 0, 1, 2... plies.
class NaiveFinishes {
public:
    NaiveFinishes(GraphRules& rules, const Sum& root) {
        const std::size_t start = vertex(rules, root);
        for (std::size_t i = start; i < sums_.size(); ++i) {
            expand(rules, i);
        }
        for (std::uint64_t plies = 1; decide(plies); ++plies) {
        }
    }

    Finish of_root() const { return finishes_[3]; }

    /// Each distinct option of each part, with equal parts counted separately.
    std::size_t winning_moves(GraphRules& rules, const Sum& root) {
        std::size_t count = 0;
        for (const Word part : root.first) {
            std::set<std::pair<std::multiset<Word>, bool>> distinct;
            for (const Arrow& arrow : rules.arrows(part, root.second)) {
                if (finishes_[successor(rules, root, part, arrow)].outcome == Outcome::loss) {
                    distinct.emplace(std::multiset(arrow.parts.begin(), arrow.parts.end()),
                                     arrow.ending.has_value());
                }
            }
            count += distinct.size();
        }
        return count;
    }

private:
    std::size_t vertex(GraphRules& rules, Sum sum) {
        sum.second = rules.traits().partizan ? sum.second : Player::left;
        const auto [entry, fresh] = numbers_.emplace(sum, sums_.size());
        if (fresh) {
            sums_.push_back(sum);
            finishes_.emplace_back();
            successors_.emplace_back();
        }
        return entry->second;
    }

    std::size_t successor(GraphRules& rules, Sum sum, Word part, const Arrow& arrow) {
        if (arrow.ending) {
            return static_cast<std::size_t>(1 - static_cast<int>(*arrow.ending));
        }
        sum.first.erase(sum.first.find(part));
        sum.first.insert(arrow.parts.begin(), arrow.parts.end());
        return vertex(rules, {sum.first, opponent(sum.second)});
    }

    void expand(GraphRules& rules, std::size_t index) {
        const Sum sum = sums_[index];
        for (const Word part : sum.first) {
            for (const Arrow& arrow : rules.arrows(part, sum.second)) {
                const std::size_t next = successor(rules, sum, part, arrow);
                successors_[index].push_back(next);
            }
        }
        if (successors_[index].empty()) {
            const Outcome usual = rules.traits().misere ? Outcome::win : Outcome::loss;
            finishes_[index].outcome =
                rules.traits().results ? rules.result_at(*sum.first.begin(), sum.second).outcome()
                                       : usual;
        }
    }

    bool decide(std::uint64_t plies) {
        const std::vector<Finish> before = finishes_;
        bool changed = false;
        for (std::size_t i = 0; i < sums_.size(); ++i) {
            const auto count = [&](Outcome outcome) {
                return std::ranges::count(successors_[i], outcome,
                                          [&](std::size_t next) { return before[next].outcome; });
            };
            if (before[i].outcome == Outcome::draw && !successors_[i].empty() &&
                (count(Outcome::loss) > 0 || count(Outcome::win) == std::ssize(successors_[i]))) {
                finishes_[i] = {.outcome = count(Outcome::loss) > 0 ? Outcome::win : Outcome::loss,
                                .plies = plies};
                changed = true;
            }
        }
        return changed;
    }

    std::map<Sum, std::size_t> numbers_;
    std::vector<Sum> sums_{3};
    std::vector<Finish> finishes_{
        {.outcome = Outcome::loss}, {.outcome = Outcome::draw}, {.outcome = Outcome::win}};
    std::vector<std::vector<std::size_t>> successors_{3};
};

State state_of(const Sum& sum) {
    State state{.mover = sum.second};
    for (const Word part : sum.first) {
        state.parts.push_back(Literal::of(part));
    }
    return state;
}

void expect_same_finishes(const GraphShape& shape, std::size_t parts, Random& random) {
    GraphRules rules(shape, random);
    Budget budget;
    NumberedGame game(rules, budget);
    Solver& solver = game.search();
    for (int query = 0; query < 3; ++query) {
        Sum root({}, random.one_in(2) ? Player::left : Player::right);
        while (root.first.size() < parts) {
            root.first.insert(shape.size - 1 - random.below(std::min<std::size_t>(shape.size, 12)));
        }
        NaiveFinishes naive(rules, root);
        const State state = state_of(root);
        ASSERT_EQ(solver.outcome(state), naive.of_root().outcome);
        ASSERT_EQ(solver.choices(state, 5).winning, naive.winning_moves(rules, root));
        ASSERT_EQ(solver.finish(state).outcome, naive.of_root().outcome);
        ASSERT_EQ(solver.finish(state).plies, naive.of_root().plies);
        if (const auto play = solver.fastest_play(state);
            play && !play->ending && naive.of_root().plies > 0) {
            ASSERT_EQ(solver.finish(after(state, *play)).plies + 1, naive.of_root().plies);
        }
    }
}

TEST(GameSearch, FindsOutcomesAndPliesOfSmallGamesOfEveryKind) {
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        GraphShape shape{.traits = {.partizan = random.one_in(3),
                                    .misere = random.one_in(4),
                                    .endings = random.one_in(2)},
                         .size = 9,
                         .cycles = random.one_in(3),
                         .draws = random.one_in(3)};
        shape.traits.results = random.one_in(5);
        shape.traits.may_not_end = shape.cycles || random.one_in(2);
        shape.width = seed % 3 == 0 ? 40 : 1;
        shape.traits.splits = !shape.traits.results && !shape.cycles && random.one_in(2);
        expect_same_finishes(shape, shape.traits.results ? 1 : 1 + random.below(2), random);
    }
}

TEST(GameSearch, FindsThemInGamesDeeperThanItsStackAndWiderThanItsBatches) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Traits traits{
            .partizan = seed % 4 == 3, .results = seed % 3 == 0, .may_not_end = true};
        expect_same_finishes(
            {.traits = traits, .size = 600, .most_moves = 1, .reach = 2, .cycles = seed % 6 == 5},
            1, random);
        expect_same_finishes({.traits = traits,
                              .size = 150,
                              .most_moves = 100,
                              .reach = 150,
                              .cycles = seed % 2 == 0},
                             1, random);
    }
}

std::vector<std::uint64_t> naive_grundy_values(const GraphRules& rules, std::size_t size) {
    std::vector<std::uint64_t> values;
    for (Word from = 0; from < size; ++from) {
        std::set<std::uint64_t> seen;
        for (const Arrow& arrow : rules.arrows(from, Player::left)) {
            std::uint64_t sum = 0;
            for (const Word part : arrow.parts) {
                sum ^= values[part];
            }
            seen.insert(sum);
        }
        values.push_back(0);
        while (seen.contains(values.back())) {
            ++values.back();
        }
    }
    return values;
}

TEST(GameSearch, FindsGrundyValues) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        Random random(seed);
        const GraphShape shape{.traits = {.splits = seed % 2 == 0, .may_not_end = seed % 5 < 2},
                               .size = 1200,
                               .most_moves = seed % 4 < 2 ? 3U : 200U,
                               .reach = seed % 8 < 4 ? 3U : 400U,
                               .width = seed % 3 == 0 ? 3U : 1U};
        GraphRules rules(shape, random);
        const std::vector<std::uint64_t> values = naive_grundy_values(rules, shape.size);
        Budget budget;
        NumberedGame game(rules, budget);
        Solver& solver = game.search();
        for (Word from = shape.size - 1; from > 0; --from) {
            ASSERT_EQ(solver.grundy(state_of({{from, from / 2}, Player::left})),
                      values[from] ^ values[from / 2])
                << seed;
        }
    }
}

std::vector<std::array<Score, 2>> naive_scores(const GraphRules& rules, std::size_t size) {
    std::vector<std::array<Score, 2>> scores(size);
    for (Word from = 0; from < size; ++from) {
        for (const std::size_t side : {0U, 1U}) {
            const auto mover = static_cast<Player>(side);
            Score best = rules.traits().results ? rules.result_at(from, mover) : Score();
            best = rules.arrows(from, mover).empty() ? best : Score(Outcome::loss);
            for (const Arrow& arrow : rules.arrows(from, mover)) {
                Score rest = arrow.ending ? Score(*arrow.ending) : scores[arrow.parts[0]][side];
                rest = arrow.ending || arrow.again ? rest : -scores[arrow.parts[0]][1 - side];
                best = std::max(best, rest + arrow.points);
            }
            scores[from][side] = best;
        }
    }
    return scores;
}

TEST(GameSearch, PruningNeverChangesAScore) {
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const bool deep = seed % 10 == 0;
        const GraphShape shape{.traits = {.partizan = random.one_in(2),
                                          .scoring = true,
                                          .endings = random.one_in(3),
                                          .results = random.one_in(2)},
                               .size = deep ? 900U : 50U,
                               .most_moves = seed % 10 == 1 ? 80U : 4U,
                               .reach = deep ? 3U : 50U,
                               .draws = true,
                               .point_bits = std::array{2U, 20U, 58U, 90U}[random.below(4)]};
        GraphRules rules(shape, random);
        const auto scores = naive_scores(rules, shape.size);
        Budget budget;
        NumberedGame game(rules, budget);
        Solver& solver = game.search();
        for (Word from = shape.size - 1; from + 30 > shape.size; --from) {
            const State state = state_of({{from}, static_cast<Player>(from % 2)});
            ASSERT_EQ(solver.score(state), scores[from][from % 2]);
            if (const auto totals = solver.totals(state)) {
                ASSERT_EQ((*totals)[0] - (*totals)[1], scores[from][from % 2].points());
            }
        }
    }
}

// These are long enough for helpers to join in, and the small table holds a part of each.
TEST(GameSearch, ThreadsAndEvictionChangeNoScoreOutcomeOrLength) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const GraphShape shape{
            .traits = {.partizan = seed % 2 == 0, .scoring = seed < 4, .misere = seed == 5},
            .size = 6000,
            .most_moves = 3,
            .reach = seed % 3 == 0 ? 8U : 30U,
            .point_bits = 30,
            .width = 12};
        GraphRules rules(shape, random);
        const State state = state_of({{shape.size - 1}, Player::left});
        std::set<std::string> answers;
        for (const Limits& limits : {Limits{.threads = 1},
                                     {.threads = 4},
                                     {.threads = 1, .max_memory = 400'000},
                                     {.threads = 3, .max_memory = 500'000}}) {
            Budget budget(limits);
            NumberedGame game(rules, budget);
            const Score score = game.search().score(state);
            ASSERT_TRUE(seed >= 4 || score == naive_scores(rules, shape.size).back()[0]);
            answers.insert(score.to_string() +
                           (seed < 4 ? "" : std::to_string(game.search().finish(state).plies)));
        }
        EXPECT_EQ(answers.size(), 1);
    }
}

/// 0 -> 1 -> ... -> length - 1 -> back
class Lasso final : public NumberedRules {
public:
    Lasso(Word length, Word back, Traits traits)
        : NumberedRules((traits.may_not_end = true, traits)), length_(length), back_(back) {}

    void moves(Position from, Player /*mover*/, Moves& out) override {
        out.add(from[0] + 1 == length_ ? back_ : from[0] + 1);
    }

private:
    Word length_;
    Word back_;
};

TEST(GameSearch, DetectsCyclesOfAnyLength) {
    const State start = state_of({{0}, Player::left});
    for (const Word length : {1U, 2U, 255U, 256U, 257U, 5003U}) {
        for (const Word back : {Word{0}, length / 2, length - 1}) {
            Budget budget;
            Lasso plain(length, back, {});
            Lasso scoring(length, back, {.scoring = true});
            Lasso partizan(length, back, {.partizan = true});
            EXPECT_EQ(NumberedGame(plain, budget).search().outcome(start), Outcome::draw);
            EXPECT_THROW(NumberedGame(plain, budget).search().grundy(start), Unanswerable);
            EXPECT_THROW(NumberedGame(scoring, budget).search().score(start), Unanswerable);
            EXPECT_THROW(NumberedGame(partizan, budget).search().value(start), Unanswerable);
        }
    }
}

TEST(GameSearch, GivesUpOnAGameThatNeverEnds) {
    Budget budget({.max_memory = 500'000});
    Lasso endless(Word{1} << 62, 0, {});
    EXPECT_THROW(NumberedGame(endless, budget).search().outcome(state_of({{0}, Player::left})),
                 LimitError);
}

}  // namespace
}  // namespace bouton
