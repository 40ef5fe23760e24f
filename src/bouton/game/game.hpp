// A whole game with its types erased: all that the layers above the games ever see.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bouton/text/diagram.hpp"
#include "bouton/base/error.hpp"
#include "bouton/base/integer.hpp"
#include "bouton/text/literal.hpp"
#include "bouton/game/outcome.hpp"
#include "bouton/game/player.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/game/target.hpp"

namespace bouton {

/// A sum of positions, and whose turn it is.
struct State {
    std::vector<Literal> parts;
    Player mover = Player::left;

    friend bool operator==(const State&, const State&) = default;
};

/// A move in a State.
struct Play {
    std::size_t part = 0;
    std::vector<Literal> into;      ///< What takes the place of that part.
    std::optional<Outcome> ending;  ///< It ends the whole game, with this result for the mover.
    Integer points;
    bool again = false;
};

/// Requires a play that is not an ending.
State after(State state, const Play& play);

/// The moves of a State, sorted out. Equal options of one part count once.
struct Choices {
    Integer winning;
    /// How many keep the best result: the score, the win or the draw. 0 where all of them lose.
    Integer best;
    std::vector<Play> first_best;
};

/// The question has no answer in this game. The message says why, and what to ask instead.
class Unanswerable : public InputError {
public:
    using InputError::InputError;
};

/// The end of a game under best play, when the winner hurries and the loser delays.
struct Finish {
    Outcome outcome = Outcome::draw;
    std::uint64_t plies = 0;  ///< 0 for a draw.
};

class Forms;
enum class Form : std::uint32_t;

/// A canonical form, and the store that it is in.
struct Valued {
    Forms& forms;
    Form form;
};

/// One method of answering for one game. It keeps what it learns from one State to the next.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Completes "Proved by ...", for the questions that it has answered so far.
    virtual std::string method() const = 0;

    /// How many positions its tables hold.
    virtual std::uint64_t stored() const { return 0; }

    /// Whether it can find that for this State, and for all that it leads to. What it says of the
    /// win holds for the moves too. A search covers everything.
    virtual bool covers(const State& /*state*/, Target /*target*/) { return true; }

    /// A hint that these are about to be asked about.
    virtual void prepare(std::span<const State> /*states*/) {}

    virtual Outcome outcome(const State& state) = 0;
    /// Lists no more than `most` of the best moves.
    virtual Choices choices(const State& state, std::size_t most) = 0;
    /// A move that keeps the best result, or any move where all of them lose.
    virtual std::optional<Play> best_play(const State& state) = 0;

    /// Requires Traits::has_grundy_values().
    virtual Integer grundy(const State& state);
    /// Requires a partizan game with Traits::has_values(). It lasts until the next question.
    virtual Valued value(const State& state);
    /// Requires Traits::scoring.
    virtual Score score(const State& state);
    /// These two require a search, and a game that is not for points.
    virtual Finish finish(const State& state);
    virtual std::optional<Play> fastest_play(const State& state);

    /// In a scoring game, the mover's and the opponent's own totals after best_play() to the end.
    /// Empty if a forced win or loss makes them meaningless.
    virtual std::optional<std::array<Integer, 2>> totals(const State& state);
};

/// What the words of a position stand for.
struct Signature {
    std::vector<std::string> names;
    /// The one name is a sequence, and bare numbers are its entries. If not, several are a sum.
    bool takes_entries = false;
    /// How many of the last names may be left out.
    std::size_t optional = 0;
    /// The position is built from these by the rules' own code.
    bool is_built = false;
    /// The names for which a bare number is a string of digits.
    std::vector<std::string> strings;

    std::size_t required() const { return names.size() - optional; }
};

struct Statistic {
    std::string name;
    std::string value;
};

struct BoardSize {
    std::string size;     ///< "3x4".
    std::string letters;  ///< What a cell may hold, or "" for the game's usual choice.
};

/// Gives the next board, or nothing after the last. It must not outlive its game.
using BoardStream = std::function<std::optional<std::string>()>;

/// The rules of a game, with their parameters set.
class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    virtual std::string title() const = 0;
    virtual Traits traits() const = 0;

    /// The parts of the position that a user's words give. Throws InputError.
    virtual std::vector<Literal> read_position(const std::vector<std::string>& words) = 0;
    /// The same, for words that give the position itself where a game would build it from them.
    virtual std::vector<Literal> read_fields(const std::vector<std::string>& words) {
        return read_position(words);
    }

    /// Of read_position(), or of read_fields().
    virtual Signature signature(bool /*of_fields*/) { return {}; }
    /// The named values that the rules define, and the value of one. That is empty if it is no
    /// literal.
    virtual std::vector<std::string> constant_names() const { return {}; }
    virtual std::optional<Literal> constant(std::string_view /*name*/) const {
        return std::nullopt;
    }

    /// The first `most` moves, in the order of the rules.
    virtual std::vector<Play> plays(const State& state, std::size_t most) = 0;

    /// The closed form, or null where there is none.
    virtual Solver* theorem() { return nullptr; }
    /// Uses the rules alone.
    virtual Solver& search() = 0;
    /// The theorem if it covers this, and otherwise null.
    virtual Solver* theorem_for(const State& state, Target target);

    virtual std::string describe(const State& state) = 0;
    /// Lines that show the position, if its text is hard to take in.
    virtual std::vector<std::string> draw(const State& /*state*/) { return {}; }
    virtual std::optional<Diagram> diagram(const Literal& /*part*/) { return std::nullopt; }
    /// Every legal board of a size, up to symmetry. Throws InputError.
    virtual BoardStream all_boards(const BoardSize& size);
    /// An order such as "take 2 from heap 1, leaving 1 4 5".
    virtual std::string describe(const State& state, const Play& play) = 0;
    /// For a partizan game.
    virtual std::string player_name(Player player) const;
    /// Lines that teach why the answer is what it is. They show no more than `most` moves.
    /// Empty where the game has nothing to add to a list of its moves and their values.
    virtual std::vector<std::string> explain(const State& state, Solver& solver, std::size_t most);

    /// How the work so far was done.
    virtual std::vector<Statistic> statistics() const { return {}; }
};

/// Names of parameters, and their values as a user would type them.
using Settings = std::vector<std::pair<std::string, std::string>>;

/// A game whose parameters are still to be set.
class Family {
public:
    Family() = default;
    Family(const Family&) = delete;
    Family& operator=(const Family&) = delete;
    virtual ~Family() = default;

    virtual std::vector<std::string> parameters() const = 0;
    /// The game lasts until the next call. Throws InputError.
    virtual Game& open(const Settings& settings) = 0;
};

}  // namespace bouton
