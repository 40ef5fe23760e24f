#include "bouton/rules/game/file_rules.hpp"

#include <fmt/format.h>

#include "bouton/base/digest.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/game/move_count.hpp"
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

Score score_in(const Reply& reply, std::size_t first) {
    return reply.words[first] != 0 ? Score(outcome_of_sign(reply.words[first]))
                                   : Score(Integer(reply.words[first + 1]));
}

/// `demand` is the start of the message for a value that is no score.
Score score_of(const Value& value, bool scoring, std::string_view demand) {
    if (!value.is(Type::end) && !(value.is_number() && scoring)) {
        fault(tr("{} WIN, LOSS or DRAW{}, not {}.{}", demand, scoring ? tr(", or points") : "",
                 abridged(represent(value)),
                 value.is(Type::integer) ? tr(" For a game of points, add SCORING = True.") : ""));
    }
    return value.is(Type::end) ? Score(outcome_of_sign(value.word())) : Score(integer_of(value));
}

ScoreRange range_of(const Value& pair, bool scoring) {
    if ((!pair.is(Type::tuple) && !pair.is(Type::list)) || items_of(pair).size() != 2) {
        fault(tr("hint_bounds() has to give a pair, the least and the most, not {}.",
                 abridged(represent(pair))));
    }
    const std::string_view demand = tr("each bound of hint_bounds() has to be");
    ScoreRange range{.least = score_of(items_of(pair)[0], scoring, demand),
                     .most = score_of(items_of(pair)[1], scoring, demand)};
    if (range.least > range.most) {
        fault(tr("hint_bounds() gives {}, but the least has to come first.",
                 abridged(represent(pair))));
    }
    return range;
}

std::int64_t rank_of_hint(const Value& order) {
    if (!order.is_number()) {
        fault(tr("hint_order() has to give an integer, not {}.", abridged(represent(order))));
    }
    return std::clamp<Integer>(integer_of(order), INT64_MIN, INT64_MAX).small();
}

}  // namespace

/// One expansion in bytecode.
class FileRules::Expansion final : public PauseListener {
public:
    Expansion(FileRules& rules, Moves& out, bool may_go_native)
        : rules_(rules),
          program_(rules.program_),
          out_(out),
          may_go_native_(may_go_native),
          parts_(&program_.heap()) {}

    /// Gives up part of the way if it is long and native code has become ready, or if the
    /// rules turn out to keep state.
    Listing run(const Value& position, Player mover) {
        const Machine::PauseHook hook(program_.machine(), this);
        try {
            list(position, mover);
            return Listing::finished;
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
        if (++pauses_ > 1 && !out_.flush()) {
            throw CutShort{Listing::finished};
        }
        if (program_.keeps_state() != is_checked_) {
            throw CutShort{Listing::gave_up};
        }
        if (pauses_ > 1 && may_go_native_ && rules_.native_.is_ready()) {
            throw CutShort{Listing::gave_up};
        }
    }

    void list(const Value& position, Player mover) {
        Machine& machine = program_.machine();
        const Value options = program_.options(mover, position);
        is_checked_ = program_.keeps_state();
        if (!is_true(options)) {
            return;
        }
        const bool is_one_position = options.is(Type::tuple) && position.is(Type::tuple) &&
                                     items_of(options)[0].is_number() &&
                                     program_.fields().size() > 1;
        if (!is_iterable(options) || is_one_position || options.is(Type::text)) {
            fault(tr("this returns {}, which is no list of moves. Write 'yield' for 'return'.",
                     abridged(represent(options))));
        }
        for_each_item(machine, options, [&](const Value& option) {
            const bool goes_on = add_option(option);
            if (goes_on && program_.keeps_state() != is_checked_) {
                throw CutShort{Listing::gave_up};
            }
            return goes_on;
        });
    }

    bool add_option(const Value& option) {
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
            const Position words = rules_.codec_.words_of(rules_.representative(next));
            if (scored) {
                out_.award(move.points, move.again);
            }
            return out_.add(words);
        } else if (!program_.traits().splits) {
            fault(
                program_.traits().scoring
                    ? tr("a game for points cannot split(), since a player may answer in another "
                         "part. Keep the parts in one position.")
                    : tr("a game with result() cannot split(), since a sum has no one result. Keep "
                         "the parts in one position."));
        } else {
            parts_.clear();
            add_parts(next, 0);
            move.parts = {parts_};
        }
        return out_.add(move);
    }

    void add_parts(const Value& sum, int depth) {
        for (const Value& part : items_of(sum)) {
            program_.heap().budget().tick();
            if (part.is(Type::split)) {
                add_parts(part, deeper(depth));
            } else {
                append_position(parts_, rules_.codec_.words_of(rules_.representative(part)));
            }
        }
    }

    FileRules& rules_;
    Program& program_;
    Moves& out_;
    bool may_go_native_;
    bool is_checked_ = false;  // the moves were listed whole, by a PurityCheck
    std::uint64_t pauses_ = 0;
    Words parts_;
};

/// It loads its copy when it is first asked, which is on its own thread.
class FileRules::Helper final : public Rules {
public:
    Helper(const FileRules& leader, const NativeTier::Code& code, Budget& budget)
        : Rules(leader.traits()),
          original_(leader.program_),
          packing_(leader.codec_.packing()),
          code_(code),
          budget_(budget) {}

    void moves(Position position, Player mover, Moves& out) override {
        own().moves(position, mover, out);
    }
    Score result(Position position, Player mover) override { return own().result(position, mover); }
    bool wins_at_once(Position position, Player mover) override {
        return own().wins_at_once(position, mover);
    }
    std::int64_t order_hint(Position position) override { return own().order_hint(position); }
    ScoreRange bounds_hint(Position position, Player mover) override {
        return own().bounds_hint(position, mover);
    }
    Literal literal_of(Position position) override { return own().literal_of(position); }

private:
    FileRules& own() {
        if (!rules_) [[unlikely]] {
            load();
        }
        if (program_->keeps_state()) {
            throw Interrupted();  // only the leader's calls are checked against each other
        }
        return *rules_;
    }

    [[gnu::noinline]] void load() {
        program_.emplace(original_.source(), nullptr, budget_)
            .run(original_.settings(), traits().misere);
        rules_.reset(new FileRules(*program_, packing_, code_));
    }

    const Program& original_;
    std::shared_ptr<const Packing> packing_;
    NativeTier::Code code_;
    Budget& budget_;
    std::optional<Program> program_;
    std::unique_ptr<FileRules> rules_;
};

FileRules::FileRules(Program& program, Native mode, std::unique_ptr<Compilation>& compilation)
    : Rules(program.traits()),
      program_(program),
      codec_(program.heap(), SchemaRules{.has_fields = program.fields().size() != 1,
                                         .strict = tells_bools_from_numbers(program.file())}),
      native_(program, codec_, mode, compilation) {}

FileRules::FileRules(Program& program, std::shared_ptr<const Packing> packing,
                     const NativeTier::Code& code)
    : Rules(program.traits()),
      program_(program),
      codec_(program.heap(), std::move(packing)),
      native_(program, codec_, code) {}

std::shared_ptr<Rules> FileRules::for_thread(Budget& budget) {
    const std::optional<NativeTier::Code> code = native_.code();
    if (!code || program_.keeps_state() || !budget.has_room(4 * bytes_when_loaded_) ||
        mentions(program_.file(), {"print", "_host"})) {
        return nullptr;
    }
    return std::make_shared<Helper>(*this, *code, budget);
}

void FileRules::moves(Position position, Player mover, Moves& out) {
    codec_.review(position);
    const bool is_native = native_.is_ready();
    if (!is_native || native_.expand(position, mover, out) == Listing::gave_up) {
        interpret(position, mover, out, !is_native);
    }
}

[[gnu::noinline]] void FileRules::interpret(Position position, Player mover, Moves& out,
                                            bool may_go_native) {
    for (Listing listing = Listing::gave_up; listing == Listing::gave_up;) {
        ++bytecode_expansions_;
        listing = Expansion(*this, out, may_go_native).run(codec_.value_of(position), mover);
        if (listing == Listing::gave_up && may_go_native && native_.is_ready()) {
            may_go_native = false;
            listing = native_.expand(position, mover, out);
        }
    }
}

template <class Read>
[[gnu::noinline]] auto FileRules::interpret(Query query, Position position, Read read) {
    const Value fields = codec_.value_of(position);
    const Machine::PauseHook hook(program_.machine(), nullptr);
    try {
        return read(program_.answer(query, fields));
    } catch (Fault& fault) {
        report(fault, fields);
    }
}

Score FileRules::result(Position position, Player mover) {
    if (!traits().results) {
        return Rules::result(position, mover);
    }
    Reply reply;
    const Score score =
        native_.is_ready() && native_.ask(Job::result, position, reply)
            ? score_in(reply, 0)
            : interpret(Query::result, position, [&](const Value& value) {
                  return score_of(value, traits().scoring, tr("result() has to give"));
              });
    return traits().has_two_rules() && mover == Player::right ? -score : score;
}

/// Every tier says the same, so that the search does not depend on how soon code is compiled.
bool FileRules::wins_at_once(Position position, Player mover) {
    Reply reply;
    return native_.is_ready() && native_.ask_for_win(position, mover, reply)
               ? reply.words[0] != 0
               : MoveCount(*this, position, mover, program_.heap().budget()).wins_at_once;
}

std::int64_t FileRules::order_hint(Position position) {
    Reply reply;
    return native_.is_ready() && native_.ask(Job::order, position, reply)
               ? reply.words[0]
               : interpret(Query::hint_order, position, rank_of_hint);
}

ScoreRange FileRules::bounds_hint(Position position, Player mover) {
    Reply reply;
    const auto& words = reply.words;
    const bool is_native = native_.is_ready() && native_.ask(Job::bounds, position, reply) &&
                           std::tie(words[0], words[1]) <= std::tie(words[2], words[3]);
    ScoreRange range = is_native ? ScoreRange{score_in(reply, 0), score_in(reply, 2)}
                                 : interpret(Query::hint_bounds, position, [&](const Value& pair) {
                                       return range_of(pair, traits().scoring);
                                   });
    if (traits().has_two_rules() && mover == Player::right) {
        range = {.least = -range.most, .most = -range.least};
    }
    return range;
}

std::string FileRules::advice() const {
    return program_.canonical().is(Type::function)
               ? ""
               : tr("If the game has a symmetry, --print symmetry writes a canonical() for it.");
}

std::vector<Word> FileRules::restored(const Literal& saved) {
    const Position words = codec_.words_of(freeze(value_of(program_.heap(), saved)));
    return {words.begin(), words.end()};
}

std::string FileRules::origin() const {
    std::string all(program_.source().text());
    for (const auto& [name, value] : program_.given_parameters()) {
        all += fmt::format("\n{} = {}", name, value);
    }
    return digest_of(all);
}

Value FileRules::representative(const Value& position) {
    Value frozen = position.is_word() ? position : freeze(position);
    require_fields(program_, frozen);
    if (program_.canonical().is(Type::function)) {
        const Machine::PauseHook hook(program_.machine(), nullptr);
        frozen = freeze(program_.canonical_of(frozen));
        require_fields(program_, frozen);
    }
    return frozen;
}

Value FileRules::representative_of_start(const Literal& start) {
    const Value position = value_of(program_.heap(), start);
    try {
        return representative(position);
    } catch (Fault& fault) {
        report(fault, position);
    }
}

bool FileRules::expect(std::span<const State> states) {
    std::vector<Value> representatives;
    for (const State& state : states) {
        for (const Literal& part : state.parts) {
            representatives.push_back(representative_of_start(part));
        }
    }
    return codec_.expect(representatives);
}

Part FileRules::part_of(const Literal& position) {
    const Position words = codec_.words_of(representative_of_start(position));
    return {this, {words.begin(), words.end()}};
}

std::vector<Statistic> FileRules::statistics() const {
    std::vector<Statistic> list = native_.statistics();
    list.insert(list.begin() + 1, {"bytecode-expansions", std::to_string(bytecode_expansions_)});
    const Box& box = codec_.packing()->box;
    list.push_back({"key-bits", box.width() == 0 ? "none" : std::to_string(box.bits())});
    list.push_back({"unpacked-positions", std::to_string(codec_.outsiders())});
    list.push_back({"restarts", std::to_string(codec_.refits())});
    return list;
}

Literal FileRules::literal_of(Position position) {
    return rules::literal_of(codec_.value_of(position));
}

void FileRules::report(Fault& fault, const Value& position) {
    fault.place = fault.place.line == 0 ? program_.machine().last_exit() : fault.place;
    std::string fields;
    for (std::size_t i = 0; i < program_.fields().size(); ++i) {
        const Value& field = program_.fields().size() == 1 ? position : items_of(position)[i];
        fields += fmt::format("{}{} = {}", i == 0 ? "" : ", ", program_.fields()[i],
                              abridged(represent(field)));
    }
    program_.report(fault, fields.empty() ? "" : tr("in the position {}", fields),
                    as_literal(position));
}

}  // namespace bouton::rules
