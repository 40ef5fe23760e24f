// Hackenbush: Left cuts a blue or a green edge and Right a red or a green one, and all that is no
// longer joined to the ground falls. The ground is the vertex 0.
//
// Parts that meet only at the ground add. By the colon principle, a part that stands on one edge is
// the ordinal sum of that edge and of what it carries.
#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/valued_game.hpp"
#include "bouton/search/sums/form_search.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton::game_list {

namespace {

constexpr std::size_t most_edges = 4096;

struct Edge {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    char colour = 'g';

    bool is_for(Player player) const { return colour != (player == Player::left ? 'r' : 'b'); }
    std::string name() const { return fmt::format("{}-{}{}", low, high, colour); }
    friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// In order.
using Graph = std::vector<Edge>;

std::string text_of(const Graph& graph) {
    return graph.empty() ? "nothing" : joined(mapped(graph, &Edge::name), " ");
}

/// Those that meet only at the ground, without any that do not reach it.
std::vector<Graph> parts_of(const Graph& graph) {
    std::map<std::uint64_t, std::uint64_t> parents;
    const auto root = [&](std::uint64_t vertex) {
        std::uint64_t top = vertex;
        while (parents.contains(top)) {
            top = parents[top];
        }
        return top != vertex ? parents[vertex] = top : top;
    };
    for (const Edge& edge : graph) {
        if (const std::uint64_t top = root(edge.low); edge.low != 0 && top != root(edge.high)) {
            parents.emplace(root(edge.high), top);
        }
    }
    std::map<std::uint64_t, Graph> groups;
    for (const Edge& edge : graph) {
        groups[root(edge.high)].push_back(edge);
    }
    std::vector<Graph> parts;
    for (auto& [top, part] : groups) {
        if (part[0].low == 0) {
            parts.push_back(std::move(part));
        }
    }
    return parts;
}

Graph standing(Graph graph) {
    std::ranges::sort(graph);
    Graph all;
    for (const Graph& part : parts_of(graph)) {
        all.insert(all.end(), part.begin(), part.end());
    }
    std::ranges::sort(all);
    return all;
}

Graph without(Graph graph, std::size_t edge) {
    graph.erase(graph.begin() + static_cast<std::ptrdiff_t>(edge));
    return graph;
}

/// Edges such as 0-1b or 0-1:blue, and stalks such as brg, with spaces or commas between.
Graph parse(const std::string& given) {
    Graph graph;
    std::vector<std::string> stalks;
    std::uint64_t last = 0;
    const std::string text = given == "nothing" ? "" : folded(given);
    for (std::size_t from = 0, count = 1;
         (from = text.find_first_not_of(" ,\t\r\n'\"", from)) != std::string::npos; ++count) {
        const std::string word = text.substr(from, text.find_first_of(" ,\t\r\n'\"", from) - from);
        from += word.size();
        if (word.find_first_not_of("brg") == std::string::npos) {
            stalks.push_back(word);
            continue;
        }
        std::array<std::uint32_t, 2> ends{};
        const char* const end = word.c_str() + word.size();
        const auto first = std::from_chars(word.c_str(), end, ends[0]);
        const auto second = std::from_chars(std::min(first.ptr + 1, end), end, ends[1]);
        const std::string_view colour(second.ptr + (*second.ptr == ':' ? 1 : 0));
        const std::set<std::string_view> colours{"b", "r", "g", "blue", "red", "green"};
        if (first.ec != std::errc() || *first.ptr != '-' || second.ec != std::errc() ||
            !colours.contains(colour)) {
            throw input_error(
                "edge {}: expected two vertices and b, r or g, as in 0-1b, or a stalk "
                "such as brg, found {}.",
                count, quote(word));
        }
        graph.push_back({.low = std::min(ends[0], ends[1]),
                         .high = std::max(ends[0], ends[1]),
                         .colour = colour[0]});
        last = std::max(last, graph.back().high);
    }
    for (const std::string& stalk : stalks) {
        for (std::size_t i = 0; i < stalk.size(); ++i, ++last) {
            graph.push_back({.low = i == 0 ? 0 : last, .high = last + 1, .colour = stalk[i]});
        }
    }
    if (graph.size() > most_edges) {
        throw input_error("there are more than {} edges.", most_edges);
    }
    if (!graph.empty() && standing(graph).empty()) {
        throw InputError(tr("no edge touches the ground, which is the vertex 0."));
    }
    return standing(std::move(graph));
}

/// The number of edges, and then two words for each.
std::vector<Word> words_of(const Graph& graph) {
    std::vector<Word> words{graph.size()};
    for (const Edge& edge : graph) {
        words.insert(words.end(), {edge.low << 8 | static_cast<Word>(edge.colour), edge.high});
    }
    return words;
}

Graph graph_of(Position words) {
    Graph graph;
    for (std::size_t at = 1; at < words.size(); at += 2) {
        graph.push_back({words[at] >> 8, words[at + 1], static_cast<char>(words[at])});
    }
    return graph;
}

class Hackenbush final : public ValuedGameWithRules {
public:
    Hackenbush(const Setup& setup, Budget& budget)
        : ValuedGameWithRules({.title = "Hackenbush",
                               .part_name = "edges",
                               .method = tr("the canonical forms of the independent parts")},
                              setup, budget, {.is_known = true, .small = most_edges}) {}

    Part part_of(const Literal& part) override { return {this, words_of(parse(part.text))}; }

private:
    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words,
                      tr("edges such as 0-1b 1-2r, with 0 for the ground, or stalks such as brg"));
        return {Literal::of_text(text_of(parse(joined(words, " "))))};
    }
    Literal literal_of(Position position) override {
        return Literal::of_text(text_of(graph_of(position)));
    }

    void moves(Position position, Player mover, Moves& out) override {
        const Graph graph = graph_of(position);
        for (std::size_t i = 0; i < graph.size(); ++i) {
            budget().tick(std::ssize(graph));
            if ((is_variant() || graph[i].is_for(mover)) &&
                !out.add(words_of(standing(without(graph, i))))) {
                return;
            }
        }
    }

    Figure figure(const Literal& part) override {
        Figure figure{.shape = Figure::Shape::edges, .data = {.kind = Literal::Kind::tuple}};
        for (const Edge& edge : parse(part.text)) {
            figure.data.items.push_back(Literal::of(
                Literal::Kind::tuple,
                {Literal::of(edge.low), Literal::of(edge.high), Literal::of_text({edge.colour})}));
        }
        return figure;
    }

    std::vector<MoveName> name_move(const Literal& part, Player side, const Play& play) override {
        const Graph graph = parse(part.text);
        std::vector<MoveName> names;
        for (std::size_t i = 0; i < graph.size(); ++i) {
            budget().tick(std::ssize(graph));
            if (graph[i].is_for(side) &&
                text_of(standing(without(graph, i))) == play.into[0].text) {
                names.push_back({Action::cut, {graph[i].name()}, {i}});
            }
        }
        return names;
    }

    void split(Position position, sums::Pieces& out) override {
        for (const Graph& part : parts_of(graph_of(position))) {
            out.add(words_of(part), part.size());
        }
    }

    std::optional<Form> form_of(Position piece, sums::FormSearch& search) override {
        const Graph part = graph_of(piece);
        budget().tick(std::ssize(part));
        if (part.size() > 1 && part[1].low == 0) {
            return std::nullopt;  // it stands on several edges
        }
        Graph carried = without(part, 0);
        for (Edge& edge : carried) {
            if (edge.low == part[0].high || edge.high == part[0].high) {
                edge.high = edge.low + edge.high - part[0].high;
                edge = {.low = 0,
                        .high = edge.high == part[0].high ? 0 : edge.high,
                        .colour = edge.colour};
            }
        }
        std::ranges::sort(carried);
        const auto stump = [&](Player side) {
            return std::vector<Form>(part[0].is_for(side) ? 1 : 0);
        };
        return ordinal_sum(search.forms(), stump(Player::left), stump(Player::right),
                           search.value(words_of(carried)));
    }
};

}  // namespace

BuiltIn hackenbush() {
    return {
        .name = "hackenbush",
        .rules = tr(
            "Left cuts a blue or green edge, and Right a red or green one. All that is no longer "
            "joined to the ground falls. Who cannot move loses."),
        .position =
            tr("edges such as 0-1b, where the vertex 0 is the ground; and stalks such as brg"),
        .example_position = {"0-1b", "1-2r", "0-2g", "2-3r", "gb"},
        .open = BuiltIn::opener<Hackenbush>(),
    };
}

}  // namespace bouton::game_list
