#include "bouton/platform/z3.hpp"

#include <cstdlib>

#include "bouton/base/wording.hpp"
#include "bouton/platform/execution.hpp"
#include "bouton/platform/process.hpp"

namespace bouton {

std::optional<std::string> run_z3(const std::string& script, std::uint64_t work,
                                  std::chrono::seconds limit, Budget& budget) {
    const char* const chosen = std::getenv("BOUTON_Z3");
    const std::string program =
        find_program(chosen != nullptr && *chosen != 0 ? chosen : "z3", true);
    if (program.empty()) {
        return std::nullopt;
    }
    std::vector<std::string> command{program, "-in", "-memory:2048",
                                     fmt::format("rlimit={}", work)};
#ifndef _WIN32
    // In case this process is killed. Windows then ends its children, and Z3 would wait the time
    // out.
    command.push_back(fmt::format("-T:{}", limit.count() + 1));
#endif
    try {
        Execution run = execute(command, script, limit, budget);
        std::erase(run.output, '\r');
        return run.ending == Execution::Ending::timed_out ? "" : std::move(run.output);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace bouton
