// How a Runtime turns a flat form into rows, and back.
#include <algorithm>
#include <bit>

#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/native/runtime.hpp"

namespace bouton::rules {

namespace {

using Kind = Schema::Kind;
using I = std::int64_t;

const Schema& item_of(const Schema& schema, I index) {
    return schema.items[schema.kind == Kind::record ? static_cast<std::size_t>(index) : 0];
}

}  // namespace

/// Native code reads its fields before it asks for anything, so plain numbers need no copy.
const I* Runtime::unpacked(Position position) {
    const I* flat = codec_.flat_of(position);
    if (flat == nullptr || is_flat_) {
        return flat;
    }
    has_nil_ = false;
    const I whole = rebuild(codec_.schema(), flat);
    if (has_nil_) {
        return nullptr;
    }
    return codec_.schema().kind == Kind::record ? row_at(whole).items : new (take(1)) I(whole);
}

I Runtime::rows_of(const Schema& schema) const {
    const auto is_address = [&](const Schema& item) {
        return is_wide_ || item.kind > Kind::number;
    };
    if (std::ranges::all_of(schema.items, is_address)) {
        return schema.items.empty() ? 0 : -1;
    }
    I rows = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(schema.items.size(), 63); ++i) {
        rows |= I{is_address(schema.items[i]) ? 1 : 0} << i;
    }
    return rows;
}

I Runtime::word_for(Int128 number) {
    if (!is_wide_) {
        has_nil_ = has_nil_ || number == nil;
        return static_cast<I>(number);
    }
    Row& row = make_row(2, 0);
    std::ranges::copy(halves_of(number), row.items);
    return word_of(&row);
}

I Runtime::members_of(Word mask, const Schema& set) {
    const Row& row = make_row(std::popcount(mask), rows_of(set));
    for (I& item : row) {
        const I bit = std::countr_zero(std::exchange(mask, mask & (mask - 1)));
        const std::array<I, 3> pair{2, bit / mask_columns, bit % mask_columns};
        const I* flat = pair.data();
        item = set.has_pairs() ? rebuild(set.items[0], flat) : word_for(bit);
    }
    return word_of(&row);
}

I Runtime::rebuild(const Schema& schema, const I*& flat) {
    if (schema.optional && *flat == 0) {
        ++flat;
        return nil;
    }
    flat += schema.optional && !schema.is_single() ? 1 : 0;
    if (schema.kind == Kind::wide) {
        return word_for(take_limbs(flat));
    }
    I word = schema.kind == Kind::record ? std::ssize(schema.items) : *flat++;
    word -= schema.optional && schema.is_single() && word > 0 ? 1 : 0;
    if (schema.is_scalar()) {
        return word_for(word);
    }
    if (schema.kind == Kind::set && word > 0) {
        return members_of(static_cast<Word>(word), schema);
    }
    const Row& row = make_row(schema.kind == Kind::letter ? 1 : std::abs(word), rows_of(schema));
    const bool is_plain =
        schema.kind == Kind::sequence && row.rows == 0 && !schema.items[0].optional;
    for (I i = 0; i < row.size; ++i) {
        if (is_plain) {
            row.items[i] = word_for(*flat++);
        } else if (schema.kind <= Kind::text) {
            row.items[i] =
                codec_.packing()->letter_of(schema.kind == Kind::letter ? word : *flat++);
        } else {
            row.items[i] = rebuild(item_of(schema, i), flat);
        }
    }
    return word_of(&row);
}

bool Runtime::flatten(const Schema& schema, I word) {
    if (schema.optional && (word == nil || !schema.is_single())) {
        flat_.push_back(word == nil ? 0 : 1);
    }
    if (word == nil || schema.kind == Kind::nothing) {
        return word == nil && schema.optional;
    }
    return flatten_present(schema, word) &&
           (!schema.optional || !schema.is_single() || make_optional(flat_.back()));
}

bool Runtime::flatten_present(const Schema& schema, I word) {
    if (schema.is_scalar() || schema.kind == Kind::wide) {
        const Int128 number = is_wide_ ? number_in(row_at(word)) : word;
        schema.is_scalar() ? flat_.push_back(static_cast<I>(number)) : append_limbs(flat_, number);
        return !schema.is_scalar() || number == flat_.back();
    }
    const Row& row = row_at(word);
    const std::size_t start = flat_.size();
    if (schema.kind != Kind::record && schema.kind != Kind::letter) {
        flat_.push_back(schema.kind == Kind::set ? -row.size : row.size);
    }
    require_position_size(flat_.size() + static_cast<std::size_t>(row.size));
    for (I i = 0; i < row.size; ++i) {
        if (schema.kind <= Kind::text) {
            flat_.push_back(codec_.packing()->rank_of(static_cast<char32_t>(row.items[i])));
        } else if (!flatten(item_of(schema, i), row.items[i])) {
            return false;
        }
    }
    if (schema.kind == Kind::set) {
        shorten_set(schema, flat_, start);
    }
    return schema.kind != Kind::letter || row.size == 1;
}

}  // namespace bouton::rules
