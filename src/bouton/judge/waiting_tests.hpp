// Tests of a contest that are put aside, so that those with the same parameters can share a game.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "bouton/search/tables/position_table.hpp"

namespace bouton {

class WaitingTests {
public:
    /// Gets a test, and how many came before it here.
    using Solve = std::function<std::string(std::string_view test, std::uint64_t index)>;

    explicit WaitingTests(Budget& budget)
        : budget_(budget), texts_(&budget), tests_(&budget), opened_(budget) {}

    /// Notes that a game is opened with these settings. Returns whether one has been before.
    bool reopens(std::string_view settings);

    void add(std::string_view settings, std::string_view test);
    std::uint64_t size() const { return tests_.size(); }
    bool is_full();

    /// Solves them one setting after another, and answers them in their own order. If `solve`
    /// throws, that is thrown again once the tests before the first unsolved one are answered.
    void settle(const Solve& solve, const std::function<void(std::string_view)>& on_answer);

private:
    struct Test {
        std::uint64_t settings;  // their hash: tests that share it are solved together
        std::string_view text;
        std::optional<std::string_view> answer;
    };

    std::string_view kept(std::string_view text);

    Budget& budget_;
    std::pmr::monotonic_buffer_resource texts_;
    BudgetVector<Test> tests_;
    std::uint64_t bytes_ = 0;
    PositionTable opened_;  // hashes, since a false match costs only a wait
};

}  // namespace bouton
