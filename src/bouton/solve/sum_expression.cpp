#include "bouton/solve/sum_expression.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/solve/game_calls.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/games/mixed_sum.hpp"
#include "bouton/rules/syntax/source.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/calculator/scanner.hpp"

namespace bouton {

namespace {

class SumReader {
public:
    SumReader(const std::string& expression, bool misere, Budget& budget)
        : source_("the sum", expression),
          misere_(misere),
          forms_(std::make_shared<Forms>(budget)),
          games_(*forms_) {}

    std::vector<Summand> read() {
        const std::string_view whole = source_.text().substr(0, source_.text().find('\n'));
        std::vector<calculator::Term::Summand> written = dry_run(whole).summands;
        if (written.empty() || whole.find(';') != std::string::npos) {
            written = {{.text = std::string(whole.substr(0, whole.find_last_not_of(' ') + 1))}};
        }
        std::vector<Summand> summands;
        std::size_t offset = 0;
        for (const auto& [text, ignored, is_subtracted] : written) {
            offset = whole.find(text, offset);
            try {
                add(text, is_subtracted, summands);
            } catch (const calculator::Fault& fault) {
                fail(offset + fault.offset.value_or(0), fault.cause);
            }
            offset += text.size();
        }
        return summands;
    }

private:
    [[noreturn]] void fail(std::size_t offset, const std::string& cause) const {
        source_.fail({.line = 1, .offset = static_cast<std::uint32_t>(offset)}, cause);
    }

    /// Notes the calls, and lets a star stand in for each, since that multiplies nothing.
    calculator::Term dry_run(std::string_view text) {
        calls_.clear();
        calculator::Scope scope{
            .forms = *forms_,
            .position = [&](const std::string& name, const std::vector<std::string>& words) {
                std::optional<GameCall> call = GameCall::of(name, words);
                if (call) {
                    calls_.push_back(std::move(*call));
                }
                return call ? std::optional(forms_->simple(0, 0, 1)) : std::nullopt;
            }};
        try {
            return calculator::evaluate(text, scope).value_or(calculator::Term());
        } catch (const calculator::Fault&) {
            calls_.clear();
            return {};  // the real run says why, if the stand-ins were not the cause
        }
    }

    /// Whether the text is a name and its arguments, and no more.
    static bool is_one_call(std::string_view text) {
        const std::size_t open = text.find('(');
        return open != std::string::npos && calculator::is_name_start(text[0]) &&
               std::ranges::all_of(
                   text.substr(0, open),
                   [](char c) { return calculator::is_name_part(c) || c == '.' || c == ' '; }) &&
               closes_at_end(text.substr(open));
    }

    static bool closes_at_end(std::string_view text) {
        int depth = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text[at] == '"' || text[at] == '\'') {
                at = std::min(text.find(text[at], at + 1), text.size() - 1);
            }
            depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
            if (depth == 0) {
                return at + 1 == text.size();
            }
        }
        return false;
    }

    void add(std::string_view text, bool is_subtracted, std::vector<Summand>& summands) {
        const std::size_t start = std::min(text.find_first_not_of("- "), text.size());
        const std::string_view bare = text.substr(start);
        dry_run(bare);
        if (calls_.size() != 1 || !is_one_call(bare) || !names(bare, calls_[0])) {
            calculator::Scope scope = games_.scope();
            // The minus of a subtraction binds less tightly than a sign would.
            const std::string positive =
                is_subtracted ? " " + std::string(text.substr(1)) : std::string(text);
            const Form form = calculator::evaluate(positive, scope)
                                  .value_or(calculator::Term::of_text(""))
                                  .game();
            if (misere_) {
                require_canonical(positive, form);
            }
            summands.push_back(
                value_summand(forms_, is_subtracted ? forms_->negative(form) : form));
            return;
        }
        const GameCall& call = calls_[0];
        try {
            std::shared_ptr<TextRules>& rules = rules_[{call.game.name, call.settings}];
            rules = rules ? rules : text_rules_of(call.game, call.settings, forms_->budget());
            std::string name = call.game.name;
            std::ranges::replace(name, '-', '_');
            for (Literal& part : rules->read(call.words)) {
                summands.push_back(
                    {.rules = rules,
                     .part = std::move(part),
                     .name = name,
                     .settings = call.settings,
                     .is_negated = std::ranges::count(text.substr(0, start), '-') % 2 != 0});
            }
        } catch (const InputError& error) {
            throw calculator::Fault{error.what(), start};
        }
    }

    /// Games that are equal in normal play differ in misere play, so none may stand in for another.
    void require_canonical(const std::string& text, Form form) const {
        const std::string canonical = Notation(*forms_).write(form);
        const calculator::Scanner scanner(text);
        std::string typed(scanner.plain(0, std::string::npos));
        std::erase(typed, ' ');
        if (typed != canonical && typed != "(" + canonical + ")") {
            throw calculator::Fault{fmt::format(
                "this summand would be replaced by its value {0}, which holds only in normal play. "
                "With --misere, give each position as a summand of its own, or write {0} for that "
                "very game.",
                abridged(canonical))};
        }
    }

    /// Whether the outermost name is that of the call, and not of a function around it.
    static bool names(std::string_view text, const GameCall& call) {
        std::string name(text.substr(0, text.find('(')));
        std::erase(name, ' ');
        const std::optional<GameCall> outer = GameCall::of(name.substr(name.rfind('.') + 1), {});
        return outer && outer->game.name == call.game.name;
    }

    rules::Source source_;
    bool misere_;
    std::shared_ptr<Forms> forms_;
    CalledGames games_;
    std::vector<GameCall> calls_;
    std::map<std::pair<std::string, Settings>, std::shared_ptr<TextRules>> rules_;
};

}  // namespace

BuiltIn game_of_sum(const std::string& expression) {
    std::string plain;
    for (std::string_view rest = expression; !rest.empty();) {
        const Utf8Char one = first_utf8(rest);
        const bool is_space = one.code == '\n' || one.code == '\r' || is_blank(one.code);
        const std::string_view letter =
            ascii_twin(one.code) == '-' ? "-" : rest.substr(0, one.size);
        plain += is_space ? " " : letter;
        rest.remove_prefix(one.size);
    }
    return {.name = "a sum", .open = [plain](const Setup& setup, Budget& budget) {
                return text_game(mixed_sum(SumReader(plain, setup.misere, budget).read()),
                                 setup.misere, budget);
            }};
}

}  // namespace bouton
