// What the games share that are solved by the values of their parts: boards, graphs, abstract
// games, and sums of different games. A position is a sum, and each part is read, drawn and named
// alone.
#pragma once

#include "bouton/games/built_in.hpp"
#include "bouton/search/searched_game.hpp"

namespace bouton {

class ValuedGame : public SearchedGame {
public:
    struct Outline {
        std::string title;
        std::string part_name;      ///< What formulas and layouts call a part.
        bool is_impartial = false;  ///< By its own rules, and not as a variant.
        bool has_heaps = false;     ///< Parts are printed side by side, and not with + between.
        std::string_view method{};  ///< Completes "Proved by ...", if the usual words do not fit.
    };

    ValuedGame(Outline outline, const Setup& setup, Budget& budget);

    std::string title() const override {
        return outline_.title + (is_variant_ ? ", impartial" : "");
    }
    Traits traits() const override { return traits_; }
    Signature signature(bool /*of_fields*/) final { return {.names = {outline_.part_name}}; }
    bool has_shortcuts() const final { return !traits_.misere; }
    std::string method_by_values() const final;
    std::vector<Literal> read_position(const std::vector<std::string>& words) final;
    std::string describe(const State& state) final;
    std::vector<std::string> draw(const State& state) final;
    MoveName name_of(const State& state, const Play& play) final {
        return names_of(state, play).at(0);
    }
    std::vector<MoveName> names_of(const State& state, const Play& play) final;
    /// By values, unless they cost far more than the winner did.
    std::vector<std::string> explain(const State& state, Solver& solver, std::size_t most) final;

protected:
    /// Whose moves `mover` may make: in an impartial variant, both sides'.
    std::span<const Player> sides_of(Player mover) const {
        return std::span(both_players)
            .subspan(is_variant_ ? 0 : static_cast<std::size_t>(mover), is_variant_ ? 2 : 1);
    }
    bool is_variant() const { return is_variant_; }

    /// Throws InputError.
    virtual std::vector<Literal> read(const std::vector<std::string>& words) = 0;
    /// read() takes it back.
    virtual std::string describe_part(const Literal& part) {
        return part.kind == Literal::Kind::text ? part.text : to_string(part);
    }
    virtual std::vector<std::string> draw_part(const Literal& /*part*/) { return {}; }
    /// Of that side's moves that make this play. There may be none.
    virtual std::vector<MoveName> name_move(const Literal& part, Player side, const Play& play) = 0;

private:
    std::vector<std::string> lesson(const State& state, std::size_t most);

    Outline outline_;
    bool is_variant_;
    Traits traits_;
};

/// Such a game, with one set of Rules.
class ValuedGameWithRules : public ValuedGame, protected Rules {
public:
    ValuedGameWithRules(Outline outline, const Setup& setup, Budget& budget,
                        const Splitting& splitting = {})
        : ValuedGame(std::move(outline), setup, budget), Rules(ValuedGame::traits(), splitting) {}

    using ValuedGame::traits;
};

}  // namespace bouton
