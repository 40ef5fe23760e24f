#include "bouton/games/built_in.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/heaps/take_and_break.hpp"

// The list. Each name is a function in game_list that returns the game's BuiltIn.
#define BOUTON_GAMES(GAME)     \
    GAME(nim)                  \
    GAME(bash)                 \
    GAME(subtraction)          \
    GAME(all_but)              \
    GAME(kayles)               \
    GAME(dawson)               \
    GAME(dawson_chess)         \
    GAME(officers)             \
    GAME(grundy)               \
    GAME(lasker)               \
    GAME(moore)                \
    GAME(staircase)            \
    GAME(wythoff)              \
    GAME(fibonacci)            \
    GAME(euclid)               \
    GAME(coins)                \
    GAME(green_hackenbush)     \
    GAME(row)                  \
    GAME(marbles)              \
    GAME(domineering)          \
    GAME(cram)                 \
    GAME(chomp)                \
    GAME(clobber)              \
    GAME(clobber_1xn)          \
    GAME(cannibal_clobber)     \
    GAME(nogo)                 \
    GAME(nogo_1xn)             \
    GAME(amazons)              \
    GAME(konane)               \
    GAME(fission)              \
    GAME(sheep)                \
    GAME(gen_king_dirt)        \
    GAME(toads_and_frogs)      \
    GAME(gen_toads)            \
    GAME(elephants)            \
    GAME(toppling_dominoes)    \
    GAME(col)                  \
    GAME(snort)                \
    GAME(node_kayles)          \
    GAME(hackenbush)           \
    GAME(partizan_subtraction) \
    GAME(integer_game)         \
    GAME(dyadic_rational)      \
    GAME(nimber)               \
    GAME(switch_game)          \
    GAME(up_star)

namespace bouton {

namespace game_list {
#define BOUTON_DECLARE(name) BuiltIn name();
BOUTON_GAMES(BOUTON_DECLARE)
}  // namespace game_list

const std::vector<BuiltIn>& built_in_games() {
#define BOUTON_CALL(name) game_list::name(),
    // Their words depend on the voice.
    static std::mutex mutex;
    static std::map<std::pair<Language, bool>, std::vector<BuiltIn>> lists;
    const std::scoped_lock lock(mutex);
    std::vector<BuiltIn>& games = lists[{voice().language, voice().is_for_page}];
    if (games.empty()) {
        games = {BOUTON_GAMES(BOUTON_CALL)};
    }
    return games;
}

std::optional<BuiltIn> find_built_in(std::string_view name,
                                     std::string (*plain)(std::string_view)) {
    constexpr std::string_view prefix = "impartial";
    const bool is_variant = folded(name).starts_with(prefix);
    if (is_variant) {
        name.remove_prefix(std::min(name.find_first_not_of("-_ ", prefix.size()), name.size()));
    }
    const std::string wanted = plain(name);
    for (const BuiltIn& listed : built_in_games()) {
        if (!wanted.starts_with(listed.name[0]) || plain(listed.name) != wanted) {
            continue;
        }
        BuiltIn game = listed;
        if (is_variant) {
            game.name = "impartial-" + game.name;
            game.rules += tr(" In this variant, either player may make any of these moves.");
            game.open = [open = game.open](Setup setup, Budget& budget) {
                setup.impartial = true;
                std::unique_ptr<Game> opened = open(setup, budget);
                if (opened->traits().partizan) {
                    throw InputError(tr("this game has no impartial variant."));
                }
                return opened;
            };
        }
        return game;
    }
    return std::nullopt;
}

namespace {

std::string suggestion_for(std::string_view name) {
    // In Chinese, the rules start with the game's usual name.
    const bool is_chinese = display_width(name) > 4 && is_han(first_utf8(name).code);
    std::vector<std::string> names;
    for (const BuiltIn& game : built_in_games()) {
        if (is_chinese && game.rules.starts_with(name)) {
            return tr(" Did you mean {}?", quote(game.name));
        }
        names.push_back(game.name);
        names.push_back("impartial-" + game.name);
    }
    return did_you_mean(name, names);
}

}  // namespace

BuiltIn built_in_game(std::string_view name) {
    if (looks_like_code(name)) {
        return game_of_code(name);
    }
    if (std::optional<BuiltIn> game = find_built_in(name)) {
        return std::move(*game);
    }
    throw input_error("there is no game {}.{} `bouton games` lists them.", quote(name),
                      suggestion_for(name));
}

namespace {

std::vector<std::string> parameters_of(const BuiltIn& game) {
    return mapped(game.parameters, &BuiltIn::Parameter::name);
}

Parameters parameters_for(const BuiltIn& game, const Settings& settings) {
    Parameters parameters;
    for (const auto& [name, value] : settings) {
        const auto own =
            std::ranges::find(game.parameters, folded(name), &BuiltIn::Parameter::name);
        const bool is_name = own != game.parameters.end() && own->takes_names &&
                             std::isalpha(static_cast<unsigned char>(value[0])) != 0;
        parameters.set(name, is_name ? Literal::of_text(value)
                                     : parse_literal(value, tr("parameter {}", printable(name))));
    }
    parameters.require_known(game.name, parameters_of(game));
    return parameters;
}

class BuiltInFamily final : public Family {
public:
    BuiltInFamily(BuiltIn entry, bool misere, Budget& budget)
        : entry_(std::move(entry)), misere_(misere), budget_(budget) {}

    std::vector<std::string> parameters() const override { return parameters_of(entry_); }

    Game& with(const Settings& settings) override {
        const Setup setup{.parameters = parameters_for(entry_, settings), .misere = misere_};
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
