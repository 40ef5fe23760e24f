#include "bouton/api/judge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <numeric>
#include <stdexcept>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/judge/contest.hpp"
#include "bouton/judge/layout_reader.hpp"
#include "bouton/search/tables/position_table.hpp"
#include "bouton/solve/open_game.hpp"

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

constexpr std::size_t nowhere = ~std::size_t{0};

/// The same name, or else one that differs only in case.
std::size_t index_in(const std::vector<std::string>& names, const std::string& name) {
    auto found = std::ranges::find(names, name);
    found = found != names.end() ? found : std::ranges::find(names, folded(name), folded);
    return found != names.end() ? static_cast<std::size_t>(found - names.begin()) : nowhere;
}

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

/// Collects each test, and solves it as `solve` would. Tests with the same parameters share a game:
/// once parameters come back that were left, tests wait for the others that have theirs.
class WholeTests final : public TestSink {
public:
    WholeTests(const Layout& layout, const std::string& game, const JudgeRequest& request,
               Budget& budget)
        : layout_(layout),
          request_(request),
          budget_(budget),
          family_(open({.name = game,
                        .misere = request.misere,
                        .native = request.native,
                        .on_message = request.on_message},
                       budget)),
          names_(item_names(layout)),
          parameters_(family_->parameters()),
          tokens_(names_.size()),
          memory_(budget),
          waiting_(budget) {}

    void take(std::size_t item, std::span<const std::uint64_t> numbers) override {
        std::ranges::for_each(numbers, [&](std::uint64_t number) { take(item, Integer(number)); });
    }
    void take(std::size_t item, const Integer& number) override { keep(item, Literal::of(number)); }
    void take_word(std::size_t item, std::string_view word) override {
        keep(item, {.kind = Literal::Kind::text, .text = std::string(word)});
    }

    void end_test() override {
        ++test_;
        Settings settings = settings_of_test();
        if (request_.may_wait && (must_wait_ || game_ == nullptr || settings != settings_)) {
            const std::string key = fmt::format("{}", settings);
            must_wait_ = must_wait_ || waiting_.reopens(key);
            if (must_wait_) {
                waiting_.add(key, packed());
            }
        }
        if (!must_wait_) {
            request_.on_answer(answer(std::move(settings), test_));
        } else if (waiting_.is_full()) {
            settle();
        }
        tokens_.assign(names_.size(), {});
        memory_.clear();
    }

    /// Answers the tests that wait.
    void settle() {
        const std::uint64_t first = test_ + 1 - waiting_.size();
        waiting_.settle(
            [&](std::string_view test, std::uint64_t index) {
                Literal items = parse_literal(test, "a test");
                std::ranges::transform(items.items, tokens_.begin(),
                                       [](Literal& item) { return std::move(item.items); });
                return answer(settings_of_test(), first + index);
            },
            request_.on_answer);
    }

private:
    void keep(std::size_t item, Literal token) {
        memory_.add(4 * sizeof(Literal) + token.number.bit_length() / 8 + token.text.size());
        tokens_[item].push_back(std::move(token));
    }

    std::string packed() const {
        Literal items{.kind = Literal::Kind::list};
        for (const std::vector<Literal>& tokens : tokens_) {
            items.items.push_back(Literal::of(Literal::Kind::list, tokens));
        }
        return to_string(items);
    }

    std::string answer(Settings settings, std::uint64_t test) {
        try {
            if (game_ == nullptr || settings != settings_) {
                game_ = nullptr;
                game_ = &family_->with(settings);
                settings_ = std::move(settings);
            }
            Analysis analysis(*game_, {.parts = position(), .mover = request_.first},
                              request_.method, 1, budget_);
            return contest_answer(layout_, analysis, test);
        } catch (const InputError& error) {
            throw input_error("{}, test {}: {}", printable(request_.source), test, error.what());
        }
    }

    Literal value_of(std::size_t index) const {
        const Layout::Item& item = layout_.items[index];
        const std::vector<Literal>& tokens = tokens_[index];
        if (!item.width) {
            return item.length ? Literal::of(Literal::Kind::tuple, tokens) : tokens[0];
        }
        const auto amount = [&](const Layout::Amount& size) {
            return size.item ? tokens_[*size.item][0].number + size.offset : size.offset;
        };
        Literal rows{.kind = Literal::Kind::tuple};
        budget_.require_memory(amount(*item.length) * sizeof(Literal), "the input");
        for (auto next = tokens.begin(); rows.items.size() < amount(*item.length);
             next += amount(*item.width).small()) {
            rows.items.push_back(
                Literal::of(Literal::Kind::tuple, {next, next + amount(*item.width).small()}));
        }
        return rows;
    }

    Settings settings_of_test() const {
        Settings settings = settings_of(request_.parameters);
        for (const std::string& name : parameters_) {
            if (const std::size_t item = index_in(names_, name);
                item != nowhere && parameters_[index_in(parameters_, names_[item])] == name) {
                settings.emplace_back(name, to_string(value_of(item)));
            }
        }
        return settings;
    }

    /// The arguments of start() if the layout has them, and otherwise the fields.
    std::vector<Literal> position() {
        const auto is_given = [&](const std::string& name) {
            return index_in(names_, name) != nowhere;
        };
        const Signature own = game_->signature(true);
        const std::vector<std::string> starts = game_->signature(false).names;
        const bool as_fields = !own.names.empty() && std::ranges::all_of(own.names, is_given) &&
                               (starts.empty() || !std::ranges::all_of(starts, is_given));
        const Signature signature = game_->signature(as_fields);
        const bool sums = signature.names.size() == 1 && !signature.takes_entries;
        std::vector<std::string> words;
        for (const std::string& name : signature.names) {
            const std::size_t item = index_in(names_, sums && is_given("heaps") ? "heaps" : name);
            if (item == nowhere && (words.empty() || (signature.names == own.names &&
                                                      words.size() < signature.required()))) {
                throw input_error(
                    "the layout has no item {0}, which the position needs. If the "
                    "input lacks it, define it as in {0}=0.",
                    printable(name));
            }
            if (item == nowhere) {
                break;
            }
            Literal value = value_of(item);
            if (value.kind == Literal::Kind::integer &&
                std::ranges::count(signature.strings, name) > 0) {
                throw input_error(
                    "the layout reads {0} as a number, which drops its leading zeros, "
                    "but the rules use it as a string. Write word({0}).",
                    printable(name));
            }
            value.kind = sums && value.is_sequence() ? Literal::Kind::split : value.kind;
            words.push_back(to_string(value));
        }
        return as_fields ? game_->read_fields(words) : game_->read_position(words);
    }

    const Layout& layout_;
    const JudgeRequest& request_;
    Budget& budget_;
    std::unique_ptr<Family> family_;
    std::vector<std::string> names_;
    std::vector<std::string> parameters_;
    std::vector<std::vector<Literal>> tokens_;  // of each item
    Charge memory_;
    WaitingTests waiting_;
    bool must_wait_ = false;
    std::uint64_t test_ = 0;
    Settings settings_;
    Game* game_ = nullptr;
};

[[noreturn]] void refuse_format(const std::string& name) {
    const auto names = mapped(known_judge_formats(),
                              [](const JudgeFormat& format) { return std::string(format.name); });
    throw input_error(
        "there is no format {}.{} The formats are {}. For a game of your own, give its --layout.",
        quote(name), did_you_mean(name, names), listed(names));
}

}  // namespace

void judge(const JudgeRequest& request) {
    Budget budget(request.limits);
    const JudgeFormat* const format = find_judge_format(request.format);
    if (format == nullptr && request.layout.empty() && !is_rule_file(request.format)) {
        refuse_format(request.format);
    }
    const std::string game = format != nullptr ? std::string(format->game) : request.format;
    const Layout layout =
        layout_for(format != nullptr && request.layout.empty() ? request.format : request.layout,
                   game, budget);
    const bool is_plain = format != nullptr && request.layout.empty() &&
                          request.parameters.empty() && !request.misere &&
                          request.first == Player::left && request.method != Method::search;
    const auto read_into = [&](TestSink& sink) {
        TokenReader reader(request.read, budget);
        read_tests(layout, request.source, reader, sink, budget);
    };
    if (is_plain && built_in_game(game).tally != nullptr) {
        TalliedTests tests(layout, built_in_game(game), format->position, request, budget);
        read_into(tests);
    } else {
        WholeTests tests(layout, game, request, budget);
        read_into(tests);
        tests.settle();
    }
}

}  // namespace bouton
