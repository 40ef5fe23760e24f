// Packs a flat form into a few words, each of which is a number in a mixed radix.
//
// Invariant: the radices of a word multiply to at most 2^64, so two flat forms in the box never
// share their words. No box holds INT64_MIN, which native code uses for None.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bouton/game/position.hpp"
#include "bouton/rules/positions/schema.hpp"

namespace bouton::rules {

using Flat = std::span<const std::int64_t>;

struct Digit {
    std::int64_t least = 0;
    std::uint64_t radix = 0;
    std::uint64_t stride = 0;
    std::size_t word = 0;

    friend bool operator==(const Digit&, const Digit&) = default;
};

class Box {
public:
    /// Digits of radix 0, which hold nothing, follow the real ones. A reader needs no other bound.
    static constexpr std::size_t padding = longest_record;

    static constexpr std::size_t widest = 24;

    /// Holds nothing.
    Box() : digits_(padding) {}
    /// Requires radices of at most 2^63. It sets the strides and the words.
    explicit Box(std::vector<Digit> digits);

    /// Gives the bits that are left in each word to its highest digit, if that is a large number.
    /// It changes no key, and bits() does not count them.
    void fill_words();

    /// In words. 0 if it holds nothing.
    std::size_t width() const { return width_; }
    /// Whether a position is one word below 2^63, which native code keeps in a register.
    bool is_small() const { return width_ == 1 && bits_ < 64; }
    std::size_t bits() const { return bits_; }
    const Digit* digits() const { return digits_.data(); }

    /// Returns false if the box does not hold it.
    bool pack(Flat flat, std::vector<Word>& words) const {
        words.assign(width_, 0);
        const Digit* digit = digits();
        for (const std::int64_t number : flat) {
            const auto offset = static_cast<Word>(number) - static_cast<Word>(digit->least);
            if (offset >= digit->radix) {
                return false;
            }
            words[digit->word] += offset * digit->stride;
            ++digit;
        }
        return width_ > 0;
    }

    /// The flat form, and after it whatever digits it did not use.
    void unpack(Position words, std::vector<std::int64_t>& flat) const {
        flat.resize(digits_.size() - padding);
        Word rest = words[width_ - 1];
        for (std::size_t i = 0, word = width_ - 1; i < flat.size(); ++i) {
            const Digit& digit = digits_[i];
            rest = digit.word == word ? rest : words[--word];
            const Word offset = digit.radix == 1 ? 0
                                : std::has_single_bit(digit.stride)
                                    ? rest >> std::countr_zero(digit.stride)
                                    : rest / digit.stride;
            rest -= offset * digit.stride;
            flat[i] = static_cast<std::int64_t>(static_cast<Word>(digit.least) + offset);
        }
    }

    friend bool operator==(const Box&, const Box&) = default;

private:
    std::vector<Digit> digits_;
    std::size_t width_ = 0;
    std::size_t bits_ = 0;
};

/// The values that each word of the flat forms has been seen to take, under one schema.
class Extent {
public:
    /// `expected` is for a position that a search starts from. Any other shows that play leads to
    /// larger ones, and so the box leaves room for more.
    void see(const Schema& schema, Flat flat, bool expected);

    /// A box that holds what was seen, in one word if it can; or an empty one if that is too wide.
    /// One that is far too large for an array is made of bit fields, if that takes no more words.
    Box box() const;

private:
    struct Span {
        std::int64_t least;
        std::int64_t most;
        std::size_t kin;  // the words of one place in the schema are likely to take the same values
    };
    struct Kin {
        const Schema* place;
        int limb;
        Span span;
        bool grows = false;
    };

    void see_word(const Schema& place, int limb, std::size_t index, std::int64_t word,
                  bool expected);
    void see_from(const Schema& schema, Flat flat, std::size_t& index, bool expected);
    std::vector<Digit> digits_with(int room) const;
    Box tight_box() const;
    Box fields_with(int spare) const;

    std::vector<Span> spans_;
    std::vector<Kin> kins_;
    bool too_long_ = false;
};

}  // namespace bouton::rules
