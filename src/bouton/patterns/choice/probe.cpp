#include "bouton/patterns/choice/probe.hpp"

#include <set>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/space.hpp"

namespace bouton::choosing {

namespace {

constexpr std::int64_t polls_to_open = 5000;
constexpr std::int64_t polls_to_look = 30;
constexpr std::size_t most_moves_seen = 300;
constexpr std::size_t most_explored = 120;

}  // namespace

Probe::Probe(Family& family, Settings settings, bool as_fields, Meter& meter)
    : family_(family), as_fields_(as_fields), meter_(meter) {
    open(std::move(settings));
}

bool Probe::open(Settings settings) {
    settings_ = std::move(settings);
    game_ = nullptr;
    return meter_.run(polls_to_open, [&] { game_ = &family_.with(settings_); }) ==
           Meter::End::finished;
}

std::optional<Sight> Probe::look(const Words& words) {
    Sight sight;
    const auto list_moves = [&] {
        const auto typed = mapped(words, [](const Literal& word) { return to_string(word); });
        State state{.parts = as_fields_ ? game_->read_fields(typed) : game_->read_position(typed)};
        for (const Player mover : {Player::left, Player::right}) {
            state.mover = mover;
            for (Play& play : game_->plays(state, most_moves_seen)) {
                ++sight.moves;
                sight.going_on += play.ending ? 0U : 1U;
                for (Literal& part : play.into) {
                    sight.next.push_back(words.size() == 1 ? Words{std::move(part)}
                                                           : std::move(part.items));
                }
            }
            if (!game_->traits().partizan) {
                break;
            }
        }
    };
    if (game_ == nullptr || patience_ == 0) {
        return std::nullopt;
    }
    const Meter::End end = meter_.run(polls_to_look, list_moves);
    ran_out_ = end == Meter::End::spent;
    patience_ -= ran_out_ ? 1 : 0;
    return end == Meter::End::finished ? std::optional(std::move(sight)) : std::nullopt;
}

// Each position hands on only a few of its options, so that the walk goes deep as well as wide.
void Probe::explore(std::vector<Words> starts,
                    const std::function<void(const Words&, const Sight&)>& visit) {
    std::set<std::string> seen;
    for (std::size_t i = 0; i < starts.size() && seen.size() < most_explored; ++i) {
        const std::optional<Sight> sight =
            seen.insert(text_of_case(starts[i])).second ? look(starts[i]) : std::nullopt;
        if (!sight) {
            continue;
        }
        visit(starts[i], *sight);
        if (const std::vector<Words>& next = sight->next; !next.empty()) {
            starts.insert(starts.end(), {next.front(), next[next.size() / 2], next.back()});
        }
    }
}

}  // namespace bouton::choosing
