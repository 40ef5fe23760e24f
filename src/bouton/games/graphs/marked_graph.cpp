#include "bouton/games/graphs/marked_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <sstream>

#include "bouton/core/error.hpp"
#include "bouton/core/unicode.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/games/position_file.hpp"

namespace bouton::graphs {

namespace {

using Name = MarkedGraph::Name;

constexpr std::array<std::string_view, 4> marks{"", "L", "R", "LR"};
constexpr std::string_view gaps = " \n,;()[]{}";

void join(MarkedGraph& graph, Name a, Name b) {
    if (a == b) {
        throw InputError(fmt::format("an edge joins the vertex {} to itself.", a));
    }
    graph.vertices.emplace(a, MarkedGraph::both);
    graph.vertices.emplace(b, MarkedGraph::both);
    graph.edges.emplace(std::min(a, b), std::max(a, b));
}

/// McKay's format: the order, and then the upper triangle by columns, six bits to a character.
MarkedGraph of_graph6(std::string_view text) {
    std::size_t bit = text[0] == '~' ? 6 : 0;
    const auto take = [&](std::size_t count) {
        std::size_t number = 0;
        for (; count > 0; --count, ++bit) {
            const int six = bit / 6 < text.size() ? text[bit / 6] - '?' : 0;
            number = 2 * number + static_cast<std::size_t>(six >> (5 - bit % 6) & 1);
        }
        return number;
    };
    const std::size_t order = take(text[0] == '~' ? 18 : 6);
    if (const std::size_t length = (bit + (order * order - order) / 2 + 5) / 6;
        length != text.size()) {
        throw InputError(fmt::format("in graph6, a graph of order {} takes {}, and this has {}.",
                                     order, counted(length, "character"), text.size()));
    }
    MarkedGraph graph;
    for (Name b = 0; b < order; ++b) {
        graph.vertices.emplace(b, MarkedGraph::both);
        for (Name a = 0; a < b; ++a) {
            if (take(1) != 0) {
                join(graph, a, b);
            }
        }
    }
    return graph;
}

Name name_in(std::string_view piece, std::string_view item) {
    const std::optional<Integer> name = Integer::parse(piece);
    if (!name || !name->is_small() || !is_digit(piece[0])) {
        throw InputError(
            fmt::format("expected an edge such as 1-2 or 1 2, or a vertex such as 3:L, found {}.",
                        quote(item)));
    }
    return static_cast<Name>(name->small());
}

MarkedGraph of_items(std::string_view text) {
    MarkedGraph graph;
    std::optional<Name> waiting;
    const bool has_brackets = text.find_first_of("([{") != std::string::npos;
    std::size_t at = 0;
    try {
        for (std::size_t end = 0; (end = text.find_first_not_of(gaps, end)) != std::string::npos;) {
            if (waiting && !has_brackets &&
                text.substr(at, end - at).find('\n') != std::string::npos) {
                break;  // a count, or a weight
            }
            at = end;
            end = text[at] == '#' ? text.find('\n', at) : text.find_first_of(gaps, at);
            const std::string_view item = text.substr(at, end - at);
            const std::size_t sign = item.find_first_of("-:#");
            if (item[0] == '#') {
                continue;
            }
            const Name name = name_in(item.substr(0, sign), item);
            if (sign == std::string::npos) {
                if (const std::optional<Name> first = std::exchange(waiting, name)) {
                    join(graph, *first, name);
                    waiting.reset();
                }
            } else if (waiting) {
                break;
            } else if (const auto* const mark = std::ranges::find(
                           marks.begin() + 1, marks.end(), folded(item.substr(sign + 1)), folded);
                       item[sign] == ':' && mark != marks.end()) {
                graph.vertices[name] = static_cast<unsigned>(mark - marks.begin());
            } else {
                join(graph, name, name_in(item[sign] == '-' ? item.substr(sign + 1) : "", item));
            }
        }
        if (waiting) {
            throw InputError(fmt::format(
                "the edge from {0} has no other end. A lone vertex is written {0}:LR.", *waiting));
        }
    } catch (const InputError& error) {
        if (text.find('\n') == std::string::npos) {
            throw;
        }
        throw InputError(fmt::format(
            "line {}: {}", 1 + std::ranges::count(text.substr(0, at), '\n'), error.what()));
    }
    return graph;
}

/// A contest's input starts with the numbers of vertices and of edges, which look like an edge.
void refuse_counts(const std::string& text) {
    std::istringstream stream(text);
    const std::vector<Name> numbers(std::istream_iterator<Name>(stream), {});
    const auto lines = static_cast<std::size_t>(1 + std::ranges::count(text, '\n'));
    if (text.find_first_not_of("0123456789 \n") == std::string::npos && lines > 1 &&
        numbers.size() == 2 * lines && numbers[1] == static_cast<Name>(lines - 1) &&
        numbers[0] >= std::ranges::max(std::span(numbers).subspan(2))) {
        throw InputError(
            fmt::format("line 1 may count the vertices and the edges. If so leave it out, and if "
                        "it is an edge write {}-{}.",
                        numbers[0], numbers[1]));
    }
}

}  // namespace

MarkedGraph MarkedGraph::parse(std::string_view bytes) {
    const std::string all = to_utf8(typed_text(bytes));
    std::string_view text = all;
    text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
    text.remove_prefix(text.starts_with(">>graph6<<") ? 10 : 0);
    if (text.empty()) {
        throw InputError("it is empty. The graph with no vertices is written [].");
    }
    const bool is_graph6 =
        text != "[]" && std::ranges::all_of(text, [](char c) { return c >= '?' && c <= '~'; });
    refuse_counts(all);
    MarkedGraph graph = is_graph6 ? of_graph6(text) : of_items(all);
    if (graph.vertices.size() > most_vertices) {
        throw InputError(fmt::format("it has more than {} vertices.", most_vertices));
    }
    return graph;
}

std::string MarkedGraph::to_string() const {
    std::vector<std::string> items;
    std::set<Name> joined;
    for (const auto& [a, b] : edges) {
        items.push_back(fmt::format("{}-{}", a, b));
        joined.insert({a, b});
    }
    for (const auto& [name, sides] : vertices) {
        if (sides != both || !joined.contains(name)) {
            items.push_back(fmt::format("{}:{}", name, marks[sides]));
        }
    }
    return items.empty() ? "[]" : fmt::format("{}", fmt::join(items, " "));
}

void MarkedGraph::close(Name vertex, unsigned sides) {
    vertices[vertex] &= ~sides;
    if (vertices[vertex] == 0) {
        vertices.erase(vertex);
        std::erase_if(
            edges, [&](const auto& edge) { return edge.first == vertex || edge.second == vertex; });
    }
}

}  // namespace bouton::graphs
