#include "bouton/values/misere/games.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/components.hpp"

namespace bouton::misere {

namespace {

std::uint32_t least_absent(const std::vector<std::uint32_t>& values) {
    std::vector<bool> is_there(values.size() + 1);
    for (const std::uint32_t value : values) {
        is_there[std::min<std::size_t>(value, values.size())] = value < values.size();
    }
    return static_cast<std::uint32_t>(std::ranges::find(is_there, false) - is_there.begin());
}

std::uint32_t digit_of(const Games::Facts& facts, std::size_t place) {
    const std::size_t size = facts.digits.size();
    return facts.digits[place < size ? place : size - 2 + (place - size) % 2];
}

}  // namespace

Game Games::make(std::span<const Game> options) {
    BudgetVector<Game> key(options.begin(), options.end(), &budget_);
    budget_.tick(std::ssize(key));
    std::ranges::sort(key);
    key.erase(std::ranges::unique(key).begin(), key.end());
    if (const auto found = by_options_.find(key); found != by_options_.end()) {
        return found->second;
    }
    if (const std::optional<Game> game = simpler(key)) {
        return *game;
    }
    const auto game = static_cast<Game>(facts_.size());
    facts_.push_back(facts_of(key));
    facts_.back().options = by_options_.emplace(std::move(key), game).first->first;
    return game;
}

/// The game H whose options are among these, if each of the others has H as an option. For H = 0
/// the mover has to win as well. The last option was made after H, and so it is one of the others.
std::optional<Game> Games::simpler(std::span<const Game> options) const {
    if (options.empty()) {
        return std::nullopt;
    }
    for (const Game game : (*this)[options.back()].options) {
        const std::span<const Game> own = (*this)[game].options;
        const auto comes_back = [&](Game option) {
            return std::ranges::binary_search(own, option) ||
                   std::ranges::binary_search((*this)[option].options, game);
        };
        budget_.tick();
        if (std::ranges::all_of(options, comes_back) && std::ranges::includes(options, own) &&
            (!own.empty() || std::ranges::any_of(options, [&](Game option) {
                return outcome(option) == Outcome::loss;
            }))) {
            return game;
        }
    }
    return std::nullopt;
}

Games::Facts Games::facts_of(std::span<const Game> options) const {
    Facts facts{
        .options = options, .digits = BudgetVector<std::uint32_t>(&budget_), .is_heap = true};
    std::vector<std::uint32_t> seen;
    std::size_t longest = 2;
    for (const Game option : options) {
        const Facts& its = (*this)[option];
        facts.birthday = std::max(facts.birthday, its.birthday + 1);
        facts.is_heap = facts.is_heap && its.is_heap && its.birthday < options.size();
        longest = std::max(longest, its.digits.size());
        seen.push_back(its.grundy);
    }
    facts.grundy = least_absent(seen);
    BudgetVector<std::uint32_t>& digits = facts.digits;
    const auto repeats = [&] {
        return digits.size() > 2 && digits.back() == digits[digits.size() - 3];
    };
    while (digits.size() <= longest || !repeats()) {
        seen.clear();
        for (const Game option : options) {
            seen.push_back(digit_of((*this)[option], digits.size()));
        }
        if (!digits.empty()) {  // a heap of 2 becomes 0 or 1
            seen.insert(seen.end(), {digits.back(), digits.back() ^ 1});
        }
        digits.push_back(seen.empty() ? 1 : least_absent(seen));
    }
    while (repeats()) {
        digits.pop_back();
    }
    classify(facts);
    return facts;
}

/// As in Winning Ways, chapter 13: the tame options alone give the genus, and each other option has
/// replies that restore the one value and the other.
void Games::classify(Facts& facts) const {
    const std::uint32_t normal = facts.grundy;
    const std::uint32_t misere = facts.digits[0];
    const bool is_like_nim = normal == misere || normal + misere == 1;
    if (!is_like_nim && (normal > 1 || misere < 2)) {
        return;
    }
    const auto suits = [&](const Facts& reply, std::uint32_t other) {
        return is_like_nim
                   ? reply.is_tame
                   : (reply.is_tame || reply.is_restive) && (other < 2 || other / 2 == misere / 2);
    };
    std::array<std::vector<std::uint32_t>, 2> of_tame;
    for (const Game option : facts.options) {
        const Facts& its = (*this)[option];
        const auto has_reply = [&](const auto& restores) {
            return std::ranges::any_of(its.options,
                                       [&](Game reply) { return restores((*this)[reply]); });
        };
        if (its.is_tame) {
            of_tame[0].push_back(its.grundy);
            of_tame[1].push_back(its.digits[0]);
        } else if (!has_reply([&](const Facts& reply) {
                       return reply.grundy == normal && suits(reply, reply.digits[0]);
                   }) ||
                   !has_reply([&](const Facts& reply) {
                       return reply.digits[0] == misere && suits(reply, reply.grundy);
                   })) {
            return;
        }
    }
    if (facts.options.empty() ||
        (least_absent(of_tame[0]) == normal && least_absent(of_tame[1]) == misere)) {
        (is_like_nim ? facts.is_tame : facts.is_restive) = true;
    }
}

Game Games::heap(const Integer& size) {
    budget_.require_memory(size * size * 2, tr("the heap"));
    BudgetVector<Game> smaller(1, make({}), &budget_);
    while (smaller.size() <= static_cast<std::size_t>(size.small())) {
        smaller.push_back(make(smaller));
    }
    return smaller.back();
}

Game Games::sum(Game a, Game b) {
    if (a > b) {
        std::swap(a, b);
    }
    if (a == Game::zero) {
        return b;
    }
    const std::uint64_t key = static_cast<std::uint64_t>(a) << 32 | static_cast<std::uint64_t>(b);
    if (const auto found = sums_.find(key); found != sums_.end()) {
        return found->second;
    }
    BudgetVector<Game> options(&budget_);
    for (const auto& [moved, other] : {std::pair(a, b), std::pair(b, a)}) {
        for (const Game option : std::span((*this)[moved].options)) {
            options.push_back(stack_.call([&, rest = other] { return sum(option, rest); }));
        }
    }
    return sums_.emplace(key, make(options)).first->second;
}

std::optional<Game> Games::of(const PositionGraph& graph) {
    BudgetVector<Game> found(graph.nodes.size(), make({}), &budget_);
    BudgetVector<Game> options(&budget_);
    bool has_cycle = false;
    const auto add = [&](std::uint32_t node, BudgetVector<std::uint32_t>& successors) {
        has_cycle = has_cycle || std::ranges::count(graph.successors(node), node) > 0;
        std::ranges::copy(graph.options(node, Player::left), std::back_inserter(successors));
    };
    for_each_component(found.size(), add, budget_, [&](std::span<const std::uint32_t> members) {
        has_cycle = has_cycle || members.size() > 1;
        if (has_cycle) {
            return;
        }
        options.clear();
        for (const std::uint32_t next : graph.options(members[0], Player::left)) {
            options.push_back(found[next]);
        }
        Game& game = found[members[0]];
        if (graph.nodes[members[0]].is_sum) {
            std::ranges::for_each(options, [&](Game part) { game = sum(game, part); });
        } else {
            game = make(options);
        }
    });
    return has_cycle ? std::nullopt : std::optional(found[0]);
}

}  // namespace bouton::misere
