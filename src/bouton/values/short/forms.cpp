#include "bouton/values/short/forms.hpp"

#include <algorithm>
#include <limits>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::int64_t largest = std::int64_t{1} << 62;

std::uint32_t id(Form form) { return static_cast<std::uint32_t>(form); }

std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9e37'79b9'7f4a'7c15;
    return hash ^ hash >> 32;
}

std::int64_t rank_of(const Dyadic& number) {
    return std::clamp<Integer>((number.numerator() << 20) >> number.exponent(), -largest, largest)
        .small();
}

}  // namespace

Forms::Forms(Budget& budget)
    : budget_(budget),
      stack_(budget),
      nodes_(&budget),
      numbers_(&budget),
      slots_(64, &budget),
      pool_(&budget),
      order_(budget),
      sums_(budget) {
    number(0);
}

template <class IsSame, class Build>
Form Forms::intern(std::uint64_t hash, IsSame is_same, Build build) {
    const auto short_hash = static_cast<std::uint32_t>(hash);
    std::size_t slot = short_hash & (slots_.size() - 1);
    for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
        if (const Form form{slots_[slot] - 1}; at(form).hash == short_hash && is_same(form)) {
            return form;
        }
    }
    if (nodes_.size() >= std::numeric_limits<std::int32_t>::max()) {
        throw LimitError(tr("there are more than 2^31 different game values."));
    }
    if (2 * nodes_.size() > slots_.size()) {
        BudgetVector<std::uint32_t> slots(2 * slots_.size(), &budget_);
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
            for (slot = nodes_[i].hash; slots[slot &= slots.size() - 1] != 0;) {
                ++slot;
            }
            slots[slot] = i + 1;
        }
        slots_.swap(slots);
        return intern(hash, is_same, build);
    }
    const Form form{static_cast<std::uint32_t>(nodes_.size())};
    Node node = build(form);
    node.hash = short_hash;
    nodes_.push_back(node);
    slots_[slot] = id(form) + 1;
    return form;
}

Form Forms::number(const Dyadic& value) {
    const Integer& top = value.numerator();
    budget_.tick(static_cast<std::int64_t>((top.bit_length() + value.exponent()) / 64));
    const std::int64_t digest = top.is_small() ? top.small() : (top % (largest - 57)).small();
    return intern(
        mixed(mixed(1, static_cast<std::uint64_t>(digest)), value.exponent()),
        [&](Form form) { return is_number(form) && number_of(form) == value; },
        [&](Form form) {
            if (!top.is_small()) {
                static_cast<void>(
                    pool_.allocate(top.bit_length() / 8));  // so that its digits are charged
            }
            const std::int64_t rank = rank_of(value);
            numbers_.push_back(value);
            return Node{.ranks = {rank, rank},
                        .stops = {form, form},
                        .number = static_cast<std::uint32_t>(numbers_.size() - 1),
                        .is_simple = true};
        });
}

Form Forms::near(Form number, std::int64_t ups, std::int64_t nimber) {
    if (ups == 0 && nimber == 0) {
        return number;
    }
    return intern(
        mixed(mixed(mixed(2, id(number)), static_cast<std::uint64_t>(ups)),
              static_cast<std::uint64_t>(nimber)),
        [&](Form form) {
            const Node& node = at(form);
            return node.is_simple && node.stops[0] == number && node.ups == ups &&
                   node.nimber == nimber;
        },
        [&](Form /*form*/) {
            return Node{.ranks = at(number).ranks,
                        .stops = {number, number},
                        .ups = ups,
                        .nimber = nimber,
                        .is_simple = true};
        });
}

Form Forms::simple(const Dyadic& number, const Integer& ups, const Integer& nimber) {
    if (abs(ups) >= largest || nimber >= largest) {
        throw LimitError(tr("a game value cannot have 2^62 ups or more, or a nimber that large."));
    }
    return near(this->number(number), ups.small(), nimber.small());
}

std::array<Form, 2> Forms::stops_of(std::span<const Form> left, std::span<const Form> right) const {
    std::array stops{at(left[0]).stops[1], at(right[0]).stops[0]};
    for (const Form option : left) {
        stops[0] = is_less(stops[0], at(option).stops[1]) ? at(option).stops[1] : stops[0];
    }
    for (const Form option : right) {
        stops[1] = is_less(at(option).stops[0], stops[1]) ? at(option).stops[0] : stops[1];
    }
    return stops;
}

Form Forms::canonical(std::span<Form> left, std::span<Form> right) {
    std::uint64_t hash = 3;
    for (const std::span<Form> side : {left, right}) {
        std::ranges::sort(side);
        hash = mixed(hash, side.size());
        for (const Form option : side) {
            hash = mixed(hash, id(option));
        }
    }
    return intern(
        hash,
        [&](Form form) {
            return !is_simple(form) && std::ranges::equal(options(form, Player::left), left) &&
                   std::ranges::equal(options(form, Player::right), right);
        },
        [&](Form /*form*/) {
            Node node{.stops = stops_of(left, right)};
            node.ranks = {at(node.stops[0]).ranks[0], at(node.stops[1]).ranks[0]};
            keep_options(node, left, right);
            return node;
        });
}

void Forms::keep_options(Node& node, std::span<const Form> left, std::span<const Form> right) {
    auto* const kept = static_cast<Form*>(
        pool_.allocate((left.size() + right.size()) * sizeof(Form) + 1, alignof(Form)));
    std::ranges::copy(right, std::ranges::copy(left, kept).out);
    node.options = kept;
    node.counts = {static_cast<std::uint32_t>(left.size()),
                   static_cast<std::uint32_t>(right.size())};
}

void Forms::list_options(Form form) {
    const Node node = at(form);
    const Form base = node.stops[0];
    Sides sides(budget_);
    if (base == form) {
        const Dyadic value = number_of(form);
        const Dyadic step(1, value.exponent());
        if (!value.is_integer() || value.sign() > 0) {
            sides[Player::left].push_back(number(value - step));
        }
        if (!value.is_integer() || value.sign() < 0) {
            sides[Player::right].push_back(number(value + step));
        }
    } else if (node.ups == 0) {
        budget_.require_memory(Integer(node.nimber) * sizeof(Node),
                               tr("listing the options of the nimber"));
        for (std::int64_t smaller = 0; smaller < node.nimber; ++smaller) {
            budget_.tick();
            sides[Player::left].push_back(near(base, 0, smaller));
        }
        sides[Player::right] = sides[Player::left];
    } else {
        const Player ahead = node.ups > 0 ? Player::left : Player::right;
        sides[ahead].push_back(base);
        if (std::abs(node.ups) == 1 && node.nimber == 1) {
            sides[ahead].push_back(near(base, 0, 1));
        }
        sides[opponent(ahead)].push_back(
            near(base, node.ups + (node.ups > 0 ? -1 : 1), node.nimber ^ 1));
    }
    keep_options(at(form), sides[Player::left], sides[Player::right]);
}

// a <= b unless Left has a move in a that is at least b, or Right one in b that is at most a. By
// the number avoidance theorem, the moves in a number need not be tried.
bool Forms::compare_closely(Form a, Form b) {
    const Node& x = at(a);
    const Node& y = at(b);
    if (x.is_simple && y.is_simple) {
        return x.stops[0] != y.stops[0] ? is_less(x.stops[0], y.stops[0])
                                        : y.ups - x.ups > ((x.nimber ^ y.nimber) == 1 ? 1 : 0);
    }
    if (const std::uint32_t known = order_.find(id(a), id(b)); known != PairCache::absent) {
        return known != 0;
    }
    const bool holds = stack_.call([&] {
        return (is_number(a) ||
                std::ranges::none_of(options(a, Player::left),
                                     [&](Form next) { return at_most(b, next); })) &&
               (is_number(b) || std::ranges::none_of(options(b, Player::right),
                                                     [&](Form next) { return at_most(next, a); }));
    });
    order_.keep(id(a), id(b), holds ? 1 : 0);
    return holds;
}

Form Forms::negative(Form form) {
    if (form == Form::zero || at(form).negative != Form::zero) {
        return at(form).negative;
    }
    const Form result = stack_.call([&] {
        if (is_simple(form)) {
            const Simple parts = parts_of(form);
            return near(number(-parts.number), -parts.ups, parts.nimber);
        }
        Sides sides(budget_);
        for (const Player side : both_players) {
            for (const Form option : options(form, side)) {
                sides[opponent(side)].push_back(negative(option));
            }
        }
        return canonical(sides[Player::left], sides[Player::right]);
    });
    at(result).negative = form;
    return at(form).negative = result;
}

Form Forms::sum(Form a, Form b) {
    if (a > b) {
        std::swap(a, b);
    }
    if (a == Form::zero) {
        return b;
    }
    if (at(a).negative == b) {
        return Form::zero;
    }
    if (const std::uint32_t known = sums_.find(id(a), id(b)); known != PairCache::absent) {
        return Form{known};
    }
    const Form result = stack_.call([&] {
        if (is_simple(a) && is_simple(b)) {
            const Simple x = parts_of(a);
            const Simple y = parts_of(b);
            return simple(x.number + y.number, x.ups + y.ups, x.nimber ^ y.nimber);
        }
        Sides sides(budget_);
        for (const Player side : both_players) {
            for (const auto& [moved, kept] : {std::pair{a, b}, {b, a}}) {
                for (const Form option :
                     is_number(moved) ? std::span<const Form>() : options(moved, side)) {
                    sides[side].push_back(sum(option, kept));
                }
            }
        }
        // Adding a number to every option keeps a form canonical.
        return is_number(a) || is_number(b) ? canonical(sides[Player::left], sides[Player::right])
                                            : sides.make(*this);
    });
    sums_.keep(id(a), id(b), id(result));
    return result;
}

}  // namespace bouton
