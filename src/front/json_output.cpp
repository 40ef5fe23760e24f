#include "front/json_output.hpp"

#include <fmt/format.h>

#include "bouton/base/unicode.hpp"

namespace bouton::front {

namespace {

struct JsonWriter {
    bool indents = false;
    std::string out{};
    std::size_t depth = 0;

    JsonWriter& write(const Tree& tree) {
        std::visit([&](const auto& value) { put(value); }, tree.value);
        return *this;
    }

    void put(std::monostate /*null*/) { out += "null"; }
    void put(bool truth) { out += truth ? "true" : "false"; }
    void put(const Integer& number) {
        out += abs(number) <= std::int64_t{1} << 53 ? number.to_string()
                                                    : '"' + number.to_string() + '"';
    }
    void put(std::string_view text) {
        out += '"';
        for (Utf8Char next{}; !text.empty(); text.remove_prefix(next.size)) {
            next = first_utf8(text);
            if (const std::size_t escape = std::string_view("\"\\\n\t").find(text[0]);
                escape != std::string_view::npos) {
                out += {'\\', "\"\\nt"[escape]};
            } else if (next.code < ' ') {
                out += fmt::format("\\u{:04x}", static_cast<int>(next.code));
            } else {
                append_utf8(out, next.valid ? next.code : U'\ufffd');
            }
        }
        out += '"';
    }
    void put(const Tree::List& items) { enclose('[', items, ']'); }
    void put(const Tree::Object& members) { enclose('{', members, '}'); }
    void write(const Tree::Member& member) {
        put(member.first);
        out += indents ? ": " : ":";
        write(member.second);
    }

    void enclose(char open, const auto& items, char close) {
        out += open;
        ++depth;
        for (const auto& item : items) {
            out += &item == items.data() ? "" : ",";
            out += indents ? "\n" + std::string(2 * depth, ' ') : "";
            write(item);
        }
        --depth;
        out += indents && !items.empty() ? "\n" + std::string(2 * depth, ' ') : "";
        out += close;
    }
};

}  // namespace

std::string to_json(const Tree& tree) {
    return std::move(JsonWriter{.indents = true}.write(tree).out) + "\n";
}

std::string to_json_line(const Tree& tree) {
    return std::move(JsonWriter().write(tree).out) + "\n";
}

std::string to_json(const Table& table) {
    JsonWriter writer{.out = to_json(tree_of(table))};
    writer.out.replace(writer.out.rfind("\n}"), std::string::npos, ",\n  \"entries\": [");
    for (const Table::Entry& entry : table.entries) {
        writer.out += &entry == table.entries.data() ? "\n    " : ",\n    ";
        writer.write(tree_of(table, entry));
    }
    return std::move(writer.out) + "\n  ]\n}\n";
}

std::string to_json(const SuiteCase& one, std::size_t count) {
    return JsonWriter{.out = count == 0 ? "{\n  \"cases\": [\n    " : ",\n    "}
        .write(tree_of(one))
        .out;
}

std::string to_json(const SuiteAnswer& answer, std::size_t count) {
    return (count == 0 ? "{\n  \"cases\": []," : "\n  ],") + to_json(tree_of(answer)).substr(1);
}

}  // namespace bouton::front
