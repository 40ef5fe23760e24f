// A store of the canonical forms of short games.
//
// Invariant: two games are equal exactly when they are the same Form. That holds after any
// exception. A number plus ups plus a nimber is *simple*. It is stored as those three, and gets its
// options only when they are asked for.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "bouton/game/outcome.hpp"
#include "bouton/game/player.hpp"
#include "bouton/platform/deep_stack.hpp"
#include "bouton/values/short/dyadic.hpp"

namespace bouton {

/// Remembers a result for a pair of forms. A hit is exact, since the whole key is kept, but an
/// entry may give way to a later one. It grows while it keeps missing, and memory allows.
class PairCache {
public:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    explicit PairCache(Budget& budget)
        : budget_(budget), entries_(std::size_t{1} << bits_, &budget) {}

    std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
        const Entry& entry = entries_[place_of(a, b)];
        return entry.a == a && entry.b == b ? entry.result : absent;
    }

    void keep(std::uint32_t a, std::uint32_t b, std::uint32_t result) {
        if (++kept_ > 2 * entries_.size()) [[unlikely]] {
            grow();
        }
        entries_[place_of(a, b)] = {.a = a, .b = b, .result = result};
    }

private:
    struct Entry {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        std::uint32_t result = absent;
    };

    std::size_t place_of(std::uint32_t a, std::uint32_t b) const {
        return (std::uint64_t{a} << 32 | b) * 0x9e37'79b9'7f4a'7c15 >> (64 - bits_);
    }

    void grow() {
        kept_ = 0;
        if (budget_.has_room(8 * entries_.size() * sizeof(Entry))) {
            BudgetVector<Entry> old(2 * entries_.size(), &budget_);
            old.swap(entries_);
            ++bits_;
            for (const Entry& entry : old) {
                entries_[place_of(entry.a, entry.b)] = entry;
            }
        }
    }

    Budget& budget_;
    unsigned bits_ = 8;
    BudgetVector<Entry> entries_;
    std::uint64_t kept_ = 0;
};

enum class Form : std::uint32_t { zero };  // NOLINT(performance-enum-size): it numbers the forms

struct Simple {
    Dyadic number;
    std::int64_t ups = 0;
    std::int64_t nimber = 0;
};

/// A step on the way to a canonical form.
struct Simplification {
    enum class Kind : std::uint8_t { dominated, reversed, number };

    Kind kind = Kind::number;
    Player side = Player::left;
    Form option{};
    Form by{};  ///< The option that is at least as good, or the reply that reverses it.
};

class Forms {
public:
    explicit Forms(Budget& budget);

    Budget& budget() const { return budget_; }
    /// For the recursions over these forms.
    DeepStack& stack() { return stack_; }
    std::size_t size() const { return nodes_.size(); }

    /// Throws LimitError for ups or a nimber beyond 2^62.
    Form simple(const Dyadic& number, const Integer& ups = 0, const Integer& nimber = 0);
    /// {left | right}. The steps are appended to `steps`, if that is given.
    Form make(std::span<const Form> left, std::span<const Form> right,
              std::vector<Simplification>* steps = nullptr);

    bool is_simple(Form form) const { return at(form).is_simple; }
    bool is_number(Form form) const { return at(form).stops[0] == form; }
    bool is_integer(Form form) const { return is_number(form) && number_of(form).is_integer(); }
    bool is_nimber(Form form) const {
        return is_simple(form) && at(form).stops[0] == Form::zero && at(form).ups == 0;
    }
    /// Requires is_simple().
    Simple parts_of(Form form) const {
        return {
            .number = number_of(at(form).stops[0]), .ups = at(form).ups, .nimber = at(form).nimber};
    }
    /// Requires is_number(). It lasts until the next form is made.
    const Dyadic& number_of(Form form) const { return numbers_[at(form).number]; }

    /// In no useful order. The view lasts as long as the store.
    std::span<const Form> options(Form form, Player side) {
        if (at(form).options == nullptr) [[unlikely]] {
            list_options(form);
        }
        const Node& node = at(form);
        return side == Player::left ? std::span(node.options, node.counts[0])
                                    : std::span(node.options + node.counts[0], node.counts[1]);
    }
    /// The number that play reaches when `first` starts.
    Form stop(Form form, Player first) const {
        return at(form).stops[static_cast<std::size_t>(first)];
    }

    bool at_most(Form a, Form b) {
        const Node& x = at(a);
        const Node& y = at(b);
        if (x.ranks[0] > y.ranks[0] || x.ranks[1] > y.ranks[1]) {
            return false;
        }
        return a == b || x.ranks[0] < y.ranks[1] || compare_closely(a, b);
    }
    /// Whether `side` likes a at least as much as b.
    bool prefers(Player side, Form a, Form b) {
        return side == Player::left ? at_most(b, a) : at_most(a, b);
    }
    Outcome outcome(Form form, Player mover) {
        return prefers(mover, Form::zero, form) ? Outcome::loss : Outcome::win;
    }

    Form negative(Form form);
    Form sum(Form a, Form b);
    Form difference(Form a, Form b) { return sum(a, negative(b)); }

private:
    friend class Simplifier;

    struct Node {
        /// The stops times 2^20, rounded down and clamped. Where they differ, so do the stops.
        std::array<std::int64_t, 2> ranks{};
        std::array<Form, 2> stops{};
        const Form* options = nullptr;  // Left's and then Right's, each rising
        std::array<std::uint32_t, 2> counts{};
        std::int64_t ups = 0;
        std::int64_t nimber = 0;
        Form negative{};  // zero until it is known
        std::uint32_t number = 0;
        std::uint32_t hash = 0;
        bool is_simple = false;
    };

    const Node& at(Form form) const { return nodes_[static_cast<std::size_t>(form)]; }
    Node& at(Form form) { return nodes_[static_cast<std::size_t>(form)]; }
    /// Requires numbers.
    bool is_less(Form a, Form b) const {
        return at(a).ranks[0] != at(b).ranks[0] ? at(a).ranks[0] < at(b).ranks[0]
                                                : a != b && number_of(a) < number_of(b);
    }

    template <class IsSame, class Build>
    Form intern(std::uint64_t hash, IsSame is_same, Build build);
    Form number(const Dyadic& value);
    Form near(Form number, std::int64_t ups, std::int64_t nimber);
    /// Requires the options of a canonical form that is not simple. It sorts them.
    Form canonical(std::span<Form> left, std::span<Form> right);
    std::array<Form, 2> stops_of(std::span<const Form> left, std::span<const Form> right) const;
    void keep_options(Node& node, std::span<const Form> left, std::span<const Form> right);
    void list_options(Form form);
    bool compare_closely(Form a, Form b);

    Budget& budget_;
    DeepStack stack_;
    BudgetVector<Node> nodes_;
    BudgetVector<Dyadic> numbers_;
    BudgetVector<std::uint32_t> slots_;  // 1 + a form, or 0
    std::pmr::monotonic_buffer_resource pool_;
    PairCache order_;
    PairCache sums_;
};

/// The options of a game that is being built. A few take no allocation.
class Sides {
public:
    explicit Sides(Budget& budget)  // NOLINT(*-member-init)
        : memory_(room_.data(), room_.size(), &budget),
          lists_{BudgetVector<Form>(&memory_), BudgetVector<Form>(&memory_)} {
        lists_[0].reserve(few);
        lists_[1].reserve(few);
    }

    BudgetVector<Form>& operator[](Player side) { return lists_[static_cast<std::size_t>(side)]; }
    Form make(Forms& forms) const { return forms.make(lists_[0], lists_[1]); }

private:
    static constexpr std::size_t few = 24;

    alignas(Form) std::array<std::byte, 2 * few * sizeof(Form)> room_;
    std::pmr::monotonic_buffer_resource memory_;
    std::array<BudgetVector<Form>, 2> lists_;
};

/// A function of forms that is defined by recursion, and worked out once for each.
template <class Result>
class FormMap {
public:
    using Rule = std::function<Result(FormMap& self, Form)>;

    FormMap(Forms& forms, Rule rule)
        : forms_(forms), rule_(std::move(rule)), known_(&forms.budget()) {}

    /// The result lasts as long as the map.
    const Result& operator()(Form form) {
        if (const auto found = known_.find(form); found != known_.end()) {
            return found->second;
        }
        return known_.emplace(form, forms_.stack().call([&] { return rule_(*this, form); }))
            .first->second;
    }

private:
    Forms& forms_;
    Rule rule_;
    std::pmr::unordered_map<Form, Result> known_;
};

}  // namespace bouton
