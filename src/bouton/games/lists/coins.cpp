// Coin-turning games. A move turns over a set of coins whose last shows heads. On a grid, it picks
// such a set for each coordinate, and turns every coin that they combine to. A position is the
// coordinates of the heads, in order.
//
// Theorems (Lenstra; Winning Ways, chapter 14): a position is worth the xor of its heads, each
// taken alone, and a head on a grid is worth the nim-product of its values along the coordinates.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/values/short/nimber.hpp"

namespace bouton::game_list {

namespace {

constexpr std::array<std::string_view, 4> kinds{"twins", "turtles", "mock-turtles", "ruler"};
constexpr std::int64_t most_listed = 1'000'000;

/// Throws LimitError if a move would turn more coins than a position can list.
void require_listable(const Integer& coins) {
    if (coins > most_listed) {
        throw LimitError(tr("a move turns {} coins, and at most {} can be listed.",
                            abridged(coins.to_string()), most_listed));
    }
}

Integer lowest_bit(const Integer& number) { return number & -number; }

/// Which sets of coins in a row may be turned over. The last coin of a set must show heads.
/// The coins are numbered, and the values named, as in Winning Ways, chapter 14.
class TurningRule {
public:
    static constexpr const char* names = tr_later("twins, turtles, mock-turtles or ruler");

    static std::optional<TurningRule> named(std::string_view name) {
        const auto found = std::ranges::find(kinds, folded(name));
        if (found == kinds.end()) {
            return std::nullopt;
        }
        return TurningRule(static_cast<Kind>(found - kinds.begin()));
    }

    std::string_view name() const { return kinds[static_cast<std::size_t>(kind_)]; }
    /// How the value of a head at x is found, in words.
    std::string_view formula() const {
        switch (kind_) {
            case Kind::mock_turtles:
                return tr("2x or 2x + 1, whichever has an odd number of 1s in binary");
            case Kind::ruler: return tr("the largest power of two that divides x");
            default: return "x";
        }
    }

    /// The number of the first coin: 0 or 1.
    int first_coin() const { return kind_ == Kind::turtles || kind_ == Kind::ruler ? 1 : 0; }

    /// The Grundy value of a lone head.
    Integer value(const Integer& coin) const {
        switch (kind_) {
            case Kind::mock_turtles: return 2 * coin + 1 - coin.bit_count() % 2;
            case Kind::ruler: return lowest_bit(coin);
            default: return coin;
        }
    }

    /// How many sets end at a coin, and one of them by its index.
    Integer sets(const Integer& coin) const {
        return kind_ == Kind::mock_turtles ? 1 + coin * (coin + 1) / 2 : coin;
    }

    std::vector<Integer> set(const Integer& coin, const Integer& index) const {
        std::vector<Integer> coins{coin};
        if (kind_ == Kind::ruler) {
            require_listable(index + 1);
            while (coins.size() <= index) {
                coins.push_back(coins.back() - 1);
            }
        } else if (kind_ == Kind::mock_turtles && index > 0) {
            const Integer second = (isqrt(8 * index - 7) - 1) / 2;
            coins.push_back(second);
            if (const Integer third = index - 1 - second * (second + 1) / 2; third < second) {
                coins.push_back(third);
            }
        } else if (kind_ == Kind::twins || index > 0) {
            coins.push_back(index);
        }
        return coins;
    }

    /// One whose other coins are worth `rest`. Requires rest < value(coin).
    std::vector<Integer> set_leaving(const Integer& coin, const Integer& rest) const {
        if (kind_ == Kind::ruler) {
            // The j coins before it are worth the Gray code of j.
            Integer before = rest;
            for (std::uint64_t shift = 1; shift < rest.bit_length(); shift *= 2) {
                before ^= before >> shift;
            }
            return set(coin, before);
        }
        if (kind_ != Kind::mock_turtles || rest == 0) {
            return set(coin, rest);
        }
        // One coin gives an odd number of 1s, and two whose numbers xor to the same give an even
        // number.
        const Integer half = rest >> 1;
        if (rest.bit_count() % 2 != 0) {
            return {coin, half};
        }
        const Integer second = half < coin ? 0 : lowest_bit(half);
        return {coin, second, half ^ second};
    }

private:
    enum class Kind : std::uint8_t { twins, turtles, mock_turtles, ruler };

    explicit TurningRule(Kind kind) : kind_(kind) {}

    Kind kind_;
};

using Coins = std::vector<List>;

std::vector<TurningRule> read_rules(const Parameters& parameters) {
    const Literal* const given = parameters.find("rule");
    std::string text = given == nullptr ? "" : given->text;
    std::erase(text, ' ');
    std::vector<TurningRule> rules;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t end = std::min(text.find(',', from), text.size());
        const std::optional<TurningRule> rule = TurningRule::named(text.substr(from, end - from));
        if (!rule) {
            throw input_error(
                "parameter rule: expected {}, or one for each coordinate as in -p "
                "rule=twins,twins, found {}.",
                tr(TurningRule::names),
                given == nullptr ? tr("nothing") : quote(text.empty() ? to_string(*given) : text));
        }
        rules.push_back(*rule);
        from = end + 1;
    }
    return rules;
}

List flattened(const Coins& coins) {
    List list;
    for (const List& coin : coins) {
        list.insert(list.end(), coin.begin(), coin.end());
    }
    return list;
}

Coins differing(const Coins& some, const Coins& others) {
    Coins coins;
    std::ranges::set_symmetric_difference(some, others, std::back_inserter(coins));
    return coins;
}

std::string coin_text(const List& coin) {
    std::vector<std::string> numbers;
    std::ranges::transform(coin, std::back_inserter(numbers),
                           [](const Integer& x) { return x.to_string(); });
    return coin.size() == 1 ? numbers[0] : fmt::format("({})", fmt::join(numbers, ","));
}

std::string coins_text(const Coins& coins) {
    std::string text;
    for (std::size_t i = 0; i < std::min(coins.size(), most_numbers_shown); ++i) {
        text += (i == 0 ? "" : " ") + coin_text(coins[i]);
    }
    return coins.size() <= most_numbers_shown
               ? text
               : fmt::format("{} ... {} ({})", text, coin_text(coins.back()),
                             counted(coins.size(), "coin"));
}

ListOutline outline_of(const std::vector<TurningRule>& rules) {
    std::vector<std::string_view> names;
    std::ranges::transform(rules, std::back_inserter(names), &TurningRule::name);
    return {.title = fmt::format("{} ({})", tr_later("Coin turning"), fmt::join(names, " by ")),
            .signature = {.names = {"heads"}, .takes_entries = true},
            .group = rules.size()};
}

class CoinTurning final : public ListGame {
public:
    CoinTurning(const Setup& setup, Budget& budget)
        : ListGame(outline_of(read_rules(setup.parameters)), setup.misere, budget),
          rules_(read_rules(setup.parameters)) {}

    Figure figure(const Literal& part) override {
        return rules_.size() > 2 ? Figure() : Figure{.shape = Figure::Shape::coins, .data = part};
    }

    List read(const std::vector<std::string>& words) const override {
        require_words(words, tr("the coins that show heads, as in 3 4 8 or '(3,4)' '(2,2)'"));
        List first;
        std::ranges::transform(rules_, std::back_inserter(first), &TurningRule::first_coin);
        Coins heads = read_groups(words, tr("head"), first);
        std::ranges::sort(heads);
        heads.erase(std::ranges::unique(heads).begin(), heads.end());
        return flattened(heads);
    }

    bool options(const List& list, const ListVisit& visit) const override {
        const Coins heads = coins_of(list);
        for (const List& head : heads) {
            Integer count = 1;
            for (std::size_t axis = 0; axis < rules_.size(); ++axis) {
                count = count * rules_[axis].sets(head[axis]);
            }
            for (Integer move; move < count; move += 1) {
                std::vector<List> sets;
                Integer rest = move;
                for (std::size_t axis = 0; axis < rules_.size(); ++axis) {
                    const auto [higher, index] = divmod(rest, rules_[axis].sets(head[axis]));
                    sets.push_back(rules_[axis].set(head[axis], index));
                    rest = higher;
                }
                if (!visit(turned(heads, sets))) {
                    return false;
                }
            }
        }
        return true;
    }

    std::string reason() const override {
        return std::string(tr("the theorem that a position is worth the xor of its heads")) +
               (rules_.size() > 1
                    ? tr(", and the tartan theorem, that a head is worth a nim-product")
                    : "");
    }

    Integer value(const List& list) override {
        Integer sum;
        for (const List& head : coins_of(list)) {
            sum ^= products(head).back();
        }
        return sum;
    }

    /// A move changes the value by the nim-product of what its sets are worth. So the xor is split
    /// into factors, each of which lowers the head's value along one coordinate.
    List winning_move(const List& list) override {
        const Coins heads = coins_of(list);
        Integer change = value(list);
        const List& head = *std::ranges::find_if(
            heads, [&](const List& one) { return lowers(change, products(one).back()); });
        const List before = products(head);
        std::vector<List> sets(rules_.size());
        for (std::size_t axis = rules_.size(); axis-- > 0;) {
            const Integer own = rules_[axis].value(head[axis]);
            const auto [rest, factor] = axis == 0
                                            ? std::pair(Integer(1), change)
                                            : lowering_factors(change, before[axis], own, budget());
            sets[axis] = rules_[axis].set_leaving(head[axis], own ^ factor);
            change = rest;
        }
        return turned(heads, sets);
    }

    std::string text_of(const List& list) const override {
        return list.empty() ? "no heads" : joined(mapped(coins_of(list), coin_text), " ");
    }

    MoveName name_move(const List& list, const List& next) const override {
        return {Action::turn_coins, {coins_text(differing(coins_of(list), coins_of(next)))}};
    }

    std::vector<std::string> lesson(const List& list, std::size_t most) override {
        std::string opening =
            tr("Two heads on one coin would cancel, so each head counts as a game of its own.");
        for (std::size_t axis = 0; axis < rules_.size(); ++axis) {
            if (axis == 0 || rules_[axis].name() != rules_[axis - 1].name()) {
                opening += tr(" Under {}, a head at x is worth {}.", rules_[axis].name(),
                              rules_[axis].formula());
            }
        }
        std::vector<std::string> lines{
            opening +
                (rules_.size() > 1 ? tr(" On a grid it is worth the nim-product of those.") : ""),
            ""};
        List values;
        for (const List& head : coins_of(list)) {
            values.push_back(products(head).back());
            std::vector<std::string> factors;
            for (std::size_t axis = 0; axis < rules_.size() && values.size() <= most; ++axis) {
                factors.push_back(rules_[axis].value(head[axis]).to_string());
            }
            if (!factors.empty()) {
                lines.push_back(tr("  {} is worth {}{}", coin_text(head),
                                   fmt::join(factors, tr(" times ")),
                                   factors.size() > 1 ? " = " + values.back().to_string() : ""));
            }
        }
        lines.insert(lines.end(), {"", tr("The heads then play like heaps of Nim."), ""});
        std::ranges::move(show_nim_sum(values), std::back_inserter(lines));
        lines.insert(lines.end(),
                     {"", wins(list) ? tr("The xor is not 0, and the winner makes it 0.")
                                     : tr("The xor is 0, and any move changes it.")});
        return lines;
    }

private:
    Coins coins_of(const List& list) const {
        Coins coins;
        for (auto next = list.begin(); next != list.end(); next += std::ssize(rules_)) {
            coins.emplace_back(next, next + std::ssize(rules_));
        }
        return coins;
    }

    /// Of the head's values along none of the coordinates, the first, the first two and so on.
    List products(const List& head) const {
        List products{1};
        for (std::size_t axis = 0; axis < rules_.size(); ++axis) {
            products.push_back(
                nim_product(products.back(), rules_[axis].value(head[axis]), budget()));
        }
        return products;
    }

    List turned(const Coins& heads, const std::vector<List>& sets) const {
        Coins coins(1);
        for (const List& set : sets) {
            require_listable(Integer(coins.size()) * set.size());
            Coins longer;
            for (const List& coin : coins) {
                for (const Integer& coordinate : set) {
                    longer.emplace_back(coin).push_back(coordinate);
                }
            }
            coins = std::move(longer);
        }
        budget().tick(std::ssize(coins));
        std::ranges::sort(coins);
        return flattened(differing(heads, coins));
    }

    std::vector<TurningRule> rules_;
};

}  // namespace

BuiltIn coins() {
    return {
        .name = "coins",
        .rules = tr(
            "Turn over a set of coins, of which the last must show heads. Who cannot move loses. "
            "The set is two coins under twins, one or two under turtles, one to three under "
            "mock-turtles, and any run of neighbours under ruler. Coins count from 0 under twins "
            "and mock-turtles, and from 1 under the others. With a rule for each coordinate the "
            "game is played on a grid: twins,twins is Turning Corners."),
        .position = tr("the coins that show heads, as 3 or on a grid as (3,4)"),
        .example_position = {"2", "4", "5"},
        .parameters = {{.name = "rule",
                        .meaning = tr("which sets may be turned"),
                        .example = "mock-turtles",
                        .takes_names = true}},
        .open = BuiltIn::opener<CoinTurning>(),
    };
}

}  // namespace bouton::game_list
