#include "bouton/heaps/value_array.hpp"

#include <cstring>

namespace bouton {

namespace {

constexpr std::size_t vector_bytes = 64;

}  // namespace

void ValueArray::push_back(std::uint32_t value) {
    if (std::uint64_t{value} >> (8 * width_) != 0) {
        widen(value >> 16 != 0 ? 4 : 2);
    }
    reserve(size_ + 1);
    ++size_;
    visit([&]<class Value>(std::span<Value> values) { values.back() = static_cast<Value>(value); });
}

void ValueArray::reserve(std::uint64_t count) {
    if (const std::size_t bytes = count * width_ + vector_bytes; bytes > pages_.size()) {
        pages_.grow(budget_, bytes + bytes / 32 + 4096);
    }
}

void ValueArray::widen(std::size_t width) {
    if (const std::size_t bytes = size_ * width + vector_bytes; bytes > pages_.size()) {
        pages_.grow(budget_, bytes);
    }
    for (std::uint64_t heap = size_; heap-- > 0;) {
        const std::uint32_t value = (*this)[heap];
        const auto narrow = static_cast<std::uint16_t>(value);
        std::memcpy(pages_.data() + heap * width,
                    width == 2 ? static_cast<const void*>(&narrow) : &value, width);
    }
    width_ = width;
}

}  // namespace bouton
