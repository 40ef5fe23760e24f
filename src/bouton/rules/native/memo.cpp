#include "bouton/rules/native/memo.hpp"

#include <algorithm>

namespace bouton::rules {

namespace {

using I = std::int64_t;

constexpr std::uint64_t most_memo_bytes = 64 << 20;

Word hash_of(const Row& row, Word hash) {
    for (I i = 0; i < row.size; ++i) {
        hash = row.holds_row(i) ? hash_of(row_at(row.items[i]), hash + 1)
                                : hash + static_cast<Word>(row.items[i]);
        hash = (hash ^ hash >> 29) * 0x9e37'79b9'7f4a'7c15;
    }
    return hash;
}

}  // namespace

int order_of(I a, I b, bool are_rows, Budget& budget) {
    if (!are_rows || a == nil || b == nil) {
        return static_cast<int>(a > b) - static_cast<int>(a < b);
    }
    const Row& x = row_at(a);
    const Row& y = row_at(b);
    const I common = std::min(x.size, y.size);
    budget.tick(1 + common / 16);
    for (I i = 0; i < common; ++i) {
        if (x.items[i] != y.items[i]) {
            if (const int order = order_of(x.items[i], y.items[i], x.holds_row(i), budget);
                order != 0) {
                return order;
            }
        }
    }
    return order_of(x.size, y.size, false, budget);
}

std::size_t Memo::Hash::operator()(const Call& call) const {
    return hash_of(row_at(call.arguments), static_cast<Word>(call.function) << 32);
}

I Memo::recall(const Call& call) const {
    const auto found = results_.find(call);
    return found != results_.end() ? found->second : 0;
}

I Memo::remember(const Call& call, I result) {
    if (bytes_ > most_memo_bytes || !budget_.has_room(4 * bytes_)) {
        return 0;
    }
    const Call kept{.function = call.function, .arguments = copy_of(row_at(call.arguments))};
    return results_.try_emplace(kept, copy_of(row_at(result))).first->second;
}

I Memo::copy_of(const Row& row) {
    budget_.tick(1 + row.size / 16);
    const auto size = static_cast<std::size_t>(row.size);
    bytes_ += sizeof(Row) + size * sizeof(I);
    std::pmr::polymorphic_allocator<> allocator(&memory_);
    Row* const copy = allocator.new_object<Row>(
        Row{.items = allocator.allocate_object<I>(size + 1), .size = row.size, .rows = row.rows});
    for (I i = 0; i < row.size; ++i) {
        copy->items[i] = row.holds_row(i) ? copy_of(row_at(row.items[i])) : row.items[i];
    }
    return word_of(copy);
}

}  // namespace bouton::rules
