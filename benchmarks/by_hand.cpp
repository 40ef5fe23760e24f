// Bouton's rivals: the programs that a contestant would write. `by_hand NAME` reads standard input.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace {

using Number = std::int64_t;
constexpr Number unknown = std::numeric_limits<Number>::min();

Number read() {
    Number number = 0;
    std::cin >> number;
    return number;
}

std::vector<Number> read_list(Number length) {
    std::vector<Number> list(static_cast<std::size_t>(length));
    std::ranges::generate(list, read);
    return list;
}

void nim() {
    Number sum = 0;
    for (Number heaps = read(); heaps > 0; --heaps) {
        sum ^= read();
    }
    std::cout << (sum != 0 ? "Yes\n" : "No\n");
}

struct Colours {
    Number count = read();
    std::vector<Number> alice = read_list(count);
    std::vector<Number> bob = read_list(count);
};

void marbles_by_sorting() {
    const Colours colours;
    std::vector<std::pair<Number, std::size_t>> order;
    order.reserve(colours.alice.size());
    for (std::size_t i = 0; i < colours.alice.size(); ++i) {
        order.emplace_back(colours.alice[i] + colours.bob[i], i);
    }
    std::ranges::sort(order, std::greater());
    Number score = 0;
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
        const std::size_t i = order[turn].second;
        score += turn % 2 == 0 ? colours.alice[i] - 1 : 1 - colours.bob[i];
    }
    std::cout << score << '\n';
}

/// `memo[left]` is `unknown` at first.
template <class Memo>
Number best_margin(const Colours& colours, Memo& memo, std::size_t left, bool alice) {
    if (left == 0) {
        return 0;
    }
    Number& best = memo[left].value;
    if (best == unknown) {
        for (std::size_t i = 0; i < colours.alice.size(); ++i) {
            if ((left >> i & 1) != 0) {
                const Number kept = (alice ? colours.alice : colours.bob)[i] - 1;
                best = std::max(
                    best, kept - best_margin(colours, memo, left ^ std::size_t{1} << i, !alice));
            }
        }
    }
    return best;
}

struct Entry {
    Number value = unknown;
};

void marbles_with_an_array() {
    const Colours colours;
    std::vector<Entry> memo(std::size_t{1} << colours.count);
    std::cout << best_margin(colours, memo, memo.size() - 1, true) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, void (*)()> solutions{
        {"nim", nim},
        {"marbles-sort", marbles_by_sorting},
        {"marbles-array", marbles_with_an_array},
    };
    const auto solution = solutions.find(argc == 2 ? argv[1] : "");
    if (solution == solutions.end()) {
        std::cerr << "usage: by_hand NAME < INPUT, with a name from by_hand.cpp\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (Number tests = read(); tests > 0; --tests) {
        solution->second();
    }
}
