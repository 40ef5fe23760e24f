#include "cli/line_editor.hpp"

#include <strings.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "bouton/platform/shared_library.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

namespace {

// The library's callback has no argument to reach them by.
LineEditor::Names known_names;

/// The match with this index, which the library frees.
char* complete(const char* start, int index) {
    for (const std::string& name : known_names()) {
        if (strncasecmp(name.c_str(), start, std::strlen(start)) == 0 && index-- == 0) {
            return strdup(name.c_str());
        }
    }
    return nullptr;
}

template <class Type>
void set(const SharedLibrary& library, const char* name, Type value) {
    if (void* const variable = library.symbol(name)) {
        *static_cast<Type*>(variable) = value;
    }
}

}  // namespace

LineEditor::LineEditor(Names names) {
    known_names = std::move(names);
    // It is never unloaded, since it has no call that frees its state.
    static auto& loaded = *new std::optional<SharedLibrary>;
    for (const char* const name : {"libedit.so.2", "libedit.so.0", "libedit.dylib"}) {
        if (!loaded || !loaded->is_loaded()) {
            loaded.emplace(name);
        }
    }
    if (const SharedLibrary& library = *loaded; library.is_loaded()) {
        std::setlocale(LC_CTYPE, "");
        read_line_ = reinterpret_cast<decltype(read_line_)>(library.symbol("readline"));
        add_history_ = reinterpret_cast<decltype(add_history_)>(library.symbol("add_history"));
        set(library, "rl_completion_entry_function", &complete);
        set<const char*>(library, "rl_basic_word_break_characters", " \t\"'<>=;|{}(),.+-*/:^");
        set(library, "rl_completion_append_character", 0);
    }
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
    std::optional<std::string> line;
    if (read_line_ != nullptr && add_history_ != nullptr) {
        if (char* const typed = read_line_(prompt.c_str())) {
            line = typed;
            if (*typed != '\0') {
                add_history_(typed);
            }
            std::free(typed);
        }
    } else {
        std::fputs(prompt.c_str(), stderr);
        for (int letter = 0; letter != '\n' && (letter = std::getchar()) != EOF;) {
            line = line.value_or("") + static_cast<char>(letter);
        }
        std::clearerr(stdin);
    }
    const bool was_interrupted = take_interrupt();
    if (!line) {
        std::fputs("\n", stderr);
        return was_interrupted ? std::optional<std::string>("") : std::nullopt;
    }
    return line;
}

}  // namespace bouton::cli
