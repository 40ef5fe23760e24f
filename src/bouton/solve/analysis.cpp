#include "bouton/solve/analysis.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/short/forms.hpp"

namespace bouton {

namespace {

/// A move is held as a play, as text, in rows or a tree of JSON, and as output.
constexpr std::uint64_t bytes_of_a_move = 512;
constexpr std::uint64_t bytes_of_its_letter = 6;
constexpr std::uint64_t bytes_of_a_letter_as_data = 32;
constexpr std::size_t moves_that_always_fit = 100;

}  // namespace

Analysis::Analysis(Game& game, State state, Method method, std::size_t max_moves, Budget& budget,
                   ProvedSolver* proved)
    : budget_(budget),
      game_(&game),
      traits_(game.traits()),
      state_(std::move(state)),
      method_(method),
      max_moves_(max_moves),
      proved_(proved),
      theorem_(method == Method::search || proved != nullptr
                   ? proved
                   : game.theorem_for(state_, Target::win)),
      held_(budget) {}

std::uint64_t Analysis::bytes_of_a_listed_move() {
    return 2 * bytes_of_a_move + bytes_of_a_letter_as_data * game_->describe(state_).size();
}

std::size_t Analysis::moves_that_fit() {
    std::size_t most = std::min<std::size_t>(max_moves_, UINT32_MAX);
    const std::uint64_t each = most > moves_that_always_fit ? bytes_of_a_listed_move() : 0;
    while (most > 1 && !budget_.has_room(most * each)) {
        most -= 1 + most / 4;
    }
    return most;
}

void Analysis::refuse_more_moves() {
    budget_.require_memory(Integer(bytes_of_a_listed_move()) * max_moves_ + budget_.memory_used(),
                           tr("room for the {} of --max-moves", counted(max_moves_, "move")));
    throw LimitError(
        tr("the list of moves has reached the memory limit. Raise it with --max-memory."));
}

void Analysis::hold(std::string_view text) {
    held_.add(bytes_of_a_move + bytes_of_its_letter * text.size());
}

bool Analysis::saw_growth() { return theorem_ == nullptr && game_->search(method_).saw_growth(); }

bool Analysis::despite_growth(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Unanswerable&) {
        throw;
    } catch (const Error&) {
        if (!saw_growth()) {
            throw;
        }
        budget_.poll();  // unless it was the time that ran out, or an interruption
        return false;
    }
}

Solver& Analysis::solver(Target target) {
    if (proved_ != nullptr && !proved_->covers(state_, target)) {
        throw LimitError(tr("the formula that was proved tells only who wins."));
    }
    if (theorem_ == nullptr || !theorem_->covers(state_, target)) {
        return search();
    }
    used_theorem_ = true;
    return *theorem_;
}

Solver& Analysis::search() {
    used_search_ = true;
    return game_->search(method_);
}

std::string Analysis::method() const {
    if (!used_theorem_) {
        return game_->search(method_).method();
    }
    return theorem_->method() +
           (used_search_ ? tr("; and by {}", game_->search(method_).method()) : "");
}

Valued Analysis::value() {
    if (traits_.partizan) {
        return solver().value(state_);
    }
    nimbers_ = std::make_shared<Forms>(budget_);
    return {.forms = *nimbers_,
            .form = nimbers_->simple(0, 0, solver(Target::grundy).grundy(state_))};
}

const Choices& Analysis::choices() {
    return choices_ ? *choices_ : choices_.emplace(solver().choices(state_, moves_that_fit()));
}

std::string Analysis::name_of(Player player) const {
    if (traits_.partizan) {
        return game_->player_name(player);
    }
    return player == state_.mover ? tr("first") : tr("second");
}

std::string Analysis::subject(Player player) const {
    return traits_.partizan ? name_of(player) : tr("The {} player", name_of(player));
}

}  // namespace bouton
