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

class NativeTier {
public:
    /// `compilation` holds the latest one, which may come from an earlier game.
    NativeTier(Program& program, Codec& codec, Native mode,
               std::unique_ptr<Compilation>& compilation);

    /// Moves the compilation along. Returns whether there is native code to run.
    bool is_ready() {
        return !program_.keeps_state() &&
               (stage_ == Stage::running || (stage_ != Stage::over && advance()));
    }

    /// Call it, with no expansion under way, after the codec has been refitted.
    void follow_codec();

    /// These require is_ready().
    Listing expand(Key position, Player mover, Listener& listener);
    /// From Left's side. Empty if native code gave up.
    std::optional<Score> result(Key position);

    std::vector<Statistic> statistics() const;

private:
    enum class Stage : std::uint8_t { waiting, compiling, running, over };

    bool advance();
    void begin();
    Listing run(Entry entry, Key position, Listener& listener);
    std::string obstacle() const;

    Program& program_;
    Codec& codec_;
    Budget& budget_;
    Native mode_;
    Stage stage_;
    std::optional<Budget::Clock::time_point> next_look_;
    Runtime runtime_;
    Schema schema_;
    Translation translation_;
    std::unique_ptr<Compilation>& compilation_;
    std::array<Entry, entry_names.size()> entries_{};
    std::vector<std::uint64_t> give_ups_;  // by reason
    std::int64_t credit_ = 0;
    std::uint64_t expansions_ = 0;
};

}  // namespace bouton::rules
