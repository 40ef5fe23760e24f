#include "bouton/game/rules.hpp"

namespace bouton {

Score Rules::result(Position /*position*/, Player /*mover*/) {
    return traits_.scoring ? Score() : Score(traits_.misere ? Outcome::win : Outcome::loss);
}

std::shared_ptr<Rules> Rules::for_thread(Budget& /*budget*/) {
    return {std::shared_ptr<Rules>(), this};
}

bool for_each_move(Rules& rules, Position position, Player mover, Budget& budget,
                   const std::function<bool(const Move&)>& visit) {
    struct OneByOne final : Moves {
        OneByOne(Budget& its_budget, const std::function<bool(const Move&)>& function)
            : Moves(its_budget, 1), budget(its_budget), visit(function) {}

        bool take(std::span<const Word> batch) override {
            return wants_more = wants_more && visit_each(batch, [&](const Move& move) {
                                    budget.tick();
                                    return visit(move);
                                });
        }

        Budget& budget;
        const std::function<bool(const Move&)>& visit;
        bool wants_more = true;
    } reader(budget, visit);
    rules.moves(position, mover, reader);
    return reader.wants_more;
}

}  // namespace bouton
