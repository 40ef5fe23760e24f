// A *piece* is one independent part of a sum, as the search of sums keeps it: a Head, which gives
// its length and its rules, and then its position. Pieces lie end to end in one buffer, so a list
// of them is its own exact key.
#pragma once

#include <algorithm>

#include "bouton/game/rules.hpp"

namespace bouton::sums {

/// | weight: 32 | length: 20 | kind: 10 | symmetric | negated |
struct Head {
    static constexpr Word negated = 1;    ///< The players have changed places.
    static constexpr Word symmetric = 2;  ///< It is its own negative, and so is never negated.
    static constexpr std::size_t kinds = 1 << 10;
    static constexpr std::size_t longest = (1 << 20) - 1;

    /// The length counts the head. The weight is the rules' measure of how much play is left.
    static constexpr Word of(Word kind, Word length, Word weight = 0) {
        return kind << 2 | length << 12 | weight << 32;
    }
    static constexpr std::size_t kind(Word head) { return head >> 2 & (kinds - 1); }
    static constexpr std::size_t length(Word head) { return head >> 12 & longest; }
    static constexpr std::size_t weight(Word head) { return head >> 32; }
    static constexpr Word negative(Word head) { return head ^ (~head >> 1 & negated); }
};

inline std::span<const Word> words_of(const Word* piece) { return {piece, Head::length(*piece)}; }
inline Position position_of(const Word* piece) { return words_of(piece).subspan(1); }

/// Calls `visit` with the address of each piece in a buffer.
template <class Buffer, class Visit>
void for_each_piece(Buffer& words, Visit visit) {
    for (std::size_t at = 0; at < words.size(); at += Head::length(words[at])) {
        visit(&words[at]);
    }
}

/// What Rules::split() writes to.
class Pieces {
public:
    Pieces(Words& words, std::size_t kind) : words_(words), kind_(kind) {}

    /// `sign` is 0, Head::negated or Head::symmetric. Requires a weight below 2^32.
    [[gnu::always_inline]] void add(Position position, Word weight = 0, Word sign = 0) {
        if (position.size() >= Head::longest) [[unlikely]] {
            refuse_length();
        }
        words_.push_back(Head::of(kind_, 1 + position.size(), weight) | sign);
        for (const Word word : position) {
            words_.push_back(word);
        }
    }

private:
    [[noreturn]] static void refuse_length();

    Words& words_;
    std::size_t kind_;
};

/// One thread's rules for each kind of piece. Kind 0 has none: it is a canonical form, whose number
/// stands in place of the weight.
using Kinds = std::vector<std::shared_ptr<Rules>>;

/// Where play may be endless, a line this long ends the search of sums, and others take over.
constexpr std::size_t deepest_endless_line = 400;
struct TooDeep {};

}  // namespace bouton::sums
