// What a list gives without a loop: its folds, its single items, and the counts and places of
// values.
#include <fmt/format.h>

#include "bouton/patterns/guess/grammar/lists.hpp"

namespace bouton::guessing {

namespace {

/// An item of a list, by its index.
struct Pick {
    int cost;
    std::string index;
    std::string_view family;
    std::function<Number(Number size, std::size_t row)> place;
};

int cost_of_fold(const List& list, Fold fold) {
    if (fold >= Fold::gcd) {
        return list.is_mapped && fold == Fold::gcd ? 4 : 2;
    }
    return fold >= Fold::most && list.stage == List::Stage::cut ? 2 : 1;
}

class FactFinder {
public:
    FactFinder(const List& list, int extra, const Vocabulary& words)
        : list_(list), text_(list.phrase.text), extra_(extra), words_(words) {}

    std::vector<Atom> facts;

    void add_folds() {
        for (const Fold fold : {Fold::length, Fold::sum, Fold::most, Fold::least, Fold::bit_xor,
                                Fold::gcd, Fold::mex}) {
            const int cost = cost_of_fold(list_, fold);
            if (list_.has_letters && fold != Fold::length) {
                if (words_.first_letter && (fold == Fold::most || fold == Fold::least)) {
                    add(cost + 1,
                        words_.rank_phrase(fmt::format(fmt::runtime(pattern_of(fold)), text_)),
                        Kin::of(pattern_of(fold)), [&](Cells items, std::size_t /*row*/) {
                            return words_.rank_of(folded(fold, items));
                        });
                }
                continue;
            }
            if (cost == extra_ && (fold != Fold::length || list_.stage != List::Stage::cut)) {
                facts.push_back(fold_of(list_, fold));
            }
            if (fold == Fold::most || fold == Fold::least) {
                add(2, {fmt::format(fmt::runtime(pattern_of(fold)), text_ + ", default=0")},
                    Kin::of_value("default", pattern_of(fold)),
                    [&](Cells items, std::size_t /*row*/) {
                        return items.empty() ? 0 : folded(fold, items);
                    });
            }
        }
    }

    void add_items() {
        const std::vector<Pick> all = picks();
        for (const Pick& pick : all) {
            const Phrase item{fmt::format("{}[{}]", text_, pick.index)};
            // The two ends are twins, and so are the first two items, and the last two.
            const Kin kin{Kin::of(pick.family).but_for_place,
                          Kin::of(pick.cost <= 2 && pick.index.size() <= 2
                                      ? pick.index.substr(0, pick.index.size() - 1)
                                      : pick.index)
                              .but_for_value};
            if (!list_.has_letters) {
                add(pick.cost, item, kin,
                    [&](Cells items, std::size_t row) { return picked(pick, items, row); });
            } else if (words_.first_letter) {
                add(pick.cost + 1, words_.rank_phrase(item.text), kin,
                    [&](Cells items, std::size_t row) {
                        return words_.rank_of(picked(pick, items, row));
                    });
            }
            for (const char32_t letter : list_.has_letters ? words_.letters : U"") {
                add(pick.cost + 1, compared(item, "==", {string_text({&letter, 1})}), kin,
                    [&](Cells items, std::size_t row) {
                        return same(picked(pick, items, row), static_cast<Number>(letter));
                    });
            }
            for (const Pick& other :
                 std::span(all.data(), list_.has_letters ? &pick : all.data())) {
                add(pick.cost + other.cost,
                    compared({fmt::format("{}[{}]", text_, other.index)}, "==", item), kin,
                    [&](Cells items, std::size_t row) {
                        return same(picked(pick, items, row), picked(other, items, row));
                    });
            }
        }
        add(2, compared({text_}, "==", {text_ + "[::-1]"}), {},
            [](Cells items, std::size_t /*row*/) {
                return std::equal(items.begin(), items.end(), items.rbegin());
            });
        add(3, compared({"list(" + text_ + ")"}, "==", {"sorted(" + text_ + ")"}), {},
            [](Cells items, std::size_t /*row*/) { return std::ranges::is_sorted(items); });
    }

    void add_counts() {
        for (const Atom& value : values()) {
            const Kin kin = Kin::of("count").with(value.kins[0]);
            const auto index_in = [&](Cells items, std::size_t row) {
                const auto found = std::ranges::find(items, value.values[row]);
                return found != items.end() ? found - items.begin() : missing;
            };
            if (add(1 + value.phrase.cost, {fmt::format("{}.count({})", text_, value.phrase.text)},
                    kin, [&](Cells items, std::size_t row) {
                        return value.values[row] == missing
                                   ? missing
                                   : std::ranges::count(items, value.values[row]);
                    })) {
                facts.back().when_nonzero = compared(value.phrase, "in", {text_});
                facts.back().when_zero = compared(value.phrase, "not in", {text_});
            }
            if (list_.has_order) {
                add(2 + value.phrase.cost, {fmt::format("{}.index({})", text_, value.phrase.text)},
                    Kin::of("index").with(value.kins[0]), index_in);
            }
        }
    }

    /// How often each word of two or three letters occurs, with and without overlaps.
    void add_words() {
        const std::u32string letters = words_.letters.substr(0, 3);
        for (const char32_t first : letters) {
            for (const char32_t second : letters) {
                add_word({first, second});
                for (const char32_t third : letters) {
                    add_word({first, second, third});
                }
            }
        }
    }

private:
    static Number same(Number a, Number b) {
        return a == missing || b == missing ? missing : a == b;
    }

    static Number picked(const Pick& pick, Cells items, std::size_t row) {
        const auto size = static_cast<Number>(items.size());
        const Number place = pick.place(size, row);
        return place < -size || place >= size
                   ? missing
                   : items[static_cast<std::size_t>(place < 0 ? place + size : place)];
    }

    template <class Function>
    bool add(int extra, const Phrase& phrase, const Kin& kin, Function number) {
        if (extra == extra_) {
            facts.push_back({.phrase = phrase.costing(list_.phrase.cost + extra),
                             .values = list_.values.for_rows(number),
                             .kins = {list_.kin.with(kin)},
                             .is_truth = phrase.binding == Binding::comparison});
        }
        return extra == extra_;
    }

    std::vector<Pick> picks() const {
        std::vector<Pick> all;
        const std::array<std::string_view, 3> families{"end", "second", "third"};
        for (const Number index : {0, -1, 1, -2, 2, -3}) {
            const Number depth = index < 0 ? ~index : index;
            all.push_back({1 + depth, std::to_string(index),
                           families[static_cast<std::size_t>(depth)],
                           [=](Number /*size*/, std::size_t /*row*/) { return index; }});
        }
        all.push_back({3, list_.length() + " // 2", "middle",
                       [](Number size, std::size_t /*row*/) { return size / 2; }});
        all.push_back({3, "(" + list_.length() + " - 1) // 2", "middle",
                       [](Number size, std::size_t /*row*/) { return (size - 1) >> 1; }});
        for (const Number side : {-1, 1}) {
            all.push_back({4, fmt::format("{} // 2 {} 1", list_.length(), side < 0 ? '-' : '+'),
                           "beside the middle",  // not a message
                           [=](Number size, std::size_t /*row*/) { return size / 2 + side; }});
        }
        for (const Atom& number : words_.numbers) {
            const auto at = [&](Number sign, Number offset) {
                return [&number, sign, offset](Number /*size*/, std::size_t row) {
                    return sign * number.values[row] + offset;
                };
            };
            all.push_back({2, number.phrase.text, "at", at(1, 0)});
            all.push_back({2, number.phrase.text + " - 1", "before", at(1, -1)});
            all.push_back({3, "-" + number.phrase.text, "back", at(-1, 0)});
        }
        return all;
    }

    /// What is worth counting in the list, or looking for.
    std::vector<Atom> values() const {
        std::vector<Atom> all;
        const auto add_constant = [&](const std::string& text, Number number) {
            all.push_back({.phrase = Phrase{.text = text, .cost = 1},
                           .values = Column(list_.values.rows(), number),
                           .kins = {Kin::of_value("constant", text)}});
        };
        if (list_.has_letters) {
            for (const char32_t letter : words_.letters) {
                add_constant(string_text({&letter, 1}), static_cast<Number>(letter));
            }
            return all;
        }
        for (const Number constant : {0, 1, 2}) {
            add_constant(std::to_string(constant), constant);
        }
        all.insert(all.end(), words_.numbers.begin(), words_.numbers.end());
        for (const Fold fold : {Fold::least, Fold::most, Fold::bit_xor, Fold::length}) {
            if (extra_ >= 3) {
                all.push_back(fold_of(list_.is_whole ? list_.root() : list_, fold));
                all.back().phrase.cost = fold == Fold::least || fold == Fold::most ? 2 : 3;
            }
        }
        return all;
    }

    void add_word(const std::u32string& word) {
        const auto size = static_cast<int>(word.size());
        std::string shape;  // the same for "aab" and "bba"
        for (const char32_t letter : word) {
            shape += letter == word[0] ? 'a' : 'b';
        }
        const auto counter = [&](std::size_t stride) {
            return [&word, stride](Cells items, std::size_t /*row*/) {
                Number count = 0;
                for (std::size_t at = 0; at + word.size() <= items.size();) {
                    const bool is_there = std::ranges::equal(
                        items.subspan(at, word.size()), word,
                        [](Number a, char32_t b) { return a == static_cast<Number>(b); });
                    count += is_there ? 1 : 0;
                    at += is_there ? stride : 1;
                }
                return count;
            };
        };
        const Kin kin = Kin::of_value(shape, string_text(word));
        if (add(size + 1, {fmt::format("{}.count({})", text_, string_text(word))}, kin,
                counter(word.size()))) {
            facts.back().when_nonzero = compared({string_text(word)}, "in", {text_});
            facts.back().when_zero = compared({string_text(word)}, "not in", {text_});
        }
        add(size + 2,
            {fmt::format("sum({0}[{1}:{1} + {2}] == {3} for {1} in range({4}))", text_, words_.i,
                         size, string_text(word), list_.length())},
            kin.with(Kin::of("overlapping")), counter(1));
    }

    const List& list_;
    const std::string& text_;
    int extra_;
    const Vocabulary& words_;
};

}  // namespace

std::string_view pattern_of(Fold fold) {
    constexpr std::array<std::string_view, 10> patterns{
        "len({})",  "sum({})", "xor({})",      "max({})", "min({})",
        "gcd(*{})", "mex({})", "len(set({}))", "[{}][0]", "[{}][-1]"};
    return patterns[static_cast<std::size_t>(fold)];
}

Atom fold_of(const List& list, Fold fold) {
    const bool takes_list = fold == Fold::length || fold == Fold::gcd;
    return {.phrase = Phrase{.text = fmt::format(fmt::runtime(pattern_of(fold)),
                                                 takes_list ? list.phrase.text : list.argument()),
                             .cost = list.phrase.cost + cost_of_fold(list, fold)},
            .values = list.values.for_rows(
                [&](Cells items, std::size_t /*row*/) { return folded(fold, items); }),
            .kins = {list.kin.with(Kin::of(pattern_of(fold)))},
            .is_bitwise = fold == Fold::bit_xor};
}

std::vector<Atom> facts_of(const List& list, int extra, const Vocabulary& words) {
    FactFinder finder(list, extra, words);
    finder.add_folds();
    if (list.is_ordered()) {
        // Any other item can be named more plainly.
        if (list.stage == List::Stage::sorted ||
            (list.stage == List::Stage::root && !list.is_mapped && list.has_order)) {
            finder.add_items();
        }
        finder.add_counts();
    }
    if (list.is_string && list.has_order) {
        finder.add_words();
    }
    return std::move(finder.facts);
}

}  // namespace bouton::guessing
