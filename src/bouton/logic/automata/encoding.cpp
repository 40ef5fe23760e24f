#include "bouton/logic/automata/encoding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/logic/automata/cases.hpp"

namespace bouton::logic::automata {

namespace {

using Formula = std::string;
using Words = std::vector<std::string>;

constexpr std::int64_t farthest_position = 1000;
constexpr std::size_t deepest_definition = 400;

constexpr std::string_view preface =
    R"(# Do any integers satisfy the condition at the end? Run `mona FILE`. It prints
# "Formula is unsatisfiable" if none do, and otherwise "A satisfying example".
#
# An integer x is a truth x_neg, which says that it is negative, and a finite set x.
# {}
# Where x_neg is left out, x >= 0. A var1 is a number >= 0 that stands for itself.
# The predicate is_tN says that its last parameter is the value of the term tN.
ws1s;
)";

std::string joined(const Words& words, std::string_view separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

/// a + offset `relation` b, for positions.
Formula offset_by(const std::string& a, const Integer& offset, std::string_view relation,
                  const std::string& b) {
    if (abs(offset) > farthest_position) {
        throw Unsuited();
    }
    const auto plus = [](const std::string& position, const Integer& more) {
        return more <= 0 ? position : (position == "0" ? "" : position + " + ") + more.to_string();
    };
    return fmt::format("{} {} {}", plus(a, offset), relation, plus(b, -offset));
}

/// MONA would be slow to read a long set that is written out.
bool needs_no_predicate(Term number) {
    return number.is(Op::variable) || (number.is(Op::number) && number->number.bit_length() <= 10);
}

bool orders_two_variables(Term condition) {
    return condition.is(Op::at_most_zero) && condition->variables.size() == 2 &&
           condition.kid(0).is(Op::sum) && condition.kid(0)->kids == condition->variables;
}

/// A count is its position plus this.
Integer origin_of(Term count) { return count.is(Op::v2) ? -1 : 0; }

/// The sum as first - second, where neither has a negative weight or constant.
std::pair<Term, Term> sides_of(Term sum) {
    Linear gains(sum);
    std::erase_if(gains.weights, [](const auto& entry) { return entry.second < 0; });
    gains.constant = std::max(gains.constant, Integer(0));
    const Term first = gains.term(sum.store());
    return {first, first - sum};
}

/// What is added last, to a sum without losses. The weights are reached together, by doubling, so
/// that no carry on the way is larger than their total.
Term piece_of(Term sum) {
    if (sum->number != 0) {
        return sum.store().number(sum->number);
    }
    Linear odd(sum);
    for (auto& [part, weight] : odd.weights) {
        weight = weight % 2;
    }
    const Term piece = odd.term(sum.store());
    return piece == sum ? sum->kids.back() : piece.is(Op::number) ? sum / 2 : piece;
}

std::string_view word_for(Op op) {
    switch (op) {
        case Op::least: return "least";
        case Op::greatest: return "greatest";
        case Op::bit_and: return "bit_and";
        case Op::bit_or: return "bit_or";
        case Op::bit_xor: return "bit_xor";
        case Op::v2: return "v2";
        case Op::bit_length: return "bit_length";
        case Op::popcount: return "popcount";
        case Op::zeckendorf_least: return "zeckendorf_least";
        case Op::zeckendorf_greatest: return "zeckendorf_greatest";
        default: throw Unsuited();
    }
}

class Encoder {
public:
    explicit Encoder(System system) : script_(system) {}

    Program program(Term condition) {
        const Scope scope = sorts_.declare(condition->variables, condition);
        Program result{.system = script_.system(), .replaced = scope.replaced};
        for (const Term one : conjuncts(scope.body)) {
            if (orders_two_variables(one) && !sorts_.is_counted(one.kid(0))) {
                orders_.push_back(one);
            }
        }
        std::string ending = "\n# The condition.\n";
        for (const Term variable : scope.variables) {
            result.variables.push_back({variable, digits(variable), sorts_.is_count(variable)});
            ending += joined(parameters({variable}), "; ") + ";\n";
        }
        ending += among_valid(scope) + ";\n";
        result.text = fmt::format(
            preface, script_.system() == System::binary
                         ? "The set holds the positions of the ones of x in base 2, or of ~x if "
                           "x < 0."
                         : "The set holds the Zeckendorf terms of abs(x): positions 0, 1, 2, 3 "
                           "are 1, 2, 3, 5.");
        result.text += script_.text() + ending;
        return result;
    }

private:
    struct Definition {
        std::string meaning;
        Formula body;
    };

    // Names.

    const std::string& name(Term term) {
        const auto [place, is_new] = names_.try_emplace(term);
        if (is_new) {
            std::string stem = term.is_condition() ? "c" : "t";
            if (term.is(Op::variable)) {
                const auto is_letter = [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; };
                stem = term->name.substr(0, 20);
                std::erase_if(stem, [&](char c) { return !is_letter(c) && (c < '0' || c > '9'); });
                stem = (!stem.empty() && is_letter(stem[0]) ? "" : "x") + stem + "_";
            }
            place->second = stem + std::to_string(names_.size());
        }
        return place->second;
    }

    /// For a comment.
    std::string shown(Term term) {
        if (term.is(Op::number)) {
            return term->number.to_string();
        }
        if (sorts_.is_count(term) && !term.is(Op::variable)) {
            return fmt::format("{}({})", word_for(term->op), shown(term.kid(0)));
        }
        if (!term.is(Op::sum)) {
            return name(plain(term));
        }
        std::string text;
        const auto append = [&](const Integer& weight, const std::string& amount) {
            text += (weight < 0     ? (text.empty() ? "-" : " - ")
                     : text.empty() ? ""
                                    : " + ") +
                    amount;
        };
        for (const auto& [part, weight] : Linear(term).weights) {
            append(weight, (abs(weight) == 1 ? "" : abs(weight).to_string() + " * ") + shown(part));
        }
        if (term->number != 0) {
            append(term->number, abs(term->number).to_string());
        }
        return text;
    }

    std::string shown_as_factor(Term term) {
        return term.is(Op::sum) ? "(" + shown(term) + ")" : shown(term);
    }

    Digits digits(Term term) {
        if (term.is(Op::number) && needs_no_predicate(term)) {
            const std::vector<std::uint64_t> set = set_of(term->number, script_.system());
            return {term->number < 0 ? "true" : "false",
                    set.empty() ? "empty" : fmt::format("{{{}}}", fmt::join(set, ","))};
        }
        return {sorts_.is_natural(term) ? "false" : name(term) + "_neg", name(term)};
    }

    /// The names that hold some terms, each after `word` and its order if there is a word.
    Words holders(const Terms& terms, std::string_view word = "") {
        Words words;
        const auto add = [&](int order, const std::string& holder) {
            words.push_back(word.empty() ? holder : fmt::format("{}{} {}", word, order, holder));
        };
        for (const Term term : terms) {
            if (!sorts_.is_count(term) && !sorts_.is_natural(term)) {
                add(0, digits(term).sign);
            }
            add(sorts_.is_count(term) ? 1 : 2, name(term));
        }
        return words;
    }

    Words parameters(const Terms& terms) { return holders(terms, "var"); }

    Formula for_some(const Terms& terms, const Formula& body) {
        return fmt::format("({}: {})", joined(holders(terms, "ex"), ": "), body);
    }

    // Uses of terms.

    Term plain(Term term) {
        if (const auto found = plain_.find(term); found != plain_.end()) {
            return found->second;
        }
        const Term next = plainer(term, sorts_);
        return plain_[term] = next == term ? term : plain(next);
    }

    /// Writes the predicate of a plain term, unless that is done.
    void define(Term term) {
        if (!defined_.insert(term).second) {
            return;
        }
        if (++depth_ > deepest_definition) {
            throw Unsuited();
        }
        term.store().budget().tick();
        Definition found = term.is_condition() ? of_condition(term) : of_number(term);
        if (term.is(Op::least) || term.is(Op::greatest)) {
            for (const Term order : orders_) {
                if (std::ranges::includes(term->variables, order->variables)) {
                    found.body = holds(order) + " & " + found.body;
                }
            }
        }
        Terms terms = term->variables;
        if (!term.is_condition()) {
            terms.push_back(term);
        }
        script_.define(name(term) + (term.is_condition() ? ": " : " = ") + found.meaning,
                       (term.is_condition() ? "" : "is_") + name(term), parameters(terms),
                       found.body);
        --depth_;
    }

    Formula holds(Term condition) {
        condition = plain(condition);
        if (condition.is_constant()) {
            return condition.is_true() ? "true" : "false";
        }
        define(condition);
        return fmt::format("{}({})", name(condition), joined(holders(condition->variables), ", "));
    }

    /// That `value` is the value of the term.
    Formula is(Term term, const Digits& value) {
        term = plain(term);
        if (sorts_.is_count(term)) {
            throw Unsuited();
        }
        if (needs_no_predicate(term)) {
            return script_.call("same", {digits(term).both(), value.both()});
        }
        define(term);
        const bool is_natural = sorts_.is_natural(term);
        Words arguments = holders(term->variables);
        arguments.push_back(is_natural ? value.set : value.both());
        const Formula call = fmt::format("is_{}({})", name(term), joined(arguments, ", "));
        return is_natural && !value.is_natural() ? fmt::format("(~{} & {})", value.sign, call)
                                                 : call;
    }

    /// The body, in which digits(term) is the value of each of the terms.
    Formula given(const Terms& terms, Formula body) {
        for (auto term = terms.begin(); term != terms.end(); ++term) {
            if (sorts_.is_count(*term)) {
                throw Unsuited();
            }
            if (!needs_no_predicate(*term) && std::find(terms.begin(), term, *term) == term) {
                body = for_some({*term}, fmt::format("{} & {}", is(*term, digits(*term)), body));
            }
        }
        return body;
    }

    /// A predicate of the library, on the values of the terms.
    Formula applied(std::string_view predicate, const Terms& terms, const std::string& last = "") {
        Words arguments = mapped(terms, [&](Term term) { return digits(term).both(); });
        if (!last.empty()) {
            arguments.push_back(last);
        }
        return given(terms, script_.call(predicate, arguments));
    }

    /// `use` of the set of the ones of abs(number).
    Formula on_ones(Term number, const std::function<Formula(const std::string&)>& use) {
        if (script_.system() != System::binary) {
            throw Unsuited();
        }
        const Term size = sorts_.is_natural(number) ? number : magnitude(number);
        return given({size}, use(digits(size).set));
    }

    /// The body, in which name(count) is the position of a count that is no popcount.
    Formula given_position(Term count, const Formula& body) {
        if (count.is(Op::variable)) {
            return body;
        }
        const Formula found = count.is(Op::v2)
                                  ? applied("v2", {count.kid(0)}, name(count))
                                  : on_ones(count.kid(0), [&](const std::string& set) {
                                        return script_.call("bit_length", {set, name(count)});
                                    });
        return for_some({count}, found + " & " + body);
    }

    /// The body of the scope, and that its variables are written as integers are.
    Formula among_valid(const Scope& scope) {
        Words parts;
        for (const Term variable : scope.variables) {
            if (script_.system() == System::zeckendorf && !sorts_.is_count(variable)) {
                parts.push_back(applied("valid", {variable}));
            }
        }
        for (const Term one : conjuncts(scope.body)) {
            parts.push_back(holds(one));
        }
        return parts.empty() ? "true" : joined(parts, " & ");
    }

    // Definitions of conditions.

    Definition of_condition(Term term) {
        const Terms& kids = term->kids;
        if (term.is(Op::exists)) {
            const Scope scope = sorts_.declare({kids[0]}, kids[1]);
            const Formula body = for_some(scope.variables, among_valid(scope));
            const Words names = mapped(scope.variables, [&](Term one) { return name(one); });
            return {"for some " + joined(names, " and "), body};
        }
        if (term.is(Op::at_most_zero) || term.is(Op::zero)) {
            const auto [left, right] = sides_of(kids[0]);
            const Formula body =
                sorts_.is_counted(kids[0])
                    ? counts_at_most_zero(kids[0])
                    : applied(term.is(Op::zero) ? "same" : "at_most", {left, right});
            return {shown(left) + (term.is(Op::zero) ? " == " : " <= ") + shown(right), body};
        }
        const Words parts = mapped(kids, [&](Term kid) { return holds(kid); });
        const Words names = mapped(kids, [&](Term kid) { return shown(kid); });
        if (term.is(Op::negation)) {
            return {"not " + names[0], "~" + parts[0]};
        }
        return term.is(Op::conjunction) ? Definition{joined(names, " and "), joined(parts, " & ")}
                                        : Definition{joined(names, " or "), joined(parts, " | ")};
    }

    Formula counts_at_most_zero(Term sum) {
        const Linear linear(sum);
        const auto& [first, sign] = *linear.weights.begin();
        if (first.is(Op::popcount)) {
            const Integer count = sign > 0 ? -linear.constant + 1 : linear.constant;
            if (count > 2 * most_cases) {
                throw Unsuited();
            }
            return (sign > 0 ? "~" : "") + on_ones(first.kid(0), [&](const std::string& set) {
                       return script_.has_ones(set, std::max(count, Integer(0)).small());
                   });
        }
        Words sides{"0", "0"};
        Integer offset = linear.constant;
        for (const auto& [count, weight] : linear.weights) {
            sides[weight > 0 ? 0 : 1] = name(count);
            offset += weight * origin_of(count);
        }
        Formula body = offset_by(sides[0], offset, "<=", sides[1]);
        for (const auto& [count, weight] : linear.weights) {
            body = given_position(count, body);
        }
        return body;
    }

    // Definitions of numbers.

    Definition of_number(Term term) {
        const Terms& kids = term->kids;
        const Digits value = digits(term);
        const auto multiple = [&](Term size, std::string_view predicate,
                                  const std::string& factor) {
            const Formula body =
                given({size}, script_.call(predicate, {digits(size).set, value.set}));
            return Definition{"floor(" + factor + " * " + shown_as_factor(size) + ")", body};
        };
        if (const std::optional<Term> size = multiplier_of_phi(term)) {
            return multiple(*size, "times_phi", "phi");
        }
        if (script_.system() == System::zeckendorf && term.is(Op::greatest) && kids.size() == 2 &&
            kids[0] == -kids[1]) {
            const Formula body = given({kids[0]}, value.set + " = " + digits(kids[0]).set);
            return {"abs(" + shown(kids[0]) + ")", body};
        }
        switch (term->op) {
            case Op::number:
                return {shown(term),
                        fmt::format("{}all1 p: p in {} <=> (p = {})",
                                    value.is_natural() ? "" : value.sign + " & ", value.set,
                                    fmt::join(set_of(term->number, script_.system()), " | p = "))};
            case Op::sum: {
                const Formula body = of_sum(term);
                return {shown(term), body};
            }
            case Op::quotient:
            case Op::remainder: {
                const Formula body = of_division(term);
                return {shown_as_factor(kids[0]) + (term.is(Op::quotient) ? " // " : " % ") +
                            shown(kids[1]),
                        body};
            }
            case Op::choice: {
                const Formula test = holds(kids[0]);
                const Words cases =
                    mapped(std::span(kids).subspan(1), [&](Term kid) { return is(kid, value); });
                return {shown(kids[1]) + " if " + shown(kids[0]) + " else " + shown(kids[2]),
                        fmt::format("({0} & {1}) | (~{0} & {2})", test, cases[0], cases[1])};
            }
            case Op::power_of_two: {
                if (script_.system() != System::binary) {
                    throw Unsuited();
                }
                const Integer more = Linear(kids[0]).constant;
                const Term count = kids[0] - more;
                const Formula place = offset_by(name(count), more + origin_of(count), "=", "p");
                const Formula body =
                    given_position(count, fmt::format("all1 p: p in {} <=> {}", value.set, place));
                return {"1 << " + shown_as_factor(kids[0]), body};
            }
            case Op::isqrt: return multiple(*multiplier_of_root_5(term), "times_root_5", "sqrt(5)");
            default: {
                Terms operands = kids;
                if (kids.size() > 2) {
                    operands = {
                        term.store().add({.op = term->op, .kids = {kids.begin(), kids.end() - 1}}),
                        kids.back()};
                }
                const Formula body = applied(word_for(term->op), operands,
                                             kids.size() == 1 ? value.set : value.both());
                const Words names = mapped(operands, [&](Term kid) { return shown(kid); });
                return {fmt::format("{}({})", word_for(term->op), joined(names, ", ")), body};
            }
        }
    }

    /// By one addition.
    Formula of_sum(Term sum) {
        const std::string value = digits(sum).both();
        if (const auto [gains, losses] = sides_of(sum); gains != sum) {
            return given({gains, losses},
                         script_.call("add", {value, digits(losses).both(), digits(gains).both()}));
        }
        const Term piece = piece_of(sum);
        return applied("add", {sum - piece, piece}, value);
    }

    Formula of_division(Term term) {
        const Term dividend = term.kid(0);
        const Integer& divisor = term.kid(1)->number;
        const Digits value = digits(term);
        const bool is_binary = script_.system() == System::binary;
        if (sorts_.is_count(dividend)) {
            return is_binary && term.is(Op::remainder)
                       ? count_modulo(dividend, divisor.small(), value.set)
                       : throw Unsuited();
        }
        if (const auto width = exponent_of(term.kid(1));
            is_binary && width && term.is(Op::remainder)) {
            const auto skipped =
                dividend.is(Op::quotient) ? exponent_of(dividend.kid(1)) : std::nullopt;
            const Term source = skipped ? dividend.kid(0) : dividend;
            const Formula digit = script_.call(
                "digit", {digits(source).both(), skipped ? fmt::format("p + {}", *skipped) : "p"});
            return given({source}, fmt::format("(all1 p: p in {} <=> (p < {} & {}))", value.set,
                                               *width, digit));
        }
        const bool is_natural = sorts_.is_natural(dividend);
        const Digits source = digits(dividend);
        const Term relation = division(term->op, term.kid(1), is_natural);
        define(relation);
        return given(
            {dividend},
            fmt::format("{}({}, {})", name(relation), is_natural ? source.set : source.both(),
                        is_natural || term.is(Op::remainder) ? value.set : value.both()));
    }

    /// The condition, on two variables of its own, that the second is the first // or % `divisor`.
    Term division(Op op, Term divisor, bool is_natural) {
        Term& relation = divisions_[{op, divisor, is_natural}];
        if (!relation.is_null()) {
            return relation;
        }
        Store& store = divisor.store();
        const auto fresh = [&](const std::string& label, bool has_no_sign) {
            const Term variable = store.variable(label);
            sorts_.declare({variable}, has_no_sign ? at_least(variable, 0) : store.truth(true));
            return variable;
        };
        const Term whole = fresh("dividend", is_natural);
        const Term result = fresh("result", is_natural || op == Op::remainder);
        const Term other = store.variable(op == Op::quotient ? "remainder" : "quotient");
        const Term quotient = op == Op::quotient ? result : other;
        const Term rest = op == Op::quotient ? other : result;
        const Term body = at_least(is_natural ? other : rest, 0) && less(rest, divisor) &&
                          equal(whole, quotient * divisor + rest);
        return relation = store.add({.op = Op::exists, .kids = {other, body}});
    }

    Formula count_modulo(Term count, std::int64_t modulus, const std::string& result) {
        const auto reduced = [&](const std::string& set) {
            return script_.ones_modulo(set, modulus, result);
        };
        if (count.is(Op::popcount)) {
            return on_ones(count.kid(0), reduced);
        }
        return given_position(
            count, fmt::format("ex2 a: {} & all1 p: p in a <=> {}", reduced("a"),
                               offset_by(name(count), origin_of(count) % modulus, ">", "p")));
    }

    Script script_;
    Sorts sorts_;
    std::map<Term, std::string> names_;
    /// Conjuncts of the whole condition, such as a <= b. Each least and greatest repeats them,
    /// which changes no solution and spares its automaton the other orders of sorted heaps.
    Terms orders_;
    Substitution plain_;
    std::set<Term> defined_;
    std::map<std::tuple<Op, Term, bool>, Term> divisions_;
    std::size_t depth_ = 0;
};

}  // namespace

std::optional<Program> encoded(Term condition) {
    try {
        const bool needs_fibonacci = has_part(condition, [](Term part) {
            return part.is(Op::zeckendorf_least) || part.is(Op::zeckendorf_greatest) ||
                   multiplier_of_root_5(part);
        });
        return Encoder(needs_fibonacci ? System::zeckendorf : System::binary).program(condition);
    } catch (const Unsuited&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

}  // namespace bouton::logic::automata
