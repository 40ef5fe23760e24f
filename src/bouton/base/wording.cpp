#include "bouton/base/wording.hpp"

#include <algorithm>
#include <array>

#include "bouton/base/unicode.hpp"

namespace bouton {

namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const Utf8Char next = first_utf8(text);
        if (!next.valid || next.code < 0x20 || (next.code >= 0x7f && next.code < 0xa0)) {
            out += fmt::format("\\x{:02x}", static_cast<unsigned>(next.code));
        } else {
            out += text.substr(0, next.size);
        }
        text.remove_prefix(next.size);
    }
    return out;
}

std::string abridged(std::string_view text) {
    constexpr std::size_t kept = 40;
    if (text.size() <= 2 * kept + 8) {
        return printable(text);
    }
    const auto boundary = [&](std::size_t at) {
        const std::size_t last = at + 3;
        while (at < last && (static_cast<unsigned char>(text[at]) & 0xc0) == 0x80) {
            ++at;
        }
        return at;
    };
    return fmt::format("{}...{}", printable(text.substr(0, boundary(kept))),
                       printable(text.substr(boundary(text.size() - kept))));
}

std::string quote(std::string_view text) { return "'" + abridged(text) + "'"; }

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("_-./,=").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) {
        return std::string(text);
    }
    std::string word = "'";
    for (const char letter : printable(text)) {
        word += letter == '\'' ? R"('\'')" : std::string(1, letter);
    }
    return word + "'";
}

std::string counted(const Integer& count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

std::string listed(std::span<const std::string> words, std::string_view last) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            text += i + 1 == words.size() ? fmt::format(" {} ", last) : ", ";
        }
        text += words[i];
    }
    return text;
}

std::string describe_bytes(const Integer& bytes) {
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    if (bytes < 1024) {
        return counted(bytes, "byte");
    }
    const std::uint64_t scale = (bytes.bit_length() - 1) / 10;
    if (scale > units.size()) {
        return fmt::format("2^{} bytes", bytes.bit_length() - 1);
    }
    const std::int64_t tenths = (-(-(bytes * 10) >> 10 * scale)).small();
    if (tenths % 10 == 0) {
        return fmt::format("{} {}", tenths / 10, units[scale - 1]);
    }
    return fmt::format("{}.{} {}", tenths / 10, tenths % 10, units[scale - 1]);
}

std::string describe_time(const Integer& milliseconds) {
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 4> units{
        {{31'557'600'000, "year"}, {86'400'000, "day"}, {3'600'000, "hour"}, {60'000, "minute"}}};
    for (const auto& [length, name] : units) {
        if (milliseconds >= 3 * length) {
            return counted(milliseconds / length, name);
        }
    }
    std::string text =
        fmt::format("{}.{:03}", milliseconds.small() / 1000, milliseconds.small() % 1000);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text + " s";
}

std::string did_you_mean(std::string_view word, std::span<const std::string> known) {
    const std::string wanted = folded(word.substr(0, 100));
    std::size_t least = 2 + wanted.size() / 5;
    std::string suggestion;
    for (const std::string& name : known) {
        const std::string other = folded(name.substr(0, 100));
        const bool shares_start = std::min(wanted.size(), other.size()) >= 3 &&
                                  (other.starts_with(wanted) || wanted.starts_with(other));
        const std::size_t distance = shares_start ? 1 : edit_distance(wanted, other);
        if (distance < least) {
            least = distance;
            suggestion = fmt::format(" Did you mean {}?", quote(name));
        }
    }
    return suggestion;
}

std::string folded(std::string_view name) {
    std::string text(name);
    for (char& c : text) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        } else if (c == '_') {
            c = '-';
        }
    }
    return text;
}

}  // namespace bouton
