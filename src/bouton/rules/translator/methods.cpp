// The Inliner's methods. Those that are not here come from the twins or the standard library.
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

std::optional<Term> number_method(Flow& flow, CWord number, std::string_view name,
                                  const std::vector<Term>& arguments) {
    if (name == "_digits") {
        flow.note_allocation();
        return Term::of(Form::text, flow.let("ASK(digits, {}, {}, 0, 0)",
                                             number_of(flow, Term::of(Form::integer, number)),
                                             arguments[0].word()));
    }
    if (!name.starts_with("bit_") || !arguments.empty()) {
        return std::nullopt;
    }
    const CWord size = flow.let("{0} < 0 ? -(U){0} : (U){0}", number);
    const CWord bits = flow.let("{}({})", name == "bit_count" ? "ones" : "length", size);
    flow.known.intervals[bits] = {.least = 0, .most = 128};
    return Term::of(Form::integer, bits);
}

}  // namespace

Term Inliner::call_method(const Term& object, std::string_view name, CallTerms arguments) {
    const std::vector<Term>& plain = arguments.plain;
    if (!name.starts_with('_')) {
        flow_.note_look(object);
    }
    std::optional<Term> result;
    if (arguments.named.empty() && !arguments.rest) {
        if (object.shape.is_number()) {
            result = number_method(flow_, object.word(), name, plain);
        } else if (object.shape.is_row()) {
            result = row_method(object, name, plain);
        } else if (name == "_parts") {
            result = rows_.tuple_of(object.parts());
        } else if (name == "_missing") {
            result = missing_value(object, plain[0]);
        }
    }
    if (result) {
        return *result;
    }
    arguments.plain.insert(arguments.plain.begin(), object);
    for (const std::string_view prefix : Machine::method_prefixes(type_of(object.shape))) {
        if (const std::string own = fmt::format("{}__{}", prefix, name);
            !twin(own).is(Type::unbound) && name != "fromkeys" && name != "maketrans") {
            return call_twin(own, std::move(arguments));
        }
    }
    flow_.refuse(tr("the method {}()", name));
}

std::optional<Term> Inliner::row_method(const Term& row, std::string_view name,
                                        const std::vector<Term>& arguments) {
    const std::size_t count = arguments.size();
    const bool is_list = row.shape.is_between(Form::list, Form::deque);
    if (name == "find" && row.is(Form::text) && (count == 1 || count == 2)) {
        const Term part = narrow(arguments[0]);
        if (!part.is(Form::text)) {
            flow_.fail();
        }
        return Term::of(Form::integer,
                        flow_.let("ASK(find, {}, {}, {}, 0)", row.word(), part.word(),
                                  count == 2 ? number_of(flow_, arguments[1]) : CWord()));
    }
    if (name == "_codes" && row.is(Form::text)) {
        return Term{.shape = {.form = Form::tuple, .items = {{.form = Form::letter}}},
                    .words = row.words};
    }
    if (name == "_text") {
        return Term::of(Form::text, row.word());
    }
    if (name == "_search") {
        return Term::of(Form::integer, rows_.search(row, arguments[0]));
    }
    if (name == "_erase") {
        Term item = rows_.item_at(row, arguments[0].word());
        rows_.erase(row, arguments[0].word());
        return item;
    }
    if (name == "append" && is_list && count == 1) {
        rows_.append(row, arguments[0]);
    } else if (name == "extend" && is_list && count == 1) {
        add_items(row, narrow(arguments[0]));
    } else if (name == "clear" && count == 0) {
        rows_.splice(row, {}, rows_.length(row), nullptr);
    } else if (name == "_insert") {
        rows_.insert(row, arguments[0].word(), arguments[1]);
    } else if (name == "_sort" && row.is(Form::list)) {
        rows_.sort(row, count == 2 ? &arguments[1] : nullptr, truth_of(flow_, arguments[0]));
    } else {
        return std::nullopt;
    }
    return Term();
}

/// A constant defaultdict does not keep what it makes, so nothing may change that.
Term Inliner::missing_value(const Term& dict, const Term& key) {
    if (dict.shape.site == missing::fault) {
        flow_.fail();
    }
    if (dict.shape.site == missing::zero) {
        return integer_term(0);
    }
    const Term maker{.shape = {.form = Form::function, .site = dict.shape.site}};
    const Value known = callees_[static_cast<std::size_t>(dict.shape.site)].constant;
    Term value = known.is(Type::builtin) && known.builtin().makes == Type::integer
                     ? integer_term(0)
                     : call(maker, {});
    if (!flow_.shapes.is_constant(dict.part(0).shape)) {
        call_method(dict, "_set", {.plain = {key, value}});
        return value;
    }
    if (flow_.looks_at_defaults) {
        flow_.refuse(tr_later("a missing key of a global defaultdict that is also used otherwise"));
    }
    flow_.makes_defaults = true;
    if (value.shape.is_mutable()) {
        flow_.shapes.make_constant(value.shape);
    } else if (value.shape.has_rows()) {
        flow_.refuse(tr_later("a missing key of this defaultdict"));
    }
    return value;
}

}  // namespace bouton::rules
