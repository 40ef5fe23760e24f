// How the Inliner runs the body of a function, which may call itself or have a cache.
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr int deepest_inlining = 32;
constexpr int deepest_result = 8;
constexpr std::int64_t most_listed_items = 1 << 14;

bool may_change(const Shape& shape) {
    return shape.has(Form::list, Form::set) || shape.has(Form::function, Form::generator);
}

/// Values of shapes with the same signature are equal if they are equal in memory.
std::string signature_of(const Shape& shape) {
    std::string text = fmt::format("{}(", static_cast<int>(shape.form));
    for (const Shape& item : shape.items) {
        text += signature_of(item);
    }
    return text + ")";
}

}  // namespace

Term Inliner::run(Site callee, const std::vector<Term>& parameters, const Reader& reader) {
    const Callee known = callees_[static_cast<std::size_t>(callee)];
    const Node& function = *known.function;
    int depth = 0;
    for (const Activation* caller = now_; caller != nullptr; caller = caller->caller) {
        const Frame& frame = frames_.at(caller->frame);
        const bool is_again = function.place.line != 0 && frame.scope == function.scope;
        if (is_again && frame.callee.frame == known.frame &&
            frame.callee.constant.is_same(known.constant)) {
            return run_again(*caller, parameters, reader);
        }
        if (++depth > deepest_inlining) {
            flow_.refuse(tr_later("calls that are nested so deeply"));
        }
    }
    const Site frame = flow_.site_of(flow_.site(), &function);
    frames_[frame] = {.scope = function.scope, .callee = known};
    const auto set_parameters = [&] { enter(frame, parameters); };
    switch (recurrences_[frame]) {
        case Recurrence::none: set_parameters(); return run_body(frame, reader);
        case Recurrence::in_place:
            return flow_.recursive(frame, set_parameters, [&] {
                Term result = run_body(frame, reader);
                if (result.shape.has(Form::function, Form::generator)) {
                    flow_.refuse(tr_later("a recursion that returns a function or a generator"));
                }
                return result;
            });
        case Recurrence::listing: break;
    }
    rows_.for_each(flow_.recursive(flow_.site_of(frame, &recurrences_), set_parameters,
                                   [&] { return list_items(frame); }),
                   *reader.consume);
    return {};
}

void Inliner::enter(Site frame, const std::vector<Term>& parameters) {
    const Node& function = *frames_.at(frame).callee.function;
    if (recurrences_[frame] == Recurrence::listing &&
        (frames_.at(frame).callee.frame != 0 ||
         std::ranges::any_of(parameters, may_change, &Term::shape))) {
        flow_.refuse(
            tr_later("a generator that reads its own items, and shares a list or a variable"));
    }
    for (const Variable* const variable : function.scope->variables) {
        if (variable->doubtful) {
            flow_.set(flow_.site_of(frame, variable), {.shape = {.form = Form::unbound}});
        }
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        flow_.set(flow_.site_of(frame, function.kid(i).variable), parameters[i]);
    }
}

Term Inliner::run_body(Site frame, const Reader& reader) {
    const Node& function = *frames_.at(frame).callee.function;
    Activation activation{
        .caller = now_, .frame = frame, .consume = reader.consume, .runs = reader.runs};
    flow_.within(frame, [&] {
        const Resumed resumed(*this, &activation);
        statements(function.body);
        flow_.set(frame, {});
    });
    flow_.place(frame);
    for (const Variable* const variable : function.scope->variables) {
        if (!variable->captured) {
            flow_.forget(flow_.site_of(frame, variable));
        }
    }
    return flow_.take(frame);
}

/// Nothing that the generator shares can change, so nobody can tell that it ran early.
Term Inliner::list_items(Site frame) {
    Term list = rows_.empty(Form::list);
    const Consumer keep = [&](const Term& item) {
        const bool is_own = item.fresh && item.is(Form::list);
        if (may_change(is_own ? flow_.shapes.item_of(item.shape) : item.shape)) {
            flow_.refuse(
                tr_later("a generator that reads its own items, and shares a list or a variable"));
        }
        flow_.give_up_if(fmt::format("N({}) == {}", list.word(), most_listed_items),
                         tr_later("a generator that calls itself, with very many items"));
        rows_.append(list, item);
    };
    run_body(frame, {.consume = &keep});
    return list;
}

Term Inliner::run_again(const Activation& first, const std::vector<Term>& parameters,
                        const Reader& reader) {
    const bool is_in_place = reader.consume == nullptr || (reader.relays && now_ == &first);
    const Recurrence needed = is_in_place ? Recurrence::in_place : Recurrence::listing;
    recursive_.insert(frames_.at(first.frame).callee.function);
    if (recurrences_[first.frame] < needed) {
        recurrences_[first.frame] = needed;
        throw Rewrite();
    }
    const auto set_parameters = [&] { enter(first.frame, parameters); };
    if (recurrences_[first.frame] == Recurrence::in_place) {
        return flow_.recurse(first.frame, set_parameters);
    }
    rows_.for_each(flow_.recurse(flow_.site_of(first.frame, &recurrences_), set_parameters),
                   *reader.consume);
    return {};
}

/// The shape of a result that is kept in a cache, and so must not be changed.
Shape Inliner::sealed(const Shape& shape, int depth) {
    if (depth == deepest_result) {
        flow_.refuse(tr_later("a result that is nested so deeply, in a cache"));
    }
    Shape result = shape;
    std::ranges::transform(shape.items, result.items.begin(),
                           [&](const Shape& item) { return sealed(item, depth + 1); });
    if (shape.is_mutable()) {
        result.site = flow_.site_of(flow_.site(), &memos_);
        flow_.shapes.widen(result, sealed(flow_.shapes.item_of(shape), depth + 1));
        flow_.shapes.allow_length(result, {});
        flow_.shapes.make_constant(result);
    }
    return result;
}

Term Inliner::run_cached(Site callee, const std::vector<Term>& parameters) {
    const Node* const function = callees_[static_cast<std::size_t>(callee)].function;
    const Term key = narrow_deeply(flow_, Term::of(Form::record, parameters));
    const std::string signature =
        fmt::format("{} {} {}", callee, flow_.has_nil(), signature_of(key.shape));
    const std::size_t number = memos_.try_emplace(signature, memos_.size()).first->second;
    if (function->scope->is_generator || parameters.size() > longest_record ||
        number >= most_memos || !key.shape.is_storable() || may_change(key.shape)) {
        flow_.refuse(tr_later("this use of a function with a cache"));
    }
    const std::string call = fmt::format("(I)(memos + {}), {}", number, flow_.store(key));
    const CWord found = flow_.let("ASK(recall, {}, 0, 0)", call);
    std::optional<Shape> shape;
    const auto compute = [&] {
        const Term result =
            narrow_deeply(flow_, Term::of(Form::record, std::vector{run(callee, parameters, {})}));
        if (!result.shape.is_storable()) {
            flow_.refuse(tr_later("this result of a function with a cache"));
        }
        shape = sealed(result.shape, 0);
        const CWord row = flow_.store(result);
        const CWord kept = flow_.let("ASK(remember, {}, {}, 0)", call, row);
        if (recursive_.contains(function)) {
            flow_.give_up_if(fmt::format("!{}", kept), tr_later("a cache that is full"));
        }
        return Term::of(Form::integer, flow_.let("{0} ? {0} : {1}", kept, row));
    };
    const Term row = flow_.branch(negation_of(flow_, found), compute,
                                  [&] { return Term::of(Form::integer, found); });
    if (!shape) {
        flow_.fail();
    }
    return flow_.load(row.word(), *shape).part(0);
}

}  // namespace bouton::rules
