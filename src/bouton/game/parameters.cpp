#include "bouton/game/parameters.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

void Parameters::set(std::string name, Literal value) {
    if (find(name) != nullptr) {
        throw input_error("the parameter {} is given twice.", quote(name));
    }
    values_.emplace_back(std::move(name), std::move(value));
}

void Parameters::require_known(std::string_view game, std::span<const std::string> known) const {
    for (const auto& entry : values_) {
        const std::string& name = entry.first;
        if (std::ranges::none_of(known, [&](const auto& k) { return folded(k) == folded(name); })) {
            const std::string offer =
                known.empty() ? tr("It takes none.") : tr("It takes {}.", listed(known));
            throw input_error("{} has no parameter {}. {}{}", game, quote(name), offer,
                              did_you_mean(name, known));
        }
    }
}

const Literal* Parameters::find(std::string_view name) const {
    const auto found = std::ranges::find(values_, folded(name),
                                         [](const auto& entry) { return folded(entry.first); });
    return found == values_.end() ? nullptr : &found->second;
}

const Literal& Parameters::require(std::string_view name) const {
    const Literal* const value = find(name);
    if (value == nullptr) {
        throw input_error("the parameter {0} is missing. Give it as -p {0}=VALUE.", name);
    }
    return *value;
}

Integer Parameters::integer(std::string_view name, const Integer& least) const {
    return require_integer(require(name), least, tr("parameter {}", name));
}

std::vector<Integer> Parameters::integers(std::string_view name, const Integer& least) const {
    const Literal& value = require(name);
    if (!value.is_sequence() && value.kind != Literal::Kind::set) {
        return {integer(name, least)};
    }
    std::vector<Integer> numbers;
    numbers.reserve(value.items.size());
    for (const Literal& item : value.items) {
        numbers.push_back(
            require_integer(item, least, tr("parameter {}, entry {}", name, numbers.size() + 1)));
    }
    return numbers;
}

Integer require_integer(const Literal& literal, const Integer& least, std::string_view place) {
    if (literal.kind != Literal::Kind::integer || literal.number < least) {
        throw input_error("{}: expected a whole number of at least {}, found {}.", place, least,
                          quote(to_string(literal)));
    }
    return literal.number;
}

}  // namespace bouton
