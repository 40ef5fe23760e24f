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

/// It passes over whether the two are optional.
std::optional<Schema> merge_kinds(const SchemaRules& rules, const Schema& a, const Schema& b) {
    if (a.kind == Kind::nothing || b.kind == Kind::nothing) {
        return a.kind == Kind::nothing ? b : a;
    }
    const auto are = [&](Kind narrow, Kind wide) {
        return std::min(a.kind, b.kind) == narrow && std::max(a.kind, b.kind) == wide;
    };
    if (are(Kind::number, Kind::wide) || are(Kind::letter, Kind::text) ||
        (!rules.strict && (are(Kind::boolean, Kind::number) || are(Kind::boolean, Kind::wide)))) {
        return Schema{.kind = std::max(a.kind, b.kind)};
    }
    if (a.kind == b.kind && a.items.size() == b.items.size()) {
        Schema both{.kind = a.kind};
        for (std::size_t i = 0; i < a.items.size(); ++i) {
            std::optional<Schema> item = rules.merge(a.items[i], b.items[i]);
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
    const std::optional<Schema> common = merge_all(rules, items);
    return common ? std::optional(Schema{.kind = Kind::sequence, .items = {*common}})
                  : std::nullopt;
}

}  // namespace

bool Schema::contains(Kind wanted) const {
    return kind == wanted ||
           std::ranges::any_of(items, [&](const Schema& item) { return item.contains(wanted); });
}

void shorten_set(const Schema& set, std::vector<std::int64_t>& flat, std::size_t start) {
    const bool has_pairs = set.has_pairs();
    std::int64_t mask = has_pairs || set.has_numbers() ? 0 : -1;
    for (std::size_t i = start + 1; mask >= 0 && i < flat.size(); i += has_pairs ? 3 : 1) {
        if (has_pairs) {
            mask |= flat[i] == 2 ? mask_for(flat[i + 1], flat[i + 2]) : -1;
        } else {
            mask |= mask_for(flat[i]);
        }
    }
    if (mask >= 0) {
        flat.resize(start);
        flat.push_back(mask);
    }
}

void append_limbs(std::vector<std::int64_t>& flat, Int128 number) {
    flat.push_back(static_cast<std::int64_t>(number >> (limbs - 1) * limb_bits));
    for (int i = limbs - 2; i >= 0; --i) {
        flat.push_back(static_cast<std::uint32_t>(number >> i * limb_bits));
    }
}

Int128 take_limbs(const std::int64_t*& flat) {
    Int128 number = 0;
    for (int i = 0; i < limbs; ++i) {
        number = number << limb_bits | *flat++;
    }
    return number;
}

std::optional<Schema> SchemaRules::of(const Value& position, int depth) const {
    if (position.is_word()) {
        return Schema{.kind = position.is(Type::boolean) ? Kind::boolean : Kind::number};
    }
    if (position.is(Type::text)) {
        return Schema{.kind =
                          depth > 0 && text_of(position).size() == 1 ? Kind::letter : Kind::text};
    }
    if (position.is(Type::big) && integer_of(position).bit_length() < limbs * limb_bits) {
        return Schema{.kind = Kind::wide};
    }
    if (position.is(Type::none) && depth > 0) {
        return Schema{.optional = true};
    }
    if ((!position.is_sequence() && !position.is_set()) || depth == deepest_schema) {
        return std::nullopt;
    }
    std::vector<Schema> items;
    const Value row = position.is_set() ? elements_in_order(position) : position;
    for (const Value& item : items_of(row)) {
        std::optional<Schema> inner = SchemaRules{.strict = strict}.of(item, depth + 1);
        if (!inner || (position.is_set() && inner->contains(Kind::set))) {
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
    std::optional<Schema> both = merge_kinds(*this, a, b);
    if (both) {
        both->optional = a.optional || b.optional;
    }
    return both;
}

}  // namespace bouton::rules
