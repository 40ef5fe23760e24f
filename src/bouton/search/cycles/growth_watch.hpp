// Watches the plain searches in a game whose play may not end.
//
// They follow one line to its end, and nobody can tell an endless line from a long one. So they are
// never stopped, but a FairSearch gets a turn now and then, and whichever finishes first answers.
// After w positions it has had about 4 sqrt(w) steps, which costs a finite game next to nothing.
// It gets far more, and a ContrarySearch w / 4 positions, while the game is *growing*: while the
// line and its positions keep setting records. Progress reports and refusals then say so.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "bouton/search/cycles/fair_search.hpp"
#include "bouton/search/cycles/lookout.hpp"

namespace bouton {

class Vigil {
public:
    /// A Key stands for one part of a position, or for a whole sum.
    enum Space : std::uint8_t { of_parts, of_sums };
    /// What a FairSearch could find in the place of the plain one.
    enum class Aim : std::uint8_t { nothing, proof, finish };
    using SumKey = std::function<Key(std::span<const Key>)>;

    /// It lets all work run unwatched until it is armed.
    explicit Vigil(Budget& budget);
    Vigil(const Vigil&) = delete;
    Vigil& operator=(const Vigil&) = delete;
    ~Vigil() = default;

    void arm(std::array<Arena, 2> arenas, SumKey sum_key);
    Lookout& lookout(Space space) { return lookouts_[space]; }

    /// The result of `work`, a question about this sum; or nothing, if the aim was met first. A
    /// question within another is part of that.
    template <class Work>
    std::optional<std::invoke_result_t<Work>> watch(Aim aim, std::span<const Key> parts,
                                                    Player mover, Work work) {
        if (!sum_key_ || question_) {
            return work();
        }
        std::optional<std::invoke_result_t<Work>> result;
        attend({.aim = aim, .parts = parts, .mover = mover}, [&] { result.emplace(work()); });
        return result;
    }

    /// What the fair searches have found.
    FairSearch::Proof proof(std::span<const Key> parts, Player mover);
    std::optional<Finish> finish(std::span<const Key> parts, Player mover);

    /// Whether the game was growing when some question was cut short, or met by a fair search.
    bool saw_growth() const { return saw_growth_; }
    bool has_answered() const { return has_answered_; }
    std::uint64_t stored() const;

private:
    struct Question {
        Aim aim;
        std::span<const Key> parts;
        Player mover;

        std::int64_t work = 0;  // positions that the plain searches have met, by their cost
        std::uint64_t period = 0;
        std::int64_t steps = 0;  // of the last turn
        std::int64_t work_at_turn = 0;
        // The records, and the work when they were set.
        std::uint64_t depth = 0;
        Bulk bulk{};
        std::int64_t work_at_record = 0;
    };
    class Shift;

    void attend(const Question& question, const std::function<void()>& work);
    void look(Space space, Key position, std::uint64_t depth);
    void weigh(Space space, Key position, std::uint64_t depth);
    bool is_growing() const;
    std::int64_t steps_earned() const;
    bool take_turn(std::int64_t steps, std::int64_t probed);
    Literal start() const;
    Space space_of(std::span<const Key> parts) const;
    Key key_of(std::span<const Key> parts) const;

    Budget& budget_;
    std::array<Lookout, 2> lookouts_;
    std::array<Arena, 2> arenas_;
    SumKey sum_key_;
    std::array<std::optional<FairSearch>, 2> fair_;
    std::optional<Question> question_;
    std::string growth_;     // a sentence on the last record
    std::mutex note_mutex_;  // a deep search runs on another thread than the reports do
    std::string note_;       // growth_, for as long as it lasts
    bool saw_growth_ = false;
    bool has_answered_ = false;
};

}  // namespace bouton
