#include "bouton/search/team.hpp"

#include <system_error>

namespace bouton::parts {

// Most turns are far shorter than a sleep.
Team::Turn::Turn(Team& team) : team_(team) {
    --team_.at_large_;
    for (int tries = 0; !team_.mutex_.try_lock(); ++tries) {
        if (tries == 200) {
            team_.mutex_.lock();
            break;
        }
        std::this_thread::yield();
    }
}

Team::Turn::~Turn() {
    ++team_.at_large_;
    team_.mutex_.unlock();
}

void Team::alone(const std::function<void()>& work) {
    calling_ = true;
    while (at_large_ != 0) {
        std::this_thread::yield();
    }
    calling_ = false;
    work();
}

void Team::recruit(std::size_t helpers, const std::function<void(std::size_t)>& work) {
    const Turn turn(*this);
    dismissed_ = false;
    has_helpers_ = true;
    try {
        while (helpers_.size() < helpers) {
            helpers_.emplace_back([this, work, number = helpers_.size() + 1] {
                {
                    const std::lock_guard lock(mutex_);
                    ++at_large_;
                }
                try {
                    work(number);
                } catch (...) {  // NOLINT(bugprone-empty-catch): the caller meets the same limit
                }
                --at_large_;
            });
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
}

void Team::dismiss() {
    if (has_helpers_) {
        dismissed_ = true;
        --at_large_;
        helpers_.clear();
        ++at_large_;
        has_helpers_ = false;
    }
}

void* Team::do_allocate(std::size_t bytes, std::size_t alignment) {
    const Turn turn(*this);
    budget_.tick(static_cast<std::int64_t>(bytes / 64));
    return budget_.allocate(bytes, alignment);
}

void Team::do_deallocate(void* pointer, std::size_t bytes, std::size_t alignment) {
    const Turn turn(*this);
    budget_.deallocate(pointer, bytes, alignment);
}

}  // namespace bouton::parts
