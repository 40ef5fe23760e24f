#include "bouton/rules/game/native_tier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace bouton::rules {

namespace {

using namespace std::chrono_literals;

constexpr auto time_in_bytecode = 1ms;
constexpr auto time_between_looks = 200us;
// Giving up wastes little, so it takes many give-ups for each success to use the credit up.
constexpr std::int64_t first_credit = 10'000;
constexpr std::int64_t credit_for_success = 8;

}  // namespace

NativeTier::NativeTier(Program& program, Codec& codec, Native mode,
                       std::unique_ptr<Compilation>& compilation)
    : program_(program),
      codec_(codec),
      budget_(program.heap().budget()),
      mode_(mode),
      stage_(mode == Native::never ? Stage::over : Stage::waiting),
      runtime_(codec, budget_),
      compilation_(compilation) {}

NativeTier::NativeTier(Program& program, Codec& codec, const Code& code)
    : program_(program),
      codec_(codec),
      budget_(program.heap().budget()),
      mode_(Native::never),
      stage_(code.entries[0] != nullptr ? Stage::running : Stage::over),
      runtime_(codec, budget_),
      entries_(code.entries),
      give_ups_(code.reasons),
      credit_(first_credit) {
    runtime_.constants = code.constants;
}

std::optional<NativeTier::Code> NativeTier::code() const {
    if (stage_ == Stage::running) {
        return Code{entries_, runtime_.constants, give_ups_.size()};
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
}

void NativeTier::begin() {
    if (codec_.schema().kind == Schema::Kind::nothing) {
        translation_ = {
            .reasons = {{.place = definition_of(program_.moves(Player::left)).place,
                         .why = "positions with None, large integers or sets of sets in them",
                         .lasting = true}}};
    } else {
        translation_ = translate(program_, *packing_);
    }
    give_ups_.assign(translation_.reasons.size(), 0);
    stage_ = translation_.c.empty() ? Stage::over : Stage::compiling;
    if (stage_ == Stage::compiling && (!compilation_ || compilation_->source() != translation_.c)) {
        compilation_.reset();
        compilation_ = std::make_unique<Compilation>(translation_.c);
    }
}

bool NativeTier::advance() {
    const auto now = Budget::Clock::now();
    next_look_ = next_look_.value_or(now + time_in_bytecode);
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
        stage_ = Stage::over;
        return false;
    }
    std::ranges::transform(entry_names, entries_.begin(), [&](const char* name) {
        return reinterpret_cast<Entry>(compilation_->symbol(name));
    });
    runtime_.constants = translation_.constants->words.data();
    credit_ = first_credit;
    stage_ = Stage::running;
    return true;
}

Listing NativeTier::run(Entry entry, Position position, Moves& out) {
    const std::optional<int> ended =
        entry != nullptr ? runtime_.run(entry, position, out) : std::nullopt;
    if (ended && *ended < status::first_reason) {
        credit_ += credit_for_success;
        return Listing::finished;
    }
    if (ended) {
        ++give_ups_[static_cast<std::size_t>(*ended - status::first_reason)];
        stage_ = --credit_ < 0 ? Stage::over : stage_;
    }
    return Listing::gave_up;
}

Listing NativeTier::expand(Position position, Player mover, Moves& out) {
    const Listing listing = run(
        entries_[program_.traits().partizan ? static_cast<std::size_t>(mover) : 0], position, out);
    expansions_ += listing != Listing::gave_up ? 1 : 0;
    return listing;
}

std::optional<Score> NativeTier::result(Position position) {
    AllMoves list(budget_);
    if (run(entries_.back(), position, list) == Listing::gave_up || list.words().empty()) {
        return std::nullopt;
    }
    const Move move = list.move_at(0).first;
    return Score(*move.ending) + move.points.exact();
}

std::string NativeTier::obstacle() const {
    if (mode_ == Native::never) {
        return "--no-native was given";
    }
    if (program_.keeps_state()) {
        return program_.source().locate(program_.machine().changed_lines()[0].place) +
               ": a change that outlives the move";
    }
    if (compilation_ && !compilation_->failure().empty()) {
        return compilation_->failure();
    }
    const std::vector<Reason>& reasons = translation_.reasons;
    auto reason = reasons.begin() + (std::ranges::max_element(give_ups_) - give_ups_.begin());
    if (std::ranges::all_of(give_ups_, std::logical_not())) {
        const bool all_compiled =
            !translation_.c.empty() &&
            (stage_ == Stage::compiling || entries_[program_.traits().partizan ? 1 : 0] != nullptr);
        reason = all_compiled ? reasons.end() : std::ranges::find(reasons, true, &Reason::lasting);
        // With no code and nothing that it lacks, every way through the rules raises.
        reason -= translation_.c.empty() && !reasons.empty() && reason == reasons.end() ? 1 : 0;
    }
    if (reason != reasons.end()) {
        return fmt::format("{}: {}", program_.source().locate(reason->place), reason->why);
    }
    return stage_ < Stage::running ? "the search ended before native code was ready" : "";
}

std::vector<Statistic> NativeTier::statistics() const {
    std::vector<Statistic> list{{"tier", expansions_ > 0 ? "native" : "bytecode"},
                                {"native-expansions", std::to_string(expansions_)}};
    if (expansions_ > 0 && compilation_) {
        list.push_back({"native-code", compilation_->was_cached() ? "cached" : "compiled"});
    }
    if (std::string why = obstacle(); !why.empty()) {
        list.push_back({"not-native", std::move(why)});
    }
    return list;
}

}  // namespace bouton::rules
