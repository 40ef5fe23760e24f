// Turns the positions of a rule file into keys, and back.
//
//     0 .. 63                         the first positions that fall outside the box
//     64 .. 64 + the box's size       those in it, by arithmetic alone
//     from there on                   the rest of those outside it
//
// A position outside the box is numbered by an Interner. Nobody knows the right box beforehand, so
// when too many fall outside, the codec fits a new one and the search starts again. The work that
// is thrown away grows geometrically, so it stays within a small multiple of the last search.
//
// Invariant: between two refits, equal positions and only they have equal keys. The exception is
// harmless: outside the schema, True and 1 are told apart.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include "bouton/search/tables/interner.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/rules/positions/box.hpp"

namespace bouton::rules {

/// Thrown by Codec::review(). Every key that was given out is void.
struct Refitted {};

class Codec {
public:
    static constexpr Key first_boxed = 64;
    /// The characters below this are ranked in an array that native code reads.
    static constexpr std::size_t plain_letters = 128;

    Codec(Heap& heap, SchemaRules rules, int key_bits);

    /// Makes room for positions that a search will start from. It voids every key if it returns
    /// true.
    bool expect(std::span<const Value> positions);

    /// Requires a frozen position.
    Key key_of(const Value& position);
    Value position_of(Key key);

    /// Call it before each expansion. Throws Refitted.
    void review() {
        if (++work_ < misses_ || outside_->size() > most_outside_) [[unlikely]] {
            consider_refit();
        }
    }

    // For native code, which has positions of its own making.
    const Schema& schema() const { return *schema_; }
    const SchemaRules& rules() const { return rules_; }
    const Box& box() const { return box_; }
    /// -1 for a character that has no rank yet.
    const std::int64_t* plain_ranks() const { return plain_ranks_.data(); }
    std::int64_t rank_of(char32_t letter);
    char32_t letter_of(std::int64_t rank) const { return letters_[static_cast<std::size_t>(rank)]; }
    Key key_of(Flat flat);
    /// Null if the position does not fit the schema. It lasts until the next call of the codec.
    const std::int64_t* flat_of(Key key) {
        if (key - first_boxed >= box_.size()) [[unlikely]] {
            return flat_of_outsider(key);
        }
        box_.unpack(key - first_boxed, flat_);
        return flat_.data();
    }

    std::uint64_t refits() const { return refits_; }
    /// How many of the positions since the last refit fell outside the box.
    std::uint64_t outsiders() const { return outside_->size(); }

private:
    bool flatten(const Value& value, const Schema& schema);
    Value rebuild(const Schema& schema, const std::int64_t*& flat);
    Key outsider_key();
    std::string_view outsider_bytes(Key key) const;
    const std::int64_t* flat_of_outsider(Key key);
    void consider_refit();
    bool refit(std::span<const Value> positions, bool expected);

    Heap& heap_;
    SchemaRules rules_;
    int key_bits_;
    std::unique_ptr<const Schema> schema_;  // the extent points into it
    Extent extent_;
    Box box_;
    std::optional<Interner> outside_;
    std::u32string letters_;
    std::array<std::int64_t, plain_letters> plain_ranks_;
    std::map<char32_t, std::int64_t> other_ranks_;
    std::vector<std::int64_t> flat_;
    std::string bytes_;

    std::int64_t work_ = 0;    // expansions since the last refit
    std::int64_t misses_ = 0;  // keys that the box could not give, less the allowance
    std::int64_t allowance_ = 0;
    std::uint64_t most_outside_ = 0;
    std::int64_t wasted_ = 0;
    std::uint64_t refits_ = 0;
};

}  // namespace bouton::rules
