// Games that are given by a code, and the famous ones that have names.
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"

namespace bouton {

namespace {

std::string rule_text_for(const TakeAndBreak& rules) {
    constexpr std::array<std::string_view, 4> leavings{
        "        if n == take:\n"
        "            yield 0\n",
        "        if n > take:\n"
        "            yield n - take\n",
        "        for a in range(1, (n - take) // 2 + 1):\n"
        "            yield split(a, n - take - a)\n",
        "        for a in range(1, (n - take) // 3 + 1):\n"
        "            for b in range(a, (n - take - a) // 2 + 1):\n"
        "                yield split(a, b, n - take - a - b)\n"};
    std::string body;
    for (std::size_t heaps = 0; heaps < leavings.size(); ++heaps) {
        if (!rules.leaving[heaps].empty()) {
            body += fmt::format("    for take in [{}]:\n{}", fmt::join(rules.leaving[heaps], ", "),
                                leavings[heaps]);
        }
    }
    return fmt::format("def moves(n):\n{}", body.empty() ? "    return []\n" : body);
}

BuiltIn coded(std::string name, std::string title, const TakeAndBreak& rules, std::string text) {
    return {.name = std::move(name),
            .rules = tr("{} Who cannot move loses.", std::move(text)),
            .position = tr("the size of each heap"),
            .example_position = {"7", "3"},
            .open =
                [title = std::move(title), rules](const Setup& setup, Budget& budget) {
                    return take_and_break_game(title, rules, setup.misere, budget);
                },
            .code = rule_text_for(rules),
            .plain_file = BuiltIn::in_file(plain_file_of(rules))};
}

BuiltIn named(std::string name, std::string_view title, std::string_view code,
              std::string_view text) {
    return coded(std::move(name), fmt::format("{} ({})", title, code),
                 TakeAndBreak::from_code(code), tr("{} Its code is {}.", text, code));
}

}  // namespace

BuiltIn game_of_code(std::string_view code) {
    const TakeAndBreak rules = TakeAndBreak::from_code(code);
    const std::array results{tr("{} if that is the whole heap"), tr("{} and leave one heap"),
                             tr("{} and split the rest in two"),
                             tr("{} and split the rest in three")};
    std::vector<std::string> moves;
    for (std::size_t heaps = 0; heaps < results.size(); ++heaps) {
        if (!rules.leaving[heaps].empty()) {
            const std::string amounts = fmt::to_string(fmt::join(rules.leaving[heaps], tr(" or ")));
            moves.push_back(filled(results[heaps], fmt::make_format_args(amounts)));
        }
    }
    const std::string name = (code.starts_with('.') ? "0" : "") + std::string(code);
    return coded(
        name,
        fmt::format("{} {}",
                    rules.most_heaps() == 3 ? tr_later("Hexadecimal game") : tr_later("Octal game"),
                    name),
        rules,
        moves.empty() ? tr("There are no moves.") : tr("Take {}.", fmt::join(moves, tr("; or "))));
}

namespace game_list {

BuiltIn kayles() {
    return named("kayles", "Kayles", "0.77", tr("Knock down one pin of a row, or two neighbours."));
}

BuiltIn dawson() {
    return named("dawson", tr_later("Dawson's Kayles"), "0.07",
                 tr("Knock down two neighbouring pins of a row."));
}

BuiltIn dawson_chess() {
    return named("dawson-chess", tr_later("Dawson's chess"), "0.137",
                 tr("Knock down a pin of a row, and its neighbours with it."));
}

BuiltIn officers() {
    return named("officers", "Officers", "0.6",
                 tr("Take one stone from a heap, and leave the rest as one heap or two."));
}

}  // namespace game_list

}  // namespace bouton
