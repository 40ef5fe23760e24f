// The Inliner's builtin functions. Those that are not here have a twin, or stay in bytecode.
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/reals.hpp"
#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::array<std::pair<Form, Type>, 13> types{{{Form::none, Type::none},
                                                       {Form::real, Type::real},
                                                       {Form::boolean, Type::boolean},
                                                       {Form::integer, Type::integer},
                                                       {Form::text, Type::text},
                                                       {Form::tuple, Type::tuple},
                                                       {Form::record, Type::tuple},
                                                       {Form::frozenset, Type::frozenset},
                                                       {Form::list, Type::list},
                                                       {Form::deque, Type::deque},
                                                       {Form::set, Type::set},
                                                       {Form::range, Type::range},
                                                       {Form::generator, Type::iterator}}};

}  // namespace

Type type_of(const Shape& shape) {
    if (shape.is(Form::dict)) {
        const Type special = shape.site == missing::zero ? Type::counter : Type::defaultdict;
        return shape.site == missing::fault ? Type::dict : special;
    }
    const auto found = std::ranges::find(types, shape.form, &std::pair<Form, Type>::first);
    return found != types.end() ? found->second : Type::unbound;
}

Term Inliner::call_builtin(const Builtin& builtin, CallTerms arguments) {
    const std::string_view name = builtin.name.substr(builtin.name.find('.') + 1);
    std::vector<Term>& plain = arguments.plain;
    if (name == "split" && arguments.named.empty() && (plain.empty() || !arguments.rest)) {
        return Term::of(Form::split,
                        std::vector{arguments.rest ? *arguments.rest : rows_.tuple_of(plain)});
    }
    if (arguments.rest || plain.size() < builtin.least || plain.size() > builtin.most) {
        flow_.refuse(tr("{}() with these arguments", name));
    }
    if (name == "zip" || name == "enumerate" || name == "iter") {
        for (Term& source : std::span(plain).first(name == "zip" ? plain.size() : 1)) {
            source = started(narrow(source));
        }
    }
    if (name == "min" || name == "max") {
        return extreme(name, std::move(arguments));
    }
    if (arguments.named.empty()) {
        if ((name == "score" || name == "again") && plain.size() == 2) {
            return Term::of(name == "score" ? Form::score : Form::again,
                            {Term::of(Form::integer, number_of(flow_, plain[0])), plain[1]});
        }
        if (name == "zip" && !plain.empty()) {
            return generator(0, plain);
        }
        if (name == "isinstance") {
            return Term::of(Form::boolean, is_instance(plain[0], plain[1]));
        }
        std::optional<Term> result =
            plain.size() == 1 ? call_on_real(builtin, plain[0]) : std::nullopt;
        result = result ? result : make_container(builtin.makes, arguments);
        if (result = !result && plain.size() == 1 ? call_on_one(name, plain[0]) : result; result) {
            return *result;
        }
    }
    const std::string own = std::string(name) + "__";
    if (twin(own).is(Type::unbound) || (name == "next" && !plain[0].is(Form::generator))) {
        flow_.refuse(fmt::format("{}()", name));
    }
    Term result = call_twin(own, std::move(arguments));
    result.fresh = name == "sorted";
    return result;
}

std::optional<Term> Inliner::make_container(Type type, const CallTerms& arguments) {
    const std::vector<Term>& plain = arguments.plain;
    if (type == Type::range) {
        std::vector<Term> bounds{integer_term(0), integer_term(0), integer_term(1)};
        for (std::size_t i = 0; i < plain.size(); ++i) {
            bounds[plain.size() == 1 ? 1 : i].words = {number_of(flow_, plain[i])};
        }
        if (plain.size() == 3) {
            flow_.give_up_if(negation_of(flow_, bounds[2].word()),
                             tr_later("a range with a step of 0"));
        }
        return Term::of(Form::range, bounds);
    }
    if (type == Type::defaultdict && plain.size() == 1 && plain[0].is(Form::function) &&
        plain[0].shape.items.empty()) {
        return empty_dict(plain[0].shape.site);
    }
    if (type == Type::dict || type == Type::counter) {
        Term dict = empty_dict(type == Type::dict ? missing::fault : missing::zero);
        if (!plain.empty()) {
            call_method(dict, "update", {.plain = {narrow(plain[0])}});
        }
        return dict;
    }
    if (type < Type::tuple || type > Type::frozenset || plain.size() > 1) {
        return std::nullopt;
    }
    const Term source = plain.empty() ? rows_.empty(Form::list) : narrow(plain[0]);
    const Form form = std::ranges::find(types, type, &std::pair<Form, Type>::second)->first;
    return form == Form::tuple && source.shape.is_tuple() ? source : collect(source, form);
}

std::optional<Term> Inliner::call_on_one(std::string_view name, const Term& argument) {
    if (name == "bool") {
        return Term::of(Form::boolean, truth_of(flow_, argument));
    }
    if (name == "callable" && !argument.is(Form::choice)) {
        return boolean_term(argument.is(Form::function));
    }
    Term value = narrow(argument);
    if (name == "len") {
        return Term::of(Form::integer, rows_.length(value));
    }
    if (name == "abs") {
        const CWord word = any_number_of(flow_, value);
        return Term::of(Form::integer,
                        extreme_word(flow_, Operator::greater, word,
                                     calculate(flow_, Operator::subtract, {}, word)));
    }
    if (name == "int" && value.shape.is_number()) {
        return Term::of(Form::integer, value.word());
    }
    if (name == "str" && !value.is(Form::integer)) {
        if (!value.is(Form::text)) {
            flow_.refuse(tr_later("str() of anything but an int"));
        }
        return value;
    }
    if (name == "ord" && value.is(Form::text)) {
        flow_.give_up_if(fmt::format("N({}) != 1", value.word()),
                         tr_later("ord() of a longer string"));
        return Term::of(Form::integer, flow_.let("P({})[0]", value.word()));
    }
    if (name == "chr") {
        const Term code = Term::of(Form::letter, number_of(flow_, value));
        flow_.give_up_if(fmt::format("(U){} >= 0xd800", code.word()), tr_later("a rare character"));
        return Term::of(Form::text, flow_.store(rows_.tuple_of({code})));
    }
    return std::nullopt;
}

std::optional<Term> Inliner::call_on_real(const Builtin& builtin, const Term& argument) {
    const std::optional<std::size_t> number = real_function_number(builtin);
    const std::string_view name = builtin.name;
    if (!number && name != "float" &&
        (!argument.shape.may_be_real() || (name != "int" && name != "abs"))) {
        return std::nullopt;
    }
    return flow_.dispatch(argument, [&](const Term& one) {
        if (number) {
            return real_function(flow_, *number, one);
        }
        if (name == "float") {
            return one.is(Form::text) ? call_twin("_infinity", {.plain = {one}})
                                      : Term::of(Form::real, real_word(flow_, one));
        }
        if (!one.is(Form::real)) {
            return call_builtin(builtin, {.plain = {one}});
        }
        return name == "int" ? truncated_term(flow_, one.word())
                             : Term::of(Form::real, flow_.let("{} & {}", one.word(),
                                                              CWord{.value = INT64_MAX}));
    });
}

Term Inliner::extreme(std::string_view name, CallTerms arguments) {
    std::vector<Term>& plain = arguments.plain;
    if (plain.size() > 1 && arguments.named.empty() &&
        std::ranges::any_of(plain, [](const Term& one) { return one.shape.may_be_real(); })) {
        Term best = plain[0];
        for (const Term& other : std::span(plain).subspan(1)) {
            best = flow_.branch(
                rows_.ordered(name == "min" ? Operator::less : Operator::greater, other, best),
                [&] { return other; }, [&] { return best; });
        }
        return best;
    }
    std::ranges::transform(plain, plain.begin(), [&](const Term& one) { return narrow(one); });
    if (plain.size() > 1 && arguments.named.empty() &&
        std::ranges::all_of(plain, [](const Term& one) { return one.shape.is_number(); })) {
        Term best = plain[0];
        for (const Term& other : std::span(plain).subspan(1)) {
            best = {
                .shape = flow_.shapes.join(best.shape, other.shape),
                .words = {extreme_word(flow_, name == "min" ? Operator::less : Operator::greater,
                                       other.word(), best.word())}};
        }
        return best;
    }
    if (plain.size() > 1) {
        plain = {rows_.tuple_of(plain)};
    }
    std::erase_if(arguments.named, [&](const auto& named) {
        if (named.first == "default") {
            plain.push_back(named.second);
        }
        return named.first == "default";
    });
    return call_twin(std::string(name) + "__", std::move(arguments));
}

CWord Inliner::is_instance(const Term& value, const Term& type) {
    if (type.is(Form::record)) {
        CWord any;
        for (const Term& one : type.parts()) {
            any = calculate(flow_, Operator::bit_or, any, is_instance(value, one));
        }
        return any;
    }
    const Value known = type.is(Form::function)
                            ? callees_[static_cast<std::size_t>(type.shape.site)].constant
                            : Value();
    const Type wanted = known.is(Type::builtin) ? known.builtin().makes : Type::unbound;
    return flow_.dispatch_word(value, [&](const Term& one) {
        if (wanted == Type::unbound || wanted > Type::counter ||
            (wanted == Type::boolean && one.is(Form::number))) {
            flow_.refuse(tr_later("this use of isinstance()"));
        }
        return boolean_term(type_of(one.shape) == wanted ||
                            (wanted == Type::integer && one.shape.is_number()) ||
                            (wanted == Type::dict && one.is(Form::dict)))
            .word();
    });
}

}  // namespace bouton::rules
