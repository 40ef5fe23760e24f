// The seeds of a list of edges: degrees, distances, subtrees, components and matchings, and loops
// through the vertices, the edges and the neighbours of a vertex.
#include <fmt/format.h>

#include <memory>
#include <numeric>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/guess/grammar/graph.hpp"
#include "bouton/patterns/guess/grammar/seeds.hpp"

namespace bouton::guessing {

namespace {

/// The graph on each row of the data, and what goes with it.
struct Graphs {
    std::string name;
    std::vector<Graph> all;
    bool is_weighted = false;
    Atom order;                // the number of vertices
    std::vector<Atom> marked;  // vertex 1, and the numbers that are vertices
    std::vector<List> on_edges;
    std::vector<List> on_vertices;

    template <class Function>
    Column for_rows(const Function& number) const {
        Column column;
        column.reserve(all.size());

        for (std::size_t row = 0; row < all.size(); ++row) {
            column.push_back(static_cast<Number>(number(all[row], row)));
        }
        return column;
    }
    std::string past_the_last() const {
        const std::string& count = order.phrase.text;
        return count.ends_with(" + 1") ? count.substr(0, count.size() - 1) + "2" : count + " + 1";
    }
    bool everywhere(const std::function<bool(const Graph&, std::size_t row)>& test) const {
        return std::ranges::count(for_rows(test), 0) == 0;
    }
};

/// What can be said of the vertex that `name` stands for, which is `vertices` on the turns.
void describe_vertex(Loop& loop, const Graphs& graphs, const std::string& name,
                     const Column& vertices, int extra, const Vocabulary& words) {
    const auto add = [&](int cost, const std::string& text, auto number) {
        loop.add(cost + extra, {text}, Kin::of_place(renamed(text, name, ""), name),
                 [&](std::size_t row, std::size_t turn) {
                     return number(graphs.all[row], row, loop.turns.of(vertices, row)[turn]);
                 });
    };
    for (const List& weights : graphs.on_vertices) {
        add(1, fmt::format("{}[{}]", weights.phrase.text, name == "1" ? "0" : name + " - 1"),
            [&](const Graph& /*graph*/, std::size_t row, Number vertex) {
                const auto place = static_cast<std::size_t>(vertex - 1);
                return place < weights.values[row].size() ? weights.values[row][place] : missing;
            });
    }
    const auto add_weight = [&](const std::string& text, auto weight) {
        add(1, text, [&](const Graph& graph, std::size_t row, Number vertex) {
            std::int64_t sum = 0;
            for (std::size_t at = 0; at < graph.edges.size(); ++at) {
                const Column& edge = graph.edges[at];
                sum += edge[0] == vertex || edge[1] == vertex ? weight(edge, row, at) : 0;
            }
            return narrowed(sum);
        });
    };
    for (const List& weights : graphs.on_edges) {
        add_weight(
            fmt::format("sum({0} for {1}, {0} in zip({2}, {3}) if {4} in {1}{5})", words.c, words.d,
                        graphs.name, weights.phrase.text, name, graphs.is_weighted ? "[:2]" : ""),
            [&](const Column& /*edge*/, std::size_t row, std::size_t at) {
                return weights.values[row][at];
            });
    }
    if (graphs.is_weighted) {
        add_weight(
            fmt::format("sum({0}[2] for {0} in {1} if {2} in {0}[:2])", words.d, graphs.name, name),
            [](const Column& edge, std::size_t /*row*/, std::size_t /*at*/) { return edge[2]; });
    }
    add(1, fmt::format("len(neighbours({}, {}))", graphs.name, name),
        [](const Graph& graph, std::size_t /*row*/, Number vertex) {
            return graph.neighbours(vertex).size();
        });
    for (const Atom& root : graphs.marked) {
        add(1, fmt::format("distances({}, {})[{}]", graphs.name, root.phrase.text, name),
            [&](const Graph& graph, std::size_t row, Number vertex) {
                return graph.distance(root.values[row], vertex);
            });
        add(2, fmt::format("subtree_sizes({}, {})[{}]", graphs.name, root.phrase.text, name),
            [&](const Graph& graph, std::size_t row, Number vertex) {
                return graph.subtree_size(root.values[row], vertex);
            });
    }
}

Loop each_vertex(const Graphs& graphs, const Atom* beside, const Vocabulary& words) {
    const std::string iterable =
        beside != nullptr ? fmt::format("neighbours({}, {})", graphs.name, beside->phrase.text)
                          : fmt::format("range(1, {})", graphs.past_the_last());
    Loop loop{.target = words.v, .iterable = iterable, .kin = Kin::of(iterable)};
    loop.turns = Ragged::made(graphs.all.size(), [&](std::size_t row, Column& out) {
        Column vertices(static_cast<std::size_t>(graphs.order.values[row]));
        std::iota(vertices.begin(), vertices.end(), 1);
        std::ranges::copy(
            beside != nullptr ? graphs.all[row].neighbours(beside->values[row]) : vertices,
            std::back_inserter(out));
    });
    describe_vertex(loop, graphs, words.v, loop.turns.items, 0, words);
    loop.add_surroundings(words);
    for (const Atom& root : graphs.marked) {
        loop.add(
            2, {fmt::format("max(distances({}, {}).values())", graphs.name, root.phrase.text)},
            Kin::of("height"),
            [&](std::size_t row, std::size_t /*turn*/) {
                return graphs.all[row].farthest(root.values[row]);
            },
            uses_nothing);
    }
    loop.add(2, {words.v}, Kin::of("vertex"),
             [&](std::size_t row, std::size_t turn) { return loop.turns[row][turn]; });
    return loop;
}

Loop each_edge(const Graphs& graphs, const List* weights, const Vocabulary& words) {
    const std::string ends =
        fmt::format("{}, {}{}", words.u, words.v, graphs.is_weighted ? ", " + words.y : "");
    Loop loop{.target = weights != nullptr ? fmt::format("({}), {}", ends, words.x) : ends,
              .iterable = weights != nullptr
                              ? fmt::format("zip({}, {})", graphs.name, weights->phrase.text)
                              : graphs.name,
              .kin = Kin::of("edges")};
    loop.turns = Ragged::made(graphs.all.size(), [&](std::size_t row, Column& out) {
        out.resize(out.size() + graphs.all[row].edges.size());
    });
    const auto part = [&](std::size_t place) {
        return loop.turns.for_items(
            [&](std::size_t row, std::size_t turn) { return graphs.all[row].edges[turn][place]; });
    };
    if (weights != nullptr) {
        add_variable(loop, words.x, weights->values.items, false, words);
    }
    if (graphs.is_weighted) {
        add_variable(loop, words.y, part(2), false, words);
    }
    for (const Atom& root : graphs.marked) {
        const auto of_ends = [&](auto number) {
            return [&, number](std::size_t row, std::size_t turn) {
                const Graph& graph = graphs.all[row];
                return number(graph, root.values[row], graph.edges[turn][0], graph.edges[turn][1]);
            };
        };
        const auto text = [&](std::string_view pattern) {
            return fmt::format(fmt::runtime(pattern), graphs.name, root.phrase.text, words.u,
                               words.v);
        };
        loop.add(2, {text("{1} in ({2}, {3})"), Binding::comparison}, Kin::of("touches"),
                 of_ends([](const Graph& /*graph*/, Number r, Number u, Number v) {
                     return r == u || r == v;
                 }));
        loop.add(2, {text("min(distances({0}, {1})[{2}], distances({0}, {1})[{3}])")},
                 Kin::of("depth"), of_ends([](const Graph& graph, Number r, Number u, Number v) {
                     return std::min(graph.distance(r, u), graph.distance(r, v));
                 }));
        loop.add(2, {text("min(subtree_sizes({0}, {1})[{2}], subtree_sizes({0}, {1})[{3}])")},
                 Kin::of("below"), of_ends([](const Graph& graph, Number r, Number u, Number v) {
                     return std::min(graph.subtree_size(r, u), graph.subtree_size(r, v));
                 }));
    }
    loop.add_surroundings(words);
    describe_vertex(loop, graphs, words.u, part(0), 1, words);
    describe_vertex(loop, graphs, words.v, part(1), 1, words);
    return loop;
}

/// Finds the weights, the number of vertices and the vertices that are marked.
void match_with_variables(Graphs& graphs, const Vocabulary& words, const Seeds& seeds) {
    for (const List& list : seeds.lists) {
        const auto size = [&](std::size_t row) { return std::ssize(list.values[row]); };
        if (!list.is_variable || list.has_letters) {
            continue;
        }
        if (graphs.everywhere([&](const Graph& graph, std::size_t row) {
                return size(row) == std::ssize(graph.edges);
            })) {
            graphs.on_edges.push_back(list);
        } else if (graphs.everywhere([&](const Graph& graph, std::size_t row) {
                       return size(row) >= graph.highest;
                   })) {
            graphs.on_vertices.push_back(list);
        }
    }
    std::vector<Atom> orders = mapped(
        graphs.on_vertices, [](const List& weights) { return fold_of(weights, Fold::length); });
    orders.insert(orders.end(), words.numbers.begin(), words.numbers.end());
    orders.push_back({.phrase = Phrase{fmt::format("len({}) + 1", graphs.name)},
                      .values = graphs.for_rows([](const Graph& graph, std::size_t /*row*/) {
                          return graph.edges.size() + 1;
                      })});
    orders.push_back({.phrase = Phrase{fmt::format("max((max({0}[:2]) for {0} in {1}), default=0)",
                                                   words.d, graphs.name)},
                      .values = graphs.for_rows(
                          [](const Graph& graph, std::size_t /*row*/) { return graph.highest; })});
    graphs.order = *std::ranges::find_if(orders, [&](const Atom& order) {
        return graphs.everywhere([&](const Graph& graph, std::size_t row) {
            return order.values[row] >= graph.highest && order.values[row] <= most_vertices + 1;
        });
    });
    std::erase_if(graphs.on_vertices, [&](const List& weights) {
        return fold_of(weights, Fold::length).values != graphs.order.values;
    });
    for (const Atom& number : words.numbers) {
        // Some may lie past the last vertex, where a domain was given loosely.
        if (number.values != graphs.order.values && std::ranges::min(number.values) >= 1) {
            graphs.marked.push_back(number);
        }
    }
    graphs.marked.push_back({.phrase = Phrase{"1"}, .values = Column(graphs.all.size(), 1)});
}

void add_measures(const Graphs& graphs, const Vocabulary& words, Seeds& seeds) {
    const auto add = [&](int cost, std::string_view pattern, const std::string& of, auto number) {
        seeds.atoms.push_back(
            {.phrase =
                 Phrase{.text = fmt::format(fmt::runtime(pattern), graphs.name, of), .cost = cost},
             .values = graphs.for_rows(number),
             .kins = {Kin::of_place(pattern, of)}});
    };
    add(2, "diameter({0})", "", [](const Graph& graph, std::size_t /*row*/) {
        Number most = 0;
        for (Number from = 1; from <= graph.highest; ++from) {
            most = std::max(most, graph.farthest(from));
        }
        return most;
    });
    add(2, "matching({0})", "", [](const Graph& graph, std::size_t /*row*/) {
        return graph.matching((2ULL << graph.highest) - 2);
    });
    std::vector<Atom> vertices = graphs.marked;
    if (graphs.order.phrase.cost == 1) {
        vertices.push_back(graphs.order);  // the last vertex, where a variable names it
    }
    for (const Atom& vertex : vertices) {
        const std::string& name = vertex.phrase.text;
        // What can be said of any vertex is a number for this one.
        Loop once{.turns = Ragged::made(graphs.all.size(), [&](std::size_t row, Column& out) {
                      out.push_back(vertex.values[row]);
                  })};
        describe_vertex(once, graphs, name, once.turns.items, 2, words);
        for (Atom& leaf : once.leaves) {
            leaf.uses = uses_nothing;
            seeds.atoms.push_back(std::move(leaf));
        }
        add(3,
            "matching([" + words.d + " for " + words.d + " in {0} if {1} not in " + words.d +
                (graphs.is_weighted ? "[:2]])" : "])"),
            name, [&](const Graph& graph, std::size_t row) {
                return graph.matching(((2ULL << graph.highest) - 2) &
                                      ~(1ULL << std::min(vertex.values[row], most_vertices + 1)));
            });
        add(3, "max(distances({0}, {1}).values())", name, [&](const Graph& graph, std::size_t row) {
            return graph.farthest(vertex.values[row]);
        });
        add(3, "len(distances({0}, {1}))", name, [&](const Graph& graph, std::size_t row) {
            Number reached = 1;
            for (Number other = 1; other <= graph.highest; ++other) {
                reached += graph.distance(vertex.values[row], other) > 0 ? 1 : 0;
            }
            return reached;
        });
    }
    const std::string components =
        fmt::format("components({}, {})", graphs.name, graphs.order.phrase.text);
    List sizes{
        .phrase = Phrase{.text = fmt::format("[len({0}) for {0} in {1}]", words.c, components),
                         .cost = 2},
        .kin = Kin::of("components"),
        .is_mapped = true};
    sizes.values = Ragged::made(graphs.all.size(), [&](std::size_t row, Column& out) {
        for (Number vertex = 1; vertex <= graphs.order.values[row]; ++vertex) {
            Number size = 0;
            bool is_least = true;
            for (Number other = 1; other <= graphs.order.values[row]; ++other) {
                const bool is_joined = graphs.all[row].distance(vertex, other) != missing;
                size += is_joined ? 1 : 0;
                is_least = is_least && (!is_joined || other >= vertex);
            }
            out.resize(out.size() + (is_least ? 1 : 0), size);
        }
    });
    seeds.atoms.push_back(fold_of(sizes, Fold::length));
    seeds.atoms.back().phrase.text = "len(" + components + ")";
    seeds.lists.push_back(std::move(sizes));
}

}  // namespace

void add_graph_seeds(const Data& data, std::size_t table, const Vocabulary& words, Seeds& seeds) {
    const auto graphs = std::make_shared<Graphs>();
    graphs->name = data.names[table];
    std::size_t width = 0;
    for (const Observation* const row : data.rows) {
        std::optional<Graph> graph = Graph::of(row->values[table]);
        const std::size_t own = graph && !graph->edges.empty() ? graph->edges[0].size() : width;
        if (!graph || (width != 0 && own != width)) {
            return;
        }
        width = own;
        graphs->all.push_back(std::move(*graph));
    }
    if (width == 0) {
        return;
    }
    graphs->is_weighted = width == 3;
    match_with_variables(*graphs, words, seeds);
    add_measures(*graphs, words, seeds);
    seeds.loops.push_back({1, [=, &words] { return each_vertex(*graphs, nullptr, words); }, true});
    for (const Atom& vertex : graphs->marked) {
        seeds.loops.push_back(
            {2, [=, &vertex, &words] { return each_vertex(*graphs, &vertex, words); }, true});
    }
    seeds.loops.push_back({2, [=, &words] { return each_edge(*graphs, nullptr, words); }});
    for (const List& weights : graphs->on_edges) {
        seeds.loops.push_back(
            {2, [=, &weights, &words] { return each_edge(*graphs, &weights, words); }, true});
    }
}

}  // namespace bouton::guessing
