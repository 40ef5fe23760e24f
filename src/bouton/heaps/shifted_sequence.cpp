#include "bouton/heaps/shifted_sequence.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bouton {

namespace {

class ShiftEngine final : public Engine {
public:
    ShiftEngine(NimSequence& plain, std::uint64_t shift, ValueArray& values)
        : plain_(plain), shift_(shift), values_(values) {}

    void step(std::uint64_t wanted) override {
        const std::uint64_t end = std::min(wanted, values_.size() + values_in_a_step);
        plain_.extend(end);
        while (values_.size() < end) {
            values_.push_back(static_cast<std::uint32_t>(
                plain_.known(std::max<std::uint64_t>(values_.size(), shift_) - shift_)));
        }
    }

private:
    static constexpr std::uint64_t values_in_a_step = 1 << 16;

    NimSequence& plain_;
    std::uint64_t shift_;
    ValueArray& values_;
};

std::optional<Proof> shifted_proof(NimSequence& plain, std::uint64_t shift,
                                   const ValueArray& values) {
    plain.extend(values.size());
    std::optional<Proof> proof = plain.try_proof() ? plain.proof() : std::nullopt;
    if (!proof || values.size() < shift + proof->period.preperiod + proof->period.period) {
        return std::nullopt;
    }
    Period& period = proof->period;
    period.preperiod += shift;
    // The zeros in front may follow the period too.
    while (period.preperiod > 0 && values[period.preperiod - 1] + period.saltus ==
                                       values[period.preperiod - 1 + period.period]) {
        --period.preperiod;
    }
    return proof;
}

}  // namespace

Recurrence shifted(NimSequence& plain, std::uint64_t shift) {
    Recurrence recurrence = plain.recurrence();
    recurrence.identity += fmt::format(" shifted by {}", shift);
    recurrence.engine = [&plain, shift](ValueArray& values, Budget& /*budget*/) {
        return std::make_unique<ShiftEngine>(plain, shift, values);
    };
    recurrence.prove = [&plain, shift](const ValueArray& values, Budget& /*budget*/) {
        return shifted_proof(plain, shift, values);
    };
    return recurrence;
}

}  // namespace bouton
