#include <algorithm>
#include <bit>

#include "bouton/heaps/engine.hpp"

namespace bouton {

namespace {

class PlainEngine final : public Engine {
public:
    PlainEngine(const TakeAndBreak& rules, ValueArray& values, Budget& budget)
        : rules_(rules), values_(values), budget_(budget), marks_(1, &budget) {
        values.visit(
            [&](auto known) { make_room(known.empty() ? 0 : *std::ranges::max_element(known)); });
    }

    void step(std::uint64_t wanted) override {
        std::uint64_t options = 0;
        do {
            const std::uint32_t value =
                values_.visit([&](auto known) { return next_value(known, options); });
            make_room(value);
            values_.push_back(value);
        } while (values_.size() < wanted && ++options < options_in_a_step);
        budget_.tick(static_cast<std::int64_t>(options / 64 + 1));
    }

private:
    /// An xor of values is below the next power of two, and so that is never marked.
    void make_room(std::uint64_t value) {
        if (value + 1 >= marks_.size()) {
            marks_.resize(std::bit_ceil(value + 1) + 1);
        }
    }

    template <class Value>
    std::uint32_t next_value(std::span<Value> known, std::uint64_t& options) {
        const std::uint64_t stamp = known.size() + 1;
        std::uint64_t* const marks = marks_.data();
        std::uint64_t count = 0;
        const auto mark = [&](std::span<const std::uint64_t> heaps) {
            std::size_t value = 0;
            for (const std::uint64_t heap : heaps) {
                value ^= known[heap];
            }
            marks[value] = stamp;
            ++count;
            return true;
        };
        rules_.for_each_option(known.size(), mark);
        options += count;
        std::uint32_t mex = 0;
        while (marks[mex] == stamp) {
            ++mex;
        }
        return mex;
    }

    const TakeAndBreak& rules_;
    ValueArray& values_;
    Budget& budget_;
    BudgetVector<std::uint64_t>
        marks_;  // of each value: 1 + the last heap that had it as an option
};

}  // namespace

std::unique_ptr<Engine> plain_engine(const TakeAndBreak& rules, ValueArray& values,
                                     Budget& budget) {
    return std::make_unique<PlainEngine>(rules, values, budget);
}

}  // namespace bouton
