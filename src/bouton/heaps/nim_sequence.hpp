// The Grundy values of a heap game: computed as far as they are needed, or until a period is
// proved.
//
// Invariant: whatever is thrown, the values so far are right, and the work can go on from them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bouton/heaps/checkpoint.hpp"
#include "bouton/heaps/engine.hpp"
#include "bouton/heaps/period.hpp"
#include "bouton/heaps/splits/sparse_space.hpp"

namespace bouton {

/// What a game's sequence is made from.
struct Recurrence {
    /// Equal for two games only if their values are. It names the game in a checkpoint.
    std::string identity;
    std::function<std::unique_ptr<Engine>(ValueArray&, Budget&)> engine;
    /// Null if no theorem could prove a period.
    std::function<std::optional<Proof>(const ValueArray&, Budget&)> prove;
    /// No proof takes fewer values.
    std::uint64_t shortest_proof = 0;
    /// Whether the values may rise for ever in a way that `prove` misses.
    bool may_outrun_proof = false;

    /// The rules must outlive the result.
    static Recurrence of(const TakeAndBreak& rules);
};

class NimSequence {
public:
    NimSequence(Recurrence recurrence, Budget& budget)
        : recurrence_(std::move(recurrence)), budget_(budget), values_(budget) {}

    const Recurrence& recurrence() const { return recurrence_; }
    const ValueArray& values() const { return values_; }
    const std::optional<Proof>& proof() const { return proof_; }

    /// Takes up the values in the file if it exists, and from now on saves them there: every few
    /// seconds, and whenever the work stops. Requires that there are none yet. Throws InputError.
    void keep_in(const std::string& path);
    bool is_kept() const { return checkpoint_.has_value(); }

    /// Returns once there are `count` values, or a proof. Throws LimitError at once if neither can
    /// fit in memory.
    void extend(const Integer& count);
    /// Whether the values so far prove a period.
    bool try_proof();
    /// Whether they have long followed a pattern that `prove` has no way to confirm.
    bool is_beyond_proof() const;

    Integer value(const Integer& heap);
    /// Requires a heap that extend() has passed, and a value that fits.
    std::uint64_t known(std::uint64_t heap) const {
        return proof_ ? proof_->period.value(values_, heap) : values_[heap];
    }

    /// Completes "Proved by ...".
    std::string method() const;

private:
    void compute(std::uint64_t count);
    void save();

    Recurrence recurrence_;
    Budget& budget_;
    ValueArray values_;
    std::unique_ptr<Engine> engine_;
    std::optional<Proof> proof_;
    std::uint64_t tried_at_ = 0;

    std::optional<Checkpoint> checkpoint_;
    std::uint64_t saved_ = 0;
    bool has_extended_ = false;
    Budget::Clock::time_point next_save_;
};

/// What researchers record of a nim-sequence that has shown no period.
struct Profile {
    struct Rare {
        SparseSpace space;
        std::uint64_t heaps = 0;  ///< From 1 on.
        std::uint64_t last_heap = 0;
        std::vector<std::uint32_t> values;  ///< That rare heaps have, rising.
    };

    std::uint32_t largest = 0;
    std::uint64_t largest_at = 0;  ///< The first such heap.
    /// In the best sparse space, for a game that splits heaps in two.
    std::optional<Rare> rare;
};

/// `rules` may be null. Requires some values. O(n).
Profile profile_of(const ValueArray& values, const TakeAndBreak* rules, Budget& budget);

}  // namespace bouton
