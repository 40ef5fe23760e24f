// A rule file on a domain of one shape, with all that its terms need in order to last.
#pragma once

#include "bouton/proofs/subject.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

struct Study : public Pinned {
    /// Requires the code, and a domain that is one portion. Throws Stuck or InputError.
    Study(const DomainRequest& request, DomainJob& job)
        : source(request.game, request.code->text),
          store(job.games().budget()),
          leaves(store),
          subject(request, job, source, portions_of(job.games().space(), leaves, Division()).at(0),
                  leaves) {}

    /// Throws Stuck.
    Model model(const Claim& claim, Ledger& ledger) {
        const std::vector<Opening> openings = subject.openings(claim, ledger);
        return openings.empty() ? throw Stuck{tr("The domain is empty.")}
                                : model_of(subject, openings);
    }

    rules::Source source;
    logic::Store store;
    Leaves leaves;
    Subject subject;
};

}  // namespace bouton::proofs
