#include "bouton/rules/translator/replies.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/rows.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

void reply_with_score(Flow& flow, const Term& score, bool scoring, int first_word) {
    flow.dispatch(score, [&](const Term& one) {
        if (!one.is(Form::end) && !scoring) {
            flow.fail();
        }
        flow.line("reply[{}] = {};", first_word + (one.is(Form::end) ? 0 : 1),
                  one.is(Form::end) ? one.word() : number_of(flow, one));
        return Term();
    });
}

}  // namespace

void reply_with_result(Flow& flow, const Term& result, bool scoring) {
    reply_with_score(flow, result, scoring, 0);
}

void reply_with_order(Flow& flow, const Term& order) {
    flow.line("reply[0] = {};", number_of(flow, order));
}

void reply_with_bounds(Flow& flow, const Term& bounds, bool scoring) {
    flow.dispatch(bounds, [&](const Term& pair) {
        if (!pair.shape.is_tuple() && !pair.is(Form::list)) {
            flow.fail();
        }
        Rows rows(flow);
        flow.give_up_if(compare_words(flow, Operator::unequal, rows.length(pair), {.value = 2}),
                        tr_later("a fault"));
        for (const int side : {0, 1}) {
            reply_with_score(flow, rows.item_at(pair, {.value = side}), scoring, 2 * side);
        }
        return Term();
    });
}

bool reply_if_winning(Flow& flow, const Term& move) {
    bool may_win = false;
    flow.dispatch(move, [&](const Term& one) {
        if (one.shape.is_between(Form::score, Form::again)) {
            may_win = reply_if_winning(flow, one.part(1)) || may_win;
        } else if (one.is(Form::end) && (one.word().varies || one.word().value > 0)) {
            flow.line("if ({} > 0) {{ reply[0] = 1; REPLY }}", one.word());
            flow.note_goal();
            may_win = true;
        }
        return Term();
    });
    return may_win;
}

}  // namespace bouton::rules
