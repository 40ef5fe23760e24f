// Translates what the rules say of a position, other than its moves, into the words of a Reply.
//
// Native code gives up on a value of the wrong type, and bytecode then explains it.
#pragma once

#include "bouton/rules/translator/flow.hpp"

namespace bouton::rules {

void reply_with_result(Flow& flow, const Term& result, bool scoring);
void reply_with_order(Flow& flow, const Term& order);
void reply_with_bounds(Flow& flow, const Term& bounds, bool scoring);
/// Replies with 1 if the move is WIN, and else goes on. Returns whether it may be.
bool reply_if_winning(Flow& flow, const Term& move);

}  // namespace bouton::rules
