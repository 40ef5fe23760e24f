#include "bouton/rules/program/position_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/error.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"

namespace bouton::rules {

namespace {

using Kind = Literal::Kind;
using Literals = std::vector<Literal>;

Literal literal_or_text(const std::string& word) {
    try {
        return parse_literal(word, "");
    } catch (const InputError&) {
        if (word.starts_with("split(")) {
            return parse_literal(word, "the position");
        }
        return {.kind = Kind::text, .text = word};
    }
}

/// Sorts words into the arguments of a function, once for each part of a sum.
class ArgumentReader {
public:
    ArgumentReader(Program& program, const Node& function, bool takes_defaults)
        : function_(function), names_(required_parameters(function)), most_(names_.size()) {
        if (takes_defaults) {
            const bool open =
                std::ranges::count(function.kids, Node::Passing::rest, &Node::passing) > 0;
            most_ = open ? std::string::npos
                         : static_cast<std::size_t>(std::ranges::count(
                               function.kids, Node::Passing::positional, &Node::passing));
        }
        takes_entries_ = signature_of(program, !takes_defaults).takes_entries;
    }

    std::vector<Literals> read(const Literals& words) {
        const bool numbers = !words.empty() && std::ranges::all_of(words, [](const Literal& word) {
            return word.kind == Kind::integer;
        });
        if (numbers && takes_entries_) {
            return {{Literal::of(Kind::tuple, words)}};
        }
        const bool one_part =
            words.size() == 1 && (words[0].kind == Kind::split ||
                                  (words[0].is_sequence() && names_.size() != 1 && most_ != 1));
        if (fits(words.size()) && !one_part) {
            return {words};
        }
        if (words.empty()) {
            refuse("none");
        }
        for (const Literal& word : words) {
            add_part(word, words.size());
        }
        return parts_;
    }

private:
    bool fits(std::size_t count) const { return count >= names_.size() && count <= most_; }

    void add_part(const Literal& part, std::size_t words) {
        if (part.kind == Kind::split) {
            std::ranges::for_each(part.items, [&](const Literal& inner) { add_part(inner, 1); });
        } else if (fits(1) && (names_.size() == 1 || most_ == 1 || !part.is_sequence())) {
            parts_.push_back({part});
        } else if (part.is_sequence() && fits(part.items.size())) {
            parts_.push_back(part.items);
        } else {
            refuse(words > 1 ? counted(words, "word") : quote(to_string(part)));
        }
    }

    [[noreturn]] void refuse(std::string_view found) const {
        const std::string wanted =
            names_.empty()
                ? "no arguments"
                : fmt::format("{} ({})", counted(names_.size(), "argument"), listed(names_));
        throw InputError(
            fmt::format("the position: {}() takes {}, found {}.{}", function_.name, wanted, found,
                        function_.name == "start" ? " --at gives the fields themselves." : ""));
    }

    const Node& function_;
    std::vector<std::string> names_;
    std::size_t most_;
    bool takes_entries_ = false;
    std::vector<Literals> parts_;
};

void add_parts(const Program& program, const Value& position, std::vector<Value>& parts,
               int depth) {
    if (position.is(Type::split)) {
        for (const Value& part : items_of(position)) {
            add_parts(program, part, parts, deeper(depth));
        }
        return;
    }
    parts.push_back(freeze(position));
    require_fields(program, parts.back());
}

}  // namespace

Signature signature_of(Program& program, bool of_fields) {
    if (of_fields || !program.start().is(Type::function)) {
        const bool uses = program.takes_sequence(program.moves(Player::left)) ||
                          program.takes_sequence(program.moves(Player::right));
        return {.names = program.fields(), .takes_entries = program.fields().size() == 1 && uses};
    }
    Signature signature{.is_built = true};
    bool is_open = false;
    for (const Node* const parameter : definition_of(program.start()).kids) {
        is_open = is_open || parameter->passing == Node::Passing::rest;
        if (parameter->passing == Node::Passing::positional) {
            signature.names.push_back(parameter->name);
        }
    }
    signature.takes_entries =
        signature.names.size() == 1 && !is_open && program.takes_sequence(program.start());
    return signature;
}

void require_fields(const Program& program, const Value& position) {
    const std::vector<std::string>& fields = program.fields();
    if (fields.size() != 1 &&
        (!position.is(Type::tuple) || items_of(position).size() != fields.size())) {
        fault(fmt::format("a position has {} ({}), so it cannot be {}.",
                          counted(fields.size(), "field"), listed(fields),
                          abridged(represent(position))));
    }
}

std::vector<Value> read_position(Program& program, const std::vector<std::string>& words,
                                 bool as_fields) {
    const bool starts = !as_fields && program.start().is(Type::function);
    Literals literals;
    std::ranges::transform(words, std::back_inserter(literals), literal_or_text);
    std::vector<Value> parts;
    for (const Literals& row :
         ArgumentReader(
             program, definition_of(starts ? program.start() : program.moves(Player::left)), starts)
             .read(literals)) {
        try {
            Value position = value_of(program.heap(), Literal::of(Kind::tuple, row));
            if (starts) {
                position =
                    program.machine().call(program.start(), {.values = items_of(position).span()});
            } else if (row.size() == 1) {
                position = Value(items_of(position)[0]);
            }
            add_parts(program, position, parts, 0);
        } catch (Fault& fault) {
            fault.place =
                fault.place.line == 0 && starts ? program.machine().last_exit() : fault.place;
            program.report(
                fault,
                "while reading the position " +
                    abridged(to_string(row.size() == 1 ? row[0] : Literal::of(Kind::tuple, row))));
        }
    }
    if (parts.size() != 1 && (program.traits().scoring || program.traits().results)) {
        throw InputError(fmt::format(
            "the position is a sum of {}, but a game {} has no sums. Give one position.",
            counted(parts.size(), "part"),
            program.traits().scoring ? "for points" : "with result()"));
    }
    return parts;
}

}  // namespace bouton::rules
