#include "bouton/judge/contest_game.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/judge/contest.hpp"
#include "bouton/judge/verdict.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton {

namespace {

[[noreturn]] void refuse_format(const std::string& name) {
    const auto names = mapped(known_judge_formats(),
                              [](const JudgeFormat& format) { return std::string(format.name); });
    throw input_error(
        "there is no format {}.{} The formats are {}. For a game of your own, give its --layout.",
        quote(name), did_you_mean(name, names), listed(names));
}

std::optional<Target> target_printed_by(const Layout& layout) {
    std::vector<std::string> fields;
    for (const std::string& pattern : verdicts_of(layout, false)) {
        for (const Blank& blank : Verdict(pattern).blanks) {
            fields.push_back(blank.field);
        }
    }
    std::erase(fields, "test");
    return layout.for_each_heap ? std::nullopt : target_of(fields);
}

}  // namespace

std::size_t index_in(const std::vector<std::string>& names, const std::string& name) {
    auto found = std::ranges::find(names, name);
    found = found != names.end() ? found : std::ranges::find(names, folded(name), folded);
    return found != names.end() ? static_cast<std::size_t>(found - names.begin()) : nowhere;
}

Contest contest_of(const JudgeRequest& request, Budget& budget) {
    const JudgeFormat* const format = find_judge_format(request.format);
    if (format == nullptr && request.layout.empty() && !is_rule_file(request.format)) {
        refuse_format(request.format);
    }
    const std::string game = format != nullptr ? std::string(format->game) : request.format;
    return {.game = game,
            .layout = layout_for(
                format != nullptr && request.layout.empty() ? request.format : request.layout, game,
                budget)};
}

CollectedTests::CollectedTests(const Layout& layout, Budget& budget)
    : layout_(layout), budget_(budget), tokens_(layout.items.size()), memory_(budget) {}

void CollectedTests::take(std::size_t item, std::span<const std::uint64_t> numbers) {
    std::ranges::for_each(numbers, [&](std::uint64_t number) { take(item, Integer(number)); });
}

void CollectedTests::take(std::size_t item, const Integer& number) {
    keep(item, Literal::of(number));
}

void CollectedTests::take_word(std::size_t item, std::string_view word) {
    keep(item, Literal::of_text(std::string(word)));
}

void CollectedTests::keep(std::size_t item, Literal token) {
    memory_.add(4 * sizeof(Literal) + token.number.bit_length() / 8 + 4 * token.text.size());
    tokens_[item].push_back(std::move(token));
}

void CollectedTests::end_test() {
    Test test;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        test.push_back(value_of(layout_.items[i], std::exchange(tokens_[i], {}), test));
    }
    take_test(std::move(test));
    memory_.clear();
}

Literal CollectedTests::value_of(const Layout::Item& item, std::vector<Literal> tokens,
                                 const Test& earlier) {
    if (!item.width) {
        return item.length ? Literal::of(Literal::Kind::tuple, std::move(tokens))
                           : std::move(tokens[0]);
    }
    const auto amount = [&](const Layout::Amount& size) {
        return size.item ? earlier[*size.item].number + size.offset : size.offset;
    };
    Literal rows{.kind = Literal::Kind::tuple};
    budget_.require_memory(amount(*item.length) * sizeof(Literal), tr("the input"));
    for (auto next = tokens.begin(); rows.items.size() < amount(*item.length);
         next += amount(*item.width).small()) {
        rows.items.push_back(
            Literal::of(Literal::Kind::tuple, {next, next + amount(*item.width).small()}));
    }
    return rows;
}

ContestGame::ContestGame(const Contest& contest, const JudgeRequest& request, Budget& budget)
    : layout_(contest.layout),
      request_(request),
      budget_(budget),
      family_(bouton::open({.name = contest.game,
                            .misere = request.misere,
                            .native = request.native,
                            .on_message = request.on_message},
                           budget)),
      names_(item_names(layout_)),
      parameters_(family_->parameters()),
      target_(target_printed_by(layout_)) {}

Settings ContestGame::settings_of(const Test& test) const {
    Settings settings = bouton::settings_of(request_.parameters);
    for (const std::string& name : parameters_) {
        if (const std::size_t item = index_in(names_, name);
            item != nowhere && parameters_[index_in(parameters_, names_[item])] == name) {
            settings.emplace_back(name, to_string(test[item]));
        }
    }
    return settings;
}

Game& ContestGame::open(Settings settings) {
    if (!is_open_with(settings)) {
        game_ = nullptr;
        game_ = &family_->with(settings);
        settings_ = std::move(settings);
    }
    return *game_;
}

Analysis ContestGame::analysis(const Test& test) {
    Game& game = open(settings_of(test));
    return {game, {.parts = position(test), .mover = request_.first}, request_.method, 1, budget_};
}

std::string ContestGame::answer(const Test& test, std::uint64_t number, Theorist& theorist) {
    try {
        Game& game = open(settings_of(test));
        std::string line;
        theorist.run({game,
                      settings_,
                      {.parts = position(test), .mover = request_.first},
                      target_,
                      request_.method,
                      1,
                      budget_},
                     [&](Analysis& own) { line = contest_answer(layout_, own, number); });
        return line;
    } catch (const InputError& error) {
        fail_at(number, error);
    }
}

void ContestGame::fail_at(std::uint64_t number, const InputError& error) const {
    throw input_error("{}, test {}: {}", printable(request_.source), number, error.what());
}

/// The arguments of start() if the layout has them, and otherwise the fields.
std::vector<Literal> ContestGame::position(const Test& test) {
    const auto is_given = [&](const std::string& name) {
        return index_in(names_, name) != nowhere;
    };
    const Signature own = game_->signature(true);
    const std::vector<std::string> starts = game_->signature(false).names;
    const bool as_fields = !own.names.empty() && std::ranges::all_of(own.names, is_given) &&
                           (starts.empty() || !std::ranges::all_of(starts, is_given));
    const Signature signature = game_->signature(as_fields);
    const bool sums = signature.names.size() == 1 && !signature.takes_entries;
    std::vector<std::string> words;
    for (const std::string& name : signature.names) {
        const std::size_t item = index_in(names_, sums && is_given("heaps") ? "heaps" : name);
        if (item == nowhere && (words.empty() || (signature.names == own.names &&
                                                  words.size() < signature.required()))) {
            throw input_error(
                "the layout has no item {0}, which the position needs. If the "
                "input lacks it, define it as in {0}=0.",
                printable(name));
        }
        if (item == nowhere) {
            break;
        }
        Literal value = test[item];
        if (value.kind == Literal::Kind::integer &&
            std::ranges::count(signature.strings, name) > 0) {
            throw input_error(
                "the layout reads {0} as a number, which drops its leading zeros, "
                "but the rules use it as a string. Write word({0}).",
                printable(name));
        }
        value.kind = sums && value.is_sequence() ? Literal::Kind::split : value.kind;
        words.push_back(to_string(value));
    }
    return as_fields ? game_->read_fields(words) : game_->read_position(words);
}

}  // namespace bouton
