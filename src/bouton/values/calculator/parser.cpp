#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/evaluator.hpp"

namespace bouton::calculator {

namespace {

using Kind = Node::Kind;

bool is_among(char letter, std::string_view all) { return all.find(letter) != std::string::npos; }
bool starts_number(char letter) { return is_digit(letter) || is_among(letter, quarter_signs); }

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

    // line: (target? comparison (';' line)?)?
    void line(std::optional<Fault>& fault) {
        try {
            while (in_.next() != '\0') {
                const Place start = in_.place();
                const std::string_view name = target();
                if (is_downs(name)) {
                    in_.refuse(start,
                               tr("{} means down, and so cannot be a variable.", quote(name)));
                }
                if (!name.empty() && !is_variable(name) && in_.next() == '{') {
                    labelled(in_.place(), start, name, &Parser::comparison);
                } else {
                    comparison();
                }
                if (in_.next() == '=') {
                    in_.refuse(in_.place(), tr("only a name can be set. To compare, write ==."));
                }
                if (in_.next() == '|') {
                    refuse_bare_options(start);
                }
                if (in_.next() != '\0' && in_.peek() != ';') {
                    in_.fail(tr("an operator or the end"));
                }
                assigned_.insert(name);
                emit(in_.accept(";") ? Kind::hidden : Kind::statement, start, start, name.size());
            }
        } catch (const Fault& first) {
            fault = first;
        }
        emit(Kind::line, 0);
    }

private:
    using Rule = void (Parser::*)();

    struct Label {
        std::string_view name;
        Place place;
        bool is_used = false;
    };

    /// Appends a node for the text since `start`. Its operands are the subtrees in that text.
    void emit(Kind kind, Place start, Place token, std::size_t length) {
        std::size_t first = nodes_.size();
        while (first > 0 && nodes_[first - 1].from >= start) {
            first -= nodes_[first - 1].descendants + 1;
        }
        nodes_.push_back({kind, false, static_cast<Place>(nodes_.size() - first), start,
                          in_.place(), token, static_cast<Place>(length)});
    }
    void emit(Kind kind, Place start) { emit(kind, start, start, in_.place() - start); }

    /// Every recursion goes through here.
    void nested(Rule rule) {
        stack_.call([&] { return (this->*rule)(), true; });
    }
    void game(Rule rule) {
        nested(rule);
        nodes_.back().must_be_game = true;
    }

    void refuse_bare_options(Place start) {
        const Place bar = in_.place();
        in_.go_to(start);
        target();
        const Place first = in_.skip_spaces();
        in_.take_while([](char letter) { return letter != ';'; });
        in_.refuse(bar, tr("options go within braces. Write {{{}}}.",
                           printable(abridged(in_.original(first, in_.place())))));
    }

    /// As in {2|1}*, whose last sign would be an operator, and has no operand.
    void refuse_loose_sign(Place start) {
        const Place sign = in_.skip_spaces();
        if (!is_among(in_.peek(), "*^")) {
            return;
        }
        in_.skip();
        const bool is_last = in_.next() == '\0' || is_among(in_.peek(), ",;|)}");
        in_.go_to(sign);
        if (is_last) {
            const std::string_view before = in_.original(start, sign);
            in_.refuse(sign,
                       tr("this '{1}' needs a game after it. To add {2}, write {0} + {1}.",
                          printable(abridged(before.substr(0, before.find_last_not_of(' ') + 1))),
                          in_.peek(), in_.peek() == '*' ? tr("a star") : tr("an up")));
        }
    }

    /// As in domineering 3x4.
    void refuse_bare_argument(std::string_view name) {
        const Place start = in_.place();
        const std::string_view word = in_.take_while([](char letter) { return letter != ' '; });
        const bool is_text =
            !is_function(name) && word[0] != '"' && !std::ranges::all_of(word, is_digit<char>);
        in_.refuse(start, tr("an argument goes in brackets. Write {0}({1}{2}{1}).", name,
                             is_text ? "\"" : "", printable(abridged(word))));
    }

    bool is_variable(std::string_view name) const {
        return variables_.contains(name) || assigned_.contains(name);
    }

    /// Reads a game within which the name, which stands at `place`, means that game.
    void labelled(Place start, Place place, std::string_view name, Rule rule) {
        labels_.push_back({name, place});
        nested(rule);
        if (labels_.back().is_used) {
            emit(Kind::label, start, place, name.size());
        }
        labels_.pop_back();
    }

    /// Reads the first of these operators that is next, if any, and its right operand.
    void operation(Place start, std::initializer_list<std::string_view> operators, Rule right) {
        const Place place = in_.skip_spaces();
        for (const std::string_view op : operators) {
            if (in_.take(op)) {
                is_divisor_ = op == "/" || op == "^";
                nested(right);
                return emit(Kind::operation, start, place, op.size());
            }
        }
    }

    // target: NAME (':=' | '='). Gives the name, or reads nothing and gives "".
    std::string_view target() {
        const Place start = in_.place();
        const std::string_view name = in_.take_name();
        if (!name.empty() && !in_.accept("==") && (in_.accept(":=") || in_.accept("="))) {
            return name;
        }
        in_.go_to(start);
        return "";
    }

    // comparison: sum (COMPARISON sum)?
    void comparison() {
        const Place start = in_.skip_spaces();
        sum();
        operation(start, {"==", "!=", "<=", ">=", "<>", "<|", "|>", "<", ">"}, &Parser::sum);
    }

    // sum: sided (('+' | '-' | before '+-') sided)*
    void sum() {
        const Place start = in_.skip_spaces();
        for (sided(); in_.next() == '+' || in_.peek() == '-'; emit(Kind::sum, start)) {
            nodes_.back().must_be_game = true;
            const Place sign = in_.place();
            const bool subtracts = in_.peek() == '-';
            in_.skip(subtracts || in_.peek(1) != '-' ? 1 : 0);
            game(&Parser::sided);
            if (subtracts) {
                emit(Kind::subtracted, sign);
            }
        }
    }

    // sided: ordinal ('&' ordinal)?
    void sided() {
        const Place start = in_.skip_spaces();
        ordinal();
        operation(start, {"&"}, &Parser::ordinal);
    }

    // ordinal: product (':' ordinal)?
    void ordinal() {
        const Place start = in_.skip_spaces();
        product();
        operation(start, {":"}, &Parser::ordinal);
    }

    // product: signed (('*' | '/') signed)*
    void product() {
        const Place start = in_.place();
        for (signed_term(); in_.next() == '*' || in_.peek() == '/';) {
            // Python's 2**10 would otherwise be twice *10, which is 0.
            const Place ahead = in_.peek(2) == ' ' ? 3 : 2;
            if (in_.peek() == '*' && in_.peek(1) == '*' &&
                is_digit(in_.peek(in_.peek(ahead) == '-' ? ahead + 1 : ahead))) {
                in_.refuse(in_.place(),
                           tr("'**' is no power here. Write 2 ^ 10 for a power, or 2 * *10 for a "
                              "multiple of a nimber."));
            }
            operation(start, {"*", "/"}, &Parser::signed_term);
        }
    }

    // signed: ('+-' | '-' | '+') signed | postfix ('^' signed)?
    void signed_term() {
        const Place start = in_.skip_spaces();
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
            if (in_.next() == '^' && in_.original(start, start + 1) == "-") {
                in_.fail(tr("brackets around the negative base of a power"));
            }
            refuse_loose_sign(start);
            operation(start, {"^"}, &Parser::signed_term);
        }
    }

    // postfix: primary ('.' NAME arguments?)*
    void postfix() {
        const Place start = in_.place();
        for (primary(); in_.accept(".");) {
            const Place place = in_.place();
            const std::size_t length = in_.take_name().size();
            if (length == 0) {
                in_.fail(
                    tr("a name such as Temperature after the point. A fraction is written as 1/2"));
            }
            if (in_.next() == '(') {
                arguments(&Parser::comparison);
            }
            emit(Kind::function, start, place, length);
        }
    }

    // primary: '(' comparison ')' | braces | "'" braces "'" | TEXT | misere | named | literal
    void primary() {
        const Place start = in_.place();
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
            emit(Kind::quoted, start, in_.skip_spaces(), 1);
        } else if (is_among(in_.peek(), "\"'")) {
            text();
        } else if (in_.take("*[")) {
            if (misere_list() != 1) {
                emit(Kind::misere_options, start);
            }
            emit(Kind::brackets, start);
        } else if (const std::string_view name = in_.take_name();
                   !name.empty() && !is_downs(name)) {
            named(start, name);
        } else {
            in_.go_to(start);
            literal(is_divisor);
        }
    }

    // braces: '{' options (BARS options)* '}'    options: (sum (',' sum)*)?
    void braces() {
        const Place start = in_.place();
        in_.skip();
        ++open_braces_;
        for (bool has_bars = true; has_bars;) {
            const Place first = in_.skip_spaces();
            for (bool more = in_.peek() != '|' && in_.peek() != '}' && in_.peek() != '\0'; more;
                 more = in_.accept(",")) {
                game(&Parser::sum);
            }
            const Place place = in_.place();
            has_bars = !in_.take_while([](char letter) { return letter == '|'; }).empty();
            emit(Kind::options, first, place, in_.place() - place);
        }
        if (!in_.accept("}")) {
            in_.fail(tr("'}}' to close the brace at column {}", start + 1));
        }
        --open_braces_;
        emit(Kind::braces, start);
    }

    // misere: '*[' list. A sole item is the game, and several are its options.
    // list: ((DIGITS | item+) (',' (DIGITS | item+))*)? ']'. Gives the number of items.
    std::size_t misere_list() {
        std::size_t count = 0;
        for (bool more = in_.next() != ']'; more; more = in_.accept(",")) {
            const Place start = in_.skip_spaces();
            if (const std::size_t length = in_.take_while(is_digit<char>).size();
                length > 0 && is_among(in_.next(), ",]")) {
                emit(Kind::misere_heap, start, start, length);
                ++count;
            } else {
                in_.go_to(start);
                count += misere_items();
            }
        }
        in_.expect("]");
        return count;
    }

    std::size_t misere_items() {
        std::size_t count = 0;
        for (; count == 0 || is_among(in_.next(), "0123456789(["); ++count) {
            nested(&Parser::misere_item);
        }
        return count;
    }

    // item: (DIGIT | '(' item+ ')' | '[' list) '#'*
    void misere_item() {
        const Place start = in_.skip_spaces();
        if (is_digit(in_.peek())) {
            in_.skip();
            emit(Kind::misere_heap, start);
        } else if (in_.take("(")) {
            misere_items();
            in_.expect(")");
            emit(Kind::misere_options, start);
        } else if (in_.take("[")) {
            misere_list();
            emit(Kind::misere_options, start);
        } else {
            in_.fail(tr("the size of a heap, or options in brackets"));
        }
        while (in_.take("#")) {
            emit(Kind::misere_options, start);
        }
    }

    // TEXT: in single or double quotes. Only a Python string has escapes.
    void text(bool has_escapes = false) {
        const Place start = in_.place();
        const char mark = in_.peek();
        for (in_.skip(); in_.peek() != mark && in_.peek() != '\0';) {
            in_.skip(has_escapes && in_.peek() == '\\' && in_.peek(1) != '\0' ? 2 : 1);
        }
        in_.expect({&mark, 1}, tr(" to close the text"));
        emit(Kind::text, start, start + 1, in_.place() - start - 2);
    }

    // named: NAME braces | (PACKAGE '.')* NAME arguments?, as in CGSuite's game.grid.Domineering
    // and Grid.Empty
    void named(Place start, std::string_view name) {
        if (in_.peek() == '{') {
            labelled(start, start, name, &Parser::braces);
            return emit(Kind::brackets, start);
        }
        const auto label = std::ranges::find(labels_.rbegin(), labels_.rend(), name, &Label::name);
        if (label != labels_.rend() && in_.peek() != '(') {
            label->is_used = true;
            return emit(Kind::reference, start, label->place, name.size());
        }
        const bool is_free = !is_variable(name);
        if (is_free && name == "pass" && open_braces_ > 0) {
            return emit(Kind::pass, start);
        }
        if (is_free && std::ranges::count(loopy::value_names, name) > 0) {
            return emit(Kind::constant, start);
        }
        constexpr std::array<std::string_view, 6> packages{"game", "grid",  "strip",
                                                           "heap", "graph", "Grid"};
        while (is_free && std::ranges::count(packages, name) > 0 && in_.take(".")) {
            name = in_.take_while(is_name_part);
        }
        const Place length = in_.place() - start;
        if (is_free && (is_name_part(in_.next()) || in_.peek() == '"')) {
            refuse_bare_argument(name);
        }
        if (in_.next() != '(') {
            return emit(Kind::variable, start, start, length);
        }
        const bool is_game = !is_function(name);
        const Rule argument = plain_name(name) == rule_file_call ? &Parser::python : &Parser::word;
        arguments(is_game ? argument : &Parser::comparison, is_game);
        emit(is_game ? Kind::position : Kind::function, start, start, length);
    }

    // arguments: '(' (ARGUMENT (',' ARGUMENT)*)? ')'. Those of a game may end in: target python
    void arguments(Rule argument, bool of_game = false) {
        in_.skip();
        for (bool is_first = true; !in_.accept(")"); is_first = false) {
            if (!is_first && !in_.accept(",")) {
                in_.fail(tr("',' or ')'"));
            }
            const Place start = in_.skip_spaces();
            if (const std::string_view name = of_game ? target() : ""; !name.empty()) {
                python();
                emit(Kind::setting, start, start, name.size());
            } else if (!is_first && nodes_.back().kind == Kind::setting) {
                in_.fail(tr("NAME=VALUE (the position comes first, and a list needs brackets)"));
            } else if (is_first && argument == &Parser::python && is_among(in_.peek(), "\"'")) {
                text();  // the path of a rule file
            } else {
                nested(argument);
            }
        }
    }

    // word: comparison, except that 10^18, 10**18, 1e18 and 3*4 mean what they do in a command
    void word() {
        const Place start = in_.place();
        const std::string_view board = in_.take_while(
            [](char letter) { return is_digit(letter) || is_among(letter, "xo.|"); });
        if (!board.empty() && is_among(in_.next(), ",)") &&
            (is_digit(board[0]) ? board.find('x') != std::string::npos
                                : board.find_first_of(".|") != std::string::npos)) {
            in_.refuse(start, tr("a board goes in quotes. Write \"{}\".", abridged(board)));
        }
        in_.go_to(start);
        const std::string_view all =
            in_.take_while([](char letter) { return is_digit(letter) || is_among(letter, "^*e"); });
        if (all.find_first_of("^*e") != std::string::npos && is_digit(all.front()) &&
            is_digit(all.back()) && is_among(in_.next(), ",)")) {
            emit(Kind::word, start, start, all.size());
        } else {
            in_.go_to(start);
            comparison();
        }
    }

    // python: all up to a comma or a closing bracket that is outside its own brackets and strings
    void python() {
        const Place start = in_.skip_spaces();
        for (int depth = 0; in_.peek() != '\0' && (depth > 0 || !is_among(in_.peek(), ",)]}"));) {
            depth += is_among(in_.peek(), "([{") ? 1 : is_among(in_.peek(), ")]}") ? -1 : 0;
            is_among(in_.peek(), "\"'") ? text(true) : in_.skip();
        }
        if (in_.place() == start) {
            in_.fail(tr("a number, a list or another Python literal"));
        }
        emit(Kind::python, start);
    }

    // literal: number? (('Tiny' | 'Miny') arguments | 'over' | 'under' | ups? ('*' DIGITS?)?), with
    // no spaces
    void literal(bool is_divisor) {
        const Place start = in_.place();
        if (starts_number(in_.peek()) || in_.peek() == '-') {
            number(is_divisor);
        }
        const Place rest = in_.place();
        if (in_.take("Tiny") || in_.take("Miny")) {
            named(rest, in_.plain(rest, in_.place()));
            return join(start);
        }
        if (in_.take("over") || in_.take("under")) {
            emit(Kind::constant, rest);
            return join(start);
        }
        const bool has_number = rest != start;
        // A typed ^ may be a power, which the symbol ↑ never is.
        const bool has_caret =
            has_number && in_.peek() == '^' && in_.original(rest, rest + 1) == "^";
        if ((in_.peek() == '^' && (!has_number || !is_power_sign())) || in_.peek() == 'v') {
            if (has_caret) {
                other_reading(start);
            }
            ups();
            join(start);
        }
        const Place star = in_.place();
        // A star that comes between two games multiplies them.
        if (in_.peek() == '*' &&
            (star == start || !(is_name_start(in_.peek(1)) || is_among(in_.peek(1), "({^*")))) {
            if (star != start) {
                other_reading(start);
            }
            in_.skip();
            digits(Kind::nimber, star);
            join(start);
        }
        if (const std::string_view tail = in_.plain(rest, in_.place());
            has_number && tail.size() > 1 && (has_caret || tail[0] == '*') && is_digit(tail[1])) {
            emit(Kind::noted, start, rest, star - rest);
        }
        if (in_.place() == start) {
            in_.fail(tr("a game"));
        }
    }

    /// Adds the last piece of a literal to the pieces before it, if there are any.
    void join(Place start) {
        if (nodes_.back().from != start) {
            emit(Kind::adjacent, start);
        }
    }

    /// The next * or ^ may end a literal or be an operator: 3*-1 is 3* - 1 or 3 * -1. Unless spaces
    /// around the second sign settle it, this reads ahead the operator's operand, and comes back.
    void other_reading(Place start) {
        const Place place = in_.place();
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

    /// Reads any digits, as the end of a token.
    void digits(Kind kind, Place start) {
        in_.take_while(is_digit<char>);
        emit(kind, start);
    }

    /// Takes back the last digits, which turned out to be the operand of the operator at `place`.
    void unread(Place place) {
        nodes_.pop_back();
        in_.go_to(place);
    }

    // number: '-'? (DIGITS ('/' DIGITS | QUARTERS)? | QUARTERS)
    void number(bool is_divisor) {
        const Place sign = in_.place();
        const Place start = in_.take("-") ? sign + 1 : sign;
        if (is_digit(in_.peek())) {
            digits(Kind::integer, start);
        }
        const Place rest = in_.place();
        if (is_among(in_.peek(), quarter_signs)) {
            in_.skip();
            emit(Kind::quarters, rest);
            join(start);
        } else if (!is_divisor && is_digit(in_.peek(1)) && in_.take("/")) {
            digits(Kind::integer, in_.place());
            // 1/2 ^ 3 is 1/(2 ^ 3).
            is_power_sign() ? unread(rest) : emit(Kind::operation, start, rest, 1);
        }
        if (start != sign) {
            emit(Kind::negative, sign);
        }
    }

    /// A ^ after a space or before a bracket is a power, and any other is an up.
    bool is_power_sign() {
        const Place place = in_.place();
        const bool is_power = in_.next() == '^' && (in_.place() != place || in_.peek(1) == '(');
        in_.go_to(place);
        return is_power;
    }

    // ups: ARROW+ | ARROW DIGITS? ('<' COUNT '>' | '[' COUNT ']')?    COUNT: DIGITS | 'on'
    void ups() {
        const Place start = in_.place();
        const char arrow = in_.peek();
        const bool is_single = in_.take_while([&](char next) { return next == arrow; }).size() == 1;
        is_single ? digits(Kind::ups, start) : emit(Kind::ups, start);
        const Place opener = in_.place();
        const std::string_view closer = in_.peek() == '<' ? ">" : "]";
        if (is_single && (in_.take("<on>") || in_.take("[on]"))) {
            emit(Kind::constant, opener, opener + 1, 2);
            emit(Kind::up_power, start, opener, 1);
        } else if (is_single && is_digit(in_.peek(1)) && (in_.take("<") || in_.take("["))) {
            digits(Kind::integer, in_.place());
            in_.take(closer) ? emit(Kind::up_power, start, opener, 1) : unread(opener);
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
    std::set<Place> read_ahead_;           // once for each place, or the time would be exponential
    std::vector<Label> labels_;            // of the games around this place
    std::size_t open_braces_ = 0;
    bool is_divisor_ = false;  // so that x/2/2 is not x/(2/2)
};

}  // namespace

Tree::Tree(std::string_view line, Forms& forms, const Variables& variables)
    : text(line), nodes(&forms.budget()) {
    nodes.reserve(std::min<std::size_t>(line.size() + 2, 1 << 20));
    Parser(*this, forms.stack(), variables).line(fault);
}

}  // namespace bouton::calculator
