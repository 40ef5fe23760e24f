#include "bouton/rules/syntax/tree.hpp"

#include <algorithm>
#include <array>

namespace bouton::rules {

std::string_view spelling(Operator op) {
    constexpr std::array spellings{"+",  "-",      "*",  "//",     "/",  "%", "**", "<<", ">>",
                                   "&",  "|",      "^",  "==",     "!=", "<", "<=", ">",  ">=",
                                   "in", "not in", "is", "is not", "-",  "+", "~",  "not"};
    return spellings[static_cast<std::size_t>(op)];
}

std::size_t keyword_index(const Node& function, std::string_view name) {
    const auto found = std::ranges::find_if(function.kids, [&](const Node* parameter) {
        return parameter->name == name && (parameter->passing == Node::Passing::positional ||
                                           parameter->passing == Node::Passing::keyword);
    });
    return static_cast<std::size_t>(found - function.kids.begin());
}

Tree::~Tree() {
    if (budget != nullptr) {
        budget->release(charged);
    }
}

Node& Tree::add(Node node) {
    constexpr std::uint64_t bytes = sizeof(Node) + 128;
    if (budget != nullptr && node.place.line != 0) {
        budget->tick();
        budget->charge(bytes);
        charged += bytes;
    }
    return nodes.emplace_back(std::move(node));
}

}  // namespace bouton::rules
