#include "bouton/solve/game_calls.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/mixed_sum.hpp"
#include "bouton/rules/syntax/source.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/graph_values.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

std::optional<CalledPosition> CalledPosition::of(const calculator::Call& call, GameSpec outer) {
    outer.is_file = call.name == calculator::rule_file_call && !call.words.empty();
    if (outer.is_file) {
        outer.name = call.words[0];
        return {{std::move(outer), {call.words.begin() + 1, call.words.end()}}};
    }
    const std::optional<BuiltIn> game = find_built_in(call.name, calculator::plain_name);
    outer.name = game ? game->name : "";
    return game ? std::optional(CalledPosition{std::move(outer), call.words}) : std::nullopt;
}

std::vector<Literal> CalledPosition::parts_in(Game& opened) const {
    return game.is_file && !words.empty() && (words[0] == "\"--at\"" || words[0] == "'--at'")
               ? opened.read_fields({words.begin() + 1, words.end()})
               : opened.read_position(words);
}

calculator::Scope CalledGames::scope() {
    std::vector<std::string> names;
    for (const BuiltIn& game : built_in_games()) {
        std::ranges::replace(names.emplace_back(game.name), '-', '_');
    }
    return {.stores = stores_,
            .position =
                [this](const calculator::Call& call, bool is_misere) {
                    GameSpec outer;
                    outer.misere = is_misere;
                    const std::optional<CalledPosition> called = CalledPosition::of(call, outer);
                    return called ? std::optional(value(*called, call.settings)) : std::nullopt;
                },
            .games = std::move(names)};
}

calculator::Term CalledGames::value(const CalledPosition& called, const Settings& settings) {
    Opened& opened = games_[{called.game.name, called.game.misere, settings}];
    if (opened.game == nullptr) {
        opened.family = open(called.game, stores_.forms.budget());
        opened.game = &opened.family->with(settings);
    }
    require_field(called.game.misere ? "genus" : "value", opened.game->traits());
    Analysis analysis(*opened.game, {.parts = called.parts_in(*opened.game)}, Method::automatic, 1,
                      stores_.forms.budget());
    const std::optional<Valued> found = short_value(analysis);
    return found ? calculator::Term::of(copy_of(found->forms, found->form, stores_.forms))
                 : value_by_graph(analysis, stores_);
}

namespace {

using Syntax = calculator::Node;

/// The terms of the outermost sum. Several statements, or a line with a fault, count as one term.
std::vector<const Syntax*> terms_of(const calculator::Tree& tree) {
    const Syntax* node = &tree.nodes.back();
    if (!tree.has_result() || node->last_operand().subtree().size() != node->descendants) {
        return {node};
    }
    for (node = &node->last_operand().last_operand(); node->kind == Syntax::Kind::brackets;) {
        node = &node->last_operand();
    }
    std::vector<const Syntax*> terms;
    for (; node->kind == Syntax::Kind::sum; node = &node->last_operand().operand_before()) {
        terms.push_back(&node->last_operand());
    }
    terms.push_back(node);
    return {terms.rbegin(), terms.rend()};
}

/// Games that are equal in normal play differ in misere play, so none may stand in for another.
void require_canonical(const calculator::Tree& tree, const Syntax& term, const std::string& value) {
    std::string typed(tree.text.plain(term.from, term.to));
    std::erase(typed, ' ');
    if (typed != value && typed != "(" + value + ")") {
        throw input_error(
            "this summand would be replaced by its value {0}, which holds only in normal play. "
            "With --misere, give each position as a summand of its own, or write {0} for that "
            "very game.",
            abridged(value));
    }
}

std::unique_ptr<Game> open_sum(const GameSpec& sum, Budget& budget) {
    const auto forms = std::make_shared<Forms>(budget);
    std::map<std::pair<std::string, Settings>, std::shared_ptr<SearchedGame>> shared;
    std::vector<Summand> summands;
    const auto add_position = [&](const calculator::Call& call, bool is_negated) {
        const std::optional<CalledPosition> called = CalledPosition::of(call, sum);
        if (!called) {
            return false;
        }
        std::shared_ptr<SearchedGame>& game = shared[{called->game.name, call.settings}];
        game = game ? game : open_summand(called->game, call.settings, budget);
        std::string opening = called->game.name + "(";
        std::ranges::replace(opening, '-', '_');
        if (called->game.is_file) {
            opening = fmt::format("rules({}, {}", quoted_argument(called->game.name),
                                  game->signature(false).is_built ? "\"--at\", " : "");
        }
        std::string closing;
        for (const auto& [name, value] : call.settings) {
            const std::string setting = fmt::format("{}={}", name, value);
            closing += ", " + (called->game.is_file ? setting : quoted_argument(setting));
        }
        for (Literal& part : called->parts_in(*game)) {
            summands.push_back(
                {game, std::move(part), opening, closing + ")", is_negated, called->game.is_file});
        }
        return true;
    };
    read_sum(sum.name, sum.misere, *forms, add_position,
             [&](Form form) { summands.push_back(value_summand(forms, form, sum.misere)); });
    return mixed_sum(std::move(summands), sum.misere, budget);
}

}  // namespace

void read_sum(std::string expression, bool misere, Forms& forms,
              const std::function<bool(const calculator::Call&, bool is_negated)>& add_position,
              const std::function<void(Form)>& add_value) {
    using Kind = Syntax::Kind;
    std::ranges::replace_if(expression, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    const rules::Source source(tr("the sum"), expression);
    CalledGames games(forms);
    calculator::Scope scope = games.scope();
    scope.searches_positions = true;
    const calculator::Tree tree(source.text().substr(0, source.text().find('\n')), forms, {});
    const auto fail = [&](std::size_t offset, std::string_view cause) {
        source.fail({.line = 1, .offset = static_cast<std::uint32_t>(offset)}, cause);
    };
    for (const Syntax* const term : terms_of(tree)) {
        const Syntax* bare = term;
        bool is_negated = false;
        for (; bare->is_sign_or_brackets(); bare = &bare->last_operand()) {
            is_negated ^= bare->kind == Kind::negative || bare->kind == Kind::subtracted;
        }
        const bool is_position = bare->kind == Kind::position;
        const std::size_t start = tree.text.offset_of((is_position ? bare : term)->from);
        try {
            if (is_position && add_position(evaluate_call(tree, *bare, scope), is_negated)) {
                continue;
            }
            const Form form = evaluate(tree, *term, scope).game();
            if (const bool subtracts = term->kind == Kind::subtracted; misere) {
                require_canonical(tree, subtracts ? term->last_operand() : *term,
                                  Notation(forms).write(subtracts ? forms.negative(form) : form));
            }
            add_value(form);
        } catch (const calculator::Fault& fault) {
            fail(fault.offset.value_or(start), fault.cause);
        } catch (const InputError& error) {
            fail(start, error.what());
        }
    }
}

BuiltIn game_of_sum(const GameSpec& sum) {
    return {.name = tr("a sum"), .open = [sum](const Setup& /*setup*/, Budget& budget) {
                return open_sum(sum, budget);
            }};
}

}  // namespace bouton
