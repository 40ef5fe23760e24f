#include "bouton/api/solve.hpp"

#include "bouton/solve/answers.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/text/diagram_plot.hpp"

namespace bouton {

const std::string& Answer::field(std::string_view name) const { return value_in(fields, name); }

Answer solve(const SolveRequest& request) {
    if (!request.position.empty() && names_sum(request)) {
        return solve(joined(request));
    }
    Budget budget(request.limits);
    const std::unique_ptr<Family> family = open(GameSpec::of(request), budget);
    return answer_for(request, family->with(settings_of(request.parameters)), budget);
}

std::string to_svg(const Diagram& diagram) { return write_svg(diagram); }

}  // namespace bouton
