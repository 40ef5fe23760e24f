#include "front/json_output.hpp"

#include <nlohmann/json.hpp>

namespace bouton::front {

namespace {

std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json with_limit(Json json, const std::string& limit) {
    if (!limit.empty()) {
        json["limit"] = limit;
    }
    return json;
}

Json value_of(const Field& field) {
    const std::optional<Integer> number =
        field.is_integer ? Integer::parse(field.value) : std::nullopt;
    return number && abs(*number) <= Integer(1) << 53 ? Json(number->small()) : Json(field.value);
}

Json seed_of(const std::optional<std::uint64_t>& seed) { return seed ? Json(*seed) : Json(); }

Json object_of(const MoveList& list) {
    Json moves = Json::array();
    for (const MoveText& move : list.moves) {
        moves.push_back({{"player", move.player}, {"text", move.text}});
    }
    Json json{{"moves", nullptr}, {"complete", list.complete}, {"closing", list.closing}};
    json["moves"] = std::move(moves);
    return json;
}

}  // namespace

Json value_of(const Literal& literal) {
    switch (literal.kind) {
        case Literal::Kind::boolean: return literal.number != 0;
        case Literal::Kind::integer:
            return value_of(Field{.value = literal.number.to_string(), .is_integer = true});
        case Literal::Kind::text: return literal.text;
        case Literal::Kind::none: return nullptr;
        default: break;
    }
    Json items = Json::array();
    for (const Literal& item : literal.items) {
        items.push_back(value_of(item));
    }
    return items;
}

std::string to_json(const Answer& answer) {
    Json json{{"game", answer.game}, {"position", answer.position}};
    // An object copies its members as it grows, and a list of moves may be long.
    constexpr std::size_t members_beside_fields = 12;
    json.get_ref<Json::object_t&>().reserve(members_beside_fields + answer.fields.size());
    if (!answer.picture.empty()) {
        json["picture"] = answer.picture;
    }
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
    json["status"] = answer.method.empty() ? "unknown" : "proved";
    json["method"] = answer.method.empty() ? Json() : Json(answer.method);
    if (!answer.notes.empty()) {
        json["notes"] = answer.notes;
    }
    for (const Field& field : answer.statistics) {
        json["stats"][field.name] = value_of(field);
    }
    return dump(with_limit(std::move(json), answer.limit));
}

std::string to_json(const SuiteCase& one, std::size_t count) {
    constexpr std::array statuses{"passed", "failed", "answered", "skipped"};
    const auto text = [](const std::string& some) { return some.empty() ? Json() : Json(some); };
    return (count == 0 ? "{\n  \"cases\": [\n    " : ",\n    ") +
           one_line({{"file", one.file},
                     {"line", one.line},
                     {"question", one.question},
                     {"expected", text(one.expected)},
                     {"found", text(one.found)},
                     {"limit", text(one.limit)},
                     {"status", statuses[static_cast<std::size_t>(one.status)]}});
}

std::string to_json(const SuiteAnswer& answer, std::size_t count) {
    return (count == 0 ? "{\n  \"cases\": []," : "\n  ],") +
           dump(with_limit({{"passed", answer.passed},
                            {"failed", answer.failed},
                            {"answered", answer.answered},
                            {"skipped", answer.skipped},
                            {"errors", answer.errors}},
                           answer.limit))
               .substr(1);
}

std::string to_json(const PeriodAnswer& answer) {
    Json json{{"game", answer.game},
              {"verdict", answer.verdict},
              {"status", std::array{"proved", "observed",
                                    "unknown"}[static_cast<std::size_t>(answer.status)]}};
    for (const Field& field : answer.fields) {
        json[field.name] = value_of(field);
    }
    if (!answer.cycle.empty()) {
        json["start"] = answer.start;
        json["cycle"] = answer.cycle;
    }
    json["method"] = answer.method.empty() ? Json() : Json(answer.method);
    json["notes"] = answer.notes;
    return dump(with_limit(std::move(json), answer.limit));
}

std::string to_json(const ValueAnswer& answer) {
    Json json{{"expression", answer.expression}};
    for (const Field& field : answer.fields) {
        json[field.name] = value_of(field);
    }
    if (!answer.readings.empty()) {
        json["readings"] = answer.readings;
    }
    if (!answer.explanation.empty()) {
        json["explanation"] = answer.explanation;
    }
    return one_line(json) + "\n";
}

/// One entry on each line, so that a large table is never held as a tree.
std::string to_json(const Table& table) {
    std::string text = dump(with_limit({{"game", table.game},
                                        {"axes", table.axes},
                                        {"fields", table.fields},
                                        {"seed", seed_of(table.seed)}},
                                       table.limit));
    text.replace(text.rfind("\n}"), std::string::npos, ",\n  \"entries\": [");
    for (const Table::Entry& entry : table.entries) {
        Json json{{"at", Json::array()}};
        for (const std::string& value : entry.at) {
            json["at"].push_back(value_of(parse_literal(value, "a table")));
        }
        for (std::size_t i = 0; i < table.fields.size(); ++i) {
            json[table.fields[i]] = value_of(Field{.value = entry.values[i], .is_integer = true});
        }
        json["losing"] = entry.losing;
        text += (&entry == table.entries.data() ? "\n    " : ",\n    ") + one_line(json);
    }
    text += "\n  ]\n}\n";
    return text;
}

std::string to_json(const Guess& guess) {
    const auto text = [&](const std::string& value) {
        return guess.formula.empty() ? Json() : Json(value);
    };
    return dump(
        {{"game", guess.game},
         {"for", std::array{"win", "grundy", "score"}[static_cast<std::size_t>(guess.target)]},
         {"formula", text(guess.formula)},
         {"status", text(guess.status)},
         {"method", guess.method.empty() ? Json() : Json(guess.method)},
         {"positions", guess.positions},
         {"positions-beyond", guess.positions_beyond},
         {"seed", seed_of(guess.seed)},
         {"cpp", text(guess.cpp)},
         {"hints", guess.hints}});
}

std::string to_json(const CheckResult& result, const std::string& saved) {
    Json json{{"status", result.status},
              {"positions", result.positions},
              {"seed", seed_of(result.seed)},
              {"counterexample", nullptr}};
    if (const std::optional<Counterexample>& example = result.counterexample) {
        Json& inner = json["counterexample"] = {{"kind", example->kind},
                                                {"position", example->position},
                                                {"claimed", example->claimed},
                                                {"exact", example->exact},
                                                {"detail", example->detail}};
        if (!example->input.empty()) {
            inner["input"] = example->input;
            inner["saved"] = saved;
        }
        if (example->line) {
            inner["line"] = object_of(*example->line);
        }
    }
    return dump(with_limit(std::move(json), result.limit));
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

}  // namespace bouton::front
