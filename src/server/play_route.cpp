
#include <numeric>

#include "bouton/api/match.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/game/rule_code.hpp"
#include "server/routes.hpp"

namespace bouton::server {

namespace {

constexpr std::size_t usual_options = 1000;
constexpr std::size_t most_options = 10'000;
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

Json object_of(const MoveName& name) {
    MoveName brief = name;
    brief.leaves.clear();
    MoveName bare = brief;
    bare.part.reset();
    return {{"action", id_of(name.action)},
            {"brief", in_words(brief)},
            {"bare", in_words(bare)},
            {"values", name.values},
            {"part", name.part ? Json(*name.part) : Json()},
            {"points", name.points != 0 ? Json(name.points.to_string()) : Json()},
            {"again", name.again},
            {"leaves", name.leaves}};
}

Json object_of(const DrawnPart& part) {
    constexpr std::array shapes{"plain", "board",   "heaps",   "pins",     "stairs",
                                "coins", "numbers", "colours", "vertices", "edges"};
    const auto& [shape, data, labels, board] = part.figure;
    return {{"shape", shapes[static_cast<std::size_t>(shape)]},
            {"data", front::value_of(data)},
            {"labels", labels},
            {"text", part.text},
            {"summand", part.is_summand},
            {"board", board ? object_of(*board) : Json()}};
}

Json object_of(Match& match, const Scene& scene) {
    const auto drawn = [&](bool of_opening) {
        Json all = Json::array();
        for (const DrawnPart& part : match.figures(of_opening)) {
            all.push_back(object_of(part));
        }
        return all;
    };
    Json parts = drawn(false);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i].update({{"position", front::value_of(scene.parts[i].position)},
                         {"origin", scene.parts[i].origin}});
    }
    Json turns = Json::array();
    for (const Scene::Turn& turn : scene.turns) {
        turns.push_back({{"move", turn.typed},
                         {"yours", turn.is_yours},
                         {"text", in_words(turn.name)},
                         {"name", object_of(turn.name)},
                         {"side", turn.player == Player::left ? "left" : "right"},
                         {"origin", turn.origin},
                         {"cells", turn.name.cells}});
    }
    return {{"game", scene.game},
            {"position", scene.position},
            {"parts", parts},
            {"opening", drawn(true)},
            {"you", scene.your_name},
            {"players", scene.players},
            {"may-be-misere", scene.has_misere_variant},
            {"your-turn", scene.is_your_turn},
            {"certified", scene.is_certified},
            {"turns", turns},
            {"lead", or_null(scene.lead)},
            {"result", scene.result ? Json(name_of(*scene.result)) : Json()}};
}

Json object_of(const Blunder& blunder) {
    return {{"turn", blunder.turn},
            {"played", in_words(blunder.played)},
            {"played-name", object_of(blunder.played)},
            {"better", in_words(blunder.better)},
            {"better-name", object_of(blunder.better)},
            {"had", name_of(blunder.had)},
            {"points", or_null(blunder.points)}};
}

Json object_of(Match& match, std::size_t move, bool with_worth) {
    const MoveOption option = match.option(move);
    Json json{{"move", std::to_string(move + 1)},
              {"text", in_words(option.name)},
              {"name", object_of(option.name)},
              {"part", option.part},
              {"into", front::value_of(Literal::of(Literal::Kind::tuple, option.into))},
              {"after", front::value_of(Literal::of(Literal::Kind::tuple, option.bare))},
              {"cells", option.name.cells},
              {"ways", option.ways}};
    if (with_worth) {
        const Worth worth = match.worth(move);
        json["worth"] = {{"outcome", name_of(worth.outcome)},
                         {"score", or_null(worth.score)},
                         {"grundy", or_null(worth.grundy)}};
    }
    return json;
}

/// The first moves. With worths, the best of the rest follow, or a won position could look lost.
void add_options(Json& json, Match& match, const Scene& scene, std::size_t most, bool with_worths) {
    const std::size_t count = scene.result || !scene.is_your_turn ? 0 : scene.moves;
    std::vector<std::size_t> shown(std::min(count, most));
    std::iota(shown.begin(), shown.end(), 0);
    bool has_all_best = count <= most;
    if (with_worths && count > most) {
        std::vector<std::size_t> best = match.best_moves(most, most + 1);
        has_all_best = best.size() <= most;
        best.resize(std::min(best.size(), most));
        shown.insert(shown.end(), best.begin(), best.end());
    }
    json["move-count"] = count;
    json["all-counted"] = scene.has_all_moves;
    json["all-moves"] = scene.has_all_moves && shown.size() == count;
    json["all-best"] = scene.has_all_moves && has_all_best;
    json["options"] = Json::array();
    for (const std::size_t move : shown) {
        json["options"].push_back(object_of(match, move, with_worths));
    }
}

}  // namespace

std::string describe_offer(const Offer& offer) {
    if (!offer.certificate) {
        return dump({{"offer", Json()}});
    }
    const SolveRequest& game = offer.game;
    Json parameters = Json::object();
    for (const Parameter& parameter : game.parameters) {
        parameters[parameter.name] = parameter.value;
    }
    return dump({{"offer",
                  {{game.code ? "rules" : "game", game.code ? game.code->text : game.game},
                   {"position", game.position},
                   {"parameters", parameters},
                   {"at", game.at},
                   {"misere", game.misere},
                   {"first", game.first == Player::left ? "left" : "right"},
                   {"as", result_in(*offer.certificate) == "win" ? "second" : "first"}}}});
}

std::string play_route(Body& body, const Limits& limits,
                       const std::shared_ptr<const Certificate>& certificate) {
    const SolveRequest request = body.solve_request(limits);
    const bool you_start = body.choice("as", {"first", "second"}) == 0;
    const std::vector<std::string> moves = body.texts("moves");
    const std::string typed = body.text("typed");
    const bool replies = !body.flag("wait");
    const bool with_worths = body.flag("worths");
    const bool explains = body.flag("explain");
    const std::size_t most = body.count("max-moves", 1, most_options).value_or(usual_options);
    body.require_all_read();
    if (moves.size() > most_turns) {
        throw input_error("moves: a game here may have {} of them.", most_turns);
    }
    Match match(request, you_start, Match::TimeLimit::for_all_calls, certificate);
    for (const std::string& move : moves) {
        match.play(match.move_named(move));
    }
    if (body.has("typed")) {
        match.play(match.move_named(typed, false));
    }
    Scene scene = match.scene();
    for (; replies && !scene.result && !scene.is_your_turn; scene = match.scene()) {
        match.play(match.best_move());
    }
    Json json = object_of(match, scene);
    add_options(json, match, scene, most, with_worths);
    const std::optional<Blunder> blunder = scene.result && replies ? match.blunder() : std::nullopt;
    json["blunder"] = blunder ? object_of(*blunder) : Json();
    json["all-reviewed"] = replies && match.has_reviewed_all();
    if (explains && !scene.result) {
        json["prospect"] = name_of(match.prospect());
        json["explanation"] = match.explanation();
    }
    return dump(json);
}

}  // namespace bouton::server
