#include "bouton/api/answers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/api/fields.hpp"
#include "bouton/api/inquiry.hpp"
#include "bouton/api/narration.hpp"
#include "bouton/api/sequences.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

/// Runs the work that nobody asked for by name. It may take as long again as the verdict did, or if
/// that is longer, two seconds after a search and half a second after a theorem.
class Extras {
public:
    Extras(Inquiry& inquiry, Answer& answer)
        : inquiry_(inquiry),
          answer_(answer),
          allowance_(std::max<Budget::Clock::duration>(inquiry.uses_theorem() ? 500ms : 2000ms,
                                                       inquiry.budget().elapsed())),
          deadline_(inquiry.budget().elapsed() + allowance_) {}

    /// Returns false if the work was too long, or reached a limit.
    template <class Work>
    bool run(Work work) {
        Budget& budget = inquiry_.budget();
        try {
            return inquiry_.attempt(std::max(allowance_ / 8, deadline_ - budget.elapsed()), work);
        } catch (const Unanswerable&) {
            return true;
        } catch (const LimitError& error) {
            // After a theorem the position may well be too large for anything else.
            if (answer_.limit.empty() && !inquiry_.uses_theorem()) {
                answer_.limit = error.what();
            }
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
    try {
        answer.best_moves = one_best_move(inquiry);
    } catch (const LimitError& error) {
        answer.limit = error.what();
    }
    Extras extras(inquiry, answer);
    std::vector<std::string> left_out;
    const bool with_values = inquiry.traits().partizan && inquiry.uses_theorem();
    const std::vector<std::string> names = usual_fields(inquiry.traits(), with_values);
    std::vector<std::optional<Field>> fields(names.size());
    // A canonical form can take all the time that there is, so it waits for the rest.
    for (const bool of_value : {false, true}) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (of_value != is_of_value(names[i])) {
                continue;
            }
            if (!extras.run([&] { fields[i] = compute_field(names[i], inquiry); })) {
                left_out.push_back(names[i]);
            } else if (names[i] == "winning-moves") {
                answer.best_moves = all_best_moves(inquiry);
            }
        }
    }
    for (std::optional<Field>& field : fields) {
        if (field) {
            answer.fields.push_back(std::move(*field));
        }
    }
    if (!left_out.empty()) {
        answer.notes.push_back(
            fmt::format("Unknown, as that takes far more work: {}. Ask with --print {}.",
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

State state_for(const SolveRequest& request, Game& game) {
    return {.parts = request.at ? game.read_fields(request.position)
                                : game.read_position(request.position),
            .mover = request.first};
}

std::vector<Diagram> diagrams_in(Game& game, const State& state) {
    std::vector<Diagram> diagrams;
    for (const Literal& part : state.parts) {
        if (std::optional<Diagram> diagram = game.diagram(part)) {
            diagrams.push_back(std::move(*diagram));
        }
    }
    return diagrams;
}

Answer answer_for(const SolveRequest& request, Game& game, Budget& budget) {
    State state = state_for(request, game);
    if (!request.checkpoint.empty()) {
        keep_values(game, request.checkpoint, request.method);
    }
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
        answer.picture = game.draw(inquiry.state());
        answer.diagrams = diagrams_in(game, inquiry.state());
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
