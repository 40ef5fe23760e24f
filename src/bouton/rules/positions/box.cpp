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
constexpr std::size_t most_dense_bits = 30;
/// A number of this many bits may be a bitboard, and so come to be as wide as the others.
constexpr int narrowest_bitboard = 8;
/// More small numbers than this in one row are the cells of a board, which seldom grow.
constexpr std::ptrdiff_t few_counts = 4;

/// A bound that may still grow: as it is, up to a power of two, or up to the one after that.
Int128 with_room(Int128 bound, int room) {
    if (bound < 8 || bound >= roomy || room <= 0) {
        return bound;
    }
    return (Int128{std::bit_ceil(static_cast<std::uint64_t>(bound) + 1)} << (room - 1)) - 1;
}

int bits_for(std::uint64_t radix) { return static_cast<int>(std::bit_width(radix - 1)); }

/// Whether `box` takes no more room in a list of moves than `other`.
bool is_as_narrow(const Box& box, const Box& other) {
    return box.width() <= other.width() && (box.is_small() || !other.is_small());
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

void Box::fill_words() {
    for (std::size_t i = 0, filled = width_; i + padding < digits_.size(); ++i) {
        Digit& digit = digits_[i];
        if (digit.radix > 1 && std::exchange(filled, digit.word) != digit.word &&
            digit.least == 0 && digit.radix >> narrowest_bitboard != 0) {
            digit.radix = std::max(digit.radix, static_cast<Word>(full_word / digit.stride));
        }
    }
}

/// `limb` is -1 for the word that says whether an optional value is there.
void Extent::see_word(const Schema& place, int limb, std::size_t index, std::int64_t word,
                      bool expected) {
    word = std::max<std::int64_t>(word, INT64_MIN + 1);
    // Play tends to lower a number towards 0, and to keep a length.
    const bool is_length = limb == 0 && (place.kind == Kind::sequence || place.kind == Kind::text);
    const auto found = std::ranges::find_if(
        kins_, [&](const Kin& one) { return one.place == &place && one.limb == limb; });
    const Span fresh{.least = is_length ? word : std::min<std::int64_t>(word, 0),
                     .most = place.kind == Kind::boolean ? std::max<std::int64_t>(word, 1) : word,
                     .kin = static_cast<std::size_t>(found - kins_.begin())};
    if (fresh.kin == kins_.size()) {
        kins_.push_back({.place = &place, .limb = limb, .span = fresh});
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
    static const Schema letter{.kind = Kind::letter};
    if (schema.optional && !schema.is_single()) {
        see_word(schema, -1, index, flat[index], expected);
        if (flat[index++] == 0) {
            return;
        }
    }
    if (schema.kind == Kind::wide) {
        for (int limb = 0; limb < limbs; ++limb, ++index) {
            see_word(schema, limb, index, flat[index], expected);
        }
        return;
    }
    if (schema.kind == Kind::record) {
        for (const Schema& item : schema.items) {
            see_from(item, flat, index, expected);
        }
        return;
    }
    const std::int64_t word = flat[index];
    see_word(schema, 0, index++, word, expected);
    const std::int64_t length = schema.kind == Kind::set ? -word : word;
    for (std::int64_t i = 0; !schema.is_single() && i < length; ++i) {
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
std::vector<Digit> Extent::digits_with(int room) const {
    std::vector<Digit> digits;
    for (const Span& own : spans_) {
        const Kin& kin = kins_[own.kin];
        const Span& more = kin.grows && room >= 0 ? kin.span : own;
        const int its_room = kin.grows ? room : 0;
        const Int128 least = -with_room(-Int128{std::min(own.least, more.least)}, its_room);
        Int128 radix = with_room(std::max(own.most, more.most), its_room) - least + 1;
        if (kin.place->kind == Kind::wide && least == 0 && own.most >> limb_bits == 0) {
            radix = std::min(radix, Int128{1} << limb_bits);
        }
        if (spans_.size() == 1 && kin.place->kind != Kind::sequence) {
            radix = std::max(radix, roomy);  // a lone digit's radix costs nothing
        }
        digits.push_back({.least = static_cast<std::int64_t>(least),
                          .radix = static_cast<std::uint64_t>(std::min(radix, full_word))});
    }
    return digits;
}

/// A number that grows gets up to `spare` more bits. With -1, bitboards are not made alike either.
Box Extent::fields_with(int spare) const {
    std::vector<Digit> digits = digits_with(0);
    const int widest = bits_for(std::ranges::max(digits, {}, &Digit::radix).radix);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        const Kin& kin = kins_[spans_[i].kin];
        int bits = bits_for(digits[i].radix);
        const Kind kind =
            kin.grows && digits[i].least == 0 && spare >= 0 ? kin.place->kind : Kind::nothing;
        if (kind == Kind::wide && bits > 0 && bits < limb_bits && kin.limb >= 0) {
            bits = std::min(bits + 2 * spare, limb_bits);
        } else if (kind == Kind::number || kind == Kind::set) {
            const bool is_count =
                bits > 2 || std::ranges::count(spans_, spans_[i].kin, &Span::kin) <= few_counts;
            bits = bits >= narrowest_bitboard ? widest + spare
                                              : bits + (is_count ? (spare + 2) / 4 : 0);
        }
        const Word radix = Word{1} << std::min(bits, 63);
        if (digits[i].least < 0 && digits[i].least > -roomy / 2) {  // the room goes to both signs
            digits[i].least -= static_cast<std::int64_t>((radix - digits[i].radix) / 2);
        }
        digits[i].radix = radix;
    }
    Box box(std::move(digits));
    box.fill_words();
    return box;
}

Box Extent::tight_box() const {
    for (int room = 2; room >= -1; --room) {
        if (Box box(digits_with(room)); box.is_small() || (room <= 0 && box.width() == 1)) {
            return box;
        }
    }
    return Box(digits_with(1));
}

Box Extent::box() const {
    if (too_long_) {
        return {};
    }
    const Box tight = tight_box();
    if (spans_.size() > 1 && Box(digits_with(0)).bits() > most_dense_bits) {
        for (const int spare : {6, 4, 2, 1, 0, -1}) {
            if (Box box = fields_with(spare);
                is_as_narrow(box, tight) && box.width() <= Box::widest) {
                return box;
            }
        }
    }
    return tight.width() <= Box::widest ? tight : Box();
}

}  // namespace bouton::rules
