#include "cli/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/command_words.hpp"
#include "bouton/platform/output_file.hpp"
#include "bouton/platform/text_encoding.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_layout = 64 << 10;

}  // namespace

Input::~Input() {
    if (!path_.empty() && stream_ >= 0) {
        close(stream_);
    }
}

bool Input::is_typed() const { return path_.empty() && isatty(stream_) != 0; }

std::size_t Input::read(std::span<char> buffer) {
    while (true) {
        stream_ = stream_ >= 0 ? stream_ : open(path_.c_str(), O_RDONLY | O_CLOEXEC);
        const ssize_t size = stream_ >= 0 ? ::read(stream_, buffer.data(), buffer.size()) : -1;
        if (size >= 0) {
            return static_cast<std::size_t>(size);
        }
        if (errno != EINTR) {
            throw input_error("cannot read {}: {}.", quote(name()),
                              std::generic_category().message(errno));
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
    std::ifstream file(given, std::ios::binary);
    if (!file || fs::file_size(given, ignored) > largest_layout) {
        throw input_error(
            "cannot read {} as a layout: it is {}.", quote(given),
            file ? "too large. The most is " + describe_bytes(largest_layout) : "not readable");
    }
    std::ostringstream stream;
    stream << file.rdbuf();
    // An empty file is an empty layout, not an absent one.
    return " " + decode_text(stream.view());
}

}  // namespace bouton::cli
