#include "bouton/game/game.hpp"

namespace bouton {

Solver* Game::theorem_for(const State& state, Target target) {
    Solver* const solver = theorem();
    return solver != nullptr && solver->covers(state, target) ? solver : nullptr;
}

BoardStream Presentation::all_boards(const BoardSize& /*size*/) {
    throw InputError("boards(...) lists the boards of a grid or a strip, and this game has none.");
}

}  // namespace bouton
