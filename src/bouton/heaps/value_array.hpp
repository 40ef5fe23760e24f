// The Grundy values of the heaps 0, 1, 2..., each in as few bytes as the largest needs.
//
// Invariant: a value takes 1, 2 or 4 bytes, and a vector may be read from any of them.
#pragma once

#include <cstdint>
#include <span>

#include "bouton/platform/pages.hpp"

namespace bouton {

class ValueArray {
public:
    explicit ValueArray(Budget& budget) : budget_(budget) {}

    std::uint64_t size() const { return size_; }
    /// Bytes a value.
    std::size_t width() const { return width_; }
    std::span<std::byte> bytes() const { return {pages_.data(), size_ * width_}; }

    /// Requires the type of this width().
    template <class Value>
    std::span<Value> as() const {
        return {pages_.as<Value>(), size_};
    }

    /// Calls `function` with a span of the values in their own type.
    template <class Function>
    decltype(auto) visit(Function function) const {
        if (width_ == 1) {
            return function(as<std::uint8_t>());
        }
        return width_ == 2 ? function(as<std::uint16_t>()) : function(as<std::uint32_t>());
    }

    std::uint32_t operator[](std::uint64_t heap) const {
        return visit([&](auto values) -> std::uint32_t { return values[heap]; });
    }

    /// These three throw LimitError, and then change nothing.
    void push_back(std::uint32_t value);
    void reserve(std::uint64_t count);
    void widen(std::size_t width);

    /// Takes in what was written past the end. Requires that it was reserved.
    void resize(std::uint64_t count) { size_ = count; }

private:
    Budget& budget_;
    Pages pages_;
    std::uint64_t size_ = 0;
    std::size_t width_ = 1;
};

}  // namespace bouton
