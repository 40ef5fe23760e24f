#include "bouton/judge/test_file.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/judge/token_reader.hpp"

namespace bouton::tests {

namespace {

constexpr std::string_view spaces = " \t\n";
constexpr std::string_view known_version = "1.7";
constexpr std::array<std::array<std::string_view, 2>, 4> brackets{
    {{"{", "}"}, {"[", "]"}, {"(", ")"}, {"/*", "*/"}}};

std::string decoded(std::string_view bytes) {
    CleanText clean([&](std::span<char> buffer) {
        const std::size_t count = bytes.copy(buffer.data(), buffer.size());
        bytes.remove_prefix(count);
        return count;
    });
    std::string text;
    std::string buffer(1 << 16, '\0');
    while (const std::size_t count = clean.read(buffer)) {
        text.append(buffer, 0, count);
    }
    return text;
}

std::vector<std::string> words_in(std::string_view text, std::string_view gaps = spaces) {
    std::vector<std::string> words;
    for (std::size_t at = 0; (at = text.find_first_not_of(gaps, at)) != std::string::npos;) {
        at += words.emplace_back(text.substr(at, text.find_first_of(gaps, at) - at)).size();
    }
    return words;
}

/// Drops each point that lies on the line between its neighbours, or atop a vertical one.
Corners true_corners(const Corners& points) {
    Corners corners;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto& [value, heat] = points[i];
        const auto [next_value, next_heat] =
            i + 1 < points.size() ? points[i + 1] : std::array{value, heat + 1};
        if (corners.empty() || (value - corners.back()[0]) * (next_heat - heat) !=
                                   (next_value - value) * (heat - corners.back()[1])) {
            corners.push_back(points[i]);
        }
    }
    return corners;
}

class TestReader {
public:
    TestReader(std::string_view text, const std::string& name) : text_(text), name_(name) {}

    TestFile read() {
        for (bool is_first = true;; is_first = false) {
            const std::string_view item = next_item();
            const std::vector<std::string> words = words_in(item, "{} \t\n");
            const bool is_version =
                item.starts_with('{') && !words.empty() && words[0] == "version";
            if (is_first && !is_version) {
                fail(item, tr("expected {{version {}}} first, found {}.", known_version,
                              item.empty() ? tr("the end") : quote(item)));
            }
            if (item.empty()) {
                return std::move(file_);
            }
            if (is_version) {
                check_version(item);
            } else if (item[0] == '{') {
                add_questions(inside(item));
            } else if (item[0] == '[') {
                title_ = plain(inside(item));
            } else if (!item.starts_with("/*")) {
                add_game(item);
            }
        }
    }

private:
    static std::string_view inside(std::string_view item) {
        return item.substr(1, item.size() - 2);
    }

    /// Requires places that never go back.
    std::size_t line_of(std::string_view place) {
        const auto at = static_cast<std::size_t>(place.data() - text_.data());
        line_ += static_cast<std::size_t>(
            std::ranges::count(text_.substr(counted_, at - counted_), '\n'));
        counted_ = at;
        return line_;
    }
    [[noreturn]] void fail(std::string_view place, std::string_view cause) {
        throw input_error("{}:{}: {}", printable(name_), line_of(place), cause);
    }

    /// Empty at the end.
    std::string_view next_item() {
        const std::size_t start = std::min(text_.find_first_not_of(spaces, at_), text_.size());
        const std::string_view rest = text_.substr(start);
        const auto pair = std::ranges::find_if(
            brackets, [&](const auto& one) { return rest.starts_with(one[0]); });
        std::size_t end = std::min(rest.find_first_of(spaces), rest.size());
        while (pair != brackets.end() &&
               !rest.substr(0, end).substr((*pair)[0].size()).ends_with((*pair)[1])) {
            if (end == rest.size()) {
                fail(rest,
                     tr("no word that ends in '{}' closes this '{}'.", (*pair)[1], (*pair)[0]));
            }
            end = std::min(rest.find_first_of(spaces, end + 1), rest.size());
        }
        at_ = start + end;
        return rest.substr(0, end);
    }

    std::string plain(std::string_view text) {
        if (const std::size_t at =
                std::min({text.find_first_of("[](){}"), text.find("/*"), text.find("*/")});
            at != std::string::npos) {
            fail(text, tr("{} cannot stand within {}. Items need spaces between them.",
                          quote(text.substr(at, 1)), quote(text)));
        }
        return std::string(text);
    }

    void check_version(std::string_view item) {
        const std::vector<std::string> words = words_in(inside(item));
        if (words.size() != 2) {
            fail(item, tr("expected {{version {}}}, found {}.", known_version, quote(item)));
        }
        if (words[1] != known_version) {
            file_.warnings.push_back(tr("{}:{}: version {} is read as {}.", printable(name_),
                                        line_of(item), quote(words[1]), known_version));
        }
    }

    void add_game(std::string_view item) {
        if (!title_) {
            fail(item, tr("the game {} needs a title before it, such as [clobber].", quote(item)));
        }
        std::string text = plain(item[0] == '(' ? inside(item) : item);
        std::ranges::replace(text, '\n', ' ');
        chunk_.games.push_back({.line = line_of(item), .title = *title_, .text = std::move(text)});
    }

    void add_questions(std::string_view block) {
        int depth = 0;
        std::size_t start = 0;
        for (std::size_t i = 0;
             i <= block.size() && block.find_first_not_of(spaces) != std::string::npos; ++i) {
            if (i == block.size() || (block[i] == ',' && depth == 0)) {
                const std::string_view command = block.substr(start, i - start);
                add_question(
                    command.substr(std::min(command.find_first_not_of(spaces), command.size())));
                start = i + 1;
            } else {
                depth += block[i] == '(' ? 1 : block[i] == ')' ? -1 : 0;
            }
        }
        file_.chunks.push_back(std::exchange(chunk_, {}));
    }

    void add_question(std::string_view command) {
        using Kind = Question::Kind;
        const std::vector<std::string> words = words_in(command);
        const bool of_moves = words.size() > 2 && words[0] == "winning" && words[1] == "moves";
        const std::string who = words.empty() ? "" : words[of_moves ? 2 : 0];
        const auto rest =
            std::span(words).subspan(std::min<std::size_t>(of_moves ? 3 : 1, words.size()));
        Question question{.line = line_of(command),
                          .text = (of_moves ? "winning moves " : "") + who};
        if (who == "B" || who == "W") {
            question.mover = who == "B" ? Player::left : Player::right;
        } else if (who != "N" && (who != "thermograph" || of_moves)) {
            fail(command,
                 tr("expected B, W, N, thermograph, or winning moves and B, W or N, found {}.",
                    quote(command)));
        }
        question.kind = of_moves         ? Kind::winning_moves
                        : question.mover ? Kind::winner
                        : who == "N"     ? Kind::nimber
                                         : Kind::thermograph;
        if (!rest.empty()) {
            question.expected = result_in(command, question.kind, rest);
        }
        chunk_.questions.push_back(std::move(question));
    }

    std::string result_in(std::string_view command, Question::Kind kind,
                          std::span<const std::string> words) {
        const std::string text = joined(words, " ");
        if (kind == Question::Kind::winning_moves) {
            return moves_text({words.begin(), words.end()});
        }
        if (kind == Question::Kind::thermograph) {
            const std::size_t right = text.find("R:");
            if (!text.starts_with("L:") || right == std::string::npos) {
                fail(command, tr("expected the walls L: and R:, found {}.", quote(text)));
            }
            return thermograph_text({wall_in(command, text.substr(2, right - 2)),
                                     wall_in(command, text.substr(right + 2))});
        }
        const Integer nimber = Integer::parse(text).value_or(-1);
        const bool of_winner = kind == Question::Kind::winner;
        if (of_winner ? text != "win" && text != "loss" : nimber < 0) {
            fail(command, tr("expected {}, found {}.",
                             of_winner ? tr("win or loss") : tr("a nim-value"), quote(text)));
        }
        return of_winner ? text : nimber.to_string();
    }

    Corners wall_in(std::string_view command, std::string text) {
        std::erase(text, ' ');
        Corners points;
        for (const std::string& point : words_in(text, ")")) {
            const std::vector<std::string> pair = words_in(point.substr(1), ",");
            const auto value =
                point[0] == '(' && pair.size() == 2 ? Dyadic::parse(pair[0]) : std::nullopt;
            const auto heat = value ? Dyadic::parse(pair[1]) : std::nullopt;
            if (!heat || !text.ends_with(')') || (!points.empty() && *heat < points.back()[1])) {
                fail(command,
                     tr("expected points such as (1/2, -1) in rising temperature, found {}.",
                        quote(text)));
            }
            if (points.empty() || points.back() != std::array{*value, *heat}) {
                points.push_back({*value, *heat});
            }
        }
        if (points.empty()) {
            fail(command, tr("a wall has no point."));
        }
        return true_corners(points);
    }

    std::string_view text_;
    const std::string& name_;
    std::size_t at_ = 0;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
    std::optional<std::string> title_;
    Chunk chunk_;
    TestFile file_;
};

}  // namespace

TestFile parse_test_file(std::string_view bytes, const std::string& name) {
    const std::string text = decoded(bytes);
    return TestReader(text, name).read();
}

std::string moves_text(const std::set<std::string>& names) {
    return names.empty() ? "None" : fmt::format("{}", fmt::join(names, " "));
}

std::string thermograph_text(const std::array<Corners, 2>& walls) {
    std::string text;
    for (const Corners& wall : walls) {
        text += text.empty() ? "L:" : " R:";
        for (const auto& [value, heat] : wall) {
            text += fmt::format(" ({}, {})", value, heat);
        }
    }
    return text;
}

}  // namespace bouton::tests
