#include "bouton/rules/translator/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace bouton::rules {

void drop_tail(std::vector<Line>& lines) {
    std::map<Site, std::size_t> labels;
    std::optional<std::size_t> last;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        labels[lines[i].label] = i;
        const auto target = lines[i].target != 0 ? labels.find(lines[i].target) : labels.end();
        if (lines[i].is_goal || (target != labels.end() && target->second <= last)) {
            last = i;
        }
    }
    if (last) {
        const auto is_code = [](const Line& line) { return line.label == 0; };
        const auto tail = std::find_if_not(lines.begin() + static_cast<std::ptrdiff_t>(*last),
                                           lines.end(), is_code);
        lines.erase(std::remove_if(tail, lines.end(), is_code), lines.end());
    }
}

std::string live_text(const std::vector<Line>& lines) {
    std::multimap<std::int64_t, const std::string*> definitions;
    for (const Line& line : lines) {
        definitions.emplace(line.defines, &line.text);
    }
    std::set<std::int64_t> needed{0};
    for (std::vector<std::int64_t> fresh{0}; !fresh.empty();) {
        auto [definition, end] = definitions.equal_range(fresh.back());
        for (fresh.pop_back(); definition != end; ++definition) {
            for_each_name(*definition->second, 't', [&](std::int64_t variable) {
                if (needed.insert(variable).second) {
                    fresh.push_back(variable);
                }
            });
        }
    }
    std::string text = fmt::format("V t{};\n", fmt::join(needed, ", t"));
    for (const Line& line : lines) {
        if (needed.contains(line.defines)) {
            text += line.text + "\n";
        }
    }
    return text;
}

}  // namespace bouton::rules
