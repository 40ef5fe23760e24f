// The part of the parser that reads the patterns of a `match`. Each becomes an ordinary expression,
// so nothing after the parser knows of patterns.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bouton/rules/syntax/expression_parser.hpp"

namespace bouton::rules {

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
