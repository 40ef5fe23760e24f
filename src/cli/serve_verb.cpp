#include "cli/serve_verb.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include "server/server.hpp"

namespace bouton::cli {

namespace {

/// It is not waited for, since it may be the browser itself. The address is shown anyway.
[[maybe_unused]] void open_in_browser(std::string address) {
    std::string opener = "xdg-open";
    const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);  // or Ctrl-C would close it
    posix_spawnp(nullptr, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

}  // namespace

void run_serve([[maybe_unused]] const Command& command, [[maybe_unused]] Terminal& terminal) {
#ifdef BOUTON_SERVER
    server::serve(command.port, command.request.limits, [&](int port) {
        const std::string address = fmt::format("http://127.0.0.1:{}/", port);
        terminal.print(fmt::format("Bouton is at {}\nCtrl-C stops it.\n", address));
        if (command.opens_browser) {
            open_in_browser(address);
        }
    });
#else
    throw InputError(
        "this copy was built without the page, which needs npm, pkg-config and cpp-httplib. On "
        "Debian or Ubuntu: sudo apt-get install npm pkgconf libcpp-httplib-dev, and build again.");
#endif
}

}  // namespace bouton::cli
