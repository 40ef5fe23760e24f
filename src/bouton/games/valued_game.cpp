#include "bouton/games/valued_game.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/text/columns.hpp"
#include "bouton/values/short/lessons.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton {

ValuedGame::ValuedGame(Outline outline, const Setup& setup, Budget& budget)
    : SearchedGame(budget),
      outline_(std::move(outline)),
      is_variant_(setup.impartial && !outline_.is_impartial),
      traits_{.partizan = !setup.impartial && !outline_.is_impartial, .misere = setup.misere} {}

std::string ValuedGame::method_by_values() const {
    return outline_.method.empty() || is_variant_ ? SearchedGame::method_by_values()
                                                  : std::string(outline_.method);
}

std::vector<Literal> ValuedGame::read_position(const std::vector<std::string>& words) {
    if (outline_.has_heaps) {
        return read(words);
    }
    std::vector<Literal> parts;
    for (const std::vector<std::string>& some : words_of_parts(words)) {
        std::ranges::move(read(some), std::back_inserter(parts));
    }
    return parts;
}

std::string ValuedGame::describe(const State& state) {
    std::vector<std::string> parts;
    std::ranges::transform(state.parts, std::back_inserter(parts),
                           [&](const Literal& part) { return describe_part(part); });
    return parts.empty() ? "(0)" : joined(parts, outline_.has_heaps ? " " : " + ");
}

std::vector<MoveName> ValuedGame::names_of(const State& state, const Play& play) {
    constexpr std::size_t longest_shown = 1000;
    const std::string leaves = play.ending ? "" : describe(after(state, play));
    std::vector<MoveName> names;
    for (const Player side : sides_of(state.mover)) {
        for (MoveName& name : name_move(state.parts[play.part], side, play)) {
            name.part = state.parts.size() > 1 ? std::optional(play.part + 1) : std::nullopt;
            name.leaves = leaves.size() > longest_shown ? "" : leaves;
            names.push_back(std::move(name));
        }
    }
    return names;
}

std::vector<std::string> ValuedGame::draw(const State& state) {
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < state.parts.size(); ++i) {
        const std::vector<std::string> picture = draw_part(state.parts[i]);
        if (!picture.empty() && !lines.empty()) {
            lines.emplace_back();
        }
        if (!picture.empty() && state.parts.size() > 1) {
            lines.push_back(tr("  Part {}:", i + 1));
        }
        lines.insert(lines.end(), picture.begin(), picture.end());
    }
    return lines;
}

std::vector<std::string> ValuedGame::explain(const State& state, Solver& solver, std::size_t most) {
    std::vector<std::string> lines;
    try {
        if (has_shortcuts() && &solver == &search()) {
            budget().attempt(std::chrono::seconds(3) + budget().elapsed(),
                             [&] { lines = lesson(state, most); });
        }
    } catch (const Unanswerable&) {  // NOLINT(bugprone-empty-catch): some part has no value
    }
    return lines;
}

std::vector<std::string> ValuedGame::lesson(const State& state, std::size_t most) {
    const Valued whole = search().value(state);
    Notation notation(whole.forms);
    const auto worth = [&](const State& some) {
        return abridged(notation.write(search().value(some).form));
    };
    auto lines = mapped(state.parts, [&](const Literal& part) {
        return tr("{} is worth {}.", describe_part(part), worth({.parts = {part}}));
    });
    lines.insert(lines.end(), {"", verdict_on(whole.forms, whole.form)});
    std::vector<Row> rows;
    for (const Play& play : plays(state, most)) {
        const State next = after(state, play);
        const Outcome outcome = whole.forms.outcome(search().value(next).form, next.mover);
        rows.push_back({outcome == Outcome::loss ? tr("wins") : tr("loses"), worth(next),
                        describe_move(state, play)});
    }
    if (!rows.empty()) {
        lines.back() += traits().partizan
                            ? tr(" {}'s moves, with what each leaves:", player_name(state.mover))
                            : std::string(tr(" The moves, with what each leaves:"));
        lines.emplace_back();
        std::ranges::move(in_columns(rows, "lll"), std::back_inserter(lines));
    }
    return lines;
}

}  // namespace bouton
