#include "bouton/games/graphs/marked_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "bouton/base/error.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/graphs/edge_list.hpp"
#include "bouton/games/position_file.hpp"

namespace bouton::graphs {

namespace {

using Name = MarkedGraph::Name;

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
                graph.join(a, b);
            }
        }
    }
    if (take((6 - bit % 6) % 6) != 0) {
        throw InputError("in graph6, the bits after the last pair of vertices are 0.");
    }
    return graph;
}

std::string without_comments(std::u32string_view text) {
    std::string kept;
    bool in_comment = false;
    for (const char32_t code : text) {
        in_comment = code == '#' || (in_comment && code != '\n');
        if (!in_comment) {
            append_utf8(kept, code);
        }
    }
    kept.erase(kept.find_last_not_of(" \n") + 1);
    return kept;
}

}  // namespace

MarkedGraph MarkedGraph::parse(std::string_view bytes) {
    const std::string all = without_comments(typed_lines(bytes));
    std::string_view text = all;
    text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
    text.remove_prefix(text.starts_with(">>graph6<<") ? 10 : 0);
    if (text.empty()) {
        throw InputError("it is empty. The graph with no vertices is written [].");
    }
    const bool is_graph6 = text != "[]" && text != "{}" &&
                           std::ranges::all_of(text, [](char c) { return c >= '?' && c <= '~'; });
    MarkedGraph graph = is_graph6 ? of_graph6(text) : read_edge_list(all);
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

void MarkedGraph::join(Name a, Name b) {
    vertices.emplace(a, both);
    vertices.emplace(b, both);
    edges.emplace(std::min(a, b), std::max(a, b));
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
