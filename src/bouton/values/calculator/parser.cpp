#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/calculator/tree.hpp"

namespace bouton::calculator {

namespace {

using Kind = Node::Kind;

bool is_among(char letter, std::string_view all) { return all.find(letter) != std::string::npos; }
bool is_quarters(char letter) {
    return letter >= Scanner::quarter && letter < Scanner::quarter + 3;
}
bool starts_number(char letter) { return is_digit(letter) || is_quarters(letter); }

/// Such as v, vv and v3.
bool is_downs(std::string_view name) {
    const std::size_t count = std::min(name.find_first_not_of('v'), name.size());
    return count > 0 && name.find_first_not_of("0123456789", count) == std::string::npos;
}

/// Each function is headed by its rule of the grammar, and appends the subtree of what it reads.
class Parser {
public:
    Parser(Tree& tree, DeepStack& stack, const Variables& variables)
        : in_(tree.text), nodes_(tree.nodes), stack_(stack), variables_(variables) {}

    // line: (statement (';' statement)* ';'?)?
    std::optional<Fault> line() {
        std::optional<Fault> first;
        try {
            while (in_.next() != '\0') {
                statement();
            }
        } catch (const Fault& fault) {
            first = fault;
        }
        emit(Kind::line, {});
        return first;
    }

private:
    /// Where a subtree starts, among the nodes and in the text.
    struct Mark {
        std::size_t node = 0;
        std::size_t place = 0;
    };
    using Rule = void (Parser::*)();

    Mark here() const { return {nodes_.size(), in_.place()}; }
    Mark after_spaces() {
        in_.next();
        return here();
    }

    /// Makes a node of all that was read since `start`.
    void emit(Kind kind, Mark start, std::size_t place, std::size_t length) {
        const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
        nodes_.push_back({kind, false, narrow(nodes_.size() - start.node), narrow(start.place),
                          narrow(in_.place()), narrow(place), narrow(length)});
    }
    void emit(Kind kind, Mark start) { emit(kind, start, start.place, in_.place() - start.place); }

    /// Every recursion goes through here.
    void nested(Rule rule) {
        stack_.call([&] { return (this->*rule)(), true; });
    }
    void game(Rule rule) {
        nested(rule);
        nodes_.back().must_be_game = true;
    }

    /// Reads the first of these operators that is next, if any, and its right operand.
    void operation(Mark start, std::initializer_list<std::string_view> operators, Rule right) {
        const std::size_t place = after_spaces().place;
        for (const std::string_view op : operators) {
            if (in_.take(op)) {
                is_divisor_ = op == "/" || op == "^";
                nested(right);
                emit(Kind::operation, start, place, op.size());
                return;
            }
        }
    }

    // target: NAME (':=' | '='). Gives the name, or reads nothing and gives "".
    std::string_view target() {
        const std::size_t start = in_.place();
        const std::string_view name = in_.take_name();
        if (!name.empty() && !in_.accept("==") && (in_.accept(":=") || in_.accept("="))) {
            return name;
        }
        in_.go_to(start);
        return "";
    }

    // statement: target? comparison
    void statement() {
        const Mark start = here();
        const std::string_view name = target();
        if (is_downs(name)) {
            in_.refuse(start.place, quote(name) + " means down, and so cannot be a variable.");
        }
        comparison();
        if (in_.next() != '\0' && in_.peek() != ';') {
            in_.fail("an operator or the end");
        }
        assigned_.insert(name);
        emit(in_.accept(";") ? Kind::hidden : Kind::statement, start, start.place, name.size());
    }

    // comparison: sum (COMPARISON sum)?
    void comparison() {
        const Mark start = after_spaces();
        sum();
        operation(start, {"==", "!=", "<=", ">=", "<>", "<|", "|>", "<", ">"}, &Parser::sum);
    }

    // sum: ordinal (('+' | '-' | before '+-') ordinal)*
    void sum() {
        const Mark start = after_spaces();
        for (ordinal(); in_.next() == '+' || in_.peek() == '-'; emit(Kind::sum, start)) {
            nodes_.back().must_be_game = true;
            const Mark sign = here();
            const bool subtracts = in_.peek() == '-';
            in_.skip(subtracts || in_.peek(1) != '-' ? 1 : 0);
            game(&Parser::ordinal);
            if (subtracts) {
                emit(Kind::subtracted, sign);
            }
        }
    }

    // ordinal: product (':' ordinal)?
    void ordinal() {
        const Mark start = after_spaces();
        product();
        operation(start, {":"}, &Parser::ordinal);
    }

    // product: signed (('*' | '/') signed)*
    void product() {
        const Mark start = here();
        for (signed_term(); in_.next() == '*' || in_.peek() == '/';) {
            // Python's 2**10 would otherwise be twice *10, which is 0.
            const std::size_t ahead = in_.peek(2) == ' ' ? 3 : 2;
            if (in_.peek() == '*' && in_.peek(1) == '*' &&
                is_digit(in_.peek(in_.peek(ahead) == '-' ? ahead + 1 : ahead))) {
                in_.refuse(in_.place(),
                           "'**' is no power here. Write 2 ^ 10 for a power, or 2 * *10 for a "
                           "multiple of a nimber.");
            }
            operation(start, {"*", "/"}, &Parser::signed_term);
        }
    }

    // signed: ('+-' | '-' | '+') signed | postfix ('^' signed)?
    void signed_term() {
        const Mark start = after_spaces();
        if (in_.take("+-")) {
            nested(&Parser::signed_term);
            emit(Kind::plus_minus, start);
        } else if (const char sign = in_.peek();
                   sign == '+' || (sign == '-' && !starts_number(in_.peek(1)))) {
            in_.skip();
            game(&Parser::signed_term);
            emit(sign == '+' ? Kind::positive : Kind::negative, start);
        } else {
            postfix();
            if (in_.next() == '^' && in_.original(start.place, start.place + 1) == "-") {
                in_.fail("brackets around the negative base of a power");
            }
            operation(start, {"^"}, &Parser::signed_term);
        }
    }

    // postfix: primary ('.' NAME arguments?)*
    void postfix() {
        const Mark start = here();
        for (primary(); in_.accept(".");) {
            const std::size_t place = in_.place();
            const std::size_t length = in_.take_name().size();
            if (length == 0) {
                in_.fail(
                    "a name such as Temperature after the point. A fraction is written as 1/2");
            }
            if (in_.next() == '(') {
                arguments(&Parser::comparison);
            }
            emit(Kind::function, start, place, length);
        }
    }

    // primary: '(' comparison ')' | braces | "'" braces "'" | TEXT | named | literal
    void primary() {
        const Mark start = here();
        const bool is_divisor = std::exchange(is_divisor_, false);
        if (in_.take("(")) {
            nested(&Parser::comparison);
            in_.expect(")");
            emit(Kind::brackets, start);
        } else if (in_.peek() == '{') {
            braces();
        } else if (in_.peek(1) == '{' && in_.take("'")) {
            braces();
            in_.expect("'");
            emit(Kind::quoted, start, after_spaces().place, 1);
        } else if (is_among(in_.peek(), "\"'")) {
            text();
        } else if (const std::string_view name = in_.take_name();
                   !name.empty() && !is_downs(name)) {
            named(start, name);
        } else {
            in_.go_to(start.place);
            literal(is_divisor);
        }
    }

    // braces: '{' options (BARS options)* '}'    options: (sum (',' sum)*)?
    void braces() {
        const Mark start = here();
        in_.skip();
        for (std::size_t bars = 1; bars != 0;) {
            const Mark first = after_spaces();
            for (bool more = in_.peek() != '|' && in_.peek() != '}' && in_.peek() != '\0'; more;
                 more = in_.accept(",")) {
                game(&Parser::sum);
            }
            bars = in_.take_while([](char letter) { return letter == '|'; }).size();
            emit(Kind::options, first, in_.place() - bars, bars);
        }
        if (!in_.accept("}")) {
            in_.fail(fmt::format("'}}' to close the brace at column {}", start.place + 1));
        }
        emit(Kind::braces, start);
    }

    void text(bool has_escapes = false) {
        const Mark start = here();
        const char mark = in_.peek();
        for (in_.skip(); in_.peek() != mark && in_.peek() != '\0';) {
            in_.skip(has_escapes && in_.peek() == '\\' && in_.peek(1) != '\0' ? 2 : 1);
        }
        in_.expect({&mark, 1}, " to close the text");
        emit(Kind::text, start, start.place + 1, in_.place() - start.place - 2);
    }

    // named: (PACKAGE '.')* NAME arguments?, as in CGSuite's game.grid.Domineering and Grid.Empty
    void named(Mark start, std::string_view name) {
        std::size_t place = start.place;
        const bool is_variable = variables_.contains(name) || assigned_.contains(name);
        while (!is_variable &&
               (name == "game" || name == "grid" || name == "strip" || name == "Grid") &&
               in_.take(".")) {
            place = in_.place();
            name = in_.take_while(is_name_part);
        }
        Kind kind = Kind::variable;
        if (in_.next() == '(' && is_function(name)) {
            kind = Kind::function;
            arguments(&Parser::comparison);
        } else if (in_.peek() == '(') {
            kind = Kind::position;
            position_arguments(plain_name(name) == rule_file_call);
        }
        emit(kind, start, place, name.size());
    }

    // arguments: '(' (ARGUMENT (',' ARGUMENT)*)? ')'
    template <class Read>
    void arguments(Read read) {
        in_.skip();
        for (bool is_first = true; !in_.accept(")"); is_first = false) {
            if (!is_first && !in_.accept(",")) {
                in_.fail("',' or ')'");
            }
            stack_.call([&] { return std::invoke(read, this), true; });
        }
    }

    // Of a built-in game: word* setting*. Of a rule file: TEXT python* setting*.
    // setting: target python
    void position_arguments(bool of_rule_file) {
        const std::size_t first = nodes_.size();
        arguments([&](Parser*) {
            const Mark start = after_spaces();
            if (of_rule_file && start.node == first) {
                is_among(in_.peek(), "\"'") ? text()
                                            : in_.fail("the path of a rule file in quotes");
            } else if (const std::string_view name = target(); !name.empty()) {
                python();
                emit(Kind::setting, start, start.place, name.size());
            } else if (start.node != first && nodes_.back().kind == Kind::setting) {
                in_.fail("NAME=VALUE, as the position comes first and a list is written [1,3]");
            } else {
                of_rule_file ? python() : word();
            }
        });
        if (of_rule_file && nodes_.size() == first) {
            in_.refuse(in_.place() - 1, "expected the path of a rule file in quotes.");
        }
    }

    // word: comparison, except that 10^18, 10**18, 1e18 and 3*4 mean what they do in a command
    void word() {
        const Mark start = here();
        const std::string_view all =
            in_.take_while([](char letter) { return is_digit(letter) || is_among(letter, "^*e"); });
        if (all.find_first_of("^*e") != std::string::npos && is_digit(all.front()) &&
            is_digit(all.back()) && is_among(in_.next(), ",)")) {
            emit(Kind::word, start, start.place, all.size());
        } else {
            in_.go_to(start.place);
            comparison();
        }
    }

    // python: all up to a comma or a closing bracket that is outside its own brackets and strings
    void python() {
        const Mark start = after_spaces();
        for (int depth = 0; in_.peek() != '\0' && (depth > 0 || !is_among(in_.peek(), ",)]}"));) {
            depth += is_among(in_.peek(), "([{") ? 1 : is_among(in_.peek(), ")]}") ? -1 : 0;
            is_among(in_.peek(), "\"'") ? text(true) : in_.skip();
        }
        if (in_.place() == start.place) {
            in_.fail("a number, a list or another Python literal");
        }
        emit(Kind::python, start);
    }

    // literal: number? (('Tiny' | 'Miny') arguments | ups? ('*' DIGITS?)?), with no spaces
    void literal(bool is_divisor) {
        const Mark start = here();
        if (starts_number(in_.peek()) || in_.peek() == '-') {
            number(is_divisor);
        }
        const Mark rest = here();
        if (in_.take("Tiny") || in_.take("Miny")) {
            named(rest, in_.plain(rest.place, in_.place()));
            join(start);
            return;
        }
        const bool has_number = rest.place != start.place;
        // A typed ^ may be a power, which the symbol ↑ never is.
        const bool has_caret =
            has_number && in_.peek() == '^' && in_.original(rest.place, rest.place + 1) == "^";
        if ((in_.peek() == '^' && (!has_number || !is_power_sign())) || in_.peek() == 'v') {
            if (has_caret) {
                other_reading(start);
            }
            ups();
            join(start);
        }
        const std::size_t star = in_.place();
        // A star that comes between two games multiplies them.
        if (in_.peek() == '*' && (star == start.place ||
                                  !(is_name_start(in_.peek(1)) || is_among(in_.peek(1), "({^*")))) {
            if (star != start.place) {
                other_reading(start);
            }
            digits(Kind::nimber, 1);
            join(start);
        }
        if (const std::string_view tail = in_.plain(rest.place, in_.place());
            has_number && tail.size() > 1 && (has_caret || tail[0] == '*') && is_digit(tail[1])) {
            emit(Kind::noted, start, rest.place, star - rest.place);
        }
        if (in_.place() == start.place) {
            in_.fail("a game");
        }
    }

    /// Adds the last piece of a literal to the pieces before it, if there are any.
    void join(Mark start) {
        if (nodes_.back().from != start.place) {
            emit(Kind::adjacent, start);
        }
    }

    /// The * or ^ that is next may end a literal or be an operator: 3*-1 is 3* - 1 or 3 * -1.
    /// Unless spaces around the second sign settle it, this reads ahead the operand that it would
    /// have.
    void other_reading(Mark start) {
        const std::size_t place = in_.place();
        const std::string_view second_signs = in_.peek() == '*' ? "+-*" : "+-";
        in_.skip();
        const bool is_apart = in_.peek() == ' ';
        if (is_among(in_.next(), second_signs) &&
            !(is_apart && in_.peek(in_.peek() == '+' && in_.peek(1) == '-' ? 2 : 1) == ' ') &&
            read_ahead_.insert(place).second) {
            nested(&Parser::signed_term);
            emit(Kind::ambiguous, start, place, 1);
        }
        in_.go_to(place);
    }

    /// Reads so many signs and then any digits.
    void digits(Kind kind, std::size_t signs = 0) {
        const Mark start = here();
        in_.skip(signs);
        in_.take_while([](char letter) { return is_digit(letter); });
        emit(kind, start);
    }

    // number: '-'? (DIGITS ('/' DIGITS | QUARTERS)? | QUARTERS)
    void number(bool is_divisor) {
        const Mark sign = here();
        const bool is_negative = in_.take("-");
        const Mark start = here();
        if (is_digit(in_.peek())) {
            digits(Kind::integer);
        }
        const Mark rest = here();
        if (is_quarters(in_.peek())) {
            in_.skip();
            emit(Kind::quarters, rest);
            join(start);
        } else if (!is_divisor && is_digit(in_.peek(1)) && in_.take("/")) {
            digits(Kind::integer);
            if (is_power_sign()) {  // 1/2 ^ 3 is 1/(2 ^ 3)
                nodes_.pop_back();
                in_.go_to(rest.place);
            } else {
                emit(Kind::operation, start, rest.place, 1);
            }
        }
        if (is_negative) {
            emit(Kind::negative, sign);
        }
    }

    bool is_power_sign() {
        const std::size_t place = in_.place();
        const bool is_power = in_.next() == '^' && (in_.place() != place || in_.peek(1) == '(');
        in_.go_to(place);
        return is_power;
    }

    // ups: ARROW+ | ARROW DIGITS? ('<' DIGITS '>' | '[' DIGITS ']')?
    void ups() {
        const Mark start = here();
        const char arrow = in_.peek();
        if (in_.peek(1) == arrow) {
            in_.take_while([&](char letter) { return letter == arrow; });
            emit(Kind::ups, start);
        } else if (digits(Kind::ups, 1); is_among(in_.peek(), "<[") && is_digit(in_.peek(1))) {
            const std::size_t place = in_.place();
            const std::string_view closer = in_.peek() == '<' ? ">" : "]";
            in_.skip();
            digits(Kind::integer);
            if (in_.take(closer)) {
                emit(Kind::up_power, start, place, 1);
            } else {
                nodes_.pop_back();
                in_.go_to(place);
            }
        }
        if (arrow == 'v') {
            emit(Kind::negative, start);
        }
    }

    Scanner& in_;
    BudgetVector<Node>& nodes_;
    DeepStack& stack_;
    const Variables& variables_;
    std::set<std::string_view> assigned_;  // earlier in this line
    std::set<std::size_t> read_ahead_;     // once for each place, or the time would be exponential
    bool is_divisor_ = false;              // so that x/2/2 is not x/(2/2)
};

}  // namespace

Tree::Tree(std::string_view line, Forms& forms, const Variables& variables)
    : text(line), nodes(&forms.budget()), fault(Parser(*this, forms.stack(), variables).line()) {}

}  // namespace bouton::calculator
