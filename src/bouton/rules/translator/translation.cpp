#include "bouton/rules/translator/translation.hpp"

#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/translator/move_writer.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t result_entry = 2;

void write_moves(Flow& flow, Inliner& inliner, MoveWriter& writer, const Term& options) {
    flow.dispatch(options, [&](const Term& one) {
        // Bytecode explains the `return a, b` that was meant as a `yield`.
        if (one.is(Form::record) && writer.fields().size() > 1 && !one.shape.items.empty() &&
            one.shape.items[0].is_number()) {
            flow.fail();
        }
        if (one.is(Form::text)) {
            flow.give_up_if(fmt::format("N({}) != 0", one.word()), "a fault");
        }
        const RunConsumer runs = std::bind_front(&MoveWriter::write_run, &writer);
        if (!one.is(Form::none)) {
            inliner.for_each(one, [&](const Term& option) { writer.write_move(option); }, &runs);
        }
        flow.require_reachable();
        return Term();
    });
}

Translation translate_with(Flow& flow, Program& program, const Packing& packing) {
    Machine& machine = program.machine();
    const Machine::PauseHook hook(machine, nullptr);
    Translation translation{
        .c = prelude(program.traits().has_grundy_values() && packing.box.is_small()),
        .constants = std::make_unique<ConstantPool>(machine.heap().budget())};
    const Node& twins = machine.hidden_file(twins_source());
    Inliner inliner(flow, machine, twins, *translation.constants);
    const std::array functions{program.moves(Player::left),
                               program.traits().partizan ? program.moves(Player::right) : Value(),
                               program.result()};
    bool makes_moves = false;
    for (std::size_t entry = 0; entry < functions.size(); ++entry) {
        if (!functions[entry].is(Type::function)) {
            continue;
        }
        const Node& definition = definition_of(functions[entry]);
        bool wrote_any = false;
        try {
            const std::string body = flow.settle(flow.site_of(0, &functions[entry]), [&] {
                const Flow::At at(flow, definition);
                MoveWriter writer(flow, inliner, program, packing);
                flow.guarded([&] {
                    const Term value = inliner.call(inliner.constant(functions[entry]),
                                                    {.plain = writer.fields()});
                    entry == result_entry ? writer.write_result(value)
                                          : write_moves(flow, inliner, writer, value);
                });
                wrote_any = writer.wrote_any();
            });
            translation.c +=
                fmt::format("int {}(X *x, Sink *s, const I *fields) {{\nBEGIN\n{}END\n}}\n",
                            entry_names[entry], body);
        } catch (const TooLong&) {
            flow.reasons.push_back({.place = definition.place,
                                    .why = "code that is too long with its calls inlined",
                                    .lasting = true});
            wrote_any = false;
        }
        makes_moves = makes_moves || (wrote_any && entry != result_entry);
    }
    translation.reasons = std::move(flow.reasons);
    if (!makes_moves) {
        translation.c.clear();
    }
    return translation;
}

}  // namespace

Translation translate(Program& program, const Packing& packing) {
    Flow flow;
    Translation translation = translate_with(flow, program, packing);
    if (!flow.makes_defaults || !flow.looks_at_defaults) {
        return translation;
    }
    Flow again;
    again.looks_at_defaults = true;
    return translate_with(again, program, packing);
}

}  // namespace bouton::rules
