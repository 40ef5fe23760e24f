#include "bouton/search/sums/slab_forms.hpp"

namespace bouton::sums {

void SlabForms::begin(std::span<const Word> pieces) {
    layered_.clear();
    for (const std::shared_ptr<Rules>& rules : kinds_) {
        layered_.push_back(dynamic_cast<Layered*>(rules.get()));
    }
    thickness_ = 0;
    for_each_piece(pieces, [&](const Word* piece) {
        if (Layered* const rules = layered(*piece)) {
            thickness_ = std::max(thickness_, rules->thickness(position_of(piece)));
        }
    });
    if (const int bits = thickness_ == Layered::thickest ? 17 : 13;
        thickness_ != 0 && recent_.size() >> bits == 0) {
        recent_.assign(std::size_t{1} << bits, {});
        shift_ = 64 - bits;
    }
}

const Heat& SlabForms::heat_slowly(Word name) {
    const Form form = values_.named(name, [&](Forms& forms) {
        pieces_.clear();
        Pieces pieces(pieces_, name >> slab_bits);
        layered_[name >> slab_bits]->split_slab(name & ((Word{1} << slab_bits) - 1), pieces);
        Form sum = Form::zero;
        for_each_piece(pieces_, [&](const Word* piece) {
            const Form own = values_.value(piece, kinds_);
            sum = forms.sum(sum, (*piece & Head::negated) != 0 ? forms.negative(own) : own);
        });
        return sum;
    });
    return values_.heat(form, false);
}

}  // namespace bouton::sums
