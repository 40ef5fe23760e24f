#include "binding/results.hpp"

#include <nanobind/stl/optional.h>

#include "bouton/api/table.hpp"
#include "bouton/api/unfinished.hpp"
#include "front/table_output.hpp"
#include "front/text_output.hpp"

namespace bouton::python {

namespace {

nb::object moves_of(const std::optional<MoveList>& list) {
    if (!list) {
        return nb::none();
    }
    return nb::make_tuple(to_python(list->heading),
                          list_of(list->moves,
                                  [](const MoveText& move) {
                                      return nb::make_tuple(to_python(move.player),
                                                            to_python(move.text));
                                  }),
                          list->complete, to_python(list->closing));
}

template <class Owner>
auto text_member(std::string Owner::* member) {
    return [member](const Owner& owner) { return to_python(owner.*member); };
}

void bind_answer(nb::module_& module) {
    nb::class_<Answer>(module, "Answer")
        .def("fields", [](const Answer& answer) { return dict_of(answer.fields); })
        .def("limit", text_member(&Answer::limit))
        .def("details", [](const Answer& answer) {
            nb::dict details;
            details["game"] = to_python(answer.game);
            details["position"] = to_python(answer.position);
            details["verdict"] = to_python(answer.verdict);
            details["method"] = to_python(answer.method);
            details["best_moves"] = moves_of(answer.best_moves);
            details["line"] = moves_of(answer.line);
            details["explanation"] = texts_of(answer.explanation);
            details["notes"] = texts_of(answer.notes);
            details["boards"] =
                list_of(answer.diagrams, [](const Diagram& one) { return dict_of(one); });
            details["text"] = to_python(front::to_text(answer, false));
            return details;
        });
}

void bind_table(nb::module_& module) {
    using Entry = Table::Entry;
    nb::class_<Table>(module, "Table")
        .def("game", text_member(&Table::game))
        .def("axes", [](const Table& table) { return texts_of(table.axes); })
        .def("fields", [](const Table& table) { return texts_of(table.fields); })
        .def("seed", [](const Table& table) { return table.seed; })
        .def("axis",
             [](const Table& table, std::size_t index) {
                 return list_of(table.entries, [&](const Entry& entry) {
                     return to_python(parse_literal(entry.at.at(index), "a table"));
                 });
             })
        .def("column",
             [](const Table& table, std::size_t index) {
                 return list_of(table.entries, [&](const Entry& entry) {
                     return integer_or_text(entry.values.at(index));
                 });
             })
        .def("losing",
             [](const Table& table) {
                 return list_of(table.entries, [](const Entry& entry) { return entry.losing; });
             })
        .def("text", [](const Table& table) { return to_python(front::to_text(table, 0, false)); })
        .def("csv", [](const Table& table) { return to_python(to_csv(table)); })
        .def("svg",
             [](const Table& table, std::uint64_t wrap) { return to_python(to_svg(table, wrap)); });
}

}  // namespace

void bind_results(nb::module_& module) {
    bind_answer(module);
    bind_table(module);
}

void attach_known(nb::handle error, const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Unfinished<Answer>& cut) {
        error.attr("_known") = nb::cast(std::move(cut.known()));
    } catch (const Unfinished<Table>& cut) {
        error.attr("_known") = nb::cast(std::move(cut.known()));
    } catch (const Unfinished<Guess>& cut) {
        error.attr("_known") = dict_of(cut.known());
    } catch (const Unfinished<CheckResult>& cut) {
        error.attr("_known") = dict_of(cut.known());
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): nothing was known
    }
}

nb::dict dict_of(const std::vector<Field>& fields) {
    nb::dict entries;
    for (const Field& field : fields) {
        entries[field.name.c_str()] = integer_or_text(field.value);
    }
    return entries;
}

nb::dict dict_of(const Diagram& diagram) {
    nb::dict entries;
    entries["text"] = to_python(diagram.text);
    entries["rows"] = diagram.rows;
    entries["columns"] = diagram.columns;
    entries["_svg"] = to_python(to_svg(diagram));
    return entries;
}

nb::dict dict_of(const PeriodAnswer& answer) {
    const auto same = [](std::uint32_t value) { return value; };
    nb::dict entries;
    entries["verdict"] = to_python(answer.verdict);
    entries["fields"] = dict_of(answer.fields);
    entries["start"] = nb::tuple(list_of(answer.start, same));
    entries["cycle"] = nb::tuple(list_of(answer.cycle, same));
    entries["method"] = to_python(answer.method);
    entries["limit"] = to_python(answer.limit);
    entries["_text"] = to_python(front::to_text(answer, false));
    return entries;
}

nb::dict dict_of(const Guess& guess) {
    nb::dict entries;
    entries["formula"] = guess.formula.empty() ? nb::none() : nb::object(to_python(guess.formula));
    entries["cpp"] = to_python(guess.cpp);
    entries["status"] = to_python(guess.status);
    entries["positions"] = guess.positions;
    entries["seed"] = guess.seed;
    entries["hints"] = nb::tuple(texts_of(guess.hints));
    entries["method"] = to_python(guess.method);
    entries["_text"] = to_python(front::to_text(guess, false));
    return entries;
}

nb::dict dict_of(const CheckResult& result) {
    nb::dict entries;
    entries["status"] = to_python(result.status);
    entries["positions"] = result.positions;
    entries["seed"] = result.seed;
    entries["_text"] = to_python(front::to_text(result, "", false));
    entries["counterexample"] = nb::none();
    if (const std::optional<Counterexample>& example = result.counterexample) {
        nb::dict parts;
        parts["kind"] = to_python(example->kind);
        parts["position"] = to_python(example->position);
        parts["claimed"] = to_python(example->claimed);
        parts["exact"] = to_python(example->exact);
        parts["input"] = to_python(example->input);
        entries["counterexample"] = parts;
    }
    return entries;
}

}  // namespace bouton::python
