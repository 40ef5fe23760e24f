// The positions of a game of placement on graphs, as parts for the search of sums.
#pragma once

#include <algorithm>
#include <bit>

#include "bouton/base/error.hpp"
#include "bouton/games/graphs/marked_graph.hpp"
#include "bouton/search/sums/sum_search.hpp"

namespace bouton::graphs {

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

/// The positions on one graph. A part is the set of vertices open to Left, and then Right's. The
/// extra bits of its head number the graph.
class Arena {
public:
    Arena(MarkedGraph graph, Closing closing, bool impartial, Word number)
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
        position[0] = Head::of(0, position.size(), 0, number_);
        for (const auto& [name, sides] : other.vertices) {
            for (std::size_t side = 0; side < 2; ++side) {
                if ((sides >> side & 1) != 0) {
                    insert(&position[1 + side * words_], index_of(name));
                }
            }
        }
        return position;
    }

    void moves(const Word* part, Player mover, parts::Words& out) const {
        const bool both = impartial_ && closing_.own != closing_.other;
        for (std::size_t side = 0; side < 2; ++side) {
            if (!both && side != static_cast<std::size_t>(mover)) {
                continue;
            }
            for_each_vertex(part + 1 + side * words_, [&](std::size_t vertex) {
                out.push_back(Head::of(Head::kind(*part), 1 + 2 * words_, 0, number_));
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

    void split(const Word* position, parts::Words& out) const {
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
        out.push_back(Head::of(Head::kind(*position), 1 + 2 * words_, weight, number_));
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
        out[start] |= impartial_ || order == 0 ? Head::symmetric : order > 0 ? Head::negated : 0;
    }

    MarkedGraph graph_;
    bool impartial_;
    Word number_;
    Closing closing_;
    std::size_t words_;
    std::vector<MarkedGraph::Name> names_;
    std::vector<Word> neighbours_;
};

class GraphParts final : public parts::PartRules {
public:
    GraphParts(Closing closing, bool impartial, Budget& budget)
        : PartRules({.impartial = impartial, .small = 6}), closing_(closing), budget_(budget) {}
    ~GraphParts() override { budget_.release(charged_); }

    /// A position shares the tables of a recent graph that it is a part of.
    void add_to(parts::Sum& sum, const MarkedGraph& graph) {
        const auto recent = arenas_.end() - std::min<std::ptrdiff_t>(std::ssize(arenas_), 16);
        auto arena =
            std::find_if(recent, arenas_.end(), [&](const Arena& one) { return one.holds(graph); });
        if (arena == arenas_.end()) {
            if (arenas_.size() > Head::extra(~Word{0})) {
                throw LimitError("one search cannot hold more than 2^26 graphs.");
            }
            const std::size_t order = graph.vertices.size();
            const std::size_t bytes =
                64 * (order + graph.edges.size()) + order * order / 8 + sizeof(Arena);
            budget_.charge(bytes);
            charged_ += bytes;
            arena = arenas_.emplace(arena, graph, closing_, facts().impartial, arenas_.size());
        }
        sum.add(*this, arena->position_of(graph));
    }

    void moves(const Word* part, Player mover, parts::Words& out) const override {
        arenas_[Head::extra(*part)].moves(part, mover, out);
    }
    void split(const Word* position, parts::Words& out) const override {
        arenas_[Head::extra(*position)].split(position, out);
    }
    Estimate estimate(const Word* position) const override {
        return arenas_[Head::extra(*position)].estimate(position);
    }

private:
    Closing closing_;
    Budget& budget_;
    std::size_t charged_ = 0;
    std::vector<Arena> arenas_;
};

}  // namespace bouton::graphs
