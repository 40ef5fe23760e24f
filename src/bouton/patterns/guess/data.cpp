#include "bouton/patterns/guess/data.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"

namespace bouton::guessing {

namespace {

constexpr std::uint64_t most_bits = 28;
constexpr std::size_t most_entries = 200;

bool is_number(const Literal& value) {
    return value.kind == Literal::Kind::integer || value.kind == Literal::Kind::boolean;
}

bool is_text(const Literal& value) { return value.kind == Literal::Kind::text; }

bool is_tuple(const Literal& value) {
    return value.is_sequence() && std::ranges::all_of(value.items, is_number);
}

bool is_table(const Literal& value) {
    return value.is_sequence() && (std::ranges::all_of(value.items, is_tuple) ||
                                   std::ranges::all_of(value.items, is_text));
}

std::uint64_t bits_within(std::span<const Literal> values) {
    std::uint64_t bits = 0;
    for (const Literal& value : values) {
        bits = std::max({bits, value.number.bit_length(), bits_within(value.items)});
    }
    return bits;
}

std::size_t entries_within(std::span<const Literal> values) {
    std::size_t entries = values.size();
    for (const Literal& value : values) {
        entries += value.text.size() + entries_within(value.items);
    }
    return entries;
}

std::vector<std::size_t> variables_where(const Data& data, bool (*test)(const Literal&)) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < data.names.size(); ++i) {
        if (std::ranges::all_of(data.rows,
                                [&](const Observation* row) { return test(row->values[i]); })) {
            found.push_back(i);
        }
    }
    return found;
}

}  // namespace

std::vector<std::size_t> Data::numbers() const { return variables_where(*this, is_number); }
std::vector<std::size_t> Data::tuples() const { return variables_where(*this, is_tuple); }
std::vector<std::size_t> Data::strings() const { return variables_where(*this, is_text); }
std::vector<std::size_t> Data::tables() const { return variables_where(*this, is_table); }

Formula::Lookup Data::lookup(const Observation& row) const {
    return [this, &row](const std::string& name) {
        return row.values[static_cast<std::size_t>(std::ranges::find(names, name) - names.begin())];
    };
}

std::string Data::unused(std::string name) const {
    while (std::ranges::count(names, name) > 0) {
        name += "_";
    }
    return name;
}

std::optional<Integer> answer_of(const Formula& formula, const Data& data, const Observation& row) {
    try {
        return data.is_truth ? Integer(formula.truth(data.lookup(row)) ? 1 : 0)
                             : formula.number(data.lookup(row));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::uint64_t bits_in(const Observation& row) {
    return std::max(row.answer.bit_length(), bits_within(row.values));
}

bool is_small(const Observation& row) {
    return bits_in(row) <= most_bits && entries_within(row.values) <= most_entries;
}

}  // namespace bouton::guessing
