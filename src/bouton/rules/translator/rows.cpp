#include "bouton/rules/translator/rows.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/subscripts.hpp"
#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::int64_t first_capacity = 16;
constexpr std::size_t most_pieces = 8;
constexpr std::int64_t longest_repetition = std::int64_t{1} << 32;

bool is_known(const Term& bound) {
    return bound.is(Form::none) || (bound.shape.is_number() && !bound.word().varies);
}

/// Requires small constants, and a step that is not 0.
std::int64_t steps_in(const Term& range) {
    const std::int64_t step = range.words[2].value;
    const std::int64_t distance = range.words[1].value - range.words[0].value;
    return std::max<std::int64_t>(0, (distance + step - (step > 0 ? 1 : -1)) / step);
}

CWord size_of(Flow& flow, const std::vector<Piece>& pieces) {
    CWord size;
    for (const Piece& piece : pieces) {
        size = plus(flow, size, piece.count.value_or(CWord{.value = 1}));
    }
    return size;
}

}  // namespace

CWord plus(Flow& flow, CWord a, CWord b) {
    if (!a.varies && !b.varies) {
        return {.value = a.value + b.value};
    }
    return a.is(0) ? b : flow.let("{} + {}", a, b);
}

Shape with_length(Flow& flow, Shape row, Length length) {
    length = flow.is_tuned() ? length : Length();
    if (row.is_mutable()) {
        flow.shapes.allow_length(row, length);
    } else if (!row.is_set()) {
        row.length = length;
    }
    return row;
}

Term Rows::storable(const Term& term) {
    Term narrowed = narrow_deeply(flow_, term);
    if (!narrowed.shape.is_storable()) {
        flow_.refuse(mixture);
    }
    return narrowed;
}

Shape Rows::shape_for(Form form, const Shape& item, Length length) {
    if (!item.is_storable()) {
        flow_.refuse(mixture);
    }
    if (item.weight() > 4 * longest_record) {
        throw TooLong();
    }
    Shape shape{.form = form};
    if (shape.is_mutable()) {
        shape.site = flow_.site();
        flow_.shapes.widen(shape, item);
    } else if (form != Form::text) {
        shape.items = {item};
    }
    return with_length(flow_, shape, length);
}

std::int64_t Rows::rows_in(const Shape& row) {
    return !row.is(Form::text) && flow_.is_address(flow_.shapes.item_of(row)) ? -1 : 0;
}

Term Rows::made(const Shape& shape, CWord row) {
    flow_.note_allocation(row);
    return {.shape = shape, .words = {row}, .fresh = shape.is_mutable()};
}

Term Rows::empty(Form form) {
    const Shape shape = shape_for(form, {});
    return made(shape, flow_.let("row(x, 0, {}, {})", first_capacity, rows_in(shape)));
}

Term Rows::steady_row(Form form, const Shape& item, std::span<const CWord> words) {
    const CWord address = flow_.steady_array(words);
    const Shape shape = shape_for(form, item, std::ssize(words));
    const CWord row = flow_.steady(
        fmt::format("view(x, (I *){}, {}, {})", address, words.size(), rows_in(shape)));
    flow_.known.pieces[row] = {{address, CWord{.value = std::ssize(words)}}};
    flow_.known.steady_rows[row] = {words.begin(), words.end()};
    return {.shape = shape, .words = {row}};
}

Term Rows::tuple_of(const std::vector<Term>& items) {
    if (items.size() <= longest_record) {
        return Term::of(Form::record, items);
    }
    return recast(gathered([&](const Term& list) {
                      std::ranges::for_each(items, [&](const Term& one) { append(list, one); });
                  }),
                  Form::tuple);
}

Term Rows::as_row(const Term& term) {
    if (term.shape.is_row()) {
        return term;
    }
    if (!term.is(Form::record)) {
        flow_.refuse(tr_later("this use of a range, a dict or a generator"));
    }
    const Term record = storable(term);
    Shape item;
    for (const Shape& one : record.shape.items) {
        item = flow_.shapes.join(item, one);
    }
    return flow_.convert(record, shape_for(Form::tuple, item, flow_.length_of(record)));
}

std::vector<Piece> Rows::pieces_of(const Term& term) {
    std::vector<Piece> pieces;
    if (term.is(Form::record)) {
        for (const Term& item : storable(term).parts()) {
            pieces.push_back({.first = flow_.store(item)});
        }
        return pieces;
    }
    const auto known = flow_.known.pieces.find(term.word());
    return known != flow_.known.pieces.end()
               ? known->second
               : std::vector<Piece>{{flow_.let("(I)P({})", term.word()), length(term)}};
}

/// The address of a row's items, in C.
std::string Rows::items_of(const Term& row) {
    const auto known = flow_.known.pieces.find(row.word());
    const bool is_view =
        known != flow_.known.pieces.end() && known->second.size() == 1 && known->second[0].count;
    return is_view ? fmt::format("((I *){})", known->second[0].first)
                   : fmt::format("P({})", row.word());
}

Term Rows::joined(const Shape& shape, const std::vector<Piece>& pieces) {
    std::string size = "0";
    std::string filling;
    const CWord row = flow_.variable();
    for (const Piece& piece : pieces) {
        filling += piece.count ? fmt::format(" copy(P({}) + {}, (I *){}, {});", row, size,
                                             piece.first, *piece.count)
                               : fmt::format(" P({})[{}] = {};", row, size, piece.first);
        size += fmt::format(" + {}", piece.count.value_or(CWord{.value = 1}));
    }
    flow_.line("{0} = row(x, {1}, {1}, {2});{3} {4}", row, size, rows_in(shape), filling,
               flow_.spend(size));
    flow_.note_filling(row);
    if (!shape.is_mutable() && pieces.size() <= most_pieces) {
        flow_.known.pieces[row] = pieces;
    }
    return made(shape, row);
}

/// As in `board[:i] + (stone,) + board[i + 1:]`.
std::optional<Draft> Rows::draft_of(const Term& row, std::int64_t length) {
    const auto found = flow_.known.pieces.find(row.word());
    if (found == flow_.known.pieces.end() || found->second.size() < 2) {
        const std::optional<Draft> draft = flow_.known.draft_of(row.word());
        return draft && std::ssize(flow_.known.steady_rows[draft->original]) == length
                   ? draft
                   : std::nullopt;
    }
    const std::vector<Piece>& pieces = found->second;
    Draft draft{.original = pieces.front().start_of};
    if (!draft.original.varies || draft.original != pieces.back().end_of ||
        std::ssize(flow_.known.steady_rows[draft.original]) != length) {
        return std::nullopt;
    }
    for (const Piece& piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
        const CWord count = piece.count.value_or(CWord{.value = 1});
        if (count.varies || std::cmp_greater(count.value, most_pieces)) {
            return std::nullopt;
        }
        for (std::int64_t i = 0; i < count.value; ++i) {
            const CWord index =
                plus(flow_, *pieces.front().count, {.value = std::ssize(draft.patches)});
            draft.patches.push_back(
                {index, piece.count ? flow_.let("((I *){})[{}]", piece.first, i) : piece.first});
        }
    }
    return draft;
}

Term Rows::rebuilt(const Term& term) {
    if (!term.is(Form::record)) {
        return term.shape.is_row() && flow_.known.pieces.contains(term.word())
                   ? joined(term.shape, pieces_of(term))
                   : term;
    }
    std::vector<Term> items = term.parts();
    std::ranges::transform(items, items.begin(), [&](const Term& item) { return rebuilt(item); });
    return Term::of(Form::record, items);
}

Term Rows::view(const Term& row, CWord first, CWord count, bool reaches_end) {
    const CWord address = flow_.let("(I)({} + {})", items_of(row), first);
    const CWord part = flow_.let("view(x, (I *){}, {}, {})", address, count, rows_in(row.shape));
    const bool is_steady = flow_.known.steady_rows.contains(row.word());
    flow_.known.pieces[part] = {{.first = address,
                                 .count = count,
                                 .start_of = is_steady && first.is(0) ? row.word() : CWord(),
                                 .end_of = is_steady && reaches_end ? row.word() : CWord()}};
    return made(with_length(flow_, row.shape, as_length(count)), part);
}

Term Rows::copy_of(const Term& row, Form form, CWord first, CWord count) {
    Term copy = joined(shape_for(form, flow_.shapes.item_of(row.shape), as_length(count)),
                       {{flow_.let("(I)({} + {})", items_of(row), first), count}});
    flow_.known.pieces.erase(copy.word());  // the original may change, or the copy be sorted
    if (const std::optional<Draft> draft = flow_.known.draft_of(row.word());
        draft && first.is(0) && count.is(std::ssize(flow_.known.steady_rows[draft->original]))) {
        flow_.known.drafts[copy.word()] = *draft;
    }
    return copy;
}

/// Requires no text.
Term Rows::recast(const Term& term, Form form) {
    const Shape wanted{.form = form};
    if (const auto mask = wanted.is_set() ? known_mask(term) : std::nullopt) {
        return from_mask(form, *mask);
    }
    const Term row = as_row(term);
    const bool sorts = wanted.is_set() && !row.shape.is_set();
    const Shape item = flow_.shapes.item_of(row.shape);
    Term result;
    if (row.fresh || term.is(Form::record) ||
        (!row.shape.is_mutable() && !wanted.is_mutable() && !sorts)) {
        result = {.shape = shape_for(form, item, flow_.length_of(row)),
                  .words = row.words,
                  .fresh = wanted.is_mutable()};
        if (wanted.is_mutable()) {
            flow_.line("R({})->rows = {};", row.word(), rows_in(result.shape));
            flow_.note_change(row.word());
        }
    } else {
        result = copy_of(row, form, {}, length(row));
    }
    if (sorts) {
        require_comparable(item, item, Shapes::Use::key);
        flow_.known.drafts.erase(result.word());
        flow_.line("ASK(unique, {}, 0, 0, 0);", result.word());
    }
    return result;
}

CWord Rows::length(const Term& term) {
    if (const Length length = flow_.length_of(term)) {
        return {.value = *length};
    }
    if (term.is(Form::range)) {
        if (term.words[2].is(1)) {
            return extreme_word(flow_, Operator::greater,
                                calculate(flow_, Operator::subtract, term.words[1], term.words[0]),
                                {});
        }
        if (term.words[2].is(-1)) {
            return extreme_word(flow_, Operator::greater,
                                calculate(flow_, Operator::subtract, term.words[0], term.words[1]),
                                {});
        }
        const CWord back = calculate(flow_, Operator::subtract, term.words[0], term.words[1]);
        const CWord count = calculate(flow_, Operator::subtract, {},
                                      calculate(flow_, Operator::divide, back, term.words[2]));
        return extreme_word(flow_, Operator::greater, count, {});
    }
    if (!term.shape.is_boxed()) {
        flow_.refuse(tr_later("the len() of a view"));
    }
    flow_.note_look(term);
    if (const std::optional<CWord> mask = known_mask(term)) {
        return flow_.let("ones({})", *mask);
    }
    const auto known = flow_.known.pieces.find(term.word());
    return known == flow_.known.pieces.end() ? flow_.let("N({})", term.word())
                                             : size_of(flow_, known->second);
}

CWord Rows::checked_index(const Term& term, CWord index) {
    const CWord size = length(term);
    if (!index.varies && !size.varies) {
        if (index.value < -size.value || index.value >= size.value) {
            flow_.fail();
        }
        return {.value = index.value < 0 ? index.value + size.value : index.value};
    }
    const Interval interval = flow_.known.interval(index);
    if (!size.varies && interval.is_within(0, size.value - 1)) {
        return index;
    }
    const CWord at =
        interval.least < 0 ? flow_.let("RARE({0} < 0) ? {0} + {1} : {0}", index, size) : index;
    flow_.give_up_if(fmt::format("(U){} >= (U){}", at, size), tr_later("an index out of range"));
    return at;
}

Term Rows::item(const Term& term, CWord index) {
    if (!term.shape.is_between(Form::text, Form::range) || term.shape.is_set()) {
        flow_.fail();
    }
    return item_at(term, checked_index(term, index));
}

std::pair<std::string, Shape> Rows::spill(const Term& record) {
    Shape item;
    for (const Shape& one : record.shape.items) {
        item = flow_.shapes.join(item, one);
    }
    const std::string array = flow_.array(item.width() * record.shape.items.size(), true);
    std::size_t next = 0;
    for (const Term& one : record.parts()) {
        for (const CWord word : flow_.convert(one, item).words) {
            flow_.line("{}[{}] = {};", array, next++, word);
        }
    }
    return {array, item};
}

Term Rows::from_array(const std::pair<std::string, Shape>& array, CWord index) {
    Term item{.shape = array.second};
    if (item.is(Form::never)) {
        flow_.fail();
    }
    while (item.words.size() < item.shape.width()) {
        item.words.push_back(flow_.let("{}[{} * {} + {}]", array.first, index, item.shape.width(),
                                       item.words.size()));
    }
    return item;
}

Term Rows::item_at(const Term& term, CWord index) {
    if (term.is(Form::record) && !index.varies) {
        if (index.value < 0 || index.value >= length(term).value) {
            flow_.fail();
        }
        return term.part(static_cast<std::size_t>(index.value));
    }
    switch (term.shape.form) {
        case Form::record: return from_array(spill(term), index);
        case Form::range:
            return Term::of(Form::integer,
                            calculate(flow_, Operator::add, term.words[0],
                                      calculate(flow_, Operator::multiply, term.words[2], index)));
        case Form::text: return view(term, index, {.value = 1});
        default: return flow_.load(word_at(term, index), flow_.shapes.item_of(term.shape));
    }
}

CWord Rows::word_at(const Term& row, CWord index) {
    if (!index.varies && flow_.known.images.contains(row.word())) {
        return flow_.word_in(row.word(), index.value, rows_in(row.shape) != 0);
    }
    if (const std::optional<Draft> draft = flow_.known.draft_of(row.word());
        draft && draft->patches.empty() && !index.varies) {
        const std::vector<CWord>& items = flow_.known.steady_rows[draft->original];
        if (index.value >= 0 && index.value < std::ssize(items)) {
            return items[static_cast<std::size_t>(index.value)];
        }
    }
    const auto pieces = flow_.known.pieces.find(row.word());
    if (!index.varies && pieces != flow_.known.pieces.end()) {
        std::int64_t rest = index.value;
        for (const Piece& piece : pieces->second) {
            const CWord count = piece.count.value_or(CWord{.value = 1});
            if (count.varies) {
                break;
            }
            if (rest < count.value) {
                return piece.count ? flow_.let("((I *){})[{}]", piece.first, rest) : piece.first;
            }
            rest -= count.value;
        }
    }
    return flow_.let("{}[{}]", items_of(row), index);
}

std::pair<CWord, CWord> Rows::span_of(const Term& row, std::span<const Term> bounds) {
    if (!bounds[2].is(Form::none)) {
        flow_.refuse(tr_later("a change to a slice with a step"));
    }
    const CWord size = length(row);
    const auto bound = [&](std::size_t i, CWord usual) {
        if (bounds[i].is(Form::none)) {
            return usual;
        }
        const CWord at = number_of(flow_, bounds[i]);
        if (at.varies || size.varies) {
            return flow_.let("clamp({}, {})", at, size);
        }
        return CWord{.value = std::clamp<std::int64_t>(
                         at.value < 0 ? at.value + size.value : at.value, 0, size.value)};
    };
    const CWord first = bound(0, {});
    const CWord last = bound(1, size);
    return {first, first.is(0) || last == size
                       ? last
                       : extreme_word(flow_, Operator::greater, last, first)};
}

Term Rows::slice(const Term& term, std::span<const Term> bounds) {
    const auto bound = [&](std::size_t i, std::int64_t usual) {
        return bounds[i].is(Form::none) ? CWord{.value = usual} : number_of(flow_, bounds[i]);
    };
    if (term.shape.is_set() || term.is(Form::deque) || bound(2, 1).is(0)) {
        flow_.fail();
    }
    const Length size = flow_.length_of(term);
    const bool is_picked =
        term.is(Form::record) || (size && *size <= counted_capacity && !bounds[2].is(Form::none));
    if (is_picked && std::ranges::all_of(bounds, is_known)) {
        const auto given = [&](std::size_t i) {
            return bounds[i].is(Form::none)
                       ? std::nullopt
                       : std::optional(index_of(Value::integer(bounds[i].word().value)));
        };
        const SliceIndices picked =
            SliceIndices::of(*size, given(0), given(1), given(2).value_or(1));
        if (!term.is(Form::record)) {
            std::vector<Piece> pieces;
            pieces.reserve(static_cast<std::size_t>(picked.count));
            for (std::int64_t i = 0; i < picked.count; ++i) {
                pieces.push_back({word_at(term, {.value = static_cast<std::int64_t>(picked[i])})});
            }
            return joined(
                shape_for(term.shape.form, flow_.shapes.item_of(term.shape), picked.count), pieces);
        }
        std::vector<Term> items;
        items.reserve(static_cast<std::size_t>(picked.count));
        for (std::int64_t i = 0; i < picked.count; ++i) {
            items.push_back(term.part(picked[i]));
        }
        return Term::of(Form::record, items);
    }
    const Term row = as_row(term);
    if (!bounds[2].is(Form::none)) {
        for (std::size_t i = 0; i < 3; ++i) {
            flow_.give_up_if(
                fmt::format("{} == {}", bound(i, 1), CWord{.value = i < 2 ? no_bound : 0}),
                tr_later("a slice with an odd bound"));
        }
        const Shape shape = shape_for(row.shape.form, flow_.shapes.item_of(row.shape));
        const CWord part = flow_.let("ASK(slice, {}, {}, {}, {})", row.word(), bound(0, no_bound),
                                     bound(1, no_bound), bound(2, 1));
        flow_.line("R({})->rows = {};", part, rows_in(shape));
        return made(shape, part);
    }
    const auto [first, last] = span_of(row, bounds);
    const CWord count = first.varies || last.varies ? flow_.let("{} - {}", last, first)
                                                    : CWord{.value = last.value - first.value};
    return row.is(Form::list) ? copy_of(row, Form::list, first, count)
                              : view(row, first, count, bounds[1].is(Form::none));
}

void Rows::count_through(const Term& range, const Consumer& consume) {
    const CWord stop = range.words[1];
    const CWord step = range.words[2];
    const auto is_small = [](CWord word) {
        return !word.varies && word.value >= -full_fuel && word.value <= full_fuel;
    };
    const Length rounds =
        std::ranges::all_of(range.words, is_small) && !step.is(0) ? steps_in(range) : Length();
    if (flow_.unroll(rounds, [&](CWord index) { consume(item_at(range, index)); })) {
        return;
    }
    const CWord next = flow_.let("{}", range.words[0]);
    flow_.loop(
        [&](Site done) {
            flow_.jump_if(
                step.varies
                    ? flow_.let("{2} > 0 ? {0} < {1} : {0} > {1}", next, stop, step)
                    : compare_words(flow_, step.value > 0 ? Operator::less : Operator::greater,
                                    next, stop),
                false, done);
            const CWord counter = flow_.let("{}", next);
            if (!step.varies) {
                const Interval from = flow_.known.interval(range.words[0]);
                const Interval to = flow_.known.interval(stop);
                flow_.known.intervals[counter] =
                    step.value > 0
                        ? Interval{from.least,
                                   std::max(from.least, to.most - (to.most > INT64_MIN ? 1 : 0))}
                        : Interval{std::min(from.most, to.least), from.most};
            }
            consume(Term::of(Form::integer, counter));
            if (flow_.is_reachable() && (step.is(1) || step.is(-1))) {
                flow_.line("{} += {};", next, step);
            } else if (flow_.is_reachable()) {
                flow_.line("{} = {};", next, calculate(flow_, Operator::add, next, step));
            }
        },
        rounds ? std::optional(CWord{.value = *rounds}) : std::nullopt);
}

void Rows::for_each(const Term& term, const Consumer& consume) {
    if (term.is(Form::range)) {
        return count_through(term, consume);
    }
    const auto& items = term.shape.items;
    const auto is_like_first = [&](const Shape& one) {
        return one.form == items[0].form && one.form < Form::function;
    };
    if (term.is(Form::record) &&
        (items.size() <= 1 || !std::ranges::all_of(items, is_like_first))) {
        for (const Term& one : term.parts()) {
            flow_.guarded([&] { consume(one); });
        }
        return;
    }
    if (flow_.unroll(flow_.length_of(term), [&](CWord index) { consume(item_at(term, index)); })) {
        return;
    }
    const auto array = term.is(Form::record) ? std::optional(spill(term)) : std::nullopt;
    const CWord size = length(term);
    // As in bytecode, a loop gets the elements that a set had when it began.
    const bool may_change =
        term.is(Form::set) && !term.fresh && !flow_.shapes.is_constant(term.shape);
    const Term source = may_change ? copy_of(term, Form::tuple, {}, size) : term;
    const CWord index = flow_.let("0");
    flow_.loop(
        [&](Site done) {
            if (term.is(Form::set) || term.is(Form::deque)) {
                flow_.give_up_if(fmt::format("{} != N({})", size, term.word()),
                                 tr_later("a container that changes during a loop over it"));
            }
            flow_.jump_if(compare_words(flow_, Operator::less, index,
                                        term.is(Form::list) ? length(term) : size),
                          false, done);
            consume(array ? from_array(*array, index) : item_at(source, index));
            flow_.line("{}++;", index);
        },
        term.is(Form::list) && size.varies ? std::nullopt : std::optional(size));
}

Term Rows::concatenate(const Term& a, const Term& b) {
    if (a.is(Form::record) && b.is(Form::record) &&
        a.shape.items.size() + b.shape.items.size() <= longest_record) {
        std::vector<Term> items = a.parts();
        std::ranges::copy(b.parts(), std::back_inserter(items));
        return Term::of(Form::record, items);
    }
    if (!(a.shape.is_tuple() && b.shape.is_tuple()) &&
        (a.shape.form != b.shape.form || !a.shape.is_row() || a.shape.is_set())) {
        flow_.refuse(tr_later("'+' on these types"));
    }
    const Shape left = as_row(a).shape;
    const Shape right = as_row(b).shape;
    std::vector<Piece> pieces = pieces_of(a);
    std::ranges::copy(pieces_of(b), std::back_inserter(pieces));
    return joined(
        shape_for(left.form,
                  flow_.shapes.join(flow_.shapes.item_of(left), flow_.shapes.item_of(right)),
                  as_length(size_of(flow_, pieces))),
        pieces);
}

Term Rows::repeat(const Term& term, CWord count) {
    if (term.shape.is_set()) {
        flow_.fail();
    }
    const Term row = as_row(term);
    const CWord size = length(row);
    const CWord total = calculate(flow_, Operator::multiply, size,
                                  extreme_word(flow_, Operator::greater, count, {}));
    flow_.give_up_if(compare_words(flow_, Operator::greater, total, {.value = longest_repetition}),
                     tr_later("a very long sequence"));
    const Shape shape = shape_for(row.shape.form, flow_.shapes.item_of(row.shape),
                                  total.value <= longest_repetition ? as_length(total) : Length());
    const CWord result = flow_.let("row(x, {0}, {0}, {1})", total, rows_in(shape));
    flow_.line("for (long i = 0; i < {0}; i += {1}) copy(P({2}) + i, P({3}), {1}); {4}", total,
               size, result, row.word(), flow_.spend(total.text()));
    flow_.note_filling(result);
    return made(shape, result);
}

Term Rows::combine(Operator op, const Term& a, const Term& b, bool in_place) {
    const Shape item =
        flow_.shapes.join(flow_.shapes.item_of(a.shape), flow_.shapes.item_of(b.shape));
    require_comparable(item, item, Shapes::Use::key);
    Term result;
    if (const auto masks = masks_of(a, b)) {
        const auto [left, right] = *masks;
        result = from_mask(a.shape.form,
                           op == Operator::subtract
                               ? calculate(flow_, Operator::bit_xor, left,
                                           calculate(flow_, Operator::bit_and, left, right))
                               : calculate(flow_, op, left, right));
    } else {
        const Shape shape = shape_for(a.shape.form, item);
        result = made(shape, flow_.let("ASK(combine, {}, {}, {}, {})", a.word(), b.word(),
                                       static_cast<int>(op), rows_in(shape)));
    }
    if (!in_place || !a.is(Form::set)) {
        return result;
    }
    splice(a, {}, length(a), &result);
    return a;
}

}  // namespace bouton::rules
