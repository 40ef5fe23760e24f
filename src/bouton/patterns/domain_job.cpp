#include "bouton/patterns/domain_job.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/source.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"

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

DomainRequest with_code(DomainRequest request) {
    if (!request.code && request.limits.read_files && is_rule_file(request.game)) {
        request.code = std::make_shared<RuleCode>(
            RuleCode{std::string(rules::Source::read(request.game).text())});
    }
    return request;
}

DomainJob::DomainJob(const DomainRequest& request, std::vector<std::string> other_names,
                     std::optional<Reach> reach)
    : request_(request),
      budget_(request.limits),
      family_(open(GameSpec::of(request), budget_)),
      games_(*family_,
             {.words = request.position,
              .parameters = settings_of(request.parameters),
              .where = request.where,
              .first = request.first,
              .as_fields = request.at,
              .by_search = request.method == Method::search,
              .other_names = std::move(other_names),
              .reach = reach},
             budget_) {}

DomainRequest DomainJob::bounded() const {
    DomainRequest request = request_;
    request.parameters.clear();
    request.position.clear();
    for (const Axis& axis : games_.space().axes) {
        request.parameters.size() < games_.space().parameters
            ? request.parameters.push_back({axis.name, axis.text})
            : request.position.push_back(axis.text);
    }
    if (auto& time = request.limits.max_time) {
        *time -= std::min(*time, std::chrono::floor<std::chrono::milliseconds>(budget_.elapsed()));
    }
    return request;
}

std::string DomainJob::title() const {
    // Not the game's own title, which would name the values of parameters that vary here.
    return request_.misere ? tr("{}, misere", printable(request_.game)) : printable(request_.game);
}

Sampling DomainJob::sampling(std::uint64_t most_exhausted, std::uint64_t samples) {
    return {.most_exhausted = request_.samples.value_or(most_exhausted),
            .samples = request_.samples.value_or(samples),
            .seed = request_.seed,
            .counts_cases = request_.samples.has_value(),
            .sieve = &games_.sieve()};
}

Analysis DomainJob::analysis(const State& state) {
    return {games_.game(), state, request_.method, moves_shown, budget_};
}

void DomainJob::require(Target target) {
    if (target != Target::win) {
        require_field(target == Target::grundy ? "grundy" : "score", games_.game().traits());
    }
}

std::string DomainJob::extent(std::span<const Case* const> cases, std::uint64_t count,
                              bool sampled) const {
    std::vector<std::string> bounds;
    const std::vector<std::string>& names = games_.variables();
    for (std::size_t turn = 0; turn < names.size(); ++turn) {
        const std::size_t i = (turn + games_.space().parameters) % names.size();
        if (!games_.varies(i)) {
            continue;
        }
        const Literal example = games_.variable(*cases[0], i);
        Integer largest = largest_in(example);
        std::size_t longest = 0;
        for (const Case* const one : cases) {
            const Literal value = games_.variable(*one, i);
            largest = std::max(largest, largest_in(value));
            longest = std::max(longest, value.items.size() + from_utf8(value.text).size());
        }
        const std::string name = printable(names[i]);
        if (example.kind == Literal::Kind::text) {
            bounds.push_back(fmt::format("len({}) = {}", name, longest));
        } else {
            bounds.push_back(example.is_sequence()
                                 ? tr("len({}) = {} with entries to {}", name, longest, largest)
                                 : name + " = " + largest.to_string());
        }
    }
    return counted(count, "position") + (bounds.empty() ? "" : tr(" up to {}", listed(bounds))) +
           (sampled ? tr(" (a sample)") : "");
}

}  // namespace bouton
