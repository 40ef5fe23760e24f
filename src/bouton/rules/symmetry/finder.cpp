#include "bouton/rules/symmetry/finder.hpp"

#include <fmt/format.h>

#include <random>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/program/overrides.hpp"
#include "bouton/rules/program/position_words.hpp"
#include "bouton/rules/symmetry/candidates.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t most_positions = 2000;
constexpr std::size_t most_games = 500;
constexpr std::size_t longest_game = 200;
constexpr std::size_t most_moves = 100'000;  // of all the positions
/// A candidate that changes a smaller share of the positions may have passed by luck.
constexpr std::size_t least_share = 16;
/// A wrong candidate makes positions that the rules were not written for, and they may loop there.
constexpr std::int64_t most_steps = 1 << 24;

struct Option {
    std::string label;  // all but the positions that it leaves
    bool again = false;
    std::vector<Literal> parts{};
};

struct Sample {
    Literal position;
    Player mover;
    std::vector<Option> options;
};

class Finder {
public:
    explicit Finder(Program& program)
        : program_(program), budget_(program.heap().budget()), machine_(budget_, nullptr) {}

    void play_from(const State& start) {
        std::mt19937_64 random;  // NOLINT(*-msc32-c,*-msc51-cpp): the same on every run
        std::set<std::pair<std::string, Player>> seen;
        std::size_t moves = 0;
        for (std::size_t game = 0; game < most_games && samples_.size() < most_positions; ++game) {
            std::vector<Literal> parts = start.parts;
            Player mover = start.mover;
            for (std::size_t ply = 0; ply < longest_game && !parts.empty() && moves < most_moves;
                 ++ply) {
                const Literal position = parts[random() % parts.size()];
                std::vector<Option> options = options_of(position, mover);
                if (seen.emplace(to_string(position), mover).second) {
                    samples_.push_back({position, mover, options});
                    moves += options.size();
                }
                std::erase_if(options, [](const Option& option) { return option.parts.empty(); });
                const Option next = options.empty() ? Option() : options[random() % options.size()];
                parts = next.parts;
                mover = next.again || !program_.traits().partizan ? mover : opponent(mover);
            }
        }
    }

    std::size_t positions() const { return samples_.size(); }

    std::string best() {
        // A helper must not replace a function of the rules.
        std::size_t marks = 0;
        walk(program_.file(), [&](const Node& node) {
            for (const std::string_view helper : {"flip_rows", "flip_columns", "transpose"}) {
                if (node.name.starts_with(helper)) {
                    marks = std::max(marks, node.name.size() - helper.size() + 1);
                }
            }
        });
        const std::string suffix(marks, '_');
        std::string best;
        std::size_t most_changed = samples_.size() / least_share;
        for (const Candidates& candidates :
             candidates_for(program_.fields(), mapped(samples_, &Sample::position), suffix)) {
            for (const std::string& code : candidates) {
                if (const std::size_t changed = changes_by(code); changed > most_changed) {
                    most_changed = changed;
                    best = code;
                    break;
                }
            }
        }
        return best;
    }

private:
    static void add_parts(const Value& next, std::vector<Literal>& parts) {
        if (next.is(Type::split)) {
            std::ranges::for_each(items_of(next),
                                  [&](const Value& part) { add_parts(part, parts); });
        } else {
            parts.push_back(literal_of(freeze(next)));
        }
    }

    /// A position with no move has one option, which holds its result.
    std::vector<Option> options_of(const Literal& position, Player mover) {
        const Value fields = value_of(program_.heap(), position);
        require_fields(program_, fields);
        std::vector<Option> options;
        const auto add = [&](const Value& move) {
            const bool scored = move.is_between(Type::score, Type::again);
            const Value& next = scored ? items_of(move)[1] : move;
            Option& option =
                options.emplace_back(Option{.label = scored ? represent(items_of(move)[0]) : "0",
                                            .again = move.is(Type::again)});
            if (next.is(Type::end)) {
                option.label += represent(next);
            } else {
                add_parts(next, option.parts);
            }
            if (options.size() > most_moves) {
                throw Unanswerable(
                    tr("a position has over {} moves, which is too many to look for a symmetry.",
                       most_moves));
            }
            return true;
        };
        try {
            if (const Value moves = program_.options(mover, fields); is_true(moves)) {
                for_each_item(program_.machine(), moves, add);
            }
        } catch (const LastingChange&) {
            return options_of(position, mover);
        }
        if (options.empty() && program_.traits().results) {
            options.push_back({.label = fmt::format("result {}", represent(program_.answer(
                                                                     Query::result, fields)))});
        }
        return options;
    }

    /// How many of the positions it changes, or 0 if it fails on any.
    std::size_t changes_by(const std::string& code) {
        const Source source(tr("a symmetry"), code);
        const Node& file = machine_.load(source);
        machine_.run(file);
        canonical_ = machine_.global(
            **std::ranges::find(file.scope->variables, "canonical", &Variable::name));
        std::size_t changed = 0;
        try {
            for (const Sample& sample : samples_) {
                const Literal image = image_of(sample.position);
                if (image == sample.position) {
                    continue;
                }
                std::vector<Option> options;
                if (!budget_.ration(most_steps,
                                    [&] { options = options_of(image, sample.mover); }) ||
                    images_of(options) != images_of(sample.options)) {
                    return 0;
                }
                ++changed;
            }
        } catch (const Fault&) {
            return 0;
        }
        return changed;
    }

    Literal image_of(const Literal& position) {
        const Value fields = value_of(machine_.heap(), position);
        return literal_of(freeze(machine_.call(
            canonical_, {.values = program_.fields().size() == 1
                                       ? std::span(&fields, 1)
                                       : std::span<const Value>(items_of(fields).span())})));
    }

    std::set<std::string> images_of(const std::vector<Option>& options) {
        std::set<std::string> images;
        for (const Option& option : options) {
            std::vector<std::string> parts = mapped(
                option.parts, [&](const Literal& part) { return to_string(image_of(part)); });
            std::ranges::sort(parts);
            images.insert(
                fmt::format("{} {} {}", option.label, option.again, fmt::join(parts, " ")));
        }
        return images;
    }

    Program& program_;
    Budget& budget_;
    Machine machine_;  // runs the candidates
    Value canonical_;
    std::vector<Sample> samples_;
};

/// The code holds sizes as plain numbers, so it has to refuse other parameters.
std::string guard_of(const Program& program) {
    std::vector<std::string> conditions;
    for (const std::string& name : parameter_names(program.file())) {
        if (const Value value = program.global(name);
            value.is(Type::integer) && value.is_word() && std::abs(value.word()) < 100) {
            conditions.push_back(fmt::format("{} == {}", name, value.word()));
        }
    }
    return conditions.empty()
               ? ""
               : fmt::format("assert {}, \"canonical() was found for other parameters.\"\n\n\n",
                             fmt::join(conditions, " and "));
}

}  // namespace

std::string find_symmetry(Program& program, const State& start) {
    Finder finder(program);
    try {
        finder.play_from(start);
    } catch (const Fault& fault) {
        program.report(fault, tr("in a random game"));
    }
    const std::string code = finder.positions() == 0 ? "" : finder.best();
    const std::string positions = counted(finder.positions(), "position");
    if (code.empty()) {
        return fmt::format("# No symmetry was found in {} of random games.", positions);
    }
    return fmt::format(
        "# This symmetry held in {} of random games. That is no proof, so check it\n# against the "
        "rules: a wrong canonical() gives wrong answers. If a long search\n# gets slower with it, "
        "have it return the position itself after the first few moves.\n{}{}",
        positions, guard_of(program), code);
}

}  // namespace bouton::rules
