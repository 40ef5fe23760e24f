// Decides when a rule file is compiled, and runs the native code once it is there.
//
// A search starts in bytecode. If it goes on for a moment, the rules are translated for the schema
// that it has found, and compiled meanwhile. Native code that mostly gives up is put aside, and so
// is that of rules that keep state, since it reads a copy of the globals. Tuned code is tried first
// once there is some, and leaves to the quick code whatever it gives up on.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "bouton/game/game.hpp"
#include "bouton/game/native.hpp"
#include "bouton/rules/game/tuner.hpp"
#include "bouton/rules/native/runtime.hpp"

namespace bouton::rules {

/// How a listing of moves ended. After `gave_up` it has to be done again, in the other tier.
enum class Listing : std::uint8_t { finished, gave_up };

class NativeTier {
public:
    /// What a helper thread needs to run the same code. It lasts until the packing changes.
    struct Code {
        NativeCode quick;
        std::size_t reasons = 0;
        bool is_wide = false;
        std::shared_ptr<Tuner> tuner;
    };

    /// `compilation` holds the latest one, which may come from an earlier game.
    NativeTier(Program& program, Codec& codec, Native mode,
               std::unique_ptr<Compilation>& compilation);
    NativeTier(Program& program, Codec& codec, const Code& code);

    /// Empty while it is not yet known what there will be.
    std::optional<Code> code() const;

    /// Moves the compilation along. Returns whether there is native code to run.
    bool is_ready() {
        if (packing_ != codec_.packing()) [[unlikely]] {
            follow_codec();
        }
        return !program_.keeps_state() &&
               (stage_ == Stage::running || ((stage_ != Stage::over || warn_at_) && advance()));
    }

    /// These require is_ready(). The first throws Renumbered to get code with wider numbers.
    Listing expand(Position position, Player mover, Moves& out);
    /// Returns false if native code gave up.
    bool ask(Job job, Position position, Reply& reply) {
        if (tuned_ != nullptr && (*tuned_)[job] != nullptr &&
            runtime_.ask(*tuned_, job, position, reply) == status::finished) {
            return true;
        }
        return ask_quick_code(job, position, reply);
    }
    /// Only tuned code can tell whether the mover wins at once.
    bool ask_for_win(Position position, Player mover, Reply& reply) {
        const Job job = is_right(mover) ? Job::right_wins : Job::left_wins;
        was_asked_for_win_ = true;
        return tuned_ != nullptr && (*tuned_)[job] != nullptr &&
               runtime_.ask(*tuned_, job, position, reply) == status::finished;
    }

    std::vector<Statistic> statistics() const;

private:
    enum class Stage : std::uint8_t { waiting, compiling, running, over };

    void follow_codec();
    bool advance();
    void begin();
    bool is_right(Player mover) const {
        return mover == Player::right && program_.traits().has_two_rules();
    }
    void consider_widening();
    void start_tuning();
    void look_for_tuned_code();
    bool ask_quick_code(Job job, Position position, Reply& reply);
    /// Whether a status is that of code that did its job. It notes the reason if not.
    bool is_done(int ended);
    std::string obstacle() const;

    Program& program_;
    Codec& codec_;
    Budget& budget_;
    Native mode_;
    Stage stage_;
    std::optional<Budget::Clock::time_point> next_look_;
    std::optional<Budget::Clock::time_point> warn_at_;  // that the compiler has failed
    Runtime runtime_;
    std::shared_ptr<const Packing> packing_;
    Translation translation_;
    std::unique_ptr<Compilation> none_;
    std::unique_ptr<Compilation>& compilation_ = none_;
    Budget::Clock::duration delay_{};  // of each translation
    bool is_wide_ = false;
    bool was_asked_for_win_ = false;
    NativeCode quick_;
    std::shared_ptr<Tuner> tuner_;
    const NativeCode* tuned_ = nullptr;
    std::int64_t until_look_ = 0;  // in expansions
    std::int64_t tuned_credit_ = 0;
    std::uint64_t tuned_expansions_ = 0;
    std::vector<std::uint64_t> give_ups_;  // by reason
    std::int64_t credit_ = 0;
    std::uint64_t expansions_ = 0;
};

}  // namespace bouton::rules
