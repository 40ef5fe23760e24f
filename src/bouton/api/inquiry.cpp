#include "bouton/api/inquiry.hpp"

#include "bouton/values/forms.hpp"

namespace bouton {

Inquiry::Inquiry(Game& game, State state, Method method, std::size_t max_moves, Budget& budget)
    : budget_(budget),
      game_(&game),
      traits_(game.traits()),
      state_(std::move(state)),
      max_moves_(max_moves),
      theorem_(method == Method::search ? nullptr : game.theorem_for(state_, Target::win)) {}

Solver& Inquiry::solver(Target target) {
    if (theorem_ == nullptr || !theorem_->covers(state_, target)) {
        return search();
    }
    used_theorem_ = true;
    return *theorem_;
}

Solver& Inquiry::search() {
    used_search_ = true;
    return game_->search();
}

std::string Inquiry::method() const {
    if (!used_theorem_) {
        return game_->search().method();
    }
    return theorem_->method() + (used_search_ ? "; and by " + game_->search().method() : "");
}

Valued Inquiry::value() {
    if (traits_.partizan) {
        return solver().value(state_);
    }
    nimbers_ = std::make_shared<Forms>(budget_);
    return {.forms = *nimbers_,
            .form = nimbers_->simple(0, 0, solver(Target::grundy).grundy(state_))};
}

const Choices& Inquiry::choices() {
    return choices_ ? *choices_ : choices_.emplace(solver().choices(state_, max_moves_));
}

std::string Inquiry::name_of(Player player) const {
    if (traits_.partizan) {
        return game_->player_name(player);
    }
    return player == state_.mover ? "first" : "second";
}

std::string Inquiry::subject(Player player) const {
    return traits_.partizan ? name_of(player) : "The " + name_of(player) + " player";
}

}  // namespace bouton
