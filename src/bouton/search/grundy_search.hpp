// Grundy values from the rules alone.
//
// Sprague-Grundy: in an impartial game that always ends, and that the player with no move loses, a
// position's value is the least that none of its options has (the mex), a sum's value is the xor of
// its parts' values, and the mover wins exactly when the value is not 0.
//
// A part in which the mover can end the whole game with a win has no value. Nobody moves to a sum
// with such a part while there is anything else to do, so those moves are left out of the mex.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "bouton/core/budget.hpp"
#include "bouton/core/code_table.hpp"
#include "bouton/core/ruleset.hpp"
#include "bouton/search/descent.hpp"
#include "bouton/search/mex_set.hpp"

namespace bouton {

/// Thrown on meeting a move that ends the game in a draw.
struct DrawnEnding {
    Key position;
};

/// The value of a sum. Parts can be added and taken away.
struct NimSum {
    std::uint64_t nimber = 0;
    std::uint64_t won_at_once = 0;  ///< How many parts have no value.

    Outcome outcome() const {
        return nimber != 0 || won_at_once != 0 ? Outcome::win : Outcome::loss;
    }
    NimSum operator+(NimSum other) const {
        return {.nimber = nimber ^ other.nimber, .won_at_once = won_at_once + other.won_at_once};
    }
    NimSum operator-(NimSum other) const {
        return {.nimber = nimber ^ other.nimber, .won_at_once = won_at_once - other.won_at_once};
    }
};

template <Ruleset Rules>
class GrundySearch {
public:
    /// Requires rules.traits().has_grundy_values().
    GrundySearch(Rules& rules, Budget& budget)
        : rules_(rules), budget_(budget), table_(budget), descent_(budget), pending_(&budget) {}

    /// Expands every position that can be reached. Throws Cycle or DrawnEnding.
    NimSum value(std::span<const Key> parts) {
        NimSum sum;
        for (const Key part : parts) {
            if (!knows(part)) {
                pending_.clear();
                descent_.run(part, [&](Node node) { solve(node); });
            }
            sum = sum + decode(table_.find(part));
        }
        return sum;
    }

    bool knows(Key position) const { return table_.find(position) != 0; }
    std::uint64_t stored() const { return table_.size(); }

private:
    // The table holds a Grundy value as value + first_value_code.
    static constexpr std::uint64_t won_at_once_code = 1;
    static constexpr std::uint64_t first_value_code = Marking::first_value_code;
    static constexpr std::size_t batch = 128;

    static NimSum decode(std::uint64_t code) {
        return code == won_at_once_code ? NimSum{.won_at_once = 1}
                                        : NimSum{.nimber = code - first_value_code};
    }

    /// Gathers the options of one position. An option that cannot be looked up at once waits on the
    /// pending stack, as its count of parts and then the parts, and is settled with a batch of
    /// others.
    class Options {
    public:
        Options(GrundySearch& search, Key position, MexSet& seen)
            : search_(search), position_(position), seen_(seen), base_(search.pending_.size()) {}

        bool operator()(Key next) {
            search_.budget_.tick();
            if (search_.table_.is_dense()) {
                if (const std::uint64_t code = search_.table_.find(next); code != 0) {
                    seen_.insert(code);
                    return true;
                }
            }
            search_.table_.prefetch(next);
            search_.pending_.push_back(1);
            search_.pending_.push_back(next);
            return has_room() || settle();
        }

        bool operator()(const Move& move) {
            search_.budget_.tick();
            if (move.ending) {
                if (*move.ending == Outcome::draw) {
                    throw DrawnEnding{position_};
                }
                won_at_once_ = won_at_once_ || *move.ending == Outcome::win;
                return true;
            }
            NimSum sum;
            for (const Key part : move.parts) {
                const std::uint64_t code = search_.table_.find(part);
                if (code == 0) {
                    search_.pending_.push_back(move.parts.size());
                    search_.pending_.insert(search_.pending_.end(), move.parts.begin(),
                                            move.parts.end());
                    return has_room() || settle();
                }
                sum = sum + decode(code);
            }
            insert(sum);
            return true;
        }

        /// Meaningless if the descent is unwinding.
        std::uint64_t finish() {
            if (!won_at_once_ && !search_.descent_.unwinding()) {
                settle();
            }
            search_.pending_.resize(base_);
            return won_at_once_ ? won_at_once_code : seen_.least_absent(first_value_code);
        }

        Marking marking() {
            const CodeTable::Dense table = search_.table_.dense();
            if (table.size == 0 || table.code_bytes > 4) {
                return {};
            }
            const MexSet::Raw seen = seen_.raw(std::bit_ceil(search_.largest_code_) + 1);
            return {.codes = table.codes,
                    .keys = table.size,
                    .code_bytes = table.code_bytes,
                    .code_mask = (std::uint64_t{1} << 8 * table.code_bytes) - 1,
                    .marks = seen.marks,
                    .stamp = seen.stamp};
        }

    private:
        /// A batch hides the latency of a hash table, and gains nothing in an array. Where a move
        /// may win at once, nothing is searched until all the moves have been seen.
        bool has_room() const {
            return (!search_.table_.is_dense() && search_.pending_.size() - base_ < batch) ||
                   search_.rules_.traits().endings;
        }

        void insert(NimSum sum) {
            if (sum.won_at_once == 0) {
                seen_.insert(sum.nimber + first_value_code);
            }
        }

        bool settle() {
            auto& pending = search_.pending_;
            for (std::size_t at = base_; at < pending.size();) {
                NimSum sum;
                for (std::uint64_t parts = pending[at++]; parts > 0; --parts) {
                    const std::uint64_t code = search_.solve(pending[at++]);
                    if (code == 0) {
                        return false;
                    }
                    sum = sum + decode(code);
                }
                insert(sum);
            }
            pending.resize(base_);
            return true;
        }

        GrundySearch& search_;
        Key position_;
        MexSet& seen_;
        std::size_t base_;
        bool won_at_once_ = false;
    };

    /// The position's code, or 0 if the descent is unwinding.
    std::uint64_t solve(Key position) {
        const std::uint64_t code = table_.find(position);
        return code != 0 ? code : expand(position);
    }

    [[gnu::noinline]] std::uint64_t expand(Key position) {
        if (!descent_.enter()) {
            return 0;
        }
        budget_.count_positions();
        if (seen_.size() < descent_.depth()) {
            seen_.reserve(Descent::deepest);  // the sets of the callers must not move
            seen_.emplace_back(budget_);
        }
        MexSet& seen = seen_[descent_.depth() - 1];
        seen.clear();
        Options options(*this, position, seen);
        rules_.moves(position, Player::left, options);
        const std::uint64_t code = options.finish();
        if (!descent_.leave(position)) {
            return 0;
        }
        table_.set(position, code);
        largest_code_ = std::max(largest_code_, code);
        return code;
    }

    Rules& rules_;
    Budget& budget_;
    CodeTable table_;
    std::uint64_t largest_code_ = first_value_code;
    Descent descent_;
    BudgetVector<Key> pending_;
    std::vector<MexSet> seen_;  // one for each depth
};

}  // namespace bouton
