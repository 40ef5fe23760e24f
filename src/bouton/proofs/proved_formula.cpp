#include "bouton/proofs/proved_formula.hpp"

#include <algorithm>
#include <sstream>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/endless_domain.hpp"

namespace bouton::proofs {

void refuse_beyond_formula(std::string_view what) {
    throw LimitError(
        tr("the position is too large to search, and the formula that was proved does not give {}.",
           what));
}

ProvedFormula::ProvedFormula(DomainRequest domain, Claim claim)
    : request_(std::move(domain)),
      job_(request_, {}, Reach()),
      claim_(std::move(claim)),
      range_(domain_in_words(request_, job_.games())) {}

bool ProvedFormula::set(const Settings& settings) {
    const Space& space = job_.games().space();
    setting_.clear();
    for (const Axis& axis : std::span(space.axes).first(space.parameters)) {
        const auto given = std::ranges::find(settings, folded(axis.name),
                                             [](const auto& one) { return folded(one.first); });
        if (given == settings.end()) {
            return false;
        }
        const Literal& value = setting_.emplace_back(parse_literal(given->second, axis.name));
        if (axis.domain.varies()
                ? value.kind != Literal::Kind::integer || value.number < axis.domain.least().offset
                : given->second != axis.typed) {
            return false;
        }
    }
    return settings.size() == setting_.size();
}

std::string ProvedFormula::method() const {
    const std::array statements{tr("the mover wins exactly when"), tr("the Grundy value is"),
                                tr("the mover's score is")};
    return tr("a formula: {} {}. That holds for {}, by {}",
              statements[static_cast<std::size_t>(claim_.target)], claim_.formula, range_,
              argument_.method);
}

std::vector<std::string> ProvedFormula::lesson(const State& /*state*/) {
    std::vector<std::string> lines{tr("The position is too large to search. A formula was guessed "
                                      "from small ones, and proved:"),
                                   "", "  " + claim_.formula};
    for (const Paragraph& step : argument_.steps) {
        lines.emplace_back();
        std::istringstream text(step.title + ". " + unmarked(step.body));
        for (std::string line; std::getline(text, line);) {
            lines.push_back((line.starts_with("- ") ? "  " : "") + line);
        }
    }
    return lines;
}

}  // namespace bouton::proofs
