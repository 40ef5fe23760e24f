#include "bouton/rules/translator/layout.hpp"

#include <fmt/format.h>

#include "bouton/base/mapped.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t most_fixed_digits = 200;
constexpr std::string_view outsider = "a position outside the box";

Shape shape_of(const Schema& schema) {
    constexpr std::array forms{Form::never, Form::boolean,   Form::integer, Form::text,
                               Form::tuple, Form::frozenset, Form::record};
    Shape shape{.form = forms[static_cast<std::size_t>(schema.kind)]};
    std::ranges::transform(schema.items, std::back_inserter(shape.items), shape_of);
    return shape;
}

/// Steps past the digits of a schema, for as long as their meaning is fixed.
bool has_fixed_digits(const Schema& schema, const Digit*& next) {
    using Kind = Schema::Kind;
    if (schema.kind == Kind::record) {
        return std::ranges::all_of(
            schema.items, [&](const Schema& item) { return has_fixed_digits(item, next); });
    }
    if (next->radix == 0 || schema.kind == Kind::nothing) {
        return false;
    }
    const Digit& digit = *next++;
    if (schema.kind == Kind::set) {
        return digit.least >= 0 && schema.items[0].kind == Kind::number;
    }
    const Schema letter{.kind = Kind::number};
    for (std::int64_t i = 0; !schema.is_scalar() && i < digit.least; ++i) {
        if (!has_fixed_digits(schema.kind == Kind::text ? letter : schema.items[0], next)) {
            return false;
        }
    }
    return schema.is_scalar() || digit.radix == 1;
}

std::string rank_text(CWord letter) {
    return fmt::format("{0} < {1} ? x->ranks[{0}] : -1", letter, Packing::plain_letters);
}

/// Flow::store(), at the start of the function.
CWord steady_word(Flow& flow, const Term& term) {
    if (!term.is(Form::record)) {
        return term.word();
    }
    const auto words =
        mapped(term.parts(), [&](const Term& item) { return steady_word(flow, item); });
    return flow.steady(fmt::format("view(x, (I *){}, {}, {})", flow.steady_array(words),
                                   words.size(), boxed_items(term.shape)));
}

}  // namespace

bool is_rigid(const Packing& packing) {
    const Digit* const first = packing.box.digits();
    const Digit* next = first;
    return packing.box.width() > 0 && has_fixed_digits(*packing.schema, next) && next->radix == 0 &&
           std::cmp_less_equal(next - first, most_fixed_digits) &&
           std::ranges::all_of(packing.letters,
                               [](char32_t letter) { return letter < Packing::plain_letters; });
}

std::vector<Term> Layout::fields(std::size_t count) {
    const Schema& schema = *packing_.schema;
    const bool is_record = schema.kind == Schema::Kind::record;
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
    const CWord word = flow_.steady(fmt::format("(I)((U)fields[{}] / {}u % {}u) + {}", digit.word,
                                                digit.stride, digit.radix, least));
    if (const Int128 most = Int128{digit.least} + digit.radix - 1; most <= INT64_MAX) {
        flow_.known.intervals[word] = {.least = digit.least,
                                       .most = static_cast<std::int64_t>(most)};
    }
    return word;
}

Term Layout::unpack(const Schema& schema) {
    using Kind = Schema::Kind;
    if (schema.kind == Kind::record) {
        return Term::of(Form::record,
                        mapped(schema.items, [&](const Schema& item) { return unpack(item); }));
    }
    const CWord first = unpack_digit();
    if (schema.is_scalar() || schema.kind == Kind::set) {
        return {.shape = shape_of(schema),
                .words = {schema.is_scalar() ? first
                                             : flow_.steady(fmt::format("members(x, {})", first))}};
    }
    Shape common;
    std::vector<CWord> words;
    while (std::ssize(words) < first.value) {
        if (schema.kind == Kind::text) {
            words.push_back(flow_.steady(fmt::format("x->letters[{}]", unpack_digit())));
        } else {
            const Term item = unpack(schema.items[0]);
            common = flow_.shapes.join(common, item.shape);
            words.push_back(steady_word(flow_, item));
        }
        flow_.known.cells.insert(words.back());
    }
    return Rows(flow_).steady_row(shape_of(schema).form, common, words);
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
        interval.least < digit.least || Int128{interval.most} - digit.least >= digit.radix) {
        sums.offsets[digit.radix].push_back(offset);
    }
}

/// The original is packed once for all moves. Each patch then adds the difference that it makes.
void Layout::add_draft(const Draft& draft, bool is_text, Sums& sums) {
    std::vector<CWord> flat = flow_.known.steady_rows[draft.original];
    const std::size_t first = sums.digits;
    Sums original{.digits = first, .words = std::vector<std::string>(sums.words.size())};
    for (CWord& word : flat) {
        word = is_text ? flow_.steady(rank_text(word)) : word;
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
        item = is_text ? flow_.let("{}", rank_text(item)) : item;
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

void Layout::add(const Term& term, const Schema& schema, Sums& sums) {
    using Kind = Schema::Kind;
    Rows rows(flow_);
    if (schema.is_scalar() || schema.kind == Kind::set) {
        return add_digit(schema.is_scalar() ? term.word() : flow_.let("mask_of({})", term.word()),
                         sums);
    }
    CWord length{.value = std::ssize(schema.items)};
    if (schema.kind != Kind::record) {
        length.value = packing_.box.digits()[sums.digits++].least;
        const CWord differs = compare_words(flow_, Operator::unequal, rows.length(term), length);
        flow_.give_up_if(differs, outsider);
        const bool is_plain = term.shape.is_row() && length.value > 0 && !differs.is(1) &&
                              (schema.kind == Kind::text || schema.items[0].is_scalar());
        if (const auto draft = is_plain ? rows.draft_of(term, length.value) : std::nullopt) {
            return add_draft(*draft, schema.kind == Kind::text, sums);
        }
    }
    for (CWord i; i.value < length.value; ++i.value) {
        if (schema.kind == Kind::text) {
            add_digit(flow_.let("{}", rank_text(rows.word_at(term, i))), sums);
        } else {
            add(rows.item_at(term, i),
                schema.items[schema.kind == Kind::record ? static_cast<std::size_t>(i.value) : 0],
                sums);
        }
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
