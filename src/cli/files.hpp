// The files that the program writes and reads on request.
#pragma once

#include <string>
#include <string_view>

#include "bouton/base/wording.hpp"
#include "bouton/platform/input_file.hpp"
#include "cli/arguments.hpp"

namespace bouton::cli {

/// A file, opened when it is first read; or standard input, if the path is empty.
class Input : public Pinned {
public:
    explicit Input(std::string path) : path_(std::move(path)) {}

    std::string name() const { return path_.empty() ? tr("standard input") : path_; }
    bool is_typed() const;
    /// Returns 0 at the end. Throws InputError or Interrupted.
    std::size_t read(std::span<char> buffer);

private:
    std::string path_;
    std::optional<InputFile> file_;
};

/// Throws InputError if --plot or --save names a file that the command may not write.
void require_outputs(const Command& command);

/// Writes --save; or counterexample.txt, or counterexample-2.txt and so on if that exists. Returns
/// the name, or throws InputError.
std::string save_counterexample(const Command& command, std::string_view input);

/// The contents of the file of that name as UTF-8, or if there is none the text itself.
std::string text_or_file(const std::string& given);

/// The text itself, or for @FILE what that file holds.
std::string parameter_value(const std::string& given);

/// The text of a rule file. Throws InputError.
std::string rules_in(const std::string& path);

}  // namespace bouton::cli
