#include "cli/files.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/command_words.hpp"
#include "bouton/platform/output_file.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/platform/text_encoding.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_layout = 64 << 10;

constexpr std::uintmax_t largest_parameter = 256 << 20;

std::string text_in(const std::string& path, std::string_view what, std::uintmax_t most_bytes) {
    std::error_code fault;
    const std::uintmax_t size = fs::file_size(path, fault);
    if (fault) {
        throw input_error("cannot read {} as {}: {}.", quote(path), what, describe_error(fault));
    }
    std::ifstream file(path, std::ios::binary);
    if (!file || size > most_bytes) {
        throw input_error("cannot read {} as {}: it is {}.", quote(path), what,
                          file ? tr("too large. The most is {}", describe_bytes(most_bytes))
                               : tr("not readable"));
    }
    std::ostringstream stream;
    stream << file.rdbuf();
    return decode_text(stream.view());
}

}  // namespace

bool Input::is_typed() const { return path_.empty() && is_terminal(Stream::input); }

std::size_t Input::read(std::span<char> buffer) {
    while (true) {
        try {
            if (!file_) {
                path_.empty() ? file_.emplace() : file_.emplace(path_);
            }
            if (const std::optional<std::size_t> size = file_->read(buffer)) {
                return *size;
            }
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::interrupted) {
                throw input_error("cannot read {}: {}.", quote(name()),
                                  describe_error(error.code()));
            }
        }
        check_interrupt();
    }
}

void require_outputs(const Command& command) {
    if (command.plot.empty() && command.save.empty()) {
        return;
    }
    std::vector<std::string> inputs = command_words(command.program, "--program");
    inputs.insert(inputs.end(), command.request.position.begin(), command.request.position.end());
    inputs.insert(inputs.end(), {command.request.game, command.layout, "/dev/stdin"});
    const bool plots = !command.plot.empty();
    require_writable(plots ? command.plot : command.save,
                     plots ? FileKind::picture : FileKind::contest_input, inputs);
}

std::string save_counterexample(const Command& command, std::string_view input) {
    if (!command.save.empty()) {
        save_file(command.save, FileKind::contest_input, input);
        return command.save;
    }
    for (int copy = 1;; ++copy) {
        std::string path =
            fmt::format("counterexample{}.txt", copy == 1 ? "" : fmt::format("-{}", copy));
        const auto is_free = [&] {
            std::error_code ignored;
            return !fs::exists(fs::symlink_status(path, ignored));
        };
        if (!is_free()) {
            continue;
        }
        // Another run may take the name while this one waits for its turn.
        if (OutputFile file(path, FileKind::contest_input); is_free()) {
            file.write(input);
            file.commit();
            return path;
        }
    }
}

std::string text_or_file(const std::string& given) {
    std::error_code ignored;
    if (!fs::is_regular_file(given, ignored)) {
        return given;
    }
    // An empty file is an empty layout, not an absent one.
    return " " + text_in(given, tr("a layout"), largest_layout);
}

std::string rules_in(const std::string& path) {
    return text_in(path, tr("rules"), largest_parameter);
}

std::string parameter_value(const std::string& given) {
    if (!given.starts_with('@')) {
        return given;
    }
    const std::string text = text_in(given.substr(1), tr("a parameter"), largest_parameter);
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string::npos) {
        throw input_error("cannot read {} as a parameter: it is empty.", quote(given.substr(1)));
    }
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

}  // namespace bouton::cli
