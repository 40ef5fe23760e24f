#include "bouton/core/machine.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <limits>
#include <map>

namespace bouton {
namespace {

std::uint64_t memory_left_with(const std::map<std::string, std::string>& files) {
    const std::filesystem::path root = testing::TempDir() + "groups-" + std::to_string(getpid());
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    }
    const std::uint64_t left = memory_left_in_groups(root);
    std::filesystem::remove_all(root);
    return left;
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

TEST(Machine, NoGroupIsNoLimit) {
    EXPECT_EQ(memory_left_with({}), std::numeric_limits<std::uint64_t>::max());
}

}  // namespace
}  // namespace bouton
