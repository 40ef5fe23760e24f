#include <algorithm>
#include <map>

#include "bouton/games/text_rules.hpp"

namespace bouton {

namespace {

class ImpartialVariant final : public TextRules {
public:
    ImpartialVariant(std::unique_ptr<TextRules> rules, Budget& budget, std::string title)
        : rules_(std::move(rules)),
          title_(title.empty() ? rules_->title() + ", impartial" : std::move(title)),
          budget_(budget),
          stack_(budget),
          nimbers_(&budget) {}

    std::string title() const override { return title_; }
    std::string part_name() const override { return rules_->part_name(); }
    bool is_impartial() const override { return true; }
    bool has_heaps() const override { return rules_->has_heaps(); }
    std::vector<Literal> read(const std::vector<std::string>& words) override {
        return rules_->read(words);
    }
    Literal read_text(const std::string& text) override { return rules_->read_text(text); }
    std::string describe(const Literal& part) override { return rules_->describe(part); }
    std::vector<std::string> draw(const Literal& part) override { return rules_->draw(part); }
    std::optional<Diagram> diagram(const Literal& part) override { return rules_->diagram(part); }
    BoardStream all_boards(const BoardSize& size, bool impartial) override {
        return rules_->all_boards(size, impartial);
    }

    bool moves(const Literal& part, Player /*mover*/, const Visit& visit) override {
        return rules_->moves(part, Player::left, visit) &&
               rules_->moves(part, Player::right, visit);
    }

    void add_to(parts::Sum& sum, const Literal& part) override {
        if (!rules_->add_impartial(sum, part)) {
            sum.add_nimber(nimber_of(part));
        }
    }

private:
    std::uint64_t nimber_of(const Literal& part) {
        const std::pmr::string name(to_string(part));
        if (const auto known = nimbers_.find(name); known != nimbers_.end()) {
            return known->second;
        }
        budget_.count_positions();
        BudgetVector<std::uint64_t> options(&budget_);
        moves(part, Player::left, [&](const Literal& next, const std::string& /*name*/) {
            options.push_back(stack_.call([&] { return nimber_of(next); }));
            return true;
        });
        std::ranges::sort(options);
        std::uint64_t mex = 0;
        for (const std::uint64_t option : options) {
            mex += option == mex ? 1 : 0;
        }
        return nimbers_[name] = mex;
    }

    std::unique_ptr<TextRules> rules_;
    std::string title_;
    Budget& budget_;
    DeepStack stack_;
    std::pmr::map<std::pmr::string, std::uint64_t> nimbers_;
};

}  // namespace

std::unique_ptr<TextRules> impartial_variant(std::unique_ptr<TextRules> rules, Budget& budget,
                                             std::string title) {
    if (rules->is_impartial()) {
        return rules;
    }
    return std::make_unique<ImpartialVariant>(std::move(rules), budget, std::move(title));
}

}  // namespace bouton
