#include "bouton/patterns/meter.hpp"

#include "bouton/base/error.hpp"

namespace bouton {

Meter::End Meter::run(std::int64_t polls, const std::function<void()>& work) {
    // The steps of a search take far longer than those of bytecode.
    constexpr std::int64_t steps_for_a_poll = 2048;
    struct Spent {};
    struct Unhook {
        Budget& budget;
        ~Unhook() { budget.share({}); }
    };
    budget_.poll();
    left_ = polls;
    try {
        const Unhook unhook{budget_};
        budget_.share([this] {
            if (--left_ < 0) {
                throw Spent();
            }
        });
        return budget_.ration(polls * steps_for_a_poll, work) ? End::finished : End::spent;
    } catch (const Spent&) {
        return End::spent;
    } catch (const InputError& error) {
        fault_ = fault_.empty() ? error.what() : fault_;
        return End::faulted;
    } catch (const LimitError&) {
        budget_.poll();  // throws if it was the time that ran out
        return End::spent;
    }
}

}  // namespace bouton
