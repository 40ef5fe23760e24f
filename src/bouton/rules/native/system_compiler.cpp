// Makes a shared library with the system's C compiler, which runs beside the search as a process of
// its own, or takes it from the cache. No shell is involved.
#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/child_process.hpp"
#include "bouton/platform/command_words.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/platform/shared_library.hpp"
#include "bouton/rules/native/compilation.hpp"
#include "bouton/rules/native/library_cache.hpp"

namespace bouton::rules {

namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

/// They name each instruction set that is used, and so the key of the cache does too.
Strings flags_for(Compilation::Effort effort) {
    // The host's exceptions pass through the code. Without builtins, a short copy stays a loop.
    Strings flags{"-w", "-pipe", "-fexceptions", "-fno-builtin", "-fno-stack-protector", "-fwrapv"};
    std::ranges::copy(SharedLibrary::compiler_flags(), std::back_inserter(flags));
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

/// Unlike the others, Zig would compile for this very processor.
Strings zig_command(std::string program) {
    Strings command{std::move(program), "cc", "-mcpu=baseline"};
    std::ranges::copy(SharedLibrary::zig_flags(), std::back_inserter(command));
    return command;
}

/// $CC, which may have arguments, or else the usual names.
std::vector<Strings> compilers_to_try() {
    const char* const given = std::getenv("CC");
    if (Strings command =
            given != nullptr ? shell_words(given).value_or(Strings{given}) : Strings();
        !command.empty()) {
        return {std::move(command)};
    }
    const char* const zig = std::getenv("BOUTON_ZIG");
    return {{"cc"},
            {"gcc"},
            {"clang"},
            zig_command(zig != nullptr ? zig : "zig"),
            zig_command(find_program("python-zig", true))};  // as pip names it
}

/// Empty if there is none.
Strings find_compiler(const Strings& flags) {
    for (Strings& command : compilers_to_try()) {
        command[0] = find_program(command[0]);
        if (!command[0].empty() && is_installed(command[0])) {
            // The user's own flags come last, and so they win.
            command.insert(
                std::ranges::find_if(command,
                                     [](const std::string& word) { return word.starts_with('-'); }),
                flags.begin(), flags.end());
            return std::move(command);
        }
    }
    return {};
}

/// All that affects the library: the C, the command and the build of the compiler.
std::string key_for(const Strings& command, const std::string& c) {
    std::error_code ignored;
    const auto built = std::chrono::duration_cast<std::chrono::seconds>(
        fs::last_write_time(command[0], ignored).time_since_epoch());
    return fmt::format("{} {}\n{}\n{}", fs::file_size(command[0], ignored), built.count(),
                       fmt::join(command, "\n"), c);
}

class SystemCompilation final : public Compilation {
public:
    SystemCompilation(const std::string& c, Effort effort) : Compilation(c) {
        Strings command = find_compiler(flags_for(effort));
        if (command.empty()) {
            failure_ = tr(
                "no C compiler was found. `pip install ziglang` brings one, or name yours in CC");
            return;
        }
        key_ = key_for(command, c);
        const std::optional<fs::path> entry = cache_.find(key_);
        was_cached_ = entry && load(*entry);
        if (!was_cached_) {
            run(std::move(command));
        }
    }

    ~SystemCompilation() override {
        compiler_.reset();
        library_.reset();
        clean_up();
    }

    bool is_over() override {
        if (!compiler_ || !compiler_->status()) {
            return !compiler_;
        }
        const bool is_made = compiler_->status() == 0;
        compiler_.reset();
        // Windows lets nobody change a library that is loaded, so it is kept first.
        if (is_made && !load(cache_.keep(key_, product()))) {
            failure_ = tr("what the C compiler made could not be loaded");
        } else if (!is_made) {
            std::ifstream log(workshop_ / "log");
            std::string line;
            while (std::getline(log, line) && line.find("error") == std::string::npos) {
            }
            failure_ = tr("the C compiler failed");
            failure_ += line.empty() ? "" : ": " + printable(line);
        }
        clean_up();
        return true;
    }

private:
    fs::path product() const {
        return workshop_ / fmt::format("rules{}", SharedLibrary::extension);
    }

    void run(Strings command) {
        workshop_ = cache_.make_workshop().value_or("");
        if (workshop_.empty() || !(std::ofstream(workshop_ / "rules.c") << source_ << std::flush)) {
            failure_ = tr("there is nowhere to write the C source");
            return;
        }
        command.insert(command.end(), {"-o", product().string(), (workshop_ / "rules.c").string()});
        // The compiler's own files go into the workshop, so that stopping it leaves nothing behind.
        const LogFile log(workshop_ / "log");
        const int stream = log.descriptor();
        if (compiler_.emplace(command, std::array{stream, stream, stream}, workshop_).failure()) {
            compiler_.reset();
            failure_ = tr("the C compiler {} could not be started", quote(command[0]));
        }
    }

    bool load(const fs::path& file) {
        library_.emplace(file);
        std::ranges::transform(entry_names, entries_.begin(), [&](const char* name) {
            return reinterpret_cast<Entry>(library_->symbol(name));
        });
        return library_->is_loaded();
    }

    void clean_up() {
        // A process of the compiler that is still dying may write one more file.
        std::error_code error;
        for (int tries = 0; tries < 3 && !workshop_.empty() && (tries == 0 || error); ++tries) {
            fs::remove_all(workshop_, error);
        }
        workshop_ = error ? workshop_ : "";
    }

    LibraryCache cache_;
    std::string key_;
    fs::path workshop_;
    std::optional<ChildProcess> compiler_;
    std::optional<SharedLibrary> library_;
};

}  // namespace

std::unique_ptr<Compilation> Compilation::start(const std::string& c, Effort effort) {
    return std::make_unique<SystemCompilation>(c, effort);
}

}  // namespace bouton::rules
