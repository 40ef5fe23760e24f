// The list that rules write their moves to, and that a search reads in batches.
//
// It is a row of words, so that compiled rule files can write it too. A word below 2^63 is a move
// to the position that is just that word. Any other is a Tag, followed by as many words as it says:
//
//     position   its words
//     sum        its parts, each written as a move to it would be
//     ending     none. The move ends the whole game
//     run        those of a Run, which stands for many evenly spaced moves
//     points     what the move that follows earns
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "bouton/game/outcome.hpp"
#include "bouton/game/position.hpp"

namespace bouton {

/// | 1 | length: 55 | detail: 5 | kind: 3 |
struct Tag {
    enum Kind : std::uint8_t { position, sum, ending, run, points };
    // Flags in the detail of `points`. The detail of an ending is the mover's Outcome plus 1.
    static constexpr Word again = 1;
    static constexpr Word large = 2;

    static constexpr Word of(Kind kind, Word length, Word detail = 0) {
        return Word{1} << 63 | length << 8 | detail << 3 | kind;
    }
    static constexpr bool is_tag(Word word) { return word >> 63 != 0; }
    static constexpr Kind kind(Word tag) { return static_cast<Kind>(tag & 7); }
    static constexpr Word detail(Word tag) { return tag >> 3 & 31; }
    static constexpr std::size_t length(Word tag) { return tag << 1 >> 9; }
};

/// Reads a position as the list writes it, and steps past it.
inline Position take_position(const Word*& at) {
    if (!Tag::is_tag(*at)) [[likely]] {
        return {at++, 1};
    }
    const Position position(at + 1, Tag::length(*at));
    at += 1 + position.size();
    return position;
}

void append_position(Words& words, Position position);

/// A view of positions that are written one after another.
struct Positions {
    struct Iterator {
        const Word* at;

        Position operator*() const {
            const Word* copy = at;
            return take_position(copy);
        }
        void operator++() { take_position(at); }
        bool operator==(const Iterator&) const = default;
    };

    std::span<const Word> words;

    Iterator begin() const { return {words.data()}; }
    Iterator end() const { return {words.data() + words.size()}; }
    Position front() const { return *begin(); }
    bool is_single() const { return !words.empty() && front().data() + front().size() == end().at; }
};

/// An amount of points that costs nothing to pass around. It borrows `large`.
struct Points {
    std::int64_t small = 0;
    const Integer* large = nullptr;  ///< The amount instead, if it is set.

    static Points of(const Integer& amount) {
        return amount.is_small() ? Points{.small = amount.small()} : Points{.large = &amount};
    }
    Integer exact() const { return large != nullptr ? *large : Integer(small); }
};

/// Any move, as a view of the list.
struct Move {
    Positions parts;                ///< The sum that it leaves, unless it is an ending.
    std::optional<Outcome> ending;  ///< It ends the whole game, with this result for the mover.
    Points points;                  ///< What the mover earns.
    bool again = false;             ///< The mover moves next too.
};

/// Moves to one-word positions that are evenly spaced, as when any number may be taken from a heap.
/// Each leaves one part, or a sum of two. A step may be negative, modulo 2^64.
struct Run {
    std::uint64_t count = 0;
    std::size_t parts = 1;
    std::array<Word, 2> first{};
    std::array<Word, 2> step{};

    void advance(std::uint64_t moves) {
        first = {first[0] + moves * step[0], first[1] + moves * step[1]};
        count -= moves;
    }
};

/// Lets rules do a Grundy search's work on an option themselves, in place of listing it: if the
/// position's code is not 0, they set marks[code] = stamp. The codes of the parts of a sum combine
/// as values. It holds until the next move is added.
struct Marking {
    static constexpr std::uint64_t first_value_code = 2;  ///< The code of the Grundy value 0.

    const std::byte* codes = nullptr;  ///< Read 4 bytes at position * code_bytes, and mask them.
    std::uint64_t keys = 0;            ///< Only the positions below this have a place.
    std::uint64_t code_bytes = 0;
    std::uint64_t code_mask = 0;
    std::uint16_t* marks = nullptr;
    std::uint64_t stamp = 0;
};

/// Each function that returns a bool returns false when the reader wants no more. A reader may
/// search on from a move before the function returns.
class Moves {
public:
    Moves(const Moves&) = delete;
    Moves& operator=(const Moves&) = delete;

    [[gnu::always_inline]] bool add(Position next) {
        const bool is_bare = next.size() == 1 && !Tag::is_tag(next[0]);
        Word* out = extend(next.size() + (is_bare ? 0 : 1));
        *out = Tag::of(Tag::position, next.size());
        for (out += is_bare ? 0 : 1; const Word word : next) {
            *out++ = word;
        }
        return goes_on();
    }
    bool add(Word next) { return add({&next, 1}); }
    bool add(const Move& move);
    /// Requires positions below 2^63.
    bool add(const Run& run) {
        return add_written(std::array<Word, 7>{Tag::of(Tag::run, 6), run.count, run.parts,
                                               run.first[0], run.first[1], run.step[0],
                                               run.step[1]});
    }
    /// Whole moves that are written already.
    bool add_written(std::span<const Word> words) {
        return batch_ == whole_list ? copy(words) : pass_on() && (words.empty() || take(words));
    }
    /// The next move earns these.
    void award(Points points, bool again = false);

    /// Has the reader look at the moves so far. Rules call it when the next is slow in coming.
    bool flush() { return pass_on() && catch_up(); }
    /// How many words the reader likes to get at once.
    std::size_t batch() const { return batch_; }
    /// Leaves it empty unless the reader is a Grundy search.
    virtual void offer_marking(Marking& /*marking*/) {}

protected:
    static constexpr std::size_t whole_list = ~std::size_t{0};

    Moves(Budget& budget, std::size_t batch)  // NOLINT(*-member-init)
        : batch_(batch), long_list_(&budget) {}
    ~Moves() = default;

    /// Reads a batch, which lasts until it returns.
    virtual bool take(std::span<const Word> batch) = 0;
    /// Looks at the moves that take() has put aside.
    virtual bool catch_up() { return true; }

    /// Requires anything but a run. It steps past the move.
    [[gnu::always_inline]] Move take_move(const Word*& at) const {
        Move move;
        if (Tag::is_tag(*at) && Tag::kind(*at) == Tag::points) {
            const bool is_large = (Tag::detail(*at) & Tag::large) != 0;
            move.points = is_large ? Points{.large = &large_points_[at[1]]}
                                   : Points{.small = static_cast<std::int64_t>(at[1])};
            move.again = (Tag::detail(*at) & Tag::again) != 0;
            at += 2;
        }
        const Word* const start = at++;
        if (!Tag::is_tag(*start)) [[likely]] {
            move.parts = {{start, 1}};
        } else if (at += Tag::length(*start); Tag::kind(*start) == Tag::ending) {
            move.ending = static_cast<Outcome>(static_cast<int>(Tag::detail(*start)) - 1);
        } else {
            move.parts = {{Tag::kind(*start) == Tag::sum ? start + 1 : start, at}};
        }
        return move;
    }
    static bool is_run(Word word) { return Tag::is_tag(word) && Tag::kind(word) == Tag::run; }
    static Run take_run(const Word*& at) {
        at += 7;
        return {
            .count = at[-6], .parts = at[-5], .first = {at[-4], at[-3]}, .step = {at[-2], at[-1]}};
    }
    /// Passes on each move of a batch, those of a run one by one.
    template <class Visit>
    [[gnu::always_inline]] bool visit_each(std::span<const Word> batch, Visit visit) const {
        for (const Word* at = batch.data(); at != batch.data() + batch.size();) {
            if (!is_run(*at)) {
                if (!visit(take_move(at))) {
                    return false;
                }
                continue;
            }
            const Word* const run = std::exchange(at, at + 7);
            for (Word i = 0; i < run[1]; ++i) {
                const std::array<Word, 2> parts{run[3] + i * run[5], run[4] + i * run[6]};
                if (!visit(Move{.parts = {{parts.data(), run[2]}}})) {
                    return false;
                }
            }
        }
        return true;
    }

    std::span<const Word> written() const { return {first_, next_}; }
    void rewind() { next_ = first_; }

private:
    [[gnu::always_inline]] Word* extend(std::size_t words) {
        if (static_cast<std::size_t>(end_ - next_) < words) [[unlikely]] {
            grow(words);
        }
        return std::exchange(next_, next_ + words);
    }
    bool goes_on() { return static_cast<std::size_t>(next_ - first_) < batch_ || hand_over(); }
    bool pass_on() { return batch_ == whole_list || next_ == first_ || hand_over(); }
    void grow(std::size_t words);
    bool hand_over();
    bool copy(std::span<const Word> words);

    std::array<Word, 72> short_list_;
    Word* first_ = short_list_.data();
    Word* next_ = first_;
    Word* end_ = first_ + short_list_.size();
    std::size_t batch_;
    Words long_list_;
    std::vector<Integer> large_points_;
};

/// Keeps all the moves, for a reader that orders them.
class AllMoves final : public Moves {
public:
    explicit AllMoves(Budget& budget) : Moves(budget, whole_list) {}

    std::span<const Word> words() const { return written(); }
    void clear() { rewind(); }
    /// The move that starts at this word, and the word after it.
    [[gnu::always_inline]] std::pair<Move, std::size_t> move_at(std::size_t start) const {
        const Word* at = written().data() + start;
        const Move move = take_move(at);
        return {move, at - written().data()};
    }

private:
    bool take(std::span<const Word> /*batch*/) override { return true; }
};

}  // namespace bouton
