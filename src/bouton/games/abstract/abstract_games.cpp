// Numbers, nimbers, switches and ups as games, with the options and the names of moves that MCGS
// gives them.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/valued_game.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/text/number_reader.hpp"

namespace bouton::game_list {

namespace {

/// The pieces of a text between its spaces and commas. Spaces around a '/' do not count.
std::vector<std::string> items_of(std::string_view text) {
    std::vector<std::string> items;
    bool after_gap = true;
    for (const char letter : text) {
        if (letter == ' ' || letter == ',' || letter == '\n' || letter == '\t') {
            after_gap = true;
            continue;
        }
        if (items.empty() || (after_gap && letter != '/' && items.back().back() != '/')) {
            items.emplace_back();
        }
        items.back() += letter;
        after_gap = false;
    }
    return items;
}

std::optional<Dyadic> typed_dyadic(const std::string& word) {
    const std::optional<Integer> whole = parse_number(word);
    return whole ? Dyadic(*whole) : Dyadic::parse(word);
}

/// A part is its text, and a position the bytes of that.
class AbstractGame : public ValuedGameWithRules {
public:
    AbstractGame(const Setup& setup, Budget& budget, const char* title, const char* expected,
                 bool is_impartial = false)
        : ValuedGameWithRules({title, "x", is_impartial}, setup, budget), expected_(expected) {}

    Part part_of(const Literal& part) final {
        Part own{this};
        pack_bytes(part.text + '\0', own.position);
        return own;
    }
    void add_to(sums::Sum& sum, const Literal& part) override {
        is_variant() ? ValuedGame::add_to(sum, part) : add_value(sum, part.text);
    }

protected:
    /// Takes the next text and the name of the move. Returns false to hear no more.
    using Visit = std::function<bool(const std::string& next, const std::string& name)>;

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, expected_);
        std::vector<Literal> parts;
        for (const std::string& word : words) {
            const std::optional<std::string> text = tidied(items_of(word));
            if (!text) {
                throw input_error("expected {}, found {}.", expected_, quote(word));
            }
            parts.push_back(Literal::of_text(*text));
        }
        return parts;
    }

private:
    virtual std::optional<std::string> tidied(const std::vector<std::string>& items) const = 0;
    virtual bool options(const std::string& text, Player mover, const Visit& visit) const = 0;
    virtual void add_value(sums::Sum& sum, const std::string& text) const = 0;

    Literal literal_of(Position position) final {
        const std::string_view padded = bytes_of(position);
        return Literal::of_text(std::string(padded.substr(0, padded.find('\0'))));
    }

    void moves(Position position, Player mover, Moves& out) final {
        const auto add = [&](const std::string& next, const std::string& /*name*/) {
            return out.add(part_of(Literal::of_text(next)).position);
        };
        for (const Player side : sides_of(mover)) {
            if (!options(literal_of(position).text, side, add)) {
                return;
            }
        }
    }

    std::vector<MoveName> name_move(const Literal& part, Player side, const Play& play) final {
        std::vector<MoveName> found;
        options(part.text, side, [&](const std::string& next, const std::string& name) {
            budget().tick();
            found.resize(next == play.into[0].text ? 1 : 0, {.values = {name}});
            return found.empty();
        });
        return found;
    }

    const char* expected_;
};

class NumberGame : public AbstractGame {
public:
    NumberGame(const Setup& setup, Budget& budget, const char* title, const char* expected,
               bool is_whole = false)
        : AbstractGame(setup, budget, title, expected), is_whole_(is_whole) {}

    bool options(const std::string& text, Player mover, const Visit& visit) const override {
        const Dyadic number = number_in(text);
        const int sign = mover == Player::left ? 1 : -1;
        return (number.is_integer() && number.sign() != sign) ||
               visit((number - Dyadic(sign, number.exponent())).to_string(), is_whole_  ? "INT"
                                                                             : sign > 0 ? "DEC"
                                                                                        : "INC");
    }
    void add_value(sums::Sum& sum, const std::string& text) const override {
        sum.add(sum.forms().simple(number_in(text)));
    }
    /// An integer has one move at each turn, so only its parity counts.
    void add_to(sums::Sum& sum, const Literal& part) override {
        const std::optional<Integer> whole =
            is_variant() ? Integer::parse(part.text) : std::nullopt;
        whole ? sum.add_nimber(*whole % 2) : AbstractGame::add_to(sum, part);
    }

protected:
    static Dyadic number_in(std::string_view text) { return Dyadic::parse(text).value_or(0); }

private:
    std::optional<std::string> tidied(const std::vector<std::string>& items) const override {
        const std::optional<Dyadic> number =
            items.size() == 1 ? typed_dyadic(items[0]) : std::nullopt;
        return number && (!is_whole_ || parse_number(items[0])) ? std::optional(number->to_string())
                                                                : std::nullopt;
    }

    bool is_whole_;
};

/// After its first move it is a number.
class SwitchGame final : public NumberGame {
public:
    SwitchGame(const Setup& setup, Budget& budget)
        : NumberGame(setup, budget, tr_later("Switch"), tr("two fractions such as 3/2,-1")) {}

    /// Numbers side by side are more likely one switch without its comma than a sum.
    std::vector<Literal> read(const std::vector<std::string>& words) override {
        std::vector<Literal> parts = NumberGame::read(words);
        for (const Literal& part : parts) {
            if (parts.size() > 1 && items_of(part.text).size() == 1) {
                throw input_error(
                    "expected two fractions such as 3/2,-1, found {}. To add a number, put a + "
                    "beside it.",
                    quote(part.text));
            }
        }
        return parts;
    }

    bool options(const std::string& text, Player mover, const Visit& visit) const override {
        const std::vector<std::string> ends = items_of(text);
        return ends.size() == 1 ? NumberGame::options(text, mover, visit)
                                : visit(ends[static_cast<std::size_t>(mover)],
                                        mover == Player::left ? "SWITCH_L" : "SWITCH_R");
    }
    void add_value(sums::Sum& sum, const std::string& text) const override {
        const std::vector<std::string> ends = items_of(text);
        const std::array left{sum.forms().simple(number_in(ends.front()))};
        const std::array right{sum.forms().simple(number_in(ends.back()))};
        sum.add(ends.size() == 1 ? left[0] : sum.forms().make(left, right));
    }

private:
    std::optional<std::string> tidied(const std::vector<std::string>& items) const override {
        std::vector<std::string> ends;
        for (const std::string& item : items) {
            const std::optional<Dyadic> end = typed_dyadic(item);
            if (!end || items.size() > 2) {
                return std::nullopt;
            }
            ends.push_back(end->to_string());
        }
        return ends.empty() ? std::nullopt : std::optional(joined(ends, ","));
    }
};

class NimberGame final : public AbstractGame {
public:
    NimberGame(const Setup& setup, Budget& budget)
        : AbstractGame(setup, budget, "Nimber", tr("a whole number of at least 0"), true) {}

    bool options(const std::string& text, Player /*mover*/, const Visit& visit) const override {
        for (Integer next = 0, size = size_of(text); next < size; next += 1) {
            if (!visit(next.to_string(), "*" + next.to_string())) {
                return false;
            }
        }
        return true;
    }
    void add_value(sums::Sum& sum, const std::string& text) const override {
        sum.add_nimber(size_of(text));
    }

private:
    static Integer size_of(const std::string& text) { return Integer::parse(text).value_or(0); }

    std::optional<std::string> tidied(const std::vector<std::string>& items) const override {
        const Integer size = items.size() == 1 ? parse_number(items[0]).value_or(-1) : -1;
        return size >= 0 ? std::optional(size.to_string()) : std::nullopt;
    }
};

/// Its text is the number of ups, and a star if it has one.
class UpStarGame final : public AbstractGame {
public:
    UpStarGame(const Setup& setup, Budget& budget)
        : AbstractGame(setup, budget, tr_later("Ups and star"),
                       tr("a number of ups, a * or both, as in -2*")) {}

    bool options(const std::string& text, Player mover, const Visit& visit) const override {
        const auto to = [&](const Integer& ups, bool star) {
            const std::string next = ups.to_string() + (star ? "*" : "");
            return visit(next, next);
        };
        const Integer ups = ups_of(text).value_or(0);
        const bool star = text.ends_with('*');
        if (ups == 0) {
            return !star || to(0, false);
        }
        if ((ups > 0) != (mover == Player::left)) {
            return to(ups - ups.sign(), !star);
        }
        return to(0, false) && (!star || abs(ups) != 1 || to(0, true));
    }
    void add_value(sums::Sum& sum, const std::string& text) const override {
        sum.add(sum.forms().simple(0, ups_of(text).value_or(0), text.ends_with('*') ? 1 : 0));
    }

private:
    static std::optional<Integer> ups_of(std::string text) {
        return std::erase(text, '*') > 1 ? std::nullopt : parse_number(text.empty() ? "0" : text);
    }

    std::optional<std::string> tidied(const std::vector<std::string>& items) const override {
        const std::string text = joined(items, "");
        const std::size_t star = text.find('*');
        const bool has_star = star != std::string::npos;
        if (!ups_of(text) || items.empty() || items.size() > (has_star ? 2 : 1) ||
            (has_star && star != 0 && star + 1 != text.size())) {
            return std::nullopt;
        }
        return ups_of(text).value_or(0).to_string() + (has_star ? "*" : "");
    }
};

}  // namespace

BuiltIn integer_game() {
    return {.name = "integer-game",
            .rules = tr("Left lowers a positive number by 1, and Right raises a negative one."),
            .position = tr("whole numbers"),
            .example_position = {"3", "-2"},
            .open = BuiltIn::opener<NumberGame>(tr_later("Integer"), tr("a whole number"), true),
            .plain_file = BuiltIn::in_file({"number"})};
}

BuiltIn dyadic_rational() {
    return {
        .name = "dyadic-rational",
        .rules = tr("Left lowers a fraction p/q by 1/q, and Right raises it. A whole number is an "
                    "integer-game."),
        .position = tr("fractions whose denominators are powers of two"),
        .example_position = {"5/8", "-1/2"},
        .open = BuiltIn::opener<NumberGame>(tr_later("Number"),
                                            tr("a fraction such as 5/8, over a power of two")),
        .plain_file = BuiltIn::in_file({"number"})};
}

BuiltIn nimber() {
    return {.name = "nimber",
            .rules = tr("Lower one number by any amount, as in Nim."),
            .position = tr("whole numbers"),
            .example_position = {"3", "5"},
            .open = BuiltIn::opener<NimberGame>()};
}

BuiltIn switch_game() {
    return {.name = "switch-game",
            .rules = tr("Left moves to the first of two numbers, and Right to the second."),
            .position = tr("pairs of fractions"),
            .example_position = {"3/2,-1", "1,0"},
            .open = BuiltIn::opener<SwitchGame>(),
            .plain_file = BuiltIn::in_file({"number"})};
}

BuiltIn up_star() {
    return {.name = "up-star",
            .rules = tr("A number of ups, or of downs if it is negative, perhaps with a star."),
            .position = tr("whole numbers, each with a * or without"),
            .example_position = {"3*", "-2"},
            .open = BuiltIn::opener<UpStarGame>()};
}

}  // namespace bouton::game_list
