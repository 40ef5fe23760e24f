#include "bouton/games/built_in.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/wording.hpp"
#include "bouton/games/codes.hpp"
#include "bouton/heaps/take_and_break.hpp"

// The list. Each name is a function, in a file of that name or in codes.cpp, that returns the
// game's BuiltIn.
#define BOUTON_GAMES(GAME) \
    GAME(nim)              \
    GAME(bash)             \
    GAME(subtraction)      \
    GAME(all_but)          \
    GAME(kayles)           \
    GAME(dawson)           \
    GAME(dawson_chess)     \
    GAME(officers)         \
    GAME(grundy)           \
    GAME(lasker)           \
    GAME(moore)            \
    GAME(staircase)        \
    GAME(wythoff)          \
    GAME(fibonacci)        \
    GAME(euclid)           \
    GAME(coins)            \
    GAME(green_hackenbush) \
    GAME(row)              \
    GAME(marbles)          \
    GAME(domineering)      \
    GAME(clobber)          \
    GAME(toads_and_frogs)  \
    GAME(hackenbush)       \
    GAME(partizan_subtraction)

namespace bouton {

namespace game_list {
#define BOUTON_DECLARE(name) BuiltIn name();
BOUTON_GAMES(BOUTON_DECLARE)
}  // namespace game_list

std::vector<BuiltIn> built_in_games() {
#define BOUTON_CALL(name) game_list::name(),
    return {BOUTON_GAMES(BOUTON_CALL)};
}

BuiltIn built_in_game(std::string_view name) {
    if (looks_like_code(name)) {
        return game_of_code(name);
    }
    std::vector<std::string> names;
    for (BuiltIn& game : built_in_games()) {
        if (folded(game.name) == folded(name)) {
            return std::move(game);
        }
        names.push_back(game.name);
    }
    throw InputError(fmt::format("there is no game {}.{} `bouton games` lists them.", quote(name),
                                 did_you_mean(name, names)));
}

namespace {

std::vector<std::string> parameters_of(const BuiltIn& game) {
    std::vector<std::string> names;
    names.reserve(game.parameters.size());
    for (const BuiltIn::Parameter& parameter : game.parameters) {
        names.push_back(parameter.name);
    }
    return names;
}

class BuiltInFamily final : public Family {
public:
    BuiltInFamily(BuiltIn entry, bool misere, Budget& budget)
        : entry_(std::move(entry)), misere_(misere), budget_(budget) {}

    std::vector<std::string> parameters() const override { return parameters_of(entry_); }

    Game& open(const Settings& settings) override {
        Setup setup{.misere = misere_};
        for (const auto& [name, value] : settings) {
            const auto own =
                std::ranges::find(entry_.parameters, folded(name), &BuiltIn::Parameter::name);
            const bool is_name = own != entry_.parameters.end() && own->takes_names &&
                                 std::isalpha(static_cast<unsigned char>(value[0])) != 0;
            setup.parameters.set(name, is_name
                                           ? Literal{.kind = Literal::Kind::text, .text = value}
                                           : parse_literal(value, "parameter " + printable(name)));
        }
        setup.parameters.require_known(entry_.name, parameters());
        game_.reset();
        game_ = entry_.open(setup, budget_);
        return *game_;
    }

private:
    BuiltIn entry_;
    bool misere_;
    Budget& budget_;
    std::unique_ptr<Game> game_;
};

}  // namespace

std::unique_ptr<Family> built_in_family(BuiltIn game, bool misere, Budget& budget) {
    return std::make_unique<BuiltInFamily>(std::move(game), misere, budget);
}

}  // namespace bouton
