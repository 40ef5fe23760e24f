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
    return digit.radix == 1 ? least
                            : flow_.let("(I)((U)fields[{}] / {}u % {}u) + {}", digit.word,
                                        digit.stride, digit.radix, least);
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
                .words = {schema.is_scalar() ? first : flow_.let("members(x, {})", first)}};
    }
    Shape common;
    std::vector<CWord> words;
    while (std::ssize(words) < first.value) {
        if (schema.kind == Kind::text) {
            words.push_back(flow_.let("x->letters[{}]", unpack_digit()));
        } else {
            const Term item = unpack(schema.items[0]);
            common = flow_.shapes.join(common, item.shape);
            words.push_back(flow_.store(item));
        }
    }
    return Rows(flow_).lasting_row(shape_of(schema).form, common, words);
}

void Layout::flatten(const Term& term, const Schema& schema, std::vector<CWord>& flat) {
    using Kind = Schema::Kind;
    Rows rows(flow_);
    if (schema.is_scalar() || schema.kind == Kind::set) {
        flat.push_back(schema.is_scalar() ? term.word() : flow_.let("mask_of({})", term.word()));
        return;
    }
    CWord length{.value = std::ssize(schema.items)};
    if (schema.kind != Kind::record) {
        length.value = packing_.box.digits()[flat.size()].least;
        flow_.give_up_if(compare_words(flow_, Operator::unequal, rows.length(term), length),
                         outsider);
        flat.push_back(length);
    }
    for (CWord i; i.value < length.value; ++i.value) {
        if (schema.kind == Kind::text) {
            flat.push_back(flow_.let("{0} < {1} ? x->ranks[{0}] : -1", rows.word_at(term, i),
                                     Packing::plain_letters));
        } else {
            flatten(
                rows.item_at(term, i),
                schema.items[schema.kind == Kind::record ? static_cast<std::size_t>(i.value) : 0],
                flat);
        }
    }
}

std::vector<CWord> Layout::pack(const Term& position) {
    std::vector<CWord> flat;
    flatten(position, *packing_.schema, flat);
    std::vector<std::string> sums(packing_.box.width(), "0");
    std::map<std::uint64_t, std::vector<std::string>> offsets;  // by radix
    for (std::size_t i = 0; i < flat.size(); ++i) {
        const Digit& digit = packing_.box.digits()[i];
        if (digit.radix > 1 || !flat[i].is(digit.least)) {
            const std::string offset =
                fmt::format("(U)({} - {})", flat[i], CWord{.value = digit.least});
            sums[digit.word] += fmt::format(" + {} * {}u", offset, digit.stride);
            offsets[digit.radix].push_back(offset);
        }
    }
    for (const auto& [radix, some] : offsets) {
        const std::string test = fmt::format(" >= {}u", radix);
        flow_.give_up_if(std::has_single_bit(radix)
                             ? fmt::format("({}){}", fmt::join(some, " | "), test)
                             : fmt::format("{}{}", fmt::join(some, test + " || "), test),
                         outsider);
    }
    return mapped(sums, [&](const std::string& sum) { return flow_.let("{}", sum); });
}

}  // namespace bouton::rules
