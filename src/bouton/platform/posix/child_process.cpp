#include "bouton/platform/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "bouton/platform/process.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace bouton {

namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, const std::array<int, 3>& streams,
                           const std::filesystem::path& scratch) {
    std::vector<std::string> environment(scratch.empty() ? 0 : 1, "TMPDIR=" + scratch.string());
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (scratch.empty() || !std::string_view(*variable).starts_with("TMPDIR=")) {
            environment.emplace_back(*variable);
        }
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (std::size_t i = 0; i < streams.size(); ++i) {
        posix_spawn_file_actions_adddup2(&actions, streams[i], static_cast<int>(i));
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    failure_.assign(posix_spawnp(&id, command[0].c_str(), &actions, &attributes,
                                 pointers_to(command).data(), pointers_to(environment).data()),
                    std::generic_category());
    id_ = id;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

/// The group is killed before the program is reaped, while its number cannot be anybody else's.
std::optional<int> ChildProcess::status() {
    const auto id = static_cast<pid_t>(id_);
    siginfo_t info{};
    if (failure_ || status_) {
        return status_;
    }
    if (waitid(P_PID, static_cast<id_t>(id), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return status_ = 0;  // this process has its children reaped for it
    }
    if (info.si_pid != 0) {
        kill(-id, SIGKILL);
        waitpid(id, &status_.emplace(), 0);
    }
    return status_;
}

ChildProcess::~ChildProcess() {
    if (const auto id = static_cast<pid_t>(id_); !failure_ && !status()) {
        kill(-id, SIGKILL);
        kill(id, SIGKILL);  // it may have left its group
        waitpid(id, nullptr, 0);
    }
}

LogFile::LogFile(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {}

LogFile::~LogFile() { close(descriptor_); }

void become(std::vector<std::string> command) {
    execv(command[0].c_str(), pointers_to(command).data());
}

void open_in_browser(const std::filesystem::path& file) {
#ifdef __APPLE__
    std::vector<std::string> command{"open", file};
#else
    std::vector<std::string> command{"xdg-open", file};
#endif
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);  // or Ctrl-C would close it
    posix_spawnp(nullptr, command[0].c_str(), &actions, &attributes, pointers_to(command).data(),
                 environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

}  // namespace bouton
