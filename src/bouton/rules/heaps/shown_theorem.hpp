// The theorem of the heap game that a rule file was shown to be, in the file's own terms: its
// numbering of the heaps, and its way of writing each move.
#pragma once

#include <memory>

#include "bouton/heaps/nim_sequence.hpp"
#include "bouton/rules/heaps/heap_reading.hpp"

namespace bouton::rules {

class ShownTheorem final : public HeapTheorem {
public:
    /// Requires a reading of that program.
    ShownTheorem(Program& program, HeapReading reading);

    /// Whether a negative number is known to have no moves. No other may be asked about.
    bool is_spent(const Integer& negative) const { return reading_.negatives.contains(negative); }

    std::string reason() const override;
    Integer value_of(const Integer& heap) override;
    void find_options(const Integer& heap, const Integer& value, Options& options) override;
    std::optional<Heaps> some_option(const Integer& heap) override;

    std::optional<StatedPeriod> stated_period() const override;
    NimSequence* sequence() override { return shifted_ ? &*shifted_ : plain_->sequence(); }
    const TakeAndBreak* code() const override { return shifted_ ? nullptr : plain_->code(); }

private:
    std::string finding() const;
    /// Of a move as the plain theorem gives it.
    std::vector<Heaps> spellings_of(const Integer& heap, Heaps left);
    Integer count_twins(const Integer& heap, const Integer& value);

    Program& program_;
    HeapReading reading_;
    std::uint64_t shift_;
    std::unique_ptr<HeapTheorem> plain_;
    std::optional<NimSequence> shifted_;
};

}  // namespace bouton::rules
