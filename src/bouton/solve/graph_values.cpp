#include "bouton/solve/graph_values.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/evaluator.hpp"

namespace bouton {

std::optional<Valued> short_value(Analysis& analysis) {
    try {
        return analysis.traits().misere ? std::nullopt : std::optional(analysis.value());
    } catch (const Cyclic&) {
        return std::nullopt;
    }
}

calculator::Term value_by_graph(Analysis& analysis, calculator::Stores& stores) {
    const PositionGraph graph = analysis.search().graph(analysis.state());
    if (analysis.traits().misere) {
        if (const std::optional<misere::Game> game = stores.misere.of(graph)) {
            return calculator::Term::of(*game);
        }
        throw Unanswerable(
            tr("in misere play a game with cycles has no value or genus. Ask for the outcome "
               "instead."));
    }
    if (const std::optional<loopy::Value> value = stores.loopy.of(graph)) {
        const Outcome endless = analysis.traits().endless;
        const calculator::Term term = stores.term_of(*value);
        return endless == Outcome::draw
                   ? term
                   : calculator::call(stores, endless == Outcome::win ? "Onside" : "Offside",
                                      {&term, 1});
    }
    throw Unanswerable(tr(
        "play can return to a position from a part that it splits into, so the game has no end of "
        "positions, and no value. Ask for the outcome instead."));
}

}  // namespace bouton
