#include "bouton/rules/program/position_words.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/iteration.hpp"

namespace bouton::rules {

namespace {

// Turns the words of a command into literals, as the rules' use of each field calls for.

/// What came of trying the rules on a reading: the number of moves, or nothing after a fault.
using Trial = std::function<std::optional<std::size_t>(const Literal&)>;

using Use = FieldUse::Kind;

Literal text_literal(std::string text) {
    return {.kind = Literal::Kind::text, .text = std::move(text)};
}

Literal tuple_literal(std::vector<Literal> items) {
    return Literal::of(Literal::Kind::tuple, std::move(items));
}

Literal literal_or_text(const std::string& word) {
    try {
        return parse_literal(word, "");
    } catch (const InputError&) {
        if (word.starts_with("split(")) {
            return parse_literal(word, tr("the position"));
        }
        return text_literal(word);
    }
}

/// Whether a word has no quotes or brackets that make it a literal. `(())` has none in a game of
/// brackets.
bool is_bare(const std::string& word, const FieldUse& use) {
    if (word == "None" || word == "True" || word == "False") {
        return false;
    }
    if (word.find_first_of("'\"") != std::string::npos || word.starts_with("split(")) {
        return literal_or_text(word) == text_literal(word);
    }
    return word.find_first_of("([{") == std::string::npos || use.has_brackets ||
           literal_or_text(word).kind == Literal::Kind::text;
}

[[noreturn]] void refuse_readings(std::string_view typed, const std::string& name,
                                  const Literal& one, const Literal& other) {
    const auto as_typed = [](const Literal& literal) {
        return "\"" + abridged(to_string(literal)) + "\"";
    };
    throw input_error(
        "the position: {} can be read in two ways, and the rules do not tell which is "
        "meant for {}. Write {} or {}.",
        abridged(typed), name, as_typed(one), as_typed(other));
}

bool is_all_digits(const std::string& word) {
    return !word.empty() && std::ranges::all_of(word, [](char c) { return is_digit(c); });
}

/// A number for a sequence is its one entry, or else its digits.
Literal entry_or_digits(const std::string& word, const Literal& entry, const std::string& name,
                        const Trial& trial) {
    const Literal digits = text_literal(word);
    const std::optional<std::size_t> as_digits = trial(digits);
    const std::optional<std::size_t> as_entry = trial(entry);
    // With one digit, rules that tell no difference play the same game on both.
    if (as_digits && as_entry && (word.size() > 1 || as_digits != as_entry)) {
        refuse_readings(word, name, digits, entry);
    }
    return as_digits && !as_entry ? digits : entry;
}

/// One word, for a field with this use. Throws InputError.
Literal read_word(const std::string& word, const FieldUse& use) {
    if (!is_bare(word, use)) {
        return literal_or_text(word);
    }
    if (use.kind == Use::letters) {
        auto letters = mapped(from_utf8(word), [&](const char32_t letter) {
            return text_literal(to_utf8({&letter, 1}));
        });
        return tuple_literal(std::move(letters));
    }
    Literal literal = literal_or_text(word);
    if (use.kind == Use::entries && literal.kind == Literal::Kind::text && is_all_digits(word)) {
        std::vector<Literal> digits;
        std::ranges::transform(word, std::back_inserter(digits),
                               [](char c) { return Literal::of(c - '0'); });
        refuse_readings(word, tr("it"), literal, tuple_literal(std::move(digits)));
    }
    if (use.kind == Use::numeral && literal.kind == Literal::Kind::integer &&
        !is_all_digits(word)) {
        return text_literal(to_string(literal));
    }
    return use.is_text() || (use.kind == Use::sequence && is_all_digits(word)) ? text_literal(word)
                                                                               : literal;
}

/// The words for a function of one argument. They give one literal if they are its entries, and
/// else one each. Throws InputError, also where two readings fit.
std::vector<Literal> read_words_of_one(std::span<const std::string> words, const std::string& name,
                                       const FieldUse& use, const Trial& trial) {
    const auto read_all = [&](const auto& read) {
        std::vector<Literal> literals;
        std::ranges::transform(words, std::back_inserter(literals), read);
        return literals;
    };
    const auto are_all = [&](const auto& test) {
        return !words.empty() && std::ranges::all_of(words, test);
    };
    if (use.takes_numbers() && are_all([](const std::string& word) {
            return literal_or_text(word).kind == Literal::Kind::integer;
        })) {
        const Literal entries = tuple_literal(read_all(literal_or_text));
        const bool may_be_digits = (use.kind == Use::sequence || use.kind == Use::characters) &&
                                   words.size() == 1 && is_all_digits(words[0]);
        return {may_be_digits ? entry_or_digits(words[0], entries, name, trial) : entries};
    }
    const bool are_bare = are_all([&](const std::string& word) { return is_bare(word, use); });
    if (are_bare && (use.kind == Use::rows || (use.kind == Use::letters && words.size() > 1))) {
        return {tuple_literal(read_all(text_literal))};
    }
    if (use.kind == Use::characters && are_bare && words.size() > 1 &&
        are_all([](const std::string& word) { return word.size() == 1; })) {
        refuse_readings(joined(words, " "), name, text_literal(joined(words, "")),
                        Literal::of(Literal::Kind::split, read_all(text_literal)));
    }
    return read_all([&](const std::string& word) { return read_word(word, use); });
}

/// Throws InputError if a number stands within a literal where the rules need a string.
void require_quoted(const Literal& argument, const std::string& name, const FieldUse& use) {
    const bool holds_digits = (use.is_text() || use.kind == Use::letters) &&
                              use.kind != Use::numeral && !use.may_hold_numbers;
    const Literal& first = holds_digits && argument.is_sequence() && !argument.items.empty()
                               ? argument.items[0]
                               : argument;
    if (first.kind == Literal::Kind::integer && (use.is_text() || holds_digits)) {
        throw input_error(
            "the position: the rules look for strings in {0}, so within brackets write "
            "'{1}' for {1}.",
            name, abridged(to_string(first)));
    }
}

using Literals = std::vector<Literal>;

/// From the arguments of start(), or else the fields. Throws Fault.
Value position_of(Program& program, const Literals& arguments, bool starts) {
    Value all = value_of(program.heap(), tuple_literal(arguments));
    if (starts) {
        return program.start_from(items_of(all).span());
    }
    return arguments.size() == 1 ? Value(items_of(all)[0]) : all;
}

/// Runs the rules on a reading of the words, for a moment and in silence.
class TrialRun final : public PauseListener {
public:
    explicit TrialRun(Program& program) : program_(program) {}

    std::optional<std::size_t> moves_from(const Literals& arguments, bool starts) {
        const Machine::Hush hush(program_.machine());
        const Machine::PauseHook hook(program_.machine(), this);
        std::size_t moves = 0;
        try {
            Value position = position_of(program_, arguments, starts);
            if (position.is(Type::split)) {
                return moves;
            }
            position = freeze(position);
            require_fields(program_, position);
            if (const Value options = program_.options(Player::left, position); is_true(options)) {
                for_each_item(program_.machine(), options,
                              [&](const Value&) { return ++moves < most_moves; });
            }
        } catch (const Fault&) {
            return std::nullopt;
        } catch (const LastingChange&) {
            return moves_from(arguments, starts);
        } catch (const Enough&) {
            return moves;
        }
        return moves;
    }

private:
    struct Enough {};
    static constexpr std::size_t most_moves = 100;
    static constexpr int most_pauses = 25;

    void pause() override {
        if (++pauses_ > most_pauses) {
            throw Enough();
        }
    }

    Program& program_;
    int pauses_ = 0;
};

/// Sorts words into the arguments of a function, once for each part of a sum.
class ArgumentReader {
public:
    ArgumentReader(Program& program, const Node& function, bool takes_defaults)
        : program_(program),
          function_(function),
          uses_(program.uses(!takes_defaults)),
          starts_(takes_defaults),
          names_(required_parameters(function)),
          most_(names_.size()) {
        if (takes_defaults) {
            const bool open =
                std::ranges::count(function.kids, Node::Passing::rest, &Node::passing) > 0;
            most_ = open ? std::string::npos : plain_parameters();
        }
    }

    std::vector<Literals> read(const std::vector<std::string>& words) {
        std::vector<Literals> parts = arrange(literals_of(words));
        for (const Literals& part : parts) {
            for (std::size_t i = 0; i < part.size() && i < uses_.size(); ++i) {
                require_quoted(part[i], function_.kid(i).name, uses_[i]);
                if (uses_[i].is_number && part[i].kind == Literal::Kind::text &&
                    !TrialRun(program_).moves_from(part, starts_)) {
                    throw input_error(
                        "the position: the rules take {} for a whole number, found {}. Where a "
                        "range is allowed, it is written as 0..10.",
                        function_.kid(i).name, quote(part[i].text));
                }
            }
        }
        return parts;
    }

private:
    Literals literals_of(const std::vector<std::string>& words) const {
        if (most_ == 1) {
            return read_words_of_one(words, function_.kid(0).name, uses_[0],
                                     [&](const Literal& reading) {
                                         return TrialRun(program_).moves_from({reading}, starts_);
                                     });
        }
        Literals literals;
        for (std::size_t i = 0; i < words.size(); ++i) {
            // All that a *rest takes are used alike.
            const std::size_t at =
                std::min<std::size_t>(i, most_ == std::string::npos ? plain_parameters() : i);
            literals.push_back(read_word(words[i], at < uses_.size() ? uses_[at] : FieldUse()));
        }
        return literals;
    }

    std::size_t plain_parameters() const {
        return static_cast<std::size_t>(
            std::ranges::count(function_.kids, Node::Passing::positional, &Node::passing));
    }

    std::vector<Literals> arrange(const Literals& words) {
        const bool one_part =
            words.size() == 1 && (words[0].kind == Literal::Kind::split ||
                                  (words[0].is_sequence() && names_.size() != 1 && most_ != 1));
        if (fits(words.size()) && !one_part) {
            return {words};
        }
        if (words.empty()) {
            refuse(tr("none"));
        }
        for (const Literal& word : words) {
            add_part(word, words.size());
        }
        return parts_;
    }

    bool fits(std::size_t count) const { return count >= names_.size() && count <= most_; }

    void add_part(const Literal& part, std::size_t words) {
        if (part.kind == Literal::Kind::split) {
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
                ? tr("no arguments")
                : fmt::format("{} ({})", counted(names_.size(), "argument"), listed(names_));
        throw input_error(
            "the position: {}() takes {}, found {}.{}", function_.name, wanted, found,
            function_.name == "start" ? tr(" --at gives the fields themselves.") : "");
    }

    Program& program_;
    const Node& function_;
    const std::vector<FieldUse>& uses_;
    bool starts_;
    std::vector<std::string> names_;
    std::size_t most_;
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

bool takes_entries(const FieldUse& use) {
    return use.takes_numbers() || use.kind > FieldUse::Kind::characters;
}

}  // namespace

Signature signature_of(Program& program, bool of_fields) {
    Signature signature{.is_built = !of_fields && program.start().is(Type::function)};
    bool is_open = false;
    if (signature.is_built) {
        for (const Node* const parameter : definition_of(program.start()).kids) {
            is_open = is_open || parameter->passing == Node::Passing::rest;
            if (parameter->passing == Node::Passing::positional) {
                signature.names.push_back(parameter->name);
            }
        }
    } else {
        signature.names = program.fields();
    }
    const std::vector<FieldUse>& uses = program.uses(!signature.is_built);
    signature.takes_entries = signature.names.size() == 1 && !is_open && takes_entries(uses[0]);
    for (std::size_t i = 0; i < signature.names.size(); ++i) {
        if (!signature.takes_entries && uses[i].kind != FieldUse::Kind::numeral &&
            (uses[i].is_text() || uses[i].kind == FieldUse::Kind::sequence)) {
            signature.strings.push_back(signature.names[i]);
        }
    }
    return signature;
}

void require_fields(const Program& program, const Value& position) {
    const std::vector<std::string>& fields = program.fields();
    if (fields.size() != 1 &&
        (!position.is(Type::tuple) || items_of(position).size() != fields.size())) {
        fault(tr("a position has {} ({}), so it cannot be {}.", counted(fields.size(), "field"),
                 listed(fields), abridged(represent(position))));
    }
}

std::vector<Value> read_position(Program& program, const std::vector<std::string>& words,
                                 bool as_fields) {
    const bool starts = !as_fields && program.start().is(Type::function);
    std::vector<Value> parts;
    for (const Literals& row :
         ArgumentReader(
             program, definition_of(starts ? program.start() : program.moves(Player::left)), starts)
             .read(words)) {
        try {
            add_parts(program, position_of(program, row, starts), parts, 0);
        } catch (Fault& fault) {
            fault.place =
                fault.place.line == 0 && starts ? program.machine().last_exit() : fault.place;
            program.report(
                fault, tr("while reading the position {}",
                          abridged(to_string(
                              row.size() == 1 ? row[0] : Literal::of(Literal::Kind::tuple, row)))));
        }
    }
    if (parts.size() != 1 && (program.traits().scoring || program.traits().results)) {
        throw input_error(
            "the position is a sum of {}, but a game {} has no sums. Give one position.",
            counted(parts.size(), "part"),
            program.traits().scoring ? tr("for points") : tr("with result()"));
    }
    return parts;
}

}  // namespace bouton::rules
