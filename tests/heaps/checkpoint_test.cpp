#include "bouton/heaps/checkpoint.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

#include "bouton/base/error.hpp"

namespace bouton {
namespace {

class SharedCheckpoint : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove(path_); }

    void save(std::uint64_t count, const std::string& rules = "0.77") const {
        Budget budget;
        ValueArray values(budget);
        values.reserve(count);
        values.resize(count);
        std::ranges::fill(values.bytes(), std::byte{1});
        Checkpoint(path_, rules).save(values);
    }

    std::uint64_t saved() const {
        Budget budget;
        ValueArray values(budget);
        Checkpoint(path_, "0.77").load(values);
        return values.size();
    }

private:
    std::string path_ = testing::TempDir() + "bouton-checkpoint-" + std::to_string(getpid());
};

TEST_F(SharedCheckpoint, TheSlowerRunLeavesTheFasterOnesValues) {
    save(500);
    save(20);
    EXPECT_EQ(saved(), 500);
    save(501);
    EXPECT_EQ(saved(), 501);
}

TEST_F(SharedCheckpoint, AnotherGameNeverTakesItOver) {
    save(20);
    EXPECT_THROW(save(500, "0.07"), InputError);
    EXPECT_EQ(saved(), 20);
}

TEST_F(SharedCheckpoint, RunsThatSaveAtOnceLoseNothing) {
    std::vector<std::jthread> runs;
    runs.reserve(4);
    for (std::uint64_t run = 0; run < 4; ++run) {
        runs.emplace_back([this, run] {
            for (std::uint64_t count = run; count < 60; count += 4) {
                save(count);
                EXPECT_GE(saved(), count);
            }
        });
    }
    runs.clear();
    EXPECT_EQ(saved(), 59);
}

}  // namespace
}  // namespace bouton
