#include "bouton/base/digest.hpp"

#include <fmt/format.h>

#include "bouton/base/xxhash.hpp"

namespace bouton {

std::string digest_of(std::string_view text) {
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace bouton
