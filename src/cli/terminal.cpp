#include "cli/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "bouton/base/wording.hpp"

namespace bouton::cli {

namespace {

// A signal handler can reach nothing else.
std::atomic<bool> ctrl_c_pressed = false;
std::atomic<unsigned> seconds_of_grace = 1;

/// The request stops at its next poll. The alarm is for a step that has none, such as one
/// multiplication of enormous numbers.
void on_signal(int signal) {
    if (signal == SIGALRM || ctrl_c_pressed.exchange(true)) {
        _exit(130);
    }
    alarm(seconds_of_grace);
}

bool is_capable(int stream) {
    const char* const kind = std::getenv("TERM");
    return isatty(stream) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool wants_colour(int stream) {
    const char* const refusal = std::getenv("NO_COLOR");
    return is_capable(stream) && (refusal == nullptr || *refusal == '\0');
}

bool write_all(int stream, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(stream, text.data(), text.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace

// With these caught, a write fails and is reported. Ignoring them would pass to child processes.
Terminal::Terminal() {
    struct sigaction action{};
    action.sa_handler = [](int) {};
    sigaction(SIGPIPE, &action, nullptr);
    sigaction(SIGXFSZ, &action, nullptr);
}

void Terminal::watch(Limits& limits, bool winds_up) {
    seconds_of_grace = winds_up ? 600 : 3;
    struct sigaction action{};
    action.sa_handler = on_signal;  // without SA_RESTART, so that a waiting read() returns
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGALRM, &action, nullptr);
    limits.cancel = &ctrl_c_pressed;
    if (is_capable(STDERR_FILENO)) {
        limits.on_progress = [this](const Progress& progress) { show(progress); };
    } else {
        limits.on_progress = [this](const Progress& progress) { warn(progress); };
    }
}

void Terminal::print(std::string_view text) {
    clear_progress();
    if (!write_all(STDOUT_FILENO, text)) {
        throw OutputError("cannot write the output: " + std::generic_category().message(errno) +
                          ".");
    }
}

void Terminal::report(std::string_view kind, std::string_view message) {
    clear_progress();
    const bool red = wants_colour(STDERR_FILENO);
    write_all(STDERR_FILENO,
              fmt::format("bouton: {}{}{}{}{}\n", red ? "\x1b[1;31m" : "", kind,
                          red ? "\x1b[0m" : "", message.empty() ? "" : ": ", message));
}

void Terminal::hint(std::string_view lines) {
    clear_progress();
    write_all(STDERR_FILENO, fmt::format("{}\n", lines));
}

void Terminal::note(std::string_view text) {
    clear_progress();
    std::string shown;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\n\t"), text.size());
        shown += printable(text.substr(0, end)).append(text.substr(end, 1));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    write_all(STDERR_FILENO, shown);
}

bool Terminal::colour() { return wants_colour(STDOUT_FILENO); }

void Terminal::show(const Progress& progress) {
    const auto tenths = progress.elapsed.count() / 100;
    std::string work =
        progress.positions == 0 ? "working" : counted(progress.positions, "position");
    work = progress.percent ? fmt::format("{}%", *progress.percent) : work;
    work += ", " + describe_bytes(progress.memory) + ".";
    const std::string& note = progress.note.empty() ? progress.standing : progress.note;
    // A line that wrapped could not be wiped, so wrapping is turned off around a note.
    write_all(STDERR_FILENO,
              fmt::format("\r\x1b[K{}.{} s{}", tenths / 10, tenths % 10,
                          note.empty()
                              ? fmt::format(", {} Ctrl-C stops.", work)
                              : fmt::format(". \x1b[?7l{} {} Ctrl-C stops.\x1b[?7h", note, work)));
    progress_shown_ = true;
}

void Terminal::warn(const Progress& progress) {
    if (!progress.note.empty() && progress.elapsed >= std::chrono::seconds(5) &&
        !std::exchange(has_warned_, true)) {
        report("warning", progress.note);
    }
}

void Terminal::clear_progress() {
    if (std::exchange(progress_shown_, false)) {
        write_all(STDERR_FILENO, "\r\x1b[K");
    }
}

void take_time_to_print() { alarm(0); }

bool take_interrupt() {
    alarm(0);
    return ctrl_c_pressed.exchange(false);
}

void check_interrupt() {
    if (ctrl_c_pressed) {
        throw Interrupted();
    }
}

}  // namespace bouton::cli
