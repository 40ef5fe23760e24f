// Marbles for a contest's input, as it streams in.
#include <algorithm>
#include <map>

#include "bouton/games/marbles/hands.hpp"
#include "bouton/games/marbles/radix_sort.hpp"

namespace bouton::marbles {

namespace {

/// The theorem in machine words. Colours with a larger count wait in a list of their own.
class MarblesTally final : public Tally {
public:
    explicit MarblesTally(Budget& budget) : budget_(budget), amounts_(&budget) {}

    void take_all(std::size_t argument, std::span<const std::uint64_t> counts) override {
        if (argument == 1) {
            // Memory costs time only once it is touched, so one long step is cheaper than doubling.
            if (constexpr std::size_t plenty = 1 << 18;
                amounts_.size() > 4096 && budget_.has_room(16 * plenty)) {
                amounts_.reserve(plenty);
            }
            amounts_.insert(amounts_.end(), counts.begin(), counts.end());
            return;
        }
        for (const std::uint64_t b : counts) {
            const std::uint64_t a = amounts_[colours_];
            if (a == too_large) {
                take(argument, b);
                continue;
            }
            ++colours_;
            if (a == 0 || b == 0) {
                margin_ += Int128{a} - b;
            } else {
                margin_ -= b - 1;
                amounts_[shared_++] = a + b - 2;
            }
        }
    }

    void take(std::size_t argument, const Integer& count) override {
        budget_.charge(count.bit_length() / 8);
        charged_ += count.bit_length() / 8;
        if (argument == 1) {
            large_counts_.emplace(amounts_.size(), count);
            amounts_.push_back(too_large);
            return;
        }
        const Integer a = amounts_[colours_] == too_large ? large_counts_.at(colours_)
                                                          : Integer(amounts_[colours_]);
        ++colours_;
        const Integer amount = a + count - 2;
        if (a == 0 || count == 0) {
            large_margin_ += a - count;
            return;
        }
        large_margin_ -= count - 1;
        if (amount.bit_length() > 64) {
            large_amounts_.push_back(amount);
        } else {
            amounts_[shared_++] = static_cast<std::uint64_t>(amount.to_int128());
        }
    }

    // Alice gets every other amount, from the largest down.
    Score finish() override {
        std::ranges::sort(large_amounts_, std::greater());
        for (std::size_t turn = 0; turn < large_amounts_.size(); turn += 2) {
            large_margin_ += large_amounts_[turn];
        }
        radix_sort(std::span(amounts_).first(shared_), budget_);
        for (std::size_t turn = large_amounts_.size() % 2; turn < shared_; turn += 2) {
            margin_ += amounts_[shared_ - 1 - turn];
        }
        amounts_.clear();
        large_counts_.clear();
        large_amounts_.clear();
        colours_ = shared_ = 0;
        budget_.release(std::exchange(charged_, 0));
        return Score(std::exchange(large_margin_, 0) +
                     Integer::from_int128(std::exchange(margin_, 0)));
    }

private:
    static constexpr std::uint64_t too_large = ~std::uint64_t{0};

    Budget& budget_;
    BudgetVector<std::uint64_t> amounts_;  // Alice's counts, until Bob's turn them into amounts
    std::size_t colours_ = 0;
    std::size_t shared_ = 0;
    Int128 margin_ = 0;
    std::map<std::size_t, Integer> large_counts_;
    std::vector<Integer> large_amounts_;
    Integer large_margin_;
    std::uint64_t charged_ = 0;
};

}  // namespace

std::unique_ptr<Tally> tally(Budget& budget) { return std::make_unique<MarblesTally>(budget); }

}  // namespace bouton::marbles
