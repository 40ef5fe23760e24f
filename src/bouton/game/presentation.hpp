// How people see a game: the words of its positions, their pictures, and the names of its moves.
#pragma once

#include <functional>

#include "bouton/base/wording.hpp"
#include "bouton/game/figure.hpp"
#include "bouton/game/move_name.hpp"
#include "bouton/game/solver.hpp"
#include "bouton/text/diagram.hpp"

namespace bouton {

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

struct BoardSize {
    std::string size;     ///< "3x4".
    std::string letters;  ///< What a cell may hold, or "" for the game's usual choice.
};

/// Gives the next board, or nothing after the last. It must not outlive its game.
using BoardStream = std::function<std::optional<std::string>()>;

class Presentation : public Pinned {
public:
    virtual ~Presentation() = default;

    /// It is English, since checkpoints hold it: a name, and perhaps details after that.
    virtual std::string title() const = 0;
    /// In the language of the request.
    std::string shown_title(bool is_misere = false) const;
    /// For a partizan game.
    virtual std::string player_name(Player player) const {
        return player == Player::left ? tr("Left") : tr("Right");
    }

    /// The parts of the position that a user's words give. Throws InputError.
    virtual std::vector<Literal> read_position(const std::vector<std::string>& words) = 0;
    /// The same, for words that give the position itself where a game would build it from them.
    virtual std::vector<Literal> read_fields(const std::vector<std::string>& words) {
        return read_position(words);
    }
    /// The same, for the text of one game in a .test file, which is never the name of a file.
    virtual std::vector<Literal> read_text(const std::string& text) {
        return read_position({text});
    }
    /// Of read_position(), or of read_fields().
    virtual Signature signature(bool /*of_fields*/) { return {}; }
    /// Every legal board of a size, up to symmetry. Throws InputError.
    virtual BoardStream all_boards(const BoardSize& size);

    /// read_fields() takes it back.
    virtual std::string describe(const State& state) = 0;
    /// Lines that show the position, if its text is hard to take in.
    virtual std::vector<std::string> draw(const State& /*state*/) { return {}; }
    virtual std::optional<Diagram> diagram(const Literal& /*part*/) { return std::nullopt; }
    virtual Figure figure(const Literal& part) {
        std::optional<Diagram> board = diagram(part);
        return {.shape = board ? Figure::Shape::board : Figure::Shape::plain,
                .board = std::move(board)};
    }
    /// In a sum of different games, the part as its own game has it.
    virtual Literal bare(const Literal& part) const { return part; }

    virtual MoveName name_of(const State& state, const Play& play) = 0;
    /// With those of any other moves that lead to the same option.
    virtual std::vector<MoveName> names_of(const State& state, const Play& play) {
        return {name_of(state, play)};
    }
    /// The name in English, such as "take 2 from heap 1, leaving 1 4 5".
    std::string describe_move(const State& state, const Play& play) {
        return in_words(name_of(state, play));
    }

    /// Lines that teach why the answer is what it is. They show no more than `most` moves.
    /// Empty where the game has nothing to add to a list of its moves and their values.
    virtual std::vector<std::string> explain(const State& /*state*/, Solver& /*solver*/,
                                             std::size_t /*most*/) {
        return {};
    }
};

}  // namespace bouton
