#include "bouton/proofs/portion.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/relation/rows.hpp"

namespace bouton::proofs {

namespace {

using rules::relation::Item;
using rules::relation::plain_row;

constexpr std::size_t most_portions = 100;
constexpr std::int64_t most_entries = 64;
constexpr std::int64_t few_entries = 4;
constexpr std::int64_t longest_example = 100'000;

bool has_one_shape(const Domain& domain) {
    return domain.is_range() ||
           (domain.least().offset == domain.most().offset &&
            domain.least().earlier == domain.most().earlier &&
            domain.least().factor == domain.most().factor && has_one_shape(domain.entry()));
}

/// Makes one portion from a series of choices.
class PortionReader {
public:
    PortionReader(const Space& space, Leaves& leaves, Division division, const Chooser& choose)
        : space_(space),
          leaves_(leaves),
          store_(leaves.store()),
          division_(division),
          choose_(choose) {}

    std::optional<Portion> read() {
        portion_.condition = store_.truth(true);
        for (const Axis& axis : space_.axes) {
            const std::size_t index = portion_.values.size();
            const bool is_length = std::ranges::any_of(space_.axes, [&](const Axis& other) {
                return other.domain.takes_length_from(index);
            });
            std::optional<Datum> value;
            known_.reset();
            if (!division_.by_lengths && axis.domain.is_tuple() &&
                has_unknowns(axis.domain.entry())) {
                value = unknown_list(axis);
            } else if (is_length && division_.by_lengths && !rests_on_unknowns(axis.domain)) {
                known_ = axis.domain.draw(choose_, [](std::uint64_t /*bytes*/) {}, portion_.least);
            } else if (!has_unknowns(axis.domain)) {
                known_ = listed(axis.domain);
            } else {
                value = unknown(axis.domain, axis.name);
            }
            value = !value && known_ ? datum_of(store_, *known_) : value;
            if (!value) {
                return std::nullopt;
            }
            portion_.least.push_back(known_ ? *known_ : literal_of(*value, least_));
            portion_.values.push_back(std::move(*value));
        }
        return std::move(portion_);
    }

private:
    /// Several such tuples have to be of one length, and make one list of their entries side by
    /// side.
    Datum unknown_list(const Axis& axis) {
        const Domain& domain = axis.domain;
        Term length = bound(domain.least());
        Terms& unknowns = is_parameter() ? portion_.parameters : portion_.arguments;
        if (length != bound(domain.most()) || domain.most().is_reach) {
            least_.set(unknowns.emplace_back(store_.variable("length")), least_.value(length));
            length = unknowns.back();
            portion_.condition = portion_.condition && at_least(length, bound(domain.least())) &&
                                 (domain.most().is_reach ? store_.truth(true)
                                                         : at_most(length, bound(domain.most())));
        }
        const Term whole =
            std::exchange(portion_.condition, store_.truth(true)) && at_least(length, 0);
        const Terms others = std::exchange(unknowns, {});
        const std::optional<Datum> entry =
            has_one_shape(domain.entry())
                ? unknown(domain.entry(), is_parameter() ? axis.name + "[i]" : "x")
                : std::nullopt;
        if (!entry || unknowns.empty() ||
            (portion_.list && (portion_.list->length != length || !is_parameter()))) {
            throw Stuck{tr(
                "Proofs cover lists of any length only if they are equally long, and their entries "
                "are numbers in a range, or tuples of such.")};
        }
        UnknownList& list = portion_.list
                                ? *portion_.list
                                : portion_.list.emplace(length, *entry, Terms(), store_.truth(true),
                                                        !is_parameter());
        list.entry = *entry;
        list.variables.insert(list.variables.end(), unknowns.begin(), unknowns.end());
        list.condition = list.condition && std::exchange(portion_.condition, whole);
        unknowns = others;
        const Integer shortest = std::clamp<Integer>(least_.value(length), 1, longest_example);
        known_ = Literal::of(
            Literal::Kind::tuple,
            std::vector(static_cast<std::size_t>(shortest.small()), literal_of(*entry, least_)));
        return list.as_tuple(length);
    }

    bool is_parameter() const { return portion_.values.size() < space_.parameters; }

    bool has_unknowns(const Domain& domain) const {
        if (is_parameter() && division_.by_parameters && !domain.is_endless() &&
            !rests_on_unknowns(domain)) {
            return false;
        }
        const bool is_row = domain.is_tuple() || domain.kind() == Domain::Kind::subsets;
        return domain.is_range_of_numbers() || (is_row && has_unknowns(domain.entry()));
    }

    bool rests_on_unknowns(const Domain& domain) const {
        for (std::size_t i = 0; i < portion_.values.size(); ++i) {
            if (domain.refers_to(i) && !portion_.is_known(i)) {
                return true;
            }
        }
        return false;
    }

    std::optional<Literal> listed(const Domain& domain) {
        if (domain.is_endless() || rests_on_unknowns(domain)) {
            throw Stuck{tr(
                "Proofs cover lists, strings and graphs of any size only as the one list of heaps "
                "of a position.")};
        }
        return domain.draw(choose_, [](std::uint64_t /*bytes*/) {}, portion_.least);
    }

    Term bound(const Domain::Bound& end) const {
        end.value(portion_.least);  // it throws for a name that is no number
        return end.earlier
                   ? as_number(portion_.values[*end.earlier].term) * store_.number(end.factor) +
                         end.offset
                   : store_.number(end.offset);
    }

    std::optional<Datum> unknown(const Domain& domain, const std::string& name) {
        if (!has_unknowns(domain)) {
            const std::optional<Literal> known = listed(domain);
            return known ? std::optional(datum_of(store_, *known)) : std::nullopt;
        }
        const Term least = bound(domain.least());
        const Term most = bound(domain.most());
        if (domain.is_range() && least == most && !domain.most().is_reach) {
            return Datum::of(least);
        }
        if (domain.is_range()) {
            const bool is_apart =
                is_parameter() || std::ranges::count(portion_.arguments, leaves_.named(name)) > 0;
            const Term number = is_apart ? store_.variable(name) : leaves_.named(name);
            (is_parameter() ? portion_.parameters : portion_.arguments).push_back(number);
            portion_.condition = portion_.condition && at_least(number, least);
            portion_.condition = domain.most().is_reach
                                     ? portion_.condition
                                     : portion_.condition && at_most(number, most);
            least_.set(number, least_.value(least));
            return Datum::of(number);
        }
        if (!least.is_constant() || !most.is_constant() || most->number > most_entries ||
            (domain.most().is_reach && !division_.by_lengths)) {
            throw Stuck{tr("Proofs cover long lists only as the one list of heaps of a position.")};
        }
        if (least->number < 0 || least->number > most->number) {
            return std::nullopt;
        }
        const Integer size = domain.sizes().empty()
                                 ? least->number + choose_(static_cast<std::uint64_t>(
                                                       (most->number - least->number).small() + 1))
                                 : domain.sizes()[choose_(domain.sizes().size())];
        std::vector<Datum> items;
        while (items.size() < size) {
            std::optional<Datum> item =
                unknown(domain.entry(), fmt::format("{}[{}]", name, items.size()));
            if (!item) {
                return std::nullopt;
            }
            if (domain.kind() == Domain::Kind::subsets && !items.empty()) {
                portion_.condition = portion_.condition && less(items.back().term, item->term);
            }
            items.push_back(std::move(*item));
        }
        return Datum::of(Kind::tuple, plain_row(store_, items));
    }

    const Space& space_;
    Leaves& leaves_;
    logic::Store& store_;
    Division division_;
    const Chooser& choose_;
    Portion portion_;
    std::optional<Literal> known_;  // the value, or an example, of the axis that is being read

    logic::Evaluator least_;
};

}  // namespace

Term Leaves::named(const std::string& name) {
    Term& variable = variables_[name];
    if (variable.is_null()) {
        const std::size_t bracket = name.find('[');
        const bool is_brief =
            bracket != std::string::npos && bracket == name.rfind('[') && name[0] > 0 &&
            initials_.try_emplace(name[0], name.substr(0, bracket)).first->second ==
                name.substr(0, bracket);
        variable = store_.variable(
            is_brief ? name[0] + name.substr(bracket + 1, name.size() - bracket - 2) : name);
    }
    return variable;
}

Datum UnknownList::as_tuple(Term size) const {
    logic::Store& store = size.store();
    rules::relation::Row row = rules::relation::range_row(store.number(0), size, store.number(1));
    logic::Substitution entries;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        entries[variables[i]] = logic::entry(row[0].value.term, store.number(i));
    }
    row[0].value = substituted(entry, entries);
    return Datum::of(Kind::tuple, std::move(row));
}

bool Portion::is_known(std::size_t axis) const {
    return (!values[axis].row || rules::relation::is_plain(values[axis].items())) &&
           !mentions(values[axis], parameters) && !mentions(values[axis], arguments);
}

Case Portion::case_at(const Assignment& unknowns) const {
    logic::Evaluator evaluator(unknowns);
    Case one = least;
    for (std::size_t i = 0; i < one.size(); ++i) {
        one[i] = is_known(i) ? one[i] : literal_of(values[i], evaluator);
    }
    return one;
}

bool has_endless_lengths(const Space& space) {
    for (std::size_t i = 0; i < space.axes.size(); ++i) {
        const Domain& own = space.axes[i].domain;
        for (const Domain* inner = &own; inner->kind() > Domain::Kind::range;
             inner = &inner->entry()) {
            if (inner->most().is_reach) {
                return true;
            }
            if (!inner->is_tuple()) {
                break;
            }
        }
        if (own.is_endless() && std::ranges::any_of(space.axes, [&](const Axis& other) {
                return other.domain.takes_length_from(i);
            })) {
            return true;
        }
    }
    return false;
}

std::vector<Division> divisions_of(const Space& space) {
    std::vector<bool> by_lengths{true};
    if (std::ranges::any_of(space.axes, [](const Axis& one) { return one.domain.is_tuple(); })) {
        const bool is_long =
            has_endless_lengths(space) || std::ranges::any_of(space.axes, [](const Axis& one) {
                return one.domain.is_tuple() && one.domain.most().offset > few_entries;
            });
        by_lengths = {!is_long, is_long};
    }
    const bool has_few = std::ranges::any_of(
        std::span(space.axes).first(space.parameters),
        [](const Axis& one) { return one.domain.varies() && !one.domain.is_endless(); });
    std::vector<Division> divisions;
    for (const bool divides : by_lengths) {
        divisions.push_back({false, divides});
        if (has_few) {
            divisions.push_back({true, divides});
        }
    }
    return divisions;
}

std::vector<Portion> portions_of(const Space& space, Leaves& leaves, Division division) {
    std::vector<Portion> portions;
    Dials dials;
    for (std::size_t made = 0; !dials.is_done(); ++made) {
        if (made == most_portions) {
            throw Stuck{
                tr("The domain falls into more than {} cases, by its lengths, strings and "
                   "listed values.",
                   most_portions)};
        }
        dials.turn([&](const Chooser& choose) {
            if (std::optional<Portion> one =
                    PortionReader(space, leaves, division, choose).read()) {
                portions.push_back(std::move(*one));
            }
        });
    }
    return portions;
}

Datum datum_of(logic::Store& store, const Literal& literal) {
    switch (literal.kind) {
        case Literal::Kind::none: return {Kind::none};
        case Literal::Kind::boolean: return Datum::of(store.truth(literal.number != 0));
        case Literal::Kind::integer: return Datum::of(store.number(literal.number));
        case Literal::Kind::text: return {.kind = Kind::text, .text = literal.text};
        case Literal::Kind::tuple:
        case Literal::Kind::list:
            return Datum::of(literal.kind == Literal::Kind::list ? Kind::list : Kind::tuple,
                             plain_row(store, mapped(literal.items, [&](const Literal& item) {
                                           return datum_of(store, item);
                                       })));
        default: return Datum::lost(tr("a set, a dict or a sum in the domain"));
    }
}

Literal literal_of(const Datum& datum, logic::Evaluator& unknowns) {
    if (datum.is(Kind::scalar)) {
        return {.kind = datum.term.is_condition() ? Literal::Kind::boolean : Literal::Kind::integer,
                .number = unknowns.value(datum.term)};
    }
    if (!datum.row) {
        return datum.is(Kind::text) ? Literal::of_text(datum.text) : Literal();
    }
    return Literal::of(
        datum.is(Kind::list) ? Literal::Kind::list : Literal::Kind::tuple,
        mapped(datum.items(), [&](const Item& item) { return literal_of(item.value, unknowns); }));
}

}  // namespace bouton::proofs
