#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <limits>
#include <map>

#include "bouton/base/budget.hpp"
#include "bouton/platform/linux/control_groups.hpp"

namespace bouton {
namespace {

using GroupFiles = std::map<std::string, std::string>;

std::uint64_t read_groups(std::uint64_t (*read)(const std::string&), const GroupFiles& files) {
    const std::filesystem::path root = testing::TempDir() + "groups-" + std::to_string(getpid());
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    }
    const std::uint64_t left = read(root);
    std::filesystem::remove_all(root);
    return left;
}

std::uint64_t memory_left_with(const GroupFiles& files) {
    return read_groups(memory_left_in_groups, files);
}
std::uint64_t cores_with(const GroupFiles& files) {
    return read_groups(cores_allowed_by_groups, files);
}

TEST(Machine, TheTightestGroupCountsAndItsCachedFilesAreFree) {
    EXPECT_EQ(memory_left_with({{"proc/self/cgroup", "0::/outer/inner\n"},
                                {"sys/fs/cgroup/outer/inner/memory.max", "800\n"},
                                {"sys/fs/cgroup/outer/inner/memory.current", "100\n"},
                                {"sys/fs/cgroup/outer/memory.max", "1000\n"},
                                {"sys/fs/cgroup/outer/memory.current", "900\n"},
                                {"sys/fs/cgroup/outer/memory.stat",
                                 "anon 600\ninactive_file 200\nactive_file 100\n"},
                                {"sys/fs/cgroup/memory.max", "max\n"}}),
              400U);
}

TEST(Machine, AContainerOfTheFirstVersionSeesItsGroupAtTheRoot) {
    EXPECT_EQ(memory_left_with({{"proc/self/cgroup", "5:cpu:/box\n4:memory:/box\n"},
                                {"sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"},
                                {"sys/fs/cgroup/memory/memory.usage_in_bytes", "300\n"},
                                {"sys/fs/cgroup/memory/memory.stat", "total_active_file 50\n"}}),
              750U);
}

TEST(Machine, TheTightestQuotaOfCoresCountsAndIsRoundedUp) {
    EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/outer/inner\n"},
                          {"sys/fs/cgroup/outer/inner/cpu.max", "800000 100000\n"},
                          {"sys/fs/cgroup/outer/cpu.max", "125000 50000\n"},
                          {"sys/fs/cgroup/cpu.max", "max 100000\n"}}),
              3U);
}

TEST(Machine, AQuotaOfTheFirstVersionIsFoundUnderEitherName) {
    for (const std::string mount : {"sys/fs/cgroup/cpu", "sys/fs/cgroup/cpu,cpuacct"}) {
        EXPECT_EQ(cores_with({{"proc/self/cgroup", "6:cpuset:/\n5:cpu,cpuacct:/box\n"},
                              {mount + "/box/cpu.cfs_quota_us", "-1\n"},
                              {mount + "/box/cpu.cfs_period_us", "100000\n"},
                              {mount + "/cpu.cfs_quota_us", "20000\n"},
                              {mount + "/cpu.cfs_period_us", "100000\n"}}),
                  1U);
    }
}

TEST(Machine, NoGroupIsNoLimit) {
    EXPECT_EQ(cores_with({}), std::numeric_limits<std::uint64_t>::max());
    EXPECT_EQ(memory_left_with({}), std::numeric_limits<std::uint64_t>::max());
}

}  // namespace
}  // namespace bouton
