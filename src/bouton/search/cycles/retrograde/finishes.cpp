#include "bouton/search/cycles/retrograde/finishes.hpp"

#include <algorithm>
#include <bit>

namespace bouton::cycles {

Finishes Finishes::blank() const {
    Finishes other(*budget_);
    other.cells_ = Pages(*budget_, capacity_ * width_);
    other.capacity_ = capacity_;
    other.width_ = width_;
    other.largest_ = largest_;
    return other;
}

void Finishes::enlarge(std::size_t vertices, Word code) {
    if (vertices > capacity_) {
        const std::size_t capacity =
            std::min<std::size_t>(vertices + vertices / 8 + 256, no_vertex);
        cells_.grow(*budget_, capacity * width_);
        capacity_ = capacity;
    }
    if (code > largest_) {
        Finishes wider(*budget_);
        wider.capacity_ = capacity_;
        wider.width_ = std::bit_ceil((std::bit_width(code) + 7U) / 8);
        wider.largest_ = ~Word{0} >> (64 - 8 * wider.width_);
        wider.cells_ = Pages(*budget_, capacity_ * wider.width_);
        for (Vertex vertex = 0; vertex < capacity_; ++vertex) {
            budget_->tick();
            wider.set(vertex, get(vertex));
        }
        *this = std::move(wider);
    }
}

}  // namespace bouton::cycles
