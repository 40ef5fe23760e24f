// The search of sums against whole positions, and each game's bounds against its values.
#include <gtest/gtest.h>

#include <set>

#include "bouton/games/boards/domineering_claims.hpp"
#include "bouton/games/boards/lanes.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/values/short/notation.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

struct Sampler {
    std::string game;
    std::string letters;  // the first fills the margins; herds end in commas
    std::uint64_t cells = 0;
    std::string prefix;
    bool is_strip = false;

    /// In a corner of a board that may need any width of word.
    std::string board(Random& random, std::uint64_t count, bool has_margins) const {
        const std::uint64_t rows = is_strip ? 1 : 1 + random.below(4);
        const std::uint64_t columns = (count + rows - 1) / rows;
        const std::uint64_t margin = has_margins ? random.below(3) * 60 / rows : 0;
        std::string text = prefix;
        for (std::uint64_t i = 0; i < rows * (margin + columns); ++i) {
            const std::uint64_t column = i % (margin + columns);
            const char letter = letters[column < margin ? 0 : random.below(letters.size())];
            text += i > 0 && column == 0 ? "|" : "";
            text += game != "sheep" ? std::string(1, letter) : std::to_string(letter - '5') + " ";
        }
        return text;
    }

    std::string graph(Random& random, std::uint64_t count) const {
        std::string text;
        for (std::uint64_t i = 1; i < count + 2; ++i) {
            const std::uint64_t to = i < count ? i : 1 + random.below(count - 1);
            text += std::to_string(random.below(to)) + "-" + std::to_string(to) +
                    (game == "hackenbush" ? std::string(1, "brg"[random.below(3)]) : "") + " ";
        }
        return text + (letters == "marks" ? "2:L 4:R" : "");
    }

    Literal draw(Game& game_of_it, Random& random, std::uint64_t count, bool has_margins) const {
        while (true) {
            try {
                return game_of_it
                    .read_text(game_of_it.signature(false).names[0] == "board"
                                   ? board(random, count, has_margins)
                                   : graph(random, count))
                    .at(0);
            } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): NoGo refuses some
            }
        }
    }
};

void PrintTo(const Sampler& sampler, std::ostream* out) { *out << sampler.game << sampler.prefix; }

class Sampled : public testing::TestWithParam<Sampler> {
protected:
    Random random_{1};
    Budget budget_;
    Lookout unposted_;
};

TEST_P(Sampled, AgreesWithWholePositions) {
    for (const std::string variant : {"", "impartial-"}) {
        const auto rules = open_summand({variant + GetParam().game}, {}, budget_);
        Game& game = *rules;
        for (int i = 0; i < 6; ++i) {
            const std::uint64_t cells = GetParam().cells * 2 / 3 - (variant.empty() ? 0 : 1);
            const State state{.parts = {GetParam().draw(*rules, random_, cells, i == 0)}};
            const auto text = [&](Solver& solver) {
                if (!game.traits().partizan) {
                    return solver.grundy(state).to_string();
                }
                const Valued found = solver.value(state);
                return Notation(found.forms).write(found.form);
            };
            ASSERT_EQ(game.search().outcome(state), game.search(Method::search).outcome(state));
            ASSERT_EQ(text(game.search()), text(game.search(Method::search)))
                << game.describe(state);
        }
    }
}

TEST_P(Sampled, WinnersAgreeWithValues) {
    const auto rules = open_summand({GetParam().game}, {}, budget_);
    sums::SumSearch search(budget_, unposted_);
    Forms& forms = search.forms();
    for (int i = 0; i < 8; ++i) {
        sums::Sum sum(search);
        const Literal board = GetParam().draw(*rules, random_, GetParam().cells, false);
        rules->add_to(sum, board);
        sum.negate(i % 2 == 0);
        rules->add_to(sum, GetParam().draw(*rules, random_, GetParam().cells / 2 + 1, false));
        sum.negate(false);
        const Form value = search.value(sum);
        // Near a stop, the winner turns on the infinitesimals.
        for (int j = 0; j < 24; ++j) {
            const Form offset =
                forms.difference(forms.simple(j < 8 ? Dyadic(j - 4, 1) : 0, j % 5 - 2, j / 5 % 3),
                                 forms.stop(value, both_players[random_.below(2)]));
            sums::Sum shifted = sum;
            shifted.add(offset);
            for (const Player mover : both_players) {
                ASSERT_EQ(search.outcome(shifted, mover),
                          forms.outcome(forms.sum(value, offset), mover))
                    << rules->describe({{board}});
            }
        }
    }
}

Form form_of_bound(Forms& forms, std::int64_t bound) {
    constexpr std::int64_t step = Estimate::least_number;
    const Integer steps = Integer(bound + step / 2) / step;
    return forms.simple(Dyadic(steps, 20), bound - steps * step);
}

TEST_P(Sampled, BoundsHold) {
    const auto rules = open_summand({GetParam().game}, {}, budget_);
    sums::SumSearch search(budget_, unposted_);
    Forms& forms = search.forms();
    std::set<std::vector<Word>> seen;
    std::function<void(Rules&, Position)> check = [&](Rules& kind, Position part) {
        if (seen.size() > 1500 || !seen.emplace(part.begin(), part.end()).second) {
            return;
        }
        sums::Sum sum(search);
        sum.add(kind, part);
        const Form value = search.value(sum);
        for (const Estimate& bounds : {kind.estimate(part), kind.glance(part)}) {
            ASSERT_TRUE(forms.at_most(form_of_bound(forms, bounds.low), value));
            ASSERT_TRUE(forms.at_most(value, form_of_bound(forms, bounds.high)));
            ASSERT_FALSE(forms.at_most(value, form_of_bound(forms, bounds.left_first)));
            ASSERT_FALSE(forms.at_most(form_of_bound(forms, bounds.right_first), value));
        }
        ASSERT_LE(kind.lead_moving_first(part, Player::left), kind.estimate(part).left_first);
        ASSERT_LE(kind.lead_moving_first(part, Player::right), -kind.estimate(part).right_first);
        for (const Player mover : both_players) {
            for_each_move(kind, part, mover, budget_, [&](const Move& move) {
                check(kind, move.parts.front());
                return true;
            });
        }
    };
    for (int i = 0; i < 10; ++i) {
        seen.clear();
        sums::Sum sum(search);
        rules->add_to(sum, GetParam().draw(*rules, random_, GetParam().cells, false));
        sum.visit_pieces(check);
    }
}

TEST(Lanes, GiveDomineeringTheBoundsOfPlainBits) {
    using namespace boards;
    Random random(2);
    const auto some = [&] { return Bits128{random.word()} << 64 | random.word(); };
    const Bits128 rows = ~Bits128{0} / 0xffff;
    for (int i = 0; i < 3000; ++i) {
        Bits128 cells = 0;
        for (int layer = 0; layer < 2 + i % 2; ++layer) {
            cells |= some() & rows * 0x7fff;
        }
        const Bits128 stripes = some();
        ASSERT_EQ(Claims(Lanes(cells), Lanes::Down(), Lanes::Across()).sure_leads(stripes),
                  Claims(cells, Lanes::stride, 1).sure_leads(stripes));
        ASSERT_EQ(Claims(Lanes(cells), Lanes::Across(), Lanes::Down()).sure_leads(stripes),
                  Claims(cells, 1, Lanes::stride).sure_leads(stripes));
    }
}

INSTANTIATE_TEST_SUITE_P(
    Boards, Sampled,
    testing::Values(Sampler{"domineering", "#..........", 18}, Sampler{"clobber", ".xoxoxoxo", 10},
                    Sampler{"clobber-1xn", ".xoxoxoxoxoxoxoxoxxxoo", 19, "", true},
                    Sampler{"nogo-1xn", "#........xo", 12, "", true},
                    Sampler{"cannibal-clobber", ".xoxoxo", 9}, Sampler{"nogo", "#.....xo", 9},
                    Sampler{"amazons", "#.....xo", 8}, Sampler{"konane", "#...xoxo", 15},
                    Sampler{"fission", "#.......xx", 18}, Sampler{"sheep", "6555555555558372", 11},
                    Sampler{"gen-king-dirt", "#.....xo", 8, "1,0,0:"},
                    Sampler{"gen-king-dirt", "#.....xo", 7, "1,1,1:"},
                    Sampler{"toads-and-frogs", "#..tf..tf", 15, "", true},
                    Sampler{"gen-toads", "#....xoxo", 14, "2,3,2,1:", true},
                    Sampler{"elephants", "#.......xxoo", 18, "", true},
                    Sampler{"toppling-dominoes", ".xoxoxoxo##", 11, "", true},
                    Sampler{"col", "marks", 10}, Sampler{"snort", "marks", 10},
                    Sampler{"node-kayles", "", 14}, Sampler{"hackenbush", "", 7}));

}  // namespace
}  // namespace bouton
