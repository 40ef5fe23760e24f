#include "bouton/rules/machine/objects.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t few_entries = 8;

bool comes_later(const Value& a, const Value& b) { return std::is_gt(order_of_elements(a, b)); }

}  // namespace

BigInteger::BigInteger(Heap& heap, Integer big) : Object(heap), value(std::move(big)) {
    heap.budget().charge(64 + value.bit_length() / 8);
}

BigInteger::~BigInteger() { heap().budget().release(64 + value.bit_length() / 8); }

Range::Range(Heap& heap, Integer first, const Integer& stop, Integer stride)
    : Object(heap),
      start(std::move(first)),
      step(std::move(stride)),
      length(std::max(Integer(), step == 1 ? stop - start : -((start - stop) / step))) {}

void Table::trace(const ValueVisitor& visit) {
    visit(factory);
    visit(queue_);
    for (Entry& entry : entries_) {
        visit(entry.key);
        visit(entry.value);
    }
}

std::size_t Table::index_of(const Value& key, std::uint64_t hash) const {
    const auto holds = [&](std::size_t index) {
        return index < entries_.size() && entries_[index].hash == hash &&
               equal(entries_[index].key, key);
    };
    for (std::size_t index = 0; slots_.empty() && index < entries_.size(); ++index) {
        if (holds(index)) {
            return index;
        }
    }
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t slot = hash & mask; !slots_.empty() && slots_[slot] != 0;
         slot = (slot + 1) & mask) {
        if (holds(slots_[slot] - 1)) {
            return slots_[slot] - 1;
        }
    }
    return absent;
}

void Table::enter(std::size_t index) {
    std::size_t slot = entries_[index].hash & (slots_.size() - 1);
    while (slots_[slot] != 0) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    slots_[slot] = index + 1;
    ++used_slots_;
}

const Table::Entry* Table::entry_of(const Value& key) const {
    const std::size_t index = index_of(key, hash_of(key));
    return index == absent ? nullptr : &entries_[index];
}

void Table::add_default(const Value& key, const Value& value) {
    if (!is_lasting() || heap().is_at_top_level || entry_of(key) != nullptr) {
        return set(key, value);
    }
    note_change({.is_silent = true});
    make_lasting(value);
    add(key, hash_of(key), value);
    ++defaults_;
}

std::span<const Table::Entry> Table::own_entries() const {
    return std::span(entries_).first(entries_.size() - std::min(defaults_, entries_.size()));
}

void Table::set(const Value& key, Value value) {
    const std::uint64_t hash = hash_of(key);
    note_change();
    if (const std::size_t index = index_of(key, hash); index != absent) {
        entries_[index].value = std::move(value);
        return;
    }
    if (queue_.is_object() && items_of(queue_).size() > 2 * size_ + few_entries) {
        queue_ = Value();
    } else if (queue_.is_object()) {
        items_of(queue_).push_back(key);
        std::ranges::push_heap(items_of(queue_), comes_later);
    }
    add(key, hash, std::move(value));
}

Value Table::pop_least() {
    note_change();
    if (!queue_.is_object()) {
        queue_ = elements_in_order(Value(Type::set, this));  // a sorted list is a heap
    }
    for (Values& queue = items_of(queue_);; heap().budget().tick()) {
        std::ranges::pop_heap(queue, comes_later);
        const Entry* const entry = entry_of(queue[queue.size() - 1]);
        queue.replace(queue.size() - 1, queue.size());
        if (entry != nullptr) {
            Value least = entry->key;
            erase(least);
            return least;
        }
    }
}

void Table::add(const Value& key, std::uint64_t hash, Value value) {
    Entry entry{.hash = hash, .key = key, .value = std::move(value)};
    if (slots_.empty() ? entries_.size() >= few_entries : 2 * used_slots_ >= slots_.size()) {
        slots_.assign(std::bit_ceil(3 * size_ + few_entries), 0);
        std::erase_if(entries_, [](const Entry& old) { return old.key.is(Type::unbound); });
        used_slots_ = 0;
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            enter(index);
        }
    }
    if (entries_.capacity() == 0) {
        entries_.reserve(few_entries);
    }
    entries_.push_back(std::move(entry));
    ++size_;
    if (!slots_.empty()) {
        enter(entries_.size() - 1);
    }
}

bool Table::erase(const Value& key) {
    note_look();
    const std::size_t index = index_of(key, hash_of(key));
    if (index == absent) {
        return false;
    }
    note_change();
    entries_[index] = {};
    --size_;
    while (!entries_.empty() && entries_.back().key.is(Type::unbound)) {
        entries_.pop_back();
    }
    return true;
}

void Table::assign(const Table& other) {
    entries_ = other.entries_;
    slots_ = other.slots_;
    size_ = other.size_;
    used_slots_ = other.used_slots_;
    defaults_ = other.defaults_;
    queue_ = Value();
}

void Table::clear() {
    note_change();
    entries_.clear();
    slots_.clear();
    size_ = used_slots_ = 0;
}

Integer integer_of(const Value& number) {
    if (!number.is(Type::big)) {
        return number.word();
    }
    // Whatever is done with it takes at least a step for each word.
    const Integer& value = number.as<BigInteger>().value;
    number.object()->heap().budget().tick(static_cast<std::int64_t>(value.bit_length() / 64));
    return value;
}

void require_integer_bits(const Integer& bits) {
    if (bits > most_integer_bits) {
        throw LimitError(
            tr("the rules make an integer of more than {} bits, the most that they may.",
               most_integer_bits));
    }
}

Value make_integer(Heap& heap, Integer number) {
    if (number.is_small()) {
        return Value::integer(number.small());
    }
    require_integer_bits(number.bit_length());
    return {Type::big, heap.create<BigInteger>(std::move(number))};
}

std::size_t find_text(Budget& budget, std::u32string_view whole, std::u32string_view part,
                      std::size_t from) {
    for (std::size_t at = from; at + part.size() <= whole.size(); ++at) {
        const auto same =
            std::mismatch(part.begin(), part.end(), whole.data() + at).first - part.begin();
        if (same == std::ssize(part)) {
            return at;
        }
        budget.tick(1 + same / 16);
    }
    return std::u32string_view::npos;
}

void trim(const Value& sequence, bool at_front) {
    Values& items = items_of(sequence);
    if (const auto longest = static_cast<std::size_t>(sequence.as<Sequence>().longest);
        items.size() > longest) {
        items.replace(at_front ? 0 : longest, at_front ? items.size() - longest : items.size());
    }
}

Value make_text(Heap& heap, std::u32string_view text) {
    return {Type::text, heap.create<Text>(text)};
}

Value make_text(Heap& heap, std::string_view utf8) { return make_text(heap, from_utf8(utf8)); }

Value make_sequence(Heap& heap, Type type, std::span<const Value> items) {
    Value sequence(type, heap.create<Sequence>(items.size()));
    std::ranges::copy(items, items_of(sequence).begin());
    return sequence;
}

Value make_sequence(Heap& heap, Type type, std::initializer_list<Value> items) {
    return make_sequence(heap, type, std::span(items.begin(), items.size()));
}

Value make_table(Heap& heap, Type type) { return {type, heap.create<Table>()}; }

Value make_range(Heap& heap, Integer start, const Integer& stop, Integer step) {
    return {Type::range, heap.create<Range>(std::move(start), stop, std::move(step))};
}

}  // namespace bouton::rules
