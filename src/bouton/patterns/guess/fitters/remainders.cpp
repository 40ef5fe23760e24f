// Fits a table of the remainders of two or three numbers, all by one modulus.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "bouton/patterns/guess/fitters/fitters.hpp"

namespace bouton::guessing {

namespace {

using Grid = std::map<std::vector<std::int64_t>, std::int64_t>;

constexpr std::int64_t largest_modulus = 12;
constexpr std::size_t rows_for_a_cell = 4;

std::optional<Grid> cells_for(const Data& data, std::int64_t modulus) {
    Grid cells;
    std::size_t all = 1;
    for (const Observation* const row : data.rows) {
        std::vector<std::int64_t> key;
        all = 1;
        for (std::size_t i = 0; i < data.names.size();
             ++i, all *= static_cast<std::size_t>(modulus)) {
            key.push_back((data.number(row, i) % modulus + modulus) % modulus);
        }
        if (cells.try_emplace(key, row->answer.small()).first->second != row->answer) {
            return std::nullopt;
        }
    }
    return cells.size() == all && rows_for_a_cell * all <= data.rows.size() ? std::optional(cells)
                                                                            : std::nullopt;
}

}  // namespace

Phrases fit_remainders(const Data& data) {
    const std::size_t count = data.names.size();
    for (std::int64_t modulus = 2;
         modulus <= largest_modulus && count >= 2 && count <= 3 && data.numbers().size() == count;
         ++modulus) {
        const std::optional<Grid> cells = cells_for(data, modulus);
        if (!cells) {
            continue;
        }
        std::vector<std::string> keys;
        std::ranges::transform(data.names, std::back_inserter(keys), [&](const std::string& name) {
            return fmt::format("{} % {}", name, modulus);
        });
        const bool inside =
            2 * std::ranges::count(*cells, 1, &Grid::value_type::second) <= std::ssize(*cells);
        std::vector<std::string> items;
        for (const auto& [key, value] : *cells) {
            if (!data.is_truth || (value != 0) == inside) {
                items.push_back(data.is_truth ? tuple_text(key) : std::to_string(value));
            }
        }
        if (data.is_truth) {
            return {written_phrase(fmt::format("({}) {} ({}{})", fmt::join(keys, ", "),
                                               inside ? "in" : "not in", fmt::join(items, ", "),
                                               items.size() == 1 ? "," : ""))};
        }
        for (const auto width = static_cast<std::size_t>(modulus); items.size() > 1;
             items.resize(items.size() / width)) {
            for (std::size_t i = 0; i < items.size() / width; ++i) {
                items[i] = fmt::format("({})",
                                       fmt::join(std::span(items).subspan(i * width, width), ", "));
            }
        }
        return {written_phrase(fmt::format("{}[{}]", items[0], fmt::join(keys, "][")))};
    }
    return {};
}

}  // namespace bouton::guessing
