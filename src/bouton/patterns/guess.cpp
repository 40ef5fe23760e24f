#include "bouton/api/guess.hpp"

#include <fmt/format.h>

#include "bouton/patterns/domain_job.hpp"
#include "bouton/patterns/guess/campaign.hpp"
#include "bouton/patterns/programs/cpp_function.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_shown = 20;

/// Whether two lists differ in length somewhere in the domain, which is seldom meant.
bool has_unequal_lists(const guessing::Evidence& evidence) {
    return std::ranges::any_of(std::span(evidence.observations).first(evidence.asked),
                               [](const guessing::Observation& row) {
                                   return std::ranges::adjacent_find(
                                              row.values, [](const Literal& a, const Literal& b) {
                                                  return a.is_sequence() && b.is_sequence() &&
                                                         a.items.size() != b.items.size();
                                              }) != row.values.end();
                               });
}

std::vector<std::string> hints_for(const guessing::Findings& findings, Target target,
                                   const GameOverDomain& games) {
    const guessing::Evidence& evidence = findings.solved.evidence;
    const bool sampled = findings.solved.sampled;
    const std::string_view whole = sampled ? "sample" : "domain";
    std::vector<std::string> hints;
    if (findings.near_miss) {
        hints.push_back(
            fmt::format("This fits the {}, but fails at {}: {}", whole,
                        games.describe(findings.solved.cases[findings.near_miss->second]),
                        findings.near_miss->first));
    }
    if (has_unequal_lists(evidence)) {
        hints.emplace_back(
            "The lists differ in length. To give them one, name it: -p N=1..4, and then '[1..6]*N' "
            "for each.");
    }
    const bool is_sequence = !sampled && evidence.form.names.size() == 1 &&
                             evidence.observations[0].values[0].kind == Literal::Kind::integer;
    std::vector<std::string> losing;
    std::vector<std::string> differences;
    std::vector<std::string> values;
    const Integer* previous = nullptr;
    for (const guessing::Observation& row :
         std::span(evidence.observations).first(evidence.asked)) {
        if (values.size() < 2 * most_shown) {
            values.push_back(row.answer.to_string());
        }
        if ((target == Target::score ? row.answer < 0 : row.answer == 0) &&
            losing.size() < most_shown) {
            losing.push_back(to_string(row.values.size() == 1
                                           ? row.values[0]
                                           : Literal::of(Literal::Kind::tuple, row.values)));
            if (is_sequence && previous != nullptr) {
                differences.push_back((row.values[0].number - *previous).to_string());
            }
            previous = is_sequence ? &row.values[0].number : nullptr;
        }
    }
    const std::string_view kind =
        target == Target::win ? "positions that the mover does not win" : "losing positions";
    hints.push_back(
        losing.empty()
            ? fmt::format("The {} has no {}.", whole, kind)
            : fmt::format("The first {}{} ({}): {}", kind, sampled ? " of the sample" : "",
                          fmt::join(evidence.form.names, ", "), fmt::join(losing, ", ")));
    if (!differences.empty()) {
        hints.push_back(fmt::format("Their differences: {}", fmt::join(differences, ", ")));
    }
    if (is_sequence && (target != Target::win || !losing.empty())) {
        hints.push_back(fmt::format("To search the OEIS: https://oeis.org/search?q={}",
                                    fmt::join(target == Target::win ? losing : values, ",")));
    }
    return hints;
}

/// If the formula cannot be written in C++, the last hint says why.
void add_cpp(Guess& result, const guessing::Evidence& evidence) {
    const guessing::Data& form = evidence.form;
    std::vector<programs::Input> inputs;
    for (std::size_t turn = 0; turn < form.names.size(); ++turn) {
        const std::size_t i = (turn + form.parameters) % form.names.size();
        inputs.push_back({.name = form.names[i]});
        for (const guessing::Observation& row : evidence.observations) {
            inputs.back().allow(row.values[i]);
        }
    }
    try {
        result.cpp = programs::cpp_function(
            std::array{"wins", "grundy", "score"}[static_cast<std::size_t>(result.target)],
            result.formula, form.is_truth, inputs);
    } catch (const programs::Unwritable& error) {
        result.hints.emplace_back(error.what());
    }
}

}  // namespace

Guess guess(const GuessRequest& request) {
    DomainJob job(request.domain);
    GameOverDomain& games = job.games();
    Guess result{.game = job.title(),
                 .target = request.target.value_or(games.game().traits().scoring ? Target::score
                                                                                 : Target::win)};
    job.require(result.target);
    if (std::ranges::none_of(games.space().axes,
                             [](const Axis& axis) { return axis.domain.varies(); })) {
        throw InputError(
            "nothing varies, so there is no formula to find. Give a domain such as 0..60.");
    }
    Sampling sampling = job.sampling(30'000, 2000);
    sampling.copies = 4;
    const guessing::Findings findings =
        guessing::search_for_formula(games, result.target, sampling);
    const guessing::Solved& solved = findings.solved;
    result.seed = solved.sampled ? std::optional(request.domain.seed) : std::nullopt;
    if (!findings.formula) {
        result.hints = hints_for(findings, result.target, games);
        return result;
    }
    std::vector<const Case*> cases;
    std::ranges::transform(solved.cases, std::back_inserter(cases),
                           [](const Case& one) { return &one; });
    result.formula = *findings.formula;
    add_cpp(result, solved.evidence);
    result.positions = cases.size();
    result.positions_beyond = cases.size() - solved.evidence.asked;
    result.status = "checked on " + job.extent(cases, cases.size(), solved.sampled);
    std::optional<guessing::HeapProof> proof;
    if (const std::optional<Stop> stop = until_stopped([&] {
            proof = guessing::prove_for_every_heap(result.formula, result.target, solved, games);
        })) {
        stop->raise(std::move(result));
    }
    if (proof) {
        const bool has_more = solved.evidence.form.parameters != 0;
        result.status = "proved for " + proof->range + (has_more ? ", and " + result.status : "");
        result.method = proof->method;
        result.proved_for = proof->range;
    }
    return result;
}

}  // namespace bouton
