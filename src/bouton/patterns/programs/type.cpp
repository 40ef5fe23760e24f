#include "bouton/patterns/programs/type.hpp"

namespace bouton::programs {

Type Type::list(Flavour flavour, Type item, Integer longest) {
    return {.kind = Kind::list,
            .flavour = flavour,
            .is_unordered = flavour == Flavour::set,
            .longest = std::move(longest),
            .items = {std::move(item)}};
}

Type Type::row(Flavour flavour, std::vector<Type> parts) {
    Type item = parts.empty() ? Type() : parts[0];
    for (const Type& part : parts) {
        item = join(item, part);
    }
    Type whole = list(flavour, item, parts.size());
    if (item.kind == Kind::other) {
        whole.kind = Kind::record;
        whole.items.clear();
    }
    if (item.kind == Kind::other || (item.is_number() && flavour != Flavour::set)) {
        whole.parts = std::move(parts);
    }
    return whole;
}

Type Type::as_list(Flavour new_flavour) const {
    Type whole = list(new_flavour, item(), longest);
    whole.is_unordered = whole.is_unordered || is_unordered;
    return whole;
}

std::uint64_t Type::bits() const {
    std::uint64_t most = numbers.bits();
    for (const Type& inner : kind == Kind::record ? parts : items) {
        most = std::max(most, inner.bits());
    }
    return most;
}

Type join(const Type& a, const Type& b) {
    if (a.is_string() && b.is_string()) {
        return a.kind == Kind::letter && b.kind == Kind::letter
                   ? a
                   : Type::text(std::max(a.longest, b.longest));
    }
    if (a.kind != b.kind || (a.kind == Kind::record && a.parts.size() != b.parts.size())) {
        return {.kind = Kind::other};
    }
    Type both{.kind = a.kind,
              .numbers = hull(a.numbers, b.numbers),
              .flavour = a.flavour == b.flavour ? a.flavour : Flavour::mixed,
              .is_unordered = a.is_unordered || b.is_unordered,
              .longest = std::max(a.longest, b.longest)};
    for (std::size_t i = 0; i < a.items.size(); ++i) {
        // The items of an empty list are of any kind.
        both.items.push_back(
            join((a.longest == 0 ? b : a).items[i], (b.longest == 0 ? a : b).items[i]));
    }
    for (std::size_t i = 0; i < a.parts.size() && a.parts.size() == b.parts.size(); ++i) {
        both.parts.push_back(join(a.parts[i], b.parts[i]));
    }
    const bool fails = std::ranges::count(both.items, Kind::other, &Type::kind) > 0 ||
                       std::ranges::count(both.parts, Kind::other, &Type::kind) > 0 ||
                       a.is(Flavour::iterator) || b.is(Flavour::iterator);
    return fails ? Type{.kind = Kind::other} : both;
}

bool are_comparable(const Type& a, const Type& b) {
    if ((a.is_number() && b.is_number()) || (a.is_string() && b.is_string())) {
        return true;
    }
    if (a.kind != b.kind || a.flavour != b.flavour || a.flavour > Flavour::list || a.is_unordered ||
        b.is_unordered) {
        return false;
    }
    if (a.kind == Kind::record) {
        return std::ranges::equal(a.parts, b.parts, are_comparable);
    }
    return a.kind == Kind::list &&
           (a.longest == 0 || b.longest == 0 || are_comparable(a.item(), b.item()));
}

bool are_alike(const Type& a, const Type& b) {
    return a.kind == b.kind && std::ranges::equal(a.items, b.items, are_alike) &&
           (a.kind != Kind::record || std::ranges::equal(a.parts, b.parts, are_alike));
}

}  // namespace bouton::programs
