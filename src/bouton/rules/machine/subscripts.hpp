// Python's a[i] and a[i:j:k], to read, to assign and to delete.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

/// The indices start, start + step... that a slice picks.
struct SliceIndices {
    std::int64_t start;
    std::int64_t step;
    std::int64_t count;

    /// Requires step != 0, and bounds no larger in size than 2^62.
    static SliceIndices of(std::int64_t length, std::optional<std::int64_t> lower,
                           std::optional<std::int64_t> upper, std::int64_t step);
    std::size_t operator[](std::int64_t i) const {
        return static_cast<std::size_t>(start + i * step);
    }
};

/// A number as an index or a count, brought within 2^62 in size. Faults on anything else.
std::int64_t index_of(const Value& value);

Value get_item(Machine& machine, const Value& container, const Value& index);
/// An unbound `value` deletes.
void set_item(const Value& container, const Value& index, Value value);

/// `bounds` is the lower, the upper and the step, each of which may be None.
Value get_slice(Machine& machine, const Value& container, std::span<const Value> bounds);
/// An unbound `value` deletes.
void set_slice(Machine& machine, const Value& container, std::span<const Value> bounds,
               const Value& value);

}  // namespace bouton::rules
