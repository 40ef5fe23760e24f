#include "bouton/proofs/patient_theorist.hpp"

#include <algorithm>
#include <filesystem>

#include "bouton/platform/deep_stack.hpp"
#include "bouton/proofs/discovery.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton::proofs {

namespace {

/// With no number this large, the position is among those that a guess would have to search.
constexpr int least_large_number = 32;
/// With so many smaller positions, a search that is not over at once is likely to be hopeless.
constexpr std::int64_t hopeless_volume = 10'000'000'000;
constexpr std::int64_t polls_if_hopeless = 1500;
constexpr std::int64_t polls_otherwise = 25'000;
constexpr int most_failures = 1;
constexpr std::size_t most_theorems = 16;

struct TheoremFound {};

/// How many polls the search gets first. Empty if no formula is to be looked for.
std::optional<std::int64_t> patience_for(const State& state) {
    Integer largest;
    Integer volume;
    for (const Literal& part : state.parts) {
        const std::vector<Integer> numbers = numbers_for_a_formula(part);
        if (numbers.empty()) {
            return std::nullopt;
        }
        Integer own = 1;
        for (const Integer& number : numbers) {
            largest = std::max(largest, number);
            own = std::min<Integer>(own * (std::max<Integer>(number, 0) + 1), hopeless_volume);
        }
        volume = std::max(volume, own);
    }
    if (largest < least_large_number) {
        return std::nullopt;
    }
    return volume >= hopeless_volume ? polls_if_hopeless : polls_otherwise;
}

}  // namespace

PatientTheorist::PatientTheorist(const SolveRequest& request) : request_(request) {}
PatientTheorist::~PatientTheorist() = default;

ProvedFormula* PatientTheorist::known_for(const Inquiry& inquiry) {
    const auto found = std::ranges::find_if(theorems_, [&](const auto& one) {
        return one->set(inquiry.settings) && one->covers(inquiry.state, *inquiry.target);
    });
    return found == theorems_.end() ? nullptr : found->get();
}

bool PatientTheorist::looks_for_theorem(const Inquiry& inquiry,
                                        const std::vector<std::string>& fields) {
    std::error_code ignored;
    // A pipe cannot be read twice, and a host may belong to the caller's thread.
    if (request_.code ? request_.code->host != nullptr
                      : !request_.limits.read_files || !is_rule_file(request_.game) ||
                            !std::filesystem::is_regular_file(request_.game, ignored)) {
        ++failures_;
        return false;
    }
    Limits limits = request_.limits;
    limits.on_progress = nullptr;
    DomainRequest rules{.game = request_.game,
                        .misere = request_.misere,
                        .native = request_.native,
                        .limits = limits,
                        .code = request_.code};
    if (auto& time = rules.limits.max_time) {
        *time -= std::min(*time,
                          std::chrono::floor<std::chrono::milliseconds>(inquiry.budget.elapsed()));
    }
    // The search that is paused may have left little of this thread's stack.
    std::unique_ptr<ProvedFormula> found;
    on_fresh_stack(stack_of_a_thread, [&] {
        found = discover(with_code(rules), inquiry, fields, inquiry.game.traits());
    });
    if (!found) {
        ++failures_;
        return false;
    }
    found->renew(std::move(limits));
    theorems_.push_back(std::move(found));
    return true;
}

void PatientTheorist::run(Inquiry inquiry, const std::function<void(Analysis&)>& work) {
    const auto run_with = [&](Inquiry own, ProvedFormula* theorem) {
        Analysis analysis = std::move(own).analysis(theorem);
        if (analysis.uses_shortcuts()) {
            dismiss(analysis);
        }
        work(analysis);
    };
    if (!inquiry.target || inquiry.method == Method::search || !inquiry.game.traits().may_not_end) {
        return run_with(std::move(inquiry), nullptr);
    }
    ProvedFormula* const known = known_for(inquiry);
    const auto may_look = [&] {
        return failures_ < most_failures && theorems_.size() < most_theorems;
    };
    const std::optional<std::int64_t> patience =
        known == nullptr && may_look() ? patience_for(inquiry.state) : std::nullopt;
    // The numbers of a start that takes no words are a board, and no sizes.
    if (!patience || (!request_.at && inquiry.game.signature(false).names.empty())) {
        return run_with(std::move(inquiry), known);
    }
    const std::vector<std::string> fields = inquiry.game.signature(true).names;
    try {
        struct Unwatch {
            Budget& budget;
            ~Unwatch() { budget.watch({}); }
        } const unwatch{inquiry.budget};
        inquiry.budget.watch([&] {
            if (++polls_ > *patience && may_look() && looks_for_theorem(inquiry, fields)) {
                throw TheoremFound();
            }
        });
        return run_with(inquiry, nullptr);
    } catch (const TheoremFound&) {  // NOLINT(bugprone-empty-catch): it is used below
    } catch (const LimitError&) {
        if (!may_look() || !looks_for_theorem(inquiry, fields)) {
            throw;
        }
    }
    run_with(std::move(inquiry), theorems_.back().get());
}

}  // namespace bouton::proofs
