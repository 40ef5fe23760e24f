#include "bouton/platform/execution.hpp"

#include <filesystem>

#include "bouton/base/wording.hpp"

namespace bouton {

void require_started(const std::string& program, std::error_code failure) {
    if (!failure) {
        return;
    }
    std::error_code ignored;
    const bool is_here = !std::filesystem::path(program).has_parent_path() &&
                         std::filesystem::exists(program, ignored);
    throw input_error(
        "cannot run {}: {}.{}", quote(program), describe_error(failure),
        is_here ? tr(" For a file in this folder, write ./ before its name.")
                : tr(" Give a compiled program, or a command such as 'python3 solution.py'."));
}

void refuse_for_system() {
    throw LimitError(tr("the system cannot run the program now: {}.", describe_errno()));
}

}  // namespace bouton
