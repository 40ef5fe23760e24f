#include "bouton/proofs/endless_domain.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

namespace {

std::string without_end(std::string_view range) {
    const std::size_t dots = range.find("..");
    std::string text(range.substr(0, dots == std::string_view::npos ? dots : dots + 2));
    if (dots != std::string_view::npos) {
        std::erase(text, '(');
    }
    return text;
}

bool has_more_than(const Domain& domain, int values) {
    return !domain.most().earlier &&
           (domain.least().earlier || domain.most().offset - domain.least().offset >= values);
}

/// `text` is how the domain was typed.
std::string opened_up(const Domain& domain, std::string_view text, bool values, bool lengths) {
    if (domain.is_range_of_numbers()) {
        return values && has_more_than(domain, 2) ? without_end(text) : std::string(text);
    }
    const bool is_subsets = domain.kind() == Domain::Kind::subsets;
    const std::size_t open = text.find(is_subsets ? '(' : '[');
    const std::size_t close = is_subsets ? text.find(')') : text.rfind(']');
    const std::size_t star = text.find('*', close);
    if (!(domain.is_tuple() || is_subsets) || open > close || star == std::string_view::npos) {
        return std::string(text);
    }
    const std::string_view sizes = text.substr(star + 1);
    return fmt::format(
        "{}{}{}{}", text.substr(0, open + 1),
        opened_up(domain.entry(), text.substr(open + 1, close - open - 1), values, false),
        text.substr(close, star + 1 - close),
        lengths && domain.sizes().empty() && has_more_than(domain, 1) ? without_end(sizes)
                                                                      : std::string(sizes));
}

std::vector<std::string> opened_axes(const Space& space, bool parameters, bool lengths) {
    std::vector<std::string> texts;
    for (const Axis& axis : space.axes) {
        const bool is_length = std::ranges::any_of(space.axes, [&](const Axis& other) {
            return other.domain.takes_length_from(texts.size());
        });
        const bool may_open = parameters || texts.size() >= space.parameters;
        texts.push_back(opened_up(axis.domain, axis.typed, is_length ? lengths : may_open,
                                  lengths && may_open));
    }
    return texts;
}

}  // namespace

std::vector<DomainRequest> endless_domains(const DomainRequest& request, const Space& space) {
    std::vector<std::vector<std::string>> seen{mapped(space.axes, &Axis::typed)};
    std::vector<DomainRequest> domains;
    for (const bool parameters : {true, false}) {
        for (const bool lengths : {true, false}) {
            const std::vector<std::string> texts = opened_axes(space, parameters, lengths);
            if (std::ranges::count(seen, texts) > 0) {
                continue;
            }
            seen.push_back(texts);
            DomainRequest& domain = domains.emplace_back(request);
            domain.parameters.clear();
            for (std::size_t i = 0; i < space.parameters; ++i) {
                domain.parameters.push_back({space.axes[i].name, texts[i]});
            }
            domain.position.assign(texts.begin() + std::ssize(domain.parameters), texts.end());
        }
    }
    return domains;
}

std::vector<Prose> ranges_in_words(const GameOverDomain& games, bool all) {
    const Space& space = games.space();
    logic::Store store(games.budget());
    std::vector<Prose> ranges;
    for (std::size_t turn = 0; turn < space.axes.size(); ++turn) {
        const Axis& axis = space.axes[(turn + space.parameters) % space.axes.size()];
        const Domain::Bound& least = axis.domain.least();
        if (axis.domain.is_range() && axis.domain.is_endless() && !least.earlier) {
            ranges.push_back(
                say(tr("every {}"), Prose(at_least(store.variable(axis.name), least.offset))));
        } else if (axis.domain.varies()) {
            ranges.push_back(say(tr("every {} in {}"), as_code(axis.name), as_code(axis.typed)));
        } else if (all) {
            ranges.push_back(as_code(axis.name + " = " + axis.typed));
        }
    }
    return ranges;
}

std::string domain_in_words(const DomainRequest& request, const GameOverDomain& games) {
    return unmarked(listed(ranges_in_words(games, false))) +
           (request.where.empty() ? "" : tr(" with {}", printable(request.where)));
}

std::string unmarked(const Prose& prose) {
    std::string text = prose.text;
    std::erase(text, '`');
    return text;
}

}  // namespace bouton::proofs
