#include "bouton/search/cycles/retrograde.hpp"

#include "bouton/search/cycles/retrograde/exploration.hpp"
#include "bouton/search/cycles/retrograde/sweeps.hpp"

namespace bouton {

using cycles::Code;
using cycles::Key;
using cycles::Solution;
using cycles::Vertex;

static_assert(Retrograde::all_cheap == cycles::GameGraph::all_bytes);

Retrograde::Retrograde(Rules& rules, Budget& budget, Lookout& lookout, std::uint64_t cheap_bytes)
    : rules_(rules), budget_(budget), lookout_(lookout), cheap_bytes_(cheap_bytes) {}
Retrograde::~Retrograde() = default;

std::optional<Finish> Retrograde::known(Position position, Player mover) const {
    const Key key = Key::of(position, side_of(mover));
    for (const Solution& solution : solved_) {
        if (const std::optional<Finish> found = solution.finish(key)) {
            return found;
        }
    }
    return std::nullopt;
}

std::uint64_t Retrograde::stored() const {
    std::uint64_t count = 0;
    for (const Solution& solution : solved_) {
        count += solution.size();
    }
    return count;
}

Solution& Retrograde::gathered() {
    return solved_.empty() || solved_.front().packed() != 0 ? solved_.emplace_front(budget_)
                                                            : solved_.front();
}

void Retrograde::keep_whole(Solution solution) {
    if (solution.packed() != 0) {
        solved_.push_back(std::move(solution));
        return;
    }
    Solution& all = gathered();
    if (all.size() < solution.size()) {
        std::swap(all, solution);
    }
    for (Vertex vertex = 0; vertex < solution.size(); ++vertex) {
        budget_.tick();
        all.add(Key::of(solution.position(vertex), solution.mover(vertex)),
                solution.finishes().get(vertex));
    }
}

/// Requires that nothing is packed, since that forgets the levels.
void Retrograde::keep_exact(Solution& solution, const cycles::Exploration& exploration) {
    Vertex vertex = 0;
    for (std::uint64_t plies = exploration.levels(); const Vertex end : exploration.level_ends()) {
        for (; vertex < end; ++vertex) {
            budget_.tick();
            if (const Word code = solution.finishes().get(vertex); Code::ends_before(code, plies)) {
                gathered().add(Key::of(solution.position(vertex), solution.mover(vertex)), code);
            }
        }
        --plies;
    }
}

std::optional<Finish> Retrograde::finish(Position position, Player mover) {
    if (const std::optional<Finish> found = known(position, mover)) {
        return found;
    }
    const Key root = Key::of(position, side_of(mover));
    cycles::GameGraph graph(budget_, cheap_bytes_);
    cycles::Crew crew(rules_, budget_);
    cycles::Exploration exploration(
        graph, crew, lookout_,
        solved_.empty() ? cycles::Exploration::Known() : std::bind_front(&Retrograde::known, this));
    const bool is_whole = exploration.run(root);
    const bool is_packed = graph.solution.packed() != 0;
    try {
        is_packed ? solve_by_sweeps(graph, crew, exploration.longest()) : graph.work_back();
    } catch (const GaveUp&) {
        return std::nullopt;
    }
    if (is_whole) {
        keep_whole(std::move(graph.solution));
    } else if (!is_packed) {
        keep_exact(graph.solution, exploration);
    } else if (const Word code = Code::of(graph.solution.finish(root).value());
               Code::ends_before(code, exploration.levels())) {
        gathered().add(root, code);
    }
    return known(position, mover);
}

}  // namespace bouton
