#include "bouton/games/plain_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "bouton/heaps/take_and_break.hpp"

namespace bouton {

std::string plain_rules(std::string_view file) {
    static const std::map<std::string_view, std::string_view> texts{
#include <plain_rules.inc>
    };
    return std::string(texts.at(file));
}

PlainFile plain_file_of(const TakeAndBreak& code) {
    if (code.unequal) {
        return {"grundy"};
    }
    std::string lists;
    for (const std::vector<std::uint64_t>& amounts : code.leaving) {
        lists += fmt::format("[{}], ", fmt::join(amounts, ", "));
    }
    return {"take_and_break", {{"LEAVING", "(" + lists + ")"}}};
}

}  // namespace bouton
