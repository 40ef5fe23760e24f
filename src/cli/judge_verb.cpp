#include "cli/judge_verb.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "bouton/base/wording.hpp"
#include "cli/files.hpp"

namespace bouton::cli {

namespace {

/// Answers are held back up to this size, so that a bad input usually prints only its error.
constexpr std::size_t most_held_back = 256 << 10;

/// A file, opened when it is first read; or standard input, if the path is empty.
class Input {
public:
    explicit Input(std::string path)
        : path_(std::move(path)), stream_(path_.empty() ? STDIN_FILENO : -1) {}
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input() {
        if (!path_.empty() && stream_ >= 0) {
            close(stream_);
        }
    }

    std::string name() const { return path_.empty() ? "standard input" : path_; }
    bool is_typed() const { return path_.empty() && isatty(stream_) != 0; }

    std::size_t read(std::span<char> buffer) {
        while (true) {
            stream_ = stream_ >= 0 ? stream_ : open(path_.c_str(), O_RDONLY | O_CLOEXEC);
            const ssize_t size = stream_ >= 0 ? ::read(stream_, buffer.data(), buffer.size()) : -1;
            if (size >= 0) {
                return static_cast<std::size_t>(size);
            }
            if (errno != EINTR) {
                throw InputError(fmt::format("cannot read {}: {}.", quote(name()),
                                             std::generic_category().message(errno)));
            }
            check_interrupt();
        }
    }

private:
    std::string path_;
    int stream_;
};

}  // namespace

void run_judge(const Command& command, Terminal& terminal) {
    const SolveRequest& given = command.request;
    Input input(given.position.empty() || given.position[0] == "-" ? "" : given.position[0]);
    const bool typed = input.is_typed();
    bool prompted = false;
    std::string answers;
    JudgeRequest request{
        .format = given.game,
        .read =
            [&](std::span<char> buffer) {
                if (typed && !std::exchange(prompted, true)) {
                    terminal.hint("Type or paste the input, and end it with Ctrl-D.");
                }
                return input.read(buffer);
            },
        .on_answer =
            [&](std::string_view answer) {
                answers.append(answer).push_back('\n');
                if (typed || answers.size() > most_held_back) {
                    terminal.print(answers);
                    answers.clear();
                }
            },
        .source = input.name(),
        .method = given.method,
        .limits = given.limits,
        .layout = text_or_file(command.layout),
        .parameters = given.parameters,
        .first = given.first,
        .misere = given.misere,
        .native = given.native,
        .on_message = given.on_message,
        .may_wait = !typed};
    if (typed) {
        request.limits.on_progress = nullptr;
    }
    try {
        judge(request);
    } catch (const LimitError&) {
        terminal.print(answers);
        throw;
    } catch (const Interrupted&) {
        take_time_to_print();
        terminal.print(answers);
        throw;
    }
    terminal.print(answers);
}

}  // namespace bouton::cli
