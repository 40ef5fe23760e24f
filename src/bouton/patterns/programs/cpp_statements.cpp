// The blocks, loops and functions of CppWriter. A generator becomes the loop of what consumes it,
// and so stops as early as it does in Python.
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/code_text.hpp"
#include "bouton/patterns/programs/cpp_helpers.hpp"
#include "bouton/patterns/programs/cpp_writer.hpp"

namespace bouton::programs {

namespace {

constexpr std::size_t longest_line = 88;

bool is_identifier(const std::string& text) {
    return std::ranges::all_of(text,
                               [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }) &&
           !is_digit(text[0]);
}

bool is_scalar(const Type& type) { return type.is_number() || type.kind == Kind::letter; }

/// The part of a target that gets the part of an item with this index, or null.
const Term* part_of_target(const Term* target, std::size_t index) {
    return target != nullptr && target->is_row() && index < target->kids.size()
               ? &target->kids[index]
               : nullptr;
}

std::string name_in(const Term* target, const std::string& usual) {
    return target != nullptr && target->form == Form::variable ? target->name : usual;
}

/// A generator that gives one item for each of its source.
bool is_mapping(const Term& term) {
    return term.form == Form::comprehension && term.type.is_lazy() &&
           std::ranges::all_of(std::span(term.kids).subspan(1, term.kids.size() - 2),
                               [](const Term& kid) { return kid.form == Form::binding; });
}

bool is_zip(const Term& term) { return term.is_call("zip") && term.kids[0].form != Form::starred; }

std::uint64_t bits_of_term(const Term& term, bool has_golden) {
    const auto of = [](Operator op, const Extent& a, const Extent& b) {
        return extent_of(op, a, b).bits();
    };
    std::uint64_t bits = std::max(term.type.bits(), 1 + term.number.bit_length());
    if (const Term* const n = has_golden ? golden_operand(term) : nullptr) {
        return std::max<std::uint64_t>({128, n->type.bits() + 10, bits_of_term(*n, true)});
    }
    const Extent last = term.kids.empty() ? Extent() : term.kids.back().type.numbers;
    if (term.is_call("range") && term.kids.size() == 3) {
        bits = of(Operator::add, term.type.item().numbers, last);
    } else if (term.is_call("is_prime") || term.is_call("factors") || term.is_call("divisors")) {
        bits = std::max(bits, of(Operator::multiply, {-last.most, last.most}, {0, last.most + 1}));
    } else if (term.form == Form::binary && term.op == Operator::shift_left) {
        bits = std::max(bits, of(term.op, {1, 1}, last));
    } else if (term.form == Form::binary && term.type.is_number() &&
               term.type.numbers.least == term.type.numbers.most) {
        bits = std::max(bits, 1 + term.type.numbers.least.bit_length());
    }
    for (const Term& kid : term.kids) {
        bits = std::max(bits, bits_of_term(kid, has_golden));
    }
    return bits;
}

}  // namespace

std::uint64_t bits_for(const Plan& plan, std::span<const Term> more) {
    std::uint64_t bits = bits_of_term(plan.result, true);
    for (const std::span<const Term> some : {std::span(plan.bindings), more}) {
        for (const Term& term : some) {
            bits = std::max(bits, bits_of_term(term, true));
        }
    }
    return bits;
}

std::string CppWriter::fresh(const std::string& name) {
    return *taken_
                .insert(unused_name(plain_name(name),
                                    [&](const std::string& one) {
                                        return taken_.contains(one) || is_taken_in_cpp(one);
                                    }))
                .first;
}

std::string CppWriter::block(const Statements& statements) {
    std::vector<Line> lines = std::exchange(lines_, {});
    const std::set<std::string> taken = taken_;
    const std::map<std::string, CppCode> variables = variables_;
    const bool was_guarded = std::exchange(is_guarded_, false);
    statements();
    std::swap(lines, lines_);
    taken_ = taken;
    variables_ = variables;
    is_guarded_ = was_guarded;
    std::string text;
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        if (line->declares.empty() || mentions(text, line->declares)) {
            text.insert(0, line->text);
        }
    }
    return text;
}

void CppWriter::nest(const std::string& header, const Statements& statements) {
    const std::string body = block(statements);
    const bool is_short =
        std::ranges::count(body, '\n') == 1 && header.size() + body.size() <= longest_line;
    lines_.push_back(
        {.text = is_short ? header + " " + body : header + " {\n" + indented(body) + "}\n"});
}

std::string CppWriter::declare(const std::string& name, const Type& type, const CppCode& code) {
    if (is_identifier(code.text) && !code.is_narrow) {
        return code.text;
    }
    const std::string own = fresh(name);
    const std::string kind = is_scalar(type) ? type_name(type) : (code.is_place ? "auto&" : "auto");
    lines_.push_back(
        {.text = fmt::format("const {} {} = {};\n", kind, own, code.text), .declares = own});
    return own;
}

Term CppWriter::kept(const Term& term, const std::string& name) {
    if (term.form == Form::number || term.form == Form::code) {
        return term;
    }
    return cpp_term(declare(name, term.type, value(term)), term.type);
}

std::string CppWriter::lambda(const std::string& name, const std::string& head,
                              const std::string& result, const Statements& statements,
                              bool is_once) {
    const std::string own = fresh(name);
    const std::string body = block(statements);
    const bool is_short = std::ranges::count(body, '\n') == 1 && body.size() < longest_line / 2;
    const std::string function =
        fmt::format("[&]({}) -> {} {{{}}}", head, result,
                    is_short ? " " + body.substr(0, body.size() - 1) + " " : "\n" + indented(body));
    lines_.push_back({.text = is_once ? fmt::format("auto {} = once({});\n", own, function)
                                      : fmt::format("const auto {} = {};\n", own, function),
                      .declares = own});
    return own;
}

CppCode CppWriter::guarded(const std::function<CppCode()>& write) {
    const bool was_guarded = std::exchange(is_guarded_, true);
    CppCode code = write();
    is_guarded_ = was_guarded;
    return code;
}

CppCode CppWriter::computed(const std::string& name, const Type& type,
                            const std::function<CppCode()>& write) {
    if (!is_guarded_) {
        return write();
    }
    const std::string function = lambda(name, "", type.is_truth() ? "bool" : type_name(type), [&] {
        const CppCode code = write();
        emit("return " +
             (type.is_truth() && !code.is_narrow ? code.operand() + " != 0" : code.text) + ";");
    });
    return {.text = function + "()", .is_narrow = type.is_truth()};
}

void CppWriter::bind(const Term& target, const Term& item) {
    // The item may be made of variables with the names that the target binds.
    std::map<std::string, CppCode> bound;
    unpack(target, item, bound);
    bound.merge(variables_);
    variables_ = std::move(bound);
}

void CppWriter::unpack(const Term& target, const Term& item,
                       std::map<std::string, CppCode>& bound) {
    if (target.form == Form::variable) {
        bound[target.name] = {
            .text = declare(target.name, target.type, value_as(item, target.type)),
            .is_place = true};
        return;
    }
    const bool has_parts =
        item.is_row() && target.is_row() && item.kids.size() == target.kids.size();
    Term whole = has_parts ? item : kept(item, "row");
    if (!has_parts && whole.type.kind == Kind::dict) {
        whole = terms::call("list", {whole});
    }
    whole.type.flavour = Flavour::tuple;
    for (std::size_t i = 0; i < target.kids.size(); ++i) {
        const Term& kid = target.kids[i];
        if (kid.form == Form::starred) {
            unpack(kid.kids[0], terms::slice(whole, terms::number(i), {}, {}), bound);
        } else {
            unpack(kid, has_parts ? item.kids[i] : terms::index(whole, terms::number(i)), bound);
        }
    }
}

void CppWriter::bind_hoisted(const Term& binding) {
    const Term& term = binding.kids[0];
    const std::string name = binding.is_delayed
                                 ? lambda(
                                       binding.name, "", type_name(term.type),
                                       [&] { emit("return " + value(term).text + ";"); }, true) +
                                       "()"
                                 : declare(binding.name, term.type, value(term));
    variables_[binding.name] = {.text = name, .is_place = true};
}

void CppWriter::each(const Term& items, const Term* target, const Visit& visit) {
    if (items.form == Form::comprehension && items.type.is_lazy()) {
        return clauses(items.kids, visit);
    }
    if (items.is_call("enumerate") && items.kids[0].type.is(Flavour::iterator) &&
        !is_zip(items.kids[0])) {
        const std::string counter = fresh("next_index");
        emit(fmt::format("Int {} = {};", counter,
                         items.kids.size() > 1 ? value(items.kids[1]).text : "0"));
        return each(items.kids[0], part_of_target(target, 1), [&](const Term& item) {
            visit(terms::display(Flavour::tuple,
                                 {cpp_term(counter, items.type.item().part(0)), item}));
            emit("++" + counter + ";");
        });
    }
    // The names of the loop are free again after it, but not those that are declared before it.
    if (items.is_call("range") || items.is_call("enumerate") || is_zip(items)) {
        Counting loop{.hint = items.is_call("enumerate") ? name_in(part_of_target(target, 0), "i")
                                                         : "i"};
        const std::function<Term()> item = counted(items, target, loop);
        nest(fmt::format("for (Int {}; {}; {})", joined(loop.starts, ", "),
                         joined(loop.tests, " && "), joined(loop.steps, ", ")),
             [&] { visit(item()); });
        for (const std::string& start : loop.starts) {
            taken_.erase(start.substr(0, start.find(' ')));
        }
        return;
    }
    const CppCode list = sequence(items);
    const Type type = items.type.item();
    const std::string source =
        list.is_place ? list.text : declare("items", items.type.as_list(Flavour::list), list);
    const std::string name = fresh(name_in(target, is_scalar(type) ? "x" : "row"));
    const std::string body = block([&] { visit(cpp_term(name, type)); });
    nest(fmt::format("for ({}const {} {} : {})", mentions(body, name) ? "" : "[[maybe_unused]] ",
                     is_scalar(type)
                         ? type_name(type) + (type.is_number() && is_int_a_class() ? "&" : "")
                         : "auto&",
                     name, source),
         [&] { lines_.push_back({.text = body}); });
    taken_.erase(name);
}

void CppWriter::clauses(std::span<const Term> rest, const Visit& visit) {
    const Term& clause = rest[0];
    const auto go_on = [&] { clauses(rest.subspan(1), visit); };
    if (rest.size() == 1) {
        visit(clause);
    } else if (clause.form == Form::loop) {
        each(clause.kids[1], clause.kids.data(), [&](const Term& item) {
            bind(clause.kids[0], item);
            go_on();
        });
    } else if (clause.form == Form::filter) {
        nest("if (" + truth(clause.kids[0]).text + ")", go_on);
    } else {
        bind_hoisted(clause);
        go_on();
    }
}

std::function<Term()> CppWriter::counted_range(const Term& range, const std::string& name,
                                               Counting& loop) {
    const std::size_t count = range.kids.size();
    const Term& end = range.kids[count > 1 ? 1 : 0];
    const bool is_length = end.is_call("len") && end.kids[0].form == Form::variable;
    const std::string stop = value(is_length ? end : kept(end, "stop")).text;
    const Term step = count > 2 ? kept(range.kids[2], "step") : terms::number(1);
    const std::string start = count > 1 ? value(range.kids[0]).text : "0";
    const std::string i = fresh(name);
    const Extent& sizes = step.type.numbers;
    loop.starts.push_back(i + " = " + start);
    loop.tests.push_back(
        sizes.holds(0) ? fmt::format("({2} > 0 ? {0} < {1} : {0} > {1})", i, stop, value(step).text)
                       : fmt::format("{} {} {}", i, sizes.least > 0 ? "<" : ">", stop));
    loop.steps.push_back(step.is_number(1) ? "++" + i : i + " += " + value(step).text);
    return [i, type = range.type.item()] { return cpp_term(i, type); };
}

std::function<Term()> CppWriter::counted(const Term& items, const Term* target, Counting& loop) {
    const auto index = [&] {
        if (loop.index.empty()) {
            loop.index = fresh(loop.hint);
            loop.starts.push_back(loop.index + " = 0");
            loop.steps.push_back("++" + loop.index);
        }
        return loop.index;
    };
    if (items.is_call("range")) {
        return counted_range(items, name_in(target, "k"), loop);
    }
    if (is_mapping(items)) {
        return [this, &items,
                source = counted(items.kids[0].kids[1], items.kids[0].kids.data(), loop)] {
            const std::map<std::string, CppCode> outer = variables_;
            bind(items.kids[0].kids[0], source());
            Term item;
            clauses(std::span(items.kids).subspan(1),
                    [&](const Term& element) { item = kept(element, "item"); });
            variables_ = outer;
            return item;
        };
    }
    if (items.is_call("enumerate") || is_zip(items)) {
        std::vector<std::function<Term()>> parts;
        if (items.is_call("enumerate")) {
            const std::string start =
                items.kids.size() > 1 ? value(kept(items.kids[1], "start")).text : "";
            const Type type = Type::number(extent_of(
                Operator::add, items.kids.size() > 1 ? items.kids[1].type.numbers : Extent(),
                {0, items.type.longest}));
            parts.emplace_back(
                [code = start.empty() ? index() : fmt::format("({} + {})", index(), start), type] {
                    return cpp_term(code, type);
                });
        }
        for (const Term& kid : std::span(items.kids).first(parts.empty() ? items.kids.size() : 1)) {
            parts.push_back(counted(kid, part_of_target(target, parts.size()), loop));
        }
        return [parts] {
            return terms::display(Flavour::tuple,
                                  mapped(parts, [](const auto& part) { return part(); }));
        };
    }
    if (items.form == Form::comprehension && items.type.is_lazy() && may_fault(items)) {
        refuse(items,
               tr("zip() would have to stop it midway. Make it a list, with square brackets"));
    }
    const std::string list = declare("items", items.type.as_list(Flavour::list), sequence(items));
    loop.tests.push_back(fmt::format("{} < len_of({})", index(), list));
    return [code = fmt::format("{}[{}{}]", list, is_int_a_class() ? "(long long)" : "", index()),
            type = items.type.item()] { return cpp_term(code, type); };
}

CppCode CppWriter::collected(const Term& items, const Type& item) {
    const Type type = Type::list(Flavour::list, item, items.type.longest);
    return computed("listed", type, [&] {
        const std::string list = fresh("list");
        emit(fmt::format("{} {};", type_name(type), list));
        const auto add = [&](const Term& one) {
            emit(fmt::format("{}.push_back({});", list, value_as(one, item).text));
        };
        if (items.form == Form::comprehension) {
            clauses(items.kids, add);
        } else {
            each(items, nullptr, add);
        }
        return CppCode{.text = list, .is_place = true};
    });
}

/// sum() or xor().
CppCode CppWriter::folded(const Term& term) {
    const bool is_sum = term.name == "sum";
    return computed(is_sum ? "sum" : "xor_all", term.type, [&] {
        const std::string total = fresh(is_sum ? "total" : "nim_sum");
        emit("Int " + total + " = 0;");
        each(term.kids[0], nullptr, [&](const Term& item) {
            emit(fmt::format("{} {}= {};", total, is_sum ? "+" : "^", value(item).text));
        });
        return CppCode{.text = total, .is_place = true};
    });
}

/// Emits the body of a function that is any() or all().
void CppWriter::quantify(const Term& term) {
    const bool is_any = term.name == "any";
    each(term.kids[0], nullptr, [&](const Term& item) {
        const CppCode test = is_any ? truth(item) : falsity(item);
        emit(fmt::format("if ({}) return {};", test.text, is_any));
    });
    emit(fmt::format("return {};", !is_any));
}

CppCode CppWriter::first(const Term& term) {
    const std::string function = lambda("first", "", type_name(term.type), [&] {
        each(term.kids[0], nullptr,
             [&](const Term& item) { emit("return " + value_as(item, term.type).text + ";"); });
        emit("return " + (term.kids.size() > 1 ? value_as(term.kids[1], term.type).text : "{}") +
             ";");
    });
    return {.text = function + "()"};
}

CppCode CppWriter::found_in(const Term& item, const Term& items) {
    const std::string function = lambda("is_found", "", "bool", [&] {
        const Term sought = kept(item, "sought");
        each(items, nullptr, [&](const Term& one) {
            emit("if (" + truth(terms::comparison(Operator::equal, one, sought)).text +
                 ") return true;");
        });
        emit("return false;");
    });
    return {.text = function + "()", .is_narrow = true};
}

std::string CppWriter::key_function(const Term& key, const Type& item) {
    const std::string parameter = fresh(name_in(key.kids.data(), "row"));
    const std::string function = lambda(
        "key", fmt::format("const {}& {}", type_name(item), parameter), type_name(key.type), [&] {
            bind(key.kids[0], cpp_term(parameter, item));
            emit("return " + value(key.kids[1]).text + ";");
        });
    taken_.erase(parameter);
    return function;
}

std::string CppWriter::function(const std::string& name, const Plan& plan, bool takes_long_longs) {
    const bool is_wide = plan.result.type.bits() > 64;
    std::vector<std::string> parameters;
    const std::string body = block([&] {
        for (const Term& parameter : plan.parameters) {
            variables_[parameter.name] = {.text = fresh(parameter.name), .is_place = true};
        }
        for (const Term& parameter : plan.parameters) {
            std::string& own = variables_[parameter.name].text;
            const std::string type = type_name(parameter.type);
            const std::string given =
                type_name(parameter.type, takes_long_longs ? "long long" : "Int");
            parameters.push_back(parameter.type.is_number()
                                     ? fmt::format("Int {}", own)
                                     : fmt::format("const {}& {}", given, own));
            if (bits_ > 64 && given != type && !parameter.type.is_number()) {
                const std::string copy = parameter.type.item().is_number()
                                             ? fmt::format("{0}({1}.begin(), {1}.end())", type, own)
                                             : fmt::format("recast<{}>({})", type, own);
                own = declare(fmt::format("wide_{}", own), parameter.type, {.text = copy});
            }
        }
        std::ranges::for_each(plan.bindings, [&](const Term& binding) { bind_hoisted(binding); });
        if (plan.result.is_call("any") || plan.result.is_call("all")) {
            return quantify(plan.result);
        }
        const CppCode code = plan.is_truth ? truth(plan.result) : value(plan.result);
        const bool narrows = is_int_a_class() && !plan.is_truth && !is_wide;
        emit("return " + (narrows ? "(long long)" + code.operand() : code.text) + ";");
    });
    const std::string_view whole = is_wide ? "Int" : "long long";
    return fmt::format("// {}.\n{} {}({}) {{\n{}}}\n", printable(plan.formula),
                       plan.is_truth ? "bool" : whole, name, joined(parameters, ", "),
                       indented(body));
}

}  // namespace bouton::programs
