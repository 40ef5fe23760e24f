#include "bouton/patterns/guess/grammar/vocabulary.hpp"

#include <map>

#include "bouton/base/unicode.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t most_letters = 5;
constexpr std::size_t most_classes = 3;

void count_letters(const Literal& value, std::map<char32_t, int>& counts) {
    for (const char32_t letter : from_utf8(value.text)) {
        ++counts[letter];
    }
    for (const Literal& item : value.items) {
        count_letters(item, counts);
    }
}

}  // namespace

Vocabulary::Vocabulary(const Data& data)
    : names(data.names),
      x(data.unused("x")),
      y(data.unused("y")),
      i(data.unused("i")),
      j(data.unused("j")),
      c(data.unused("c")),
      d(data.unused("d")),
      k(data.unused("k")),
      u(data.unused("u")),
      v(data.unused("v")),
      row(data.unused("row")) {
    std::vector<std::size_t> variables = data.numbers();
    std::ranges::stable_partition(variables,
                                  [&](std::size_t one) { return one >= data.parameters; });
    for (const std::size_t variable : variables) {
        Atom atom{.phrase = Phrase{.text = data.names[variable], .cost = 1},
                  .kins = {Kin::of_place("number", data.names[variable])},
                  .is_fixed = variable < data.parameters};
        for (const Observation* const one : data.rows) {
            atom.values.push_back(static_cast<Number>(data.number(one, variable)));
        }
        numbers.push_back(atom);
        if (atom.is_fixed) {
            atom.phrase = infix(atom.phrase, "+", {"1"}, Binding::sum);
            atom.kins = {Kin::of(atom.phrase.text)};
            std::ranges::for_each(atom.values, [](Number& value) { ++value; });
            successors.push_back(std::move(atom));
        }
    }
    std::map<char32_t, int> counts;
    for (const Observation* const one : data.rows) {
        std::ranges::for_each(one->values,
                              [&](const Literal& value) { count_letters(value, counts); });
    }
    for (const auto& [letter, count] : counts) {
        letters += letter;
    }
    std::ranges::stable_sort(letters, std::greater(), [&](char32_t letter) {
        return std::pair(std::ranges::count(data.clues.words, std::u32string{letter}),
                         counts[letter]);
    });
    if (counts.lower_bound('2') != counts.upper_bound('9')) {
        first_letter = '0';
    } else if (counts.size() > 2 && counts.begin()->first >= 'A') {
        const Number first = counts.begin()->first >= 'a' ? 'a' : 'A';
        first_letter =
            first - (std::ranges::binary_search(data.clues.numbers, Integer(first - 1)) ? 1 : 0);
    }
    letters.resize(std::min(letters.size(), most_letters));
    for (const std::u32string& word : data.clues.words) {
        const auto seen =
            std::ranges::count_if(word, [&](char32_t one) { return counts.contains(one); });
        if (word.size() > 1 && seen > 0 && classes.size() < most_classes) {
            classes.push_back(word);
        }
    }
}

std::optional<std::string> Vocabulary::small_name_of(const std::string& name) const {
    if (name.size() != 1 || name[0] < 'A' || name[0] > 'H') {
        return std::nullopt;
    }
    const std::string small(1, static_cast<char>(name[0] - 'A' + 'a'));
    return std::ranges::count(names, small) == 0 ? std::optional(small) : std::nullopt;
}

Phrase Vocabulary::rank_phrase(const std::string& letter) const {
    return first_letter == '0' ? Phrase{"int(" + letter + ")"}
                               : infix({"ord(" + letter + ")"}, "-",
                                       constant_phrase(first_letter.value()), Binding::sum);
}

Number Vocabulary::rank_of(Number letter) const {
    return letter == missing || (first_letter == '0' && !is_digit(letter))
               ? missing
               : letter - first_letter.value();
}

std::string string_text(std::u32string_view letters) {
    return to_string(Literal::of_text(to_utf8(letters)));
}

void add_items(const Literal& value, Column& out) {
    for (const char32_t letter : from_utf8(value.text)) {
        out.push_back(static_cast<Number>(letter));
    }
    for (const Literal& item : value.items) {
        out.push_back(static_cast<Number>(item.number.small()));
    }
}

}  // namespace bouton::guessing
