// Packs a flat form into one number, as the digits of a number in a mixed radix.
//
// Invariant: the radices multiply to less than 2^64, so two flat forms in the box never share a
// number.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bouton/rules/positions/schema.hpp"

namespace bouton::rules {

using Flat = std::span<const std::int64_t>;

struct Digit {
    std::int64_t least = 0;
    std::uint64_t radix = 0;
    std::uint64_t stride = 0;

    friend bool operator==(const Digit&, const Digit&) = default;
};

class Box {
public:
    /// Digits of radix 0, which hold nothing, follow the real ones. A reader needs no other bound.
    static constexpr std::size_t padding = longest_record;

    /// Holds nothing.
    Box() : digits_(padding) {}
    /// Requires radices whose product is less than 2^64. It sets the strides.
    explicit Box(std::vector<Digit> digits);

    std::uint64_t size() const { return size_; }
    const Digit* digits() const { return digits_.data(); }

    std::optional<std::uint64_t> pack(Flat flat) const {
        std::uint64_t number = 0;
        const Digit* digit = digits();
        for (const std::int64_t word : flat) {
            const auto offset =
                static_cast<std::uint64_t>(word) - static_cast<std::uint64_t>(digit->least);
            if (offset >= digit->radix) {
                return std::nullopt;
            }
            number += offset * digit++->stride;
        }
        return size_ > 0 ? std::optional(number) : std::nullopt;
    }

    /// The flat form, and after it whatever digits it did not use.
    void unpack(std::uint64_t number, std::vector<std::int64_t>& flat) const {
        flat.resize(digits_.size() - padding);
        for (std::size_t i = 0; i < flat.size(); ++i) {
            const Digit& digit = digits_[i];
            const std::uint64_t offset = digit.stride == 1 ? number : number / digit.stride;
            number -= offset * digit.stride;
            flat[i] = static_cast<std::int64_t>(static_cast<std::uint64_t>(digit.least) + offset);
        }
    }

    friend bool operator==(const Box&, const Box&) = default;

private:
    std::vector<Digit> digits_;
    std::uint64_t size_ = 0;
};

/// The values that each word of the flat forms has been seen to take, under one schema.
class Extent {
public:
    /// `expected` is for a position that a search starts from. Any other shows that play leads to
    /// larger ones, and so the box leaves room for more.
    void see(const Schema& schema, Flat flat, bool expected);

    /// A box that holds what was seen, or an empty one if that takes more than `bits`. It leaves
    /// the last 2^33 numbers of that size free, if need be by leaving out the top of its first
    /// digit.
    Box box(int bits) const;

private:
    struct Span {
        std::int64_t least;
        std::int64_t most;
        std::size_t kin;  // the words of one place in the schema are likely to take the same values
    };
    struct Kin {
        const Schema* place;
        Span span;
        bool grows = false;
    };

    void see_word(const Schema& place, std::size_t index, std::int64_t word, bool expected);
    void see_from(const Schema& schema, Flat flat, std::size_t& index, bool expected);
    std::optional<Box> box_with(int room, int bits) const;

    std::vector<Span> spans_;
    std::vector<Kin> kins_;
    bool too_long_ = false;
};

}  // namespace bouton::rules
