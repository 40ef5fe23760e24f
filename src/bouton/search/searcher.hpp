// What one thread of either search has: its line of play, its count, and its duties to the team.
#pragma once

#include <functional>

#include "bouton/platform/deep_stack.hpp"
#include "bouton/search/sums/part_table.hpp"

namespace bouton::parts {

/// `cut`: the thread is on its way back to a node that another has settled.
enum class Reply : std::uint8_t { no, yes, cut };

class Searcher {
public:
    Searcher(const Kinds& kinds, Team& team) : kinds_(kinds), team_(team) {}
    Searcher(const Searcher&) = delete;
    Searcher& operator=(const Searcher&) = delete;
    virtual ~Searcher() = default;

    /// Starts on a question. A leader calls `on_long`, if that is set, once the question proves so.
    void begin(bool leads, std::function<void()> on_long = {});
    /// Adds its count to the budget's.
    void report();

protected:
    /// Call it for each node that is expanded. Returns false if the search is to be cut.
    bool count(std::size_t depth, std::size_t words) {
        team_.check_depth(depth);
        ++nodes_;
        fuel_ -= static_cast<std::int64_t>(words) + 16;
        return (fuel_ > 0 && !team_.is_calling()) || attend(depth);
    }
    /// Call it for each move that is weighed. On a long part, one node can take seconds.
    void pace(Word head) {
        if (Head::length(head) > longest_quick_part) [[unlikely]] {
            poll_or_leave();
        }
    }
    /// Whether a cut ends at this depth.
    bool resumes_at(std::size_t depth) const { return depth == cut_to_; }

    /// Whether the table has come to hold the answer for the node at that depth of the line.
    virtual bool is_settled(std::size_t depth) = 0;

    /// Runs `work` one level deeper. If the node is `large`, the team is told of it.
    template <class Work>
    Reply descend(std::uint64_t hash, bool large, Work work) {
        const bool tells = large && team_.has_helpers();
        if (tells) {
            team_.set_busy(hash, true);
        }
        const Reply reply = stack_.call(work);
        if (tells) {
            team_.set_busy(hash, false);
        }
        return reply;
    }

    const PartRules& rules_of(Word head) const { return *kinds_[Head::kind(head)]; }

    const Kinds& kinds_;
    Team& team_;
    std::uint64_t nodes_ = 0;

private:
    static constexpr std::size_t longest_quick_part = 18;

    bool attend(std::size_t depth);
    void poll_or_leave();

    Budget own_budget_;  // for the stack alone
    DeepStack stack_{own_budget_};
    std::function<void()> on_long_;
    bool leads_ = false;
    std::int64_t fuel_ = 0;
    std::uint64_t rounds_ = 0;
    std::uint64_t reported_ = 0;
    std::size_t cut_to_ = 0;
};

}  // namespace bouton::parts
