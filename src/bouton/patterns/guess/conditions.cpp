#include "bouton/patterns/guess/conditions.hpp"

#include <algorithm>
#include <map>

namespace bouton::guessing {

namespace {

constexpr int cheapest_test = 2;
constexpr std::size_t covers_of_each_cost = 4;
constexpr std::size_t most_splitters = 80;

/// A comparison is harder to read when even its smaller side is compound.
int cost_of_comparing(int smaller_side) { return smaller_side > 2 ? 3 : 1; }

template <class Holds>
RowSet rows_where(const Column& a, const Column& b, Holds holds) {
    std::array<std::uint8_t, bank_rows> bytes{};
    for (std::size_t row = 0; row < bank_rows; ++row) {
        bytes[row] = holds(a[row], b[row]) ? 1 : 0;
    }
    RowSet rows;
    for (std::size_t end = bank_rows; end > 0; end -= 64) {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < 64; i += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &bytes[end - 64 + i], sizeof eight);
            bits |= (eight * 0x0102040810204080 >> 56) << i;  // gathers the low bit of each byte
        }
        rows = rows << 64 | RowSet(bits);
    }
    return rows;
}

/// A set and its complement have the same hash, since a test serves for its negation too.
std::uint64_t hash_of(const RowSet& rows) { return std::hash<RowSet>()(rows[0] ? ~rows : rows); }

}  // namespace

Conditions::Conditions(const Bank& bank, std::size_t most, std::int64_t effort, Budget& budget)
    : bank_(bank), budget_(budget), effort_(effort), truths_(&budget), by_hash_(budget) {
    std::size_t pairs = 0;
    for (int cost = cheapest_test; cost <= 2 * bank.term(bank.size() - 1).cost + 3; ++cost) {
        for (Bank::Index a = bank.up_to(cost - 2); a < bank.up_to(cost - 1); ++a) {
            offer({Relation::nonzero, a, a}, cost);
        }
        for (Bank::Index a = bank.up_to(cost - 3); a < bank.up_to(cost - 2); ++a) {
            offer({Relation::odd, a, a}, cost);
        }
        // After `most` pairs, a term is compared only with the constants of cost 1.
        for (Bank::Index b = 0; b < bank.up_to(pairs < most ? (cost - 1) / 2 : 1); ++b) {
            const int other = cost - cost_of_comparing(bank.term(b).cost) - bank.term(b).cost;
            if (other < bank.term(b).cost) {
                continue;
            }
            for (Bank::Index a = bank.up_to(other - 1), end = bank.up_to(other);
                 a < end && (pairs < most || bank.term(b).is_constant); ++a, ++pairs) {
                offer({Relation::equal, a, b}, cost);
                offer({Relation::less, b, a}, cost);
                offer({Relation::less, a, b}, cost);
            }
        }
    }
}

void Conditions::offer(const Test& test, int cost) {
    budget_.tick();
    const Column& a = bank_.values(test.a);
    const Column& b = bank_.values(test.b);
    RowSet rows;
    switch (test.relation) {
        case Relation::nonzero:
            rows = rows_where(a, a, [](int x, int /*y*/) { return x != 0; });
            break;
        case Relation::odd:
            rows = rows_where(a, a, [](int x, int /*y*/) { return (x & 1) != 0; });
            break;
        case Relation::less: rows = rows_where(a, b, std::less()); break;
        case Relation::equal: rows = rows_where(a, b, std::equal_to()); break;
    }
    if (const std::uint64_t hash = hash_of(rows);
        rows.any() && !rows.all() && by_hash_.find(hash) == 0) {
        tests_.push_back(test);
        costs_.push_back(cost);
        truths_.push_back(rows);
        by_hash_.store(hash, tests_.size());
    }
}

Phrase Conditions::phrase(const Test& test, int cost, bool negated) const {
    const Phrase a = bank_.phrase(test.a);
    const Phrase b = bank_.phrase(test.b);
    const auto compare = [&](const Phrase& left, std::string_view symbol, const Phrase& right) {
        return Phrase{infix(left, symbol, right, Binding::comparison).text, Binding::comparison,
                      cost};
    };
    const Atom* const atom = bank_.atom(test.a);
    switch (test.relation) {
        case Relation::nonzero:
            if (atom != nullptr && !atom->negation.empty()) {
                return {negated ? atom->negation : a.text, Binding::comparison, cost};
            }
            return compare(a, negated ? "==" : "!=", {"0"});
        case Relation::odd:
            return compare(infix(a, "%", {"2"}, Binding::product), "==", {negated ? "0" : "1"});
        case Relation::equal: return compare(a, negated ? "!=" : "==", b);
        case Relation::less: break;
    }
    return a.cost < b.cost || bank_.term(test.a).is_constant ? compare(b, negated ? "<=" : ">", a)
                                                             : compare(a, negated ? ">=" : "<", b);
}

/// How many tests cost at most this. It charges the effort of scanning them.
std::size_t Conditions::up_to(int cost) {
    const auto count = std::ranges::upper_bound(costs_, cost) - costs_.begin();
    effort_ -= count + 16;
    budget_.tick(count / 128);
    return static_cast<std::size_t>(count);
}

std::optional<Phrase> Conditions::single(const RowSet& yes, const RowSet& no, int limit) {
    const RowSet care = yes | no;
    for (std::size_t i = 0, end = up_to(limit); i < end; ++i) {
        if (const RowSet truths = truths_[i] & care; truths == yes || truths == no) {
            return phrase(i, truths == no);
        }
    }
    return std::nullopt;
}

std::optional<Phrase> Conditions::equivalence(const RowSet& yes, int limit) {
    std::optional<Phrase> best;
    for (std::size_t i = 0; i < tests_.size() && 2 * costs_[i] + 2 <= limit; ++i) {
        const std::uint64_t code = by_hash_.find(hash_of(truths_[i] ^ yes));
        if (code != 0 && costs_[i] + costs_[code - 1] + 2 <= limit) {
            best = infix(phrase(i, false), (truths_[i] ^ truths_[code - 1]) == yes ? "!=" : "==",
                         phrase(code - 1, false), Binding::comparison);
            limit = ++best->cost - 1;
        }
    }
    return best;
}

/// For each cost, and for `yes` and for `no`, the few covers that settle the most rows.
std::vector<Conditions::Cover> Conditions::covers(const RowSet& yes, const RowSet& no, int limit) {
    std::map<std::pair<int, bool>, std::vector<Cover>> found;
    const std::size_t end = up_to(limit);
    effort_ -= static_cast<std::int64_t>(end);
    for (std::size_t i = 0; i < end; ++i) {
        for (const bool says_yes : {true, false}) {
            const RowSet& other = says_yes ? no : yes;
            if (const RowSet touched = truths_[i] & other; touched.none() || touched == other) {
                const std::size_t rows =
                    ((touched.none() ? truths_[i] : ~truths_[i]) & (says_yes ? yes : no)).count();
                if (rows > 0) {
                    effort_ -= 16;
                    found[{costs_[i], says_yes}].push_back({i, touched.any(), says_yes, rows});
                }
            }
        }
    }
    std::vector<Cover> best;
    std::array<std::size_t, 2> widest{};
    for (auto& [kind, some] : found) {
        std::ranges::stable_sort(some, std::greater(), &Cover::rows);
        std::size_t& so_far = widest[kind.second ? 1 : 0];
        for (std::size_t i = 0;
             i < std::min(some.size(), covers_of_each_cost) && 2 * some[i].rows > so_far; ++i) {
            best.push_back(some[i]);
        }
        so_far = std::max(so_far, some[0].rows);
    }
    return best;
}

std::optional<Phrase> Conditions::separate(const RowSet& yes, const RowSet& no, int limit,
                                           int depth) {
    if (yes.none() || no.none()) {
        return Phrase{yes.none() ? "False" : "True"};
    }
    std::optional<Phrase> best;
    const auto consider = [&](const std::optional<Phrase>& found) {
        if (found && found->cost <= limit) {
            best = found;
            limit = found->cost - 1;
        }
    };
    if (effort_ > 0) {
        consider(depth == 0 ? single(yes, no, limit) : separate(yes, no, limit, depth - 1));
    }
    if (depth == 0 || limit <= 2 * cheapest_test || effort_ <= 0) {
        return best;
    }
    if (depth == 1 && (yes | no).all()) {
        consider(equivalence(yes, limit));
    }
    for (const Cover& cover : covers(yes, no, limit - 1 - cheapest_test)) {
        const RowSet rest = cover.negated ? truths_[cover.test] : ~truths_[cover.test];
        if (const auto others =
                separate(yes & rest, no & rest, limit - 1 - costs_[cover.test], depth - 1)) {
            consider(cover.says_yes ? infix(phrase(cover.test, cover.negated), "or", *others,
                                            Binding::disjunction)
                                    : infix(phrase(cover.test, !cover.negated), "and", *others,
                                            Binding::conjunction));
        }
    }
    for (std::size_t i = 0;
         i < std::min(tests_.size(), most_splitters) && depth < 3 && (yes | no).all(); ++i) {
        const RowSet& side = truths_[i];
        const int room = limit - 2 - costs_[i];
        const auto then = separate(yes & side, no & side, room - cheapest_test, depth - 1);
        if (const auto otherwise =
                then ? separate(yes & ~side, no & ~side, room - then->cost, depth - 1)
                     : std::nullopt) {
            consider(conditional(*then, phrase(i, false), *otherwise));
        }
    }
    return best;
}

std::optional<Phrase> Conditions::equation_for(const RowSet& yes) const {
    std::optional<Phrase> best;
    for (const bool negated : {false, true}) {
        const RowSet equal = negated ? ~yes : yes;
        PositionTable first_like(budget_);
        for (Bank::Index a = 0; a < bank_.size() && (!best || bank_.term(a).cost + 2 < best->cost);
             ++a) {
            Column kept{};
            for (std::size_t row = 0; row < bank_rows; ++row) {
                kept[row] = equal[row] ? bank_.values(a)[row] : 0;
            }
            budget_.tick();
            const std::uint64_t hash = Bank::hash_of(kept);
            const auto b = static_cast<Bank::Index>(first_like.find(hash));
            if (b == 0) {
                first_like.store(hash, a + 1);
            } else if (const int cost = bank_.term(a).cost + bank_.term(b - 1).cost +
                                        cost_of_comparing(bank_.term(b - 1).cost);
                       (!best || cost < best->cost) &&
                       rows_where(bank_.values(a), bank_.values(b - 1), std::equal_to()) == equal) {
                best = phrase({Relation::equal, a, b - 1}, cost, negated);
            }
        }
    }
    return best;
}

}  // namespace bouton::guessing
