// Reduces {left | right} to its canonical form, in which no option is dominated or reversible
// (Conway, On Numbers and Games, chapter 10).
#include <algorithm>

#include "bouton/values/short/forms.hpp"

namespace bouton {

class Simplifier {
public:
    Simplifier(Forms& forms, std::vector<Simplification>* steps)
        : forms_(forms), steps_(steps), sides_(forms.budget()) {}

    Form run(std::span<const Form> left, std::span<const Form> right) {
        for (const Player side : both_players) {
            for (const Form option : side == Player::left ? left : right) {
                offer(side, option);
            }
        }
        if (const std::optional<Form> number = as_number()) {
            note({.kind = Simplification::Kind::number, .by = *number});
            return *number;
        }
        if (const std::optional<Form> nimber = as_nimber()) {
            return *nimber;
        }
        // Every step keeps the value, so the options as they are now stand for it throughout.
        Sides whole(forms_.budget());
        for (const Player side : both_players) {
            whole[side] = sides_[side];
        }
        whole_ = &whole;
        stops_ = forms_.stops_of(sides_[Player::left], sides_[Player::right]);
        for (const Player side : both_players) {
            bypass_reversible(side);
        }
        const std::optional<Form> simple = as_simple();
        return simple ? *simple : forms_.canonical(sides_[Player::left], sides_[Player::right]);
    }

private:
    void note(const Simplification& step) const {
        if (steps_ != nullptr) {
            steps_->push_back(step);
        }
    }

    /// Keeps a side free of dominated options.
    void offer(Player side, Form option) {
        BudgetVector<Form>& kept = sides_[side];
        forms_.budget().tick(static_cast<std::int64_t>(kept.size() / 64));
        for (const Form other : kept) {
            if (forms_.prefers(side, other, option)) {
                note({.kind = Simplification::Kind::dominated,
                      .side = side,
                      .option = option,
                      .by = other});
                return;
            }
        }
        std::erase_if(kept, [&](Form other) {
            const bool is_dominated = forms_.prefers(side, option, other);
            if (is_dominated) {
                note({.kind = Simplification::Kind::dominated,
                      .side = side,
                      .option = other,
                      .by = option});
            }
            return is_dominated;
        });
        kept.push_back(option);
    }

    /// The simplicity theorem: if some number is at most no Left option and at least no Right
    /// option, the game is the simplest such number.
    std::optional<Form> as_number() {
        std::array<std::optional<Form>, 2> ends;
        for (const Player side : both_players) {
            std::optional<Form>& end = ends[static_cast<std::size_t>(side)];
            for (const Form option : sides_[side]) {
                const Form stop = forms_.stop(option, opponent(side));
                end = !end || forms_.prefers(side, stop, *end) ? stop : *end;
            }
        }
        if (ends[0] && ends[1] && forms_.is_less(*ends[1], *ends[0])) {
            return std::nullopt;
        }
        const auto includes = [&](Player side, Form end) {
            return std::ranges::none_of(
                sides_[side], [&](Form option) { return forms_.prefers(side, option, end); });
        };
        if (const std::optional<Form> only = ends[0]; only && only == ends[1]) {
            return includes(Player::left, *only) && includes(Player::right, *only) ? only
                                                                                   : std::nullopt;
        }
        const auto bound = [&](Player side) -> std::optional<Endpoint> {
            const std::optional<Form> end = ends[static_cast<std::size_t>(side)];
            return end ? std::optional(Endpoint{forms_.number_of(*end), includes(side, *end)})
                       : std::nullopt;
        };
        return forms_.number(simplest_between(bound(Player::left), bound(Player::right)));
    }

    /// The mex rule, where both sides have the same nimbers added to one number.
    std::optional<Form> as_nimber() {
        BudgetVector<Form>& left = sides_[Player::left];
        BudgetVector<Form>& right = sides_[Player::right];
        const Form base = forms_.stop(left[0], Player::left);
        const auto is_nimber = [&](Form option) {
            return forms_.is_simple(option) && forms_.at(option).ups == 0 &&
                   forms_.stop(option, Player::left) == base;
        };
        if (left.size() != right.size() || !std::ranges::all_of(left, is_nimber)) {
            return std::nullopt;
        }
        const auto nimber = [&](Form option) {
            return std::pair(forms_.at(option).nimber, option);
        };
        std::ranges::sort(left, {}, nimber);
        std::ranges::sort(right, {}, nimber);
        if (left != right || nimber(left.back()).first >= std::ssize(left)) {
            return std::nullopt;
        }
        return forms_.near(base, 0, std::ssize(left));
    }

    /// {x | x + k ups + *m} is x + (k + 1) ups + *(m xor 1), and {x, x* | x} is x^*.
    std::optional<Form> as_simple() {
        if (const std::optional<Form> nimber = as_nimber()) {
            return nimber;
        }
        for (const Player side : both_players) {
            const int sign = side == Player::left ? 1 : -1;
            const BudgetVector<Form>& own = sides_[side];
            const Form reply = sides_[opponent(side)][0];
            const Form base = forms_.stop(reply, side);
            const Forms::Node node = forms_.at(reply);
            if (sides_[opponent(side)].size() != 1 || !node.is_simple || node.ups * sign < 0 ||
                std::ranges::count(own, base) == 0) {
                continue;
            }
            if (own.size() == 1) {
                return forms_.simple(Dyadic(forms_.number_of(base)), node.ups + sign,
                                     node.nimber ^ 1);
            }
            if (own.size() == 2 && reply == base &&
                std::ranges::count(own, forms_.near(base, 0, 1)) != 0) {
                return forms_.near(base, sign, 1);
            }
        }
        return std::nullopt;
    }

    /// An option is reversible if the opponent has a reply that is at least as good for them as the
    /// whole game. It is then replaced by the mover's options from that reply.
    void bypass_reversible(Player side) {
        Sides lists(forms_.budget());
        BudgetVector<Form>& pending = lists[side];
        pending = sides_[side];
        while (!pending.empty()) {
            const Form option = pending.back();
            pending.pop_back();
            if (forms_.is_number(option) || std::ranges::count(sides_[side], option) == 0) {
                continue;
            }
            const std::span<const Form> replies = forms_.options(option, opponent(side));
            const auto reply = std::ranges::find_if(
                replies, [&](Form next) { return is_as_good(opponent(side), next); });
            if (reply != replies.end()) {
                note({.kind = Simplification::Kind::reversed,
                      .side = side,
                      .option = option,
                      .by = *reply});
                std::erase(sides_[side], option);
                for (const Form next : forms_.options(*reply, side)) {
                    offer(side, next);
                    pending.push_back(next);
                }
            }
        }
    }

    /// Whether `side` likes a form at least as much as the whole game, which is no number.
    bool is_as_good(Player side, Form form) {
        const auto is_better = [&](Form a, Form b) {
            return side == Player::left ? forms_.is_less(b, a) : forms_.is_less(a, b);
        };
        if (is_better(stops_[0], forms_.stop(form, Player::left)) ||
            is_better(stops_[1], forms_.stop(form, Player::right))) {
            return false;
        }
        if (is_better(forms_.stop(form, opponent(side)), stops_[static_cast<std::size_t>(side)])) {
            return true;
        }
        if (std::ranges::any_of((*whole_)[side],
                                [&](Form option) { return forms_.prefers(side, option, form); })) {
            return false;
        }
        if (forms_.is_number(form)) {
            return true;
        }
        const std::uint64_t key =
            2 * std::uint64_t{static_cast<std::uint32_t>(form)} + static_cast<std::size_t>(side);
        if (const auto known = known_.find(key); known != known_.end()) {
            return known->second;
        }
        const bool holds = forms_.stack().call([&] {
            return std::ranges::none_of(forms_.options(form, opponent(side)), [&](Form next) {
                return is_as_good(opponent(side), next);
            });
        });
        // Remembering pays only in a long comparison.
        if (++comparisons_ > 64) {
            known_[key] = holds;
        }
        return holds;
    }

    Forms& forms_;
    std::vector<Simplification>* steps_;
    Sides sides_;
    Sides* whole_ = nullptr;
    std::array<Form, 2> stops_{};
    std::unordered_map<std::uint64_t, bool> known_;
    std::uint64_t comparisons_ = 0;
};

Form Forms::make(std::span<const Form> left, std::span<const Form> right,
                 std::vector<Simplification>* steps) {
    return Simplifier(*this, steps).run(left, right);
}

}  // namespace bouton
