#include "bouton/rules/machine/builtins.hpp"

#include <algorithm>
#include <cmath>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/errors.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/machine/operators.hpp"
#include "bouton/rules/machine/reals.hpp"
#include "bouton/rules/machine/subscripts.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t many = Builtin::many;

Integer number(const Value& value) {
    index_of(value);
    return integer_of(value);
}

Value length(Machine& machine, const Arguments& a) {
    const Value& value = a[0].is(Type::view) ? items_of(a[0])[0] : a[0];
    if (value.is_sequence() || value.is(Type::text)) {
        return Value::size(value.is_sequence() ? items_of(value).size() : text_of(value).size());
    }
    if (value.is_set() || value.is_dict()) {
        return Value::size(value.as<Table>().size());
    }
    if (!value.is(Type::range)) {
        fault(Exception::type, tr("{} has no len().", describe_type(value)));
    }
    return make_integer(machine.heap(), value.as<Range>().length);
}

Value range(Machine& machine, const Arguments& a) {
    if (a.size() == 3 && number(a[2]) == 0) {
        fault(Exception::value, tr("the step of a range cannot be 0."));
    }
    return make_range(machine.heap(), a.size() > 1 ? number(a[0]) : 0,
                      number(a[a.size() > 1 ? 1 : 0]), a.size() > 2 ? number(a[2]) : 1);
}

template <Operator Better>
Value extreme(Machine& machine, const Arguments& a) {
    const Value* const key = a.given("key");
    Value best;
    Value best_rank;
    const auto consider = [&](const Value& item) {
        Value rank = key != nullptr ? machine.call(*key, {.values = {&item, 1}}) : item;
        if (best.is(Type::unbound) || holds(machine, Better, rank, best_rank)) {
            best = item;
            best_rank = std::move(rank);
        }
        return true;
    };
    if (a.size() == 1) {
        for_each_item(machine, a[0], consider);
    } else {
        std::ranges::for_each(a.values.first(a.size()), consider);
    }
    if (best.is(Type::unbound) && a.find("default") == nullptr) {
        fault(Exception::value,
              tr("there is no least or greatest of nothing. Pass default=... for that case."));
    }
    return best.is(Type::unbound) ? *a.find("default") : best;
}

Value sum(Machine& machine, const Arguments& a) {
    Value total = a.find("start", 1) != nullptr ? *a.find("start", 1) : Value::integer(0);
    if (total.is(Type::text)) {
        fault(Exception::type, tr("sum() cannot add strings. Use ''.join()."));
    }
    for_each_item(machine, a[0], [&](const Value& item) {
        std::int64_t word = 0;
        const bool fits = total.is_word() && item.is_word() &&
                          word_arithmetic(Operator::add, total.word(), item.word(), word);
        total = fits ? Value::integer(word) : arithmetic(machine, Operator::add, total, item);
        return true;
    });
    return total;
}

/// zip(), and enumerate() as a zip with an endless range.
struct Zip final : Iterator {
    Zip(Heap& heap, bool is_strict) : Iterator(heap), strict(is_strict) {}

    bool next(Machine& machine, Value& item) override {
        Value tuple(Type::tuple, heap().create<Sequence>(held.size()));
        for (std::size_t i = 0; i < held.size(); ++i) {
            if (!machine.next(held[i], items_of(tuple)[i])) {
                const auto goes_on = [&](const Value& other) {
                    return machine.next(other, items_of(tuple)[0]);
                };
                if (strict && (i > 0 || std::ranges::any_of(held, goes_on))) {
                    fault(Exception::value,
                          tr("the arguments of a strict zip() differ in length."));
                }
                return false;
            }
        }
        item = std::move(tuple);
        return !held.empty();
    }

    bool strict;
};

Value zip(Machine& machine, const Arguments& a) {
    Value zip(Type::iterator, machine.heap().create<Zip>(a.find("strict") != nullptr &&
                                                         is_true(*a.find("strict"))));
    for (const Value& iterable : a.values.first(a.size())) {
        zip.as<Zip>().held.push_back(iterator_of(machine.heap(), iterable));
    }
    return zip;
}

Value enumerate(Machine& machine, const Arguments& a) {
    const Integer start = a.find("start", 1) != nullptr ? number(*a.find("start", 1)) : 0;
    const std::array sources{make_range(machine.heap(), start, start + (std::int64_t{1} << 62), 1),
                             a[0]};
    return zip(machine, {.values = sources});
}

Value next(Machine& machine, const Arguments& a) {
    if (!a[0].is(Type::iterator)) {
        fault(Exception::type,
              tr("next() cannot take {}. Call iter() on it first.", describe_type(a[0])));
    }
    Value item = a.size() > 1 ? a[1] : Value();
    if (!machine.next(iterator_of(machine.heap(), a[0]), item) && a.size() == 1) {
        fault(Exception::stop_iteration,
              tr("next() found no more items. Pass a second argument for that case."));
    }
    return item;
}

Value to_int(Machine& machine, const Arguments& a) {
    if (a.size() == 0) {
        return Value::integer(0);
    }
    if (!a[0].is(Type::text)) {
        if (a.values.size() > 1) {
            fault(Exception::type, tr("int() takes a base only with a str."));
        }
        return make_integer(machine.heap(),
                            a[0].is(Type::real) ? truncated(a[0].real()) : number(a[0]));
    }
    const std::int64_t base = a.find("base", 1) != nullptr ? index_of(*a.find("base", 1)) : 10;
    std::string digits = display(machine.call_method(a[0], "strip", {}));
    const std::size_t sign = digits.find_first_of("+-") == 0 ? 1 : 0;
    const std::string prefix = folded(digits.substr(sign, 2));
    if ((base == 2 && prefix == "0b") || (base == 8 && prefix == "0o") ||
        (base == 16 && prefix == "0x")) {
        digits[sign + 1] = '0';
    }
    const bool well_formed = base >= 2 && base <= 36 && digits.find("__") == std::string::npos &&
                             digits[sign] != '_' && !digits.ends_with('_');
    std::erase(digits, '_');
    require_integer_bits(digits.size());
    const auto parsed = well_formed ? Integer::parse(digits, static_cast<unsigned>(base),
                                                     [&] { machine.heap().budget().poll(); })
                                    : std::nullopt;
    if (!parsed) {
        // CPython knows the digits of every script, and takes a base of 0.
        const bool is_certain = base != 0 && from_utf8(digits).size() == digits.size();
        fault(is_certain ? Exception::value : Exception::refusal,
              tr("{} is not a number in base {}.", quote(display(a[0])), base));
    }
    return make_integer(machine.heap(), *parsed);
}

template <unsigned Base, char Letter>
Value digits(Machine& machine, const Arguments& a) {
    const Integer value = number(a[0]);
    return make_text(machine.heap(), fmt::format("{}0{}{}", value < 0 ? "-" : "", Letter,
                                                 abs(value).to_string(Base)));
}

Value to_character(Machine& machine, const Arguments& a) {
    const std::int64_t code = index_of(a[0]);
    if (code < 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        fault(code < 0 || code > 0x10ffff ? Exception::value : Exception::refusal,
              tr("there is no character {}.", code));
    }
    return make_text(machine.heap(), std::u32string(1, static_cast<char32_t>(code)));
}

Value to_code(Machine& /*machine*/, const Arguments& a) {
    if (!a[0].is(Type::text) || text_of(a[0]).size() != 1) {
        fault(Exception::type, tr("ord() takes one character."));
    }
    return Value::integer(text_of(a[0])[0]);
}

template <Type Made>
Value container(Machine& machine, const Arguments& a) {
    if (a.size() == 1 && a[0].is(Made) && tuple_class_of(a[0]) == nullptr &&
        (Made == Type::tuple || Made == Type::frozenset)) {
        return a[0];
    }
    return collect(machine, Made,
                   a.size() == 1 ? a[0] : make_sequence(machine.heap(), Type::tuple));
}

Value deque(Machine& machine, const Arguments& a) {
    Value deque = make_sequence(machine.heap(), Type::deque);
    if (const Value* const longest = a.given("maxlen", 1)) {
        deque.as<Sequence>().longest = index_of(*longest);
        if (index_of(*longest) < 0) {
            fault(Exception::value, tr("the maxlen of a deque cannot be negative."));
        }
    }
    if (const Value* const items = a.find("iterable", 0)) {
        machine.call_method(deque, "extend", {*items});
    }
    return deque;
}

template <Type Made>
Value dictionary(Machine& machine, const Arguments& a) {
    Value dict = make_table(machine.heap(), Made);
    const std::size_t source = Made == Type::defaultdict ? 1 : 0;
    if (Made == Type::defaultdict && a.size() > 0) {
        dict.as<Table>().factory = a[0];
    }
    if (Made == Type::counter && a.size() > 0 && (!a.names.empty() || a[0].is(Type::none))) {
        Values all(machine.heap());
        all.push_back(dict);
        all.replace(1, 1, a.values);
        machine.call(machine.library("counter__update"), {.values = all.span(), .names = a.names});
        return dict;
    }
    if (a.size() > source && Made == Type::counter && !a[0].is_dict()) {
        for_each_item(machine, a[0], [&](const Value& item) {
            const Value* const count = dict.as<Table>().find(item);
            dict.as<Table>().set(item, Value::integer(count != nullptr ? count->word() + 1 : 1));
            return true;
        });
    } else if (a.size() > source) {
        update_dict(machine, dict, a[source]);
    }
    for (const std::string& name : a.names) {
        dict.as<Table>().set(make_text(machine.heap(), name), *a.find(name));
    }
    return dict;
}

Value absolute(Machine& machine, const Arguments& a) {
    return a[0].is(Type::real) ? Value::real(std::abs(a[0].real()))
                               : make_integer(machine.heap(), abs(number(a[0])));
}

Value outside_world(Machine& /*machine*/, const Arguments& /*arguments*/) {
    fault(
        tr("rule files have no access to files, input, processes or the network. Use -p for a "
           "parameter, and put what is meant for CPython under 'if __name__ == \"__main__\":'."));
}

Value print(Machine& machine, const Arguments& a) {
    const auto text = [&](std::string_view name, const char* usual) {
        return a.given(name) != nullptr ? display(*a.given(name)) : usual;
    };
    std::string line;
    for (std::size_t i = 0; i < a.size(); ++i) {
        line += (i > 0 ? text("sep", " ") : "") + display(a[i]);
    }
    machine.print(line + text("end", "\n"));
    return Value::none();
}

/// The function, and whether arguments of different types are kept apart.
Value cached(Machine& machine, const Arguments& a) {
    const Value known = make_table(machine.heap(), Type::dict);
    known.object()->set_lasting(false);  // filling it is no change
    return make_sequence(machine.heap(), Type::cached, {a[0], known, a[1]});
}

template <Type Made>
Value scored(Machine& machine, const Arguments& a) {
    const Value* const points = a.find("points", 0);
    const Value* const position = a.find("to", 1);
    if (points != nullptr && points->is(Type::real)) {
        fault(tr(
            "points are integers, and {} is a float. Write '//' for '/', or put int() around it.",
            represent(*points)));
    }
    if (points == nullptr || position == nullptr || a.values.size() != 2 || !points->is_number()) {
        fault(
            tr("{} takes the points and then one position. Put a position of several "
               "fields in brackets.",
               name_of(Made)));
    }
    return make_sequence(machine.heap(), Made, {*points, *position});
}

// clang-format off
constexpr std::array functions = std::to_array<Builtin>({
    {"abs", 1, 1, absolute},
    {"all", 1, 1, [](Machine& m, const Arguments& a) { return Value::boolean(for_each_item(m, a[0], is_true)); }},
    {"any", 1, 1, [](Machine& m, const Arguments& a) { return Value::boolean(!for_each_item(m, a[0], std::not_fn(is_true))); }},
    {"bin", 1, 1, digits<2, 'b'>},
    {"bool", 0, 1, [](Machine&, const Arguments& a) { return Value::boolean(a.size() == 1 && is_true(a[0])); }, "", Type::boolean},
    {"callable", 1, 1, [](Machine&, const Arguments& a) { return Value::boolean(a[0].is_callable()); }},
    {"chr", 1, 1, to_character},
    {"dict", 0, 1, dictionary<Type::dict>, "*", Type::dict},
    {"enumerate", 1, 2, enumerate, " start "},
    {"frozenset", 0, 1, container<Type::frozenset>, "", Type::frozenset},
    {"hex", 1, 1, digits<16, 'x'>},
    {"int", 0, 2, to_int, " base ", Type::integer},
    {"iter", 1, 1, [](Machine& m, const Arguments& a) { return iterator_of(m.heap(), a[0]); }},
    {"len", 1, 1, length},
    {"list", 0, 1, container<Type::list>, "", Type::list},
    {"max", 1, many, extreme<Operator::greater>, " key default "},
    {"min", 1, many, extreme<Operator::less>, " key default "},
    {"next", 1, 2, next},
    {"oct", 1, 1, digits<8, 'o'>},
    {"ord", 1, 1, to_code},
    {"print", 0, many, print, " sep end file flush "},
    {"range", 1, 3, range, "", Type::range},
    {"repr", 1, 1, [](Machine& m, const Arguments& a) { return make_text(m.heap(), represent(a[0])); }},
    {"reversed", 1, 1, [](Machine& m, const Arguments& a) {
         const bool of_dict = a[0].is_dict() || a[0].is(Type::view);
         return reverse_iterator_of(m.heap(), of_dict ? collect(m, Type::list, a[0]) : a[0]);
     }},
    {"set", 0, 1, container<Type::set>, "", Type::set},
    {"sorted", 1, 1, [](Machine& m, const Arguments& a) {
         Value list = collect(m, Type::list, a[0]);
         sort_list(m, list, a);
         return list;
     }, " key reverse "},
    {"str", 0, 1, [](Machine& m, const Arguments& a) { return make_text(m.heap(), a.size() == 1 ? display(a[0]) : ""); }, "", Type::text},
    {"sum", 1, 2, sum, " start "},
    {"tuple", 0, 1, container<Type::tuple>, "", Type::tuple},
    {"zip", 0, many, zip, " strict "},

    // A file may name these in code that never runs.
    {"exit", 0, many, outside_world, "*"},
    {"input", 0, many, outside_world, "*"},
    {"open", 0, many, outside_world, "*"},
    {"quit", 0, many, outside_world, "*"},

    {"_cached", 2, 2, cached},
    {"_ranked", 2, 2, [](Machine& m, const Arguments& a) { return make_sequence(m.heap(), Type::ranked, a.values); }},

    {"split", 0, many, [](Machine& m, const Arguments& a) { return make_sequence(m.heap(), Type::split, a.values); }},
    {"score", 0, many, scored<Type::score>, " points to "},
    {"again", 0, many, scored<Type::again>, " points to "},
    {"named", 2, 2, [](Machine& m, const Arguments& a) { return m.name(a.values[0], a.values[1]), a.values[1]; }},
    {"_host", 0, many, [](Machine& m, const Arguments& a) {
         m.heap().budget().tick(64);
         return value_of(m.heap(), m.host()(literal_of(freeze(make_sequence(m.heap(), Type::tuple, a.values)))));
     }},

    {"collections.Counter", 0, 1, dictionary<Type::counter>, "*", Type::counter},
    {"collections.defaultdict", 0, 2, dictionary<Type::defaultdict>, "*", Type::defaultdict},
    {"collections.deque", 0, 2, deque, " iterable maxlen ", Type::deque},
    {"collections.OrderedDict", 0, 1, dictionary<Type::ordered_dict>, "*", Type::ordered_dict},
});
// clang-format on

}  // namespace

const Value* Arguments::find(std::string_view name, std::size_t index) const {
    if (index < size()) {
        return &values[index];
    }
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? nullptr
                                : &values[size() + static_cast<std::size_t>(found - names.begin())];
}

const Value* Arguments::given(std::string_view name, std::size_t index) const {
    const Value* const value = find(name, index);
    return value != nullptr && value->is(Type::none) ? nullptr : value;
}

std::span<const Builtin* const> all_builtins() {
    static const std::vector<const Builtin*> all = [] {
        std::vector<const Builtin*> list;
        for (const std::span<const Builtin> some :
             {std::span<const Builtin>(functions), class_builtins(), real_builtins(),
              exception_classes()}) {
            std::ranges::transform(some, std::back_inserter(list),
                                   [](const Builtin& one) { return &one; });
        }
        return list;
    }();
    return all;
}

Value builtin_named(std::string_view name) {
    for (const Builtin* const builtin : all_builtins()) {
        if (builtin->name.substr(builtin->name.find('.') + 1) == name) {
            return Value::builtin(*builtin);
        }
    }
    return Value::end(name == "DRAW" ? Outcome::draw : outcome_of_sign(name == "WIN" ? 1 : -1));
}

void update_dict(Machine& machine, const Value& dict, const Value& source) {
    const Value pairs = source.is_dict()
                            ? make_sequence(machine.heap(), Type::view, {source, Value::integer(2)})
                            : source;
    for_each_item(machine, pairs, [&](const Value& item) {
        const Value pair = item.is(Type::tuple) ? item : collect(machine, Type::tuple, item);
        if (items_of(pair).size() != 2) {
            fault(Exception::value, tr("a dict is made of pairs."));
        }
        dict.as<Table>().set(items_of(pair)[0], items_of(pair)[1]);
        return true;
    });
}

}  // namespace bouton::rules
