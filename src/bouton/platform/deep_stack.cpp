#include "bouton/platform/deep_stack.hpp"

#include <exception>

#include "bouton/base/wording.hpp"

namespace bouton {

void on_fresh_stack(std::size_t size, const std::function<void()>& work) {
    std::exception_ptr thrown;
    const bool has_run = switch_stack(size, [&] {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
    });
    if (!has_run) {
        throw LimitError(
            tr("the game or its text is nested more deeply than the system has memory for. See "
               "ulimit -v."));
    }
    if (thrown) {
        std::rethrow_exception(thrown);
    }
}

void DeepStack::go_deeper(bool is_full, const std::function<void()>& work) {
    if (!is_full) {
        return on_fresh_stack(0, work);
    }
    Charge memory(budget_);
    memory.add(usable_stack);
    struct Return {
        DeepStack& stack;
        std::uintptr_t floor;
        ~Return() {
            --stack.fresh_stacks_;
            stack.floor_ = floor;
        }
    } const back{*this, floor_};
    ++fresh_stacks_;
    on_fresh_stack(usable_stack + spare_stack, [&] {
        floor_ = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - usable_stack;
        work();
    });
}

}  // namespace bouton
