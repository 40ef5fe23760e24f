
#include <algorithm>
#include <map>
#include <sstream>

#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "cli/verbs.hpp"

namespace bouton::cli {

namespace {

using Words = std::vector<std::string>;

constexpr std::string_view bash_script = R"(_bouton() {
    mapfile -t COMPREPLY < <("$1" completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}
complete -o default -F _bouton bouton
)";

constexpr std::string_view zsh_script = R"zsh(#compdef bouton
_bouton() {
    local -a found=(${(f)"$(${words[1]} completion zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    compadd -S '' -- ${(M)found:#*=} || compadd -- $found || _files
}
if [[ $funcstack[1] == _bouton ]]; then _bouton; else compdef _bouton bouton; fi
)zsh";

constexpr std::string_view fish_script = R"(function __bouton_complete
    set -l words (commandline -opc) (commandline -ct)
    $words[1] completion fish -- $words[2..] 2>/dev/null
end
complete -c bouton -a '(__bouton_complete)'
)";

Words parameters_among(std::span<const std::string> words) {
    Words names;
    for (const GameInfo& game : games()) {
        if (std::ranges::count(words, game.name) != 0) {
            for (const ParameterInfo& parameter : game.parameters) {
                names.push_back(parameter.name + "=");
            }
        }
    }
    return names;
}

Words values_of(const OptionInfo& option, std::span<const std::string> words) {
    if (option.name == "--parameter") {
        return parameters_among(words);
    }
    if (option.name == "--print") {
        Words fields = field_names(words[0]);
        for (std::string& field : fields) {
            field.insert(0, words.back().substr(0, words.back().rfind(',') + 1));
        }
        return fields;
    }
    Words choices;
    std::istringstream stream(option.value.find('|') != std::string::npos ? option.value : "");
    for (std::string choice; std::getline(stream, choice, '|');) {
        choices.push_back(choice);
    }
    return choices;
}

Words first_words_of(const VerbRule& rule) {
    Words names = rule.verb == Verb::completion ? Words{"bash", "zsh", "fish"} : Words();
    if (rule.verb == Verb::judge) {
        std::ranges::transform(judge_formats(), std::back_inserter(names), &FormatInfo::name);
    } else if (rule.verb <= Verb::period || rule.verb == Verb::play || rule.verb == Verb::games) {
        std::ranges::transform(games(), std::back_inserter(names), &GameInfo::name);
    }
    return names;
}

/// Where there are none, the shell offers files.
Words candidates(std::span<const std::string> words) {
    const std::span<const VerbRule> rules = verb_rules();
    Words names;
    if (words.size() == 1 || (words.size() == 2 && words[0] == "help")) {
        for (const VerbRule& rule : rules) {
            names.emplace_back(rule.name);
        }
        return words[0].starts_with('-') ? Words{"--help", "--version"} : names;
    }
    const auto rule = std::ranges::find(rules, words[0], &VerbRule::name);
    if (rule == rules.end()) {
        return {};
    }
    const std::string& before = words[words.size() - 2];
    for (const OptionInfo& option : options_of(rule->verb)) {
        if (!option.value.empty() && !before.empty() &&
            (before == option.name || before == option.letter)) {
            return values_of(option, words);
        }
        names.push_back(option.name);
    }
    return words.back().starts_with('-') ? names
           : words.size() == 2           ? first_words_of(*rule)
                                         : Words();
}

}  // namespace

std::string completion(const std::string& shell, std::span<const std::string> words) {
    const std::map<std::string, std::string_view> scripts{
        {"bash", bash_script}, {"zsh", zsh_script}, {"fish", fish_script}};
    if (!scripts.contains(shell)) {
        throw input_error("completion: expected bash, zsh or fish, found {}.", quote(shell));
    }
    if (words.empty()) {
        return std::string(scripts.at(shell));
    }
    std::string lines;
    for (const std::string& word : candidates(words)) {
        lines += word.starts_with(words.back()) ? word + "\n" : "";
    }
    return lines;
}

}  // namespace bouton::cli
