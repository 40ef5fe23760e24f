// What Rows does with the sets that tuned code holds as bitmasks, like those of the position.
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/rows.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::string_view maskless = tr_later("a set that is no mask");

bool is_member(const Shape& item, bool of_pairs) {
    const auto is_integer = [](const Shape& shape) { return shape.is(Form::integer); };
    return of_pairs ? item.is_tuple() && std::ranges::all_of(item.items, is_integer)
                    : is_integer(item);
}

/// Negative if there is none.
std::int64_t mask_of_image(const Row& set, bool of_pairs) {
    std::int64_t mask = 0;
    for (const std::int64_t item : set) {
        if (of_pairs) {
            const Row& pair = row_at(item);
            mask |= pair.size == 2 ? mask_for(pair.items[0], pair.items[1]) : -1;
        } else {
            mask |= mask_for(item);
        }
    }
    return mask;
}

}  // namespace

std::optional<CWord> Rows::known_mask(const Term& set) {
    const Knowledge& known = flow_.known;
    if (!set.shape.is_set() || !known.masks_are_of_pairs ||
        !is_member(flow_.shapes.item_of(set.shape), *known.masks_are_of_pairs)) {
        return std::nullopt;
    }
    if (const auto image = known.images.find(set.word()); image != known.images.end()) {
        const CWord mask{.value = mask_of_image(*image->second, *known.masks_are_of_pairs)};
        return mask.value >= 0 ? std::optional(mask) : std::nullopt;
    }
    if (const auto found = known.masks.find(set.word()); found != known.masks.end()) {
        return found->second;
    }
    const auto draft = known.drafts.find(set.word());
    return draft != known.drafts.end() ? draft->second.mask : std::nullopt;
}

CWord Rows::to_mask(const Term& set, bool of_pairs) {
    const std::optional<CWord> mask =
        flow_.known.masks_are_of_pairs == of_pairs ? known_mask(set) : std::nullopt;
    return mask ? *mask : flow_.let("mask_of_{}({})", of_pairs ? "pairs" : "members", set.word());
}

Term Rows::from_mask(Form form, CWord mask) {
    const bool of_pairs = flow_.known.masks_are_of_pairs.value_or(false);
    const Shape integer{.form = Form::integer};
    const CWord row = flow_.let("{}(x, {})", of_pairs ? "pairs" : "members", mask);
    if (form == Form::set) {
        flow_.known.drafts[row] = {.mask = mask};
    } else {
        flow_.known.masks[row] = mask;
    }
    return made(shape_for(form, of_pairs ? shape_for(Form::tuple, integer, 2) : integer), row);
}

/// The mask of a set of just this item. It is negative if there is none.
std::optional<CWord> Rows::bit_of(const Term& item) {
    const std::optional<bool> of_pairs = flow_.known.masks_are_of_pairs;
    if (!of_pairs || !is_member(item.shape, *of_pairs) ||
        (*of_pairs && flow_.length_of(item) != 2)) {
        return std::nullopt;
    }
    if (!*of_pairs) {
        return item.word().varies ? flow_.let("bit({})", item.word())
                                  : CWord{.value = mask_for(item.word().value)};
    }
    const CWord row = item_at(item, {}).word();
    const CWord column = item_at(item, {.value = 1}).word();
    return row.varies || column.varies ? flow_.let("pair_bit({}, {})", row, column)
                                       : CWord{.value = mask_for(row.value, column.value)};
}

std::optional<Term> Rows::masked_set(const std::vector<Term>& items) {
    CWord mask;
    for (const Term& item : items) {
        const std::optional<CWord> bit = bit_of(item);
        if (!bit || (!bit->varies && bit->value < 0)) {
            return std::nullopt;
        }
        mask = calculate(flow_, Operator::bit_or, mask, *bit);
    }
    flow_.give_up_if(compare_words(flow_, Operator::less, mask, {}), maskless);
    return items.empty() ? std::nullopt : std::optional(from_mask(Form::set, mask));
}

std::optional<CWord> Rows::masked_search(const Term& container, const Term& item) {
    const std::optional<CWord> mask = known_mask(container);
    const std::optional<CWord> bit = mask ? bit_of(item) : std::nullopt;
    if (!bit || (!bit->varies && bit->value < 0)) {
        return bit ? std::optional(CWord()) : std::nullopt;
    }
    return compare_words(flow_, Operator::unequal, calculate(flow_, Operator::bit_and, *mask, *bit),
                         {});
}

std::optional<std::pair<CWord, CWord>> Rows::masks_of(const Term& a, const Term& b) {
    const bool of_pairs = flow_.known.masks_are_of_pairs.value_or(false);
    const auto may_be_mask = [&](const Term& set) {
        return set.shape.is_set() && is_member(flow_.shapes.item_of(set.shape), of_pairs) &&
               (!flow_.known.images.contains(set.word()) || known_mask(set));
    };
    if ((!known_mask(a) && !known_mask(b)) || !may_be_mask(a) || !may_be_mask(b)) {
        return std::nullopt;
    }
    const auto checked = [&](const Term& set) {
        const CWord mask = to_mask(set, of_pairs);
        flow_.give_up_if(known_mask(set) ? CWord() : compare_words(flow_, Operator::less, mask, {}),
                         maskless);
        return mask;
    };
    const CWord left = checked(a);
    return std::pair(left, checked(b));
}

}  // namespace bouton::rules
