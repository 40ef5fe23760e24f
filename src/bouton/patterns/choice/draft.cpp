#include "bouton/patterns/choice/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/base/unicode.hpp"

namespace bouton::choosing {

namespace {

using Ladder = std::array<std::int64_t, Draft::rungs>;

// How many values a range has, or how many lengths a sequence, on each rung.
constexpr Ladder for_lone_numbers{2, 3, 4, 6, 8, 10, 12, 16, 20, 30, 60, 100, 200, 500};
constexpr Ladder for_settings{2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 6, 8, 8};
constexpr Ladder for_entries{2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9, 10, 12};
constexpr Ladder for_distinct_entries{4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 14, 15, 16};
constexpr Ladder for_lists{2, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7};
constexpr Ladder for_strings{1, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12};
constexpr Ladder for_rows{1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5};
constexpr Ladder for_widths{2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5};

std::string span_of(const std::string& least, const std::string& most) {
    return least == most ? least : least + ".." + most;
}

std::vector<Literal> letters_of(const std::string& text) {
    return mapped(from_utf8(text),
                  [](const char32_t& letter) { return Literal::of_text(to_utf8({&letter, 1})); });
}

/// Writes the slots of a draft at one rung.
class Writer {
public:
    Writer(const Draft& draft, std::size_t rung) : draft_(draft), rung_(rung) {}

    std::string text_of(const Slot& slot, bool is_parameter) const {
        using enum Slot::Kind;
        const std::string quoted = to_string(Literal::of_text(slot.text));
        const std::string width = slot.width != 0 ? std::to_string(slot.width) : slot.width_name;
        switch (slot.kind) {
            case fixed: return slot.text;
            case number: return range_of(slot, ladder_of_number(is_parameter));
            case size: return range_of(slot, is_width(slot) ? for_widths : for_lists);
            case list: return fmt::format("[{}]*{}", range_of(slot, for_entries), lengths_of(slot));
            case distinct:
                return fmt::format("subsets({})*{}", range_of(slot, for_distinct_entries),
                                   lengths_of(slot));
            case string: return fmt::format("[{}]*{}", quoted, lengths_of(slot));
            case letters:
                return fmt::format(
                    "[each({})]*{}",
                    fmt::join(mapped(letters_of(slot.text),
                                     [](const Literal& letter) { return to_string(letter); }),
                              ", "),
                    lengths_of(slot));
            case grid:
                return fmt::format("[[{}]*{}]*{}", range_of(slot, for_entries), width,
                                   lengths_of(slot));
            case picture: return fmt::format("[[{}]*{}]*{}", quoted, width, lengths_of(slot));
            case tree:
            case graph: break;
        }
        return fmt::format("{}({}{})", slot.kind == tree ? "trees" : "graphs", lengths_of(slot),
                           slot.least == 0 ? ", first=0" : "");
    }

private:
    bool is_width(const Slot& size) const {
        return std::ranges::count(draft_.words, size.name, &Slot::width_name) > 0;
    }

    /// A number reaches far only if it is the main thing that varies.
    const Ladder& ladder_of_number(bool is_parameter) const {
        const auto has = [](const std::vector<Slot>& slots, const auto& test) {
            return std::ranges::any_of(slots, test);
        };
        const bool has_sequence =
            has(draft_.words, &Slot::is_sequence) || has(draft_.parameters, &Slot::is_sequence);
        const bool has_free_word = has(draft_.words, [](const Slot& word) {
            return word.kind == Slot::Kind::number && !word.most && word.most_name.empty();
        });
        if (is_parameter && (has_sequence || has_free_word)) {
            return for_settings;
        }
        return has_sequence ? for_entries : for_lone_numbers;
    }

    std::string range_of(const Slot& slot, const Ladder& ladder) const {
        // A long range ends at a round number.
        const std::int64_t count = ladder[rung_];
        const std::int64_t top =
            count >= 10 && slot.least < count / 2 ? count : slot.least + count - 1;
        const std::int64_t most = std::min(top, slot.most.value_or(top));
        return span_of(slot.least_name.empty() ? std::to_string(slot.least) : slot.least_name,
                       slot.most_name.empty() ? std::to_string(most) : slot.most_name);
    }

    std::string lengths_of(const Slot& slot) const {
        if (!slot.length.empty()) {
            return slot.length;
        }
        const bool has_few_values = slot.kind == Slot::Kind::string ||
                                    slot.kind == Slot::Kind::letters || slot.most == slot.least + 1;
        const Ladder& ladder = !slot.width_name.empty()             ? for_rows
                               : has_few_values && !slot.has_rows() ? for_strings
                                                                    : for_lists;
        const std::int64_t longest = slot.shortest + ladder[rung_] - 1;
        if (slot.length_step == 1) {
            return span_of(std::to_string(slot.shortest), std::to_string(longest));
        }
        std::vector<std::int64_t> lengths{slot.shortest};
        while (lengths.back() < longest) {
            lengths.push_back(lengths.back() + slot.length_step);
        }
        return fmt::format("each({})", fmt::join(lengths, ","));
    }

    const Draft& draft_;
    std::size_t rung_;
};

}  // namespace

Literal Slot::sample(std::int64_t size, std::int64_t low, std::int64_t high,
                     std::mt19937& random) const {
    const auto below = [&](std::int64_t count) {
        return static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(count));
    };
    if (kind == Kind::fixed) {
        return parse_literal(text, "");
    }
    if (!is_sequence()) {
        return Literal::of(low + below(high - low + 1));
    }
    const std::vector<Literal> alphabet = letters_of(text);
    Literal value{.kind = kind == Kind::string ? Literal::Kind::text : Literal::Kind::tuple};
    for (std::int64_t i = 0; i < size; ++i) {
        if (kind == Kind::string) {
            value.text += alphabet[static_cast<std::size_t>(below(std::ssize(alphabet)))].text;
        } else if (kind == Kind::letters) {
            value.items.push_back(alphabet[static_cast<std::size_t>(below(std::ssize(alphabet)))]);
        } else if (has_rows()) {
            const Slot row{.kind = kind == Kind::grid ? Kind::list : Kind::string, .text = text};
            value.items.push_back(row.sample(width != 0 ? width : size + 1, low, high, random));
        } else if (kind == Kind::list) {
            value.items.push_back(Literal::of(low + below(high - low + 1)));
        } else if (kind == Kind::distinct) {
            const Integer last = i == 0 ? Integer(low - 1) : value.items.back().number;
            value.items.push_back(Literal::of(last + 1 + below(high - low + 1)));
        } else if (i > 0) {
            value.items.push_back(Literal::of(
                Literal::Kind::tuple, {Literal::of(least + below(i)), Literal::of(least + i)}));
        }
    }
    return value;
}

// Tables of data multiply so fast that they are sampled on any rung that is worth having.
std::size_t Draft::telling_rung() const {
    return std::ranges::any_of(parameters, &Slot::has_numbers) ? 8 : 5;
}

bool Draft::varies() const {
    return parameters_at(0) != parameters_at(rungs - 1) || words_at(0) != words_at(rungs - 1) ||
           std::ranges::any_of(words,
                               [](const Slot& word) { return word.kind != Slot::Kind::fixed; });
}

Settings Draft::parameters_at(std::size_t rung) const {
    return mapped(parameters, [&](const Slot& slot) {
        return std::pair(slot.name, Writer(*this, rung).text_of(slot, true));
    });
}

std::vector<std::string> Draft::words_at(std::size_t rung) const {
    return mapped(words,
                  [&](const Slot& slot) { return Writer(*this, rung).text_of(slot, false); });
}

}  // namespace bouton::choosing
