// Reads lines from a terminal, with editing, history and completion.
//
// libedit is loaded only here, since linking it would slow the start of every command. Without it
// the lines are still read, with the terminal's own editing.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bouton::cli {

class LineEditor {
public:
    using Names = std::function<std::vector<std::string>()>;

    /// Only one may exist at a time.
    explicit LineEditor(Names names);

    /// Empty at the end of the input. Ctrl-C gives an empty line.
    std::optional<std::string> read(const std::string& prompt);

private:
    char* (*read_line_)(const char*) = nullptr;
    int (*add_history_)(const char*) = nullptr;
};

}  // namespace bouton::cli
