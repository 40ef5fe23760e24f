#include "bouton/patterns/chosen_domain.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/choice/drafting.hpp"
#include "bouton/patterns/game_over_domain.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/sequences.hpp"

namespace bouton {

namespace {

using choosing::Draft;

/// For all the rungs of the draft that is taken, and for the first rung of each.
constexpr std::int64_t polls_to_climb = 2500;
constexpr std::int64_t polls_to_begin = 1500;
/// A draft that fails below this rung is kept only if no later one does better.
constexpr std::size_t least_rungs = 3;
/// The cases of a rung, unless the request asks for fewer.
constexpr std::uint64_t most_in_full = 12'000;
constexpr std::uint64_t most_sampled = 2000;

DomainRequest at_rung(DomainRequest request, const Draft& draft, std::size_t rung) {
    request.position = draft.words_at(rung);
    for (const auto& [name, value] : draft.parameters_at(rung)) {
        request.parameters.push_back({name, value});
    }
    if (!draft.where.empty()) {
        request.where = request.where.empty()
                            ? draft.where
                            : fmt::format("{} and ({})", draft.where, request.where);
    }
    return request;
}

/// Letters in quotes read better within double quotes than escaped.
std::string typed_word(const std::string& word) {
    const bool has_quotes = word.find('\'') != std::string::npos;
    return has_quotes && word.find_first_of("\"$`\\!") == std::string::npos
               ? '"' + printable(word) + '"'
               : shell_word(word);
}

/// Solves a draft on one rung after another, to find how large it may be.
class Climb {
public:
    Climb(const DomainRequest& request, Target target, Family& family, Meter& meter, Budget& budget)
        : request_(request), target_(target), family_(family), meter_(meter), budget_(budget) {}

    /// The highest rung that was solved and has a case, if any.
    std::optional<std::size_t> highest(const Draft& draft) {
        std::optional<std::size_t> best;
        const auto solve_up_to = [&](std::size_t first, std::size_t end) {
            for (std::size_t rung = first; rung < end; ++rung) {
                if (rung > 0 && draft.words_at(rung) == draft.words_at(rung - 1) &&
                    draft.parameters_at(rung) == draft.parameters_at(rung - 1)) {
                    best = best ? rung : best;
                    continue;
                }
                const std::optional<std::uint64_t> solved =
                    solve(at_rung(request_, draft, rung), !best || rung <= draft.telling_rung());
                if (!solved) {
                    return;
                }
                best = *solved > 0 ? rung : best;
            }
        };
        if (meter_.run(polls_to_begin, [&] { solve_up_to(0, 1); }) == Meter::End::finished) {
            meter_.run(polls_to_climb, [&] { solve_up_to(1, Draft::rungs); });
        }
        return best;
    }

private:
    /// How many cases it solved. Empty if the domain would have to be sampled, and may not be.
    std::optional<std::uint64_t> solve(const DomainRequest& request, bool may_sample) {
        GameOverDomain games(family_,
                             {.words = request.position,
                              .parameters = settings_of(request.parameters),
                              .where = request.where,
                              .first = request.first,
                              .as_fields = request.at,
                              .by_search = request.method == Method::search},
                             budget_);
        const std::uint64_t asked = request.samples.value_or(most_in_full);
        const Sampling sampling{.most_exhausted = std::min(asked, most_in_full),
                                .samples = std::min(asked, most_sampled),
                                .sieve = &games.sieve()};
        const Selection selection = games.space().select(sampling, budget_);
        if (selection.sampled && !may_sample) {
            return std::nullopt;
        }
        // The largest come first, so that the rules learn early how large their positions get.
        for (std::size_t i = selection.cases.size(); i-- > 0;) {
            if (i % cases_for_a_poll != 0) {
                meter_.refund();  // state_of() polls
            }
            const State state = games.state_of(selection.cases[i]);
            exact_value(target_, games.solver(state, target_), state);
        }
        return selection.cases.size();
    }

    static constexpr std::size_t cases_for_a_poll = 16;

    const DomainRequest& request_;
    Target target_;
    Family& family_;
    Meter& meter_;
    Budget& budget_;
};

[[noreturn]] void refuse_to_choose(const DomainRequest& request, const choosing::Clues& clues,
                                   std::string_view cause, const std::string& fault) {
    std::string mend = tr("Give a range to a parameter, such as -p N=1..20");
    if (!clues.words.empty()) {
        mend = tr(
            "Give one for {} after the game, such as 0..60 for a number, '[1..5]*1..4' for a list, "
            "\"['ab']*1..8\" for a string, or each(...) for any values",
            printable(listed(mapped(clues.words, &choosing::Clues::Word::name))));
    } else if (!clues.parameters.empty()) {
        mend = tr("Give one to a parameter, such as -p '{}=each(...)'",
                  printable(clues.parameters[0].name));
    }
    throw input_error("no domain could be chosen for {}: {}. {}.{}", printable(request.game), cause,
                      mend, fault.empty() ? "" : tr("\nOne of the trials ended with: {}", fault));
}

/// Where every heap has a value of its own, as in Nim, only sums have anything to show.
bool is_about_sums(const DomainRequest& request, const choosing::Clues& clues, Game& game) {
    const HeapTheorem* const theorem =
        clues.are_fields || request.code || is_rule_file(request.game) ? nullptr
                                                                       : heap_theorem_of(game);
    return theorem != nullptr && theorem->stated_period().value_or(StatedPeriod()).saltus != 0;
}

}  // namespace

bool has_a_domain(const DomainRequest& request) {
    const std::vector<std::string> names = mapped(request.parameters, &Parameter::name);
    return !request.position.empty() ||
           std::ranges::any_of(request.parameters, [&](Parameter given) {
               return Domain::parse(given.value, names, tr("parameter {}", printable(given.name)),
                                    Reach())
                   .varies();
           });
}

DomainRequest with_chosen_domain(DomainRequest request, std::optional<Target> target) {
    if (has_a_domain(request)) {
        return request;
    }
    Limits limits = request.limits;
    limits.threads = 1;
    limits.on_warning = [](const std::string& /*warning*/) {};  // the real work repeats it
    Budget budget(std::move(limits));
    GameSpec spec = GameSpec::of(request);
    spec.native = Native::never;
    spec.on_message = nullptr;
    const std::unique_ptr<Family> family = open(spec, budget);
    choosing::Clues clues = choosing::clues_of(request, *family, budget);
    Settings settings = settings_of(request.parameters);
    for (const choosing::Clues::Parameter& parameter : clues.parameters) {
        if (!parameter.example.empty()) {
            settings.emplace_back(parameter.name, parameter.example);
        }
    }
    const Traits traits = family->with(settings).traits();
    // A quantity that the game lacks is for the caller to refuse.
    if (!target || (target == Target::grundy ? !traits.has_grundy_values() : !traits.scoring)) {
        target = traits.scoring ? Target::score : Target::win;
    }
    if (target == Target::win && is_about_sums(request, clues, family->with(settings))) {
        clues.words[0].shapes = {{.kind = choosing::Slot::Kind::list}};
    }
    Meter meter(budget);
    choosing::Probe probe(*family, settings, request.at, meter);
    const std::optional<choosing::TriedWords> tried = choosing::try_words(clues, probe);
    if (!tried) {
        refuse_to_choose(request, clues, tr("no small position that was tried has a move"),
                         meter.fault());
    }
    const std::vector<Draft> drafts = choosing::drafts_of(clues, *tried, probe);
    if (drafts.empty()) {
        refuse_to_choose(request, clues, tr("it has nothing that can vary"), "");
    }
    std::optional<std::pair<std::size_t, const Draft*>> best;
    for (const Draft& draft : drafts) {
        meter.forget_fault();
        const auto rung = Climb(request, *target, *family, meter, budget).highest(draft);
        if (rung && (!best || *rung > best->first)) {
            best = {*rung, &draft};
        }
        if (best && (best->first + 1 >= least_rungs || meter.fault().empty())) {
            break;
        }
    }
    if (!best) {
        refuse_to_choose(request, clues, tr("even the smallest that was tried could not be solved"),
                         meter.fault());
    }
    return at_rung(std::move(request), *best->second, best->first);
}

std::string typed_domain(const DomainRequest& request) {
    std::vector<std::string> words = mapped(request.position, typed_word);
    for (const Parameter& parameter : request.parameters) {
        words.push_back("-p " + typed_word(parameter.name + "=" + parameter.value));
    }
    if (!request.where.empty()) {
        words.push_back("--where " + typed_word(request.where));
    }
    return joined(words, " ");
}

}  // namespace bouton
