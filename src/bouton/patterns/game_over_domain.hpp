// A game over a domain: names the axes, opens the game for each setting of its parameters, and
// makes a position of each case. Cases with the same parameters share one game, and so one table.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bouton/base/error.hpp"
#include "bouton/game/game.hpp"
#include "bouton/patterns/formula.hpp"
#include "bouton/patterns/space.hpp"

namespace bouton {

struct DomainPlan {
    std::vector<std::string> words;
    Settings parameters;
    std::string where;
    Player first = Player::left;
    bool as_fields = false;
    bool by_search = false;
    /// Names that -p may set although the game lacks them, as may any that a domain refers to.
    std::vector<std::string> other_names;
};

class GameOverDomain {
public:
    using Visit = std::function<bool(const Case&, const State&)>;

    /// Throws InputError.
    GameOverDomain(Family& family, DomainPlan plan, Budget& budget);
    GameOverDomain(const GameOverDomain&) = delete;
    GameOverDomain& operator=(const GameOverDomain&) = delete;
    ~GameOverDomain() = default;

    const Space& space() const { return space_; }
    Sieve& sieve() { return sieve_; }
    Budget& budget() const { return budget_; }
    FormulaRunner& runner();
    /// That of the last case for which it could be opened.
    Game& game();
    /// Null if the game has none, or the plan is to search.
    Solver* theorem() { return plan_.by_search ? nullptr : game().theorem(); }
    Solver& solver(const State& state, Target target);

    /// The parameters and fields that the axes give. Several numbers may make one tuple.
    const std::vector<std::string>& variables() const { return variables_; }
    bool varies(std::size_t variable) const;
    Literal variable(const Case& one, std::size_t index) const;
    /// The variables, and all else that a formula may name: fields and the rules' constants.
    const std::vector<std::string>& names() const { return names_; }
    /// It opens the game only for a name that needs it.
    Formula::Lookup lookup(const Case& one);

    /// Whether a case passes --where.
    bool admits(const Case& one);
    /// The names of the axes that vary, and a case's values on them.
    std::vector<std::string> varying_axes() const;
    std::vector<std::string> varying(const Case& one) const;
    /// A case as it would be typed.
    Settings settings_of(const Case& one) const;
    std::vector<std::string> words_of(const Case& one) const;
    void open(const Case& one);
    /// Opens the game for it.
    State state_of(const Case& one);
    /// Visits the cases that are admitted, until `visit` returns false. Returns how many it
    /// visited.
    std::uint64_t visit(std::span<const Case> cases, const Visit& visit);

    /// Throws InputError if no case was visited.
    void require_some(std::uint64_t visited) const;

    /// "n = 5, M = 3", of the variables that vary.
    std::string describe(const Case& one) const;
    /// Throws a formula's error again, with the case that it happened at.
    [[noreturn]] void fail_at(const Case& one, const InputError& error) const;

private:
    void add_parameters();
    void add_words();
    /// By a domain, or among the plan's other names.
    bool is_named(std::size_t parameter) const;

    Family& family_;
    DomainPlan plan_;
    Budget& budget_;
    Space space_;
    std::vector<bool> is_setting_;  // of each parameter: whether the game has it
    bool gathers_ = false;          // the words make one tuple
    bool spreads_ = false;          // the one word's entries are the parts of a sum
    std::vector<std::string> variables_;
    std::vector<std::string> names_;
    std::vector<std::string> fields_;
    Game* game_ = nullptr;  // null after an opening that failed or was abandoned
    Settings opened_with_;
    std::optional<FormulaRunner> runner_;
    std::optional<Formula> where_;
    Sieve sieve_;
};

}  // namespace bouton
