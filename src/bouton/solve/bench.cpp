#include "bouton/api/bench.hpp"

#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/stop.hpp"

namespace bouton {

namespace {

struct Workload {
    std::string name;
    SolveRequest request;
};

std::string counts(std::uint64_t seed) {
    std::string text;
    for (int colour = 0; colour < 22; ++colour) {
        seed = seed * 48'271 % 2'147'483'647;
        text += std::to_string(seed % 1'000'000'000 + 1) + ",";
    }
    return text;
}

std::vector<Workload> workloads() {
    return {
        {.name = "Grundy value: Nim 6000",
         .request =
             {.game = "nim", .position = {"6000"}, .method = Method::search, .fields = {"grundy"}}},
        {.name = "Outcome: Bash 2000001, m = 7",
         .request = {.game = "bash",
                     .position = {"2000001"},
                     .parameters = {{.name = "m", .value = "7"}},
                     .method = Method::search,
                     .fields = {"outcome"}}},
        {.name = "Plies of a misere sum: Nim 9 12 15 20",
         .request = {.game = "nim",
                     .position = {"9", "12", "15", "20"},
                     .misere = true,
                     .method = Method::search,
                     .fields = {"plies"}}},
        {.name = "Score: Marbles, 22 colours",
         .request = {.game = "marbles",
                     .parameters = {{.name = "a", .value = counts(1)},
                                    {.name = "b", .value = counts(2)}},
                     .method = Method::search,
                     .fields = {"score"}}},
        {.name = "Outcome: Domineering 7x7",
         .request = {.game = "domineering", .position = {"7x7"}, .fields = {"outcome"}}},
        {.name = "Class: NoGo 3x3 + Clobber 1x20",
         .request = {.game = R"(nogo("3x3") + clobber("1x20"))", .fields = {"class"}}},
        {.name = "Grundy value: Cram 5x6",
         .request = {.game = "cram", .position = {"5x6"}, .fields = {"grundy"}}},
    };
}

}  // namespace

std::vector<BenchResult> bench(const Limits& limits) {
    Budget budget(limits);
    std::vector<BenchResult> results;
    for (const Workload& workload : workloads()) {
        const std::uint64_t positions = budget.positions();
        const auto began = budget.elapsed();
        const std::unique_ptr<Family> family = open(GameSpec::of(workload.request), budget);
        Game& game = family->with(settings_of(workload.request.parameters));
        Analysis analysis(game, {.parts = game.read_position(workload.request.position)},
                          workload.request.method, 1, budget);
        std::string answer;
        if (const std::optional<Stop> stop = until_stopped(
                [&] { answer = compute_field(workload.request.fields[0], analysis).value; })) {
            results.empty() ? stop->raise() : stop->raise(std::move(results));
        }
        results.push_back({.workload = workload.name,
                           .answer = std::move(answer),
                           .positions = budget.positions() - positions,
                           .time = std::chrono::duration_cast<std::chrono::microseconds>(
                               budget.elapsed() - began)});
    }
    return results;
}

}  // namespace bouton
