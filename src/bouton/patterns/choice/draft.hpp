// A domain whose shape is chosen, but not yet its size.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "bouton/game/game.hpp"

namespace bouton::choosing {

/// What one word or parameter ranges over.
struct Slot {
    enum class Kind : std::uint8_t {
        fixed,     ///< `text` as it stands.
        number,    ///< From `least` on.
        size,      ///< A number that other slots take their lengths from.
        list,      ///< Of numbers.
        distinct,  ///< The same, rising.
        string,    ///< Of the letters in `text`.
        letters,   ///< The same as a tuple.
        grid,      ///< Rows of numbers.
        picture,   ///< Rows of letters.
        tree,      ///< Edges, on the vertices from `least` on.
        graph,
    };

    Kind kind = Kind::fixed;
    std::string name{};
    std::string text{};
    /// Of the number, or of each entry. A bound that names an earlier parameter takes precedence.
    std::int64_t least = 1;
    std::optional<std::int64_t> most{};
    std::string least_name{};
    std::string most_name{};
    /// Of a sequence: its lengths are `length` if that is given, and else go up from `shortest`.
    std::string length{};
    std::int64_t shortest = 1;
    std::int64_t length_step = 1;
    /// Of rows: their length, or 0 if `width_name` gives it.
    std::int64_t width = 0;
    std::string width_name{};

    bool is_sequence() const { return kind >= Kind::list; }
    bool has_rows() const { return kind == Kind::grid || kind == Kind::picture; }
    bool has_numbers() const { return kind == Kind::list || kind == Kind::grid; }

    /// A value whose numbers are from `low` to `high`, and that has so many entries or vertices.
    Literal sample(std::int64_t size, std::int64_t low, std::int64_t high,
                   std::mt19937& random) const;
};

struct Draft {
    /// Each comes after those that it names.
    std::vector<Slot> parameters;
    std::vector<Slot> words;
    /// A formula that the cases have to pass, or "".
    std::string where{};

    /// The domain grows with its rung, from 0 up to this.
    static constexpr std::size_t rungs = 14;
    /// From this rung on it is large enough to show a pattern, so it need not grow into a sample.
    std::size_t telling_rung() const;

    bool varies() const;
    Settings parameters_at(std::size_t rung) const;
    std::vector<std::string> words_at(std::size_t rung) const;
};

}  // namespace bouton::choosing
