// The operators, literals, subscripts and conversions of CppWriter.
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/cpp_writer.hpp"

namespace bouton::programs {

namespace {

CppCode condition(std::string text, CppCode::Rank rank) {
    return {.text = std::move(text), .rank = rank, .is_narrow = true};
}

CppCode related(const CppCode& a, std::string_view symbol, const CppCode& b) {
    constexpr auto least = CppCode::Rank::sum;
    return condition(fmt::format("{} {} {}", a.operand(least), symbol, b.operand(least)),
                     CppCode::Rank::comparison);
}

/// With && or ||.
CppCode linked(const CppCode& a, std::string_view symbol, const CppCode& b, bool continues) {
    constexpr auto least = CppCode::Rank::comparison;
    return condition(
        fmt::format("{} {} {}", continues ? a.text : a.operand(least), symbol, b.operand(least)),
        CppCode::Rank::loose);
}

CppCode denied(const CppCode& code) {
    return condition("!" + code.operand(), CppCode::Rank::comparison);
}

CppCode as_int(const CppCode& code) { return code.is_narrow ? helper_call("Int", {code}) : code; }

CppCode cpp_number(const Integer& number) {
    if (abs(number).is_small()) {
        return {.text = number.to_string(),
                .rank = number < 0 ? CppCode::Rank::product : CppCode::Rank::atom,
                .is_narrow = true};
    }
    const Integer unit = 1'000'000'000'000'000'000;
    const auto [high, low] = divmod(abs(number), unit);
    return {.text = fmt::format("{} * {} {} {}", as_int(cpp_number(high * number.sign())).operand(),
                                unit, number < 0 ? "-" : "+", low),
            .rank = CppCode::Rank::sum};
}

bool can_recast(const Type& from, const Type& to) {
    return are_alike(from, to) || (from.kind == Kind::letter && to.kind == Kind::text) ||
           ((from.kind == Kind::text || from.kind == Kind::list) && to.kind == Kind::list &&
            can_recast(from.item(), to.item()));
}

bool is_cheap_to_repeat(const Term& term) {
    return term.kids.empty() || (term.form == Form::binary && term.type.is_number() &&
                                 term.kids[0].kids.empty() && term.kids[1].kids.empty());
}

/// For a literal between either kind of quotes.
std::string escaped(const std::string& letters, bool is_wide) {
    std::string out;
    for (const char32_t code : from_utf8(letters)) {
        const std::string own = to_utf8({&code, 1});
        if (code == '"' || code == '\'' || code == '\\' || (code == '?' && out.ends_with('?'))) {
            out += "\\" + own;
        } else if (printable(own) == own && code >= ' ') {
            out += own;
        } else if (is_wide && code >= 0xa0) {
            out += fmt::format("\\U{:08x}", static_cast<std::uint32_t>(code));
        } else {
            for (const char byte : is_wide ? std::string(1, static_cast<char>(code)) : own) {
                out += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
            }
        }
    }
    return out;
}

}  // namespace

std::string cpp_string(const std::string& letters) { return "\"" + escaped(letters, false) + "\""; }

Term cpp_term(std::string code, Type type) {
    return {.form = Form::code, .type = std::move(type), .name = std::move(code)};
}

CppCode helper_call(std::string_view name, const std::vector<CppCode>& arguments) {
    return {.text = fmt::format("{}({})", name, joined(mapped(arguments, &CppCode::text), ", "))};
}

std::string CppWriter::type_name(const Type& type, std::string_view number) const {
    const auto all = [&](const std::vector<Type>& types) {
        return joined(mapped(types, [&](const Type& one) { return type_name(one, number); }), ", ");
    };
    switch (type.kind) {
        case Kind::letter: return has_wide_text_ ? "char32_t" : "char";
        case Kind::text: return has_wide_text_ ? "std::u32string" : "std::string";
        case Kind::list: return "std::vector<" + all(type.items) + ">";
        case Kind::record: return "std::tuple<" + all(type.parts) + ">";
        case Kind::table: return "std::map<" + all(type.items) + ">";
        case Kind::dict: return "Dict";
        default: return std::string(number);
    }
}

CppCode CppWriter::value(const Term& term) {
    if (term.type.kind == Kind::other) {
        refuse(term, tr("its values are of different kinds"));
    }
    if (term.type.is_lazy() &&
        (term.form == Form::comprehension || term.is_call("range") || term.is_call("enumerate") ||
         (term.is_call("zip") && term.kids[0].form != Form::starred))) {
        return collected(term, term.type.item());
    }
    switch (term.form) {
        case Form::number: return cpp_number(term.number);
        case Form::text: return literal(term.name, term.type.kind);
        case Form::variable: return variables_.at(term.name);
        case Form::code: return {.text = term.name, .is_place = true};
        case Form::display: return display(term, term.type);
        case Form::unary: return unary(term);
        case Form::binary: return term.type.is_number() ? arithmetic(term) : of_sequences(term);
        case Form::comparison: return comparison(term);
        case Form::both:
        case Form::either: return term.type.is_truth() ? truth(term) : choice(term, term.type);
        case Form::conditional: return choice(term, term.type);
        case Form::index: return index(term);
        case Form::slice: return slice(term);
        case Form::call: return call(term);
        case Form::comprehension: {
            const CppCode items = collected(term, term.type.item());
            return term.type.is(Flavour::set) ? helper_call("set_of", {items}) : items;
        }
        default: refuse(term, tr("it is no value"));
    }
}

CppCode CppWriter::value_as(const Term& term, const Type& wanted) {
    if (are_alike(term.type, wanted)) {
        return value(term);
    }
    if (term.type.is_iterable() && term.type.longest == 0) {
        return {.text = type_name(wanted) + "()"};
    }
    if (term.form == Form::text && wanted.kind == Kind::text) {
        return literal(term.name, Kind::text);
    }
    if (term.form == Form::display && (term.type.kind == wanted.kind)) {
        return display(term, wanted);
    }
    if (term.type.kind == Kind::dict ||
        (term.type.kind == Kind::letter && wanted.kind == Kind::list)) {
        const Type all =
            term.type.kind == Kind::dict ? term.type.as_list(Flavour::list) : Type::text(1);
        return converted(sequence(term), cpp_term(python_text(term), all), wanted);
    }
    return converted(value(term), term, wanted);
}

CppCode CppWriter::converted(const CppCode& code, const Term& term, const Type& wanted) const {
    if (are_alike(term.type, wanted)) {
        return code;
    }
    if (!can_recast(term.type, wanted)) {
        refuse(term, tr("its items are not of the kind that is needed there"));
    }
    return term.type.kind == Kind::letter
               ? helper_call(type_name(wanted), {cpp_number(1), code})
               : helper_call("recast<" + type_name(wanted) + ">", {code});
}

CppCode CppWriter::sequence(const Term& term) {
    if (term.type.kind == Kind::dict) {
        const CppCode dict = value(term);
        return {.text = dict.operand() + ".keys", .is_place = dict.is_place};
    }
    return term.type.is_string() ? value_as(term, Type::text(term.type.longest)) : value(term);
}

CppCode CppWriter::listed(const Term& term, const Type& item) {
    return value_as(term, Type::list(Flavour::list, item, term.type.longest));
}

CppCode CppWriter::truth(const Term& term) {
    if (term.form == Form::both || term.form == Form::either) {
        const CppCode left = truth(term.kids[0]);
        return linked(left, term.form == Form::both ? "&&" : "||",
                      guarded([&] { return truth(term.kids[1]); }), term.kids[0].form == term.form);
    }
    if (term.form == Form::conditional) {
        const auto test = [](const Term& one) { return terms::call("bool", {one}); };
        return choice(terms::conditional(term.kids[0], test(term.kids[1]), test(term.kids[2])),
                      Type::truth());
    }
    if (term.form == Form::comparison ||
        (term.form == Form::unary && term.op == Operator::logical_not) || term.is_call("any") ||
        term.is_call("all") || term.is_call("bool") || term.is_call("is_prime")) {
        return value(term);
    }
    if (term.type.is_number()) {
        return related(value(term), "!=", cpp_number(0));
    }
    if (term.type.kind == Kind::record || term.type.is(Flavour::iterator)) {
        return condition("true", Rank::atom);
    }
    if (term.type.kind == Kind::other) {
        refuse(term, tr("its values are of different kinds"));
    }
    return denied({.text = sequence(term).operand() + ".empty()"});
}

CppCode CppWriter::falsity(const Term& term) {
    if (term.form == Form::comparison && !term.kids[0].type.is(Flavour::set)) {
        constexpr std::array opposites{Operator::unequal, Operator::equal,   Operator::at_least,
                                       Operator::greater, Operator::at_most, Operator::less,
                                       Operator::not_in,  Operator::in};
        Term opposite = term;
        opposite.op = opposites.at(static_cast<std::size_t>(term.op) -
                                   static_cast<std::size_t>(Operator::equal));
        return comparison(opposite);
    }
    const bool is_logical =
        term.form == Form::both || term.form == Form::either || term.form == Form::conditional;
    if (!is_logical && term.type.is_number() && !term.type.is_truth()) {
        return related(value(term), "==", cpp_number(0));
    }
    if (!is_logical && term.type.is_iterable() && !term.type.is_lazy()) {
        return condition(sequence(term).operand() + ".empty()", Rank::atom);
    }
    return denied(truth(term));
}

CppCode CppWriter::literal(const std::string& letters, Kind kind) const {
    const std::string inside = escaped(letters, has_wide_text_);
    const std::string_view prefix = has_wide_text_ ? "U" : "";
    if (kind == Kind::letter) {
        return {.text = fmt::format("{}'{}'", prefix, inside)};
    }
    const bool has_null = letters.find('\0') != std::string::npos;
    return {.text = fmt::format("{}({}\"{}\"{})", type_name(Type::text(0)), prefix, inside,
                                has_null ? fmt::format(", {}", from_utf8(letters).size()) : "")};
}

CppCode CppWriter::display(const Term& term, const Type& wanted) {
    std::optional<CppCode> all;
    std::vector<std::string> row;
    const auto add = [&](const CppCode& more) {
        all = all ? helper_call("join_of", {*all, more}) : more;
    };
    const auto end_row = [&] {
        add({.text =
                 fmt::format("{}{{{}}}", type_name(wanted), joined(std::exchange(row, {}), ", "))});
    };
    for (const Term& kid : term.kids) {
        if (kid.form != Form::starred) {
            row.push_back(value_as(kid, wanted.kind == Kind::record ? wanted.parts[row.size()]
                                                                    : wanted.item())
                              .text);
            continue;
        }
        if (!row.empty()) {
            end_row();
        }
        add(listed(kid.kids[0], wanted.item()));
    }
    if (!row.empty() || !all) {
        end_row();
    }
    return term.type.is(Flavour::set) ? helper_call("set_of", {*all}) : *all;
}

CppCode CppWriter::unary(const Term& term) {
    const Term& operand = term.kids[0];
    if (term.op == Operator::logical_not) {
        return falsity(operand);
    }
    CppCode code = as_int(value(operand));
    if (term.op == Operator::plus) {
        return code;
    }
    return {.text = (term.op == Operator::invert ? "-1 - " : "-") + code.operand(),
            .rank = term.op == Operator::invert ? Rank::sum : Rank::product};
}

CppCode CppWriter::arithmetic(const Term& term) {
    const Extent& a = term.kids[0].type.numbers;
    const Extent& b = term.kids[1].type.numbers;
    const Operator op = term.op;
    if (term.type.numbers.least == term.type.numbers.most && !term.type.numbers.is_endless() &&
        !term.has([](const Term& one) { return one.form == Form::variable; })) {
        return cpp_number(term.type.numbers.least);
    }
    if (op == Operator::power && term.kids[1].is_number(2) && term.kids[0].kids.empty()) {
        return value(terms::binary(Operator::multiply, term.kids[0], term.kids[0]));
    }
    CppCode left = value(term.kids[0]);
    CppCode right = value(term.kids[1]);
    const bool divides = op == Operator::divide || op == Operator::modulo;
    if (op == Operator::power || (divides && (a.least < 0 || b.least < 0))) {
        return helper_call(
            divides ? (op == Operator::divide ? "floor_div" : "floor_mod") : "power_of",
            {left, right});
    }
    if (const Integer widest =
            a.is_endless() ? Integer(INT64_MAX) : std::max<Integer>(a.bits() - 1, 63);
        op == Operator::shift_right && b.most > widest) {
        right = helper_call("std::min<Int>", {right, cpp_number(widest)});
    }
    if (op == Operator::shift_left && a.least < 0) {  // which C++17 leaves undefined
        return {.text = fmt::format("{} * (Int(1) << {})", left.operand(Rank::product),
                                    right.operand()),
                .rank = Rank::product};
    }
    // A shift has the type of its left operand.
    if (right.is_narrow || op == Operator::shift_left || op == Operator::shift_right) {
        left = as_int(left);
    }
    const Rank rank = op <= Operator::subtract
                          ? Rank::sum
                          : (op <= Operator::modulo ? Rank::product : Rank::loose);
    return {.text = fmt::format("{} {} {}", left.operand(rank == Rank::loose ? Rank::atom : rank),
                                op == Operator::divide ? "/" : spelling(op),
                                right.operand(rank == Rank::sum ? Rank::product : Rank::atom)),
            .rank = rank};
}

CppCode CppWriter::of_sequences(const Term& term) {
    if (term.op == Operator::multiply) {
        const std::size_t times = term.kids[0].type.is_number() ? 0 : 1;
        return helper_call("repeat_of", {sequence(term.kids[1 - times]), value(term.kids[times])});
    }
    const CppCode a = value_as(term.kids[0], term.type);
    const CppCode b = value_as(term.kids[1], term.type);
    const auto minus = [](const CppCode& s, const CppCode& t) {
        return helper_call("set_minus", {s, t});
    };
    switch (term.op) {
        case Operator::add: return helper_call("join_of", {a, b});
        case Operator::subtract: return minus(a, b);
        case Operator::bit_and: return minus(a, minus(a, b));
        case Operator::bit_or: return helper_call("set_of", {helper_call("join_of", {a, b})});
        default: return helper_call("set_of", {helper_call("join_of", {minus(a, b), minus(b, a)})});
    }
}

CppCode CppWriter::comparison(const Term& term) {
    const Operator op = term.op;
    if (op >= Operator::in) {
        const CppCode is_in = membership(term.kids[0], term.kids[1]);
        return op == Operator::in ? is_in : denied(is_in);
    }
    const Type both = join(term.kids[0].type, term.kids[1].type);
    CppCode a = value_as(term.kids[0], both);
    CppCode b = value_as(term.kids[1], both);
    if (!both.is(Flavour::set) || op <= Operator::unequal) {
        return related(a, spelling(op), b);
    }
    if (op >= Operator::greater) {
        std::swap(a, b);
    }
    const CppCode is_within =
        condition(helper_call("set_minus", {a, b}).text + ".empty()", Rank::atom);
    return op == Operator::less || op == Operator::greater
               ? linked(is_within, "&&", related(a, "!=", b), false)
               : is_within;
}

CppCode CppWriter::membership(const Term& item, const Term& all) {
    const Type& whole = all.type;
    if (whole.kind == Kind::list && whole.longest == 0) {
        return condition("false", Rank::atom);
    }
    if (all.is_call("range")) {
        return computed("is_in_range", Type::truth(), [&] {
            const std::size_t count = all.kids.size();
            const Term x = kept(item, "number");
            const Term start = count > 1 ? kept(all.kids[0], "start") : terms::number(0);
            const Term stop = kept(all.kids[count > 1 ? 1 : 0], "stop");
            const auto between = [&](Operator first, Operator second) {
                return terms::logical(Form::both, terms::comparison(first, start, x),
                                      terms::comparison(second, x, stop));
            };
            if (count < 3) {
                return truth(between(Operator::at_most, Operator::less));
            }
            const Term step = kept(all.kids[2], "step");
            const auto rest = [&](const Term& one) {
                return terms::binary(Operator::modulo, one, step);
            };
            return truth(terms::logical(
                Form::both, terms::comparison(Operator::equal, rest(x), rest(start)),
                terms::conditional(terms::comparison(Operator::greater, step, terms::number(0)),
                                   between(Operator::at_most, Operator::less),
                                   between(Operator::at_least, Operator::greater))));
        });
    }
    if (whole.is(Flavour::iterator)) {
        return found_in(item, all);
    }
    std::vector<Term> options = all.is_row() ? all.kids : std::vector<Term>();
    for (const char32_t code :
         from_utf8(all.form == Form::text && item.type.kind == Kind::letter ? all.name : "")) {
        options.push_back(terms::text(to_utf8({&code, 1})));
    }
    if (!options.empty() && options.size() <= 4 && is_cheap_to_repeat(item)) {
        Term any = terms::comparison(Operator::equal, item, options[0]);
        for (const Term& option : std::span(options).subspan(1)) {
            any =
                terms::logical(Form::either, any, terms::comparison(Operator::equal, item, option));
        }
        return truth(any);
    }
    if (whole.kind == Kind::dict) {
        return related(helper_call(value(all).operand() + ".places.count", {value(item)}), ">",
                       cpp_number(0));
    }
    if (whole.is(Flavour::set)) {
        const Type both = join(item.type, whole.item());
        return condition(helper_call("set_has", {listed(all, both), value_as(item, both)}).text,
                         Rank::atom);
    }
    return related(search(terms::call(".count", {all, item})), ">", cpp_number(0));
}

CppCode CppWriter::choice(const Term& term, const Type& wanted) {
    if (term.form != Form::conditional) {
        return computed("chosen", wanted, [&] {
            const Term left = kept(term.kids[0], "first");
            const bool is_either = term.form == Form::either;
            return choice(terms::conditional(left, is_either ? left : term.kids[1],
                                             is_either ? term.kids[1] : left),
                          wanted);
        });
    }
    const CppCode test = truth(term.kids[0]);
    const CppCode then = guarded([&] { return value_as(term.kids[1], wanted); });
    const CppCode otherwise = guarded([&] { return value_as(term.kids[2], wanted); });
    return {
        .text = fmt::format("{} ? {} : {}", test.operand(Rank::comparison),
                            then.operand(Rank::comparison), otherwise.operand(Rank::comparison)),
        .rank = Rank::loose,
        .is_narrow = then.is_narrow && otherwise.is_narrow,
        .is_place = then.is_place && otherwise.is_place};
}

CppCode CppWriter::index(const Term& term) {
    const Term& place = term.kids[1];
    const Type& whole = term.kids[0].type;
    const CppCode object =
        whole.kind == Kind::letter ? sequence(term.kids[0]) : value(term.kids[0]);
    CppCode code;
    if (whole.kind == Kind::dict) {
        return {.text = fmt::format("{}[{}]", object.operand(), value(place).text)};
    }
    if (whole.kind == Kind::table) {
        code = helper_call("value_in", {object, as_int(value_as(place, whole.items[0]))});
    } else if (whole.kind == Kind::record) {
        code =
            helper_call(fmt::format("std::get<{}>", place.number % whole.parts.size()), {object});
    } else if (place.form == Form::number && place.number >= 0 && place.number <= INT32_MAX) {
        code.text = fmt::format("{}[{}]", object.operand(), place.number);
    } else {
        code = helper_call("item_at", {object, value(place)});
    }
    code.is_place = object.is_place;
    return code;
}

CppCode CppWriter::slice(const Term& term) {
    const std::span<const Term> bounds = std::span(term.kids).subspan(1);
    if (bounds[0].form == Form::none && bounds[1].form == Form::none && bounds[2].is_number(-1)) {
        return helper_call("reversed_of", {sequence(term.kids[0])});
    }
    std::vector<CppCode> arguments{sequence(term.kids[0])};
    for (const Term& bound : bounds.first(bounds[2].form == Form::none ? 2 : 3)) {
        arguments.push_back(bound.form == Form::none ? CppCode{.text = "{}"} : value(bound));
    }
    return helper_call("slice_of", arguments);
}

}  // namespace bouton::programs
