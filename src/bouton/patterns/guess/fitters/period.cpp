// Fits a period, and a saltus, to a sequence. The pattern comes from the far end of the data, and
// whatever differs from it near the start is listed as an exception.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bouton/patterns/guess/fitters/fitters.hpp"

namespace bouton::guessing {

namespace {

using Numbers = std::vector<std::int64_t>;
using Points = std::map<std::int64_t, std::int64_t>;

constexpr std::int64_t longest_period = 300;
constexpr std::size_t most_exceptions = 30;
constexpr int least_repeats = 4;

struct Pattern {
    std::int64_t period;
    std::int64_t saltus = 0;
    Numbers table;
    Points exceptions;
};

std::optional<Pattern> pattern_with(std::int64_t period, const Points& points, bool is_truth) {
    Pattern pattern{.period = period, .table = Numbers(static_cast<std::size_t>(period))};
    const auto cell_of = [&](std::int64_t n) {
        return static_cast<std::size_t>((n % period + period) % period);
    };
    const auto turn_of = [&](std::int64_t n) {
        return (n - static_cast<std::int64_t>(cell_of(n))) / period;
    };
    const auto [last, last_value] = *points.rbegin();
    const auto before = std::find_if(
        std::next(points.rbegin()), points.rend(),
        [&, top = last](const auto& point) { return cell_of(point.first) == cell_of(top); });
    if (!is_truth && before != points.rend()) {
        pattern.saltus = (last_value - before->second) / (turn_of(last) - turn_of(before->first));
    }
    std::vector<int> repeats(pattern.table.size());
    std::size_t rank = points.size();
    for (auto point = points.rbegin(); point != points.rend(); ++point, --rank) {
        const std::size_t cell = cell_of(point->first);
        const std::int64_t value = point->second - pattern.saltus * turn_of(point->first);
        if (repeats[cell] == 0 || pattern.table[cell] == value) {
            pattern.table[cell] = value;
            ++repeats[cell];
        } else if (4 * rank > points.size() || pattern.exceptions.size() == most_exceptions) {
            return std::nullopt;
        } else {
            pattern.exceptions.insert(*point);
        }
    }
    return std::ranges::any_of(repeats,
                               [](int count) { return count > 0 && count < least_repeats; })
               ? std::nullopt
               : std::optional(pattern);
}

Numbers keys_where(const Points& points, bool truth) {
    Numbers keys;
    for (const auto& [key, value] : points) {
        if ((value != 0) == truth) {
            keys.push_back(key);
        }
    }
    return keys;
}

std::string condition_for(const Pattern& pattern, const std::string& n) {
    Points cells;
    for (const std::int64_t value : pattern.table) {
        cells.emplace(std::ssize(cells), value);
    }
    const bool inside = keys_where(cells, true).size() < keys_where(cells, false).size();
    const Numbers gained = keys_where(pattern.exceptions, true);
    const Numbers lost = keys_where(pattern.exceptions, false);
    if (pattern.period == 1) {
        return pattern.exceptions.empty() ? std::string(inside ? "False" : "True")
                                          : membership(n, inside ? gained : lost, inside).text;
    }
    Phrase phrase =
        membership(fmt::format("{} % {}", n, pattern.period), keys_where(cells, inside), inside);
    phrase = lost.empty() ? phrase
                          : infix(phrase, "and", membership(n, lost, false), Binding::conjunction);
    return gained.empty()
               ? phrase.text
               : infix(phrase, "or", membership(n, gained, true), Binding::disjunction).text;
}

std::string number_for(Pattern pattern, const std::string& n) {
    std::string text;
    if (pattern.saltus % pattern.period == 0) {
        add_multiple(text, pattern.saltus / pattern.period, n);
        for (std::size_t cell = 0; cell < pattern.table.size(); ++cell) {
            pattern.table[cell] -=
                pattern.saltus / pattern.period * static_cast<std::int64_t>(cell);
        }
    } else {
        add_multiple(text, pattern.saltus, fmt::format("({} // {})", n, pattern.period));
    }
    if (std::ranges::count(pattern.table, pattern.table[0]) == pattern.period) {
        add_multiple(text, pattern.table[0], "");
    } else {
        add_multiple(text, 1,
                     fmt::format("{}[{} % {}]", tuple_text(pattern.table), n, pattern.period));
    }
    text = text.empty() ? "0" : text;
    Numbers keys;
    Numbers values;
    for (const auto& [key, value] : pattern.exceptions) {
        keys.push_back(key);
        values.push_back(value);
    }
    if (keys.empty()) {
        return text;
    }
    const bool alike = std::ranges::count(values, values[0]) == std::ssize(values);
    return fmt::format(
        "{} if {} else {}",
        alike ? std::to_string(values[0])
              : fmt::format("{}[{}.index({})]", tuple_text(values), tuple_text(keys), n),
        membership(n, keys, true).text, text);
}

}  // namespace

Phrases fit_period(const Data& data) {
    if (data.names.size() != 1 || data.numbers().empty()) {
        return {};
    }
    Points points;
    for (const Observation* const row : data.rows) {
        points[data.number(row, 0)] = row->answer.small();
    }
    for (std::int64_t period = 1;
         period <= std::min<std::int64_t>(longest_period, std::ssize(points) / least_repeats);
         ++period) {
        if (const std::optional<Pattern> pattern = pattern_with(period, points, data.is_truth)) {
            return {written_phrase(data.is_truth ? condition_for(*pattern, data.names[0])
                                                 : number_for(*pattern, data.names[0]))};
        }
    }
    return {};
}

}  // namespace bouton::guessing
