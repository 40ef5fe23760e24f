// A power may be too long for any type, and yet be only compared with something short. So an
// expression can be asked for *up to a reach*: where its size is at least that, the code may give
// any number of such a size and of the same sign. That lets an exponent be capped.
#include "bouton/patterns/programs/cpp_expression.hpp"

#include <fmt/format.h>

#include "bouton/base/unicode.hpp"

namespace bouton::programs {

namespace {

using rules::Node;
using rules::Operator;
using rules::Syntax;

using Codes = std::vector<CppCode>;
using Reach = std::optional<Integer>;

/// Those of Python's names that C++, its headers or the generated code have taken.
constexpr std::string_view reserved =
    " EOF INT_MAX INT_MIN Int NULL alignas alignof and_eq asm auto bitand bitor bool case catch "
    "char compl concept const constexpr decltype default delete do double enum errno explicit "
    "export extern false float friend goto inline int item linux long mutable namespace new "
    "noexcept not_eq nullptr operator or_eq private protected public register requires short "
    "signed sizeof static std struct switch template this throw true typedef typeid typename "
    "union unix unsigned using virtual void volatile xor xor_eq ";

CppCode narrow_code(std::string text, const Extent& numbers) {
    return {.text = std::move(text),
            .value = {.numbers = numbers},
            .bits = numbers.bits(),
            .is_narrow = true};
}

CppCode constant_code(const Integer& number) {
    return narrow_code(number.to_string(), {number, number});
}

CppCode built_from(const Codes& parts, std::string text, CppValue value) {
    std::uint64_t bits = value.numbers.bits();
    for (const CppCode& part : parts) {
        bits = std::max(bits, part.bits);
    }
    return {.text = std::move(text), .value = std::move(value), .bits = bits};
}

CppCode helper_call(std::string_view name, const Codes& arguments, CppValue value) {
    std::vector<std::string> texts;
    std::ranges::transform(arguments, std::back_inserter(texts), &CppCode::text);
    return built_from(arguments, fmt::format("{}({})", name, fmt::join(texts, ", ")),
                      std::move(value));
}

std::string bracketed(const CppCode& code) {
    return code.is_loose ? "(" + code.text + ")" : code.text;
}

CppCode infix_code(const CppCode& a, std::string_view symbol, const CppCode& b,
                   const Extent& numbers) {
    CppCode code = built_from({a, b}, fmt::format("{} {} {}", bracketed(a), symbol, bracketed(b)),
                              {.numbers = numbers});
    code.is_loose = true;
    return code;
}

CppCode condition_code(const CppCode& a, std::string_view symbol, const CppCode& b) {
    CppCode code = infix_code(a, symbol, b, {0, 1});
    code.is_narrow = true;
    return code;
}

CppCode as_int(const CppCode& code) {
    return code.is_narrow ? helper_call("Int", {code}, code.value) : code;
}

CppCode capped(const CppCode& code, const Integer& most) {
    const Extent& own = code.value.numbers;
    return own.most <= most ? code
                            : helper_call("std::min<Int>", {code, constant_code(most)},
                                          {.numbers = {std::min(own.least, most), most}});
}

CppValue item_of(const CppValue& list) {
    return {.numbers = list.numbers,
            .depth = list.depth - 1,
            .longest = list.pair.empty() ? INT32_MAX : 2};
}

Extent extent_within(const Codes& codes) {
    Extent all = codes.at(0).value.numbers;
    for (const CppCode& code : codes) {
        all = hull(all, code.value.numbers);
    }
    return all;
}

CppCode row_code(const Codes& items) {
    return helper_call("row_of", items,
                       {.numbers = extent_within(items),
                        .depth = items[0].value.depth + 1,
                        .longest = items.size()});
}

/// How far an operand matters beside one of this size, where the result matters up to `reach`.
Reach reach_of_operand(Operator op, bool is_left, const Integer& other, const Reach& reach) {
    if (op >= Operator::equal || (op == Operator::divide && !is_left)) {
        return other + 1;
    }
    if (!reach) {
        return std::nullopt;
    }
    if (op == Operator::add || op == Operator::subtract || (op == Operator::modulo && !is_left)) {
        return *reach + other;
    }
    if (op == Operator::divide) {
        return (*reach + 1) * other;
    }
    return op == Operator::multiply ? reach : std::nullopt;
}

class ExpressionWriter {
public:
    explicit ExpressionWriter(CppContext context) : context_(std::move(context)) {}

    CppCode expression(const Node& node, const Reach& reach = std::nullopt) {
        switch (node.syntax) {
            case Syntax::boolean: return narrow_code(node.number != 0 ? "true" : "false", {0, 1});
            case Syntax::integer: return constant_code(node.number);
            case Syntax::text: return text(node.name);
            case Syntax::name:
                return built_from({}, cpp_identifier(node.name), context_.variables.at(node.name));
            case Syntax::tuple: return tuple(node);
            case Syntax::unary: return unary(node, reach);
            case Syntax::binary: return binary(node, reach);
            case Syntax::logical_and:
            case Syntax::logical_or:
                return condition_code(expression(node.kid(0)),
                                      node.syntax == Syntax::logical_and ? "&&" : "||",
                                      expression(node.kid(1)));
            case Syntax::comparison: return comparison(node);
            case Syntax::conditional: return conditional(node, reach);
            case Syntax::subscript: return subscript(node);
            case Syntax::generator: return generator(node);
            case Syntax::starred:
            case Syntax::keyword: return expression(node.kid(0));
            default: return call(node, reach);
        }
    }

private:
    Codes expressions(std::span<Node* const> nodes, const Reach& reach = std::nullopt) {
        Codes all;
        std::ranges::transform(nodes, std::back_inserter(all),
                               [&](const Node* node) { return expression(*node, reach); });
        return all;
    }

    CppCode text(const std::string& letters) const {
        std::string out;
        for (const char32_t letter : from_utf8(letters)) {
            const auto code = static_cast<std::uint32_t>(letter);
            if (code > 0x7f) {
                out += fmt::format("\\U{:08x}", code);
            } else {
                out += std::isalnum(static_cast<int>(code)) != 0 ? fmt::format("{:c}", code)
                                                                 : fmt::format("\\{:03o}", code);
            }
        }
        return {.text = context_.has_wide_text ? fmt::format("std::u32string(U\"{}\")", out)
                                               : fmt::format("std::string(\"{}\")", out),
                .value = {.depth = 1}};
    }

    CppCode tuple(const Node& node) {
        const Codes items = expressions(node.kids);
        if (node.kids.back()->syntax != Syntax::starred) {
            return row_code(items);
        }
        // The only starred tuples are (0, *t) and (*s, *t).
        return helper_call(node.kid(0).syntax == Syntax::starred ? "join_of" : "prepend", items,
                           {.numbers = extent_within(items),
                            .depth = 1,
                            .longest = items[0].value.longest + items[1].value.longest});
    }

    CppCode unary(const Node& node, const Reach& reach) {
        const bool is_not = node.ops[0] == Operator::logical_not;
        const CppCode operand = expression(node.kid(0), is_not ? Reach(1) : reach);
        const Extent& own = operand.value.numbers;
        CppCode code = built_from(
            {operand}, is_not ? "!" + bracketed(operand) : "-" + bracketed(as_int(operand)),
            {.numbers = is_not ? Extent{0, 1} : Extent{-own.most, -own.least}});
        code.is_loose = true;
        code.is_narrow = is_not;
        return code;
    }

    /// The smaller is exact, and the larger only as far as it matters.
    Codes operands(Operator op, const std::array<const Node*, 2>& nodes, const Reach& reach) {
        Codes both{expression(*nodes[0]), expression(*nodes[1])};
        const std::size_t larger =
            both[1].value.numbers.magnitude() > both[0].value.numbers.magnitude() ? 1 : 0;
        const Extent other = both[1 - larger].value.numbers;
        if (both[larger].value.numbers.bits() > 64 && !other.is_endless()) {
            both[larger] = expression(*nodes[larger],
                                      reach_of_operand(op, larger == 0, other.magnitude(), reach));
        }
        return both;
    }

    CppCode binary(const Node& node, const Reach& reach) {
        const Operator op = node.ops[0];
        Codes both = operands(op, {node.kids[0], node.kids[1]}, reach);
        const Extent left = both[0].value.numbers;
        if (op == Operator::shift_right) {
            both[1] = capped(both[1], left.is_endless() ? Integer(INT64_MAX) : left.bits() - 1);
        } else if (const Integer base = op == Operator::power ? left.least : 2;
                   reach && (op == Operator::power || op == Operator::shift_left) && base >= 2) {
            Integer enough;
            for (Integer size = 1; size < *reach; size = size * base) {
                enough += 1;
            }
            both[1] = capped(both[1], enough);
        }
        const Extent numbers = extent_of(op, left, both[1].value.numbers);
        if (op == Operator::divide || op == Operator::modulo) {
            return helper_call(op == Operator::divide ? "floor_div" : "floor_mod", both,
                               {.numbers = numbers});
        }
        if (op == Operator::power) {
            return helper_call("power_of", both, {.numbers = numbers});
        }
        // A shift has the type of its left operand.
        const bool is_shift = op == Operator::shift_left || op == Operator::shift_right;
        return infix_code(is_shift || both[1].is_narrow ? as_int(both[0]) : both[0], spelling(op),
                          both[1], numbers);
    }

    CppCode comparison(const Node& node) {
        std::optional<CppCode> all;
        for (std::size_t i = 0; i < node.ops.size(); ++i) {
            const Operator op = node.ops[i];
            CppCode link;
            if (op < Operator::in) {
                const Codes both = operands(op, {node.kids[i], node.kids[i + 1]}, std::nullopt);
                link = condition_code(both[0], spelling(op), both[1]);
            } else if (node.kid(1).syntax == Syntax::tuple && node.kid(1).kids.empty()) {
                link = narrow_code(op == Operator::in ? "false" : "true", {0, 1});
            } else {
                link = condition_code(
                    helper_call("count_of", {expression(node.kid(1)), expression(node.kid(0))}, {}),
                    op == Operator::in ? ">" : "==", constant_code(0));
            }
            all = all ? condition_code(*all, "&&", link) : link;
        }
        return all.value_or(CppCode());
    }

    CppCode conditional(const Node& node, const Reach& reach) {
        const CppCode test = expression(node.kid(0));
        const Codes both = expressions(std::span(node.kids).subspan(1), reach);
        CppCode code = built_from(
            {test, both[0], both[1]},
            fmt::format("{} ? {} : {}", bracketed(test), bracketed(both[0]), bracketed(both[1])),
            {.numbers = extent_within(both)});
        code.is_loose = true;
        code.is_narrow = both[0].is_narrow && both[1].is_narrow;
        return code;
    }

    CppCode subscript(const Node& node) {
        const CppCode list = expression(node.kid(0));
        if (node.kid(1).syntax != Syntax::slice) {
            return helper_call("item_at", {list, expression(node.kid(1))}, item_of(list.value));
        }
        const auto& bounds = node.kid(1).kids;
        const bool falls = bounds[2] != nullptr && bounds[2]->number < 0;
        const auto bound = [&](std::size_t i, const char* usual) {
            return bounds[i] != nullptr ? expression(*bounds[i]) : CppCode{.text = usual};
        };
        return helper_call("slice_of",
                           {list, bound(0, falls ? "-1" : "0"),
                            bound(1, falls ? "INT_MIN" : "INT_MAX"), bound(2, "1")},
                           list.value);
    }

    /// A function of each item of the list. Its value is that of the body.
    CppCode lambda(const Node& target, const Node& body, const CppValue& list, bool is_test) {
        const CppContext outer = context_;
        std::string parameter = "const auto& item";
        std::string unpacking;
        if (target.syntax == Syntax::tuple) {
            context_.variables[target.kid(0).name] = {.numbers = list.pair.at(0)};
            context_.variables[target.kid(1).name] = {.numbers = list.pair.at(1)};
            unpacking =
                fmt::format("[[maybe_unused]] Int {} = item[0], {} = item[1]; ",
                            cpp_identifier(target.kid(0).name), cpp_identifier(target.kid(1).name));
        } else {
            context_.variables[target.name] = item_of(list);
            parameter = (list.depth > 1 ? "const auto& " : "Int ") + cpp_identifier(target.name);
        }
        CppCode code = expression(body);
        context_ = outer;
        if (is_test && !code.is_narrow) {
            code = condition_code(code, "!=", constant_code(0));
        }
        return built_from({code},
                          fmt::format("[&]({}) -> {} {{ {}return {}; }}", parameter,
                                      is_test ? "bool" : "Int", unpacking, code.text),
                          code.value);
    }

    CppCode generator(const Node& node) {
        const Node& loop = *node.kid(1).body[0];
        const Node* inner = loop.body[0];
        CppCode items = expression(node.kid(0));
        if (inner->syntax == Syntax::branch) {
            items = helper_call("keep_if",
                                {items, lambda(loop.kid(0), inner->kid(0), items.value, true)},
                                items.value);
            inner = inner->body[0];
        }
        const CppCode each = lambda(loop.kid(0), inner->kid(0), items.value, false);
        return helper_call(
            "map_each", {items, each},
            {.numbers = each.value.numbers, .depth = 1, .longest = items.value.longest});
    }

    static CppValue range_within(Codes& ends) {
        if (ends.size() == 1) {
            ends.insert(ends.begin(), constant_code(0));
        }
        const Extent numbers = hull(ends[0].value.numbers, ends[1].value.numbers);
        return {.numbers = numbers, .depth = 1, .longest = numbers.most - numbers.least};
    }

    /// any() or all() of a generator. It stops as early as Python does, and never lists a range.
    CppCode quantified(const std::string& name, const Node& generator) {
        const Node& source = generator.kid(0);
        const bool is_range = source.syntax == Syntax::call && source.kid(0).name == "range";
        Codes arguments =
            is_range ? expressions(std::span(source.kids).subspan(1)) : Codes{expression(source)};
        const CppValue items = is_range ? range_within(arguments) : arguments[0].value;
        const Node& loop = *generator.kid(1).body[0];
        arguments.push_back(lambda(loop.kid(0), loop.body[0]->kid(0), items, true));
        CppCode code =
            helper_call(name + (is_range ? "_between" : "_in"), arguments, {.numbers = {0, 1}});
        code.is_narrow = true;
        return code;
    }

    /// The n of 5 * n ** 2, which the golden ratio needs and which would not fit 128 bits.
    static const Node* golden_operand(const Node& node) {
        const auto is = [](const Node& one, Operator op, std::size_t kid, int number) {
            return one.syntax == Syntax::binary && one.ops[0] == op &&
                   one.kid(kid).syntax == Syntax::integer && one.kid(kid).number == number;
        };
        return is(node, Operator::multiply, 0, 5) && is(node.kid(1), Operator::power, 1, 2)
                   ? node.kid(1).kids[0]
                   : nullptr;
    }

    CppCode call(const Node& node, const Reach& reach) {
        const Node& callee = node.kid(0);
        const std::string& name = callee.name;
        if (name == "any" || name == "all") {
            return quantified(name, node.kid(1));
        }
        if (name == "sorted" && node.kids.size() == 3) {
            const CppCode list = expression(node.kid(1));
            const Node& key = node.kid(2).kid(0);
            return node.kid(2).name == "reverse"
                       ? helper_call("falling_of", {list}, list.value)
                       : helper_call(
                             "sorted_of",
                             {list, lambda(key.kid(0), key.body[0]->kid(0), list.value, false)},
                             list.value);
        }
        if (const Node* const golden = name == "isqrt" ? golden_operand(node.kid(1)) : nullptr;
            golden != nullptr && !context_.has_long_int) {
            const CppCode n = expression(*golden);
            CppCode code =
                helper_call("times_root5", {n}, {.numbers = {0, 3 * n.value.numbers.magnitude()}});
            code.bits = std::max<std::uint64_t>(code.value.numbers.bits() + 8,
                                                std::max<std::uint64_t>(code.bits, 128));
            return code;
        }
        const bool takes_two = (name == "min" || name == "max" || name == "gcd") &&
                               node.kids.size() == 3 && node.kid(2).syntax != Syntax::keyword;
        const bool keeps_order = name == "abs" || (takes_two && name != "gcd");
        Codes arguments =
            expressions(std::span(node.kids).subspan(1), keeps_order ? reach : std::nullopt);
        if (callee.syntax == Syntax::attribute) {
            arguments.insert(arguments.begin(), expression(callee.kid(0)));
        }
        if (takes_two && name != "gcd") {
            return extreme(name == "min", node, arguments);
        }
        if (takes_two) {
            arguments = {row_code(arguments)};
        }
        const CppValue value =
            name == "range" ? range_within(arguments) : result_of(name, arguments);
        return name == "list" ? arguments[0] : helper_call(name + "_of", arguments, value);
    }

    /// min() or max() of two numbers. One that could only be too large to be the least is capped.
    CppCode extreme(bool is_min, const Node& node, Codes both) {
        for (std::size_t i = 0; i < 2 && is_min; ++i) {
            const Extent own = both[i].value.numbers;
            const Extent other = both[1 - i].value.numbers;
            if (own.least >= 0 && own.bits() > 64 && other.bits() < own.bits()) {
                both[i] = expression(node.kid(i + 1), other.magnitude() + 1);
                break;
            }
        }
        const auto pick = [&](const Integer& a, const Integer& b) {
            return is_min ? std::min(a, b) : std::max(a, b);
        };
        const Extent& a = both[0].value.numbers;
        const Extent& b = both[1].value.numbers;
        return helper_call(is_min ? "std::min<Int>" : "std::max<Int>", both,
                           {.numbers = {pick(a.least, b.least), pick(a.most, b.most)}});
    }

    static CppValue result_of(const std::string& name, const Codes& arguments) {
        const CppValue& first = arguments[0].value;
        const Integer size = first.numbers.magnitude();
        const Integer digits = first.numbers.is_endless() ? Integer(INT64_MAX) : size.bit_length();
        if (name == "zip" || name == "enumerate") {
            const Extent left = name == "zip" ? first.numbers : Extent{0, first.longest};
            const Extent& right = arguments.back().value.numbers;
            return {.numbers = hull(left, right),
                    .depth = 2,
                    .pair = {left, right},
                    .longest = first.longest};
        }
        if (name == "zeckendorf") {
            return {.numbers = {0, size}, .depth = 1, .longest = digits};
        }
        const std::map<std::string_view, Extent> numbers{
            {"len", {0, first.longest}},
            {"count", {0, first.longest}},
            {"index", {0, first.longest}},
            {"sum", extent_of(Operator::multiply, first.numbers, {0, first.longest})},
            {"xor", extent_of(Operator::bit_xor, first.numbers, first.numbers)},
            {"min", extent_within(arguments)},
            {"max", extent_within(arguments)},
            {"abs", {0, size}},
            {"gcd", {0, size}},
            {"isqrt", {0, first.numbers.is_endless() ? size : isqrt(size)}},
            {"bit_length", {0, digits}},
            {"popcount", {0, digits}},
            {"v2", {-1, digits}}};
        const auto found = numbers.find(name);
        return found != numbers.end() ? CppValue{.numbers = found->second} : first;
    }

    CppContext context_;
};

}  // namespace

CppCode cpp_expression(const Node& node, CppContext context) {
    return ExpressionWriter(std::move(context)).expression(node);
}

std::string cpp_identifier(const std::string& name) {
    const bool is_taken = reserved.find(" " + name + " ") != std::string_view::npos ||
                          std::ranges::count(cpp_helpers(), name, &CppHelper::name) > 0;
    return is_taken ? name + "_" : name;
}

}  // namespace bouton::programs
