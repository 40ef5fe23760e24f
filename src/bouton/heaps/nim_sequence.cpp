#include "bouton/heaps/nim_sequence.hpp"

#include <algorithm>
#include <limits>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t endless = std::numeric_limits<std::int64_t>::max();
constexpr std::uint64_t fewest_observed = 2000;
constexpr std::uint64_t turns_observed = 32;

Profile::Rare rare_heaps_of(const ValueArray& values, const TakeAndBreak& rules, Budget& budget) {
    Census census(budget);
    census.update(values);
    Profile::Rare rare{.space = census.best_space(rules)};
    rare.heaps = census.rare_heaps(rare.space);
    for (std::uint32_t value = 0; value < census.bound(); ++value) {
        const auto has_some = [&](std::size_t parity) {
            return rare.space.is_rare(parity, value) && census.count(value, parity) != 0;
        };
        if (has_some(0) || has_some(1)) {
            rare.values.push_back(value);
        }
    }
    values.visit([&](auto known) {
        for (std::uint64_t seen = 0; seen < rare.heaps;) {
            ++rare.last_heap;
            seen += rare.space.is_rare(rare.last_heap, known[rare.last_heap]) ? 1U : 0U;
        }
    });
    return rare;
}

}  // namespace

Recurrence Recurrence::of(const TakeAndBreak& rules) {
    return {.identity = rules.identity(),
            .engine =
                [&rules](ValueArray& values, Budget& budget) {
                    switch (rules.most_heaps()) {
                        case 2: return split_engine(rules, values, budget);
                        case 3: return three_way_engine(rules, values, budget);
                        default: return whole_heap_engine(rules, values, budget);
                    }
                },
            .prove = [&rules](const ValueArray& values,
                              Budget& budget) { return prove_period(rules, values, budget); },
            .shortest_proof = rules.most_taken(),
            .may_outrun_proof = rules.most_heaps() == 3};
}

void NimSequence::keep_in(const std::string& path) {
    Checkpoint checkpoint(path, recurrence_.identity);
    if (!checkpoint.load(values_)) {
        checkpoint.save(values_);  // so that a bad path is found now
    }
    checkpoint_ = std::move(checkpoint);
    saved_ = values_.size();
    budget_.count_positions(saved_);
    next_save_ = Budget::Clock::now() + 1s;
}

void NimSequence::extend(const Integer& count) {
    if (proof_ || count <= values_.size()) {
        return;
    }
    budget_.require_memory(
        recurrence_.prove ? std::min<Integer>(count, recurrence_.shortest_proof) : count,
        tr("the table of values"));
    try {
        compute(count.is_small() ? static_cast<std::uint64_t>(count.small()) : endless);
    } catch (...) {
        engine_.reset();
        save();
        throw;
    }
    // Values that come a few at a time are not worth a save each.
    if (!std::exchange(has_extended_, true) || proof_ || values_.size() - saved_ > saved_ / 1024) {
        save();
    }
}

void NimSequence::compute(std::uint64_t count) {
    while (values_.size() < count) {
        // A proof saves little when the end is near, so it is then tried less often.
        const std::uint64_t next_try =
            tried_at_ + 64 + (count / 16 > tried_at_ ? tried_at_ / 8 : 3 * tried_at_);
        if (values_.size() >= next_try) {
            if (try_proof()) {
                return;
            }
            if (!budget_.has_room(count - values_.size()) && is_beyond_proof()) {
                throw LimitError(tr(
                    "the values follow a pattern that no theorem here proves, and the heap is too "
                    "large to reach without one within the memory limit, --max-memory. `bouton "
                    "period` shows the pattern."));
            }
            continue;
        }
        if (!engine_) {
            engine_ = recurrence_.engine(values_, budget_);
        }
        const std::uint64_t before = values_.size();
        engine_->step(recurrence_.prove ? std::min(count, next_try) : count);
        budget_.count_positions(values_.size() - before);
        if (checkpoint_ && Budget::Clock::now() >= next_save_) {
            save();
        }
    }
}

bool NimSequence::try_proof() {
    if (!proof_ && recurrence_.prove && tried_at_ != values_.size()) {
        proof_ = recurrence_.prove(values_, budget_);
    }
    tried_at_ = values_.size();
    if (proof_) {
        engine_.reset();
    }
    return proof_.has_value();
}

bool NimSequence::is_beyond_proof() const {
    if ((recurrence_.prove && !recurrence_.may_outrun_proof) || values_.size() < fewest_observed) {
        return false;
    }
    const std::optional<Period> seen = observe_period(values_, true, budget_);
    return seen && (seen->saltus != 0 || !recurrence_.prove) &&
           turns_observed * (seen->preperiod + seen->period) <= values_.size();
}

/// Saving takes at most a twentieth of the time.
void NimSequence::save() {
    if (checkpoint_ && saved_ != values_.size()) {
        const Budget::Clock::time_point began = Budget::Clock::now();
        checkpoint_->save(values_);
        saved_ = values_.size();
        const Budget::Clock::duration took = Budget::Clock::now() - began;
        next_save_ = began + std::max<Budget::Clock::duration>(1s, 20 * took);
    }
}

Integer NimSequence::value(const Integer& heap) {
    extend(heap + 1);
    if (!proof_ || heap < values_.size()) {
        return values_[static_cast<std::uint64_t>(heap.small())];
    }
    const Period& period = proof_->period;
    const auto [turns, place] = divmod(heap - period.preperiod, period.period);
    return turns * period.saltus +
           values_[period.preperiod + static_cast<std::uint64_t>(place.small())];
}

std::string NimSequence::method() const {
    return proof_ ? proof_->method : tr("computing the Grundy value of each smaller heap");
}

Profile profile_of(const ValueArray& values, const TakeAndBreak* rules, Budget& budget) {
    Profile profile;
    values.visit([&](auto known) {
        const auto largest = std::ranges::max(known);
        profile.largest = largest;
        profile.largest_at =
            static_cast<std::uint64_t>(std::ranges::find(known, largest) - known.begin());
    });
    if (rules != nullptr && rules->most_heaps() == 2) {
        profile.rare = rare_heaps_of(values, *rules, budget);
    }
    return profile;
}

}  // namespace bouton
