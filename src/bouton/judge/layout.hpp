// The layout of a contest's input and output, as data. One reader and one writer interpret it.
//
//     t: n / piles[n] -> Yes No
//     until 0 0: n m / EDGES[m][2] -> "Case {test}: {score}"
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/text/literal.hpp"

namespace bouton {

struct Layout {
    enum class Tests : std::uint8_t { one, counted, until_sentinel, until_end };

    /// An earlier number plus a constant, or just the constant.
    struct Amount {
        std::optional<std::size_t> item;
        Integer offset;
    };

    struct Item {
        std::string name;
        std::string meaning;  ///< For errors: "the number of heaps", or for a list "heap".
        std::optional<Amount> length;
        std::optional<Amount> width;       ///< Of each row, in a list of rows.
        std::optional<Amount> definition;  ///< It is not in the input, and has this value.
        std::optional<Integer> least;
        bool is_word = false;
        bool joins_next = false;  ///< This list and the next are columns of one table.
        bool ends_line = false;
    };

    Tests tests = Tests::one;
    std::vector<Integer> sentinel;  ///< What the first numbers of a test are, where the input ends.
    std::vector<Item> items;        ///< Of one test.
    /// For a win, a loss and a draw, or one for all. Each may name fields in braces.
    std::vector<std::string> verdicts;
    /// The position is a heap, and the answer is the verdicts of the heaps from 1 up to it, joined.
    bool for_each_heap = false;
};

/// Throws InputError, naming `place` and the column.
Layout parse_layout(std::string_view text, std::string_view place);

std::vector<std::string> item_names(const Layout& layout);

/// As it would be typed, without the meanings and the bounds.
std::string describe_input(const Layout& layout);

/// One test, from a value for each item. A length that has none is taken from its list. Empty if
/// the test would be read as the sentinel. Throws InputError where the values do not fit the
/// layout.
std::optional<std::string> write_test(const Layout& layout,
                                      std::vector<std::optional<Literal>> values);

/// A whole input, with its count or its sentinel.
std::string write_input(const Layout& layout, std::span<const std::string> tests);

}  // namespace bouton
