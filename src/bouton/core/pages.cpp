#include "bouton/core/pages.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstring>

#include "bouton/core/error.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t least_mapped = 64 << 10;
constexpr std::size_t alignment = 64;

}  // namespace

Pages::Pages(Budget& budget, std::size_t size, [[maybe_unused]] Access access)
    : budget_(&budget), size_(size) {
    if (size < least_mapped) {
        data_ = static_cast<std::byte*>(budget.allocate(size, alignment));
        std::memset(data_, 0, size);
        return;
    }
    budget.charge(size);
    void* const memory =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        budget.release(size);
        throw LimitError(
            fmt::format("the system refused {} more of memory.", describe_bytes(size)));
    }
#ifdef MADV_HUGEPAGE
    if (access == Access::scattered) {
        madvise(memory, size, MADV_HUGEPAGE);
    }
#endif
    data_ = static_cast<std::byte*>(memory);
}

Pages::~Pages() {
    if (size_ >= least_mapped) {
        munmap(data_, size_);
        budget_->release(size_);
    } else if (data_ != nullptr) {
        budget_->deallocate(data_, size_, alignment);
    }
}

}  // namespace bouton
