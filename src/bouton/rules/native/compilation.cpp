#include "bouton/rules/native/compilation.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

#include "bouton/base/wording.hpp"
#include "bouton/platform/command_words.hpp"

namespace bouton::rules {

namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

/// They name each instruction set that is used, and so the key of the cache does too.
Strings flags_for(Compilation::Effort effort) {
    // The host's exceptions pass through the code. Without builtins, a short copy stays a loop.
    Strings flags{"-w",        "-pipe",        "-fPIC",        "-shared",
                  "-nostdlib", "-fexceptions", "-fno-builtin", "-fno-stack-protector",
                  "-fwrapv"};
    flags.emplace_back(effort == Compilation::Effort::quick ? "-O1" : "-O2");
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt")) {
        flags.emplace_back("-mpopcnt");
    }
    if (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        flags.insert(flags.end(), {"-mbmi", "-mbmi2"});
    }
#endif
    return flags;
}

Strings split_at(char separator, const char* text) {
    Strings words;
    std::istringstream stream(text != nullptr ? text : "");
    for (std::string word; std::getline(stream, word, separator);) {
        if (!word.empty()) {
            words.push_back(word);
        }
    }
    return words;
}

std::string find_program(const std::string& name) {
    const bool is_path = name.find('/') != std::string::npos;
    for (const std::string& folder : is_path ? Strings{""} : split_at(':', std::getenv("PATH"))) {
        std::error_code ignored;
        if (const fs::path path = fs::path(folder) / name;
            fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return "";
}

/// $CC, which may have arguments, or the first of the usual names. Empty if there is none.
Strings find_compiler(const Strings& flags) {
    const char* const variable = std::getenv("CC");
    const std::string given = variable != nullptr ? variable : "";
    Strings command = shell_words(given).value_or(Strings{given});
    for (const std::string& name :
         command.empty() ? Strings{"cc", "gcc", "clang"} : Strings{command[0]}) {
        if (std::string path = find_program(name); !path.empty()) {
            command.resize(std::max<std::size_t>(command.size(), 1));
            command[0] = std::move(path);
            // The user's own flags come last, and so they win.
            command.insert(
                std::ranges::find_if(command,
                                     [](const std::string& word) { return word.starts_with('-'); }),
                flags.begin(), flags.end());
            return command;
        }
    }
    return {};
}

/// All that affects the library: the C, the command, the build of the compiler and the processor.
std::string key_for(const Strings& command, const std::string& c) {
    struct stat program{};
    stat(command[0].c_str(), &program);
    utsname system{};
    uname(&system);
    std::string key = fmt::format("{} {} {} {}\n", system.sysname, system.machine, program.st_size,
                                  program.st_mtime);
    for (const std::string& word : command) {
        key += word + "\n";
    }
    return key + c;
}

}  // namespace

Compilation::Compilation(const std::string& c, Effort effort) : source_(c) {
    const Strings command = find_compiler(flags_for(effort));
    if (command.empty()) {
        failure_ = "no C compiler was found. Install one, or name it in CC";
        return;
    }
    key_ = key_for(command, c);
    if (const std::optional<fs::path> entry = cache_.find(key_)) {
        load(*entry);
    }
    was_cached_ = library_ != nullptr;
    if (!was_cached_) {
        start(command, c);
    }
}

void Compilation::start(Strings command, const std::string& c) {
    workshop_ = cache_.make_workshop().value_or("");
    if (workshop_.empty() || !(std::ofstream(workshop_ / "rules.c") << c << std::flush)) {
        failure_ = "there is nowhere to write the C source";
        return;
    }
    command.insert(command.end(), {"-o", workshop_ / "rules.so", workshop_ / "rules.c"});
    // The compiler's own files go into the workshop, so that stopping it leaves nothing behind.
    const int log =
        open((workshop_ / "log").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (compiler_.emplace(command, std::array{log, log, log}, "TMPDIR=" + workshop_.string())
            .failure() != 0) {
        compiler_.reset();
        failure_ = fmt::format("the C compiler {} could not be started", quote(command[0]));
    }
    close(log);
}

/// A disk that is mounted noexec lets a library be read but not run, so it is then run from memory.
/// The copy stays open, since the loader knows a library by its name, and a number is used again.
void Compilation::load(const fs::path& file) {
    library_ = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library_ != nullptr) {
        return;
    }
    copy_ = memfd_create("bouton-rules", MFD_CLOEXEC);
    if (copy_ < 0) {
        return;
    }
    const std::string name = fmt::format("/proc/self/fd/{}", copy_);
    if (std::ofstream(name, std::ios::binary)
        << std::ifstream(file, std::ios::binary).rdbuf() << std::flush) {
        library_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    }
    if (library_ == nullptr) {
        close(std::exchange(copy_, -1));
    }
}

bool Compilation::is_over() {
    if (!compiler_ || !compiler_->status()) {
        return !compiler_;
    }
    const int status = *compiler_->status();
    compiler_.reset();
    if (status == 0) {
        load(workshop_ / "rules.so");
    }
    if (library_ != nullptr) {
        cache_.keep(key_, workshop_ / "rules.so");
    } else if (status == 0) {
        failure_ = "what the C compiler made could not be loaded";
    } else {
        std::ifstream log(workshop_ / "log");
        std::string line;
        while (std::getline(log, line) && line.find("error") == std::string::npos) {
        }
        failure_ = "the C compiler failed" + (line.empty() ? "" : ": " + printable(line));
    }
    clean_up();
    return true;
}

std::array<Entry, entry_names.size()> Compilation::entries() const {
    std::array<Entry, entry_names.size()> found{};
    std::ranges::transform(entry_names, found.begin(), [&](const char* name) {
        return library_ != nullptr ? reinterpret_cast<Entry>(dlsym(library_, name)) : nullptr;
    });
    return found;
}

void Compilation::clean_up() {
    // A process of the compiler that is still dying may write one more file.
    std::error_code error;
    for (int tries = 0; tries < 3 && !workshop_.empty() && (tries == 0 || error); ++tries) {
        fs::remove_all(workshop_, error);
    }
    workshop_.clear();
}

Compilation::~Compilation() {
    compiler_.reset();
    clean_up();
    if (library_ != nullptr) {
        dlclose(library_);
    }
    if (copy_ >= 0) {
        close(copy_);
    }
}

}  // namespace bouton::rules
