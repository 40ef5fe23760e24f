#include "bouton/search/sums/form_search.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/search/cycles/long_line.hpp"

namespace bouton::sums {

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

FormSearch::FormSearch(ThreadTeam& team, Budget& budget, Lookout& lookout, bool uses_shortcuts)
    : team_(team),
      lookout_(lookout),
      uses_shortcuts_(uses_shortcuts),
      forms_(budget),
      table_(budget, team),
      profiles_(&budget),
      kept_(&budget),
      sizes_(&budget),
      moves_(budget),
      line_(&budget),
      options_(&budget) {}

Form FormSearch::value_slowly(const Word* piece, const Kinds& kinds, bool is_small) {
    const ThreadTeam::Turn turn(team_);
    kinds_ = &kinds;
    is_small_ = is_small;
    line_.clear();
    Words own(piece, piece + Head::length(*piece), &forms_.budget());
    own[0] = bare(own[0]);
    if (Rules& rules = *kinds[Head::kind(own[0])]; rules.is_ranked() && !known(own.data())) {
        forms_.budget().require_memory(rules.least_work(position_of(piece), true).positions * 24,
                                       tr("the table of values"));
        // Only what lies above the highest known position is new.
        while (own[1] > 0 && !known(own.data())) {
            forms_.budget().tick();
            --own[1];
        }
        for (; own[1] < piece[1]; ++own[1]) {
            value_of(own.data());
        }
    }
    return value_of(own.data());
}

Form FormSearch::value(Position position) {
    Words words(&forms_.budget());
    Pieces pieces(words, Head::kind(*line_.back()));
    (*kinds_)[Head::kind(*line_.back())]->split(position, pieces);
    Form sum = Form::zero;
    for_each_piece(words, [&](Word* piece) { sum = forms_.sum(sum, value_of(piece)); });
    return sum;
}

/// With its sign.
Form FormSearch::value_of(Word* piece) {
    const bool is_negated = (std::exchange(*piece, bare(*piece)) & Head::negated) != 0;
    const PositionTable::Key key(words_of(piece));
    Word code = table_.find(key);
    if (code == 0) {
        const std::uint64_t before = forms_.budget().positions();
        line_.push_back(piece);
        code = 1 + static_cast<Word>(forms_.stack().call([&] { return expand(piece); }));
        line_.pop_back();
        table_.store(key, code, forms_.budget().positions() - before);
    }
    const auto form = static_cast<Form>(code - 1);
    return is_negated ? forms_.negative(form) : form;
}

/// Writes the pieces of each option, and a 0 after them. Their slots in the table are then on their
/// way.
void FormSearch::list_options(const Word* piece, Player side, Words& out) {
    Rules& rules = *(*kinds_)[Head::kind(*piece)];
    moves_.clear();
    rules.moves(position_of(piece), side, moves_);

    Pieces pieces(out, Head::kind(*piece));
    for (std::size_t next = 0; next < moves_.words().size(); out.push_back(0)) {
        const auto [move, after] = moves_.move_at(next);
        if (move.ending) {
            throw Obstacle(Obstacle::Kind::ending, rules, position_of(piece));
        }
        const auto length = static_cast<std::int64_t>(after - std::exchange(next, after));
        forms_.budget().tick(1 + length * std::min<std::int64_t>(length, 2048) / 2);
        std::size_t at = out.size();
        for (const Position part : move.parts) {
            uses_shortcuts_&& rules.splitting().is_known ? rules.split(part, pieces)
                                                         : pieces.add(part);
        }
        for (; at < out.size(); at += Head::length(out[at])) {
            const Word head = std::exchange(out[at], bare(out[at]));
            table_.prefetch(words_of(&out[at]));
            out[at] = head;
        }
    }
}

Form FormSearch::expand(const Word* piece) {
    Rules& rules = *(*kinds_)[Head::kind(*piece)];
    if (rules.traits().may_not_end) {
        // A line that goes round a cycle comes back to the piece at the last power of two (Brent).
        const std::size_t depth = line_.size() - 1;
        if (depth > 0 &&
            std::ranges::equal(words_of(piece), words_of(line_[std::bit_floor(depth) - 1]))) {
            throw Obstacle(Obstacle::Kind::cycle, rules, position_of(piece));
        }
        if (!is_small_) {
            lookout_.pass(rules, position_of(piece), depth);
        } else if (depth > deepest_endless_line) {
            throw TooDeep();
        }
    }
    forms_.budget().count_positions();
    forms_.budget().rest();
    if (const auto form =
            uses_shortcuts_ ? rules.form_of(position_of(piece), *this) : std::nullopt) {
        return *form;
    }
    Sides sides(forms_.budget());
    options_.resize(std::max(options_.size(), line_.size()));
    Words& pieces = options_[line_.size() - 1];
    for (const Player side : both_players) {
        pieces.clear();
        list_options(piece, side, pieces);
        for (std::size_t at = 0; at < pieces.size(); ++at) {
            Form sum = Form::zero;
            for (; pieces[at] != 0; at += Head::length(pieces[at])) {
                sum = forms_.sum(sum, value_of(&pieces[at]));
            }
            sides[side].push_back(sum);
        }
    }
    return sides.make(forms_);
}

Word FormSearch::part_of(Form form) {
    const Form negative = forms_.negative(form);
    return form == Form::zero ? 0
                              : static_cast<Word>(std::min(form, negative)) << 32 | Head::of(0, 1) |
                                    (form == negative ? Head::symmetric : 0) |
                                    (negative < form ? Head::negated : 0);
}

// A game is above every number below its right stop, and Left wins it, moving first, against every
// number below its left stop. Only the stops themselves need a comparison.
Estimate FormSearch::estimate_of(Form form) {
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

std::uint64_t FormSearch::size_of(Form form) {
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

const Profile& FormSearch::profile_slowly(Form form) {
    const ThreadTeam::Turn turn(team_);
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

const Heat& FormSearch::heat_slowly(Form form, bool negated) {
    const ThreadTeam::Turn turn(team_);
    const Heat& heat = heats_.of(negated ? forms_.negative(form) : form);
    profiles_[static_cast<std::size_t>(form)]->heats[negated ? 1 : 0] = &heat;
    return heat;
}

std::span<const Form> FormSearch::options(Form form, Player side) {
    const Profile& known = profile(form);
    if (!known.is_listed.load(std::memory_order_acquire)) {
        const ThreadTeam::Turn turn(team_);
        if (Profile& own = *profiles_[static_cast<std::size_t>(form)]; !own.is_listed) {
            own.options = {forms_.options(form, Player::left), forms_.options(form, Player::right)};
            own.is_listed = true;
        }
    }
    return known.options[static_cast<std::size_t>(side)];
}

Form FormSearch::sum(Word a, Word b) {
    const std::array pair{std::min(a, b), std::max(a, b)};
    const PositionTable::Key key(pair);
    if (const Word known = table_.find(key); known != 0) {
        return static_cast<Form>(known - 1);
    }
    const ThreadTeam::Turn turn(team_);
    const auto signed_form = [&](Word head) {
        return (head & Head::negated) != 0 ? forms_.negative(form_of(head)) : form_of(head);
    };
    const Form sum = forms_.sum(signed_form(a), signed_form(b));
    table_.store(key, 1 + static_cast<Word>(sum), 1);
    return sum;
}

}  // namespace bouton::sums
