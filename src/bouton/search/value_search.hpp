// The canonical form of a position of any finite game in normal play. Each part is valued once.
#pragma once

#include <functional>
#include <span>

#include "bouton/search/tables/code_table.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/search/cycles/lookout.hpp"
#include "bouton/values/short/forms.hpp"

namespace bouton {

/// Play can return to this position, or a move from it ends the whole game.
struct NoValue {
    Key position;
    bool is_cycle;
};

class ValueSearch {
public:
    using Moves = std::function<void(Key, Player, const std::function<bool(const Move&)>&)>;

    ValueSearch(Moves moves, Budget& budget, Lookout& lookout)
        : moves_(std::move(moves)), lookout_(lookout), forms_(budget), codes_(budget) {}

    Forms& forms() { return forms_; }
    std::uint64_t stored() const { return stored_; }

    bool knows(Key position) const;
    /// Throws NoValue.
    Form value(std::span<const Key> parts);

private:
    Form value_of(Key position);
    Form expand(Key position);

    Moves moves_;
    Lookout& lookout_;
    Forms forms_;
    CodeTable codes_;
    std::uint64_t stored_ = 0;
    std::uint64_t depth_ = 0;
};

}  // namespace bouton
