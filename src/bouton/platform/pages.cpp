#include "bouton/platform/pages.hpp"

#include <algorithm>
#include <cstring>

#include "bouton/base/wording.hpp"
#include "bouton/platform/mapping.hpp"

namespace bouton {

namespace {

constexpr std::size_t least_mapped = 64 << 10;

constexpr std::size_t alignment = 64;

}  // namespace

Pages::Pages(Budget& budget, std::size_t size, Access access) : budget_(&budget), size_(size) {
    if (size < least_mapped) {
        data_ = static_cast<std::byte*>(budget.allocate(size, alignment));
        std::memset(data_, 0, size);
        return;
    }
    budget.charge(size);
    data_ = map_pages(size, access);
    if (data_ == nullptr) {
        budget.release(size);
        throw LimitError(
            tr("the system refused {} more of memory, with {} in use. That is its own "
               "limit, which --max-memory cannot raise.",
               describe_bytes(size), describe_bytes(budget.memory_used())));
    }
}

void Pages::grow(Budget& budget, std::size_t size) {
    if (size_ >= least_mapped) {
        budget.charge(size - size_);
        if (std::byte* const moved = remap_pages(data_, size_, size)) {
            data_ = moved;
            size_ = size;
            return;
        }
        budget.release(size - size_);
    }
    Pages larger(budget, size, Access::streaming);
    std::copy_n(data_, size_, larger.data_);
    swap(larger);
}

Pages::~Pages() {
    if (size_ >= least_mapped) {
        unmap_pages(data_, size_);
        budget_->release(size_);
    } else if (data_ != nullptr) {
        budget_->deallocate(data_, size_, alignment);
    }
}

}  // namespace bouton
