// Zeroed memory for a table, charged to a budget.
//
// A large piece comes straight from the system: it costs nothing until it is touched, and
// goes back at once when it is dropped.
#pragma once

#include <cstddef>
#include <utility>

#include "bouton/base/budget.hpp"

namespace bouton {

class Pages {
public:
    /// Huge pages pay only for scattered access. On a virtual machine a fresh one can be very slow.
    enum class Access : std::uint8_t { scattered, streaming };

    static constexpr std::size_t huge_page = 2 << 20;

    Pages() = default;
    /// Aligned to 64 bytes. Throws LimitError if the budget or the system refuses.
    Pages(Budget& budget, std::size_t size, Access access = Access::scattered);
    Pages(Pages&& other) noexcept { swap(other); }
    Pages& operator=(Pages&& other) noexcept {
        Pages(std::move(other)).swap(*this);
        return *this;
    }
    ~Pages();

    /// Keeps the contents, and where the system allows makes no copy of them. Requires a larger
    /// size. Throws LimitError, and then changes nothing.
    void grow(Budget& budget, std::size_t size);

    std::byte* data() const { return data_; }
    std::size_t size() const { return size_; }

    template <class T>
    T* as() const {
        return reinterpret_cast<T*>(data_);
    }

private:
    void swap(Pages& other) noexcept {
        std::swap(budget_, other.budget_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
    }

    Budget* budget_ = nullptr;
    std::byte* data_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace bouton
