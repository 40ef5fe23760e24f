#include "bouton/core/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

namespace bouton {

namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t free_memory() {
    std::ifstream file("/proc/meminfo");
    std::uint64_t kibibytes = 0;
    for (std::string word; file >> word;) {
        if (word == "MemAvailable:" && file >> kibibytes) {
            return kibibytes * 1024;
        }
    }
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t number_in(const std::string& path) {
    std::uint64_t number = 0;
    return std::ifstream(path) >> number ? number : unlimited;
}

/// The tightest limit on our control group or one above it, in either version's layout.
std::uint64_t group_limit() {
    std::uint64_t limit = unlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && line.find(":memory:") == std::string::npos) {
            continue;
        }
        std::string path = line.substr(line.find(':', line.find(':') + 1) + 1) + "/";
        for (auto end = path.rfind('/'); end != std::string::npos; end = path.rfind('/')) {
            path.erase(end);
            limit = std::min(limit, number_in(unified ? "/sys/fs/cgroup" + path + "/memory.max"
                                                      : "/sys/fs/cgroup/memory" + path +
                                                            "/memory.limit_in_bytes"));
        }
    }
    return limit;
}

}  // namespace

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
    std::uint64_t bytes = std::min(free_memory(), group_limit());
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
            bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
        }
    }
    return bytes;
}

}  // namespace bouton
