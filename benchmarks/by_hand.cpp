// Bouton's rivals: the programs that a contestant would write. `by_hand NAME` reads standard input.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <numeric>
#include <string>
#include <unordered_map>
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

void marbles_with_a_map() {
    const Colours colours;
    std::unordered_map<std::size_t, Entry> memo;
    std::cout << best_margin(colours, memo, (std::size_t{1} << colours.count) - 1, true) << '\n';
}

Number mex(const std::vector<char>& seen) { return std::ranges::find(seen, 0) - seen.begin(); }

template <class Value>
Number wythoff_from(Number a, Number b, Value value) {
    std::vector<char> seen(static_cast<std::size_t>(2 * (a + b) + 2));
    char* const marks = seen.data();
    for (Number k = 1; k <= a; ++k) {
        marks[value(a - k, b)] = 1;
    }
    for (Number k = 1; k <= b; ++k) {
        marks[value(a, b - k)] = 1;
    }
    for (Number k = 1; k <= std::min(a, b); ++k) {
        marks[value(a - k, b - k)] = 1;
    }
    return mex(seen);
}

Number wythoff_recursively(std::unordered_map<Number, Number>& memo, Number a, Number b) {
    if (const auto known = memo.find(a << 20 | b); known != memo.end()) {
        return known->second;
    }
    return memo[a << 20 | b] = wythoff_from(
               a, b, [&](Number x, Number y) { return wythoff_recursively(memo, x, y); });
}

void wythoff_with_a_map() {
    std::unordered_map<Number, Number> memo;
    const Number a = read();
    std::cout << wythoff_recursively(memo, a, read()) << '\n';
}

void wythoff_with_an_array() {
    const Number height = read() + 1;
    const Number width = read() + 1;
    std::vector<int> table(static_cast<std::size_t>(height * width));
    const auto value = [cells = table.data(), width](Number a, Number b) -> int& {
        return cells[a * width + b];
    };
    for (Number a = 0; a < height; ++a) {
        for (Number b = 0; b < width; ++b) {
            value(a, b) = static_cast<int>(wythoff_from(a, b, value));
        }
    }
    std::cout << table.back() << '\n';
}

Number chomp_from(std::unordered_map<Number, Number>& memo, const std::vector<Number>& rows) {
    const Number key = std::accumulate(rows.begin(), rows.end(), Number{0},
                                       [](Number sum, Number row) { return 16 * sum + row; });
    if (const auto known = memo.find(key); known != memo.end()) {
        return known->second;
    }
    std::vector<char> seen(16 * rows.size());
    for (std::size_t r = 0; r < rows.size(); ++r) {
        for (Number kept = r == 0 ? 1 : 0; kept < rows[r]; ++kept) {
            std::vector<Number> next = rows;
            for (std::size_t i = r; i < next.size(); ++i) {
                next[i] = std::min(next[i], kept);
            }
            seen[static_cast<std::size_t>(chomp_from(memo, next))] = 1;
        }
    }
    return memo[key] = mex(seen);
}

void chomp_with_a_map() {
    std::unordered_map<Number, Number> memo;
    const auto height = static_cast<std::size_t>(read());
    std::cout << chomp_from(memo, std::vector(height, read())) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, void (*)()> solutions{
        {"nim", nim},
        {"marbles-sort", marbles_by_sorting},
        {"marbles-array", marbles_with_an_array},
        {"marbles-map", marbles_with_a_map},
        {"wythoff-map", wythoff_with_a_map},
        {"wythoff-array", wythoff_with_an_array},
        {"chomp-map", chomp_with_a_map},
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
