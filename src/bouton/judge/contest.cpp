#include "bouton/judge/contest.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/judge/verdict.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton {

Layout layout_for(const std::string& given, const std::string& game, Budget& budget) {
    if (!given.empty()) {
        const JudgeFormat* const format = find_judge_format(given);
        return parse_layout(format != nullptr ? format->layout : given, tr("the layout"));
    }
    const std::unique_ptr<Family> family = open({game}, budget);
    const std::optional<Literal> own =
        is_rule_file(game) ? family->with({}).constant("LAYOUT") : std::nullopt;
    if (!own || own->kind != Literal::Kind::text) {
        throw InputError(tr(
            "the layout of the input is missing. Give one such as --layout 't: n / heaps[n] -> Yes "
            "No', or set LAYOUT to it in the rule file."));
    }
    return parse_layout(own->text, tr("LAYOUT in {}", printable(game)));
}

namespace {

std::string answer_for_one(const Layout& layout, Analysis& analysis, std::uint64_t test) {
    const std::vector<std::string> verdicts = verdicts_of(layout, analysis.traits().scoring);
    const Outcome outcome =
        verdicts.size() > 1 ? analysis.solver().outcome(analysis.state()) : Outcome::win;
    if (outcome == Outcome::draw && verdicts.size() < 3) {
        throw input_error("the layout has no third verdict, and {} is a draw.",
                          abridged(analysis.game().describe(analysis.state())));
    }
    return Verdict(verdicts[place_of(outcome)]).filled(test, [&](const std::string& name) {
        require_field(name, analysis.traits());
        return compute_field(name, analysis).value;
    });
}

}  // namespace

std::string contest_answer(const Layout& layout, Analysis& analysis, std::uint64_t test) {
    if (!layout.for_each_heap) {
        return answer_for_one(layout, analysis, test);
    }
    State state = analysis.state();
    if (state.parts.size() != 1 || state.parts[0].kind != Literal::Kind::integer) {
        throw InputError(tr("'each' in a layout needs a position that is one number."));
    }
    const Integer last = state.parts[0].number;
    analysis.budget().require_memory(last * 4, tr("the answer"));
    Solver& solver = analysis.solver();
    solver.outcome(state);  // so that it makes room for all of them at once
    const bool is_plain = layout.verdicts.size() > 1 &&
                          std::ranges::none_of(layout.verdicts, [](const std::string& verdict) {
                              return verdict.find('{') != std::string::npos;
                          });
    std::string text;
    for (Integer& heap = state.parts[0].number = 1; heap <= last; heap += 1) {
        analysis.budget().tick();
        if (const Outcome outcome = is_plain ? solver.outcome(state) : Outcome::draw;
            outcome != Outcome::draw) {
            text += layout.verdicts[outcome == Outcome::win ? 0 : 1];
        } else {
            Analysis one = analysis.about(state);
            text += answer_for_one(layout, one, test);
        }
    }
    return text;
}

}  // namespace bouton
