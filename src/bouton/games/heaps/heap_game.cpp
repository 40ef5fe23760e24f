#include "bouton/games/heaps/heap_game.hpp"

#include <charconv>

#include "bouton/base/wording.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/heaps/take_and_break_theorem.hpp"

namespace bouton {

namespace {

std::vector<Integer> sizes_of(const std::vector<Literal>& heaps) {
    std::vector<Integer> sizes;
    std::ranges::transform(heaps, std::back_inserter(sizes), &Literal::number);
    return sizes;
}

}  // namespace

HeapGame::HeapGame(std::string title, HeapMoves moves, std::unique_ptr<HeapTheorem> theorem,
                   bool misere, Budget& budget)
    : SearchedGame(budget),
      title_(std::move(title)),
      theorem_(misere && !moves.listed.is_subtraction() ? nullptr : std::move(theorem)),
      rules_(std::move(moves), misere) {}

Solver* HeapGame::theorem_for(const State& state, Target target) {
    const HeapMoves& allowed = rules_.allowed();
    if (theorem_ || !traits().misere || !allowed.ranges.empty() || allowed.endless) {
        return Game::theorem_for(state, target);
    }
    Integer stones;
    std::ranges::for_each(state.parts, [&](const Literal& heap) { stones += heap.number; });
    if (stones <= misere::most_stones_searched) {
        return nullptr;
    }
    quotient_ = quotient_ ? std::move(quotient_)
                          : std::make_unique<misere::QuotientTheorem>(allowed.listed, budget());
    return quotient_->covers(state, target) ? quotient_.get() : nullptr;
}

std::vector<Literal> HeapGame::read_position(const std::vector<std::string>& words) {
    // A table or a contest asks for one small heap millions of times.
    if (std::uint32_t size = 0; words.size() == 1 && !words[0].starts_with('0')) {
        const char* const end = words[0].data() + words[0].size();
        if (const auto read = std::from_chars(words[0].data(), end, size);
            read.ec == std::errc() && read.ptr == end) {
            std::vector<Literal> heap(1, {.kind = Literal::Kind::integer});
            heap[0].number = size;
            return heap;
        }
    }
    require_words(words, tr("the size of each heap, as in 3 4 5"));
    return leaving(0, read_numbers(with_empty_list_read(words), tr("heap"), 0)).into;
}

std::vector<Play> HeapGame::gentle_plays(const Integer& heap, std::size_t most) {
    const HeapMoves& allowed = rules_.allowed();
    std::vector<Play> plays;
    for (const Amounts& range : allowed.ranges) {
        for (Word take = range.least; take <= range.most && take <= heap && plays.size() < most;
             ++take) {
            plays.push_back(leaving(0, {heap - take}));
        }
    }
    // A huge heap has the first moves of a smaller one, with the excess in the largest heap left.
    const Integer stand_in = std::min(heap, Integer(Amounts::any));
    HeapRules rest({.listed = allowed.listed, .endless = allowed.endless}, false);
    const Word word = HeapRules::word_of(allowed.endless ? heap : stand_in);
    for_each_move(rest, {&word, 1}, Player::left, budget(), [&](const Move& move) {
        Heaps heaps(move.parts.words.begin(), move.parts.words.end());
        heaps.back() += heap - stand_in;
        if (plays.size() < most) {
            plays.push_back(leaving(0, heaps));
        }
        return plays.size() < most;
    });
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

Figure HeapGame::figure(const Literal& heap) {
    return {.shape = traits().splits ? Figure::Shape::pins : Figure::Shape::heaps, .data = heap};
}

MoveName HeapGame::name_of(const State& state, const Play& play) {
    Integer taken = state.parts[play.part].number;
    for (const Literal& heap : play.into) {
        taken -= heap.number;
    }
    const bool is_alone = state.parts.size() == 1;
    const bool splits = play.into.size() > 1;
    MoveName name{.action = is_alone ? Action::take : Action::take_from_heaps};
    if (splits) {
        name.action = taken == 0
                          ? (is_alone ? Action::split : Action::split_heap)
                          : (is_alone ? Action::take_and_split : Action::take_from_heap_and_split);
    }
    if (taken != 0) {
        name.values.push_back(taken.to_string());
    }
    if (!is_alone) {
        name.values.push_back(std::to_string(play.part + 1));
    }
    for (std::size_t i = 0; splits && i < play.into.size(); ++i) {
        name.values.push_back(play.into[i].number.to_string());
    }
    if (state.parts.size() <= most_numbers_shown && !(is_alone && splits)) {
        name.leaves = describe(after(state, play));
    }
    return name;
}

std::vector<std::string> HeapGame::explain(const State& state, Solver& solver, std::size_t most) {
    if (&solver == quotient_.get()) {
        return quotient_->lesson(state, most);
    }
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
