#include "bouton/patterns/guess/phrase.hpp"

#include <fmt/format.h>

namespace bouton::guessing {

Phrase infix(const Phrase& left, std::string_view symbol, const Phrase& right, Binding binding) {
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    Binding for_left = binding == Binding::comparison ? Binding::sum : binding;
    Binding for_right = binding == Binding::comparison ? Binding::sum : tighter;
    if (binding == Binding::bits) {
        for_left = for_right = Binding::atom;
    } else if (binding <= Binding::conjunction) {
        for_left = left.binding == binding ? binding : Binding::comparison;
        for_right = right.binding == binding ? binding : Binding::comparison;
    }
    return {fmt::format("{} {} {}", left.within(for_left), symbol, right.within(for_right)),
            binding, left.cost + right.cost + 1};
}

Phrase conditional(const Phrase& then, const Phrase& test, const Phrase& otherwise) {
    return {fmt::format("{} if {} else {}", then.within(Binding::comparison),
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
