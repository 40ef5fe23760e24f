#include "bouton/core/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <thread>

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

}  // namespace

std::uint64_t memory_left_in_groups(const std::string& root) {
    std::uint64_t left = unlimited;
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && line.find(":memory:") == std::string::npos) {
            continue;
        }
        const std::string mount = root + (unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory");
        std::string path = line.substr(line.find(':', line.find(':') + 1) + 1) + "/";
        for (auto end = path.rfind('/'); end != std::string::npos; end = path.rfind('/')) {
            path.erase(end);
            left = std::min(left, left_in_group(mount + path, unified));
        }
    }
    return left;
}

unsigned usable_cores() {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return static_cast<unsigned>(CPU_COUNT(&cores));
    }
#endif
    return std::max(1U, std::thread::hardware_concurrency());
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
