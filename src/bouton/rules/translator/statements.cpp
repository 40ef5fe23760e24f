// The Inliner's statements.
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

bool reads(const Node& node, const Variable& variable) {
    bool found = false;
    walk(node, [&](const Node& inner) { found = found || inner.variable == &variable; });
    return found;
}

bool is_named_twice(const Variable& variable) {
    int names = 0;
    if (variable.scope->function != nullptr) {
        walk(*variable.scope->function,
             [&](const Node& inner) { names += inner.variable == &variable ? 1 : 0; });
    }
    return names == 2;
}

/// Whether an expression has no effect, and each number in its value is a * counter + b.
bool is_linear(const Node& node, const Variable& counter) {
    const auto all_linear = [&](std::size_t first) {
        return std::ranges::all_of(std::span(node.kids).subspan(first),
                                   [&](const Node* kid) { return is_linear(*kid, counter); });
    };
    switch (node.syntax) {
        case Syntax::boolean:
        case Syntax::integer:
        case Syntax::name: return true;
        case Syntax::tuple: return all_linear(0);
        case Syntax::call:
            return node.kid(0).syntax == Syntax::name && node.kid(0).variable == nullptr &&
                   node.kid(0).name == "split" && all_linear(1);
        case Syntax::unary:
            return all_linear(0) && (node.ops[0] != Operator::logical_not || !reads(node, counter));
        case Syntax::subscript: return all_linear(0) && !reads(node, counter);
        case Syntax::binary: {
            // A tuple that is repeated is no record, and the consumer takes only records.
            const bool scales = node.ops[0] == Operator::multiply &&
                                !(reads(node.kid(0), counter) && reads(node.kid(1), counter));
            return all_linear(0) &&
                   (node.ops[0] <= Operator::subtract || scales || !reads(node, counter));
        }
        default: return false;
    }
}

}  // namespace

void Inliner::statements(const Block& block) {
    for (const Node* const node : block) {
        const Flow::At at(flow_, *node);
        flow_.guarded([&] { statement(*node); });
    }
}

void Inliner::statement(const Node& node) {
    switch (node.syntax) {
        case Syntax::expression: evaluate(node.kid(0)); break;
        case Syntax::assign: {
            Term value = evaluate(node.kid(0));
            value.fresh = false;
            std::for_each(node.kids.begin() + 1, node.kids.end(),
                          [&](const Node* target) { store(*target, value); });
            break;
        }
        case Syntax::augment: augment(node); break;
        case Syntax::erase:
            for (const Node* const item : node.kids) {
                const Term whole = value_of(item->kid(0));
                put(whole, index_of(*item), nullptr);
            }
            break;
        case Syntax::branch: branch(node); break;
        case Syntax::loop_while:
        case Syntax::loop_for: loop(node); break;
        case Syntax::loop_continue: flow_.jump(now_->loops.back().first); break;
        case Syntax::loop_break: flow_.jump(now_->loops.back().second); break;
        case Syntax::give_back: {
            const Term value = node.kids[0] != nullptr ? evaluate(node.kid(0)) : Term();
            flow_.set(now_->frame, now_->consume != nullptr ? Term() : value);
            flow_.jump(now_->frame);
            break;
        }
        case Syntax::yield: yield(node.kid(0)); break;
        case Syntax::collect: {
            const Term collector = now_->collectors.back();
            if (node.kids.size() == 1) {
                add_item(collector, evaluate(node.kid(0)));
            } else {
                call_method(collector, "_set",
                            {.plain = {evaluate(node.kid(0)), evaluate(node.kid(1))}});
            }
            break;
        }
        case Syntax::check: {
            const Site passed = flow_.site();
            jump_if(node.kid(0), true, passed);
            flow_.guarded([&] { flow_.fail(); });
            flow_.place(passed);
            break;
        }
        // Whatever would raise gives up, so only bytecode ever comes to a handler.
        case Syntax::attempt:
            statements(node.body);
            statements(node.otherwise);
            break;
        case Syntax::raise: flow_.fail();
        case Syntax::cleanup: flow_.refuse("'finally'");
        default: break;
    }
}

/// The consumer of moves is short for each kind of move, so it is written once for each branch.
void Inliner::yield(const Node& value) {
    if (value.syntax != Syntax::conditional || now_->runs == nullptr) {
        return (*now_->consume)(evaluate(value));
    }
    const Flow::At at(flow_, value);
    const Site otherwise = flow_.site();
    const Site done = flow_.site();
    jump_if(value.kid(0), false, otherwise);
    flow_.guarded([&] { yield(value.kid(1)); });
    flow_.jump(done);
    flow_.place(otherwise);
    flow_.guarded([&] { yield(value.kid(2)); });
    flow_.place(done);
}

void Inliner::store(const Node& target, const Term& value) {
    if (target.syntax == Syntax::subscript) {
        const Term whole = value_of(target.kid(0));
        put(whole, index_of(target), &value);
    } else if (target.syntax != Syntax::name) {
        store_each(target, narrow(value));
    } else if (const Site frame = target.variable->global ? 0 : frame_of(*target.variable);
               frame != 0) {
        flow_.set(flow_.site_of(frame, target.variable), value);
    } else {
        flow_.refuse(tr_later("a change to a variable that outlives the move"));
    }
}

std::vector<Term> Inliner::unpack(const Term& iterable, std::size_t count) {
    const Term row = iterable.shape.is_between(Form::text, Form::record)
                         ? iterable
                         : collect(iterable, Form::list);
    flow_.give_up_if(compare_words(flow_, Operator::unequal, rows_.length(row),
                                   {.value = static_cast<std::int64_t>(count)}),
                     tr_later("the wrong number of items to unpack"));
    std::vector<Term> items;
    while (items.size() < count) {
        items.push_back(rows_.item_at(row, {.value = std::ssize(items)}));
    }
    return items;
}

void Inliner::store_each(const Node& targets, const Term& value) {
    const std::int64_t count = std::ssize(targets.kids);
    const std::int64_t star =
        std::ranges::find(targets.kids, Syntax::starred, &Node::syntax) - targets.kids.begin();
    std::vector<Term> items;
    if (star == count) {
        items = unpack(value, targets.kids.size());
    } else {
        const Term row = value.shape.is_tuple() ? value : collect(value, Form::tuple);
        flow_.give_up_if(fmt::format("{} < {}", rows_.length(row), count - 1),
                         tr_later("the wrong number of items to unpack"));
        for (std::int64_t i = 0; i < count; ++i) {
            const std::array bounds{integer_term(i),
                                    i + 1 < count ? integer_term(i + 1 - count) : Term(), Term()};
            items.push_back(i == star ? rows_.recast(rows_.slice(row, bounds), Form::list)
                                      : rows_.item(row, {.value = i < star ? i : i - count}));
        }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        store(targets.kid(i).syntax == Syntax::starred ? targets.kid(i).kid(0) : targets.kid(i),
              items[i]);
    }
}

/// A null `value` deletes.
void Inliner::put(const Term& container, const std::vector<Term>& index, const Term* value) {
    if (container.is(Form::dict) && index.size() == 1 && value != nullptr) {
        call_method(container, "_set", {.plain = {index[0], *value}});
    } else if (!container.is(Form::list) && (!container.is(Form::deque) || index.size() > 1)) {
        flow_.refuse(tr_later("this change to a container"));
    } else if (index.size() > 1) {
        const std::optional<Term> fresh =
            value != nullptr ? std::optional(collect(narrow(*value), Form::tuple)) : std::nullopt;
        const auto [first, last] = rows_.span_of(container, index);
        rows_.splice(container, first, last, fresh ? &*fresh : nullptr);
    } else if (const CWord at = rows_.checked_index(container, number_of(flow_, index[0]));
               value != nullptr) {
        rows_.put(container, at, *value);
    } else {
        rows_.erase(container, at);
    }
}

void Inliner::augment(const Node& node) {
    const Node& target = node.kid(0);
    if (target.syntax == Syntax::name) {
        const Term old = evaluate(target);
        return store(target, binary(node.ops[0], old, evaluate(node.kid(1)), true));
    }
    const Term whole = value_of(target.kid(0));
    const std::vector<Term> index = index_of(target);
    const Term old = get(whole, index);
    const Term value = binary(node.ops[0], old, evaluate(node.kid(1)), true);
    put(whole, index, &value);
}

void Inliner::branch(const Node& node) {
    const Site otherwise = flow_.site();
    const Site done = flow_.site();
    jump_if(node.kid(0), false, otherwise);
    statements(node.body);
    if (!node.otherwise.empty()) {
        flow_.jump(done);
    }
    flow_.place(otherwise);
    statements(node.otherwise);
    flow_.place(done);
}

void Inliner::try_as_run(const Node& loop, const Term& range, Site done) {
    const CWord count = rows_.length(range);
    const Site one_by_one = flow_.site();
    bool is_usual = false;
    flow_.jump_if(count, false, one_by_one);
    flow_.guarded([&] {
        const auto yielded_at = [&](CWord index) {
            store(loop.kid(0), Term::of(Form::integer, flow_.let("{} + {} * {}", range.words[0],
                                                                 range.words[2], index)));
            return evaluate(loop.body[0]->kid(0));
        };
        const Term first = yielded_at({});
        is_usual = (*now_->runs)(first, yielded_at(flow_.let("{} - 1", count)), count, done);
    });
    flow_.place(one_by_one);
    flow_.require_reachable();
    flow_.is_cold = flow_.is_cold || is_usual;
}

void Inliner::loop(const Node& node) {
    const Site broken = flow_.site();
    const auto body = [&] {
        const Site next = flow_.site();
        now_->loops.emplace_back(next, broken);
        statements(node.body);
        now_->loops.pop_back();
        flow_.place(next);
    };
    if (node.syntax == Syntax::loop_while) {
        const auto round = [&](Site done) {
            jump_if(node.kid(0), false, done);
            body();
        };
        if (!flow_.unroll(round)) {
            flow_.loop(round);
        }
    } else {
        const Term iterable = value_of(node.kid(1));
        const Node* const yielded = node.body.size() == 1 && node.body[0]->syntax == Syntax::yield
                                        ? node.body[0]->kids[0]
                                        : nullptr;
        const bool is_plain =
            yielded != nullptr && node.kid(0).syntax == Syntax::name && node.otherwise.empty();
        if (is_plain && now_->runs != nullptr && iterable.is(Form::range) &&
            is_linear(*yielded, *node.kid(0).variable)) {
            try_as_run(node, iterable, broken);
        }
        // `yield from` hands its items straight on, and so it can hand on runs.
        const bool relays = is_plain && yielded->variable == node.kid(0).variable &&
                            yielded->syntax == Syntax::name && yielded->variable != nullptr &&
                            (yielded->name.starts_with('.') || is_named_twice(*yielded->variable));
        for_each(
            iterable,
            [&](const Term& item) {
                const Flow::At at(flow_, node);
                store(node.kid(0), item);
                body();
            },
            relays ? now_->runs : nullptr, relays);
    }
    statements(node.otherwise);
    flow_.place(broken);
}

}  // namespace bouton::rules
