// The comparisons and searches of Rows.
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/rows.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

using Use = Shapes::Use;

constexpr std::int64_t longest_inline_comparison = 16;

}  // namespace

void Rows::require_comparable(const Shape& a, const Shape& b, Use use) {
    if (!flow_.shapes.compare_in_memory(a, b, use)) {
        flow_.refuse(use == Use::key ? tr_later("a set or a dict with such keys")
                                     : tr_later("a comparison of such containers"));
    }
}

/// Python cannot put None in order. Requires a storable term.
void Rows::refuse_none(const Term& row) {
    if (flow_.shapes.may_hold_none(row.shape)) {
        flow_.give_up_if(fmt::format("ASK(has_none, {}, 0, 0, 0)", flow_.store(row)),
                         tr_later("None in what is put in order"));
    }
}

CWord Rows::equal(const Term& a, const Term& b) {
    if (a.is(Form::choice) || b.is(Form::choice)) {
        const bool left = a.is(Form::choice);
        return flow_.dispatch_word(left ? a : b,
                                   [&](const Term& one) { return equal(one, left ? b : a); });
    }
    if (std::min(a.shape.form, b.shape.form) == Form::real &&
        std::max(a.shape.form, b.shape.form) <= Form::number) {
        return compare_reals(flow_, Operator::equal, a, b);
    }
    const bool alike =
        a.shape.form == b.shape.form || (a.shape.is_number() && b.shape.is_number()) ||
        (a.shape.is_tuple() && b.shape.is_tuple()) || (a.shape.is_set() && b.shape.is_set());
    if (std::max(a.shape.form, b.shape.form) > (alike ? Form::record : Form::again)) {
        flow_.refuse(tr_later("'==' on these types"));
    }
    if (!alike || a.is(Form::none)) {
        return boolean_term(alike).word();
    }
    if (!a.shape.is_boxed()) {
        return compare_words(flow_, Operator::equal, a.word(), b.word());
    }
    if (a.is(Form::record) && b.is(Form::record)) {
        CWord all = boolean_term(a.shape.items.size() == b.shape.items.size()).word();
        for (std::size_t i = 0; !all.is(0) && i < a.shape.items.size(); ++i) {
            all = calculate(flow_, Operator::bit_and, all, equal(a.part(i), b.part(i)));
        }
        return all;
    }
    if (const auto masks = masks_of(a, b)) {
        return compare_words(flow_, Operator::equal, masks->first, masks->second);
    }
    const Term left = storable(a);
    const Term right = storable(b);
    require_comparable(left.shape, right.shape, Use::equality);
    if (rows_in(left.shape.is_row() ? left.shape : right.shape) != 0) {
        const CWord x = flow_.store(left);
        return flow_.let("ASK(order, {}, {}, 0, 0) == 0", x, flow_.store(right));
    }
    return same_items(left, right);
}

/// Requires rows or records of single words.
CWord Rows::same_items(const Term& a, const Term& b) {
    const Length left = flow_.length_of(a);
    const Length right = flow_.length_of(b);
    if (left && right && left != right) {
        return {};
    }
    const auto in_memory = [&](const Term& term) {
        return term.is(Form::record) ? Term::of(Form::tuple, flow_.store(term)) : term;
    };
    if (left && right && *left <= longest_inline_comparison) {
        const auto word = [&](const Term& term, std::int64_t i) {
            return term.is(Form::record) ? flow_.store(item_at(term, {.value = i}))
                                         : word_at(term, {.value = i});
        };
        CWord all{.value = 1};
        for (std::int64_t i = 0; i < *left; ++i) {
            const CWord first = word(a, i);
            const CWord holds = compare_words(flow_, Operator::equal, first, word(b, i));
            all = i == 0 ? holds : calculate(flow_, Operator::bit_and, all, holds);
        }
        return all;
    }
    const Term one = in_memory(a);
    const Term other = in_memory(b);
    const CWord size = length(one);
    const CWord other_size = length(other);
    flow_.line("{}", flow_.spend(size.text()));
    return flow_.let("{0} == {1} && same({2}, {3}, {4})", size, other_size, items_of(one),
                     items_of(other), size.varies ? other_size : size);
}

CWord Rows::ordered(Operator op, const Term& a, const Term& b) {
    if (a.shape.may_be_real() || b.shape.may_be_real()) {
        return flow_.dispatch_word(a, [&](const Term& x) {
            return flow_.dispatch_word(b, [&](const Term& y) {
                return x.is(Form::real) || y.is(Form::real) ? compare_reals(flow_, op, x, y)
                                                            : ordered(op, x, y);
            });
        });
    }
    const Term left = narrow_deeply(flow_, narrow(flow_, a));
    const Term right = narrow_deeply(flow_, narrow(flow_, b));
    if (left.shape.is_number() && right.shape.is_number()) {
        return compare_words(flow_, op, left.word(), right.word());
    }
    if (left.shape.is_set() && right.shape.is_set()) {
        const bool rising = op == Operator::less || op == Operator::at_most;
        const Term excess =
            combine(Operator::subtract, rising ? left : right, rising ? right : left, false);
        const CWord is_within = negation_of(flow_, truth_of(flow_, excess));
        if (op == Operator::at_most || op == Operator::at_least) {
            return is_within;
        }
        const CWord size = length(left);
        return calculate(flow_, Operator::bit_and, is_within,
                         compare_words(flow_, op, size, length(right)));
    }
    if (!left.shape.is_boxed() || !right.shape.is_boxed()) {
        flow_.fail();
    }
    require_comparable(storable(left).shape, storable(right).shape, Use::order);
    refuse_none(left);
    refuse_none(right);
    const Length size = flow_.length_of(left);
    if (left.shape.is_row() && right.shape.is_row() && rows_in(left.shape) == 0 && size &&
        size == flow_.length_of(right)) {
        flow_.line("{}", flow_.spend(std::to_string(*size)));
        return flow_.let("order({}, {}, {}) {} 0", items_of(left), items_of(right), *size,
                         spelling(op));
    }
    const CWord x = flow_.store(left);
    return flow_.let("ASK(order, {}, {}, 0, 0) {} 0", x, flow_.store(right), spelling(op));
}

CWord Rows::search(const Term& set, const Term& item) {
    const Term key = storable(item);
    require_comparable(key.shape, key.shape, Use::key);
    require_comparable(flow_.shapes.item_of(set.shape), key.shape, Use::key);
    return flow_.let("ASK(search, {}, {}, 0, 0)", set.word(), flow_.store(key));
}

}  // namespace bouton::rules
