#include "bouton/api/quotient.hpp"

#include <algorithm>

#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/heaps/misere/quotient_theorem.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/sequences.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_options_of_a_heap = 1'000'000;

std::vector<misere::Option> smaller_options(Game& game, std::uint32_t heap) {
    const State state{.parts = {Literal::of(heap)}};
    const std::vector<Play> plays = game.plays(state, most_options_of_a_heap);
    if (plays.size() == most_options_of_a_heap) {
        throw LimitError(tr("a heap of {} has too many moves for a quotient.", heap));
    }
    return mapped(plays, [&](const Play& play) {
        if (play.ending || heap == 0 || std::ranges::any_of(play.into, [&](const Literal& part) {
                return part.kind != Literal::Kind::integer || part.number < 0 ||
                       part.number >= heap;
            })) {
            throw input_error(
                "for a quotient every move has to leave smaller heaps, of 0 or more. From {} there "
                "is this: {}.",
                heap, game.describe_move(state, play));
        }
        misere::Option option = mapped(play.into, [](const Literal& part) {
            return static_cast<std::uint32_t>(part.number.small());
        });
        std::erase(option, 0);
        return option;
    });
}

QuotientAnswer described(misere::Quotient& quotient) {
    QuotientAnswer answer;
    const misere::Monoid& monoid = quotient.monoid();
    const std::optional<Period>& period = quotient.period();
    answer.generators = monoid.generators();
    answer.relations = monoid.relations();
    for (misere::Monoid::Element element = 0; element < monoid.order(); ++element) {
        if (monoid.is_lost(element)) {
            answer.losing.push_back(monoid.name_of(element));
        }
    }
    while (answer.heaps.size() <
           (period ? period->preperiod + period->period : quotient.largest_heap() + 1)) {
        answer.heaps.push_back(monoid.name_of(monoid.of_heap(answer.heaps.size())));
    }
    answer.verdict =
        tr("The misere quotient of {} has {}, of which the mover loses {}.",
           period ? tr("all heaps") : tr("the heaps up to {}", quotient.largest_heap()),
           counted(monoid.order(), "element"), answer.losing.size());
    answer.method = quotient.method();
    const auto add = [&](const char* name, std::uint64_t number) {
        answer.fields.push_back({name, std::to_string(number), true});
    };
    answer.fields = {{"status", period ? "complete" : "partial"}};
    add("order", monoid.order());
    add("p-elements", answer.losing.size());
    if (period) {
        add("preperiod", period->preperiod);
        add("period", period->period);
    }
    add("computed", quotient.largest_heap());
    return answer;
}

}  // namespace

const std::string& QuotientAnswer::field(std::string_view name) const {
    return value_in(fields, name);
}

QuotientAnswer quotient(const QuotientRequest& request) {
    for (const std::string& field : request.fields) {
        require_field_name("quotient", field);
    }
    Budget budget(request.limits);
    const std::unique_ptr<Family> family = open(
        {.name = request.game, .on_message = request.on_message, .code = request.code}, budget);
    Game& game = family->with(settings_of(request.parameters));
    if (const Traits traits = game.traits();
        !is_on_one_number(game) || traits.partizan || traits.scoring || traits.results) {
        throw InputError(tr(
            "a quotient belongs to an impartial game whose position is one number, and which the "
            "last move decides, such as 0.77."));
    }
    const HeapTheorem* const theorem = heap_theorem_of(game);
    const auto* const of_misere = dynamic_cast<misere::QuotientTheorem*>(game.theorem());
    std::optional<misere::Quotient> found;
    if (const TakeAndBreak* const code = theorem != nullptr     ? theorem->code()
                                         : of_misere != nullptr ? of_misere->code()
                                                                : nullptr) {
        found.emplace(*code, budget);
    } else {
        smaller_options(game, 0);
        found.emplace([&](std::uint32_t heap) { return smaller_options(game, heap); }, nullptr,
                      budget);
    }
    QuotientAnswer answer = described(*found);  // it stays if the next size of heap is too much
    const std::optional<Stop> stop = until_stopped([&] {
        while (!found->period() && request.up_to != found->largest_heap()) {
            found->extend();
            answer = described(*found);
            budget.set_standing(answer.verdict);
        }
    });
    answer.game = game.shown_title();
    answer.limit = stop ? stop->message : "";
    answer.interrupted = stop && stop->is_interruption;
    if (!request.fields.empty()) {
        answer.fields = mapped(request.fields, [&](const std::string& name) {
            const auto field = std::ranges::find(answer.fields, folded(name), &Field::name);
            return field != answer.fields.end() ? *field : Field{folded(name), "none"};
        });
    }
    return answer;
}

}  // namespace bouton
