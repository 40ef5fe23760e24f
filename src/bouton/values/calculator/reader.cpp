#include "bouton/values/calculator/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bouton/base/error.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/operators.hpp"
#include "bouton/values/calculator/readings.hpp"
#include "bouton/values/calculator/scanner.hpp"

namespace bouton::calculator {

namespace {

constexpr std::size_t most_readings = 10;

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
            if (!braces_.empty()) {
                result->braces = std::exchange(braces_, {});
            }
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

    /// The first of these operators that is next is applied to `left` and what `read` gives, which
    /// `see` is shown.
    bool applies(std::initializer_list<std::string_view> operators, Term& left,
                 Term (Reader::*read)(), const std::function<void(const Term&)>& see = {}) {
        in_.next();
        const std::size_t place = in_.place();
        return std::ranges::any_of(operators, [&](std::string_view op) {
            if (!in_.take(op)) {
                return false;
            }
            is_divisor_ = op == "/" || op == "^";
            const Term right = forms_.stack().call([&] { return (this->*read)(); });
            if (see) {
                see(right);
            }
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
        in_.next();
        const std::size_t start = in_.place();
        Term left = signed_term();
        for (refuse_python_power(); in_.peek() == '*' || in_.peek() == '/'; refuse_python_power()) {
            const std::size_t place = in_.place();
            const bool could_be_nimber =
                in_.peek() == '*' && (is_digit(in_.peek(1)) || in_.peek(1) == '(');
            applies({"*", "/"}, left, &Reader::signed_term, [&](const Term& right) {
                if (could_be_nimber && is_count(right)) {
                    note(reading_as_product(trimmed(start, in_.place()), trimmed(start, place),
                                            trimmed(place + 1, in_.place()),
                                            forms_.number_of(right.form).to_string()));
                }
            });
        }
        return left;
    }

    bool is_count(const Term& term) const {
        return term.kind == Term::Kind::game && forms_.is_integer(term.form) &&
               forms_.number_of(term.form).sign() >= 0;
    }

    std::string_view trimmed(std::size_t from, std::size_t to) const {
        const std::string_view text = in_.original(from, to);
        return text.substr(0, text.find_last_not_of(' ') + 1);
    }

    void note(std::string reading) {
        if (scope_.readings.size() < most_readings &&
            std::ranges::count(scope_.readings, reading) == 0) {
            scope_.readings.push_back(std::move(reading));
        }
    }

    /// The `sign` that is next may end the literal `left`, or be an operator: 3*-1 is 3* - 1 or
    /// 3 * -1. Throws Fault if both have a value, unless spaces around the second sign settle it.
    void refuse_two_readings(std::size_t start, Form left, char sign) {
        const std::size_t place = in_.place();
        in_.go_to(place + 1);
        const bool is_apart = in_.peek() == ' ';
        const char next = in_.next();
        const std::size_t second = in_.place();
        const std::size_t length = next == '+' && in_.peek(1) == '-' ? 2 : 1;
        if ((next == '+' || next == '-' || (next == '*' && sign == '*')) &&
            !(is_apart && in_.peek(length) == ' ') && settled_.insert(place).second &&
            has_value_as_operator(left, sign)) {
            std::string_view right = trimmed(second + length, in_.place());
            right.remove_prefix(std::min(right.find_first_not_of(' '), right.size()));
            throw Fault{both_readings(trimmed(start, in_.place()), in_.original(start, place), sign,
                                      in_.plain(second, second + length), right),
                        in_.offset_of(place)};
        }
        in_.go_to(place);
    }

    /// Reads on, to see whether `left` and what follows can be multiplied, or raised.
    bool has_value_as_operator(Form left, char sign) {
        const std::size_t braces = braces_.size();
        const std::size_t readings = scope_.readings.size();
        const std::size_t place = in_.place();
        const Term right = forms_.stack().call([&] { return signed_term(); });
        braces_.resize(braces);
        scope_.readings.resize(readings);
        // A lone star cannot also be a product with what follows it.
        if (right.kind != Term::Kind::game || trimmed(place, in_.place()) == "*") {
            return false;
        }
        if (sign == '^') {
            return forms_.is_number(left) && forms_.is_integer(right.form);
        }
        return forms_.is_integer(left) || forms_.is_integer(right.form) ||
               (forms_.is_number(left) && forms_.is_number(right.form));
    }

    /// 2**10 would otherwise be twice *10, which is 0.
    void refuse_python_power() {
        if (in_.next() != '*' || in_.peek(1) != '*') {
            return;
        }
        std::size_t ahead = in_.peek(2) == ' ' ? 3 : 2;
        ahead += in_.peek(ahead) == '-' ? 1U : 0U;
        if (is_digit(in_.peek(ahead))) {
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
            Term::Options options;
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
    std::vector<Term> arguments(bool of_position = false) {
        std::vector<Term> all;
        in_.expect("(");
        while (!in_.accept(")")) {
            if (!all.empty() && !in_.accept(",")) {
                in_.fail("',' or ')'");
            }
            const std::optional<Term> word = of_position ? number_word() : std::nullopt;
            all.push_back(word ? *word : forms_.stack().call([&] { return comparison(); }));
        }
        return all;
    }

    /// In a position, 10^18, 10**18, 1e18 and 3*4 mean what they do on the command line.
    std::optional<Term> number_word() {
        in_.next();
        const std::size_t start = in_.place();
        const std::string_view word = in_.take_while([](char letter) {
            return is_digit(letter) || letter == '^' || letter == '*' || letter == 'e';
        });
        if (!word.empty() && is_digit(word.front()) && is_digit(word.back()) &&
            word.find_first_of("^*e") != std::string_view::npos &&
            (in_.next() == ',' || in_.peek() == ')')) {
            return Term::of_text(std::string(word));
        }
        in_.go_to(start);
        return std::nullopt;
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
            if (literal.written &&
                std::string_view(":.,").find(in_.next()) != std::string_view::npos) {
                braces_.pop_back();  // its options are used as they stand
            }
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
        const std::vector<Term> all = arguments(!is_function(name));
        return at(place, [&] {
            std::vector<std::string> words;
            for (const Term& term : is_function(name) ? std::span<const Term>() : all) {
                words.push_back(word_of(term));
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

    /// A game would take the printed value 2*3 for a product.
    std::string word_of(const Term& term) {
        if (term.kind == Term::Kind::text) {
            return term.text;
        }
        std::string word = Notation(forms_).write(term.game());
        if (!forms_.is_number(term.form) && is_digit(word.back())) {
            throw Fault{fmt::format("a position is numbers or texts in quotes, found the game {}.",
                                    quote(word))};
        }
        return word;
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
        const std::size_t first_up = in_.place();
        // An arrow is never a power.
        const bool has_caret =
            first_up != start && in_.peek() == '^' && in_.original(first_up, first_up + 1) == "^";
        if ((in_.peek() == '^' && (first_up == start || !is_power_sign())) || in_.peek() == 'v') {
            if (has_caret) {
                refuse_two_readings(start, value, '^');
            }
            value = forms_.sum(value, ups());
        }
        const std::size_t star = in_.place();
        // A star that comes between two games multiplies them.
        const char after = in_.peek(1);
        const bool multiplies = in_.place() != start &&
                                (is_name_start(after) ||
                                 std::string_view("({^*").find(after) != std::string_view::npos);
        if (!multiplies && in_.peek() == '*') {
            if (star != start) {
                refuse_two_readings(start, value, '*');
            }
            in_.take("*");
            value = forms_.sum(value, forms_.simple(0, 0, is_digit(after) ? digits() : 1));
        }
        if (const std::string_view rest = in_.plain(first_up, in_.place());
            first_up != start && rest.size() > 1 && (has_caret || rest[0] == '*') &&
            is_digit(rest[1])) {
            note(reading_as_sum(in_.original(start, first_up), in_.plain(first_up, star),
                                in_.plain(star, in_.place())));
        }
        if (in_.place() == start) {
            in_.fail("a game");
        }
        return value;
    }

    Term written(Term::Options options) {
        const Form form = forms_.make(options[0], options[1]);
        braces_.push_back(options);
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
    std::vector<Term::Options> braces_;
    std::set<std::size_t> settled_;  // the places that have only one reading
};

}  // namespace

std::optional<Term> evaluate(std::string_view line, Scope& scope) {
    return Reader(line, scope).line();
}

}  // namespace bouton::calculator
