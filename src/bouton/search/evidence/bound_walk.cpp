#include "bouton/search/evidence/bound_walk.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/game/move_count.hpp"

namespace bouton {

namespace {

constexpr Word on_the_path = 1;

bool ends_well(const Guarantee& guarantee, const Move& move) {
    return move.ending && guarantee.is_met_by(Score(*move.ending) + move.points.exact());
}

}  // namespace

BoundWalk::BoundWalk(GameSearch& search, Dispatcher& dispatcher, std::span<const Part> parts,
                     bool minds_cycles, Budget& budget, FactSink& sink)
    : search_(search),
      dispatcher_(dispatcher),
      root_(dispatcher.whole_of(parts)),
      rules_(*root_.rules),
      is_sum_(!Dispatcher::is_single(parts)),
      minds_cycles_(minds_cycles),
      budget_(budget),
      sink_(sink),
      stack_(budget) {
    while (proved_.size() < 4) {
        proved_.emplace_back(budget).expect_growth();
    }
}

bool BoundWalk::run(Player mover, const Score& score) {
    mover = rules_.traits().partizan ? mover : Player::left;
    try {
        prove({root_.position, mover, {true, score}}, true);
        prove({root_.position, mover, {false, -score}}, true);
        return true;
    } catch (const MetCycle&) {
        return false;
    }
}

BoundWalk::Node BoundWalk::after(const Node& node, const Move& move) const {
    return {move.parts.front(),
            move.again || !rules_.traits().partizan ? node.mover : opponent(node.mover),
            node.guarantee.after(move)};
}

PositionTable& BoundWalk::table_of(const Node& node) {
    return proved_[(node.guarantee.is_for_mover ? 2 : 0) + static_cast<std::size_t>(node.mover)];
}

std::vector<Part> BoundWalk::parts_of(Position position) const {
    if (is_sum_) {
        return dispatcher_.sum_rules().parts_of(position);
    }
    return {Part{&rules_, {position.begin(), position.end()}}};
}

bool BoundWalk::is_covered(const Node& node, bool has_to_be_listed) {
    const Word code = table_of(node).find(node.position);
    return code > on_the_path && bounds_[code / 2 - 1] >= node.guarantee.least &&
           (code % 2 != 0 || !has_to_be_listed);
}

void BoundWalk::mark(const Node& node, bool is_listed) {
    const Guarantee& guarantee = node.guarantee;
    const auto [place, is_new] = places_.try_emplace(guarantee.least, bounds_.size());
    if (is_new) {
        bounds_.push_back(guarantee.least);
    }
    table_of(node).store(node.position, 2 + 2 * place->second + (is_listed ? 1 : 0));
    if (is_listed) {
        sink_.add({guarantee.is_for_mover ? Fact::Kind::least : Fact::Kind::most,
                   guarantee.is_for_mover ? guarantee.least : -guarantee.least, node.mover,
                   mapped(parts_of(node.position),
                          [](const Part& part) { return part.rules->literal_of(part.position); })});
    }
}

bool BoundWalk::may_go_on_for_ever(const Node& node) const {
    const Traits& traits = rules_.traits();
    const bool is_for_left = node.guarantee.is_for_mover == (node.mover == Player::left);
    const Outcome endless = is_for_left ? traits.endless : -traits.endless;
    return endless == Outcome::win || (!traits.scoring && Score(endless) >= node.guarantee.least);
}

void BoundWalk::prove(Node node, bool has_to_be_listed) {
    Guarantee& guarantee = node.guarantee;
    const bool is_listed = has_to_be_listed || !guarantee.is_for_mover;
    if (guarantee.is_trivial() ||
        (!is_listed && rules_.traits().endings && rules_.wins_at_once(node.position, node.mover)) ||
        is_covered(node, is_listed)) {
        return;
    }
    const Word code = table_of(node).find(node.position);
    const bool may_return = minds_cycles_ && may_go_on_for_ever(node);
    if (code == on_the_path || (!minds_cycles_ && dispatcher_.met_a_cycle())) {
        throw MetCycle();
    }
    // A position that comes back with ever higher bounds is better given its highest at once.
    if (rules_.traits().scoring && may_return) {
        const Score score = dispatcher_.score(parts_of(node.position), node.mover);
        guarantee.least = guarantee.within({score, score});
    } else if (rules_.traits().scoring && !minds_cycles_ && code != 0) {
        guarantee.least =
            std::max(guarantee.least,
                     guarantee.within(dispatcher_.known_range(rules_, node.position, node.mover)));
    }
    if (may_return) {
        mark(node, is_listed);
    } else if (!minds_cycles_) {
        table_of(node).store(node.position, on_the_path);
    }
    stack_.call([&] { return expand(node, is_listed), true; });
    if (!may_return) {
        mark(node, is_listed);
    }
}

void BoundWalk::expand(const Node& node, bool is_listed) {
    const Guarantee& guarantee = node.guarantee;
    const OptionList options(rules_, node.position, node.mover, budget_);
    const Minimax* const search =
        guarantee.is_for_mover ? dispatcher_.minimax_of(rules_, Goal::outcome) : nullptr;
    for (const Move& move : options) {
        if (!move.ending) {
            const Node next = after(node, move);
            table_of(next).prefetch(next.position);
            search != nullptr ? search->prefetch(next.position, next.mover) : void();
        }
    }
    bool holds = true;
    if (options.size() == 0) {
        holds = guarantee.is_met_by(rules_.result(node.position, node.mover));
    } else if (!guarantee.is_for_mover) {
        for (const Move& move : options) {
            holds = holds && (!move.ending || ends_well(guarantee, move));
            if (holds && !move.ending) {
                prove(after(node, move), !is_listed);
            }
        }
    } else if (std::ranges::none_of(options, [&](const Move& move) {
                   return move.ending ? ends_well(guarantee, move)
                                      : is_covered(after(node, move), !is_listed);
               })) {
        const Move* const move = choose(node, options);
        holds = move != nullptr;
        if (holds) {
            prove(after(node, *move), !is_listed);
        }
    }
    if (!holds) {
        const std::string place = quote(to_string(rules_.literal_of(node.position)));
        if (dispatcher_.rests_on_bounds()) {
            throw input_error(
                "the answer does not hold: hint_bounds() is wrong at the position {}, or at one "
                "before it.",
                place);
        }
        throw std::logic_error("the evidence for the answer fails at " + place);
    }
}

const Move* BoundWalk::choose(const Node& node, const OptionList& options) {
    if (minds_cycles_ && !may_go_on_for_ever(node)) {
        return hurry(node, options);
    }
    std::vector<std::pair<std::int64_t, const Move*>> open;
    for (const Move& move : options) {
        if (move.ending) {
            continue;
        }
        const auto [position, mover, guarantee] = after(node, move);
        if (guarantee.within(dispatcher_.known_range(rules_, position, mover)) >= guarantee.least) {
            return &move;
        }
        open.emplace_back(0, &move);
    }
    // A move that leaves few replies needs few facts, and is often a good one.
    for (auto& [replies, move] : open) {
        const auto moves_of = [&, own = move](Player mover) {
            return static_cast<std::int64_t>(
                MoveCount(rules_, own->parts.front(), mover, budget_).count);
        };
        replies = 2 * moves_of(after(node, *move).mover) -
                  (rules_.traits().partizan ? moves_of(node.mover) : 0);
    }
    std::ranges::stable_sort(open, {}, &std::pair<std::int64_t, const Move*>::first);
    for (const auto& [replies, move] : open) {
        const auto [position, mover, guarantee] = after(node, *move);
        if (dispatcher_.secures(parts_of(position), mover, guarantee)) {
            return move;
        }
    }
    return nullptr;
}

const Move* BoundWalk::hurry(const Node& node, const OptionList& options) {
    const Score& least = node.guarantee.least;
    std::vector<Word> fastest;
    if (!rules_.traits().scoring && !least.finite()) {
        const State state{
            mapped(parts_of(node.position),
                   [](const Part& part) { return part.rules->literal_of(part.position); }),
            node.mover};
        const Play play = search_.fastest_play(state).value();
        std::vector<Part> parts = parts_of(node.position);
        Rules& own = *parts[play.part].rules;
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(play.part));
        for (const Literal& part : play.into) {
            parts.push_back({&own, own.restored(part)});
        }
        fastest = is_sum_ ? dispatcher_.sum_rules().whole_of(parts).position : parts.at(0).position;
    }
    const auto found = std::ranges::find_if(options, [&](const Move& move) {
        return !move.ending &&
               (fastest.empty() ? dispatcher_.cyclic_scores_of(rules_).is_first_to_get(
                                      node.position, node.mover, move, least)
                                : std::ranges::equal(move.parts.front(), fastest));
    });
    return found != options.end() ? &*found : nullptr;
}

}  // namespace bouton
