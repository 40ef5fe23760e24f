#include "bouton/api/bench.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/game/rule_code.hpp"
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

constexpr std::string_view connect_four = R"python(
def has_four(discs):
    return any(discs & discs >> s & discs >> 2 * s & discs >> 3 * s for s in (1, 4, 5, 6))

def moves(mine, theirs):
    for column in range(6):
        if cell := (mine | theirs) + (1 << 5 * column) & 15 << 5 * column:
            yield WIN if has_four(mine | cell) else (theirs, mine | cell)

def result(mine, theirs):
    return DRAW
)python";

constexpr std::string_view dots_and_boxes = R"python(
BOXES = [9 << 3 * r + c | 3 << 9 + 4 * r + c for r in range(2) for c in range(3)]

def moves(drawn):
    for edge in range(17):
        if (new := drawn | 1 << edge) != drawn:
            closed = sum(box >> edge & 1 for box in BOXES if new & box == box)
            yield again(closed, new) if closed else new
)python";

/// The rules are compiled first, or the count would depend on how long that takes.
SolveRequest from_rules(std::string_view text, std::vector<std::string> position,
                        std::string field) {
    return {.game = tr("the workload"),
            .position = std::move(position),
            .fields = {std::move(field)},
            .native = Native::at_once,
            .code = std::make_shared<RuleCode>(RuleCode{.text = std::string(text)})};
}

std::vector<Workload> workloads() {
    return {
        {.name = tr("Grundy value: Nim 6000"),
         .request =
             {.game = "nim", .position = {"6000"}, .method = Method::search, .fields = {"grundy"}}},
        {.name = tr("Outcome: Bash 2000001, m = 7"),
         .request = {.game = "bash",
                     .position = {"2000001"},
                     .parameters = {{.name = "m", .value = "7"}},
                     .method = Method::search,
                     .fields = {"outcome"}}},
        {.name = tr("Plies of a misere sum: Nim 9 12 15 20"),
         .request = {.game = "nim",
                     .position = {"9", "12", "15", "20"},
                     .misere = true,
                     .method = Method::search,
                     .fields = {"plies"}}},
        {.name = tr("Score: Marbles, 22 colours"),
         .request = {.game = "marbles",
                     .parameters = {{.name = "a", .value = counts(1)},
                                    {.name = "b", .value = counts(2)}},
                     .method = Method::search,
                     .fields = {"score"}}},
        {.name = tr("Outcome: Domineering 7x7"),
         .request = {.game = "domineering", .position = {"7x7"}, .fields = {"outcome"}}},
        {.name = tr("Class: NoGo 3x3 + Clobber 1x20"),
         .request = {.game = R"(nogo("3x3") + clobber("1x20"))", .fields = {"class"}}},
        {.name = tr("Grundy value: Cram 5x6"),
         .request = {.game = "cram", .position = {"5x6"}, .fields = {"grundy"}}},
        {.name = tr("Plies from rules: Connect Four 6x4"),
         .request = from_rules(connect_four, {"0", "0"}, "plies")},
        {.name = tr("Score from rules: Dots and Boxes 2x3"),
         .request = from_rules(dots_and_boxes, {"0"}, "score")},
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
