#include "bouton/rules/game/rule_set.hpp"

#include <fmt/core.h>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/program/inspection.hpp"
#include "bouton/rules/program/position_words.hpp"

namespace bouton::rules {

namespace {

std::optional<Literal> as_literal(const Value& position) {
    try {
        return literal_of(freeze(position));
    } catch (const Fault&) {
        return std::nullopt;
    }
}

}  // namespace

/// One expansion in bytecode.
class RuleSet::Expansion final : public PauseListener {
public:
    Expansion(RuleSet& rules, Listener& listener, bool may_go_native)
        : rules_(rules),
          program_(rules.program_),
          listener_(listener),
          may_go_native_(may_go_native),
          parts_(&program_.heap()) {}

    /// Gives up part of the way if it is long and native code has become ready, or if the
    /// rules turn out to keep state.
    Listing run(const Value& position, Player mover) {
        const Machine::PauseHook hook(program_.machine(), this);
        try {
            return list(position, mover) ? Listing::finished : Listing::stopped;
        } catch (Fault& fault) {
            rules_.report(fault, position);
        } catch (const CutShort& cut) {
            return cut.listing;
        } catch (const LastingChange&) {
            return Listing::gave_up;
        }
    }

private:
    struct CutShort {
        Listing listing;
    };

    /// The moves so far may settle the question, however long the next one takes to find.
    void pause() override {
        if (++pauses_ > 1 && !listener_.settle()) {
            throw CutShort{Listing::stopped};
        }
        if (program_.keeps_state() != is_checked_) {
            throw CutShort{Listing::gave_up};
        }
        if (pauses_ > 1 && may_go_native_ && rules_.native_.is_ready()) {
            throw CutShort{Listing::gave_up};
        }
    }

    bool list(const Value& position, Player mover) {
        Machine& machine = program_.machine();
        const Value options = program_.options(mover, position);
        is_checked_ = program_.keeps_state();
        if (!is_true(options)) {
            return true;
        }
        const bool is_one_position = options.is(Type::tuple) && position.is(Type::tuple) &&
                                     items_of(options)[0].is_number() &&
                                     program_.fields().size() > 1;
        if (!is_iterable(options) || is_one_position || options.is(Type::text)) {
            fault(fmt::format(
                "this returns {}, which is no list of moves. Write 'yield' for 'return'.",
                abridged(represent(options))));
        }
        return for_each_item(machine, options, [&](const Value& option) {
            const bool goes_on = hear(option);
            if (goes_on && program_.keeps_state() != is_checked_) {
                throw CutShort{Listing::gave_up};
            }
            return goes_on;
        });
    }

    bool hear(const Value& option) {
        Move move;
        Integer points;
        const bool scored = option.is_between(Type::score, Type::again);
        if (scored) {
            points = integer_of(items_of(option)[0]);
            move = {.points = Points::of(points), .again = option.is(Type::again)};
        }
        const Value& next = scored ? items_of(option)[1] : option;
        if (next.is(Type::end)) {
            move.ending = outcome_of_sign(next.word());
        } else if (!next.is(Type::split)) {
            const Key key = rules_.codec_.key_of(rules_.representative(next));
            move.parts = {&key, 1};
            return scored ? listener_.hear(move) : listener_.hear(key);
        } else if (!program_.traits().splits) {
            fault(program_.traits().scoring
                      ? "a game for points cannot split(), since a player may answer in another "
                        "part. Keep the parts in one position."
                      : "a game with result() cannot split(), since a sum has no one result. Keep "
                        "the parts in one position.");
        } else {
            parts_.clear();
            add_parts(next, 0);
            move.parts = parts_;
        }
        return listener_.hear(move);
    }

    void add_parts(const Value& sum, int depth) {
        for (const Value& part : items_of(sum)) {
            program_.heap().budget().tick();
            if (part.is(Type::split)) {
                add_parts(part, deeper(depth));
            } else {
                parts_.push_back(rules_.codec_.key_of(rules_.representative(part)));
            }
        }
    }

    RuleSet& rules_;
    Program& program_;
    Listener& listener_;
    bool may_go_native_;
    bool is_checked_ = false;  // the moves were listed whole, by a PurityCheck
    std::uint64_t pauses_ = 0;
    std::pmr::vector<Key> parts_;
};

RuleSet::RuleSet(Program& program, Native mode, std::unique_ptr<Compilation>& compilation)
    : program_(program),
      codec_(program.heap(),
             {.has_fields = program.fields().size() != 1,
              .strict = tells_bools_from_numbers(program.file())},
             program.traits().partizan ? 63 : 64),
      native_(program, codec_, mode, compilation) {}

bool RuleSet::expand(Key position, Player mover, Listener& listener) {
    codec_.review();
    for (bool tried = false;;) {
        if (!tried && native_.is_ready()) {
            tried = true;
            if (const Listing listing = native_.expand(position, mover, listener);
                listing != Listing::gave_up) {
                return listing == Listing::finished;
            }
        }
        ++bytecode_expansions_;
        if (const Listing listing =
                Expansion(*this, listener, !tried).run(codec_.position_of(position), mover);
            listing != Listing::gave_up) {
            return listing == Listing::finished;
        }
    }
}

Score RuleSet::result(Key position, Player mover) {
    std::optional<Score> score = native_.is_ready() ? native_.result(position) : std::nullopt;
    if (!score) {
        const Value fields = codec_.position_of(position);
        const Machine::PauseHook hook(program_.machine(), nullptr);
        try {
            const Value value = program_.result_of(fields);
            if (!value.is(Type::end) && !(value.is_number() && traits().scoring)) {
                fault(fmt::format(
                    "result() has to give WIN, LOSS or DRAW{}, not {}.{}",
                    traits().scoring ? ", or points" : "", abridged(represent(value)),
                    value.is(Type::integer) ? " For a game of points, add SCORING = True." : ""));
            }
            score = value.is(Type::end) ? Score(outcome_of_sign(value.word()))
                                        : Score(integer_of(value));
        } catch (Fault& fault) {
            report(fault, fields);
        }
    }
    return traits().partizan && mover == Player::right ? -*score : *score;
}

Value RuleSet::representative(const Value& position) {
    Value frozen = position.is_word() ? position : freeze(position);
    require_fields(program_, frozen);
    if (program_.canonical().is(Type::function)) {
        const Machine::PauseHook hook(program_.machine(), nullptr);
        frozen = freeze(program_.canonical_of(frozen));
        require_fields(program_, frozen);
    }
    return frozen;
}

Value RuleSet::representative_of_start(const Value& position) {
    try {
        return representative(position);
    } catch (Fault& fault) {
        report(fault, position);
    }
}

bool RuleSet::expect(std::span<const State> states) {
    std::vector<Value> representatives;
    for (const State& state : states) {
        for (const Literal& part : state.parts) {
            representatives.push_back(representative_of_start(value_of(program_.heap(), part)));
        }
    }
    return codec_.expect(representatives);
}

Key RuleSet::key_of(const Literal& position) {
    return codec_.key_of(representative_of_start(value_of(program_.heap(), position)));
}

Literal RuleSet::literal_of(Key position) {
    return rules::literal_of(codec_.position_of(position));
}

void RuleSet::report(Fault& fault, const Value& position) {
    fault.place = fault.place.line == 0 ? program_.machine().last_exit() : fault.place;
    std::string fields;
    for (std::size_t i = 0; i < program_.fields().size(); ++i) {
        const Value& field = program_.fields().size() == 1 ? position : items_of(position)[i];
        fields += fmt::format("{}{} = {}", i == 0 ? "" : ", ", program_.fields()[i],
                              abridged(represent(field)));
    }
    program_.report(fault, fields.empty() ? "" : "in the position " + fields, as_literal(position));
}

}  // namespace bouton::rules
