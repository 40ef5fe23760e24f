// Values and moves in Nim.
//
// Bouton's theorem (1901): a heap's Grundy value is its size, so the mover wins exactly when the
// xor of the heaps is not 0.
#pragma once

#include "bouton/heaps/heap_theorem.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

class NimTheorem final : public HeapTheorem {
public:
    using HeapTheorem::HeapTheorem;

    std::string reason() const override {
        return tr("Bouton's theorem: the mover wins exactly when the xor of the heaps is not 0");
    }
    std::string method() const override {
        return is_misere()
                   ? tr("Bouton's theorem on misere Nim: the xor decides as in normal play, "
                        "but the other way round when no heap is above 1")
                   : reason();
    }
    std::optional<StatedPeriod> stated_period() const override { return StatedPeriod{0, 1, 1}; }
    Integer value_of(const Integer& heap) override { return heap; }
    void find_options(const Integer& heap, const Integer& value, Options& options) override {
        if (value < heap) {
            options.add({value});
        }
    }
};

}  // namespace bouton
