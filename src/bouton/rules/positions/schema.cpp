#include "bouton/rules/positions/schema.hpp"

#include <algorithm>

#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/objects.hpp"

namespace bouton::rules {

namespace {

using Kind = Schema::Kind;

constexpr int deepest_schema = 8;  // merging takes time in the square of the depth

std::optional<Schema> merge_all(const SchemaRules& rules, const std::vector<Schema>& items) {
    std::optional<Schema> all = Schema();
    for (std::size_t i = 0; all && i < items.size(); ++i) {
        all = rules.merge(*all, items[i]);
    }
    return all;
}

bool has_set(const Schema& schema) {
    return schema.kind == Kind::set || std::ranges::any_of(schema.items, has_set);
}

}  // namespace

std::optional<Schema> SchemaRules::of(const Value& position, int depth) const {
    if (position.is_word()) {
        return Schema{.kind = position.is(Type::boolean) ? Kind::boolean : Kind::number};
    }
    if (position.is(Type::text)) {
        return Schema{.kind = Kind::text};
    }
    if ((!position.is_sequence() && !position.is_set()) || depth == deepest_schema) {
        return std::nullopt;
    }
    std::vector<Schema> items;
    const Value row = position.is_set() ? elements_in_order(position) : position;
    for (const Value& item : items_of(row)) {
        std::optional<Schema> inner = SchemaRules{.strict = strict}.of(item, depth + 1);
        if (!inner || (position.is_set() && has_set(*inner))) {
            return std::nullopt;
        }
        items.push_back(std::move(*inner));
    }
    const bool may_be_record = !position.is_set() && items.size() <= longest_record;
    const std::optional<Schema> common = merge_all({.strict = strict || may_be_record}, items);
    if (has_fields || (!common && may_be_record)) {
        return Schema{.kind = Kind::record, .items = std::move(items)};
    }
    if (!common) {
        return std::nullopt;
    }
    return Schema{.kind = position.is_set() ? Kind::set : Kind::sequence, .items = {*common}};
}

std::optional<Schema> SchemaRules::merge(const Schema& a, const Schema& b) const {
    if (a.kind == Kind::nothing || b.kind == Kind::nothing) {
        return a.kind == Kind::nothing ? b : a;
    }
    if (a.kind != b.kind && a.is_scalar() && b.is_scalar() && !strict) {
        return Schema{.kind = Kind::number};
    }
    if (a.kind == b.kind && a.items.size() == b.items.size()) {
        Schema both{.kind = a.kind};
        for (std::size_t i = 0; i < a.items.size(); ++i) {
            std::optional<Schema> item = merge(a.items[i], b.items[i]);
            if (!item) {
                return std::nullopt;
            }
            both.items.push_back(std::move(*item));
        }
        return both;
    }
    const auto is_tuple = [](const Schema& s) {
        return s.kind == Kind::sequence || s.kind == Kind::record;
    };
    if (!is_tuple(a) || !is_tuple(b)) {
        return std::nullopt;
    }
    std::vector<Schema> items = a.items;
    items.insert(items.end(), b.items.begin(), b.items.end());
    const std::optional<Schema> common = merge_all(*this, items);
    return common ? std::optional(Schema{.kind = Kind::sequence, .items = {*common}})
                  : std::nullopt;
}

}  // namespace bouton::rules
