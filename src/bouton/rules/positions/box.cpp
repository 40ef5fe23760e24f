#include "bouton/rules/positions/box.hpp"

#include <algorithm>
#include <bit>

#include "bouton/base/integer.hpp"

namespace bouton::rules {

namespace {

using Kind = Schema::Kind;

constexpr Int128 roomy = Int128{1} << 62;
constexpr Int128 left_free = Int128{1} << 33;
constexpr std::size_t most_digits = 1024;

/// A bound that may still grow: as it is, up to a power of two, or up to the one after that.
Int128 with_room(Int128 bound, int room) {
    if (bound < 8 || bound >= roomy || room <= 0) {
        return bound;
    }
    return (Int128{std::bit_ceil(static_cast<std::uint64_t>(bound) + 1)} << (room - 1)) - 1;
}

}  // namespace

Box::Box(std::vector<Digit> digits) : digits_(std::move(digits)), size_(1) {
    for (auto digit = digits_.rbegin(); digit != digits_.rend(); ++digit) {
        digit->stride = size_;
        size_ *= digit->radix;
    }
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
std::optional<Box> Extent::box_with(int room, int bits) const {
    const Int128 all = Int128{1} << bits;
    std::vector<Digit> digits;
    Int128 size = 1;
    for (const Span& own : spans_) {
        const Kin& kin = kins_[own.kin];
        const Span& more = kin.grows && room >= 0 ? kin.span : own;
        const int its_room = kin.grows ? room : 0;
        const Int128 least = -with_room(-Int128{std::min(own.least, more.least)}, its_room);
        Int128 radix = with_room(std::max(own.most, more.most), its_room) - least + 1;
        if (spans_.size() == 1 && kin.place->kind != Kind::sequence) {
            radix = std::max(radix, roomy);  // a lone digit's radix costs nothing
        }
        radix = std::min(radix, all - 1);
        if (radix > all / size) {
            return std::nullopt;
        }
        size *= radix;
        digits.push_back({.least = static_cast<std::int64_t>(least),
                          .radix = static_cast<std::uint64_t>(radix)});
    }
    if (size > all - left_free) {
        Digit& first =
            *std::ranges::find_if(digits, [](const Digit& digit) { return digit.radix > 1; });
        first.radix = static_cast<std::uint64_t>((all - left_free) / (size / first.radix));
        if (room > 1) {
            return std::nullopt;
        }
    }
    return Box(std::move(digits));
}

Box Extent::box(int bits) const {
    for (int room = 2; room >= -1 && !too_long_; --room) {
        if (std::optional<Box> box = box_with(room, bits)) {
            return std::move(*box);
        }
    }
    return {};
}

}  // namespace bouton::rules
