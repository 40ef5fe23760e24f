#include "bouton/judge/verdict.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

Blank parse_blank(std::string_view whole) {
    std::string text(whole);
    std::erase(text, ' ');
    std::string_view rest = text;
    const auto accept = [&](std::string_view start) {
        const bool found = rest.starts_with(start);
        rest.remove_prefix(found ? start.size() : 0);
        return found;
    };
    Blank blank;
    blank.is_negated = accept("-");
    blank.is_absolute = accept("abs(");
    // The name of a field may hold a minus.
    std::size_t end = std::min(rest.find_first_of("+*/%()0123456789"), rest.size());
    end -= end > 0 && rest[end - 1] == '-' ? 1U : 0U;
    blank.field = folded(rest.substr(0, end));
    rest.remove_prefix(end);
    const bool is_closed = !blank.is_absolute || accept(")");
    for (const char* const symbol : {"+", "-", "*", "//", "%"}) {
        blank.symbol = blank.symbol.empty() && accept(symbol) ? symbol : blank.symbol;
    }
    blank.operand = Integer::parse(rest).value_or(0);
    if (!is_closed || (blank.symbol.empty() ? !rest.empty() : blank.operand <= 0)) {
        throw input_error(
            "the layout prints {}, but braces hold a field, with perhaps a minus, abs() and one of "
            "+ - * // % with a positive number.",
            quote(fmt::format("{{{}}}", whole)));
    }
    return blank;
}

std::string worked_out(const Blank& blank, const std::string& value) {
    if (blank.is_plain()) {
        return value;
    }
    if ((value == "inf" || value == "-inf") && blank.symbol.empty()) {
        return (value == "-inf" && !blank.is_absolute) != blank.is_negated ? "-inf" : "inf";
    }
    const std::optional<Integer> given = Integer::parse(value);
    if (!given) {
        throw input_error("the layout does arithmetic on {}, which is {}.", blank.field,
                          quote(value));
    }
    const Integer number = (blank.is_absolute ? abs(*given) : *given) * (blank.is_negated ? -1 : 1);
    switch (blank.symbol.empty() ? '+' : blank.symbol[0]) {
        case '+': return (number + blank.operand).to_string();
        case '-': return (number - blank.operand).to_string();
        case '*': return (number * blank.operand).to_string();
        case '/': return (number / blank.operand).to_string();
        default: return (number % blank.operand).to_string();
    }
}

/// With the outcome written out, so that a pattern for all that has it becomes three.
std::vector<Verdict> without_outcomes(const Layout& layout, bool is_scoring) {
    const std::vector<std::string> patterns = verdicts_of(layout, is_scoring);
    std::vector<Verdict> all(patterns.begin(), patterns.end());
    if (all.size() == 1 && std::ranges::count(all[0].blanks, "outcome", &Blank::field) > 0) {
        all.resize(3, all[0]);
    }
    for (std::size_t place = 0; place < all.size(); ++place) {
        auto& [texts, blanks] = all[place];
        for (auto i = std::ssize(blanks); i-- > 0;) {
            if (const auto blank = blanks.begin() + i; blank->field == "outcome") {
                const auto text = texts.begin() + i;
                *text += worked_out(*blank, std::array{"win", "loss", "draw"}[place]) + text[1];
                texts.erase(text + 1);
                blanks.erase(blank);
            }
        }
    }
    return all;
}

}  // namespace

Verdict::Verdict(std::string_view pattern) {
    for (std::size_t open = pattern.find('{'); pattern.find('}', open) != std::string_view::npos;
         open = pattern.find('{')) {
        const std::size_t close = pattern.find('}', open);
        texts.emplace_back(pattern.substr(0, open));
        blanks.push_back(parse_blank(pattern.substr(open + 1, close - open - 1)));
        pattern.remove_prefix(close + 1);
    }
    texts.emplace_back(pattern);
}

std::string Verdict::filled(std::uint64_t test,
                            const std::function<std::string(const std::string&)>& value_of) const {
    std::string line = texts[0];
    for (std::size_t i = 0; i < blanks.size(); ++i) {
        const std::string& field = blanks[i].field;
        line += worked_out(blanks[i], field == "test" ? std::to_string(test) : value_of(field)) +
                texts[i + 1];
    }
    return line;
}

std::vector<std::string> verdicts_of(const Layout& layout, bool is_scoring) {
    const std::vector<std::string>& own = layout.verdicts;
    if (own.empty()) {
        return is_scoring ? std::vector<std::string>{"{score}"}
                          : std::vector<std::string>{"first", "second", "draw"};
    }
    return own.size() == 1 && own[0].find('{') == std::string::npos
               ? std::vector{"{" + own[0] + "}"}
               : own;
}

std::size_t place_of(Outcome outcome) {
    if (outcome == Outcome::win) {
        return 0;
    }
    return outcome == Outcome::loss ? 1 : 2;
}

Target target_of(const Layout& layout, bool is_scoring) {
    const std::vector<Verdict> all = without_outcomes(layout, is_scoring);
    Target target = is_scoring && all.size() == 3 ? Target::score : Target::win;
    for (const Verdict& verdict : all) {
        for (const Blank& blank : verdict.blanks) {
            if (blank.field == (is_scoring ? "score" : "grundy")) {
                target = is_scoring ? Target::score : Target::grundy;
            } else if (blank.field != "test") {
                throw input_error(
                    "the layout prints {}, but a formula for this game gives only the outcome or "
                    "the {}.",
                    quote(blank.field), is_scoring ? tr("score") : tr("Grundy value"));
            }
        }
    }
    return target;
}

std::vector<Verdict> verdicts_by_formula(const Layout& layout, bool is_scoring, Target target) {
    if (const Target needed = target_of(layout, is_scoring);
        needed != Target::win && needed != target) {
        throw input_error("the layout needs a formula for the {}, and this is none.",
                          needed == Target::score ? tr("score") : tr("Grundy value"));
    }
    if (target == Target::win && layout.verdicts.size() == 3) {
        throw InputError(tr(
            "the layout has a verdict for a draw, which a formula for the win cannot tell from a "
            "loss."));
    }
    std::vector<Verdict> all = without_outcomes(layout, is_scoring);
    if (all.size() == 3 && target != Target::score) {
        all.pop_back();
    }
    return all;
}

}  // namespace bouton
