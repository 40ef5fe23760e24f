#include "bouton/rules/native/runtime.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/reals.hpp"
#include "bouton/rules/machine/subscripts.hpp"

namespace bouton::rules {

namespace {

using I = std::int64_t;

constexpr I batch_words = 256;
constexpr I marked_batch_words = 6;
constexpr I row_words = sizeof(Row) / sizeof(I);
constexpr I first_chunk = 1 << 12;
constexpr I largest_chunk = I{1} << 56;

}  // namespace

struct Runtime::Outlet : Sink {
    Outlet(Moves& its_reader, Word* words, Budget& its_budget)
        : Sink{.first = words}, reader(its_reader), budget(its_budget) {
        open();
    }

    /// Under a marking, only options that have to be searched are sent, and those soon.
    void open() {
        reader.offer_marking(marking);
        next = first;
        limit =
            first + (marking.keys > 0
                         ? marked_batch_words
                         : static_cast<I>(std::clamp<std::size_t>(reader.batch(), 8, batch_words)));
    }

    /// Keeps a position that is not one small word, and returns the word that stands in for it.
    Word stand_in_for(Position position) {
        Words& kept = unpacked ? *unpacked : unpacked.emplace(&budget);
        const Word stand_in = Tag::of(Tag::position, kept.size(), stands_in);
        append_position(kept, position);
        return stand_in;
    }

    bool hand_over() {
        return unpacked ? hand_over_rewritten() : reader.add_written({first, next});
    }

    [[gnu::noinline]] bool hand_over_rewritten() {
        Words rewritten(&budget);
        rewritten.reserve(static_cast<std::size_t>(next - first) + unpacked->size());
        for (const Word* at = first; at != next;) {
            copy_item(at, rewritten);
        }
        return reader.add_written(rewritten);
    }

    void copy_item(const Word*& at, Words& rewritten) const {
        const Word word = *at++;
        const Word* const end = at + (Tag::is_tag(word) ? Tag::length(word) : 0);
        if (Tag::is_tag(word) && Tag::detail(word) == stands_in) {
            const Word* kept = &(*unpacked)[Tag::length(word)];
            append_position(rewritten, take_position(kept));
        } else if (Tag::is_tag(word) && Tag::kind(word) == Tag::sum) {
            const std::size_t start = rewritten.size();
            for (rewritten.push_back(0); at != end;) {
                copy_item(at, rewritten);
            }
            rewritten[start] = Tag::of(Tag::sum, rewritten.size() - start - 1);
        } else {
            rewritten.insert(rewritten.end(), std::exchange(at, end) - 1, end);
        }
    }

    static constexpr Word stands_in = 16;

    Moves& reader;
    Budget& budget;
    std::optional<Words> unpacked;
};

/// Each is described in abi.hpp.
struct Runtime::Services {
    static Outlet& outlet_at(I word) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return static_cast<Outlet&>(*reinterpret_cast<Sink*>(word));
    }

    static I grow(Runtime& host, I words, I /*b*/, I /*c*/, I /*d*/) {
        auto& chunks = host.chunks_;
        const auto length = [](const Pages& chunk) {
            return static_cast<I>(chunk.size() / sizeof(I));
        };
        auto next = std::ranges::find(
            chunks, host.end, [&](const Pages& chunk) { return chunk.as<I>() + length(chunk); });
        next = std::find_if(next == chunks.end() ? chunks.begin() : next + 1, chunks.end(),
                            [&](const Pages& chunk) { return length(chunk) >= words; });
        if (next == chunks.end()) {
            const I size = std::min(
                largest_chunk,
                std::max(words, chunks.empty() ? first_chunk : length(chunks.back()) / 2 * 3));
            next = chunks.emplace(next, host.budget_, static_cast<std::size_t>(size) * sizeof(I));
        }
        host.top = next->as<I>();
        host.end = host.top + length(*next);
        return 0;
    }

    static I flush(Runtime& /*host*/, I sink, I /*b*/, I /*c*/, I /*d*/) {
        const bool more = outlet_at(sink).hand_over();
        outlet_at(sink).unpacked.reset();  // a pause may come between the parts of a sum
        outlet_at(sink).open();
        return more ? 1 : 0;
    }

    static I pause(Runtime& host, I sink, I /*b*/, I /*c*/, I /*d*/) {
        host.budget_.poll();
        const bool more = outlet_at(sink).hand_over() && outlet_at(sink).reader.flush();
        outlet_at(sink).open();
        return more ? 1 : 0;
    }

    static I poll(Runtime& host, I /*a*/, I /*b*/, I /*c*/, I /*d*/) {
        host.budget_.poll();
        return 0;
    }

    static I key(Runtime& host, I position, I sink, I /*c*/, I /*d*/) {
        host.flat_.clear();
        if (!host.flatten(host.codec_.schema(), position)) {
            return -1;
        }
        const Position words = host.codec_.words_of(host.flat_);
        const bool is_small = words.size() == 1 && host.codec_.packing()->box.is_small();
        return static_cast<I>(is_small ? words[0] : outlet_at(sink).stand_in_for(words));
    }

    static I recall(Runtime& host, I function, I arguments, I /*c*/, I /*d*/) {
        return host.memo_->recall({function, arguments});
    }

    static I remember(Runtime& host, I function, I arguments, I result, I /*d*/) {
        return host.memo_->remember({function, arguments}, result);
    }

    static I has_none(Runtime& host, I whole, I /*b*/, I /*c*/, I /*d*/) {
        const Row& row = row_at(whole);
        host.budget_.tick(1 + row.size / 16);
        for (I i = 0; i < row.size; ++i) {
            if (row.items[i] == nil ||
                (row.holds_row(i) && has_none(host, row.items[i], 0, 0, 0) != 0)) {
                return 1;
            }
        }
        return 0;
    }

    static I reserve(Runtime& host, I list, I size, I /*c*/, I /*d*/) {
        Row& row = row_at(list);
        if (size > row.capacity) {
            const I capacity = std::max(size, 2 * row.size + 4);
            I* const items = host.take(capacity);
            std::ranges::copy(row, items);
            row.items = items;
            row.capacity = capacity;
        }
        return 0;
    }

    static I order(Runtime& host, I a, I b, I /*c*/, I /*d*/) {
        return order_of(a, b, true, host.budget_);
    }

    static auto less(Runtime& host, const Row& row) {
        return [&budget = host.budget_, are_rows = row.rows != 0](I a, I b) {
            return are_rows ? order_of(a, b, true, budget) < 0 : a < b;
        };
    }

    static I search(Runtime& host, I set, I item, I /*c*/, I /*d*/) {
        const Row& row = row_at(set);
        const I at = std::ranges::lower_bound(row, item, less(host, row)) - row.items;
        return at < row.size && !less(host, row)(item, row.items[at]) ? at : ~at;
    }

    static I sort(Runtime& host, I list, I ranks, I falling, I /*d*/) {
        const Row& row = row_at(list);
        host.budget_.tick(row.size);
        if (ranks == 0 && row.rows == 0) {
            std::sort(row.begin(), row.end());
            std::reverse(row.begin(), falling != 0 ? row.end() : row.begin());
            return 0;
        }
        const Row& by = row_at(ranks != 0 ? ranks : list);
        const Row& order = host.make_row(row.size, 0);
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&](I i, I j) {
            const int sign = order_of(by.items[i], by.items[j], by.rows != 0, host.budget_);
            return sign == 0 ? i < j : (sign < 0) == (falling == 0);
        });
        std::ranges::transform(order, order.begin(), [&](I i) { return row.items[i]; });
        std::ranges::copy(order, row.begin());
        return 0;
    }

    static I unique(Runtime& host, I list, I /*b*/, I /*c*/, I /*d*/) {
        Row& row = row_at(list);
        sort(host, list, 0, 0, 0);
        row.size = std::unique(row.begin(), row.end(), std::not_fn(less(host, row))) - row.begin();
        return 0;
    }

    static I combine(Runtime& host, I left, I right, I op, I rows) {
        const Row& a = row_at(left);
        const Row& b = row_at(right);
        Row& both = host.make_row(a.size + b.size, rows);
        host.budget_.tick(both.size / 8);
        const auto before = less(host, both);
        I* end = nullptr;
        switch (static_cast<Operator>(op)) {
            case Operator::bit_or:
                end = std::ranges::set_union(a, b, both.items, before).out;
                break;
            case Operator::bit_and:
                end = std::ranges::set_intersection(a, b, both.items, before).out;
                break;
            case Operator::subtract:
                end = std::ranges::set_difference(a, b, both.items, before).out;
                break;
            default: end = std::ranges::set_symmetric_difference(a, b, both.items, before).out;
        }
        both.size = end - both.items;
        return word_of(&both);
    }

    /// `fresh` may be 0 for no items, and must not be the list itself.
    static I splice(Runtime& host, I list, I first, I last, I fresh) {
        Row& row = row_at(list);
        const I count = fresh != 0 ? row_at(fresh).size : 0;
        const I size = row.size - (last - first) + count;
        if (first == 0 && count == 0) {
            row = {.items = row.items + last,
                   .size = size,
                   .capacity = row.capacity - last,
                   .rows = row.rows};
            return 0;
        }
        host.budget_.tick((size - first) / 16);
        reserve(host, list, size, 0, 0);
        std::memmove(row.items + first + count, row.items + last,
                     static_cast<std::size_t>(row.size - last) * sizeof(I));
        if (count > 0) {
            std::ranges::copy(row_at(fresh), row.items + first);
        }
        row.size = size;
        return 0;
    }

    static I slice(Runtime& host, I whole, I lower, I upper, I step) {
        const auto bound = [](I word) {
            return word == no_bound ? std::nullopt : std::optional(index_of(Value::integer(word)));
        };
        const Row& row = row_at(whole);
        const SliceIndices picked =
            SliceIndices::of(row.size, bound(lower), bound(upper), index_of(Value::integer(step)));
        Row& part = host.make_row(picked.count, row.rows);
        host.budget_.tick(picked.count / 16);
        for (I i = 0; i < picked.count; ++i) {
            part.items[i] = row.items[picked[i]];
        }
        return word_of(&part);
    }

    static I find(Runtime& host, I text, I part, I start, I /*d*/) {
        const Row& whole = row_at(text);
        const Row& wanted = row_at(part);
        for (I at = start >= 0 ? start : std::max<I>(0, start + whole.size);
             at <= whole.size - wanted.size; ++at) {
            const I same = std::mismatch(wanted.begin(), wanted.end(), whole.items + at).first -
                           wanted.begin();
            if (same == wanted.size) {
                return at;
            }
            host.budget_.tick(1 + same / 16);
        }
        return -1;
    }

    static I digits(Runtime& host, I number, I base, I /*c*/, I /*d*/) {
        const std::string text = abs(Integer(number)).to_string(static_cast<unsigned>(base));
        Row& row = host.make_row(std::ssize(text), 0);
        std::ranges::copy(text, row.items);
        return word_of(&row);
    }

    static I real_operation(Runtime& /*host*/, I op, I a, I b, I /*d*/) {
        return std::bit_cast<I>(real_result(static_cast<Operator>(op), std::bit_cast<double>(a),
                                            std::bit_cast<double>(b)));
    }

    static I real_function(Runtime& /*host*/, I number, I argument, I /*c*/, I /*d*/) {
        return std::bit_cast<I>(real_function_result(static_cast<std::size_t>(number),
                                                     std::bit_cast<double>(argument)));
    }
};

Runtime::Runtime(Codec& codec, Budget& budget) : codec_(codec), budget_(budget) {
#define BOUTON_ENTER(name)                                               \
    +[](Context* host, I a, I b, I c, I d) {                             \
        return Services::name(static_cast<Runtime&>(*host), a, b, c, d); \
    },
    services = {BOUTON_SERVICES(BOUTON_ENTER)};
}

I* Runtime::take(I words) {
    if (end - top < words) {
        Services::grow(*this, words, 0, 0, 0);
    }
    return std::exchange(top, top + words);
}

Row& Runtime::make_row(I size, I rows) {
    I* const words = take(row_words + size);
    return *new (words)
        Row{.items = words + row_words, .size = size, .capacity = size, .rows = rows};
}

void Runtime::start(bool is_wide) {
    const Packing& packing = *codec_.packing();
    const Schema& schema = *packing.schema;
    digits = packing.box.digits();
    ranks = packing.plain_ranks.data();
    letter_codes_.assign(packing.letters.begin(), packing.letters.end());
    letter_rows_.clear();
    for (I& code : letter_codes_) {
        letter_rows_.push_back({.items = &code, .size = 1});
    }
    letters = letter_rows_.data();
    memo_.emplace(budget_);
    is_wide_ = is_wide;
    width_ = packing.box.width();
    is_flat_ = !is_wide && (schema.kind == Schema::Kind::record
                                ? std::ranges::all_of(schema.items, &Schema::is_plain_number)
                                : schema.is_plain_number());
    if (top == nullptr) {
        take(1);
    }
}

int Runtime::list(const NativeCode& code, Job job, Position position, Moves& out) {
    const Mark mark(*this);
    const I* const fields = fields_for(code, position);
    if (fields == nullptr) {
        return status::unfit;
    }
    Outlet outlet(out, reinterpret_cast<Word*>(take(batch_words + longest_move)), budget_);
    const int ended = code[job](this, static_cast<Sink*>(&outlet), fields);
    budget_.tick(1 + (ended == status::finished ? full_fuel - outlet.fuel : 0) / 8);
    return ended == status::finished && !outlet.hand_over() ? status::stopped : ended;
}

}  // namespace bouton::rules
