#include "bouton/games/numbers.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

void require_words(const std::vector<std::string>& words, std::string_view expected) {
    if (words.empty()) {
        throw input_error("the position is missing: expected {}.", expected);
    }
}

std::vector<Integer> read_numbers(const std::vector<std::string>& words, std::string_view noun,
                                  const std::optional<Integer>& least) {
    std::vector<Integer> numbers;
    const auto place = [&] { return fmt::format("{} {}", noun, numbers.size() + 1); };
    for (const std::string& word : words) {
        const std::optional<Integer> plain = Integer::parse(word);
        Literal read = plain ? Literal::of(*plain) : parse_literal(word, place());
        if (!read.is_sequence() && read.kind != Literal::Kind::split) {
            read.items = {read};
        }
        for (const Literal& item : read.items) {
            if (!least && item.kind != Literal::Kind::integer) {
                throw input_error("{}: expected a whole number, found {}.", place(),
                                  quote(to_string(item)));
            }
            numbers.push_back(least ? require_integer(item, *least, place()) : item.number);
        }
    }
    return numbers;
}

std::vector<Integer> read_two_numbers(const std::vector<std::string>& words,
                                      std::string_view noun) {
    std::vector<Integer> numbers = read_numbers(words, noun, 0);
    if (numbers.size() != 2) {
        throw input_error("expected two {}s, as in 3 5, found {}.", noun, numbers.size());
    }
    return numbers;
}

std::vector<std::vector<Integer>> read_groups(const std::vector<std::string>& words,
                                              std::string_view noun,
                                              std::span<const Integer> least) {
    std::vector<std::vector<Integer>> groups;
    const auto place = [&] { return fmt::format("{} {}", noun, groups.size() + 1); };
    for (const std::string& word : words) {
        const Literal read = parse_literal(word, place());
        const bool is_list = read.is_sequence() && (least.size() == 1 || read.items.empty() ||
                                                    read.items[0].is_sequence());
        for (const Literal& item : is_list ? read.items : std::vector{read}) {
            const std::vector<Literal> entries =
                item.is_sequence() ? item.items : std::vector{item};
            if (entries.size() != least.size()) {
                throw input_error("{}: expected {}, found {}.", place(),
                                  counted(least.size(), "number"), quote(to_string(item)));
            }
            std::vector<Integer> group;
            group.reserve(entries.size());
            for (const Literal& entry : entries) {
                group.push_back(require_integer(entry, least[group.size()], place()));
            }
            groups.push_back(std::move(group));
        }
    }
    return groups;
}

std::string describe_numbers(std::span<const Integer> numbers) {
    std::string text = fmt::format(
        "{}", fmt::join(numbers.first(std::min(numbers.size(), most_numbers_shown)), " "));
    if (numbers.size() > most_numbers_shown) {
        text += fmt::format(" ... ({})", counted(numbers.size(), "number"));
    }
    return numbers.empty() ? tr("no numbers") : text;
}

std::vector<std::uint64_t> read_amounts(const Parameters& parameters, std::string_view name) {
    std::vector<std::uint64_t> amounts;
    for (const Integer& amount : parameters.integers(name, 1)) {
        if (amount > Integer(1) << 62) {
            throw input_error("parameter {}: expected amounts of at most 2^62, found {}.", name,
                              quote(amount.to_string()));
        }
        amounts.push_back(static_cast<std::uint64_t>(amount.small()));
    }
    std::ranges::sort(amounts);
    amounts.erase(std::ranges::unique(amounts).begin(), amounts.end());
    return amounts;
}

std::string describe_set(std::span<const std::uint64_t> amounts) {
    return amounts.empty() ? "()" : abridged(fmt::format("{}", fmt::join(amounts, ",")));
}

}  // namespace bouton
