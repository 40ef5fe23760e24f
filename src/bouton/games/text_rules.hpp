// Games whose moves have names, and whose parts go into the search of sums (search/parts).
//
// A part is any Literal, and mostly a text. The games share one search on the moves below, as the
// plain twin.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bouton/game/game.hpp"
#include "bouton/search/sums/sum_search.hpp"

namespace bouton {

class TextRules {
public:
    /// Takes the next position and the name of the move. Returns false to hear no more.
    using Visit = std::function<bool(const Literal& next, const std::string& name)>;

    TextRules() = default;
    TextRules(const TextRules&) = delete;
    TextRules& operator=(const TextRules&) = delete;
    virtual ~TextRules() = default;

    virtual std::string title() const = 0;
    /// What formulas and layouts call a part.
    virtual std::string part_name() const = 0;
    virtual bool is_impartial() const { return false; }
    /// Whether its parts are heaps. They are printed side by side, and other parts with + between.
    virtual bool has_heaps() const { return false; }
    /// Completes "Proved by ...".
    virtual std::string method() const;

    /// These two throw InputError. The second takes one part, and never as the name of a file.
    virtual std::vector<Literal> read(const std::vector<std::string>& words) = 0;
    virtual Literal read_text(const std::string& text) { return read({text}).at(0); }
    /// read() takes it back.
    virtual std::string describe(const Literal& part);
    /// Lines that show a part, if its text is hard to take in.
    virtual std::vector<std::string> draw(const Literal& /*part*/) { return {}; }
    virtual std::optional<Diagram> diagram(const Literal& /*part*/) { return std::nullopt; }
    /// Null unless it is a game on a grid or a strip.
    virtual BoardStream all_boards(const BoardSize& /*size*/, bool /*impartial*/) { return {}; }

    virtual bool moves(const Literal& part, Player mover, const Visit& visit) = 0;

    /// Every sum is of one search, which lasts as long as the rules are in use.
    virtual void add_to(parts::Sum& sum, const Literal& part) = 0;
    /// The same where either player may make any move. Returns false to leave that to a plain mex.
    virtual bool add_impartial(parts::Sum& /*sum*/, const Literal& /*part*/) { return false; }
};

inline Literal text_literal(std::string text) {
    return {.kind = Literal::Kind::text, .text = std::move(text)};
}

std::unique_ptr<Game> text_game(std::unique_ptr<TextRules> rules, bool misere, Budget& budget);

/// Either player may make any move that Left or Right could. An empty title is made up.
std::unique_ptr<TextRules> impartial_variant(std::unique_ptr<TextRules> rules, Budget& budget,
                                             std::string title = {});

}  // namespace bouton
