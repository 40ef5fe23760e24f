// Other programs, and libraries.
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/child_process.hpp"
#include "bouton/platform/execution.hpp"
#include "bouton/platform/folders.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/platform/shared_library.hpp"
#include "bouton/platform/windows/system.hpp"

// It needs the above.
#include <shellapi.h>

namespace bouton {

namespace {

/// Quoted so that the C library of the program finds the same words.
std::wstring command_line(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += '"';
    }
    return std::filesystem::path(line).wstring();
}

std::wstring environment_with(const std::filesystem::path& scratch) {
    std::wstring block;
    wchar_t* const own = GetEnvironmentStringsW();
    for (const wchar_t* one = own; *one != 0; one += wcslen(one) + 1) {
        if (scratch.empty() || _wcsnicmp(one, L"TMP=", 4) != 0) {
            block.append(one) += L'\0';
        }
    }
    FreeEnvironmentStringsW(own);
    return scratch.empty() ? block : block + L"TMP=" + scratch.wstring() + L'\0';
}

/// The last `most` bytes.
std::string end_of_file(const std::filesystem::path& path, std::uintmax_t most) {
    std::error_code ignored;
    const std::uintmax_t size = std::filesystem::file_size(path, ignored);
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(size - std::min(size, most)));
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

/// A batch file is not run, since the shell would read its words anew.
ChildProcess::ChildProcess(std::vector<std::string> command, const std::array<int, 3>& streams,
                           const std::filesystem::path& scratch) {
    const std::filesystem::path program = find_program(command[0]);
    if (folded(program.extension().string()) != ".exe") {
        failure_ = std::make_error_code(program.empty() ? std::errc::no_such_file_or_directory
                                                        : std::errc::executable_format_error);
        return;
    }
    std::array<HANDLE, 3> handles{};
    for (std::size_t i = 0; i < handles.size(); ++i) {
        DuplicateHandle(GetCurrentProcess(), handle_of(streams[i]), GetCurrentProcess(),
                        &handles[i], 0, TRUE, DUPLICATE_SAME_ACCESS);
    }
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = handles[0],
                       .hStdOutput = handles[1],
                       .hStdError = handles[2]};
    PROCESS_INFORMATION made{};
    if (CreateProcessW(program.c_str(), command_line(command).data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT,
                       environment_with(scratch).data(), nullptr, &start, &made) == 0) {
        failure_ = last_error();
    } else {
        job_ = CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        SetInformationJobObject(job_, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        AssignProcessToJobObject(job_, made.hProcess);
        ResumeThread(made.hThread);
        CloseHandle(made.hThread);
        id_ = reinterpret_cast<std::intptr_t>(made.hProcess);
    }
    std::ranges::for_each(handles, CloseHandle);
}

std::optional<int> ChildProcess::status() {
    const auto process = reinterpret_cast<HANDLE>(id_);
    if (DWORD code = 0; !failure_ && !status_ && WaitForSingleObject(process, 0) == WAIT_OBJECT_0) {
        GetExitCodeProcess(process, &code);
        status_ = static_cast<int>(code);
    }
    return status_;
}

ChildProcess::~ChildProcess() {
    if (const auto process = reinterpret_cast<HANDLE>(id_); !failure_) {
        TerminateJobObject(job_, 1);
        TerminateProcess(process, 1);
        WaitForSingleObject(process, INFINITE);
        CloseHandle(process);
        CloseHandle(job_);
    }
}

LogFile::LogFile(const std::filesystem::path& path)
    : descriptor_(
          _wopen(path.c_str(), O_RDWR | O_CREAT | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE)) {}

LogFile::~LogFile() { _close(descriptor_); }

/// Files serve as its streams, since Windows cannot wait for a pipe.
Execution execute(std::span<const std::string> command, std::string_view input,
                  std::chrono::milliseconds limit, Budget& budget) {
    const TemporaryFolder folder;
    const std::filesystem::path& here = folder.path();
    if (here.empty() || !(std::ofstream(here / "in", std::ios::binary) << input << std::flush)) {
        refuse_for_system();
    }
    Execution result;
    {
        const LogFile given(here / "in");
        const LogFile output(here / "out");
        const LogFile errors(here / "errors");
        ChildProcess child({command.begin(), command.end()},
                           {given.descriptor(), output.descriptor(), errors.descriptor()});
        require_started(command[0], child.failure());
        const auto deadline = Budget::Clock::now() + limit;
        const auto floods = [](const LogFile& file) {
            return std::cmp_greater(_filelengthi64(file.descriptor()), Execution::most_output);
        };
        while (!child.status() && !floods(output) && Budget::Clock::now() <= deadline) {
            Sleep(1);
            budget.poll();
        }
        if (floods(output) || !child.status()) {
            result.ending =
                floods(output) ? Execution::Ending::flooded : Execution::Ending::timed_out;
        } else if (child.status() != 0) {
            result.ending = Execution::Ending::crashed;
            result.how = tr("exit status {}", *child.status());
        }
    }
    result.output = end_of_file(here / "out", Execution::most_output);
    result.errors = end_of_file(here / "errors", Execution::most_errors);
    return result;
}

/// Windows has no such call, so this process waits. Ctrl-C reaches both.
void become(std::vector<std::string> command) {
    ChildProcess child(std::move(command), {0, 1, 2});
    if (!child.failure()) {
        SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
        while (!child.status()) {
            Sleep(20);
        }
        std::exit(*child.status());
    }
}

void open_in_browser(const std::filesystem::path& file) {
    ShellExecuteW(nullptr, L"open", file.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

std::filesystem::path own_program() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::span<const char* const> SharedLibrary::compiler_flags() {
    static constexpr std::array flags{"-shared", "-static-libgcc"};
    return flags;
}

/// It would first spend minutes on building a C library.
std::span<const char* const> SharedLibrary::zig_flags() {
    static constexpr std::array flags{"-nostdlib", "-rtlib=compiler-rt", "-Wl,--no-entry"};
    return flags;
}

SharedLibrary::SharedLibrary(const std::filesystem::path& file)
    : handle_(LoadLibraryExW(std::filesystem::path(file).make_preferred().c_str(), nullptr,
                             LOAD_LIBRARY_SEARCH_SYSTEM32)) {}

SharedLibrary::~SharedLibrary() {
    if (handle_ != nullptr) {
        FreeLibrary(static_cast<HMODULE>(handle_));
    }
}

void* SharedLibrary::symbol(const char* name) const {
    return handle_ != nullptr
               ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name))
               : nullptr;
}

}  // namespace bouton
