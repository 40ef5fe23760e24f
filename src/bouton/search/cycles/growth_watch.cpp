#include "bouton/search/cycles/growth_watch.hpp"

#include <fmt/core.h>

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
constexpr std::int64_t much_work = 1 << 16;
constexpr std::int64_t least_turn = 1024;
constexpr std::int64_t last_turn = 1 << 20;
constexpr std::int64_t longest_turn = 1 << 30;

/// Unwinds the plain search.
struct AimMet {};

}  // namespace

/// The time that one question takes.
class Vigil::Shift {
public:
    Shift(Vigil& vigil, const Question& question) : vigil_(vigil) {
        vigil_.question_ = question;
        vigil_.question_->period = first_period;
        for (Lookout& lookout : vigil_.lookouts_) {
            lookout.post(first_period);
        }
        if (auto& slot = vigil_.budget_.on_progress()) {
            vigil_.note_.clear();
            outer_ = std::exchange(slot, [this](Progress progress) {
                {
                    const std::scoped_lock lock(vigil_.note_mutex_);
                    progress.note = vigil_.note_;
                }
                outer_(progress);
            });
        }
    }
    Shift(const Shift&) = delete;
    Shift& operator=(const Shift&) = delete;

    ~Shift() {
        vigil_.saw_growth_ = vigil_.saw_growth_ || (!is_finished && vigil_.is_growing());
        vigil_.question_.reset();
        std::ranges::for_each(vigil_.lookouts_, &Lookout::dismiss);
        if (outer_) {
            vigil_.budget_.on_progress() = std::move(outer_);
        }
    }

    bool is_finished = false;

private:
    Vigil& vigil_;
    std::function<void(const Progress&)> outer_;
};

Vigil::Vigil(Budget& budget)
    : budget_(budget),
      lookouts_{Lookout([this](Key at, std::uint64_t depth) { look(of_parts, at, depth); }),
                Lookout([this](Key at, std::uint64_t depth) { look(of_sums, at, depth); })} {}

void Vigil::arm(std::array<Arena, 2> arenas, SumKey sum_key) {
    arenas_ = std::move(arenas);
    sum_key_ = std::move(sum_key);
}

void Vigil::attend(const Question& question, const std::function<void()>& work) {
    Shift shift(*this, question);
    const std::uint64_t positions = budget_.positions();
    try {
        work();
        shift.is_finished = true;
    } catch (const AimMet&) {
        has_answered_ = true;
    } catch (const LimitError& error) {
        // Positions that square or double at each move pass a limit before any turn is earned.
        const bool may_grow =
            is_growing() || (question_->depth == 0 && budget_.positions() > positions + 1);
        try {
            budget_.poll();
            for (std::int64_t steps = least_turn; may_grow && steps <= last_turn; steps *= 4) {
                if (take_turn(steps, steps)) {
                    has_answered_ = saw_growth_ = true;
                    return;
                }
            }
        } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the first limit is told
        }
        throw LimitError(error.what() + (is_growing() ? " " + growth_ : ""));
    }
}

void Vigil::look(Space space, Key position, std::uint64_t depth) {
    Question& question = *question_;
    if (depth >= least_record_depth && depth > question.depth + question.depth / 16) {
        weigh(space, position, depth);
    }
    question.work += static_cast<std::int64_t>(question.period) * question.bulk.cost();
    question.period = std::clamp<std::uint64_t>(
        longest_period / static_cast<std::uint64_t>(question.bulk.cost()), 1, 2 * question.period);
    lookouts_[space].post(question.period);
    {
        const std::scoped_lock lock(note_mutex_);
        note_ = is_growing() ? std::string_view(growth_) : std::string_view();
    }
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

void Vigil::weigh(Space space, Key position, std::uint64_t depth) {
    Question& question = *question_;
    if (std::exchange(question.depth, depth) == 0) {
        question.bulk = Bulk::of(start());
    }
    const Literal literal = arenas_[space].literal_of(position);
    if (const Bulk bulk = Bulk::of(literal); bulk > question.bulk) {
        question.bulk = bulk;
        question.work_at_record =
            question.work + static_cast<std::int64_t>(question.period) * bulk.cost();
        growth_ = fmt::format("Play may never end: the position has grown to {} in {}.",
                              abridged(to_string(literal)), counted(depth, "move"));
    }
}

bool Vigil::is_growing() const {
    return question_->work_at_record > 0 && question_->work < 8 * question_->work_at_record;
}

std::int64_t Vigil::steps_earned() const {
    const std::int64_t work = question_->work;
    if (work < much_work && question_->depth < long_line && !saw_growth_) {
        return 0;
    }
    const std::int64_t root = isqrt(work).small();
    if (is_growing()) {
        return std::clamp(std::min(4 * work, 192 * root), least_turn, longest_turn);
    }
    return work < much_work ? 0 : std::min(4 * root, longest_turn);
}

bool Vigil::take_turn(std::int64_t steps, std::int64_t probed) {
    const auto& [aim, parts, mover] = std::tie(question_->aim, question_->parts, question_->mover);
    // It must not take the room that a long game needs.
    if (aim == Aim::nothing ||
        !budget_.has_room(4 * FairSearch::bytes_for_a_step * static_cast<std::uint64_t>(steps))) {
        return false;
    }
    std::optional<FairSearch>& fair = fair_[space_of(parts)];
    if (!fair) {
        fair.emplace(arenas_[space_of(parts)], budget_);
    }
    try {
        return aim == Aim::proof ? fair->seek_proof(key_of(parts), mover, steps, probed)
                                 : fair->seek_finish(key_of(parts), mover, steps);
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out
        return false;
    }
}

FairSearch::Proof Vigil::proof(std::span<const Key> parts, Player mover) {
    const std::optional<FairSearch>& fair = fair_[space_of(parts)];
    return fair ? fair->proof(key_of(parts), mover) : FairSearch::Proof();
}

std::optional<Finish> Vigil::finish(std::span<const Key> parts, Player mover) {
    const std::optional<FairSearch>& fair = fair_[space_of(parts)];
    return fair ? fair->finish(key_of(parts), mover) : std::nullopt;
}

std::uint64_t Vigil::stored() const {
    std::uint64_t count = 0;
    for (const std::optional<FairSearch>& fair : fair_) {
        count += fair && has_answered_ ? fair->stored() : 0;
    }
    return count;
}

Literal Vigil::start() const {
    Literal sum{.kind = Literal::Kind::split};
    std::ranges::transform(question_->parts, std::back_inserter(sum.items),
                           arenas_[of_parts].literal_of);
    return sum.items.size() == 1 ? sum.items[0] : sum;
}

Vigil::Space Vigil::space_of(std::span<const Key> parts) const {
    return parts.size() == 1 && !arenas_[of_parts].traits.splits ? of_parts : of_sums;
}

Key Vigil::key_of(std::span<const Key> parts) const {
    return space_of(parts) == of_parts ? parts[0] : sum_key_(parts);
}

}  // namespace bouton
