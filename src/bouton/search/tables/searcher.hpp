// What every depth-first search has on each thread: its count, and its duties to the team.
#pragma once

#include <functional>

#include "bouton/search/tables/thread_team.hpp"

namespace bouton {

class Searcher {
public:
    /// `budget` is this thread's own.
    Searcher(ThreadTeam& team, Budget& budget) : team_(team), budget_(budget) {}
    Searcher(const Searcher&) = delete;
    Searcher& operator=(const Searcher&) = delete;
    virtual ~Searcher() { report(); }

    /// Makes this the leader of a question, for as long as it lasts. Helpers are recruited only
    /// once the question has proved long.
    class Lead {
    public:
        Lead(Searcher& leader, ThreadTeam::Recruit recruit);
        Lead(const Lead&) = delete;
        Lead& operator=(const Lead&) = delete;
        ~Lead();

    private:
        Searcher& leader_;
    };

protected:
    /// Call it for each node that is expanded, with the steps that took. It returns false to start
    /// a *cut*: a return to a node of the line that another thread has settled.
    bool count(std::size_t depth, std::size_t steps) {
        ++nodes_;
        fuel_ -= static_cast<std::int64_t>(steps) + 16;
        return (fuel_ > 0 && !team_.is_calling()) || attend(depth);
    }
    /// Whether a cut ends at this depth.
    bool resumes_at(std::size_t depth) const { return depth == cut_to_; }
    /// Whether the table has come to hold the answer for the node at that depth of the line.
    virtual bool is_settled(std::size_t depth) = 0;

    ThreadTeam& team_;
    Budget& budget_;
    std::uint64_t nodes_ = 0;

private:
    bool attend(std::size_t depth);
    void report() { budget_.count_positions(nodes_ - std::exchange(reported_, nodes_)); }

    ThreadTeam::Recruit recruit_;
    std::int64_t fuel_ = 0;
    std::uint64_t rounds_ = 0;
    std::uint64_t reported_ = 0;
    std::size_t cut_to_ = 0;
};

}  // namespace bouton
