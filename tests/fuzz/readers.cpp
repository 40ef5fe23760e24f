// Most inputs start with a request: a line of words with tabs between. They are the game, and then
// NAME=VALUE, a field, or flags such as -ml for misère play and a line.
#include "fuzz/readers.hpp"

#include <unistd.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "bouton/bouton.hpp"
#include "bouton/game/rule_code.hpp"
#include "bouton/rules/syntax/resolver.hpp"

#ifdef BOUTON_SERVER
#include "server/service.hpp"
#endif

namespace bouton::test {

namespace {

void require_true(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw std::logic_error(otherwise);
    }
}

std::string take_line(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return std::string(line);
}

std::vector<std::string> pieces_of(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream{std::string(text)};
    for (std::string piece; std::getline(stream, piece, separator);) {
        pieces.push_back(piece);
    }
    return pieces;
}

SolveRequest take_request(std::string_view& bytes, const Limits& limits) {
    SolveRequest request{.max_moves = 8, .limits = limits};
    for (const std::string& word : pieces_of(take_line(bytes), '\t')) {
        const std::size_t equals = word.find('=');
        if (request.game.empty()) {
            request.game = word;
        } else if (equals != std::string::npos) {
            request.parameters.push_back({word.substr(0, equals), word.substr(equals + 1)});
        } else if (word.starts_with('-')) {
            request.misere |= word.find('m') != std::string::npos;
            request.line |= word.find('l') != std::string::npos;
            request.explain |= word.find('e') != std::string::npos;
            request.at |= word.find('a') != std::string::npos;
            request.first = word.find('r') != std::string::npos ? Player::right : Player::left;
        } else {
            request.fields.push_back(word);
        }
    }
    return request;
}

/// The plain search has to find the same winner.
void solve_twice(SolveRequest request) {
    const Answer answer = solve(request);
    std::ranges::for_each(answer.diagrams, [](const Diagram& diagram) { to_svg(diagram); });
    const auto outcome = std::ranges::find(answer.fields, "outcome", &Field::name);
    if (outcome != answer.fields.end()) {
        request.method = Method::search;
        request.fields = {"outcome"};
        request.line = request.explain = false;
        require_true(solve(request).field("outcome") == outcome->value, "the search disagrees");
    }
}

void read_positions(std::string_view bytes, const Limits& limits) {
    SolveRequest request = take_request(bytes, limits);
    request.position = pieces_of(bytes, '\n');
    solve_twice(request);
}

/// A board or a graph, which may have line breaks.
void read_drawing(std::string_view bytes, const Limits& limits) {
    SolveRequest request = take_request(bytes, limits);
    request.position = {std::string(bytes)};
    solve_twice(request);
}

/// A request, a line with the position, and the file.
void read_rules(std::string_view bytes, const Limits& limits) {
    SolveRequest request = take_request(bytes, limits);
    request.position = pieces_of(take_line(bytes), '\t');
    request.code = std::make_shared<RuleCode>(RuleCode{.text = std::string(bytes)});
    rules::Tree tree;  // most files end here, which is far quicker than starting a machine
    rules::parse(rules::Source("rules", bytes), tree);
    request.limits.max_time = 3 * limits.max_time.value_or(std::chrono::minutes(1));
    request.native = Native::at_once;
    if (request.game == "period") {
        period({.game = request.game,
                .parameters = request.parameters,
                .up_to = 200,
                .limits = request.limits,
                .code = request.code});
    } else {
        solve(request);
    }
}

/// A line of fields, and a script. What is printed has to read back as the same.
void read_values(std::string_view bytes, const Limits& limits) {
    ValueRequest request{.fields = pieces_of("value\t" + take_line(bytes), '\t'), .explain = true};
    request.text = bytes;
    request.plot = static_cast<ValueRequest::Plot>(bytes.size() % 3);
    std::vector<std::string> printed;
    ValueCalculator calculator(limits);
    calculator.run(request, [&](const ValueAnswer& answer) {
        if (answer.kind == ValueAnswer::Kind::game) {
            printed.push_back(answer.field("value"));
        }
    });
    for (const std::string& text : printed) {
        std::string again;
        try {
            calculator.run({.text = text},
                           [&](const ValueAnswer& answer) { again = answer.field("value"); });
        } catch (const InputError& error) {
            again = error.what();
        }
        require_true(again == text, std::string(text).append(" reads back as ").append(again));
    }
}

/// A request, a line of domains, a filter and a formula.
void read_domains(std::string_view bytes, const Limits& limits) {
    const SolveRequest given = take_request(bytes, limits);
    DomainRequest domain{.game = given.game,
                         .position = pieces_of(take_line(bytes), '\t'),
                         .parameters = given.parameters,
                         .where = take_line(bytes),
                         .misere = given.misere,
                         .samples = 40,
                         .limits = given.limits};
    if (bytes == "guess") {
        guess({.domain = std::move(domain)});
    } else if (!bytes.empty()) {
        check(FormulaCheck{std::move(domain), given.line ? Target::grundy : Target::win,
                           std::string(bytes)});
    } else {
        const Table found = table({std::move(domain), given.fields});
        to_csv(found);
        given.line ? to_b_file(found, given.at) : given.explain ? to_svg(found) : "";
    }
}

/// A request, a layout and the input, which arrives in pieces of uneven length.
void read_contest(std::string_view bytes, const Limits& limits) {
    const SolveRequest given = take_request(bytes, limits);
    std::string layout = take_line(bytes);
    judge({.format = given.game,
           .read =
               [&](std::span<char> buffer) {
                   const std::size_t most = std::min(buffer.size(), 1 + bytes.size() * 37 % 301);
                   const std::size_t count = bytes.copy(buffer.data(), most);
                   bytes.remove_prefix(count);
                   return count;
               },
           .on_answer = [](std::string_view) {},
           .limits = given.limits,
           .layout = std::move(layout),
           .parameters = given.parameters});
}

struct ScratchFile {
    explicit ScratchFile(std::string_view bytes) { std::ofstream(path, std::ios::binary) << bytes; }
    ~ScratchFile() { unlink(path.c_str()); }

    std::string path =
        std::filesystem::temp_directory_path() / ("bouton-reader-" + std::to_string(getpid()));
};

void read_suite(std::string_view bytes, const Limits& limits) {
    const ScratchFile file(bytes);
    Limits watched = limits;
    std::atomic<bool> enough = false;
    watched.cancel = &enough;
    const SuiteAnswer answer =
        run_suite({.paths = {file.path}, .limits = watched, .on_case = [&](const SuiteCase& one) {
                       enough = enough || !one.limit.empty();
                   }});
    if (!answer.errors.empty()) {
        throw InputError(answer.errors[0]);
    }
}

/// A request and the file. With the flag -a it is given its checksum, to get past that guard.
void read_checkpoint(std::string_view bytes, const Limits& limits) {
    const SolveRequest given = take_request(bytes, limits);
    std::string contents(bytes);
    if (given.at) {
        const XXH64_hash_t checksum = XXH3_64bits(bytes.data(), bytes.size());
        contents.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
    }
    const ScratchFile file(contents);
    period({.game = given.game,
            .parameters = given.parameters,
            .up_to = 3000,
            .checkpoint = file.path,
            .limits = given.limits});
}

#ifdef BOUTON_SERVER
/// A path and a body.
void read_request(std::string_view bytes, const Limits& limits) {
    server::Service service(limits, "token", "/dev/null/drafts");
    service.set_port(1);
    const server::HttpResponse response = service.answer({.method = "POST",
                                                          .path = take_line(bytes),
                                                          .host = "localhost:1",
                                                          .token = "token",
                                                          .type = "application/json",
                                                          .body = std::string(bytes)});
    require_true(response.status < 500, response.body);
    if (response.status == 422) {
        throw LimitError(response.body);
    }
    if (response.status != 200) {
        throw InputError(response.body);
    }
}
#endif

}  // namespace

Limits small_limits(std::chrono::milliseconds time) {
    return {.threads = 1, .max_time = time, .max_memory = 32 << 20, .read_files = false};
}

const std::map<std::string, Reader>& readers() {
    static const std::map<std::string, Reader> all{
        {"boards", read_drawing},   {"checkpoints", read_checkpoint}, {"domains", read_domains},
        {"graphs", read_drawing},   {"judge", read_contest},          {"positions", read_positions},
        {"rules", read_rules},      {"suites", read_suite},           {"values", read_values},
#ifdef BOUTON_SERVER
        {"requests", read_request},
#endif
    };
    return all;
}

}  // namespace bouton::test
