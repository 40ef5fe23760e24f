// The door's solve(), period() and judge(), which are here because they may come to need a proof or
// a certificate.
#include "bouton/base/wording.hpp"
#include "bouton/certificates/certify.hpp"
#include "bouton/judge/contest_game.hpp"
#include "bouton/platform/output_file.hpp"
#include "bouton/proofs/patient_theorist.hpp"
#include "bouton/solve/answers.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/period.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

Answer solve(const SolveRequest& request) {
    if (!request.position.empty() && names_sum(request)) {
        return solve(with_whole_sum(request));
    }
    Budget budget(request.limits);
    const std::unique_ptr<Family> family = open(GameSpec::of(request), budget);
    proofs::PatientTheorist theorist(request);
    Game& game = family->with(settings_of(request.parameters));
    if (request.certificate.empty()) {
        return answer_for(request, game, budget, theorist);
    }
    certificates::prepare_for(request, game, budget);
    Answer answer = answer_for(request, game, budget, theorist);
    std::optional<Stop> stop = until_stopped(
        [&] { answer.notes.push_back(certificates::certify(request, game, budget)); });
    if (stop) {
        answer.limit = stop->message += tr(" No certificate was written.");
        stop->raise(std::move(answer));
    }
    return answer;
}

PeriodAnswer period(const PeriodRequest& request) {
    const SolveRequest rules{.game = request.game,
                             .parameters = request.parameters,
                             .native = request.native,
                             .on_message = request.on_message,
                             .code = request.code,
                             .certificate = request.certificate};
    if (!request.certificate.empty()) {
        require_writable(request.certificate, FileKind::certificate, std::array{request.game});
    }
    Budget budget(request.limits);
    const std::unique_ptr<Family> family = open(GameSpec::of(rules), budget);
    Game& game = family->with(settings_of(request.parameters));
    PeriodAnswer answer = period_of(request, game, budget);
    if (!request.certificate.empty() && answer.status == PeriodAnswer::Status::proved) {
        answer.notes.push_back(certificates::certify_period(rules, game, budget));
    }
    return answer;
}

void judge(const JudgeRequest& request) {
    const SolveRequest rules{.game = request.format,
                             .misere = request.misere,
                             .limits = request.limits,
                             .native = request.native};
    proofs::PatientTheorist theorist(rules);
    judge_with(request, theorist);
}

}  // namespace bouton
