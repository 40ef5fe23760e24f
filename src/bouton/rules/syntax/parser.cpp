// The half of the parser that reads statements.

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/expression_parser.hpp"
#include "bouton/rules/syntax/resolver.hpp"

namespace bouton::rules {

namespace {

using Kind = Token::Kind;
using Block = std::vector<Node*>;

class StatementParser : public PatternParser {
public:
    using PatternParser::PatternParser;

    // file: statement*
    Node& file() {
        Block body;
        while (peek().kind != Kind::end) {
            if (!skip_main_block(body)) {
                statement(body);
            }
        }
        return *make(Syntax::function, {}, {}, std::move(body));
    }

private:
    bool accept_kind(Kind kind) {
        const bool found = peek().kind == kind;
        if (found) {
            take();
        }
        return found;
    }

    /// What `if __name__ == "__main__":` guards is for CPython, and may be any Python at all.
    bool skip_main_block(Block& out) {
        const auto says = [&](std::string_view text) {
            return peek(1).text == text || peek(3).text == text;
        };
        if (!at("if") || !at("==", 2) || !at(":", 4) || !says("__name__") || !says("__main__")) {
            return false;
        }
        while (take().kind != Kind::newline) {
        }
        for (int depth = accept_kind(Kind::indent) ? 1 : 0; depth > 0;) {
            const Kind kind = take().kind;
            depth +=
                static_cast<int>(kind == Kind::indent) - static_cast<int>(kind == Kind::dedent);
        }
        if (at("elif")) {
            out.push_back(branch());
        } else if (accept("else")) {
            std::ranges::copy(block("'else'"), std::back_inserter(out));
        }
        return true;
    }

    void statement(Block& out) {
        const Place place = peek().place;
        if (peek().kind == Kind::indent) {
            fail(place, tr("this line is indented, but the one before it opens no block."));
        }
        if (at("if")) {
            out.push_back(branch());
        } else if (accept("while")) {
            out.push_back(loop(make(Syntax::loop_while, place, {named_expression()}), "'while'"));
        } else if (accept("for")) {
            Node* const target = targets();
            expect("in", tr("after the variable of a 'for'"));
            out.push_back(loop(make(Syntax::loop_for, place, {target, expressions()}), "'for'"));
        } else if (at("def") || at("@")) {
            out.push_back(definition());
        } else if (at("try")) {
            out.push_back(attempt());
        } else if (starts_match()) {
            match(out);
        } else {
            simple_statements(out);
        }
    }

    // block: ':' (simple_statements | NEWLINE INDENT statement+ DEDENT)
    Block block(std::string_view opener) {
        expect(":", tr("to end this {}", opener));
        Block body;
        if (!accept_kind(Kind::newline)) {
            simple_statements(body);
            return body;
        }
        if (!accept_kind(Kind::indent)) {
            fail(peek().place, tr("expected an indented block after {}.", opener));
        }
        while (!accept_kind(Kind::dedent)) {
            statement(body);
        }
        return body;
    }

    // branch: 'if' named_expression block ('elif' named_expression block)* ('else' block)?
    Node* branch() {
        Block chain;
        while (chain.empty() || at("elif")) {
            const Place place = take().place;
            Node* const test = named_expression();
            chain.push_back(make(Syntax::branch, place, {test}, block("'if'")));
        }
        return linked(std::move(chain), accept("else") ? block("'else'") : Block());
    }

    /// Makes each branch the `else` of the one before it.
    Node* linked(Block chain, Block otherwise) {
        for (; !chain.empty(); chain.pop_back()) {
            chain.back()->otherwise = std::move(otherwise);
            otherwise = {measured(chain.back())};
        }
        return otherwise[0];
    }

    // attempt: 'try' block ('except' (expression ('as' NAME)?)? block)* ('else' block)? ('finally'
    // block)?
    Node* attempt() {
        const Place place = take().place;
        Node* const node = make(Syntax::attempt, place, {}, block("'try'"));
        while (at("except")) {
            const Place its_place = take().place;
            Node* const type = at(":") ? nullptr : expression();
            Node* const target = accept("as") ? name() : nullptr;
            node->kids.push_back(
                make(Syntax::handler, its_place, {type, target}, block("'except'")));
        }
        if (node->kids.empty() && !at("finally")) {
            unexpected(tr("'except' or 'finally' after this 'try'"));
        }
        node->otherwise = accept("else") ? block("'else'") : Block();
        if (!accept("finally")) {
            return measured(node);
        }
        Node* const cleanup = make(Syntax::cleanup, place, {}, {measured(node)});
        cleanup->otherwise = block("'finally'");
        return measured(cleanup);
    }

    bool at_word(std::string_view word) const {
        return peek().kind == Kind::name && peek().text == word;
    }

    /// `match` is a keyword only where its line ends with a colon.
    bool starts_match() const {
        if (!at_word("match")) {
            return false;
        }
        std::size_t end = 1;
        while (peek(end).kind < Kind::newline) {
            ++end;
        }
        return at(":", end - 1);
    }

    // match: 'match' expressions ':' NEWLINE INDENT ('case' case_test block)+ DEDENT
    void match(Block& out) {
        const Place place = take().place;
        const std::string subject = fmt::format(".subject{}", place.offset);
        out.push_back(
            make(Syntax::assign, place, {expressions(), make_named(Syntax::name, place, subject)}));
        out.back()->defines = true;
        expect(":", tr("to end this 'match'"));
        end_line();
        Block chain;
        bool is_open = accept_kind(Kind::indent);
        while (chain.empty() || !accept_kind(Kind::dedent)) {
            if (!is_open && !chain.empty()) {
                fail(
                    chain.back()->place,
                    tr("this case matches anything, so those after it can never match. A bare name "
                       "captures: to compare with a variable, write 'case x if x == NAME'."));
            }
            if (!is_open || !at_word("case")) {
                unexpected(tr("an indented 'case'"));
            }
            const Place its_place = take().place;
            const CaseTest one = case_test(subject);
            chain.push_back(make(Syntax::branch, its_place, {one.test}, block("'case'")));
            is_open = !one.takes_all;
        }
        out.push_back(linked(std::move(chain), {}));
    }

    // loop: block ('else' block)?
    Node* loop(Node* node, std::string_view opener) {
        node->body = block(opener);
        node->otherwise = accept("else") ? block("'else'") : Block();
        return measured(node);
    }

    // definition: ('@' named_expression NEWLINE)* 'def' NAME '(' parameters ('->' ANNOTATION)?
    // block
    Node* definition() {
        Block decorators;
        while (accept("@")) {
            decorators.push_back(named_expression());
            end_line();
        }
        expect("def", tr("after a decorator"));
        const Place place = peek().place;
        const std::string name = expect_name(tr("the name of the function"));
        expect("(", tr("after the name of the function"));
        Node* value = make_named(Syntax::function, place, name, parameters(")", true));
        if (accept("->")) {
            skip_annotation(":");
        }
        value->body = block("'def'");
        measured(value);
        for (; !decorators.empty(); decorators.pop_back()) {
            value = make(Syntax::call, decorators.back()->place, {decorators.back(), value});
        }
        Node* const assignment =
            make(Syntax::assign, place, {value, make_named(Syntax::name, place, name)});
        assignment->defines = true;
        return assignment;
    }

    void end_line() {
        if (!accept_kind(Kind::newline)) {
            unexpected(tr("the end of the line"));
        }
    }

    // simple_statements: simple (';' simple)* ';'? NEWLINE
    void simple_statements(Block& out) {
        simple(out);
        while (accept(";") && peek().kind != Kind::newline) {
            simple(out);
        }
        end_line();
    }

    void simple(Block& out) {
        const Place place = peek().place;
        if (accept("pass")) {
            return;
        }
        if (at("break") || at("continue")) {
            out.push_back(
                make(take().text == "break" ? Syntax::loop_break : Syntax::loop_continue, place));
        } else if (accept("return")) {
            out.push_back(
                make(Syntax::give_back, place, {starts_expression() ? expressions() : nullptr}));
        } else if (accept("yield")) {
            out.push_back(yield(place));
        } else if (accept("assert")) {
            out.push_back(
                make(Syntax::check, place, {expression(), accept(",") ? expression() : nullptr}));
        } else if (accept("raise")) {
            out.push_back(
                make(Syntax::raise, place, {starts_expression() ? expression() : nullptr}));
            if (accept("from")) {
                expression();  // it only goes into a traceback
            }
        } else if (accept("del")) {
            out.push_back(erasure(place));
        } else if (accept("nonlocal")) {
            out.push_back(make(Syntax::nonlocal, place));
            while (out.back()->kids.empty() || accept(",")) {
                out.back()->kids.push_back(name());
            }
        } else if (at("import") || at("from")) {
            imports(out);
        } else {
            assignment_or_expression(out);
        }
    }

    Node* name() {
        const Place place = peek().place;
        return make_named(Syntax::name, place, expect_name(tr("a name")));
    }

    /// `yield from x` becomes `for .item in x: yield .item`.
    Node* yield(Place place) {
        if (!accept("from")) {
            return make(Syntax::yield, place,
                        {starts_expression() ? expressions() : make(Syntax::none, place)});
        }
        const std::string item = fmt::format(".item{}", place.offset);
        return make(Syntax::loop_for, place, {make_named(Syntax::name, place, item), expression()},
                    {make(Syntax::yield, place, {make_named(Syntax::name, place, item)})});
    }

    Node* erasure(Place place) {
        Node* const target = expressions();
        Node* const node = make(Syntax::erase, place,
                                target->syntax == Syntax::tuple ? target->kids : Block{target});
        for (const Node* const item : node->kids) {
            if (item->syntax != Syntax::subscript) {
                fail(item->place, tr("in a rule file 'del' takes only an item, as in 'del a[i]'."));
            }
        }
        return node;
    }

    // imports: 'import' (MODULE ('as' NAME)? ',')+ | 'from' MODULE 'import' ('*' | '('? (NAME ('as'
    // NAME)? ',')+ ')'?)
    void imports(Block& out) {
        const auto module = [&] {
            Node* const node = make(Syntax::import, peek().place);
            node->name = expect_name(tr("the name of a module"));
            while (accept(".")) {
                node->name += "." + expect_name(tr("a name"));
            }
            out.push_back(node);
            return node;
        };
        const auto alias = [&](Place place, const std::string& imported, const std::string& own) {
            return make_named(Syntax::keyword, place, imported,
                              {accept("as") ? name() : make_named(Syntax::name, place, own)});
        };
        if (take().text == "import") {
            for (bool more = true; more; more = accept(",")) {
                Node* const node = module();
                node->kids = {alias(node->place, "", node->name)};
            }
            return;
        }
        Node* const node = module();
        expect("import", tr("after the module"));
        if (accept("*")) {
            return;
        }
        const bool bracketed = accept("(");
        while (node->kids.empty() || (accept(",") && !at(")"))) {
            const Node* const imported = name();
            node->kids.push_back(alias(imported->place, imported->name, imported->name));
        }
        if (bracketed) {
            expect(")", tr("after the names"));
        }
    }

    // expressions (OPERATOR '=' expressions | (':' ANNOTATION)? ('=' expressions)*)
    void assignment_or_expression(Block& out) {
        const Place place = peek().place;
        Node* value = expressions();
        for (auto op = static_cast<int>(Operator::add); op <= static_cast<int>(Operator::bit_xor);
             ++op) {
            if (at(std::string(spelling(static_cast<Operator>(op))) + "=")) {
                if (value->syntax != Syntax::name && value->syntax != Syntax::subscript) {
                    fail(value->place, tr("only a name or an item can be updated in place."));
                }
                const Place sign = take().place;
                out.push_back(make(Syntax::augment, sign, {value, expressions()}));
                out.back()->ops = {static_cast<Operator>(op)};
                return;
            }
        }
        if (accept(":")) {
            skip_annotation("=;");
            if (!at("=")) {
                require_target(*value);
                return;
            }
        }
        Block kids{nullptr};
        for (; accept("="); value = expressions()) {
            require_target(*value);
            kids.push_back(value);
        }
        kids[0] = value;
        out.push_back(make(kids.size() == 1 ? Syntax::expression : Syntax::assign, place, kids));
    }
};

}  // namespace

Node& parse(const Source& source, Tree& tree, bool hidden) {
    return StatementParser(source, tree, tokenize(source, hidden ? nullptr : tree.budget, hidden))
        .file();
}

}  // namespace bouton::rules
