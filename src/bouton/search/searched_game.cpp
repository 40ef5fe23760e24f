#include "bouton/search/searched_game.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/search/game_search.hpp"

namespace bouton {

SearchedGame::SearchedGame(Budget& budget) : budget_(budget) {}
SearchedGame::~SearchedGame() = default;

void SearchedGame::add_to(sums::Sum& sum, const Literal& part) {
    const State state{.parts = {part}};
    if (Solver* const theorem = theorem_for(state, Target::grundy)) {
        sum.add_nimber(theorem->grundy(state));
    } else {
        const Part own = part_of(part);
        sum.add(*own.rules, own.position, own.is_negated);
    }
}

std::string SearchedGame::method_by_values() const {
    return std::string(tr("a search of the independent parts, with their ")) +
           (traits().partizan ? tr("bounds and canonical forms") : tr("nimbers"));
}

Solver& SearchedGame::search(Method method) {
    const bool is_plain =
        method == Method::search && (has_shortcuts() || traits().hints_bounds || traits().misere);
    std::unique_ptr<GameSearch>& own = searches_[is_plain ? 1 : 0];
    own = own ? std::move(own) : std::make_unique<GameSearch>(*this, is_plain);
    return *own;
}

std::vector<Play> SearchedGame::plays(const State& state, std::size_t most) {
    return static_cast<GameSearch&>(search()).plays(state, most);
}

}  // namespace bouton
