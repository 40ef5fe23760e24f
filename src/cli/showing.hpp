// Shows what a verb has found, also where a limit or Ctrl-C cut it short.
#pragma once

#include "cli/terminal.hpp"

namespace bouton::cli {

/// Passes `show` the result of `work`, or as much as is known. What stopped it is then thrown on.
template <class Work, class Show>
auto show_known(Work work, Show show) {
    try {
        auto result = work();
        take_time_to_print();
        return show(result);
    } catch (const Unfinished<decltype(work())>& cut) {
        take_time_to_print();
        show(cut.known());
        throw;
    }
}

}  // namespace bouton::cli
