#include <unistd.h>

#include <csignal>

#include "bouton/platform/process.hpp"

namespace bouton {

namespace {

// A signal handler can reach nothing else.
std::atomic<std::atomic<bool>*> interrupt_flag = nullptr;
std::atomic<unsigned> seconds_of_grace = 1;

void on_signal(int signal) {
    if (signal == SIGALRM || interrupt_flag.load()->exchange(true)) {
        _exit(130);
    }
    alarm(seconds_of_grace);
}

}  // namespace

// With these caught, a write fails and is reported. Ignoring them would pass to child processes.
void prepare_streams() {
    struct sigaction action{};
    action.sa_handler = [](int) {};
    sigaction(SIGPIPE, &action, nullptr);
    sigaction(SIGXFSZ, &action, nullptr);
}

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

void catch_interrupts(std::atomic<bool>& flag, unsigned seconds) {
    interrupt_flag = &flag;
    seconds_of_grace = seconds;
    struct sigaction action{};
    action.sa_handler = on_signal;  // without SA_RESTART, so that a waiting read() returns
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGALRM, &action, nullptr);
}

void stay_alive() { alarm(0); }

std::string system_locale() { return ""; }

}  // namespace bouton
