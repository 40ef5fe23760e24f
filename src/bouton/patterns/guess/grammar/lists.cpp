#include "bouton/patterns/guess/grammar/lists.hpp"

#include <fmt/format.h>

#include "bouton/base/mapped.hpp"

namespace bouton::guessing {

namespace {

using Stage = List::Stage;

/// What Python's [from:to:step] takes. `missing` stands for a bound that is left out.
void add_slice(Cells items, Number from, Number to, Number step, Column& out) {
    const auto size = static_cast<Number>(items.size());
    const Number back = step < 0 ? 1 : 0;
    const auto place = [&](Number bound, Number usual) {
        return bound == missing ? usual
                                : std::clamp(bound + (bound < 0 ? size : 0), -back, size - back);
    };
    const Number end = place(to, step < 0 ? -1 : size);
    for (Number at = place(from, step < 0 ? size - 1 : 0); (end - at) * step > 0; at += step) {
        out.push_back(items[static_cast<std::size_t>(at)]);
    }
}

class Changer {
public:
    Changer(const List& list, int extra) : list_(list), extra_(extra) {}

    std::vector<List> made;

    void add_orders() {
        const std::string argument = list_.argument();
        const auto sorting = [](bool is_falling, bool drops_repeats) {
            return [=](Cells items, std::size_t /*row*/, Column& out) {
                const auto first = out.insert(out.end(), items.begin(), items.end());
                std::sort(first, out.end());
                if (is_falling) {
                    std::reverse(first, out.end());
                }
                out.erase(drops_repeats ? std::unique(first, out.end()) : out.end(), out.end());
            };
        };
        const int again = list_.stage == Stage::cut ? 1 : 0;
        add(1 + again, "sorted(" + argument + ")", Kin::of_place("sorted", "up"), Stage::sorted,
            true, sorting(false, false));
        add(2 + again, "sorted(" + list_.phrase.text + ", reverse=True)",
            Kin::of_place("sorted", "down"), Stage::sorted, true, sorting(true, false));
        if (list_.stage != Stage::set) {
            add(1 + again, "set(" + argument + ")", Kin::of("set"), Stage::set, false,
                sorting(false, true));
        }
    }

    void add_cuts(const Vocabulary& words) {
        if (list_.stage == Stage::root) {
            add(1, list_.phrase.text + "[::-1]", {}, Stage::reversed, true,
                [](Cells items, std::size_t /*row*/, Column& out) {
                    add_slice(items, missing, missing, -1, out);
                });
        }
        cut(2, "::2", "stride", missing, missing, 2);
        cut(2, "1::2", "stride", 1, missing, 2);
        cut(2, "::-2", "back stride", missing, missing, -2);
        cut(2, "-2::-2", "back stride", -2, missing, -2);
        cut(2, "1:", "end", 1, missing, 1);
        cut(2, ":-1", "end", missing, -1, 1);
        cut(3, "1:-1", "ends", 1, -1, 1);
        const Column lengths =
            list_.values.for_rows([](Cells items, std::size_t /*row*/) { return items.size(); });
        Column halves = lengths;
        std::ranges::for_each(halves, [](Number& length) { length /= 2; });
        cut_at(2, list_.length() + " // 2", halves, false);
        for (const Atom& number : words.numbers) {
            cut_at(2, number.phrase.text, number.values, true);
            cut_at(3, number.phrase.text + " + 1",
                   mapped(number.values, [](Number place) { return place + 1; }), false);
        }
        // Where no list is short, the rules set some items apart.
        const Number shortest = std::ranges::min(lengths);
        for (Number count = std::max(2, shortest - 3); count < shortest; ++count) {
            cut_at(3, std::to_string(count), Column(lengths.size(), count), true);
        }
        if (!list_.has_letters && list_.stage == Stage::root) {
            add(2, "(0, *" + list_.phrase.text + ")", Kin::of("padded"), Stage::cut, false,
                [](Cells items, std::size_t /*row*/, Column& out) {
                    out.push_back(0);
                    out.insert(out.end(), items.begin(), items.end());
                });
        }
    }

private:
    template <class Fill>
    void add(int extra, const std::string& text, const Kin& kin, Stage stage, bool is_whole,
             Fill fill) {
        if (extra != extra_) {
            return;
        }
        // A list and its reverse are twins.
        const Kin own = stage == Stage::reversed
                            ? Kin{list_.kin.but_for_place, ~list_.kin.but_for_value}
                            : list_.kin.with(kin);
        made.push_back(
            {.phrase = Phrase{.text = text, .cost = list_.phrase.cost + extra},
             .kin = own,
             .values = Ragged::made(
                 list_.values.rows(),
                 [&](std::size_t row, Column& out) { fill(list_.values[row], row, out); }),
             .has_letters = list_.has_letters,
             .is_string = list_.is_string && stage >= Stage::reversed,
             .stage = list_.stage == Stage::cut && stage == Stage::sorted ? Stage::cut : stage,
             .origin = &list_.root(),
             .is_variable = list_.is_variable,
             .is_mapped = list_.is_mapped,
             .is_whole = list_.is_whole && is_whole});
    }

    void cut(int extra, const std::string& bounds, std::string_view family, Number from, Number to,
             Number step) {
        add(extra, fmt::format("{}[{}]", list_.phrase.text, bounds), Kin::of_place(family, bounds),
            Stage::cut, false, [&](Cells items, std::size_t /*row*/, Column& out) {
                add_slice(items, from, to, step, out);
            });
    }

    /// The two sides of a place, and perhaps of that place counted from the end.
    void cut_at(int extra, const std::string& place, const Column& places, bool also_from_end) {
        for (const Number sign : {1, -1}) {
            for (const bool is_front : {true, false}) {
                const std::string bound = (sign < 0 ? "-" : "") + place;
                if (sign > 0 || also_from_end) {
                    add(extra,
                        fmt::format("{}[{}]", list_.phrase.text,
                                    is_front ? ":" + bound : bound + ":"),
                        Kin::of_place(bound, is_front ? "front" : "back"), Stage::cut, false,
                        [&](Cells items, std::size_t row, Column& out) {
                            const Number at = sign * places[row];
                            add_slice(items, is_front ? missing : at, is_front ? at : missing, 1,
                                      out);
                        });
                }
            }
        }
    }

    const List& list_;
    int extra_;
};

}  // namespace

std::string List::argument() const {
    return is_mapped && stage == Stage::root ? phrase.text.substr(1, phrase.text.size() - 2)
                                             : phrase.text;
}

std::vector<List> changes_of(const List& list, int extra, const Vocabulary& words) {
    Changer changer(list, extra);
    const bool is_first_change =
        list.origin == nullptr || list.phrase.cost - list.origin->phrase.cost <= 2;
    // All that is left of zeros and ones after sorting is their counts.
    if ((list.is_variable || !summary_of(list.values.items).is_flag) &&
        (list.stage == Stage::root ||
         (is_first_change && (list.stage == Stage::set || list.stage == Stage::cut)))) {
        changer.add_orders();
    }
    if ((list.stage == Stage::root && list.has_order) || list.stage == Stage::sorted) {
        changer.add_cuts(words);
    }
    return std::move(changer.made);
}

}  // namespace bouton::guessing
