#include "bouton/rules/symbolic/term.hpp"

#include <algorithm>

#include "bouton/rules/machine/iteration.hpp"

namespace bouton::rules::symbolic {

namespace {

using Kind = Term::Kind;

constexpr std::uint64_t most_steps = 1 << 21;
constexpr std::size_t most_items = 1 << 17;

}  // namespace

Term Term::of(Kind kind, Items items) {
    if (kind == Kind::set) {
        // With one slope, two numbers are equal for every q or for none.
        if (std::ranges::any_of(items, [&](const Term& item) {
                return item.number().slope != items[0].number().slope;
            })) {
            throw Unfollowed();
        }
        const auto offset = [](const Term& item) { return item.line.offset; };
        std::ranges::sort(items, {}, offset);
        items.erase(std::ranges::unique(items, {}, offset).begin(), items.end());
    }
    return {.kind = kind, .items = std::make_shared<Items>(std::move(items))};
}

Term Term::of(Machine& machine, const Value& value, int depth) {
    if (value.is_number()) {
        return of({integer_of(value)});
    }
    if (value.is(Type::builtin) || value.is(Type::function)) {
        return {.kind = Kind::callable, .value = value};
    }
    if (!value.is_between(Type::tuple, Type::frozenset) || depth > 1) {
        throw Unfollowed();
    }
    Items items;
    for_each_item(machine, value, [&](const Value& item) {
        items.push_back(of(machine, item, depth + 1));
        return items.size() < most_items ? true : throw Unfollowed();
    });
    return of(value.is_set() ? Kind::set : Kind::fixed, std::move(items));
}

const Line& Term::number() const { return kind == Kind::number ? line : throw Unfollowed(); }

const Integer& Term::constant() const {
    return number().slope == 0 ? line.offset : throw Unfollowed();
}

void Terms::step() {
    budget_.tick();
    if (++steps_ > most_steps) {
        throw Unfollowed();
    }
}

bool Terms::is_true(const Term& term) {
    if (term.kind == Kind::number) {
        return horizon_.compare(term.line, {}) != 0;
    }
    return term.kind == Kind::lazy || item_at(term, 0).has_value();
}

bool Terms::holds(Operator op, const Term& a, const Term& b) {
    if (op == Operator::in || op == Operator::not_in) {
        bool found = false;
        for_each(b, [&](const Term& item) {
            found = holds(Operator::equal, a, item);
            return !found;
        });
        return found == (op == Operator::in);
    }
    const int sign = horizon_.compare(a.number(), b.number());
    switch (op) {
        case Operator::equal: return sign == 0;
        case Operator::unequal: return sign != 0;
        case Operator::less: return sign < 0;
        case Operator::at_most: return sign <= 0;
        case Operator::greater: return sign > 0;
        case Operator::at_least: return sign >= 0;
        default: throw Unfollowed();
    }
}

std::optional<Term> Terms::item_at(const Term& iterable, std::size_t index) {
    step();
    if (!iterable.items || index > most_items) {
        throw Unfollowed();
    }
    const Term::Items& items = *iterable.items;
    if (iterable.kind != Kind::range) {
        return index < items.size() ? std::optional(items[index]) : std::nullopt;
    }
    Line next = combine(Operator::add, items[0].line, {items[2].constant() * index});
    if (horizon_.compare(items[1].line, next) != items[2].constant().sign()) {
        return std::nullopt;
    }
    return Term::of(std::move(next));
}

Term::Items Terms::all_of(const Term& iterable) {
    Term::Items items;
    for_each(iterable, [&](const Term& item) {
        items.push_back(item);
        return true;
    });
    return items;
}

Term Terms::item(const Term& sequence, const Term& index) {
    if (sequence.kind != Kind::fixed && sequence.kind != Kind::list) {
        throw Unfollowed();
    }
    const Integer place = index.constant() + (index.constant() < 0 ? sequence.items->size() : 0);
    if (place < 0 || place >= sequence.items->size()) {
        throw Unfollowed();
    }
    step();
    return (*sequence.items)[static_cast<std::size_t>(place.small())];
}

Term Terms::call(std::string_view builtin, std::span<const Term> arguments) {
    if (builtin == "range" && !arguments.empty() && arguments.size() <= 3) {
        const Term stride = arguments.size() == 3 ? arguments[2] : Term::of({1});
        if (stride.constant() == 0) {
            throw Unfollowed();
        }
        return Term::of(Kind::range,
                        {Term::of(arguments.size() > 1 ? arguments[0].number() : Line()),
                         Term::of(arguments[arguments.size() > 1 ? 1 : 0].number()), stride});
    }
    if (arguments.size() > 1 && (builtin == "min" || builtin == "max")) {
        return fold(builtin, {arguments.begin(), arguments.end()});
    }
    if (arguments.size() > 1 || (arguments.empty() && builtin != "list")) {
        throw Unfollowed();
    }
    if (builtin == "bool") {
        return Term::of({is_true(arguments[0]) ? 1 : 0});
    }
    if (builtin == "int" || builtin == "abs") {
        const Line& number = arguments[0].number();
        return Term::of(combine(Operator::multiply, number,
                                {builtin == "int" ? 1 : horizon_.compare(number, {})}));
    }
    return fold(builtin, arguments.empty() ? Term::Items() : all_of(arguments[0]));
}

Term Terms::fold(std::string_view builtin, Term::Items items) {
    const auto less = [&](const Term& a, const Term& b) { return holds(Operator::less, a, b); };
    const auto truth = [&](const Term& item) { return is_true(item); };
    if (builtin == "len") {
        return Term::of({items.size()});
    }
    if (builtin == "any" || builtin == "all") {
        const bool result = builtin == "any" ? std::ranges::any_of(items, truth)
                                             : std::ranges::all_of(items, truth);
        return Term::of({result ? 1 : 0});
    }
    if ((builtin == "min" || builtin == "max") && !items.empty()) {
        return builtin == "min" ? std::ranges::min(items, less) : std::ranges::max(items, less);
    }
    if (builtin == "sum") {
        Line sum;
        for (const Term& item : items) {
            sum = combine(Operator::add, sum, item.number());
        }
        return Term::of(std::move(sum));
    }
    if (builtin == "sorted") {
        std::ranges::sort(items, less);
    } else if (builtin == "reversed") {
        std::ranges::reverse(items);
        return Term::of(Kind::lazy, std::move(items));
    } else if (builtin == "set" || builtin == "frozenset") {
        return Term::of(Kind::set, std::move(items));
    } else if (builtin != "list" && builtin != "tuple") {
        throw Unfollowed();
    }
    return Term::of(builtin == "tuple" ? Kind::fixed : Kind::list, std::move(items));
}

}  // namespace bouton::rules::symbolic
