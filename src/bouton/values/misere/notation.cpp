// Writes misere games and their genera. docs/misere.md has the rules.
#include <fmt/format.h>

#include <algorithm>

#include "bouton/values/misere/games.hpp"

namespace bouton::misere {

namespace {

class GameWriter {
public:
    explicit GameWriter(const Games& games) : games_(games), texts_(&games.budget()) {}

    /// The game as an option of another.
    std::string_view item(Game game) {
        if (const auto found = texts_.find(game); found != texts_.end()) {
            return found->second;
        }
        const Games::Facts& facts = games_[game];
        std::pmr::string text(&games_.budget());
        if (facts.is_heap) {
            text = std::to_string(facts.birthday);
        } else if (has_long_heap(game)) {
            text.append("[").append(options(game, ",")).append("]");
        } else if (facts.options.size() == 1) {
            text.append(options(game, "")).append("#");
        } else {
            text.append("(").append(options(game, "")).append(")");
        }
        return texts_.emplace(game, std::move(text)).first->second;
    }

    /// The older first, and of one age the heap last.
    std::pmr::string options(Game game, std::string_view separator) {
        std::vector<std::tuple<std::uint32_t, bool, std::string_view>> items;
        for (const Game option : games_[game].options) {
            items.emplace_back(games_[option].birthday, !games_[option].is_heap,
                               games_.stack().call([&] { return item(option); }));
        }
        std::ranges::sort(items, std::greater());
        std::pmr::string text(&games_.budget());
        for (const auto& one : items) {
            text.append(text.empty() ? "" : separator).append(std::get<2>(one));
        }
        games_.budget().tick(std::ssize(text) / 8);
        return text;
    }

    bool has_long_heap(Game game) const {
        return std::ranges::any_of(games_[game].options, [&](Game option) {
            return games_[option].is_heap && games_[option].birthday > 9;
        });
    }

private:
    const Games& games_;
    std::pmr::unordered_map<Game, std::pmr::string> texts_;
};

}  // namespace

std::string write(const Games& games, Game game) {
    GameWriter writer(games);
    const std::span<const Game> options = games[game].options;
    if (games[game].is_heap || options.size() == 1) {
        return fmt::format("*[{}]", writer.item(game));
    }
    // Digits alone would read as one heap.
    const bool has_commas =
        writer.has_long_heap(game) ||
        std::ranges::all_of(options, [&](Game option) { return games[option].is_heap; });
    return fmt::format("*[{}]", std::string_view(writer.options(game, has_commas ? "," : "")));
}

std::string write_genus(const Games& games, Game game) {
    const Games::Facts& facts = games[game];
    std::string text = std::to_string(facts.grundy);
    if (!facts.is_heap) {
        text += '^';
        for (const std::uint32_t digit :
             std::span(facts.digits)
                 .first(facts.is_tame || facts.is_restive ? 1 : facts.digits.size())) {
            text += digit > 9 ? fmt::format("({})", digit) : std::to_string(digit);
        }
    }
    return text;
}

}  // namespace bouton::misere
