// Zeroed memory straight from the system, for pages.cpp. Each returns null if the system refuses.
#pragma once

#include "bouton/platform/pages.hpp"

namespace bouton {

std::byte* map_pages(std::size_t size, Pages::Access access);
void unmap_pages(std::byte* pages, std::size_t size);
/// Makes them more, with no copy. They may move. It also returns null if the system has no such
/// call.
std::byte* remap_pages(std::byte* pages, std::size_t size, std::size_t new_size);

}  // namespace bouton
