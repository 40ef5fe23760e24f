// A ruleset whose positions are whole sums of another's, for the games in which values do not add:
// misere play, draws and cycles.
//
// Invariant: a key numbers a sorted multiset of parts, without those in which nobody can move.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "bouton/base/budget.hpp"
#include "bouton/search/tables/code_table.hpp"
#include "bouton/search/tables/interner.hpp"
#include "bouton/game/rules.hpp"

namespace bouton {

template <Ruleset Rules>
class Sums {
public:
    /// Requires a game without scores and results.
    Sums(Rules& rules, Budget& budget)
        : rules_(rules),
          budget_(budget),
          traits_(rules.traits()),
          multisets_(budget),
          liveness_(budget),
          stack_(&budget) {
        traits_.splits = false;
    }

    const Traits& traits() const { return traits_; }

    Key key_of(std::span<const Key> parts) {
        const Mark mark(stack_);
        push_live(parts);
        return intern_from(mark.size);
    }

    /// Appends the parts of a sum.
    template <class Keys>
    void unpack(Key sum, Keys& parts) const {
        Key part = 0;
        for (std::string_view bytes = multisets_.bytes(sum); !bytes.empty();) {
            part += take_varint(bytes);
            parts.push_back(part);
        }
    }

    template <class Visitor>
    bool moves(Key sum, Player mover, Visitor& visit) {
        const Mark mark(stack_);
        unpack(sum, stack_);
        const std::size_t first = mark.size;
        const std::size_t end = stack_.size();
        for (std::size_t moved = first; moved < end; ++moved) {
            if (moved > first && stack_[moved] == stack_[moved - 1]) {
                continue;
            }
            EveryMove in_part([&](const Move& move) {
                return move.ending ? visit(move) : visit(replace(first, end, moved, move.parts));
            });
            if (!rules_.moves(stack_[moved], mover, in_part)) {
                return false;
            }
        }
        return true;
    }

private:
    /// Gives back what a call pushed on the stack.
    struct Mark {
        explicit Mark(BudgetVector<Key>& keys) : stack(keys), size(keys.size()) {}
        Mark(const Mark&) = delete;
        Mark& operator=(const Mark&) = delete;
        ~Mark() { stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(size), stack.end()); }

        BudgetVector<Key>& stack;
        std::size_t size;
    };

    Key replace(std::size_t first, std::size_t end, std::size_t moved, std::span<const Key> parts) {
        const Mark mark(stack_);
        push_live(parts);
        for (std::size_t i = first; i < end; ++i) {
            if (i != moved) {
                stack_.push_back(stack_[i]);
            }
        }
        return intern_from(mark.size);
    }

    void push_live(std::span<const Key> parts) {
        constexpr std::uint64_t dead = 1;
        constexpr std::uint64_t live = 2;
        for (const Key part : parts) {
            if (liveness_.find(part) == 0) {
                EveryMove stop([](const Move& /*move*/) { return false; });
                const bool stuck = rules_.moves(part, Player::left, stop) &&
                                   (!traits_.partizan || rules_.moves(part, Player::right, stop));
                liveness_.set(part, stuck ? dead : live);
            }
            if (liveness_.find(part) == live) {
                stack_.push_back(part);
            }
        }
    }

    Key intern_from(std::size_t first) {
        const auto parts = std::span(stack_).subspan(first);
        budget_.tick(static_cast<std::int64_t>(parts.size()));
        std::ranges::sort(parts);
        bytes_.clear();
        Key previous = 0;
        for (const Key part : parts) {
            append_varint(bytes_, part - std::exchange(previous, part));
        }
        return multisets_.intern(bytes_);
    }

    Rules& rules_;
    Budget& budget_;
    Traits traits_;
    Interner multisets_;
    CodeTable liveness_;
    BudgetVector<Key> stack_;
    std::string bytes_;
};

}  // namespace bouton
