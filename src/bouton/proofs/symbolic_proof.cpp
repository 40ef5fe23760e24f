#include "bouton/proofs/symbolic_proof.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/proofs/invariant.hpp"
#include "bouton/proofs/lists/theorems.hpp"
#include "bouton/proofs/periodicity.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t most_portions_told = 3;

/// For each Topic: a word for the file, and what its having no solution shows.
constexpr std::array<std::array<std::string_view, 2>, 12> topic_words{{
    {},
    {"reading", "the top level, start(), --where and the formula raise no error on the domain"},
    {"positions", "the positions that are considered include the domain, and no move leaves them"},
    {"errors", "the rules raise no error on those positions"},
    {"ending", "every move lowers the measure, so that play ends"},
    {"no-better", "no move does better than the values allow"},
    {"best-move", "some move does as well as the values say"},
    {"one-entry", "a move changes one entry of the list, whatever the others are"},
    {"one-entry", "so does a move of Right's"},
    {"sum", "the theorem about the whole list applies"},
    {"any-length",
     "what the formula gathers from a list keeps in step with its value, as the list grows"},
    {"formula", "the formula agrees with the values on the domain"},
}};

void add_obligations(const Ledger& ledger, std::vector<Obligation>& obligations) {
    for (const auto& [topic, findings] : ledger.records()) {
        const auto& [word, meaning] = topic_words[static_cast<std::size_t>(topic)];
        for (const Finding& finding : findings) {
            const bool is_smt = finding.suffix == ".smt2";
            obligations.push_back(
                {fmt::format("{:03}-{}{}", obligations.size() + 1, word, finding.suffix),
                 fmt::format("{} Part of the proof that {}.\n{}{}", is_smt ? ";" : "#", meaning,
                             is_smt ? "; A solver of SMT-LIB has to answer unsat.\n" : "",
                             finding.script)});
        }
    }
}

Argument by_induction(Subject& subject, const std::vector<Opening>& openings, const Claim& claim,
                      Ledger& ledger) {
    Model model = model_of(subject, openings);
    find_invariants(model, subject, ledger);
    return narrate(*prove_by_induction(std::move(model), subject, claim, ledger), claim.target,
                   ledger);
}

/// An induction says more, but where heaps split it takes far longer than the period.
Argument argue(Subject& subject, const std::vector<Opening>& openings, const Claim& claim,
               Ledger& ledger) {
    const Ledger at_start = ledger;
    std::optional<PeriodicValues> values = subject.program().traits().splits
                                               ? periodic_values(subject, openings, ledger)
                                               : std::nullopt;
    try {
        if (!values) {
            return by_induction(subject, openings, claim, ledger = at_start);
        }
    } catch (const Stuck&) {
        if (values = periodic_values(subject, openings, ledger = at_start); !values) {
            throw;
        }
    }
    return prove_by_period(*values, openings, claim, ledger);
}

Counterexample counterexample_at(const Case& one, const Refuted& refuted, GameOverDomain& games,
                                 const Claim& claim) {
    const Formula formula(games.runner(), claim.title(), claim.formula, games.names());
    const bool is_truth = claim.target == Target::win;
    return {.kind = "wrong-answer",
            .position = games.describe(one),
            .claimed = is_truth ? (formula.truth(games.lookup(one)) ? "win" : "no win")
                                : formula.number(games.lookup(one)).to_string(),
            .exact = refuted.exact,
            .detail = refuted.reason};
}

std::vector<std::string> constants_of(Subject& subject) {
    GameOverDomain& games = subject.job().games();
    games.open(subject.portion().least);
    std::vector<std::string> constants;
    for (const std::string& name : games.game().constant_names()) {
        const std::optional<Literal> value = games.game().constant(name);
        if (value && value->kind != Literal::Kind::boolean && value->kind != Literal::Kind::text &&
            std::ranges::count(games.variables(), name) == 0 &&
            !mentions(subject.relation().constant(name), subject.portion().parameters)) {
            constants.push_back(name + " = " + abridged(to_string(*value)));
        }
    }
    return constants;
}

/// What sets a portion apart from the others.
std::string title_of(const Portion& portion, GameOverDomain& games) {
    std::vector<std::string> facts;
    for (std::size_t i = 0; i < portion.values.size(); ++i) {
        const Axis& axis = games.space().axes[i];
        if (axis.domain.varies() && portion.is_known(i)) {
            facts.push_back(fmt::format("{} = {}", printable(axis.name),
                                        abridged(to_string(portion.least[i]))));
        } else if (axis.domain.varies() && portion.values[i].row) {
            facts.push_back(
                fmt::format("len({}) = {}", printable(axis.name), portion.least[i].items.size()));
        }
    }
    return joined(facts, ", ");
}

Conclusion prove_portions(const DomainRequest& request, DomainJob& job, const Claim& claim,
                          Division division, Thrift* thrift) {
    GameOverDomain& games = job.games();
    const rules::Source source(request.game, rule_text_of(request));
    logic::Store store(games.budget());
    Leaves leaves(store);
    Conclusion conclusion;
    std::size_t proved = 0;
    const std::vector<Portion> portions = portions_of(games.space(), leaves, division);
    for (const Portion& portion : portions) {
        const std::string title = portions.size() > 1 ? title_of(portion, games) : "";
        try {
            Subject subject(request, job, source, portion, leaves);
            Ledger ledger(thrift);
            const std::vector<Opening> openings =
                portion.list ? std::vector<Opening>() : subject.openings(claim, ledger);
            if (openings.empty() && !portion.list) {
                continue;
            }
            Argument argument = portion.list ? (subject.program().traits().scoring
                                                    ? prove_by_exchange
                                                    : prove_as_sum)(subject, claim, ledger)
                                             : argue(subject, openings, claim, ledger);
            add_obligations(ledger, conclusion.obligations);
            const std::vector<std::string> constants = constants_of(subject);
            conclusion.constants = proved == 0 ? constants : conclusion.constants;
            std::erase_if(conclusion.constants, [&](const std::string& one) {
                return std::ranges::count(constants, one) == 0;
            });
            conclusion.argument.method = proved == 0 ? argument.method : conclusion.argument.method;
            if (++proved <= most_portions_told) {
                for (Paragraph& step : argument.steps) {
                    step.title += title.empty() ? "" : tr(", for {}", title);
                    conclusion.argument.steps.push_back(std::move(step));
                }
            }
        } catch (const Refuted& refuted) {
            return {.counterexample = counterexample_at(portion.case_at(refuted.unknowns), refuted,
                                                        games, claim)};
        } catch (Stuck& stuck) {
            stuck.missing += title.empty() ? "" : tr("\nThat is in the case {}.", title);
            throw;
        }
    }
    if (!division.by_lengths || !has_endless_lengths(games.space())) {
        games.require_some(proved);
    }
    if (proved > most_portions_told) {
        conclusion.argument.steps.push_back(
            {tr("The other cases"), tr("The domain has {} more, which were proved one by one.",
                                       counted(proved - most_portions_told, "case"))});
    }
    return conclusion;
}

}  // namespace

std::string rule_text_of(const DomainRequest& request) {
    if (request.code) {
        return request.code->text;
    }
    return is_sum(request.game, request.limits.read_files) ? "" : built_in_game(request.game).code;
}

Conclusion prove_from_code(const DomainRequest& request, DomainJob& job, const Claim& claim,
                           Thrift* thrift) {
    if (rule_text_of(request).empty()) {
        throw Stuck{tr(
            "A proof for endless positions is made from the code of the rules, and this game has "
            "none. Write it as a rule file.")};
    }
    const Space& space = job.games().space();
    const bool is_endless = has_endless_lengths(space);
    std::optional<Stuck> first;
    for (const Division division : divisions_of(space)) {
        if (thrift != nullptr && first && division.by_lengths && is_endless) {
            break;  // it could only refute
        }
        try {
            Conclusion conclusion = prove_portions(request, job, claim, division, thrift);
            if (conclusion.counterexample || !division.by_lengths || !is_endless) {
                return conclusion;
            }
            first =
                first ? first
                      : Stuck{tr(
                            "Proofs cover a list of any length only as the whole of a position.")};
            first->missing +=
                tr("\nThe formula is proved for the first few lengths, with numbers of any size.");
            break;
        } catch (const Stuck& stuck) {
            first = first ? first : stuck;
        } catch (const logic::TooLarge&) {
            first = first
                        ? first
                        : Stuck{tr("The rules come to formulas that are too large to work with.")};
        }
    }
    throw Stuck(*first);
}

}  // namespace bouton::proofs
