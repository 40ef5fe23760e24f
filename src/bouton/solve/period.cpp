#include "bouton/solve/period.hpp"

#include <algorithm>
#include <limits>

#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/partizan_period.hpp"
#include "bouton/solve/sequences.hpp"

namespace bouton {

namespace {

using Status = PeriodAnswer::Status;

constexpr std::uint64_t most_values_shown = 1000;
constexpr std::size_t most_rare_values_shown = 200;
constexpr std::uint64_t most_plotted = 100'000;

bool may_rise(const NimSequence& sequence) {
    return !sequence.recurrence().prove || sequence.recurrence().may_outrun_proof;
}

/// Returns why it stopped, unless that was a proof.
std::string search_for_proof(NimSequence& sequence, const PeriodRequest& request) {
    const Integer end =
        Integer(request.up_to.value_or(std::numeric_limits<std::uint64_t>::max())) + 1;
    const ValueArray& values = sequence.values();
    while (!sequence.try_proof()) {
        if (values.size() >= end) {
            return tr("nothing is proved by heap {}. Raise --up-to.", values.size() - 1);
        }
        if (!request.up_to && sequence.is_beyond_proof()) {
            return tr("no theorem here proves the pattern. To follow it further, give --up-to.");
        }
        sequence.extend(may_rise(sequence) ? std::min<Integer>(end, 2 * values.size() + 64) : end);
    }
    return "";
}

class Report {
public:
    Report(PeriodAnswer& answer, const PeriodRequest& request)
        : answer_(answer), request_(request) {}

    void state(const StatedPeriod& period, Status status) {
        answer_.status = status;
        const std::string equation = equation_of(period.period, period.saltus);
        answer_.verdict =
            status == Status::proved
                ? tr("{} for every n >= {}.", equation, period.preperiod)
                : tr("Observed, not proved: {} from n = {} on.", equation, period.preperiod);
        if (status == Status::proved || request_.fields.empty() || wants({"status"})) {
            add("preperiod", period.preperiod);
            add("period", period.period);
            add("saltus", period.saltus);
        }
    }

    void describe(const NimSequence& sequence, const TakeAndBreak* rules) {
        Budget budget;  // the request's own may be spent
        const ValueArray& values = sequence.values();
        const std::optional<Proof>& proof = sequence.proof();
        const std::optional<Period> period =
            proof ? proof->period : observe_period(values, may_rise(sequence), budget);
        answer_.verdict = tr("No period is in sight by heap {}.", values.size() - 1);
        if (period) {
            state({period->preperiod, period->period, period->saltus},
                  proof ? Status::proved : Status::observed);
            const std::uint64_t end = period->preperiod + period->period;
            for (std::uint64_t heap = 0; heap < end && end <= most_values_shown; ++heap) {
                (heap < period->preperiod ? answer_.start : answer_.cycle).push_back(values[heap]);
            }
        }
        if (!proof || wants({"computed"})) {
            add("computed", values.size());
        }
        const bool is_usual = request_.fields.empty() && (!proof || period->saltus == 0);
        const bool wants_rare =
            wants({"rare-mask", "rare-heaps", "last-rare"}) || (is_usual && !proof);
        if (is_usual || wants_rare || wants({"largest", "largest-at"})) {
            add_profile(profile_of(values, wants_rare ? rules : nullptr, budget), values.size());
        }
        if (!proof) {
            add_advice(values.size());
        }
    }

    void describe(PartizanPeriod found) {
        if (found.period == 0) {
            answer_.verdict = tr("No period is in sight by heap {}.", found.computed - 1);
            answer_.limit = tr("nothing is proved by heap {}. Raise --up-to.", found.computed - 1);
        } else {
            state({found.preperiod, found.period, 0}, Status::proved);
            answer_.verdict =
                tr("Heaps n + {} and n have the same outcome class for every n >= {}.",
                   found.period, found.preperiod);
            answer_.method = tr(
                "a repeat of as many heaps in a row as the largest amount, which decide all later "
                "ones");
        }
        if (found.period == 0 || wants({"computed"})) {
            add("computed", found.computed);
        }
        answer_.notes = std::move(found.notes);
    }

    /// Leaves the fields that were asked for, in that order.
    void finish() {
        std::vector<Field> all = std::exchange(answer_.fields, {});
        all.insert(all.begin(),
                   {.name = "status",
                    .value = std::array{"proved", "observed",
                                        "unknown"}[static_cast<std::size_t>(answer_.status)]});
        for (const std::string& name : request_.fields) {
            if (const auto found = std::ranges::find(all, folded(name), &Field::name);
                found != all.end()) {
                answer_.fields.push_back(*found);
            } else if (answer_.status == Status::proved) {
                answer_.fields.push_back({.name = folded(name), .value = "none"});
            }
        }
        if (request_.fields.empty()) {
            answer_.fields = std::move(all);
        }
    }

private:
    bool wants(std::initializer_list<std::string_view> names) const {
        return std::ranges::any_of(request_.fields, [&](const std::string& field) {
            return std::ranges::count(names, folded(field)) != 0;
        });
    }

    void add(std::string name, const Integer& value) {
        answer_.fields.push_back(
            {.name = std::move(name), .value = value.to_string(), .is_integer = true});
    }

    void add_profile(const Profile& profile, std::uint64_t computed) {
        add("largest", profile.largest);
        add("largest-at", profile.largest_at);
        if (!profile.rare) {
            return;
        }
        const Profile::Rare& rare = *profile.rare;
        add("rare-mask", rare.space.mask);
        add("rare-heaps", rare.heaps);
        add("last-rare", rare.last_heap);
        if (rare.heaps > computed / 8) {
            answer_.notes.emplace_back(
                tr("No mask makes the rare heaps few, so this game has no sparse space yet."));
            return;
        }
        const auto shown =
            std::span(rare.values).first(std::min(rare.values.size(), most_rare_values_shown));
        const std::string_view parity = rare.space.takes_odd ? tr("the opposite parity to the heap")
                                                             : tr("the parity of the heap");
        answer_.notes.push_back(tr(
            "A heap is rare if the number of 1s in its value and {:#b} has {}. The values of the "
            "rare heaps: {}{}.",
            rare.space.mask, rare.space.by_parity ? parity : tr("even parity"),
            fmt::join(shown, ", "),
            shown.size() < rare.values.size()
                ? tr(" and {} more", rare.values.size() - shown.size())
                : ""));
    }

    void add_advice(std::uint64_t computed) {
        std::string words =
            shell_word(request_.game) + fmt::format(" 0..{}", std::min(computed - 1, most_plotted));
        for (const Parameter& parameter : request_.parameters) {
            words += " -p " + shell_word(parameter.name + "=" + parameter.value);
        }
        if (!request_.checkpoint.empty()) {
            answer_.notes.push_back(
                tr("The values are in {}, and the same command goes on from there.",
                   quote(request_.checkpoint)));
        }
        answer_.plot_command = fmt::format("bouton table {} --plot values.svg", words);
    }

    PeriodAnswer& answer_;
    const PeriodRequest& request_;
};

}  // namespace

const std::string& PeriodAnswer::field(std::string_view name) const {
    return value_in(fields, name);
}

PeriodAnswer period_of(const PeriodRequest& request, Game& game, Budget& budget) {
    for (const std::string& field : request.fields) {
        require_field_name("period", field);
    }
    PeriodAnswer answer{.game = game.shown_title()};
    Report report(answer, request);
    if (const auto built_in = request.code ? std::nullopt : find_built_in(request.game);
        built_in && built_in->name == "partizan-subtraction" && game.traits().partizan) {
        if (!request.checkpoint.empty()) {
            throw InputError(tr("a checkpoint holds Grundy values, and a partizan game has none."));
        }
        report.describe(partizan_period(
            game, request.up_to.value_or(std::numeric_limits<std::uint64_t>::max()), budget));
        report.finish();
        return answer;
    }
    HeapTheorem* const theorem = game.traits().misere ? nullptr : heap_theorem_of(game);
    std::optional<NimSequence> searched;
    if (theorem == nullptr) {
        searched.emplace(recurrence_by_search(game), budget);
    }
    if (!request.checkpoint.empty() && !keep_values(game, request.checkpoint, Method::automatic)) {
        throw InputError(
            tr("for a period, --checkpoint keeps the table of values of a subtraction, octal or "
               "hexadecimal game, and this request makes none. Leave it out."));
    }
    if (NimSequence* const sequence = searched ? &*searched : theorem->sequence()) {
        try {
            answer.limit = search_for_proof(*sequence, request);
        } catch (const Error& error) {
            if (sequence->values().size() == 0 ||
                dynamic_cast<const InputError*>(&error) != nullptr) {
                throw;
            }
            answer.limit = error.what();
            answer.interrupted = dynamic_cast<const Interrupted*>(&error) != nullptr;
        }
        report.describe(*sequence, theorem != nullptr ? theorem->code() : nullptr);
    } else {
        report.state(theorem->stated_period().value_or(StatedPeriod()), Status::proved);
    }
    answer.method = answer.status == Status::proved ? theorem->reason() : "";
    report.finish();
    return answer;
}

}  // namespace bouton
