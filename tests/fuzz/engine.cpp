// What libFuzzer calls. BOUTON_READER names the reader; scripts/fuzz sets it.
#include <cstdint>
#include <cstdlib>

#include "bouton/core/error.hpp"
#include "fuzz/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("BOUTON_READER");
    static const bouton::test::Reader read =
        bouton::test::readers().at(name != nullptr ? name : "");
    try {
        read({reinterpret_cast<const char*>(data), size},
             bouton::test::small_limits(std::chrono::milliseconds(50)));
    } catch (const bouton::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is an answer
    }
    return 0;
}
