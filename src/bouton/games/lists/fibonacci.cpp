// Fibonacci Nim: take at least one stone, and at most twice what the last move took. The first move
// may not take all. A position is the heap, and the most that may be taken.
//
// Theorem (Whinihan, 1963): the mover wins exactly when they may take the smallest part of the
// heap's Zeckendorf sum. A move wins exactly when it takes the smallest few parts, and the next
// part is more than twice as much.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"

namespace bouton::game_list {

namespace {

constexpr const char* english_opening = tr_later(" (take at most ");

List after_taking(const Integer& heap, const Integer& count) {
    return {heap - count, std::min(2 * count, heap - count)};
}

class Fibonacci final : public ListGame {
public:
    Fibonacci(const Setup& setup, Budget& budget)
        : ListGame({.title = tr_later("Fibonacci Nim"),
                    .signature = {.names = {"n", "most"}, .optional = 1},
                    .has_values = false},
                   setup.misere, budget) {}

    Figure figure(const Literal& part) override {
        return {.shape = Figure::Shape::heaps, .data = part.items[0]};
    }

    List read(const std::vector<std::string>& words) const override {
        require_words(words, tr("the size of the heap, as in 13"));
        const std::string text = joined(words, " ");
        const std::string_view limit_opening =
            text.find(english_opening) != std::string::npos ? english_opening : tr(english_opening);
        const std::size_t limit =
            text.ends_with(')') ? text.find(limit_opening) : std::string::npos;
        const List given = read_numbers(
            limit == std::string::npos
                ? words
                : std::vector{text.substr(0, limit),
                              text.substr(limit + limit_opening.size(),
                                          text.size() - limit - limit_opening.size() - 1)},
            tr("number"), 0);
        if (given.empty() || given.size() > 2) {
            throw input_error(
                "expected the heap, and perhaps the most that may be taken, found {} numbers.",
                given.size());
        }
        return {given[0], given.size() == 2 ? std::min(given[0], given[1])
                                            : std::max<Integer>(given[0] - 1, 0)};
    }

    bool options(const List& list, const ListVisit& visit) const override {
        for (Integer count = 1; count <= list[1]; count += 1) {
            if (!visit(after_taking(list[0], count))) {
                return false;
            }
        }
        return true;
    }

    Integer least_positions(const List& list) const override { return list[1] > 0 ? list[0] : 0; }

    std::string reason() const override {
        return tr(
            "Whinihan's theorem: the mover wins exactly when they may take the smallest part of "
            "the heap's Zeckendorf sum");
    }

    bool wins(const List& list) override {
        bool may_take = false;
        for_each_part(list[0], [&](const Integer& part, const Integer& /*rest*/) {
            may_take = part <= list[1];
        });
        return may_take;
    }

    void winning_moves(const List& list, const ListVisit& visit) override {
        bool more = list[0] > list[1] || visit({0, 0});
        for_each_part(list[0], [&](const Integer& part, const Integer& rest) {
            if (more && rest > 0 && rest <= list[1] && 2 * rest < part) {
                more = visit(after_taking(list[0], rest));
            }
        });
    }

    std::string text_of(const List& list) const override {
        return list[0] == 0 ? "0" : fmt::format("{}{}{})", list[0], tr(english_opening), list[1]);
    }

    MoveName name_move(const List& list, const List& next) const override {
        return {Action::take, {(list[0] - next[0]).to_string()}};
    }

    std::vector<std::string> lesson(const List& list, std::size_t most) override {
        std::string sum;
        Integer smallest;
        std::size_t parts = 0;
        for_each_part(list[0], [&](const Integer& part, const Integer& rest) {
            if (++parts < most || rest == 0) {
                sum += (parts > most ? "... + " : "") + part.to_string() + (rest == 0 ? "" : " + ");
            }
            smallest = part;
        });
        if (parts == 0) {
            return {tr("There are no stones to take.")};
        }
        return {
            tr("Write the heap as a sum of Fibonacci numbers, always using the largest that fits:"),
            "", fmt::format("  {} = {}", list[0], sum), "",
            tr("Each part is more than twice the next. Who takes the smallest part "
               "therefore puts the next out of reach, and who takes less than it opens "
               "the same chance to the opponent. The smallest part is {}, and the mover "
               "may take {}.",
               smallest, list[1])};
    }

private:
    /// From the largest part down, each with the sum of those after it.
    template <class Visit>
    void for_each_part(Integer rest, Visit visit) const {
        const auto work = static_cast<std::int64_t>(rest.bit_length() / 4096 + 1);
        Integer part = 1;
        Integer above = 2;
        for (; above <= rest; part = std::exchange(above, above + part)) {
            budget().tick(work);
        }
        for (; rest > 0; above = std::exchange(part, above - part)) {
            budget().tick(work);
            if (part <= rest) {
                rest -= part;
                visit(part, rest);
            }
        }
    }
};

}  // namespace

BuiltIn fibonacci() {
    return {
        .name = "fibonacci",
        .rules = tr(
            "Take from one heap at most twice what the last move took. The first move may take any "
            "number but all. Who cannot move loses."),
        .position = tr("the size of the heap, and later in the game the most that may be taken"),
        .example_position = {"20"},
        .open = BuiltIn::opener<Fibonacci>(),
        .code = plain_rules("fibonacci"),
    };
}

}  // namespace bouton::game_list
