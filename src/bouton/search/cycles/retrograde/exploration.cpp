#include "bouton/search/cycles/retrograde/exploration.hpp"

#include "bouton/search/cycles/retrograde.hpp"

namespace bouton::cycles {

namespace {

// Work is counted in positions and moves.
constexpr std::uint64_t work_of_a_share = 4096;
constexpr std::uint64_t work_before_helpers = 1 << 18;
constexpr std::size_t shares_of_a_thread = 16;
/// Sweeps are unlikely to pay in such a game, so its edges are kept as long as there is room.
constexpr std::uint64_t levels_of_a_deep_game = 1024;

}  // namespace

Exploration::Exploration(GameGraph& graph, Crew& crew, Lookout& lookout, Known known)
    : graph_(graph),
      solution_(graph.solution),
      crew_(crew),
      lookout_(lookout),
      known_(std::move(known)),
      block_(&graph.budget),
      level_ends_(&graph.budget) {
    shares_.emplace_back(graph.budget);
}

void Exploration::list(Share& share, Vertex first, Vertex last, const Worker& worker) {
    share.listing.clear();
    share.gave_up = false;
    try {
        for (Vertex vertex = first; vertex < last; ++vertex) {
            const Position position = solution_.position(vertex);
            const Player mover = solution_.mover(vertex);
            if (const std::optional<Finish> known =
                    known_ ? known_(position, mover) : std::nullopt) {
                share.listing.add_known(vertex, *known);
            } else {
                share.listing.list(worker, vertex, position, mover,
                                   worker.is_leader ? &lookout_ : nullptr, levels_);
            }
        }
    } catch (const GaveUp&) {
        share.gave_up = true;
    }
    solution_.find_packed(share.listing.options());
    if (crew_.size() > 1) {
        solution_.find_recent(share.listing.options());
    }
}

/// Describes the next vertex.
inline void Exploration::close(Word code, std::span<const Query> options, bool can_draw) {
    if (code != Code::open) {
        solution_.finishes().reserve(0, code);
        solution_.finishes().set(listed_, code);
        largest_code_ = std::max(largest_code_, code);
    } else if (solution_.packed() == 0) {
        block_.push_back(static_cast<Vertex>(options.size()) + (can_draw ? 1 : 0));
        for (const Query& option : options) {
            block_.push_back(option.vertex);
        }
        if (can_draw) {
            block_.push_back(listed_);
        }
    }
    ++listed_;
    if (solution_.packed() == 0 && (listed_ == (graph_.blocks.size() + 1) * graph_.block_size ||
                                    listed_ == solution_.size())) {
        graph_.blocks.emplace_back(graph_.budget, block_);
        block_.clear();
    }
}

bool Exploration::enter(Share& share) {
    const std::span<Query> options = share.listing.options();
    graph_.budget.count_positions(share.listing.rows().size());
    solution_.add(options);
    moves_ += options.size();
    for (std::size_t start = 0; const Listing::Row& row : share.listing.rows()) {
        close(row.code, options.first(row.end).subspan(start), row.can_draw);
        start = row.end;
    }
    return !share.gave_up;
}

bool Exploration::list_some(Vertex level_end) {
    const Vertex first = listed_;
    if (crew_.size() == 1 || level_end - first <= share_size_) {
        list(shares_[0], first, first + std::min(level_end - first, share_size_), crew_.leader());
        return enter(shares_[0]);
    }
    const std::size_t count = std::min<std::size_t>((level_end - first - 1) / share_size_ + 1,
                                                    shares_of_a_thread * crew_.size());
    while (shares_.size() < count) {
        shares_.emplace_back(graph_.budget);
    }
    bool goes_on = true;
    crew_.run(
        count,
        [&](std::size_t i, const Worker& worker) {
            const auto start = static_cast<Vertex>(first + i * share_size_);
            list(shares_[i], start, start + std::min(level_end - start, share_size_), worker);
        },
        [&](std::size_t i) { return goes_on = enter(shares_[i]); });
    return goes_on;
}

void Exploration::take_stock() {
    const std::uint64_t work = listed_ + moves_;
    next_stock_ = work + work / 32;
    share_size_ = static_cast<Vertex>(
        std::clamp<std::uint64_t>(work_of_a_share * listed_ / work, 1, listed_ + 16ULL));
    // The shares of the threads take about a megabyte for each.
    if (work >= work_before_helpers && crew_.size() == 1 &&
        graph_.budget.has_room(std::uint64_t{graph_.budget.threads()} << 24)) {
        crew_.recruit();
    }
    if (solution_.packed() != 0) {
        if (listed_ - solution_.packed() > solution_.packed() / 8) {
            solution_.pack(listed_, crew_);
        }
        return;
    }
    const std::uint64_t to_come = graph_.bytes_to_work_back(work, solution_.size());
    const std::uint64_t bytes = solution_.bytes() + sizeof(Vertex) * work + to_come;
    if ((bytes > graph_.cheap_bytes && levels_ < levels_of_a_deep_game) ||
        (graph_.cheap_bytes != GameGraph::all_bytes && !graph_.budget.has_room(2 * to_come))) {
        graph_.blocks.clear();
        block_ = BudgetVector<Vertex>(&graph_.budget);
        solution_.pack(listed_, crew_);
    }
}

bool Exploration::run(const Key& root) {
    solution_.add(root, Code::open);
    bool is_whole = true;
    for (Vertex level_end = 1; is_whole && listed_ < level_end;) {
        is_whole = list_some(level_end);
        if (listed_ == level_end) {
            if (solution_.packed() == 0) {
                level_ends_.push_back(level_end);
            }
            ++levels_;
            level_end = solution_.size();
        }
        if (listed_ + moves_ > next_stock_) {
            take_stock();
        }
    }
    while (listed_ < solution_.size()) {
        graph_.budget.tick();
        close(Code::drawn, {}, false);
    }
    shares_.clear();
    if (solution_.packed() != 0 && solution_.packed() < listed_) {
        solution_.pack(listed_, crew_);
    }
    return is_whole;
}

}  // namespace bouton::cycles
