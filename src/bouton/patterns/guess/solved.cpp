#include "bouton/patterns/guess/solved.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/resolver.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t longest_word = 26;
constexpr std::uint64_t longest_constant = 128;  // in bits
/// These stand where parameters do, but say how the game is played or read.
constexpr std::array<std::string_view, 4> kinds_of_play{"MISERE", "SCORING", "ENDLESS", "LAYOUT"};

/// A number that only shapes the domain is no part of the game. One that is the length of a list
/// says nothing new, and a formula that names it would hold for no other list.
bool is_needless(const GameOverDomain& games, std::size_t variable, std::span<const Case> cases) {
    if (variable >= games.space().parameters || cases[0][variable].kind != Literal::Kind::integer) {
        return false;
    }
    const Settings settings = games.settings_of(cases[0]);
    bool is_length = false;
    for (std::size_t list = 0; list < cases[0].size(); ++list) {
        is_length =
            is_length || (games.space().axes[list].domain.takes_length_from(variable) &&
                          std::ranges::all_of(cases, [&](const Case& one) {
                              return one[variable].number ==
                                     one[list].items.size() + from_utf8(one[list].text).size();
                          }));
    }
    return is_length || std::ranges::count(settings, games.variables()[variable],
                                           &Settings::value_type::first) == 0;
}

/// A number as people write large ones: 1000, 10**9 + 7, 1 << 20 or 2 * 10**5.
std::optional<Integer> constant_in(const rules::Node& node) {
    if (node.syntax != rules::Syntax::binary) {
        return node.syntax == rules::Syntax::integer ? std::optional(node.number) : std::nullopt;
    }
    const std::optional<Integer> a = constant_in(node.kid(0));
    const std::optional<Integer> b = a ? constant_in(node.kid(1)) : std::nullopt;
    if (!b || a->bit_length() > longest_constant || b->bit_length() > longest_constant) {
        return std::nullopt;
    }
    const auto times =
        static_cast<std::uint64_t>(std::clamp<Integer>(*b, 0, longest_constant).small());
    switch (node.ops[0]) {
        case rules::Operator::add: return *a + *b;
        case rules::Operator::multiply: return *a * *b;
        case rules::Operator::power:
            return *b == times ? std::optional(power(*a, times)) : std::nullopt;
        case rules::Operator::shift_left:
            return *b == times ? std::optional(*a << times) : std::nullopt;
        default: return std::nullopt;
    }
}

void add_clues(const Literal& value, Clues& clues) {
    if (value.kind == Literal::Kind::integer) {
        clues.numbers.push_back(abs(value.number));
    }
    if (std::u32string word = from_utf8(value.text); !word.empty() && word.size() <= longest_word &&
                                                     std::ranges::count(clues.words, word) == 0) {
        clues.words.push_back(std::move(word));
    }
    for (const Literal& item : value.items) {
        add_clues(item, clues);
    }
}

}  // namespace

Observation Solved::observation(const GameOverDomain& games, const Case& one) const {
    Observation row;
    for (const std::size_t variable : variables) {
        row.values.push_back(games.variable(one, variable));
    }
    return row;
}

void Solved::add(const GameOverDomain& games, const Case& one, const Integer& answer) {
    evidence.observations.push_back(observation(games, one));
    evidence.observations.back().answer = answer;
    cases.push_back(one);
    seen.insert(text_of_case(one));
}

Solved Solved::emptied(Target other) const {
    Solved empty{.target = other, .evidence = {.form = evidence.form}, .variables = variables};
    empty.evidence.form.is_truth = other == Target::win;
    return empty;
}

Solved solve_domain(GameOverDomain& games, Target target, const Sampling& sampling) {
    Selection selection = games.space().select(sampling, games.budget());
    games.space().sort_by_size(selection.cases);
    games.require_some(selection.cases.size());
    Solved solved{.target = target, .sampled = selection.sampled};
    Data& form = solved.evidence.form;
    form.is_truth = target == Target::win;
    for (std::size_t i = 0; i < games.variables().size(); ++i) {
        if (games.varies(i) && !is_needless(games, i, selection.cases)) {
            solved.variables.push_back(i);
            form.names.push_back(games.variables()[i]);
            form.parameters += i < games.space().parameters ? 1U : 0U;
        }
    }
    games.visit(selection.cases, [&](const Case& one, const State& state) {
        const std::optional<Integer> answer =
            exact_value(target, games.solver(state, target), state);
        if (!answer) {
            throw Unanswerable(
                tr("the score is infinite at {}, so it has no formula. Leave that out with "
                   "--where, or use --for win.",
                   games.describe(one)));
        }
        solved.add(games, one, *answer);
        return true;
    });
    solved.evidence.asked = solved.cases.size();
    games.require_some(solved.cases.size());
    return solved;
}

std::vector<std::pair<std::string, Literal>> fixed_parameters(GameOverDomain& games,
                                                              const Solved& solved) {
    std::vector<std::pair<std::string, Literal>> fixed;
    games.open(solved.cases[0]);
    for (const std::string& name : games.game().constant_names()) {
        const auto variable = std::ranges::find(games.variables(), name);
        if (const std::optional<Literal> value = games.game().constant(name);
            value && variable == games.variables().end() &&
            std::ranges::count(kinds_of_play, name) == 0) {
            fixed.emplace_back(name, *value);
        }
    }
    // The rest are derived from those that vary.
    games.open(solved.cases[solved.evidence.asked - 1]);
    std::erase_if(fixed,
                  [&](const auto& one) { return games.game().constant(one.first) != one.second; });
    const Settings settings = games.settings_of(solved.cases[0]);
    for (std::size_t i = 0; i < games.space().parameters; ++i) {
        if (!games.varies(i) &&
            std::ranges::count(settings, games.variables()[i], &Settings::value_type::first) > 0) {
            fixed.emplace_back(games.variables()[i], solved.cases[0][i]);
        }
    }
    return fixed;
}

Clues clues_in(std::string_view code, GameOverDomain& games, const Solved& solved) {
    Clues clues;
    rules::Tree tree;
    const Settings settings = games.settings_of(solved.cases[0]);
    for (const rules::Node* const statement :
         rules::parse(rules::Source(tr("the rules"), code), tree).body) {
        // What -p replaces is no part of the game.
        if (statement->syntax == rules::Syntax::assign &&
            std::ranges::count(settings, statement->kid(1).name, &Settings::value_type::first) >
                0) {
            continue;
        }
        rules::walk(*statement, [&](const rules::Node& node) {
            if (const std::optional<Integer> number = constant_in(node)) {
                add_clues(Literal::of(*number), clues);
            } else if (node.syntax == rules::Syntax::text) {
                add_clues(Literal::of_text(node.name), clues);
            }
        });
    }
    for (const auto& [name, value] : fixed_parameters(games, solved)) {
        add_clues(value, clues);
    }
    std::ranges::sort(clues.numbers);
    clues.numbers.erase(std::unique(clues.numbers.begin(), clues.numbers.end()),
                        clues.numbers.end());
    return clues;
}

}  // namespace bouton::guessing
