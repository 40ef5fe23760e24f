#include "bouton/rules/translator/shapes.hpp"

#include <algorithm>
#include <utility>

namespace bouton::rules {

namespace {

constexpr int deepest_comparison = 8;

}  // namespace

std::size_t Shape::width() const {
    if (form <= Form::set) {
        return form <= Form::none ? 0 : 1;
    }
    std::size_t words = is(Form::choice) ? 1 : 0;
    for (const Shape& item : items) {
        words += item.width();
    }
    return words;
}

bool Shape::has_rows() const { return has(Form::text, Form::set); }

bool Shape::has(Form first, Form last) const {
    return is_between(first, last) ||
           std::ranges::any_of(items, [&](const Shape& item) { return item.has(first, last); });
}

bool Shape::may_be_real() const {
    return is(Form::real) ||
           (is(Form::choice) && std::ranges::count(items, Form::real, &Shape::form) > 0);
}

bool Shape::is_storable() const {
    return (is(Form::never) || is(Form::none) || is_optional() ||
            is_between(Form::boolean, Form::dict)) &&
           std::ranges::all_of(items, &Shape::is_storable);
}

std::size_t Shape::weight() const {
    std::size_t shapes = 1;
    for (const Shape& item : items) {
        shapes += item.weight();
    }
    return shapes;
}

Site Shapes::find(Site site) {
    Site root = site;
    while (const std::optional<Site> parent = cells_[root].parent) {
        root = *parent;
    }
    if (root != site) {
        cells_[site].parent = root;
    }
    return root;
}

Shape Shapes::item_of(const Shape& row) {
    if (row.is(Form::text)) {
        return {.form = Form::text};
    }
    return row.is_mutable() ? cells_[find(row.site)].item : row.items[0];
}

void Shapes::widen(const Shape& row, const Shape& item) {
    // Joining may unite this very cell with another, so it goes on until the cell covers the item.
    while (!covers(item_of(row), item)) {
        const Site root = find(row.site);
        const Shape before = cells_[root].item;
        Shape wider = join(before, item);
        if (find(root) == root && same(cells_[root].item, before)) {
            cells_[root].item = std::move(wider);
        }
        changed = true;
    }
}

void Shapes::make_constant(const Shape& row) {
    changed = !std::exchange(cells_[find(row.site)].constant, true) || changed;
}

void Shapes::allow_length(const Shape& row, Length length) {
    std::optional<Length>& known = cells_[find(row.site)].length;
    if (!known) {
        known.emplace(length);
    } else if (*known && *known != length) {
        known->reset();
        changed = true;
    }
}

Length Shapes::length_of(const Shape& shape) {
    if (shape.is(Form::record)) {
        return std::ssize(shape.items);
    }
    return shape.is(Form::list) ? cells_[find(shape.site)].length.value_or(Length()) : shape.length;
}

void Shapes::unite(Site a, Site b) {
    a = find(a);
    b = find(b);
    if (a != b) {
        cells_[b].parent = a;
        cells_[a].constant = cells_[a].constant || cells_[b].constant;
        changed = true;
        allow_length({.form = Form::list, .site = a}, cells_[b].length.value_or(Length()));
        widen({.form = Form::list, .site = a}, Shape(cells_[b].item));
    }
}

bool Shapes::same(const Shape& a, const Shape& b) {
    return a.form == b.form && a.length == b.length &&
           (a.is_mutable() ? find(a.site) == find(b.site) : a.site == b.site) &&
           std::ranges::equal(a.items, b.items,
                              [&](const Shape& x, const Shape& y) { return same(x, y); });
}

/// Whether a join would add nothing to `wide`. It unites no cells.
bool Shapes::covers(const Shape& wide, const Shape& narrow) {
    if (narrow.is(Form::choice)) {
        return std::ranges::all_of(narrow.items,
                                   [&](const Shape& one) { return covers(wide, one); });
    }
    if (narrow.is(Form::never) || (wide.is(Form::number) && narrow.is_number())) {
        return true;
    }
    if (wide.is(Form::choice)) {
        return std::ranges::any_of(wide.items,
                                   [&](const Shape& one) { return covers(one, narrow); });
    }
    if (wide.length && wide.length != length_of(narrow)) {
        return false;
    }
    if (wide.is(Form::tuple) && narrow.is(Form::record)) {
        return std::ranges::all_of(narrow.items,
                                   [&](const Shape& item) { return covers(wide.items[0], item); });
    }
    return wide.form == narrow.form &&
           (wide.is_mutable() ? find(wide.site) == find(narrow.site) : wide.site == narrow.site) &&
           std::ranges::equal(wide.items, narrow.items,
                              [&](const Shape& x, const Shape& y) { return covers(x, y); });
}

std::optional<Shape> Shapes::merge(const Shape& a, const Shape& b) {
    if (a.is_number() && b.is_number()) {
        return a.form == b.form ? a : Shape{.form = Form::number};
    }
    if (a.form == b.form && a.is_mutable()) {
        unite(a.site, b.site);
        return a;
    }
    Shape both{.form = a.form, .site = a.site};
    if (a.form == b.form && a.site == b.site && a.items.size() == b.items.size()) {
        for (std::size_t i = 0; i < a.items.size(); ++i) {
            both.items.push_back(join(a.items[i], b.items[i]));
        }
    } else if (a.is_tuple() && b.is_tuple()) {
        both = {.form = Form::tuple, .items = {Shape()}};
        for (const Shape* const side : {&a, &b}) {
            for (const Shape& item : side->items) {
                both.items[0] = join(both.items[0], item);
            }
        }
    } else {
        return std::nullopt;
    }
    if (both.is_row() && (a.length || b.length) && length_of(a) == length_of(b)) {
        both.length = length_of(a);
    }
    return both.is_row() && !both.is_storable() ? std::nullopt : std::optional(both);
}

Shape Shapes::join(const Shape& a, const Shape& b) {
    if (a.is(Form::never) || covers(a, b)) {
        return a.is(Form::never) ? b : a;
    }
    std::vector<Shape> all = a.is(Form::choice) ? a.items : std::vector{a};
    for (const Shape& added : b.is(Form::choice) ? b.items : std::vector{b}) {
        bool placed =
            std::ranges::any_of(all, [&](const Shape& known) { return covers(known, added); });
        for (std::size_t i = 0; !placed && i < all.size(); ++i) {
            if (std::optional<Shape> merged = merge(all[i], added)) {
                all[i] = std::move(*merged);
                placed = true;
            }
        }
        if (!placed) {
            all.push_back(added);
        }
    }
    return all.size() == 1 ? all[0] : Shape{.form = Form::choice, .items = std::move(all)};
}

std::size_t Shapes::alternative_for(const Shape& choice, const Shape& shape) {
    return static_cast<std::size_t>(
        std::ranges::find_if(choice.items, [&](const Shape& one) { return covers(one, shape); }) -
        choice.items.begin());
}

bool Shapes::may_hold_none(const Shape& shape, int depth) {
    if (shape.is(Form::none) || depth == deepest_comparison) {
        return true;
    }
    return shape.is_mutable() ? may_hold_none(item_of(shape), depth + 1)
                              : std::ranges::any_of(shape.items, [&](const Shape& item) {
                                    return may_hold_none(item, depth + 1);
                                });
}

bool Shapes::compare_in_memory(const Shape& a, const Shape& b, Use use, int depth) {
    if (a.is_optional() || b.is_optional()) {
        return compare_in_memory(a.present(), b.present(), use, depth);
    }
    if (a.is(Form::none) || b.is(Form::none) || a.is(Form::never) || b.is(Form::never) ||
        (a.is_number() && b.is_number()) || (a.is(Form::text) && b.is(Form::text))) {
        return true;
    }
    if (depth == deepest_comparison || (use == Use::key && (a.is_mutable() || b.is_mutable()))) {
        return false;
    }
    if (a.is_tuple() && b.is_tuple()) {
        const auto length = [](const Shape& tuple, const Shape& other) {
            return tuple.is(Form::record) ? tuple.items.size()
                                          : std::max<std::size_t>(other.items.size(), 1);
        };
        const auto item = [](const Shape& tuple, std::size_t i) {
            return tuple.items[tuple.is(Form::record) ? i : 0];
        };
        for (std::size_t i = 0; i < std::min(length(a, b), length(b, a)); ++i) {
            if (!compare_in_memory(item(a, i), item(b, i), use, depth + 1)) {
                return false;
            }
        }
        return true;
    }
    if (a.is_set() || b.is_set() ? a.is_set() && b.is_set() && use == Use::equality
                                 : a.form == b.form && a.is_row()) {
        return compare_in_memory(item_of(a), item_of(b), use, depth + 1);
    }
    return use == Use::equality && a.is(Form::end) && b.is(Form::end);
}

}  // namespace bouton::rules
