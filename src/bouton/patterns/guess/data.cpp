#include "bouton/patterns/guess/data.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"

namespace bouton::guessing {

namespace {

constexpr std::uint64_t most_bits = 30;

bool is_number(const Literal& value) {
    return value.kind == Literal::Kind::integer || value.kind == Literal::Kind::boolean;
}

bool is_small(const Literal& value) {
    return value.number.bit_length() <= most_bits &&
           std::ranges::all_of(value.items, [](const Literal& item) { return is_small(item); });
}

template <class Test>
std::vector<std::size_t> variables_where(const Data& data, Test test) {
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

std::vector<std::size_t> Data::tuples() const {
    return variables_where(*this, [](const Literal& value) {
        return value.is_sequence() && std::ranges::all_of(value.items, is_number);
    });
}

std::vector<std::size_t> Data::strings() const {
    return variables_where(*this,
                           [](const Literal& value) { return value.kind == Literal::Kind::text; });
}

std::vector<std::size_t> Data::tables() const {
    return variables_where(*this, [](const Literal& value) {
        return value.is_sequence() && std::ranges::all_of(value.items, &Literal::is_sequence);
    });
}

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

bool agrees(const Formula& formula, const Data& data, const Observation& row) {
    try {
        return data.is_truth ? formula.truth(data.lookup(row)) == (row.answer != 0)
                             : formula.number(data.lookup(row)) == row.answer;
    } catch (const InputError&) {
        return false;
    }
}

bool is_small(const Observation& row) {
    return row.answer.bit_length() <= most_bits &&
           std::ranges::all_of(row.values, [](const Literal& value) { return is_small(value); });
}

}  // namespace bouton::guessing
