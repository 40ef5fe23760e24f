// Watches the plain searches in a game whose play may not end.
//
// They follow one line to its end, and nobody can tell an endless line from a long one. So they are
// never stopped, but a FairSearch gets a turn now and then, and whichever finishes first answers.
// After w positions it has had about 4 sqrt(w) steps, which costs a finite game next to nothing.
// It gets far more, and its probes w / 4 positions, while the game is *growing*: while the
// line and its positions keep setting records. Progress reports and refusals then say so.
#pragma once

#include <map>

#include "bouton/search/cycles/bulk.hpp"
#include "bouton/search/cycles/fair_search.hpp"

namespace bouton {

class GrowthWatch {
public:
    /// What a FairSearch could find in the place of the plain one.
    enum class Aim : std::uint8_t { nothing, proof, finish };
    /// A win or a loss that the plain searches have proved, or else a draw.
    using Known = std::function<Outcome(Rules&, Position, Player)>;

    GrowthWatch(Budget& budget, Known known);
    GrowthWatch(const GrowthWatch&) = delete;
    GrowthWatch& operator=(const GrowthWatch&) = delete;
    ~GrowthWatch() = default;

    Lookout& lookout() { return lookout_; }

    /// Runs `work`, a question about a position in which no move leaves a sum. Returns false if the
    /// aim was met first. A question within another is part of that.
    bool watch(Aim aim, const Part& whole, Player mover, const std::function<void()>& work);

    /// What the fair searches have found.
    FairSearch::Proof proof(const Part& whole, Player mover) const;
    std::optional<Finish> finish(const Part& whole, Player mover) const;
    bool has_begun() const { return !fair_.empty(); }

    /// Whether the game was growing when some question was cut short, or met by a fair search.
    bool saw_growth() const { return saw_growth_; }
    bool has_answered() const { return has_answered_; }
    std::uint64_t stored() const;

private:
    struct Question {
        Aim aim;
        const Part* whole;
        Player mover;

        std::int64_t work = 0;  // positions that the plain searches have met, by their cost
        std::uint64_t period = 0;
        std::int64_t steps = 0;  // of the last turn
        std::int64_t work_at_turn = 0;
        // The records, and the work when they were set.
        std::uint64_t depth = 0;
        Bulk bulk{};
        std::uint64_t first_bits = 0;
        std::int64_t work_at_record = 0;
        bool is_finished = false;
    };

    void look(Rules& rules, Position position, std::uint64_t depth);
    void weigh(Rules& rules, Position position, std::uint64_t depth);
    bool is_growing() const;
    std::int64_t steps_earned() const;
    bool take_turn(std::int64_t steps, std::int64_t probed);

    Budget& budget_;
    Known known_;
    Lookout lookout_;
    std::map<Rules*, FairSearch> fair_;
    std::optional<Question> question_;
    std::string growth_;  // a sentence on the last record
    bool saw_growth_ = false;
    bool has_answered_ = false;
};

}  // namespace bouton
