#include "bouton/search/cycles/retrograde/listing.hpp"

#include "bouton/base/error.hpp"

namespace bouton::cycles {

void Listing::clear() {
    rows_.clear();
    option_count_ = word_count_ = 0;
    rewind();
}

void Listing::make_room(std::size_t words) {
    // A list may have no end, and only the leader has a lookout.
    constexpr std::size_t most_for_a_helper = 1 << 20;
    if (!worker_->is_leader && word_count_ > most_for_a_helper) {
        throw Interrupted();
    }
    options_.resize(std::max(options_.size(), 2 * option_count_ + 8));
    words_.resize(std::max(words_.size(), 2 * (word_count_ + words)));
    const Word* at = words_.data();
    for (Query& option : std::span(options_).first(option_count_)) {
        option.key.position = {at, option.key.position.size()};
        at += option.key.position.size();
    }
}

[[gnu::always_inline]] inline void Listing::add_option(Position position) {
    if (word_count_ + position.size() > words_.size() || option_count_ == options_.size())
        [[unlikely]] {
        make_room(position.size());
    }
    Word* const copy = words_.data() + word_count_;
    copy[0] = position[0];
    for (std::size_t i = 1; i < position.size(); ++i) {
        copy[i] = position[i];
    }
    word_count_ += position.size();
    Query& option = options_[option_count_++];
    option.key.position = {copy, position.size()};
    option.key.hash = Key::of(position, next_mover_).hash;
    option.key.mover = next_mover_;
    option.vertex = no_vertex;
}

bool Listing::take(std::span<const Word> batch) {
    return visit_each(batch, [&](const Move& move) __attribute__((always_inline)) {
        worker_->budget.tick();
        if (lookout_ != nullptr) {
            lookout_->pass(worker_->rules, position_, depth_);
        }
        if (move.ending) {
            best_ending_ = std::max(best_ending_, move.ending);
        } else {
            add_option(move.parts.front());
        }
        return true;
    });
}

void Listing::list(const Worker& worker, Vertex vertex, Position position, Player mover,
                   Lookout* lookout, std::uint64_t depth) {
    worker_ = &worker;
    position_ = position;
    next_mover_ = worker.rules.traits().partizan ? opponent(mover) : mover;
    lookout_ = lookout;
    depth_ = depth;
    best_ending_.reset();
    const std::size_t start = option_count_;
    worker.budget.tick();
    worker.rules.moves(position, mover, *this);
    flush();

    const bool has_options = option_count_ > start;
    Word code = Code::open;
    if (best_ending_ && (!has_options || best_ending_ == Outcome::win)) {
        code = Code::of({.outcome = *best_ending_, .plies = 1});
    } else if (!has_options) {
        code = Code::of({.outcome = worker.rules.result(position, mover).outcome()});
    }
    Row& row = rows_.emplace_back();
    row.vertex = vertex;
    row.can_draw = best_ending_ == Outcome::draw;
    row.code = code;
    row.end = option_count_;
}

}  // namespace bouton::cycles
