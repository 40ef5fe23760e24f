#include "bouton/rules/machine/classes.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/errors.hpp"
#include "bouton/rules/machine/iteration.hpp"

namespace bouton::rules {

namespace {

struct NamedTuple final : Sequence {
    NamedTuple(Heap& heap, Value its_type, std::size_t size)
        : Sequence(heap, size), type(std::move(its_type)) {}
    void trace(const ValueVisitor& visit) override {
        Sequence::trace(visit);
        visit(type);
    }
    const Value* tuple_class() const override { return &type; }

    Value type;
};

const Values& fields_of(const Value& tuple_class) { return items_of(items_of(tuple_class)[1]); }

/// The number of fields if there is no such one.
std::size_t field_number(const Value& tuple_class, std::string_view name) {
    const Values& fields = fields_of(tuple_class);
    const std::u32string wanted = from_utf8(name);
    return static_cast<std::size_t>(std::ranges::find_if(fields,
                                                         [&](const Value& field) {
                                                             return field.is(Type::text) &&
                                                                    text_of(field) == wanted;
                                                         }) -
                                    fields.begin());
}

Value uncallable_type(Machine& /*machine*/, const Arguments& /*arguments*/) {
    fault(tr("a rule file cannot call this type."));
}

/// The types that have no name among the builtins.
constexpr auto nameless_types = std::to_array<Builtin>({
    {"NoneType", 0, 0, uncallable_type, "", Type::none},
    {"End", 0, 0, uncallable_type, "", Type::end},
    {"dict_view", 0, 0, uncallable_type, "", Type::view},
    {"generator", 0, 0, uncallable_type, "", Type::iterator},
    {"Split", 0, 0, uncallable_type, "", Type::split},
    {"Scored", 0, 0, uncallable_type, "", Type::score},
    {"function", 0, 0, uncallable_type, "", Type::function},
});

/// The type that type() gives, for all but the named tuples and the exceptions.
Type general_type(const Value& value) {
    if (value.is(Type::tuple_class) ||
        (value.is(Type::builtin) && value.builtin().makes != Type::unbound)) {
        return Type::tuple_class;
    }
    if (value.is_callable() || value.is(Type::ranked)) {
        return Type::function;
    }
    if (value.is(Type::again)) {
        return Type::score;
    }
    return value.is(Type::big) ? Type::integer : value.type();
}

Value class_of_value(Machine& /*machine*/, const Arguments& a) {
    if (const Value* const type = tuple_class_of(a[0])) {
        return *type;
    }
    if (a[0].is(Type::raised)) {
        return Value::builtin(class_of(a[0].as<Raised>().kind));
    }
    const Type type = general_type(a[0]);
    for (const Builtin* const builtin : all_builtins()) {
        if (builtin->makes == type) {
            return Value::builtin(*builtin);
        }
    }
    return Value::builtin(*std::ranges::find(nameless_types, type, &Builtin::makes));
}

/// What is held twice in the original is held twice in the copy, as in `[[0] * 3] * 3`.
class DeepCopy {
public:
    explicit DeepCopy(Machine& machine) : heap_(machine.heap()), copies_(&heap_) {}

    Value of(const Value& value, int depth) {
        if (value.is(Type::iterator) || value.is(Type::view)) {
            fault(tr("{} cannot be copied.", describe_type(value)));
        }
        if (!value.is_sequence() && !value.is_dict() && !value.is(Type::set)) {
            return value;
        }
        heap_.budget().tick();
        const auto [known, is_new] = copies_.try_emplace(value.object());
        if (is_new) {
            value.is_sequence() ? copy_items(value, known->second, deeper(depth))
                                : copy_entries(value, known->second, deeper(depth));
        }
        return known->second;
    }

private:
    void copy_items(const Value& value, Value& copy, int depth) {
        const Value* const type = tuple_class_of(value);
        copy = type != nullptr ? Value(Type::tuple, heap_.create<NamedTuple>(*type, std::size_t{0}))
                               : make_sequence(heap_, value.type());
        copy.as<Sequence>().longest = value.as<Sequence>().longest;
        heap_.budget().tick(std::ssize(items_of(value)) / 8);
        for (const Value& item : items_of(value)) {
            items_of(copy).push_back(of(item, depth));
        }
    }

    void copy_entries(const Value& value, Value& copy, int depth) {
        copy = make_table(heap_, value.type());
        copy.as<Table>().factory = value.as<Table>().factory;
        for (const Table::Entry& entry : value.as<Table>().entries()) {
            heap_.budget().tick();
            if (!entry.key.is(Type::unbound)) {
                copy.as<Table>().set(entry.key, of(entry.value, depth));
            }
        }
    }

    Heap& heap_;
    std::pmr::map<const Object*, Value> copies_;
};

// clang-format off
constexpr auto all_class_builtins = std::to_array<Builtin>({
    {"type", 1, 1, class_of_value, "", Type::tuple_class},
    {"isinstance", 2, 2, [](Machine&, const Arguments& a) { return Value::boolean(is_instance(a[0], a[1])); }},
    {"copy.deepcopy", 1, 1, [](Machine& m, const Arguments& a) { return DeepCopy(m).of(a[0], 0); }},
    {"_tuple_class", 3, 3, [](Machine& m, const Arguments& a) {
         return make_sequence(m.heap(), Type::tuple_class, {make_text(m.heap(), display(a[0])), collect(m, Type::tuple, a[1]), collect(m, Type::tuple, a[2])});
     }},
    {"_attribute", 2, 2, [](Machine& m, const Arguments& a) { return m.attribute(a[0], m.method_number(display(a[1]))); }},
});
// clang-format on

}  // namespace

Value make_named_tuple(Heap& heap, const Value& type, const Arguments& arguments) {
    const Values& fields = fields_of(type);
    const Values& defaults = items_of(items_of(type)[2]);
    const auto refuse = [&] {
        fault(Exception::type,
              tr("{}() takes one value for each of {}.", display(items_of(type)[0]),
                 abridged(represent(items_of(type)[1]))));
    };
    if (arguments.size() > fields.size()) {
        refuse();
    }
    Value tuple(Type::tuple, heap.create<NamedTuple>(type, fields.size()));
    Values& items = items_of(tuple);
    std::copy_n(arguments.values.begin(), arguments.size(), items.begin());
    for (std::size_t i = 0; i < arguments.names.size(); ++i) {
        const std::size_t at = field_number(type, arguments.names[i]);
        if (at == fields.size() || !items[at].is(Type::unbound)) {
            refuse();
        }
        items[at] = arguments[arguments.size() + i];
    }
    for (std::size_t at = 0; at < fields.size(); ++at) {
        if (items[at].is(Type::unbound) && at + defaults.size() < fields.size()) {
            refuse();
        } else if (items[at].is(Type::unbound)) {
            items[at] = defaults[at + defaults.size() - fields.size()];
        }
    }
    return tuple;
}

bool is_instance(const Value& value, const Value& type, int depth) {
    if (type.is(Type::tuple)) {
        return std::ranges::any_of(items_of(type), [&](const Value& one) {
            return is_instance(value, one, deeper(depth));
        });
    }
    if (type.is(Type::tuple_class)) {
        return tuple_class_of(value) != nullptr && tuple_class_of(value)->is_same(type);
    }
    if (!type.is(Type::builtin) || type.builtin().makes == Type::unbound) {
        fault(tr("expected a type, such as int, tuple or ValueError."));
    }
    const Type wanted = type.builtin().makes;
    if (wanted == Type::raised) {
        return value.is(wanted) && is_kind_of(value.as<Raised>().kind, type.builtin());
    }
    return general_type(value) == wanted || (wanted == Type::integer && value.is_number()) ||
           (wanted == Type::dict && value.is_dict());
}

Value attribute_of(Heap& heap, const Value& object, std::string_view name) {
    const Value* const type = object.is(Type::tuple_class) ? &object : tuple_class_of(object);
    if (type != nullptr && name == "_fields") {
        return items_of(*type)[1];
    }
    if (type == &object) {
        return name == "__name__" ? items_of(object)[0] : Value();
    }
    if (type != nullptr) {
        const std::size_t at = field_number(*type, name);
        return at < items_of(object).size() ? items_of(object)[at] : Value();
    }
    if (object.is(Type::builtin) && name == "__name__") {
        const std::string_view whole = object.builtin().name;
        return make_text(heap, whole.substr(whole.find('.') + 1));
    }
    if (object.is(Type::deque) && name == "maxlen") {
        const std::int64_t longest = object.as<Sequence>().longest;
        return longest < 0 ? Value::none() : Value::integer(longest);
    }
    return object.is(Type::raised) && name == "args" ? object.as<Raised>().arguments : Value();
}

std::span<const Builtin> class_builtins() { return all_class_builtins; }

}  // namespace bouton::rules
