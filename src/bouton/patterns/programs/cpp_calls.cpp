// The calls of CppWriter.
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/cpp_helpers.hpp"
#include "bouton/patterns/programs/cpp_writer.hpp"

namespace bouton::programs {

const Term* golden_operand(const Term& term) {
    const auto is = [](const Term& one, Operator op, std::size_t kid, int number) {
        return one.form == Form::binary && one.op == op && one.kids[kid].is_number(number);
    };
    if (!term.is_call("isqrt") || term.kids[0].form != Form::binary ||
        term.kids[0].op != Operator::multiply) {
        return nullptr;
    }
    const Term& left = term.kids[0].kids[0];
    const Term& right = term.kids[0].kids[1];
    if (left.is_number(5) && is(right, Operator::power, 1, 2)) {
        return right.kids.data();
    }
    return is(left, Operator::multiply, 0, 5) && python_text(left.kids[1]) == python_text(right)
               ? &right
               : nullptr;
}

CppCode CppWriter::call(const Term& term) {
    const std::string& name = term.name;
    if (name == "gcd") {
        const Term all = terms::display(Flavour::tuple, term.kids);
        return helper_call("gcd_of", {listed(all, all.type.item())});
    }
    const Term& first_argument = term.kids[0];
    if (name == "min" || name == "max") {
        return extreme(term);
    }
    if (name == "sorted") {
        return sorted(first_argument, term.keyword("key"), term.keyword("reverse"),
                      term.type.item());
    }
    if (name == ".count" || name == ".index") {
        return search(term);
    }
    if (name == "any" || name == "all") {
        const std::string function = lambda(name, "", "bool", [&] { quantify(term); });
        return {.text = function + "()", .is_narrow = true};
    }
    if (name == "next") {
        return first(term);
    }
    if ((name == "sum" || name == "xor") && first_argument.type.is_lazy()) {
        return folded(term);
    }
    if (const Term* const golden = golden_operand(term); golden != nullptr && !is_int_a_class()) {
        return helper_call("times_root5", {value(*golden)});
    }
    if (CppCode own = of_one(term); !own.text.empty()) {
        return own;
    }
    const std::string stem =
        name == "Counter" ? "counts" : name.substr(name.starts_with('.') ? 1 : 0);
    const auto arguments = mapped(term.kids, [&](const Term& kid) {
        return kid.type.is_iterable() ? sequence(kid) : value(kid);
    });
    CppCode code = helper_call(is_cpp_helper(stem) ? stem : stem + "_of", arguments);
    code.is_narrow = name == "is_prime";
    return code;
}

/// The functions of one argument that are more than a call of their helper. Empty for any other.
CppCode CppWriter::of_one(const Term& term) {
    const std::string& name = term.name;
    const Term& operand = term.kids[0];
    const Type& type = operand.type;
    if (name == "bool") {
        return truth(operand);
    }
    if (name == "int" && type.kind != Kind::text) {
        return type.is_number()
                   ? value(operand)
                   : CppCode{.text = fmt::format("Int({} - '0')", value(operand).operand())};
    }
    if (name == "ord") {
        return {.text = fmt::format("Int({}{})", value(operand).operand(),
                                    type.kind == Kind::text ? "[0]" : "")};
    }
    if (name == "len" && type.kind == Kind::record) {
        return value(terms::number(type.parts.size()));
    }
    if (name == "list" || name == "tuple") {
        return listed(operand, type.item());
    }
    if (name == "set" || name == "reversed") {
        return helper_call(name + "_of", {listed(operand, type.item())});
    }
    if (name == "runs") {
        return helper_call("runs_of<" + type_name(term.type.item()) + ">", {sequence(operand)});
    }
    if (name == "zip") {
        const Type row = operand.type.item();
        return helper_call("columns_of",
                           {listed(operand.kids[0], row.is_string() ? Type::text(row.longest)
                                                                    : row.as_list(Flavour::list))});
    }
    if (name == ".values" || name == ".keys") {
        const CppCode dict = value(operand);
        return {.text = dict.operand() + name, .is_place = dict.is_place};
    }
    return {};
}

CppCode CppWriter::extreme(const Term& term) {
    const auto last = term.kids.begin() + static_cast<std::ptrdiff_t>(term.arguments());
    if (term.kids.size() == 2 && last == term.kids.end() && term.type.is_number()) {
        return helper_call("std::" + term.name + "<Int>",
                           {value(term.kids[0]), value(term.kids[1])});
    }
    const Term items = term.arguments() == 1
                           ? term.kids[0]
                           : terms::display(Flavour::tuple, {term.kids.begin(), last});
    const Term* const otherwise = term.keyword("default");
    if (const Term* const key = term.keyword("key")) {
        return computed("best", term.type, [&] {
            const Term falls = terms::number(1);
            const Type order = items.type.as_list(Flavour::list);
            const Term all = cpp_term(
                declare("order", order,
                        sorted(items, key, term.name == "max" ? &falls : nullptr, order.item())),
                Type::list(Flavour::list, order.item(), order.longest));
            const Term best = terms::index(all, terms::number(0));
            return value_as(otherwise != nullptr ? terms::conditional(all, best, *otherwise) : best,
                            term.type);
        });
    }
    std::vector<CppCode> arguments{listed(items, term.type)};
    if (otherwise != nullptr && !otherwise->is_number(0)) {
        const CppCode code = value_as(*otherwise, term.type);
        arguments.push_back(code.is_narrow ? helper_call("Int", {code}) : code);
    }
    return helper_call(term.name + "_of", arguments);
}

CppCode CppWriter::sorted(const Term& list, const Term* key, const Term* reverse,
                          const Type& item) {
    std::vector<CppCode> arguments{listed(list, item)};
    if (key != nullptr) {
        arguments.push_back({.text = key_function(*key, item)});
    }
    if (reverse != nullptr) {
        arguments.push_back(reverse->is_number(1) ? CppCode{.text = "true"} : truth(*reverse));
    }
    return helper_call(key != nullptr ? "sorted_by" : "sorted_of", arguments);
}

/// .count() or .index().
CppCode CppWriter::search(const Term& term) {
    const Term& all = term.kids[0];
    const Term& sought = term.kids[1];
    const std::string helper = term.name.substr(1) + "_of";
    if (!all.type.is_string()) {
        const Type both = join(all.type.item(), sought.type);
        return helper_call(helper, {listed(all, both), value_as(sought, both)});
    }
    const CppCode text = sequence(all);
    if (sought.type.kind == Kind::letter) {
        return helper_call(helper, {text, value(sought)});
    }
    return term.name == ".count"
               ? helper_call("occurrences_of", {text, value(sought)})
               : helper_call("Int", {helper_call(text.operand() + ".find", {value(sought)})});
}

}  // namespace bouton::programs
