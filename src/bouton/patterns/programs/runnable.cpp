#include "bouton/patterns/programs/runnable.hpp"

#include <cstdlib>
#include <fstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/command_words.hpp"
#include "bouton/platform/execution.hpp"

namespace bouton::programs {

namespace {

using Words = std::vector<std::string>;

constexpr std::chrono::minutes time_to_compile{2};

struct Tool {
    Words command;
    std::string output;
};

/// The first of the commands that runs with these arguments, and succeeds.
std::optional<Tool> first_working(const Words& commands, const Words& arguments, Budget& budget) {
    for (const std::string& command : commands) {
        const Words words = command_words(command, "$CXX");
        Words probe = words;
        probe.insert(probe.end(), arguments.begin(), arguments.end());
        try {
            const Execution done = execute(probe, "", time_to_compile, budget);
            if (done.ending == Execution::Ending::finished) {
                return Tool{.command = words, .output = done.output};
            }
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): there is no such program
        }
    }
    return std::nullopt;
}

}  // namespace

Runnable::Runnable(const std::string& program, ProgramLanguage language, Budget& budget) {
    const bool is_cpp = language == ProgramLanguage::cpp;
    if (folder_.path().empty()) {
        throw LimitError(
            tr("there is no temporary folder in which to test the program. Set TMPDIR to one."));
    }
    const std::filesystem::path file = folder_.path() / (is_cpp ? "solution.cpp" : "solution.py");
    const std::string source = file.string();
    if (!(std::ofstream(file) << program << std::flush)) {
        throw LimitError(tr("cannot write {} to test it.", quote(source)));
    }
    if (!is_cpp) {
        const Words names{"python3", "pypy3", "python"};
        // The name may be that of a script, which is far slower to start than the Python it finds.
        const char* const script =
            "import sys; assert sys.version_info >= (3, 9); sys.stdout.write(sys.executable)";
        if (const std::optional<Tool> python =
                first_working(names, {"-I", "-S", "-c", script}, budget)) {
            command_ = {python->output.empty() ? python->command[0] : python->output,
                        "-I",
                        "-S",
                        "-X",
                        "utf8",
                        source};
        } else {
            lack_ = tr("there is no Python 3.9 or later: Bouton tried {}.", listed(names));
        }
        return;
    }
    const char* const chosen = std::getenv("CXX");
    const Words names =
        chosen != nullptr && chosen[0] != '\0' ? Words{chosen} : Words{"c++", "g++", "clang++"};
    const std::optional<Tool> compiler = first_working(names, {"--version"}, budget);
    if (!compiler) {
        lack_ = tr("there is no C++ compiler: Bouton tried {}. CXX names another.",
                   printable(listed(names)));
        return;
    }
    command_ = {(folder_.path() / "solution").string()};
    Words compile = compiler->command;
    compile.insert(compile.end(),
                   {"-std=c++17", "-D_GLIBCXX_ASSERTIONS", source, "-o", command_[0]});
    if (const Execution done = execute(compile, "", time_to_compile, budget);
        done.ending != Execution::Ending::finished) {
        throw LimitError(tr("{} could not compile the program, which needs C++17 and __int128: {}",
                            quote(compile[0]), printable(done.errors)));
    }
}

}  // namespace bouton::programs
