#include "bouton/search/sums/nimber_search.hpp"

#include <algorithm>

namespace bouton::sums {

std::uint64_t NimberSearch::solve(const Word* part, std::uint64_t asked) {
    const PositionTable::Key key(words_of(part));
    Knowledge known(table_.find(key));
    return learn(0, key, asked, known) && known.is_exact() ? known.nimber() : any;
}

bool NimberSearch::is_settled(std::size_t depth) {
    Frame& frame = frames_[depth];
    const Knowledge known(table_.find(frame.key));
    if (known.answers(frame.asked)) {
        frame.known = known;
    }
    return known.answers(frame.asked);
}

/// Adds to `known` until it answers the question.
bool NimberSearch::learn(std::size_t depth, const PositionTable::Key& key, std::uint64_t asked,
                         Knowledge& known) {
    if (known.answers(asked)) {
        return true;
    }
    if (depth == frames_.size()) {
        frames_.emplace_back(budget_);
    }
    Frame& frame = frames_[depth];
    frame.key = key;
    frame.asked = asked;
    frame.known = known;
    const std::uint64_t before = nodes_;
    const Word head = key.words[0];
    const Reply reply =
        descend(key.hash + asked, Head::weight(head) > rules_of(head).splitting().small + 4,
                [&] { return expand(depth, frame) ? Reply::yes : Reply::cut; });
    if (reply == Reply::cut && !resumes_at(depth)) {
        return false;
    }
    known = frame.known;
    if (const Knowledge other(team_.has_helpers() ? table_.find(key) : 0); !known.is_exact()) {
        known = other.is_exact() ? other : Knowledge(known.code() | other.code());
    }
    table_.store(key, known.code(), nodes_ - before);
    return true;
}

/// An option keeps only the pieces whose nimbers are unknown, and the largest of them first.
/// Small pieces are soon settled, and more so those that the search has been in before.
void NimberSearch::look_up(Frame& frame, Option& option) const {
    const std::uint32_t end = std::exchange(option.end, option.first);
    std::size_t largest = 0;
    for (std::uint32_t i = option.first; i < end; ++i) {
        const PositionTable::Key piece = frame.key_of(i);
        const Knowledge known(table_.find(piece));
        if (known.is_exact()) {
            option.nimber ^= known.nimber();
            continue;
        }
        const std::size_t weight = Head::weight(piece.words[0]);
        frame.pieces[option.end++] = frame.pieces[i];
        if (weight > largest) {
            std::swap(frame.pieces[option.first], frame.pieces[option.end - 1]);
        }
        largest = std::max(largest, weight);
        option.order += weight * (known.code() != 0 ? 4 : 5);
    }
    option.order += 5 * largest;
}

/// It stops at an option that is known to have the nimber asked. The table is read a few options
/// behind, so that its memory has arrived.
void NimberSearch::list_options(Frame& frame, std::uint64_t& reached) {
    const Word head = frame.key.words[0];
    const bool is_small = Head::weight(head) <= rules_of(head).splitting().small;
    const std::uint64_t wanted =
        frame.asked < Knowledge::most_excluded && !is_small ? Word{1} << frame.asked : 0;
    frame.words.clear();
    frame.pieces.clear();
    frame.options.clear();
    constexpr std::size_t lag = 2;
    std::size_t at = 0;
    for (std::size_t done = 0; (reached & wanted) == 0;) {
        if (at < frame.moves.words().size()) {
            const auto first = static_cast<std::uint32_t>(frame.pieces.size());
            std::size_t next = frame.words.size();
            const auto [move, after] = frame.moves.move_at(at);
            split(head, move.parts, frame.words);
            at = after;
            for (; next < frame.words.size(); next += Head::length(frame.words[next])) {
                const PositionTable::Key key(words_of(&frame.words[next]));
                table_.prefetch(key);
                frame.pieces.push_back({next, key.hash});
            }
            frame.options.push_back({first, static_cast<std::uint32_t>(frame.pieces.size())});
            if (frame.options.size() <= lag) {
                continue;
            }
        } else if (done == frame.options.size()) {
            return;
        }
        Option& option = frame.options[done++];
        look_up(frame, option);
        reached |= option.first == option.end && option.nimber < 64 ? Word{1} << option.nimber : 0;
    }
}

bool NimberSearch::expand(std::size_t depth, Frame& frame) {
    const Word head = frame.key.words[0];
    frame.moves.clear();
    list_moves(frame.key.words.data(), Player::left, depth, frame.moves);
    if (!count(depth, 2 * frame.moves.words().size())) {
        return false;
    }
    const auto exclude = [&](std::uint64_t mask) {
        frame.known = Knowledge::none_of(frame.known.excluded() | mask);
    };
    std::uint64_t reached = 0;
    list_options(frame, reached);
    if (Head::weight(head) <= rules_of(head).splitting().small) {
        return take_mex(depth, frame);
    }
    if (exclude(reached); frame.known.answers(frame.asked)) {
        return true;
    }
    const auto open = static_cast<std::size_t>(std::ranges::count_if(
        frame.options, [](const Option& option) { return option.first != option.end; }));
    if (open == 0) {
        return take_mex(depth, frame);
    }
    // The open options can fill no more gaps than there are of them.
    std::uint64_t beyond = ~reached;
    for (std::size_t i = 0; i <= open && beyond != 0; ++i) {
        beyond &= beyond - 1;
    }
    exclude(beyond);
    if (frame.known.answers(frame.asked)) {
        return true;
    }
    std::ranges::sort(frame.options, {},
                      [](const Option& option) { return std::pair(option.order, option.first); });
    const bool asks_first = frame.asked < Knowledge::most_excluded;
    if (asks_first) {
        const Reply reply = reaches(depth, frame, frame.asked);
        if (reply != Reply::no) {
            exclude(reply == Reply::yes ? Word{1} << frame.asked : 0);
            return reply == Reply::yes;
        }
    }
    // The least nimber that is not excluded is the part's own, unless an option has it.
    for (std::uint64_t nimber = 0; nimber < Knowledge::most_excluded; ++nimber) {
        if (frame.known.answers(nimber)) {
            continue;
        }
        const Reply reply =
            asks_first && nimber == frame.asked ? Reply::no : reaches(depth, frame, nimber);
        if (reply != Reply::yes) {
            frame.known = reply == Reply::no ? Knowledge::exactly(nimber) : frame.known;
            return reply == Reply::no;
        }
        exclude(Word{1} << nimber);
        if (nimber == frame.asked) {
            return true;
        }
    }
    return take_mex(depth, frame);
}

bool NimberSearch::take_mex(std::size_t depth, Frame& frame) {
    frame.seen.assign(frame.options.size() + 1, 0);
    for (Option& option : frame.options) {
        if (has_nimber(depth, frame, option, any) == Reply::cut) {
            return false;
        }
        if (option.nimber < frame.options.size()) {
            frame.seen[option.nimber] = 1;
        }
    }
    frame.known = Knowledge::exactly(
        static_cast<std::uint64_t>(std::ranges::find(frame.seen, 0) - frame.seen.begin()));
    return true;
}

/// Whether some option has that nimber.
Reply NimberSearch::reaches(std::size_t depth, Frame& frame, std::uint64_t nimber) {
    frame.seen.assign(frame.options.size(), 0);
    for (const bool puts_off : {team_.has_helpers(), false}) {
        bool is_eldest = true;
        for (std::size_t i = 0; i < frame.options.size(); ++i) {
            Option& option = frame.options[i];
            if (frame.seen[i] != 0 ||
                (puts_off && option.first != option.end && !std::exchange(is_eldest, false) &&
                 team_.is_busy(frame.pieces[option.first].hash + (nimber ^ option.nimber)))) {
                continue;
            }
            frame.seen[i] = 1;
            if (const Reply reply = has_nimber(depth, frame, option, nimber); reply != Reply::no) {
                return reply;
            }
        }
    }
    return Reply::no;
}

Reply NimberSearch::has_nimber(std::size_t depth, Frame& frame, Option& option,
                               std::uint64_t nimber) {
    for (; option.end != option.first; --option.end) {
        const PositionTable::Key piece = frame.key_of(option.end - 1);
        const bool is_last = option.end - 1 == option.first && nimber != any;
        Knowledge known(table_.find(piece));
        if (!learn(depth + 1, piece, is_last ? nimber ^ option.nimber : any, known)) {
            return Reply::cut;
        }
        if (!known.is_exact()) {
            return Reply::no;
        }
        option.nimber ^= known.nimber();
    }
    return option.nimber == nimber ? Reply::yes : Reply::no;
}

}  // namespace bouton::sums
