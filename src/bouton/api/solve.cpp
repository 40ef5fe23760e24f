#include "bouton/api/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "bouton/api/families.hpp"
#include "bouton/api/fields.hpp"
#include "bouton/api/inquiry.hpp"
#include "bouton/api/narration.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

/// Runs the work that nobody asked for by name. It may take as long again as the verdict did, or
/// two seconds if that is longer. A theorem's work is never cut short.
class Extras {
public:
    Extras(Inquiry& inquiry, Answer& answer)
        : inquiry_(inquiry),
          answer_(answer),
          allowance_(std::max<Budget::Clock::duration>(2s, inquiry.budget().elapsed())),
          deadline_(inquiry.budget().elapsed() + allowance_) {}

    /// Returns false if the work was too long, or reached a limit.
    template <class Work>
    bool run(Work work) {
        Budget& budget = inquiry_.budget();
        try {
            if (inquiry_.uses_theorem()) {
                work();
                return true;
            }
            return budget.attempt(std::max(allowance_ / 8, deadline_ - budget.elapsed()), work);
        } catch (const Unanswerable&) {
            return true;
        } catch (const LimitError& error) {
            answer_.limit = answer_.limit.empty() ? error.what() : answer_.limit;
            return false;
        }
    }

private:
    Inquiry& inquiry_;
    Answer& answer_;
    Budget::Clock::duration allowance_;
    Budget::Clock::duration deadline_;
};

void answer_in_full(Inquiry& inquiry, Answer& answer) {
    answer.verdict = verdict_of(inquiry);
    answer.best_moves = one_best_move(inquiry);
    Extras extras(inquiry, answer);
    std::vector<std::string> left_out;
    for (const std::string& name : usual_fields(inquiry.traits())) {
        if (!extras.run([&] { answer.fields.push_back(compute_field(name, inquiry)); })) {
            left_out.push_back(name);
        } else if (name == "winning-moves") {
            answer.best_moves = all_best_moves(inquiry);
        }
    }
    if (!left_out.empty()) {
        answer.notes.push_back(
            fmt::format("Unknown, as that takes a larger search: {}. Ask with --print {}.",
                        listed(left_out), left_out[0]));
    }
}

std::vector<Field> statistics_of(Inquiry& inquiry) {
    const Budget& budget = inquiry.budget();
    std::vector<Statistic> all = inquiry.game().statistics();
    all.push_back({"expansions", std::to_string(budget.positions())});
    all.push_back({"stored-positions", std::to_string(inquiry.game().search().stored())});
    all.push_back({"peak-bytes", std::to_string(budget.peak_memory())});
    all.push_back({"milliseconds", std::to_string(budget.elapsed() / 1ms)});
    std::vector<Field> fields;
    for (Statistic& one : all) {
        const bool is_integer = Integer::parse(one.value).has_value();
        fields.push_back(
            {.name = std::move(one.name), .value = std::move(one.value), .is_integer = is_integer});
    }
    return fields;
}

}  // namespace

const std::string& Answer::field(std::string_view name) const {
    const auto found = std::ranges::find(fields, folded(name), &Field::name);
    if (found == fields.end()) {
        throw std::out_of_range("the answer has no field " + quote(name));
    }
    return found->value;
}

Answer solve(const SolveRequest& request) {
    Budget budget(request.limits);
    const std::unique_ptr<Family> family = family_for(request, budget);
    Game& game = family->open(settings_of(request.parameters));
    State state{.parts = request.at ? game.read_fields(request.position)
                                    : game.read_position(request.position),
                .mover = request.first};
    Inquiry inquiry(game, std::move(state), request.method, request.max_moves, budget);
    for (const std::string& name : request.fields) {
        require_field(name, inquiry.traits());
    }
    Answer answer{.game = inquiry.game().title() + (inquiry.traits().misere ? ", misere" : ""),
                  .position = inquiry.game().describe(inquiry.state())};
    for (const std::string& name : request.fields) {
        answer.fields.push_back(compute_field(name, inquiry));
    }
    if (request.fields.empty()) {
        answer_in_full(inquiry, answer);
    }
    if (request.line) {
        answer.line = line_of_play(inquiry);
    }
    if (request.explain) {
        answer.explanation = explanation_of(inquiry);
    }
    answer.method = inquiry.method();
    if (request.statistics) {
        answer.statistics = statistics_of(inquiry);
    }
    return answer;
}

}  // namespace bouton
