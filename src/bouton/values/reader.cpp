#include "bouton/values/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/error.hpp"
#include "bouton/core/unicode.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/values/functions.hpp"
#include "bouton/values/notation.hpp"
#include "bouton/values/operators.hpp"
#include "bouton/values/scanner.hpp"

namespace bouton::calculator {

namespace {

bool is_quarters(char letter) {
    return letter >= Scanner::quarter && letter < Scanner::quarter + 3;
}
bool starts_number(char letter) { return is_digit(letter) || is_quarters(letter); }

/// Such as v, vv and v3.
bool is_downs(std::string_view name) {
    const std::size_t count = std::min(name.find_first_not_of('v'), name.size());
    return count > 0 &&
           std::ranges::all_of(name.substr(count), [](char letter) { return is_digit(letter); });
}

/// Each function is headed by its rule of the grammar.
class Reader {
public:
    Reader(std::string_view line, Scope& scope) : in_(line), scope_(scope), forms_(scope.forms) {}

    // line: (NAME (':=' | '='))? comparison (';' line)?
    std::optional<Term> line() {
        std::optional<Term> result;
        while (in_.next() != '\0') {
            const std::size_t start = in_.place();
            const std::string name(is_name_start(in_.peek()) ? in_.take_while(is_name_part) : "");
            const bool assigns =
                !name.empty() && !in_.accept("==") && (in_.accept(":=") || in_.accept("="));
            if (assigns && is_downs(name)) {
                throw Fault{quote(name) + " means down, and so cannot be a variable.",
                            in_.offset_of(start)};
            }
            in_.go_to(assigns ? in_.place() : start);
            result = comparison();
            if (in_.next() != '\0' && in_.peek() != ';') {
                in_.fail("an operator or the end");
            }
            if (assigns) {
                scope_.variables[name] = *result;
            }
            if (in_.accept(";")) {
                result.reset();
            }
        }
        return result;
    }

private:
    /// Gives a fault of `work` this place.
    template <class Work>
    auto at(std::size_t place, Work work) -> decltype(work()) {
        try {
            return work();
        } catch (Fault& fault) {
            fault.offset = fault.offset.value_or(in_.offset_of(place));
            throw;
        } catch (const InputError& error) {
            throw Fault{error.what(), in_.offset_of(place)};
        }
    }

    /// The first of these operators that is next is applied to `left` and what `read` gives.
    bool applies(std::initializer_list<std::string_view> operators, Term& left,
                 Term (Reader::*read)()) {
        in_.next();
        const std::size_t place = in_.place();
        return std::ranges::any_of(operators, [&](std::string_view op) {
            if (!in_.take(op)) {
                return false;
            }
            is_divisor_ = op == "/" || op == "^";
            const Term right = forms_.stack().call([&] { return (this->*read)(); });
            left = at(place, [&] { return apply(forms_, op, left, right); });
            return true;
        });
    }

    Form game(Term (Reader::*read)()) {
        in_.next();
        return at(in_.place(),
                  [&] { return forms_.stack().call([&] { return (this->*read)(); }).game(); });
    }

    // comparison: sum (COMPARISON sum)?
    Term comparison() {
        Term left = sum();
        applies({"==", "!=", "<=", ">=", "<>", "<|", "|>", "<", ">"}, left, &Reader::sum);
        return left;
    }

    // sum: ordinal (('+' | '-' | before '+-') ordinal)*
    Term sum() {
        in_.next();
        std::size_t start = in_.place();
        Term total = ordinal();
        std::vector<Term::Summand> summands;
        bool subtracts = false;
        for (Form last = total.form; in_.next() == '+' || in_.peek() == '-' || !summands.empty();) {
            const std::string_view text = in_.original(start, in_.place());
            summands.push_back({.text = std::string(text.substr(0, text.find_last_not_of(' ') + 1)),
                                .form = last,
                                .is_subtracted = subtracts});
            if (in_.peek() != '+' && in_.peek() != '-') {
                total.summands = std::move(summands);
                break;
            }
            const Form so_far = at(start, [&] { return total.game(); });
            subtracts = in_.peek() == '-';
            if (!subtracts && in_.peek(1) != '-') {
                in_.accept("+");
                in_.next();
            }
            start = in_.place();
            last = subtracts && in_.take("-") ? forms_.negative(game(&Reader::ordinal))
                                              : game(&Reader::ordinal);
            total = Term::of(forms_.sum(so_far, last));
        }
        return total;
    }

    // ordinal: product (':' ordinal)?
    Term ordinal() {
        Term left = product();
        applies({":"}, left, &Reader::ordinal);
        return left;
    }

    // product: signed (('*' | '/') signed)*
    Term product() {
        Term left = signed_term();
        do {
            refuse_python_power();
        } while (applies({"*", "/"}, left, &Reader::signed_term));
        return left;
    }

    /// 2**10 would otherwise be twice *10, which is 0.
    void refuse_python_power() {
        if (in_.next() == '*' && in_.peek(1) == '*' &&
            (is_digit(in_.peek(2)) || (in_.peek(2) == ' ' && is_digit(in_.peek(3))))) {
            throw Fault{
                "'**' is no power here. Write 2 ^ 10 for a power, or 2 * *10 for a multiple of a "
                "nimber.",
                in_.offset_of(in_.place())};
        }
    }

    // signed: ('+-' | '-' | '+') signed | postfix ('^' signed)?
    Term signed_term() {
        in_.next();
        const std::size_t place = in_.place();
        if (in_.take("+-")) {
            const Term operand = forms_.stack().call([&] { return signed_term(); });
            std::array<std::vector<Form>, 2> options;
            options[0] = operand.kind == Term::Kind::set
                             ? operand.set
                             : std::vector{at(place, [&] { return operand.game(); })};
            std::ranges::transform(options[0], std::back_inserter(options[1]),
                                   [&](Form form) { return forms_.negative(form); });
            return written(std::move(options));
        }
        if (in_.peek() == '-' && !starts_number(in_.peek(1))) {
            in_.take("-");
            return Term::of(forms_.negative(game(&Reader::signed_term)));
        }
        if (in_.take("+")) {
            return Term::of(game(&Reader::signed_term));
        }
        Term left = postfix();
        if (in_.next() == '^' && in_.original(place, place + 1) == "-") {
            in_.fail("brackets around the negative base of a power");
        }
        applies({"^"}, left, &Reader::signed_term);
        return left;
    }

    // postfix: primary ('.' NAME arguments?)*
    Term postfix() {
        Term term = primary();
        while (in_.accept(".")) {
            const std::size_t place = in_.place();
            if (!is_name_start(in_.peek())) {
                in_.fail(
                    "a name such as Temperature after the point. A fraction is written as 1/2");
            }
            const std::string name(in_.take_while(is_name_part));
            std::vector<Term> all = in_.next() == '(' ? arguments() : std::vector<Term>();
            all.insert(all.begin(), std::move(term));
            term = at(place, [&] { return call(forms_, name, all); });
        }
        return term;
    }

    // arguments: '(' (comparison (',' comparison)*)? ')'
    std::vector<Term> arguments() {
        std::vector<Term> all;
        in_.expect("(");
        while (!in_.accept(")")) {
            if (!all.empty() && !in_.accept(",")) {
                in_.fail("',' or ')'");
            }
            all.push_back(forms_.stack().call([&] { return comparison(); }));
        }
        return all;
    }

    // primary: '(' comparison ')' | braces | "'" braces "'" | TEXT | NAME arguments? | literal
    Term primary() {
        const bool is_divisor = std::exchange(is_divisor_, false);
        if (in_.accept("(")) {
            Term inner = forms_.stack().call([&] { return comparison(); });
            in_.expect(")");
            return inner;
        }
        if (in_.peek() == '\'' && in_.peek(1) == '{') {
            in_.take("'");
            Term literal = braces();
            literal.is_literal = true;
            in_.expect("'");
            return literal;
        }
        if (in_.peek() == '"' || in_.peek() == '\'') {
            const bool is_double = in_.take("\"") || !in_.take("'");
            const std::size_t first = in_.place();
            in_.take_while(is_double ? +[](char letter) { return letter != '"'; }
                                     : +[](char letter) { return letter != '\''; });
            const std::string text(in_.original(first, in_.place()));
            in_.expect(is_double ? "\"" : "'", " to close the text");
            return Term::of_text(text);
        }
        if (in_.peek() == '{') {
            return braces();
        }
        const std::size_t place = in_.place();
        if (is_name_start(in_.peek()) && !is_downs(in_.take_while(is_name_part))) {
            return named(place);
        }
        in_.go_to(place);
        return Term::of(literal(is_divisor));
    }

    Term named(std::size_t place) {
        std::string name(in_.original(place, in_.place()));
        if (const auto found = scope_.variables.find(name);
            found != scope_.variables.end() && in_.next() != '(') {
            return found->second;
        }
        // CGSuite's long names, such as game.grid.Domineering and Grid.Empty.
        while ((name == "game" || name == "grid" || name == "strip" || name == "Grid") &&
               in_.take(".")) {
            name = in_.take_while(is_name_part);
        }
        if (in_.next() != '(') {
            std::vector<std::string> names;
            std::ranges::transform(scope_.variables, std::back_inserter(names),
                                   [](const auto& one) { return one.first; });
            throw Fault{
                fmt::format("there is no variable {}.{}", quote(name), did_you_mean(name, names)),
                in_.offset_of(place)};
        }
        const std::vector<Term> all = arguments();
        return at(place, [&] {
            std::vector<std::string> words;
            for (const Term& term : is_function(name) ? std::span<const Term>() : all) {
                words.push_back(term.kind == Term::Kind::text
                                    ? term.text
                                    : Notation(forms_).write(term.game()));
            }
            if (name == "Empty" && words.size() == 2) {
                return Term::of_text(words[0] + "x" + words[1]);
            }
            const std::optional<Form> form =
                is_function(name) ? std::nullopt : scope_.position(name, words);
            if (const std::string hint =
                    form || is_function(name) ? "" : did_you_mean(name, scope_.games);
                !hint.empty()) {
                throw Fault{fmt::format("there is no function or game {}.{}", quote(name), hint)};
            }
            return form ? Term::of(*form) : call(forms_, name, all);
        });
    }

    Integer digits() {
        if (!is_digit(in_.peek())) {
            in_.fail("a whole number");
        }
        return Integer::parse(in_.take_while([](char letter) { return is_digit(letter); }))
            .value_or(0);
    }

    // number: '-'? (DIGITS ('/' DIGITS | QUARTERS)? | QUARTERS)
    Form number(bool is_divisor) {
        const bool is_negative = in_.take("-");
        Form value = forms_.simple(is_digit(in_.peek()) ? digits() : 0);
        const std::size_t place = in_.place();
        if (is_quarters(in_.peek())) {
            value = forms_.sum(value, forms_.simple({in_.peek() - Scanner::quarter + 1, 2}));
            in_.go_to(place + 1);
        } else if (!is_divisor && in_.peek() == '/' && is_digit(in_.peek(1))) {
            in_.take("/");
            const Term divisor = Term::of(forms_.simple(digits()));
            if (is_power_sign()) {
                in_.go_to(place);
            } else {
                value =
                    at(place, [&] { return apply(forms_, "/", Term::of(value), divisor); }).form;
            }
        }
        return is_negative ? forms_.negative(value) : value;
    }

    bool is_power_sign() {
        const std::size_t place = in_.place();
        const bool is_power = in_.next() == '^' && (in_.place() != place || in_.peek(1) == '(');
        in_.go_to(place);
        return is_power;
    }

    // ups: ARROW+ | ARROW (DIGITS | '<' DIGITS '>' | '[' DIGITS ']')
    Form ups() {
        const bool is_up = in_.peek() == '^';
        Integer count;
        for (; in_.take(is_up ? "^" : "v"); count += 1) {
        }
        Form form = forms_.simple(0, count == 1 && is_digit(in_.peek()) ? digits() : count);
        const std::size_t place = in_.place();
        if (const char opener = in_.peek();
            count == 1 && (opener == '<' || opener == '[') && is_digit(in_.peek(1))) {
            in_.go_to(place + 1);
            const Term index = Term::of(forms_.simple(digits()));
            if (in_.take(opener == '<' ? ">" : "]")) {
                form = at(place, [&] {
                           return call(forms_, opener == '<' ? "Pow" : "PowTo",
                                       std::array{Term::of(form), index});
                       }).form;
            } else {
                in_.go_to(place);
            }
        }
        return is_up ? form : forms_.negative(form);
    }

    // literal: number? (('Tiny' | 'Miny') arguments | ups? ('*' DIGITS?)?), with no spaces
    Form literal(bool is_divisor) {
        const std::size_t start = in_.place();
        Form value =
            starts_number(in_.peek()) || in_.peek() == '-' ? number(is_divisor) : Form::zero;
        if (const std::size_t place = in_.place(); in_.take("Tiny") || in_.take("Miny")) {
            return forms_.sum(value, named(place).form);
        }
        if ((in_.peek() == '^' && (in_.place() == start || !is_power_sign())) ||
            in_.peek() == 'v') {
            value = forms_.sum(value, ups());
        }
        // A star that comes between two games multiplies them.
        const char after = in_.peek(1);
        const bool multiplies = in_.place() != start &&
                                (is_name_start(after) ||
                                 std::string_view("({^*").find(after) != std::string_view::npos);
        if (!multiplies && in_.take("*")) {
            value = forms_.sum(value, forms_.simple(0, 0, is_digit(after) ? digits() : 1));
        }
        if (in_.place() == start) {
            in_.fail("a game");
        }
        return value;
    }

    Term written(std::array<std::vector<Form>, 2> options) {
        const Form form = forms_.make(options[0], options[1]);
        return {.form = form, .written = std::move(options)};
    }

    struct Piece {
        std::vector<Form> list;
        std::size_t bars = 0;  // that follow it
        std::size_t place = 0;
    };

    // braces: '{' (sum (',' sum)*)? (BARS (sum (',' sum)*)?)* '}'
    Term braces() {
        const std::size_t opening = in_.place();
        in_.expect("{");
        std::vector<Piece> pieces;
        do {
            Piece piece;
            for (bool more = in_.next() != '|' && in_.peek() != '}' && in_.peek() != '\0'; more;
                 more = in_.accept(",")) {
                piece.list.push_back(game(&Reader::sum));
            }
            in_.next();
            piece.place = in_.place();
            piece.bars = in_.take_while([](char letter) { return letter == '|'; }).size();
            pieces.push_back(std::move(piece));
        } while (pieces.back().bars != 0);
        if (!in_.accept("}")) {
            in_.fail(fmt::format("'}}' to close the brace at column {}", opening + 1));
        }
        return pieces.size() == 1 ? Term::of(pieces[0].list) : split(pieces);
    }

    /// At the longest run of bars.
    Term split(std::span<const Piece> pieces) {
        const auto between = pieces.first(pieces.size() - 1);
        const auto longest = std::ranges::max_element(between, {}, &Piece::bars);
        if (const auto twin =
                std::ranges::find(longest + 1, between.end(), longest->bars, &Piece::bars);
            twin != between.end()) {
            throw Fault{
                "two bars are equally long, so neither splits first. Lengthen one, or add braces.",
                in_.offset_of(twin->place)};
        }
        const auto side = [&](std::span<const Piece> some) {
            return some.size() == 1
                       ? some[0].list
                       : std::vector{forms_.stack().call([&] { return split(some).form; })};
        };
        const auto count = static_cast<std::size_t>(longest - between.begin()) + 1;
        return written({side(pieces.first(count)), side(pieces.subspan(count))});
    }

    Scanner in_;
    Scope& scope_;
    Forms& forms_;
    bool is_divisor_ = false;  // so that x/2/2 is not x/(2/2)
};

}  // namespace

std::optional<Term> evaluate(std::string_view line, Scope& scope) {
    return Reader(line, scope).line();
}

}  // namespace bouton::calculator
