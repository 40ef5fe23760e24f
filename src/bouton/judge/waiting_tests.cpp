#include "bouton/judge/waiting_tests.hpp"

#include <algorithm>
#include <exception>
#include <numeric>

#include "bouton/base/error.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t most_settings_noted = 1 << 16;
constexpr std::uint64_t most_waiting_bytes = 128 << 20;
constexpr std::uint64_t bytes_of_a_waiting_test = 96;

}  // namespace

bool WaitingTests::reopens(std::string_view settings) {
    const std::uint64_t hash = std::hash<std::string_view>()(settings);
    const bool is_known = opened_.find(hash) != 0;
    if (opened_.size() < most_settings_noted) {
        opened_.store(hash, 1);
    }
    return is_known;
}

std::string_view WaitingTests::kept(std::string_view text) {
    auto* const copy = static_cast<char*>(texts_.allocate(text.size(), 1));
    return {copy, text.copy(copy, text.size())};
}

void WaitingTests::add(std::string_view settings, std::string_view test) {
    tests_.push_back({.settings = std::hash<std::string_view>()(settings), .text = kept(test)});
    bytes_ += bytes_of_a_waiting_test + 2 * test.size();
}

bool WaitingTests::is_full() {
    return bytes_ > most_waiting_bytes || !budget_.has_room(8 * bytes_);
}

void WaitingTests::settle(const Solve& solve,
                          const std::function<void(std::string_view)>& on_answer) {
    BudgetVector<Test> tests = std::exchange(tests_, BudgetVector<Test>(&budget_));
    BudgetVector<std::uint64_t> order(tests.size(), &budget_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint64_t i) { return std::pair(tests[i].settings, i); });
    std::exception_ptr failure;
    std::uint64_t end = tests.size();
    for (const std::uint64_t i : order) {
        try {
            if (i < end) {
                tests[i].answer = kept(solve(tests[i].text, i));
            }
        } catch (const InputError&) {
            failure = std::current_exception();
            end = i;  // an earlier test may be faulty too
        } catch (const Error&) {
            failure = std::current_exception();
            break;
        }
    }
    for (auto test = tests.begin(); test != tests.end() && test->answer; ++test) {
        on_answer(*test->answer);
    }
    texts_.release();
    bytes_ = 0;
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace bouton
