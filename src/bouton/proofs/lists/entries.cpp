// The rules are run on a list whose items are entry(0), entry(1) and so on. An option is then made
// of stretches of those and of new items, and the solver confirms that the stretches hold each
// entry once, but for the one that moves.
#include "bouton/proofs/lists/entries.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

namespace {

using rules::relation::Item;
using rules::relation::Row;

constexpr std::size_t most_new_entries = 6;

bool reads_an_entry(Term term) {
    return has_part(term, [](Term part) { return part.is(Op::entry); });
}

class EntryReader {
public:
    explicit EntryReader(Subject& subject)
        : subject_(subject), list_(*subject.portion().list), store_(subject.leaves().store()) {}

    EntryGame read(Player mover, Ledger& ledger) {
        const rules::Program& program = subject_.program();
        if (program.fields().size() != 1 || !list_.entry.is(Kind::scalar) ||
            (program.start().is(rules::Type::function) && !subject_.request().at)) {
            throw Stuck{
                tr("Proofs cover a list of any length only as the one field of a position, with "
                   "numbers for entries and no start().")};
        }
        const Option whole{.guard = store_.truth(true), .parts = {list_.as_tuple(length_)}};
        game_.is_dropped = store_.truth(false);
        const auto [forms, form_hazards] = subject_.relation().representatives(whole);
        const auto [options, hazards] = subject_.relation().options(whole.parts[0], mover);
        for (const std::vector<Hazard>* const some : {&form_hazards, &hazards}) {
            std::ranges::for_each(*some, [&](const Hazard& hazard) { add_hazard(hazard); });
        }
        for (const Option& form : forms) {
            if (!new_entries(form, store_.number(-1)).empty()) {
                refuse(form, tr("canonical() changes the entries"));
            }
        }
        std::ranges::for_each(options, [&](const Option& option) { add_option(option); });
        if (subject_.relation().has_repeats()) {
            throw Stuck{tr("Proofs do not cover a set of the entries of a list of any length.")};
        }
        if (const auto open = ledger.first_possible(
                doubts_, mover == Player::left ? Topic::one_entry : Topic::other_entry,
                tr("a move changes one entry only"))) {
            refuse(doubted_[open->index],
                   tr("this move depends on where its entry stands, or moves other entries"));
        }
        return std::move(game_);
    }

private:
    [[noreturn]] void refuse(const Option& option, const std::string& cause) const {
        throw Stuck{refusal(option, cause)};
    }

    std::string refusal(const Option& option, const std::string& cause) const {
        return subject_.program().source().describe(
            option.place,
            tr("a list of any length has to be the sum of its entries, but {}.", cause));
    }

    void doubt(const Option& option, Term fault) {
        doubts_.push_back(at_least(length_, 0) && fault);
        doubted_.push_back(option);
    }

    Term is_index(Term index) const { return at_least(index, 0) && less(index, length_); }

    /// The first entry that it reads is taken for the one in play, and the others for any numbers.
    void add_hazard(Hazard hazard) {
        logic::Substitution entries;
        Term is_there = store_.truth(true);
        for (const Term part : parts_of(hazard.condition)) {
            if (part.is(Op::entry) && std::ranges::all_of(part->variables, [&](Term one) {
                    return hazard.condition.mentions(one);
                })) {
                is_there = entries.empty() ? is_index(part.kid(0)) : is_there;
                const Term other = store_.variable("other");
                entries[part] =
                    entries.empty() ? choice(is_there, list_.variables[0], other) : other;
            }
        }
        hazard.condition = at_least(length_, 0) && substituted(hazard.condition, entries);
        if (!hazard.halt.is_error && hazard.condition == at_least(length_, 0)) {
            throw subject_.stuck_at(hazard, "");
        }
        game_.options.hazards.push_back(std::move(hazard));
    }

    /// The items that stand in the place of the entry at `moved`. It notes what has to hold for the
    /// others to be the old entries.
    Row new_entries(const Option& option, Term moved) {
        const std::string others = refusal(option, tr("this changes or looks at more than one"));
        if (option.parts.size() != 1 || !option.parts[0].is(Kind::tuple)) {
            refuse(option, tr("this leaves no list"));
        }
        const Term index = store_.variable("index");
        Term copies = store_.number(0);
        Row fresh;
        for (const Item& item : option.parts[0].items()) {
            if (!item.value.is(Kind::scalar) || item.counters.size() > 1) {
                refuse(option, tr("this leaves entries of another kind"));
            }
            if (item.counters.empty()) {
                fresh.push_back(item);
                continue;
            }
            const Term counter = item.counters[0];
            const Terms parts = parts_of(item.value.term);
            const auto own = std::ranges::find_if(
                parts, [&](Term part) { return part.is(Op::entry) && part.mentions(counter); });
            const Term in_place =
                own != parts.end() ? counter_for(own->kid(0), counter, index) : Term();
            if (in_place.is_null()) {
                refuse(option, tr("this leaves any number of new entries"));
            }
            const Term value = substituted(as_number(item.value.term), {{counter, in_place}});
            const Term guard = substituted(item.guard, {{counter, in_place}});
            fresh.push_back({Datum::of(substituted(value, {{index, moved}})),
                             beyond(substituted(guard, {{index, moved}}), is_index(moved))});
            const logic::Substitution elsewhere{{equal(index, moved), store_.truth(false)}};
            if (substituted(value, elsewhere) != logic::entry(index, store_.number(0))) {
                throw Stuck{others};
            }
            Term is_kept = store_.truth(true);
            for (const Term one : conjuncts(substituted(guard, elsewhere))) {
                const Term own_test = at_entry(one, index, list_);
                if (!reads_an_entry(one)) {
                    is_kept = is_kept && one;
                } else if (mentions_only(own_test, list_.variables,
                                         subject_.portion().parameters)) {
                    game_.is_dropped = game_.is_dropped || !own_test;
                } else {
                    throw Stuck{others};
                }
            }
            copies = copies + as_number(is_kept);
        }
        doubt(option, (moved.is_constant() ? store_.truth(true) : is_index(moved)) &&
                          !equal(index, moved) && !equal(copies, as_number(is_index(index))));
        std::erase_if(fresh, [](const Item& item) { return item.guard.is_false(); });
        return fresh;
    }

    static Term beyond(Term guard, Term outer) {
        return guard.is_false() ? guard : rules::relation::beyond(guard, outer);
    }

    void add_option(const Option& option) {
        const std::string others = refusal(option, tr("this changes or looks at more than one"));
        Terms read{option.guard, option.points};
        for (const Item& item :
             option.parts.size() == 1 && option.parts[0].row ? option.parts[0].items() : Row()) {
            if (item.counters.empty() && item.value.is(Kind::scalar)) {
                read.push_back(item.value.term);
            }
        }
        Term moved = index_read_by(read, others);
        moved = moved.is_null() && !option.counters.empty() ? option.counters[0] : moved;
        const auto picker = std::ranges::find_if(
            option.counters, [&](Term one) { return !counter_for(moved, one, one).is_null(); });
        if (picker == option.counters.end()) {
            refuse(option, tr("this move is not open to every entry"));
        }
        Option own = option;
        std::erase(own.counters, *picker);
        Terms known = subject_.portion().parameters;
        known.insert(known.end(), own.counters.begin(), own.counters.end());
        const auto of_entry = [&](Term term) {
            const Term result = at_entry(term, moved, list_);
            return mentions_only(result, list_.variables, known) ? result : throw Stuck{others};
        };
        own.points = of_entry(option.points);
        Term where = store_.truth(true);
        own.guard = where;
        for (const Term one : conjuncts(option.guard)) {
            const bool places =
                !reads_an_entry(one) && one.mentions_any(std::array{*picker, length_});
            (places ? where : own.guard) = places ? where && one : own.guard && of_entry(one);
        }
        doubt(option, !equal(where, is_index(moved)));
        const Row fresh = option.ending ? Row() : new_entries(option, moved);
        if (fresh.size() > most_new_entries) {
            refuse(option, tr("this leaves very many new entries"));
        }
        for (std::size_t mask = 0; mask < std::size_t{1} << fresh.size(); ++mask) {
            Option some = own;
            some.parts.clear();
            for (std::size_t i = 0; i < fresh.size(); ++i) {
                const bool is_there = (mask >> i & 1) != 0;
                some.guard = some.guard && of_entry(is_there ? fresh[i].guard : !fresh[i].guard);
                if (is_there) {
                    some.parts.push_back(Datum::of(of_entry(as_number(fresh[i].value.term))));
                }
            }
            if (!some.guard.is_false()) {
                game_.options.value.push_back(std::move(some));
            }
        }
    }

    Subject& subject_;
    const UnknownList& list_;
    logic::Store& store_;
    Term length_ = store_.variable("length");  // play may change it
    EntryGame game_;
    Terms doubts_;
    std::vector<Option> doubted_;
};

}  // namespace

EntryGame game_of_entries(Subject& subject, Player mover, Ledger& ledger) {
    return EntryReader(subject).read(mover, ledger);
}

Term index_read_by(const Terms& terms, const std::string& otherwise) {
    Term index;
    for (const Term term : terms) {
        for (const Term part : parts_of(term)) {
            if (part.is(Op::entry)) {
                index =
                    index.is_null() || index == part.kid(0) ? part.kid(0) : throw Stuck{otherwise};
            }
        }
    }
    return index;
}

Term at_entry(Term term, Term index, const UnknownList& list, std::size_t first) {
    logic::Substitution numbers;
    for (std::size_t i = 0; i < list.variables.size(); ++i) {
        numbers[logic::entry(index, term.store().number(first + i))] = list.variables[i];
    }
    return substituted(term, numbers);
}

Term counter_for(Term index, Term counter, Term wanted) {
    const Integer weight = weight_in(index, counter).value_or(0);
    return abs(weight) == 1 ? counter + (wanted - index) * weight : Term();
}

bool mentions_only(Term term, const Terms& some, const Terms& more) {
    return !reads_an_entry(term) && std::ranges::all_of(term->variables, [&](Term one) {
        return std::ranges::count(some, one) + std::ranges::count(more, one) > 0;
    });
}

}  // namespace bouton::proofs
