// The forms of slabs (layered.hpp). A long search asks for some millions, and for the same few
// thousand over and over, so each thread keeps those at hand.
#pragma once

#include "bouton/search/sums/form_search.hpp"
#include "bouton/search/sums/layered.hpp"

namespace bouton::sums {

class SlabForms {
public:
    /// A slab is named by its layers, the first in the lowest bits, and its kind above them.
    static constexpr unsigned layer_bits = 16;
    static constexpr unsigned slab_bits = layer_bits * Layered::thickest;

    SlabForms(const Kinds& kinds, Budget& budget, FormSearch& values)
        : kinds_(kinds), values_(values), recent_(&budget), pieces_(&budget) {}

    /// Call it with the pieces that a search starts from.
    void begin(std::span<const Word> pieces);
    /// The most layers that a slab has in this search, or 0 if slabs would not pay.
    std::size_t thickness() const { return thickness_; }
    /// Null unless the rules of a piece with this head have layers.
    Layered* layered(Word head) const { return layered_[Head::kind(head)]; }
    FormSearch& values() const { return values_; }

    [[gnu::always_inline]] const Heat& heat_of(Word name) {
        Remembered& place = recent_[name * 0x9e37'79b9'7f4a'7c15 >> shift_];
        if (place.name != name) [[unlikely]] {
            place = {.name = name, .heat = &heat_slowly(name)};
        }
        return *place.heat;
    }

private:
    struct Remembered {
        Word name = 0;
        const Heat* heat = nullptr;
    };

    const Heat& heat_slowly(Word name);

    const Kinds& kinds_;
    FormSearch& values_;
    std::vector<Layered*> layered_;  // by kind
    std::size_t thickness_ = 0;
    BudgetVector<Remembered> recent_;
    int shift_ = 0;  // from a hash to its place there
    Words pieces_;
};

}  // namespace bouton::sums
