// Col, Snort and Node Kayles: take a vertex that is open to you, and its neighbours close to you,
// to the opponent, or to both.
#include <algorithm>
#include <bit>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/graphs/marked_graph.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/games/valued_game.hpp"
#include "bouton/search/sums/piece.hpp"

namespace bouton::graphs {

namespace {

using sums::Head;

/// To whom a move closes the neighbours.
struct Closing {
    bool own = false;
    bool other = false;

    /// As the marks of a graph.
    unsigned sides(std::size_t mover) const {
        return (own ? 1U << mover : 0) | (other ? 2U >> mover : 0);
    }
};

/// The positions on one graph. Each is the number of the graph, the set of vertices open to Left,
/// and then Right's.
class NumberedGraph {
public:
    NumberedGraph(MarkedGraph graph, Closing closing, bool impartial, Word number)
        : graph_(std::move(graph)),
          impartial_(impartial),
          number_(number),
          closing_(closing),
          words_(graph_.vertices.size() / 64 + 1),
          neighbours_(graph_.vertices.size() * words_) {
        for (const auto& [name, sides] : graph_.vertices) {
            names_.push_back(name);
        }
        for (const auto& [a, b] : graph_.edges) {
            insert(&neighbours_[index_of(a) * words_], index_of(b));
            insert(&neighbours_[index_of(b) * words_], index_of(a));
        }
    }

    /// Whether that is this graph, less some vertices.
    bool holds(const MarkedGraph& other) const {
        const auto has = [&](MarkedGraph::Name name) { return other.vertices.contains(name); };
        auto shared = graph_.edges;
        std::erase_if(shared,
                      [&](const auto& edge) { return !has(edge.first) || !has(edge.second); });
        return shared == other.edges &&
               std::ranges::count_if(names_, has) == std::ssize(other.vertices);
    }

    std::vector<Word> position_of(const MarkedGraph& other) const {
        std::vector<Word> position(1 + 2 * words_);
        position[0] = number_;
        for (const auto& [name, sides] : other.vertices) {
            for (std::size_t side = 0; side < 2; ++side) {
                if ((sides >> side & 1) != 0) {
                    insert(&position[1 + side * words_], index_of(name));
                }
            }
        }
        return position;
    }

    MarkedGraph graph_of(const Word* position) const {
        MarkedGraph graph = graph_;
        for (std::size_t vertex = 0; vertex < names_.size(); ++vertex) {
            const unsigned sides =
                (has(position + 1, vertex) ? 1 : 0) | (has(position + 1 + words_, vertex) ? 2 : 0);
            if (graph.vertices[names_[vertex]] = sides; sides == 0) {
                graph.vertices.erase(names_[vertex]);
            }
        }
        std::erase_if(graph.edges, [&](const auto& edge) {
            return !graph.vertices.contains(edge.first) || !graph.vertices.contains(edge.second);
        });
        return graph;
    }

    /// Calls visit(the name of the vertex, the position after it) for each move of one side.
    template <class Visit>
    void for_each_option(const Word* position, std::size_t side, Visit visit) const {
        Both next;  // NOLINT(*-member-init)
        next[0] = number_;
        for_each_vertex(position + 1 + side * words_, [&](std::size_t vertex) {
            for (std::size_t i = 0; i < 2 * words_; ++i) {
                const std::size_t word = i < words_ ? i : i - words_;
                const bool closes = (closing_.sides(side) >> (i < words_ ? 0 : 1) & 1) != 0;
                next[1 + i] = position[1 + i] &
                              ~(word == vertex / 64 ? Word{1} << vertex % 64 : 0) &
                              ~(closes ? neighbours_[vertex * words_ + word] : 0);
            }
            visit(names_[vertex], Position(next.data(), 1 + 2 * words_));
        });
    }

    void split(const Word* position, sums::Pieces& out) const {
        Set rest;  // NOLINT(*-member-init)
        for (std::size_t i = 0; i < words_; ++i) {
            rest[i] = position[1 + i] | position[1 + words_ + i];
        }
        for (std::size_t i = 0; i < words_; ++i) {
            while (rest[i] != 0) {
                take_part(position, 64 * i + static_cast<std::size_t>(std::countr_zero(rest[i])),
                          rest, out);
            }
        }
    }

    /// A vertex that the opponent can close is worth half of one that they cannot.
    Estimate estimate(const Word* position) const {
        std::array<std::int64_t, 2> open{};
        std::array<std::int64_t, 2> own{};
        for (std::size_t side = 0; side < 2; ++side) {
            const Word* const mine = position + 1 + side * words_;
            const Word* const theirs = position + 1 + (1 - side) * words_;
            for_each_vertex(mine, [&](std::size_t vertex) {
                int rivals = 0;
                for (std::size_t i = 0; i < words_; ++i) {
                    rivals += std::popcount(neighbours_[vertex * words_ + i] &
                                            (closing_.own ? mine : theirs)[i]);
                }
                open[side] += Estimate::one;
                own[side] += Estimate::one / (1 + rivals);
            });
        }
        return Estimate::between(-open[1], open[0], (open[0] + own[0] - open[1] - own[1]) / 2);
    }

private:
    using Set = std::array<Word, MarkedGraph::most_vertices / 64 + 1>;
    using Both = std::array<Word, 1 + 2 * std::tuple_size_v<Set>>;

    static void insert(Word* set, std::size_t vertex) {
        set[vertex / 64] |= Word{1} << vertex % 64;
    }
    static bool has(const Word* set, std::size_t vertex) {
        return (set[vertex / 64] >> vertex % 64 & 1) != 0;
    }
    std::size_t index_of(MarkedGraph::Name name) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(names_, name) - names_.begin());
    }
    template <class Visit>
    void for_each_vertex(const Word* set, Visit visit) const {
        for (std::size_t i = 0; i < words_; ++i) {
            for (Word bits = set[i]; bits != 0; bits &= bits - 1) {
                visit(64 * i + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
    }

    /// An edge counts only if a move at one end would close the other to somebody.
    void take_part(const Word* position, std::size_t seed, Set& rest, sums::Pieces& out) const {
        const std::array<const Word*, 2> open{position + 1, position + 1 + words_};
        Set part;   // NOLINT(*-member-init)
        Set fresh;  // NOLINT(*-member-init)
        part[0] = fresh[0] = 0;
        std::fill_n(part.begin() + 1, words_ - 1, 0);
        std::fill_n(fresh.begin() + 1, words_ - 1, 0);
        insert(fresh.data(), seed);
        Word weight = 0;
        for (std::size_t at = seed / 64; at < words_;) {
            if (fresh[at] == 0) {
                ++at;
                continue;
            }
            const std::size_t vertex =
                64 * at + static_cast<std::size_t>(std::countr_zero(fresh[at]));
            insert(part.data(), vertex);
            ++weight;
            const unsigned sides = (has(open[0], vertex) ? closing_.sides(0) : 0) |
                                   (has(open[1], vertex) ? closing_.sides(1) : 0);
            for (std::size_t i = 0; i < words_; ++i) {
                const Word affected =
                    ((sides & 1) != 0 ? open[0][i] : 0) | ((sides & 2) != 0 ? open[1][i] : 0);
                rest[i] &= ~part[i];
                fresh[i] = (fresh[i] | (neighbours_[vertex * words_ + i] & affected)) & rest[i];
            }
            at = seed / 64;
        }
        Both piece;  // NOLINT(*-member-init)
        piece[0] = number_;
        Word* const left = &piece[1];
        Word* const right =
            std::transform(open[0], open[0] + words_, part.begin(), left, std::bit_and());
        std::transform(open[1], open[1] + words_, part.begin(), right, std::bit_and());
        const auto order =
            std::lexicographical_compare_three_way(left, right, right, right + words_);
        if (order > 0) {
            std::swap_ranges(left, right, right);
        }
        out.add({piece.data(), 1 + 2 * words_}, weight,
                impartial_ || order == 0 ? Head::symmetric
                : order > 0              ? Head::negated
                                         : 0);
    }

    MarkedGraph graph_;
    bool impartial_;
    Word number_;
    Closing closing_;
    std::size_t words_;
    std::vector<MarkedGraph::Name> names_;
    std::vector<Word> neighbours_;
};

class PlacementRules final : public Rules {
public:
    PlacementRules(Closing closing, const Traits& traits, Budget& budget)
        : Rules(traits, {.is_known = true, .small = 6}), closing_(closing), memory_(budget) {}

    /// A position shares the tables of a recent graph that it is a part of.
    std::vector<Word> position_of(const MarkedGraph& graph) {
        const auto recent = graphs_.end() - std::min(std::ssize(graphs_), recent_graphs);
        auto found = std::find_if(recent, graphs_.end(),
                                  [&](const NumberedGraph& one) { return one.holds(graph); });
        if (found == graphs_.end()) {
            const std::size_t order = graph.vertices.size();
            memory_.add(64 * (order + graph.edges.size()) + order * order / 8 +
                        sizeof(NumberedGraph));
            found = graphs_.emplace(found, graph, closing_, !traits().partizan, graphs_.size());
        }
        return found->position_of(graph);
    }
    const NumberedGraph& graph_under(Position position) const { return graphs_[position[0]]; }

    void moves(Position position, Player mover, Moves& out) override {
        const bool both = !traits().partizan && closing_.own != closing_.other;
        bool more = true;
        for (std::size_t side = 0; side < 2; ++side) {
            if (both || side == static_cast<std::size_t>(mover)) {
                graph_under(position).for_each_option(
                    position.data(), side, [&](MarkedGraph::Name /*vertex*/, Position next) {
                        more = more && out.add(next);
                    });
            }
        }
    }
    Literal literal_of(Position position) override {
        return Literal::of_text(graph_under(position).graph_of(position.data()).to_string());
    }
    /// While all graphs are recent, they are the start's, and have the same numbers in every run.
    Literal saved(Position position) override {
        return std::ssize(graphs_) <= recent_graphs ? Rules::saved(position) : literal_of(position);
    }
    std::vector<Word> restored(const Literal& saved) override {
        return saved.kind == Literal::Kind::text ? position_of(MarkedGraph::parse(saved.text))
                                                 : Rules::restored(saved);
    }
    void split(Position position, sums::Pieces& out) override {
        graph_under(position).split(position.data(), out);
    }
    Estimate estimate(Position position) override {
        return graph_under(position).estimate(position.data());
    }

private:
    static constexpr std::ptrdiff_t recent_graphs = 16;

    Closing closing_;
    Charge memory_;
    std::vector<NumberedGraph> graphs_;
};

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
        require_words(words, tr("edges such as 1-2 2-3, a graph in graph6, or a file of either"));
        std::vector<Literal> parts;
        for (const std::string& word : graphs_among(words)) {
            read_word_or_file(word, tr("graph"), budget(),
                              [&](std::string_view bytes) { parts.push_back(checked(bytes)); });
        }
        return parts;
    }
    std::vector<Literal> read_text(const std::string& text) override { return {checked(text)}; }

    Figure figure(const Literal& part) override {
        const auto tuple_of = [](const auto& pairs) {
            Literal all{.kind = Literal::Kind::tuple};
            for (const auto& [first, second] : pairs) {
                all.items.push_back(
                    Literal::of(Literal::Kind::tuple, {Literal::of(first), Literal::of(second)}));
            }
            return all;
        };
        const MarkedGraph graph = MarkedGraph::parse(part.text);
        return {.shape = Figure::Shape::vertices,
                .data = Literal::of(Literal::Kind::tuple,
                                    {tuple_of(graph.vertices), tuple_of(graph.edges)})};
    }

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
                    names.push_back(
                        {.values = {fmt::format("{}{}", vertex, ending)}, .cells = {vertex}});
                }
            });
        return names;
    }

private:
    Literal checked(std::string_view bytes) const {
        const MarkedGraph graph = MarkedGraph::parse(bytes);
        for (const auto& [name, sides] : graph.vertices) {
            if (!has_sides_ && sides != MarkedGraph::both) {
                throw input_error("in this game the vertex {} cannot be one player's.", name);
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
        .rules = tr("{} Who cannot move loses.", std::move(rules)),
        .position = tr("edges such as 1-2 2-3; a graph in graph6; or a file of either"),
        .example_position = {"1-2", "2-3", "3-4", "4-1", "4-5"},
        .open = BuiltIn::opener<PlacementGame>(title, closing),
    };
}

}  // namespace

}  // namespace bouton::graphs

namespace bouton::game_list {

BuiltIn col() {
    return graphs::placement_game(
        "col", "Col", tr("Colour a vertex that has no neighbour of your colour."), {.own = true});
}

BuiltIn snort() {
    return graphs::placement_game(
        "snort", "Snort", tr("Colour a vertex that has no neighbour of the opponent's colour."),
        {.other = true});
}

BuiltIn node_kayles() {
    return graphs::placement_game("node-kayles", tr_later("Node Kayles"),
                                  tr("Remove a vertex and all its neighbours."),
                                  {.own = true, .other = true});
}

}  // namespace bouton::game_list
