#include "bouton/rules/machine/subscripts.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/iteration.hpp"

namespace bouton::rules {

namespace {

constexpr std::int64_t largest_index = std::int64_t{1} << 62;

std::size_t checked_index(const Value& container, std::size_t size, const Value& index) {
    const std::int64_t given = index_of(index);
    const std::size_t at = static_cast<std::size_t>(given) + (given < 0 ? size : 0);
    if (at >= size) {
        fault(Exception::index, tr("the index {} is out of range for {} of length {}.",
                                   integer_of(index), describe_type(container), size));
    }
    return at;
}

SliceIndices indices_of(std::size_t length, std::span<const Value> bounds) {
    const auto bound = [&](std::size_t i) {
        return bounds[i].is(Type::none) ? std::nullopt : std::optional(index_of(bounds[i]));
    };
    if (bound(2) == 0) {
        fault(Exception::value, tr("the step of a slice cannot be 0."));
    }
    return SliceIndices::of(static_cast<std::int64_t>(length), bound(0), bound(1),
                            bound(2).value_or(1));
}

[[noreturn]] void refuse_change(const Value& container) {
    const bool is_frozen = container.is(Type::tuple) || container.is(Type::text);
    fault(Exception::type, tr("the items of {} cannot be changed.{}", describe_type(container),
                              is_frozen ? tr(" Change a copy made with list().") : ""));
}

[[noreturn]] void refuse_key(const Value& key) {
    fault(Exception::key, tr("there is no key {}.", abridged(represent(key))));
}

}  // namespace

SliceIndices SliceIndices::of(std::int64_t length, std::optional<std::int64_t> lower,
                              std::optional<std::int64_t> upper, std::int64_t step) {
    const std::int64_t least = step > 0 ? 0 : -1;
    const std::int64_t most = step > 0 ? length : length - 1;
    const auto clamped = [&](std::int64_t index) {
        return std::clamp(index < 0 ? index + length : index, least, most);
    };
    const std::int64_t start = lower ? clamped(*lower) : (step > 0 ? least : most);
    const std::int64_t stop = upper ? clamped(*upper) : (step > 0 ? most : least);
    const std::int64_t distance = step > 0 ? stop - start : start - stop;
    return {.start = start,
            .step = step,
            .count = distance > 0 ? (distance - 1) / std::abs(step) + 1 : 0};
}

std::int64_t index_of(const Value& value) {
    if (!value.is_number()) {
        fault(Exception::type,
              tr("expected an int, found {}.{}", describe_type(value),
                 value.is(Type::real) ? tr(" Write '//' for '/', or put int() around it.") : ""));
    }
    return value.is_word() ? std::clamp(value.word(), -largest_index, largest_index)
                           : integer_of(value).sign() * largest_index;
}

Value get_item(Machine& machine, const Value& container, const Value& index) {
    if (container.is_sequence()) {
        return items_of(container)[checked_index(container, items_of(container).size(), index)];
    }
    if (container.is(Type::text)) {
        const std::u32string_view text = text_of(container);
        return make_text(machine.heap(),
                         text.substr(checked_index(container, text.size(), index), 1));
    }
    if (container.is(Type::range)) {
        const Range& range = container.as<Range>();
        const Integer at =
            index_of(index) < 0 ? integer_of(index) + range.length : integer_of(index);
        if (at < 0 || at >= range.length) {
            fault(Exception::index, tr("the index is outside the range."));
        }
        return make_integer(machine.heap(), range.start + range.step * at);
    }
    if (!container.is_dict()) {
        fault(container.is_callable() ? Exception::refusal : Exception::type,
              tr("{} cannot be indexed.", describe_type(container)));
    }
    Table& table = container.as<Table>();
    if (const Table::Entry* const found = table.entry_of(index)) {
        return found->value;
    }
    if (container.is(Type::counter)) {
        return Value::integer(0);
    }
    if (table.factory.is_between(Type::unbound, Type::none)) {
        refuse_key(index);
    }
    Value made = machine.call(table.factory, {});
    table.add_default(index, made);
    return made;
}

void set_item(const Value& container, const Value& index, Value value) {
    const bool deletes = value.is(Type::unbound);
    if (container.is_between(Type::list, Type::deque)) {
        Values& items = items_of(container);
        const std::size_t at = checked_index(container, items.size(), index);
        container.object()->note_change({.item = deletes ? Touch::whole : at});
        if (deletes) {
            items.replace(at, at + 1);
        } else {
            items[at] = std::move(value);
        }
    } else if (!container.is_dict()) {
        refuse_change(container);
    } else if (!deletes) {
        container.as<Table>().set(index, std::move(value));
    } else if (!container.as<Table>().erase(index) && !container.is(Type::counter)) {
        refuse_key(index);
    }
}

Value get_slice(Machine& machine, const Value& container, std::span<const Value> bounds) {
    if (container.is(Type::range) && container.as<Range>().length <= largest_index) {
        const Range& range = container.as<Range>();
        const SliceIndices picked =
            indices_of(static_cast<std::size_t>(range.length.small()), bounds);
        const Integer start = range.start + range.step * picked.start;
        const Integer step = range.step * picked.step;
        return make_range(machine.heap(), start, start + step * picked.count, step);
    }
    if (!container.is_between(Type::text, Type::list)) {
        fault(container.is(Type::range) ? Exception::refusal : Exception::type,
              tr("{} cannot be sliced.", describe_type(container)));
    }
    const bool is_text = container.is(Type::text);
    const SliceIndices picked =
        indices_of(is_text ? text_of(container).size() : items_of(container).size(), bounds);
    machine.heap().budget().tick(picked.count / 8);
    const auto count = static_cast<std::size_t>(picked.count);
    if (is_text) {
        Value text = make_text(machine.heap(), U"");
        text.as<Text>().characters.resize(count);
        std::ranges::generate(text.as<Text>().characters, [&, i = std::int64_t{0}]() mutable {
            return text_of(container)[picked[i++]];
        });
        return text;
    }
    Value slice(container.type(), machine.heap().create<Sequence>(count));
    std::ranges::generate(items_of(slice), [&, i = std::int64_t{0}]() mutable {
        return items_of(container)[picked[i++]];
    });
    return slice;
}

void set_slice(Machine& machine, const Value& container, std::span<const Value> bounds,
               const Value& value) {
    if (!container.is(Type::list)) {
        refuse_change(container);
    }
    const bool deletes = value.is(Type::unbound);
    const Value fresh =
        deletes ? make_sequence(machine.heap(), Type::list) : collect(machine, Type::list, value);
    Values& items = changing(container);
    const SliceIndices picked = indices_of(items.size(), bounds);
    if (picked.step == 1) {
        items.replace(picked[0], picked[picked.count], items_of(fresh).span());
        return;
    }
    if (!deletes && std::ssize(items_of(fresh)) != picked.count) {
        fault(Exception::value, tr("a slice of {} with a step cannot be given {}.",
                                   counted(picked.count, "item"), items_of(fresh).size()));
    }
    for (std::int64_t i = 0; i < picked.count; ++i) {
        items[picked[i]] = deletes ? Value() : items_of(fresh)[static_cast<std::size_t>(i)];
    }
    const auto gone = std::ranges::remove(items, Type::unbound, &Value::type);
    items.replace(items.size() - gone.size(), items.size());
}

}  // namespace bouton::rules
