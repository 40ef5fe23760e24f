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
#include <memory>
#include <span>
#include <vector>

#include "bouton/base/budget.hpp"
#include "bouton/search/tables/code_table.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/search/minimax/descent.hpp"
#include "bouton/search/cycles/lookout.hpp"
#include "bouton/search/dense/mark_run.hpp"
#include "bouton/search/dense/mex_set.hpp"
#include "bouton/search/dense/run_memory.hpp"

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
    GrundySearch(Rules& rules, Budget& budget, Lookout& lookout)
        : rules_(rules),
          budget_(budget),
          lookout_(lookout),
          table_(budget),
          descent_(budget),
          pending_(&budget),
          runs_(budget) {}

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
    static constexpr std::size_t batch = 12;
    static constexpr std::uint64_t longest_stretch = 1 << 20;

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
            if (const std::uint64_t code = search_.table_.find(next); code != 0) {
                seen_.insert(code);
                return true;
            }
            wait_for(next);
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

        bool all(std::span<const Key> options) {
            search_.budget_.tick(std::ssize(options));
            const std::size_t before = search_.pending_.size();
            search_.table_.find_each(options, [&](Key next, std::uint64_t code) {
                if (code != 0) {
                    seen_.insert(code);
                } else {
                    wait_for(next);
                }
            });
            if (search_.pending_.size() > before && is_farther(options.back(), options.front())) {
                for (std::size_t i = before + 1, j = search_.pending_.size() - 1; i < j;
                     i += 2, j -= 2) {
                    std::swap(search_.pending_[i], search_.pending_[j]);
                }
            }
            return has_room() || settle();
        }

        bool all(Run run) {
            const Key last = run.first[0] + (run.count - 1) * run.step[0];
            if (run.parts == 1 && is_farther(last, run.first[0])) {
                run = {.count = run.count, .first = {last}, .step = {0 - run.step[0]}};
            }
            if (run.parts == 1 && run.count >= RunMemory::shortest) {
                seen_.insert_all(search_.runs_.take(run, search_.table_));
            }
            while (run.count > 0) {
                search_.budget_.tick(
                    static_cast<std::int64_t>(mark_run(marking(), run, longest_stretch) / 8));
                if (run.count > 0) {
                    if (!(run.parts == 1 ? (*this)(run.first[0])
                                         : (*this)(Move{.parts = run.first}))) {
                        return false;
                    }
                    run.advance(1);
                }
            }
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
        /// Searching one option tends to settle the next ones, so only a few wait. Where a move may
        /// win at once, nothing is searched until all the moves have been seen.
        bool has_room() const {
            return search_.pending_.size() - base_ < batch || search_.rules_.traits().endings;
        }

        /// The option that differs most tends to be nearest the end of play. Starting there keeps
        /// the search shallow, as filling in a table from its corner does.
        bool is_farther(Key option, Key other) const {
            const auto distance = [&](Key key) {
                return std::max(key, position_) - std::min(key, position_);
            };
            return distance(option) > distance(other);
        }

        void wait_for(Key next) {
            search_.pending_.push_back(1);
            search_.pending_.push_back(next);
        }

        void insert(NimSum sum) {
            if (sum.won_at_once == 0) {
                seen_.insert(sum.nimber + first_value_code);
            }
        }

        [[gnu::always_inline]] bool settle() {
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
        if (lookout_.is_due()) [[unlikely]] {
            lookout_.look(position, descent_.length());
        }
        if (seen_.size() < descent_.depth()) {
            seen_.push_back(std::make_unique<MexSet>(budget_));
        }
        MexSet& seen = *seen_[descent_.depth() - 1];
        seen.clear();
        Options options(*this, position, seen);
        rules_.moves(position, Player::left, options);
        const std::uint64_t code = options.finish();
        if (!descent_.leave(position)) {
            return 0;
        }
        table_.set(position, code);
        if (code > largest_code_) {
            // A large value takes many options, and then an expansion costs too much to do twice.
            largest_code_ = code;
            descent_.deepen(8 * code);
        }
        return code;
    }

    Rules& rules_;
    Budget& budget_;
    Lookout& lookout_;
    CodeTable table_;
    std::uint64_t largest_code_ = first_value_code;
    Descent descent_;
    BudgetVector<Key> pending_;
    RunMemory runs_;
    std::vector<std::unique_ptr<MexSet>> seen_;  // one for each depth
};

}  // namespace bouton
