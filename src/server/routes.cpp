#include "server/routes.hpp"

#include <algorithm>
#include <sstream>

#include "bouton/api/outline.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::server {

namespace {

using front::Tree;

constexpr std::size_t most_results = 200;

Target target_in(Body& body) {
    return static_cast<Target>(body.choice("for", {"win", "grundy", "score"}));
}

std::string games_route(Body& body, const Limits& /*limits*/) {
    body.require_all_read();
    return to_json(front::tree_of(games()));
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
                 {"parameters", parameters},
                 {"strings", outline.strings},
                 {"derived", outline.derived},
                 {"partizan", outline.is_partizan}});
}

std::string solve_route(Body& body, const Limits& limits) {
    SolveRequest request = body.solve_request(limits);
    request.fields = body.texts("fields");
    request.line = body.flag("line");
    request.explain = body.flag("explain");
    request.max_moves = body.count("max-moves", 1, 10'000).value_or(request.max_moves);
    body.require_all_read();
    return to_json(front::tree_of(solve(request)));
}

/// An array of text for each axis and field, which is a third of the size of the entries.
Tree columns_of(const Table& table) {
    const auto columns = [&](std::size_t count, std::vector<std::string> Table::Entry::* cells) {
        Tree::List all;
        for (std::size_t i = 0; i < count; ++i) {
            all.push_back(
                front::list_of(table.entries, [&](const auto& row) { return (row.*cells)[i]; }));
        }
        return all;
    };
    return front::tree_of(table)
        .with("at", columns(table.axes.size(), &Table::Entry::at))
        .with("values", columns(table.fields.size(), &Table::Entry::values))
        .with("losing", front::list_of(table.entries, [](const auto& row) { return row.losing; }));
}

std::string table_route(Body& body, const Limits& limits) {
    const TableRequest request{body.domain_request(limits), body.texts("fields")};
    const std::size_t format = body.choice("format", {"json", "columns", "csv", "svg", "scatter"});
    body.require_all_read();
    Table found = table(request);
    if (format == 4 && found.axes.size() == 2) {  // along the last of the two
        found.axes.erase(found.axes.begin());
        std::ranges::for_each(found.entries,
                              [](Table::Entry& one) { one.at.erase(one.at.begin()); });
    }
    switch (format) {
        case 0: return front::to_json(found);
        case 1: return to_json_line(columns_of(found));
        default:
            return to_json_line(
                front::tree_of(found).with("text", format == 2 ? to_csv(found) : to_svg(found)));
    }
}

std::string guess_route(Body& body, const Limits& limits) {
    const Target target = target_in(body);
    const GuessRequest request{body.domain_request(limits),
                               body.has("for") ? std::optional(target) : std::nullopt};
    body.require_all_read();
    return to_json(front::tree_of(guess(request)));
}

std::string check_route(Body& body, const Limits& limits) {
    const FormulaCheck request{body.domain_request(limits), target_in(body), body.text("formula")};
    body.require_all_read();
    return to_json(front::tree_of(check(request)));
}

std::string prove_route(Body& body, const Limits& limits) {
    const Target target = target_in(body);
    const ProveRequest request{body.domain_request(limits),
                               body.has("for") ? std::optional(target) : std::nullopt,
                               body.text("formula")};
    body.require_all_read();
    return to_json(front::tree_of(prove(request)));
}

std::string solution_route(Body& body, const Limits& limits) {
    const SolutionRequest request{
        .domain = body.domain_request(limits),
        .target = target_in(body),
        .formula = body.text("formula"),
        .language = static_cast<ProgramLanguage>(body.choice("language", {"cpp", "python"})),
        .layout = body.text("layout"),
        .is_tested = false};
    body.require_all_read();
    return to_json(front::tree_of(solution(request)));
}

std::string quotient_route(Body& body, const Limits& limits) {
    const SolveRequest game = body.solve_request(limits);
    const QuotientRequest request{.game = game.game,
                                  .parameters = game.parameters,
                                  .up_to = body.count("to", 1, 1'000'000),
                                  .limits = game.limits,
                                  .code = game.code};
    body.require_all_read();
    const QuotientAnswer answer = quotient(request);
    if (answer.interrupted) {
        throw Interrupted();
    }
    return to_json(front::tree_of(answer));
}

std::string value_route(Body& body, const Limits& limits) {
    ValueRequest request{
        .text = body.text("expression"), .source = "expression", .explain = body.flag("explain")};
    const std::vector<std::string> fields = body.texts("fields");
    request.fields = fields.empty() ? request.fields : fields;
    request.plot =
        static_cast<ValueRequest::Plot>(body.choice("plot", {"none", "thermograph", "tree"}));
    const bool by_lines = body.flag("by-lines");
    ValueCalculator calculator(body.lowered(limits));
    body.require_all_read();
    Tree::List results;
    std::size_t line = 0;
    const auto add = [&](Tree result) {
        results.push_back(by_lines ? std::move(result).with("line", line) : std::move(result));
    };
    const auto on_answer = [&](const ValueAnswer& answer) {
        if (results.size() >= most_results) {
            throw InputError(
                tr("a script here may have 200 results. End a line with ';' to hide its own."));
        }
        add(front::tree_of(answer)
                .with("is-game", answer.kind == ValueAnswer::Kind::game)
                .with_any("svg", answer.svg));
    };
    std::istringstream script(request.text);
    while (by_lines && results.size() <= most_results && std::getline(script, request.text)) {
        ++line;
        try {
            calculator.run(request, on_answer);
        } catch (const InputError& error) {
            const bool is_placed = error.diagnostic && error.diagnostic->source == request.source;
            add(Tree::object()
                    .with("error", is_placed ? error.diagnostic->cause : error.what())
                    .with("column", is_placed ? std::size_t{error.diagnostic->column} : 0));
        }
    }
    if (!by_lines) {
        calculator.run(request, on_answer);
    }
    return to_json_line(Tree::object().with("results", std::move(results)));
}

}  // namespace

Route route_named(std::string_view name) {
    using Entry = std::pair<std::string_view, std::string (*)(Body&, const Limits&)>;
    constexpr std::array<Entry, 10> routes{{{"games", games_route},
                                            {"outline", outline_route},
                                            {"solve", solve_route},
                                            {"table", table_route},
                                            {"guess", guess_route},
                                            {"check", check_route},
                                            {"prove", prove_route},
                                            {"solution", solution_route},
                                            {"quotient", quotient_route},
                                            {"value", value_route}}};
    const auto found = std::ranges::find(routes, name, &Entry::first);
    return found != routes.end() ? found->second : nullptr;
}

}  // namespace bouton::server
