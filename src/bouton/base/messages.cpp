#include "bouton/base/messages.hpp"

#include <atomic>
#include <unordered_map>
#include <utility>

#include "bouton/base/unicode.hpp"

namespace bouton {

namespace {

thread_local std::optional<Voice> voice_of_thread;
std::atomic<Language> usual_language = Language::english;

/// By context and English text, with gettext's separator between them.
using Catalogue = std::unordered_map<std::string_view, std::string_view>;
constexpr char after_context = '\4';

/// cmake/catalogues.cmake writes a catalogue as its keys and translations, each after a zero byte.
template <std::size_t size>
Catalogue catalogue_in(const char (&bytes)[size]) {  // NOLINT(*-avoid-c-arrays)
    Catalogue entries;
    for (const char* next = bytes + 1; next < bytes + size;) {
        const std::string_view key = next;
        const std::string_view text = next + key.size() + 1;
        next = text.data() + text.size() + 1;
        if (!key.empty() && !text.empty()) {
            entries.emplace(key, text);
        }
    }
    return entries;
}

#pragma GCC diagnostic ignored "-Woverlength-strings"

const Catalogue& catalogue_for(Language language) {
    if (language == Language::english) {
        static const Catalogue english = catalogue_in(
#include "en.inc"
        );
        return english;
    }
    static const Catalogue chinese = catalogue_in(
#include "zh_CN.inc"
    );
    return chinese;
}

}  // namespace

std::optional<Language> language_named(std::string_view name) {
    const std::string_view code = name.substr(0, name.find_first_of("-_.@,;:"));
    if (code == "zh" || code == "ZH") {
        return Language::chinese;
    }
    return code == "en" || code == "EN" ? std::optional(Language::english) : std::nullopt;
}

Voice voice() { return voice_of_thread.value_or(Voice{.language = usual_language}); }

void set_usual_language(Language language) { usual_language = language; }

Speaking::Speaking(Voice own) : outer_(std::exchange(voice_of_thread, own)) {}
Speaking::~Speaking() { voice_of_thread = outer_; }

std::string_view translated(std::string_view english, std::string_view context) {
    const Voice own = voice();
    if (own.language == Language::english && !own.is_for_page) {
        return english;
    }
    const Catalogue& catalogue = catalogue_for(own.language);
    const auto find = [&](std::string_view within) {
        return within.empty()
                   ? catalogue.find(english)
                   : catalogue.find(std::string(within).append(1, after_context).append(english));
    };
    auto found = own.is_for_page ? find("page") : catalogue.end();
    found = found != catalogue.end() ? found : find(context);
    return found != catalogue.end() ? found->second : english;
}

std::string filled(std::string_view message, fmt::format_args arguments) {
    if (voice().language == Language::english) {
        return fmt::vformat(message, arguments);
    }
    constexpr char seam = '\x1f';
    std::string marked;
    for (std::size_t at = 0; at < message.size();) {
        const bool is_brace = message.substr(at).starts_with("{{");
        const bool is_argument = message[at] == '{' && !is_brace;
        const std::size_t size = is_argument ? message.find('}', at) + 1 - at : is_brace ? 2 : 1;
        marked.append(is_argument ? 1 : 0, seam).append(message, at, size);
        marked.append(is_argument ? 1 : 0, seam);
        at += size;
    }
    const std::string pieces = fmt::vformat(marked, arguments);
    std::string text;
    for (std::size_t at = 0; at < pieces.size();) {
        const std::size_t end = std::min(pieces.find(seam, at), pieces.size());
        const std::string_view piece = std::string_view(pieces).substr(at, end - at);
        text.append(needs_gap(text, piece) ? " " : "").append(piece);
        at = end + 1;
    }
    return text;
}

}  // namespace bouton
