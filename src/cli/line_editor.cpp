#include "cli/line_editor.hpp"

#include <dlfcn.h>
#include <strings.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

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
void set(void* library, const char* name, Type value) {
    if (void* const variable = dlsym(library, name)) {
        *static_cast<Type*>(variable) = value;
    }
}

}  // namespace

LineEditor::LineEditor(Names names) {
    known_names = std::move(names);
    void* library = nullptr;
    for (const char* const name : {"libedit.so.2", "libedit.so.0", "libedit.dylib"}) {
        library = library != nullptr ? library : dlopen(name, RTLD_NOW | RTLD_LOCAL);
    }
    if (library != nullptr) {
        std::setlocale(LC_CTYPE, "");
        read_line_ = reinterpret_cast<decltype(read_line_)>(dlsym(library, "readline"));
        add_history_ = reinterpret_cast<decltype(add_history_)>(dlsym(library, "add_history"));
        set(library, "rl_completion_entry_function", &complete);
        set<const char*>(library, "rl_basic_word_break_characters", " \t\"'<>=;|{}(),.+-*/:^");
        set(library, "rl_completion_append_character", 0);
    }
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
    char* typed = nullptr;
    if (read_line_ != nullptr && add_history_ != nullptr) {
        typed = read_line_(prompt.c_str());
        if (typed != nullptr && *typed != '\0') {
            add_history_(typed);
        }
    } else {
        std::fputs(prompt.c_str(), stderr);
        if (std::size_t size = 0; getline(&typed, &size, stdin) < 0) {
            std::free(std::exchange(typed, nullptr));
            std::clearerr(stdin);
        }
    }
    const bool was_interrupted = take_interrupt();
    if (typed == nullptr) {
        std::fputs("\n", stderr);
        return was_interrupted ? std::optional<std::string>("") : std::nullopt;
    }
    std::string line = typed;
    std::free(typed);
    return line;
}

}  // namespace bouton::cli
