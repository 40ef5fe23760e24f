#include "bouton/rules/webassembly/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>
#include <unordered_map>

namespace bouton::rules::wasm {

namespace {

using Words = std::vector<Word>;

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t length_of_word(std::string_view text) {
    if (is_in_word(text[0])) {
        return static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_word) - text.begin());
    }
    for (const std::string_view sign :
         {"<<=", ">>=", "->", "++", "--", "<<", ">>", "&&", "||", "##"}) {
        if (text.starts_with(sign)) {
            return sign.size();
        }
    }
    const bool may_take_equals = std::string_view("+-*/%&|^<>=!").find(text[0]) != text.npos;
    return may_take_equals && text.substr(1).starts_with('=') ? 2 : 1;
}

/// A comment keeps to one line.
Words words_in_line(std::string_view line) {
    Words words;
    while (!line.empty()) {
        const bool is_comment = line.starts_with("/*");
        const std::size_t length = is_comment ? line.find("*/") + 2 : length_of_word(line);
        if (!is_comment && line[0] != ' ') {
            words.push_back(line.substr(0, length));
        }
        line.remove_prefix(length);
    }
    return words;
}

class Macros {
public:
    explicit Macros(std::deque<std::string>& pasted) : pasted_(pasted) {}

    void obey(const Words& line) {
        if (line.at(1) == "undef") {
            macros_.erase(line.at(2));
            return;
        }
        if (line[1] != "define") {
            throw Unsupported(line[1]);
        }
        Macro macro;
        auto next = line.begin() + 3;
        if (next != line.end() && *next == "(" && next->data() == line[2].data() + line[2].size()) {
            macro.parameters.emplace();
            for (; *next != ")"; next += 2) {
                macro.parameters->push_back(next[1]);
            }
            ++next;
        }
        macro.body.assign(next, line.end());
        macros_[line[2]] = std::move(macro);
    }

    /// Requires that no macro leads to itself.
    void expand(std::span<const Word> words, Words& out) {
        for (std::size_t at = 0; at < words.size();) {
            const auto found = macros_.find(words[at++]);
            if (found == macros_.end()) {
                out.push_back(words[at - 1]);
            } else if (const Macro& macro = found->second; !macro.parameters) {
                expand(macro.body, out);
            } else {
                expand(filled(macro, arguments_at(words, at)), out);
            }
        }
    }

private:
    struct Macro {
        std::optional<Words> parameters;
        Words body;
    };

    static std::vector<Words> arguments_at(std::span<const Word> words, std::size_t& at) {
        std::vector<Words> arguments(1);
        for (int depth = 0; ++at < words.size();) {
            const Word word = words[at];
            depth += word == "(" ? 1 : word == ")" ? -1 : 0;
            if (depth < 0) {
                ++at;
                return arguments;
            }
            if (depth == 0 && word == ",") {
                arguments.emplace_back();
            } else {
                arguments.back().push_back(word);
            }
        }
        throw Unsupported("(");
    }

    Words filled(const Macro& macro, const std::vector<Words>& arguments) {
        const Words& parameters = macro.parameters.value();
        Words words;
        for (const Word word : macro.body) {
            const auto index =
                static_cast<std::size_t>(std::ranges::find(parameters, word) - parameters.begin());
            const Words own = index < parameters.size() ? arguments.at(index) : Words{word};
            if (!words.empty() && words.back() == "##") {
                words.pop_back();
                words.back() = pasted_.emplace_back(words.back()).append(own.at(0));
            } else {
                words.insert(words.end(), own.begin(), own.end());
            }
        }
        return words;
    }

    std::deque<std::string>& pasted_;
    std::unordered_map<Word, Macro> macros_;
};

}  // namespace

bool is_name(Word word) {
    return !word.empty() && is_in_word(word[0]) &&
           std::isdigit(static_cast<unsigned char>(word[0])) == 0;
}

std::vector<Word> words_of(std::string_view c, std::deque<std::string>& pasted) {
    Macros macros(pasted);
    Words words;
    while (!c.empty()) {
        const std::size_t end = std::min(c.find('\n'), c.size() - 1);
        const Words line = words_in_line(c.substr(0, c.find('\n')));
        c.remove_prefix(end + 1);
        if (!line.empty() && line[0] == "#") {
            macros.obey(line);
        } else {
            macros.expand(line, words);
        }
    }
    std::erase_if(words, [](Word word) { return word == "const" || word == "static"; });
    words.emplace_back();
    return words;
}

}  // namespace bouton::rules::wasm
