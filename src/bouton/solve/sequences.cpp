#include "bouton/solve/sequences.hpp"

#include <limits>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

class SearchEngine final : public Engine {
public:
    SearchEngine(Game& game, ValueArray& values) : game_(game), values_(values) {}

    void step(std::uint64_t wanted) override {
        const auto state_of = [](std::uint64_t heap) {
            return State{.parts = {Literal::of(heap)}};
        };
        game_.search().prepare(std::array{state_of(wanted), state_of(0)});
        while (values_.size() < wanted) {
            const Integer value = game_.search().grundy(state_of(values_.size()));
            if (value > std::numeric_limits<std::uint32_t>::max()) {
                throw LimitError(tr("a Grundy value in a table cannot pass 2^32 - 1."));
            }
            values_.push_back(static_cast<std::uint32_t>(value.small()));
        }
    }

private:
    Game& game_;
    ValueArray& values_;
};

}  // namespace

bool is_on_one_number(Game& game) {
    const Signature signature = game.signature(true);
    try {  // a board, a graph or a sum has one field too
        return signature.names.size() == 1 && !signature.takes_entries &&
               game.read_fields({"1"}).at(0).kind == Literal::Kind::integer;
    } catch (const InputError&) {
        return false;
    }
}

HeapTheorem* heap_theorem_of(Game& game) { return dynamic_cast<HeapTheorem*>(game.theorem()); }

bool keep_values(Game& game, const std::string& checkpoint, Method method) {
    HeapTheorem* const theorem = method == Method::search ? nullptr : heap_theorem_of(game);
    if (theorem == nullptr || theorem->sequence() == nullptr) {
        return false;
    }
    theorem->sequence()->keep_in(checkpoint);
    return true;
}

Recurrence recurrence_by_search(Game& game) {
    if (!is_on_one_number(game)) {
        throw InputError(
            tr("a period belongs to a game whose position is one number, such as 0.77 or "
               "subtraction. For this game, try table or guess."));
    }
    if (!game.traits().has_grundy_values()) {
        throw InputError(
            tr("a period is one of Grundy values, and only an impartial game in which the "
               "last move wins has those. For this game, try table or guess."));
    }
    return {.engine = [&game](ValueArray& values, Budget& /*budget*/) -> std::unique_ptr<Engine> {
        return std::make_unique<SearchEngine>(game, values);
    }};
}

}  // namespace bouton
