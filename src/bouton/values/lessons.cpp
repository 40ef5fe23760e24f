#include "bouton/values/lessons.hpp"

#include <fmt/format.h>

#include "bouton/core/wording.hpp"
#include "bouton/values/notation.hpp"
#include "bouton/values/operators.hpp"
#include "bouton/values/thermograph.hpp"

namespace bouton {

namespace {

using Lines = std::vector<std::string>;
using Summands = std::vector<calculator::Term::Summand>;

std::string_view name_of(Player player) { return player == Player::left ? "Left" : "Right"; }

void show_steps(Forms& forms, const std::array<std::vector<Form>, 2>& written, Lines& lines) {
    Notation notation(forms);
    const auto text = [&](Form form) { return abridged(notation.write(form)); };
    std::vector<Simplification> steps;
    forms.make(written[0], written[1], &steps);
    for (const Simplification& step : steps) {
        const std::string subject =
            fmt::format("{}'s option {}", name_of(step.side), text(step.option));
        if (step.kind == Simplification::Kind::dominated) {
            lines.push_back(
                fmt::format("{} is dominated by {}, and goes.", subject, text(step.by)));
        } else if (step.kind == Simplification::Kind::reversed) {
            const std::span<const Form> next = forms.options(step.by, step.side);
            lines.push_back(fmt::format(
                "{0} is reversible: {1} answers with {2}, which is at least as good for {1} as the "
                "whole game. {3}.",
                subject, name_of(opponent(step.side)), text(step.by),
                next.empty() ? "It goes" : "It is replaced by " + abridged(notation.write(next))));
        } else {
            lines.push_back(fmt::format(
                "{} is the simplest number that fits between the options, so the game equals it.",
                text(step.by)));
        }
    }
    if (steps.empty()) {
        lines.emplace_back("No option is dominated or reversible.");
    }
    lines.emplace_back();
}

std::string best_move(Forms& forms, const Summands& summands, Form total, Player mover) {
    Notation notation(forms);
    std::vector<std::string> moves;
    for (std::size_t i = 0; i < summands.size() && forms.outcome(total, mover) == Outcome::win;
         ++i) {
        const Form rest = forms.difference(total, summands[i].form);
        for (const Form option : notation.in_order(forms.options(summands[i].form, mover))) {
            if (const Form next = forms.sum(rest, option); forms.prefers(mover, next, Form::zero)) {
                moves.push_back(fmt::format("in part {} to {}, which leaves {}", i + 1,
                                            abridged(notation.write(option)),
                                            abridged(notation.write(next))));
                break;
            }
        }
    }
    return moves.empty() ? fmt::format("Moving first, {} has no winning move.", name_of(mover))
                         : fmt::format("Moving first, {} wins by a move {}.", name_of(mover),
                                       fmt::join(moves, "; or "));
}

}  // namespace

std::string verdict_on(Forms& forms, Form form) {
    constexpr std::array meanings{
        "is positive, so Left wins whoever starts", "is negative, so Right wins whoever starts",
        "means that who moves second wins", "is confused with 0, so who moves first wins"};
    return fmt::format("The value {} {}.", abridged(Notation(forms).write(form)),
                       meanings[std::string_view("LRPN").find(outcome_class(forms, form))]);
}

Lines lesson_on(Forms& forms, const calculator::Term& term) {
    Lines lines;
    if (term.written) {
        show_steps(forms, *term.written, lines);
    }
    FormMap<Thermograph> thermograph = thermographs(forms);
    for (std::size_t i = 0; i < term.summands.size(); ++i) {
        const auto& [text, form, is_subtracted] = term.summands[i];
        lines.push_back(fmt::format("  Part {}: {} is worth {}, at temperature {}", i + 1,
                                    abridged(text), abridged(Notation(forms).write(form)),
                                    thermograph(form).temperature.to_string()));
    }
    if (!term.summands.empty()) {
        lines.emplace_back();
    }
    lines.push_back(verdict_on(forms, term.form));
    for (const Player mover : both_players) {
        if (!term.summands.empty()) {
            lines.push_back(best_move(forms, term.summands, term.form, mover));
        }
    }
    return lines;
}

}  // namespace bouton
