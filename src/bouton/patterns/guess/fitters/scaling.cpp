// Fits a condition that holds on intervals, each end of which is `ratio` times the last plus a
// constant.
#include <fmt/format.h>

#include <map>

#include "bouton/patterns/guess/fitters/fitters.hpp"

namespace bouton::guessing {

namespace {

using Numbers = std::vector<std::int64_t>;

constexpr std::int64_t largest_ratio = 30;

/// The k-th end as a formula, or "" if these ends do not follow the ratio.
std::string end_formula(const Numbers& ends, std::int64_t ratio, const std::string& k) {
    const std::int64_t shift = ends[1] - ratio * ends[0];
    for (std::size_t i = 1; i < ends.size(); ++i) {
        if (ends[i] != ratio * ends[i - 1] + shift || std::abs(shift) > 2 * ratio) {
            return "";
        }
    }
    const std::int64_t divisor = shift % (ratio - 1) == 0 ? ratio - 1 : 1;
    std::string text;
    add_multiple(text, (ends[0] * (ratio - 1) + shift) / divisor,
                 fmt::format("{} ** {}", ratio, k));
    add_multiple(text, -shift / divisor, "");
    return divisor == ratio - 1 ? text : fmt::format("({}) // {}", text, ratio - 1);
}

}  // namespace

Phrases fit_scaling(const Data& data) {
    if (!data.is_truth || data.names.size() != 1 || data.numbers().empty()) {
        return {};
    }
    std::map<std::int64_t, bool> points;
    for (const Observation* const row : data.rows) {
        points[data.number(row, 0)] = row->answer != 0;
    }
    const std::string& n = data.names[0];
    const std::string k = data.unused("k");
    Phrases proposals;
    for (const bool truth : {false, true}) {
        // Only the ends that lie between two neighbours are known.
        Numbers firsts;
        Numbers lasts;
        for (auto at = points.begin(); at != points.end() && points.contains(at->first + 1); ++at) {
            if (at->second == truth && (at == points.begin() || std::prev(at)->second != truth)) {
                firsts.push_back(at->first);
            }
            if (at->second == truth && std::next(at)->second != truth) {
                lasts.push_back(at->first);
            }
        }
        for (std::int64_t ratio = 2; ratio <= largest_ratio && lasts.size() >= 2; ++ratio) {
            const std::string first = end_formula(firsts, ratio, k);
            const std::string last = end_formula(lasts, ratio, k);
            if (!first.empty() && !last.empty()) {
                proposals.push_back(written_phrase(fmt::format(
                    "{}any({} for {} in range({}.bit_length() + 1))", truth ? "" : "not ",
                    first == last ? fmt::format("{} == {}", n, first)
                                  : fmt::format("{} <= {} <= {}", first, n, last),
                    k, n)));
            }
        }
    }
    return proposals;
}

}  // namespace bouton::guessing
