// Green Hackenbush: cut an edge of a graph, and drop all that is no longer joined to the ground. A
// position is the edges that stand, in order, each with its smaller vertex first. The ground is 0.
//
// Theorems (Winning Ways, chapter 7). Fusion: the vertices of a cycle may be made one, which turns
// its edges into loops, each worth 1. Colon: a bridge that carries a graph worth g is worth g + 1.
// What stands on one vertex is worth the xor.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"

namespace bouton::game_list {

namespace {

constexpr std::size_t none = ~std::size_t{0};

std::string edge_name(const List& edges, std::size_t edge) {
    return edges[2 * edge].to_string() + "-" + edges[2 * edge + 1].to_string();
}

/// A depth-first search from the ground, in O(E log E). Vertices are numbered by their order.
struct Stalks {
    struct Vertex {
        std::vector<std::size_t> ends;  // places in the list of edges
        std::size_t tried = 0;
        std::size_t stem = none;  // the end, at the vertex below, of the edge that reached it
        std::size_t depth = none;
        std::size_t lowest = none;  // the least depth that an edge from above the stem leads to
        std::uint64_t value = 0;    // of all that stands above the stem

        bool is_on_bridge() const { return lowest >= depth; }
        std::uint64_t with_stem() const { return is_on_bridge() ? value + 1 : value ^ 1; }
    };

    explicit Stalks(const List& edges, std::size_t without = none) {
        List names = edges;
        names.emplace_back(0);
        std::ranges::sort(names);
        names.erase(std::ranges::unique(names).begin(), names.end());
        vertices.resize(names.size());
        for (std::size_t end = 0; end < edges.size(); ++end) {
            at.push_back(static_cast<std::size_t>(std::ranges::lower_bound(names, edges[end]) -
                                                  names.begin()));
            if (end / 2 != without) {
                vertices[at.back()].ends.push_back(end);
            }
        }
        vertices[0].depth = 0;
        for (std::size_t now = 0; now != none;) {
            now = step_from(now);
        }
    }

    std::size_t step_from(std::size_t now) {
        Vertex& here = vertices[now];
        if (here.tried == here.ends.size()) {
            if (here.stem == none) {
                return none;
            }
            Vertex& below = vertices[at[here.stem]];
            below.value ^= here.with_stem();
            below.lowest = std::min(below.lowest, here.lowest);
            return at[here.stem];
        }
        const std::size_t end = here.ends[here.tried++];
        Vertex& there = vertices[at[end ^ 1]];
        if (there.depth == none) {
            there.stem = end;
            there.depth = here.depth + 1;
            reached.push_back(at[end ^ 1]);
            return reached.back();
        }
        if (&there == &here ? end % 2 == 0 : there.depth < here.depth && (end ^ 1) != here.stem) {
            here.value ^= 1;
            here.lowest = std::min(here.lowest, there.depth);
        }
        return now;
    }

    std::vector<Vertex> vertices;
    std::vector<std::size_t> at;       // the vertex of each end
    std::vector<std::size_t> reached;  // in that order, without the ground
};

List standing(const List& edges, std::size_t cut) {
    const Stalks stalks(edges, cut);
    List rest;
    for (std::size_t end = 0; end < edges.size(); ++end) {
        if (end / 2 != cut && stalks.vertices[stalks.at[end]].depth != none) {
            rest.push_back(edges[end]);
        }
    }
    return rest;
}

class GreenHackenbush final : public ListGame {
public:
    GreenHackenbush(const Setup& setup, Budget& budget)
        : ListGame({.title = tr_later("Green Hackenbush"),
                    .signature = {.names = {"edges"}, .takes_entries = true},
                    .group = 2,
                    .shape = Figure::Shape::edges},
                   setup.misere, budget) {}

    List read(const std::vector<std::string>& given) const override {
        require_words(given, tr("the edges, with 0 for the ground, as in 0-1 1-2 1-3"));
        std::vector<std::string> words = given;
        for (std::string& word : words) {
            if (word.find('-', 1) != std::string::npos &&
                word.find_first_not_of("0123456789- ,") == std::string::npos) {
                word = as_tuples(word);
            }
        }
        std::vector<List> edges = read_groups(words, tr("edge"), List{0, 0});
        std::ranges::for_each(edges, [](List& edge) { std::ranges::sort(edge); });
        std::ranges::sort(edges);
        List list;
        for (const List& edge : edges) {
            list.insert(list.end(), edge.begin(), edge.end());
        }
        if (!list.empty() && list[0] != 0) {
            throw InputError(tr("no edge touches the ground, which is the vertex 0."));
        }
        return standing(list, none);
    }

    bool options(const List& edges, const ListVisit& visit) const override {
        for (std::size_t end = 0; end < edges.size(); end += 2) {
            const bool is_new =
                end == 0 || edges[end] != edges[end - 2] || edges[end + 1] != edges[end - 1];
            if (is_new && !visit(standing(edges, end / 2))) {
                return false;
            }
        }
        return true;
    }

    std::string reason() const override { return tr("the colon and fusion principles"); }
    Integer value(const List& edges) override { return Stalks(edges).vertices[0].value; }

    /// Passes the value that each part would need up from the ground. A bridge wins if its part has
    /// to be worth 0. Only if none does are the cycles tried, edge by edge.
    List winning_move(const List& edges) override {
        const Stalks stalks(edges);
        std::vector<std::uint64_t> change(stalks.vertices.size(), stalks.vertices[0].value);
        for (const std::size_t vertex : stalks.reached) {
            const Stalks::Vertex& here = stalks.vertices[vertex];
            change[vertex] = change[stalks.at[here.stem]];
            if (here.is_on_bridge()) {
                const std::uint64_t wanted = here.with_stem() ^ change[vertex];
                if (wanted == 0) {
                    return standing(edges, here.stem / 2);
                }
                change[vertex] = here.value ^ (wanted - 1);
            }
        }
        return ListGame::winning_move(edges);
    }

    std::string text_of(const List& edges) const override {
        std::string text;
        for (std::size_t edge = 0; edge < edges.size() / 2; ++edge) {
            text += (edge == 0 ? "" : " ") + edge_name(edges, edge);
        }
        return edges.empty() ? "no edges" : text;
    }

    /// Of the edges that went, only the one that was cut touches what still stands.
    MoveName name_move(const List& edges, const List& next) const override {
        List vertices = next;
        vertices.emplace_back(0);
        std::ranges::sort(vertices);
        std::size_t end = 0;
        for (std::size_t kept = 0;; end += 2) {
            if (kept < next.size() && edges[end] == next[kept] &&
                edges[end + 1] == next[kept + 1]) {
                kept += 2;
            } else if (std::ranges::binary_search(vertices, edges[end]) ||
                       std::ranges::binary_search(vertices, edges[end + 1])) {
                break;
            }
        }
        return {Action::cut, {edge_name(edges, end / 2)}, {end / 2}};
    }

    std::vector<std::string> lesson(const List& edges, std::size_t most) override {
        const Stalks stalks(edges);
        std::vector<std::string> lines{
            tr("The vertices of a cycle can be fused into one, and each edge of it is then a loop, "
               "worth 1. Any other edge is worth one more than all that it carries. Branches and "
               "loops "
               "at one vertex are worth their xor."),
            ""};
        std::size_t bridges = 0;
        for (auto vertex = stalks.reached.rbegin(); vertex != stalks.reached.rend(); ++vertex) {
            if (const Stalks::Vertex& here = stalks.vertices[*vertex];
                here.is_on_bridge() && ++bridges <= most) {
                lines.push_back(tr("  {} carries {}, and is worth {}",
                                   edge_name(edges, here.stem / 2), here.value, here.with_stem()));
            }
        }
        lines.push_back(tr("  {} on cycles", counted(edges.size() / 2 - bridges, "edge")));
        lines.emplace_back();
        lines.push_back(tr("At the ground the xor is {}, and the winner is who can leave 0.",
                           stalks.vertices[0].value));
        return lines;
    }

private:
    /// "0-1 1-2" as "(0,1),(1,2)".
    static std::string as_tuples(std::string_view word) {
        std::string text;
        while (!word.empty()) {
            std::string edge(word.substr(0, word.find_first_of(" ,")));
            word.remove_prefix(std::min(edge.size() + 1, word.size()));
            std::ranges::replace(edge, '-', ',');
            text += edge.empty() ? "" : "(" + edge + "),";
        }
        return text;
    }
};

}  // namespace

BuiltIn green_hackenbush() {
    return {
        .name = "green-hackenbush",
        .rules = tr("Cut an edge. All that is no longer joined to the ground falls. Who cannot "
                    "move loses."),
        .position = tr("the edges, as 0-1 or as a list of pairs; the vertex 0 is the ground"),
        .example_position = {"0-1", "1-2", "1-3", "2-3", "3-4", "0-5"},
        .open = BuiltIn::opener<GreenHackenbush>(),
    };
}

}  // namespace bouton::game_list
