#include "bouton/proofs/model.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

Terms Model::variables_of(std::size_t location) const {
    Terms all = parameters;
    all.insert(all.end(), locations[location].variables.begin(),
               locations[location].variables.end());
    return all;
}

Datum Model::position_after(const Landing& landing) const {
    const Location& location = locations[landing.location];
    return substituted(location.position, logic::pairing(location.variables, landing.values));
}

Point point_at(const Model& model, std::size_t location, logic::Evaluator& values) {
    return point_after(model, {location, model.locations[location].variables}, values);
}

Point point_after(const Model& model, const Landing& landing, logic::Evaluator& values) {
    Point point{.location = landing.location};
    for (const Term parameter : model.parameters) {
        point.values[parameter] = values.value(parameter);
    }
    for (std::size_t i = 0; i < landing.values.size(); ++i) {
        point.values[model.locations[landing.location].variables[i]] =
            values.value(landing.values[i]);
    }
    return point;
}

std::string position_at(const Model& model, const Point& point) {
    logic::Evaluator values(point.values);
    return abridged(to_string(literal_of(model.locations[point.location].position, values)));
}

std::string describe(const Model& model, const Point& point) {
    std::vector<std::string> more = mapped(model.parameters, [&](Term one) {
        return fmt::format("{} = {}", printable(one->name), point.values.at(one));
    });
    if (model.traits.partizan) {
        more.emplace_back(model.locations[point.location].mover == Player::left
                              ? tr("Left to move")
                              : tr("Right to move"));
    }
    return position_at(model, point) + (more.empty() ? "" : tr(" with {}", bouton::listed(more)));
}

}  // namespace bouton::proofs
