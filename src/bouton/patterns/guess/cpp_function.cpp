#include <fmt/format.h>

#include "bouton/patterns/guess/campaign.hpp"
#include "bouton/patterns/guess/cpp_expression.hpp"
#include "bouton/rules/syntax/resolver.hpp"

namespace bouton::guessing {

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

bool is_beyond_ascii(const Literal& value) {
    return std::ranges::any_of(value.text, [](unsigned char byte) { return byte > 0x7f; });
}

}  // namespace

std::string cpp_function(const std::string& name, const std::string& formula,
                         const Evidence& evidence) {
    rules::Tree tree;
    const rules::Node& root =
        rules::parse(rules::Source("the guess", formula), tree).body[0]->kid(0);
    CppContext context{.has_wide_text =
                           std::ranges::any_of(evidence.observations, [](const Observation& one) {
                               return std::ranges::any_of(one.values, is_beyond_ascii);
                           })};
    std::vector<std::string> parameters;
    const Data& form = evidence.form;
    for (std::size_t turn = 0; turn < form.names.size(); ++turn) {
        const std::size_t i = (turn + form.parameters) % form.names.size();
        if (!mentions(&root, form.names[i])) {
            continue;
        }
        const Literal& example = evidence.observations[0].values[i];
        CppValue& value = context.variables[form.names[i]] = {.numbers = Extent::of_bits(64)};
        std::string_view type = "Int";
        if (example.kind == Literal::Kind::text) {
            value.depth = 1;
            type = context.has_wide_text ? "const std::u32string&" : "const std::string&";
        } else if (example.is_sequence()) {
            const bool has_rows =
                std::ranges::any_of(evidence.observations, [&](const Observation& one) {
                    return std::ranges::any_of(one.values[i].items, &Literal::is_sequence);
                });
            value.depth = has_rows ? 2 : 1;
            type = has_rows ? "const std::vector<std::vector<long long>>&"
                            : "const std::vector<long long>&";
        }
        parameters.push_back(fmt::format("{} {}", type, cpp_identifier(form.names[i])));
    }
    CppCode code = cpp_expression(root, context);
    const std::uint64_t bits = code.bits;
    if (bits > 128) {
        context.has_long_int = true;
        code = cpp_expression(root, context);
    }
    const bool is_wide = !form.is_truth && code.value.numbers.bits() > 64;
    const std::string_view whole = is_wide ? "Int" : "long long";
    const std::string_view type = form.is_truth ? "bool" : whole;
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

}  // namespace bouton::guessing
