#include "bouton/games/heaps/heap_game.hpp"

#include <fmt/core.h>

#include "bouton/base/wording.hpp"
#include "bouton/games/heaps/heap_lesson.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/heaps/take_and_break_theorem.hpp"
#include "bouton/search/search_solver.hpp"

namespace bouton {

namespace {

std::vector<Integer> sizes_of(const std::vector<Literal>& heaps) {
    std::vector<Integer> sizes;
    std::ranges::transform(heaps, std::back_inserter(sizes), &Literal::number);
    return sizes;
}

}  // namespace

struct HeapGame::Search {
    Search(HeapRules& rules, Budget& budget) : solver(rules, budget) {}
    SearchSolver<HeapRules> solver;
};

HeapGame::HeapGame(std::string title, HeapMoves moves, std::unique_ptr<HeapTheorem> theorem,
                   bool misere, Budget& budget)
    : title_(std::move(title)),
      budget_(budget),
      theorem_(misere && !moves.listed.is_subtraction() ? nullptr : std::move(theorem)),
      rules_(std::move(moves), misere) {}

HeapGame::~HeapGame() = default;

std::vector<Literal> HeapGame::read_position(const std::vector<std::string>& words) {
    require_words(words, "the size of each heap, as in 3 4 5");
    return leaving(0, read_numbers(with_empty_list_read(words), "heap", 0)).into;
}

Solver& HeapGame::search() {
    if (!search_) {
        search_ = std::make_unique<Search>(rules_, budget_);
    }
    return search_->solver;
}

std::vector<Play> HeapGame::plays(const State& state, std::size_t most) {
    search();
    return search_->solver.plays(state, most);
}

std::vector<Play> HeapGame::gentle_plays(const Integer& heap, std::size_t most) {
    const HeapMoves& allowed = rules_.allowed();
    std::vector<Play> plays;
    for (const Amounts& range : allowed.ranges) {
        for (Key take = range.least; take <= range.most && take <= heap && plays.size() < most;
             ++take) {
            plays.push_back(leaving(0, {heap - take}));
        }
    }
    // A huge heap has the first moves of a smaller one, with the excess in the largest heap left.
    const Integer stand_in = std::min(heap, Integer(Amounts::any));
    HeapRules rest({.listed = allowed.listed, .endless = allowed.endless}, false);
    EveryMove add([&](const Move& move) {
        Heaps heaps(move.parts.begin(), move.parts.end());
        heaps.back() += heap - stand_in;
        if (plays.size() < most) {
            plays.push_back(leaving(0, heaps));
        }
        return plays.size() < most;
    });
    rest.moves(HeapRules::key_of(Literal::of(allowed.endless ? heap : stand_in)), Player::left,
               add);
    return plays;
}

bool HeapGame::may_take(const Integer& amount) const {
    return std::ranges::any_of(rules_.allowed().ranges, [&](const Amounts& range) {
        return amount >= range.least && (amount <= range.most || range.most == Amounts::any);
    });
}

std::string HeapGame::describe(const State& state) {
    return numbers_text(sizes_of(state.parts), "heaps");
}

std::string HeapGame::describe(const State& state, const Play& play) {
    Integer taken = state.parts[play.part].number;
    std::vector<std::string> left;
    for (const Literal& heap : play.into) {
        taken -= heap.number;
        left.push_back(heap.number.to_string());
    }
    const bool is_alone = state.parts.size() == 1;
    const std::string heap = is_alone ? "the heap" : fmt::format("heap {}", play.part + 1);
    std::string text = fmt::format("take {}{}", taken.to_string(), is_alone ? "" : " from " + heap);
    if (left.size() > 1) {
        text = taken == 0 ? fmt::format("split {} into {}", heap, listed(left))
                          : fmt::format("{} and split the rest into {}", text, listed(left));
    }
    if (state.parts.size() > most_numbers_shown) {
        return left.size() > 1 ? text : fmt::format("{}, leaving {} there", text, left[0]);
    }
    return is_alone && left.size() > 1 ? text : text + ", leaving " + describe(after(state, play));
}

std::vector<std::string> HeapGame::explain(const State& state, Solver& solver, std::size_t most) {
    if (!theorem_ || (&solver != theorem_.get() && theorem_->sequence() != nullptr)) {
        return {};
    }
    return traits().misere ? misere_heap_lesson(*this, *theorem_, state, most)
                           : lesson(state, most);
}

std::vector<std::string> HeapGame::lesson(const State& state, std::size_t most) {
    return heap_lesson(*this, *theorem_, state, most);
}

std::unique_ptr<Game> take_and_break_game(std::string title, const TakeAndBreak& rules, bool misere,
                                          Budget& budget) {
    return std::make_unique<HeapGame>(std::move(title), HeapMoves{.listed = rules},
                                      std::make_unique<TakeAndBreakTheorem>(rules, misere, budget),
                                      misere, budget);
}

}  // namespace bouton
