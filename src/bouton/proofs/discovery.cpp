// The domain is narrowed by the *facts* of the position that every move keeps, such as a < b. The
// positions that break one may make no sense, and so have no good formula.
#include "bouton/proofs/discovery.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess.hpp"
#include "bouton/proofs/aside.hpp"
#include "bouton/proofs/induction_solver.hpp"
#include "bouton/proofs/list_solver.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t most_numbers_of_a_part = 6;
constexpr Thrift thrift_of_a_discovery{.effort = 4, .questions = 160};
constexpr Thrift thrift_of_a_survey{.effort = 1, .questions = 40};
constexpr std::chrono::seconds time_to_discover{6};
/// Rules that come to more are those of a board, whose numbers are its cells.
constexpr std::size_t most_terms_of_rules = 1500;
/// How far each number goes in the domain of the guess, by how many there are.
constexpr std::array<int, most_numbers_of_a_part + 1> small_ends{0, 100, 24, 9, 5, 4, 3};
constexpr int small_parameters = 6;

bool is_count(const Literal& value) {
    return value.kind == Literal::Kind::integer && value.number >= 0;
}

bool is_row_of_counts(const Literal& value) {
    return value.is_sequence() && !value.items.empty() &&
           std::ranges::all_of(value.items, is_count);
}

bool is_long_row(const Literal& value) {
    return value.items.size() > most_numbers_of_a_part && is_row_of_counts(value);
}

/// A number of the position, with its value in each part.
struct NamedNumber {
    std::string name;
    std::vector<Integer> values;
};

/// The domain of a shape. What is neither a count nor a row of counts stays as it is.
class Surroundings {
public:
    Surroundings(const Inquiry& inquiry, const std::vector<std::string>& fields,
                 bool parameters_vary)
        : mover_(inquiry.state.mover) {
        if (const Literal& part = inquiry.state.parts[0]; fields.size() == 1 && is_long_row(part)) {
            least_entry_ = std::ranges::count(part.items, 0, &Literal::number) > 0 ? 0 : 1;
        }
        for (std::size_t i = 0; i < fields.size() && !is_list(); ++i) {
            add_field(fields[i], mapped(inquiry.state.parts, [&](const Literal& part) {
                          return fields.size() == 1 ? part : part.items.at(i);
                      }));
        }
        if (numbers_ > most_numbers_of_a_part) {
            throw Stuck{tr("The position has too many numbers.")};
        }
        add_orders(scalars_, true);
        std::vector<NamedNumber> varying;
        for (const auto& [name, text] : inquiry.settings) {
            const Literal value = parse_literal(text, name);
            const bool varies = parameters_vary && is_count(value);
            parameters_.push_back(
                {{name, varies ? (value.number > 0 ? "1.." : "0..") : text}, varies});
            if (varies) {
                varying.push_back({name, {value.number}});
            }
        }
        add_orders(varying, false);
    }

    std::vector<std::string> facts;

    bool is_list() const { return least_entry_.has_value(); }
    bool has_parameters() const {
        return std::ranges::any_of(parameters_, [](const auto& one) { return one.second; });
    }

    DomainRequest domain(DomainRequest request, bool is_small) const {
        const int end = small_ends[numbers_] / (has_parameters() && numbers_ < 3 ? 2 : 1);
        if (is_list()) {
            request.position = {is_small ? fmt::format("[{}..7]*1..3", *least_entry_)
                                         : fmt::format("[{}..]*1..", *least_entry_)};
        }
        std::vector<std::string> filters = facts;
        for (const auto& [field, names] : fields_) {
            const auto is_least = [&](const std::string& fact) {
                return fact.ends_with(" >= 1") &&
                       std::ranges::count(names, fact.substr(0, fact.find(' '))) > 0;
            };
            const bool are_positive = std::ranges::count_if(facts, is_least) == std::ssize(names);
            std::erase_if(filters,
                          [&](const auto& fact) { return are_positive && is_least(fact); });
            const int least = are_positive ? 1 : 0;
            const std::string range =
                fmt::format("{}..{}", least, is_small ? std::to_string(least + end) : "");
            request.position.push_back(is_row_of_counts(field)
                                           ? fmt::format("[{}]*{}", range, field.items.size())
                                           : (is_count(field) ? range : to_string(field)));
        }
        for (auto [parameter, varies] : parameters_) {
            parameter.value += varies && is_small ? std::to_string(small_parameters) : "";
            request.parameters.push_back(std::move(parameter));
        }
        request.where = joined(filters, tr(" and "));
        request.first = mover_;
        request.at = true;
        return request;
    }

private:
    void add_field(const std::string& name, const std::vector<Literal>& values) {
        const Literal& first = values[0];
        if (!std::ranges::all_of(values, [&](const Literal& one) {
                return is_count(first)
                           ? is_count(one)
                           : one == first || (is_row_of_counts(first) && is_row_of_counts(one) &&
                                              one.items.size() == first.items.size());
            })) {
            throw Stuck{tr("The parts differ in shape.")};
        }
        if (!first.items.empty() && !is_row_of_counts(first)) {
            throw Stuck{tr("A field holds more than counts.")};
        }
        std::vector<NamedNumber> own;
        if (is_count(first)) {
            own = {scalars_.emplace_back(NamedNumber{name, mapped(values, &Literal::number)})};
        }
        for (std::size_t i = 0; is_row_of_counts(first) && i < first.items.size(); ++i) {
            own.push_back({fmt::format("{}[{}]", name, i), mapped(values, [&](const Literal& one) {
                               return one.items[i].number;
                           })});
        }
        for (const NamedNumber& number : own) {
            if (std::ranges::min(number.values) >= 1) {
                facts.push_back(number.name + " >= 1");
            }
            if (is_count(first) && std::ranges::max(number.values) <= 1) {
                facts.push_back(number.name + " <= 1");
            }
        }
        fields_.emplace_back(first, mapped(own, &NamedNumber::name));
        numbers_ += own.size();
        add_orders(own, true);
    }

    /// Between each number and the next.
    void add_orders(const std::vector<NamedNumber>& numbers, bool strictly_too) {
        for (std::size_t i = 1; i < numbers.size(); ++i) {
            for (const auto& [low, high] :
                 {std::pair(&numbers[i - 1], &numbers[i]), {&numbers[i], &numbers[i - 1]}}) {
                if (strictly_too && std::ranges::equal(low->values, high->values, std::less())) {
                    facts.push_back(low->name + " < " + high->name);
                }
                if (std::ranges::equal(low->values, high->values, std::less_equal()) &&
                    (strictly_too || low == &numbers[i - 1] || low->values != high->values)) {
                    facts.push_back(low->name + " <= " + high->name);
                }
            }
        }
    }

    Player mover_;
    std::vector<std::pair<Literal, std::vector<std::string>>> fields_;  // and its numbers' names
    std::vector<std::pair<Parameter, bool>> parameters_;                // and whether it varies
    std::vector<NamedNumber> scalars_;
    std::size_t numbers_ = 0;
    std::optional<int> least_entry_;  // if the position is a list, which may have any length
};

/// Drops the facts that a move may break. Throws Stuck if the rules cannot be followed, which is
/// far cheaper to learn here than after a guess.
void keep_lasting(std::vector<std::string>& facts, Study& study) {
    Thrift thrift = thrift_of_a_survey;
    Ledger ledger(&thrift);
    const Model model = study.model({Target::win, "True"}, ledger);
    logic::Store& store = study.store;
    if (store.size() > most_terms_of_rules) {
        throw Stuck{tr("The rules are too large.")};
    }
    std::vector<Terms> readings = mapped(facts, [&](const std::string& fact) {
        return mapped(model.locations, [&](const Location& location) {
            const Term term =
                study.subject.formula_at({Target::win, fact}, location.position).value;
            return term.is_null() ? store.truth(false) : term;
        });
    });
    while (true) {
        Terms breaks(facts.size(), store.truth(false));
        Terms obstacles;
        for (std::size_t at = 0; at < model.locations.size(); ++at) {
            Term known = store.truth(true);
            for (const Term one : conjuncts(study.subject.portion().condition)) {
                known = one.mentions_any(model.arguments) ? known : known && one;
            }
            for (const Term variable : model.locations[at].variables) {
                known = known && at_least(variable, 0);
            }
            std::ranges::for_each(readings, [&](const Terms& fact) { known = known && fact[at]; });
            for (const Move& move : model.locations[at].moves) {
                for (const Landing& part : move.parts) {
                    for (std::size_t i = 0; i < facts.size(); ++i) {
                        breaks[i] = breaks[i] || (known && move.guard &&
                                                  !model.after(part, readings[i][part.location]));
                    }
                }
            }
            for (const Hazard& hazard : model.locations[at].hazards) {
                obstacles.push_back(known && hazard.condition &&
                                    store.truth(!hazard.halt.is_error));
            }
        }
        if (ledger.first_open(obstacles)) {
            throw Stuck{tr("The prover does not follow the rules.")};
        }
        const std::optional<Ledger::Open> open = ledger.first_open(breaks);
        if (!open) {
            return;
        }
        facts.erase(facts.begin() + static_cast<std::ptrdiff_t>(open->index));
        readings.erase(readings.begin() + static_cast<std::ptrdiff_t>(open->index));
    }
}

void drop_implied(std::vector<std::string>& facts) {
    for (std::string fact : std::vector(facts)) {
        if (const std::size_t at = fact.find(" < "); at != std::string::npos) {
            std::erase(facts, fact.insert(at + 2, "="));
        }
    }
}

}  // namespace

std::vector<Integer> numbers_for_a_formula(const Literal& part) {
    if (is_long_row(part)) {
        return mapped(part.items, &Literal::number);
    }
    std::vector<Integer> numbers;
    if (part.kind == Literal::Kind::integer) {
        numbers.push_back(part.number);
    }
    for (const Literal& item : part.items) {
        if (item.items.size() > most_numbers_of_a_part || numbers.size() > most_numbers_of_a_part) {
            return {};
        }
        std::ranges::move(numbers_for_a_formula(item), std::back_inserter(numbers));
    }
    return numbers.size() > most_numbers_of_a_part ? std::vector<Integer>() : numbers;
}

std::unique_ptr<ProvedFormula> discover(const DomainRequest& rules, const Inquiry& inquiry,
                                        const std::vector<std::string>& fields, Traits traits) {
    const bool adds = inquiry.state.parts.size() > 1 || traits.splits;
    if (adds && !traits.has_grundy_values()) {
        return nullptr;
    }
    const Target target =
        traits.scoring ? Target::score : (adds ? Target::grundy : *inquiry.target);
    const Aside aside(std::min<std::chrono::milliseconds>(
        time_to_discover, rules.limits.max_time.value_or(time_to_discover)));
    bool has_parameters = false;
    for (const bool parameters_vary : {true, false}) {
        std::unique_ptr<ProvedFormula> solver;
        Aside::tries([&] {
            Surroundings around(inquiry, fields, parameters_vary);
            has_parameters = around.has_parameters();
            Thrift thrift = thrift_of_a_discovery;
            if (!around.is_list()) {
                const DomainRequest narrow = aside.quiet(around.domain(rules, false));
                DomainJob job(narrow, {}, Reach());
                Study study(narrow, job);
                keep_lasting(around.facts, study);
            }
            drop_implied(around.facts);
            const Claim claim{target, quick_guess(aside.quiet(around.domain(rules, true)), target)};
            if (!claim.formula.empty()) {
                const DomainRequest domain = aside.quiet(around.domain(rules, false));
                std::unique_ptr<ProvedFormula> found;
                if (around.is_list()) {
                    found = std::make_unique<ListSolver>(domain, claim, thrift);
                } else {
                    found = std::make_unique<InductionSolver>(domain, claim, thrift);
                }
                if (found->set(inquiry.settings) && found->covers(inquiry.state, *inquiry.target)) {
                    solver = std::move(found);
                }
            }
        });
        if (solver || !has_parameters) {
            return solver;
        }
    }
    return nullptr;
}

}  // namespace bouton::proofs
