// Smith's Grundy values for impartial games with cycles, by which their sums are solved part by
// part.
//
// A position is worth n if its options that have values include 0 to n - 1 but not n, and each
// other option has a move to a position of value n that got it earlier. A position that gets no
// value so is *infinite*, and is written inf(K), where K holds the finite values among its options.
//
// A sum of finite parts is lost if their xor is 0, and else won. With one infinite part it is won
// if K holds that xor, and else drawn. With more it is drawn.
#pragma once

#include "bouton/base/wording.hpp"
#include "bouton/game/solver.hpp"
#include "bouton/search/cycles/lookout.hpp"
#include "bouton/search/cycles/position_list.hpp"

namespace bouton {

/// A Grundy value was asked for, and it is `value`, such as "inf(0,1)".
class InfiniteValue : public Cyclic {
public:
    explicit InfiniteValue(std::string text)
        : Cyclic(tr("play can go round in a cycle, so the Grundy value is {}, which is no number.",
                    text)),
          value(std::move(text)) {}

    std::string value;
};

class SmithValues : public Pinned {
public:
    using Vertex = PositionList::Vertex;

    /// Some parts, as far as their sum matters.
    struct Sum {
        std::uint32_t finite = 0;    ///< The xor of the values of those that have one.
        std::size_t infinite = 0;    ///< How many have none,
        std::uint64_t vertices = 0;  ///< and the sum of their vertices.
    };

    /// Requires impartial rules in normal play, whose moves neither split nor end the whole game.
    SmithValues(Rules& rules, Budget& budget, Lookout& lookout);

    /// Solves all that the position leads to. O(moves) for each value that occurs, at worst.
    Vertex vertex_of(Position position);
    /// `sum` with one more part, or with a `sign` of -1 without it.
    Sum with(Sum sum, Vertex part, int sign = 1) const;
    Outcome outcome(const Sum& sum) const;
    /// Throws InfiniteValue.
    std::uint32_t number(const Sum& sum) const;
    std::optional<std::uint32_t> finite_value(Vertex vertex) const {
        return nodes_[vertex].value != none ? std::optional(nodes_[vertex].value) : std::nullopt;
    }
    /// When it got its value, or 0 if it has none. A winner who always leaves the least total of
    /// these brings the game to its end.
    std::int64_t age(Vertex vertex) const { return nodes_[vertex].age; }
    std::uint64_t size() const { return nodes_.size(); }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Node {
        std::size_t first_option = 0;
        std::uint32_t options = 0;
        std::uint32_t value = none;
        std::uint32_t age = 0;
    };

    void explore();
    void give_values();
    /// Once it is solved they are in the order of their values.
    std::span<const Vertex> options_of(Vertex vertex) const {
        return std::span(options_).subspan(nodes_[vertex].first_option, nodes_[vertex].options);
    }
    bool has_option(Vertex solved, std::uint32_t value) const;

    Rules& rules_;
    Budget& budget_;
    Lookout& lookout_;
    PositionList positions_;

    BudgetVector<Node> nodes_;
    BudgetVector<Vertex> options_;

    Vertex solved_ = 0;  // no move leads from these to a later one
    std::uint32_t clock_ = 0;
};

}  // namespace bouton
