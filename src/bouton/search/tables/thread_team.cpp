#include "bouton/search/tables/thread_team.hpp"

#include "bouton/base/error.hpp"

namespace bouton {

// Most turns are far shorter than a sleep.
ThreadTeam::Turn::Turn(ThreadTeam& team) {
    if (!team.has_helpers_ || team.holder_ == std::this_thread::get_id()) {
        return;
    }
    team_ = &team;
    --team.at_large_;
    for (int tries = 0; !team.mutex_.try_lock(); ++tries) {
        if (tries == 2000) {
            team.mutex_.lock();
            break;
        }
        std::this_thread::yield();
    }
    team.holder_ = std::this_thread::get_id();
}

ThreadTeam::Turn::~Turn() {
    if (team_ != nullptr) {
        team_->holder_ = std::thread::id();
        ++team_->at_large_;
        team_->mutex_.unlock();
    }
}

void ThreadTeam::alone(const std::function<void()>& work) {
    const Turn turn(*this);
    calling_ = has_helpers_;
    while (has_helpers_ && at_large_ != 0) {
        std::this_thread::yield();
    }
    calling_ = false;
    work();
}

void ThreadTeam::recruit(const Recruit& recruit) {
    for (const unsigned threads = budget_.threads(); works_.size() + 1 < threads;) {
        Budget& own = *budgets_.emplace_back(std::make_unique<Budget>(budget_, dismissed_));
        std::function<void()> work;
        try {
            work = recruit(own, works_.size() + 1);
        } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): there is no room for it
        }
        if (!work) {
            budgets_.pop_back();
            break;
        }
        works_.push_back(std::move(work));
    }
    if (works_.empty()) {
        return;
    }
    busy_ = std::vector<std::atomic<std::uint64_t>>(busy_slots);
    dismissed_ = false;
    has_helpers_ = true;
    budget_.share([this] {
        if (is_calling()) {
            const Turn turn(*this);
        }
    });
    task_ = [this](std::size_t index, std::size_t /*worker*/) {
        {
            const std::scoped_lock lock(mutex_);
            ++at_large_;
        }
        try {
            works_[index]();
        } catch (...) {  // NOLINT(bugprone-empty-catch): the leader meets the same, if it matters
        }
        --at_large_;
    };
    pool_ = std::make_unique<ThreadPool>(works_.size() + 1);
    pool_->start(works_.size(), task_);
}

void ThreadTeam::dismiss() {
    if (has_helpers_) {
        dismissed_ = true;
        --at_large_;
        pool_.reset();
        ++at_large_;
        has_helpers_ = false;
        budget_.share({});
    }
    works_.clear();
    budgets_.clear();
}

}  // namespace bouton
