#include "bouton/rules/game/native_tier.hpp"

#include <algorithm>
#include <thread>

#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

using namespace std::chrono_literals;

constexpr auto time_in_bytecode = 1ms;
/// A translation copies the constants. So large ones put it off, for about as long as that takes.
constexpr auto time_for_a_byte = 16ns;
constexpr std::uint64_t bytes_of_any_file = 4 << 20;
constexpr auto time_between_looks = 200us;
constexpr auto time_before_warning = 3s;
// Giving up wastes little, so it takes many give-ups for each success to use the credit up.
constexpr std::int64_t first_credit = 10'000;
constexpr std::int64_t credit_for_success = 8;
constexpr std::int64_t expansions_between_looks = 1024;
constexpr std::uint64_t few_overflows = 32;
constexpr std::uint64_t expansions_per_overflow = 32;

}  // namespace

NativeTier::NativeTier(Program& program, Codec& codec, Native mode,
                       std::unique_ptr<Compilation>& compilation)
    : program_(program),
      codec_(codec),
      budget_(program.heap().budget()),
      mode_(mode),
      stage_(mode == Native::never ? Stage::over : Stage::waiting),
      runtime_(codec, budget_),
      compilation_(compilation),
      delay_(time_for_a_byte *
             (std::max(budget_.memory_used(), bytes_of_any_file) - bytes_of_any_file)) {}

NativeTier::NativeTier(Program& program, Codec& codec, const Code& code)
    : program_(program),
      codec_(codec),
      budget_(program.heap().budget()),
      mode_(Native::never),
      stage_(code.tuner ? Stage::running : Stage::over),
      runtime_(codec, budget_),
      packing_(codec.packing()),
      quick_(code.quick),
      tuner_(code.tuner),
      tuned_credit_(first_credit),
      give_ups_(code.reasons),
      credit_(first_credit) {
    runtime_.start(code.is_wide);
    tuned_ = tuner_ ? tuner_->best() : nullptr;
}

std::optional<NativeTier::Code> NativeTier::code() const {
    if (packing_ != codec_.packing() && mode_ != Native::never) {
        return std::nullopt;
    }
    if (stage_ == Stage::running) {
        return Code{quick_, give_ups_.size(), is_wide_, tuner_};
    }
    return stage_ == Stage::over ? std::optional(Code()) : std::nullopt;
}

void NativeTier::follow_codec() {
    const std::shared_ptr<const Packing> old = std::exchange(packing_, codec_.packing());
    if (mode_ != Native::never && old &&
        (*old->schema != *packing_->schema || old->box.width() != packing_->box.width() ||
         old->box.is_small() != packing_->box.is_small())) {
        stage_ = Stage::waiting;
    }
    if (stage_ == Stage::running) {
        start_tuning();
    }
}

void NativeTier::start_tuning() {
    runtime_.start(is_wide_);
    tuner_ = std::make_shared<Tuner>(is_wide_, delay_);
    tuned_ = nullptr;
    tuned_credit_ = first_credit;
    look_for_tuned_code();
}

void NativeTier::look_for_tuned_code() {
    until_look_ = expansions_between_looks;
    if (mode_ != Native::never) {  // a helper only looks
        tuner_->advance(program_, *packing_, was_asked_for_win_);
    }
    tuned_ = tuned_credit_ >= 0 ? tuner_->best() : nullptr;
}

/// The search may be within the narrow code, so it has to start again.
void NativeTier::consider_widening() {
    std::uint64_t overflows = 0;
    for (std::size_t i = 0; i < translation_.reasons.size() && !is_wide_; ++i) {
        overflows += translation_.reasons[i].why == past_a_word ? give_ups_[i] : 0;
    }
    if (overflows > few_overflows + (expansions_ + tuned_expansions_) / expansions_per_overflow) {
        is_wide_ = true;
        stage_ = Stage::waiting;
        throw Renumbered();
    }
}

void NativeTier::begin() {
    if (codec_.schema().kind == Schema::Kind::nothing) {
        translation_ = {
            .reasons = {{.place = definition_of(program_.moves(Player::left)).place,
                         .why = tr("positions with very large integers or sets of sets in them"),
                         .lasting = true}}};
    } else {
        is_wide_ = is_wide_ || codec_.schema().contains(Schema::Kind::wide);
        translation_ = translate(program_, *packing_, {.is_wide = is_wide_});
        if (translation_.c.empty() &&
            std::ranges::count(translation_.reasons, past_a_word, &Reason::why) > 0 &&
            !std::exchange(is_wide_, true)) {
            translation_ = translate(program_, *packing_, {.is_wide = true});
        }
    }
    give_ups_.assign(translation_.reasons.size(), 0);
    stage_ = translation_.c.empty() ? Stage::over : Stage::compiling;
    if (stage_ == Stage::compiling && (!compilation_ || compilation_->source() != translation_.c)) {
        compilation_.reset();
        compilation_ = Compilation::start(translation_.c, Compilation::Effort::quick);
    }
}

bool NativeTier::advance() {
    const auto now = Budget::Clock::now();
    if (stage_ == Stage::over) {
        if (warn_at_ && now >= *warn_at_) {
            warn_at_.reset();
            program_.warn(definition_of(program_.moves(Player::left)).place,
                          tr("the rules run slowly, since {}.", obstacle()));
        }
        return false;
    }
    next_look_ = next_look_.value_or(now + time_in_bytecode + delay_);
    if (mode_ == Native::automatic && now < *next_look_) {
        return false;
    }
    next_look_ = now + time_between_looks;
    if (stage_ == Stage::waiting) {
        begin();
    }
    while (stage_ == Stage::compiling && !compilation_->is_over()) {
        if (mode_ == Native::automatic) {
            return false;
        }
        std::this_thread::sleep_for(time_between_looks);
        budget_.poll();
    }
    if (stage_ == Stage::over || !compilation_->failure().empty()) {
        warn_at_ = stage_ != Stage::over ? std::optional(now + time_before_warning) : std::nullopt;
        stage_ = Stage::over;
        return false;
    }
    quick_ = {.entries = compilation_->entries(),
              .constants = translation_.constants->words.data()};
    credit_ = first_credit;
    stage_ = Stage::running;
    start_tuning();
    return true;
}

bool NativeTier::is_done(int ended) {
    if (ended >= status::first_reason) {
        ++give_ups_[static_cast<std::size_t>(ended - status::first_reason)];
    }
    return ended == status::finished || ended == status::stopped;
}

Listing NativeTier::expand(Position position, Player mover, Moves& out) {
    const Job job = is_right(mover) ? Job::right_moves : Job::left_moves;
    if (--until_look_ < 0) [[unlikely]] {
        consider_widening();
        look_for_tuned_code();
    }
    if (tuned_ != nullptr && (*tuned_)[job] != nullptr) {
        const int ended = runtime_.list(*tuned_, job, position, out);
        if (ended == status::finished || ended == status::stopped) [[likely]] {
            credit_ += credit_for_success;
            ++tuned_credit_;
            ++tuned_expansions_;
            return Listing::finished;
        }
        tuned_credit_ -= ended != status::unfit ? 1 : 0;
    }
    const int ended =
        quick_[job] != nullptr ? runtime_.list(quick_, job, position, out) : status::unfit;
    if (is_done(ended)) {
        credit_ += credit_for_success;
        ++expansions_;
        return Listing::finished;
    }
    consider_widening();
    stage_ = ended != status::unfit && --credit_ < 0 ? Stage::over : stage_;
    return Listing::gave_up;
}

bool NativeTier::ask_quick_code(Job job, Position position, Reply& reply) {
    reply = {};
    return quick_[job] != nullptr && is_done(runtime_.ask(quick_, job, position, reply));
}

std::string NativeTier::obstacle() const {
    if (mode_ == Native::never) {
        return tr("--no-native was given");
    }
    if (program_.keeps_state()) {
        return tr("{}: a change that outlives the move",
                  program_.source().locate(program_.machine().changed_lines()[0].place));
    }
    if (compilation_ && !compilation_->failure().empty()) {
        return compilation_->failure();
    }
    const std::vector<Reason>& reasons = translation_.reasons;
    auto reason = reasons.begin() + (std::ranges::max_element(give_ups_) - give_ups_.begin());
    if (std::ranges::all_of(give_ups_, std::logical_not())) {
        const bool all_compiled =
            !translation_.c.empty() &&
            (stage_ == Stage::compiling ||
             quick_[is_right(Player::right) ? Job::right_moves : Job::left_moves] != nullptr);
        reason = all_compiled ? reasons.end() : std::ranges::find(reasons, true, &Reason::lasting);
        // With no code and nothing that it lacks, every way through the rules raises.
        reason -= translation_.c.empty() && !reasons.empty() && reason == reasons.end() ? 1 : 0;
    }
    if (reason != reasons.end()) {
        return fmt::format("{}: {}", program_.source().locate(reason->place),
                           tr(reason->why.c_str()));
    }
    return stage_ < Stage::running ? tr("the search ended before native code was ready") : "";
}

std::vector<Statistic> NativeTier::statistics() const {
    const std::uint64_t all = expansions_ + tuned_expansions_;
    std::vector<Statistic> list{{"tier", all > 0 ? "native" : "bytecode"},
                                {"native-expansions", std::to_string(all)}};
    if (tuned_expansions_ > 0) {
        list.push_back({"tuned-expansions", std::to_string(tuned_expansions_)});
    }
    if (all > 0 && compilation_) {
        list.push_back({"native-code", compilation_->was_cached() ? "cached" : "compiled"});
    }
    if (std::string why = obstacle(); !why.empty()) {
        list.push_back({"not-native", std::move(why)});
    }
    return list;
}

}  // namespace bouton::rules
