// The standard streams, Ctrl-C and the user's language.
#include <fcntl.h>

#include <array>
#include <cstdlib>

#include "bouton/platform/process.hpp"
#include "bouton/platform/windows/system.hpp"

namespace bouton {

namespace {

// The handler can reach nothing else.
std::atomic<std::atomic<bool>*> interrupt_flag = nullptr;
std::atomic<unsigned> seconds_of_grace = 1;
std::atomic<unsigned> reprieves = 0;

/// The console outlives this process, and other programs expect its code pages.
void restore_code_pages() {
    static const UINT input = GetConsoleCP();
    static const UINT output = GetConsoleOutputCP();
    SetConsoleCP(input);
    SetConsoleOutputCP(output);
}

/// It has a thread of its own.
BOOL WINAPI on_control(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        return FALSE;
    }
    const unsigned before = reprieves;
    if (!interrupt_flag.load()->exchange(true)) {
        Sleep(seconds_of_grace * 1000);
        if (reprieves != before) {
            return TRUE;
        }
    }
    restore_code_pages();
    _exit(130);
}

}  // namespace

void prepare_streams() {
    restore_code_pages();  // the first call learns them
    std::atexit(restore_code_pages);
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    for (const int stream : {0, 1, 2}) {
        DWORD mode = 0;
        if (GetConsoleMode(handle_of(stream), &mode) == 0) {
            _setmode(stream, O_BINARY);
        } else if (stream != 0) {
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
}

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(static_cast<int>(stream)), &mode) != 0;
}

void catch_interrupts(std::atomic<bool>& flag, unsigned seconds) {
    interrupt_flag = &flag;
    seconds_of_grace = seconds;
    SetConsoleCtrlHandler(on_control, TRUE);
}

void stay_alive() { ++reprieves; }

std::string system_locale() {
    std::array<char, 16> name{};
    GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SISO639LANGNAME, name.data(), name.size());
    return name.data();
}

}  // namespace bouton
