#include "bouton/patterns/domain.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "bouton/base/mapped.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

using Type = Literal::Kind;

constexpr std::int64_t most_entries = 1'000'000;
constexpr std::int64_t most_vertices = 1000;
constexpr std::int64_t longest_side = 512;
constexpr int deepest_domain = 3;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<Literal> literal_in(std::string_view text) {
    try {
        return parse_literal(text, "");
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Whether a word that is no literal was meant as a domain, and so must not pass for a string.
bool looks_like_domain(std::string_view text) {
    const auto has = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    const std::string name = folded(trimmed(text.substr(0, text.find('('))));
    const std::array names{"each", "range", "subset", "subsets",
                           "tree", "trees", "graph",  "graphs"};
    const std::size_t dots = text.find("..");
    const bool has_range = has("..") && dots > 0 && is_digit(text[dots - 1]);
    return (has("(") && std::ranges::count(names, name) > 0) ||
           (has_range && (has("(") || has("[") || has("{") || has(","))) || has("]*") ||
           has("*[") || has("'*") || has("\"*");
}

/// Such as 2x1..8.
bool looks_like_boards(std::string_view text) {
    return std::ranges::count(text, 'x') == 1 && is_digit(text.front()) &&
           text.find("..") != std::string_view::npos &&
           text.find_first_not_of("0123456789.x") == std::string_view::npos;
}

Literal edge(std::size_t from, std::size_t to) {
    return Literal::of(Type::tuple, {Literal::of(from), Literal::of(to)});
}

/// Rising lengths, with as many more of their progression as reach `more_entries` further.
std::vector<Integer> continued(std::vector<Integer> lengths, const Growth& growth) {
    const auto has_one = [&](const auto& is_steady) {
        bool steady = lengths.size() > 1 && lengths[0] < lengths[1];
        for (std::size_t i = 2; i < lengths.size(); ++i) {
            steady = steady && is_steady(lengths[i - 2], lengths[i - 1], lengths[i]);
        }
        return steady;
    };
    using Term = const Integer&;
    const bool adds = has_one([](Term a, Term b, Term c) { return a + c == b + b; });
    const bool multiplies =
        has_one([](Term a, Term b, Term c) { return a > 0 && a * c == b * b && b % a == 0; });
    for (const Integer goal = lengths.back() + growth.more_entries;
         (adds || multiplies) && lengths.back() < goal;) {
        lengths.push_back(adds ? lengths.back() + lengths[1] - lengths[0]
                               : lengths.back() * (lengths[1] / lengths[0]));
    }
    lengths.resize(std::clamp<std::uint64_t>(growth.most_lengths, 1, lengths.size()));
    return lengths;
}

}  // namespace

class Domain::Parser {
public:
    /// What to write at each place where a range ends too soon.
    using Ends = std::map<const char*, std::string, std::greater<>>;

    Parser(std::span<const std::string> earlier, const std::string& place,
           std::optional<Reach> reach, Ends& ends)
        : earlier_(earlier), place_(place), reach_(reach), ends_(ends) {}

    Domain domain(std::string_view whole, int depth) const {
        const std::string_view text = trimmed(whole);
        Domain result;
        const std::size_t close = text.rfind(']');
        if (text.starts_with('[') && close != std::string_view::npos &&
            trimmed(text.substr(close + 1)).starts_with('*')) {
            if (depth == deepest_domain) {
                throw input_error("{}: at most {} domains may be within each other.", place_,
                                  deepest_domain);
            }
            entries(trimmed(text.substr(1, close - 1)), depth, result);
            sizes(text.substr(text.find('*', close) + 1), result);
        } else if (text.starts_with("each(")) {
            result.kind_ = Kind::each;
            const std::optional<Literal> values =
                text.ends_with(')')
                    ? literal_in(fmt::format("[{}]", text.substr(5, text.size() - 6)))
                    : std::nullopt;
            if (!values || values->items.empty()) {
                fail(tr("some values, such as each(2, 3, 5)"), text);
            }
            result.literal_ = *values;
        } else if (text.starts_with("subsets(")) {
            subsets(text, result);
        } else if ((text.starts_with("trees(") || text.starts_with("graphs(")) &&
                   text.ends_with(')')) {
            result.kind_ = text[0] == 't' ? Kind::trees : Kind::graphs;
            vertices(text.substr(text.find('(') + 1, text.size() - text.find('(') - 2), result);
        } else if (looks_like_boards(text)) {
            boards(text, result);
        } else if (!literal_in(text) && looks_like_range(text)) {
            numbers(text, depth == 0 ? &Reach::values : &Reach::entries, result);
        } else if (text.starts_with('[') && text.find("..") != std::string_view::npos &&
                   !literal_in(text) && looks_like_range(text.substr(1))) {
            fail(tr("tuples with their lengths, such as [0..7]*1..3"), text);
        } else if (looks_like_domain(text) && !literal_in(text)) {
            fail(tr("one value, or a domain such as 0..7, each(2, 3), [0..7]*2 or ['ab']*3"), text);
        } else {
            result.literal_ =
                literal_in(text).value_or(Literal{.kind = Type::text, .text = std::string(whole)});
        }
        return result;
    }

private:
    [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
        throw input_error("{}: expected {}, found {}.", place_, expected, quote(found));
    }

    /// What stands between the brackets of [...]*n.
    void entries(std::string_view text, int depth, Domain& result) const {
        Domain& entry = result.entry_.emplace_back(domain(text, depth + 1));
        result.kind_ = Kind::tuples;
        if (entry.varies()) {
            return;
        }
        const std::optional<Literal> several = literal_in(fmt::format("[{}]", text));
        if (!several && bound(text)) {
            numbers(text, &Reach::entries, entry);
        } else if (several && several->items.size() > 1) {
            fail(tr("one domain for the entries, such as [each(1, 2)]*3 or [(1, 2)]*3"), text);
        } else if (entry.literal_.kind == Type::text) {
            // Letters may come without quotes, which a shell removes. But a-z was meant as a range,
            // and not as three letters.
            if (entry.literal_.text.empty() ||
                (!several && (text.find_first_of("-,'\"[] ") != std::string_view::npos ||
                              text.find("..") != std::string_view::npos))) {
                fail(tr("a range such as 0..7, or letters in quotes"), text);
            }
            result.kind_ = Kind::strings;
            result.literal_ = entry.literal_;
        }
    }

    void numbers(std::string_view text, int Reach::* how_far, Domain& result) const {
        const std::size_t dots = std::min(text.find(".."), text.size());
        const auto is_truth = [](std::string_view end) {
            return literal_in(end).value_or(Literal()).kind == Type::boolean;
        };
        const bool of_truths = is_truth(text.substr(0, dots));
        if (dots < text.size() && is_truth(text.substr(dots + 2)) != of_truths) {
            fail(tr("a range of numbers, or False..True"), text);
        }
        result.kind_ = Kind::range;
        result.literal_ = {.kind = of_truths ? Type::boolean : Type::integer};
        range(text, how_far, result);
    }

    std::optional<Bound> bound(std::string_view text) const {
        if (const std::optional<Literal> number = literal_in(text)) {
            return number->kind == Type::integer || number->kind == Type::boolean
                       ? std::optional(Bound{.offset = number->number})
                       : std::nullopt;
        }
        const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
        std::string name(trimmed(text.substr(0, sign)));
        std::optional<Integer> factor = 1;
        if (const std::size_t star = name.find('*'); star != std::string::npos) {
            std::array halves{std::string(trimmed(name.substr(0, star))), name.substr(star + 1)};
            const bool is_first = Integer::parse(halves[0]).has_value();
            factor = Integer::parse(trimmed(halves[is_first ? 0 : 1]));
            name = trimmed(halves[is_first ? 1 : 0]);
        }
        auto found = std::ranges::find(earlier_, name);
        found = found != earlier_.end() ? found : std::ranges::find(earlier_, folded(name), folded);
        const std::optional<Literal> offset =
            sign == text.size() ? Literal::of(0) : literal_in(text.substr(sign));
        if (found == earlier_.end() || !factor || !offset || offset->kind != Type::integer) {
            return std::nullopt;
        }
        return Bound{.offset = offset->number,
                     .earlier = static_cast<std::size_t>(found - earlier_.begin()),
                     .factor = *factor};
    }

    /// A board such as TT..FF is no range.
    bool looks_like_range(std::string_view text) const {
        const std::size_t dots = text.find("..");
        return dots != std::string_view::npos && bound(text.substr(0, dots));
    }

    void range(std::string_view text, int Reach::* how_far, Domain& result) const {
        const std::size_t dots = text.find("..");
        const std::optional<Bound> least = bound(text.substr(0, dots));
        std::optional<Bound> most =
            dots == std::string_view::npos ? least : bound(text.substr(dots + 2));
        if (least && dots != std::string_view::npos && trimmed(text.substr(dots + 2)).empty()) {
            if (!reach_) {
                throw input_error(
                    "{}: the range {} has no upper end, which only 'prove' can do without.", place_,
                    quote(text));
            }
            most = {least->offset + (*reach_).*how_far, least->earlier, true, least->factor};
            ends_[text.data() + text.size()] =
                (most->factor != 1 ? most->factor.to_string() + "*" : "") +
                (most->earlier ? earlier_[*most->earlier] + (most->offset < 0 ? "" : "+") : "") +
                most->offset.to_string();
        }
        if (!least || !most) {
            fail(tr("a range such as 0..60, or with an earlier parameter, such as 1..3*M+1"), text);
        }
        if (!least->earlier && !most->earlier &&
            (least->offset > most->offset || !(most->offset - least->offset + 1).is_small())) {
            fail(tr("a range that rises, and has fewer than 2**63 values"), text);
        }
        result.least_ = *least;
        result.most_ = *most;
    }

    void boards(std::string_view text, Domain& result) const {
        const auto ends_of = [&](std::string_view side) {
            const std::size_t dots = side.find("..");
            const Integer least = Integer::parse(side.substr(0, dots)).value_or(0);
            const Integer most = dots == std::string_view::npos
                                     ? least
                                     : Integer::parse(side.substr(dots + 2)).value_or(0);
            if (least < 1 || most < least || most > longest_side) {
                fail(tr("sizes of boards such as 2x1..8, from 1 to {}", longest_side), text);
            }
            return std::pair(least.small(), most.small());
        };
        const auto [lowest, highest] = ends_of(text.substr(0, text.find('x')));
        const auto [narrowest, widest] = ends_of(text.substr(text.find('x') + 1));
        result.kind_ = Kind::each;
        result.literal_ = Literal::of(Type::tuple, {});
        for (std::int64_t rows = lowest; rows <= highest; ++rows) {
            for (std::int64_t columns = narrowest; columns <= widest; ++columns) {
                result.literal_.items.push_back(
                    {.kind = Type::text, .text = fmt::format("{}x{}", rows, columns)});
            }
        }
    }

    void subsets(std::string_view text, Domain& result) const {
        const std::size_t open = text.find('(');
        const std::size_t close = text.find(')');
        const std::string_view rest = trimmed(text.substr(close + 1));
        if (close == std::string_view::npos || (!rest.empty() && rest[0] != '*')) {
            fail(tr("subsets(1..9), or with their sizes, subsets(1..9)*2..3"), text);
        }
        result.kind_ = Kind::subsets;
        Domain& entry = result.entry_.emplace_back();
        entry.kind_ = Kind::range;
        entry.literal_.kind = Type::integer;
        range(text.substr(open + 1, close - open - 1), &Reach::entries, entry);
        if (!rest.empty()) {
            sizes(rest.substr(1), result);
        } else if (entry.least_.earlier) {
            fail(tr("the sizes too, such as subsets(N..9)*1..3"), text);
        } else {
            result.least_ = {.offset = 1};
            result.most_ = entry.most_;
            result.most_.offset += 1 - entry.least_.offset;
        }
    }

    void vertices(std::string_view text, Domain& result) const {
        const std::size_t comma = text.rfind(',');
        if (comma == std::string_view::npos || text.find(')', comma) != std::string_view::npos) {
            sizes(text, result);
            return;
        }
        std::string option(text.substr(comma + 1));
        std::erase(option, ' ');
        if (option != "first=0" && option != "first=1") {
            fail(tr("the number of vertices, and then perhaps first=0"), text);
        }
        result.first_vertex_ = option == "first=0" ? 0 : 1;
        sizes(text.substr(0, comma), result);
    }

    void listed_sizes(std::string_view text, Domain& result) const {
        for (const Literal& size : domain(text, deepest_domain).literal_.items) {
            if (size.kind != Type::integer) {
                fail(tr("lengths that are numbers, such as each(2, 4, 6)"), text);
            }
            result.sizes_.push_back(size.number);
        }
        std::ranges::sort(result.sizes_);
        result.sizes_.erase(std::ranges::unique(result.sizes_).begin(), result.sizes_.end());
        result.least_ = {.offset = result.sizes_.front()};
        result.most_ = {.offset = result.sizes_.back()};
    }

    void sizes(std::string_view text, Domain& result) const {
        std::string_view inner = trimmed(text);
        if (inner.starts_with('(') && inner.ends_with(')')) {
            inner = trimmed(inner.substr(1, inner.size() - 2));
        }
        inner.starts_with("each(") ? listed_sizes(inner, result)
                                   : range(inner, &Reach::lengths, result);
        if (!result.least_.earlier && result.least_.offset < 0) {
            fail(tr("a length of at least 0"), text);
        }
    }

    std::span<const std::string> earlier_;
    const std::string& place_;
    std::optional<Reach> reach_;
    Ends& ends_;
};

Domain Domain::parse(std::string& text, std::span<const std::string> earlier,
                     const std::string& place, std::optional<Reach> reach) {
    std::u32string plain = from_utf8(text);
    char32_t quote_mark = 0;  // between ASCII quotes, each letter stands for itself
    bool is_escaped = false;
    for (char32_t& code : plain) {
        if (quote_mark != 0) {
            quote_mark = code == quote_mark && !is_escaped ? 0 : quote_mark;
            is_escaped = code == U'\\' && !is_escaped;
            continue;
        }
        quote_mark = code == U'\'' || code == U'"' ? code : 0;
        code = is_blank(code) ? U' ' : code;
        code = as_ascii(code);
    }
    const std::string whole = to_utf8(plain);
    Parser::Ends ends;
    Domain domain = Parser(earlier, place, reach, ends).domain(whole, 0);
    text = ends.empty() ? text : whole;
    for (const auto& [at, end] : ends) {
        text.insert(static_cast<std::size_t>(at - whole.data()), end);
    }
    domain.literal_ = domain.varies()
                          ? domain.literal_
                          : literal_in(text).value_or(Literal{.kind = Type::text, .text = text});
    return domain;
}

Integer Domain::Bound::value(std::span<const Literal> values) const {
    if (!earlier) {
        return offset;
    }
    const Literal& named = values[*earlier];
    if (named.kind != Type::integer && named.kind != Type::boolean) {
        throw input_error("a bound or a length in a domain has to name a number, and not {}.",
                          abridged(to_string(named)));
    }
    return named.number * factor + offset;
}

bool Domain::refers_to(std::size_t index) const {
    return least_.earlier == index || most_.earlier == index ||
           (!entry_.empty() && entry_[0].refers_to(index));
}

bool Domain::takes_length_from(std::size_t index) const {
    return kind_ > Kind::range &&
           (most_.earlier == index || (!entry_.empty() && entry_[0].takes_length_from(index)));
}

std::optional<Literal> Domain::draw(const Chooser& choose, const Reserver& reserve,
                                    std::span<const Literal> earlier) const {
    if (kind_ == Kind::fixed) {
        return literal_;
    }
    if (kind_ == Kind::each) {
        return literal_.items[choose(literal_.items.size())];
    }
    const Integer least = least_.value(earlier);
    const Integer count = std::min(most_.value(earlier) - least + 1, Integer(INT64_MAX));
    if (count <= 0 || (kind_ != Kind::range && least < 0)) {
        return std::nullopt;
    }
    const Integer number = sizes_.empty()
                               ? least + choose(static_cast<std::uint64_t>(count.small()))
                               : sizes_[choose(sizes_.size())];
    if (kind_ == Kind::range) {
        return Literal{.kind = literal_.kind, .number = number};
    }
    if (const std::int64_t most = kind_ == Kind::graphs ? most_vertices : most_entries;
        number > most) {
        throw LimitError(tr("a domain asks for a size of {}, and the most is {}.", number, most));
    }
    const auto size = static_cast<std::size_t>(number.small());
    if (kind_ == Kind::subsets) {
        reserve(size * sizeof(Literal));
        return draw_subset(size, choose, earlier);
    }
    return draw_items(size, choose, reserve, earlier);
}

std::optional<Literal> Domain::draw_subset(std::size_t size, const Chooser& choose,
                                           std::span<const Literal> earlier) const {
    Literal result{.kind = Type::tuple};
    Integer least = entry_[0].least_.value(earlier);
    for (std::size_t left = size; left > 0; --left) {
        const Integer count =
            std::min(entry_[0].most_.value(earlier) - least + 2 - left, Integer(INT64_MAX));
        if (count <= 0) {
            return std::nullopt;
        }
        result.items.push_back(
            Literal::of(least + choose(static_cast<std::uint64_t>(count.small()))));
        least = result.items.back().number + 1;
    }
    return result;
}

std::optional<Literal> Domain::draw_items(std::size_t size, const Chooser& choose,
                                          const Reserver& reserve,
                                          std::span<const Literal> earlier) const {
    Literal result{.kind = kind_ == Kind::strings ? Type::text : Type::tuple};
    const std::u32string letters = from_utf8(literal_.text);
    constexpr std::uint64_t bytes_of_an_edge = 3 * sizeof(Literal);
    constexpr std::uint64_t bytes_of_a_letter = 8;
    if (kind_ == Kind::strings) {
        reserve(size * bytes_of_a_letter);
    } else if (kind_ != Kind::graphs) {
        reserve(size * (kind_ == Kind::trees ? bytes_of_an_edge : sizeof(Literal)));
        result.items.reserve(size);
    }
    for (std::size_t i = 1; i <= size; ++i) {
        if (kind_ == Kind::strings) {
            append_utf8(result.text, letters[choose(letters.size())]);
        } else if (kind_ == Kind::tuples) {
            std::optional<Literal> item = entry_[0].draw(choose, reserve, earlier);
            if (!item) {
                return std::nullopt;
            }
            result.items.push_back(std::move(*item));
        } else if (kind_ == Kind::trees && i > 1) {
            result.items.push_back(edge(first_vertex_ + choose(i - 1), first_vertex_ + i - 1));
        }
        for (std::size_t from = 1; kind_ == Kind::graphs && from < i; ++from) {
            if (choose(2) == 1) {
                reserve(bytes_of_an_edge);
                result.items.push_back(edge(first_vertex_ + from - 1, first_vertex_ + i - 1));
            }
        }
    }
    return result;
}

bool Domain::contains(const Literal& value, std::span<const Literal> earlier) const {
    const auto within = [&](const Integer& number) {
        return number >= least_.value(earlier) && number <= most_.value(earlier) &&
               (sizes_.empty() || std::ranges::binary_search(sizes_, number));
    };
    const std::vector<Literal>& items = value.items;
    const auto rises = [&](const Literal& pair) {
        return pair.items.size() == 2 && pair.items[0].number >= first_vertex_ &&
               pair.items[0].number < pair.items[1].number;
    };
    switch (kind_) {
        case Kind::fixed: return value == literal_;
        case Kind::each: return std::ranges::count(literal_.items, value) > 0;
        case Kind::range: return within(value.number);
        case Kind::strings: return within(from_utf8(value.text).size());
        case Kind::subsets:
            if (std::ranges::adjacent_find(items, std::greater_equal(), &Literal::number) !=
                items.end()) {
                return false;
            }
            [[fallthrough]];
        case Kind::tuples:
            return within(items.size()) && std::ranges::all_of(items, [&](const Literal& item) {
                       return entry_[0].contains(item, earlier);
                   });
        case Kind::trees:
            return within(items.size() + 1) && std::ranges::all_of(items, [&](const Literal& pair) {
                       return rises(pair) &&
                              pair.items[1].number - first_vertex_ == &pair - items.data() + 1;
                   });
        case Kind::graphs: break;
    }
    return std::ranges::all_of(items, [&](const Literal& pair) {
        return rises(pair) && pair.items[1].number - first_vertex_ < most_.value(earlier) &&
               std::ranges::count(items, pair) == 1;
    });
}

Domain Domain::grown(const Growth& growth, bool is_length) const {
    Domain result = *this;
    if (kind_ == Kind::tuples || kind_ == Kind::subsets) {
        result.entry_ = {entry_[0].grown(growth)};
    }
    if (kind_ == Kind::each && is_length) {
        result.literal_.items = mapped(continued(mapped(literal_.items, &Literal::number), growth),
                                       [](const Integer& length) { return Literal::of(length); });
    } else if (!sizes_.empty()) {
        result.sizes_ = continued(sizes_, growth);
        result.most_.offset = result.sizes_.back();
    }
    if (kind_ == Kind::range && least_.earlier && !most_.earlier && !is_length &&
        most_.offset > 0) {
        result.most_.offset = most_.offset << static_cast<std::uint64_t>(growth.doublings);
    }
    if (kind_ < Kind::range || !sizes_.empty() || least_.earlier || most_.earlier) {
        return result;
    }
    Integer& least = result.least_.offset;
    Integer& most = result.most_.offset;
    if (is_length || kind_ != Kind::range) {
        most = least == most
                   ? most
                   : std::min(most + growth.more_entries, least + growth.most_lengths - 1);
    } else if (const Integer count = most - least + 1; count > 2) {
        const Integer more = (count << static_cast<std::uint64_t>(growth.doublings)) - count;
        most = std::min(most + more, least + growth.most_values - 1);
        least -= least < -1 ? more : 0;
    }
    return result;
}

Domain Domain::singletons(std::int64_t values) const {
    Domain result = *this;
    result.least_ = result.most_ = {.offset = 1};
    result.sizes_.clear();
    Domain& entry = result.entry_[0];
    if (entry.kind_ == Kind::range && !entry.most_.earlier) {
        entry.most_.offset = std::max(entry.most_.offset, entry.least_.offset + values - 1);
    }
    return result;
}

}  // namespace bouton
