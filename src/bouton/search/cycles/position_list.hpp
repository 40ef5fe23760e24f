// Numbers the positions of a graph in the order in which they are met.
#pragma once

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

class PositionList {
public:
    using Vertex = std::uint32_t;
    static constexpr Vertex none = ~Vertex{0};

    explicit PositionList(Budget& budget) : vertices_(budget), words_(&budget), entries_(&budget) {}

    /// Adds it if it is new. `depth` is how many moves into the game it was met.
    Vertex vertex_of(Position position, std::uint32_t depth) {
        const PositionTable::Key key(position);
        if (const Word code = vertices_.find(key); code != 0) {
            return static_cast<Vertex>(code - 1);
        }
        if (size() == none) {
            throw LimitError(tr("a game with cycles may have at most 4 billion positions."));
        }
        words_.insert(words_.end(), position.begin(), position.end());
        entries_.push_back(
            {words_.size() - position.size(), static_cast<std::uint32_t>(position.size()), depth});
        vertices_.store(key, size());
        return size() - 1;
    }

    Vertex size() const { return static_cast<Vertex>(entries_.size()); }
    std::vector<Word> position_of(Vertex vertex) const {
        const Word* const first = words_.data() + entries_[vertex].first_word;
        return {first, first + entries_[vertex].words};
    }
    std::uint32_t depth_of(Vertex vertex) const { return entries_[vertex].depth; }

private:
    struct Entry {
        std::size_t first_word;
        std::uint32_t words;
        std::uint32_t depth;
    };

    PositionTable vertices_;
    BudgetVector<Word> words_;
    BudgetVector<Entry> entries_;
};

}  // namespace bouton
