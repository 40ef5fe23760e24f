// What libFuzzer calls. BOUTON_READER names the reader; scripts/fuzz sets it.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

#include "bouton/base/error.hpp"
#include "fuzz/readers.hpp"

namespace {

constexpr std::array<std::string_view, 14> edge_numbers{"0",
                                                        "1",
                                                        "2",
                                                        "3",
                                                        "-1",
                                                        "63",
                                                        "64",
                                                        "129",
                                                        "4097",
                                                        "65536",
                                                        "4294967296",
                                                        "4611686018427387904",
                                                        "9223372036854775807",
                                                        "18446744073709551616"};

std::vector<std::string_view> words_in(std::string_view text) {
    const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    std::vector<std::string_view> words;
    for (const auto* end = text.begin(); end != text.end();) {
        const auto* const start = std::find_if(end, text.end(), is_letter);
        end = std::find_if_not(start, text.end(), is_letter);
        words.emplace_back(start, end);
    }
    return words;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* data, std::size_t size,
                                                      std::size_t most);

/// Half of the time it changes one whole word or number, which mostly leaves the syntax sound.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    std::minstd_rand dice(seed);
    const std::vector<std::string_view> words = words_in({data, size});
    if (words.empty() || dice() % 2 == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const std::string_view old = words[dice() % words.size()];
    const bool is_number = old.find_first_not_of("0123456789") == std::string_view::npos;
    std::string text(data, size);
    text.replace(
        static_cast<std::size_t>(old.data() - data), old.size(),
        is_number ? edge_numbers[dice() % edge_numbers.size()] : words[dice() % words.size()]);
    return text.copy(data, most);
}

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
// NOLINTEND(readability-identifier-naming)
