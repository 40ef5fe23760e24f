#include "bouton/api/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/wording.hpp"
#include "bouton/formats/judge_formats.hpp"
#include "bouton/games/built_in.hpp"

namespace bouton {

namespace {

JudgeFormat format_named(std::string_view name) {
    std::vector<std::string> names;
    for (JudgeFormat& format : known_judge_formats()) {
        if (folded(format.name) == folded(name)) {
            return std::move(format);
        }
        names.push_back(format.name);
    }
    throw InputError(fmt::format("there is no format {}.{} The formats are {}.", quote(name),
                                 did_you_mean(name, names), listed(names)));
}

/// Collects each test, and solves it as `solve` would.
class WholeTests final : public Tally {
public:
    /// `lists` says of each argument whether it is a list.
    WholeTests(const BuiltIn& game, std::vector<bool> lists, Method method, Budget& budget)
        : entry_(game),
          lists_(std::move(lists)),
          method_(method),
          budget_(budget),
          arguments_(lists_.size()) {}

    void take(std::size_t argument, std::span<const std::uint64_t> numbers) override {
        for (const std::uint64_t number : numbers) {
            take(argument, number);
        }
    }

    void take(std::size_t argument, const Integer& number) override {
        const std::uint64_t bytes = 2 * sizeof(Literal) + number.bit_length() / 8;
        budget_.charge(bytes);
        charged_ += bytes;
        arguments_[argument].push_back(Literal::of(number));
    }

    Score finish() override {
        // Tests with the same parameters share a game, and so its tables.
        Setup setup;
        for (std::size_t i = 1; i < arguments_.size(); ++i) {
            std::vector<Literal> numbers = std::exchange(arguments_[i], {});
            setup.parameters.set(entry_.parameters[i - 1].name,
                                 lists_[i] ? Literal::of(Literal::Kind::tuple, std::move(numbers))
                                           : std::move(numbers[0]));
        }
        if (!game_ || setup.parameters.all() != parameters_.all()) {
            game_.reset();
            game_ = entry_.open(setup, budget_);
            parameters_ = std::move(setup.parameters);
        }
        const State state{.parts = entry_.position.empty() ? game_->read_position({})
                                                           : std::exchange(arguments_[0], {})};
        Solver* const theorem = method_ == Method::search ? nullptr : game_->theorem();
        Solver& solver = theorem != nullptr ? *theorem : game_->search();
        Score result = game_->traits().scoring ? solver.score(state) : Score(solver.outcome(state));
        budget_.release(std::exchange(charged_, 0));
        return result;
    }

private:
    const BuiltIn& entry_;
    std::vector<bool> lists_;
    Method method_;
    Budget& budget_;
    std::vector<std::vector<Literal>> arguments_;
    std::uint64_t charged_ = 0;
    Parameters parameters_;
    std::unique_ptr<Game> game_;
};

/// Sends each item of a layout to its argument of the game, and words the results.
class Contestant final : public TestSink {
public:
    Contestant(const JudgeFormat& format, const JudgeRequest& request, Budget& budget)
        : format_(format), request_(request), game_(built_in_game(format.game)) {
        std::vector<bool> lists(1 + game_.parameters.size());
        for (const Layout::Item& item : format.layout.items) {
            arguments_.push_back(argument_for(item.target));
            if (arguments_.back() != nowhere) {
                lists[arguments_.back()] = !item.length.empty();
            }
        }
        tally_ = request.method != Method::search && game_.tally != nullptr
                     ? game_.tally(budget)
                     : std::make_unique<WholeTests>(game_, lists, request.method, budget);
    }

    void take(std::size_t item, std::span<const std::uint64_t> numbers) override {
        if (arguments_[item] != nowhere) {
            tally_->take(arguments_[item], numbers);
        }
    }

    void take(std::size_t item, const Integer& number) override {
        if (arguments_[item] != nowhere) {
            tally_->take(arguments_[item], number);
        }
    }

    void end_test() override {
        const Score score = tally_->finish();
        if (format_.win.empty()) {
            request_.on_answer(score.to_string());
        } else {
            request_.on_answer(score.outcome() == Outcome::win ? format_.win : format_.loss);
        }
    }

private:
    static constexpr std::size_t nowhere = ~std::size_t{0};

    std::size_t argument_for(const std::string& target) const {
        const auto found = std::ranges::find(game_.parameters, target, &BuiltIn::Parameter::name);
        if (found != game_.parameters.end()) {
            return 1 + static_cast<std::size_t>(found - game_.parameters.begin());
        }
        return target == "position" ? 0 : nowhere;
    }

    const JudgeFormat& format_;
    const JudgeRequest& request_;
    BuiltIn game_;
    std::vector<std::size_t> arguments_;
    std::unique_ptr<Tally> tally_;
};

}  // namespace

void judge(const JudgeRequest& request) {
    const JudgeFormat format = format_named(request.format);
    Budget budget(request.limits);
    Contestant contestant(format, request, budget);
    TokenReader reader(request.read, budget);
    read_tests(format.layout, request.source, reader, contestant, budget);
}

}  // namespace bouton
