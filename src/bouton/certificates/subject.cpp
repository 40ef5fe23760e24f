#include "bouton/certificates/subject.hpp"

#include <algorithm>

#include "bouton/base/digest.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/rules/game/rule_game.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton::certificates {

namespace {

constexpr std::string_view variant_prefix = "impartial-";

/// The file of the game in which either player may make any move.
std::string with_both_sides(std::string text) {
    for (const std::string_view side : {"def left(", "def right("}) {
        text.insert(text.find(side) + side.size() - 1, "_side");
    }
    return fmt::format(
        "{}def moves(position):\n    yield from left_side(position)\n    yield from "
        "right_side(position)\n",
        text);
}

}  // namespace

Subject::Subject(const SolveRequest& request, Game& game, Budget& budget,
                 std::optional<PlainFile> file)
    : game_(game), rules_(&game) {
    if (request.code && request.code->host) {
        throw InputError(
            tr("a certificate is checked against a rule file, and this function has no source that "
               "could be one."));
    }
    if (names_sum(request)) {
        throw InputError(tr(
            "a certificate is checked against one rule file, and a sum of calls has none. Give the "
            "positions of one game, or write the sum as a rule file."));
    }
    if (!file && rules::facts_of(game)) {
        return;
    }
    if (!file) {
        const BuiltIn entry = built_in_game(request.game);
        is_variant_ = entry.name.starts_with(variant_prefix);
        std::string name = entry.name.substr(is_variant_ ? variant_prefix.size() : 0);
        std::ranges::replace(name, '-', '_');
        const Settings settings = settings_of(request.parameters);
        file = entry.plain_file ? entry.plain_file(settings) : PlainFile{name, settings};
    }
    built_in_ = file->name;
    const std::string text = plain_rules(built_in_);
    is_variant_ = is_variant_ && text.find("def left(") != std::string::npos;
    family_ = rules::rule_family({built_in_ + ".py", is_variant_ ? with_both_sides(text) : text},
                                 {.misere = request.misere, .native = request.native}, budget);
    rules_ = &family_->with(file->settings);
}

Settings Subject::parameters() const { return rules::facts_of(*rules_).value().parameters; }

std::string Subject::identity() const {
    // A plain file goes by its name, so that a later release may reword it.
    std::string all = built_in_.empty() ? rules::facts_of(*rules_).value().origin : built_in_;
    for (const auto& [name, value] : parameters()) {
        all += fmt::format(" {} = {}", name, value);
    }
    return digest_of(fmt::format("{} {} {}", all, is_variant_, rules_->traits().misere));
}

State Subject::state_for(const State& state) const {
    const bool has_own_start = rules_ != &game_ && game_.signature(false).names.empty();
    return has_own_start ? State{rules_->read_position({}), state.mover} : state;
}

}  // namespace bouton::certificates
