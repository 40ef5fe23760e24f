// One independent part of a sum, with its type erased: a few words, and the rules that read them.
//
// The first word is a Head, which gives the length. So parts, and lists of them, lie end to end in
// one buffer, and a list is its own exact key.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "bouton/game/player.hpp"

namespace bouton::parts {

using Word = std::uint64_t;
using Words = std::pmr::vector<Word>;

/// | extra: 26 | weight: 15 | length: 11 | kind: 10 | symmetric | negated |
struct Head {
    static constexpr Word negated = 1;    ///< The players have changed places.
    static constexpr Word symmetric = 2;  ///< It is its own negative, and so is never negated.
    static constexpr std::size_t kinds = 1 << 10;
    static constexpr std::size_t longest = (1 << 11) - 1;
    static constexpr std::size_t heaviest = (1 << 15) - 1;

    /// The length counts the head. The weight is the rules' measure of how much play is left, and
    /// the extra bits are theirs too.
    static constexpr Word of(Word kind, Word length, Word weight = 0, Word extra = 0) {
        return kind << 2 | length << 12 | (weight < heaviest ? weight : heaviest) << 23 |
               extra << 38;
    }
    static constexpr std::size_t kind(Word head) { return head >> 2 & (kinds - 1); }
    static constexpr std::size_t length(Word head) { return head >> 12 & longest; }
    static constexpr std::size_t weight(Word head) { return head >> 23 & heaviest; }
    static constexpr Word extra(Word head) { return head >> 38; }
    static constexpr Word negative(Word head) { return head ^ (~head >> 1 & negated); }
};

inline std::span<const Word> words_of(const Word* part) { return {part, Head::length(*part)}; }

/// Calls `visit` with the address of each part in a buffer.
template <class Buffer, class Visit>
void for_each_part(Buffer& words, Visit visit) {
    for (std::size_t at = 0; at < words.size(); at += Head::length(words[at])) {
        visit(&words[at]);
    }
}

/// What is certain of a game G, and a guess at it. A bound is a multiple of 2^-20 plus a few ups.
struct Estimate {
    static constexpr std::int64_t up = 1;
    static constexpr std::int64_t least_number = 1 << 20;
    static constexpr std::int64_t one = std::int64_t{1} << 40;
    static constexpr std::int64_t guess_at_up = one / 64;
    static constexpr std::int64_t unknown = std::int64_t{1} << 60;

    std::int64_t low = -unknown;         ///< G >= low.
    std::int64_t high = unknown;         ///< G <= high.
    std::int64_t left_first = -unknown;  ///< Left wins G - left_first, moving first.
    std::int64_t right_first = unknown;  ///< Right wins G - right_first, moving first.
    std::int64_t guess = 0;              ///< It only orders the moves.

    static Estimate between(std::int64_t low, std::int64_t high, std::int64_t guess) {
        return {low, high, low - up, high + up, guess};
    }
    Estimate operator-() const { return {-high, -low, -right_first, -left_first, -guess}; }
};

/// The rules of one kind of part. They take no notice of a part's sign, and hand on its kind.
class PartRules {
public:
    struct Facts {
        bool impartial = false;  ///< Left's moves are all the moves.
        /// A part of at most this weight is replaced by its value.
        std::size_t small = 0;
        /// How much a move's guess gains for each unit of weight that it takes from all the large
        /// parts, and again from the largest. With 0, a move is not split until it is tried.
        std::int64_t worth_of_weight = Estimate::one / 256;
    };

    explicit PartRules(Facts facts) : facts_(facts) {}
    PartRules(const PartRules&) = delete;
    PartRules& operator=(const PartRules&) = delete;
    virtual ~PartRules() = default;

    const Facts& facts() const { return facts_; }

    /// Appends the position after each move, as it stands.
    virtual void moves(const Word* part, Player mover, Words& out) const = 0;
    /// Appends parts whose sum equals the position, each in the one form that stands for all
    /// that are like it or like its negative.
    virtual void split(const Word* position, Words& out) const = 0;
    virtual Estimate estimate(const Word* /*position*/) const { return {}; }
    /// The same guess, with bounds that may be looser and cheaper.
    virtual Estimate glance(const Word* position) const { return estimate(position); }
    /// The `left_first` of the estimate, or for Right that of its negative. It is asked before a
    /// position is split, so rules give it only if it is cheaper than that.
    virtual std::int64_t lead_moving_first(const Word* /*position*/, Player /*side*/) const {
        return -Estimate::unknown;
    }

private:
    Facts facts_;
};

/// Trusted rules always end, and several threads may call them at once. With none, a search keeps
/// to one thread, cancels no parts, and throws TooDeep where play may be going round in circles.
enum class Trust : std::uint8_t { full, none };
struct TooDeep {};

/// The rules of each kind. Kind 0 has none: it is a canonical form.
using Kinds = std::vector<const PartRules*>;

}  // namespace bouton::parts
