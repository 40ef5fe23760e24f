// Col, Snort and Node Kayles: take a vertex that is open to you, and its neighbours close to you,
// to the opponent, or to both.
#include <fmt/format.h>

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/games/graphs/placement_rules.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_file.hpp"
#include "bouton/games/valued_game.hpp"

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

class PlacementGame final : public ValuedGame {
public:
    PlacementGame(const Setup& setup, Budget& budget, const char* title, Closing closing)
        : ValuedGame({title, "edges", closing.own && closing.other}, setup, budget),
          has_sides_(closing.own != closing.other),
          rules_(closing, traits(), budget) {}

    Part part_of(const Literal& part) override {
        return {&rules_, rules_.position_of(MarkedGraph::parse(part.text))};
    }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, "edges such as 1-2 2-3, a graph in graph6, or a file of either");
        std::vector<Literal> parts;
        for (const std::string& word : graphs_among(words)) {
            read_word_or_file(word, "graph", budget(),
                              [&](std::string_view bytes) { parts.push_back(checked(bytes)); });
        }
        return parts;
    }
    std::vector<Literal> read_text(const std::string& text) override { return {checked(text)}; }

    std::vector<MoveName> name_move(const Literal& part, Player side, const Play& play) override {
        const std::vector<Word> position = part_of(part).position;
        const std::vector<Word> wanted =
            rules_.graph_under(position).position_of(MarkedGraph::parse(play.into[0].text));
        const char* const ending = !has_sides_ ? "" : side == Player::left ? "_X" : "_O";
        std::vector<MoveName> names;
        rules_.graph_under(position).for_each_option(
            position.data(), static_cast<std::size_t>(side),
            [&](MarkedGraph::Name vertex, Position next) {
                if (std::ranges::equal(next, wanted)) {
                    names.push_back({.values = {fmt::format("{}{}", vertex, ending)}});
                }
            });
        return names;
    }

private:
    Literal checked(std::string_view bytes) const {
        const MarkedGraph graph = MarkedGraph::parse(bytes);
        for (const auto& [name, sides] : graph.vertices) {
            if (!has_sides_ && sides != MarkedGraph::both) {
                throw InputError(
                    fmt::format("in this game the vertex {} cannot be one player's.", name));
            }
        }
        return Literal::of_text(graph.to_string());
    }

    bool has_sides_;
    PlacementRules rules_;
};

BuiltIn placement_game(std::string name, const char* title, std::string rules, Closing closing) {
    return {
        .name = std::move(name),
        .rules = std::move(rules) + " Who cannot move loses.",
        .position = "edges such as 1-2 2-3; a graph in graph6; or a file of either",
        .example_position = {"1-2", "2-3", "3-4", "4-1", "4-5"},
        .open = BuiltIn::opener<PlacementGame>(title, closing),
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
