#include "cli/terminal.hpp"

#include <cstdlib>

#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"

namespace bouton::cli {

namespace {

std::atomic<bool> ctrl_c_pressed = false;

bool is_capable(Stream stream) {
    const char* const kind = std::getenv("TERM");
    return is_terminal(stream) && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool wants_colour(Stream stream) {
    const char* const refusal = std::getenv("NO_COLOR");
    return is_capable(stream) && (refusal == nullptr || *refusal == '\0');
}

}  // namespace

Terminal::Terminal() { prepare_streams(); }

/// The request stops at its next poll. The seconds are for a step that has none, such as one
/// multiplication of enormous numbers.
void Terminal::watch(Limits& limits, bool winds_up) {
    catch_interrupts(ctrl_c_pressed, winds_up ? 600 : 3);
    limits.cancel = &ctrl_c_pressed;
    if (is_capable(Stream::errors)) {
        limits.on_progress = [this](const Progress& progress) { show(progress); };
    } else {
        limits.on_progress = [this](const Progress& progress) { warn(progress); };
    }
}

void Terminal::print(std::string_view text) {
    clear_progress();
    if (!write_all(Stream::output, text)) {
        throw OutputError(tr("cannot write the output: {}.", describe_errno()));
    }
}

void Terminal::report(std::string_view kind, std::string_view message) {
    clear_progress();
    const bool red = wants_colour(Stream::errors);
    write_all(Stream::errors,
              fmt::format("bouton: {}{}{}{}{}\n", red ? "\x1b[1;31m" : "", kind,
                          red ? "\x1b[0m" : "", message.empty() ? "" : tr(": "), message));
}

void Terminal::hint(std::string_view lines) {
    clear_progress();
    write_all(Stream::errors, fmt::format("{}\n", lines));
}

void Terminal::note(std::string_view text) {
    clear_progress();
    std::string shown;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\n\t"), text.size());
        shown += printable(text.substr(0, end)).append(text.substr(end, 1));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    write_all(Stream::errors, shown);
}

bool Terminal::colour() { return wants_colour(Stream::output); }

void Terminal::show(const Progress& progress) {
    const auto tenths = progress.elapsed.count() / 100;
    std::string work =
        progress.positions == 0 ? tr("working") : counted(progress.positions, "position");
    work = progress.percent ? fmt::format("{}%", *progress.percent) : work;
    work = tr("{}, {}.", work, describe_bytes(progress.memory));
    const std::string& note = progress.note.empty() ? progress.standing : progress.note;
    // A line that wrapped could not be wiped, so wrapping is turned off around a note.
    write_all(Stream::errors,
              fmt::format("\r\x1b[K{}.{} s{}", tenths / 10, tenths % 10,
                          note.empty()
                              ? tr(", {} Ctrl-C stops.", work)
                              : ". \x1b[?7l" + tr("{} {} Ctrl-C stops.", note, work) + "\x1b[?7h"));
    progress_shown_ = true;
}

void Terminal::warn(const Progress& progress) {
    if (!progress.note.empty() && progress.elapsed >= std::chrono::seconds(5) &&
        !std::exchange(has_warned_, true)) {
        report(tr("warning"), progress.note);
    }
}

void Terminal::clear_progress() {
    if (std::exchange(progress_shown_, false)) {
        write_all(Stream::errors, "\r\x1b[K");
    }
}

void take_time_to_print() { stay_alive(); }

bool take_interrupt() {
    stay_alive();
    return ctrl_c_pressed.exchange(false);
}

void check_interrupt() {
    if (ctrl_c_pressed) {
        throw Interrupted();
    }
}

}  // namespace bouton::cli
