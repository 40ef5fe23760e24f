#include "bouton/patterns/guess/cpp_function.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bouton/patterns/guess/cpp_helpers.hpp"
#include "bouton/rules/syntax/parser.hpp"

namespace bouton::guessing {

namespace {

using rules::Node;
using rules::Operator;
using rules::Syntax;

/// Those of Python's names that C++, or the helpers, have taken.
constexpr std::string_view reserved =
    " Int auto bool case catch char const default delete do double enum explicit export extern "
    "false float friend goto "
    "inline int item long mutable namespace new operator private public register short signed "
    "sizeof static std struct "
    "switch template this throw true typedef union unsigned using virtual void volatile xor bitand "
    "bitor compl ";

std::string identifier(const std::string& name) {
    const bool is_taken = reserved.find(" " + name + " ") != std::string_view::npos ||
                          std::ranges::count(cpp_helpers(), name, &CppHelper::name) > 0;
    return is_taken ? name + "_" : name;
}

std::string string_literal(const std::string& text) {
    std::string out;
    for (const char c : text) {
        out += std::isalnum(static_cast<unsigned char>(c)) != 0
                   ? std::string(1, c)
                   : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return fmt::format("std::string(\"{}\")", out);
}

class Translator {
public:
    std::set<std::string> helpers;
    std::set<std::string> names;
    bool multiplies = false;

    std::string expression(const Node& node) {
        switch (node.syntax) {
            case Syntax::boolean: return node.number != 0 ? "true" : "false";
            case Syntax::integer: return node.number.to_string();
            case Syntax::text: return string_literal(node.name);
            case Syntax::name: return identifier(*names.insert(node.name).first);
            case Syntax::tuple: return tuple(node);
            case Syntax::unary:
                return (node.ops[0] == Operator::logical_not ? "!" : "-") + operand(node.kid(0));
            case Syntax::binary: return binary(node);
            case Syntax::logical_and: return operand(node.kid(0)) + " && " + operand(node.kid(1));
            case Syntax::logical_or: return operand(node.kid(0)) + " || " + operand(node.kid(1));
            case Syntax::comparison: return comparison(node);
            case Syntax::conditional:
                return fmt::format("{} ? {} : {}", operand(node.kid(0)), operand(node.kid(1)),
                                   operand(node.kid(2)));
            case Syntax::subscript: return subscript(node);
            case Syntax::generator: return generator(node);
            case Syntax::function: return lambda(node.kid(0), node.body[0]->kid(0));
            case Syntax::starred:
            case Syntax::keyword: return expression(node.kid(0));
            default: return call(node);
        }
    }

private:
    std::string helper(const std::string& name, const std::vector<std::string>& arguments) {
        helpers.insert(name);
        return fmt::format("{}({})", name, fmt::join(arguments, ", "));
    }

    std::vector<std::string> expressions(std::span<Node* const> nodes) {
        std::vector<std::string> all;
        std::ranges::transform(nodes, std::back_inserter(all),
                               [&](const Node* node) { return expression(*node); });
        return all;
    }

    std::string operand(const Node& node) {
        const bool is_call = node.syntax == Syntax::binary && node.ops[0] >= Operator::divide &&
                             node.ops[0] <= Operator::shift_right;
        const bool is_loose =
            node.syntax >= Syntax::unary && node.syntax <= Syntax::conditional && !is_call;
        return is_loose ? "(" + expression(node) + ")" : expression(node);
    }

    std::string tuple(const Node& node) {
        // The only starred tuples are (0, *t) and (*s, *t).
        if (node.kids.front()->syntax == Syntax::starred) {
            return helper("join_of", expressions(node.kids));
        }
        return helper(node.kids.back()->syntax == Syntax::starred ? "prepend" : "row_of",
                      expressions(node.kids));
    }

    std::string binary(const Node& node) {
        const Operator op = node.ops[0];
        multiplies = multiplies || op == Operator::multiply || op == Operator::power ||
                     op == Operator::shift_left;
        if (op >= Operator::divide && op <= Operator::shift_right) {
            constexpr std::array by_operator{"floor_div", "floor_mod", "power_of", "shift_left",
                                             "shift_right"};
            return helper(by_operator[static_cast<std::size_t>(op) -
                                      static_cast<std::size_t>(Operator::divide)],
                          expressions(node.kids));
        }
        return fmt::format("{} {} {}", operand(node.kid(0)), spelling(op), operand(node.kid(1)));
    }

    std::string comparison(const Node& node) {
        std::vector<std::string> parts;
        for (std::size_t i = 0; i < node.ops.size(); ++i) {
            const Operator op = node.ops[i];
            parts.push_back(op < Operator::in ? fmt::format("{} {} {}", operand(node.kid(i)),
                                                            spelling(op), operand(node.kid(i + 1)))
                                              : helper("count_of", {expression(node.kid(1)),
                                                                    expression(node.kid(0))}) +
                                                    (op == Operator::in ? " > 0" : " == 0"));
        }
        return fmt::format("{}", fmt::join(parts, " && "));
    }

    std::string subscript(const Node& node) {
        if (node.kid(1).syntax != Syntax::slice) {
            return helper("item_at", expressions(node.kids));
        }
        const auto& bounds = node.kid(1).kids;
        const bool falls = bounds[2] != nullptr && bounds[2]->number < 0;
        const auto bound = [&](std::size_t i, std::string_view usual) {
            return bounds[i] != nullptr ? expression(*bounds[i]) : std::string(usual);
        };
        return helper("slice_of", {expression(node.kid(0)), bound(0, falls ? "-1" : "0"),
                                   bound(1, falls ? "INT_MIN" : "INT_MAX"), bound(2, "1")});
    }

    std::string lambda(const Node& target, const Node& body) {
        if (target.syntax != Syntax::tuple) {
            return fmt::format("[&](const auto& {}) -> Int {{ return {}; }}",
                               identifier(target.name), expression(body));
        }
        return fmt::format(
            "[&](const auto& item) -> Int {{ [[maybe_unused]] Int {} = item[0], {} = item[1]; "
            "return {}; }}",
            identifier(target.kid(0).name), identifier(target.kid(1).name), expression(body));
    }

    std::string generator(const Node& node) {
        const Node& loop = *node.kid(1).body[0];
        const Node* inner = loop.body[0];
        std::string items = expression(node.kid(0));
        if (inner->syntax == Syntax::branch) {
            items = helper("keep_if", {items, lambda(loop.kid(0), inner->kid(0))});
            inner = inner->body[0];
        }
        return helper("map_each", {items, lambda(loop.kid(0), inner->kid(0))});
    }

    std::string call(const Node& node) {
        const Node& callee = node.kid(0);
        std::vector<std::string> arguments = expressions(std::span(node.kids).subspan(1));
        if (callee.syntax == Syntax::attribute) {
            arguments.insert(arguments.begin(), expression(callee.kid(0)));
        }
        if (callee.name == "list") {
            return arguments[0];
        }
        if (callee.name == "sorted" && node.kids.back()->name == "reverse") {
            arguments.back() = "[](Int x) { return -x; }";
        }
        const bool takes_row = callee.name == "min" || callee.name == "max" || callee.name == "gcd";
        if (takes_row && arguments.size() == 2 && node.kids.back()->syntax != Syntax::keyword) {
            arguments = {helper("row_of", arguments)};
        }
        return helper(
            callee.name + (callee.name == "any" || callee.name == "all" ? "_true" : "_of"),
            arguments);
    }
};

std::string helpers_for(std::set<std::string> used) {
    std::string text;
    const auto all = cpp_helpers();
    for (auto helper = all.rbegin(); helper != all.rend(); ++helper) {
        if (used.contains(std::string(helper->name))) {
            text = fmt::format("{}\n{}", helper->code, text);
            for (const CppHelper& other : all) {
                if (helper->code.find(other.name) != std::string_view::npos) {
                    used.emplace(other.name);
                }
            }
        }
    }
    return text;
}

}  // namespace

std::string cpp_function(const std::string& name, const std::string& formula,
                         const Evidence& evidence) {
    rules::Tree tree;
    Translator translator;
    const std::string body = translator.expression(
        rules::parse(rules::Source("the guess", formula), tree).body[0]->kid(0));
    std::vector<std::string> parameters;
    const Data& form = evidence.form;
    for (std::size_t turn = 0; turn < form.names.size(); ++turn) {
        const std::size_t i = (turn + form.parameters) % form.names.size();
        const Literal& example = evidence.observations[0].values[i];
        const bool has_rows =
            std::ranges::any_of(evidence.observations, [&](const Observation& one) {
                return std::ranges::any_of(one.values[i].items, &Literal::is_sequence);
            });
        const std::string_view row = example.kind == Literal::Kind::text ? "const std::string&"
                                     : has_rows ? "const std::vector<std::vector<long long>>&"
                                                : "const std::vector<long long>&";
        if (translator.names.contains(form.names[i])) {
            parameters.push_back(fmt::format(
                "{} {}", example.is_sequence() || example.kind == Literal::Kind::text ? row : "Int",
                identifier(form.names[i])));
        }
    }
    const std::string helpers = helpers_for(translator.helpers);
    return fmt::format(
        "#include <algorithm>\n#include <climits>\n#include <string>\n#include "
        "<type_traits>\n#include <vector>\n\n"
        "using Int = {};\n\n{}{}// {}.\n{} {}({}) {{\n    return {};\n}}\n",
        translator.multiplies ? "__int128" : "long long", helpers, helpers.empty() ? "" : "\n",
        formula, form.is_truth ? "bool" : "long long", name, fmt::join(parameters, ", "), body);
}

}  // namespace bouton::guessing
