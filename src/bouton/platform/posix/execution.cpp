#include "bouton/platform/execution.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>

#include "bouton/base/wording.hpp"
#include "bouton/platform/child_process.hpp"

namespace bouton {

namespace {

class Pipe : public Pinned {
public:
    Pipe() {
#ifdef __linux__
        const bool is_made = pipe2(ends_.data(), O_CLOEXEC) == 0;
#else
        const bool is_made = pipe(ends_.data()) == 0 && fcntl(ends_[0], F_SETFD, FD_CLOEXEC) == 0 &&
                             fcntl(ends_[1], F_SETFD, FD_CLOEXEC) == 0;
#endif
        if (!is_made) {
            refuse_for_system();
        }
        fcntl(ends_[0], F_SETFL, O_NONBLOCK);
    }
    ~Pipe() {
        close_end(0);
        close_end(1);
    }

    int end(std::size_t which) const { return ends_[which]; }
    void close_end(std::size_t which) {
        if (ends_[which] >= 0) {
            close(std::exchange(ends_[which], -1));
        }
    }

    /// Takes what is there now, up to about what a pipe can hold.
    void drain(std::string& text) {
        std::array<char, 16384> buffer{};
        for (int i = 0; i < 64 && ends_[0] >= 0; ++i) {
            const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
            if (size < 0) {
                return;
            }
            text.append(buffer.data(), static_cast<std::size_t>(size));
            if (size == 0) {
                close_end(0);
            }
        }
    }

private:
    std::array<int, 2> ends_{-1, -1};
};

}  // namespace

Execution execute(std::span<const std::string> command, std::string_view input,
                  std::chrono::milliseconds limit, Budget& budget) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
    if (!file || std::fwrite(input.data(), 1, input.size(), file.get()) != input.size() ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        refuse_for_system();
    }
    lseek(fileno(file.get()), 0, SEEK_SET);
    Pipe output;
    Pipe errors;
    ChildProcess child({command.begin(), command.end()},
                       {fileno(file.get()), output.end(1), errors.end(1)});
    require_started(command[0], child.failure());
    output.close_end(1);
    errors.close_end(1);
    Execution result;
    const auto deadline = Budget::Clock::now() + limit;
    for (std::optional<int> status; !status;) {
        std::array<pollfd, 2> streams{{{output.end(0), POLLIN, 0}, {errors.end(0), POLLIN, 0}}};
        if (output.end(0) >= 0 || errors.end(0) >= 0) {
            poll(streams.data(), streams.size(), 10);
        } else {
            usleep(50);
        }
        budget.poll();
        status = child.status();
        output.drain(result.output);
        errors.drain(result.errors);
        result.errors.erase(
            0, result.errors.size() - std::min(result.errors.size(), Execution::most_errors));
        if (result.output.size() > Execution::most_output ||
            (!status && Budget::Clock::now() > deadline)) {
            result.ending = result.output.size() > Execution::most_output
                                ? Execution::Ending::flooded
                                : Execution::Ending::timed_out;
            break;
        }
        if (status && *status != 0) {
            result.ending = Execution::Ending::crashed;
            result.how = WIFSIGNALED(*status)
                             ? tr("signal {}, {}", WTERMSIG(*status), strsignal(WTERMSIG(*status)))
                             : tr("exit status {}", WEXITSTATUS(*status));
        }
    }
    return result;
}

}  // namespace bouton
