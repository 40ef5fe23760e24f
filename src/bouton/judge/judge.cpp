#include "bouton/api/judge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <numeric>
#include <stdexcept>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/judge/contest.hpp"
#include "bouton/judge/contest_game.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t most_settings_noted = 1 << 16;
constexpr std::uint64_t most_waiting_bytes = 128 << 20;
constexpr std::uint64_t bytes_of_a_waiting_test = 96;

/// Tests of a contest that are put aside, so that those with the same parameters can share a game.
class WaitingTests {
public:
    /// Gets a test, and how many came before it here.
    using Solve = std::function<std::string(std::string_view test, std::uint64_t index)>;

    explicit WaitingTests(Budget& budget)
        : budget_(budget), texts_(&budget), tests_(&budget), opened_(budget) {}

    /// Notes that a game is opened with these settings. Returns whether one has been before.
    bool reopens(std::string_view settings) {
        const std::uint64_t hash = std::hash<std::string_view>()(settings);
        const bool is_known = opened_.find(hash) != 0;
        if (opened_.size() < most_settings_noted) {
            opened_.store(hash, 1);
        }
        return is_known;
    }

    void add(std::string_view settings, std::string_view test) {
        tests_.push_back({.settings = std::hash<std::string_view>()(settings), .text = kept(test)});
        bytes_ += bytes_of_a_waiting_test + 2 * test.size();
    }

    std::uint64_t size() const { return tests_.size(); }
    bool is_full() { return bytes_ > most_waiting_bytes || !budget_.has_room(8 * bytes_); }

    /// Solves them one setting after another, and answers them in their own order. If `solve`
    /// throws, that is thrown again once the tests before the first unsolved one are answered.
    void settle(const Solve& solve, const std::function<void(std::string_view)>& on_answer) {
        BudgetVector<Test> tests = std::exchange(tests_, BudgetVector<Test>(&budget_));
        BudgetVector<std::uint64_t> order(tests.size(), &budget_);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {},
                          [&](std::uint64_t i) { return std::pair(tests[i].settings, i); });
        std::exception_ptr failure;
        std::uint64_t end = tests.size();
        for (const std::uint64_t i : order) {
            try {
                if (i < end) {
                    tests[i].answer = kept(solve(tests[i].text, i));
                }
            } catch (const InputError&) {
                failure = std::current_exception();
                end = i;  // an earlier test may be faulty too
            } catch (const Error&) {
                failure = std::current_exception();
                break;
            }
        }
        for (auto test = tests.begin(); test != tests.end() && test->answer; ++test) {
            on_answer(*test->answer);
        }
        texts_.release();
        bytes_ = 0;
        if (failure) {
            std::rethrow_exception(failure);
        }
    }

private:
    struct Test {
        std::uint64_t settings;  // their hash: tests that share it are solved together
        std::string_view text;
        std::optional<std::string_view> answer;
    };

    std::string_view kept(std::string_view text) {
        auto* const copy = static_cast<char*>(texts_.allocate(text.size(), 1));
        return {copy, text.copy(copy, text.size())};
    }

    Budget& budget_;
    std::pmr::monotonic_buffer_resource texts_;
    BudgetVector<Test> tests_;
    std::uint64_t bytes_ = 0;
    PositionTable opened_;  // hashes, since a false match costs only a wait
};

/// Streams a built-in format through its game's theorem.
class TalliedTests final : public TestSink {
public:
    TalliedTests(const Layout& layout, const BuiltIn& game, std::string_view position,
                 const JudgeRequest& request, Budget& budget)
        : layout_(layout),
          request_(request),
          tally_(game.tally(budget)),
          arguments_(layout.items.size(), nowhere) {
        const std::vector<std::string> names = item_names(layout);
        if (!position.empty()) {
            arguments_[index_in(names, std::string(position))] = 0;
        }
        for (std::size_t i = 0; i < game.parameters.size(); ++i) {
            arguments_[index_in(names, game.parameters[i].name)] = i + 1;
        }
    }

    void take(std::size_t item, std::span<const std::uint64_t> numbers) override {
        if (arguments_[item] != nowhere) {
            tally_->take_all(arguments_[item], numbers);
        }
    }

    void take(std::size_t item, const Integer& number) override {
        if (arguments_[item] != nowhere) {
            tally_->take(arguments_[item], number);
        }
    }

    void take_word(std::size_t /*item*/, std::string_view /*word*/) override {
        throw std::logic_error("a tally takes no words");
    }

    void end_test() override {
        const Score score = tally_->finish();
        request_.on_answer(layout_.verdicts.size() == 1
                               ? score.to_string()
                               : layout_.verdicts[score.outcome() == Outcome::win ? 0 : 1]);
    }

private:
    const Layout& layout_;
    const JudgeRequest& request_;
    std::unique_ptr<Tally> tally_;
    std::vector<std::size_t> arguments_;
};

/// Solves each test as `solve` would. Tests with the same parameters share a game: once parameters
/// come back that were left, tests wait for the others that have theirs.
class WholeTests final : public CollectedTests {
public:
    WholeTests(const Contest& contest, const JudgeRequest& request, Budget& budget,
               Theorist& theorist)
        : CollectedTests(contest.layout, budget),
          request_(request),
          theorist_(theorist),
          game_(contest, request, budget),
          waiting_(budget) {}

    /// Answers the tests that wait.
    void settle() {
        const std::uint64_t first = test_ + 1 - waiting_.size();
        waiting_.settle(
            [&](std::string_view test, std::uint64_t index) {
                return game_.answer(parse_literal(test, tr("a test")).items, first + index,
                                    theorist_);
            },
            request_.on_answer);
    }

private:
    void take_test(Test test) override {
        ++test_;
        if (const Settings settings = game_.settings_of(test);
            request_.may_wait && (must_wait_ || !game_.is_open_with(settings))) {
            const std::string key = fmt::format("{}", settings);
            must_wait_ = must_wait_ || waiting_.reopens(key);
            if (must_wait_) {
                waiting_.add(key, to_string(Literal::of(Literal::Kind::list, test)));
            }
        }
        if (!must_wait_) {
            request_.on_answer(game_.answer(test, test_, theorist_));
        } else if (waiting_.is_full()) {
            settle();
        }
    }

    const JudgeRequest& request_;
    Theorist& theorist_;
    ContestGame game_;
    WaitingTests waiting_;
    bool must_wait_ = false;
    std::uint64_t test_ = 0;
};

}  // namespace

void judge_with(const JudgeRequest& request, Theorist& theorist) {
    Budget budget(request.limits);
    const Contest contest = contest_of(request, budget);
    const JudgeFormat* const format = find_judge_format(request.format);
    const bool is_plain = format != nullptr && request.layout.empty() &&
                          request.parameters.empty() && !request.misere &&
                          request.first == Player::left && request.method != Method::search;
    const auto read_into = [&](TestSink& sink) {
        TokenReader reader(request.read, budget);
        read_tests(contest.layout, request.source, reader, sink, budget);
    };
    if (is_plain && built_in_game(contest.game).tally != nullptr) {
        TalliedTests tests(contest.layout, built_in_game(contest.game), format->position, request,
                           budget);
        read_into(tests);
    } else {
        WholeTests tests(contest, request, budget, theorist);
        read_into(tests);
        tests.settle();
    }
}

}  // namespace bouton
