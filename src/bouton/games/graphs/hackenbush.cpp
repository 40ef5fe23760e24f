// Hackenbush: Left cuts a blue or a green edge and Right a red or a green one, and all that is no
// longer joined to the ground falls. The ground is the vertex 0.
//
// Parts that meet only at the ground add. By the colon principle, a part that stands on one edge is
// the ordinal sum of that edge and of what it carries.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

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
    std::string text;
    for (const Edge& edge : graph) {
        text += (text.empty() ? "" : " ") + edge.name();
    }
    return text.empty() ? "nothing" : text;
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
            throw InputError(
                fmt::format("edge {}: expected two vertices and b, r or g, as in 0-1b, or a stalk "
                            "such as brg, found {}.",
                            count, quote(word)));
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
        throw InputError(fmt::format("there are more than {} edges.", most_edges));
    }
    if (!graph.empty() && standing(graph).empty()) {
        throw InputError("no edge touches the ground, which is the vertex 0.");
    }
    return standing(std::move(graph));
}

class Hackenbush final : public TextRules {
public:
    explicit Hackenbush(Budget& budget) : known_(&budget) {}

    std::string title() const override { return "Hackenbush"; }
    std::string method() const override { return "the canonical forms of the independent parts"; }
    std::string part_name() const override { return "edges"; }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words,
                      "edges such as 0-1b 1-2r, with 0 for the ground, or stalks such as brg");
        return {text_literal(text_of(parse(fmt::format("{}", fmt::join(words, " ")))))};
    }

    bool moves(const Literal& part, Player mover, const Visit& visit) override {
        const Graph graph = parse(part.text);
        for (std::size_t i = 0; i < graph.size(); ++i) {
            if (graph[i].is_for(mover) && !visit(text_literal(text_of(standing(without(graph, i)))),
                                                 "cut " + graph[i].name())) {
                return false;
            }
        }
        return true;
    }

    void add_to(parts::Sum& sum, const Literal& part) override {
        sum.add(value_of(parse(part.text), sum.forms()));
    }

private:
    Form value_of(const Graph& graph, Forms& forms) {
        Form sum = Form::zero;
        forms.budget().tick(std::ssize(graph));
        for (const Graph& part : parts_of(graph)) {
            const std::pmr::string name(text_of(part));
            if (!known_.contains(name)) {
                known_.emplace(name, forms.stack().call([&] { return expand(part, forms); }));
            }
            sum = forms.sum(sum, known_[name]);
        }
        return sum;
    }

    Form expand(const Graph& part, Forms& forms) {
        forms.budget().count_positions();
        const bool has_one_foot = part.size() == 1 || part[1].low != 0;
        Sides sides(forms.budget());
        for (const Player side : both_players) {
            for (std::size_t i = 0; i < (has_one_foot ? 1 : part.size()); ++i) {
                if (part[i].is_for(side)) {
                    sides[side].push_back(value_of(without(part, i), forms));
                }
            }
        }
        if (!has_one_foot) {
            return sides.make(forms);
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
        return ordinal_sum(forms, sides[Player::left], sides[Player::right],
                           value_of(carried, forms));
    }

    std::pmr::map<std::pmr::string, Form> known_;
};

}  // namespace

namespace game_list {

BuiltIn hackenbush() {
    return {
        .name = "hackenbush",
        .rules =
            "Left cuts a blue or green edge, and Right a red or green one. All that is no longer "
            "joined to the ground falls. Who cannot move loses.",
        .position = "edges such as 0-1b, where the vertex 0 is the ground; and stalks such as brg",
        .example_position = {"0-1b", "1-2r", "0-2g", "2-3r", "gb"},
        .text_rules = [](const Parameters& /*parameters*/,
                         Budget& budget) { return std::make_unique<Hackenbush>(budget); },
    };
}

}  // namespace game_list

}  // namespace bouton
