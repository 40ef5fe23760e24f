#include "bouton/certificates/certify.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/certificates/format.hpp"
#include "bouton/certificates/writer.hpp"
#include "bouton/rules/game/rule_game.hpp"
#include "bouton/solve/answers.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/sequences.hpp"

namespace bouton::certificates {

namespace {

/// No verifier could get through the moves of so many.
constexpr std::int64_t most_positions = std::int64_t{1} << 32;

/// A period without a saltus, of a game with a code.
struct PeriodicHeaps {
    const TakeAndBreak& code;
    const ValueArray& values;
    Period period;

    static std::optional<PeriodicHeaps> of(Game& game) {
        HeapTheorem* const theorem = game.traits().misere ? nullptr : heap_theorem_of(game);
        const NimSequence* const sequence = theorem != nullptr ? theorem->sequence() : nullptr;
        if (sequence == nullptr || theorem->code() == nullptr || !sequence->proof() ||
            sequence->proof()->period.saltus != 0) {
            return std::nullopt;
        }
        return PeriodicHeaps{*theorem->code(), sequence->values(), sequence->proof()->period};
    }

    /// The last heap that the periodicity theorem needs.
    std::uint64_t last_heap() const {
        return code.most_heaps() * (std::max<std::uint64_t>(period.preperiod, 1) + period.period) +
               code.most_taken();
    }

    std::string write(Writer& writer, Budget& budget) const {
        writer.set("period", Literal::of(Literal::Kind::list, {Literal::of(period.preperiod),
                                                               Literal::of(period.period)}));
        writer.begin(true, false);
        for (std::uint64_t heap = 0; heap <= last_heap(); ++heap) {
            budget.tick();
            writer.add({.kind = Fact::Kind::grundy,
                        .bound = Score(period.value(values, heap)),
                        .parts = {Literal::of(heap)}});
        }
        return writer.finish();
    }
};

/// Empty unless the request names that field, and it is a number.
std::optional<Integer> grundy_for(const SolveRequest& request, Solver& solver, const State& state) {
    try {
        if (std::ranges::count(request.fields, "grundy", folded) > 0) {
            return solver.grundy(state);
        }
    } catch (const InfiniteValue&) {  // NOLINT(bugprone-empty-catch): the outcome is certified
    }
    return std::nullopt;
}

void require_reach(Game& game, const State& state) {
    auto* const searched = dynamic_cast<SearchedGame*>(&game);
    for (const Literal& literal : searched != nullptr ? state.parts : std::vector<Literal>()) {
        const Part part = searched->part_of(literal);
        if (part.rules->least_work(part.position, true).positions > most_positions) {
            throw LimitError(tr(
                "the position is too large for a certificate, which goes move by move. For a proof "
                "of the formula, there is `bouton prove`."));
        }
    }
}

}  // namespace

void prepare_for(const SolveRequest& request, Game& game, Budget& budget) {
    require_writable(request.certificate, FileKind::certificate, std::array{request.game});
    if (Subject(request, game, budget).built_in().empty()) {
        static_cast<GameSearch&>(game.search(request.method)).expect_evidence();
    }
}

std::string certify(const SolveRequest& request, Game& game, Budget& budget) {
    const State state = state_for(request, game);
    const bool is_built_in = !rules::facts_of(game);
    std::optional<PeriodicHeaps> periodic = is_built_in ? PeriodicHeaps::of(game) : std::nullopt;
    if (periodic && std::ranges::none_of(state.parts, [&](const Literal& heap) {
            return heap.number > periodic->last_heap();
        })) {
        periodic.reset();
    }
    if (!periodic && is_built_in) {
        require_reach(game, state);
    }
    const Subject subject(request, game, budget,
                          periodic ? std::optional(plain_file_of(periodic->code)) : std::nullopt);
    Writer writer(request, game, subject, state, budget);
    const bool is_for_points = game.traits().scoring;
    Analysis own(game, state, is_built_in ? request.method : Method::search, 1, budget);
    auto& search = static_cast<GameSearch&>(subject.rules().search(request.method));
    if (is_built_in) {
        search.expect_evidence();
    }
    const auto solver = [&](Target target) -> Solver& {
        return is_built_in ? own.solver(target) : static_cast<Solver&>(search);
    };
    const std::optional<Integer> grundy = grundy_for(request, solver(Target::grundy), state);
    const Score score = grundy          ? Score(*grundy)
                        : is_for_points ? solver(Target::score).score(state)
                                        : Score(solver(Target::win).outcome(state));
    if (grundy || is_for_points) {
        writer.claim(grundy ? "grundy" : "score", bound_of(score));
    } else {
        writer.claim("outcome", Literal::of_text(std::string(name_of(score.outcome()))));
    }
    if (periodic) {
        return periodic->write(writer, budget);
    }
    const State plain = subject.state_for(state);
    if (score != (grundy ? Score(search.grundy(plain)) : search.score(plain))) {
        throw std::logic_error("the game and its plain rule file differ on this position");
    }
    gather_evidence(search, plain, grundy.has_value(), budget, writer);
    return writer.finish();
}

std::string certify_period(const SolveRequest& request, Game& game, Budget& budget) {
    const std::optional<PeriodicHeaps> periodic = PeriodicHeaps::of(game);
    if (!periodic) {
        throw InputError(tr(
            "only a period without a saltus has a certificate, and only in a game with a code or a "
            "finite subtraction set."));
    }
    const Subject subject(request, game, budget, plain_file_of(periodic->code));
    Writer writer(request, game, subject, {}, budget);
    writer.claim("period", Literal::of(periodic->period.period));
    return periodic->write(writer, budget);
}

}  // namespace bouton::certificates
