#include "bouton/rules/translator/translation.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/translator/move_writer.hpp"
#include "bouton/rules/translator/replies.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

/// The function that a job runs. Unbound if there is no such job.
Value function_for(Job job, Program& program, bool is_tuned) {
    const bool is_right = job == Job::right_moves || job == Job::right_wins;
    switch (job) {
        case Job::result: return program.function(Query::result);
        case Job::order: return program.function(Query::hint_order);
        case Job::bounds: return program.function(Query::hint_bounds);
        default:
            return (is_right && !program.traits().has_two_rules()) ||
                           (!lists_moves(job) && !(is_tuned && program.traits().endings))
                       ? Value()
                       : program.moves(is_right ? Player::right : Player::left);
    }
}

void for_each_option(Flow& flow, Inliner& inliner, const Term& options, std::size_t fields,
                     const Consumer& consume, const RunConsumer& runs) {
    flow.dispatch(options, [&](const Term& one) {
        // Bytecode explains the `return a, b` that was meant as a `yield`.
        if (one.is(Form::record) && fields > 1 && !one.shape.items.empty() &&
            one.shape.items[0].is_number()) {
            flow.fail();
        }
        if (one.is(Form::text)) {
            flow.give_up_if(fmt::format("N({}) != 0", one.word()), tr_later("a fault"));
        }
        if (!one.is(Form::none)) {
            inliner.for_each(one, consume, &runs);
        }
        flow.require_reachable();
        return Term();
    });
}

/// One pass over an entry. It sets `is_useful` once the code can make a move, or find a win.
void write_job(Job job, Flow& flow, Inliner& inliner, Program& program, const Packing& packing,
               bool& is_useful) {
    const std::size_t fields = program.fields().size();
    const std::vector<Term> arguments = Layout(flow, packing).fields(fields);
    const Term value = inliner.call(inliner.constant(function_for(job, program, flow.is_tuned())),
                                    {.plain = arguments});
    if (lists_moves(job)) {
        MoveWriter writer(flow, inliner, program, packing);
        const auto write = [&](const Term& option) {
            flow.guarded([&] { writer.write_move(option); });
            is_useful = writer.wrote_any();
            flow.require_reachable();
        };
        for_each_option(flow, inliner, value, fields, write,
                        std::bind_front(&MoveWriter::write_run, &writer));
    } else if (job == Job::left_wins || job == Job::right_wins) {
        for_each_option(
            flow, inliner, value, fields,
            [&](const Term& option) { is_useful = reply_if_winning(flow, option) || is_useful; },
            [](const auto&... /*run*/) { return false; });
    } else {
        is_useful = true;
        if (job == Job::order) {
            reply_with_order(flow, value);
        } else {
            (job == Job::result ? reply_with_result : reply_with_bounds)(flow, value,
                                                                         program.traits().scoring);
        }
    }
}

Translation translate_with(Flow& flow, Program& program, const Packing& packing) {
    Machine& machine = program.machine();
    const Machine::PauseHook hook(machine, nullptr);
    Translation translation{
        .c =
            prelude(program.traits().has_grundy_values() && packing.box.is_small(), flow.is_wide()),
        .constants = std::make_unique<ConstantPool>(machine.heap().budget()),
        .takes_words = Layout(flow, packing).is_fixed()};
    const Node& twins = machine.hidden_file(twins_source());
    Inliner inliner(flow, machine, twins, *translation.constants);
    bool makes_moves = false;
    for (const char* const& name : entry_names) {
        const auto job = static_cast<Job>(&name - entry_names.data());
        const Value function = function_for(job, program, flow.is_tuned());
        if (!function.is(Type::function)) {
            continue;
        }
        const Node& definition = definition_of(function);
        try {
            bool is_useful = false;
            const std::string body = flow.settle(flow.site_of(0, name), [&] {
                const Flow::At at(flow, definition);
                is_useful = false;
                write_job(job, flow, inliner, program, packing, is_useful);
            });
            translation.c += is_useful || lists_moves(job) ? entry_text(job, body) : "";
            makes_moves = makes_moves || (is_useful && lists_moves(job));
        } catch (const TooLong&) {
            flow.reasons.push_back({.place = definition.place,
                                    .why = tr_later("code that is too long with its calls inlined"),
                                    .lasting = true});
        }
    }
    translation.reasons = std::move(flow.reasons);
    if (!makes_moves) {
        translation.c.clear();
    }
    return translation;
}

}  // namespace

Translation translate(Program& program, const Packing& packing, const Style& style) {
    Flow flow(style);
    Translation translation = translate_with(flow, program, packing);
    if (!flow.makes_defaults || !flow.looks_at_defaults) {
        return translation;
    }
    Flow again(style);
    again.looks_at_defaults = true;
    return translate_with(again, program, packing);
}

}  // namespace bouton::rules
