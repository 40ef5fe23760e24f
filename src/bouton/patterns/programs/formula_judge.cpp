// `judge` by a formula, which the smallest tests of the input hold against the exact answers.
#include <map>

#include "bouton/api/judge.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/judge/contest_game.hpp"
#include "bouton/patterns/formula.hpp"
#include "bouton/patterns/game_over_domain.hpp"
#include "bouton/patterns/programs/program.hpp"
#include "bouton/patterns/programs/python_function.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton {

namespace {

using Test = CollectedTests::Test;

constexpr std::size_t most_searched = 1000;
/// A test with more tokens or letters is not worth a try.
constexpr std::uint64_t longest_searched = 200;
constexpr std::chrono::milliseconds time_to_search{200};
/// The first search of so small a test gets longer, so that it ends even on a busy machine.
constexpr int tiny_weight = 24;
constexpr std::chrono::milliseconds time_for_a_tiny_test{3000};

struct Bulk {
    std::uint64_t length = 0;
    Integer weight;  ///< A guess at how hard it is to search.

    void add(const std::vector<Literal>& values) {
        for (auto value = values.begin(); value != values.end() && length <= longest_searched;
             ++value) {
            length += 1 + value->text.size();
            weight += abs(value->number) + (1 + value->text.size());
            add(value->items);
        }
    }
};

/// A formula over the items of a test and the constants of its game.
class TestFormula {
public:
    /// `first` is a test, in whose game the names are looked up.
    TestFormula(const FormulaJudge& request, const Layout& layout, ContestGame& game,
                const Test& first, Budget& budget)
        : is_truth_(request.target == Target::win), game_(game), runner_(budget) {
        Game& own = game.open(game.settings_of(first));
        const std::vector<std::string> items = item_names(layout);
        const Signature signature = own.signature(false);
        std::vector<std::string> names = items;
        for (const std::vector<std::string>& more :
             {game.parameters(), signature.names, own.signature(true).names}) {
            std::ranges::copy_if(more, std::back_inserter(names), [&](const std::string& name) {
                return index_in(items, name) != nowhere;
            });
        }
        std::ranges::copy(own.constant_names(), std::back_inserter(names));
        const std::size_t parts = signature.names.size() == 1 && !signature.takes_entries
                                      ? index_in(items, signature.names[0])
                                      : nowhere;
        if (parts != nowhere && layout.items[parts].length) {
            names.emplace_back("heaps");
        }
        plain_.emplace(runner_, formula_title(request.target), request.formula, names);
        std::vector<programs::Input> inputs;
        for (const std::string& name : plain_->names()) {
            std::size_t item = index_in(items, name);
            item =
                item == nowhere && name == "heaps" && parts != nowhere && layout.items[parts].length
                    ? parts
                    : item;
            // A constant N is not the item n, unless it is the parameter that the item sets.
            const bool is_constant = item != nowhere && items[item] != name && own.constant(name) &&
                                     (std::ranges::count(game.parameters(), name) == 0 ||
                                      std::ranges::count(game.parameters(), items[item]) > 0);
            items_[name] = is_constant ? nowhere : item;
            inputs.push_back(items_[name] != nowhere ? programs::input_of(layout, item, name)
                                                     : programs::Input{.name = name});
            if (items_[name] == nowhere) {
                inputs.back().allow(value_of(name, first));
            }
            // The machine's integers have no end.
            inputs.back().most = Integer(1) << 2048;
            inputs.back().least = -inputs.back().most;
        }
        quicken(request.formula, inputs);
    }

    /// 1 or 0 for a win. Throws InputError.
    Integer operator()(const Test& test) {
        const Formula::Lookup lookup = [&](const std::string& name) {
            return value_of(name, test);
        };
        const auto run = [&](const Formula& formula) {
            return is_truth_ ? Integer(formula.truth(lookup) ? 1 : 0) : formula.number(lookup);
        };
        try {
            if (quick_) {
                return run(*quick_);
            }
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the plain one shows where
        }
        return run(*plain_);
    }

private:
    Literal value_of(const std::string& name, const Test& test) {
        if (const std::size_t item = items_.at(name); item != nowhere) {
            return test[item];
        }
        std::optional<Literal> value = game_.open(game_.settings_of(test)).constant(name);
        if (!value) {
            throw input_error("a formula cannot use {}: it is no number, string, tuple or set.",
                              quote(name));
        }
        return std::move(*value);
    }

    /// Has it run as a solution in Python would, where that saves work.
    void quicken(const std::string& formula, const std::vector<programs::Input>& inputs) {
        try {
            const programs::Plan plan =
                hoisted(programs::read_formula(formula, is_truth_, inputs), true);
            const std::vector<std::string> names =
                mapped(plan.inputs, [&](std::size_t i) { return inputs[i].name; });
            quick_.emplace(runner_, tr("the formula"),
                           fmt::format("_answer({})", joined(names, ", ")), names,
                           programs::with_python_helpers(python_function("_answer", plan)));
        } catch (const programs::Unwritable&) {  // NOLINT(bugprone-empty-catch): it runs as it is
        }
    }

    bool is_truth_;
    ContestGame& game_;
    FormulaRunner runner_;
    std::map<std::string, std::size_t> items_;  // of each name, or nowhere
    std::optional<Formula> plain_;
    std::optional<Formula> quick_;
};

class FormulaTests final : public CollectedTests {
public:
    FormulaTests(const FormulaJudge& request, const Contest& contest, Budget& budget)
        : CollectedTests(contest.layout, budget),
          request_(request),
          layout_(contest.layout),
          budget_(budget),
          game_(contest, request.judge, budget),
          answers_(&budget) {}

    JudgedByFormula finish() {
        search_smallest();
        for (auto start = answers_.begin();
             start != answers_.end() && result_.refutation.empty();) {
            const auto end = std::find(start, answers_.end(), '\n');
            request_.judge.on_answer(std::string_view(start, end));
            start = end + 1;
        }
        return result_;
    }

private:
    struct Small {
        Test test;
        std::uint64_t number = 0;  // of the first like it
        std::uint64_t copies = 0;
    };

    void prepare(const Test& first) {
        Game& game = game_.open(game_.settings_of(first));
        if (request_.target != Target::win) {
            require_field(request_.target == Target::grundy ? "grundy" : "score", game.traits());
        }
        verdicts_ = verdicts_by_formula(layout_, game.traits().scoring, request_.target);
        if (layout_.for_each_heap) {
            heap_ = programs::heap_item(layout_, game.signature(false).names);
        }
        formula_.emplace(request_, layout_, game_, first, budget_);
    }

    void take_test(Test test) override {
        if (!result_.refutation.empty()) {
            return;
        }
        if (++result_.tests == 1) {
            prepare(test);
        }
        std::string line;
        try {
            if (!layout_.for_each_heap) {
                line = verdict(test);
            } else {
                const Integer last = test[heap_].number;
                budget_.require_memory(last * 4, tr("the answer"));
                for (Integer& heap = test[heap_].number = 1; heap <= last; heap += 1) {
                    line += verdict(test);
                }
            }
        } catch (const InputError& error) {
            game_.fail_at(result_.tests, error);
        }
        if (request_.judge.may_wait) {
            answers_.insert(answers_.end(), line.begin(), line.end());
            answers_.push_back('\n');
            return;
        }
        search_smallest();
        if (result_.refutation.empty()) {
            request_.judge.on_answer(line);
        }
    }

    std::string verdict(const Test& test) {
        budget_.tick();
        note(test);
        const Integer value = (*formula_)(test);
        const bool is_score = request_.target == Target::score;
        std::size_t place = is_score ? (value > 0 ? 0 : (value < 0 ? 1 : 2)) : (value != 0 ? 0 : 1);
        place = verdicts_.size() == 1 ? 0 : place;
        if (place == verdicts_.size()) {
            throw InputError(tr("the layout has no third verdict, and the formula gives a draw."));
        }
        return verdicts_[place].filled(
            result_.tests, [&](const std::string& /*field*/) { return value.to_string(); });
    }

    /// Keeps the test if it is among the smallest.
    void note(const Test& test) {
        Bulk bulk;
        bulk.add(test);
        if (bulk.length > longest_searched ||
            (smallest_.size() == most_searched && bulk.weight >= smallest_.rbegin()->first.first)) {
            return;
        }
        const auto [found, is_new] = smallest_.try_emplace({bulk.weight, text_of_case(test)});
        if (is_new) {
            found->second = {.test = test, .number = result_.tests};
        }
        ++found->second.copies;
        if (smallest_.size() > most_searched) {
            smallest_.erase(std::prev(smallest_.end()));
        }
    }

    /// It stops at the first that takes too long.
    void search_smallest() {
        const auto deadline = budget_.elapsed() + time_to_search;
        std::uint64_t searched = 0;
        for (const auto& [key, small] : std::exchange(smallest_, {})) {
            const Budget::Clock::duration allowance = searched == 0 && key.first <= tiny_weight
                                                          ? time_for_a_tiny_test
                                                          : deadline - budget_.elapsed();
            if (!result_.refutation.empty() || allowance.count() <= 0 || !hold(small, allowance)) {
                break;
            }
            searched += small.copies;
        }
        result_.searched += searched;
    }

    /// Returns whether the search ended.
    bool hold(const Small& small, Budget::Clock::duration allowance) {
        const Integer claimed = (*formula_)(small.test);
        const auto compare = [&] {
            Analysis analysis = game_.analysis(small.test);
            Solver& solver = analysis.solver(request_.target);
            if (request_.target == Target::win) {
                const Outcome outcome = solver.outcome(analysis.state());
                if (outcome != (claimed != 0 ? Outcome::win : Outcome::loss)) {
                    refute(small, claimed != 0 ? "win" : "loss", name_of(outcome));
                }
            } else if (const std::optional<Integer> exact =
                           exact_value(request_.target, solver, analysis.state());
                       exact != claimed) {
                refute(small, claimed.to_string(),
                       exact ? exact->to_string() : solver.score(analysis.state()).to_string());
            }
        };
        try {
            return budget_.attempt(allowance, compare);
        } catch (const InputError& error) {
            game_.fail_at(small.number, error);
        } catch (const LimitError&) {
            budget_.poll();  // the user's own limit of time still holds
            return false;
        }
    }

    void refute(const Small& small, std::string_view claimed, std::string_view exact) {
        std::vector<std::string> values;
        values.reserve(small.test.size());
        for (std::size_t i = 0; i < small.test.size(); ++i) {
            values.push_back(printable(layout_.items[i].name) + " = " +
                             abridged(to_string(small.test[i])));
        }
        result_.refutation = tr(
            "{}, test {}: at {} the formula gives {}, and the exact answer is {}.",
            printable(request_.judge.source), small.number, joined(values, ", "), claimed, exact);
    }

    const FormulaJudge& request_;
    const Layout& layout_;
    Budget& budget_;
    ContestGame game_;
    std::optional<TestFormula> formula_;
    std::vector<Verdict> verdicts_;
    std::size_t heap_ = 0;
    std::map<std::pair<Integer, std::string>, Small> smallest_;  // by weight
    BudgetVector<char> answers_;
    JudgedByFormula result_;
};

}  // namespace

JudgedByFormula judge(const FormulaJudge& request) {
    Budget budget(request.judge.limits);
    const Contest contest = contest_of(request.judge, budget);
    FormulaTests tests(request, contest, budget);
    TokenReader reader(request.judge.read, budget);
    read_tests(contest.layout, request.judge.source, reader, tests, budget);
    return tests.finish();
}

}  // namespace bouton
