#include "bouton/logic/smt.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/logic/decision.hpp"
#include "bouton/platform/z3.hpp"

namespace bouton::logic {

namespace {

/// In Z3's own units of work, which do not depend on the computer.
constexpr std::uint64_t work_of_an_effort = 600'000;

/// From Op::bit_and on.
constexpr std::array function_names{
    "bit_and", "bit_or",           "bit_xor",          "power_of_two",
    "v2",      "bit_length",       "popcount",         "isqrt",
    "gcd",     "zeckendorf_count", "zeckendorf_least", "zeckendorf_greatest"};

std::string numeral(const Integer& number) {
    return number < 0 ? fmt::format("(- {})", -number) : number.to_string();
}

enum class Numbers : std::uint8_t {
    linear,  ///< Integers, whose products are an unknown function.
    whole,
    real,
};

class SmtWriter {
public:
    SmtWriter(Term condition, Numbers numbers)
        : numbers_(numbers), sort_(numbers == Numbers::real ? "Real" : "Int") {
        const Terms parts = parts_of(condition);
        std::map<Term, int> uses;
        for (const Term part : parts) {
            for (const Term kid : part->kids) {
                uses[kid] += part.is(Op::least) || part.is(Op::greatest) ? 2 : 1;
            }
            if (part.is(Op::exists)) {
                bound_.insert(part.kid(0));
            }
        }
        for (const Term part : parts) {
            std::string text = written(part);
            if (part.is(Op::variable) && condition.mentions(part)) {
                declarations_ += fmt::format("(declare-const {} {})\n", text, sort_);
            }
            texts_[part] =
                uses[part] > 1 && text.size() > 40 ? defined(part, text) : std::move(text);
        }
        for (const Term one : conjuncts(condition)) {
            assertions_ += fmt::format("(assert {})\n", texts_[one]);
        }
    }

    const std::string& name_of(Term variable) const { return texts_.at(variable); }
    /// Whether nothing was left as an unknown function.
    bool is_exact() const { return functions_.empty(); }
    std::string script() const {
        return (numbers_ == Numbers::real ? "(set-logic QF_NRA)\n" : "(set-logic ALL)\n") +
               joined(std::vector(functions_.begin(), functions_.end()), "") + declarations_ +
               assertions_ + "(check-sat)\n";
    }

private:
    std::string defined(Term part, const std::string& text) {
        std::string parameters;
        std::string arguments;
        for (const Term variable : part->variables) {
            if (bound_.contains(variable)) {
                parameters += fmt::format("({} Int)", texts_[variable]);
                arguments += " " + texts_[variable];
            }
        }
        const std::string name = fmt::format("part.{}", ++definitions_);
        declarations_ += fmt::format("(define-fun {} ({}) {} {})\n", name, parameters,
                                     part.is_condition() ? "Bool" : sort_, text);
        return arguments.empty() ? name : fmt::format("({}{})", name, arguments);
    }

    std::string variable_name(Term variable) {
        std::string name = variable->name;
        std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0 || c >= 0x80; });
        name = name.empty() || is_digit(name[0]) ? "x" + name : name;
        return fmt::format("{}_{}", name, ++names_[name]);
    }

    /// Folds a function of two over the kids.
    std::string applied(const std::string& name, const std::vector<std::string>& kids) {
        std::string text = kids.size() == 1 ? fmt::format("({} {})", name, kids[0]) : kids[0];
        for (const std::string& kid : std::span(kids).subspan(1)) {
            text = fmt::format("({} {} {})", name, text, kid);
        }
        return text;
    }

    std::string unknown_function(const std::string& name, const std::vector<std::string>& kids) {
        functions_.insert(
            fmt::format("(declare-fun {} ({}) Int)\n", name, kids.size() == 1 ? "Int" : "Int Int"));
        return applied(name, kids);
    }

    std::string helper(const std::string& name, std::string_view body,
                       const std::vector<std::string>& kids) {
        if (helpers_.insert(name).second) {
            declarations_ +=
                fmt::format("(define-fun {0} ((a {2}) (b {2})) {2} {1})\n", name, body, sort_);
        }
        return applied(name, kids);
    }

    std::string written(Term term) {
        std::vector<std::string> kids =
            mapped(term->kids, [&](Term kid) { return texts_.at(kid); });
        const auto call = [&](std::string_view name) {
            return fmt::format("({} {})", name, joined(kids, " "));
        };
        switch (term->op) {
            case Op::number: return numeral(term->number);
            case Op::truth: return term.is_true() ? "true" : "false";
            case Op::variable: return variable_name(term);
            case Op::sum:
                for (std::size_t i = 0; i < kids.size(); ++i) {
                    kids[i] = term->weights[i] == 1
                                  ? kids[i]
                                  : fmt::format("(* {} {})", numeral(term->weights[i]), kids[i]);
                }
                if (term->number != 0) {
                    kids.push_back(numeral(term->number));
                }
                return kids.size() == 1 ? kids[0] : call("+");
            case Op::product:
                return numbers_ != Numbers::linear ? call("*") : unknown_function("times", kids);
            case Op::quotient:
                return term.kid(1).is_constant()
                           ? call("div")
                           : helper("quotient",
                                    "(ite (> b 0) (div a b) (ite (< b 0) (div (- a) (- b)) 0))",
                                    kids);
            case Op::remainder:
                return term.kid(1).is_constant()
                           ? call("mod")
                           : helper("remainder",
                                    "(ite (> b 0) (mod a b) (ite (< b 0) (- (mod (- a) (- b))) a))",
                                    kids);
            case Op::least: return helper("least", "(ite (<= a b) a b)", kids);
            case Op::greatest: return helper("greatest", "(ite (<= a b) b a)", kids);
            case Op::choice: return call("ite");
            case Op::at_most_zero: return fmt::format("(<= {} 0)", kids[0]);
            case Op::zero: return fmt::format("(= {} 0)", kids[0]);
            case Op::negation: return call("not");
            case Op::conjunction: return call("and");
            case Op::disjunction: return call("or");
            case Op::exists: return fmt::format("(exists (({} Int)) {})", kids[0], kids[1]);
            default:
                return unknown_function(function_names.at(static_cast<std::size_t>(term->op) -
                                                          static_cast<std::size_t>(Op::bit_and)),
                                        kids);
        }
    }

    Numbers numbers_;
    std::string sort_;
    std::set<Term> bound_;
    std::map<Term, std::string> texts_;
    std::map<std::string, int> names_;
    std::set<std::string> functions_;
    std::set<std::string> helpers_;
    int definitions_ = 0;
    std::string declarations_;
    std::string assertions_;
};

/// Reads what get-value prints: ((x 5) (y (- 3))).
Assignment values_in(std::string text, const Terms& variables) {
    std::ranges::replace_if(text, [](char c) { return c == '(' || c == ')'; }, ' ');
    std::istringstream words(text);
    Assignment values;
    for (const Term variable : variables) {
        std::string word;
        words >> word >> word;
        const bool is_negative = word == "-" && words >> word;
        values[variable] = Integer::parse(word).value_or(0) * (is_negative ? -1 : 1);
    }
    return values;
}

Finding ask_z3(Term original, Term condition, Numbers numbers, Effort effort) {
    const SmtWriter writer(condition, numbers);
    Finding finding{.solver = "Z3", .script = writer.script(), .suffix = ".smt2"};
    const std::string names =
        joined(mapped(condition->variables, [&](Term one) { return writer.name_of(one); }), " ");
    // The clock is for the few of Z3's loops that count no work.
    const std::optional<std::string> said = run_z3(
        finding.script + (names.empty() ? "" : "(get-value (" + names + "))\n"),
        work_of_an_effort * effort, std::chrono::seconds(2 + effort), condition.store().budget());
    if (!said) {
        return {.obstacle = tr("the program z3 is not installed (pip install z3-solver brings it)"),
                .lacks_program = true};
    }
    if (said->starts_with("unsat\n")) {
        finding.kind = Finding::Kind::impossible;
        return finding;
    }
    if (!said->starts_with("sat\n") || numbers == Numbers::real) {
        return {.obstacle = tr("Z3 gave up")};
    }
    Assignment example = values_in(said->substr(4), condition->variables);
    std::erase_if(example, [&](const auto& one) { return !original.mentions(one.first); });
    std::ranges::for_each(original->variables,
                          [&](Term variable) { example.try_emplace(variable); });
    bool holds = writer.is_exact();
    try {
        holds = Evaluator(example).holds(original);
    } catch (const TooLarge&) {  // NOLINT(bugprone-empty-catch): Z3's word stands if it knew all
    }
    return holds ? Finding{.kind = Finding::Kind::possible, .example = std::move(example)}
                 : Finding{.example = std::move(example),
                           .obstacle = tr(
                               "it needs more of products, roots or digits than the solvers know")};
}

/// Whether it is made of polynomials, one of which has a square.
bool has_squares(Term condition) {
    return has_part(condition,
                    [](Term part) { return part.is(Op::product) && part.kid(0) == part.kid(1); }) &&
           !has_part(condition,
                     [](Term part) { return part->op >= Op::bit_and && !part.is_condition(); });
}

/// Variables whose values would make the condition linear.
Terms factors_in(Term condition) {
    std::set<Term> factors;
    for (const Term part : parts_of(condition)) {
        if (part.is(Op::product) || part.is(Op::quotient) || part.is(Op::remainder)) {
            const Term factor = part.kid(part.is(Op::product) ? 0 : 1);
            std::ranges::copy_if(factor->variables, std::inserter(factors, factors.end()),
                                 [&](Term one) { return condition.mentions(one); });
        }
    }
    return {factors.begin(), factors.end()};
}

}  // namespace

Finding ask_smt(Term condition, Effort effort) {
    Term plain = with_products_only(condition);
    plain = plain && all_of(condition.store(), facts_of_products(plain));
    const bool is_quantified = has_part(plain, [](Term part) { return part.is(Op::exists); });
    Finding finding =
        ask_z3(condition, plain, Numbers::linear, is_quantified && !is_linear(plain) ? 1 : effort);
    if (finding.kind != Finding::Kind::unknown ||
        !has_part(plain, [](Term part) { return part.is(Op::product); })) {
        return finding;
    }
    // An example that was wrong only in its products may be mended around one factor of each.
    if (const Terms factors = factors_in(condition); !finding.example.empty() && !factors.empty()) {
        const Term rest = substituted(condition, as_numbers(finding.example, factors));
        if (const Finding mended = ask_z3(rest, with_products_only(rest), Numbers::linear, 1);
            mended.is_possible()) {
            std::ranges::for_each(
                mended.example, [&](const auto& one) { finding.example[one.first] = one.second; });
            return {.kind = Finding::Kind::possible, .example = std::move(finding.example)};
        }
    }
    if (is_quantified) {
        return finding;
    }
    // What cannot hold of real numbers cannot hold of integers, and for those Z3 has a full method.
    if (const Term relaxed = with_products_only(condition, true); has_squares(relaxed)) {
        const Finding real =
            ask_z3(condition, relaxed && all_of(condition.store(), facts_of_integers(relaxed)),
                   Numbers::real, effort);
        if (real.is_impossible()) {
            return real;
        }
    }
    return ask_z3(condition, plain, Numbers::whole, 1 + effort / 8);
}

}  // namespace bouton::logic
