#include "bouton/rules/machine/conversion.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/errors.hpp"
#include "bouton/rules/machine/reals.hpp"

namespace bouton::rules {

namespace {

using Kind = Literal::Kind;

constexpr std::size_t longest_text = 16 << 20;

class Writer {
public:
    std::string text;

    void write(const Value& value, int depth) {
        if (text.size() > longest_text) {
            fault(tr("this value is too large to be written out. The most is {} MiB.",
                     longest_text >> 20));
        }
        if (value.is_number() || value.is(Type::none) || value.is(Type::text)) {
            text += to_string(literal_of(value));
        } else if (value.is(Type::real)) {
            text += represent_real(value.real());
        } else if (value.is(Type::end)) {
            text += std::array{"LOSS", "DRAW", "WIN"}[static_cast<std::size_t>(value.word() + 1)];
        } else if (value.is(Type::range)) {
            const Range& range = value.as<Range>();
            text +=
                fmt::format("range({}, {}{})", range.start, range.start + range.step * range.length,
                            range.step == 1 ? "" : ", " + range.step.to_string());
        } else if (value.is(Type::builtin)) {
            text += fmt::format("<class '{}'>", value.builtin().name);
        } else {
            write_container(value, deeper(depth));
        }
    }

private:
    void write_items(std::string_view open, const Value& sequence, std::string_view close,
                     int depth) {
        text += open;
        for (const Value& item : items_of(sequence)) {
            text += &item == items_of(sequence).begin() ? "" : ", ";
            write(item, depth);
        }
        text += close;
    }

    void write_fields(const Value& tuple, const Value& type, int depth) {
        text += to_utf8(text_of(items_of(type)[0])) + "(";
        for (std::size_t i = 0; i < items_of(tuple).size(); ++i) {
            text += (i == 0 ? "" : ", ") + display(items_of(items_of(type)[1])[i]) + "=";
            write(items_of(tuple)[i], depth);
        }
        text += ")";
    }

    void write_entries(const Value& dict, int depth) {
        std::string_view separator;
        text += dict.is(Type::dict) ? "{" : fmt::format("{}({{", name_of(dict.type()));
        for (const Table::Entry& entry : dict.as<Table>().entries()) {
            if (!entry.key.is(Type::unbound)) {
                text += std::exchange(separator, ", ");
                write(entry.key, depth);
                text += ": ";
                write(entry.value, depth);
            }
        }
        text += dict.is(Type::dict) ? "}" : "})";
    }

    void write_container(const Value& value, int depth) {
        const std::string_view name = name_of(value.type());
        if (const Value* const type = tuple_class_of(value)) {
            write_fields(value, *type, depth);
        } else if (value.is(Type::raised)) {
            text += class_of(value.as<Raised>().kind).name;
            write_items("(", value.as<Raised>().arguments, ")", depth);
        } else if (value.is(Type::tuple)) {
            write_items("(", value, items_of(value).size() == 1 ? ",)" : ")", depth);
        } else if (value.is(Type::list)) {
            write_items("[", value, "]", depth);
        } else if (value.is(Type::deque)) {
            const std::int64_t longest = value.as<Sequence>().longest;
            write_items("deque([", value,
                        longest < 0 ? "])" : fmt::format("], maxlen={})", longest), depth);
        } else if (value.is_between(Type::split, Type::again)) {
            write_items(name.substr(0, name.size() - 1), value, ")", depth);
        } else if (value.is_set() && is_true(value)) {
            write_items(value.is(Type::set) ? "{" : "frozenset({", elements_in_order(value),
                        value.is(Type::set) ? "}" : "})", depth);
        } else if (value.is_dict()) {
            write_entries(value, depth);
        } else {
            text += value.is_set() ? fmt::format("{}()", name) : fmt::format("<{}>", name);
        }
    }
};

}  // namespace

std::string represent(const Value& value) {
    Writer writer;
    writer.write(value, 0);
    return std::move(writer.text);
}

std::string display(const Value& value) {
    if (value.is(Type::raised)) {
        return message_of(value);
    }
    return value.is(Type::text) ? to_utf8(text_of(value)) : represent(value);
}

Value value_of(Heap& heap, const Literal& literal) {
    switch (literal.kind) {
        case Kind::none: return Value::none();
        case Kind::boolean: return Value::boolean(literal.number != 0);
        case Kind::integer: return make_integer(heap, literal.number);
        case Kind::text: return make_text(heap, literal.text);
        default: break;
    }
    if (literal.is_sequence() || literal.kind == Kind::split) {
        const Type plain = literal.kind == Kind::list ? Type::list : Type::tuple;
        Value sequence = make_sequence(heap, literal.kind == Kind::split ? Type::split : plain);
        for (const Literal& item : literal.items) {
            items_of(sequence).push_back(value_of(heap, item));
        }
        return sequence;
    }
    const bool is_dict = literal.kind == Kind::dict;
    const Type set = literal.kind == Kind::set ? Type::set : Type::frozenset;
    Value table = make_table(heap, is_dict ? Type::dict : set);
    for (std::size_t i = 0; i < literal.items.size(); i += is_dict ? 2 : 1) {
        table.as<Table>().set(value_of(heap, literal.items[i]),
                              is_dict ? value_of(heap, literal.items[i + 1]) : Value());
    }
    return table;
}

Literal literal_of(const Value& position) {
    if (position.is_number()) {
        return {.kind = position.is(Type::boolean) ? Kind::boolean : Kind::integer,
                .number = integer_of(position)};
    }
    if (position.is(Type::text)) {
        return {.kind = Kind::text, .text = to_utf8(text_of(position))};
    }
    if (position.is(Type::none)) {
        return {};
    }
    Literal literal{.kind = position.is_set() ? Kind::frozenset : Kind::tuple};
    const Value items = position.is_set() ? elements_in_order(position) : position;
    for (const Value& item : items_of(items)) {
        literal.items.push_back(literal_of(item));
    }
    return literal;
}

}  // namespace bouton::rules
