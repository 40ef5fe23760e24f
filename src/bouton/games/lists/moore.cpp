// Moore's Nim: take any numbers of stones from at least one heap and at most k.
//
// Theorem (Moore, 1910): the mover loses exactly when, with the heaps in binary, the number of 1s
// in every column is a multiple of k + 1.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/text/columns.hpp"

namespace bouton::game_list {

namespace {

class Moore final : public ListGame {
public:
    Moore(const Setup& setup, Budget& budget)
        : ListGame({.title = fmt::format("{} (k = {})", tr_later("Moore's Nim"),
                                         setup.parameters.integer("k", 1)),
                    .signature = {.names = {"heaps"}, .takes_entries = true},
                    .has_values = false},
                   setup.misere, budget),
          most_(setup.parameters.integer("k", 1)) {}

    List read(const std::vector<std::string>& words) const override {
        require_words(words, tr("the size of each heap, as in 3 5 6"));
        return read_numbers(words, tr("heap"), 0);
    }

    /// Counts down, with the first heap as the last digit.
    bool options(const List& heaps, const ListVisit& visit) const override {
        List next = heaps;
        for (std::size_t changed = 0, i = 0; i < heaps.size();) {
            const std::size_t fresh = next[i] == heaps[i] ? 1 : 0;
            if (next[i] > 0 && changed + fresh <= most_) {
                next[i] -= 1;
                changed += fresh;
                i = 0;
                if (!visit(next)) {
                    return false;
                }
            } else {
                changed -= 1 - fresh;
                next[i] = heaps[i];
                ++i;
            }
        }
        return true;
    }

    Integer least_positions(const List& heaps) const override {
        Integer product = 1;
        for (const Integer& heap : heaps) {
            product = product.bit_length() > 256 ? product : product * (heap + 1);
        }
        return product;
    }

    std::string reason() const override {
        return tr(
            "Moore's theorem: the mover loses exactly when every binary column has a multiple "
            "of k + 1 ones");
    }

    bool wins(const List& heaps) override {
        return std::ranges::any_of(columns(heaps),
                                   [&](std::size_t ones) { return spare(ones) != 0; });
    }

    /// From the highest column down. A heap that has lost a higher bit may have any lower ones, so
    /// such heaps fill the column up if they can. If not, enough more heaps join them.
    List winning_move(const List& heaps) override {
        List next = heaps;
        std::vector<std::size_t> ones = columns(heaps);
        std::vector<std::size_t> lowered;
        for (std::size_t bit = ones.size(); bit-- > 0;) {
            const std::size_t over = spare(ones[bit]);
            if (over != 0 && most_ + 1 - over <= lowered.size()) {
                for (std::size_t i = 0; i < most_ + 1 - over; ++i) {
                    next[lowered[i]] += Integer(1) << bit;
                }
                continue;
            }
            for (std::size_t i = 0, left = over; left > 0; ++i) {
                if (next[i].bit(bit)) {
                    for (std::size_t lower = 0; lower < bit; ++lower) {
                        ones[lower] -= next[i].bit(lower) ? 1U : 0U;
                    }
                    next[i] = next[i] >> (bit + 1) << (bit + 1);
                    lowered.push_back(i);
                    --left;
                }
            }
        }
        return next;
    }

    std::string text_of(const List& heaps) const override { return numbers_text(heaps, "heaps"); }

    MoveName name_move(const List& heaps, const List& next) const override {
        MoveName name{Action::take_from_heaps};
        for (std::size_t i = 0; i < heaps.size(); ++i) {
            if (next[i] != heaps[i]) {
                name.values.insert(name.values.end(),
                                   {(heaps[i] - next[i]).to_string(), std::to_string(i + 1)});
            }
        }
        return name;
    }

    std::vector<std::string> lesson(const List& heaps, std::size_t most) override {
        const std::string round = (most_ + 1).to_string();
        const std::vector<std::size_t> ones = columns(heaps);
        std::vector<Row> rows{{tr("power"), tr("heaps with it"), fmt::format("mod {}", round)}};
        for (std::size_t bit = ones.size(); bit-- > 0 && rows.size() <= most;) {
            rows.push_back(
                {power_of_two(bit), std::to_string(ones[bit]), std::to_string(spare(ones[bit]))});
        }
        std::vector<std::string> lines{tr("Write each heap as a sum of different powers of two:"),
                                       ""};
        std::ranges::move(in_columns(rows, "rrr"), std::back_inserter(lines));
        lines.emplace_back();
        lines.push_back(tr(
            "When every count is a multiple of {0}, any move spoils that: it lowers the count of "
            "the highest power that it changes by less than {0}. From any other position one move "
            "restores it. {1}",
            round,
            wins(heaps) ? tr("Here some count is not a multiple.")
                        : tr("Here every count is a multiple.")));
        return lines;
    }

private:
    std::vector<std::size_t> columns(const List& heaps) const {
        std::vector<std::size_t> ones;
        for (const Integer& heap : heaps) {
            const std::uint64_t bits = heap.bit_length();
            budget().tick(static_cast<std::int64_t>(bits / 64));
            ones.resize(std::max<std::size_t>(ones.size(), bits));
            for (std::size_t bit = 0; bit < bits; ++bit) {
                ones[bit] += heap.bit(bit) ? 1U : 0U;
            }
        }
        return ones;
    }

    std::size_t spare(std::size_t ones) const {
        return static_cast<std::size_t>((ones % (most_ + 1)).small());
    }

    Integer most_;
};

}  // namespace

BuiltIn moore() {
    return {
        .name = "moore",
        .rules = tr("Take any numbers of stones from 1 to k heaps. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"3", "5", "6"},
        .parameters = {{.name = "k",
                        .meaning = tr("the most heaps that a move may touch"),
                        .example = "2"}},
        .open = BuiltIn::opener<Moore>(),
        .code = plain_rules("moore"),
    };
}

}  // namespace bouton::game_list
