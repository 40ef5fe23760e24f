// Plain data with named members: what JSON and Python's objects are both made from.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "bouton/base/integer.hpp"

namespace bouton::front {

struct Tree {
    using Member = std::pair<std::string, Tree>;
    using List = std::vector<Tree>;
    using Object = std::vector<Member>;

    std::variant<std::monostate, bool, Integer, std::string, List, Object> value;

    Tree() = default;  ///< Null.
    Tree(bool truth) : value(truth) {}
    Tree(std::integral auto number) : value(Integer(number)) {}
    Tree(Integer number) : value(std::move(number)) {}
    Tree(std::string text) : value(std::move(text)) {}
    Tree(const char* text) : value(std::string(text)) {}
    Tree(List items) : value(std::move(items)) {}
    template <class T>
    Tree(const std::vector<T>& items) : value(List(items.begin(), items.end())) {}
    template <class T>
    Tree(const std::optional<T>& some) : Tree(some ? Tree(*some) : Tree()) {}

    static Tree object();
    /// Adds a member to an object, or replaces the one of that name.
    void set(std::string name, Tree member);
    /// set(), for a chain of calls. with_any() leaves out null, "" and an empty list.
    Tree with(std::string name, Tree member) &&;
    Tree with_any(std::string name, Tree member) &&;
};

Tree list_of(const auto& items, auto convert) {
    Tree::List list;
    list.reserve(items.size());
    for (const auto& item : items) {
        list.emplace_back(convert(item));
    }
    return list;
}

}  // namespace bouton::front
