#include "bouton/games/position_text.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

std::string numbers_text(std::span<const Integer> numbers, std::string_view plural) {
    return numbers.empty() ? fmt::format("no {}", plural)
                           : fmt::format("{}", fmt::join(numbers, " "));
}

std::vector<std::string> with_empty_list_read(std::vector<std::string> words) {
    if (words.empty() || !words[0].starts_with("no")) {
        return words;
    }
    for (const char* const empty :
         {tr_later("no edges"), tr_later("no heads"), tr_later("no heaps"), tr_later("no numbers"),
          tr_later("no stairs")}) {
        if (words.size() <= 2 && joined(words, " ") == empty) {
            return {"()"};
        }
    }
    return words;
}

std::vector<std::vector<std::string>> words_of_parts(const std::vector<std::string>& words) {
    constexpr std::string_view plus = " + ";
    std::vector<std::vector<std::string>> parts(1);
    for (std::string_view word : words) {
        for (std::size_t at = word.find(plus); at != std::string_view::npos; at = word.find(plus)) {
            parts.back().emplace_back(word.substr(0, at));
            parts.emplace_back();
            word.remove_prefix(at + plus.size());
        }
        if (word == "+") {
            parts.emplace_back();
        } else {
            parts.back().emplace_back(word);
        }
    }
    if (parts.size() > 1 && std::ranges::any_of(parts, &std::vector<std::string>::empty)) {
        throw InputError(tr("expected a position on each side of the +."));
    }
    return parts;
}

}  // namespace bouton
