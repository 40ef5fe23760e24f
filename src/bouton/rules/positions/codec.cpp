#include "bouton/rules/positions/codec.hpp"

#include <algorithm>
#include <bit>
#include <set>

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
constexpr std::int64_t little_work = 100'000;
constexpr std::uint64_t few_outsiders = 64;
constexpr std::size_t most_samples = 1024;
constexpr std::size_t most_sampled_words = 1 << 15;

}  // namespace

std::int64_t Packing::rank_of(char32_t letter) const {
    const std::size_t rank = letters.find(letter);
    return rank != std::u32string::npos ? static_cast<std::int64_t>(rank) : ~std::int64_t{letter};
}

Codec::Codec(Heap& heap, SchemaRules rules)
    : Codec(heap, std::make_shared<Packing>(Packing{rules})) {
    may_refit_ = true;
}

Codec::Codec(Heap& heap, std::shared_ptr<const Packing> packing)
    : heap_(heap), packing_(std::move(packing)), may_refit_(false) {
    flat_.reserve(1);  // so that an empty flat form is not null
}

bool Codec::flatten(const Value& value, const Schema& schema, Packing* learner) {
    if (!schema.optional) {
        return flatten_present(value, schema, learner);
    }
    if (value.is(Type::none) || !schema.is_single()) {
        flat_.push_back(value.is(Type::none) ? 0 : 1);
    }
    return value.is(Type::none) || (flatten_present(value, schema, learner) &&
                                    (!schema.is_single() || make_optional(flat_.back())));
}

bool Codec::flatten_present(const Value& value, const Schema& schema, Packing* learner) {
    if (schema.kind == Kind::wide) {
        const bool fits = value.is_number() &&
                          !(value.is(Type::boolean) && packing_->rules.strict) &&
                          integer_of(value).bit_length() < limbs * limb_bits;
        append_limbs(flat_, fits ? integer_of(value).to_int128() : 0);
        return fits;
    }
    if (schema.is_scalar()) {
        flat_.push_back(value.word());
        return value.is(Type::boolean) ? schema.kind == Kind::boolean || !packing_->rules.strict
                                       : value.is(Type::integer) && schema.kind == Kind::number;
    }
    if (value.is(Type::text) && (schema.kind == Kind::text ||
                                 (schema.kind == Kind::letter && text_of(value).size() == 1))) {
        if (schema.kind == Kind::text) {
            flat_.push_back(std::ssize(text_of(value)));
        }
        for (const char32_t letter : text_of(value)) {
            if (learner != nullptr && learner->rank_of(letter) < 0) {
                learner->letters += letter;
            }
            flat_.push_back((learner != nullptr ? *learner : *packing_).rank_of(letter));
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
        if (!flatten(items[i], schema.items[schema.kind == Kind::record ? i : 0], learner)) {
            return false;
        }
    }
    if (value.is_set()) {
        shorten_set(schema, flat_, start);
    }
    return true;
}

Value Codec::rebuild_set(const Schema& schema, std::int64_t word, const std::int64_t*& flat) {
    Value set = make_table(heap_, Type::frozenset);
    for (auto mask = static_cast<std::uint64_t>(word); word > 0 && mask != 0; mask &= mask - 1) {
        const int bit = std::countr_zero(mask);
        set.as<Table>().set(schema.has_pairs() ? make_sequence(heap_, Type::tuple,
                                                               {Value::integer(bit / mask_columns),
                                                                Value::integer(bit % mask_columns)})
                                               : Value::integer(bit),
                            Value());
    }
    for (std::int64_t i = 0; i < -word; ++i) {
        set.as<Table>().set(rebuild(schema.items[0], flat), Value());
    }
    return set;
}

Value Codec::rebuild(const Schema& schema, const std::int64_t*& flat) {
    if (schema.optional && *flat == 0) {
        ++flat;
        return Value::none();
    }
    flat += schema.optional && !schema.is_single() ? 1 : 0;
    if (schema.kind == Kind::wide) {
        return make_integer(heap_, Integer::from_int128(take_limbs(flat)));
    }
    std::int64_t word = schema.kind == Kind::record ? std::ssize(schema.items) : *flat++;
    word -= schema.optional && schema.is_single() && word > 0 ? 1 : 0;
    if (schema.is_scalar()) {
        return schema.kind == Kind::boolean ? Value::boolean(word != 0) : Value::integer(word);
    }
    if (schema.kind == Kind::letter) {
        return make_text(heap_, std::u32string(1, packing_->letter_of(word)));
    }
    if (schema.kind == Kind::text) {
        Value text = make_text(heap_, U"");
        for (std::int64_t i = 0; i < word; ++i) {
            text.as<Text>().characters += packing_->letter_of(*flat++);
        }
        return text;
    }
    if (schema.kind == Kind::set) {
        return rebuild_set(schema, word, flat);
    }
    Value tuple(Type::tuple, heap_.create<Sequence>(static_cast<std::size_t>(word)));
    for (std::size_t i = 0; i < items_of(tuple).size(); ++i) {
        items_of(tuple)[i] = rebuild(schema.items[schema.kind == Kind::record ? i : 0], flat);
    }
    return tuple;
}

Position Codec::outsider() {
    pack_bytes(bytes_, words_);
    words_.resize(words_.size() + (words_.size() == packing_->box.width() ? 1 : 0));
    if (++misses_ % spacing_ == 0 && may_refit_) {
        if (samples_.size() == most_samples || sampled_words_ > most_sampled_words) {
            std::erase_if(samples_, [is_odd = false](const auto& /*sample*/) mutable {
                return is_odd = !is_odd;
            });
            sampled_words_ /= 2;
            spacing_ *= 2;
        }
        samples_.push_back(words_);
        sampled_words_ += words_.size();
    }
    return words_;
}

Position Codec::words_of(Flat flat) {
    if (packing_->box.pack(flat, words_)) {
        return words_;
    }
    heap_.budget().tick(std::ssize(flat) / 16);
    bytes_.assign(1, flat_form);
    append_varint(bytes_, flat.size());
    for (const std::int64_t word : flat) {
        append_varint(bytes_, zigzag(word));
    }
    return outsider();
}

Position Codec::words_of(const Value& position) {
    flat_.clear();
    if (flatten(position, schema(), nullptr)) {
        return words_of(flat_);
    }
    bytes_.assign(1, free_form);
    append_frozen(bytes_, position);
    return outsider();
}

const std::int64_t* Codec::flat_of_outsider(Position position) {
    std::string_view bytes = bytes_of(position).substr(1);
    if (bytes_of(position)[0] != flat_form) {
        return nullptr;
    }
    flat_.resize(take_varint(bytes));
    std::ranges::generate(flat_, [&] { return unzigzag(take_varint(bytes)); });
    return flat_.data();
}

Value Codec::value_of(Position position) {
    if (const std::int64_t* flat = flat_of(position)) {
        return rebuild(schema(), flat);
    }
    std::string_view bytes = bytes_of(position).substr(1);
    return take_frozen(heap_, bytes);
}

bool Codec::refit(std::span<const Value> positions, bool expected) {
    // The latest positions are the likeliest to be typical. A start position often is not.
    Packing next = *packing_;
    Schema merged = schema();
    std::size_t misfits = 0;
    for (const bool afresh : {false, true}) {
        if (afresh &&
            (2 * misfits <= positions.size() || (!expected && std::cmp_less(4 * misfits, work_)))) {
            break;
        }
        merged = afresh ? Schema() : merged;
        for (auto position = positions.rbegin(); position != positions.rend(); ++position) {
            const std::optional<Schema> own = next.rules.of(*position);
            std::optional<Schema> both = own ? next.rules.merge(merged, *own) : std::nullopt;
            misfits += own && !both ? 1U : 0U;
            merged = std::move(both).value_or(merged);
        }
    }
    const bool retyped = merged != schema();
    if (retyped) {
        next.schema = std::make_shared<Schema>(std::move(merged));
        extent_ = Extent();
    }
    bool any = false;
    for (const Value& position : positions) {
        heap_.budget().tick();
        flat_.clear();
        if (flatten(position, *next.schema, &next)) {
            extent_.see(*next.schema, flat_, expected);
            any = true;
        }
    }
    next.box = any || retyped ? extent_.box() : next.box;
    if (!retyped && next.box == packing_->box &&
        (next.letters == packing_->letters || next.box.width() == 0)) {
        return false;
    }
    for (char32_t letter = 0; letter < Packing::plain_letters; ++letter) {
        next.plain_ranks[letter] = next.rank_of(letter);
    }
    packing_ = std::make_shared<Packing>(std::move(next));
    samples_.clear();
    sampled_words_ = outsiders_ = 0;
    spacing_ = 1;
    wasted_ += std::exchange(work_, 0);
    allowance_ = first_allowance;
    misses_ = -allowance_;
    most_outsiders_ = few_outsiders;
    return true;
}

bool Codec::expect(std::span<const Value> positions) {
    const bool refitted = refit(positions, true);
    wasted_ = 0;  // the work so far answered other questions
    return refitted;
}

void Codec::consider_refit(Position expanded) {
    const std::uint64_t tolerance = wasted_ + work_ < little_work ? 64 : 8;
    const bool crowded = misses_ > work_ || std::cmp_greater(tolerance * outsiders_, work_);
    if (may_refit_ && crowded && (wasted_ < trifling_work || 2 * work_ >= wasted_)) {
        std::set<std::vector<Word>> distinct;
        std::vector<Value> samples;
        for (const std::vector<Word>& sample : samples_) {
            if (distinct.insert(sample).second) {
                samples.push_back(value_of(sample));
            }
        }
        if (expanded.size() != packing_->box.width()) {
            samples.push_back(value_of(expanded));
        }
        if (refit(samples, false)) {
            ++refits_;
            throw Renumbered();
        }
    }
    allowance_ = std::min(2 * allowance_ + work_, std::int64_t{1} << 60);
    misses_ = -allowance_;
    most_outsiders_ = 2 * outsiders_ + few_outsiders;
}

}  // namespace bouton::rules
