#include "bouton/rules/positions/box.hpp"

#include <algorithm>
#include <bit>

#include "bouton/base/integer.hpp"

namespace bouton::rules {

namespace {

using Kind = Schema::Kind;

constexpr Int128 roomy = Int128{1} << 62;
constexpr Int128 full_word = Int128{1} << 63;
constexpr std::size_t most_digits = 1024;

/// A bound that may still grow: as it is, up to a power of two, or up to the one after that.
Int128 with_room(Int128 bound, int room) {
    if (bound < 8 || bound >= roomy || room <= 0) {
        return bound;
    }
    return (Int128{std::bit_ceil(static_cast<std::uint64_t>(bound) + 1)} << (room - 1)) - 1;
}

}  // namespace

Box::Box(std::vector<Digit> digits) : digits_(std::move(digits)), width_(1) {
    Int128 size = 1;
    for (auto digit = digits_.rbegin(); digit != digits_.rend(); ++digit) {
        if (digit->radix > 2 * full_word / size) {
            bits_ += std::bit_width(static_cast<Word>(std::exchange(size, 1) - 1));
            ++width_;
        }
        digit->stride = digit->radix == 1 ? 1 : static_cast<Word>(size);
        digit->word = width_ - 1;
        size *= digit->radix;
    }
    bits_ += std::bit_width(static_cast<Word>(size - 1));
    digits_.resize(digits_.size() + padding);
}

void Extent::see_word(const Schema& place, std::size_t index, std::int64_t word, bool expected) {
    // Play tends to lower a number towards 0, and to keep a length.
    const bool is_length = place.kind == Kind::sequence || place.kind == Kind::text;
    const Span fresh{.least = is_length ? word : std::min<std::int64_t>(word, 0),
                     .most = place.kind == Kind::boolean ? 1 : word,
                     .kin = static_cast<std::size_t>(std::ranges::find(kins_, &place, &Kin::place) -
                                                     kins_.begin())};
    if (fresh.kin == kins_.size()) {
        kins_.push_back({.place = &place, .span = fresh});
    }
    if (index == spans_.size()) {
        spans_.push_back(fresh);
    }
    Kin& kin = kins_[fresh.kin];
    kin.grows =
        kin.grows || (!expected && (word < spans_[index].least || word > spans_[index].most));
    for (Span* const span : {&spans_[index], &kin.span}) {
        span->least = std::min(span->least, fresh.least);
        span->most = std::max(span->most, fresh.most);
    }
}

void Extent::see_from(const Schema& schema, Flat flat, std::size_t& index, bool expected) {
    static const Schema letter{.kind = Kind::number};
    if (schema.kind == Kind::record) {
        for (const Schema& item : schema.items) {
            see_from(item, flat, index, expected);
        }
        return;
    }
    const std::int64_t word = flat[index];
    see_word(schema, index++, word, expected);
    const std::int64_t length = schema.kind == Kind::set ? -word : word;
    for (std::int64_t i = 0; !schema.is_scalar() && i < length; ++i) {
        see_from(schema.kind == Kind::text ? letter : schema.items[0], flat, index, expected);
    }
}

void Extent::see(const Schema& schema, Flat flat, bool expected) {
    too_long_ = too_long_ || flat.size() > most_digits;
    if (std::size_t index = 0; !too_long_) {
        see_from(schema, flat, index, expected);
    }
}

/// With a room of -1, each word gets only the values that it has taken itself.
Box Extent::box_with(int room) const {
    std::vector<Digit> digits;
    for (const Span& own : spans_) {
        const Kin& kin = kins_[own.kin];
        const Span& more = kin.grows && room >= 0 ? kin.span : own;
        const int its_room = kin.grows ? room : 0;
        const Int128 least = -with_room(-Int128{std::min(own.least, more.least)}, its_room);
        Int128 radix = with_room(std::max(own.most, more.most), its_room) - least + 1;
        if (spans_.size() == 1 && kin.place->kind != Kind::sequence) {
            radix = std::max(radix, roomy);  // a lone digit's radix costs nothing
        }
        digits.push_back({.least = static_cast<std::int64_t>(least),
                          .radix = static_cast<std::uint64_t>(std::min(radix, full_word))});
    }
    return Box(std::move(digits));
}

Box Extent::box() const {
    for (int room = 2; room >= -1 && !too_long_; --room) {
        if (Box box = box_with(room); box.is_small() || (room <= 0 && box.width() == 1)) {
            return box;
        }
    }
    const Box wide = too_long_ ? Box() : box_with(1);
    return wide.width() <= Box::widest ? wide : Box();
}

}  // namespace bouton::rules
