// Rewrites a formula so that it does no more work than a person's program would.
//
// A term that moves out of a loop may have been guarded there. So it is computed at once only if
// that is safe, and otherwise when it is first used.
#include <map>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/code_text.hpp"
#include "bouton/patterns/programs/plan.hpp"

namespace bouton::programs {

namespace {

/// A list of no more items is scanned, and needs no index.
constexpr int short_list = 8;

bool is_one_of(const std::string& name, std::string_view names) {
    return names.find(" " + name + " ") != std::string_view::npos;
}

bool is_long(const Type& type) { return type.is_iterable() && type.longest > short_list; }

/// Whether `in` has to look at each item.
bool is_scanned(const Type& type) {
    return is_long(type) && type.kind != Kind::dict && !type.is(Flavour::set) &&
           !type.is(Flavour::range);
}

/// Whether the term itself, apart from its kids, takes more than a few steps.
bool is_costly(const Term& term) {
    if (term.type.is_lazy()) {
        return false;
    }
    switch (term.form) {
        case Form::slice:
        case Form::comprehension: return true;
        case Form::display: return !term.is_row() || term.kids.size() > short_list;
        case Form::binary: return !term.type.is_number();
        case Form::comparison:
            return term.op >= Operator::in
                       ? is_scanned(term.kids[1].type)
                       : is_long(term.kids[0].type) && is_long(term.kids[1].type);
        case Form::call:
            if (is_one_of(term.name, " min max gcd ")) {
                return std::ranges::any_of(term.kids, is_long, &Term::type);
            }
            return !is_one_of(term.name,
                              " len abs int bool ord popcount v2 isqrt .bit_length .values .keys "
                              "sum_between xor_between last_before first_from ");
        default: return false;
    }
}

bool may_be_empty(const Term& term) {
    return (term.is_call("min") || term.is_call("max")) && term.arguments() == 1 &&
           term.keyword("default") == nullptr;
}

bool is_hashable(const Type& type) {
    const std::vector<Type>& inner = type.kind == Kind::record ? type.parts : type.items;
    return type.flavour == Flavour::tuple && std::ranges::all_of(inner, is_hashable);
}

/// Whether the term itself may fault, or take far longer than a sort of the input.
bool is_risky(const Term& term) {
    const Extent last = term.kids.empty() ? Extent() : term.kids.back().type.numbers;
    const bool needs_a_sequence = term.form == Form::binary || term.form == Form::slice ||
                                  term.form == Form::comparison || term.is_call(".count");
    if ((needs_a_sequence &&
         std::ranges::any_of(term.kids,
                             [](const Term& kid) { return kid.type.is(Flavour::mixed); })) ||
        (term.type.is(Flavour::set) && !is_hashable(term.type.item()))) {
        return true;
    }
    switch (term.form) {
        case Form::variable: return term.is_delayed;
        case Form::index:
            return term.kids[1].form != Form::number || term.kids[0].type.parts.empty();
        case Form::slice: return term.kids[3].form != Form::none && last.holds(0);
        case Form::loop:
            return term.kids[0].has([](const Term& target) {
                return target.form == Form::display &&
                       target.type.parts.size() != target.kids.size();
            });
        case Form::comprehension:
            return std::ranges::count(term.kids, Form::loop, &Term::form) > 1 ||
                   std::ranges::any_of(std::span(term.kids).subspan(1),
                                       [](const Term& kid) { return kid.has(is_costly); });
        case Form::binary:
            if (term.op == Operator::divide || term.op == Operator::modulo) {
                return last.holds(0);
            }
            return term.type.is_number() ? term.type.numbers.is_endless() ||
                                               (term.op >= Operator::power &&
                                                term.op <= Operator::shift_right && last.least < 0)
                                         : term.op == Operator::multiply;
        case Form::call:
            return may_be_empty(term) || (term.name == "next" && term.kids.size() == 1) ||
                   (term.name == "int" && term.kids[0].type.is_string()) ||
                   (term.name == "ord" && term.kids[0].type.kind == Kind::text) ||
                   (term.name == "digits" && term.kids.size() > 1 && last.least < 2) ||
                   (is_one_of(term.name, " isqrt zeckendorf ") && last.least < 0) ||
                   (term.name == "range" && term.kids.size() > 2 && last.holds(0)) ||
                   (is_one_of(term.name, " range components ") &&
                    term.type.longest > Integer(INT32_MAX) * 4) ||
                   is_one_of(term.name, " .index factors divisors is_prime diameter matching ");
        default: return false;
    }
}

/// A call of a function that the programs define, and formulas lack.
Term own_call(std::string name, Type type, std::vector<Term> arguments) {
    return {.form = Form::call,
            .type = std::move(type),
            .name = std::move(name),
            .kids = std::move(arguments)};
}

Term backwards(const Term& list) { return terms::slice(list, {}, {}, terms::number(-1)); }

class Hoister {
public:
    Hoister(const Plan& plan, bool keeps_faults) : plan_(plan), keeps_faults_(keeps_faults) {}

    Plan run() {
        Plan plan = plan_;
        plan.result = visit(plan_.result);
        plan.bindings = std::move(levels_[0].bindings);
        return plan;
    }

private:
    /// The function itself, or a loop in it.
    struct Level {
        Term target;
        std::vector<Term> bindings;
    };

    std::size_t here() const { return levels_.size() - 1; }

    /// The innermost level that binds one of its variables.
    std::size_t level_of(const Term& term) const {
        for (std::size_t i = here(); i > 0; --i) {
            const bool uses = term.has([&](const Term& used) {
                const auto is_it = [&](const Term& name) { return name.name == used.name; };
                return used.form == Form::variable &&
                       (levels_[i].target.has(is_it) ||
                        std::ranges::any_of(levels_[i].bindings, is_it));
            });
            if (uses) {
                return i;
            }
        }
        return 0;
    }

    /// A lambda has no place for a binding, and its level has its target in a Form::lambda.
    bool can_move(const Term& term) const {
        const std::size_t level = level_of(term);
        return level < here() && levels_[level].target.form != Form::lambda;
    }

    bool is_repeated(const Term& term) const {
        const std::string text = python_text(term);
        int count = 0;
        return plan_.result.has([&](const Term& other) {
            return other.form == term.form && other.name == term.name &&
                   python_text(other) == text && ++count > 1;
        });
    }

    std::string name_for(const Term& value) {
        static const std::map<std::string_view, std::string> hints{
            {"max", "largest"},         {"min", "least"},           {"sum", "total"},
            {"xor", "nim_sum"},         {"sorted", "ordered"},      {"set", "members"},
            {"distances", "depth"},     {"subtree_sizes", "sizes"}, {"Counter", "counts"},
            {"first_places", "places"}, {"adjacency", "near"},      {"prefix_sums", "sums"},
            {"prefix_xors", "xors"}};
        const auto hint = hints.find(value.name);
        const std::string usual = value.type.is_number() ? "value" : "items";
        return names_.emplace_back(
            unused_name(hint != hints.end() ? hint->second : usual, [&](const std::string& name) {
                return std::ranges::count(names_, name) > 0 ||
                       plan_.result.has([&](const Term& term) { return term.name == name; });
            }));
    }

    /// A variable for the term, which is bound as far out as it can be.
    Term bound(const Term& term) {
        const auto inner = levels_.begin() + static_cast<std::ptrdiff_t>(level_of(term) + 1);
        const std::vector<Level> left(inner, levels_.end());
        levels_.erase(inner, levels_.end());
        Term value = with_kids_visited(term);
        if (may_be_empty(value) && value.type.is_number() && !keeps_faults_ && here() == 0) {
            value.kids.push_back(terms::keyword("default", terms::number(0)));
        }
        std::vector<Term>& bindings = levels_.back().bindings;
        auto found = std::ranges::find(bindings, python_text(value),
                                       [](const Term& one) { return python_text(one.kids[0]); });
        if (found == bindings.end()) {
            found = bindings.insert(found, {.form = Form::binding,
                                            .name = name_for(value),
                                            .is_delayed = here() > 0 || value.has(is_risky),
                                            .kids = {value}});
        }
        Term variable = terms::variable(found->name, term.type);
        variable.is_delayed = found->is_delayed;
        levels_.insert(levels_.end(), left.begin(), left.end());
        return variable;
    }

    Term visit(const Term& term) {
        if (is_costly(term) && term.type.kind != Kind::other &&
            (can_move(term) ||
             (here() == 0 && term.kids.size() < 100 && !term.has(is_risky) && is_repeated(term)))) {
            return bound(term);
        }
        return with_kids_visited(term);
    }

    Term with_kids_visited(Term term) {
        if (std::optional<Term> quicker = by_index(term)) {
            term = std::move(*quicker);
        }
        if (term.form == Form::comprehension) {
            return comprehension(std::move(term));
        }
        if (term.form == Form::lambda) {
            levels_.push_back({.target = {.form = Form::lambda, .kids = {term.kids[0]}}});
            term.kids[1] = visit(term.kids[1]);
            levels_.pop_back();
            return term;
        }
        for (Term& kid : term.kids) {
            kid = visit(kid);
        }
        return term;
    }

    Term comprehension(Term term) {
        for (Term& kid : term.kids) {
            if (kid.form == Form::loop) {
                kid.kids[1] = visit(kid.kids[1]);
                levels_.push_back({.target = kid.kids[0]});
            } else {
                kid = visit(kid);
            }
        }
        for (std::size_t i = term.kids.size(); i-- > 0;) {
            if (term.kids[i].form == Form::loop) {
                const std::vector<Term>& own = levels_.back().bindings;
                term.kids.insert(term.kids.begin() + static_cast<std::ptrdiff_t>(i + 1),
                                 own.begin(), own.end());
                levels_.pop_back();
            }
        }
        return term;
    }

    /// Whether an index of this list can be built outside the loop, and asked for that key.
    bool can_index(const Term& list, const Type& key) const {
        return is_scanned(list.type) && can_move(list) && is_hashable(key) &&
               is_hashable(list.type.item()) && !(list.type.is_lazy() && list.has(is_risky)) &&
               are_alike(join(list.type.item(), key), list.type.item());
    }

    /// The same term with a look-up for its scan. The index is yet to be moved out.
    std::optional<Term> by_index(const Term& term) {
        if (here() == 0 || !is_costly(term) || term.kids.empty()) {
            return std::nullopt;
        }
        const std::vector<Term>& kids = term.kids;
        const auto look_up = [&](const char* builder, const Type& key) {
            const Type table{.kind = Kind::table, .items = {key, term.type}};
            return terms::index(own_call(builder, table, {kids[0]}), kids[1]);
        };
        if (term.form == Form::comparison && term.op >= Operator::in &&
            can_index(kids[1], kids[0].type)) {
            return terms::comparison(term.op, kids[0], terms::call("set", {kids[1]}));
        }
        if ((term.is_call(".count") || term.is_call(".index")) &&
            can_index(kids[0], kids[1].type)) {
            return look_up(term.name == ".count" ? "Counter" : "first_places", kids[0].type.item());
        }
        if (term.is_call("neighbours") && can_move(kids[0])) {
            return look_up("adjacency", term.type.item());
        }
        return term.form == Form::call ? by_prefixes(term) : std::nullopt;
    }

    /// A slice without a step, of a long list that does not depend on the loop.
    bool is_window(const Term& term) const {
        return term.form == Form::slice && term.kids[3].form == Form::none && is_long(term.type) &&
               can_move(term.kids[0]);
    }

    /// For a sum or xor of a window, or of a function of its items: that window, and the list of
    /// what each item of the whole adds.
    std::optional<std::array<Term, 2>> summands(const Term& term) {
        const Term& items = term.kids[0];
        if (term.name == ".count" && is_window(items) && level_of(term.kids[1]) < here() &&
            !(items.type.is_string() && term.kids[1].type.kind == Kind::text)) {
            const Term x = terms::variable(name_for(Term()), items.type.item());
            return std::array{
                items, terms::comprehension(Flavour::list, {terms::loop(x, items.kids[0])},
                                            terms::comparison(Operator::equal, x, term.kids[1]))};
        }
        if (term.name != "sum" && term.name != "xor") {
            return std::nullopt;
        }
        if (is_window(items)) {
            return std::array{items, items.kids[0]};
        }
        if (items.form != Form::comprehension || items.type.is(Flavour::set) ||
            !is_window(items.kids[0].kids[1]) ||
            std::ranges::count(items.kids, Form::loop, &Term::form) > 1) {
            return std::nullopt;
        }
        const Term& window = items.kids[0].kids[1];
        Term each = items.kids.back();
        for (std::size_t i = items.kids.size() - 2; i > 0; --i) {
            each = terms::conditional(items.kids[i].kids[0], each, terms::number(0));
        }
        const Term loop = terms::loop(items.kids[0].kids[0], window.kids[0]);
        if (is_risky(loop) || each.has(is_risky)) {
            return std::nullopt;
        }
        return std::array{window, terms::comprehension(Flavour::list, {loop}, each)};
    }

    std::optional<Term> by_prefixes(const Term& term) {
        if (term.kids[0].form == Form::slice && (term.name == "min" || term.name == "max")) {
            return by_running_extremes(term);
        }
        const std::optional<std::array<Term, 2>> found = summands(term);
        if (!found || !can_move((*found)[1])) {
            return std::nullopt;
        }
        const auto& [window, list] = *found;
        const std::string kind = term.name == "xor" ? "xor" : "sum";
        const Type all =
            Type::list(Flavour::list, terms::call(kind, {list}).type, list.type.longest + 1);
        const Term prefixes = own_call("prefix_" + kind + "s", all, {list});
        return own_call(
            kind + "_between", term.type,
            {prefixes, window.kids[1].form == Form::none ? terms::number(0) : window.kids[1],
             window.kids[2].form == Form::none ? terms::call("len", {prefixes}) : window.kids[2]});
    }

    /// max(a[:i]) is the last of the running maxima before i, if there is one.
    std::optional<Term> by_running_extremes(Term term) const {
        const Term window = term.kids[0];
        const bool is_prefix = window.kids[1].form == Form::none;
        if (!is_window(window) || term.arguments() != 1 || term.keyword("key") != nullptr ||
            !window.type.item().is_number() || is_prefix == (window.kids[2].form == Form::none)) {
            return std::nullopt;
        }
        const Term& list = window.kids[0];
        const Term running = own_call("running_" + term.name, list.type.as_list(Flavour::list),
                                      {is_prefix ? list : backwards(list)});
        term.kids[0] =
            own_call(is_prefix ? "last_before" : "first_from",
                     Type::list(Flavour::list, list.type.item(), 1),
                     {is_prefix ? running : backwards(running), window.kids[is_prefix ? 2 : 1]});
        return term;
    }

    const Plan& plan_;
    bool keeps_faults_;
    std::vector<Level> levels_{1};
    std::vector<std::string> names_;  // that it has made up
};

/// Finds a pass over a whole input, or a part of it of any length, within a long loop.
class SlowParts {
public:
    explicit SlowParts(const Plan& plan) : plan_(plan) {}

    const Term* find(const Term& term, bool is_in_loop) const {
        const bool scans =
            term.form == Form::loop
                ? is_whole(term.kids[1])
                : is_costly(term) && !term.is_row() && !is_bounded_slice(term) &&
                      std::ranges::any_of(term.kids,
                                          [&](const Term& kid) { return is_whole(kid); }) &&
                      (term.form != Form::comparison || term.op >= Operator::in);
        if (is_in_loop && scans) {
            return term.form == Form::loop ? &term.kids[1] : &term;
        }
        for (const Term& kid : term.kids) {
            if (const Term* const slow = find(kid, is_in_loop || kid.form == Form::lambda)) {
                return slow;
            }
            is_in_loop = is_in_loop || (kid.form == Form::loop && is_vast(kid.kids[1].type));
        }
        return nullptr;
    }

private:
    static bool is_vast(const Type& type) { return type.is_iterable() && type.longest > 1000; }

    /// As a[i:i + 2] and a[:3] are.
    static bool is_bounded_slice(const Term& term) {
        if (term.form != Form::slice) {
            return false;
        }
        const Term& lower = term.kids[1];
        const Term& upper = term.kids[2];
        return (upper.form == Form::number && upper.number >= 0) ||
               (lower.form != Form::none && upper.form != Form::none);
    }

    bool is_whole(const Term& term) const {
        if (!is_vast(term.type) || is_bounded_slice(term)) {
            return false;
        }
        if (term.form == Form::variable) {
            return std::ranges::count(plan_.parameters, term.name, &Term::name) > 0 ||
                   std::ranges::count(plan_.bindings, term.name, &Term::name) > 0;
        }
        return (term.form == Form::slice || term.form == Form::starred || term.is_call("zip") ||
                term.is_call("enumerate") || term.is_call("reversed")) &&
               is_whole(term.kids[0]);
    }

    const Plan& plan_;
};

}  // namespace

bool may_fault(const Term& term) { return term.has(is_risky); }

Plan hoisted(const Plan& plan, bool keeps_faults) { return Hoister(plan, keeps_faults).run(); }

std::string caution_about(const Plan& plan) {
    std::vector<Term> all = plan.bindings;
    all.push_back(plan.result);
    std::string caution;
    for (const Term& term : all) {
        if (const Term* const slow = SlowParts(plan).find(term, false)) {
            return tr("It may take quadratic time, since it goes through {} within a loop.",
                      quote(python_text(*slow)));
        }
        term.has([&](const Term& loop) {
            if (loop.form == Form::loop && loop.kids[1].is_call("range") &&
                loop.kids[1].type.longest > Integer(INT32_MAX) * 4) {
                caution = tr("It may be slow on large numbers, since it counts through {}.",
                             quote(python_text(loop.kids[1])));
            }
            return !caution.empty();
        });
    }
    return caution;
}

}  // namespace bouton::programs
