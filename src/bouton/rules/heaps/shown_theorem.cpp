#include "bouton/rules/heaps/shown_theorem.hpp"

#include <fmt/format.h>

#include "bouton/base/wording.hpp"
#include "bouton/heaps/lasker_theorem.hpp"
#include "bouton/heaps/nim_theorem.hpp"
#include "bouton/heaps/shifted_sequence.hpp"
#include "bouton/heaps/take_and_break_theorem.hpp"

namespace bouton::rules {

namespace {

std::unique_ptr<HeapTheorem> theorem_of(const HeapCode& code, bool misere, Budget& budget) {
    if (!code.takes_any) {
        return std::make_unique<TakeAndBreakTheorem>(code.listed, misere, budget);
    }
    return code.listed.most_heaps() == 1 ? std::make_unique<NimTheorem>(misere) : lasker_theorem();
}

std::string finding_of(const HeapCode& code) {
    const TakeAndBreak& listed = code.listed;
    std::string game =
        listed.unequal ? tr("Grundy's game") : tr("the game {}", abridged(listed.identity()));
    if (code.takes_any) {
        game = listed.most_heaps() == 1 ? "Nim" : tr("Lasker's Nim");
    } else if (listed.is_subtraction() && code.shift == 0) {
        return tr("a move subtracts one of {}",
                  abridged(fmt::format("{{{}}}", fmt::join(listed.leaving[1], ", "))));
    }
    return code.shift == 0 ? tr("this is {}", game)
                           : tr("a heap of n is one of n - {} in {}", code.shift, game);
}

}  // namespace

ShownTheorem::ShownTheorem(Program& program, HeapReading reading)
    : HeapTheorem(program.traits().misere),
      program_(program),
      reading_(std::move(reading)),
      shift_(reading_.code.shift),
      plain_(theorem_of(reading_.code, is_misere(), program.heap().budget())) {
    if (shift_ > 0 && plain_->sequence() != nullptr) {
        shifted_.emplace(shifted(*plain_->sequence(), shift_), program.heap().budget());
    }
}

std::string ShownTheorem::reason() const {
    return tr("reading from the code that {}, and by {}", finding_of(reading_.code),
              shifted_ ? shifted_->method() : plain_->reason());
}

Integer ShownTheorem::value_of(const Integer& heap) {
    if (heap < shift_) {
        return 0;
    }
    return shifted_ ? shifted_->value(heap) : plain_->value_of(heap - shift_);
}

std::optional<StatedPeriod> ShownTheorem::stated_period() const {
    std::optional<StatedPeriod> period = plain_->stated_period();
    if (period) {
        period->preperiod += shift_;  // these values rise, so no zero in front follows them
    }
    return period;
}

Integer ShownTheorem::count_twins(const Integer& heap, const Integer& value) {
    Integer twins;
    for (const std::size_t heaps : {0U, 1U}) {
        for (const std::uint64_t taken : reading_.code.listed.leaving[heaps]) {
            const Integer rest = heap - shift_ - taken;
            if ((heaps == 0 ? rest == 0 : rest > 0) && plain_->value_of(rest) == value) {
                twins += spellings(program_, reading_, heap, {rest}).size() - 1;
            }
        }
    }
    return twins;
}

void ShownTheorem::find_options(const Integer& heap, const Integer& value, Options& options) {
    if (heap <= shift_) {
        return;
    }
    Options plain{.most = options.most - options.first.size(), .counts = options.counts};
    plain_->find_options(heap - shift_, value, plain);
    options.count += plain.count;
    if (options.counts && reading_.has_twins) {
        options.count += count_twins(heap, value);
    }
    for (const Heaps& left : plain.first) {
        for (Heaps& parts : spellings(program_, reading_, heap, left)) {
            if (!options.is_full()) {
                options.first.push_back(std::move(parts));
            }
        }
    }
}

std::optional<Heaps> ShownTheorem::some_option(const Integer& heap) {
    const std::optional<Heaps> left =
        heap > shift_ ? plain_->some_option(heap - shift_) : std::nullopt;
    return left ? std::optional(spellings(program_, reading_, heap, *left).at(0)) : std::nullopt;
}

std::string ShownQuotient::method() const {
    return tr("reading from the code that {}, and by {}", finding_of(reading_.code),
              QuotientTheorem::method());
}

}  // namespace bouton::rules
