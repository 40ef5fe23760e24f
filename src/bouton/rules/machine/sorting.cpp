#include "bouton/rules/machine/sorting.hpp"

#include <algorithm>
#include <numeric>

#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/operators.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t longest_piece = 63;

/// Takes the run that the items start with, and inserts each of the rest by halving. CPython sorts
/// a short list so, and then even an order that is only partial comes out as it does there.
template <class Less>
void sort_piece(std::span<std::size_t> order, Less less) {
    if (order.size() < 2) {
        return;
    }
    const bool falls = less(order[1], order[0]);
    auto next = order.begin() + 2;
    while (next != order.end() && less(next[0], next[-1]) == falls) {
        ++next;
    }
    std::reverse(order.begin(), falls ? next : order.begin());
    for (; next != order.end(); ++next) {
        std::rotate(std::upper_bound(order.begin(), next, *next, less), next, next + 1);
    }
}

/// Unlike std::stable_sort(), it is safe with a comparison that contradicts itself.
template <class Less>
void sort_indices(std::span<std::size_t> order, Heap& heap, Less less) {
    if (order.size() <= longest_piece) {
        return sort_piece(order, less);
    }
    const auto first = order.first(order.size() / 2);
    const auto second = order.subspan(first.size());
    sort_indices(first, heap, less);
    sort_indices(second, heap, less);
    std::pmr::vector<std::size_t> merged(order.size(), &heap);
    std::ranges::merge(first, second, merged.begin(), less);
    std::ranges::copy(merged, order.begin());
}

Values sorted_items(Machine& machine, const Values& items, const Value* key, bool falling) {
    Values ranks(machine.heap());
    for (std::size_t i = 0; key != nullptr && i < items.size(); ++i) {
        ranks.push_back(machine.call(*key, {.values = {&items[i], 1}}));
    }
    const Values& compared = key != nullptr ? ranks : items;
    std::pmr::vector<std::size_t> order(items.size(), &machine.heap());
    std::iota(order.begin(), order.end(), 0);
    // Reversing before and after keeps equal items in their order.
    std::reverse(order.begin(), falling ? order.end() : order.begin());
    sort_indices(order, machine.heap(), [&](std::size_t i, std::size_t j) {
        machine.heap().budget().tick();
        return holds(machine, Operator::less, compared[i], compared[j]);
    });
    std::reverse(order.begin(), falling ? order.end() : order.begin());
    Values sorted(machine.heap(), items.size());
    std::ranges::transform(order, sorted.begin(),
                           [&](std::size_t i) { return std::move(items[i]); });
    return sorted;
}

}  // namespace

void sort_list(Machine& machine, const Value& list, const Arguments& arguments) {
    const bool falling =
        arguments.find("reverse") != nullptr && is_true(*arguments.find("reverse"));
    // As in CPython, the list looks empty to a key function.
    Values items(machine.heap());
    items.swap(changing(list));
    try {
        sorted_items(machine, items, arguments.given("key"), falling).swap(items);
    } catch (...) {
        items.swap(items_of(list));
        throw;
    }
    items.swap(items_of(list));
    if (!items.empty()) {
        fault(Exception::value, "a list cannot be changed while it is sorted.");
    }
}

}  // namespace bouton::rules
