#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/relation/rows.hpp"
#include "bouton/rules/relation/run.hpp"

namespace bouton::rules::relation {

Datum Run::call(const Node& node) {
    const Node& callee = node.kid(0);
    const bool is_method = callee.syntax == Syntax::attribute;
    const Datum object = evaluate(is_method ? callee.kid(0) : callee);
    const auto first_keyword = std::ranges::find(node.kids, Syntax::keyword, &Node::syntax);
    Row plain = items_of_display({node.kids.begin() + 1, first_keyword});
    if (object.is(Kind::native) && object.text == "split" && !is_method &&
        first_keyword == node.kids.end()) {
        return Datum::of(Kind::split, std::move(plain));  // it takes any number of parts
    }
    plain = unrolled(plain);
    if (!is_plain(plain)) {
        give_up(tr("a call whose number of arguments is not fixed"));
    }
    Given given{.values = mapped(plain, &Item::value)};
    for (const Node* const keyword : std::span(first_keyword, node.kids.end())) {
        given.keywords[keyword->name] =
            !keyword->name.empty() ? evaluate(keyword->kid(0)) : throw Halt{tr("'**' in a call")};
    }
    return is_method ? call_method(*this, object, callee.name, given)
                     : call(object, std::move(given));
}

Datum Run::call(const Datum& callee, Given given, bool at_once) {
    if (callee.is(Kind::native) ||
        (callee.is(Kind::function) && callee.closure->function->place.line == 0)) {
        const std::string& name =
            callee.is(Kind::native) ? callee.text : callee.closure->function->name;
        if (callee.closure) {
            bound(*callee.closure, given);  // two functions of the library may have one name
        }
        if (std::optional<Datum> result = call_builtin(*this, name, given)) {
            return std::move(*result);
        }
    }
    if (callee.is(Kind::native) && callee.text == "_host") {
        give_up(tr("a function that only Python can run. Keep it to what a rule file may use"));
    }
    if (!callee.is(Kind::function)) {
        give_up(callee.is(Kind::native)
                    ? callee.text + "()"
                    : (callee.is(Kind::lost) ? callee.text : tr("a call of this value")));
    }
    const Closure& closure = *callee.closure;
    const std::vector<Datum> arguments = bound(closure, std::move(given));
    Output output = output_from_here(at_once ? Output::Keeps::snapshots : Output::Keeps::copies);
    const auto run = [&] {
        enter(closure, arguments, output);
        return std::move(output.items);
    };
    if (closure.cache_basis) {
        if (closure.function->scope->is_generator) {
            give_up(tr("a generator under @cache"));
        }
        hashable(paths_, plain_row(paths_.store, arguments));
        Datum result;
        const Contents basis =
            paths_.purely([&] { result = paths_.copied(enter(closure, arguments, output), true); });
        closure.cache_basis->insert(basis.begin(), basis.end());
        for (const auto& [cell, content] : *closure.cache_basis) {
            if (!same(paths_.read(cell), content) || mentions(content, paths_.counters)) {
                give_up(tr("a change to what a cached function reads"));
            }
        }
        return result;
    }
    if (!closure.function->scope->is_generator) {
        return enter(closure, arguments, output);
    }
    return at_once ? Datum::of(Kind::tuple, run()) : paths_.lazily(run);
}

Datum Run::enter(const Closure& closure, const std::vector<Datum>& arguments, Output& output) {
    const Node& function = *closure.function;
    Frame frame{.cells = closure.captures, .result = paths_.make({Kind::none})};
    for (const Variable* const variable : function.scope->variables) {
        if (!variable->global) {
            frame.cells[variable] = paths_.make({});
        }
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        paths_.write(frame.cells[function.kid(i).variable], arguments[i]);
    }
    const Override<Frame*> own(frame_, &frame);
    const Override<Output*> collecting(output_, &output);
    const Override<std::size_t> exits(paths_.exits, paths_.exits);
    const Override<Place> place(paths_.place, paths_.place);
    const Term whole = paths_.now.guard;
    execute(function.body);
    paths_.now = joined(std::move(frame.returned), std::move(paths_.now));
    if (paths_.now.is_empty()) {
        throw Halt();
    }
    paths_.now.guard = whole;
    for (const auto& [variable, cell] : frame.cells) {
        if (!variable->captured) {
            paths_.now.cells.erase(cell);
        }
    }
    return std::move(paths_.now.cells.extract(frame.result).mapped());
}

std::vector<Datum> Run::bound(const Closure& closure, Given given) {
    const Node& function = *closure.function;
    const Halt misfit{tr("the wrong arguments for {}()", function.name), true};
    std::vector<Datum> arguments;
    auto next = given.values.begin();
    for (const Node* const parameter : function.kids) {
        const Datum& fallback = closure.defaults[arguments.size()];
        if (parameter->passing == Node::Passing::keywords) {
            give_up(tr("a function that takes '**'"));
        }
        if (parameter->passing == Node::Passing::rest) {
            arguments.push_back(
                Datum::of(Kind::tuple, plain_row(paths_.store, {next, given.values.end()})));
            next = given.values.end();
        } else if (parameter->passing == Node::Passing::positional && next != given.values.end()) {
            arguments.push_back(*next++);
        } else if (auto named = given.keywords.extract(parameter->name)) {
            arguments.push_back(std::move(named.mapped()));
        } else {
            arguments.push_back(!fallback.is(Kind::unbound) ? fallback : throw Halt(misfit));
        }
    }
    return next == given.values.end() && given.keywords.empty() ? arguments : throw Halt(misfit);
}

}  // namespace bouton::rules::relation
