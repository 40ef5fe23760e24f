// The Inliner's functions and generators.
#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

/// `bin(n).count("1")`, which is how most people count bits.
const Node* counted_bits(const Node& call) {
    const Node& method = call.kid(0);
    if (method.name != "count" || call.kids.size() != 2 || call.kid(1).syntax != Syntax::text ||
        call.kid(1).name != "1") {
        return nullptr;
    }
    const Node& text = method.kid(0);
    const bool is_bin = text.syntax == Syntax::call && text.kids.size() == 2 &&
                        text.kid(0).syntax == Syntax::name && text.kid(0).variable == nullptr &&
                        text.kid(0).name == "bin";
    return is_bin ? text.kids[1] : nullptr;
}

}  // namespace

Site Inliner::site_of(const Callee& callee) {
    const auto found = std::find_if(callees_.begin() + 1, callees_.end(), [&](const Callee& known) {
        return known.constant.is_same(callee.constant) && known.frame == callee.frame &&
               known.is_cached == callee.is_cached &&
               (callee.frame == 0 || known.function == callee.function);
    });
    const Site site = found - callees_.begin();
    if (found == callees_.end()) {
        callees_.push_back(callee);
        if (callee.constant.is(Type::function)) {
            callees_.back().function = callee.constant.as<Function>().code.function;
        }
    }
    return site;
}

Term Inliner::closure(const Node& function) {
    const auto defaults = mapped(function.kids, [&](const Node* const parameter) {
        return parameter->kids[0] != nullptr ? evaluate(parameter->kid(0))
                                             : Term{.shape = {.form = Form::unbound}};
    });
    return Term::of(Form::function, defaults,
                    site_of({.function = &function, .frame = now_->frame}));
}

CallTerms Inliner::arguments_of(const Node& call) {
    CallTerms arguments;
    for (const Node* const argument : std::span(call.kids).subspan(1)) {
        if (argument->syntax == Syntax::keyword && !argument->name.empty()) {
            arguments.named.emplace_back(argument->name, evaluate(argument->kid(0)));
        } else if (argument->syntax == Syntax::keyword) {
            const Term named = value_of(argument->kid(0));
            if (!named.is(Form::dict) ||
                !flow_.shapes.item_of(named.part(0).shape).is(Form::never)) {
                flow_.refuse(tr_later("'**' of a dict that is not always empty"));
            }
        } else if (arguments.rest) {
            flow_.refuse(tr_later("an argument after a '*' of unknown length"));
        } else if (argument->syntax != Syntax::starred) {
            arguments.plain.push_back(evaluate(*argument));
        } else if (const Term more = value_of(argument->kid(0)); more.is(Form::record)) {
            std::ranges::copy(more.parts(), std::back_inserter(arguments.plain));
        } else {
            arguments.rest = collect(more, Form::tuple);
        }
    }
    return arguments;
}

Term Inliner::call(const Node& node) {
    const Node& callee = node.kid(0);
    if (callee.syntax != Syntax::attribute) {
        const Term function = value_of(callee);
        return call(function, arguments_of(node));
    }
    if (const Node* const number = counted_bits(node)) {
        return call_method(value_of(*number), "bit_count", {});
    }
    const Term object = value_of(callee.kid(0));
    return call_method(object, callee.name, arguments_of(node));
}

Term Inliner::call(const Term& callee, CallTerms arguments) {
    if (!callee.is(Form::function)) {
        flow_.fail();
    }
    const Callee known = callees_[static_cast<std::size_t>(callee.shape.site)];
    if (known.constant.is(Type::builtin)) {
        return call_builtin(known.constant.builtin(), std::move(arguments));
    }
    const std::vector<Term> parameters = bind(callee, *known.function, std::move(arguments));
    if (known.is_cached) {
        return run_cached(callee.shape.site, parameters);
    }
    return known.function->scope->is_generator ? generator(callee.shape.site, parameters)
                                               : run(callee.shape.site, parameters, {});
}

std::vector<Term> Inliner::bind(const Term& callee, const Node& function, CallTerms arguments) {
    const auto& all = function.kids;
    const auto plain = static_cast<std::size_t>(
        std::ranges::count(all, Node::Passing::positional, &Node::passing));
    const bool has_rest = plain < all.size() && all[plain]->passing == Node::Passing::rest;
    std::vector<Term>& given = arguments.plain;
    if (arguments.rest && (!has_rest || given.size() != plain)) {
        std::ranges::copy(
            unpack(*std::exchange(arguments.rest, {}), plain - std::min(plain, given.size())),
            std::back_inserter(given));
    }
    if (given.size() > plain && !has_rest) {
        flow_.refuse(tr_later("a call with these arguments"));
    }
    const auto last_plain =
        given.begin() + static_cast<std::ptrdiff_t>(std::min(plain, given.size()));
    std::vector<Term> bound(given.begin(), last_plain);
    bound.resize(all.size(), {.shape = {.form = Form::unbound}});
    if (has_rest) {
        bound[plain] = arguments.rest ? *arguments.rest : rows_.tuple_of({last_plain, given.end()});
    }
    if (!all.empty() && all.back()->passing == Node::Passing::keywords) {
        bound.back() = empty_dict(missing::fault);
    }
    for (const auto& [name, value] : arguments.named) {
        const std::size_t index = keyword_index(function, name);
        if (index == all.size() || !bound[index].is(Form::unbound)) {
            flow_.refuse(tr_later("a call with these arguments"));
        }
        bound[index] = value;
    }
    const Value fixed = callees_[static_cast<std::size_t>(callee.shape.site)].constant;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (bound[i].is(Form::unbound) && all[i]->kids[0] == nullptr) {
            flow_.fail();
        }
        if (bound[i].is(Form::unbound)) {
            bound[i] = fixed.is(Type::function) ? constant(fixed.as<Function>().defaults[i])
                                                : callee.part(i);
        }
    }
    return bound;
}

/// What bytecode's iter() would hold, for an iterable that is read later. It notes the size of a
/// container that must not change meanwhile, and the elements of a set.
Term Inliner::started(const Term& iterable) {
    if (!iterable.shape.is_between(Form::text, Form::dict) && !iterable.is(Form::generator)) {
        flow_.fail();
    }
    if (iterable.is(Form::dict)) {
        return call_method(iterable, "keys", {});
    }
    const bool may_change = iterable.shape.is_between(Form::deque, Form::set) && !iterable.fresh &&
                            !flow_.shapes.is_constant(iterable.shape);
    if (!may_change) {
        return iterable;
    }
    const Term items = iterable.is(Form::set) ? rows_.recast(iterable, Form::tuple) : iterable;
    return call_twin("_while_unchanged",
                     {.plain = {iterable, Term::of(Form::integer, rows_.length(iterable)), items}});
}

/// Its site is also a variable, which says whether it has been started.
Term Inliner::generator(Site callee, const std::vector<Term>& parameters) {
    const Site site =
        flow_.site_of(flow_.site(), callees_[static_cast<std::size_t>(callee)].function);
    generators_[site] = callee;
    flow_.set(site, boolean_term(false));
    return Term::of(Form::generator, parameters, site);
}

void Inliner::for_each(const Term& iterable, const Consumer& consume, const RunConsumer* runs,
                       bool relays) {
    if (iterable.is(Form::choice)) {
        flow_.dispatch(iterable, [&](const Term& one) {
            for_each(one.is(Form::generator) ? narrow(iterable) : one, consume, runs);
            flow_.require_reachable();
            return Term();
        });
        return;
    }
    const Consumer consume_here = [&, consumer = now_](const Term& item) {
        const Resumed resumed(*this, consumer);
        flow_.within(flow_.site(), [&] { consume(item); });
    };
    if (iterable.is(Form::dict)) {
        return for_each(call_method(iterable, "keys", {}), consume);
    }
    if (iterable.shape.is_between(Form::text, Form::range)) {
        return rows_.for_each(iterable, consume_here);
    }
    if (!iterable.is(Form::generator)) {
        flow_.fail();
    }
    const Term* const started = flow_.find(iterable.shape.site);
    if (started == nullptr || !started->word().is(0)) {
        flow_.refuse(tr_later("a generator that is read more than once"));
    }
    flow_.set(iterable.shape.site, boolean_term(true));
    const Site callee = generators_.at(iterable.shape.site);
    flow_.guarded([&] {
        if (callee == 0) {
            zip(iterable.parts(), consume_here);
        } else {
            run(callee, iterable.parts(),
                {.consume = &consume_here, .runs = runs, .relays = relays});
        }
    });
}

/// The first source may be a generator. The others are read by index.
void Inliner::zip(const std::vector<Term>& sources, const Consumer& consume) {
    const Site done = flow_.site();
    const CWord count = flow_.let("0");
    for_each(sources[0], [&](const Term& first) {
        const CWord index = flow_.let("{}", count);
        std::vector<Term> items{first};
        for (const Term& other : std::span(sources).subspan(1)) {
            if (!other.shape.is_between(Form::text, Form::range)) {
                flow_.refuse(tr_later("a generator or a dict after the first argument of zip()"));
            }
            flow_.jump_if(compare_words(flow_, Operator::less, index, rows_.length(other)), false,
                          done);
            items.push_back(rows_.item_at(other, index));
        }
        flow_.line("{}++;", count);
        consume(rows_.tuple_of(items));
    });
    flow_.place(done);
}

Value Inliner::twin(std::string_view name) const {
    const Variable* const variable = find_global(twins_, name);
    return variable != nullptr ? machine_.global(*variable) : machine_.library(name);
}

Term Inliner::call_twin(std::string_view name, CallTerms arguments) {
    return call(constant(twin(name)), std::move(arguments));
}

}  // namespace bouton::rules
