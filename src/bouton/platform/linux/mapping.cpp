#include "bouton/platform/mapping.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bouton/platform/process.hpp"

namespace bouton {

std::byte* map_pages(std::size_t size, Pages::Access access) {
    const bool is_scattered = access == Pages::Access::scattered;
    // A table too small for huge pages is soon touched all over, and one fault is cheaper than
    // many.
    const int flags = is_scattered && size < Pages::huge_page ? MAP_POPULATE : 0;
    // A huge page has to start at a multiple of its size.
    const std::size_t slack = is_scattered && size >= Pages::huge_page ? Pages::huge_page : 0;
    void* const memory = mmap(nullptr, size + slack, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    if (memory == MAP_FAILED) {
        return nullptr;
    }
    auto* pages = static_cast<std::byte*>(memory);
    if (slack != 0) {
        const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(pages)) % slack;
        const auto page = static_cast<std::size_t>(getpagesize());
        munmap(pages + skipped + (size + page - 1) / page * page, slack - skipped);
        munmap(std::exchange(pages, pages + skipped), skipped);
    }
    if (is_scattered) {
        madvise(pages, size, MADV_HUGEPAGE);
    }
    return pages;
}

void unmap_pages(std::byte* pages, std::size_t size) { munmap(pages, size); }

std::byte* remap_pages(std::byte* pages, std::size_t size, std::size_t new_size) {
    void* const memory = mremap(pages, size, new_size, MREMAP_MAYMOVE);
    return memory == MAP_FAILED ? nullptr : static_cast<std::byte*>(memory);
}

void share_heap_between_threads() {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 2);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

}  // namespace bouton
