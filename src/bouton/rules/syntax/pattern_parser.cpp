#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/expression_parser.hpp"

namespace bouton::rules {

bool PatternParser::Pattern::takes_all() const {
    return form == Form::any ||
           (form == Form::either && std::ranges::any_of(parts, &Pattern::takes_all));
}

bool PatternParser::Pattern::captures() const {
    return !names.empty() || std::ranges::any_of(parts, &Pattern::captures);
}

// case_test: row_pattern ('if' named_expression)?
PatternParser::CaseTest PatternParser::case_test(const std::string& subject) {
    const Place place = peek().place;
    const Pattern pattern = row_pattern(place, ":");
    const Subject whole = [&] { return make_named(Syntax::name, place, subject); };
    Node* const guard = accept("if") ? named_expression() : nullptr;
    // As in CPython, no name is assigned unless the whole pattern matches.
    Node* const matches =
        joined_by(Syntax::logical_and, test_of(pattern, whole), captures_of(pattern, whole));
    return {.test = joined_by(Syntax::logical_and, matches, guard),
            .takes_all = guard == nullptr && pattern.takes_all()};
}

// named_pattern: either_pattern ('as' NAME)?
PatternParser::Pattern PatternParser::named_pattern() {
    Pattern pattern = either_pattern();
    if (accept("as")) {
        pattern.names.push_back(expect_name(tr("a name after 'as'")));
    }
    return pattern;
}

// either_pattern: closed_pattern ('|' closed_pattern)*
PatternParser::Pattern PatternParser::either_pattern() {
    Pattern either{.form = Pattern::Form::either, .place = peek().place};
    either.parts.push_back(closed_pattern());
    while (accept("|")) {
        if (either.parts.back().takes_all()) {
            fail(either.parts.back().place,
                 tr("a bare name matches anything, so what follows it can never match. To compare "
                    "with a variable, write 'case x if x == NAME'."));
        }
        either.parts.push_back(closed_pattern());
    }
    return either.parts.size() == 1 ? std::move(either.parts[0]) : std::move(either);
}

// closed_pattern: '(' row_pattern ')' | '[' row_pattern ']' | '{' mapping_pattern | capture |
// pattern_value ('(' instance_pattern)?
PatternParser::Pattern PatternParser::closed_pattern() {
    const Place place = peek().place;
    if (at("(") || at("[")) {
        const std::string_view closer = take().text == "(" ? ")" : "]";
        Pattern pattern = row_pattern(place, closer);
        expect(closer, tr("or ',' in this pattern"));
        return pattern;
    }
    if (accept("{")) {
        return mapping_pattern(place);
    }
    if (peek().kind == Token::Kind::name && !at(".", 1) && !at("(", 1)) {
        return capture();
    }
    Node* const value = pattern_value();
    return accept("(") ? instance_pattern(value)
                       : Pattern{.form = Pattern::Form::value, .place = place, .value = value};
}

PatternParser::Pattern PatternParser::capture() {
    Pattern pattern{.place = peek().place};
    if (std::string name = expect_name(tr("a name")); name != "_") {
        pattern.names = {std::move(name)};
    }
    return pattern;
}

// row_pattern: (('*' capture | named_pattern) ',')*
PatternParser::Pattern PatternParser::row_pattern(Place place, std::string_view closer) {
    Pattern row{.form = Pattern::Form::row, .place = place};
    bool is_row = closer == "]";
    for (bool more = true; more && !at(closer) && !at("if"); is_row = is_row || more) {
        if (accept("*")) {
            if (std::ranges::count(row.parts, Pattern::Form::star, &Pattern::form) > 0) {
                fail(peek().place, tr("only one part of a pattern may have a '*'."));
            }
            row.parts.push_back(capture());
            row.parts.back().form = Pattern::Form::star;
            is_row = true;
        } else {
            row.parts.push_back(named_pattern());
        }
        more = accept(",");
    }
    if (row.parts.empty() && closer == ":") {
        unexpected(tr("a pattern"));
    }
    return is_row || row.parts.empty() ? std::move(row) : std::move(row.parts[0]);
}

// mapping_pattern: (pattern_value ':' named_pattern ',')* ('**' capture)? '}'
PatternParser::Pattern PatternParser::mapping_pattern(Place place) {
    Pattern mapping{.form = Pattern::Form::mapping, .place = place};
    for (bool more = true; more && !at("}"); more = accept(",")) {
        if (accept("**")) {
            mapping.parts.push_back(capture());
            continue;
        }
        Node* const key = pattern_value();
        expect(":", tr("after a key"));
        mapping.parts.push_back(named_pattern());
        mapping.parts.back().key = key;
    }
    expect("}", tr("or ',' in this pattern"));
    return mapping;
}

// instance_pattern: ((NAME '=')? named_pattern ',')* ')'
PatternParser::Pattern PatternParser::instance_pattern(Node* type) {
    Pattern instance{.form = Pattern::Form::instance, .place = type->place, .value = type};
    for (bool more = true; more && !at(")"); more = accept(",")) {
        std::string attribute;
        if (at("=", 1)) {
            attribute = expect_name(tr("the name of a field"));
            take();
        }
        instance.parts.push_back(named_pattern());
        instance.parts.back().attribute = std::move(attribute);
    }
    expect(")", tr("or ',' in this pattern"));
    return instance;
}

// dotted_name: NAME ('.' NAME)*
Node* PatternParser::dotted_name() {
    const Place place = peek().place;
    Node* node = make_named(Syntax::name, place, take().text);
    while (accept(".")) {
        node = make_named(Syntax::attribute, place, expect_name(tr("a name after '.'")), {node});
    }
    return node;
}

// pattern_value: dotted_name | '-'? NUMBER | strings | 'None' | 'True' | 'False'
Node* PatternParser::pattern_value() {
    if (peek().kind == Token::Kind::name) {
        return dotted_name();
    }
    Node* const value = binary(1);
    const Node& bare = value->syntax == Syntax::unary ? value->kid(0) : *value;
    if (bare.syntax > Syntax::text) {
        fail(value->place,
             tr("a pattern cannot compute. To compare with this, write 'case x if x == ...'."));
    }
    return value;
}

Node* PatternParser::test_of(const Pattern& pattern, const Subject& subject) {
    using Form = Pattern::Form;
    const Place place = pattern.place;
    Node* test = nullptr;
    if (pattern.form == Form::value) {
        const bool is_singleton = pattern.value->syntax <= Syntax::boolean;
        return compared(is_singleton ? Operator::is : Operator::equal, subject(),
                        copy_of(*pattern.value));
    }
    if (pattern.form == Form::row) {
        const auto stars = std::ranges::count(pattern.parts, Form::star, &Pattern::form);
        test = library_call(
            place, "_is_row",
            {subject(), integer(place, std::ssize(pattern.parts) - stars), integer(place, stars)});
    } else if (pattern.form == Form::mapping) {
        test = library_call(place, "_is_mapping",
                            {subject(), part_of(pattern, pattern.parts.size(), subject)});
    } else if (pattern.form == Form::instance) {
        test = library_call(place, "_is_instance", {subject(), copy_of(*pattern.value)});
    }
    for (std::size_t i = 0; i < pattern.parts.size(); ++i) {
        if (const Pattern& part = pattern.parts[i]; pattern.form == Form::either) {
            test = joined_by(Syntax::logical_or, test, test_of(part, subject));
        } else if (part.form != Form::any && part.form != Form::star) {
            test = joined_by(Syntax::logical_and, test,
                             test_of(part, [&] { return part_of(pattern, i, subject); }));
        }
    }
    return test != nullptr ? test : integer(place, 1);
}

Node* PatternParser::captures_of(const Pattern& pattern, const Subject& subject) {
    const Place place = pattern.place;
    Node* captures = nullptr;
    for (std::size_t i = 0; i < pattern.parts.size() && pattern.captures(); ++i) {
        const Pattern& part = pattern.parts[i];
        captures = pattern.form == Pattern::Form::either
                       ? joined_by(Syntax::logical_or, captures,
                                   joined_by(Syntax::logical_and, test_of(part, subject),
                                             captures_of(part, subject)))
                       : joined_by(Syntax::logical_and, captures,
                                   captures_of(part, [&] { return part_of(pattern, i, subject); }));
    }
    for (const std::string& name : pattern.names) {
        // `(name := subject,)` is true whatever the subject is.
        Node* const assignment =
            make(Syntax::named, place, {make_named(Syntax::name, place, name), subject()});
        captures =
            joined_by(Syntax::logical_and, captures, make(Syntax::tuple, place, {assignment}));
    }
    return captures;
}

/// Past the last part of a mapping, it is the tuple of its keys.
Node* PatternParser::part_of(const Pattern& pattern, std::size_t index, const Subject& subject) {
    using Form = Pattern::Form;
    const Place place = pattern.place;
    if (index == pattern.parts.size()) {
        std::vector<Node*> keys;
        for (const Pattern& part : pattern.parts) {
            if (part.key != nullptr) {
                keys.push_back(copy_of(*part.key));
            }
        }
        return make(Syntax::tuple, place, std::move(keys));
    }
    const Pattern& part = pattern.parts[index];
    const auto at = static_cast<std::int64_t>(index);
    const std::int64_t count = std::ssize(pattern.parts);
    if (pattern.form == Form::mapping) {
        return part.key != nullptr
                   ? make(Syntax::subscript, place, {subject(), copy_of(*part.key)})
                   : library_call(place, "_without",
                                  {subject(), part_of(pattern, pattern.parts.size(), subject)});
    }
    if (pattern.form == Form::instance) {
        return part.attribute.empty()
                   ? library_call(place, "_matched_part",
                                  {subject(), copy_of(*pattern.value), integer(place, at)})
                   : make_named(Syntax::attribute, part.place, part.attribute, {subject()});
    }
    if (part.form == Form::star) {
        return library_call(place, "_between",
                            {subject(), integer(place, at), integer(place, count - 1 - at)});
    }
    const bool follows_star =
        std::ranges::find(pattern.parts, Form::star, &Pattern::form) - pattern.parts.begin() < at;
    return make(Syntax::subscript, place,
                {subject(), integer(place, follows_star ? at - count : at)});
}

Node* PatternParser::copy_of(const Node& node) {
    Node* const copy = make(node.syntax, node.place);
    *copy = node;
    for (Node*& kid : copy->kids) {
        kid = copy_of(*kid);
    }
    return copy;
}

Node* PatternParser::integer(Place place, std::int64_t value) {
    Node* const node = make(Syntax::integer, place);
    node->number = value;
    return node;
}

Node* PatternParser::library_call(Place place, std::string name, std::vector<Node*> arguments) {
    arguments.insert(arguments.begin(), make_named(Syntax::name, place, std::move(name)));
    return make(Syntax::call, place, std::move(arguments));
}

Node* PatternParser::compared(Operator op, Node* left, Node* right) {
    Node* const node = make(Syntax::comparison, right->place, {left, right});
    node->ops = {op};
    return node;
}

/// Either may be null.
Node* PatternParser::joined_by(Syntax syntax, Node* left, Node* right) {
    if (left == nullptr || right == nullptr) {
        return left == nullptr ? right : left;
    }
    return make(syntax, left->place, {left, right});
}

}  // namespace bouton::rules
