#include "bouton/base/wording.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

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
    const std::string_view message = translated(noun, "count");
    return message != noun ? filled(message, fmt::make_format_args(count))
                           : fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string followed_by(std::string_view first, std::string_view second) {
    return fmt::format("{}{}{}", first, first.ends_with("。") ? "" : " ", second);
}

std::string position_in_words(std::string_view position) {
    return std::string(position.starts_with("no ") || position == "nothing" ? translated(position)
                                                                            : position);
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

std::string listed(std::span<const std::string> words, std::string_view last) {
    if (words.size() < 2) {
        return joined(words, "");
    }
    const std::string most = joined(words.first(words.size() - 1), tr_as("list", ", "));
    if (last == "and also") {
        return filled(tr_as("clauses", "{} and {}"), fmt::make_format_args(most, words.back()));
    }
    return last == "or" ? tr("{} or {}", most, words.back()) : tr("{} and {}", most, words.back());
}

std::string describe_bytes(const Integer& bytes) {
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    if (bytes < 1024) {
        return counted(bytes, "byte");
    }
    const std::uint64_t scale = (bytes.bit_length() - 1) / 10;
    if (scale > units.size()) {
        return tr("2^{} bytes", bytes.bit_length() - 1);
    }
    const std::int64_t tenths = (-(-(bytes * 10) >> 10 * scale)).small();
    if (tenths % 10 == 0) {
        return fmt::format("{} {}", tenths / 10, units[scale - 1]);
    }
    return fmt::format("{}.{} {}", tenths / 10, tenths % 10, units[scale - 1]);
}

std::string describe_time(const Integer& milliseconds) {
    const auto whole = [&](std::int64_t length) { return milliseconds / length; };
    if (whole(60'000) >= 3) {
        return whole(31'557'600'000) >= 3 ? counted(whole(31'557'600'000), "year")
               : whole(86'400'000) >= 3   ? counted(whole(86'400'000), "day")
               : whole(3'600'000) >= 3    ? counted(whole(3'600'000), "hour")
                                          : counted(whole(60'000), "minute");
    }
    std::string text =
        fmt::format("{}.{:03}", milliseconds.small() / 1000, milliseconds.small() % 1000);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return tr("{} s", text);
}

std::string describe_error(std::error_code error) {
    using enum std::errc;
    for (const auto& [known, message] : std::initializer_list<std::pair<std::errc, const char*>>{
             {no_such_file_or_directory, tr("No such file or directory")},
             {permission_denied, tr("Permission denied")},
             {operation_not_permitted, tr("Operation not permitted")},
             {is_a_directory, tr("Is a directory")},
             {not_a_directory, tr("Not a directory")},
             {file_exists, tr("File exists")},
             {filename_too_long, tr("File name too long")},
             {file_too_large, tr("File too large")},
             {no_space_on_device, tr("No space left on device")},
             {read_only_file_system, tr("Read-only file system")},
             {too_many_files_open, tr("Too many open files")},
             {too_many_symbolic_link_levels, tr("Too many levels of symbolic links")},
             {io_error, tr("Input/output error")},
             {broken_pipe, tr("Broken pipe")},
             {executable_format_error, tr("Exec format error")},
             {address_in_use, tr("Address already in use")}}) {
        if (error == known) {
            return message;
        }
    }
    return error.message();
}

std::string describe_errno() { return describe_error({errno, std::generic_category()}); }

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
            suggestion = tr(" Did you mean {}?", quote(name));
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
