#include "bouton/values/short/lessons.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

namespace {

using Lines = std::vector<std::string>;
using Summands = std::vector<calculator::Term::Summand>;

std::string_view name_of(Player player) {
    return player == Player::left ? tr("Left") : tr("Right");
}

std::string sentence_on(Forms& forms, const Simplification& step) {
    Notation notation(forms);
    const auto text = [&](Form form) { return abridged(notation.write(form)); };
    if (step.kind == Simplification::Kind::number) {
        return tr("{} is the simplest number that fits between the options, so the game equals it.",
                  text(step.by));
    }
    const std::string subject = tr("{}'s option {}", name_of(step.side), text(step.option));
    if (step.kind == Simplification::Kind::dominated) {
        return step.by == step.option
                   ? tr("{} is there twice, and one goes.", subject)
                   : tr("{} is dominated by {}, and goes.", subject, text(step.by));
    }
    const std::span<const Form> next = forms.options(step.by, step.side);
    return tr(
        "{0} is reversible: {1} answers with {2}, which is at least as good for {1} as the "
        "whole game. {3}.",
        subject, name_of(opponent(step.side)), text(step.by),
        next.empty() ? tr("It goes") : tr("It is replaced by {}", abridged(notation.write(next))));
}

/// In the order given, and with nothing taken out.
std::string text_as_written(Forms& forms, const calculator::Term::Options& options) {
    Notation notation(forms);
    std::array<std::vector<std::string>, 2> sides;
    for (std::size_t side = 0; side < 2; ++side) {
        std::ranges::transform(options[side], std::back_inserter(sides[side]),
                               [&](Form option) { return notation.write(option); });
    }
    return abridged(fmt::format("{{{}|{}}}", fmt::join(sides[0], ","), fmt::join(sides[1], ",")));
}

/// The steps within each pair of braces. They are named unless they are the whole expression.
void show_steps(Forms& forms, const calculator::Term& term, Lines& lines) {
    std::set<calculator::Term::Options> seen;
    for (const calculator::Term::Options& options : term.braces) {
        forms.budget().tick();
        std::vector<Simplification> steps;
        const Form form = forms.make(options[0], options[1], &steps);
        const bool is_whole = term.written && &options == &term.braces.back();
        if (steps.empty() || (!is_whole && !seen.insert(options).second)) {
            continue;
        }
        const bool is_named = !is_whole || !lines.empty();
        if (is_named) {
            lines.push_back(tr("In {}:", text_as_written(forms, options)));
        }
        for (const Simplification& step : steps) {
            lines.push_back(sentence_on(forms, step));
        }
        if (is_named && steps.back().kind != Simplification::Kind::number) {
            lines.push_back(tr("That leaves {}.", abridged(Notation(forms).write(form))));
        }
        lines.emplace_back();
    }
    if (lines.empty() && term.written) {
        lines = {tr("No option is dominated or reversible."), ""};
    }
}

std::string best_move(Forms& forms, const Summands& summands, Form total, Player mover) {
    Notation notation(forms);
    std::vector<std::string> moves;
    for (std::size_t i = 0; i < summands.size() && forms.outcome(total, mover) == Outcome::win;
         ++i) {
        const Form rest = forms.difference(total, summands[i].form);
        for (const Form option : notation.in_order(forms.options(summands[i].form, mover))) {
            if (const Form next = forms.sum(rest, option); forms.prefers(mover, next, Form::zero)) {
                moves.push_back(tr("in part {} to {}, which leaves {}", i + 1,
                                   abridged(notation.write(option)),
                                   abridged(notation.write(next))));
                break;
            }
        }
    }
    return moves.empty() ? tr("Moving first, {} has no winning move.", name_of(mover))
                         : tr("Moving first, {} wins by a move {}.", name_of(mover),
                              fmt::join(moves, tr("; or ")));
}

}  // namespace

std::string verdict_on(Forms& forms, Form form) {
    const std::array meanings{tr("is positive, so Left wins whoever starts"),
                              tr("is negative, so Right wins whoever starts"),
                              tr("means that who moves second wins"),
                              tr("is confused with 0, so who moves first wins")};
    return tr("The value {} {}.", abridged(Notation(forms).write(form)),
              meanings[std::string_view("LRPN").find(outcome_class(forms, form))]);
}

Lines lesson_on(Forms& forms, const calculator::Term& term) {
    Lines lines;
    show_steps(forms, term, lines);
    FormMap<Thermograph> thermograph = thermographs(forms);
    for (std::size_t i = 0; i < term.summands.size(); ++i) {
        const auto& [text, form] = term.summands[i];
        lines.push_back(tr("  Part {}: {} is worth {}, at temperature {}", i + 1, abridged(text),
                           abridged(Notation(forms).write(form)), thermograph(form).temperature));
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
