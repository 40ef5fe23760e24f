#include "bouton/api/study.hpp"

#include <fmt/core.h>

#include "bouton/api/families.hpp"
#include "bouton/api/fields.hpp"
#include "bouton/core/unicode.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t moves_shown = 20;

Integer largest_in(const Literal& value) {
    Integer largest = value.number;
    for (const Literal& item : value.items) {
        largest = std::max(largest, largest_in(item));
    }
    return largest;
}

}  // namespace

Study::Study(const DomainRequest& request, std::vector<std::string> other_names)
    : request_(request),
      budget_(request.limits),
      family_(family_for(request, budget_)),
      survey_(*family_,
              {.words = request.position,
               .parameters = settings_of(request.parameters),
               .where = request.where,
               .first = request.first,
               .as_fields = request.at,
               .by_search = request.method == Method::search,
               .other_names = std::move(other_names)},
              budget_) {}

std::string Study::title() const {
    // The title of a built-in game has the values of its parameters in it.
    return printable(request_.game) + (request_.misere ? ", misere" : "");
}

Sampling Study::sampling(std::uint64_t most_exhausted, std::uint64_t samples) {
    return {.most_exhausted = request_.samples.value_or(most_exhausted),
            .samples = request_.samples.value_or(samples),
            .seed = request_.seed,
            .counts_cases = request_.samples.has_value(),
            .sieve = &survey_.sieve()};
}

Inquiry Study::inquiry(const State& state) {
    return {survey_.game(), state, request_.method, moves_shown, budget_};
}

void Study::require(Target target) {
    if (target != Target::win) {
        require_field(target == Target::grundy ? "grundy" : "score", survey_.game().traits());
    }
}

std::string Study::extent(std::span<const Case* const> cases, std::uint64_t count,
                          bool sampled) const {
    std::vector<std::string> bounds;
    const std::vector<std::string>& names = survey_.variables();
    for (std::size_t turn = 0; turn < names.size(); ++turn) {
        const std::size_t i = (turn + survey_.space().parameters) % names.size();
        if (!survey_.varies(i)) {
            continue;
        }
        const Literal example = survey_.variable(*cases[0], i);
        Integer largest = largest_in(example);
        std::size_t longest = 0;
        for (const Case* const one : cases) {
            const Literal value = survey_.variable(*one, i);
            largest = std::max(largest, largest_in(value));
            longest = std::max(longest, value.items.size() + from_utf8(value.text).size());
        }
        const std::string name = printable(names[i]);
        if (example.kind == Literal::Kind::text) {
            bounds.push_back(fmt::format("len({}) = {}", name, longest));
        } else {
            bounds.push_back(example.is_sequence() ? fmt::format("len({}) = {} with entries to {}",
                                                                 name, longest, largest.to_string())
                                                   : name + " = " + largest.to_string());
        }
    }
    return counted(count, "position") + (bounds.empty() ? "" : " up to " + listed(bounds)) +
           (sampled ? " (a sample)" : "");
}

}  // namespace bouton
