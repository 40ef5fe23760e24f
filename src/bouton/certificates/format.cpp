#include "bouton/certificates/format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/base/mapped.hpp"

namespace bouton::certificates {

namespace {

void append_json_text(std::string_view text, std::string& out) {
    out += '"';
    for (const char letter : text) {
        if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
            out += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            out += letter;
        }
    }
    out += '"';
}

}  // namespace

void append_json(const Literal& literal, std::string& out) {
    using Kind = Literal::Kind;
    switch (literal.kind) {
        case Kind::none: out += "null"; return;
        case Kind::boolean: out += literal.number != 0 ? "true" : "false"; return;
        case Kind::integer: out += literal.number.to_string(); return;
        case Kind::text: return append_json_text(literal.text, out);
        default: break;
    }
    const bool is_set = literal.kind == Kind::set || literal.kind == Kind::frozenset;
    const bool is_dict = literal.kind == Kind::dict;
    out += is_set ? R"({"set":[)" : is_dict ? "{" : "[";
    for (std::size_t i = 0; i < literal.items.size(); ++i) {
        out += i == 0 ? "" : is_dict && i % 2 != 0 ? ":" : ",";
        append_json(literal.items[i], out);
    }
    out += is_set ? "]}" : is_dict ? "}" : "]";
}

std::string json_of_parts(std::span<const Literal> parts) {
    std::vector<std::string> texts = mapped(parts, [](const Literal& part) {
        std::string text = ",";
        append_json(part, text);
        return text;
    });
    if (texts.size() > 1) {
        std::ranges::sort(texts, {}, as_python);
    }
    std::string all;
    std::ranges::for_each(texts, [&](const std::string& text) { all += text; });
    return all;
}

std::string_view side_name(Player player) { return player == Player::left ? "left" : "right"; }

Literal bound_of(const Score& score) {
    return score.finite() ? Literal::of(score.points())
                          : Literal::of_text(std::string(name_of(score.outcome())));
}

std::string line_of(const Fact& fact) {
    constexpr std::array openings{R"(["least",)", R"(["most",)", R"(["grundy",)"};
    std::string line = openings[static_cast<std::size_t>(fact.kind)];
    append_json(bound_of(fact.bound), line);
    if (fact.kind != Fact::Kind::grundy) {
        line.append(",\"").append(side_name(fact.mover)).append("\"");
    }
    return line.append(json_of_parts(fact.parts)).append("]");
}

std::string as_python(std::string_view json) {
    std::string text;
    for (bool is_quoted = false; !json.empty();) {
        const std::size_t word =
            is_quoted ? std::string::npos : std::string_view("tfn").find(json[0]);
        if (word == std::string::npos) {
            is_quoted = is_quoted != (json[0] == '"');  // a quote within a text is \u0022
            text += json[0];
        } else {
            text += std::array{"1", "0", "None"}[word];
        }
        json.remove_prefix(std::min<std::size_t>(json.size(), word == std::string::npos ? 1
                                                              : json[0] == 'f'          ? 5
                                                                                        : 4));
    }
    return text;
}

}  // namespace bouton::certificates
