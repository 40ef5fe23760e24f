#include "bouton/games/mixed_sum.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_listed_moves = 1 << 16;

/// Requires a text that lacks one of the two quotation marks.
std::string quoted_argument(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return fmt::format("{0}{1}{0}", text.find('"') == std::string::npos ? '"' : '\'', text);
}

/// A part is the number of a summand, and its position.
class MixedSum final : public TextRules {
public:
    explicit MixedSum(std::vector<Summand> summands) : summands_(std::move(summands)) {}

    std::string title() const override { return "Sum"; }
    std::string part_name() const override { return "parts"; }
    bool is_impartial() const override {
        return std::ranges::all_of(summands_,
                                   [](const Summand& one) { return one.rules->is_impartial(); });
    }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        if (!words.empty()) {
            throw InputError(fmt::format("a sum is its own position, so {} is one word too many.",
                                         quote(words[0])));
        }
        std::vector<Literal> parts;
        parts.reserve(summands_.size());
        for (const Summand& summand : summands_) {
            parts.push_back(
                Literal::of(Literal::Kind::tuple, {Literal::of(parts.size()), summand.part}));
        }
        return parts;
    }

    std::string describe(const Literal& part) override {
        const Summand& own = summand_of(part);
        const std::string text = own.rules->describe(part.items[1]);
        if (own.name.empty()) {
            // On their own, 0 and v would be taken for the names of games.
            const bool is_bare =
                summands_.size() == 1 && text.find_first_not_of("0123456789v") == std::string::npos;
            return is_bare ? "(" + text + ")" : text;
        }
        std::string arguments = quoted_argument(text);
        for (const auto& [name, value] : own.settings) {
            arguments += ", " + quoted_argument(fmt::format("{}={}", name, value));
        }
        return fmt::format("{}{}({})", own.is_negated ? "-" : "", own.name, arguments);
    }
    std::vector<std::string> draw(const Literal& part) override {
        return summand_of(part).rules->draw(part.items[1]);
    }
    std::optional<Diagram> diagram(const Literal& part) override {
        return summand_of(part).rules->diagram(part.items[1]);
    }

    bool moves(const Literal& part, Player mover, const Visit& visit) override {
        const Summand& own = summand_of(part);
        return own.rules->moves(
            part.items[1], own.is_negated ? opponent(mover) : mover,
            [&](const Literal& next, const std::string& name) {
                return visit(Literal::of(Literal::Kind::tuple, {part.items[0], next}), name);
            });
    }

    void add_to(parts::Sum& sum, const Literal& part) override {
        sum.negate(summand_of(part).is_negated);
        summand_of(part).rules->add_to(sum, part.items[1]);
        sum.negate(false);
    }

private:
    const Summand& summand_of(const Literal& part) const {
        return summands_[static_cast<std::size_t>(part.items[0].number.small())];
    }

    std::vector<Summand> summands_;
};

/// A part is the tuple of all the parts of a State.
class RulesOfGame final : public TextRules {
public:
    RulesOfGame(const BuiltIn& entry, const Settings& settings, Budget& budget)
        : family_(built_in_family(entry, false, budget)), game_(family_->open(settings)) {
        if (!game_.traits().has_grundy_values()) {
            throw InputError(
                fmt::format("{} is not won by the last move, so it has no sums.", entry.name));
        }
    }

    std::string title() const override { return game_.title(); }
    std::string part_name() const override { return "parts"; }
    bool is_impartial() const override { return true; }
    std::vector<Literal> read(const std::vector<std::string>& words) override {
        return {Literal::of(Literal::Kind::tuple, game_.read_position(words))};
    }
    std::string describe(const Literal& part) override { return game_.describe({part.items}); }

    bool moves(const Literal& part, Player /*mover*/, const Visit& visit) override {
        const State state{.parts = part.items};
        for (std::size_t most = 16, done = 0; most <= most_listed_moves; most *= 4) {
            for (const std::vector<Play> plays = game_.plays(state, most); done < plays.size();
                 ++done) {
                const std::string order = game_.describe(state, plays[done]);
                if (!visit(Literal::of(Literal::Kind::tuple, after(state, plays[done]).parts),
                           order.substr(0, order.find(", leaving")))) {
                    return false;
                }
            }
            if (done < most) {
                return true;
            }
        }
        throw LimitError(fmt::format("a part of a mixed sum may have {} moves, and {} has more.",
                                     most_listed_moves - 1, quote(describe(part))));
    }

    void add_to(parts::Sum& sum, const Literal& part) override {
        const State state{.parts = part.items};
        Solver* const theorem = game_.theorem_for(state, Target::grundy);
        sum.add_nimber((theorem != nullptr ? *theorem : game_.search()).grundy(state));
    }

private:
    std::unique_ptr<Family> family_;
    Game& game_;
};

/// A part is the number of a form.
class RulesOfValue final : public TextRules {
public:
    RulesOfValue(std::shared_ptr<Forms> forms, Form first)
        : forms_(std::move(forms)), notation_(*forms_), first_(first) {}

    std::string title() const override { return "Value"; }
    std::string part_name() const override { return "value"; }
    bool is_impartial() const override { return forms_->is_nimber(first_); }
    std::vector<Literal> read(const std::vector<std::string>& /*words*/) override {
        return {literal_of(first_)};
    }
    std::string describe(const Literal& part) override { return notation_.write(form_of(part)); }

    bool moves(const Literal& part, Player mover, const Visit& visit) override {
        return std::ranges::all_of(
            notation_.in_order(forms_->options(form_of(part), mover)), [&](Form next) {
                return visit(literal_of(next), "to " + abridged(notation_.write(next)));
            });
    }
    void add_to(parts::Sum& sum, const Literal& part) override {
        sum.add(copy_of(*forms_, form_of(part), sum.forms()));
    }

private:
    static Literal literal_of(Form form) { return Literal::of(static_cast<std::uint32_t>(form)); }
    static Form form_of(const Literal& part) { return static_cast<Form>(part.number.small()); }

    std::shared_ptr<Forms> forms_;
    Notation notation_;
    Form first_;
};

}  // namespace

std::unique_ptr<TextRules> mixed_sum(std::vector<Summand> summands) {
    return std::make_unique<MixedSum>(std::move(summands));
}

std::unique_ptr<TextRules> text_rules_of(const BuiltIn& game, const Settings& settings,
                                         Budget& budget) {
    return game.text_rules ? game.text_rules(parameters_for(game, settings), budget)
                           : std::make_unique<RulesOfGame>(game, settings, budget);
}

Summand value_summand(std::shared_ptr<Forms> forms, Form form) {
    const auto rules = std::make_shared<RulesOfValue>(std::move(forms), form);
    return {.rules = rules, .part = rules->read({})[0]};
}

}  // namespace bouton
