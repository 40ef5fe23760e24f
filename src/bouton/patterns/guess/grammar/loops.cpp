#include "bouton/patterns/guess/grammar/loops.hpp"

#include <fmt/format.h>

#include <bit>

#include "bouton/patterns/guess/grammar/operations.hpp"

namespace bouton::guessing {

namespace {

using Stage = List::Stage;

constexpr std::size_t most_turns = 20'000;
/// Lists that are longer on average get nothing that takes quadratic time.
constexpr std::size_t short_list = 24;
/// A list that costs more is too long to be named again in the body.
constexpr int dearest_context = 4;

/// `number(list, item, place)` as a leaf of a loop through the items of `list`, where the first
/// argument is the row's share of `context`.
template <class Function>
void add_about(Loop& loop, int cost, const std::string& text, const List& list, const List& context,
               Function number, std::uint8_t uses = uses_item) {
    loop.add(
        cost, {text}, Kin::of(text),
        [&](std::size_t row, std::size_t turn) {
            return number(context.values[row], list.values[row][turn], turn);
        },
        uses);
}

/// How an item stands to the whole list, and to what comes before and after it.
void add_context(Loop& loop, const List& list, const std::string& item, const Vocabulary& words) {
    const List& root = list.root();
    for (const Number offset : {0, -1, 1}) {
        const std::string near = offset == 0 ? item : item + (offset < 0 ? " - 1" : " + 1");
        if (offset == 0 || !list.has_letters) {
            add_about(loop, offset == 0 ? 2 : 3,
                      fmt::format("{}.count({})", root.phrase.text, near), list, root,
                      [&](Cells all, Number own, std::size_t /*turn*/) {
                          return std::ranges::count(all, own + offset);
                      });
            loop.leaves.back().when_nonzero = compared({near}, "in", root.phrase);
            loop.leaves.back().when_zero = compared({near}, "not in", root.phrase);
        }
    }
    loop.add_fixed(2, fold_of(root, Fold::length));
    if (list.has_letters) {
        return;
    }
    for (const Fold fold : {Fold::least, Fold::most, Fold::sum, Fold::bit_xor, Fold::gcd}) {
        loop.add_fixed(fold == Fold::least || fold == Fold::most ? 2 : 3, fold_of(root, fold));
    }
    for (const Fold fold : {Fold::sum, Fold::bit_xor, Fold::most, Fold::least}) {
        const auto text = [&](const std::string& bounds) {
            return fmt::format(fmt::runtime(pattern_of(fold)),
                               list.phrase.text + "[" + bounds + "]");
        };
        if (!loop.index.empty()) {
            add_about(
                loop, 3, text(":" + words.i + " + 1"), list, list,
                [&](Cells all, Number /*own*/, std::size_t turn) {
                    return folded(fold, all.first(turn + 1));
                },
                uses_item | uses_index);
            add_about(
                loop, 3, text(words.i + ":"), list, list,
                [&](Cells all, Number /*own*/, std::size_t turn) {
                    return folded(fold, all.subspan(turn));
                },
                uses_item | uses_index);
        }
    }
}

Loop each_item(const List& list, const Vocabulary& words) {
    Loop loop{.target = list.has_letters ? words.c : words.x,
              .iterable = list.phrase.text,
              .index = list.is_ordered() && list.has_order ? words.i : "",
              .length = list.length(),
              .kin = list.kin,
              .turns = list.values,
              .is_reordering = list.is_whole && list.origin != nullptr};
    add_variable(loop, loop.target, list.values.items, list.has_letters, words);
    loop.add_surroundings(words);
    if (list.root().phrase.cost <= dearest_context && list.stage != Stage::cut &&
        list.values.items.size() <= short_list * list.values.rows()) {
        add_context(loop, list, loop.target, words);
    }
    return loop;
}

/// `pairs(row, add)` calls `add(x, y)` for each turn of the row.
template <class Pairs>
Loop each_pair(const List& list, const std::string& iterable, const Kin& kin,
               const Vocabulary& words, Pairs pairs) {
    const Phrase x{list.has_letters ? words.c : words.x};
    const Phrase y{list.has_letters ? words.d : words.y};
    Loop loop{.target = x.text + ", " + y.text, .iterable = iterable, .index = words.i, .kin = kin};
    Column seconds;
    loop.turns = Ragged::made(list.values.rows(), [&](std::size_t row, Column& firsts) {
        pairs(row, [&](Number first, Number second) {
            firsts.push_back(first);
            seconds.push_back(second);
        });
    });
    const auto of_both = [&](auto function) {
        return [&, function](std::size_t row, std::size_t turn) {
            return function(loop.turns[row][turn], loop.turns.of(seconds, row)[turn]);
        };
    };
    if (list.has_letters) {
        loop.add(2, compared(x, "==", y), Kin::of_value("alike", "=="), of_both(std::equal_to()));
        loop.add(2, compared(x, "!=", y), Kin::of_value("alike", "!="),
                 of_both(std::not_equal_to()));
        loop.add(3, compared(x, "<", y), Kin::of_value("order", "<"), of_both(std::less()));
        loop.add(3, compared(x, ">", y), Kin::of_value("order", ">"), of_both(std::greater()));
    }
    add_variable(loop, x.text, loop.turns.items, list.has_letters, words);
    add_variable(loop, y.text, seconds, list.has_letters, words);
    loop.add_surroundings(words);
    if (!list.has_letters) {
        loop.add(2, infix(y, "-", x, Binding::sum), Kin::of("gap"),
                 of_both([](Number a, Number b) { return narrowed(b - a); }));
        loop.add(2, phrase_of(Operation::distance, x, y), Kin::of("distance"),
                 of_both([](Number a, Number b) { return narrowed(std::abs(b - a)); }));
    }
    return loop;
}

/// Each item with the one that lies `distance(size, row)` further on.
template <class Distance>
Loop each_apart(const List& list, const std::string& text, const Vocabulary& words,
                Distance distance) {
    return each_pair(list, fmt::format("zip({0}, {0}[{1}:])", list.phrase.text, text),
                     list.kin.with(Kin::of(text)), words, [&](std::size_t row, auto add) {
                         const Cells items = list.values[row];
                         const std::size_t far = distance(items.size(), row);
                         for (std::size_t at = 0; at + far < items.size(); ++at) {
                             add(items[at], items[at + far]);
                         }
                     });
}

/// `partner(items, place)` gives the second of each pair, for every `stride`-th item that has one.
template <class Partner>
Loop each_matched(const List& list, std::string_view pattern, std::size_t stride,
                  const Vocabulary& words, Partner pair_at) {
    return each_pair(list, fmt::format(fmt::runtime(pattern), list.phrase.text),
                     list.kin.with(Kin::of(pattern)), words, [&](std::size_t row, auto add) {
                         const Cells items = list.values[row];
                         for (std::size_t at = 0; at + stride <= items.size(); at += stride) {
                             std::apply(add, pair_at(items, at));
                         }
                     });
}

Loop each_two(const List& list, const Vocabulary& words) {
    Loop loop =
        each_pair(list, "", list.kin.with(Kin::of("two")), words, [&](std::size_t row, auto add) {
            const Cells items = list.values[row];
            for (std::size_t at = 0; at < items.size(); ++at) {
                for (const Number later : items.subspan(at + 1)) {
                    add(items[at], later);
                }
            }
        });
    std::erase_if(loop.leaves, [](const Atom& leaf) { return leaf.uses == uses_index; });
    loop.target = words.i + ", " + (list.has_letters ? words.c : words.x);
    loop.iterable = "enumerate(" + list.phrase.text + ")";
    loop.inner = fmt::format(" for {} in {}[{} + 1:]", list.has_letters ? words.d : words.y,
                             list.phrase.text, words.i);
    loop.index.clear();
    return loop;
}

Loop each_run(const List& list, const Vocabulary& words) {
    const std::string& item = list.has_letters ? words.c : words.x;
    Loop loop{.target = item + ", " + words.k,
              .iterable = "runs(" + list.phrase.text + ")",
              .index = words.i,
              .kin = list.kin.with(Kin::of("runs"))};
    Column lengths;
    loop.turns = Ragged::made(list.values.rows(), [&](std::size_t row, Column& firsts) {
        const Cells items = list.values[row];
        for (std::size_t at = 0; at < items.size(); ++at) {
            if (at == 0 || items[at] != items[at - 1]) {
                firsts.push_back(items[at]);
                lengths.push_back(0);
            }
            ++lengths.back();
        }
    });
    add_variable(loop, words.k, lengths, false, words);
    add_variable(loop, item, loop.turns.items, list.has_letters, words);
    loop.add_surroundings(words);
    return loop;
}

/// How many items pass `test` on a turn.
struct Tally {
    std::string text;
    bool (*test)(Number item, Number turn);
};

/// Through range(`end`), which `count` makes from the largest item. It has no turns if they would
/// be too many.
Loop each_level(const List& list, const std::string& end, Number (*count)(Number most),
                const Tally& tally, const Vocabulary& words) {
    Loop loop{.target = words.k,
              .iterable = "range(" + end + ")",
              .length = end,
              .kin = list.kin.with(Kin::of(end))};
    loop.turns = Ragged::made(list.values.rows(), [&](std::size_t row, Column& out) {
        const Number most = count(std::max(0, folded(Fold::most, list.values[row])));
        for (Number level = 0; level < most && out.size() < most_turns; ++level) {
            out.push_back(level);
        }
    });
    if (loop.turns.items.size() == most_turns) {
        loop.turns = Ragged::made(list.values.rows(), [](std::size_t /*row*/, Column& /*out*/) {});
    }
    loop.add(1, {tally.text}, Kin::of(tally.text), [&](std::size_t row, std::size_t turn) {
        return std::ranges::count_if(list.values[row], [&](Number item) {
            return tally.test(item, static_cast<Number>(turn));
        });
    });
    add_variable(loop, words.k, loop.turns.items, false, words);
    loop.add_surroundings(words);
    return loop;
}

/// The columns of the numbers in binary, and the layers of the heaps that they stand for.
void add_level_plans(const List& list, const Vocabulary& words, std::vector<LoopPlan>& plans) {
    const auto text = [&list, &words](std::string_view pattern) {
        return fmt::format(fmt::runtime(pattern), list.phrase.text, words.x, words.k);
    };
    plans.push_back({list.phrase.cost + 2,
                     [=, &list, &words] {
                         return each_level(
                             list, text("max({0}, default=0).bit_length()"),
                             [](Number most) {
                                 return static_cast<Number>(
                                     std::bit_width(static_cast<unsigned>(most)));
                             },
                             {text("sum({1} >> {2} & 1 for {1} in {0})"),
                              [](Number item, Number bit) { return (item >> bit & 1) != 0; }},
                             words);
                     },
                     true});
    plans.push_back({list.phrase.cost + 4, [=, &list, &words] {
                         return each_level(
                             list, text("max({0}, default=0)"), [](Number most) { return most; },
                             {text("sum({1} > {2} for {1} in {0})"),
                              [](Number item, Number level) { return item > level; }},
                             words);
                     }});
}

}  // namespace

std::string Loop::clause(std::uint8_t uses) const {
    if ((uses & uses_index) == 0) {
        return fmt::format("for {} in {}{}", target, iterable, inner);
    }
    const bool is_tuple = target.find(',') != std::string::npos;
    return fmt::format("for {}, {} in enumerate({}){}", index,
                       is_tuple ? "(" + target + ")" : target, iterable, inner);
}

void Loop::add_fixed(int cost, const Atom& number) {
    add(
        cost, number.phrase, number.kins[0],
        [&](std::size_t row, std::size_t /*turn*/) { return number.values[row]; }, uses_nothing);
    leaves.back().is_bitwise = number.is_bitwise;
}

void Loop::add_surroundings(const Vocabulary& words) {
    own = leaves.size();
    if (!index.empty()) {
        add(
            1, {index}, Kin::of("index"),
            [](std::size_t /*row*/, std::size_t turn) { return turn; }, uses_index);
    }
    for (const Atom& number : words.numbers) {
        add_fixed(1, number);
    }
    for (const Atom& number : words.successors) {
        add_fixed(2, number);
    }
}

void add_variable(Loop& loop, const std::string& name, const Column& values, bool is_letter,
                  const Vocabulary& words) {
    const auto each = [&](auto function) {
        return [&, function](std::size_t row, std::size_t turn) {
            return function(loop.turns.of(values, row)[turn]);
        };
    };
    if (!is_letter) {
        return loop.add(1, {name}, Kin::of_place("item", name), each(std::identity()));
    }
    const auto add_test = [&](const std::u32string& letters) {
        const bool is_one = letters.size() == 1;
        for (const bool inside : {true, false}) {
            const Phrase test = compared({name}, is_one ? "==" : "in", {string_text(letters)});
            loop.add(
                2, inside ? test : opposite(test),
                Kin::of_value(name + (inside ? "=" : "!"), test.text), each([&](Number letter) {
                    return (letters.find(static_cast<char32_t>(letter)) != letters.npos) == inside;
                }));
        }
    };
    std::ranges::for_each(words.classes, add_test);
    std::ranges::for_each(words.letters, [&](char32_t letter) { add_test({letter}); });
    if (words.first_letter) {
        loop.add(1, words.rank_phrase(name), Kin::of("rank"),
                 each([&](Number letter) { return words.rank_of(letter); }));
    }
}

std::vector<LoopPlan> loops_over(const List& list, const Vocabulary& words) {
    std::vector<LoopPlan> plans;
    const bool may_map =
        !list.is_mapped && list.stage != Stage::cut && list.stage != Stage::reversed;
    const auto add = [&](int extra, auto make) {
        plans.push_back({list.phrase.cost + extra, [=, &list, &words] { return make(list, words); },
                         may_map && extra <= 2});
    };
    using Given = const List&;
    using Words = const Vocabulary&;
    add(0, each_item);
    plans.back().is_roundabout = list.is_mapped && list.stage == Stage::root;
    if (!list.has_letters && list.stage == Stage::root && list.is_variable) {
        add_level_plans(list, words, plans);
    }
    if (!list.is_ordered() || !list.has_order) {
        return plans;
    }
    add(1, each_run);
    add(1, [](Given own, Words w) {
        return each_apart(own, "1", w,
                          [](std::size_t /*size*/, std::size_t /*row*/) { return 1U; });
    });
    if (list.stage == Stage::cut || list.stage == Stage::reversed) {
        return plans;
    }
    add(2, [](Given own, Words w) {
        return each_matched(own, "zip({0}, {0}[::-1])", 1, w, [](Cells items, std::size_t at) {
            return std::pair(items[at], items[items.size() - 1 - at]);
        });
    });
    add(2, [](Given own, Words w) {
        return each_matched(own, "zip({0}[::2], {0}[1::2])", 2, w, [](Cells items, std::size_t at) {
            return std::pair(items[at], items[at + 1]);
        });
    });
    add(3, [](Given own, Words w) {
        return each_apart(own, own.length() + " // 2", w,
                          [](std::size_t size, std::size_t /*row*/) { return size / 2; });
    });
    for (const Atom& number : words.numbers) {
        if (std::ranges::min(number.values) >= 0) {
            add(3, [&number](Given own, Words w) {
                return each_apart(own, number.phrase.text, w,
                                  [&](std::size_t /*size*/, std::size_t row) {
                                      return static_cast<std::size_t>(number.values[row]);
                                  });
            });
        }
    }
    if (list.values.items.size() <= short_list * list.values.rows()) {
        add(3, each_two);
    }
    if (!list.has_letters) {
        add(2, [](Given own, Words w) {
            return each_matched(own, "zip((0, *{0}), {0})", 1, w, [](Cells items, std::size_t at) {
                return std::pair(at == 0 ? 0 : items[at - 1], items[at]);
            });
        });
    }
    return plans;
}

LoopPlan loop_beside(const List& first, const List& second, const Vocabulary& words) {
    const auto make = [&first, &second, &words] {
        // The items of A and B are a and b.
        Vocabulary own = words;
        const std::optional<std::string> a = words.small_name_of(first.phrase.text);
        const std::optional<std::string> b = words.small_name_of(second.phrase.text);
        if (a && b) {
            own.x = *a;
            own.y = *b;
        }
        Loop loop =
            each_pair(first, fmt::format("zip({}, {})", first.phrase.text, second.phrase.text),
                      first.kin.with(second.kin), own, [&](std::size_t row, auto add) {
                          const Cells left = first.values[row];
                          const Cells right = second.values[row];
                          for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
                              add(left[at], right[at]);
                          }
                      });
        loop.length = first.length();
        return loop;
    };
    return {first.phrase.cost + second.phrase.cost, make, !first.is_mapped};
}

}  // namespace bouton::guessing
