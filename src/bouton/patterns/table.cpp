#include "bouton/api/table.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/patterns/domain_job.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/stop.hpp"
#include "bouton/text/plot.hpp"
#include "bouton/text/table_files.hpp"

namespace bouton {

namespace {

/// The memory of an entry in the table, and of its text when the table is written out.
std::uint64_t bytes_of_entry(const Table::Entry& entry) {
    std::uint64_t bytes = 2 * sizeof(Table::Entry);
    for (const std::vector<std::string>* const cells : {&entry.at, &entry.values}) {
        for (const std::string& cell : *cells) {
            bytes += 2 * sizeof(std::string) + 4 * cell.size();
        }
    }
    return bytes;
}

void fill(Table& table, DomainJob& job, std::span<const Case> cases) {
    GameOverDomain& games = job.games();
    table.entries.clear();
    Charge memory(games.budget());
    games.require_some(games.visit(cases, [&](const Case& one, const State& state) {
        Table::Entry entry{.at = games.varying(one)};
        Analysis analysis = job.analysis(state);
        for (std::string& name : table.fields) {
            require_field(name, analysis.traits());
            Field field = compute_field(name, analysis);
            name = std::move(field.name);
            entry.values.push_back(std::move(field.value));
        }
        entry.losing = analysis.solver().outcome(state) == Outcome::loss;
        memory.add(bytes_of_entry(entry));
        table.entries.push_back(std::move(entry));
        return true;
    }));
}

void fill_with_some_field(Table& table, DomainJob& job, std::span<const Case> cases) {
    const Traits traits = job.games().game().traits();
    if (table.fields.empty() && traits.has_grundy_values()) {
        try {
            table.fields = {"grundy"};
            return fill(table, job, cases);
        } catch (const Unanswerable&) {
            table.fields.clear();
        }
    }
    if (table.fields.empty()) {
        table.fields = {traits.scoring ? "score" : "outcome"};
    }
    fill(table, job, cases);
}

}  // namespace

Table table(const TableRequest& request) {
    DomainJob job(request.domain);
    GameOverDomain& games = job.games();
    Table table{.game = job.title(), .axes = games.varying_axes(), .fields = request.fields};
    const Selection selection = games.space().select(job.sampling(1'100'000, 1000), games.budget());
    table.seed = selection.sampled ? std::optional(request.domain.seed) : std::nullopt;
    if (std::optional<Stop> stop =
            until_stopped([&] { fill_with_some_field(table, job, selection.cases); })) {
        if (table.entries.empty()) {
            stop->raise();
        }
        stop->message += stop->is_interruption
                             ? ""
                             : tr(" The table has the first {} of its {}.", table.entries.size(),
                                  counted(selection.cases.size(), "position"));
        table.limit = stop->message;
        stop->raise(std::move(table));
    }
    return table;
}

std::string to_csv(const Table& table) { return write_csv(table); }
std::string to_b_file(const Table& table, bool losing) { return write_b_file(table, losing); }
std::string to_svg(const Table& table, std::uint64_t wrap) { return write_svg(table, wrap); }

}  // namespace bouton
