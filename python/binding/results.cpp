#include "binding/results.hpp"

#include "bouton/api/table.hpp"
#include "bouton/api/unfinished.hpp"
#include "bouton/base/wording.hpp"
#include "front/answer_trees.hpp"
#include "front/table_output.hpp"
#include "front/text_output.hpp"

namespace bouton::python {

namespace {

/// The dict of a tree, with the text that the command line would show for the same result.
nb::object with_text(const front::Tree& tree, const std::string& text) {
    nb::object entries = object_of(tree);
    entries["_text"] = to_python(text);
    return entries;
}

/// Sweeps store these, so a field is an int whenever it reads as one.
nb::dict fields_of(const std::vector<Field>& fields) {
    nb::dict entries;
    for (const Field& field : fields) {
        entries[field.name.c_str()] = integer_or_text(field.value);
    }
    return entries;
}

void bind_answer(nb::module_& module) {
    nb::class_<Answer>(module, "Answer")
        .def("fields", [](const Answer& answer) { return fields_of(answer.fields); })
        .def("tree", [](const Answer& answer) {
            nb::object entries = with_text(front::tree_of(answer), front::to_text(answer, false));
            entries["_svgs"] =
                list_of(answer.diagrams, [](const Diagram& one) { return to_python(to_svg(one)); });
            return entries;
        });
}

void bind_table(nb::module_& module) {
    using Entry = Table::Entry;
    nb::class_<Table>(module, "Table")
        .def("tree", [](const Table& table) { return object_of(front::tree_of(table)); })
        .def("axis",
             [](const Table& table, std::size_t index) {
                 return list_of(table.entries, [&](const Entry& entry) {
                     return to_python(parse_literal(entry.at.at(index), tr("a table")));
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

nb::object dict_of(const Diagram& diagram) {
    nb::object entries = object_of(front::tree_of(diagram));
    entries["_svg"] = to_python(to_svg(diagram));
    return entries;
}

nb::object dict_of(const QuotientAnswer& answer) {
    nb::object entries = with_text(front::tree_of(answer), front::to_text(answer, false));
    entries["fields"] = fields_of(answer.fields);
    return entries;
}

nb::object dict_of(const PeriodAnswer& answer) {
    nb::object entries = with_text(front::tree_of(answer), front::to_text(answer, false));
    entries["fields"] = fields_of(answer.fields);
    return entries;
}

nb::object dict_of(const Guess& guess) {
    return with_text(front::tree_of(guess), front::to_text(guess, false));
}

nb::object dict_of(const CheckResult& result) {
    return with_text(front::tree_of(result), front::to_text(result, "", false));
}

nb::object dict_of(const ProveResult& result) {
    return with_text(front::tree_of(result), front::to_text(result, false));
}

nb::object dict_of(const Solution& solution) {
    nb::object entries =
        with_text(front::tree_of(solution),
                  solution.program.empty() ? front::to_text(solution) : solution.program);
    if (solution.test) {
        entries["test"] = dict_of(*solution.test);
    }
    return entries;
}

}  // namespace bouton::python
