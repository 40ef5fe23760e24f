#include "bouton/game/game.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/game/position_graph.hpp"

namespace bouton {

std::string Game::symmetry(const State& /*state*/) {
    throw Unanswerable(
        tr("there is no symmetry to print: it is code for a rule file, and this game is none."));
}

Solver* Game::theorem_for(const State& state, Target target) {
    Solver* const solver = theorem();
    return solver != nullptr && solver->covers(state, target) ? solver : nullptr;
}

BoardStream Presentation::all_boards(const BoardSize& /*size*/) {
    throw InputError(
        tr("boards(...) lists the boards of a grid or a strip, and this game has none."));
}

State after(State state, const Play& play) {
    const auto at = state.parts.erase(state.parts.begin() + static_cast<std::ptrdiff_t>(play.part));
    state.parts.insert(at, play.into.begin(), play.into.end());
    state.mover = play.again ? state.mover : opponent(state.mover);
    return state;
}

Integer Solver::grundy(const State& /*state*/) {
    throw std::logic_error("this solver has no Grundy values");
}

Valued Solver::value(const State& /*state*/) {
    throw std::logic_error("this solver has no values");
}

Score Solver::score(const State& /*state*/) { throw std::logic_error("this solver has no scores"); }

PositionGraph Solver::graph(const State& /*state*/) {
    throw std::logic_error("this solver lists no positions");
}

Finish Solver::finish(const State& /*state*/) {
    throw std::logic_error("this solver does not count plies");
}

std::optional<Play> Solver::fastest_play(const State& /*state*/) {
    throw std::logic_error("this solver does not count plies");
}

std::optional<std::array<Integer, 2>> Solver::totals(const State& /*state*/) {
    throw std::logic_error("this solver has no scores");
}

std::string Presentation::shown_title(bool is_misere) const {
    const std::string own = title();
    const std::string_view variant = ", impartial";
    const std::string whole =
        own.substr(0, own.size() - (own.ends_with(variant) ? variant.size() : 0));
    const std::size_t details =
        std::min({whole.find(" ("), whole.find(" 0."), whole.find(" 4."), whole.size()});
    std::string text = tr(whole.substr(0, details).c_str()) + whole.substr(details);
    text = own.ends_with(variant) ? tr("{}, impartial", text) : text;
    return is_misere ? tr("{}, misere", text) : text;
}

}  // namespace bouton
