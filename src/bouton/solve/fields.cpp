#include "bouton/solve/fields.hpp"

#include <algorithm>

#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/search/cycles/smith_values.hpp"
#include "bouton/solve/graph_values.hpp"
#include "bouton/solve/theorist.hpp"
#include "bouton/values/calculator/evaluator.hpp"

namespace bouton {

namespace {

Field word(std::string_view value) { return {.value = std::string(value)}; }
Field number(const Integer& value) { return {.value = value.to_string(), .is_integer = true}; }

std::string_view always(const Traits& /*traits*/) { return {}; }

std::string_view needs_points(const Traits& traits) {
    return traits.scoring ? "" : tr("this game is not played for points. Ask for outcome or plies");
}

std::string_view needs_no_points(const Traits& traits) {
    return traits.scoring ? tr("this game is played for points, so nobody hurries. Ask for score")
                          : "";
}

std::string_view needs_grundy_values(const Traits& traits) {
    if (traits.scoring) {
        return tr("this game is played for points. Ask for score");
    }
    if (traits.partizan) {
        return tr("the players have different moves in this game. Ask for outcome or class");
    }
    if (traits.misere) {
        return tr("under misere play values do not xor. Ask for outcome");
    }
    return traits.results ? tr("result() decides this game, not the last move. Ask for outcome")
                          : "";
}

std::string_view needs_values(const Traits& traits) {
    if (traits.has_values()) {
        return "";
    }
    return traits.scoring ? tr("this game is played for points. Ask for score")
                          : tr("only a game that the last move wins has a value. Ask for outcome");
}

std::string_view needs_misere_values(const Traits& traits) {
    if (traits.partizan || traits.scoring || traits.results) {
        return tr("that is for impartial games that the last move decides. Ask for outcome");
    }
    return traits.misere ? ""
                         : tr("that is a matter of misere play. Add --misere, or ask for grundy");
}

std::string_view needs_any_values(const Traits& traits) {
    return needs_misere_values(traits).empty() ? "" : needs_values(traits);
}

Field of_value(std::string_view name, Analysis& analysis) {
    const std::optional<Valued> found = short_value(analysis);
    std::optional<Forms> own;
    calculator::Stores stores(found ? found->forms : own.emplace(analysis.budget()));
    try {
        return value_field(
            name, stores,
            found ? calculator::Term::of(found->form) : value_by_graph(analysis, stores));
    } catch (const calculator::Fault& fault) {
        throw Unanswerable(fault.cause);
    }
}

Field outcome_class(Analysis& analysis) {
    State state = analysis.state();
    state.mover = analysis.traits().partizan ? Player::left : state.mover;
    const Outcome left = analysis.solver().outcome(state);
    state.mover = Player::right;
    const Outcome right = analysis.traits().partizan ? analysis.solver().outcome(state) : left;
    if (left == Outcome::draw || right == Outcome::draw) {
        return word("none");
    }
    if (left == Outcome::win) {
        return word(right == Outcome::win ? "N" : "L");
    }
    return word(right == Outcome::win ? "R" : "P");
}

Field grundy(Analysis& analysis) {
    try {
        return number(analysis.solver(Target::grundy).grundy(analysis.state()));
    } catch (const InfiniteValue& infinite) {
        return word(infinite.value);
    }
}

Field plies(Analysis& analysis) {
    const Finish finish = analysis.search().finish(analysis.state());
    return finish.outcome == Outcome::draw || finish.plies == Finish::never ? word("none")
                                                                            : number(finish.plies);
}

Field score(Analysis& analysis) {
    const Score score = analysis.solver().score(analysis.state());
    return {.value = score.to_string(), .is_integer = score.finite()};
}

template <std::size_t Side>
Field total(Analysis& analysis) {
    const auto totals = analysis.solver().totals(analysis.state());
    return totals ? number((*totals)[Side]) : word("none");
}

Field best_move(Analysis& analysis) {
    const std::optional<Play> play = analysis.solver().best_play(analysis.state());
    const bool all_lose =
        !analysis.traits().scoring && analysis.solver().outcome(analysis.state()) == Outcome::loss;
    return word(play && !all_lose ? in_english([&] {
        return analysis.game().describe_move(analysis.state(), *play);
    })
                                  : "none");
}

struct FieldRule {
    std::string_view name;
    bool usual;
    std::string_view (*objection)(const Traits&);
    Field (*compute)(Analysis&) = nullptr;  // null for a field of the value
};

constexpr std::array<FieldRule, 20> field_rules{{
    {"outcome", true, always,
     [](Analysis& i) { return word(name_of(i.solver().outcome(i.state()))); }},
    {"score", true, needs_points, score},
    {"first-total", true, needs_points, total<0>},
    {"second-total", true, needs_points, total<1>},
    {"class", true, always, outcome_class},
    {"value", true, needs_any_values},
    {"temperature", true, needs_values},
    {"left-stop", false, needs_values},
    {"right-stop", false, needs_values},
    {"mean", false, needs_values},
    {"atomic-weight", false, needs_values},
    {"thermograph", false, needs_values},
    {"latex", false, needs_values},
    {"genus", false, needs_misere_values},
    {"tame", false, needs_misere_values},
    {"grundy", true, needs_grundy_values, grundy},
    {"winning-moves", true, always, [](Analysis& i) { return number(i.choices().winning); }},
    {"plies", false, needs_no_points, plies},
    {"move", false, always, best_move},
    {"symmetry", false, always, [](Analysis& i) { return word(i.game().symmetry(i.state())); }},
}};

const FieldRule& rule_for(std::string_view name) {
    const auto rule = std::ranges::find(field_rules, folded(name), &FieldRule::name);
    if (rule == field_rules.end()) {
        require_field_name("solve", name);
    }
    return *rule;
}

}  // namespace

void require_field(std::string_view name, const Traits& traits) {
    const FieldRule& rule = rule_for(name);
    if (const std::string_view objection = rule.objection(traits); !objection.empty()) {
        throw Unanswerable(tr("there is no {} here: {} instead.", rule.name, objection));
    }
}

Field compute_field(std::string_view name, Analysis& analysis) {
    const FieldRule& rule = rule_for(name);
    Field field = rule.compute != nullptr ? rule.compute(analysis) : of_value(rule.name, analysis);
    field.name = rule.name;
    return field;
}

std::vector<std::string> all_fields() {
    return mapped(field_rules, [](const FieldRule& rule) { return std::string(rule.name); });
}

std::optional<Target> target_of(std::span<const std::string> fields) {
    constexpr std::array<std::string_view, 5> of_any{"outcome", "class", "score", "move",
                                                     "winning-moves"};
    Target target = Target::win;
    for (const std::string& name : fields) {
        if (folded(name) == "grundy") {
            target = Target::grundy;
        } else if (std::ranges::count(of_any, folded(name)) == 0) {
            return std::nullopt;
        }
    }
    return target;
}

bool is_of_value(std::string_view name) { return rule_for(name).compute == nullptr; }

const std::string& value_in(const std::vector<Field>& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, folded(name), &Field::name);
    if (found == fields.end()) {
        throw std::out_of_range(tr("the answer has no field {}", quote(name)));
    }
    return found->value;
}

std::vector<std::string> usual_fields(const Traits& traits, bool with_values) {
    std::vector<std::string> names;
    for (const FieldRule& rule : field_rules) {
        // The class of a scoring game would take a second search, and says little.
        if (rule.usual && (rule.compute != nullptr || with_values) &&
            rule.objection(traits).empty() && !(traits.scoring && rule.name == "class")) {
            names.emplace_back(rule.name);
        }
    }
    return names;
}

Field value_field(std::string_view name, calculator::Stores& stores, const calculator::Term& term) {
    Field field{.name = folded(name)};
    field.value = field.name == "value" ? stores.write(term)
                                        : stores.write(calculator::call(stores, name, {&term, 1}));
    field.is_integer = field.name == "birthday";
    return field;
}

std::vector<std::string> field_names(std::string_view verb) {
    if (verb == "value") {  // each but the first is a function of the calculator
        return {
            "value",       "class",         "left-stop",         "right-stop",   "mean",
            "temperature", "atomic-weight", "birthday",          "left-options", "right-options",
            "incentives",  "reduced",       "uptimal-expansion", "thermograph",  "latex",
            "genus",       "tame"};
    }
    if (verb == "period") {
        return {"status",  "preperiod",  "period",    "saltus",     "computed",
                "largest", "largest-at", "rare-mask", "rare-heaps", "last-rare"};
    }
    if (verb == "quotient") {
        return {"status", "order", "p-elements", "preperiod", "period", "computed"};
    }
    if (verb == "guess") {
        return {"formula", "status", "positions"};
    }
    if (verb == "prove") {
        return {"verdict", "formula", "claim", "method", "counterexample"};
    }
    return verb == "solve" || verb == "table" ? all_fields() : std::vector<std::string>();
}

void require_field_name(std::string_view verb, std::string_view name) {
    const std::vector<std::string> names = field_names(verb);
    if (std::ranges::count(names, folded(name)) == 0) {
        throw input_error("{} has no field {}.{} Its fields are {}.", verb, quote(name),
                          did_you_mean(name, names), listed(names));
    }
}

}  // namespace bouton
