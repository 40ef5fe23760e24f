#include "bouton/api/contest.hpp"

#include <fmt/core.h>

#include "bouton/api/families.hpp"
#include "bouton/api/fields.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/formats/judge_formats.hpp"

namespace bouton {

Layout layout_for(const std::string& given, const std::string& game, Budget& budget) {
    if (!given.empty()) {
        const JudgeFormat* const format = find_judge_format(given);
        return parse_layout(format != nullptr ? format->layout : given, "the layout");
    }
    const std::unique_ptr<Family> family = family_named(game, {}, budget);
    const std::optional<Literal> own =
        is_rule_file(game) ? family->open({}).constant("LAYOUT") : std::nullopt;
    if (!own || own->kind != Literal::Kind::text) {
        throw InputError(
            "the layout of the input is missing. Give one such as --layout 't: n / heaps[n] -> Yes "
            "No', or set LAYOUT to it in the rule file.");
    }
    return parse_layout(own->text, "LAYOUT in " + printable(game));
}

std::string contest_answer(const Layout& layout, Inquiry& inquiry, std::uint64_t test) {
    std::vector<std::string> verdicts = layout.verdicts;
    if (verdicts.empty()) {
        verdicts = inquiry.traits().scoring ? std::vector<std::string>{"score"}
                                            : std::vector<std::string>{"first", "second", "draw"};
    }
    std::string pattern = verdicts[0].find('{') == std::string::npos && verdicts.size() == 1
                              ? "{" + verdicts[0] + "}"
                              : verdicts[0];
    if (const Outcome outcome =
            verdicts.size() > 1 ? inquiry.solver().outcome(inquiry.state()) : Outcome::win;
        outcome != Outcome::win) {
        if (outcome == Outcome::draw && verdicts.size() < 3) {
            throw InputError(fmt::format("the layout has no third verdict, and {} is a draw.",
                                         abridged(inquiry.game().describe(inquiry.state()))));
        }
        pattern = verdicts[outcome == Outcome::loss ? 1 : 2];
    }
    std::string text;
    std::string_view rest = pattern;
    for (std::size_t open = rest.find('{'); rest.find('}', open) != std::string_view::npos;
         open = rest.find('{')) {
        const std::string_view name = rest.substr(open + 1, rest.find('}', open) - open - 1);
        if (name != "test") {
            require_field(name, inquiry.traits());
        }
        text.append(rest.substr(0, open))
            .append(name == "test" ? std::to_string(test) : compute_field(name, inquiry).value);
        rest.remove_prefix(open + name.size() + 2);
    }
    return text.append(rest);
}

}  // namespace bouton
