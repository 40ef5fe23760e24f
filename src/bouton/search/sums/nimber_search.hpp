// The nimbers of impartial parts, by asking "is it k?".
//
// A part has the nimber k when the second player wins it beside a heap of k. That takes a proof
// tree and not the whole game, and a sum needs the exact nimbers of all its parts but the largest
// (Lemoine and Viennot, "Nimbers are inevitable", 2012). A part cannot reach k with too few options
// left to supply the nimbers below it (Beling and Rogalski, "On pruning search trees of impartial
// games", 2020).
#pragma once

#include <deque>

#include "bouton/search/sums/piece_searcher.hpp"

namespace bouton::sums {

class NimberSearch final : public PieceSearcher {
public:
    /// Asks for the nimber itself.
    static constexpr std::uint64_t any = ~std::uint64_t{0};

    using PieceSearcher::PieceSearcher;

    /// The part's nimber if that is `asked`, and otherwise either its nimber or `any`.
    std::uint64_t solve(const Word* part, std::uint64_t asked);

private:
    /// What the table holds: the nimber, or some that it is not.
    class Knowledge {
    public:
        static constexpr std::uint64_t most_excluded = 40;

        explicit Knowledge(Word code = 0) : code_(code) {}
        static Knowledge exactly(std::uint64_t nimber) { return Knowledge(2 * nimber + 1); }
        static Knowledge none_of(std::uint64_t mask) {
            return Knowledge(2 * (mask % (Word{1} << most_excluded)));
        }

        Word code() const { return code_; }
        bool is_exact() const { return code_ % 2 != 0; }
        std::uint64_t nimber() const { return code_ / 2; }
        std::uint64_t excluded() const { return code_ / 2; }
        bool answers(std::uint64_t asked) const {
            return is_exact() || (asked < most_excluded && (excluded() >> asked & 1) != 0);
        }

    private:
        Word code_;
    };

    struct Option {
        std::uint32_t first = 0;  // its pieces, in the frame's list
        std::uint32_t end = 0;
        std::size_t order = 0;     // the lowest is tried first
        std::uint64_t nimber = 0;  // of the pieces that have left that range
    };

    struct Piece {
        std::size_t at = 0;  // in the frame's words
        Word hash = 0;
    };

    struct Frame {
        explicit Frame(Budget& budget)
            : moves(budget), words(&budget), pieces(&budget), options(&budget), seen(&budget) {}

        PositionTable::Key key_of(std::size_t piece) const {
            return {words_of(&words[pieces[piece].at]), pieces[piece].hash};
        }

        PositionTable::Key key;
        std::uint64_t asked = 0;
        Knowledge known;
        AllMoves moves;
        Words words;
        std::pmr::vector<Piece> pieces;
        std::pmr::vector<Option> options;
        std::pmr::vector<std::uint8_t> seen;
    };

    bool is_settled(std::size_t depth) override;
    /// These return false, or Reply::cut, after a cut.
    bool learn(std::size_t depth, const PositionTable::Key& key, std::uint64_t asked,
               Knowledge& known);
    bool expand(std::size_t depth, Frame& frame);
    void list_options(Frame& frame, std::uint64_t& reached);
    void look_up(Frame& frame, Option& option) const;
    bool take_mex(std::size_t depth, Frame& frame);
    Reply reaches(std::size_t depth, Frame& frame, std::uint64_t nimber);
    Reply has_nimber(std::size_t depth, Frame& frame, Option& option, std::uint64_t nimber);

    std::deque<Frame> frames_;
};

}  // namespace bouton::sums
