// Turns the positions of a rule file into words, and back.
//
// A position in the box is packed by arithmetic alone. Any other, an *outsider*, is written as
// bytes, in a number of words that is not the box's. Nobody knows the right box beforehand, so when
// too many fall outside, the codec fits a new one and the search starts again. The work that is
// thrown away grows geometrically, so it stays within a small multiple of the last search.
//
// Invariant: under one Packing, equal positions and only they have equal words, on every thread.
// The exception is harmless: outside the schema, True and 1 are told apart.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "bouton/game/rules.hpp"
#include "bouton/rules/positions/box.hpp"

namespace bouton::rules {

/// All that decides how positions are written. It never changes once it is in use.
struct Packing {
    /// The characters below this are ranked in an array that native code reads.
    static constexpr std::size_t plain_letters = 128;

    SchemaRules rules;
    std::shared_ptr<const Schema> schema = std::make_shared<Schema>();
    Box box{};
    std::u32string letters{};                               ///< In the order of their ranks.
    std::array<std::int64_t, plain_letters> plain_ranks{};  ///< As rank_of() gives them.

    /// A character that has no rank gets a negative number, which no box holds.
    std::int64_t rank_of(char32_t letter) const;
    char32_t letter_of(std::int64_t rank) const {
        return rank < 0 ? static_cast<char32_t>(~rank) : letters[static_cast<std::size_t>(rank)];
    }
};

/// Makes room for None in the last word of a flat form. Returns false if there is none.
inline bool make_optional(std::int64_t& word) {
    return word < 0 || !__builtin_add_overflow(word, 1, &word);
}

class Codec {
public:
    Codec(Heap& heap, SchemaRules rules);
    /// For a helper thread. It keeps to this packing.
    Codec(Heap& heap, std::shared_ptr<const Packing> packing);

    /// Makes room for positions that a search will start from. Returns true if the packing changed.
    bool expect(std::span<const Value> positions);

    /// These views last until the next call of the codec. A value has to be frozen.
    Position words_of(const Value& position);
    Position words_of(Flat flat);
    Value value_of(Position position);
    /// Null if the position does not fit the schema.
    const std::int64_t* flat_of(Position position) {
        if (position.size() != packing_->box.width()) [[unlikely]] {
            return flat_of_outsider(position);
        }
        packing_->box.unpack(position, flat_);
        return flat_.data();
    }

    /// Call it before each expansion. Throws Renumbered.
    void review(Position position) {
        outsiders_ += position.size() != packing_->box.width() ? 1U : 0U;
        if (++work_ < misses_ || outsiders_ > most_outsiders_) [[unlikely]] {
            consider_refit(position);
        }
    }

    const std::shared_ptr<const Packing>& packing() const { return packing_; }
    const Schema& schema() const { return *packing_->schema; }
    std::uint64_t refits() const { return refits_; }
    /// How many of the positions that were expanded since the last refit were outsiders.
    std::uint64_t outsiders() const { return outsiders_; }

private:
    /// It ranks the new characters in `learner`, if that is given.
    bool flatten(const Value& value, const Schema& schema, Packing* learner);
    bool flatten_present(const Value& value, const Schema& schema, Packing* learner);
    Value rebuild_set(const Schema& schema, std::int64_t word, const std::int64_t*& flat);
    Value rebuild(const Schema& schema, const std::int64_t*& flat);
    Position outsider();
    const std::int64_t* flat_of_outsider(Position position);
    void consider_refit(Position expanded);
    bool refit(std::span<const Value> positions, bool expected);

    Heap& heap_;
    std::shared_ptr<const Packing> packing_;
    bool may_refit_ = true;
    Extent extent_;  // it points into the schema
    std::vector<std::int64_t> flat_;
    std::string bytes_;
    std::vector<Word> words_;

    // Since the last refit.
    std::int64_t work_ = 0;    // expansions
    std::int64_t misses_ = 0;  // positions that the box could not hold, less the allowance
    std::uint64_t outsiders_ = 0;
    std::vector<std::vector<Word>> samples_;  // one of every `spacing_` misses
    std::size_t sampled_words_ = 0;
    std::int64_t spacing_ = 1;

    std::int64_t allowance_ = 0;
    std::uint64_t most_outsiders_ = 0;
    std::int64_t wasted_ = 0;
    std::uint64_t refits_ = 0;
};

}  // namespace bouton::rules
