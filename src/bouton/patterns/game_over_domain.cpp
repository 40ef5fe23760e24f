#include "bouton/patterns/game_over_domain.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t most_prepared = 4096;
constexpr std::uint64_t most_prepared_bytes = 4 << 20;

std::vector<std::string> names_of(const Space& space) {
    std::vector<std::string> names;
    std::ranges::transform(space.axes, std::back_inserter(names), &Axis::name);
    return names;
}

std::string typed(const Axis& axis, const Literal& value) {
    return axis.domain.varies() ? to_string(value) : axis.text;
}

}  // namespace

GameOverDomain::GameOverDomain(Family& family, DomainPlan plan, Budget& budget)
    : family_(family), plan_(std::move(plan)), budget_(budget) {
    add_parameters();
    // Only an open game can name its fields, so open it with the smallest parameters.
    Case smallest;
    for (const Axis& axis : space_.axes) {
        const std::optional<Literal> value = axis.domain.draw(
            [](std::uint64_t /*count*/) { return 0U; },
            [&, total = std::uint64_t{0}](std::uint64_t bytes) mutable {
                budget_.require_memory(total += copies_at_work * bytes, tr("a case of the domain"));
            },
            smallest);
        smallest.push_back(value.value_or(Literal::of(1)));
    }
    open(smallest);
    add_words();
    // A parameter that no domain turned out to use goes to the game, which refuses it if it is
    // unknown.
    for (std::size_t i = 0; i < space_.parameters; ++i) {
        goes_to_game_[i] = goes_to_game_[i] || !is_referred_to(i);
    }
    open(smallest);
    fields_ = game_->signature(true).names;
    names_ = variables_;
    for (const std::vector<std::string>& more : {fields_, game_->constant_names()}) {
        std::ranges::copy_if(more, std::back_inserter(names_), [&](const std::string& name) {
            return std::ranges::count(variables_, name) == 0;
        });
    }
    if (!plan_.where.empty()) {
        where_.emplace(runner(), tr("--where"), plan_.where, names_);
        sieve_.admits = [this](const Case& one) { return admits(one); };
        sieve_.note_numbers_in(plan_.where);
    }
}

FormulaRunner& GameOverDomain::runner() { return runner_ ? *runner_ : runner_.emplace(budget_); }

/// Plain numbers and ranges come first, so that the others can name them in any order.
void GameOverDomain::add_parameters() {
    std::ranges::stable_partition(plan_.parameters, [](const auto& one) {
        return one.second.find_first_of("[(") == std::string::npos;
    });
    const std::vector<std::string> known = family_.parameters();
    for (const auto& [name, text] : plan_.parameters) {
        auto own = std::ranges::find(known, name);
        own = own != known.end() ? own : std::ranges::find(known, folded(name), folded);
        Axis axis{.name = own != known.end() ? *own : name, .text = text, .typed = text};
        axis.domain = Domain::parse(axis.text, names_of(space_),
                                    tr("parameter {}", printable(name)), plan_.reach);
        space_.axes.push_back(std::move(axis));
    }
    space_.parameters = space_.axes.size();
    variables_ = names_of(space_);
    for (std::size_t i = 0; i < space_.parameters; ++i) {
        const std::string& name = variables_[i];
        const bool is_in_a_word = std::ranges::any_of(plan_.words, [&](const std::string& word) {
            return word.find(name) != std::string::npos;
        });
        goes_to_game_.push_back(std::ranges::count(known, name) > 0 ||
                                !(is_referred_to(i) || is_in_a_word));
    }
}

bool GameOverDomain::is_referred_to(std::size_t parameter) const {
    return std::ranges::any_of(
               space_.axes, [&](const Axis& axis) { return axis.domain.refers_to(parameter); }) ||
           std::ranges::count(plan_.other_names, folded(space_.axes[parameter].name), folded) > 0;
}

void GameOverDomain::add_words() {
    const Signature signature = game_->signature(plan_.as_fields);
    const bool has_one_name = signature.names.size() == 1;
    std::vector<std::string> words = plan_.words;
    for (std::size_t i = 0; i < words.size(); ++i) {
        Axis axis{
            .name = i < signature.names.size() ? signature.names[i] : fmt::format("x{}", i + 1),
            .text = words[i],
            .typed = words[i]};
        axis.domain = Domain::parse(axis.text, names_of(space_), tr("the position"), plan_.reach);
        if (has_one_name) {
            words_make_tuple_ =
                words.size() > 1 || (signature.takes_entries && axis.domain.is_range());
            word_is_sum_ = words.size() == 1 && !signature.takes_entries && axis.domain.is_tuple();
            axis.name = signature.takes_entries || (!words_make_tuple_ && !word_is_sum_)
                            ? signature.names[0]
                            : "heaps";
            variables_.resize(space_.parameters);
        }
        variables_.push_back(axis.name);
        axis.name += words_make_tuple_ ? fmt::format("[{}]", i) : "";
        space_.axes.push_back(std::move(axis));
    }
}

bool GameOverDomain::varies(std::size_t variable) const {
    const auto own =
        std::span(space_.axes)
            .subspan(variable,
                     words_make_tuple_ && variable == space_.parameters ? plan_.words.size() : 1);
    return std::ranges::any_of(own, [](const Axis& axis) { return axis.domain.varies(); });
}

Literal GameOverDomain::variable(const Case& one, std::size_t index) const {
    if (words_make_tuple_ && index == space_.parameters) {
        return Literal::of(Literal::Kind::tuple,
                           {one.begin() + static_cast<std::ptrdiff_t>(index), one.end()});
    }
    return one[index];
}

Formula::Lookup GameOverDomain::lookup(const Case& one) {
    return [this, &one](const std::string& name) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(variables_, name) - variables_.begin());
        const bool is_variable = index < variables_.size();
        // A parameter that does not vary is read from the game below, since the rules may have
        // converted what was typed, such as 3 to [3].
        if (is_variable && varies(index)) {
            return variable(one, index);
        }
        const auto field =
            static_cast<std::size_t>(std::ranges::find(fields_, name) - fields_.begin());
        if (const State state = field < fields_.size() ? state_of(one) : State();
            state.parts.size() == 1) {
            return fields_.size() == 1 ? state.parts[0] : state.parts[0].items[field];
        }
        open(one);
        std::optional<Literal> value = game_->constant(name);
        if (!value && !is_variable) {
            throw input_error("a formula cannot use {} here: {}.", quote(name),
                              field < fields_.size()
                                  ? tr("the position is a sum, whose parts are called heaps")
                                  : tr("it is no number, string, tuple or set"));
        }
        return value ? std::move(*value) : variable(one, index);
    };
}

bool GameOverDomain::admits(const Case& one) {
    try {
        return !where_ || where_->truth(lookup(one));
    } catch (const InputError& error) {
        fail_at(one, error);
    }
}

void GameOverDomain::fail_at(const Case& one, const InputError& error) const {
    throw InputError(tr("{}\nThis happened at {}.", error.what(), describe(one)), error.diagnostic);
}

std::vector<std::string> GameOverDomain::varying_axes() const {
    std::vector<std::string> names;
    for (const Axis& axis : space_.axes) {
        if (axis.domain.varies()) {
            names.push_back(axis.name);
        }
    }
    return names;
}

std::vector<std::string> GameOverDomain::varying(const Case& one) const {
    std::vector<std::string> values;
    for (std::size_t i = 0; i < one.size(); ++i) {
        if (space_.axes[i].domain.varies()) {
            values.push_back(to_string(one[i]));
        }
    }
    return values;
}

Settings GameOverDomain::settings_of(const Case& one) const {
    Settings settings;
    for (std::size_t i = 0; i < space_.parameters; ++i) {
        if (goes_to_game_[i]) {
            settings.emplace_back(space_.axes[i].name, typed(space_.axes[i], one[i]));
        }
    }
    return settings;
}

void GameOverDomain::open(const Case& one) {
    Settings settings = settings_of(one);
    if (game_ == nullptr || settings != opened_with_) {
        game_ = nullptr;
        game_ = &family_.with(settings);
        opened_with_ = std::move(settings);
    }
}

Game& GameOverDomain::game() {
    if (game_ == nullptr) {
        game_ = &family_.with(opened_with_);
    }
    return *game_;
}

Solver& GameOverDomain::solver(const State& state, Target target) {
    Solver* const theorem = plan_.by_search ? nullptr : game().theorem_for(state, target);
    return theorem != nullptr ? *theorem
                              : game_->search(plan_.by_search ? Method::search : Method::automatic);
}

std::vector<std::string> GameOverDomain::words_of(const Case& one) const {
    std::vector<std::string> words;
    for (std::size_t i = space_.parameters; i < one.size(); ++i) {
        words.push_back(word_is_sum_ ? to_string(Literal::of(Literal::Kind::split, one[i].items))
                                     : typed(space_.axes[i], one[i]));
    }
    return words;
}

State GameOverDomain::state_of(const Case& one) {
    budget_.poll();  // a case may hold very long numbers
    open(one);
    const std::vector<std::string> words = words_of(one);
    return {.parts = plan_.as_fields ? game_->read_fields(words) : game_->read_position(words),
            .mover = plan_.first};
}

std::uint64_t GameOverDomain::visit(std::span<const Case> cases, const Visit& visit) {
    std::uint64_t visited = 0;
    while (!cases.empty()) {
        const auto end = std::ranges::find_if(
            cases, [&](const Case& one) { return !space_.same_parameters(one, cases[0]); });
        const std::span group(cases.begin(), end);
        cases = cases.subspan(group.size());
        std::vector<const Case*> admitted;
        for (const Case& one : group) {
            budget_.tick();
            if (admits(one)) {
                admitted.push_back(&one);
            }
        }
        // The search is first shown a sample of the positions, as a hint of what is to come.
        std::vector<State> sample;
        const std::uint64_t prepared = std::clamp<std::uint64_t>(
            most_prepared_bytes / (1 + bytes_of(group.back())), 1, most_prepared);
        for (std::size_t back = 0; back < admitted.size(); back += 1 + admitted.size() / prepared) {
            sample.push_back(state_of(*admitted[admitted.size() - 1 - back]));
        }
        std::erase_if(sample, [&](const State& state) {
            return !plan_.by_search && game_->theorem_for(state, Target::win) != nullptr;
        });
        if (!sample.empty()) {
            game_->search().prepare(sample);
        }
        for (const Case* const one : admitted) {
            budget_.tick(8);
            ++visited;
            if (!visit(*one, state_of(*one))) {
                return visited;
            }
        }
    }
    return visited;
}

void GameOverDomain::require_some(std::uint64_t visited) const {
    if (visited == 0) {
        throw EmptyDomain(where_ ? tr("the domain is empty: no case of it passes --where.")
                                 : tr("the domain is empty."));
    }
}

std::string GameOverDomain::describe(const Case& one) const {
    std::string text;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
        const std::size_t index = (i + space_.parameters) % variables_.size();
        if (varies(index)) {
            text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", printable(variables_[index]),
                                to_string(variable(one, index)));
        }
    }
    return text.empty() ? tr("the one position") : text;
}

}  // namespace bouton
