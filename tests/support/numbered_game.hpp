// A game for tests of the searches: some Rules whose positions users see as numbers.
#pragma once

#include "bouton/search/searched_game.hpp"

namespace bouton {

/// With a `width` above 1, a position is its number and then words that follow from it.
class NumberedRules : public Rules {
public:
    explicit NumberedRules(const Traits& traits, std::size_t width = 1)
        : Rules(traits), width_(width) {}

    std::vector<Word> words_of(Word number) const {
        std::vector<Word> words(width_ == 1 ? 1 : 1 + number % width_, ~number);
        words[0] = number;
        return words;
    }
    Literal literal_of(Position position) final { return Literal::of(position[0]); }

private:
    std::size_t width_;
};

class NumberedGame final : public SearchedGame {
public:
    NumberedGame(NumberedRules& rules, Budget& budget) : SearchedGame(budget), rules_(rules) {}

    Traits traits() const override { return rules_.traits(); }
    Part part_of(const Literal& part) override {
        return {&rules_, rules_.words_of(static_cast<Word>(part.number.small()))};
    }
    std::string title() const override { return {}; }
    std::vector<Literal> read_position(const std::vector<std::string>& /*words*/) override {
        return {};
    }
    std::string describe(const State& /*state*/) override { return {}; }
    MoveName name_of(const State& /*state*/, const Play& /*play*/) override { return {}; }

private:
    NumberedRules& rules_;
};

}  // namespace bouton
