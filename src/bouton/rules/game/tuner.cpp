#include "bouton/rules/game/tuner.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace bouton::rules {

namespace {

struct TuningStep {
    std::chrono::milliseconds after;
    std::size_t unrolling;
};

constexpr std::array tuning_steps{TuningStep{std::chrono::milliseconds(50), 600},
                                  TuningStep{std::chrono::milliseconds(1000), 3000}};

/// Code of the last step that is no longer than this compiles in about a fifth of a second.
constexpr std::ptrdiff_t few_tuned_lines = 1700;

}  // namespace

Tuner::Tuner(bool is_wide, Budget::Clock::duration delay)
    : is_wide_(is_wide), start_(Budget::Clock::now() + delay), last_step_(tuning_steps.size()) {
    const char* const variable = std::getenv("BOUTON_TUNING");
    if (const std::string_view forced = variable != nullptr ? variable : "";
        forced == "0" || forced == "1" || forced == "2") {
        last_step_ = static_cast<std::size_t>(forced[0] - '0');
        step_ = std::max<std::size_t>(last_step_, 1) - 1;
        is_forced_ = true;
    }
}

void Tuner::begin(Program& program, const Packing& packing) {
    Budget& budget = program.heap().budget();
    try {
        const auto translate_for = [&](std::size_t step) {
            return translate(program, packing,
                             {.is_wide = is_wide_, .unrolling = tuning_steps[step].unrolling});
        };
        const std::size_t step = step_++;
        Translation translation = translate_for(last_step_ - 1);
        if (step_ == last_step_ || (!translation.c.empty() &&
                                    std::ranges::count(translation.c, '\n') <= few_tuned_lines)) {
            step_ = last_step_;
        } else {
            translation = translate_for(step);
        }
        is_compiling_ = !translation.c.empty() &&
                        (builds_.empty() || builds_.back().translation.c != translation.c);
        if (is_compiling_) {
            builds_.emplace_back(std::move(translation));
        }
    } catch (const LimitError&) {
        budget.poll();  // if it was only memory, the search does without
    }
}

void Tuner::advance(Program& program, const Packing& packing, bool is_wanted) {
    if (!is_compiling_ && step_ < last_step_ &&
        (is_forced_ || (is_wanted && step_ == 0) ||
         Budget::Clock::now() - start_ >= tuning_steps[step_].after)) {
        begin(program, packing);
    }
    while (is_compiling_ && is_forced_ && !builds_.back().compilation->is_over()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        program.heap().budget().poll();
    }
    if (is_compiling_ && builds_.back().compilation->is_over()) {
        is_compiling_ = false;
        Build& build = builds_.back();
        build.code = {.entries = build.compilation->entries(),
                      .constants = build.translation.constants->words.data(),
                      .takes_words = build.translation.takes_words};
        if (build.compilation->failure().empty()) {
            best_.store(&build.code, std::memory_order_release);
        }
    }
}

}  // namespace bouton::rules
