#include "bouton/rules/syntax/expression_parser.hpp"

#include <algorithm>
#include <array>

#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

using Kind = Token::Kind;

constexpr std::size_t deepest_expression = 300;

constexpr std::array<std::pair<Operator, int>, 11> precedences{{{Operator::bit_or, 0},
                                                                {Operator::bit_xor, 1},
                                                                {Operator::bit_and, 2},
                                                                {Operator::shift_left, 3},
                                                                {Operator::shift_right, 3},
                                                                {Operator::add, 4},
                                                                {Operator::subtract, 4},
                                                                {Operator::multiply, 5},
                                                                {Operator::divide, 5},
                                                                {Operator::true_divide, 5},
                                                                {Operator::modulo, 5}}};

/// Tokens that are never right in a rule file, wherever they stand.
std::string_view objection_to(const Token& token) {
    constexpr std::array<std::pair<std::string_view, const char*>, 9> objections{{
        {"&&", tr_later("Python writes 'and' for '&&'.")},
        {"||", tr_later("Python writes 'or' for '||'.")},
        {"!", tr_later("Python writes 'not' for '!'.")},
        {"class", tr_later("rule files have no 'class'. Use tuples and functions.")},
        {"with", tr_later("rule files have no 'with', and no access to files.")},
        {"global", tr_later("rule files have no 'global': the moves must depend on the position "
                            "alone. Put the value "
                            "in the position, or use 'nonlocal' in a nested function.")},
        {"async", tr_later("rule files have no 'async'.")},
        {"await", tr_later("rule files have no 'await'.")},
        {"yield", tr_later("'yield' has to start a statement of its own in a rule file.")},
    }};
    if (token.kind == Kind::refused) {
        return token.text;
    }
    const auto found =
        std::ranges::find(objections, token.text, [](const auto& entry) { return entry.first; });
    return token.kind == Kind::symbol && found != objections.end() ? tr(found->second) : "";
}

std::string describe(const Token& token) {
    switch (token.kind) {
        case Kind::integer:
        case Kind::real: return tr("a number");
        case Kind::text:
        case Kind::pattern: return tr("a string");
        case Kind::newline: return tr("the end of the line");
        case Kind::indent: return tr("a deeper indentation");
        case Kind::dedent: return tr("the end of the block");
        case Kind::end: return tr("the end");
        default: return quote(token.text);
    }
}

}  // namespace

ExpressionParser::Nesting::Nesting(ExpressionParser& parser) : parser_(parser) {
    if (++parser_.depth_ > deepest_expression) {
        parser_.fail(
            parser_.peek().place,
            tr("this expression is nested too deeply. The most is {} levels.", deepest_expression));
    }
}

const Token& ExpressionParser::take() {
    const Token& token = peek();
    next_ += token.kind == Kind::end ? 0 : 1;
    return token;
}

bool ExpressionParser::at(std::string_view symbol, std::size_t ahead) const {
    const Token& token = peek(ahead);
    return token.kind == Kind::symbol && token.text[0] == symbol[0] && token.text == symbol;
}

bool ExpressionParser::accept(std::string_view symbol) {
    const bool found = at(symbol);
    next_ += found ? 1 : 0;
    return found;
}

void ExpressionParser::expect(std::string_view symbol, std::string_view where) {
    if (symbol == ":" && at("=")) {
        fail(peek().place, tr("'=' assigns. Write '==' to compare."));
    }
    if (!accept(symbol)) {
        unexpected(tr("'{}' {}", symbol, where));
    }
}

std::string ExpressionParser::expect_name(std::string_view what) {
    if (peek().kind != Kind::name) {
        unexpected(what);
    }
    return take().text;
}

void ExpressionParser::unexpected(std::string_view expected) const {
    if (const std::string_view objection = objection_to(peek()); !objection.empty()) {
        fail(peek().place, objection);
    }
    fail(peek().place, tr("expected {}, found {}.", expected, describe(peek())));
}

Node* ExpressionParser::make(Syntax syntax, Place place, std::vector<Node*> kids,
                             std::vector<Node*> body) {
    return measured(&tree_.add(
        {.syntax = syntax, .place = place, .kids = std::move(kids), .body = std::move(body)}));
}

Node* ExpressionParser::make_named(Syntax syntax, Place place, std::string name,
                                   std::vector<Node*> kids) {
    Node* const node = make(syntax, place, std::move(kids));
    node->name = std::move(name);
    return node;
}

Node* ExpressionParser::measured(Node* node) const {
    for_each_child(
        *node, [&](const Node& child) { node->height = std::max(node->height, child.height + 1); });
    if (node->height > Tree::highest) {
        fail(node->place,
             tr("operators or branches may be chained at most {} deep.", Tree::highest));
    }
    return node;
}

bool ExpressionParser::starts_expression() const {
    if (peek().kind != Kind::symbol) {
        return peek().kind < Kind::newline;
    }
    constexpr std::array starters{"(",   "[",   "{",      "-",    "+",    "~",    "*",
                                  "...", "not", "lambda", "None", "True", "False"};
    return std::ranges::count(starters, peek().text) != 0;
}

// expressions: item (',' item)* ','?
Node* ExpressionParser::expressions() {
    const Place place = peek().place;
    std::vector<Node*> items{item()};
    if (!at(",")) {
        return items[0];
    }
    while (accept(",") && starts_expression()) {
        items.push_back(item());
    }
    return make(Syntax::tuple, place, std::move(items));
}

// item: '*' binary | named_expression
Node* ExpressionParser::item() {
    const Place place = peek().place;
    if (peek().kind == Kind::integer && at(",", 1)) {
        return atom();  // a short cut, for long tables
    }
    return accept("*") ? make(Syntax::starred, place, {binary(0)}) : named_expression();
}

// named_expression: (NAME ':=')? expression
Node* ExpressionParser::named_expression() {
    if (peek().kind != Kind::name || !at(":=", 1)) {
        return expression();
    }
    Node* const target = atom();
    take();
    return make(Syntax::named, target->place, {target, expression()});
}

// expression: 'lambda' parameters ':' expression | logical ('if' logical 'else' expression)?
Node* ExpressionParser::expression() {
    const Nesting nesting(*this);
    const Place place = peek().place;
    if (accept("lambda")) {
        Node* const lambda = make_named(Syntax::function, place, "lambda", parameters(":", false));
        lambda->body = {make(Syntax::give_back, place, {expression()})};
        return measured(lambda);
    }
    Node* const value = logical(Syntax::logical_or);
    if (!accept("if")) {
        return value;
    }
    Node* const test = logical(Syntax::logical_or);
    expect("else", tr("to finish this 'if'"));
    return make(Syntax::conditional, place, {test, value, expression()});
}

// logical: conjunction ('or' conjunction)*        conjunction: inversion ('and' inversion)*
Node* ExpressionParser::logical(Syntax syntax) {
    const bool is_or = syntax == Syntax::logical_or;
    const auto operand = [&] { return is_or ? logical(Syntax::logical_and) : inversion(); };
    Node* left = operand();
    while (at(is_or ? "or" : "and")) {
        const Place place = take().place;
        left = make(syntax, place, {left, operand()});
    }
    return left;
}

// inversion: 'not' inversion | comparison
Node* ExpressionParser::inversion() {
    if (!at("not")) {
        return comparison();
    }
    const Nesting nesting(*this);
    const Place place = take().place;
    Node* const node = make(Syntax::unary, place, {inversion()});
    node->ops = {Operator::logical_not};
    return node;
}

// comparison: binary (('==' | '<' | ... | 'not'? 'in' | 'is' 'not'?) binary)*
Node* ExpressionParser::comparison() {
    const auto next_operator = [&]() -> std::optional<Operator> {
        if ((at("not") && at("in", 1)) || (at("is") && at("not", 1))) {
            const bool is = take().text == "is";
            take();
            return is ? Operator::is_not : Operator::not_in;
        }
        for (auto op = static_cast<int>(Operator::equal); op <= static_cast<int>(Operator::is);
             ++op) {
            if (accept(spelling(static_cast<Operator>(op)))) {
                return static_cast<Operator>(op);
            }
        }
        return std::nullopt;
    };
    std::vector<Node*> operands{binary(0)};
    const Place place = peek().place;
    std::vector<Operator> ops;
    while (const std::optional<Operator> op = next_operator()) {
        ops.push_back(*op);
        operands.push_back(binary(0));
    }
    if (ops.empty()) {
        return operands[0];
    }
    Node* const node = make(Syntax::comparison, place, std::move(operands));
    node->ops = std::move(ops);
    return node;
}

// binary: factor (OPERATOR factor)*, by precedence
Node* ExpressionParser::binary(int precedence) {
    Node* left = factor();
    while (true) {
        const auto entry =
            std::ranges::find_if(precedences, [&](const auto& e) { return at(spelling(e.first)); });
        if (entry == precedences.end() || entry->second < precedence) {
            return left;
        }
        const Place place = take().place;
        left = make(Syntax::binary, place, {left, binary(entry->second + 1)});
        left->ops = {entry->first};
    }
}

// factor: ('-' | '+' | '~') factor | primary ('**' factor)?
Node* ExpressionParser::factor() {
    const Nesting nesting(*this);
    for (const Operator op : {Operator::negate, Operator::plus, Operator::invert}) {
        if (at(spelling(op))) {
            const Place place = take().place;
            Node* node = factor();
            if (op == Operator::negate && node->syntax == Syntax::integer) {
                node->number = -node->number;
                node->place = place;
                return node;
            }
            node = make(Syntax::unary, place, {node});
            node->ops = {op};
            return node;
        }
    }
    Node* node = primary();
    if (at("**")) {
        const Place place = take().place;
        node = make(Syntax::binary, place, {node, factor()});
        node->ops = {Operator::power};
    }
    return node;
}

// primary: atom ('(' call | '[' index ']' | '.' NAME)*
Node* ExpressionParser::primary() {
    Node* node = atom();
    while (true) {
        const Place place = peek().place;
        if (accept("(")) {
            node = call(node);
        } else if (accept("[")) {
            node = make(Syntax::subscript, place, {node, index()});
            expect("]", tr("after the index"));
        } else if (accept(".")) {
            const Place name = peek().place;
            node = make_named(Syntax::attribute, name, expect_name(tr("a name after '.'")), {node});
        } else {
            return node;
        }
    }
}

// call: ((item | named_expression clauses | NAME '=' expression | '**' expression) ',')* ')'
Node* ExpressionParser::call(Node* callee) {
    std::vector<Node*> kids{callee};
    while (!at(")")) {
        const Place place = peek().place;
        if (accept("**")) {
            kids.push_back(make(Syntax::keyword, place, {expression()}));
        } else if (peek().kind == Kind::name && at("=", 1)) {
            std::string name = take().text;
            take();
            kids.push_back(make_named(Syntax::keyword, place, std::move(name), {expression()}));
        } else if (kids.back()->syntax == Syntax::keyword) {
            fail(place, tr("a plain argument cannot follow a keyword argument."));
        } else {
            Node* const value = item();
            kids.push_back(at("for") ? comprehension(Syntax::tuple, place, {value}) : value);
        }
        if (!accept(",")) {
            break;
        }
    }
    expect(")", tr("or ',' after an argument"));
    return make(Syntax::call, callee->place, std::move(kids));
}

// index: expressions | expression? ':' expression? (':' expression?)?
Node* ExpressionParser::index() {
    const Place place = peek().place;
    Node* const lower = at(":") ? nullptr : expressions();
    if (!accept(":")) {
        return lower;
    }
    Node* const upper = at(":") || at("]") ? nullptr : expression();
    Node* const step = accept(":") && !at("]") ? expression() : nullptr;
    return make(Syntax::slice, place, {lower, upper, step});
}

Node* ExpressionParser::atom() {
    const Token& token = peek();
    if (token.kind == Kind::name) {
        return make_named(Syntax::name, token.place, take().text);
    }
    if (token.kind == Kind::integer || at("True") || at("False")) {
        Node* const node =
            make(token.kind == Kind::integer ? Syntax::integer : Syntax::boolean, token.place);
        node->number = at("True") ? 1 : token.number;
        take();
        return node;
    }
    if (token.kind == Kind::real) {
        Node* const node = make(Syntax::real, token.place);
        node->number = take().number;
        return node;
    }
    if (token.kind == Kind::text || token.kind == Kind::pattern) {
        return strings();
    }
    if (accept("None") || accept("...")) {
        return make(Syntax::none, token.place);
    }
    if (accept("(")) {
        return bracketed(Syntax::tuple, token.place, ")");
    }
    if (accept("[")) {
        return bracketed(Syntax::list, token.place, "]");
    }
    if (accept("{")) {
        return braces(token.place);
    }
    if (at("//") || at("/")) {
        fail(token.place,
             tr("expected an expression, found {}. In Python a comment starts with '#'.",
                describe(token)));
    }
    unexpected(tr("an expression"));
}

// bracketed: (item clauses | (item ',')* item?) CLOSER
Node* ExpressionParser::bracketed(Syntax syntax, Place place, std::string_view closer) {
    std::vector<Node*> items;
    Node* whole = nullptr;
    while (!at(closer)) {
        items.push_back(item());
        if (items.size() == 1 && at("for")) {
            whole = comprehension(syntax, place, items);
        } else if (items.size() == 1 && syntax == Syntax::tuple && !at(",")) {
            whole = items[0];
        }
        if (whole != nullptr || !accept(",")) {
            break;
        }
    }
    expect(closer, tr("or ','"));
    return whole != nullptr ? whole : make(syntax, place, std::move(items));
}

// braces: bracketed | (expression ':' expression clauses | ((expression ':' | '**') expression
// ',')*) '}'
Node* ExpressionParser::braces(Place place) {
    int depth = 0;
    std::size_t ahead = 0;
    for (; depth > 0 || !(at(":", ahead) || at(",", ahead) || at("}", ahead) || at("for", ahead) ||
                          at("lambda", ahead));
         ++ahead) {
        depth += static_cast<int>(at("(", ahead) || at("[", ahead) || at("{", ahead)) -
                 static_cast<int>(at(")", ahead) || at("]", ahead) || at("}", ahead));
    }
    if (!at("}") && !at("**") && !at(":", ahead)) {
        return bracketed(Syntax::set, place, "}");
    }
    std::vector<Node*> kids;
    Node* whole = nullptr;
    while (!at("}")) {
        kids.push_back(accept("**") ? nullptr : expression());
        if (kids.back() != nullptr) {
            expect(":", tr("after a key"));
        }
        kids.push_back(expression());
        if (kids.size() == 2 && kids[0] != nullptr && at("for")) {
            whole = comprehension(Syntax::dict, place, kids);
        }
        if (whole != nullptr || !accept(",")) {
            break;
        }
    }
    expect("}", tr("or ','"));
    return whole != nullptr ? whole : make(Syntax::dict, place, std::move(kids));
}

// clauses: ('for' targets 'in' logical | 'if' logical)*, as statements around `innermost`
std::vector<Node*> ExpressionParser::clauses(Node* innermost) {
    const Nesting nesting(*this);
    const Place place = peek().place;
    if (accept("if")) {
        Node* const test = logical(Syntax::logical_or);
        return {make(Syntax::branch, place, {test}, clauses(innermost))};
    }
    if (!accept("for")) {
        return {innermost};
    }
    Node* const target = targets();
    expect("in", tr("after the variable of a 'for'"));
    Node* const iterable = logical(Syntax::logical_or);
    return {make(Syntax::loop_for, place, {target, iterable}, clauses(innermost))};
}

/// With Syntax::tuple it is a generator expression, which becomes a function of its first iterable.
Node* ExpressionParser::comprehension(Syntax syntax, Place place, std::vector<Node*> element) {
    if (syntax != Syntax::tuple) {
        return make(Syntax::comprehension, place, {make(syntax, place)},
                    clauses(make(Syntax::collect, place, std::move(element))));
    }
    const std::vector<Node*> body = clauses(make(Syntax::yield, place, std::move(element)));
    Node* const iterable = body[0]->kids[1];
    body[0]->kids[1] = make_named(Syntax::name, iterable->place, ".0");
    Node* const function = make(Syntax::function, place,
                                {make_named(Syntax::parameter, place, ".0", {nullptr})}, body);
    return make(Syntax::generator, place, {iterable, function});
}

// targets: ('*'? binary ',')* '*'? binary
Node* ExpressionParser::targets() {
    const Place place = peek().place;
    std::vector<Node*> items;
    bool comma = true;
    while (comma && (items.empty() || !at("in"))) {
        items.push_back(at("*") ? item() : binary(0));
        comma = accept(",");
    }
    Node* const target =
        items.size() == 1 && !comma ? items[0] : make(Syntax::tuple, place, std::move(items));
    require_target(*target);
    return target;
}

void ExpressionParser::require_target(const Node& node) const {
    if (node.syntax == Syntax::tuple || node.syntax == Syntax::list) {
        if (std::ranges::count(node.kids, Syntax::starred, &Node::syntax) > 1) {
            fail(node.place, tr("only one of these targets may have a '*'."));
        }
        for (const Node* const target : node.kids) {
            require_target(target->syntax == Syntax::starred ? target->kid(0) : *target);
        }
    } else if (node.syntax != Syntax::name && node.syntax != Syntax::subscript) {
        fail(node.place,
             tr("this cannot be assigned to. Only a name, an item or a tuple of them can."));
    }
}

// parameters: (('/' | '*' | ('*' | '**')? NAME (':' ANNOTATION)? ('=' expression)?) ',')* CLOSER
std::vector<Node*> ExpressionParser::parameters(std::string_view closer, bool annotated) {
    std::vector<Node*> list;
    bool keyword_only = false;
    for (bool more = true; more && !at(closer); more = accept(",")) {
        if (!list.empty() && list.back()->passing == Node::Passing::keywords) {
            fail(peek().place, tr("no parameter can follow the one with '**'."));
        }
        const bool keywords = accept("**");
        const bool rest = !keywords && !keyword_only && accept("*");
        keyword_only = keyword_only || rest || keywords;
        if (rest ? at(",") : accept("/")) {
            continue;
        }
        const Place place = peek().place;
        std::string name = expect_name(tr("the name of a parameter"));
        if (std::ranges::count(list, name, &Node::name) != 0) {
            fail(place, tr("the parameter {} is named twice.", quote(name)));
        }
        std::string type;
        if (annotated && accept(":")) {
            type = folded(peek().text);
            skip_annotation(",=)");
        }
        Node* const fallback = !rest && !keywords && accept("=") ? expression() : nullptr;
        if (!keyword_only && fallback == nullptr && !list.empty() &&
            list.back()->kids[0] != nullptr) {
            fail(place, tr("a parameter without a default cannot follow one that has one."));
        }
        list.push_back(make_named(Syntax::parameter, place, std::move(name), {fallback}));
        if (type == "str" || type == "tuple" || type == "list") {
            list.back()->annotation =
                type == "str" ? Node::Annotation::text : Node::Annotation::row;
        }
        if (keywords) {
            list.back()->passing = Node::Passing::keywords;
        } else if (keyword_only) {
            list.back()->passing = rest ? Node::Passing::rest : Node::Passing::keyword;
        }
    }
    expect(closer, tr("after the parameters"));
    return list;
}

void ExpressionParser::skip_annotation(std::string_view stops) {
    for (int depth = 0; peek().kind < Kind::newline; take()) {
        if (depth == 0 && peek().kind == Kind::symbol && peek().text.size() == 1 &&
            stops.find(peek().text) != std::string_view::npos) {
            return;
        }
        depth += static_cast<int>(at("(") || at("[") || at("{")) -
                 static_cast<int>(at(")") || at("]") || at("}"));
    }
}

}  // namespace bouton::rules
