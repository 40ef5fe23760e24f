#include "bouton/search/sums/part_values.hpp"

#include <algorithm>

namespace bouton::parts {

namespace {

constexpr std::int64_t largest_bound = 1 << 16;
constexpr std::int64_t largest_centre = 1 << 8;
constexpr std::int64_t most_ups = 32;
constexpr std::uint64_t largest_size = 0xffff;

/// A bound that is at most the number, and less if that is `open`.
std::int64_t bound_below(const Dyadic& number, bool open) {
    constexpr std::int64_t steps = Estimate::one / Estimate::least_number;
    const Dyadic scaled = number * Dyadic(Integer(steps));
    const Integer units = scaled.floor() - (open && scaled.is_integer() ? 1 : 0);
    return units < -largest_bound * steps
               ? -Estimate::unknown
               : std::min<Integer>(units, largest_bound * steps).small() * Estimate::least_number;
}

/// The most ups that can be added to the number, for `side`, with the form still at least as good.
std::optional<std::int64_t> ups_within(Forms& forms, Form form, const Dyadic& number, Player side) {
    const auto holds = [&](std::int64_t ups) {
        return forms.prefers(side, form, forms.simple(number, side == Player::left ? ups : -ups));
    };
    std::int64_t ups = 0;
    for (; ups < most_ups && holds(ups + 1); ++ups) {
    }
    for (; ups >= -most_ups && !holds(ups); --ups) {
    }
    return ups >= -most_ups && ups < most_ups ? std::optional(ups) : std::nullopt;
}

}  // namespace

PartValues::PartValues(const Kinds& kinds, Team& team)
    : kinds_(kinds),
      team_(team),
      forms_(team.budget()),
      table_(team),
      profiles_(&team.budget()),
      kept_(&team.budget()),
      sizes_(&team.budget()),
      buffers_(&team.budget()) {}

Form PartValues::value_slowly(Word* part) {
    const Team::Turn turn(team_);
    return value_in_turn(part);
}

Form PartValues::value_in_turn(Word* part) {
    const bool is_negated = (*part & Head::negated) != 0;
    *part &= ~Head::negated;
    const PartTable::Key key(words_of(part));
    Word code = table_.find(key);
    if (code == 0) {
        const std::uint64_t before = forms_.budget().positions();
        code = 1 + static_cast<Word>(forms_.stack().call([&] { return expand(part); }));
        table_.keep_in_turn(key, code, forms_.budget().positions() - before);
    }
    const auto form = static_cast<Form>(code - 1);
    return is_negated ? forms_.negative(form) : form;
}

Form PartValues::expand(const Word* part) {
    struct Deeper {
        std::size_t& depth;
        ~Deeper() { depth -= 2; }
    } const deeper{depth_ += 2};
    team_.check_depth(depth_ / 2);
    buffers_.resize(std::max(buffers_.size(), depth_));
    Words& positions = buffers_[depth_ - 2];
    Words& pieces = buffers_[depth_ - 1];
    const PartRules& rules = *kinds_[Head::kind(*part)];
    forms_.budget().count_positions();
    Sides sides(forms_.budget());
    for (const Player side : both_players) {
        positions.clear();
        rules.moves(part, side, positions);
        // All are split first, so that the table's slots are on their way. A 0 ends each option.
        pieces.clear();
        for_each_part(positions, [&](const Word* position) {
            const auto length = static_cast<std::int64_t>(Head::length(*position));
            forms_.budget().tick(length * length / 2);
            std::size_t at = pieces.size();
            for (rules.split(position, pieces); at < pieces.size();
                 at += Head::length(pieces[at])) {
                const Word head = std::exchange(pieces[at], pieces[at] & ~Head::negated);
                table_.prefetch(PartTable::Key(words_of(&pieces[at])));
                pieces[at] = head;
            }
            pieces.push_back(0);
        });
        for (std::size_t at = 0; at < pieces.size(); ++at) {
            Form sum = Form::zero;
            for (; pieces[at] != 0; at += Head::length(pieces[at])) {
                sum = forms_.sum(sum, value_in_turn(&pieces[at]));
            }
            sides[side].push_back(sum);
        }
    }
    return sides.make(forms_);
}

Word PartValues::part_of(Form form) {
    const Form negative = forms_.negative(form);
    return form == Form::zero ? 0
                              : static_cast<Word>(std::min(form, negative)) << 32 | Head::of(0, 1) |
                                    (form == negative ? Head::symmetric : 0) |
                                    (negative < form ? Head::negated : 0);
}

// A game is above every number below its right stop, and Left wins it, moving first, against every
// number below its left stop. Only the stops themselves need a comparison.
Estimate PartValues::estimate_of(Form form) {
    const Form left = forms_.stop(form, Player::left);
    const Form right = forms_.stop(form, Player::right);
    const std::array<Dyadic, 2> stops{forms_.number_of(left), forms_.number_of(right)};
    if (left == right && stops[0].exponent() <= 20 && abs(stops[0].floor()) < largest_bound) {
        const std::optional<std::int64_t> low = ups_within(forms_, form, stops[0], Player::left);
        const std::optional<std::int64_t> high = ups_within(forms_, form, stops[0], Player::right);
        if (const std::int64_t number = bound_below(stops[0], false); low && high) {
            return {.low = number + *low,
                    .high = number - *high,
                    .left_first = number - *high - Estimate::up,
                    .right_first = number + *low + Estimate::up,
                    .guess = number + (*low - *high) * Estimate::guess_at_up / 2};
        }
    }
    return {.low = bound_below(stops[1], !forms_.at_most(right, form)),
            .high = -bound_below(-stops[0], !forms_.at_most(form, left)),
            .left_first = bound_below(stops[0], forms_.at_most(form, left)),
            .right_first = -bound_below(-stops[1], forms_.at_most(right, form)),
            .guess = std::max(bound_below((stops[0] + stops[1]).half(), false),
                              -largest_bound * Estimate::one)};
}

std::uint64_t PartValues::size_of(Form form) {
    if (forms_.is_simple(form)) {
        const Simple parts = forms_.parts_of(form);
        return std::min(static_cast<std::uint64_t>(std::abs(parts.ups) + parts.nimber) + 1,
                        largest_size);
    }
    const auto index = static_cast<std::size_t>(form);
    sizes_.resize(std::max(sizes_.size(), index + 1));
    if (sizes_[index] == 0) {
        std::uint64_t size = 1;
        for (const Player side : both_players) {
            for (const Form option : forms_.options(form, side)) {
                size += forms_.stack().call([&] { return size_of(option); });
            }
        }
        sizes_[index] = static_cast<std::uint16_t>(std::min(size, largest_size));
    }
    return sizes_[index];
}

const Profile& PartValues::profile_slowly(Form form) {
    const Team::Turn turn(team_);
    const auto index = static_cast<std::size_t>(form);
    if (index >= profiles_.size()) {
        team_.alone([&] { profiles_.resize(2 * forms_.size()); });
    }
    if (profiles_[index] == nullptr) {
        Profile& made = kept_.emplace_back();
        made.estimate = estimate_of(form);
        made.size = size_of(form);
        Dyadic centre = (forms_.number_of(forms_.stop(form, Player::left)) +
                         forms_.number_of(forms_.stop(form, Player::right)))
                            .half();
        if (centre.exponent() > 8 || abs(centre.floor()) >= largest_centre) {
            centre = 0;
        }
        made.number = bound_below(centre, false);
        made.rest = part_of(forms_.sum(form, forms_.simple(-centre)));
        std::atomic_ref(profiles_[index]).store(&made, std::memory_order_release);
    }
    return *profiles_[index];
}

std::span<const Form> PartValues::options(Form form, Player side) {
    const Profile& known = profile(form);
    if (!known.is_listed.load(std::memory_order_acquire)) {
        const Team::Turn turn(team_);
        if (Profile& own = *profiles_[static_cast<std::size_t>(form)]; !own.is_listed) {
            own.options = {forms_.options(form, Player::left), forms_.options(form, Player::right)};
            own.is_listed = true;
        }
    }
    return known.options[static_cast<std::size_t>(side)];
}

Form PartValues::sum(Word a, Word b) {
    const std::array pair{std::min(a, b), std::max(a, b)};
    const PartTable::Key key(pair);
    if (const Word known = table_.find(key); known != 0) {
        return static_cast<Form>(known - 1);
    }
    const Team::Turn turn(team_);
    const auto signed_form = [&](Word head) {
        return (head & Head::negated) != 0 ? forms_.negative(form_of(head)) : form_of(head);
    };
    const Form sum = forms_.sum(signed_form(a), signed_form(b));
    table_.keep_in_turn(key, 1 + static_cast<Word>(sum), 1);
    return sum;
}

}  // namespace bouton::parts
