#include "bouton/rules/game/file_display.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/game/grids.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/program/position_words.hpp"

namespace bouton::rules {

namespace {

/// Later moves go without their names.
constexpr std::size_t most_named = 10'001;
constexpr std::size_t moves_that_show_heaps = 50;

void add_parts(const Value& option, std::vector<Literal>& parts, int depth) {
    if (!option.is(Type::split)) {
        parts.push_back(literal_of(freeze(option)));
        return;
    }
    for (const Value& part : items_of(option)) {
        add_parts(part, parts, deeper(depth));
    }
}

Play play_of(const Value& option) {
    Play play{.again = option.is(Type::again)};
    const bool is_scored = option.is_between(Type::score, Type::again);
    if (is_scored) {
        play.points = integer_of(items_of(option)[0]);
    }
    const Value& next = is_scored ? items_of(option)[1] : option;
    if (next.is(Type::end)) {
        play.ending = outcome_of_sign(next.word());
    } else {
        add_parts(next, play.into, 0);
    }
    return play;
}

std::string destination_of(const Play& play) {
    std::vector<std::string> parts =
        mapped(play.into, [](const auto& one) { return to_string(one); });
    std::ranges::sort(parts);
    return play.ending ? std::string(name_of(*play.ending)) : joined(parts, " ");
}

std::string key_of(const Play& play) {
    return fmt::format("{} {} {}", play.points.to_string(), play.again, destination_of(play));
}

/// Empty unless it is a count, or a tuple of them.
std::optional<std::vector<Integer>> counts_in(const Literal& position) {
    const std::vector<Literal> all =
        position.is_sequence() ? position.items : std::vector{position};
    const bool are_counts = std::ranges::all_of(all, [](const Literal& one) {
        return one.kind == Literal::Kind::integer && one.number >= 0;
    });
    return are_counts ? std::optional(mapped(all, &Literal::number)) : std::nullopt;
}

}  // namespace

Program& FileDisplay::copy() {
    if (!copy_) {
        try {
            copy_
                .emplace(original_.source(), nullptr, original_.heap().budget(),
                         original_.machine().host(), Machine::MoveNames::kept)
                .run(original_.settings(), original_.traits().misere);
        } catch (...) {
            copy_.reset();
            throw;
        }
    }
    return *copy_;
}

template <class Work>
auto FileDisplay::at(const Literal& part, Work work) {
    Program& program = copy();
    while (true) {
        try {
            const Value position = value_of(program.heap(), part);
            require_fields(program, position);
            return work(program, position);
        } catch (const LastingChange&) {  // NOLINT(bugprone-empty-catch): it is thrown only once
        } catch (Fault& fault) {
            fault.place = fault.place.line == 0 ? program.machine().last_exit() : fault.place;
            program.report(fault, tr("in the position {}", abridged(to_string(part))), part);
        }
    }
}

Literal FileDisplay::representative(const Literal& part) {
    if (!original_.canonical().is(Type::function)) {
        return part;
    }
    return at(part, [](Program& program, const Value& position) {
        return literal_of(freeze(program.canonical_of(position)));
    });
}

std::vector<FileDisplay::Written> FileDisplay::list(const Literal& part, Player mover,
                                                    std::size_t most) {
    return at(part, [&](Program& program, const Value& position) {
        std::vector<Written> moves;
        std::map<std::string, std::deque<std::string>> names;
        const Machine::NameHook hook(program.machine(), [&](const Value& name, const Value& to) {
            names[destination_of(play_of(to))].push_back(printable(abridged(display(name))));
        });
        const Value options = program.options(mover, position);
        if (is_true(options)) {
            for_each_item(program.machine(), options, [&](const Value& option) {
                Written& move = moves.emplace_back(play_of(option));
                if (auto& own = names[destination_of(move.play)]; !own.empty()) {
                    move.name = std::move(own.front());
                    own.pop_front();
                }
                return moves.size() < most;
            });
        }
        return moves;
    });
}

std::vector<Play> FileDisplay::plays(const Literal& part, Player mover, std::size_t most) {
    for (std::size_t wanted = most;; wanted *= 2) {
        std::vector<Written> moves = list(part, mover, wanted);
        std::vector<Play> plays;
        std::set<std::string> seen;
        for (Written& move : moves) {
            if (plays.size() < most && seen.insert(key_of(move.play)).second) {
                plays.push_back(std::move(move.play));
            }
        }
        if (plays.size() == most || moves.size() < wanted) {
            return plays;
        }
    }
}

FileDisplay::Matches FileDisplay::matches(const State& state, const Play& play) {
    if (const std::pair asked(state.parts[play.part], state.mover); listed_for_ != asked) {
        listed_for_.reset();
        by_option_ = {};
        listed_ = list(asked.first, asked.second, most_named);
        for (const Written& move : listed_) {
            Play solved = move.play;
            solved.into = mapped(solved.into, [&](const auto& one) { return representative(one); });
            by_option_[0][key_of(move.play)].push_back(&move);
            by_option_[1][key_of(solved)].push_back(&move);
        }
        listed_for_ = asked;
    }
    for (const auto& moves : by_option_) {
        if (const auto found = moves.find(key_of(play)); found != moves.end()) {
            return found->second;
        }
    }
    return {};
}

Play FileDisplay::as_written(const State& state, const Play& play) {
    const Matches found =
        original_.canonical().is(Type::function) ? matches(state, play) : Matches();
    Play written = found.empty() ? play : found[0]->play;
    written.part = play.part;
    return written;
}

std::vector<std::string> FileDisplay::names(const State& state, const Play& play) {
    std::vector<std::string> names;
    for (const Written* const move : original_.names_moves() ? matches(state, play) : Matches()) {
        if (!move->name.empty() && std::ranges::count(names, move->name) == 0) {
            names.push_back(move->name);
        }
    }
    return names;
}

std::optional<Diagram> FileDisplay::picture(const Literal& part) {
    if (!original_.picture().is(Type::function)) {
        return std::nullopt;
    }
    return at(part, [&](Program& program, const Value& position) {
        const Value rows = program.picture_of(position);
        std::optional<Diagram> diagram = diagram_of_rows(literal_of(freeze(rows)));
        if (!diagram && is_true(rows)) {
            fault(
                tr("show_position() has to give a list of up to 64 rows, each a string or "
                   "a list of up "
                   "to 64 cells, and not {}.",
                   abridged(represent(rows))));
        }
        if (diagram) {
            diagram->text = to_string(part);
        }
        return diagram;
    });
}

std::optional<Diagram> FileDisplay::board(const Literal& part) {
    return original_.picture().is(Type::function) ? picture(part)
           : original_.fields().size() == 1       ? diagram_of_position(part)
                                                  : std::nullopt;
}

/// Numbers are heaps if each move takes from one. Those that start() makes of nothing are seldom.
bool FileDisplay::are_heaps(const Literal& part) {
    const std::optional<std::vector<Integer>> counts = counts_in(part);
    const Value& start = original_.start();
    if (!counts || counts->empty() ||
        (start.is(Type::function) && definition_of(start).kids.empty())) {
        return false;
    }
    const auto is_smaller = [&](const Literal& next) {
        const std::optional<std::vector<Integer>> own = counts_in(next);
        return own && own->size() == counts->size() &&
               !std::ranges::equal(*own, *counts, std::greater_equal());
    };
    return std::ranges::all_of(both_players, [&](Player mover) {
        return std::ranges::all_of(list(part, mover, moves_that_show_heaps), [&](const auto& move) {
            return std::ranges::all_of(move.play.into, is_smaller);
        });
    });
}

Figure FileDisplay::figure(const Literal& part) {
    if (std::optional<Diagram> diagram = board(part)) {
        return {.shape = Figure::Shape::board, .board = std::move(diagram)};
    }
    if (!are_heaps(part)) {
        return {};
    }
    const bool is_row = original_.traits().splits && !part.is_sequence();
    return {
        .shape = is_row ? Figure::Shape::pins : Figure::Shape::heaps,
        .data = part,
        .labels = original_.fields().size() > 1 ? original_.fields() : std::vector<std::string>()};
}

}  // namespace bouton::rules
