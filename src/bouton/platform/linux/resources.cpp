#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <set>

#include "bouton/base/budget.hpp"
#include "bouton/platform/linux/control_groups.hpp"
#include "bouton/platform/process.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// The number after a word in the file, or with no word the file's first.
std::optional<std::uint64_t> number_in(const std::string& path, std::string_view label = "") {
    std::ifstream file(path);
    for (std::string word; word != label && file >> word;) {
    }
    std::uint64_t number = 0;
    return file >> number ? std::optional(number) : std::nullopt;
}

std::uint64_t free_memory() {
    const std::optional<std::uint64_t> kibibytes = number_in("/proc/meminfo", "MemAvailable:");
    return kibibytes ? *kibibytes * 1024
                     : static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

/// Cached files count as used, but the kernel gives them up when it has to.
std::uint64_t left_in_group(const std::string& folder, bool unified) {
    const std::optional<std::uint64_t> limit =
        number_in(folder + (unified ? "/memory.max" : "/memory.limit_in_bytes"));
    if (!limit) {
        return unlimited;
    }
    std::uint64_t used =
        number_in(folder + (unified ? "/memory.current" : "/memory.usage_in_bytes")).value_or(0);
    for (const std::string files : {"active_file", "inactive_file"}) {
        const std::string label = unified ? files : "total_" + files;
        used -= std::min(used, number_in(folder + "/memory.stat", label).value_or(0));
    }
    return *limit - std::min(*limit, used);
}

/// A quota of 1.5 cores is two threads' worth.
std::uint64_t cores_of_group(const std::string& folder, bool unified) {
    std::ifstream file(folder + (unified ? "/cpu.max" : "/cpu.cfs_quota_us"));
    std::int64_t quota = 0;
    std::int64_t period = 0;
    file >> quota;
    if (unified) {
        file >> period;
    } else {
        std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? static_cast<std::uint64_t>((quota - 1) / period + 1)
                                   : unlimited;
}

/// The least that `allowed_by` gives for our group of that controller, or for one above it.
std::uint64_t least_in_groups(const std::string& root, const std::string& controller,
                              std::uint64_t (*allowed_by)(const std::string& folder,
                                                          bool unified)) {
    std::uint64_t least = unlimited;
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        // A line is such as 3:cpu,cpuacct:/path, or 0::/path in the unified layout.
        const std::size_t first = line.find(':') + 1;
        const std::size_t colon = line.find(':', first);
        const std::string controllers = line.substr(first, colon - first);
        const bool unified = controllers.empty();
        if (!unified &&
            ("," + controllers + ",").find("," + controller + ",") == std::string::npos) {
            continue;
        }
        std::string path = line.substr(colon + 1) + "/";
        for (auto end = path.rfind('/'); end != std::string::npos; end = path.rfind('/')) {
            path.erase(end);
            for (const std::string& mount : std::set{controllers, unified ? "" : controller}) {
                least = std::min(
                    least,
                    allowed_by(fmt::format("{}/sys/fs/cgroup/{}{}", root, mount, path), unified));
            }
        }
    }
    return least;
}

unsigned cores_to_run_on() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return static_cast<unsigned>(CPU_COUNT(&cores));
    }
    return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

std::uint64_t memory_left_in_groups(const std::string& root) {
    return least_in_groups(root, "memory", left_in_group);
}

std::uint64_t cores_allowed_by_groups(const std::string& root) {
    return least_in_groups(root, "cpu", cores_of_group);
}

unsigned usable_cores() {
    static const std::uint64_t quota = cores_allowed_by_groups();
    return static_cast<unsigned>(std::min<std::uint64_t>(cores_to_run_on(), quota));
}

std::filesystem::path own_program() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::uint64_t usable_memory() {
    std::uint64_t bytes = std::min(free_memory(), memory_left_in_groups());
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
            bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
        }
    }
    return bytes;
}

}  // namespace bouton
