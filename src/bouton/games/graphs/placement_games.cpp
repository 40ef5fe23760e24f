// Col, Snort and Node Kayles: take a vertex that is open to you, and its neighbours close to you,
// to the opponent, or to both.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <deque>

#include "bouton/core/unicode.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/graphs/marked_graph.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_file.hpp"

namespace bouton::graphs {

namespace {

using parts::Estimate;
using parts::Head;
using parts::Word;

/// To whom a move closes the neighbours.
struct Closing {
    bool own = false;
    bool other = false;

    /// As the marks of a graph.
    unsigned sides(std::size_t mover) const {
        return (own ? 1U << mover : 0) | (other ? 2U >> mover : 0);
    }
};

/// The positions on one graph. A part is the set of vertices open to Left, and then Right's.
class GraphKind final : public parts::PartRules {
public:
    GraphKind(MarkedGraph graph, Closing closing, bool impartial)
        : PartRules({.impartial = impartial, .small = 6}),
          graph_(std::move(graph)),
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
        position[0] = Head::of(0, position.size());
        for (const auto& [name, sides] : other.vertices) {
            for (std::size_t side = 0; side < 2; ++side) {
                if ((sides >> side & 1) != 0) {
                    insert(&position[1 + side * words_], index_of(name));
                }
            }
        }
        return position;
    }

    void moves(const Word* part, Player mover, parts::Words& out) const override {
        const bool both = facts().impartial && closing_.own != closing_.other;
        for (std::size_t side = 0; side < 2; ++side) {
            if (!both && side != static_cast<std::size_t>(mover)) {
                continue;
            }
            for_each_vertex(part + 1 + side * words_, [&](std::size_t vertex) {
                out.push_back(Head::of(Head::kind(*part), 1 + 2 * words_));
                for (std::size_t i = 0; i < 2 * words_; ++i) {
                    const std::size_t word = i < words_ ? i : i - words_;
                    const bool closes = (closing_.sides(side) >> (i < words_ ? 0 : 1) & 1) != 0;
                    out.push_back(part[1 + i] &
                                  ~(word == vertex / 64 ? Word{1} << vertex % 64 : 0) &
                                  ~(closes ? neighbours_[vertex * words_ + word] : 0));
                }
            });
        }
    }

    void split(const Word* position, parts::Words& out) const override {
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
    Estimate estimate(const Word* position) const override {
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
    void take_part(const Word* position, std::size_t seed, Set& rest, parts::Words& out) const {
        const std::array<const Word*, 2> open{position + 1, position + 1 + words_};
        Set part;   // NOLINT(*-member-init)
        Set fresh;  // NOLINT(*-member-init)
        std::fill_n(part.begin(), words_, 0);
        std::fill_n(fresh.begin(), words_, 0);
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
        const std::size_t start = out.size();
        out.push_back(Head::of(Head::kind(*position), 1 + 2 * words_, weight));
        for (const Word* const set : open) {
            std::transform(set, set + words_, part.begin(), std::back_inserter(out),
                           std::bit_and());
        }
        Word* const left = &out[start + 1];
        Word* const right = left + words_;
        const auto order =
            std::lexicographical_compare_three_way(left, right, right, right + words_);
        if (order > 0) {
            std::swap_ranges(left, right, right);
        }
        out[start] |= facts().impartial || order == 0 ? Head::symmetric
                      : order > 0                     ? Head::negated
                                                      : 0;
    }

    MarkedGraph graph_;
    Closing closing_;
    std::size_t words_;
    std::vector<MarkedGraph::Name> names_;
    std::vector<Word> neighbours_;
};

class PlacementGame final : public TextRules {
public:
    PlacementGame(std::string title, Closing closing)
        : title_(std::move(title)), closing_(closing) {}

    std::string title() const override { return title_; }
    std::string part_name() const override { return "edges"; }
    bool is_impartial() const override { return closing_.own && closing_.other; }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, "edges such as 1-2 2-3, a graph in graph6, or a file of either");
        const bool is_one = std::ranges::all_of(words, [](const std::string& word) {
            return is_digit(word[0]) && word.find('.') == std::string::npos;
        });
        std::vector<Literal> parts;
        for (const std::string& word :
             is_one ? std::vector{fmt::format("{}", fmt::join(words, " "))} : words) {
            read_word_or_file(word, "graph",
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
        const MarkedGraph graph = MarkedGraph::parse(part.text);
        const auto found = std::ranges::find_if(kinds_, [&](const GraphKind& kind) {
            return kind.facts().impartial == impartial && kind.holds(graph);
        });
        const GraphKind& kind =
            found != kinds_.end() ? *found : kinds_.emplace_back(graph, closing_, impartial);
        sum.add(kind, kind.position_of(graph));
    }

    std::string title_;
    Closing closing_;
    std::deque<GraphKind> kinds_;
};

BuiltIn placement_game(std::string name, const char* title, std::string rules, Closing closing) {
    return {
        .name = std::move(name),
        .rules = std::move(rules) + " Who cannot move loses.",
        .position = "edges such as 1-2 2-3; a graph in graph6; or a file of either",
        .example_position = {"1-2", "2-3", "3-4", "4-1", "4-5"},
        .text_rules =
            [=](const Parameters& /*parameters*/, Budget& /*budget*/) {
                return std::make_unique<PlacementGame>(title, closing);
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
