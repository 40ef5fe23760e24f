// The functions and methods that a program can call, and the type of each result.
#include <map>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/term.hpp"

namespace bouton::programs::terms {

namespace {

/// What a function takes, with a letter for each argument. Those after a '|' may be left out.
///
///     n  a number              i  anything with items      o  the same, in a known order
///     s  a string              N  numbers                  g  a graph: rows of numbers
///     d  a dict                ?  anything                 *  more of the last
struct Takes {
    std::string_view arguments;
    std::string_view keywords{};
};

const std::map<std::string_view, Takes>& signatures() {
    // clang-format off
    static const std::map<std::string_view, Takes> all{
        {"abs", {"n"}}, {"int", {"?"}}, {"bool", {"?"}}, {"ord", {"s"}}, {"len", {"?"}},
        {"sum", {"N"}}, {"xor", {"N"}}, {"mex", {"N"}}, {"any", {"i"}}, {"all", {"i"}},
        {"min", {"?|?*", " key default "}}, {"max", {"?|?*", " key default "}}, {"next", {"o|?"}},
        {"sorted", {"i", " key reverse "}}, {"reversed", {"i"}}, {"runs", {"o"}},
        {"set", {"i"}}, {"list", {"i"}}, {"tuple", {"i"}},
        {"range", {"n|nn"}}, {"zip", {"o*"}}, {"enumerate", {"o|n"}},
        {"gcd", {"|?*"}}, {"isqrt", {"n"}}, {"popcount", {"n"}}, {"v2", {"n"}},
        {"digits", {"n|n"}}, {"zeckendorf", {"n"}},
        {"factors", {"n"}}, {"is_prime", {"n"}}, {"divisors", {"n"}},
        {"neighbours", {"gn"}}, {"distances", {"gn"}}, {"subtree_sizes", {"gn"}},
        {"components", {"gn"}}, {"diameter", {"g"}}, {"matching", {"g"}},
        {".count", {"i?"}}, {".index", {"o?"}}, {".values", {"d"}}, {".keys", {"d"}},
        {".bit_length", {"n"}}};
    // clang-format on
    return all;
}

bool suits(char wanted, const Type& type) {
    const auto holds_numbers = [](const Type& one) {
        return one.is_iterable() && one.item().is_number();
    };
    switch (wanted) {
        case 'n': return type.is_number();
        case 's': return type.is_string();
        case 'd': return type.kind == Kind::dict;
        case 'N': return holds_numbers(type);
        case 'g':
            return type.is_iterable() && type.item().kind == Kind::list &&
                   holds_numbers(type.item()) && !type.item().is_unordered;
        case 'i':
        case 'o': return type.is_iterable();
        default: return true;
    }
}

void require_signature(const Term& term) {
    const auto found = signatures().find(term.name);
    if (found == signatures().end()) {
        refuse(term, tr("programs have no {}", quote(term.name)));
    }
    std::string_view wanted = found->second.arguments;
    bool may_end = false;
    for (const Term& kid : std::span(term.kids).first(term.arguments())) {
        may_end = may_end || wanted.starts_with('|');
        wanted.remove_prefix(wanted.starts_with('|') ? 1 : 0);
        const bool repeats = wanted.size() > 1 && wanted[1] == '*';
        const bool may_be_starred =
            term.is_call("gcd") || (term.is_call("zip") && term.kids.size() == 1);
        if (wanted.empty() || !suits(wanted[0], kid.type) ||
            (kid.form == Form::starred && !may_be_starred)) {
            refuse(term, tr("it does not take such arguments there"));
        }
        if (wanted[0] == 'o' && kid.type.is_unordered) {
            refuse(term, tr("it depends on the order of a set"));
        }
        may_end = may_end || repeats;
        wanted.remove_prefix(repeats ? 0 : 1);
    }
    if (!may_end && !wanted.empty() && wanted[0] != '|') {
        refuse(term, tr("it lacks an argument"));
    }
    for (const Term& kid : std::span(term.kids).subspan(term.arguments())) {
        if (found->second.keywords.find(" " + kid.name + " ") == std::string_view::npos) {
            refuse(term, tr("it takes no keyword {} there", quote(kid.name)));
        }
    }
}

/// Of a call that orders or matches these items, or their keys if it has any.
void require_comparable(const Term& term, const Type& item) {
    const Term* const key = term.keyword("key");
    if (const Type& compared = key != nullptr ? key->type : item;
        !are_comparable(compared, compared) || item.kind == Kind::other) {
        refuse(term, tr("such items cannot be compared"));
    }
}

Type or_default(const Term& term, const Type& item, const Term* otherwise) {
    const Type both = otherwise != nullptr ? join(item, otherwise->type) : item;
    if (both.kind == Kind::other) {
        refuse(term, tr("its values are of different kinds"));
    }
    return both;
}

/// Of min() or max(). A number that could only be too large to be the least is capped.
Type extreme(Term& term) {
    std::vector<Term>& kids = term.kids;
    const bool is_min = term.name == "min";
    if (kids.size() == 2 && term.arguments() == 2 && kids[0].type.is_number() &&
        kids[1].type.is_number()) {
        const Extent& a = kids[0].type.numbers;
        const Extent& b = kids[1].type.numbers;
        const std::size_t wider = b.bits() > a.bits() ? 1 : 0;
        if (const Extent other = wider == 0 ? b : a;
            is_min && kids[wider].type.numbers.least >= 0 && !other.is_endless()) {
            kids[wider] = up_to(kids[wider], other.magnitude() + 1);
        }
        return Type::number(is_min ? Extent{std::min(a.least, b.least), std::min(a.most, b.most)}
                                   : Extent{std::max(a.least, b.least), std::max(a.most, b.most)});
    }
    const auto last = kids.begin() + static_cast<std::ptrdiff_t>(term.arguments());
    const Type all =
        term.arguments() == 1 ? kids[0].type : display(Flavour::tuple, {kids.begin(), last}).type;
    if (!all.is_iterable()) {
        refuse(term, tr("it needs items of one kind"));
    }
    require_comparable(term, all.item());
    return or_default(term, all.item(), term.keyword("default"));
}

Type range_of(const Term& term) {
    const std::size_t count = term.kids.size();
    const Extent start = count > 1 ? term.kids[0].type.numbers : Extent();
    const Extent& stop = term.kids[count > 1 ? 1 : 0].type.numbers;
    const Extent step = count > 2 ? term.kids[2].type.numbers : Extent{1, 1};
    const Integer least = step.least > 0 ? start.least : std::min(start.least, stop.least + 1);
    const Integer most =
        std::max(least, step.least > 0 ? stop.most - 1 : std::max(start.most, stop.most - 1));
    const Extent all = extent_of(Operator::add, {least, most}, {});
    return Type::list(Flavour::range, Type::number(all), all.most - all.least + 1);
}

Type zipped(const Term& term) {
    const Type& first = term.kids[0].type;
    if (term.kids[0].form == Form::starred) {
        const Type row = first.item();
        if (!row.is_iterable() || row.is_unordered) {
            refuse(term, tr("it needs rows"));
        }
        return Type::list(Flavour::iterator, Type::list(Flavour::tuple, row.item(), first.longest),
                          row.longest);
    }
    std::vector<Type> parts{first.item()};
    Integer longest = first.longest;
    if (term.name == "enumerate") {
        const Extent start = term.kids.size() > 1 ? term.kids[1].type.numbers : Extent();
        parts.insert(parts.begin(), Type::number(extent_of(Operator::add, start, {0, longest})));
    } else {
        for (const Term& kid : std::span(term.kids).subspan(1)) {
            parts.push_back(kid.type.item());
            longest = std::min(longest, kid.type.longest);
        }
    }
    return Type::list(Flavour::iterator, Type::row(Flavour::tuple, parts), longest);
}

std::optional<Type> of_number(const Term& term) {
    const std::string& name = term.name;
    const Extent& own = term.kids[0].type.numbers;
    const Integer size = own.magnitude();
    const Integer bits = own.is_endless() ? Integer(INT64_MAX) : size.bit_length();
    const auto tuple = [](const Integer& least, const Integer& most, const Integer& longest) {
        return Type::list(Flavour::tuple, Type::number({std::min(least, most), most}), longest + 1);
    };
    const Integer base = term.kids.size() > 1 ? term.kids[1].type.numbers.magnitude() : 10;
    const std::map<std::string_view, Type> results{
        {"abs", Type::number({0, size})},
        {"int", term.kids[0].type},
        {"isqrt", Type::number({0, own.is_endless() ? size : isqrt(size)})},
        {".bit_length", Type::number({0, bits})},
        {"popcount", Type::number({0, bits})},
        {"v2", Type::number({-1, bits})},
        {"is_prime", Type::truth()},
        {"digits", tuple(0, std::min(size, base), bits)},
        {"zeckendorf", tuple(1, size, bits)},
        {"factors", tuple(2, size, bits)},
        {"divisors", tuple(1, size, std::min<Integer>(size, INT32_MAX))}};
    const auto found = results.find(name);
    return found != results.end() ? std::optional(found->second) : std::nullopt;
}

Type of_graph(const Term& term) {
    const Type& edges = term.kids[0].type;
    const Integer most = edges.longest + 1;
    if (term.kids.size() == 1) {
        return Type::number({0, most});
    }
    const Extent& given = term.kids[1].type.numbers;
    const Type vertex = Type::number(hull(hull(edges.item().item().numbers, given), {1, 1}));
    if (term.name == "neighbours") {
        return Type::list(Flavour::tuple, vertex, most);
    }
    if (term.name == "components") {
        return Type::list(Flavour::tuple, Type::list(Flavour::tuple, vertex, most),
                          given.magnitude());
    }
    return {.kind = Kind::dict, .numbers = {0, most}, .longest = most, .items = {vertex}};
}

Type of_items(const Term& term) {
    const std::string& name = term.name;
    const Type& all = term.kids[0].type;
    const Type item = all.item();
    if (name == "sum") {
        return Type::number(extent_of(Operator::multiply, item.numbers, {0, all.longest}));
    }
    if (name == "xor") {
        return Type::number(extent_of(Operator::bit_xor, item.numbers, item.numbers));
    }
    if (name == "next") {
        return or_default(term, item, term.kids.size() > 1 ? &term.kids[1] : nullptr);
    }
    if (name == ".values" || name == ".keys") {
        return Type::list(Flavour::mixed, name == ".keys" ? item : Type::number(all.numbers),
                          all.longest);
    }
    if (item.kind == Kind::other) {
        refuse(term, tr("its items are of different kinds"));
    }
    if (name == "zip" || name == "enumerate") {
        return zipped(term);
    }
    if (name == "list" || name == "tuple" || name == "reversed") {
        return all.as_list(name == "list" ? Flavour::list
                                          : (name == "tuple" ? Flavour::tuple : Flavour::iterator));
    }
    require_comparable(term, item);
    if (name == "sorted" || name == "set") {
        return Type::list(name == "set" ? Flavour::set : Flavour::list, item, all.longest);
    }
    if (name == "runs") {
        return Type::list(Flavour::tuple,
                          Type::row(Flavour::tuple, {item, Type::number({0, all.longest})}),
                          all.longest);
    }
    if (name != "mex" && !are_comparable(item, term.kids[1].type)) {
        refuse(term, tr("it looks for something of another kind"));
    }
    return Type::number({0, all.longest + (all.is_string() ? 1 : 0)});
}

Type result_of(Term& term) {
    const std::string& name = term.name;
    if (name == "gcd") {
        const Type all = display(Flavour::tuple, term.kids).type;
        if (!suits('N', all)) {
            refuse(term, tr("it needs numbers"));
        }
        return Type::number({0, all.item().numbers.magnitude()});
    }
    const Type& first = term.kids[0].type;
    if (name == "min" || name == "max") {
        return extreme(term);
    }
    if (name == "bool" || name == "any" || name == "all") {
        return Type::truth();
    }
    if (name == "range") {
        return range_of(term);
    }
    if (name == "ord") {
        return Type::number({0, 0x10ffff});
    }
    if (name == "int" && first.is_string()) {
        return Type::number(first.kind == Kind::letter ? Extent{0, 9} : Extent::endless());
    }
    if (first.is(Flavour::range) && first.longest > Integer(INT32_MAX) * 4 &&
        (name == "len" || name == "reversed" || name.starts_with('.'))) {
        refuse(term, tr("a range that may be so long can only be looped over"));
    }
    const bool is_iterator = first.is(Flavour::iterator);
    const bool is_searched = name == ".count" || name == ".index";
    if ((name == "len" && is_iterator) || (name == "next" && !is_iterator) ||
        ((is_searched || name == "reversed") && (is_iterator || first.is(Flavour::set))) ||
        (is_searched && first.kind == Kind::dict)) {
        refuse(term, tr("it does not take such an argument"));
    }
    if (name == "len" && (first.is_iterable() || first.kind == Kind::record)) {
        return Type::number({0, first.longest});
    }
    if (const std::optional<Type> result = first.is_number() ? of_number(term) : std::nullopt) {
        return *result;
    }
    if (name == "len" || name == "int") {
        refuse(term, tr("it does not take such an argument"));
    }
    return signatures().at(name).arguments[0] == 'g' ? of_graph(term) : of_items(term);
}

}  // namespace

Term call(std::string name, std::vector<Term> arguments) {
    Term term{.form = Form::call, .name = std::move(name), .kids = std::move(arguments)};
    require_signature(term);
    term.type = result_of(term);
    return term;
}

}  // namespace bouton::programs::terms
