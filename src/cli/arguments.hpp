// The command line, parsed.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bouton/bouton.hpp"

namespace bouton::cli {

/// The parts of --help that are prose. That of each verb comes with verb_rules().
struct Help {
    std::string summary;
    std::string usage;
    std::string closing;
};

Help program_help();
std::string_view notation_help();

enum class Verb : std::uint8_t {
    show_text,
    solve,
    judge,
    table,
    guess,
    check,
    prove,
    quotient,
    period,
    value,
    suite,
    play,
    serve,
    games,
    bench,
    manual,
    completion
};

struct VerbRule {
    std::string_view name;
    Verb verb;
    Help (*help)();
    std::string_view needs;  ///< Its first word, if it must have one.
    std::size_t most_words;
};

std::span<const VerbRule> verb_rules();

enum class TableFormat : std::uint8_t { text, csv, b_file };

struct Command {
    Verb verb = Verb::show_text;
    std::string text;  ///< Help or the version, for show_text.
    /// `game` is also the format of `judge`, the subject of `games` and the first word of `value`,
    /// and `position` holds the file of `judge`. The method and the limits serve every verb.
    SolveRequest request;
    bool json = false;
    bool has_words = false;  ///< Beside the options.

    // Of `table`, `guess`, `check` and `prove`.
    std::string where;
    std::optional<std::uint64_t> samples;
    std::uint64_t seed = 1;
    std::optional<Target> target;

    TableFormat format = TableFormat::text;
    bool losing = false;
    std::uint64_t wrap = 0;
    std::string plot;
    bool cpp = false;
    std::optional<ProgramLanguage> solution;

    // Of `check`, and in part of `guess`, `prove` and `judge`.
    int claims = 0;  ///< How many formulas and programs were given.
    std::string formula;
    std::string program;
    std::string layout;
    std::chrono::milliseconds time_limit = ProgramCheck().time_limit;
    std::string save;

    // Of `prove`.
    bool latex = false;
    std::optional<std::string> proof_folder;

    std::optional<std::uint64_t> up_to;  ///< Of `period` and `quotient`.
    std::string side;  ///< That the user takes in `play`, if given: first, second, left or right.
    /// The words after the verb, if `solve` is to be handed to a cluster.
    std::optional<std::vector<std::string>> for_cluster;
    std::optional<std::uint64_t> port;  ///< Of `serve`.
    bool opens_browser = true;
    bool tree = false;  ///< `value` plots that, not the thermograph.
};

/// `words` leaves out the program's name. Throws InputError.
Command parse_arguments(std::span<const std::string> words);

struct OptionInfo {
    std::string name;    ///< "--parameter".
    std::string letter;  ///< "-p", or "".
    std::string value;   ///< "NAME=VALUE", or "left|right" for a choice, or "" for a flag.
    std::string meaning;
};

std::vector<OptionInfo> options_of(Verb verb);

/// Puts the options of its verb into `command`, and returns the other words. If they ask for help,
/// the command becomes that. Throws InputError.
std::vector<std::string> parse_options(const Help& help, std::span<const std::string> words,
                                       Command& command);

/// What --lang names, or else the locale. It removes the option. Throws InputError.
Language take_language(std::vector<std::string>& words);

}  // namespace bouton::cli
