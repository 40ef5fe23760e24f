#include "bouton/proofs/ledger.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

namespace {

constexpr int price_of_giving_up = 40;

/// Whether it is so easy that starting the solver is most of the work.
bool is_light(Term condition) {
    return !logic::needs_digits(condition) && logic::is_linear(condition) &&
           !has_part(condition, [](Term part) { return part.is(Op::exists); });
}

}  // namespace

const Finding& Ledger::ask(Term condition, logic::Effort effort) {
    const std::pair key(condition, is_thrifty() ? std::min(effort, thrift_->effort) : effort);
    if (const auto found = known_.find(key); found != known_.end()) {
        return found->second;
    }
    if (is_thrifty() && thrift_->questions <= 0) {
        throw Stuck{tr("The proof takes more than a moment.")};
    }
    Finding finding = decide(condition, key.second);
    if (is_thrifty() && !condition.is_constant()) {
        thrift_->questions -= finding.kind == Finding::Kind::unknown ? price_of_giving_up : 1;
    }
    if (finding.lacks_program) {
        throw Stuck{tr("The proof needs a solver, but {}.", finding.obstacle)};
    }
    return known_[key] = std::move(finding);
}

std::optional<Ledger::Open> Ledger::first_open(const Terms& cases, Topic topic,
                                               logic::Effort effort) {
    std::vector<Finding> settled;
    Terms light;
    std::ranges::copy_if(cases, std::back_inserter(light), is_light);
    if (light.size() > 1) {
        const Finding& all = ask(any_of(light[0].store(), light), effort);
        for (std::size_t i = 0; i < cases.size() && all.is_possible(); ++i) {
            if (is_light(cases[i]) && logic::Evaluator(all.example).holds(cases[i])) {
                return Open{i, all};
            }
        }
        all.is_impossible() ? settled.push_back(all) : light.clear();
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (light.size() < 2 || !is_light(cases[i])) {
            const Finding& one = ask(cases[i], effort);
            if (!one.is_impossible()) {
                return Open{i, one};
            }
            settled.push_back(one);
        }
    }
    if (topic != Topic::none) {
        std::erase_if(settled, [](const Finding& one) { return one.script.empty(); });
        records_[topic] = std::move(settled);
    }
    return std::nullopt;
}

std::optional<Ledger::Open> Ledger::first_possible(const Terms& cases, Topic topic,
                                                   std::string_view question) {
    std::optional<Open> open = first_open(cases, topic);
    if (open && !open->finding.is_possible()) {
        throw Stuck{tr("It is not known whether {}: {}.", question, open->finding.obstacle)};
    }
    return open;
}

}  // namespace bouton::proofs
