// A game between a person and the solver. A move is known by its index among the position's moves.
#pragma once

#include <memory>
#include <optional>

#include "bouton/api/certificate.hpp"
#include "bouton/game/figure.hpp"
#include "bouton/game/move_name.hpp"
#include "bouton/text/literal.hpp"

namespace bouton {

struct Scene {
    struct Part {
        Literal position;
        std::size_t origin = 0;  ///< The part of the opening that it comes from.
    };
    struct Turn {
        std::string typed;  ///< What names it again in a match with the same request.
        bool is_yours = false;
        MoveName name;
        Player player = Player::left;
        std::size_t origin = 0;  ///< Of the part that it was made in.
    };

    std::string game;
    std::string position;
    std::vector<std::string> picture;
    std::vector<Part> parts;
    std::string your_name;  ///< "Left" or "Alice"; or "" in an impartial game.
    bool is_your_turn = false;
    std::vector<Turn> turns;
    std::size_t moves = 0;
    bool has_all_moves = true;         ///< Or there are more, which are too many to list.
    std::optional<std::string> lead;   ///< In a game for points: yours less the solver's.
    std::optional<Outcome> result;     ///< For you, once the game is over.
    bool is_certified = false;         ///< The solver plays by a certificate.
    std::vector<std::string> players;  ///< Left's name and Right's, unless the game is impartial.
    bool has_misere_variant = false;
};

struct DrawnPart {
    Figure figure;
    std::string text;
    bool is_summand = false;  ///< Of a sum of different games. Its text then names its game.
};

struct MoveOption {
    MoveName name;
    std::size_t part = 0;
    std::vector<Literal> into;
    std::vector<Literal> bare;  ///< The same, as the part's own game has them.
    /// The cells of the name, and of any other move to the same option.
    std::vector<std::vector<std::size_t>> ways;
};

/// For the mover, with best play after it. The score is the final one.
struct Worth {
    Outcome outcome = Outcome::draw;
    std::optional<std::string> score;
    std::optional<std::string> grundy;  ///< Of what it leaves.
};

/// The first of your moves that made the result worse, or failing that the score.
struct Blunder {
    std::size_t turn = 0;
    MoveName played;
    MoveName better;
    Outcome had = Outcome::win;
    std::optional<std::string> points;  ///< That it lost, if the result stayed the same.
};

/// A call may throw InputError, LimitError or Interrupted, and then the game stands as it did.
class Match {
public:
    enum class TimeLimit : std::uint8_t { for_each_call, for_all_calls };

    /// If the certificate is about this game, the solver plays by it as far as it goes.
    Match(SolveRequest request, bool you_start, TimeLimit time_limit = TimeLimit::for_each_call,
          std::shared_ptr<const Certificate> certificate = {});
    ~Match();

    Scene scene();
    /// Of the position, or of the opening.
    std::vector<DrawnPart> figures(bool of_opening);
    /// The first `most`.
    std::vector<MoveOption> options(std::size_t most);
    MoveOption option(std::size_t move);
    Worth worth(std::size_t move);
    /// Up to `most` moves, from that one on, that keep the best result. None where all moves lose
    /// alike. Of moves that are too many to list, a best one is always listed.
    std::vector<std::size_t> best_moves(std::size_t from, std::size_t most);

    /// The move that some words name. Throws InputError, which says what is wrong with them.
    /// Where the player sees a numbered list, a number alone is a place in that.
    std::size_t move_named(std::string_view typed, bool has_numbered_list = true);
    /// The one that the solver would make. Requires a game that is not over, as play() does.
    std::size_t best_move();
    std::string describe(std::size_t move);
    void play(std::size_t move);
    /// Takes back your last move and all that followed. Returns false if you have made none.
    bool undo();

    /// For the mover, counting the points so far.
    Outcome prospect();
    /// Paragraphs. One that starts with a space is laid out.
    std::vector<std::string> explanation();
    std::optional<Blunder> blunder();
    /// Whether that could weigh each of your moves. With a certificate, some may take too long.
    bool has_reviewed_all() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace bouton
