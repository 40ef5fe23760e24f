// Col, Snort and Node Kayles: take a vertex that is open to you, and its neighbours close to you,
// to the opponent, or to both.
#include <fmt/format.h>

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/graphs/graph_parts.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_file.hpp"

namespace bouton::graphs {

namespace {

/// 1-2, 3:L, 1,2 or (1,2), and not a list of edges, a graph in graph6 or the name of a file.
bool is_piece_of_graph(std::string_view word) {
    const std::size_t first = word.find_first_of("([") == 0 ? 1 : 0;
    return word.size() > first && is_digit(word[first]) &&
           word.find_first_of(first == 0 ? "./" : "./-:") == std::string::npos;
}

/// Each run of pieces is one graph.
std::vector<std::string> graphs_among(const std::vector<std::string>& words) {
    std::vector<std::string> graphs;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0 && is_piece_of_graph(words[i - 1]) && is_piece_of_graph(words[i])) {
            const bool is_row = words[i].find(' ') != std::string::npos;
            graphs.back() += (is_row ? "; " : " ") + words[i];
        } else {
            graphs.push_back(words[i]);
        }
    }
    return graphs;
}

class PlacementGame final : public TextRules {
public:
    PlacementGame(std::string title, Closing closing, Budget& budget)
        : title_(std::move(title)),
          closing_(closing),
          budget_(budget),
          parts_(closing, false, budget),
          impartial_parts_(closing, true, budget) {}

    std::string title() const override { return title_; }
    std::string part_name() const override { return "edges"; }
    bool is_impartial() const override { return closing_.own && closing_.other; }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, "edges such as 1-2 2-3, a graph in graph6, or a file of either");
        std::vector<Literal> parts;
        for (const std::string& word : graphs_among(words)) {
            read_word_or_file(word, "graph", budget_,
                              [&](std::string_view bytes) { parts.push_back(checked(bytes)); });
        }
        return parts;
    }
    Literal read_text(const std::string& text) override { return checked(text); }

    bool moves(const Literal& part, Player mover, const Visit& visit) override {
        const MarkedGraph graph = MarkedGraph::parse(part.text);
        const auto side = static_cast<std::size_t>(mover);
        return std::ranges::all_of(graph.vertices, [&](const auto& vertex) {
            const auto [name, sides] = vertex;
            if ((sides >> side & 1) == 0) {
                return true;
            }
            MarkedGraph next = graph;
            for (const auto& [a, b] : graph.edges) {
                if (a == name || b == name) {
                    next.close(a + b - name, closing_.sides(side));
                }
            }
            next.close(name, MarkedGraph::both);
            return visit(text_literal(next.to_string()), fmt::format("{}{}", name,
                                                                     is_impartial() ? ""
                                                                     : side == 0    ? "_X"
                                                                                    : "_O"));
        });
    }

    void add_to(parts::Sum& sum, const Literal& part) override { add(sum, part, is_impartial()); }
    bool add_impartial(parts::Sum& sum, const Literal& part) override {
        add(sum, part, true);
        return true;
    }

private:
    Literal checked(std::string_view bytes) const {
        const MarkedGraph graph = MarkedGraph::parse(bytes);
        for (const auto& [name, sides] : graph.vertices) {
            if (is_impartial() && sides != MarkedGraph::both) {
                throw InputError(
                    fmt::format("in this game the vertex {} cannot be one player's.", name));
            }
        }
        return text_literal(graph.to_string());
    }

    void add(parts::Sum& sum, const Literal& part, bool impartial) {
        (impartial ? impartial_parts_ : parts_).add_to(sum, MarkedGraph::parse(part.text));
    }

    std::string title_;
    Closing closing_;
    Budget& budget_;
    GraphParts parts_;
    GraphParts impartial_parts_;
};

BuiltIn placement_game(std::string name, const char* title, std::string rules, Closing closing) {
    return {
        .name = std::move(name),
        .rules = std::move(rules) + " Who cannot move loses.",
        .position = "edges such as 1-2 2-3; a graph in graph6; or a file of either",
        .example_position = {"1-2", "2-3", "3-4", "4-1", "4-5"},
        .text_rules =
            [=](const Parameters& /*parameters*/, Budget& budget) {
                return std::make_unique<PlacementGame>(title, closing, budget);
            },
    };
}

}  // namespace

}  // namespace bouton::graphs

namespace bouton::game_list {

BuiltIn col() {
    return graphs::placement_game(
        "col", "Col", "Colour a vertex that has no neighbour of your colour.", {.own = true});
}

BuiltIn snort() {
    return graphs::placement_game("snort", "Snort",
                                  "Colour a vertex that has no neighbour of the opponent's colour.",
                                  {.other = true});
}

BuiltIn node_kayles() {
    return graphs::placement_game("node-kayles", "Node Kayles",
                                  "Remove a vertex and all its neighbours.",
                                  {.own = true, .other = true});
}

}  // namespace bouton::game_list
