#include "bouton/rules/positions/codec.hpp"

#include <algorithm>
#include <bit>

#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/objects.hpp"

namespace bouton::rules {

namespace {

using Kind = Schema::Kind;

// The first byte of an outsider.
constexpr char flat_form = 'f';
constexpr char free_form = 'x';

constexpr std::int64_t first_allowance = 32;
constexpr std::int64_t trifling_work = 4096;
constexpr std::uint64_t most_samples = 1024;

bool is_mask(const Values& items) {
    return std::ranges::all_of(items, [](const Value& item) {
        return item.is_word() && item.word() >= 0 && item.word() < mask_bits;
    });
}

}  // namespace

Codec::Codec(Heap& heap, SchemaRules rules, int key_bits)
    : heap_(heap),
      rules_(rules),
      key_bits_(key_bits),
      schema_(std::make_unique<Schema>()),
      outside_(heap.budget()) {
    plain_ranks_.fill(-1);
    flat_.reserve(1);  // so that an empty flat form is not null
}

std::int64_t Codec::rank_of(char32_t letter) {
    std::int64_t& rank = letter < plain_letters
                             ? plain_ranks_[letter]
                             : other_ranks_.try_emplace(letter, -1).first->second;
    if (rank < 0) {
        letters_ += letter;
        rank = std::ssize(letters_) - 1;
    }
    return rank;
}

bool Codec::flatten(const Value& value, const Schema& schema) {
    if (schema.is_scalar()) {
        flat_.push_back(value.word());
        return value.is(Type::boolean) ? schema.kind == Kind::boolean || !rules_.strict
                                       : value.is(Type::integer) && schema.kind == Kind::number;
    }
    if (schema.kind == Kind::text && value.is(Type::text)) {
        flat_.push_back(std::ssize(text_of(value)));
        for (const char32_t letter : text_of(value)) {
            flat_.push_back(rank_of(letter));
        }
        return true;
    }
    if (schema.kind < Kind::sequence ||
        (schema.kind == Kind::set ? !value.is_set() : !value.is_sequence())) {
        return false;
    }
    const Value row = value.is_set() ? elements_in_order(value) : value;
    const Values& items = items_of(row);
    const std::size_t start = flat_.size();
    if (schema.kind != Kind::record) {
        flat_.push_back(value.is_set() ? -std::ssize(items) : std::ssize(items));
    } else if (items.size() != schema.items.size()) {
        return false;
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!flatten(items[i], schema.items[schema.kind == Kind::record ? i : 0])) {
            return false;
        }
    }
    if (value.is_set() && schema.items[0].kind == Kind::number && is_mask(items)) {
        flat_.resize(start);
        flat_.push_back(0);
        for (const Value& item : items) {
            flat_.back() |= std::int64_t{1} << item.word();
        }
    }
    return true;
}

Value Codec::rebuild(const Schema& schema, const std::int64_t*& flat) {
    const std::int64_t word = schema.kind == Kind::record ? std::ssize(schema.items) : *flat++;
    if (schema.is_scalar()) {
        return schema.kind == Kind::boolean ? Value::boolean(word != 0) : Value::integer(word);
    }
    if (schema.kind == Kind::text) {
        Value text = make_text(heap_, U"");
        for (std::int64_t i = 0; i < word; ++i) {
            text.as<Text>().characters += letter_of(*flat++);
        }
        return text;
    }
    if (schema.kind == Kind::set) {
        Value set = make_table(heap_, Type::frozenset);
        for (auto mask = static_cast<std::uint64_t>(word); word > 0 && mask != 0;
             mask &= mask - 1) {
            set.as<Table>().set(Value::integer(std::countr_zero(mask)), Value());
        }
        for (std::int64_t i = 0; i < -word; ++i) {
            set.as<Table>().set(rebuild(schema.items[0], flat), Value());
        }
        return set;
    }
    Value tuple(Type::tuple, heap_.create<Sequence>(static_cast<std::size_t>(word)));
    for (std::size_t i = 0; i < items_of(tuple).size(); ++i) {
        items_of(tuple)[i] = rebuild(schema.items[schema.kind == Kind::record ? i : 0], flat);
    }
    return tuple;
}

Key Codec::outsider_key() {
    ++misses_;
    const std::uint64_t number = outside_->intern(bytes_);
    return number < first_boxed ? number : number + box_.size();
}

std::string_view Codec::outsider_bytes(Key key) const {
    return outside_->bytes(key < first_boxed ? key : key - box_.size());
}

Key Codec::key_of(Flat flat) {
    if (const std::optional<std::uint64_t> number = box_.pack(flat)) {
        return first_boxed + *number;
    }
    heap_.budget().tick(std::ssize(flat) / 16);
    bytes_.assign(1, flat_form);
    for (const std::int64_t word : flat) {
        append_varint(bytes_, zigzag(word));
    }
    return outsider_key();
}

Key Codec::key_of(const Value& position) {
    flat_.clear();
    if (flatten(position, *schema_)) {
        return key_of(flat_);
    }
    bytes_.assign(1, free_form);
    append_frozen(bytes_, position);
    return outsider_key();
}

const std::int64_t* Codec::flat_of_outsider(Key key) {
    std::string_view bytes = outsider_bytes(key);
    if (bytes[0] != flat_form) {
        return nullptr;
    }
    flat_.clear();
    for (bytes.remove_prefix(1); !bytes.empty();) {
        flat_.push_back(unzigzag(take_varint(bytes)));
    }
    return flat_.data();
}

Value Codec::position_of(Key key) {
    if (const std::int64_t* flat = flat_of(key)) {
        return rebuild(*schema_, flat);
    }
    std::string_view bytes = outsider_bytes(key).substr(1);
    return take_frozen(heap_, bytes);
}

bool Codec::refit(std::span<const Value> positions, bool expected) {
    // The latest positions are the likeliest to be typical. A start position often is not.
    Schema merged = *schema_;
    std::size_t misfits = 0;
    for (const bool afresh : {false, true}) {
        if (afresh &&
            (2 * misfits <= positions.size() || (!expected && std::cmp_less(4 * misfits, work_)))) {
            break;
        }
        merged = afresh ? Schema() : merged;
        for (auto position = positions.rbegin(); position != positions.rend(); ++position) {
            const std::optional<Schema> own = rules_.of(*position);
            std::optional<Schema> both = own ? rules_.merge(merged, *own) : std::nullopt;
            misfits += own && !both ? 1U : 0U;
            merged = std::move(both).value_or(merged);
        }
    }
    const bool retyped = merged != *schema_;
    if (retyped) {
        schema_ = std::make_unique<Schema>(std::move(merged));
        extent_ = Extent();
    }
    bool any = false;
    for (const Value& position : positions) {
        heap_.budget().tick();
        flat_.clear();
        if (flatten(position, *schema_)) {
            extent_.see(*schema_, flat_, expected);
            any = true;
        }
    }
    Box box = any || retyped ? extent_.box(key_bits_) : box_;
    if (!retyped && box == box_) {
        return false;
    }
    box_ = std::move(box);
    outside_.emplace(heap_.budget());
    wasted_ += std::exchange(work_, 0);
    allowance_ = first_allowance;
    misses_ = -allowance_;
    most_outside_ = first_boxed;
    return true;
}

bool Codec::expect(std::span<const Value> positions) {
    const bool refitted = refit(positions, true);
    wasted_ = 0;  // the work so far answered other questions
    return refitted;
}

void Codec::consider_refit() {
    const std::uint64_t count = outside_->size();
    const bool crowded = misses_ > work_ || std::cmp_greater(8 * count, work_);
    if (crowded && (wasted_ < trifling_work || 2 * work_ >= wasted_)) {
        std::vector<Value> samples;
        for (std::uint64_t i = 0; i < std::min(count, most_samples); ++i) {
            const std::uint64_t number =
                count <= most_samples ? i : (i + 1) * count / most_samples - 1;
            samples.push_back(position_of(number < first_boxed ? number : number + box_.size()));
        }
        if (refit(samples, false)) {
            ++refits_;
            throw Refitted();
        }
    }
    allowance_ = std::min(2 * allowance_ + work_, std::int64_t{1} << 60);
    misses_ = -allowance_;
    most_outside_ = 2 * count + first_boxed;
}

}  // namespace bouton::rules
