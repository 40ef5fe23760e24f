#include "bouton/api/value.hpp"

#include "bouton/api/field_names.hpp"
#include "bouton/rules/syntax/source.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/game_calls.hpp"
#include "bouton/solve/value_fields.hpp"
#include "bouton/solve/value_pictures.hpp"
#include "bouton/values/calculator/evaluator.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/lessons.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton {

struct ValueCalculator::Parts {
    explicit Parts(Limits limits) : budget(std::move(limits)) {}

    /// The notes on stars and carets. A line such as 2*3, typed just as its value prints, gets
    /// none.
    std::vector<std::string> take_readings(const calculator::Term& term, std::string_view line) {
        std::vector<std::string> readings = std::exchange(scope.readings, {});
        std::string typed(line);
        std::erase(typed, ' ');
        const bool is_as_printed = !readings.empty() && term.kind == calculator::Term::Kind::game &&
                                   Notation(forms).write(term.form) == typed;
        return is_as_printed ? std::vector<std::string>() : readings;
    }

    ValueAnswer answer(const calculator::Term& term, std::string_view line,
                       const ValueRequest& request) {
        ValueAnswer answer{.expression = std::string(line),
                           .kind = static_cast<ValueAnswer::Kind>(term.kind),
                           .readings = take_readings(term, line)};
        for (const std::string& name : request.fields) {
            answer.fields.push_back(value_field(name, forms, term));
        }
        if (request.explain && term.kind == calculator::Term::Kind::game) {
            answer.explanation = lesson_on(forms, term);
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
                cause += " " + reading;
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
