#include "bouton/search/cycles/growth_watch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t first_period = 16;
constexpr std::uint64_t longest_period = 1024;
constexpr std::uint64_t least_record_depth = 8;
/// Many a finite game grows for fewer moves than this, and is over after less work.
constexpr std::uint64_t long_line = 200;
constexpr std::uint64_t bits_of_a_board = 1024;
constexpr std::int64_t much_work = 1 << 16;
constexpr std::int64_t least_turn = 1024;
constexpr std::int64_t last_turn = 1 << 20;
constexpr std::int64_t longest_turn = 1 << 30;

/// Unwinds the plain search.
struct AimMet {};

}  // namespace

GrowthWatch::GrowthWatch(Budget& budget, Known known)
    : budget_(budget),
      known_(std::move(known)),
      lookout_(std::bind_front(&GrowthWatch::look, this)) {}

bool GrowthWatch::watch(Aim aim, const Part& whole, Player mover,
                        const std::function<void()>& work) {
    if (question_) {
        work();
        return true;
    }
    struct End {
        GrowthWatch& watch;
        ~End() {
            watch.saw_growth_ |= !watch.question_->is_finished && watch.is_growing();
            watch.question_.reset();
            watch.lookout_.dismiss();
            watch.budget_.set_note({});
        }
    } const end{*this};
    question_ = {.aim = aim, .whole = &whole, .mover = mover, .period = first_period};
    lookout_.post(first_period);
    const std::uint64_t positions = budget_.positions();
    try {
        work();
        return question_->is_finished = true;
    } catch (const AimMet&) {
        has_answered_ = true;
        return false;
    } catch (const LimitError& error) {
        // Positions that square or double at each move pass a limit before any turn is earned.
        const bool may_grow =
            is_growing() || (question_->depth == 0 && budget_.positions() > positions + 1);
        try {
            budget_.poll();
            for (std::int64_t steps = least_turn; may_grow && steps <= last_turn; steps *= 4) {
                if (take_turn(steps, steps)) {
                    has_answered_ = saw_growth_ = true;
                    return false;
                }
            }
        } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the first limit is told
        }
        throw LimitError(is_growing() ? followed_by(error.what(), growth_) : error.what());
    }
}

void GrowthWatch::look(Rules& rules, Position position, std::uint64_t depth) {
    Question& question = *question_;
    if (depth >= least_record_depth && depth > question.depth + question.depth / 16) {
        weigh(rules, position, depth);
    }
    question.work += static_cast<std::int64_t>(question.period) * question.bulk.cost();
    question.period = std::clamp<std::uint64_t>(
        longest_period / static_cast<std::uint64_t>(question.bulk.cost()), 1, 2 * question.period);
    lookout_.post(question.period);
    budget_.set_note(is_growing() ? std::string_view(growth_) : std::string_view());
    const std::int64_t steps = steps_earned();
    if (steps > 0 && (steps >= 2 * question.steps ||
                      (is_growing() && question.work >= 2 * question.work_at_turn))) {
        question.steps = steps;
        question.work_at_turn = question.work;
        if (take_turn(steps, is_growing() ? question.work / 4 : 0)) {
            throw AimMet();
        }
    }
}

void GrowthWatch::weigh(Rules& rules, Position position, std::uint64_t depth) {
    Question& question = *question_;
    if (std::exchange(question.depth, depth) == 0) {
        question.bulk = Bulk::of(question.whole->rules->literal_of(question.whole->position));
        question.first_bits = question.bulk.bits;
    }
    const Literal literal = rules.literal_of(position);
    if (const Bulk bulk = Bulk::of(literal); bulk > question.bulk) {
        question.bulk = bulk;
        // That is no sign of growth yet in a board that fills up.
        if (depth < long_line && bulk.bits < 4 * question.first_bits + bits_of_a_board) {
            return;
        }
        question.work_at_record =
            question.work + static_cast<std::int64_t>(question.period) * bulk.cost();
        growth_ = tr("Play may never end: the position has grown to {} in {}.",
                     abridged(to_string(literal)), counted(depth, "move"));
    }
}

bool GrowthWatch::is_growing() const {
    return question_->work_at_record > 0 && question_->work < 8 * question_->work_at_record;
}

std::int64_t GrowthWatch::steps_earned() const {
    const std::int64_t work = question_->work;
    if (work < much_work && question_->depth < long_line && !saw_growth_) {
        return 0;
    }
    const std::int64_t root = isqrt(work).small();
    if (is_growing()) {
        // A game that only counts up for a while should not pay much for its plies.
        const std::int64_t share =
            question_->aim == Aim::finish && !saw_growth_ ? work / 16 : 4 * work;
        return std::clamp(std::min(share, 192 * root), least_turn, longest_turn);
    }
    return work < much_work ? 0 : std::min(4 * root, longest_turn);
}

bool GrowthWatch::take_turn(std::int64_t steps, std::int64_t probed) {
    const auto& [aim, whole, mover] = std::tie(question_->aim, *question_->whole, question_->mover);
    // It must not take the room that a long game needs.
    if (aim == Aim::nothing ||
        !budget_.has_room(4 * FairSearch::bytes_for_a_step * static_cast<std::uint64_t>(steps))) {
        return false;
    }
    FairSearch& fair = fair_
                           .try_emplace(whole.rules, *whole.rules,
                                        std::bind_front(known_, std::ref(*whole.rules)), budget_)
                           .first->second;
    try {
        return aim == Aim::proof ? fair.seek_proof(whole.position, mover, steps, probed)
                                 : fair.seek_finish(whole.position, mover, steps);
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out
        return false;
    }
}

FairSearch::Proof GrowthWatch::proof(const Part& whole, Player mover) const {
    return fair_.contains(whole.rules) ? fair_.at(whole.rules).proof(whole.position, mover)
                                       : FairSearch::Proof();
}

std::optional<Finish> GrowthWatch::finish(const Part& whole, Player mover) const {
    return fair_.contains(whole.rules) ? fair_.at(whole.rules).finish(whole.position, mover)
                                       : std::nullopt;
}

std::uint64_t GrowthWatch::stored() const {
    std::uint64_t count = 0;
    for (const auto& [rules, fair] : fair_) {
        count += has_answered_ ? fair.stored() : 0;
    }
    return count;
}

}  // namespace bouton
