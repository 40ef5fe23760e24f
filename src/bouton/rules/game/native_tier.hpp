// Decides when a rule file is compiled, and runs the native code once it is there.
//
// A search starts in bytecode. If it goes on for a moment, the rules are translated for the schema
// that it has found, and compiled meanwhile. Native code that mostly gives up is put aside, and so
// is that of rules that keep state, since it reads a copy of the globals.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "bouton/game/game.hpp"
#include "bouton/game/native.hpp"
#include "bouton/rules/native/compilation.hpp"
#include "bouton/rules/native/runtime.hpp"
#include "bouton/rules/translator/translation.hpp"

namespace bouton::rules {

/// How a listing of moves ended. After `gave_up` it has to be done again, in the other tier.
enum class Listing : std::uint8_t { finished, gave_up };

class NativeTier {
public:
    /// What a helper thread needs to run the same code. It lasts until the packing changes.
    struct Code {
        std::array<Entry, entry_names.size()> entries{};
        const std::int64_t* constants = nullptr;  ///< Unused if there are no entries.
        std::size_t reasons = 0;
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
               (stage_ == Stage::running || (stage_ != Stage::over && advance()));
    }

    /// These require is_ready().
    Listing expand(Position position, Player mover, Moves& out);
    /// From Left's side. Empty if native code gave up.
    std::optional<Score> result(Position position);

    std::vector<Statistic> statistics() const;

private:
    enum class Stage : std::uint8_t { waiting, compiling, running, over };

    void follow_codec();
    bool advance();
    void begin();
    Listing run(Entry entry, Position position, Moves& out);
    std::string obstacle() const;

    Program& program_;
    Codec& codec_;
    Budget& budget_;
    Native mode_;
    Stage stage_;
    std::optional<Budget::Clock::time_point> next_look_;
    Runtime runtime_;
    std::shared_ptr<const Packing> packing_;
    Translation translation_;
    std::unique_ptr<Compilation> none_;
    std::unique_ptr<Compilation>& compilation_ = none_;
    std::array<Entry, entry_names.size()> entries_{};
    std::vector<std::uint64_t> give_ups_;  // by reason
    std::int64_t credit_ = 0;
    std::uint64_t expansions_ = 0;
};

}  // namespace bouton::rules
