// The language of everything that Bouton says: explanations, proofs, moves and errors.
//
// It belongs to a thread, so that a server can answer in two at once. The threads that help with a
// request take that of the thread that asked. The names and values of fields are the same in all.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace bouton {

enum class Language : std::uint8_t { english, chinese };

/// Reads "zh", "zh-CN", "zh_CN.UTF-8", "en_GB" and the like.
std::optional<Language> language_named(std::string_view name);

struct Voice {
    Language language = Language::english;
    /// A message then names the page's boxes, and not the options of the command line.
    bool is_for_page = false;
};

/// This thread's.
Voice voice();

/// For the threads that have been given no voice. It is English at first.
void set_usual_language(Language language);

/// Gives this thread a voice, for as long as it lasts.
class Speaking {
public:
    explicit Speaking(Voice own);
    explicit Speaking(Language language) : Speaking(Voice{.language = language}) {}
    Speaking(const Speaking&) = delete;
    Speaking& operator=(const Speaking&) = delete;
    ~Speaking();

private:
    std::optional<Voice> outer_;
};

}  // namespace bouton
