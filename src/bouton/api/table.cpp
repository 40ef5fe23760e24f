#include "bouton/api/table.hpp"

#include "bouton/api/fields.hpp"
#include "bouton/api/study.hpp"
#include "bouton/formats/plot.hpp"
#include "bouton/formats/table_files.hpp"

namespace bouton {

namespace {

void fill(Table& table, Study& study, std::span<const Case> cases) {
    Survey& survey = study.survey();
    table.entries.clear();
    survey.require_some(survey.visit(cases, [&](const Case& one, const State& state) {
        Table::Entry entry{.at = survey.varying(one)};
        Inquiry inquiry = study.inquiry(state);
        for (std::string& name : table.fields) {
            require_field(name, inquiry.traits());
            Field field = compute_field(name, inquiry);
            name = std::move(field.name);
            entry.values.push_back(std::move(field.value));
        }
        entry.losing = inquiry.solver().outcome(state) == Outcome::loss;
        table.entries.push_back(std::move(entry));
        return true;
    }));
}

}  // namespace

Table table(const TableRequest& request) {
    Study study(request.domain);
    Survey& survey = study.survey();
    Table table{.game = study.title(), .axes = survey.varying_axes(), .fields = request.fields};
    const Selection selection =
        survey.space().select(study.sampling(1'100'000, 1000), survey.budget());
    table.seed = selection.sampled ? std::optional(request.domain.seed) : std::nullopt;
    const Traits traits = survey.game().traits();
    if (table.fields.empty() && traits.has_grundy_values()) {
        try {
            table.fields = {"grundy"};
            fill(table, study, selection.cases);
            return table;
        } catch (const Unanswerable&) {
            table.fields.clear();
        }
    }
    if (table.fields.empty()) {
        table.fields = {traits.scoring ? "score" : "outcome"};
    }
    fill(table, study, selection.cases);
    return table;
}

std::string to_csv(const Table& table) { return write_csv(table); }
std::string to_b_file(const Table& table, bool losing) { return write_b_file(table, losing); }
std::string to_svg(const Table& table, std::uint64_t wrap) { return write_svg(table, wrap); }

}  // namespace bouton
