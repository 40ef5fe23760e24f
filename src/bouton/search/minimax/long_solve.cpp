#include "bouton/search/minimax/long_solve.hpp"

#include <fmt/format.h>

#include <numeric>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t nodes_between_reviews = 1 << 12;
constexpr std::uint64_t nodes_between_reports = 1 << 16;
/// After so many, the rest of the range is searched at once.
constexpr int most_passes = 24;
/// A pass that has come so far may outlast its round, since a new guide would waste some of that.
constexpr double share_worth_finishing = 0.4;
/// Where the table answers more of the options, nearly every position is met whatever the order.
constexpr double least_share_of_new_options = 0.5;
constexpr double most_repeats = 0.5;

Score score_of(WordValuation::Value value) { return WordValuation::verdict(value).score; }

}  // namespace

LongSolve::LongSolve(Engine& engine, Position root, Player mover, bool reports)
    : engine_(engine),
      root_(root),
      mover_(engine.table.side_of(mover)),
      schedule_(engine.task.schedule),
      reports_(reports),
      round_end_(engine.leader.nodes() + schedule_.plain_nodes) {
    engine_.leader.review_every(std::min(nodes_between_reviews, schedule_.plain_nodes),
                                [this] { review(); });
}

LongSolve::~LongSolve() {
    engine_.leader.review_every(0, {});
    engine_.leader.guide().reset();
    engine_.table.is_narrow = false;
    if (!standing_.empty()) {
        engine_.budget.set_standing({});
    }
}

LongSolve::Value LongSolve::run() {
    try {
        try {
            return engine_.search(root_, mover_, window_).value;
        } catch (const RoundOver&) {
            coach_.emplace(engine_.rules, root_, mover_, *profile_, engine_.task.uses_bounds,
                           engine_.budget);
        }
        return close_in();
    } catch (const LimitError& error) {
        const std::string advice = coach_ ? engine_.rules.advice() : "";
        throw LimitError(fmt::format("{}{}{}{}{}", error.what(), standing_.empty() ? "" : " ",
                                     standing_, advice.empty() ? "" : " ", advice));
    }
}

bool LongSolve::reaches(Value target) {
    is_exact_ = false;
    least_ = target - 1;
    most_ = target;
    window_ = {.alpha = least_, .beta = most_};
    engine_.table.is_narrow = engine_.was_long;
    return run() >= target;
}

LongSolve::Value LongSolve::close_in() {
    engine_.was_long = true;
    std::ranges::for_each(engine_.table.by_mover, &PositionTable::expect_growth);
    engine_.table.is_narrow = true;
    if (!profile_->earns_points) {
        engine_.leader.guide().emplace(coach_->forecaster(), *profile_, LongLine::usual_depth + 2);
    }
    for (std::uint64_t lessons = schedule_.first_lessons; least_ < most_; lessons *= 4) {
        guess_ = coach_->train(lessons, targets());
        round_end_ = engine_.leader.nodes() +
                     lessons * schedule_.nodes_for_a_lesson / engine_.budget.threads();
        try {
            for (; least_ < most_; ++passes_) {
                window_ = next_window();
                const std::uint64_t began = engine_.leader.nodes();
                const auto found = engine_.search(root_, mover_, window_);
                least_ = found.is_at_least() ? std::max(least_, found.value) : least_;
                round_end_ = std::max<std::uint64_t>(
                    round_end_, engine_.leader.nodes() + (engine_.leader.nodes() - began) / 2);
                most_ = found.is_at_most() ? std::min(most_, found.value) : most_;
            }
        } catch (const RoundOver&) {  // NOLINT(bugprone-empty-catch): on to the next
        }
    }
    if (is_exact_) {
        engine_.table.store(root_, mover_, {least_, Bound<Value>::exact}, PositionTable::most_work);
    }
    return least_;
}

/// Without points the targets are 0, for a draw or better, and 1 for a win.
guide::Targets LongSolve::targets() const {
    if (!engine_.rules.traits().scoring) {
        return {.least = least_ >= 0 ? 1 : 0, .most = most_ <= 0 ? 0 : 1};
    }
    return {.least = std::clamp(least_ + 1, -guide::largest_score, guide::largest_score),
            .most = std::clamp(most_, -guide::largest_score, guide::largest_score)};
}

Window<LongSolve::Value> LongSolve::next_window() {
    const bool has_least = least_ != WordValuation::lowest();
    const bool has_most = most_ != WordValuation::highest();
    if (passes_ >= most_passes) {
        return {.alpha = least_, .beta = most_};
    }
    Value target = std::midpoint(least_ + 1, most_);
    if (!engine_.rules.traits().scoring) {
        // Once the winner is known, what is left to find is the number of plies.
        const guide::Targets open = targets();
        target = least_ > 0 || most_ < 0 ? target : std::clamp(guess_, open.least, open.most);
    } else if (!has_least || !has_most) {
        const Value stride = Value{1} << std::max(passes_ - 2, 0);
        target = has_least ? least_ + stride : has_most ? most_ + 1 - stride : guess_;
    }
    return {.alpha = target - 1, .beta = target};
}

void LongSolve::review() {
    const std::uint64_t nodes = engine_.leader.nodes();
    if (reports_ && engine_.leader.branches() &&
        nodes % nodes_between_reports < nodes_between_reviews) {
        engine_.budget.set_standing(standing_ = standing());
    }
    if (auto& table = engine_.table; coach_ && !table.is_large && !engine_.task.keeps_all) {
        table.is_large =
            table.by_mover[0].size() + table.by_mover[1].size() >= schedule_.large_table;
    }
    if (coach_ && !engine_.leader.guide()) {
        // A small game with many ways to each position is quicker made exact.
        if (static_cast<double>(engine_.leader.repeats()) >
            most_repeats * static_cast<double>(nodes)) {
            engine_.table.is_narrow = false;
        }
        return;
    }
    if (nodes >= round_end_ && coach_ && nodes < 3 * round_end_ &&
        engine_.leader.share_done() >= share_worth_finishing) {
        return;
    }
    if (nodes >= round_end_ && (coach_ || wants_passes())) {
        throw RoundOver();
    }
}

/// Rules that have no copies for other threads may print or call back, or are still being compiled.
bool LongSolve::wants_passes() {
    if (engine_.leader.share_of_new_options() < least_share_of_new_options) {
        return false;
    }
    if (!profile_ && engine_.is_shared && engine_.leader.branches() &&
        engine_.rules.for_thread(engine_.budget)) {
        profile_ = guide::GameProfile::of(engine_.rules, root_, mover_, engine_.budget);
    }
    return profile_ && profile_->is_promising;
}

std::string LongSolve::standing() {
    const Traits& traits = engine_.rules.traits();
    const Standing<WordValuation> now(engine_.table, engine_.rules, engine_.budget, root_, mover_,
                                      window_);
    const std::size_t settled = now.moves - now.open;
    const Score least = score_of(std::max(least_, now.sure));
    const Score most = score_of(most_);
    std::vector<std::string> bounds;
    if (least != Score(Outcome::loss)) {
        bounds.push_back(tr("at least {}", result_in_words(least, traits)));
    }
    if (most != Score(Outcome::win)) {
        bounds.push_back(tr("at most {}", result_in_words(most, traits)));
    }
    if (least == most) {
        bounds = {result_in_words(least, traits)};
    }
    return tr("So far {} of {} {} settled{}.", settled, counted(now.moves, "move"),
              settled == 1 || now.moves == 1 ? tr_as("so far", "is") : tr_as("so far", "are"),
              bounds.empty()
                  ? ""
                  : tr(", and {} gets {}", mover_in_words(mover_, traits), listed(bounds)));
}

}  // namespace bouton
