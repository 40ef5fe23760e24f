#include "bouton/api/value.hpp"

#include <algorithm>
#include <cmath>

#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/source.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/game_calls.hpp"
#include "bouton/text/plot.hpp"
#include "bouton/values/short/lessons.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_nodes = 300;
constexpr std::size_t longest_label = 24;

/// Where the number lies on a scale on which `low` is 0 and `high` is 1.
double share(const Dyadic& number, const Dyadic& low, const Dyadic& high) {
    const Dyadic part = number - low;
    const Dyadic whole = high - low;
    if (whole == 0) {
        return 0.5;
    }
    const Integer scaled =
        (part.numerator() << (whole.exponent() + 20)) / (whole.numerator() << part.exponent());
    return std::ldexp(static_cast<double>(scaled.small()), -20);
}

std::string thermograph_svg(Forms& forms, Form form) {
    const Thermograph thermograph = thermographs(forms)(form);
    const auto& [left, right] = thermograph.walls;
    const Dyadic top = std::max<Dyadic>(thermograph.temperature, 0);
    ThermographPlot plot{.title = abridged(Notation(forms).write(form))};
    for (std::size_t side = 0; side < 2; ++side) {
        // Each wall gets a point at temperature 0, so that the plot shows the stops.
        Wall wall = thermograph.walls[side];
        if (const auto above = std::ranges::lower_bound(wall, Dyadic(0), {}, &Corner::temperature);
            above == wall.end() || above->temperature != 0) {
            wall.insert(above, {.value = forms.number_of(forms.stop(form, both_players[side]))});
        }
        for (const Corner& corner : wall) {
            plot.walls[side].push_back(
                {.across = 1 - share(corner.value, right[0].value, left[0].value),
                 .up = share(corner.temperature, -1, top),
                 .value = abridged(corner.value.to_string()),
                 .temperature = abridged(corner.temperature.to_string())});
        }
    }
    return write_svg(plot);
}

/// The tree of the canonical form, to the last level that fits in 300 nodes. Numbers are leaves.
std::string tree_svg(Forms& forms, Form form) {
    Notation notation(forms);
    TreePlot root;
    std::size_t nodes = 1;
    for (std::vector<std::pair<TreePlot*, Form>> level{{&root, form}}; !level.empty();) {
        const auto is_leaf = [&](Form one) { return one != form && forms.is_number(one); };
        for (const auto& [node, one] : level) {
            nodes += is_leaf(one) ? 0
                                  : forms.options(one, Player::left).size() +
                                        forms.options(one, Player::right).size();
        }
        std::vector<std::pair<TreePlot*, Form>> next;
        for (const auto& [node, one] : level) {
            node->label = notation.write(one);
            if (node->label.size() > longest_label) {
                node->label.replace(longest_label - 3, std::string::npos, "...");
            }
            node->is_cut = nodes > most_nodes && !is_leaf(one);
            for (std::size_t side = 0; side < 2 && nodes <= most_nodes && !is_leaf(one); ++side) {
                const std::vector<Form> options =
                    notation.in_order(forms.options(one, both_players[side]));
                node->options[side].resize(options.size());
                for (std::size_t i = 0; i < options.size(); ++i) {
                    next.emplace_back(&node->options[side][i], options[i]);
                }
            }
        }
        level = std::move(next);
    }
    return write_svg(root);
}

}  // namespace

struct ValueCalculator::Parts {
    explicit Parts(Limits limits) : budget(std::move(limits)) {}

    /// The notes on stars and carets. A line such as 2*3, typed just as its value prints, gets
    /// none.
    std::vector<std::string> take_readings(const calculator::Term& term, std::string_view line) {
        std::vector<std::string> readings = std::exchange(scope.readings, {});
        std::string typed(line);
        std::erase(typed, ' ');
        std::string printed = readings.empty() || !term.is_game() ? "" : scope.stores.write(term);
        std::erase(printed, ' ');
        return printed == typed ? std::vector<std::string>() : readings;
    }

    ValueAnswer answer(const calculator::Term& term, std::string_view line,
                       const ValueRequest& request) {
        ValueAnswer answer{.expression = std::string(line),
                           .kind = static_cast<ValueAnswer::Kind>(term.kind),
                           .readings = take_readings(term, line)};
        for (const std::string& name : request.fields) {
            answer.fields.push_back(value_field(name, scope.stores, term));
        }
        if (request.explain && term.kind == calculator::Term::Kind::game) {
            answer.explanation = lesson_on(forms, term);
        }
        if (request.explain && !term.reason.empty()) {
            answer.explanation.emplace_back(term.reason);
        }
        if (request.explain && !answer.readings.empty()) {
            if (!answer.explanation.empty()) {
                answer.explanation.insert(answer.explanation.begin(), "");
            }
            answer.explanation.insert(answer.explanation.begin(), answer.readings.begin(),
                                      answer.readings.end());
        }
        if (request.plot != ValueRequest::Plot::none) {
            answer.svg = (request.plot == ValueRequest::Plot::tree ? tree_svg : thermograph_svg)(
                forms, term.game());
        }
        return answer;
    }

    Budget budget;
    Forms forms{budget};
    CalledGames games{forms};
    calculator::Scope scope = games.scope();
};

const std::string& ValueAnswer::field(std::string_view name) const {
    return value_in(fields, name);
}

ValueCalculator::ValueCalculator(Limits limits)
    : parts_(std::make_unique<Parts>(std::move(limits))) {}
ValueCalculator::~ValueCalculator() = default;

void ValueCalculator::run(const ValueRequest& request,
                          const std::function<void(const ValueAnswer&)>& on_answer) {
    for (const std::string& field : request.fields) {
        require_field_name("value", field);
    }
    parts_->budget.restart_clock();
    const rules::Source source(request.source, request.text);
    const std::string_view text = source.text();
    for (rules::Place start{.line = 1}; start.offset < text.size(); ++start.line) {
        const std::string_view line =
            text.substr(start.offset, text.find('\n', start.offset) - start.offset);
        try {
            if (const std::optional<calculator::Term> term =
                    calculator::evaluate(line, parts_->scope)) {
                on_answer(parts_->answer(*term, line, request));
            }
        } catch (const calculator::Fault& fault) {
            start.offset += static_cast<std::uint32_t>(fault.offset.value_or(0));
            std::string cause = fault.cause;
            for (const std::string& reading : std::exchange(parts_->scope.readings, {})) {
                cause = followed_by(cause, reading);
            }
            source.fail(start, cause);
        } catch (const LimitError&) {
            parts_->games.close();
            parts_->scope.readings.clear();
            throw;
        }
        start.offset += static_cast<std::uint32_t>(line.size() + 1);
    }
}

std::vector<std::string> ValueCalculator::names() const {
    std::vector<std::string> names = calculator::function_names();
    names.insert(names.end(), parts_->scope.games.begin(), parts_->scope.games.end());
    for (const auto& [name, term] : parts_->scope.variables) {
        names.push_back(name);
    }
    return names;
}

}  // namespace bouton
