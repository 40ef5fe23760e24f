// Proves a win in a sum by cutting its large pieces into slabs (layered.hpp), whose forms are
// known.
//
// Dynamic programming over the layers finds the best cuts for each of the bounds of heat.hpp. If
// those fall just short, the sums with the best means are played out.
#pragma once

#include "bouton/search/sums/heat_search.hpp"
#include "bouton/search/sums/slab_forms.hpp"

namespace bouton::sums {

class SlabBounds {
public:
    SlabBounds(SlabForms& forms, HeatSearch& search) : forms_(forms), search_(search) {}

    /// Takes up a sum of pieces, forms and a number, as `side` would cut it. The parts have to
    /// last. If this or move() returns false, the two after them must not be called.
    bool cut(std::span<const Word> parts, std::int64_t number, Player side);
    /// Takes up that sum with a move made in one of its pieces, in place of any earlier move.
    bool move(const Word* piece, Position after);

    /// True only if that side wins.
    bool surely_wins(bool moves_first);
    /// What the best cuts are worth to that side, roughly, in the units of an Estimate.
    std::int64_t mean() const {
        return (number_ + others_.right[7] + best_[0].right[7]) * (Estimate::one / Heat::one);
    }

private:
    static constexpr std::size_t most_layers = 24;
    static constexpr std::size_t most_forms = HeatSearch::most_parts - most_layers;

    /// Bounds on the cooled stops of a sum.
    struct Stops {
        Samples left{};
        Samples right{};

        Stops with(const Samples& its_left, const Samples& its_right) const {
            return {greater_of(left + its_right, right + its_left), right + its_right};
        }
    };
    /// The layers of one piece.
    struct Stack {
        const Word* piece = nullptr;
        Player side = Player::left;
        std::size_t first = 0;
        std::size_t count = 0;
    };
    /// Those that start at one layer, by one less than their thickness. Null past the piece's end.
    using Slabs = std::array<const Heat*, Layered::thickest>;

    bool place(const Stack& stack, const Layered::Layers& layers, bool is_new);
    bool add_stack(const Word* piece, Player side);
    bool replace(const Stack& stack, Position position);
    void find_best_cuts();
    bool plays_out(std::size_t layer, std::size_t last_thickness, std::size_t heats, int number,
                   int margin);

    SlabForms& forms_;
    HeatSearch& search_;
    bool is_whole_ = false;
    int number_ = 0;
    std::array<Stack, 4> stacks_{};
    std::size_t stack_count_ = 0;
    const Stack* moved_in_ = nullptr;
    std::size_t layer_count_ = 0;
    std::array<Layered::Layer, most_layers> layers_{};
    std::array<Slabs, most_layers> slabs_{};
    std::array<Stops, most_layers + 1> best_{};  // from each layer on
    std::size_t stale_ = 0;                      // so many of those are out of date
    std::size_t form_count_ = 0;
    Stops others_;  // of the forms
    std::array<const Heat*, HeatSearch::most_parts>
        heats_{};  // the forms, and then the slabs of a trial
    Player mover_ = Player::left;
    int trials_ = 0;
};

}  // namespace bouton::sums
