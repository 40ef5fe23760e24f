#include "bouton/patterns/guess/mutation.hpp"

#include "bouton/base/unicode.hpp"

namespace bouton::guessing {

namespace {

void collect(Literal& value, Literal::Kind kind, std::vector<Literal*>& parts) {
    if (value.kind == kind) {
        parts.push_back(&value);
    }
    for (Literal& item : value.items) {
        collect(item, kind, parts);
    }
}

}  // namespace

std::vector<Literal*> parts_of(Literal& value, Literal::Kind kind) {
    std::vector<Literal*> parts;
    collect(value, kind, parts);
    return parts;
}

std::size_t length_of(const Literal& value) {
    return value.items.size() + from_utf8(value.text).size();
}

std::vector<Literal*> Mutator::parts_of(Case& one, Literal::Kind kind) const {
    std::vector<Literal*> parts;
    for (std::size_t i = 0; i < one.size(); ++i) {
        if (space_.axes[i].domain.varies()) {
            collect(one[i], kind, parts);
        }
    }
    return parts;
}

void Mutator::lengthen(Case& one, std::size_t axis, bool is_fresh) {
    const std::size_t length = length_of(one[axis]);
    if (length == 0) {
        return;
    }
    const std::size_t from = below(length);
    insert(one, axis, from, below(2) == 0 ? from : below(length + 1), is_fresh);
}

Case Mutator::padded(Case one) {
    const std::size_t axis = below(one.size());
    for (std::uint64_t turn = 4 + below(16);
         turn > 0 && space_.axes[axis].domain.varies() && !one[axis].items.empty(); --turn) {
        const std::vector<Literal>& items = one[axis].items;
        const auto least = std::ranges::min_element(items, {}, &Literal::number) - items.begin();
        insert(one, axis, static_cast<std::size_t>(least), below(items.size() + 1), false);
    }
    return one;
}

void Mutator::insert(Case& one, std::size_t axis, std::size_t from, std::size_t to, bool is_fresh) {
    const std::size_t length = length_of(one[axis]);

    for (std::size_t i = 0; i < one.size(); ++i) {
        Literal& value = one[i];
        if (!space_.axes[i].domain.varies()) {
            continue;
        }
        if (space_.axes[axis].domain.takes_length_from(i)) {
            value.number += 1;
        } else if (std::u32string letters = from_utf8(value.text); letters.size() == length) {
            value.text = to_utf8(letters.insert(to, 1, letters[from]));
        } else if (value.items.size() == length) {
            Literal entry = value.items[from];
            if (is_fresh && entry.kind == Literal::Kind::integer) {
                entry.number = std::ranges::max(value.items, {}, &Literal::number).number + 1;
            }
            value.items.insert(value.items.begin() + static_cast<std::ptrdiff_t>(
                                                         is_fresh && to % 2 == 0 ? length : to),
                               entry);
        }
    }
}

void Mutator::change(Case& one) {
    const std::vector<Literal*> numbers = parts_of(one, Literal::Kind::integer);
    const std::vector<Literal*> strings = parts_of(one, Literal::Kind::text);
    const std::uint64_t kind = below(10);
    if (kind < 3) {
        const std::size_t axis = below(one.size());
        if (std::vector<Literal>& items = one[axis].items;
            below(4) == 0 && !items.empty() && space_.axes[axis].domain.varies()) {
            Literal& first = items[below(items.size())];
            return std::swap(first, items[below(items.size())]);
        }
        return lengthen(one, axis, below(3) == 0);
    }
    if (!strings.empty() && (numbers.empty() || below(2) == 0)) {
        Literal& text = *strings[below(strings.size())];
        if (std::u32string letters = from_utf8(text.text); !letters.empty()) {
            const char32_t copied = letters[below(letters.size())];
            letters[below(letters.size())] = copied;
            text.text = to_utf8(letters);
        }
        return;
    }
    if (numbers.empty()) {
        return;
    }
    const Integer other = numbers[below(numbers.size())]->number;
    Integer& number = numbers[below(numbers.size())]->number;
    const Integer amount = 1 + below(3);
    if (kind < 8) {
        number = std::array{number + amount, number - 1, other, other + 1,
                            2 * number + amount - 2}[kind - 3];
        return;
    }
    for (Literal* const each : numbers) {
        each->number = kind == 8 ? each->number + amount : each->number * 2;
    }
}

std::optional<Case> Mutator::drawn(const Space& space, Budget& budget) {
    const std::uint64_t leaning = below(4);
    std::uint64_t last = 0;
    return space.draw(
        [&](std::uint64_t count) {
            const std::array leanings{below(count), count - 1, below(2) * (count - 1),
                                      last % count};
            return last = leanings[below(3) == 0 ? 0 : leaning];
        },
        budget);
}

Case Mutator::mutated(Case one) {
    for (std::uint64_t changes = 1 + below(4); changes > 0; --changes) {
        change(one);
    }
    return one;
}

}  // namespace bouton::guessing
