#include <fmt/core.h>

#include "bouton/api/match.hpp"
#include "bouton/core/wording.hpp"
#include "server/routes.hpp"

namespace bouton::server {

namespace {

constexpr std::size_t most_options = 1000;
constexpr std::size_t most_turns = 10'000;

Json or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json object_of(const Diagram& diagram) {
    constexpr std::array kinds{"empty", "out-of-play", "left", "right", "neutral"};
    Json cells = Json::array();
    for (std::size_t i = 0; i < diagram.cells.size(); ++i) {
        cells.push_back({{"kind", kinds[static_cast<std::size_t>(diagram.cells[i])]},
                         {"label", diagram.labels[i]},
                         {"name", diagram.names[i]}});
    }
    return {{"rows", diagram.rows}, {"columns", diagram.columns}, {"cells", cells}};
}

Json object_of(const Scene& scene) {
    Json parts = Json::array();
    for (const Scene::Part& part : scene.parts) {
        parts.push_back({{"position", front::value_of(part.position)},
                         {"board", part.diagram ? object_of(*part.diagram) : Json()}});
    }
    Json turns = Json::array();
    for (const Scene::Turn& turn : scene.turns) {
        turns.push_back({{"move", turn.typed}, {"yours", turn.is_yours}, {"text", turn.text}});
    }
    return {{"game", scene.game},
            {"position", scene.position},
            {"parts", parts},
            {"you", scene.your_name},
            {"turns", turns},
            {"lead", or_null(scene.lead)},
            {"result", scene.result ? Json(name_of(*scene.result)) : Json()},
            {"all-moves", scene.has_all_moves && scene.moves <= most_options}};
}

Json object_of(const Blunder& blunder) {
    return {{"turn", blunder.turn},
            {"played", blunder.played},
            {"better", blunder.better},
            {"had", name_of(blunder.had)},
            {"points", or_null(blunder.points)}};
}

/// A Match gives each call its own time, and the request has only one.
class Deadline {
public:
    explicit Deadline(const Limits& limits)
        : allowed_(limits.max_time.value_or(std::chrono::hours(1))) {}

    void check() const {
        if (std::chrono::steady_clock::now() - began_ > allowed_) {
            throw LimitError(
                fmt::format("the time limit of {} was reached. Raise it with --max-time.",
                            describe_time(allowed_.count())));
        }
    }

private:
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::chrono::milliseconds allowed_;
};

Json options_of(Match& match, bool with_worths, const Deadline& deadline) {
    Json options = Json::array();
    for (const MoveOption& option : match.options(most_options)) {
        Json one{{"text", option.text},
                 {"part", option.part},
                 {"into", front::value_of(Literal::of(Literal::Kind::tuple, option.into))},
                 {"cells", option.cells}};
        if (with_worths) {
            deadline.check();
            const Worth worth = match.worth(options.size());
            one["worth"] = {{"outcome", name_of(worth.outcome)},
                            {"score", or_null(worth.score)},
                            {"grundy", or_null(worth.grundy)}};
        }
        options.push_back(std::move(one));
    }
    return options;
}

}  // namespace

std::string play_route(Body& body, const Limits& limits) {
    const SolveRequest request = body.solve_request(limits);
    const bool you_start = body.choice("as", {"first", "second"}) == 0;
    const std::vector<std::string> moves = body.texts("moves");
    const bool with_worths = body.flag("worths");
    const bool explains = body.flag("explain");
    body.require_all_read();
    if (moves.size() > most_turns) {
        throw InputError(fmt::format("moves: a game here may have {} of them.", most_turns));
    }
    const Deadline deadline(request.limits);
    Match match(request, you_start);
    for (const std::string& move : moves) {
        deadline.check();
        match.play(match.move_named(move));
    }
    Scene scene = match.scene();
    for (; !scene.result && !scene.is_your_turn; scene = match.scene()) {
        deadline.check();
        match.play(match.best_move());
    }
    Json json = object_of(scene);
    json["options"] = scene.result ? Json::array() : options_of(match, with_worths, deadline);
    const std::optional<Blunder> blunder = scene.result ? match.blunder() : std::nullopt;
    json["blunder"] = blunder ? object_of(*blunder) : Json();
    if (explains && !scene.result) {
        json["prospect"] = name_of(match.prospect());
        json["explanation"] = match.explanation();
    }
    return dump(json);
}

}  // namespace bouton::server
