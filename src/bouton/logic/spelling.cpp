#include "bouton/logic/spelling.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::logic {

namespace {

/// How tightly an operator binds, as in Python.
enum Level : std::uint8_t { loosest, either, both, denial, relation, bits, sum, product, atom };

constexpr int most_parts = 400;

class Speller {
public:
    explicit Speller(bool is_latex) : is_latex_(is_latex) {}

    /// In brackets if it binds less tightly than `least`.
    std::string spelled(Term term, int least = loosest) {
        if (++parts_ > most_parts) {
            return pick("...", "\\dots");
        }
        const auto [text, level] = bare(term);
        return level < least ? "(" + text + ")" : text;
    }

private:
    using Spelled = std::pair<std::string, Level>;

    std::string pick(std::string python, std::string latex) const {
        return is_latex_ ? std::move(latex) : std::move(python);
    }

    std::string each(const Terms& terms, int least, const std::string& between) {
        return joined(mapped(terms, [&](Term term) { return spelled(term, least); }), between);
    }

    Spelled called(const std::string& name, const Terms& arguments) {
        return {fmt::format("{}({})", pick(name, "\\operatorname{" + latex_text(name) + "}"),
                            each(arguments, loosest, ", ")),
                atom};
    }

    std::string name_of(const std::string& name) const {
        if (!is_latex_) {
            return printable(name);
        }
        const std::size_t bracket =
            std::min(name.find('['), name.find_last_not_of("0123456789") + 1);
        std::string indices =
            name.substr(bracket) + (bracket < name.size() && name.back() != ']' ? "]" : "");
        std::erase(indices, '[');
        std::ranges::replace(indices, ']', ',');
        const std::string stem = latex_text(name.substr(0, bracket));
        return (stem.size() == 1 ? stem : "\\mathit{" + stem + "}") +
               (indices.empty() ? "" : "_{" + indices.substr(0, indices.size() - 1) + "}");
    }

    /// What is added comes first.
    Spelled linear(const Linear& form) {
        std::string text;
        const auto add = [&](const Integer& weight, const std::string& part) {
            text += text.empty() ? (weight < 0 ? "-" : "") : (weight < 0 ? " - " : " + ");
            text += part;
        };
        const bool is_alone = form.weights.size() == 1 && form.constant == 0;
        if (is_alone && form.weights.begin()->second == 1) {
            return bare(form.weights.begin()->first);
        }
        for (const int sign : {1, -1}) {
            for (const auto& [part, weight] : form.weights) {
                const bool is_plain = abs(weight) == 1 && (sign > 0 || !text.empty()) &&
                                      !(is_latex_ && part.is(Op::remainder));
                if (weight.sign() == sign) {
                    add(weight,
                        (abs(weight) == 1 ? ""
                                          : abs(weight).to_string() + pick(" * ", " \\cdot ")) +
                            spelled(part, is_plain ? product : atom));
                }
            }
            if (form.constant.sign() == sign && (sign < 0 || text.empty())) {
                add(form.constant, abs(form.constant).to_string());
            } else if (sign < 0 && form.constant > 0 &&
                       std::ranges::any_of(form.weights,
                                           [](const auto& one) { return one.second > 0; })) {
                add(form.constant, form.constant.to_string());
            }
        }
        return {text.empty() ? "0" : text, form.weights.empty() && form.constant >= 0 ? atom : sum};
    }

    /// `term` against 0, with what it subtracts on the other side.
    Spelled compared(Term term, Op op, bool is_denied) {
        Linear left(term);
        Linear right(term.store().number(0));
        std::erase_if(left.weights, [&](const auto& one) {
            return one.second < 0 && (right.weights[one.first] = -one.second) != 0;
        });
        const bool is_strict = op == Op::at_most_zero && left.constant == 1 &&
                               !left.weights.empty() && !right.weights.empty();
        left.constant -= is_strict ? 1 : 0;
        if (!left.weights.empty() && (right.weights.empty() || left.constant < 0)) {
            right.constant = -std::exchange(left.constant, 0);
        }
        const bool is_turned = left.weights.empty();
        std::string sign = is_denied ? pick("!=", "\\ne") : pick("==", "=");
        if (op == Op::at_most_zero) {
            sign = is_strict ? "<" : (is_turned ? pick(">=", "\\ge") : pick("<=", "\\le"));
        }
        const auto side = [&](const Linear& form) { return spelled(form.term(term.store()), sum); };
        return {fmt::format("{} {} {}", side(is_turned ? right : left), sign,
                            side(is_turned ? left : right)),
                relation};
    }

    Spelled bare(Term term) {
        const Terms& kids = term->kids;
        switch (term->op) {
            case Op::number:
            case Op::sum: return linear(Linear(term));
            case Op::variable: return {name_of(term->name), atom};
            case Op::product: return {each(kids, atom, pick(" * ", " \\cdot ")), product};
            case Op::quotient:
                return is_latex_
                           ? Spelled("\\lfloor " + each(kids, atom, " / ") + " \\rfloor", atom)
                           : Spelled(each(kids, atom, " // "), product);
            case Op::remainder: return {each(kids, atom, pick(" % ", " \\bmod ")), product};
            case Op::least: return called("min", kids);
            case Op::greatest:
                if (kids.size() == 2 && kids[0] == -kids[1]) {
                    return is_latex_ ? Spelled("\\lvert " + spelled(kids[0]) + " \\rvert", atom)
                                     : called("abs", {kids[0]});
                }
                return called("max", kids);
            case Op::choice:
                return {spelled(kids[1], either) + pick(" if ", " \\text{ if } ") +
                            spelled(kids[0], either) + pick(" else ", " \\text{, else } ") +
                            spelled(kids[2]),
                        loosest};
            case Op::bit_and: return {each(kids, product, pick(" & ", " \\mathbin{\\&} ")), bits};
            case Op::bit_or: return {each(kids, product, pick(" | ", " \\mathbin{|} ")), bits};
            case Op::bit_xor: return {each(kids, product, pick(" ^ ", " \\oplus ")), bits};
            case Op::power_of_two:
                return {
                    is_latex_ ? "2^{" + spelled(kids[0]) + "}" : "2 ** " + spelled(kids[0], atom),
                    atom};
            case Op::v2: return called("v2", kids);
            case Op::bit_length:
                return is_latex_ ? called("bits", kids)
                                 : Spelled(kids[0].is(Op::power_of_two)
                                               ? "(" + spelled(kids[0]) + ").bit_length()"
                                               : spelled(kids[0], atom) + ".bit_length()",
                                           atom);
            case Op::popcount: return called("popcount", kids);
            case Op::isqrt:
                return is_latex_
                           ? Spelled("\\lfloor \\sqrt{" + spelled(kids[0]) + "} \\rfloor", atom)
                           : called("isqrt", kids);
            case Op::entry: return called("entry", kids);
            case Op::gcd: return called("gcd", kids);
            case Op::zeckendorf_count:
                return {"len(" + called("zeckendorf", kids).first + ")", atom};
            case Op::zeckendorf_least: return {called("zeckendorf", kids).first + "[0]", atom};
            case Op::zeckendorf_greatest: return {called("zeckendorf", kids).first + "[-1]", atom};
            case Op::truth:
                return {
                    term.is_true() ? pick("True", "\\text{true}") : pick("False", "\\text{false}"),
                    atom};
            case Op::at_most_zero:
            case Op::zero: return compared(kids[0], term->op, false);
            case Op::negation:
                if (kids[0].is(Op::conjunction) || kids[0].is(Op::disjunction)) {
                    const Terms denials = mapped(kids[0]->kids, std::logical_not());
                    return kids[0].is(Op::conjunction) ? bare(any_of(term.store(), denials))
                                                       : bare(all_of(term.store(), denials));
                }
                return kids[0].is(Op::zero)
                           ? compared(kids[0].kid(0), Op::zero, true)
                           : Spelled(pick("not ", "\\neg ") + spelled(kids[0], atom), denial);
            case Op::conjunction: return {each(kids, denial, pick(" and ", " \\land ")), both};
            case Op::disjunction: return {each(kids, denial, pick(" or ", " \\lor ")), either};
            case Op::exists: break;
        }
        return {pick("some ", "\\exists ") + spelled(kids[0]) + pick(" has ", " \\colon ") +
                    spelled(kids[1]),
                loosest};
    }

    bool is_latex_;
    int parts_ = 0;
};

}  // namespace

std::string as_python(Term term) { return Speller(false).spelled(term); }
std::string as_latex(Term term) { return Speller(true).spelled(term); }

std::string latex_text(std::string_view text) {
    std::string safe;
    for (const char32_t letter : from_utf8(text)) {
        if (voice().language == Language::chinese && display_width(letter) == 2) {
            append_utf8(safe, letter);  // the document's class then has a font for it
        } else if (letter < U' ' || letter > U'~') {
            safe += is_blank(letter) || letter == U'\n'
                        ? " "
                        : fmt::format("[U+{:04X}]", static_cast<std::uint32_t>(letter));
        } else if (std::u32string_view(U"#$%&_{}").find(letter) != std::u32string_view::npos) {
            safe += {'\\', static_cast<char>(letter)};
        } else if (std::u32string_view(U"\\^~<>|\"`").find(letter) != std::u32string_view::npos) {
            safe += fmt::format("\\symbol{{{}}}", static_cast<std::uint32_t>(letter));
        } else {
            safe += static_cast<char>(letter);
        }
    }
    return safe;
}

}  // namespace bouton::logic
