// Tries the rules on small positions. A fault, a limit, or work past a small allowance is
// no error here: it only means that the position will not do.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bouton/game/game.hpp"
#include "bouton/patterns/meter.hpp"

namespace bouton::choosing {

/// A value for each word of a position.
using Words = std::vector<Literal>;

struct Sight {
    /// Each part that a move of either player leaves, as its fields.
    std::vector<Words> next;
    std::size_t moves = 0;
    /// How many of the moves do not end the game.
    std::size_t going_on = 0;
};

class Probe {
public:
    /// With `as_fields`, words give the fields even where the rules have a start().
    Probe(Family& family, Settings settings, bool as_fields, Meter& meter);

    const Settings& settings() const { return settings_; }
    /// Opens the game anew. Returns whether that could be done; if not, nothing can be seen.
    bool open(Settings settings);

    /// The moves of a position, or empty if it will not do.
    std::optional<Sight> look(const Words& words);
    /// Whether the last look came to nothing for want of steps, rather than by a fault.
    bool ran_out() const { return ran_out_; }
    bool goes_on(const Words& words) { return look(words).value_or(Sight()).going_on > 0; }

    /// Visits the first few dozen positions that play reaches from these, each with its moves.
    /// Requires words that are fields.
    void explore(std::vector<Words> starts,
                 const std::function<void(const Words&, const Sight&)>& visit);

private:
    Family& family_;
    Settings settings_;
    bool as_fields_;
    Meter& meter_;
    Game* game_ = nullptr;
    /// So many more looks may run out of steps. After that, nothing can be seen.
    int patience_ = 64;
    bool ran_out_ = false;
};

}  // namespace bouton::choosing
