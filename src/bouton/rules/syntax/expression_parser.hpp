// The half of the parser that reads expressions. Each function is headed by its rule of the
// grammar.
#pragma once

#include <functional>
#include <string>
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
    class Nesting : public Pinned {
    public:
        explicit Nesting(ExpressionParser& parser);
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

/// The part of the parser that reads the patterns of a `match`. Each becomes an ordinary
/// expression, so nothing after the parser knows of patterns.
class PatternParser : public ExpressionParser {
public:
    using ExpressionParser::ExpressionParser;

protected:
    struct CaseTest {
        /// True if the subject matches and the guard holds. It assigns the captured names.
        Node* test;
        bool takes_all;
    };

    /// Reads what follows `case`, up to the colon. `subject` names the variable that is matched.
    CaseTest case_test(const std::string& subject);

private:
    struct Pattern {
        enum class Form : std::uint8_t { any, value, either, row, star, mapping, instance };

        Form form = Form::any;
        Place place;
        Node* value = nullptr;           // or the class of an instance
        Node* key = nullptr;             // of a part of a mapping
        std::string attribute;           // of a part of an instance, if it is named
        std::vector<std::string> names;  // that capture it
        std::vector<Pattern> parts;

        bool takes_all() const;
        bool captures() const;
    };
    /// Writes the expression for what a pattern is matched with.
    using Subject = std::function<Node*()>;

    Pattern named_pattern();
    Pattern either_pattern();
    Pattern closed_pattern();
    Pattern row_pattern(Place place, std::string_view closer);
    Pattern mapping_pattern(Place place);
    Pattern instance_pattern(Node* type);
    Pattern capture();
    Node* dotted_name();
    Node* pattern_value();

    Node* test_of(const Pattern& pattern, const Subject& subject);
    /// Null if there are none. Requires that the test holds.
    Node* captures_of(const Pattern& pattern, const Subject& subject);
    Node* part_of(const Pattern& pattern, std::size_t index, const Subject& subject);

    Node* copy_of(const Node& node);
    Node* integer(Place place, std::int64_t value);
    Node* library_call(Place place, std::string name, std::vector<Node*> arguments);
    Node* compared(Operator op, Node* left, Node* right);
    Node* joined_by(Syntax syntax, Node* left, Node* right);
};

}  // namespace bouton::rules
