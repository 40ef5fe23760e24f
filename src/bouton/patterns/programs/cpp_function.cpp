#include "bouton/patterns/programs/cpp_function.hpp"

#include <fmt/format.h>

#include "bouton/patterns/programs/cpp_expression.hpp"
#include "bouton/rules/syntax/resolver.hpp"

namespace bouton::programs {

namespace {

std::string helpers_for(const std::string& body) {
    std::string text;
    const auto all = cpp_helpers();
    for (auto helper = all.rbegin(); helper != all.rend(); ++helper) {
        if ((text + body).find(fmt::format("{}(", helper->name)) != std::string::npos) {
            text = fmt::format("{}\n{}", helper->code, text);
        }
    }
    return text;
}

bool mentions(const rules::Node* node, const std::string& name) {
    const auto below = [&](const rules::Node* kid) { return mentions(kid, name); };
    return node != nullptr &&
           ((node->syntax == rules::Syntax::name && node->name == name) ||
            std::ranges::any_of(node->kids, below) || std::ranges::any_of(node->body, below));
}

}  // namespace

void Input::allow(const Literal& example) {
    const auto visit = [this](const auto& self, const Literal& value, int level) -> void {
        depth = std::max(depth, value.is_sequence() ? level + 1 : level);
        is_text = is_text || value.kind == Literal::Kind::text;
        is_beyond_ascii =
            is_beyond_ascii ||
            std::ranges::any_of(value.text, [](unsigned char byte) { return byte > 0x7f; });
        for (const Literal& item : value.items) {
            self(self, item, level + 1);
        }
    };
    visit(visit, example, 0);
}

std::string cpp_function(const std::string& name, const std::string& formula, bool is_truth,
                         std::span<const Input> inputs) {
    rules::Tree tree;
    const rules::Node& root =
        rules::parse(rules::Source("the guess", formula), tree).body[0]->kid(0);
    CppContext context{.has_wide_text = std::ranges::any_of(inputs, &Input::is_beyond_ascii)};
    std::vector<std::string> parameters;
    for (const Input& input : inputs) {
        if (!mentions(&root, input.name)) {
            continue;
        }
        context.variables[input.name] = {.numbers = Extent::of_bits(64),
                                         .depth = input.depth + (input.is_text ? 1 : 0)};
        const char* const text = context.has_wide_text ? "std::u32string" : "std::string";
        std::string type = input.is_text ? text : "long long";
        for (int level = 0; level < input.depth; ++level) {
            type = fmt::format("std::vector<{}>", type);
        }
        parameters.push_back(fmt::format("{} {}",
                                         type == "long long" ? "Int" : "const " + type + "&",
                                         cpp_identifier(input.name)));
    }
    CppCode code = cpp_expression(root, context);
    const std::uint64_t bits = code.bits;
    if (bits > 128) {
        context.has_long_int = true;
        code = cpp_expression(root, context);
    }
    const bool is_wide = !is_truth && code.value.numbers.bits() > 64;
    const std::string_view whole = is_wide ? "Int" : "long long";
    const std::string_view type = is_truth ? "bool" : whole;
    const std::string helpers =
        helpers_for(code.text) + std::string(is_wide ? cpp_integer_printer() : "");
    return fmt::format(
        "#include <algorithm>\n#include <climits>\n{}#include <string>\n#include "
        "<type_traits>\n#include <vector>\n\n{}\n{}{}// {}.\n{} {}({}) {{\n    return {};\n}}\n",
        is_wide ? "#include <ostream>\n" : "", cpp_integer(bits), helpers,
        helpers.empty() ? "" : "\n", formula, type, name, fmt::join(parameters, ", "),
        context.has_long_int && !is_wide ? fmt::format("static_cast<{}>({})", type, code.text)
                                         : code.text);
}

}  // namespace bouton::programs
