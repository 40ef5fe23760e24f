// Staircase Nim: move any number of stones one stair down. Those that reach the ground stay there.
//
// Theorem: the Grundy value is the xor of the odd stairs. A move changes exactly one of those, and
// can lower one to any amount.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"

namespace bouton::game_list {

namespace {

/// Stair 1 has the index 0.
List moved(List stairs, std::size_t stair, const Integer& count) {
    stairs[stair] -= count;
    if (stair > 0) {
        stairs[stair - 1] += count;
    }
    return stairs;
}

class Staircase final : public ListGame {
public:
    Staircase(const Setup& setup, Budget& budget)
        : ListGame({.title = tr_later("Staircase Nim"),
                    .signature = {.names = {"stairs"}, .takes_entries = true},
                    .shape = Figure::Shape::stairs},
                   setup.misere, budget) {}

    List read(const std::vector<std::string>& words) const override {
        require_words(words, tr("the stones on each stair from the lowest up, as in 1 3 2"));
        return read_numbers(words, tr("stair"), 0);
    }

    bool options(const List& stairs, const ListVisit& visit) const override {
        for (std::size_t stair = 0; stair < stairs.size(); ++stair) {
            for (Integer count = stairs[stair]; count > 0; count -= 1) {
                if (!visit(moved(stairs, stair, count))) {
                    return false;
                }
            }
        }
        return true;
    }

    Integer least_positions(const List& stairs) const override {
        return stairs.empty() ? 0 : std::ranges::max(stairs);
    }

    std::string reason() const override {
        return tr("the theorem that a staircase plays like Nim on its odd stairs");
    }

    Integer value(const List& stairs) override {
        Integer sum;
        for (std::size_t stair = 0; stair < stairs.size(); stair += 2) {
            sum ^= stairs[stair];
        }
        return sum;
    }

    void winning_moves(const List& stairs, const ListVisit& visit) override {
        const Integer sum = value(stairs);
        for (std::size_t odd = 0; odd < stairs.size(); odd += 2) {
            const Integer rise = (stairs[odd] ^ sum) - stairs[odd];
            const std::size_t from = rise < 0 ? odd : odd + 1;
            if (from < stairs.size() && abs(rise) <= stairs[from]) {
                budget().tick(static_cast<std::int64_t>(stairs.size() / 64));
                if (!visit(moved(stairs, from, abs(rise)))) {
                    return;
                }
            }
        }
    }

    std::string text_of(const List& stairs) const override {
        return numbers_text(stairs, "stairs");
    }

    MoveName name_move(const List& stairs, const List& next) const override {
        const auto [before, after] = std::mismatch(stairs.rbegin(), stairs.rend(), next.rbegin());
        return {Action::move_down,
                {(*before - *after).to_string(), std::to_string(stairs.rend() - before)}};
    }

    std::vector<std::string> lesson(const List& stairs, std::size_t /*most*/) override {
        List odd;
        for (std::size_t stair = 0; stair < stairs.size(); stair += 2) {
            odd.push_back(stairs[stair]);
        }
        std::vector<std::string> lines{
            tr("Stones that come down from an even stair can be moved on at once, so they change "
               "nothing. Stairs 1, 3, 5 and so on play like heaps 1, 2, 3 of Nim."),
            ""};
        std::ranges::move(show_nim_sum(odd), std::back_inserter(lines));
        lines.insert(lines.end(),
                     {"", wins(stairs) ? tr("The xor is not 0, and the winner makes it 0.")
                                       : tr("The xor is 0, and any move changes it.")});
        return lines;
    }
};

class StaircaseTally final : public Tally {
public:
    void take(std::size_t /*argument*/, const Integer& stones) override {
        sum_ ^= stair_++ % 2 == 0 ? stones : 0;
    }
    Score finish() override {
        stair_ = 0;
        return Score(std::exchange(sum_, 0) == 0 ? Outcome::loss : Outcome::win);
    }

private:
    std::uint64_t stair_ = 0;
    Integer sum_;
};

}  // namespace

BuiltIn staircase() {
    return {
        .name = "staircase",
        .rules = tr(
            "Move any number of stones one stair down. Those that reach the ground stay there. Who "
            "cannot move loses."),
        .position = tr("the stones on each stair, from the lowest above the ground"),
        .example_position = {"1", "3", "2"},
        .open = BuiltIn::opener<Staircase>(),
        .tally = [](Budget& /*budget*/) -> std::unique_ptr<Tally> {
            return std::make_unique<StaircaseTally>();
        },
        .code = plain_rules("staircase"),
    };
}

}  // namespace bouton::game_list
