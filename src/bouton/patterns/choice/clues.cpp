#include "bouton/patterns/choice/clues.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/patterns/choice/code_survey.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/program/overrides.hpp"
#include "bouton/rules/program/program.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton::choosing {

namespace {

using Shape = Slot::Kind;
using Use = rules::FieldUse::Kind;

constexpr std::size_t most_letters = 12;
constexpr std::int64_t largest_least_given = 1'000'000;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, folded(name)) > 0;
}

bool is_set(const DomainRequest& request, const std::string& name) {
    return std::ranges::any_of(request.parameters, [&](const Parameter& given) {
        return folded(given.name) == folded(name);
    });
}

/// A string of one letter says nothing, so a letter that the code never names joins it.
std::string alphabet_of(std::u32string letters) {
    if (letters.empty()) {
        return "abc";
    }
    if (const char32_t only = letters[0]; letters.size() == 1) {
        const auto is_in = [&](char32_t first, char32_t last) {
            return only >= first && only <= last;
        };
        const char32_t first = is_in(U'0', U'9') ? U'0' : is_in(U'a', U'z') ? U'a' : U'A';
        const bool is_sign = first == U'A' && !is_in(U'A', U'Z');
        letters += is_sign ? (only == U'.' ? U'#' : U'.') : first + (only == first ? 1U : 0U);
    }
    letters.resize(std::min(letters.size(), most_letters));
    std::ranges::sort(letters);
    return to_utf8(letters);
}

std::vector<Slot> shapes_for(const std::string& name, Use use, const Layout::Item* item,
                             const std::string& letters) {
    const Slot number{.kind = Shape::number};
    const Slot list{.kind = Shape::list};
    const Slot string{.kind = Shape::string, .text = letters};
    const Slot picture{.kind = Shape::picture, .text = letters};
    std::vector<Slot> rows{{.kind = Shape::grid}};
    for (const std::int64_t width : {2, 3, 4}) {
        rows.push_back({.kind = Shape::grid, .width = width});
    }
    if (names_edges(name)) {
        rows.insert(rows.begin(), {{.kind = Shape::tree}, {.kind = Shape::tree, .least = 0}});
    }
    const auto with_rows = [&](std::vector<Slot> first) {
        first.insert(first.end(), rows.begin(), rows.end());
        return first;
    };
    const bool is_word =
        item != nullptr ? item->is_word : is_among(name, {"s", "t", "string", "word", "text"});
    switch (use) {
        case Use::plain: return with_rows({number, list, string});
        case Use::numeral: return {{.kind = Shape::string, .text = letters, .length = "1"}, string};
        case Use::sequence: return with_rows({is_word ? string : list, is_word ? list : string});
        case Use::entries: return item != nullptr && item->width ? rows : with_rows({list});
        case Use::text:
        case Use::characters: return {string, list};
        case Use::letters: return {{.kind = Shape::letters, .text = letters}, list};
        case Use::rows: break;
    }
    // Rows that are never compared with a string are more likely of numbers.
    if (letters == alphabet_of({})) {
        rows.push_back(picture);
        return rows;
    }
    return with_rows({picture, {.kind = Shape::picture, .text = letters, .width = 3}});
}

Clues clues_of_file(const DomainRequest& request, Family& family, Budget& budget) {
    const Settings settings = settings_of(request.parameters);
    rules::Program program(request.code ? rules::Source(request.game, request.code->text)
                                        : rules::Source::read(request.game),
                           nullptr, budget, request.code ? request.code->host : Host());
    program.run(settings, request.misere);
    const CodeSurvey code(program.file());
    const bool starts = !request.at && program.start().is(rules::Type::function);
    Clues clues{.are_fields = !starts, .names = rules::parameter_names(program.file())};
    const Game& game = family.with(settings);
    if (const Literal layout = game.constant("LAYOUT").value_or(Literal()); !layout.text.empty()) {
        clues.layout = parse_layout(layout.text, tr("LAYOUT in {}", printable(request.game)));
    }
    for (const std::string& name : clues.names) {
        const std::optional<Literal> value = game.constant(name);
        if (!value || is_set(request, name) || !code.is_written_out(name) ||
            is_among(name, {"layout", "misere", "scoring", "endless", "inf", "mod"})) {
            continue;
        }
        const bool is_input = value->kind == Literal::Kind::integer
                                  ? code.is_amount(name) || value->number > 3
                                  : code.is_table(name);
        clues.parameters.push_back(
            {.name = name,
             .value = *value,
             .is_input = clues.layout ? clues.item(name) != nullptr : is_input,
             .is_label = code.is_equated(name) && !code.is_amount(name)});
    }
    clues.ends = code.ends_of_ranges();
    const std::vector<std::string> words =
        starts ? rules::required_parameters(rules::definition_of(program.start()))
               : program.fields();
    const std::string letters =
        alphabet_of(code.letters().empty() && code.reads_digits() ? U"0123456789" : code.letters());
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& name = words[i];
        clues.words.push_back(
            {.name = name,
             .shapes = shapes_for(name, program.uses(!starts)[i].kind, clues.item(name), letters),
             .may_be_none = code.is_tested_for_none(name),
             .is_searched = code.is_searched(name),
             .is_halved = code.is_halved(name)});
    }
    clues.names.insert(clues.names.end(), words.begin(), words.end());
    clues.names.insert(clues.names.end(), program.fields().begin(), program.fields().end());
    return clues;
}

/// From a word of its example: a number, an edge such as 0-1, or a board.
std::vector<Slot> shapes_of_example(const std::string& example, bool takes_entries) {
    if (example.find_first_not_of("-0123456789") == std::string::npos &&
        example.rfind('-') + 1 <= 1) {
        return {{.kind = takes_entries ? Shape::list : Shape::number}};
    }
    if (takes_entries && example.find('-') == std::string::npos) {
        return {{.kind = Shape::list}};
    }
    if (is_digit(example[0]) && example.find('-') == 1) {
        return {{.kind = Shape::tree, .least = example[0] == '0' ? 0 : 1}};
    }
    std::string letters;
    for (const char letter : example) {
        letters +=
            letter == '/' || letters.find(letter) != std::string::npos ? "" : std::string{letter};
    }
    // A board that is given by its size shows no letters.
    return mapped(
        is_digit(example[0]) ? std::vector<std::string>{"#.", ".ox"}
                             : std::vector{alphabet_of(from_utf8(letters))},
        [](const std::string& cells) { return Slot{.kind = Shape::string, .text = cells}; });
}

Clues clues_of_built_in(const DomainRequest& request, Family& family) {
    const BuiltIn entry = built_in_game(request.game);
    Clues clues{.names = family.parameters()};
    Settings settings = settings_of(request.parameters);
    for (const BuiltIn::Parameter& parameter : entry.parameters) {
        if (is_set(request, parameter.name)) {
            continue;
        }
        const bool is_name = std::isalpha(static_cast<unsigned char>(parameter.example[0])) != 0;
        clues.parameters.push_back(
            {.name = parameter.name,
             .value = is_name ? Literal() : parse_literal(parameter.example, ""),
             .is_input = !is_name,
             .example = parameter.example});
        settings.emplace_back(parameter.name, parameter.example);
    }
    const Signature signature = family.with(settings).signature(false);
    for (std::size_t i = 0; i < signature.required() && !entry.example_position.empty(); ++i) {
        std::vector<Slot> shapes;
        for (const std::string& example :
             {entry.example_position[0], entry.example_position.back()}) {
            std::ranges::move(shapes_of_example(example, signature.takes_entries),
                              std::back_inserter(shapes));
        }
        shapes.push_back({.kind = Shape::number});
        clues.words.push_back({.name = signature.names[i], .shapes = std::move(shapes)});
        clues.names.push_back(signature.names[i]);
    }
    return clues;
}

}  // namespace

const Layout::Item* Clues::item(std::string_view name) const {
    if (!layout) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(
        layout->items, [&](const Layout::Item& one) { return folded(one.name) == folded(name); });
    return found != layout->items.end() ? &*found : nullptr;
}

std::optional<std::int64_t> Clues::least(std::string_view name) const {
    const Layout::Item* const found = item(name);
    if (found == nullptr || !found->least || *found->least > largest_least_given) {
        return std::nullopt;
    }
    return std::max<Integer>(*found->least, -2).small();
}

bool names_edges(std::string_view name) {
    const std::string plain = folded(name);
    return plain == "e" || std::ranges::any_of(std::array{"edge", "tree", "graph", "arc", "road"},
                                               [&](const char* part) {
                                                   return plain.find(part) != std::string::npos;
                                               });
}

Clues clues_of(const DomainRequest& request, Family& family, Budget& budget) {
    if (request.code || (budget.may_read_files() && is_rule_file(request.game))) {
        return clues_of_file(request, family, budget);
    }
    return is_sum(request.game, budget.may_read_files()) ? Clues()
                                                         : clues_of_built_in(request, family);
}

}  // namespace bouton::choosing
