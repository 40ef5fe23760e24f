#include "front/tree.hpp"

#include <algorithm>

namespace bouton::front {

Tree Tree::object() {
    Tree tree;
    tree.value = Object();
    return tree;
}

void Tree::set(std::string name, Tree member) {
    auto& members = std::get<Object>(value);
    if (const auto old = std::ranges::find(members, name, &Member::first); old != members.end()) {
        old->second = std::move(member);
    } else {
        members.emplace_back(std::move(name), std::move(member));
    }
}

Tree Tree::with(std::string name, Tree member) && {
    set(std::move(name), std::move(member));
    return std::move(*this);
}

Tree Tree::with_any(std::string name, Tree member) && {
    const auto* const text = std::get_if<std::string>(&member.value);
    const auto* const list = std::get_if<List>(&member.value);
    const bool is_empty = std::holds_alternative<std::monostate>(member.value) ||
                          (text != nullptr && text->empty()) || (list != nullptr && list->empty());
    return is_empty ? std::move(*this) : std::move(*this).with(std::move(name), std::move(member));
}

}  // namespace bouton::front
