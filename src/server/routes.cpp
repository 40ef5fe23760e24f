#include "server/routes.hpp"

#include <algorithm>
#include <array>

#include "bouton/api/outline.hpp"
#include "bouton/bouton.hpp"

namespace bouton::server {

namespace {

constexpr std::size_t most_results = 200;

Target target_in(Body& body) {
    return static_cast<Target>(body.choice("for", {"win", "grundy", "score"}));
}

std::string games_route(Body& body, const Limits& /*limits*/) {
    body.require_all_read();
    return front::to_json(games());
}

std::string outline_route(Body& body, const Limits& limits) {
    const SolveRequest request = body.solve_request(limits);
    body.require_all_read();
    const Outline outline = outline_of(request);
    Json parameters = Json::object();
    for (const Parameter& parameter : outline.parameters) {
        parameters[parameter.name] = parameter.value;
    }
    return dump({{"position", outline.position},
                 {"takes-entries", outline.takes_entries},
                 {"parameters", parameters}});
}

std::string solve_route(Body& body, const Limits& limits) {
    SolveRequest request = body.solve_request(limits);
    request.fields = body.texts("fields");
    request.line = body.flag("line");
    request.explain = body.flag("explain");
    request.max_moves = body.count("max-moves", 1, 10'000).value_or(request.max_moves);
    body.require_all_read();
    return front::to_json(solve(request));
}

/// An array of text for each axis and field, which is a third of the size of the entries.
Json columns_of(const Table& table) {
    const auto column = [&](auto cell) {
        Json cells = Json::array();
        for (const Table::Entry& entry : table.entries) {
            cells.push_back(cell(entry));
        }
        return cells;
    };
    Json json{{"axes", table.axes},
              {"fields", table.fields},
              {"seed", table.seed ? Json(*table.seed) : Json()},
              {"at", Json::array()},
              {"values", Json::array()},
              {"losing", Json()}};
    for (std::size_t i = 0; i < table.axes.size(); ++i) {
        json["at"].push_back(column([&](const Table::Entry& entry) { return entry.at[i]; }));
    }
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        json["values"].push_back(
            column([&](const Table::Entry& entry) { return entry.values[i]; }));
    }
    json["losing"] = column([](const Table::Entry& entry) { return entry.losing; });
    return json;
}

std::string table_route(Body& body, const Limits& limits) {
    const TableRequest request{body.domain_request(limits), body.texts("fields")};
    const std::size_t format = body.choice("format", {"json", "columns", "csv", "svg"});
    body.require_all_read();
    const Table found = table(request);
    switch (format) {
        case 0: return front::to_json(found);
        case 1: return dump(columns_of(found));
        default:
            return dump({{"text", format == 2 ? to_csv(found) : to_svg(found)},
                         {"seed", found.seed ? Json(*found.seed) : Json()}});
    }
}

std::string guess_route(Body& body, const Limits& limits) {
    const Target target = target_in(body);
    const GuessRequest request{body.domain_request(limits),
                               body.has("for") ? std::optional(target) : std::nullopt};
    body.require_all_read();
    return front::to_json(guess(request));
}

std::string check_route(Body& body, const Limits& limits) {
    const FormulaCheck request{body.domain_request(limits), target_in(body), body.text("formula")};
    body.require_all_read();
    return front::to_json(check(request), "");
}

std::string value_route(Body& body, const Limits& limits) {
    ValueRequest request{
        .text = body.text("expression"), .source = "expression", .explain = body.flag("explain")};
    const std::vector<std::string> fields = body.texts("fields");
    request.fields = fields.empty() ? request.fields : fields;
    request.plot =
        static_cast<ValueRequest::Plot>(body.choice("plot", {"none", "thermograph", "tree"}));
    ValueCalculator calculator(body.lowered(limits));
    body.require_all_read();
    Json results = Json::array();
    calculator.run(request, [&](const ValueAnswer& answer) {
        if (results.size() == most_results) {
            throw InputError(
                "a script here may have 200 results. End a line with ';' to hide its own.");
        }
        Json result = Json::parse(front::to_json(answer));
        result["is-game"] = answer.kind == ValueAnswer::Kind::game;
        if (!answer.svg.empty()) {
            result["svg"] = answer.svg;
        }
        results.push_back(std::move(result));
    });
    return dump({{"results", results}});
}

}  // namespace

Route route_named(std::string_view name) {
    using Entry = std::pair<std::string_view, Route>;
    constexpr std::array<Entry, 8> routes{{{"games", games_route},
                                           {"outline", outline_route},
                                           {"solve", solve_route},
                                           {"table", table_route},
                                           {"guess", guess_route},
                                           {"check", check_route},
                                           {"value", value_route},
                                           {"play", play_route}}};
    const auto* const found = std::ranges::find(routes, name, &Entry::first);
    return found != routes.end() ? found->second : nullptr;
}

}  // namespace bouton::server
