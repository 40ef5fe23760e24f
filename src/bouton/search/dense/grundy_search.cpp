#include "bouton/search/dense/grundy_search.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/search/dense/mark_run.hpp"
#include "bouton/search/dense/mex_set.hpp"

namespace bouton {

namespace {

// The table holds a Grundy value as value + first_value_code.
constexpr Word won_at_once_code = 1;
constexpr Word first_value_code = Marking::first_value_code;
constexpr std::size_t words_of_a_batch = 128;
constexpr std::size_t most_pending_words = 12;
constexpr std::uint64_t shortest_marked_run = 4;
constexpr std::uint64_t longest_stretch = 1 << 20;

NimSum nim_sum_of(Word code) {
    return code == won_at_once_code ? NimSum{.won_at_once = 1}
                                    : NimSum{.nimber = code - first_value_code};
}

}  // namespace

/// Reads the options of one position. One that cannot be looked up at once waits in a list, as its
/// count of words and then its parts, and is searched with a few others.
class GrundySearch::Node final : public Moves {
public:
    explicit Node(GrundySearch& search)
        : Moves(search.budget_, words_of_a_batch),
          search_(search),
          seen_(search.budget_),
          pending_(&search.budget_) {}

    /// Meaningless if the line is unwinding.
    [[gnu::always_inline]] Word code_of(Position position) {
        position_ = position;
        is_won_at_once_ = false;
        seen_.clear();
        pending_.clear();
        rewind();
        search_.rules_.moves(position, Player::left, *this);
        if (flush() && !is_won_at_once_ && !search_.line_.is_unwinding()) {
            search_pending();
        }
        return is_won_at_once_ ? won_at_once_code : seen_.least_absent(first_value_code);
    }

    void offer_marking(Marking& marking) override {
        search_.table_.describe_array(marking);
        const MexSet::Raw seen = seen_.raw(std::bit_ceil(search_.largest_code_) + 1);
        marking.marks = seen.marks;
        marking.stamp = seen.stamp;
    }

private:
    bool take(std::span<const Word> batch) override {
        search_.budget_.tick(std::ssize(batch));
        const Word* const end = batch.data() + batch.size();
        bool more = !search_.line_.is_unwinding();
        for (const Word* at = batch.data(); more && at != end;) {
            if (!Tag::is_tag(*at)) {
                const Word* const first = at;
                at = std::find_if(at,
                                  at + std::min<std::size_t>(PositionTable::most_at_once,
                                                             static_cast<std::size_t>(end - at)),
                                  Tag::is_tag);
                more = note_all({first, at});
            } else {
                more = is_run(*at) ? note_all(take_run(at)) : note(take_move(at));
            }
        }
        return more;
    }

    [[gnu::always_inline]] bool note(const Move& move) {
        if (move.ending) {
            if (*move.ending == Outcome::draw) {
                throw Obstacle(Obstacle::Kind::drawn_ending, search_.rules_, position_);
            }
            is_won_at_once_ = is_won_at_once_ || *move.ending == Outcome::win;
            return true;
        }
        NimSum sum;
        for (const Position part : move.parts) {
            const Word code =
                part.size() == 1 ? search_.table_.find(part[0]) : search_.table_.find(part);
            if (code == 0) {
                pending_.push_back(move.parts.words.size());
                for (const Word word : move.parts.words) {
                    pending_.push_back(word);
                }
                return has_room() || search_pending();
            }
            sum = sum + nim_sum_of(code);
        }
        insert(sum);
        return true;
    }

    bool note_all(std::span<const Word> options) {
        search_.table_.find_each(options, codes_.data());
        const MexSet::Raw seen = seen_.raw(search_.largest_code_);
        bool are_all_known = true;
        for (const Word code : std::span(codes_).first(options.size())) {
            seen.marks[code] = seen.stamp;
            are_all_known &= code != 0;
        }
        const bool backwards = !are_all_known && is_farther(options.back(), options.front());
        for (std::size_t turn = 0; !are_all_known && turn < options.size(); ++turn) {
            if (const std::size_t i = backwards ? options.size() - 1 - turn : turn;
                codes_[i] == 0) {
                pending_.push_back(1);
                pending_.push_back(options[i]);
            }
        }
        return has_room() || search_pending();
    }

    [[gnu::always_inline]] bool note_all(Run run) {
        const Word last = run.first[0] + (run.count - 1) * run.step[0];
        if (run.parts == 1 && is_farther(last, run.first[0])) {
            run = {.count = run.count, .first = {last}, .step = {0 - run.step[0]}};
        }
        if (run.parts == 1 && run.count >= RunMemory::shortest) {
            seen_.insert_all(search_.runs_.take(run, search_.table_));
        }
        while (run.count > 0) {
            if (Marking marking; run.count >= shortest_marked_run) {
                offer_marking(marking);
                search_.budget_.tick(
                    1 + static_cast<std::int64_t>(mark_run(marking, run, longest_stretch) / 8));
            }
            if (run.count > 0) {
                if (!note({.parts = {{run.first.data(), run.parts}}})) {
                    return false;
                }
                run.advance(1);
            }
        }
        return true;
    }

    /// Searching one option tends to settle the next ones, so only a few wait. Where a move may
    /// win at once, nothing is searched until all the moves have been seen.
    bool has_room() const {
        return pending_.size() < most_pending_words || search_.rules_.traits().endings;
    }

    /// The option that differs most tends to be nearest the end of play. Starting there keeps
    /// the search shallow, as filling in a table from its corner does.
    bool is_farther(Word option, Word other) const {
        const auto distance = [&](Word word) {
            return std::max(word, position_[0]) - std::min(word, position_[0]);
        };
        return distance(option) > distance(other);
    }

    void insert(NimSum sum) {
        if (sum.won_at_once == 0) {
            seen_.insert(sum.nimber + first_value_code);
        }
    }

    bool search_pending() {
        for (std::span<const Word> rest = pending_; !rest.empty();
             rest = rest.subspan(1 + rest[0])) {
            NimSum sum;
            for (const Position part : Positions{rest.subspan(1, rest[0])}) {
                const Word code = search_.solve(part);
                if (code == 0) {
                    return false;
                }
                sum = sum + nim_sum_of(code);
            }
            insert(sum);
        }
        pending_.clear();
        return true;
    }

    GrundySearch& search_;
    Position position_;
    MexSet seen_;
    Words pending_;
    bool is_won_at_once_ = false;
    std::array<Word, PositionTable::most_at_once> codes_{};
};

GrundySearch::GrundySearch(Rules& rules, Budget& budget, Lookout& lookout, bool keeps_order)
    : rules_(rules),
      budget_(budget),
      lookout_(lookout),
      table_(budget),
      keeps_order_(keeps_order),
      order_(&budget),
      line_(rules, budget),
      runs_(budget) {}
GrundySearch::~GrundySearch() = default;

std::optional<NimSum> GrundySearch::known(Position position) const {
    const Word code = table_.find(position);
    return code != 0 ? std::optional(nim_sum_of(code)) : std::nullopt;
}

void GrundySearch::learn(Position position, Word code) {
    keeps_order_ = false;
    order_.clear();
    table_.store(position, code);
    largest_code_ = std::max(largest_code_, code);
    line_.deepen(8 * code);
}

NimSum GrundySearch::value(Position position) {
    if (!known(position)) {
        const LeastWork work = rules_.least_work(position, true);
        budget_.require_memory(work.positions, tr("the search"));
        budget_.require_moves(work.moves, tr("the search"));
        line_.follow(position, Player::left, [&](Position deepest, Player /*mover*/) {
            const auto began =
                rules_.is_ranked() ? Budget::Clock::now() : Budget::Clock::time_point();
            for (const Word first = next_rank_; rules_.is_ranked() && next_rank_ < deepest[0];
                 ++next_rank_) {
                solve({&next_rank_, 1});
                if (next_rank_ % 65'536 == 65'535) {
                    budget_.advance(next_rank_ - first, deepest[0] - first, began);
                }
            }
            solve(deepest);
        });
        if (rules_.is_ranked()) {
            budget_.advance(1, 1, Budget::Clock::now());
        }
    }
    return *known(position);
}

NimSum GrundySearch::value(Positions parts) {
    NimSum sum;
    for (const Position part : parts) {
        sum = sum + value(part);
    }
    return sum;
}

/// The position's code, or 0 if the line is unwinding.
inline Word GrundySearch::solve(Position position) {
    const Word code = position.size() == 1 ? table_.find(position[0]) : table_.find(position);
    return code != 0 ? code : expand(position);
}

[[gnu::noinline]] Word GrundySearch::expand(Position position) {
    if (!line_.enter()) {
        return 0;
    }
    budget_.count_positions();
    budget_.rest();
    lookout_.pass(rules_, position, line_.length());
    if (nodes_.size() < line_.depth()) {
        nodes_.push_back(std::make_unique<Node>(*this));
    }
    const Word code = nodes_[line_.depth() - 1]->code_of(position);
    if (!line_.leave(position, Player::left)) {
        return 0;
    }
    if (keeps_order_) [[unlikely]] {
        append_position(order_, position);
    }
    table_.store(position, code);
    if (code > largest_code_) {
        // A large value takes many options, and then an expansion costs too much to do twice.
        largest_code_ = code;
        line_.deepen(8 * code);
    }
    return code;
}

}  // namespace bouton
