#include "bouton/search/cycles/retrograde/recent_positions.hpp"

#include <bit>

namespace bouton::cycles {

RecentPositions::RecentPositions(Budget& budget)
    : budget_(&budget), starts_(&budget), is_right_(&budget) {}

// Whatever may throw comes before the first change that shows.
void RecentPositions::append(const Key& key) {
    length_ = size_ == 0 ? key.position.size() : length_;
    const std::size_t start = start_of(size_);
    const std::size_t end = start + key.position.size();
    if (end * sizeof(Word) > words_.size()) {
        words_.grow(*budget_, (end + end / 4 + 64) * sizeof(Word));
    }
    if (key.position.size() != length_ && starts_.empty()) {
        starts_.resize(std::size_t{size_} + 1);
        for (std::size_t place = 0; place <= size_; ++place) {
            starts_[place] = place * length_;
        }
    }
    if (key.mover == Player::right) {
        is_right_.resize(std::size_t{size_} + 1);
    }
    if (!starts_.empty()) {
        starts_.push_back(end);
    }
    if (key.mover == Player::right) {
        is_right_.back() = true;
    }
    for (Word* at = words_.as<Word>() + start; const Word word : key.position) {
        *at++ = word;
    }
    largest_ = std::max(largest_, number_of(key));
    ++size_;
}

/// With room for `next`.
void RecentPositions::rebuild_slots(const Key& next) {
    constexpr std::size_t few = 1 << 20;  // up to here, speed matters more than room
    const std::size_t size = size_;
    const Word largest = std::max(largest_, number_of(next));
    const bool hashes =
        largest >= std::max({2 * size, std::min(256 * size, few), std::size_t{256}});
    const std::size_t most = size < few ? 3 * size + 16 : size + size / 2;
    const Word numbers = hashes ? 0 : largest + largest / (largest < few ? 1 : 4) + 16;
    const Word of_right = next.mover == Player::right || !is_right_.empty() ? numbers : 0;
    const std::size_t capacity = hashes ? most + most / (size < few ? 2 : 4) : numbers + of_right;
    budget_->tick(static_cast<std::int64_t>(size));
    slots_ = Pages(*budget_, capacity * sizeof(Vertex));
    capacity_ = capacity;
    numbers_ = {numbers, of_right};
    most_ = hashes ? static_cast<Vertex>(std::min<std::size_t>(most, no_vertex)) : 0;
    place_mask_ = no_vertex >> (hashes ? std::countl_zero(most_) : 0);

    const auto key_at = [&](Vertex place) { return Key::of(position(place), mover(place)); };
    for (Vertex place = 0; place < size_; ++place) {
        if (constexpr Vertex lead = 24; size_ - place > lead) {
            prefetch_slot(key_at(place + lead));
        }
        const Key key = key_at(place);
        Vertex* slot = hashes ? home(key.hash) : own_slot(key);
        while (*slot != 0) {
            slot = after(slot);
        }
        *slot = tag_of(key.hash) | (place + 1);
    }
}

void RecentPositions::drop(Vertex count) {
    const std::size_t dropped = start_of(count);
    const std::size_t kept = start_of(size_) - dropped;
    Pages words(*budget_, (kept + 1) * sizeof(Word));
    std::copy_n(words_.as<Word>() + dropped, kept, words.as<Word>());
    words_ = std::move(words);
    if (!starts_.empty()) {
        starts_.erase(starts_.begin(), starts_.begin() + count);
        std::ranges::for_each(starts_, [&](Word& start) { start -= dropped; });
        starts_.shrink_to_fit();
    }
    is_right_.erase(is_right_.begin(),
                    is_right_.begin() + std::min<std::ptrdiff_t>(count, std::ssize(is_right_)));
    size_ -= count;
    constexpr Word least = 0;
    rebuild_slots(Key::of({&least, 1}, Player::left));
}

}  // namespace bouton::cycles
