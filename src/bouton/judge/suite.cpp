#include "bouton/api/suite.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/judge/test_file.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/solve/stop.hpp"
#include "bouton/values/short/thermograph.hpp"

namespace bouton {

namespace {

namespace fs = std::filesystem;
using tests::Question;

/// MCGS names a move of Kayles by the pins that it takes, and the two rows that it leaves.
std::string kayles_name(const Literal& from, const std::vector<Literal>& to) {
    const Integer shorter = to.size() > 1 ? to.front().number : 0;
    const Integer& longer = to.back().number;
    return fmt::format("{}-{}-{}", from.number - shorter - longer, shorter, longer);
}

/// The cases of one file share their rules and their tables.
class Examiner {
    struct Summand {
        std::shared_ptr<SearchedGame> game;
        bool is_kayles = false;
        std::vector<Literal> parts{};
    };

public:
    explicit Examiner(Budget& budget) : budget_(budget), search_(budget, unposted_) {}

    /// Loads its games, and vets these questions. Throws InputError, whose message starts with the
    /// line.
    void load(const tests::Chunk& chunk, std::span<const Question> questions) {
        sum_.clear();
        std::size_t line = 0;
        try {
            for (const tests::GameText& game : chunk.games) {
                line = game.line;
                sum_.push_back(summand_of(game));
            }
            const auto partizan = std::ranges::find_if(
                sum_, [](const Summand& one) { return one.game->traits().partizan; });
            for (const Question& question : questions) {
                line = question.line;
                if (!question.mover && question.kind != Question::Kind::thermograph &&
                    partizan != sum_.end()) {
                    throw input_error(
                        "N needs impartial games. Use the title [impartial {}].",
                        chunk.games[static_cast<std::size_t>(partizan - sum_.begin())].title);
                }
            }
        } catch (const InputError& error) {
            throw input_error("{}: {}", line, error.what());
        }
    }

    std::string answer(const Question& question) {
        const Player mover = question.mover.value_or(Player::left);
        switch (question.kind) {
            case Question::Kind::winner:
                return std::string(name_of(search_.outcome(whole(), mover)));
            case Question::Kind::nimber: return search_.nimber(whole()).value().to_string();
            case Question::Kind::winning_moves: return winning_moves(mover);
            default: return thermograph();
        }
    }

private:
    Summand summand_of(const tests::GameText& game) {
        Summand& known = titles_[game.title];
        if (!known.game) {
            const std::string name = built_in_game(game.title).name;
            known = {open_summand({name}, {}, budget_), name == "kayles"};
        }
        return {known.game, known.is_kayles, known.game->read_text(game.text)};
    }

    static void add(sums::Sum& sum, SearchedGame& game, const std::vector<Literal>& parts) {
        std::ranges::for_each(parts, [&](const Literal& part) { game.add_to(sum, part); });
    }

    sums::Sum whole(const Summand* left_out = nullptr) {
        sums::Sum sum(search_);
        for (const Summand& summand : sum_) {
            if (&summand != left_out) {
                add(sum, *summand.game, summand.parts);
            }
        }
        return sum;
    }

    std::string winning_moves(Player mover) {
        std::set<std::string> names;
        const bool wins = search_.outcome(whole(), mover) == Outcome::win;
        for (std::size_t i = 0; wins && i < sum_.size(); ++i) {
            const auto& [game, is_kayles, parts] = sum_[i];
            const State state{parts, mover};
            const sums::Sum others = whole(&sum_[i]);
            for (const Play& play : game->plays(state, ~std::size_t{0})) {
                budget_.tick(16);
                sums::Sum next = others;
                add(next, *game, after(state, play).parts);
                if (search_.outcome(next, opponent(mover)) != Outcome::loss) {
                    continue;
                }
                for (MoveName& name : game->names_of(state, play)) {
                    name.part.reset();
                    name.leaves.clear();
                    names.insert(
                        (sum_.size() > 1 ? fmt::format("{}:", i) : "") +
                        (is_kayles ? kayles_name(parts[play.part], play.into) : in_words(name)));
                }
            }
        }
        return tests::moves_text(names);
    }

    std::string thermograph() {
        FormMap<Thermograph> known = thermographs(search_.forms());
        std::array<tests::Corners, 2> walls;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Corner& corner : known(search_.value(whole())).walls[side]) {
                walls[side].push_back({corner.value, corner.temperature});
            }
        }
        return tests::thermograph_text(walls);
    }

    Budget& budget_;
    std::map<std::string, Summand> titles_;
    std::vector<Summand> sum_;
    Lookout unposted_;
    sums::SumSearch search_;
};

/// About what a file takes once it is parsed: its games and its questions follow braces and commas.
std::uint64_t bytes_when_parsed(std::string_view text) {
    const auto count = [&](char mark) {
        return static_cast<std::uint64_t>(std::ranges::count(text, mark));
    };
    return 4 * text.size() + count('{') * (2 * sizeof(tests::Chunk) + 2 * sizeof(tests::GameText)) +
           (count('{') + 2 * count(',')) * sizeof(Question);
}

tests::TestFile load_file(const std::string& path, Budget& budget, Charge& memory) {
    std::ifstream in(std::filesystem::path(path), std::ios::binary);
    if (!in) {
        throw input_error("{}: {}.", printable(path), describe_errno());
    }
    std::ostringstream bytes;
    bytes << in.rdbuf();
    memory.add(bytes_when_parsed(bytes.view()));
    tests::TestFile file = tests::parse_test_file(bytes.view(), path);
    Examiner examiner(budget);
    try {
        std::ranges::for_each(
            file.chunks, [&](const tests::Chunk& chunk) { examiner.load(chunk, chunk.questions); });
    } catch (const InputError& error) {
        throw input_error("{}:{}", printable(path), error.what());
    }
    return file;
}

void run_file(const std::string& path, const SuiteRequest& request, SuiteAnswer& answer) {
    using Fate = SuiteCase::Status;
    Budget unlimited({.cancel = request.limits.cancel});
    Budget budget(request.limits);
    Charge memory(budget);
    std::error_code no_size;
    if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) {
        budget.require_memory(Integer(size) * 4, tr("the file {}", quote(path)));
    }
    const tests::TestFile file = load_file(path, unlimited, memory);
    answer.warnings.insert(answer.warnings.end(), file.warnings.begin(), file.warnings.end());
    std::optional<Examiner> examiner;
    for (const tests::Chunk& chunk : file.chunks) {
        for (const Question& question : chunk.questions) {
            SuiteCase one{.file = path,
                          .line = question.line,
                          .question = question.text,
                          .expected = question.expected.value_or("")};
            try {
                budget.restart_clock();
                budget.poll();
                (examiner ? *examiner : examiner.emplace(budget)).load(chunk, {});
                one.found = examiner->answer(question);
            } catch (const LimitError& error) {
                one.limit = error.what();
                examiner.reset();
            }
            if (question.expected) {
                one.status = one.found == one.expected ? Fate::passed : Fate::failed;
                ++(one.status == Fate::passed ? answer.passed : answer.failed);
            } else {
                one.status = one.limit.empty() ? Fate::answered : Fate::skipped;
                ++(one.status == Fate::answered ? answer.answered : answer.skipped);
            }
            if (request.on_case) {
                request.on_case(one);
            }
        }
    }
}

std::vector<std::string> files_at(const std::string& path, SuiteAnswer& answer) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        return {path};
    }
    std::vector<std::string> files;
    for (fs::recursive_directory_iterator at(path, error), end; !error && at != end;
         at.increment(error)) {
        if (std::error_code ignored; folded(at->path().extension().string()) == ".test" &&
                                     !at->path().filename().string().starts_with("._") &&
                                     !at->is_directory(ignored)) {
            files.push_back(at->path().string());
        }
    }
    if (error || files.empty()) {
        answer.errors.push_back(
            tr("{}: {}.", printable(path),
               error ? describe_error(error) : tr("the folder holds no .test file")));
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

SuiteAnswer run_suite(const SuiteRequest& request) {
    SuiteAnswer answer;
    for (const std::string& path : request.paths) {
        for (const std::string& file : files_at(path, answer)) {
            try {
                if (const std::optional<Stop> stop =
                        until_stopped([&] { run_file(file, request, answer); })) {
                    answer.limit = stop->message;
                    stop->raise(std::move(answer));
                }
            } catch (const InputError& error) {
                answer.errors.emplace_back(error.what());
            }
        }
    }
    return answer;
}

}  // namespace bouton
