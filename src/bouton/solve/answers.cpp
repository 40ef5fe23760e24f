#include "bouton/solve/answers.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/game/rule_game.hpp"
#include "bouton/search/game_search.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/sequences.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

/// Runs the work that nobody asked for by name. It may take as long again as the verdict did, or if
/// that is longer, two seconds after a search and half a second after a theorem.
class Extras {
public:
    Extras(Analysis& analysis, Answer& answer)
        : analysis_(analysis),
          answer_(answer),
          allowance_(std::max<Budget::Clock::duration>(analysis.uses_shortcuts() ? 500ms : 2000ms,
                                                       analysis.budget().elapsed())),
          deadline_(analysis.budget().elapsed() + allowance_) {}

    /// Returns false if the work was too long, or reached a limit.
    template <class Work>
    bool run(Work work) {
        Budget& budget = analysis_.budget();
        try {
            bool finished = false;
            analysis_.despite_growth([&] {
                finished =
                    analysis_.attempt(std::max(allowance_ / 8, deadline_ - budget.elapsed()), work);
            });
            return finished;
        } catch (const Unanswerable&) {
            return true;
        } catch (const LimitError& error) {
            // After a theorem the position may well be too large for anything else.
            if (answer_.limit.empty() && !analysis_.uses_shortcuts()) {
                answer_.limit = error.what();
            }
            return false;
        }
    }

private:
    Analysis& analysis_;
    Answer& answer_;
    Budget::Clock::duration allowance_;
    Budget::Clock::duration deadline_;
};

void answer_in_full(Analysis& analysis, Answer& answer) {
    answer.verdict = verdict_of(analysis);
    Theorist::dismiss(analysis);
    try {
        answer.best_moves = one_best_move(analysis);
    } catch (const LimitError& error) {
        answer.limit = error.what();
    }
    Extras extras(analysis, answer);
    std::vector<std::string> left_out;
    const bool with_values = analysis.traits().partizan && analysis.uses_shortcuts();
    const std::vector<std::string> names = usual_fields(analysis.traits(), with_values);
    std::vector<std::optional<Field>> fields(names.size());
    // A canonical form can take all the time that there is, so it waits for the rest.
    const std::optional<Stop> stop = until_stopped([&] {
        for (const bool of_value : {false, true}) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                if (of_value != is_of_value(names[i])) {
                    continue;
                }
                if (!extras.run([&] { fields[i] = compute_field(names[i], analysis); })) {
                    left_out.push_back(names[i]);
                } else if (names[i] == "winning-moves" && fields[i]) {
                    answer.best_moves = all_best_moves(analysis);
                }
            }
        }
    });
    for (std::optional<Field>& field : fields) {
        if (field) {
            answer.fields.push_back(std::move(*field));
        }
    }
    if (!left_out.empty()) {
        answer.notes.push_back(tr("Unknown, as that takes far more work: {}. Ask with --print {}.",
                                  listed(left_out), left_out[0]));
    }
    if (stop) {
        stop->raise();
    }
}

std::vector<Field> statistics_of(Game& game, Method method, const Budget& budget) {
    std::vector<Statistic> all = game.statistics();
    all.push_back({"expansions", std::to_string(budget.positions())});
    all.push_back({"stored-positions", std::to_string(game.search(method).stored())});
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

GameSearch& keep_search(const SolveRequest& request, Game& game, const State& state) {
    auto* const search = dynamic_cast<GameSearch*>(&game.search(request.method));
    if (search == nullptr) {
        throw InputError(
            tr("this game's search is one pass over an array, and has no checkpoint."));
    }
    // The rules of a file speak for themselves, wherever it lies.
    std::string identity =
        fmt::format("{} {}", game.traits().misere, request.method == Method::search);
    if (!rules::facts_of(game)) {
        std::vector<std::string> settings = mapped(request.parameters, [](const Parameter& one) {
            return folded(one.name) + "=" + one.value;
        });
        std::ranges::sort(settings);
        identity += game.title() + joined(settings, " ");
    }
    const std::string position = in_english([&] { return game.describe(state); });
    const auto warn = [&request](std::string_view warning) {
        if (request.limits.on_warning) {
            request.limits.on_warning(std::string(warning));
        } else if (request.on_message) {
            request.on_message(tr("bouton: warning: {}\n", warning));
        }
    };
    search->keep_in(
        {request.checkpoint, game.title() + ": " + abridged(position), identity + position, warn},
        state);
    return *search;
}

/// Answers the parts of a request in turn. One that reaches a limit leaves the others to be tried.
class Answering {
public:
    Answering(const SolveRequest& request, Analysis& analysis, Answer& answer)
        : request_(request), analysis_(analysis), answer_(answer) {}

    /// Returns what stopped some part, or throws it if nothing is known.
    std::optional<Stop> answer_all() {
        if (request_.fields.empty()) {
            run([&] {
                answer_.picture = analysis_.game().draw(analysis_.state());
                answer_.diagrams = diagrams_in(analysis_.game(), analysis_.state());
                answer_in_full(analysis_, answer_);
            });
        } else {
            add_fields();
        }
        if (stop_ && answer_.verdict.empty() && answer_.fields.empty()) {
            stop_->raise();
        }
        Theorist::dismiss(analysis_);
        if (request_.line) {
            keep<MoveList>(answer_.line, line_of_play);
        }
        if (request_.explain) {
            keep<std::vector<std::string>>(answer_.explanation, explanation_of);
        }
        answer_.method = analysis_.method();
        return stop_;
    }

private:
    void run(const std::function<void()>& work) {
        if (!stop_ || !stop_->is_interruption) {
            const std::optional<Stop> stop = until_stopped([&] { analysis_.tentatively(work); });
            stop_ = stop && (!stop_ || stop->is_interruption) ? stop : stop_;
        }
    }

    /// A canonical form can take all the time that there is, so it waits for the rest.
    void add_fields() {
        const std::vector<std::string>& names = request_.fields;
        std::vector<std::optional<Field>> fields(names.size());
        for (const bool of_value : {false, true}) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                if (of_value == is_of_value(names[i])) {
                    run([&] { fields[i] = compute_field(names[i], analysis_); });
                }
            }
        }
        for (std::optional<Field>& field : fields) {
            if (field) {
                answer_.fields.push_back(std::move(*field));
            }
        }
    }

    template <class Result, class Member>
    void keep(Member& member, Result (*find)(Analysis&)) {
        run([&] {
            try {
                member = find(analysis_);
            } catch (const Unfinished<Result>& cut) {
                member = std::move(cut.known());
                throw;
            }
        });
    }

    const SolveRequest& request_;
    Analysis& analysis_;
    Answer& answer_;
    std::optional<Stop> stop_;
};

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

Answer answer_for(const SolveRequest& request, Game& game, Budget& budget, Theorist& theorist) {
    Answer answer{.game = game.shown_title(game.traits().misere)};
    std::optional<Stop> stop;
    GameSearch* kept = nullptr;
    const std::optional<Stop> at_start = until_stopped([&] {
        State state = state_for(request, game);
        if (!request.checkpoint.empty() && !keep_values(game, request.checkpoint, request.method)) {
            kept = &keep_search(request, game, state);
        }
        for (const std::string& name : request.fields) {
            require_field(name, game.traits());
        }
        const Settings settings = settings_of(request.parameters);
        theorist.run({game, settings, std::move(state), target_of(request.fields), request.method,
                      request.max_moves, budget},
                     [&](Analysis& analysis) {
                         answer.position = game.describe(analysis.state());
                         stop = Answering(request, analysis, answer).answer_all();
                     });
    });
    stop = stop ? stop : at_start;
    if (kept != nullptr) {
        kept->save();
    }
    if (request.statistics) {
        answer.statistics = statistics_of(game, request.method, budget);
    }
    if (stop) {
        answer.limit = stop->message;
        if (answer.method.empty() && !request.statistics) {
            stop->raise();
        }
        stop->raise(std::move(answer));
    }
    return answer;
}

}  // namespace bouton
