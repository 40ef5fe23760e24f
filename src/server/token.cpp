#include "server/token.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <system_error>

#include "bouton/base/error.hpp"

namespace bouton::server {

std::string token_of_this_run() {
    constexpr std::size_t shortest = 16;
    constexpr std::size_t longest = 256;
    const char* const setting = std::getenv("BOUTON_TOKEN");
    if (std::string chosen = setting != nullptr ? setting : ""; !chosen.empty()) {
        const auto is_plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
        };
        if (chosen.size() < shortest || chosen.size() > longest ||
            !std::ranges::all_of(chosen, is_plain)) {
            throw InputError(
                fmt::format("BOUTON_TOKEN: expected {} to {} letters, digits, '-' or '_'. Unset it "
                            "to have a token made.",
                            shortest, longest));
        }
        return chosen;
    }
    std::array<unsigned char, 24> bytes{};
    if (getentropy(bytes.data(), bytes.size()) != 0) {
        throw InputError("cannot make a token: " + std::generic_category().message(errno) + ".");
    }
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool is_token(std::string_view given, std::string_view token) {
    if (given.size() != token.size()) {
        return false;
    }
    volatile int difference = 0;  // so that the compiler cannot leave the loop early
    for (std::size_t i = 0; i < token.size(); ++i) {
        difference = difference | (given[i] ^ token[i]);
    }
    return difference == 0;
}

}  // namespace bouton::server
