// Makes tuned code for one packing, beside a search that has lasted, and again with more unrolling
// if it lasts longer still. It takes the second step at once if that code is short.
//
// BOUTON_TUNING=1 or 2 takes that step before the search goes on, and no other. 0 takes none.
#pragma once

#include <atomic>
#include <deque>

#include "bouton/rules/native/compilation.hpp"
#include "bouton/rules/translator/translation.hpp"

namespace bouton::rules {

class Tuner {
public:
    /// Each step comes so much later than usual.
    Tuner(bool is_wide, Budget::Clock::duration delay);

    /// Moves the work along. Only the thread that owns the program may call it. If tuned code
    /// `is_wanted` already, the first step does not wait.
    void advance(Program& program, const Packing& packing, bool is_wanted);
    /// For any thread. Null while there is none. It lasts as long as the Tuner.
    const NativeCode* best() const { return best_.load(std::memory_order_acquire); }

private:
    struct Build {
        explicit Build(Translation tuned)
            : translation(std::move(tuned)),
              compilation(Compilation::start(translation.c, Compilation::Effort::thorough)) {}

        Translation translation;
        std::unique_ptr<Compilation> compilation;
        NativeCode code;
    };

    void begin(Program& program, const Packing& packing);

    bool is_wide_;
    Budget::Clock::time_point start_;
    std::size_t step_ = 0;
    std::size_t last_step_;
    bool is_forced_ = false;
    bool is_compiling_ = false;
    std::deque<Build> builds_;  // a search may still be within any of them
    std::atomic<const NativeCode*> best_ = nullptr;
};

}  // namespace bouton::rules
