// The half of the parser that reads expressions. Each function is headed by its rule of the
// grammar.
#pragma once

#include <string_view>
#include <vector>

#include "bouton/rules/syntax/lexer.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

class ExpressionParser {
public:
    ExpressionParser(const Source& source, Tree& tree, Tokens tokens)
        : source_(source), tree_(tree), tokens_(std::move(tokens)) {}

protected:
    const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    const Token& take();
    bool at(std::string_view symbol, std::size_t ahead = 0) const;
    bool accept(std::string_view symbol);
    void expect(std::string_view symbol, std::string_view where);
    std::string expect_name(std::string_view what);
    [[noreturn]] void fail(Place place, std::string_view cause) const {
        source_.fail(place, cause);
    }
    [[noreturn]] void unexpected(std::string_view expected) const;

    Node* make(Syntax syntax, Place place, std::vector<Node*> kids = {},
               std::vector<Node*> body = {});
    Node* make_named(Syntax syntax, Place place, std::string name, std::vector<Node*> kids = {});
    /// Call it after adding children to a node.
    Node* measured(Node* node) const;

    Node* expressions();
    Node* named_expression();
    Node* expression();
    Node* binary(int precedence);
    Node* targets();
    void require_target(const Node& node) const;
    std::vector<Node*> parameters(std::string_view closer, bool annotated);
    /// Skips an annotation, up to one of these one-character symbols or the end of the line.
    void skip_annotation(std::string_view stops);
    bool starts_expression() const;

private:
    /// Counts one level of recursion while it lives, and fails if there are too many.
    class Nesting {
    public:
        explicit Nesting(ExpressionParser& parser);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --parser_.depth_; }

    private:
        ExpressionParser& parser_;
    };

    Node* item();
    Node* logical(Syntax syntax);
    Node* inversion();
    Node* comparison();
    Node* factor();
    Node* primary();
    Node* call(Node* callee);
    Node* index();
    Node* atom();
    Node* bracketed(Syntax syntax, Place place, std::string_view closer);
    Node* braces(Place place);
    std::vector<Node*> clauses(Node* innermost);
    Node* comprehension(Syntax syntax, Place place, std::vector<Node*> element);
    Node* strings();
    void pattern(const Token& token, std::size_t begin, std::size_t end, Node& joined);
    std::size_t field(const Token& token, std::size_t begin, std::size_t end, Node& joined);

    const Source& source_;
    Tree& tree_;
    Tokens tokens_;
    std::size_t next_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace bouton::rules
