// Follows a line of play of any length in a few bytes a move, and finds the cycles on it.
//
// A frame of a search takes kilobytes, so a million moves cannot all be on a stack. A search that
// gets some hundreds of moves deep therefore gives up for now, and unwinds. Some of the positions
// on its path wait in a list, and are solved first, deepest first. What was finished stays in the
// table, so a long chain costs two expansions a position.
//
// The waiting positions all lie on one line of play. So a path that meets one of them has found a
// cycle, and every cycle that the search would follow for ever is found in that way.
#pragma once

#include <algorithm>
#include <optional>

#include "bouton/game/rules.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

/// Thrown by a search that needs finite play, or values, on meeting a position that rules them out.
struct Obstacle {
    enum class Kind : std::uint8_t { cycle, drawn_ending, ending };

    Obstacle(Kind its_kind, Rules& rules, Position at)
        : kind(its_kind), part{&rules, {at.begin(), at.end()}} {}

    Kind kind;
    Part part;
};

class LongLine {
public:
    static constexpr std::size_t usual_depth = 256;

    LongLine(Rules& rules, Budget& budget)
        : rules_(rules), budget_(budget), path_(&budget), waiting_(&budget) {}

    /// Calls solve(position, mover) until it has finished the root, which comes last. `solve`
    /// stores an exact result for all but the root, unless it is unwound. Throws Obstacle. Not
    /// re-entrant.
    template <class Solve>
    void follow(Position root, Player mover, Solve solve) {
        for (begin(root, mover); !waiting_.empty();
             is_unwinding_ ? postpone_path() : finish_last()) {
            const auto [position, its_mover] = last_of(waiting_);
            solve(position, its_mover);
        }
    }

    /// Call it before expanding a position. If it returns false, return at once.
    bool enter() {
        is_unwinding_ = depth_ >= usual_depth && is_too_deep();
        depth_ += is_unwinding_ ? 0 : 1;
        return !is_unwinding_;
    }

    /// Call it after expanding a position. If it returns false the result is incomplete: drop it.
    bool leave(Position position, Player mover) {
        --depth_;
        if (is_unwinding_) [[unlikely]] {
            push(path_, position, mover);
        }
        return !is_unwinding_;
    }

    /// Lets it go as deep as this, within bounds, for a search whose nodes are costly to repeat.
    void deepen(std::size_t depth) { deepest_ = std::clamp(depth, deepest_, greatest_depth); }

    bool is_unwinding() const { return is_unwinding_; }
    /// Whether the position that follow() is solving is its root.
    bool is_at_root() const { return postponed_ == 0; }
    /// From 1 for the position that follow() is solving.
    std::size_t depth() const { return depth_; }
    /// About how many moves lie between the root and the position that was entered last.
    std::uint64_t length() const { return postponed_ * spacing + depth_ - 1; }
    /// The most that was, roughly.
    std::uint64_t longest() const { return longest_; }

private:
    static constexpr std::size_t spacing = 64;  // one position in so many of a path waits
    static constexpr std::size_t greatest_depth = 4096;
    static constexpr std::uintptr_t most_stack = 2 << 20;

    // A list is a stack of positions, each followed by twice its length plus its mover.
    static void push(Words& list, Position position, Player mover) {
        for (const Word word : position) {
            list.push_back(word);
        }
        list.push_back(2 * position.size() + static_cast<Word>(mover));
    }
    static std::pair<Position, Player> last_of(std::span<const Word> list) {
        return {list.last(list.back() / 2 + 1).first(list.back() / 2),
                static_cast<Player>(list.back() % 2)};
    }
    static std::uintptr_t stack_pointer() {
        return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    }
    bool is_too_deep() const {
        return depth_ >= deepest_ || stack_base_ - stack_pointer() > most_stack;
    }
    PositionTable& states(Player mover);
    void begin(Position root, Player mover);
    void postpone_path();
    void finish_last();
    void forget_finished();

    Rules& rules_;
    Budget& budget_;
    std::size_t depth_ = 0;
    std::size_t deepest_ = usual_depth;
    std::uintptr_t stack_base_ = 0;
    bool is_unwinding_ = false;
    Words path_;  // deepest first
    Words waiting_;
    std::uint64_t finished_ = 0;  // that are still in states_
    std::uint64_t postponed_ = 0;
    std::uint64_t longest_ = 0;
    std::array<std::optional<PositionTable>, 2> states_;  // whether a position waits, by mover
};

}  // namespace bouton
