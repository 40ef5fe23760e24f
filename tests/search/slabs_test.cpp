// The bounds from thermographs and from slabs, against canonical forms.
#include <gtest/gtest.h>

#include "bouton/bouton.hpp"
#include "bouton/search/sums/heat_search.hpp"
#include "bouton/search/sums/slab_bounds.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/solve/open_game.hpp"
#include "support/random.hpp"

namespace bouton::sums {
namespace {

Form random_form(Forms& forms, Random& random, int depth) {
    if (depth == 0 || random.one_in(5)) {
        return forms.simple(Dyadic(random.between(-5, 5), random.below(3)), 0, random.below(2));
    }
    Sides sides(forms.budget());
    for (const Player side : both_players) {
        for (std::uint64_t left = 1 + random.below(2); left > 0; --left) {
            sides[side].push_back(random_form(forms, random, depth - 1));
        }
    }
    return sides.make(forms);
}

TEST(HeatSearch, AgreesWithTheFormOfTheSum) {
    Random random(1);
    Budget budget;
    Forms forms(budget);
    Heats heats(forms);
    HeatSearch search(budget);
    int wins = 0;
    int missed = 0;
    for (int round = 0; round < 600; ++round) {
        std::vector<const Heat*> parts;
        Form sum = Form::zero;
        for (std::uint64_t left = 1 + random.below(round % 20 == 0 ? 8 : 4); left > 0; --left) {
            const Form form = random_form(forms, random, round % 20 == 0 ? 1 : 2);
            if (!forms.is_number(form)) {
                parts.push_back(&heats.of(form));
                sum = forms.sum(sum, form);
            }
        }
        for (const Player mover : both_players) {
            const Dyadic stop = forms.number_of(forms.stop(sum, mover));
            for (const int offset : {-16, -1, 0, 1, 16}) {
                const int number = offset - static_cast<int>((stop * Heat::one).floor().small());
                const Outcome exact =
                    forms.outcome(forms.sum(sum, forms.simple(Dyadic(number, 6))), mover);
                const bool left_wins = (exact == Outcome::win) == (mover == Player::left);
                const bool said = search.left_surely_wins(parts, number, mover);
                ASSERT_TRUE(left_wins || !said) << round;
                wins += left_wins ? 1 : 0;
                missed += left_wins && !said ? 1 : 0;
            }
        }
    }
    EXPECT_LT(100 * missed, wins);
}

TEST(Heats, RefuseWhatDoesNotFit) {
    Budget budget;
    Forms forms(budget);
    Heats heats(forms);
    const std::array zero{Form::zero};
    const std::array threat{forms.make(zero, std::array{forms.simple(-1000)})};
    EXPECT_TRUE(heats.of(forms.simple(Heat::largest, 1, 1)).is_modest);
    for (const Form form :
         {forms.simple(Heat::largest + 1), forms.simple(0, 0, 1000), forms.make(zero, threat)}) {
        EXPECT_FALSE(heats.of(form).is_modest);
    }
}

/// The rules of Domineering that take a board of this size.
struct Kind {
    Kind(const std::string& size, Budget& budget)
        : game(open_summand({"domineering"}, {}, budget)), search(budget, unposted) {
        Sum sum(search);
        game->add_to(sum, game->read_position({size}).at(0));
        sum.visit_pieces([&](Rules& its_rules, Position position) {
            rules = &its_rules;
            Pieces(full, 1).add(position);
        });
    }

    Lookout unposted;
    std::shared_ptr<SearchedGame> game;
    SumSearch search;
    Rules* rules = nullptr;
    Words full;
};

// Random play leads from a full board, which sets the thickness, to sums that have forms.
TEST(SlabBounds, ProveOnlyWhatTheFormsOfWholePiecesConfirm) {
    Random random(2);
    Budget budget;
    for (const std::string size : {"7x8", "9x9", "4x16", "8x10"}) {
        Kind kind(size, budget);
        const Kinds kinds{nullptr, kind.rules->for_thread(budget)};
        ThreadTeam team(budget);
        FormSearch values(team, budget, kind.unposted, true);
        Forms& forms = values.forms();
        SlabForms slab_forms(kinds, budget, values);
        slab_forms.begin(kind.full);
        ASSERT_EQ(slab_forms.thickness(), size == "9x9" || size == "8x10" ? 3U : 2U);
        HeatSearch heat_search(budget);
        SlabBounds bounds(slab_forms, heat_search);

        const auto options_of = [&](Position position, Player mover) {
            std::vector<std::vector<Word>> options;
            for_each_move(*kind.rules, position, mover, budget, [&](const Move& move) {
                options.emplace_back(move.parts.front().begin(), move.parts.front().end());
                return true;
            });
            return options;
        };
        const auto pieces_of = [&](Position position) {
            Words words(&budget);
            Pieces pieces(words, 1);
            kind.rules->split(position, pieces);
            return words;
        };
        const auto value_of = [&](std::span<const Word> pieces, bool negated) {
            Form sum = Form::zero;
            for_each_piece(pieces, [&](const Word* piece) {
                const Form own = values.value(piece, kinds);
                sum = forms.sum(
                    sum, ((*piece & Head::negated) != 0) != negated ? forms.negative(own) : own);
            });
            return sum;
        };
        int proofs = 0;
        const auto check = [&](Form value, Player side) {
            for (const bool moves_first : {true, false}) {
                if (bounds.surely_wins(moves_first)) {
                    ++proofs;
                    ASSERT_EQ(forms.outcome(value, moves_first ? side : opponent(side)),
                              moves_first ? Outcome::win : Outcome::loss);
                }
            }
        };

        for (int round = 0; round < 40; ++round) {
            std::vector<Word> position(kind.full.begin() + 1, kind.full.end());
            Words pieces(&budget);
            for (bool is_small = false; !is_small;) {
                const auto options = options_of(position, both_players[random.below(2)]);
                position = options.empty() ? position : options[random.below(options.size())];
                pieces = pieces_of(position);
                is_small = true;
                for_each_piece(pieces,
                               [&](const Word* piece) { is_small &= Head::weight(*piece) <= 21; });
            }
            // The heaviest stay pieces, and the rest go in as one form.
            Words node(&budget);
            Form rest = Form::zero;
            for_each_piece(pieces, [&](const Word* piece) {
                if (Head::weight(*piece) >= 8) {
                    node.insert(node.end(), piece, piece + Head::length(*piece));
                } else {
                    rest = forms.sum(rest, value_of(words_of(piece), false));
                }
            });
            const Profile& profile = values.profile(rest);
            const Form value = forms.sum(value_of(node, false), rest);
            const std::size_t length = node.size();
            if (profile.rest != 0) {
                node.push_back(profile.rest);
            }
            const auto centre =
                (forms.number_of(forms.stop(value, both_players[random.below(2)])) * 4)
                    .floor()
                    .small();
            for (std::int64_t quarters = -centre - 3; quarters <= 3 - centre; ++quarters) {
                const Form shifted = forms.sum(value, forms.simple(Dyadic(quarters, 2)));
                for (const Player side : both_players) {
                    if (!bounds.cut(node, profile.number + quarters * Estimate::one / 4, side)) {
                        continue;
                    }
                    check(shifted, side);
                    const auto large = std::span(node).first(length);
                    for_each_piece(large, [&](const Word* piece) {
                        const Form others =
                            forms.difference(shifted, value_of(words_of(piece), false));
                        for (const auto& after : options_of(position_of(piece), side)) {
                            ASSERT_TRUE(bounds.move(piece, after));
                            check(forms.sum(others, value_of(pieces_of(after),
                                                             (*piece & Head::negated) != 0)),
                                  side);
                        }
                    });
                }
            }
        }
        EXPECT_GT(proofs, 500) << size;
    }
}

// These are larger than any piece whose form could be checked.
TEST(SlabBounds, GiveThePublishedWinnersOfLargeBoards) {
    for (const auto& [size, known] : std::vector<std::array<std::string, 2>>{{"7x7", "N"},
                                                                             {"6x10", "N"},
                                                                             {"7x8", "R"},
                                                                             {"8x9", "L"},
                                                                             {"4x13", "P"},
                                                                             {"5x10", "R"}}) {
        for (const unsigned threads : {1U, 3U}) {
            EXPECT_EQ(solve({.game = "domineering(\"" + size + "\")",
                             .fields = {"class"},
                             .limits = {.threads = threads}})
                          .field("class"),
                      known)
                << size;
        }
    }
}

}  // namespace
}  // namespace bouton::sums
