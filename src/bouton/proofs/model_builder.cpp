// A number of a position is taken to be constant until a move shows otherwise, or until that makes
// too many locations. Then it is made a variable, and the exploration starts again.
#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/subject.hpp"

namespace bouton::proofs {

namespace {

using rules::relation::Row;

constexpr std::size_t most_locations = 600;
constexpr std::size_t most_constants = 300;
constexpr std::size_t most_numbers = 64;

class ModelBuilder {
public:
    ModelBuilder(Subject& subject, OptionsOf options_of)
        : subject_(subject), store_(subject.leaves().store()), options_of_(std::move(options_of)) {}

    Model build(const std::vector<Opening>& openings) {
        while (!explores(openings)) {
        }
        for (std::size_t i = 0; i < model_.locations.size(); ++i) {
            model_.locations[i].level = reachable_from(i);
        }
        return std::move(model_);
    }

private:
    bool explores(const std::vector<Opening>& openings) {
        model_ = {.traits = subject_.program().traits(),
                  .parameters = subject_.portion().parameters,
                  .arguments = subject_.portion().arguments};
        if (const std::optional<UnknownList>& list = subject_.portion().list) {
            model_.is_summand = true;
            model_.traits.misere = false;
            model_.arguments = list->variables;
        }
        indices_.clear();
        constants_.clear();
        is_void_ = false;
        for (const Opening& opening : openings) {
            model_.starts.push_back(
                {opening.guard, landings(opening.parts, subject_.request().first), opening.claim});
        }
        for (std::size_t i = 0; i < model_.locations.size() && !is_void_; ++i) {
            expand(i);
            if (model_.locations.size() > most_locations) {
                const auto most = std::ranges::max_element(
                    constants_, {}, [](const auto& one) { return one.second.size(); });
                if (most == constants_.end() || most->second.size() < 2) {
                    throw Stuck{
                        tr("Play leads to positions of more than {} shapes.", most_locations)};
                }
                set_free(most->first);
            }
        }
        return !is_void_;
    }

    void set_free(const std::string& name) {
        is_void_ = (free_.insert(name).second && constants_.contains(name)) || is_void_;
    }

    /// The datum with variables for its numbers. `key` gets what tells its location from others.
    Datum shape_of(const Datum& datum, const std::string& name, Location& location, Terms& values,
                   std::string& key) {
        if (datum.is(Kind::scalar)) {
            const Term number = as_number(datum.term);
            if (!number.is_constant() ||
                (constants_.contains(name) && constants_[name].size() >= most_constants)) {
                set_free(name);
            }
            if (!free_.contains(name)) {
                constants_[name].insert(number);
                key += number->number.to_string() + " ";
                return Datum::of(location.numbers.emplace_back(number));
            }
            key += "# ";
            values.push_back(number);
            location.variables.push_back(subject_.leaves().named(name));
            return Datum::of(location.numbers.emplace_back(location.variables.back()));
        }
        if (!datum.row) {
            key += datum.is(Kind::none) ? "None " : to_string(Literal::of_text(datum.text));
            return datum;
        }
        Row row = datum.items();
        if (!rules::relation::is_plain(row) || location.numbers.size() > most_numbers) {
            throw Stuck{
                tr("A move leads to a position that may hold any number of items, or very many.")};
        }
        key += "(";
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string inner =
                name.empty() ? subject_.program().fields()[i] : fmt::format("{}[{}]", name, i);
            row[i].value = shape_of(row[i].value, inner, location, values, key);
        }
        key += ")";
        return Datum::of(Kind::tuple, std::move(row));
    }

    std::vector<Landing> landings(const std::vector<Datum>& parts, Player mover) {
        const std::vector<std::string>& fields = subject_.program().fields();
        return mapped(parts, [&](const Datum& part) {
            Location location{.mover = model_.traits.partizan ? mover : Player::left};
            Landing landing;
            std::string key = location.mover == Player::left ? "L" : "R";
            location.position =
                shape_of(part, options_of_ ? "x" : (fields.size() == 1 ? fields[0] : ""), location,
                         landing.values, key);
            const auto [found, is_new] = indices_.try_emplace(key, model_.locations.size());
            if (is_new) {
                model_.locations.push_back(std::move(location));
            }
            landing.location = found->second;
            return landing;
        });
    }

    void expand(std::size_t index) {
        const Datum position = model_.locations[index].position;
        const Player mover = model_.locations[index].mover;
        const Player other = mover == Player::left ? Player::right : Player::left;
        auto [options, hazards] = options_of_ ? options_of_(position, mover)
                                              : subject_.relation().options(position, mover);
        std::vector<Move> moves;
        Term is_stuck = store_.truth(true);
        for (const Option& option : options) {
            moves.push_back({option.counters, option.guard,
                             landings(option.parts, option.again ? mover : other), option.ending,
                             option.points, option.again, false, option.place});
            is_stuck = is_stuck && !exists(option.counters, option.guard);
        }
        const Traits& traits = model_.traits;
        Hazarded<std::vector<Option>> results{
            {{.guard = store_.truth(true),
              .ending = outcome_of_sign(traits.scoring ? 0 : (traits.misere ? 1 : -1)),
              .points = store_.number(0)}}};
        results = traits.results ? subject_.relation().results(position) : results;
        const int sign =
            traits.results && traits.has_two_rules() && mover == Player::right ? -1 : 1;
        for (const Option& result : results.value) {
            const Outcome ending = result.ending.value_or(Outcome::draw);
            moves.push_back({.guard = is_stuck && result.guard,
                             .ending = sign > 0 ? ending : -ending,
                             .points = result.points * sign,
                             .is_last_resort = true});
        }
        for (const Hazard& hazard : results.hazards) {
            hazards.emplace_back(hazard).condition = is_stuck && hazard.condition;
        }
        std::erase_if(moves, [](const Move& move) { return move.guard.is_false(); });
        model_.locations[index].moves = std::move(moves);
        model_.locations[index].hazards = std::move(hazards);
    }

    std::size_t reachable_from(std::size_t first) const {
        std::vector<bool> is_seen(model_.locations.size());
        std::vector<std::size_t> seen{first};
        is_seen[first] = true;
        for (std::size_t i = 0; i < seen.size(); ++i) {
            for (const Move& move : model_.locations[seen[i]].moves) {
                for (const Landing& part : move.parts) {
                    if (!is_seen[part.location]) {
                        is_seen[seen.emplace_back(part.location)] = true;
                    }
                }
            }
        }
        return seen.size();
    }

    Subject& subject_;
    logic::Store& store_;
    OptionsOf options_of_;
    Model model_;

    std::map<std::string, std::size_t> indices_;
    std::set<std::string> free_;  // the names of the numbers that are variables
    std::map<std::string, std::set<Term>> constants_;  // and the values of the others
    bool is_void_ = false;
};

}  // namespace

Model model_of(Subject& subject, const std::vector<Opening>& openings, OptionsOf options_of) {
    return ModelBuilder(subject, std::move(options_of)).build(openings);
}

}  // namespace bouton::proofs
