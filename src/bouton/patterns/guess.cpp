#include "bouton/patterns/guess.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/game/rule_code.hpp"
#include "bouton/patterns/chosen_domain.hpp"
#include "bouton/patterns/domain_job.hpp"
#include "bouton/patterns/guess/campaign.hpp"
#include "bouton/patterns/programs/cpp_function.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

namespace {

constexpr std::size_t longest_value_shown = 40;
/// A smaller number in the rules is likelier to be a letter or a base than a threshold.
constexpr int last_letter_code = 256;

/// The parameters that were held fixed, and the numbers in the rules that no position came near.
void add_limits(Guess& result, const guessing::Solved& solved, GameOverDomain& games) {
    std::vector<std::string> fixed;
    for (const auto& [name, value] : guessing::fixed_parameters(games, solved)) {
        const std::string text = to_string(value);
        fixed.push_back(printable(text.size() <= longest_value_shown
                                      ? fmt::format("{} = {}", name, text)
                                      : tr("this {}", name)));
    }
    if (!fixed.empty()) {
        result.limits.insert(result.limits.begin(), tr("It is only for {}.", listed(fixed)));
    }
    const std::vector<Integer>& named = solved.evidence.form.clues.numbers;
    if (!named.empty() && named.back() > last_letter_code && result.method.empty() &&
        std::ranges::all_of(solved.evidence.observations, [&](const guessing::Observation& row) {
            return guessing::bits_in(row) < named.back().bit_length();
        })) {
        result.limits.push_back(tr("The rules name {}, and no position that large was checked.",
                                   abridged(named.back().to_string())));
    }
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

Guess guess_by_search(const GuessRequest& request, const GuessSequel& sequel) {
    const DomainRequest domain = with_chosen_domain(with_code(request.domain), request.target);
    DomainJob job(domain);
    GameOverDomain& games = job.games();
    Guess result{.game = job.title(),
                 .target = request.target.value_or(games.game().traits().scoring ? Target::score
                                                                                 : Target::win)};
    job.require(result.target);
    if (typed_domain(domain) != typed_domain(request.domain)) {
        result.domain = typed_domain(domain);
    }
    if (std::ranges::none_of(games.space().axes,
                             [](const Axis& axis) { return axis.domain.varies(); })) {
        throw InputError(
            tr("nothing varies, so there is no formula to find. Give a domain such as 0..60."));
    }
    Sampling sampling = job.sampling(30'000, 2000);
    sampling.copies = 4;
    guessing::Solved asked = guessing::solve_domain(games, result.target, sampling);
    asked.evidence.form.clues =
        guessing::clues_in(domain.code ? domain.code->text : "", games, asked);
    guessing::Prober prober(domain, games.budget());
    const guessing::Findings findings =
        guessing::search_for_formula(games, std::move(asked), prober);
    const guessing::Solved& solved = findings.solved;
    result.seed = solved.sampled ? std::optional(request.domain.seed) : std::nullopt;
    if (!findings.formula) {
        result.hints = guessing::lessons_from(findings, games);
        return result;
    }
    std::vector<const Case*> cases;
    std::ranges::transform(solved.cases, std::back_inserter(cases),
                           [](const Case& one) { return &one; });
    result.formula = *findings.formula;
    result.limits = findings.limits;
    add_cpp(result, solved.evidence);
    result.positions = cases.size();
    result.positions_beyond = cases.size() - solved.evidence.asked;
    set_status(result, [&] {
        return tr("checked on {}", job.extent(cases, cases.size(), solved.sampled));
    });
    if (findings.stop) {
        findings.stop->raise(std::move(result));
    }
    if (sequel && !findings.stops_at_edge) {
        if (const std::optional<Stop> stop = until_stopped([&] { sequel(result, job); })) {
            stop->raise(std::move(result));
        }
    }
    if (!result.formula.empty()) {
        add_limits(result, solved, games);
    }
    return result;
}

std::string quick_guess(const DomainRequest& domain, Target target) {
    DomainJob job(domain);
    GameOverDomain& games = job.games();
    guessing::Solved solved = guessing::solve_domain(games, target, job.sampling(5000, 2000));
    solved.evidence.form.clues =
        guessing::clues_in(domain.code ? domain.code->text : "", games, solved);
    guessing::Workshop workshop{games.runner(), guessing::Crew(games.budget())};
    guessing::Guesser guesser(solved.evidence, workshop);
    for (const int thoroughness : {0, 1}) {
        if (const std::optional<guessing::Proposal> found = guesser.guess(thoroughness)) {
            return found->phrase.text;
        }
    }
    return "";
}

}  // namespace bouton
