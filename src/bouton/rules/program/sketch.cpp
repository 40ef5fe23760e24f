#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/rules/machine/builtins.hpp"
#include "bouton/rules/machine/bytecode.hpp"
#include "bouton/rules/machine/objects.hpp"
#include "bouton/rules/program/field_use.hpp"

namespace bouton::rules {

namespace {

constexpr int deepest_sketch = 4;
constexpr std::size_t widest_sketch = 8;

void prune(Sketch& sketch, int depth) {
    if (depth == deepest_sketch && !sketch.parts.empty()) {
        sketch = {};
    }
    for (Sketch& part : sketch.parts) {
        prune(part, depth + 1);
    }
}

Sketch any_of(const std::vector<Sketch>& sketches) {
    Sketch all;
    for (const Sketch& one : sketches) {
        all = either(all, one);
    }
    return all;
}

}  // namespace

Sketch Sketch::of(Kind kind, std::vector<Sketch> parts) {
    if (kind == Kind::row || (kind == Kind::record && parts.size() > widest_sketch)) {
        parts = {any_of(parts)};
        kind = Kind::row;
    }
    Sketch sketch{.kind = kind, .parts = std::move(parts)};
    prune(sketch, 0);
    return sketch;
}

Sketch Sketch::of_text(std::string_view text) {
    return {.kind = Kind::text,
            .has_brackets = text.find_first_of("()[]{}") != std::string_view::npos,
            .has_digits =
                !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos};
}

Sketch Sketch::of(const Value& value, int depth) {
    if (value.is_number_or_real()) {
        return of(Kind::number);
    }
    if (value.is(Type::text)) {
        return of_text(to_utf8(text_of(value).substr(0, 100)));
    }
    if (value.is(Type::builtin)) {
        const std::string_view name = value.builtin().name;
        return {.kind = Kind::function, .name = name.substr(name.find('.') + 1)};
    }
    if (value.is(Type::function)) {
        const Node* const function = value.as<Function>().code.function;
        return function->place.line != 0 ? Sketch{.kind = Kind::function, .function = function}
                                         : Sketch{.kind = Kind::function, .name = function->name};
    }
    if (depth == deepest_sketch) {
        return {};
    }
    if (value.is(Type::cached)) {
        return of(items_of(value)[0], depth + 1);
    }
    std::vector<Sketch> items;
    std::vector<Sketch> values;
    if (value.is_sequence()) {
        for (const Value& item :
             items_of(value).span().first(std::min(items_of(value).size(), widest_sketch + 1))) {
            items.push_back(of(item, depth + 1));
        }
        return of(value.is(Type::tuple) ? Kind::record : Kind::row, std::move(items));
    }
    if (!value.is_set() && !value.is_dict()) {
        return value.is(Type::range) ? of(Kind::row, {of(Kind::number)}) : Sketch();
    }
    const std::span<const Table::Entry> entries = value.as<Table>().own_entries();
    for (const Table::Entry& entry : entries.first(std::min(entries.size(), widest_sketch))) {
        items.push_back(of(entry.key, depth + 1));
        values.push_back(of(entry.value, depth + 1));
    }
    return value.is_set() ? of(Kind::row, std::move(items))
                          : of(Kind::map, {any_of(items), any_of(values)});
}

Sketch either(const Sketch& a, const Sketch& b) {
    if (a.kind == b.kind && a.parts.size() == b.parts.size()) {
        Sketch both = a;
        both.has_brackets = a.has_brackets || b.has_brackets;
        both.has_digits = a.has_digits || b.has_digits;
        std::ranges::transform(a.parts, b.parts, both.parts.begin(), either);
        return both;
    }
    if (a.is_row() && b.is_row()) {
        return Sketch::of(Sketch::Kind::row, {any_of(a.parts), any_of(b.parts)});
    }
    return a.kind >= b.kind ? a : b;
}

Sketch Clues::item_of(const Sketch& sequence) {
    if (sequence.is(Sketch::Kind::followed)) {
        levels_[sequence.depth].sequence = true;
        return sequence.depth + 1 < depths
                   ? Sketch{.kind = sequence.kind, .depth = sequence.depth + 1}
                   : Sketch();
    }
    if (sequence.is(Sketch::Kind::map)) {
        return sequence.parts[0];
    }
    return sequence.is(Sketch::Kind::text) ? sequence : any_of(sequence.parts);
}

void Clues::match(const Sketch& a, const Sketch& b) {
    using Kind = Sketch::Kind;
    if (a.is(Kind::record) && b.is(Kind::record) && a.parts.size() == b.parts.size()) {
        for (std::size_t i = 0; i < a.parts.size(); ++i) {
            match(a.parts[i], b.parts[i]);
        }
    } else if (a.is_row() && b.is_row()) {
        match(item_of(a), item_of(b));
    } else if (b.is(Kind::followed) && !a.is(Kind::followed)) {
        match(b, a);
    } else if (a.is(Kind::followed)) {
        Level& level = levels_[a.depth];
        level.number = level.number || b.is(Kind::number);
        level.text = level.text || b.is(Kind::text);
        level.like_row = level.like_row || b.is_row();
        has_brackets_ = has_brackets_ || b.has_brackets;
        has_digits_ = has_digits_ || b.has_digits;
        if (b.is_row() && a.depth + 1 < depths) {
            match({.kind = Kind::followed, .depth = a.depth + 1}, item_of(b));
        }
    }
}

void Clues::match_strictly(const Sketch& a, const Sketch& b) {
    match(a, b);
    if (const Sketch& followed = a.is_row() ? b : a;
        followed.is(Sketch::Kind::followed) && (a.is_row() || b.is_row())) {
        levels_[followed.depth].row = true;
    }
}

void Clues::as_digits(const Sketch& sketch) {
    if (sketch.is(Sketch::Kind::followed)) {
        levels_[sketch.depth].digits = true;
    }
}

FieldUse Clues::verdict() const {
    using Kind = FieldUse::Kind;
    const auto& [whole, item, inner] = levels_;
    const auto is_text = [](const Level& level) {
        return (level.text || level.digits) && !level.number;
    };
    FieldUse use{.kind = Kind::entries, .has_brackets = has_brackets_};
    if (!whole.sequence && !whole.row) {
        use.kind = whole.text && !whole.number ? Kind::numeral : Kind::plain;
        use.is_number = whole.number && !whole.text;
    } else if (whole.text && !whole.row && !item.number) {
        use.kind = Kind::text;
    } else if (item.sequence || item.row) {
        use.kind = item.row || item.number || inner.number ? Kind::entries : Kind::rows;
        use.may_hold_numbers = !is_text(item) && !is_text(inner);
    } else if (is_text(item)) {
        use.kind = whole.row ? Kind::letters : Kind::characters;
        use.may_hold_numbers = !has_digits_;
    } else if (item.text == item.number && !whole.row && !whole.like_row && !whole.number) {
        use.kind = Kind::sequence;
    }
    return use;
}

}  // namespace bouton::rules
