#include "cli/json_output.hpp"

#include <nlohmann/json.hpp>

#include "bouton/core/integer.hpp"

namespace bouton::cli {

namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json value_of(const Field& field) {
    const std::optional<Integer> number =
        field.is_integer ? Integer::parse(field.value) : std::nullopt;
    return number && abs(*number) <= Integer(1) << 53 ? Json(number->small()) : Json(field.value);
}

Json object_of(const MoveList& list) {
    Json moves = Json::array();
    for (const MoveText& move : list.moves) {
        moves.push_back({{"player", move.player}, {"text", move.text}});
    }
    return {{"moves", moves}, {"complete", list.complete}, {"closing", list.closing}};
}

}  // namespace

std::string to_json(const Answer& answer) {
    Json json{{"game", answer.game}, {"position", answer.position}};
    if (!answer.verdict.empty()) {
        json["verdict"] = answer.verdict;
    }
    for (const Field& field : answer.fields) {
        json[field.name] = value_of(field);
    }
    if (answer.best_moves) {
        json["best-moves"] = object_of(*answer.best_moves);
    }
    if (answer.line) {
        json["line"] = object_of(*answer.line);
    }
    if (!answer.explanation.empty()) {
        json["explanation"] = answer.explanation;
    }
    json["status"] = "proved";
    json["method"] = answer.method;
    if (!answer.notes.empty()) {
        json["notes"] = answer.notes;
    }
    for (const Field& field : answer.statistics) {
        json["stats"][field.name] = value_of(field);
    }
    return dump(json);
}

std::string to_json(std::span<const GameInfo> games) {
    Json list = Json::array();
    for (const GameInfo& game : games) {
        Json parameters = Json::object();
        for (const ParameterInfo& parameter : game.parameters) {
            parameters[parameter.name] = parameter.meaning;
        }
        list.push_back({{"name", game.name},
                        {"rules", game.rules},
                        {"position", game.position},
                        {"parameters", parameters},
                        {"example", game.example}});
    }
    return dump({{"games", list}});
}

std::string to_json(std::span<const BenchResult> results) {
    Json list = Json::array();
    std::uint64_t nodes = 0;
    for (const BenchResult& result : results) {
        list.push_back({{"workload", result.workload},
                        {"answer", result.answer},
                        {"nodes", result.positions},
                        {"microseconds", result.time.count()}});
        nodes += result.positions;
    }
    return dump({{"workloads", list}, {"nodes", nodes}});
}

}  // namespace bouton::cli
