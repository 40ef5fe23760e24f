#include "bouton/games/graphs/marked_graph.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/position_text.hpp"

namespace bouton::graphs {

namespace {

// Reads a graph that is written as its edges.
//
// Invariant: two bare numbers are an edge only if brackets, commas or lines set them apart as a
// pair. So weights, counts, and the rows of a matrix or of adjacency lists are refused.

class EdgeListReader {
public:
    explicit EdgeListReader(std::string_view text) : text_(text) {}

    MarkedGraph graph() && {
        for (std::size_t at = 0; at < text_.size();) {
            const std::size_t end = std::max(text_.find_first_of(" \n,;()[]{}", at), at + 1);
            const std::string_view piece = text_.substr(at, end - at);
            take(piece);
            at += piece.size();
        }
        end_row();
        if (!open_.empty()) {
            fail(open_.back(), tr("{} is never closed.", quote(open_.back())));
        }
        refuse_counts();
        return std::move(graph_);
    }

private:
    using Name = MarkedGraph::Name;

    static constexpr std::string_view openers = "([{";
    static constexpr std::string_view closers = ")]}";

    /// `piece` is part of the text, and gives the line.
    [[noreturn]] void fail(std::string_view piece, const std::string& cause) const {
        throw InputError(text_.find('\n') == std::string::npos
                             ? cause
                             : tr("line {}: {}", line_of(piece), cause));
    }

    std::ptrdiff_t line_of(std::string_view piece) const {
        return 1 + std::count(text_.begin(), piece.begin(), '\n');
    }

    void take(std::string_view piece) {
        const char first = piece[0];
        if (first == ' ' || first == ',' || (first == '\n' && !open_.empty() && row_.size() == 1)) {
            return;
        }
        if (piece.find_first_not_of("0123456789") == std::string::npos) {
            row_.push_back(piece);
            return;
        }
        end_row();
        if (openers.find(first) != std::string::npos) {
            open_.push_back(piece);
        } else if (closers.find(first) != std::string::npos) {
            if (open_.empty() || openers.find(open_.back()) != closers.find(first)) {
                fail(piece, tr("{} closes nothing.", quote(piece)));
            }
            open_.pop_back();
        } else if (first != '\n' && first != ';') {
            take_item(piece);
        }
    }

    Name name_in(std::string_view digits, std::string_view item) const {
        const std::optional<Integer> name = Integer::parse(digits);
        if (!name || !name->is_small() || !is_digit(digits[0])) {
            fail(item, tr("expected an edge such as 1-2 or 1 2, or a vertex such as 3:L, found {}.",
                          quote(item)));
        }
        return static_cast<Name>(name->small());
    }

    /// 1-2 or 3:L.
    void take_item(std::string_view item) {
        const std::size_t sign = std::min(item.find_first_of("-:"), item.size() - 1);
        const Name name = name_in(item.substr(0, sign), item);
        const std::string_view rest = item.substr(sign + 1);
        const auto& marks = MarkedGraph::marks;
        const auto mark = std::ranges::find(marks.begin() + 1, marks.end(), folded(rest), folded);
        if (item[sign] != ':' || mark == marks.end()) {
            return join(name, name_in(item[sign] == '-' ? rest : "", item), item);
        }
        const auto sides = static_cast<unsigned>(mark - marks.begin());
        if (!marked_.insert(name).second && graph_.vertices[name] != sides) {
            fail(item, tr("the vertex {0} has two marks. {0}:LR opens it to both.", name));
        }
        graph_.vertices[name] = sides;
    }

    void join(Name a, Name b, std::string_view piece) {
        if (a == b) {
            fail(piece, tr("an edge joins the vertex {} to itself.", a));
        }
        graph_.join(a, b);
        ++joined_;
    }

    /// As in "1,2 2,3" or "1 2, 2 3": one kind of gap within the pairs, and another between them.
    bool row_is_in_pairs() const {
        const auto gap = [&](std::size_t i) {
            const std::string_view between(row_[i].end(), row_[i + 1].begin());
            return std::pair(between.find(',') != std::string::npos, between.ends_with(' '));
        };
        for (std::size_t i = 2; i + 1 < row_.size(); ++i) {
            if (gap(i) != gap(i % 2)) {
                return false;
            }
        }
        return row_.size() % 2 == 0 && (row_.size() == 2 || gap(0) != gap(1));
    }

    void end_row() {
        if (row_.empty()) {
            return;
        }
        if (row_.size() == 1 || row_.size() == 3) {
            fail(row_.back(),
                 tr("the edge from {0} has no other end. Leave out weights and counts, and "
                    "write a lone vertex as {0}:LR.",
                    abridged(row_.back())));
        }
        if (!row_is_in_pairs()) {
            fail(row_[0], tr("expected an edge of two vertices, found the {} numbers {}. Write "
                             "edges as 1-2 or one to a line, with no weights or counts.",
                             row_.size(), quote({row_[0].begin(), row_.back().end()})));
        }
        const bool is_first = joined_ == 0 && !first_pair_;
        if (open_.size() > 2 || open_.size() != pair_depth_.value_or(open_.size())) {
            fail(row_[0], tr("expected one list of edges, and a whole number for each vertex."));
        }
        pair_depth_ = open_.size();
        for (std::size_t i = 0; i < row_.size(); i += 2) {
            const Name a = name_in(row_[i], row_[i]);
            const Name b = name_in(row_[i + 1], row_[i + 1]);
            if (is_first && i == 0 && open_.empty()) {
                first_pair_ = {a, b, row_[0]};
            } else {
                join(a, b, row_[i]);
            }
        }
        row_.clear();
    }

    /// A contest's input starts with the numbers of vertices and of edges, which look like an edge.
    void refuse_counts() {
        if (!first_pair_) {
            return;
        }
        const auto counts = [&](Name vertices, Name edges) {
            return (edges == joined_ || edges == graph_.edges.size()) &&
                   (graph_.vertices.size() <= vertices ||
                    graph_.vertices.rbegin()->first <= vertices);
        };
        const auto [a, b, piece] = *first_pair_;
        if (counts(a, b) || (a > 1 && counts(b, a))) {
            throw input_error(
                "line {} may count the vertices and the edges. If so leave it out, and write each "
                "lone vertex as in 3:LR. If it is an edge write {}-{}.",
                line_of(piece), a, b);
        }
        join(a, b, piece);
    }

    struct BarePair {
        Name a;
        Name b;
        std::string_view piece;
    };

    std::string_view text_;
    MarkedGraph graph_;
    std::vector<std::string_view> open_;  // brackets
    std::vector<std::string_view> row_;   // bare numbers, with only blanks and commas between them
    std::optional<std::size_t> pair_depth_;
    std::set<Name> marked_;
    std::optional<BarePair> first_pair_;  // it is joined last, once it has proved to be no count
    std::size_t joined_ = 0;
};

/// `text` is ASCII wherever it is valid, and has no comments. Throws InputError.
MarkedGraph read_edge_list(std::string_view text) { return EdgeListReader(text).graph(); }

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
        throw input_error("in graph6, a graph of order {} takes {}, and this has {}.", order,
                          counted(length, "character"), text.size());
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
        throw InputError(tr("in graph6, the bits after the last pair of vertices are 0."));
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
        throw InputError(tr("it is empty. The graph with no vertices is written []."));
    }
    const bool is_graph6 = text != "[]" && text != "{}" &&
                           std::ranges::all_of(text, [](char c) { return c >= '?' && c <= '~'; });
    MarkedGraph graph = is_graph6 ? of_graph6(text) : read_edge_list(all);
    if (graph.vertices.size() > most_vertices) {
        throw input_error("it has more than {} vertices.", most_vertices);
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
    return items.empty() ? "[]" : bouton::joined(items, " ");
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
