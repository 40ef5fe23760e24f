#include "bouton/patterns/choice/roles.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"

namespace bouton::choosing {

namespace {

constexpr std::size_t most_examples = 16;

std::vector<Integer> numbers_in(const Literal& value) {
    std::vector<Integer> numbers;
    if (value.kind == Literal::Kind::integer || value.kind == Literal::Kind::boolean) {
        numbers.push_back(value.number);
    }
    for (const Literal& item : value.items) {
        std::ranges::move(numbers_in(item), std::back_inserter(numbers));
    }
    return numbers;
}

Literal with_replaced(Literal value, int from, int to) {
    if (value.kind == Literal::Kind::integer && value.number == from) {
        value.number = to;
    }
    for (Literal& item : value.items) {
        item = with_replaced(std::move(item), from, to);
    }
    return value;
}

/// The trials of one field. The others keep the values that they have in the examples.
class FieldTrials {
public:
    FieldTrials(Probe& probe, const TriedWords& tried, std::size_t index)
        : probe_(probe), slot_(tried.words[index].slot), index_(index) {
        const std::size_t count = std::min(tried.examples.size(), most_examples);
        for (std::size_t i = 0; i < count; ++i) {
            examples_.push_back(tried.examples[i * tried.examples.size() / count]);
        }
    }

    /// The value that play starts from, if the field only records what has happened.
    std::optional<Literal> natural_start(bool may_be_none) {
        std::vector<Literal> candidates{Literal::of(0), Literal::of(-1)};
        if (slot_.is_sequence()) {
            candidates = {slot_.sample(0, 0, 0, random_)};
        } else if (may_be_none) {
            candidates = {Literal()};
        } else if (stands_still_at(Literal::of(0)) && !stands_still_at(Literal::of(1))) {
            candidates = {Literal::of(1)};  // it is multiplied
        }
        for (const Literal& start : candidates) {
            if (changes_from(start) &&
                (may_be_none || allows_most(start) || only_rises_from(start) ||
                 (start.number == 0 && is_total()))) {
                return start;
            }
        }
        return std::nullopt;
    }

    /// Whether it has no say in the moves, and some move copies it into that other field.
    bool feeds(std::size_t other) {
        const Literal mark = Literal::of(7);
        return has_no_say() && std::ranges::any_of(examples_, [&](const Words& example) {
                   return std::ranges::any_of(at(example, mark).next, [&](const Words& next) {
                       return next[other] == mark;
                   });
               });
    }

    struct Drift {
        bool rises = false;
        bool falls = false;
        bool loses_bits = false;
    };

    /// What moves do to a number, from the examples and from `start`.
    Drift drift_from(const Literal& start) {
        Drift drift;
        std::vector<Words> starts = starts_at(start);
        starts.insert(starts.end(), examples_.begin(), examples_.end());
        for_each_move(std::move(starts), [&](const Literal& before, const Literal& after) {
            drift.rises = drift.rises || after.number > before.number;
            drift.falls = drift.falls || after.number < before.number;
            drift.loses_bits = drift.loses_bits || (before.number & ~after.number) != 0;
        });
        return drift;
    }

    /// Whether the rules only ask if the number is 0.
    bool is_flag() {
        bool matters = false;
        for (const Words& example : examples_) {
            const Sight on = at(example, Literal::of(1));
            for (const int other : {2, 5, 23}) {
                if (on.next != at(example, Literal::of(other)).next) {
                    return false;
                }
            }
            matters = matters || on.next != at(example, Literal::of(0)).next;
        }
        bool stays = true;
        for_each_move(starts_at(Literal::of(1)), [&](const Literal&, const Literal& after) {
            stays = stays && after.number >= 0 && after.number <= 1;
        });
        return matters && stays && examples_.size() > 1;
    }

    /// Whether its entries are cells that moves switch, rather than amounts.
    bool is_binary() {
        const std::vector<Words> bits = resampled(slot_, 0, 1);
        bool stays = true;
        bool gains = false;
        bool switches_on = false;
        for_each_move(bits, [&](const Literal& before, const Literal& after) {
            const std::vector<Integer> was = numbers_in(before);
            const std::vector<Integer> is = numbers_in(after);
            stays =
                stays && std::ranges::all_of(is, [](const Integer& n) { return n == 0 || n == 1; });
            gains = gains || std::ranges::count(is, 1) > std::ranges::count(was, 1);
            switches_on = switches_on || (was.size() == is.size() &&
                                          !std::ranges::equal(was, is, std::greater_equal()));
        });
        const auto goes_on = [&](const Words& words) { return probe_.goes_on(words); };
        const auto counts_alike = [&](const Words& words) {
            return at(words, words[index_]).moves ==
                   at(words, with_replaced(words[index_], 1, 3)).moves;
        };
        return stays && (gains || std::ranges::none_of(resampled(slot_, 2, 5), goes_on) ||
                         (switches_on && std::ranges::all_of(bits, counts_alike)));
    }

    /// Whether play keeps the entries distinct, although it makes new ones.
    bool keeps_distinct() {
        bool keeps = true;
        bool makes = false;
        for_each_move(resampled({.kind = Slot::Kind::distinct}, 1, 3),
                      [&](const Literal& before, const Literal& after) {
                          for (const Literal& item : after.items) {
                              keeps = keeps && std::ranges::count(after.items, item) == 1;
                              makes = makes || std::ranges::count(before.items, item) == 0;
                          }
                      });
        return keeps && makes;
    }

    /// Whether play makes a 0 of it or of an entry and goes on, and no 0 ends play by itself.
    bool plays_on_at_zero(const Slot& shape) {
        bool plays_on = false;
        bool stops = false;
        probe_.explore(resampled(shape, 1, 3), [&](const Words& words, const Sight& sight) {
            const std::vector<Integer> numbers = numbers_in(words[index_]);
            if (std::ranges::count(numbers, 0) == 0) {
                return;
            }
            plays_on = plays_on || sight.going_on > 0;
            stops = stops || (shape.kind == Slot::Kind::list && sight.moves == 0 &&
                              std::ranges::max(numbers) > 0 &&
                              at(words, with_replaced(words[index_], 0, 1)).moves > 0);
        });
        return plays_on && !stops;
    }

private:
    Sight at(Words words, Literal value) {
        words[index_] = std::move(value);
        return probe_.look(words).value_or(Sight());
    }

    std::vector<Words> starts_at(const Literal& value) const {
        return mapped(examples_, [&](Words words) {
            words[index_] = value;
            return words;
        });
    }

    /// The examples twice over, with new values of the same lengths in this field.
    std::vector<Words> resampled(const Slot& shape, std::int64_t low, std::int64_t high) {
        std::vector<Words> starts = examples_;
        starts.insert(starts.end(), examples_.begin(), examples_.end());
        for (Words& words : starts) {
            words[index_] = shape.sample(std::ssize(words[index_].items), low, high, random_);
        }
        return starts;
    }

    /// Visits the field before and after some moves of the play from these.
    void for_each_move(std::vector<Words> starts,
                       const std::function<void(const Literal&, const Literal&)>& visit) {
        probe_.explore(std::move(starts), [&](const Words& words, const Sight& sight) {
            for (const Words& next : sight.next) {
                visit(words[index_], next[index_]);
            }
        });
    }

    bool stands_still_at(const Literal& value) {
        return std::ranges::all_of(starts_at(value), [&](const Words& words) {
            return std::ranges::count(at(words, value).next, words) > 0;
        });
    }

    bool changes_from(const Literal& start) {
        bool changes = false;
        for_each_move(starts_at(start), [&](const Literal&, const Literal& after) {
            changes = changes || after != start;
        });
        return changes;
    }

    /// A last move, a mask or a bound that was set in play can only forbid moves.
    bool allows_most(const Literal& start) {
        bool allows_more = false;
        for (const Words& example : examples_) {
            const std::size_t most = at(example, start).going_on;
            std::vector<Literal> others{example[index_]};
            if (!slot_.is_sequence()) {
                others = mapped(std::array{0, 1, 2, 3, 5, 9}, [](int n) { return Literal::of(n); });
            }
            for (const Literal& other : others) {
                Words words = example;
                words[index_] = other;
                const std::size_t count =
                    probe_.look(words).value_or(Sight{.going_on = most}).going_on;
                if (count > most) {
                    return false;
                }
                // Rules that merely stop at 0 allow more at any other number.
                allows_more = allows_more || (count < most && other != Literal::of(0));
            }
        }
        // A count that runs down past it was never meant to start there.
        for_each_move(starts_at(start), [&](const Literal& /*before*/, const Literal& after) {
            allows_more = allows_more && after.number >= start.number;
        });
        return allows_more;
    }

    bool only_rises_from(const Literal& start) {
        if (!slot_.is_sequence()) {
            return start.number >= 0 && !drift_from(start).falls;
        }
        bool grows = true;
        for_each_move(starts_at(start), [&](const Literal& before, const Literal& after) {
            grows = grows && after.items.size() + after.text.size() >
                                 before.items.size() + before.text.size();
        });
        return grows;
    }

    bool has_no_say() {
        return !slot_.is_sequence() && std::ranges::all_of(examples_, [&](const Words& example) {
            const std::size_t count = at(example, Literal::of(0)).going_on;
            return count == at(example, Literal::of(1)).going_on &&
                   count == at(example, Literal::of(9)).going_on;
        });
    }

    /// Whether it has no say in the moves, and they add to it or turn it over.
    bool is_total() {
        bool adds = false;
        for (const Words& example : examples_) {
            const std::vector<Words> low = at(example, Literal::of(0)).next;
            const std::vector<Words> high = at(example, Literal::of(1)).next;
            for (std::size_t move = 0; move < std::min(low.size(), high.size()); ++move) {
                for (std::size_t i = 0; i < example.size(); ++i) {
                    const Integer& from_zero = low[move][i].number;
                    adds = adds || (from_zero > 0 && from_zero != high[move][i].number);
                }
            }
        }
        return adds && has_no_say();
    }

    Probe& probe_;
    Slot slot_;
    std::size_t index_;
    std::vector<Words> examples_;
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the choice has to repeat
};

}  // namespace

void find_roles(const Clues& clues, Probe& probe, TriedWords& tried) {
    using enum Slot::Kind;
    std::vector<std::size_t> coordinates;
    for (std::size_t i = 0; i < tried.words.size(); ++i) {
        FieldTrials field(probe, tried, i);
        Slot& slot = tried.words[i].slot;
        if (slot.kind == number || slot.kind == string || slot.has_numbers()) {
            tried.words[i].at_start = field.natural_start(clues.words[i].may_be_none);
        }
        if (slot.kind == number) {
            const FieldTrials::Drift drift = field.drift_from(Literal::of(slot.least));
            tried.words[i].wanders = drift.rises && drift.falls;
            if (!drift.falls && drift.loses_bits) {
                coordinates.push_back(i);
            }
        }
        if (slot.kind == number ? field.is_flag() : slot.has_numbers() && field.is_binary()) {
            slot.least = 0;
            slot.most = 1;
            continue;
        }
        if (slot.kind == list && !slot.most && clues.words[i].is_searched &&
            field.keeps_distinct()) {
            slot.kind = distinct;
        }
        if (slot.least == 1 &&
            (slot.kind == number || slot.kind == distinct || slot.has_numbers()) &&
            field.plays_on_at_zero(slot)) {
            slot.least = 0;
        }
    }
    // Two totals may change places at each move, so that only one of them is ever added to.
    for (std::size_t i = 0; i < tried.words.size(); ++i) {
        for (std::size_t other = 0; other < tried.words.size(); ++other) {
            if (!tried.words[i].at_start && tried.words[other].at_start == Literal::of(0) &&
                FieldTrials(probe, tried, i).feeds(other)) {
                tried.words[i].at_start = Literal::of(0);
            }
        }
    }
    // A number that counts up, beside others that have no natural start, is a place like them.
    if (std::ranges::none_of(tried.words, &Slot::is_sequence, &TriedWord::slot) &&
        std::ranges::any_of(tried.words, [](const TriedWord& word) {
            return !word.at_start && word.slot.most != 1;
        })) {
        for (const std::size_t i : coordinates) {
            tried.words[i].at_start.reset();
        }
    }
}

}  // namespace bouton::choosing
