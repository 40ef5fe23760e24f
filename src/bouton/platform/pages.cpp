#include "bouton/platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t least_mapped = 64 << 10;

constexpr std::size_t alignment = 64;

/// Requires that `bytes` were charged for the mapping.
std::byte* require_mapped(void* memory, std::size_t bytes, Budget& budget) {
    if (memory == MAP_FAILED) {
        budget.release(bytes);
        throw LimitError(
            fmt::format("the system refused {} more of memory, with {} in use. That is its own "
                        "limit, which --max-memory cannot raise.",
                        describe_bytes(bytes), describe_bytes(budget.memory_used())));
    }
    return static_cast<std::byte*>(memory);
}

}  // namespace

Pages::Pages(Budget& budget, std::size_t size, [[maybe_unused]] Access access)
    : budget_(&budget), size_(size) {
    if (size < least_mapped) {
        data_ = static_cast<std::byte*>(budget.allocate(size, alignment));
        std::memset(data_, 0, size);
        return;
    }
    budget.charge(size);
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef MAP_POPULATE
    // A table too small for huge pages is soon touched all over, and one fault is cheaper than
    // many.
    flags |= access == Access::scattered && size < huge_page ? MAP_POPULATE : 0;
#endif
    // A huge page has to start at a multiple of its size.
    const std::size_t slack = access == Access::scattered && size >= huge_page ? huge_page : 0;
    data_ = require_mapped(mmap(nullptr, size + slack, PROT_READ | PROT_WRITE, flags, -1, 0), size,
                           budget);
    if (slack != 0) {
        const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(data_)) % huge_page;
        const auto page = static_cast<std::size_t>(getpagesize());
        munmap(data_ + skipped + (size + page - 1) / page * page, slack - skipped);
        munmap(std::exchange(data_, data_ + skipped), skipped);
    }
#ifdef MADV_HUGEPAGE
    if (access == Access::scattered) {
        madvise(data_, size, MADV_HUGEPAGE);
    }
#endif
}

void Pages::grow(Budget& budget, std::size_t size) {
#ifdef MREMAP_MAYMOVE
    if (size_ >= least_mapped) {
        budget.charge(size - size_);
        data_ = require_mapped(mremap(data_, size_, size, MREMAP_MAYMOVE), size - size_, budget);
        size_ = size;
        return;
    }
#endif
    Pages larger(budget, size, Access::streaming);
    std::copy_n(data_, size_, larger.data_);
    swap(larger);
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
