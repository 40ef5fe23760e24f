// The answer is the greatest of some terms if none is ever above it, and on each row one equals it.
// So this is a search for a small cover of the rows.
#include <fmt/format.h>

#include "bouton/patterns/guess/fitters/puzzle.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t most_pieces = 4;
constexpr std::size_t pieces_tried = 8;

struct Piece {
    Bank::Index term = 0;
    RowSet rows;  // on which it is the answer
};

class Coverer {
public:
    Coverer(const Bank& bank, std::vector<Piece> pieces, std::string_view name, Cheapest& found)
        : bank_(bank), pieces_(std::move(pieces)), name_(name), found_(found) {}

    void cover(const RowSet& rows, int cost) {
        std::vector<std::pair<int, const Piece*>> best;
        for (const Piece& piece : pieces_) {
            const int own = bank_.term(piece.term).cost;
            if (cost + own > found_.limit) {
                break;
            }
            if (piece.rows.covers(rows)) {
                return finish(piece, cost + own);
            }
            if (chosen_.size() + 1 < most_pieces) {
                best.emplace_back(3 * own - static_cast<int>((piece.rows & rows).size()), &piece);
            }
        }
        const std::size_t count = std::min(best.size(), pieces_tried >> chosen_.size());
        std::ranges::partial_sort(best, best.begin() + static_cast<std::ptrdiff_t>(count));
        for (const auto& [rank, piece] : std::span(best).first(count)) {
            chosen_.push_back(piece->term);
            cover(rows - piece->rows, cost + bank_.term(piece->term).cost + 2);
            chosen_.pop_back();
        }
    }

private:
    void finish(const Piece& last, int cost) {
        std::string text;
        for (const Bank::Index term : chosen_) {
            text += bank_.phrase(term).text + ", ";
        }
        if (!chosen_.empty()) {
            found_.consider(
                Phrase{.text = fmt::format("{}({}{})", name_, text, bank_.phrase(last.term).text),
                       .cost = cost});
        }
    }

    const Bank& bank_;
    std::vector<Piece> pieces_;
    std::string_view name_;
    Cheapest& found_;
    std::vector<Bank::Index> chosen_;
};

}  // namespace

std::optional<Phrase> finish_by_extreme(const Puzzle& puzzle, const Part& part) {
    const Bank& bank = puzzle.bank;
    const std::vector<std::size_t> rows = part.rows.listed();
    Cheapest found{part.limit};
    for (const bool is_greatest : {true, false}) {
        std::vector<Piece> pieces;
        HashIndex seen;
        for (Bank::Index i = 0, end = bank.up_to(part.limit - 3); i < end && i < 2 * part.effort;
             ++i) {
            const Cells values = bank.values(i);
            if (bank.term(i).is_truth || std::ranges::any_of(rows, [&](std::size_t row) {
                    return values[row] == missing ||
                           (is_greatest ? values[row] > puzzle.answers[row]
                                        : values[row] < puzzle.answers[row]);
                })) {
                continue;
            }
            const RowSet equal =
                RowSet::where([&](std::size_t row) { return values[row] == puzzle.answers[row]; }) &
                part.rows;
            if (!equal.is_empty() && seen.insert(equal.hash(), 0)) {
                pieces.push_back({i, equal});
            }
        }
        Coverer(bank, std::move(pieces), is_greatest ? "max" : "min", found).cover(part.rows, 0);
    }
    return found.best;
}

}  // namespace bouton::guessing
