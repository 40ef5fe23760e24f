// The door's guess(): the guesser's formula, proved for an endless domain if that is cheap.
#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess.hpp"
#include "bouton/proofs/aside.hpp"
#include "bouton/proofs/endless_domain.hpp"
#include "bouton/proofs/symbolic_proof.hpp"

namespace bouton {

namespace {

constexpr proofs::Thrift thrift_of_a_guess{.effort = 2, .questions = 120};
constexpr std::chrono::seconds time_to_prove_a_guess{3};

/// A formula that fails only at a number of this many digits is still of use.
constexpr int digits_of_a_far_number = 8;

Guess after_refutation(Guess guess, const Counterexample& fault) {
    if (std::ranges::search_n(fault.position, digits_of_a_far_number, true, {},
                              [](char c) { return is_digit(c); })) {
        guess.limits.push_back(tr("It is wrong far out. At {} it gives {}, and the answer is {}.",
                                  fault.position, fault.claimed, fault.exact));
        return guess;
    }
    return {.game = guess.game,
            .target = guess.target,
            .seed = guess.seed,
            .hints = {tr("The formula {} was {}, but it is wrong further out. At {} it "
                         "gives {}, and the answer is {}. {}",
                         guess.formula, guess.summary, fault.position, fault.claimed, fault.exact,
                         fault.detail)},
            .domain = guess.domain};
}

void try_to_prove(Guess& guess, DomainJob& finite) {
    const DomainRequest request = finite.bounded();
    if (request.method == Method::search || proofs::rule_text_of(request).empty()) {
        return;
    }
    const proofs::Aside aside(time_to_prove_a_guess);
    proofs::Thrift thrift = thrift_of_a_guess;
    bool is_widest = true;
    for (const DomainRequest& wider : proofs::endless_domains(request, finite.games().space())) {
        const DomainRequest domain = aside.quiet(wider);
        if (proofs::Aside::tries([&] {
                DomainJob job(domain, {}, Reach());
                const proofs::Conclusion found =
                    prove_from_code(domain, job, {guess.target, guess.formula}, &thrift);
                if (found.counterexample) {
                    guess = after_refutation(guess, *found.counterexample);
                    return;
                }
                guess.method = found.argument.method;
                const auto extent = [&] { return proofs::domain_in_words(domain, job.games()); };
                const auto proved = [&](const std::string& checked) {
                    return is_widest ? tr("proved for {}", extent())
                                     : tr("proved for {}, and {}", extent(), checked);
                };
                guess.proved_for = extent();
                guess.status = in_english([&] { return proved(guess.status); });
                guess.summary = proved(guess.summary);
            }) ||
            thrift.questions <= 0) {
            return;
        }
        is_widest = false;
    }
}

}  // namespace

Guess guess(const GuessRequest& request) { return guess_by_search(request, try_to_prove); }

}  // namespace bouton
