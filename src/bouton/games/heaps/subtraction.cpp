// Subtraction games: take an amount that is in a set. A finite set always gives a period, and an
// endless one is sieved.
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/heaps/nim_sequence.hpp"

namespace bouton::game_list {

namespace {

/// One heap in normal play needs only the losing heaps, which are far quicker to sieve.
class SieveTheorem final : public HeapTheorem {
public:
    SieveTheorem(EndlessSet set, bool misere, Budget& budget)
        : HeapTheorem(misere),
          set_(std::move(set)),
          values_(recurrence(std::numeric_limits<std::uint32_t>::max()), budget),
          wins_(recurrence(1), budget) {}

    std::string reason() const override { return tr("a sieve of all the smaller heaps"); }
    NimSequence* sequence() override { return &values_; }
    Integer value_of(const Integer& heap) override { return values_.value(heap); }

    void find_options(const Integer& heap, const Integer& value, Options& options) override {
        find_in(values_, heap, value, options);
    }

    std::optional<Heaps> some_option(const Integer& heap) override {
        const std::uint64_t least = set_.up_to(2)[0];
        return heap < least ? std::nullopt : std::optional(Heaps{heap - least});
    }

    Outcome outcome(const State& state) override {
        if (needs_values(state)) {
            return HeapTheorem::outcome(state);
        }
        return wins_.value(state.parts[0].number) == 0 ? Outcome::loss : Outcome::win;
    }

    Choices choices(const State& state, std::size_t most) override {
        if (needs_values(state)) {
            return HeapTheorem::choices(state, most);
        }
        Options options{.most = most};
        find_in(wins_, state.parts[0].number, 0, options);
        Choices choices{.winning = options.count, .best = options.count};
        for (const Heaps& heaps : options.first) {
            choices.first_best.push_back(leaving(0, heaps));
        }
        return choices;
    }

    std::optional<Play> best_play(const State& state) override {
        if (needs_values(state)) {
            return HeapTheorem::best_play(state);
        }
        if (Choices winning = choices(state, 1); winning.best != 0) {
            return std::move(winning.first_best[0]);
        }
        const std::optional<Heaps> option = some_option(state.parts[0].number);
        return option ? std::optional(leaving(0, *option)) : std::nullopt;
    }

private:
    Recurrence recurrence(std::uint32_t cap) {
        return {.identity = fmt::format("subtraction {}", set_.name()),
                .engine = [this, cap](ValueArray& values, Budget& budget) {
                    return sieve_engine(set_, cap, values, budget);
                }};
    }

    bool needs_values(const State& state) const {
        return is_misere() || state.parts.size() != 1 || values_.is_kept() ||
               state.parts[0].number < values_.values().size();
    }

    void find_in(NimSequence& sequence, const Integer& heap, const Integer& value,
                 Options& options) {
        sequence.extend(heap + 1);
        const auto size = static_cast<std::uint64_t>(heap.small());
        for (const std::uint64_t amount : set_.up_to(size)) {
            if (value == sequence.known(size - amount)) {
                options.add({size - amount});
            }
        }
    }

    EndlessSet set_;
    NimSequence values_;
    NimSequence wins_;
};

// Theorem: the powers of an odd K are odd, so G(n) = n mod 2. Those of an even K are 1 or -1 modulo
// K + 1, so the values are those of the set {1, K}: 0 1 0 1 ... 0 1 2, over and over.
class PowersTheorem final : public HeapTheorem {
public:
    PowersTheorem(const Integer& base, bool misere, Budget& budget)
        : HeapTheorem(misere), base_(base), period_(base.bit(0) ? 2 : base + 1), budget_(budget) {}

    std::string reason() const override {
        return tr(
            "the theorem that powers which are all 1 or -1 modulo {0} give values of period {0}",
            period_);
    }
    std::optional<StatedPeriod> stated_period() const override {
        return StatedPeriod{0, period_, 0};
    }
    Integer value_of(const Integer& heap) override {
        const Integer place = heap % period_;
        return place == base_ ? 2 : place % 2;
    }
    void find_options(const Integer& heap, const Integer& value, Options& options) override {
        for (Integer amount = 1; amount <= heap && !options.is_done(); amount = amount * base_) {
            budget_.tick(static_cast<std::int64_t>(heap.bit_length() / 256 + 1));
            if (value_of(heap - amount) == value) {
                options.add({heap - amount});
            }
        }
    }

private:
    Integer base_;
    Integer period_;
    Budget& budget_;
};

std::unique_ptr<Game> open_subtraction(const Setup& setup, Budget& budget) {
    const Literal* const given = setup.parameters.find("s");
    if (given == nullptr || given->kind != Literal::Kind::text) {
        const std::vector<std::uint64_t> amounts = read_amounts(setup.parameters, "s");
        return take_and_break_game(
            fmt::format("{} (s = {})", tr_later("Subtraction game"), describe_set(amounts)),
            TakeAndBreak::subtracting(amounts), setup.misere, budget);
    }
    const std::optional<EndlessSet> set = EndlessSet::named(given->text, budget);
    if (!set) {
        throw input_error("parameter s: expected amounts such as 1,3,4, or {}, found {}.",
                          tr(EndlessSet::names), quote(given->text));
    }
    std::unique_ptr<HeapTheorem> theorem;
    if (set->base() != 0) {
        theorem = std::make_unique<PowersTheorem>(set->base(), setup.misere, budget);
    } else {
        theorem = std::make_unique<SieveTheorem>(*set, setup.misere, budget);
    }
    return std::make_unique<HeapGame>(
        fmt::format("{} (s = {})", tr_later("Subtraction game"), set->name()),
        HeapMoves{.endless = set}, std::move(theorem), setup.misere, budget);
}

}  // namespace

BuiltIn subtraction() {
    return {
        .name = "subtraction",
        .rules = tr("Take from one heap an amount that is in s. Who cannot move loses. "
                    "The set may also be {}.",
                    tr(EndlessSet::names)),
        .position = tr("the size of each heap"),
        .example_position = {"10", "8"},
        .parameters = {{.name = "s",
                        .meaning = tr("the amounts that a move may take"),
                        .example = "1,3,4",
                        .takes_names = true}},
        .open = open_subtraction,
        .code = plain_rules("subtraction"),
        .plain_file =
            [](const Settings& settings) {
                const bool is_named =
                    settings.at(0).second.find_first_of("'\"") == 0 ||
                    std::isalpha(static_cast<unsigned char>(settings[0].second[0])) != 0;
                return PlainFile{is_named ? "named_subtraction" : "subtraction", settings};
            },
    };
}

}  // namespace bouton::game_list
