#include "bouton/search/cycles/contrary_search.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/search/minimax/minimax.hpp"
#include "bouton/search/minimax/valuations.hpp"

namespace bouton {

namespace {

constexpr std::int64_t ticks_for_a_position = 64;
constexpr std::uint64_t bytes_for_a_position = 64;
constexpr std::int64_t positions_between_looks = 64;

struct ProbeOver {};

class ReversedRules {
public:
    ReversedRules(const Arena& arena, Budget& budget)
        : arena_(arena), budget_(budget), stack_(&budget) {}

    const Traits& traits() const { return arena_.traits; }
    Score result(Key position, Player mover) const { return arena_.stuck(position, mover); }
    /// Call it after a search that threw.
    void reset() { stack_.clear(); }

    template <class Visitor>
    bool moves(Key position, Player mover, Visitor& visit) {
        const std::size_t first = stack_.size();
        std::optional<Outcome> best_ending;
        arena_.moves(position, mover, [&](const Move& move) {
            budget_.tick();
            if (move.ending) {
                best_ending = std::max(best_ending, move.ending);
            } else {
                stack_.push_back(move.parts[0]);
            }
            return true;
        });
        bool more = !best_ending || visit(Move{.ending = best_ending});
        for (std::size_t at = stack_.size(); more && at > first; --at) {
            more = visit(stack_[at - 1]);
        }
        stack_.resize(first);
        return more;
    }

private:
    const Arena& arena_;
    Budget& budget_;
    BudgetVector<Key> stack_;
};

}  // namespace

struct ContrarySearch::Engine {
    Engine(const Arena& given, Budget& account) : arena(given), budget(account) {}

    /// A large position counts for more, and is looked at sooner.
    void look(Key position) {
        const std::int64_t cost = Bulk::of(arena.literal_of(position)).cost();
        allowance -= period * cost;
        if (allowance < 0) {
            throw ProbeOver();
        }
        period = std::clamp<std::int64_t>(positions_between_looks / cost, 1, 2 * period);
        lookout.post(static_cast<std::uint64_t>(period));
    }

    const Arena& arena;
    Budget& budget;
    std::int64_t allowance = 0;
    std::int64_t period = 0;
    Lookout lookout{[this](Key position, std::uint64_t /*depth*/) { look(position); }};
    ReversedRules rules{arena, budget};
    Negamax<ReversedRules, OutcomeValuation> search{rules, budget, lookout};
};

ContrarySearch::ContrarySearch(const Arena& arena, Budget& budget)
    : engine_(std::make_unique<Engine>(arena, budget)) {}
ContrarySearch::~ContrarySearch() = default;

void ContrarySearch::probe(Key position, Player mover, std::int64_t positions) {
    Budget& budget = engine_->budget;
    if (positions == 0 || engine_->arena.traits.scoring ||
        !budget.has_room(static_cast<std::uint64_t>(positions) * bytes_for_a_position)) {
        return;
    }
    engine_->allowance = positions;
    engine_->period = 1;
    engine_->lookout.post(1);
    engine_->rules.reset();
    // NOLINTBEGIN(bugprone-empty-catch): each of these only ends the probe
    try {
        budget.ration(positions * ticks_for_a_position,
                      [&] { engine_->search.value(position, mover); });
    } catch (const ProbeOver&) {
    } catch (const Cycle&) {
    } catch (const InputError&) {
    } catch (const LimitError&) {
        budget.poll();  // unless it was the time that ran out
    }
    // NOLINTEND(bugprone-empty-catch)
}

Outcome ContrarySearch::known(Key position, Player mover) const {
    return engine_->search.known(position, mover).value_or(Outcome::draw);
}

std::uint64_t ContrarySearch::stored() const { return engine_->search.stored(); }

}  // namespace bouton
