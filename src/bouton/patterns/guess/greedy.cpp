// Fits games in which the players take entries in turn, in falling order of a key, and each gains a
// linear function of the entry. It tries each key, and solves for the two linear functions.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "bouton/patterns/guess/fitters.hpp"
#include "bouton/patterns/guess/phrase.hpp"

namespace bouton::guessing {

namespace {

using Numbers = std::vector<std::int64_t>;

constexpr std::int64_t prime = 2'147'483'647;
constexpr std::int64_t largest_factor = 9;
constexpr std::size_t most_equations = 300;

std::int64_t inverse_of(std::int64_t value) {
    std::int64_t result = 1;
    for (std::int64_t exponent = prime - 2; exponent > 0;
         exponent /= 2, value = value * value % prime) {
        result = exponent % 2 == 1 ? result * value % prime : result;
    }
    return result;
}

/// Small whole factors that make each row's last number out of its others, by elimination modulo a
/// prime.
std::optional<Numbers> solve(std::vector<Numbers> rows) {
    const std::size_t unknowns = rows[0].size() - 1;
    for (Numbers& row : rows) {
        std::ranges::transform(row, row.begin(),
                               [](std::int64_t value) { return (value % prime + prime) % prime; });
    }
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column <= unknowns; ++column) {
        const auto next = rows.begin() + std::ssize(columns);
        const auto pivot =
            std::find_if(next, rows.end(), [&](const Numbers& row) { return row[column] != 0; });
        if (pivot == rows.end()) {
            continue;
        }
        if (column == unknowns) {
            return std::nullopt;
        }
        std::iter_swap(pivot, next);
        std::ranges::transform(*next, next->begin(),
                               [scale = inverse_of((*next)[column])](std::int64_t value) {
                                   return value * scale % prime;
                               });
        for (Numbers& row : rows) {
            const std::int64_t scale = &row == &*next ? 0 : prime - row[column];
            std::ranges::transform(row, *next, row.begin(),
                                   [&](std::int64_t own, std::int64_t other) {
                                       return (own + scale * other) % prime;
                                   });
        }
        columns.push_back(column);
    }
    Numbers factors(unknowns);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        factors[columns[i]] = rows[i].back() > prime / 2 ? rows[i].back() - prime : rows[i].back();
    }
    return std::ranges::all_of(
               factors, [](std::int64_t factor) { return std::abs(factor) <= largest_factor; })
               ? std::optional(factors)
               : std::nullopt;
}

struct Key {
    std::string text;  // rising, in the pair p; empty to leave the order as it is
    std::function<std::int64_t(std::int64_t, std::int64_t)> rank;
};

std::vector<Key> keys_for(bool has_pairs, const std::string& p) {
    std::vector<Key> keys{{"", [](std::int64_t /*a*/, std::int64_t /*b*/) { return 0; }}};
    const std::string a = has_pairs ? p + "[0]" : p;
    const std::string b = p + "[1]";
    for (const std::int64_t x : {-1, 1, 0, -2, 2, -3, 3}) {
        for (const std::int64_t y : {0, -1, 1, -2, 2, -3, 3}) {
            if (std::gcd(x, y) == 1 && (has_pairs || y == 0)) {
                std::string text;
                add_multiple(text, x, a);
                add_multiple(text, y, b);
                keys.push_back({x == -1 && y == -1 ? fmt::format("-sum({})", p) : text,
                                [=](std::int64_t u, std::int64_t v) { return x * u + y * v; }});
            }
        }
    }
    if (has_pairs) {
        keys.push_back({fmt::format("-max({})", p),
                        [](std::int64_t u, std::int64_t v) { return -std::max(u, v); }});
        keys.push_back({fmt::format("-min({})", p),
                        [](std::int64_t u, std::int64_t v) { return -std::min(u, v); }});
        keys.push_back({fmt::format("-abs({} - {})", a, b),
                        [](std::int64_t u, std::int64_t v) { return -std::abs(u - v); }});
        keys.push_back(
            {fmt::format("-{} * {}", a, b), [](std::int64_t u, std::int64_t v) { return -u * v; }});
    }
    return keys;
}

/// One row of the linear system. For each player, over the entries that they take: the sum of a,
/// the sum of b (with one tuple, of the odd a), and their count. Then a constant 1, and the answer.
Numbers equation_for(const Observation& row, const std::vector<std::size_t>& tuples,
                     const Key& key) {
    std::vector<std::pair<std::int64_t, std::int64_t>> entries;
    const std::vector<Literal>& second = row.values[tuples.back()].items;
    for (const Literal& entry :
         std::span(row.values[tuples[0]].items)
             .first(std::min(row.values[tuples[0]].items.size(), second.size()))) {
        const std::int64_t a = entry.number.small();
        entries.emplace_back(
            a, tuples.size() == 2 ? second[entries.size()].number.small() : a * (a & 1));
    }
    std::ranges::stable_sort(
        entries, {}, [&](const auto& entry) { return key.rank(entry.first, entry.second); });
    Numbers sums{0, 0, 0, 0, 0, 0, 1, row.answer.small()};
    for (std::size_t turn = 0; turn < entries.size(); ++turn) {
        sums[turn % 2 * 3] += entries[turn].first;
        sums[turn % 2 * 3 + 1] += entries[turn].second;
        sums[turn % 2 * 3 + 2] += 1;
    }
    return sums;
}

std::string formula_for(const Data& data, const std::vector<std::size_t>& tuples, const Key& key,
                        const Numbers& factors) {
    const bool has_pairs = tuples.size() == 2;
    const std::string a = data.unused(has_pairs ? "a" : "x");
    const std::string b = has_pairs ? data.unused("b") : fmt::format("{0} * ({0} % 2)", a);
    const std::string p = data.unused("p");
    std::string order =
        has_pairs ? fmt::format("zip({}, {})", data.names[tuples[0]], data.names[tuples[1]])
                  : data.names[tuples[0]];
    if (!has_pairs && !key.text.empty()) {
        order = fmt::format("sorted({}{})", order, key.text == p ? "" : ", reverse=True");
    } else if (has_pairs) {
        order = key.text.empty() ? fmt::format("list({})", order)
                                 : fmt::format("sorted({}, key=lambda {}: {})", order, p, key.text);
    }
    std::string text;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto own = std::span(factors).subspan(3 * side, 3);
        const auto leading =
            std::ranges::find_if(own, [](std::int64_t factor) { return factor != 0; });
        if (leading == own.end()) {
            continue;
        }
        const std::int64_t sign = *leading > 0 ? 1 : -1;
        std::string gain;
        add_multiple(gain, sign * own[0], a);
        add_multiple(gain, sign * own[1], b);
        add_multiple(gain, sign * own[2], "");
        const std::string taken = order + (side == 0 ? "[::2]" : "[1::2]");
        add_multiple(text, sign,
                     gain == a && !has_pairs
                         ? fmt::format("sum({})", taken)
                         : fmt::format("sum({} for {} in {})", gain,
                                       has_pairs ? fmt::format("{}, {}", a, b) : a, taken));
    }
    add_multiple(text, factors.back(), "");
    return text.empty() ? "0" : text;
}

}  // namespace

Proposals fit_greedy(const Data& data) {
    const std::vector<std::size_t> tuples = data.tuples();
    Proposals proposals;
    if (data.is_truth || tuples.empty() || tuples.size() > 2) {
        return proposals;
    }
    for (const Key& key : keys_for(tuples.size() == 2, data.unused("p"))) {
        std::vector<Numbers> equations;
        for (std::size_t i = 0; i < data.rows.size(); i += 1 + data.rows.size() / most_equations) {
            equations.push_back(equation_for(*data.rows[i], tuples, key));
        }
        if (std::ranges::all_of(equations, [&](const Numbers& sums) {
                return sums[2] == equations[0][2] && sums[5] == equations[0][5];
            })) {
            // If all the tuples have one length, the counts are constants and their factors could
            // come out as fractions. So they are left out.
            for (Numbers& sums : equations) {
                sums[2] = sums[5] = 0;
            }
        }
        if (const std::optional<Numbers> factors = solve(std::move(equations))) {
            proposals.push_back(formula_for(data, tuples, key, *factors));
        }
    }
    return proposals;
}

}  // namespace bouton::guessing
