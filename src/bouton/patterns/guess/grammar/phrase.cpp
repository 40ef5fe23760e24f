#include "bouton/patterns/guess/grammar/phrase.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cctype>
#include <cstring>
#include <vector>

namespace bouton::guessing {

namespace {

/// For each byte, how many brackets are open around it. Within quotes it is -1.
std::vector<int> depths_in(std::string_view text) {
    std::vector<int> depths;
    int depth = 0;
    char quote = 0;
    bool is_escaped = false;
    for (const char letter : text) {
        if (quote != 0) {
            quote = letter == quote && !is_escaped ? '\0' : quote;
            is_escaped = letter == '\\' && !is_escaped;
            depths.push_back(-1);
            continue;
        }
        quote = letter == '\'' || letter == '"' ? letter : '\0';
        depth += letter == '(' || letter == '[' ? 1 : 0;
        depths.push_back(quote != 0 ? -1 : depth);
        depth -= letter == ')' || letter == ']' ? 1 : 0;
    }
    return depths;
}

}  // namespace

Phrase constant_phrase(std::int64_t number) {
    const std::int64_t size = std::abs(number);
    int cost = number < 0 ? 2 : 1;
    for (const std::int64_t step : {2, size == 10 ? 10 : 5, 10, 30, 100, 1000}) {
        cost += size > step ? 1 : 0;
    }
    return {std::to_string(number), number < 0 ? Binding::product : Binding::atom, cost};
}

Phrase written_phrase(std::string text) {
    const auto cost = static_cast<int>(text.size() / 3 + 1);
    return {std::move(text), Binding::conditional, cost};
}

Phrase negative(const Phrase& number) {
    return {"-" + number.within(Binding::power), Binding::product, number.cost + 1};
}

Phrase opposite(const Phrase& condition) {
    constexpr std::array<std::array<std::string_view, 2>, 10> symbols{{{" % 2 == 1", " % 2 == 0"},
                                                                       {" % 2 == 0", " % 2 == 1"},
                                                                       {" == ", " != "},
                                                                       {" != ", " == "},
                                                                       {" < ", " >= "},
                                                                       {" >= ", " < "},
                                                                       {" > ", " <= "},
                                                                       {" <= ", " > "},
                                                                       {" not in ", " in "},
                                                                       {" in ", " not in "}}};
    const std::string& text = condition.text;
    if (condition.binding == Binding::negation) {
        return {text.substr(std::string_view("not ").size()), Binding::comparison, condition.cost};
    }
    const std::vector<int> depths = depths_in(text);
    bool is_product = true;  // so far; only then is "% 2" about the whole side
    for (std::size_t at = 0; at < text.size() && condition.binding == Binding::comparison; ++at) {
        is_product = is_product && (depths[at] != 0 || !std::strchr("+-^&|<>", text[at]));
        for (const auto& [own, other] : symbols) {
            const std::string_view rest = std::string_view(text).substr(at);
            if (depths[at] == 0 &&
                (own.ends_with(' ') ? rest.starts_with(own) : is_product && rest == own)) {
                return {std::string(text).replace(at, own.size(), other), Binding::comparison,
                        condition.cost};
            }
        }
    }
    return {"not " + condition.within(Binding::atom), Binding::negation, condition.cost};
}

std::string renamed(std::string_view text, std::string_view from, std::string_view to) {
    const std::vector<int> depths = depths_in(text);
    const auto is_in_name = [&](std::size_t at) {
        const auto byte = static_cast<unsigned char>(at < text.size() ? text[at] : ' ');
        return std::isalnum(byte) != 0 || byte == '_' || byte > 0x7f;
    };
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const bool is_use = depths[at] >= 0 && text.substr(at).starts_with(from) &&
                            !is_in_name(at - 1) && !is_in_name(at + from.size());
        result += is_use ? to : text.substr(at, 1);
        at += is_use ? from.size() : 1;
    }
    return result;
}

Phrase infix(const Phrase& left, std::string_view symbol, const Phrase& right, Binding binding) {
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    Binding for_left = binding == Binding::comparison ? Binding::sum : binding;
    Binding for_right = binding == Binding::comparison ? Binding::sum : tighter;
    if (binding == Binding::bits) {
        for_left = for_right = Binding::power;
    } else if (binding <= Binding::conjunction) {
        for_left = left.binding == binding ? binding : Binding::negation;
        for_right = right.binding == binding ? binding : Binding::negation;
    }
    return {fmt::format("{} {} {}", left.within(for_left), symbol, right.within(for_right)),
            binding, left.cost + right.cost + 1};
}

Phrase conditional(const Phrase& then, const Phrase& test, const Phrase& otherwise) {
    return {fmt::format("{} if {} else {}", then.within(Binding::negation),
                        test.within(Binding::disjunction), otherwise.text),
            Binding::conditional, then.cost + test.cost + otherwise.cost + 2};
}

std::string tuple_text(std::span<const std::int64_t> numbers) {
    return fmt::format("({}{})", fmt::join(numbers, ", "), numbers.size() == 1 ? "," : "");
}

Phrase membership(const std::string& key, std::span<const std::int64_t> numbers, bool inside) {
    return {numbers.size() == 1
                ? fmt::format("{} {} {}", key, inside ? "==" : "!=", numbers[0])
                : fmt::format("{} {} {}", key, inside ? "in" : "not in", tuple_text(numbers)),
            Binding::comparison, static_cast<int>(numbers.size())};
}

void add_multiple(std::string& sum, std::int64_t factor, std::string_view name) {
    if (factor == 0) {
        return;
    }
    if (!sum.empty()) {
        sum += factor > 0 ? " + " : " - ";
    } else if (factor < 0) {
        sum = "-";
    }
    const std::int64_t size = std::abs(factor);
    sum += size == 1 && !name.empty()
               ? std::string(name)
               : fmt::format("{}{}{}", size, name.empty() ? "" : " * ", name);
}

}  // namespace bouton::guessing
