#include "bouton/patterns/choice/code_survey.hpp"

#include <algorithm>
#include <cctype>

#include "bouton/base/unicode.hpp"

namespace bouton::choosing {

namespace {

using rules::Node;
using rules::Operator;
using rules::Syntax;

void note_if_name(const Node& node, std::set<std::string>& names) {
    if (node.syntax == Syntax::name) {
        names.insert(node.name);
    }
}

bool is_call_of(const Node& node, std::string_view builtin) {
    return node.syntax == Syntax::call && node.kid(0).syntax == Syntax::name &&
           node.kid(0).name == builtin;
}

std::vector<std::string> globals_in(const Node& expression) {
    std::vector<std::string> names;
    walk(expression, [&](const Node& node) {
        if (node.syntax == Syntax::name && node.variable != nullptr && node.variable->global) {
            names.push_back(node.name);
        }
    });
    return names;
}

std::u32string examples_of_class(const std::u32string& letters) {
    if (letters.size() <= 2) {
        return letters;
    }
    char32_t outsider = letters[0];
    while (letters.find(outsider) != std::u32string::npos) {
        ++outsider;
    }
    const bool is_like = outsider < 0x80 && std::isalnum(static_cast<int>(outsider)) != 0;
    return letters.substr(0, 2) + (is_like ? std::u32string{outsider} : U"");
}

}  // namespace

CodeSurvey::CodeSurvey(const Node& file) {
    for (const Node* const statement : file.body) {
        if (statement->syntax == Syntax::assign && !statement->defines) {
            note_assignment(*statement);
        }
        survey(*statement);
    }
}

void CodeSurvey::note_assignment(const Node& statement) {
    if (!globals_in(statement.kid(0)).empty()) {
        return;
    }
    for (const Node* const target : std::span(statement.kids).subspan(1)) {
        walk(*target, [&](const Node& node) {
            if (node.syntax == Syntax::name && node.variable->assignments == 1) {
                written_out_.insert(node.name);
            }
        });
    }
}

void CodeSurvey::survey(const Node& node) {
    switch (node.syntax) {
        case Syntax::name: read_.insert(node.name); break;
        case Syntax::text:
            note_letters(classes_.contains(&node) ? examples_of_class(from_utf8(node.name))
                                                  : from_utf8(node.name));
            break;
        case Syntax::assign:
            if (node.kid(1).syntax != Syntax::name || node.kid(1).name != "LAYOUT") {
                survey(node.kid(0));
            }
            return;
        case Syntax::expression:
            if (node.kid(0).syntax == Syntax::text || is_call_of(node.kid(0), "print")) {
                return;
            }
            break;
        case Syntax::check: survey(node.kid(0)); return;
        case Syntax::raise:
        case Syntax::import: return;
        case Syntax::binary:
            if (is_call_of(node.kid(0), "len") && node.kid(0).kids.size() == 2 &&
                node.kid(1).number == 2) {
                if (node.ops[0] == Operator::divide || node.ops[0] == Operator::modulo) {
                    note_if_name(node.kid(0).kid(1),
                                 node.ops[0] == Operator::divide ? halved_ : odd_or_even_);
                }
            }
            [[fallthrough]];
        case Syntax::augment:
            for_each_child(node, [&](const Node& operand) { note_if_name(operand, computed_); });
            break;
        case Syntax::subscript: note_if_name(node.kid(0), indexed_); break;
        case Syntax::comparison: note_comparison(node); break;
        case Syntax::call: note_call(node); break;
        default: break;
    }
    for_each_child(node, [&](const Node& child) { survey(child); });
}

void CodeSurvey::note_letters(const std::u32string& letters) {
    for (const char32_t letter : letters) {
        if (letter > U' ' && letters_.find(letter) == std::u32string::npos) {
            letters_ += letter;
        }
    }
}

void CodeSurvey::note_comparison(const Node& node) {
    for (std::size_t i = 0; i < node.ops.size(); ++i) {
        const Node& left = node.kid(i);
        const Node& right = node.kid(i + 1);
        const Operator op = node.ops[i];
        if (op == Operator::in || op == Operator::not_in) {
            if (left.syntax != Syntax::integer && left.syntax != Syntax::text) {
                note_if_name(right, searched_);
                classes_.insert(&right);
            }
        } else if (right.syntax == Syntax::none) {
            note_if_name(left, nones_);
        } else {
            Names& names = op >= Operator::less && op <= Operator::at_least ? computed_ : equated_;
            note_if_name(left, names);
            note_if_name(right, names);
        }
    }
}

void CodeSurvey::note_call(const Node& node) {
    reads_digits_ = reads_digits_ || is_call_of(node, "int");
    const bool is_range = is_call_of(node, "range");
    const bool computes = is_range || is_call_of(node, "min") || is_call_of(node, "max");
    for (const Node* const argument : std::span(node.kids).subspan(1)) {
        note_if_name(*argument, computes ? computed_ : passed_);
    }
    if (is_range && node.kids.size() > 2) {
        for (const std::string& one : globals_in(node.kid(1))) {
            for (const std::string& other : globals_in(node.kid(2))) {
                ends_.emplace_back(one, other);
            }
        }
    }
}

}  // namespace bouton::choosing
