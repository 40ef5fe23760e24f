#include "cli/arguments.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"

namespace bouton::cli {

namespace {

Command overview() {
    const Help help = program_help();
    std::string text = tr("{}\n\nUsage: {}\n\nVerbs:\n", help.summary, help.usage);
    for (const VerbRule& rule : verb_rules()) {
        text += fmt::format("  {:<12}{}\n", rule.name, rule.help().summary);
    }
    text +=
        tr("\nOptions:\n  -h,--help  Show this help, or a verb's\n  --version  Show the version\n");
    return {.text = fmt::format("{}\n{}\n", text, help.closing)};
}

const VerbRule& verb_named(const std::string& word) {
    const std::span<const VerbRule> verbs = verb_rules();
    const auto rule = std::ranges::find(verbs, word, &VerbRule::name);
    if (rule != verbs.end()) {
        return *rule;
    }
    const auto names = mapped(verbs, [](const VerbRule& known) { return std::string(known.name); });
    const std::vector<GameInfo> known_games = games();
    const std::string hint = std::ranges::count(known_games, word, &GameInfo::name) != 0
                                 ? tr(" Did you mean 'solve {}'?", word)
                                 : did_you_mean(word, names);
    throw input_error("expected {} first, found {}.{}", listed(names, "or"), quote(word), hint);
}

/// The shell cuts `-p s=1, 3, 4` into words, and the last two would pass for part of the position.
void refuse_cut_lists(std::span<const std::string> words) {
    for (std::size_t i = 1; i + 1 < words.size(); ++i) {
        if ((words[i - 1] == "-p" || words[i - 1] == "--parameter") && words[i].ends_with(',') &&
            !words[i + 1].starts_with('-')) {
            throw input_error(
                "-p: the list {} ends at a space. Leave out its spaces, or put it in quotes.",
                quote(words[i]));
        }
    }
}

Command parse_verb(const VerbRule& rule, std::span<const std::string> words) {
    Command command{.verb = rule.verb};
    const Help help = rule.help();
    const std::vector<std::string> rest = parse_options(help, words, command);
    if (command.verb == Verb::show_text) {
        return command;
    }
    refuse_cut_lists(rule.verb == Verb::completion ? words.first(0) : words);
    if (command.for_cluster) {
        command.for_cluster->assign(words.begin(), words.end());
    }
    const bool has_certificate = !command.request.certificate.empty();
    if (rest.empty() && !rule.needs.empty() && !(rule.verb == Verb::play && has_certificate)) {
        throw input_error("{0} needs {1}: {2}. `bouton {0} --help` has examples.", rule.name,
                          translated(rule.needs), help.usage);
    }
    if (const std::size_t most = rule.verb == Verb::serve && has_certificate ? 1 : rule.most_words;
        rest.size() > most) {
        throw input_error("{} is one word too many for: {}.", quote(rest[most]), help.usage);
    }
    SolveRequest& request = command.request;
    if (rule.verb == Verb::solve && !request.fields.empty() && !command.json &&
        (request.line || request.explain)) {
        throw InputError(
            tr("--print shows only its fields, so it cannot go with --line or --explain, unless "
               "--json is given."));
    }
    command.has_words = !rest.empty();
    if (command.has_words) {
        request.game = rest[0];
        request.position.assign(rest.begin() + 1, rest.end());
    }
    return command;
}

}  // namespace

Language take_language(std::vector<std::string>& words) {
    Language language = language_of_user();
    for (auto word = words.begin(); word != words.end() && *word != "--";) {
        const bool is_apart = *word == "--lang" && word + 1 != words.end();
        if (!is_apart && !word->starts_with("--lang=")) {
            ++word;
            continue;
        }
        const std::string name = is_apart ? word[1] : word->substr(word->find('=') + 1);
        const std::optional<Language> named = language_named(name);
        if (!named) {
            throw input_error("--lang: expected en or zh, found {}.", quote(name));
        }
        language = *named;
        word = words.erase(word, word + (is_apart ? 2 : 1));
    }
    return language;
}

Command parse_arguments(std::span<const std::string> words) {
    if (words.empty() || words[0] == "--help" || words[0] == "-h" ||
        (words[0] == "help" && words.size() == 1)) {
        return overview();
    }
    if (words[0] == "--version") {
        return {.text = fmt::format("bouton {}\n", version())};
    }
    if (words[0] == "help") {
        return parse_verb(verb_named(words[1]), std::array<std::string, 1>{"--help"});
    }
    return parse_verb(verb_named(words[0]), words.subspan(1));
}

}  // namespace bouton::cli
