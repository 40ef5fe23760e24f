#include "bouton/games/lists/queen_table.hpp"

#include <algorithm>
#include <bit>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

std::uint32_t QueenTable::value(const Integer& a, const Integer& b) {
    const auto& [smaller, larger] = std::minmax(a, b);
    if (smaller >= width_ || larger >= length_) {
        budget_.require_memory((smaller + 1) * (larger + 1) * 4, tr("the table of Grundy values"));
        if (a + b >= Integer(1) << 32) {
            throw LimitError(tr("a Grundy value in a table cannot pass 2^32 - 1."));
        }
        const auto grown = [](std::size_t size, const Integer& heap) {
            return heap < size
                       ? size
                       : std::max(size + size / 4, static_cast<std::size_t>(heap.small()) + 1);
        };
        fill(grown(width_, smaller), grown(length_, larger));
    }
    return values_[static_cast<std::size_t>((larger * width_ + smaller).small())];
}

// Each line that a queen moves along has the set of its values so far. A value is at most a + b.
void QueenTable::fill(std::size_t width, std::size_t length) {
    width_ = length_ = 0;
    values_ = BudgetVector<std::uint32_t>(&budget_);
    values_.reserve(width * length);
    const std::size_t words = (width + length) / 64 + 1;
    BudgetVector<std::uint64_t> across(words, &budget_);
    BudgetVector<std::uint64_t> along(width * words, &budget_);
    BudgetVector<std::uint64_t> diagonals(width * words, &budget_);  // by b - a, modulo the width
    BudgetVector<std::size_t> full(width, &budget_);                 // leading words of `along`
    for (std::size_t b = 0; b < length; ++b) {
        const std::size_t lowest = std::ranges::min(full);
        const std::size_t end = (width + b) / 64 + 1;
        std::fill(&across[lowest], across.data() + end, 0);
        std::fill(&diagonals[b % width * words + lowest],
                  diagonals.data() + b % width * words + end, 0);
        for (std::size_t a = 0; a < width; ++a) {
            std::uint64_t* const line = &along[a * words];
            std::uint64_t* const diagonal = &diagonals[(b + width - a) % width * words];
            full[a] += ~line[full[a]] == 0 ? 1U : 0U;
            std::size_t word = full[a];
            while (~(line[word] | across[word] | diagonal[word]) == 0) {
                ++word;
            }
            const int bit = std::countr_one(line[word] | across[word] | diagonal[word]);
            for (std::uint64_t* const set : {line, diagonal, across.data()}) {
                set[word] |= std::uint64_t{1} << bit;
            }
            values_.push_back(static_cast<std::uint32_t>(64 * word) +
                              static_cast<std::uint32_t>(bit));
        }
        budget_.tick(static_cast<std::int64_t>(width / 16 + 1));
    }
    width_ = width;
    length_ = length;
}

}  // namespace bouton
