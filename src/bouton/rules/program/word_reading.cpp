#include "bouton/rules/program/word_reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

using Use = FieldUse::Kind;

Literal text_literal(std::string text) {
    return {.kind = Literal::Kind::text, .text = std::move(text)};
}

Literal tuple_literal(std::vector<Literal> items) {
    return Literal::of(Literal::Kind::tuple, std::move(items));
}

Literal literal_or_text(const std::string& word) {
    try {
        return parse_literal(word, "");
    } catch (const InputError&) {
        if (word.starts_with("split(")) {
            return parse_literal(word, "the position");
        }
        return text_literal(word);
    }
}

/// Whether a word has no quotes or brackets that make it a literal. `(())` has none in a game of
/// brackets.
bool is_bare(const std::string& word, const FieldUse& use) {
    if (word == "None" || word == "True" || word == "False") {
        return false;
    }
    if (word.find_first_of("'\"") != std::string::npos || word.starts_with("split(")) {
        return literal_or_text(word) == text_literal(word);
    }
    return word.find_first_of("([{") == std::string::npos || use.has_brackets ||
           literal_or_text(word).kind == Literal::Kind::text;
}

[[noreturn]] void refuse_readings(std::string_view typed, const std::string& name,
                                  const Literal& one, const Literal& other) {
    const auto as_typed = [](const Literal& literal) {
        return "\"" + abridged(to_string(literal)) + "\"";
    };
    throw InputError(
        fmt::format("the position: {} can be read in two ways, and the rules do not tell which is "
                    "meant for {}. Write {} or {}.",
                    abridged(typed), name, as_typed(one), as_typed(other)));
}

bool is_all_digits(const std::string& word) {
    return !word.empty() && std::ranges::all_of(word, [](char c) { return is_digit(c); });
}

/// A number for a sequence is its one entry, or else its digits.
Literal entry_or_digits(const std::string& word, const Literal& entry, const std::string& name,
                        const Trial& trial) {
    const Literal digits = text_literal(word);
    const std::optional<std::size_t> as_digits = trial(digits);
    const std::optional<std::size_t> as_entry = trial(entry);
    // With one digit, rules that tell no difference play the same game on both.
    if (as_digits && as_entry && (word.size() > 1 || as_digits != as_entry)) {
        refuse_readings(word, name, digits, entry);
    }
    return as_digits && !as_entry ? digits : entry;
}

}  // namespace

Literal read_word(const std::string& word, const FieldUse& use) {
    if (!is_bare(word, use)) {
        return literal_or_text(word);
    }
    if (use.kind == Use::letters) {
        std::vector<Literal> letters;
        for (const char32_t letter : from_utf8(word)) {
            letters.push_back(text_literal(to_utf8({&letter, 1})));
        }
        return tuple_literal(std::move(letters));
    }
    Literal literal = literal_or_text(word);
    if (use.kind == Use::entries && literal.kind == Literal::Kind::text && is_all_digits(word)) {
        std::vector<Literal> digits;
        std::ranges::transform(word, std::back_inserter(digits),
                               [](char c) { return Literal::of(c - '0'); });
        refuse_readings(word, "it", literal, tuple_literal(std::move(digits)));
    }
    if (use.kind == Use::numeral && literal.kind == Literal::Kind::integer &&
        !is_all_digits(word)) {
        return text_literal(to_string(literal));
    }
    return use.is_text() || (use.kind == Use::sequence && is_all_digits(word)) ? text_literal(word)
                                                                               : literal;
}

std::vector<Literal> read_words_of_one(std::span<const std::string> words, const std::string& name,
                                       const FieldUse& use, const Trial& trial) {
    const auto read_all = [&](const auto& read) {
        std::vector<Literal> literals;
        std::ranges::transform(words, std::back_inserter(literals), read);
        return literals;
    };
    const auto are_all = [&](const auto& test) {
        return !words.empty() && std::ranges::all_of(words, test);
    };
    if (use.takes_numbers() && are_all([](const std::string& word) {
            return literal_or_text(word).kind == Literal::Kind::integer;
        })) {
        const Literal entries = tuple_literal(read_all(literal_or_text));
        const bool may_be_digits = (use.kind == Use::sequence || use.kind == Use::characters) &&
                                   words.size() == 1 && is_all_digits(words[0]);
        return {may_be_digits ? entry_or_digits(words[0], entries, name, trial) : entries};
    }
    const bool are_bare = are_all([&](const std::string& word) { return is_bare(word, use); });
    if (are_bare && (use.kind == Use::rows || (use.kind == Use::letters && words.size() > 1))) {
        return {tuple_literal(read_all(text_literal))};
    }
    if (use.kind == Use::characters && are_bare && words.size() > 1 &&
        are_all([](const std::string& word) { return word.size() == 1; })) {
        refuse_readings(fmt::format("{}", fmt::join(words, " ")), name,
                        text_literal(fmt::format("{}", fmt::join(words, ""))),
                        Literal::of(Literal::Kind::split, read_all(text_literal)));
    }
    return read_all([&](const std::string& word) { return read_word(word, use); });
}

void require_quoted(const Literal& argument, const std::string& name, const FieldUse& use) {
    const bool holds_digits = (use.is_text() || use.kind == Use::letters) &&
                              use.kind != Use::numeral && !use.may_hold_numbers;
    const Literal& first = holds_digits && argument.is_sequence() && !argument.items.empty()
                               ? argument.items[0]
                               : argument;
    if (first.kind == Literal::Kind::integer && (use.is_text() || holds_digits)) {
        throw InputError(
            fmt::format("the position: the rules look for strings in {0}, so within brackets write "
                        "'{1}' for {1}.",
                        name, abridged(to_string(first))));
    }
}

}  // namespace bouton::rules
