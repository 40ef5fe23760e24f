#include "bouton/rules/translator/layout.hpp"

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t most_fixed_digits = 200;
constexpr std::string_view outsider = tr_later("a position outside the box");

using Kind = Schema::Kind;

Shape shape_of(const Schema& schema) {
    constexpr std::array forms{Form::never, Form::boolean,   Form::integer,
                               Form::text,  Form::integer,   Form::text,
                               Form::tuple, Form::frozenset, Form::record};
    Shape shape{.form = forms[static_cast<std::size_t>(schema.kind)]};
    std::ranges::transform(schema.items, std::back_inserter(shape.items), shape_of);
    const Shape none{.form = Form::none};
    if (!schema.optional) {
        return shape;
    }
    return shape.is(Form::never) ? none : Shape{.form = Form::choice, .items = {none, shape}};
}

/// Steps past the digits of a schema, for as long as their meaning is fixed.
bool has_fixed_digits(const Schema& schema, bool is_wide, const Digit*& next) {
    const auto has_them = [&](const Schema& item) { return has_fixed_digits(item, is_wide, next); };
    if (schema.optional ? is_wide || !schema.is_single() : schema.kind == Kind::nothing) {
        return false;
    }
    if (schema.kind == Kind::record) {
        return std::ranges::all_of(schema.items, has_them);
    }
    if (next->radix == 0) {
        return false;
    }
    const Digit& digit = *next++;
    if (schema.kind == Kind::set) {
        return digit.least >= 0 && !is_wide && (schema.has_numbers() || schema.has_pairs());
    }
    const Schema word{.kind = Kind::number};
    const bool is_row = schema.kind >= Kind::text;
    const std::int64_t items = is_row ? digit.least : schema.kind == Kind::wide ? limbs - 1 : 0;
    for (std::int64_t i = 0; i < items; ++i) {
        if (!has_them(schema.kind == Kind::sequence ? schema.items[0] : word)) {
            return false;
        }
    }
    return !is_row || digit.radix == 1;
}

bool is_rigid(const Packing& packing, bool is_wide) {
    const Digit* const first = packing.box.digits();
    const Digit* next = first;
    return packing.box.width() > 0 && has_fixed_digits(*packing.schema, is_wide, next) &&
           next->radix == 0 && std::cmp_less_equal(next - first, most_fixed_digits) &&
           std::ranges::all_of(packing.letters,
                               [](char32_t letter) { return letter < Packing::plain_letters; });
}

/// The schema of the items of a text or a sequence. That of a character is the text's own.
const Schema& item_of(const Schema& row) { return row.kind == Kind::text ? row : row.items[0]; }

/// Flow::store(), at the start of the function. Requires no choice.
CWord steady_word(Flow& flow, const Term& term) {
    if (flow.is_wide() && term.shape.is_number()) {
        return flow.steady(fmt::format("boxed(x, {})", term.word()));
    }
    return term.word();
}

}  // namespace

std::string digit_text(CWord word, const Schema& schema) {
    std::string text = schema.kind == Kind::nothing ? "NIL" : word.text();
    if (schema.kind == Kind::text) {
        return fmt::format("rank(x, {})", word);
    }
    if (schema.kind == Kind::letter) {
        text = fmt::format("({0} != NIL && N({0}) == 1 ? rank(x, P({0})[0]) : NIL)", word);
    }
    return schema.optional ? fmt::format("({} == NIL ? 0 : optional({}))", word, text) : text;
}

Layout::Layout(Flow& flow, const Packing& packing)
    : flow_(flow),
      packing_(packing),
      is_fixed_(flow.is_tuned() && is_rigid(packing, flow.is_wide())) {}

std::vector<Term> Layout::fields(std::size_t count) {
    const Schema& schema = *packing_.schema;
    const bool is_record = schema.kind == Schema::Kind::record;
    if (flow_.shapes.may_hold_none(shape_of(schema))) {
        flow_.note_nil();
    }
    std::vector<Term> terms;
    for (const Schema& field : is_record ? std::span(schema.items) : std::span(&schema, 1)) {
        terms.push_back(is_fixed_
                            ? unpack(field)
                            : flow_.load(flow_.let("fields[{}]", terms.size()), shape_of(field)));
    }
    return is_record && count == 1 ? std::vector{Term::of(Form::record, terms)} : terms;
}

CWord Layout::unpack_digit() {
    const Digit& digit = packing_.box.digits()[next_++];
    const CWord least{.value = digit.least};
    if (digit.radix == 1) {
        return least;
    }
    const CWord word = flow_.steady(fmt::format("(I)((unsigned long)fields[{}] / {}u % {}u) + {}",
                                                digit.word, digit.stride, digit.radix, least));
    if (const Int128 most = Int128{digit.least} + digit.radix - 1; most <= INT64_MAX) {
        flow_.known.intervals[word] = {.least = digit.least,
                                       .most = static_cast<std::int64_t>(most)};
    }
    return word;
}

/// Gives the word that the value has in a Row, and its shape.
CWord Layout::unpack_word(const Schema& schema, Shape& shape) {
    if (schema.kind == Kind::record) {
        shape = {.form = Form::record, .items = std::vector<Shape>(schema.items.size())};
        std::vector<CWord> words(schema.items.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            words[i] = unpack_word(schema.items[i], shape.items[i]);
        }
        return flow_.steady(fmt::format("view(x, (I *){}, {}, {})", flow_.steady_array(words),
                                        words.size(), flow_.rows_of(shape)));
    }
    if (!schema.optional && schema.kind != Kind::letter) {
        const Term term = unpack(schema);
        shape = term.shape;
        return steady_word(flow_, term);
    }
    shape = shape_of(schema);
    const CWord digit = unpack_digit();
    std::string text = schema.optional ? fmt::format("{0} - ({0} > 0)", digit) : digit.text();
    if (schema.kind == Kind::letter) {
        (schema.optional ? shape.items[1] : shape).length = 1;
        text = fmt::format("(I)(x->letters + ({}))", text);
    }
    return flow_.steady(schema.optional ? fmt::format("{} == 0 ? NIL : {}", digit, text) : text);
}

Term Layout::unpack_set(const Schema& schema) {
    Knowledge& known = flow_.known;
    const CWord mask = unpack_digit();
    const CWord row =
        flow_.steady(fmt::format("{}(x, {})", schema.has_pairs() ? "pairs" : "members", mask));
    known.masks_are_of_pairs = known.masks_are_of_pairs.value_or(schema.has_pairs());
    if (known.masks_are_of_pairs == schema.has_pairs()) {
        known.masks[row] = mask;
    }
    Shape shape = shape_of(schema);
    shape.items[0].length = schema.has_pairs() ? Length(2) : Length();
    return {.shape = shape, .words = {row}};
}

Term Layout::unpack(const Schema& schema) {
    Shape shape = shape_of(schema);
    if (schema.optional || schema.kind == Kind::letter) {
        const CWord word = unpack_word(schema, shape);
        return flow_.load(word, shape);
    }
    if (schema.kind == Kind::record) {
        return Term::of(Form::record,
                        mapped(schema.items, [&](const Schema& item) { return unpack(item); }));
    }
    if (schema.kind == Kind::set) {
        return unpack_set(schema);
    }
    CWord first = unpack_digit();
    for (int limb = 1; schema.kind == Kind::wide && limb < limbs; ++limb) {
        first =
            flow_.steady(fmt::format("(V)((U){} << {} | {})", first, limb_bits, unpack_digit()));
    }
    if (schema.kind < Kind::text) {
        return {.shape = shape, .words = {first}};
    }
    Shape common;
    std::vector<CWord> words;
    while (std::ssize(words) < first.value) {
        Shape item;
        words.push_back(schema.kind == Kind::text
                            ? flow_.steady(fmt::format("x->letters[{}].p[0]", unpack_digit()))
                            : unpack_word(schema.items[0], item));
        common = flow_.shapes.join(common, item);
        flow_.known.cells.insert(words.back());
    }
    return Rows(flow_).steady_row(shape.form, common, words);
}

std::string Layout::Sums::misfit() const {
    std::vector<std::string> tests;
    for (const auto& [radix, some] : offsets) {
        const std::string test = fmt::format(" >= {}u", radix);
        tests.push_back(std::has_single_bit(radix)
                            ? fmt::format("({}){}", fmt::join(some, " | "), test)
                            : fmt::format("{}{}", fmt::join(some, test + " || "), test));
    }
    return fmt::format("{}", fmt::join(tests, " || "));
}

void Layout::add_digit(CWord word, Sums& sums) {
    const Digit& digit = packing_.box.digits()[sums.digits++];
    const std::string offset = fmt::format("(U)({} - {})", word, CWord{.value = digit.least});
    if (!word.is(digit.least)) {
        sums.words[digit.word] += fmt::format(" + {} * {}u", offset, digit.stride);
    }
    if (const Interval interval = flow_.known.interval(word);
        !interval.is_bounded() || interval.least < digit.least ||
        Int128{interval.most} - digit.least >= digit.radix) {
        sums.offsets[digit.radix].push_back(offset);
    }
}

/// The original is packed once for all moves. Each patch then adds the difference that it makes.
void Layout::add_draft(const Draft& draft, const Schema& schema, Sums& sums) {
    std::vector<CWord> flat = flow_.known.steady_rows[draft.original];
    const std::size_t first = sums.digits;
    Sums original{.digits = first, .words = std::vector<std::string>(sums.words.size())};
    for (CWord& word : flat) {
        word = schema.is_plain_number() ? word : flow_.steady(digit_text(word, schema));
        add_digit(word, original);
    }
    sums.digits = original.digits;
    if (!original.offsets.empty()) {
        flow_.give_up_if(flow_.steady(original.misfit()), outsider);
    }
    for (std::size_t i = 0; i < sums.words.size(); ++i) {
        sums.words[i] +=
            original.words[i].empty() ? "" : " + " + flow_.steady(original.words[i]).text();
    }
    const std::span<const Digit> digits(packing_.box.digits() + first, flat.size());
    std::vector<Draft::Patch> earlier;
    for (auto [index, item] : draft.patches) {
        item = schema.is_plain_number() ? item : flow_.let("{}", digit_text(item, schema));
        const bool is_known =
            !index.varies && std::cmp_less(static_cast<Word>(index.value), flat.size());
        const std::size_t at = is_known ? static_cast<std::size_t>(index.value) : 0;
        CWord old =
            is_known ? flat[at] : flow_.let("((I *){})[{}]", flow_.steady_array(flat), index);
        for (const Draft::Patch& patch : earlier) {
            old = flow_.let("{} == {} ? {} : {}", index, patch.index, patch.item, old);
        }
        earlier.push_back({index, item});
        const auto member = [&](auto Digit::* which, std::string_view name) {
            const bool is_common = std::ranges::all_of(
                digits, [&](const Digit& one) { return one.*which == digits[at].*which; });
            return is_known || is_common ? fmt::format("{}u", static_cast<Word>(digits[at].*which))
                                         : fmt::format("digits[{} + {}].{}", first, index, name);
        };
        flow_.give_up_if(fmt::format("(U){} - {} >= {}", item, member(&Digit::least, "least"),
                                     member(&Digit::radix, "radix")),
                         outsider);
        const CWord change =
            flow_.let("(U)({} - {}) * {}", item, old, member(&Digit::stride, "stride"));
        for (std::size_t i = digits.back().word; i <= digits.front().word; ++i) {
            sums.words[i] +=
                fmt::format(" + ({} == {} ? {} : 0)", member(&Digit::word, "word"), i, change);
        }
    }
}

void Layout::add_items(const Term& term, const Schema& schema, Sums& sums) {
    Rows rows(flow_);
    const CWord length{.value = packing_.box.digits()[sums.digits++].least};
    const CWord differs = compare_words(flow_, Operator::unequal, rows.length(term), length);
    flow_.give_up_if(differs, outsider);
    const Schema& item = item_of(schema);
    const bool has_words = term.shape.is_row() &&
                           (schema.kind == Kind::text || (item.is_single() && !flow_.is_wide()));
    if (has_words && length.value > 0 && !differs.is(1)) {
        if (const std::optional<Draft> draft = rows.draft_of(term, length.value)) {
            return add_draft(*draft, item, sums);
        }
    }
    for (CWord i; i.value < length.value; ++i.value) {
        if (has_words) {
            add_word(rows.word_at(term, i), item, sums);
        } else {
            add(rows.item_at(term, i), item, sums);
        }
    }
}

void Layout::add_word(CWord word, const Schema& schema, Sums& sums) {
    add_digit(schema.is_plain_number() ? word : flow_.let("{}", digit_text(word, schema)), sums);
}

void Layout::add(const Term& given, const Schema& schema, Sums& sums) {
    if (schema.optional) {
        return add_word(flow_.store(given), schema, sums);
    }
    const Term term = narrow(flow_, given);
    if (term.is(Form::none)) {
        flow_.refuse(outsider);
    }
    if (schema.is_single()) {
        add_word(term.word(), schema, sums);
    } else if (schema.kind == Kind::set) {
        add_digit(Rows(flow_).to_mask(term, schema.has_pairs()), sums);
    } else if (schema.kind == Kind::wide) {
        for (int limb = limbs - 1; limb >= 0; --limb) {
            add_digit(flow_.let("({})((V){} >> {})", limb == limbs - 1 ? "int" : "unsigned",
                                term.word(), limb * limb_bits),
                      sums);
        }
    } else if (schema.kind == Kind::record) {
        for (std::size_t i = 0; i < schema.items.size(); ++i) {
            add(term.part(i), schema.items[i], sums);
        }
    } else {
        add_items(term, schema, sums);
    }
}

std::vector<CWord> Layout::pack(const Term& position) {
    Sums sums{.words = std::vector<std::string>(packing_.box.width(), "0")};
    add(position, *packing_.schema, sums);
    if (!sums.offsets.empty()) {
        flow_.give_up_if(sums.misfit(), outsider);
    }
    return mapped(sums.words, [&](const std::string& sum) { return flow_.let("{}", sum); });
}

}  // namespace bouton::rules
