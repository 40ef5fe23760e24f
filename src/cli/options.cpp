// The options of each verb. This is the one place that knows CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "cli/arguments.hpp"
#include "cli/files.hpp"
#include "front/quantities.hpp"

namespace bouton::cli {

namespace {

/// `--at` is a flag, so that the position after it may be several words. `--at=3` is taken too.
std::vector<std::string> with_position_apart(std::span<const std::string> given) {
    std::vector<std::string> words;
    for (const std::string& word : given) {
        const bool joined = word.starts_with("--at=");
        if (joined) {
            words.emplace_back("--at");
        }
        words.push_back(joined ? word.substr(word.find('=') + 1) : word);
    }
    return words;
}

/// The options of one verb. Words that are no options are left over for the caller, since CLI11
/// would take brackets and commas in them apart.
class Options {
public:
    Options(Help help, Command& command) : help_(std::move(help)), command_(command) {
        app_.set_help_flag("-h,--help", tr("Show this help"));
        app_.allow_extras();
    }

    void add_parameters() {
        SolveRequest& request = command_.request;
        add("-p,--parameter", "NAME=VALUE",
            tr("Set a parameter of the game to a Python literal, or to @FILE"),
            [&](const std::string& text) {
                const std::string_view sign = text.find('=') < text.find("＝") ? "=" : "＝";
                const std::size_t equals = text.find(sign);
                if (equals == std::string::npos || equals == 0) {
                    throw input_error("-p: expected NAME=VALUE with no spaces, found {}.",
                                      quote(text));
                }
                request.parameters.push_back(
                    {.name = text.substr(0, equals),
                     .value = parameter_value(text.substr(equals + sign.size()))});
            });
    }

    void add_game() {
        SolveRequest& request = command_.request;
        add_parameters();
        add("--first", "left|right", tr("Who moves first; left (Alice) by default"),
            [&](const std::string& text) {
                request.first = static_cast<Player>(
                    front::parse_choice("--first", text, {"left", "right", "alice", "bob"}) % 2);
            });
        app_.add_flag("--misere", request.misere, tr("The player who cannot move wins"));
        add_native();
    }

    void add_native() {
        SolveRequest& request = command_.request;
        app_.add_flag_callback(
            "--no-native", [&] { request.native = Native::never; },
            tr("Run a rule file in bytecode alone"));
        app_.add_flag_callback(
                "--native", [&] { request.native = Native::at_once; },
                tr("Compile a rule file before the search, not during it"))
            ->excludes("--no-native");
    }

    void add_answer() {
        SolveRequest& request = command_.request;
        app_.add_flag("--stats", request.statistics,
                      tr("Say how the work was done, on standard error"));
        app_.add_flag("--explain", request.explain, tr("Show why"));
        app_.add_flag("--line", request.line, tr("Play the game out under best play"));
        add_count("--max-moves", tr("Show at most N moves in a list or a line; 100 by default"),
                  request.max_moves, 1, 1'000'000);
        add_print(tr("Compute only these fields, and print them on one line"));
        add_checkpoint();
        add_certificate(tr("Write the evidence for the answer there, for bouton-verify"));
        const auto on_cluster = [&](const std::string& /*text*/) {
            command_.for_cluster.emplace();
        };
        add("--workers", "N", tr("Solve it with so many processes, on Dask"), on_cluster);
        add("--scheduler", "ADDRESS", tr("The same, with that Dask scheduler's workers"),
            on_cluster);
    }

    void add_period() {
        add_parameters();
        add_count("--up-to", tr("Stop at about heap N"), command_.up_to, 0, INT64_MAX);
        add_checkpoint();
        add_certificate(tr("Write the evidence for the period there, for bouton-verify"));
        add_print(tr("Print only these fields, on one line"));
        add_native();
    }

    void add_quotient() {
        add_parameters();
        add_count("--to", tr("Find the partial quotient of the heaps up to N"), command_.up_to, 0,
                  INT64_MAX);
        add_print(tr("Print only these fields, on one line"));
    }

    void add_value() {
        add_print(tr("Print these fields, on one line"));
        app_.add_flag_callback(
            "--latex", [&] { command_.request.fields.emplace_back("latex"); },
            tr("The same as --print latex"));
        app_.add_flag("--explain", command_.request.explain,
                      tr("Show which options went, and where to move in a sum"));
        add_text("--plot", "FILE.svg", tr("Draw the thermograph of the last result"),
                 command_.plot);
        app_.add_flag("--tree", command_.tree, tr("Draw its game tree instead"))->needs("--plot");
    }

    void add_play() {
        add_certificate(tr("The solver plays by that file of solve's, with no search"));
        add("--as", "SIDE", tr("Your side: first, second, left or right; first by default"),
            [&](const std::string& text) {
                const std::vector<std::string> sides{"first", "second", "left",
                                                     "right", "alice",  "bob"};
                const std::size_t index = front::parse_choice("--as", text, sides, 4);
                command_.side = sides[index < 4 ? index : index - 2];
            });
    }

    void add_serve() {
        add_certificate(tr("Offer a game in which the solver plays by that file of solve's"));
        add_count("--port", tr("8642 by default, or any that is free; 0 asks for any"),
                  command_.port, 0, 65535);
        app_.add_flag_callback(
            "--no-open", [&] { command_.opens_browser = false; }, tr("Do not open a browser"));
    }

    void add_file(const std::string& name, const std::string& help, std::string& path) {
        add(name, "FILE", help, [name, &path](const std::string& text) {
            if (text.empty()) {
                throw input_error("{}: expected the name of a file, found ''.", name);
            }
            path = text;
        });
    }

    void add_checkpoint() {
        add_file("--checkpoint", tr("Keep the work there, and go on from it"),
                 command_.request.checkpoint);
    }

    void add_certificate(const std::string& help) {
        add_file("--certificate", help, command_.request.certificate);
    }

    void add_print(const std::string& help) {
        add("--print", "FIELD,...", help, [&](const std::string& text) {
            for (const std::string& field : CLI::detail::split(text, ',')) {
                command_.request.fields.push_back(CLI::detail::trim_copy(field));
            }
        });
    }

    void add_at() {
        app_.add_flag("--at", command_.request.at,
                      tr("POSITION is the fields themselves, not the arguments of start()"));
    }

    void add_domain() {
        add("--where", "EXPR", tr("Keep only the cases for which this Python expression is true"),
            [&](const std::string& text) {
                command_.where = command_.where.empty()
                                     ? text
                                     : fmt::format("({}) and ({})", command_.where, text);
            });
        add_count("--samples", tr("Sample a domain that has more than N cases"), command_.samples,
                  1, 100'000'000);
        add_count("--seed", tr("The seed of a sample; 1 by default"), command_.seed, 0, UINT32_MAX);
    }

    void add_target(const std::string& help = tr("The quantity")) {
        add("--for", "win|grundy|score", help, [&](const std::string& text) {
            // Options are read in the order in which they were added.
            if (command_.claims > 0) {
                throw InputError(tr("--for goes only with a formula that is to be guessed."));
            }
            command_.target = static_cast<Target>(
                front::parse_choice("--for", text, {"win", "grundy", "score", "outcome"}, 3) % 3);
        });
    }

    void add_table() {
        add_target();
        add_print(tr("These fields of solve"));
        app_.add_flag("--losing", command_.losing,
                      tr("List only the positions that the mover loses"));
        add_count("--wrap", tr("Lay a sequence out in rows of N"), command_.wrap, 1, 1'000'000);
        add("--format", "text|csv|json|bfile", tr("bfile is the form that the OEIS takes"),
            [&](const std::string& text) {
                const std::size_t index = front::parse_choice(
                    "--format", text, {"text", "csv", "bfile", "json", "b-file"}, 4);
                command_.json = command_.json || index == 3;
                command_.format = static_cast<TableFormat>(std::min<std::size_t>(index, 2));
            });
        app_.add_flag_callback(
            "--csv", [&] { command_.format = TableFormat::csv; }, tr("The same as --format csv"));
        add_text("--plot", "FILE.svg", tr("Draw a scatter, a wrapped sequence or a heat map"),
                 command_.plot);
    }

    void add_guess() {
        add_target();
        app_.add_flag("--cpp", command_.cpp, tr("Print the formula as a C++ function"));
        add("--solution", "cpp|python",
            tr("Print a whole program for the layout, once it is tested"),
            [&](const std::string& text) {
                command_.solution = static_cast<ProgramLanguage>(
                    front::parse_choice("--solution", text, {"cpp", "python", "c++", "py"}, 2) % 2);
            });
        add_layout();
        add_formulas();
        add_print(tr("Only these: formula, status, positions"));
    }

    void add_judge() {
        add_layout();
        add_formulas();
    }

    void add_formulas() {
        const std::array<std::array<const char*, 2>, 3> claims{
            {{"--win", tr("A formula that is true when the mover wins")},
             {"--grundy", tr("A formula for the Grundy value")},
             {"--score", tr("A formula for the score")}}};
        for (std::size_t i = 0; i < claims.size(); ++i) {
            add(claims[i][0], "EXPR", claims[i][1], [this, i](const std::string& text) {
                command_.target = static_cast<Target>(i);
                command_.formula = text;
                ++command_.claims;
            });
        }
    }

    void add_check() {
        add_formulas();
        add("--program", "COMMAND", tr("A contest solution, such as ./a.out or 'python3 a.py'"),
            [&](const std::string& text) {
                command_.program = text;
                ++command_.claims;
            });
        add_layout();
        add("--time-limit", "SECONDS", tr("For each run of the program; 2 by default"),
            [&](const std::string& text) {
                command_.time_limit = front::parse_duration("--time-limit", text);
            });
        add_text("--save", "FILE", tr("Where a failing input goes; counterexample.txt by default"),
                 command_.save);
    }

    void add_prove() {
        add_formulas();
        add_target(tr("With no formula: the quantity to guess one for"));
        add_print(tr("Print only these fields, on one line"));
        app_.add_flag("--latex", command_.latex, tr("Print the proof as a LaTeX document"));
        add("--save-proof", "DIR",
            tr("Write the proof there, with the questions that solvers settled"),
            [&](const std::string& text) { command_.proof_folder = text; });
    }

    void add_layout() {
        add_text("--layout", "LAYOUT",
                 tr("The input and output: a layout, its file, or a judge format"),
                 command_.layout);
    }

    void add_method() {
        add("--method", "auto|search", tr("search uses the rules alone, and no closed form"),
            [&](const std::string& text) {
                command_.request.method =
                    static_cast<Method>(front::parse_choice("--method", text, {"auto", "search"}));
            });
    }

    /// It is taken out before the rest is parsed, and is here to be listed.
    void add_language() {
        add("--lang", "en|zh", tr("English or Chinese; as the locale says by default"),
            [](const std::string&) {});
    }

    void add_json() {
        app_.add_flag("--json", command_.json, tr("Print the answer as one JSON object"));
    }

    void add_limits() {
        Limits& limits = command_.request.limits;
        add_count("--threads", tr("Use at most N threads; one a core by default"), limits.threads,
                  1, 4096);
        add("--max-time", "SECONDS", tr("Give up after this long"), [&](const std::string& text) {
            limits.max_time = front::parse_duration("--max-time", text);
        });
        add("--max-memory", "SIZE", tr("Such as 512M or 4G; 3/4 of what is free by default"),
            [&](const std::string& text) {
                limits.max_memory = front::parse_size("--max-memory", text);
            });
    }

    std::vector<OptionInfo> list() const {
        return mapped(app_.get_options(), [](const CLI::Option* const option) {
            return OptionInfo{
                .name = option->get_name(),
                .letter = option->get_snames().empty() ? "" : "-" + option->get_snames()[0],
                .value = option->get_expected_max() > 0 ? option->get_type_name() : "",
                .meaning = option->get_description()};
        });
    }

    /// The words that are no options. If they ask for help, the command becomes that.
    std::vector<std::string> parse(std::span<const std::string> given) {
        const std::vector<std::string> words = with_position_apart(
            mapped(given, [&](const std::string& word) { return with_hyphens(word); }));
        const auto dashes = std::ranges::find(words, "--");
        try {
            app_.parse(std::vector(std::make_reverse_iterator(dashes), words.rend()));
        } catch (const CLI::CallForHelp&) {
            command_ = {.text = help_text()};
            return {};
        } catch (const CLI::ArgumentMismatch& error) {
            const std::string_view said = error.what();
            const std::string name(said.substr(0, said.find_first_of(": ")));
            const CLI::Option* const option = app_.get_option_no_throw(name);
            throw input_error("{} needs a value{}. --help lists the options.", printable(name),
                              option != nullptr ? " (" + option->get_type_name() + ")" : "");
        } catch (const CLI::ParseError& error) {
            throw InputError(printable(error.what()) + ".");
        }
        std::vector<std::string> rest = app_.remaining();
        std::ranges::for_each(rest, [&](const std::string& word) { refuse_if_option(word); });
        rest.insert(rest.end(), dashes == words.end() ? dashes : dashes + 1, words.end());
        return rest;
    }

    /// The same, where a word such as -v or -Tiny(2) is no option; and with `always`, nor is any
    /// other with one minus, but -h. It is hidden behind a space.
    std::vector<std::string> parse_with_negatives(std::span<const std::string> given, bool always) {
        std::vector<std::string> words(given.begin(), given.end());
        for (std::string& word : words) {
            const bool is_sum = word.find('(') < word.find('=') || word.starts_with("-v");
            const bool is_negative =
                word.starts_with('-') && !word.starts_with("--") && word != "-h";
            word.insert(0, is_negative && (always || is_sum) ? " " : "");
        }
        words = parse(words);
        for (std::string& word : words) {
            word.erase(0, word.starts_with(" -") ? 1 : 0);
        }
        return words;
    }

private:
    /// Not CLI11's own, which differs between its versions and is always English.
    std::string help_text() const {
        constexpr std::size_t column = 25;
        std::string text = tr("{}\n\nUsage: {}\n\nOptions:\n", help_.summary, help_.usage);
        for (const OptionInfo& option : list()) {
            const std::string head = (option.letter.empty() ? "" : option.letter + ",") +
                                     option.name + (option.value.empty() ? "" : " " + option.value);
            text += fmt::format("  {:{}}{}{}\n", head, column,
                                head.size() < column ? "" : "\n" + std::string(column + 2, ' '),
                                option.meaning);
        }
        return text + "\n" + help_.closing + "\n";
    }

    void add(const std::string& names, const std::string& value, const std::string& help,
             const std::function<void(const std::string&)>& take) {
        app_.add_option(
                names,
                [take](const CLI::results_t& values) {
                    std::ranges::for_each(values, take);
                    return true;
                },
                help)
            ->type_name(value)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }

    void add_count(const std::string& name, const std::string& help, auto& target,
                   std::uint64_t least, std::uint64_t most) {
        add(name, "N", help, [=, &target](const std::string& text) {
            target = static_cast<std::remove_reference_t<decltype(target)>>(
                front::parse_count(name, text, least, most));
        });
    }

    void add_text(const std::string& names, const std::string& value, const std::string& help,
                  std::string& target) {
        add(names, value, help, [&target](const std::string& text) { target = text; });
    }

    /// An input method or a word processor makes dashes of an option's hyphens.
    std::string with_hyphens(const std::string& word) const {
        std::string_view name = word;
        while (!name.empty() && ascii_twin(first_utf8(name).code) == '-') {
            name.remove_prefix(first_utf8(name).size);
        }
        const std::string plain = "--" + std::string(name);
        const bool is_option =
            name.size() < word.size() && !name.empty() &&
            app_.get_option_no_throw(plain.substr(0, plain.find('='))) != nullptr;
        return is_option ? plain : word;
    }

    void refuse_if_option(const std::string& word) const {
        const std::size_t name = word.find_first_not_of('-');
        if (name == 0 || name > 2 || std::isalpha(static_cast<unsigned char>(word[name])) == 0) {
            return;
        }
        const auto names = mapped(
            app_.get_options(), [](const CLI::Option* const option) { return option->get_name(); });
        throw input_error("there is no option {} here.{} --help lists them.", quote(word),
                          did_you_mean(word.substr(0, word.find('=')), names));
    }

    Help help_;
    CLI::App app_;
    Command& command_;
};

void add_options_of(Verb verb, Options& options) {
    if (verb == Verb::completion || verb == Verb::manual) {
        return;
    }
    switch (verb) {
        case Verb::solve: options.add_answer(); break;
        case Verb::judge: options.add_judge(); break;
        case Verb::table: options.add_table(); break;
        case Verb::guess: options.add_guess(); break;
        case Verb::check: options.add_check(); break;
        case Verb::prove: options.add_prove(); break;
        case Verb::period: options.add_period(); break;
        case Verb::quotient: options.add_quotient(); break;
        case Verb::value: options.add_value(); break;
        case Verb::play: options.add_play(); break;
        case Verb::serve: options.add_serve(); break;
        default: break;
    }
    if (verb >= Verb::table && verb <= Verb::prove) {
        options.add_domain();
    }
    if (verb <= Verb::prove || verb == Verb::play) {
        options.add_game();
        if (verb != Verb::judge) {
            options.add_at();
        }
        options.add_method();
    }
    if (verb != Verb::judge && verb != Verb::play && verb != Verb::serve) {
        options.add_json();
    }
    if (verb != Verb::games) {
        options.add_limits();
    }
    options.add_language();
}

}  // namespace

std::vector<OptionInfo> options_of(Verb verb) {
    Command unused;
    Options options({}, unused);
    add_options_of(verb, options);
    return options.list();
}

std::vector<std::string> parse_options(const Help& help, std::span<const std::string> words,
                                       Command& command) {
    const Verb verb = command.verb;
    Options options(help, command);
    add_options_of(verb, options);
    return verb == Verb::value || verb == Verb::solve || verb == Verb::play
               ? options.parse_with_negatives(words, verb == Verb::value)
               : options.parse(words);
}

}  // namespace bouton::cli
