#include "bouton/patterns/programs/cpp_helpers.hpp"

#include <algorithm>
#include <array>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/code_text.hpp"

namespace bouton::programs {

namespace {

struct CppHelper {
    std::string_view name;
    std::string_view code;
};

// Each uses only earlier ones, and overflows only if its result does. The exceptions: a sum needs
// room for its partial sums, gcd_of() for the sizes of its operands, those of primes for the square
// of theirs, and times_root5() needs __int128.
// clang-format off
constexpr std::array cpp_helpers = std::to_array<CppHelper>({
{"floor_div", R"(Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); })"},
{"floor_mod", R"(Int floor_mod(Int a, Int b) {
    const Int r = b == -1 ? 0 : a % b;
    return r != 0 && (r < 0) != (b < 0) ? r + b : r;
})"},
{"power_of", R"(Int power_of(Int a, Int b) {
    const Int half = b > 1 ? power_of(a, b / 2) : 1;
    return b % 2 != 0 ? half * half * a : half * half;
})"},
{"abs_of", R"(Int abs_of(Int n) { return n < 0 ? -n : n; })"},
{"bit_length_of", R"(Int bit_length_of(Int n) { Int k = 0; for (; n != 0; n = n / 2) ++k; return k; })"},
{"popcount_of", R"(Int popcount_of(Int n) { Int k = 0; for (; n != 0; n = n / 2) k += n & 1; return k; })"},
{"v2_of", R"(Int v2_of(Int n) { Int k = 0; for (; n != 0 && (n & 1) == 0; n = n >> 1) ++k; return n != 0 ? k : -1; })"},
{"times_root5", R"(Int times_root5(Int n) {  // isqrt(5 * n * n). The squares may wrap, as their difference is small
    if (n == 0) return 0;
    unsigned __int128 u = abs_of(n), r = 2 * times_root5(n / 2);
    while (Int(5 * u * u - (r + 1) * (r + 1)) >= 0) ++r;
    return r;
})"},
{"isqrt_of", R"(Int isqrt_of(Int n) {
    Int root = Int(1) << (bit_length_of(n) + 1) / 2;
    while (root > 0 && n / root < root) root = (root + n / root) / 2;
    return root;
})"},
{"digits_of", R"(std::vector<Int> digits_of(Int n, Int base = 10) {
    std::vector<Int> all;
    for (; n > 0; n = n / base) all.push_back(n % base);
    return all;
})"},
{"zeckendorf_of", R"(std::vector<Int> zeckendorf_of(Int n) {
    std::vector<Int> all{1, 2}, parts;
    while (all.back() <= n - all.end()[-2]) all.push_back(all.back() + all.end()[-2]);
    for (auto f = all.rbegin(); f != all.rend(); ++f)
        if (*f <= n) n = n - *f, parts.insert(parts.begin(), *f);
    return parts;
})"},
{"gcd_of", R"(Int gcd_of(const std::vector<Int>& s) {
    Int a = 0;
    for (Int b : s) while (b != 0) a = a % b, std::swap(a, b);
    return abs_of(a);
})"},
{"is_prime_of", R"(bool is_prime_of(Int n) {  // Miller and Rabin's test, which is exact below 3.3e24 with these bases
    for (const int p : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
        if (n < 2 || n % p == 0 || (p > 7 && n < 3215031751)) return n == p || (n > p && n % p != 0);
        Int x = 1, twos = v2_of(n - 1);
        for (Int k = n >> twos, y = p; k > 0; k = k / 2, y = y * y % n)
            if (k % 2 != 0) x = x * y % n;
        for (const bool passes = x == 1; !passes && x != n - 1; x = x * x % n)
            if ((twos = twos - 1) == 0) return false;
    }
    return true;
})"},
{"factors_of", R"(std::vector<Int> factors_of(Int n) {
    std::vector<Int> all;
    for (int p = 2; p < 200 && p * p <= n; p += 1 + p % 2)
        for (; n % p == 0; n = n / p) all.push_back(p);
    for (Int c = 1; n >= 200 * 200 && !is_prime_of(n); ++c) {  // Pollard's rho
        Int x = 2, y = 2, d = 1, product = 1;
        for (long long step = 1; d == 1; ++step) {
            y = (y * y + c) % n, product = product * (x - y) % n;
            if (step % 16 == 0 || c > 2) d = gcd_of({product, n});
            if ((step & (step - 1)) == 0) x = y;
        }
        if (d != n) for (const Int& p : factors_of(d)) all.push_back(p), n = n / p;
    }
    if (n > 1) all.push_back(n);
    return std::sort(all.begin(), all.end()), all;
})"},
{"divisors_of", R"(std::vector<Int> divisors_of(Int n) {
    std::vector<Int> all(n > 0, 1);
    Int last = 0;
    std::size_t fresh = 0;  // how many the last factor added
    for (const Int& p : factors_of(n)) {
        if (p != last) fresh = all.size(), last = p;
        for (std::size_t i = 0; i < fresh; ++i) all.push_back(all[all.size() - fresh] * p);
    }
    return std::sort(all.begin(), all.end()), all;
})"},
{"int_of", R"(template <class S> Int int_of(const S& s) {
    Int n = 0;
    for (const auto c : s) if (c >= '0' && c <= '9') n = n * 10 + (c - '0');
    return s.find('-') == s.npos ? n : -n;
})"},
{"recast", R"(template <class T, class S> T recast(const S& from) {
    if constexpr (std::is_same_v<T, S> || std::is_same_v<S, long long>) {
        return from;
    } else if constexpr (std::is_integral_v<S>) {
        return T(1, from);
    } else {
        T to;
        for (const auto& x : from) to.push_back(recast<typename T::value_type>(x));
        return to;
    }
})"},
{"once", R"(template <class F> auto once(F compute) {
    return [compute, kept = std::optional<decltype(compute())>()]() mutable -> const auto& {
        return kept ? *kept : kept.emplace(compute());
    };
})"},
{"len_of", R"(template <class S> Int len_of(const S& s) { return s.size(); })"},
{"item_at", R"(template <class S> const auto& item_at(const S& s, Int i) { return s.at((long long)(i < 0 ? i + len_of(s) : i)); })"},
{"slice_of", R"(template <class S> S slice_of(const S& s, std::optional<Int> from, std::optional<Int> to, Int step = 1) {
    const long long n = s.size(), back = step < 0, by = (long long)std::clamp<Int>(step, -n - 1, n + 1);
    auto place = [&](Int i) { return (long long)std::clamp<Int>(i < 0 ? i + n : i, -back, n - back); };
    const long long first = place(from.value_or(back ? n : 0)), end = place(to.value_or(back ? -n - 1 : n));
    S part;
    for (long long i = first; back ? i > end : i < end; i += by) part.push_back(s[i]);
    return part;
})"},
{"join_of", R"(template <class S> S join_of(S s, const S& t) { return s.insert(s.end(), t.begin(), t.end()), s; })"},
{"repeat_of", R"(template <class S> S repeat_of(const S& s, Int times) {
    S all;
    for (Int i = 0; i < times && !s.empty(); ++i) all.insert(all.end(), s.begin(), s.end());
    return all;
})"},
{"reversed_of", R"(template <class S> S reversed_of(const S& s) { return S(s.rbegin(), s.rend()); })"},
{"columns_of", R"(template <class S> auto columns_of(const std::vector<S>& rows) {
    std::vector<std::vector<typename S::value_type>> all(rows.empty() ? 0 : rows[0].size());
    for (const S& row : rows) {
        all.resize(std::min(all.size(), row.size()));
        for (std::size_t j = 0; j < all.size(); ++j) all[j].push_back(row[j]);
    }
    return all;
})"},
{"sorted_of", R"(template <class S> S sorted_of(S s, bool falls = false) {
    return falls ? std::sort(s.rbegin(), s.rend()) : std::sort(s.begin(), s.end()), s;
})"},
{"sorted_by", R"(template <class S, class F> S sorted_by(const S& s, F key, bool falls = false) {
    std::vector<std::pair<decltype(key(s[0])), long long>> order;
    for (long long i = 0; i < len_of(s); ++i) order.emplace_back(key(s[i]), falls ? -i : i);
    S all;
    for (const auto& one : sorted_of(order, falls)) all.push_back(s[falls ? -one.second : one.second]);
    return all;
})"},
{"set_of", R"(template <class S> S set_of(S s) {  // a set is a sorted list
    std::sort(s.begin(), s.end());
    return s.erase(std::unique(s.begin(), s.end()), s.end()), s;
})"},
{"set_has", R"(template <class S> bool set_has(const S& s, const typename S::value_type& x) { return std::binary_search(s.begin(), s.end(), x); })"},
{"set_minus", R"(template <class S> S set_minus(const S& s, const S& t) {
    S rest;
    for (const auto& x : s) if (!set_has(t, x)) rest.push_back(x);
    return rest;
})"},
{"sum_of", R"(Int sum_of(const std::vector<Int>& s) { Int all = 0; for (const Int& x : s) all += x; return all; })"},
{"xor_of", R"(Int xor_of(const std::vector<Int>& s) { Int all = 0; for (const Int& x : s) all ^= x; return all; })"},
{"mex_of", R"(Int mex_of(const std::vector<Int>& s) { Int k = 0; for (const Int& x : sorted_of(s)) if (x == k) ++k; return k; })"},
{"min_of", R"(template <class T> T min_of(const std::vector<T>& s, const T& none = T()) { return s.empty() ? none : *std::min_element(s.begin(), s.end()); })"},
{"max_of", R"(template <class T> T max_of(const std::vector<T>& s, const T& none = T()) { return s.empty() ? none : *std::max_element(s.begin(), s.end()); })"},
{"index_of", R"(template <class S> Int index_of(const S& s, const typename S::value_type& x) { return std::find(s.begin(), s.end(), x) - s.begin(); })"},
{"count_of", R"(template <class S> Int count_of(const S& s, const typename S::value_type& x) { return std::count(s.begin(), s.end(), x); })"},
{"occurrences_of", R"(template <class S> Int occurrences_of(const S& s, const S& part) {
    Int count = 0;
    for (auto at = s.find(part); at != s.npos; at = s.find(part, at + part.size() + part.empty())) ++count;
    return count;
})"},
{"runs_of", R"(template <class Run, class S> std::vector<Run> runs_of(const S& s) {
    std::vector<Run> all;
    for (std::size_t i = 0, j = 0; i < s.size(); i = j) {
        while (j < s.size() && s[j] == s[i]) ++j;
        all.push_back({s[i], Int(j - i)});
    }
    return all;
})"},
{"value_in", R"(template <class K, class V> const V& value_in(const std::map<K, V>& table, const K& key) {
    static const V none{};
    const auto found = table.find(key);
    return found != table.end() ? found->second : none;
})"},
{"counts_of", R"(template <class S> auto counts_of(const S& s) {
    std::map<typename S::value_type, Int> counts;
    for (const auto& x : s) ++counts[x];
    return counts;
})"},
{"first_places_of", R"(template <class S> auto first_places_of(const S& s) {
    std::map<typename S::value_type, Int> places;
    for (std::size_t i = s.size(); i-- > 0;) places[s[i]] = i;
    return places;
})"},
{"slice_end", R"(long long slice_end(Int i, long long n) { return (long long)std::clamp<Int>(i < 0 ? i + n : i, 0, n); })"},
{"prefix_sums_of", R"(std::vector<Int> prefix_sums_of(const std::vector<Int>& s) {
    std::vector<Int> all{0};
    for (const Int& x : s) all.push_back(all.back() + x);
    return all;
})"},
{"prefix_xors_of", R"(std::vector<Int> prefix_xors_of(const std::vector<Int>& s) {
    std::vector<Int> all{0};
    for (const Int& x : s) all.push_back(all.back() ^ x);
    return all;
})"},
{"sum_between", R"(Int sum_between(const std::vector<Int>& sums, Int from, Int to) {
    const long long i = slice_end(from, sums.size() - 1), j = slice_end(to, sums.size() - 1);
    return sums[std::max(i, j)] - sums[i];
})"},
{"xor_between", R"(Int xor_between(const std::vector<Int>& xors, Int from, Int to) {
    const long long i = slice_end(from, xors.size() - 1), j = slice_end(to, xors.size() - 1);
    return xors[std::max(i, j)] ^ xors[i];
})"},
{"running_min_of", R"(std::vector<Int> running_min_of(std::vector<Int> s) {
    for (std::size_t i = 1; i < s.size(); ++i) s[i] = std::min(s[i], s[i - 1]);
    return s;
})"},
{"running_max_of", R"(std::vector<Int> running_max_of(std::vector<Int> s) {
    for (std::size_t i = 1; i < s.size(); ++i) s[i] = std::max(s[i], s[i - 1]);
    return s;
})"},
{"last_before", R"(std::vector<Int> last_before(const std::vector<Int>& s, Int end) {
    const long long i = slice_end(end, s.size());
    return {s.begin() + i - (i > 0), s.begin() + i};
})"},
{"first_from", R"(std::vector<Int> first_from(const std::vector<Int>& s, Int start) {
    const long long i = slice_end(start, s.size());
    return {s.begin() + i, s.begin() + i + (i < len_of(s))};
})"},
{"Dict", R"(struct Dict {
    std::vector<Int> keys, values;
    std::map<Int, std::size_t> places;
    void add(Int key, Int value) {  // unless it has the key
        if (places.emplace(key, keys.size()).second) keys.push_back(key), values.push_back(value);
    }
    Int operator[](const Int& key) const { return values[places.at(key)]; }
};)"},
{"Edges", R"(using Edges = std::vector<std::vector<Int>>;)"},
{"Graph", R"(using Graph = std::map<Int, std::vector<Int>>;  // the neighbours of each vertex, rising)"},
{"neighbours_of", R"(std::vector<Int> neighbours_of(const Edges& edges, Int v) {
    std::vector<Int> near;
    for (const auto& e : edges) if (e[0] == v || e[1] == v) near.push_back(e[e[0] == v]);
    return sorted_of(near);
})"},
{"adjacency_of", R"(Graph adjacency_of(const Edges& edges) {
    Graph near;
    for (const auto& e : edges) {
        near[e[0]].push_back(e[1]);
        if (e[0] != e[1]) near[e[1]].push_back(e[0]);
    }
    for (auto& one : near) std::sort(one.second.begin(), one.second.end());
    return near;
})"},
{"simple_graph_of", R"(Graph simple_graph_of(const Edges& edges) {
    Graph near = adjacency_of(edges);
    for (auto& one : near) one.second = set_minus(set_of(one.second), {one.first});
    return near;
})"},
{"reach_of", R"(Dict reach_of(const Graph& near, Int source) {
    Dict found;
    found.add(source, 0);
    for (std::size_t i = 0; i < found.keys.size(); ++i)
        for (const Int& w : value_in(near, found.keys[i])) found.add(w, found.values[i] + 1);
    return found;
})"},
{"distances_of", R"(Dict distances_of(const Edges& edges, Int source) { return reach_of(adjacency_of(edges), source); })"},
{"components_of", R"(std::vector<std::vector<Int>> components_of(const Edges& edges, Int vertices) {
    const Graph near = adjacency_of(edges);
    std::set<Int> seen;
    std::vector<std::vector<Int>> all;
    for (Int v = 1; v <= vertices; ++v) {
        if (seen.count(v)) continue;
        all.push_back(sorted_of(reach_of(near, v).keys));
        seen.insert(all.back().begin(), all.back().end());
    }
    return sorted_of(all);
})"},
{"diameter_of", R"(Int diameter_of(const Edges& edges) {
    const Graph near = simple_graph_of(edges);
    std::set<Int> seen;
    Int most = 0;
    for (const auto& one : near) {
        if (seen.count(one.first)) continue;
        std::vector<Int> part = reach_of(near, one.first).keys;
        std::size_t ends = 0;
        for (const Int& v : part) seen.insert(v), ends += near.at(v).size();
        if (ends + 2 == 2 * part.size()) part = {part.back()};  // in a tree, it ends a longest path
        for (const Int& v : part) most = std::max(most, reach_of(near, v).values.back());
    }
    return most;
})"},
{"subtree_sizes_of", R"(Dict subtree_sizes_of(const Edges& edges, Int root) {
    const Graph near = simple_graph_of(edges);
    const Dict depth = reach_of(near, root);
    Graph below;
    std::size_t links = 0;
    for (const Int& v : depth.keys)
        for (const Int& w : value_in(near, v)) if (depth[w] > depth[v]) below[v].push_back(w), ++links;
    Dict sizes = depth;
    for (std::size_t i = depth.keys.size(); i-- > 0;) {
        const bool is_tree = links < depth.keys.size();
        sizes.values[i] = is_tree ? 1 : reach_of(below, depth.keys[i]).keys.size();
        if (is_tree) for (const Int& w : value_in(below, depth.keys[i])) sizes.values[i] += sizes[w];
    }
    return sizes;
})"},
{"augments", R"(bool augments(std::map<Int, std::set<Int>>& near, std::map<Int, Int>& mate, Int root) {  // by Edmonds's method
    std::map<Int, Int> parent, shrunk;
    std::set<Int> outer{root};
    std::vector<Int> queue{root};
    const auto visit = [&](Int v) { if (outer.insert(v).second) queue.push_back(v); };
    const auto base = [&](Int v) {
        for (; shrunk.count(v); v = shrunk[v]) if (shrunk.count(shrunk[v])) shrunk[v] = shrunk[shrunk[v]];
        return v;
    };
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const Int v = queue[i];
        for (Int w : near[v]) {
            if (outer.count(w) && base(v) != base(w)) {
                std::set<Int> above{root}, blossom;
                for (Int b = base(v); b != root; b = base(parent[mate[b]])) above.insert(b);
                Int top = base(w);
                while (!above.count(top)) top = base(parent[mate[top]]);
                for (auto [x, y] : {std::pair(v, w), std::pair(w, v)})
                    for (; base(x) != top; x = parent[y])
                        parent[x] = y, y = mate[x], blossom.insert({base(x), base(y)}), visit(y);
                for (const Int& b : blossom) if (b != top) shrunk[b] = top;
            } else if (!outer.count(w) && parent.emplace(w, v).second) {
                if (mate.count(w)) { visit(mate[w]); continue; }
                for (Int x = v; ; x = parent[w]) {
                    mate[w] = x, std::swap(mate[x], w);
                    if (x == root) return true;
                }
            }
        }
    }
    return false;
})"},
{"matching_of", R"(Int matching_of(const Edges& edges) {
    std::map<Int, std::set<Int>> near;
    std::vector<Int> leaves;
    for (const auto& e : edges) if (e[0] != e[1]) near[e[0]].insert(e[1]), near[e[1]].insert(e[0]);
    for (const auto& one : near) leaves.push_back(one.first);
    Int size = 0;
    for (std::size_t i = 0; i < leaves.size(); ++i) {  // some largest matching pairs a leaf with its neighbour
        if (near[leaves[i]].size() != 1) continue;
        const Int v = *near[leaves[i]].begin();
        for (const Int& w : near[v]) near[w].erase(v), leaves.push_back(w);
        near[v].clear(), ++size;
    }
    std::map<Int, Int> mate;
    for (const auto& one : near) size += !mate.count(one.first) && augments(near, mate, one.first);
    return size;
})"},
{"read_number", R"(long long read_number() { long long n = 0; std::cin >> n; return n; })"},
{"read_word", R"(std::string read_word() { std::string word; std::cin >> word; return word; })"},
{"read_letters", R"(std::u32string read_letters() {  // a word of UTF-8
    std::u32string word;
    for (const unsigned char c : read_word())
        if (c >> 6 == 2 && !word.empty()) word.back() = word.back() << 6 | (c & 63);
        else word.push_back(c & (c < 0xc0 ? 127 : c < 0xe0 ? 31 : c < 0xf0 ? 15 : 7));
    return word;
})"},
});
// clang-format on

constexpr std::string_view long_integer =
    R"(struct Int {  // of any length, since even 128 bits could overflow
    using Size = std::size_t;
    using In = const Int&;
    __int128 low = 0;             // the number, if it fits 126 bits
    std::vector<unsigned> words;  // or else its two's complement, from the lowest; the last is all sign
    template <class F> Int(Size size, F word) : words(size) {
        for (Size i = 0; i < size; ++i) words[i] = unsigned(word(i));
        while (words.size() > 1 && words.back() == words.end()[-2]) words.pop_back();
        if (words.size() > 5 || (at(3) ^ at(4)) >> 29) return;
        low = (unsigned __int128)pair(2) << 64 | pair(0);
        words.clear();
    }
    Int(__int128 n = 0) : low(n) {
        if (n >> 125 != n >> 127) *this = {5, [n](Size i) { return n >> (i < 4 ? 32 * i : 127); }};
    }
    bool fits(int bits = 125) const { return words.empty() && low >> bits == low >> 127; }
    Size size() const { return fits() ? 5 : words.size(); }
    unsigned long long at(Size i) const { return fits() ? unsigned(low >> (i < 4 ? 32 * i : 127)) : words[std::min(i, size() - 1)]; }
    unsigned long long pair(Size i) const { return at(i + 1) << 32 | at(i); }
    bool minus() const { return at(size()) != 0; }
    explicit operator long long() const { return pair(0); }
    explicit operator bool() const { return *this != 0; }
    Int plus(In b, unsigned flip) const {
        if (fits() && b.fits()) return flip ? low - b.low : low + b.low;
        unsigned long long sum = flip + 1ULL;
        return {std::max(size(), b.size()) + 1, [&](Size i) { return sum = (sum >> 32) + at(i) + (b.at(i) ^ flip); }};
    }
    Int operator-() const { return 0 - *this; }
    void operator+=(In b) { *this = *this + b; }
    void operator^=(In b) { *this = *this ^ b; }
    void operator++() { *this += 1; }
    friend Int operator+(In a, In b) { return a.plus(b, 0); }
    friend Int operator-(In a, In b) { return a.plus(b, ~0U); }
    friend Int operator&(In a, In b) {
        return a.fits() && b.fits() ? Int(a.low & b.low) : Int(a.size() + b.size(), [&](Size i) { return a.at(i) & b.at(i); });
    }
    friend Int operator|(In a, In b) { return a + b - (a & b); }
    friend Int operator^(In a, In b) { return (a | b) - (a & b); }
    friend Int operator>>(In a, In b) {
        const Size k = b.pair(0);
        return a.fits() && k < 128 ? Int(a.low >> k) : Int(a.size(), [&](Size i) { return a.pair(i + k / 32) >> k % 32; });
    }
    friend Int operator<<(Int a, In b) {
        const Size k = b >> 63 ? ~Size(0) : b.pair(0);
        a = a * (1LL << k % 32);
        return {a.size() + k / 32, [&](Size i) { return i < k / 32 ? 0 : a.at(i - k / 32); }};
    }
    friend Int operator*(In a, In b) {
        if (a.fits(63) && b.fits(63)) return a.low * b.low;
        unsigned __int128 sum = 0;
        return {a.size() + b.size(), [&](Size i) {
            sum >>= 32;
            for (Size j = 0; j <= i; ++j) sum += a.at(j) * b.at(i - j);
            return sum;
        }};
    }
    friend Int operator/(In a, In b) {  // by the top of b, rounded up, and then again for what is left
        if (a.fits() && b.fits()) return a.low / b.low;
        if (a.minus() || b.minus()) return -(a.minus() ? -a / b : a / -b);
        if (a < b) return 0;
        Size skip = 0;
        while (b >> 32 * skip >> 64 != 0) ++skip;
        unsigned __int128 rest = 0, top = b.pair(skip) + (unsigned __int128)(skip > 0);
        std::vector<unsigned> part(a.size());
        for (Size i = a.size(); i-- > 0; rest %= top) part[i] = unsigned((rest = rest << 32 | a.at(i + skip)) / top);
        const Int q = std::max<Int>({a.size(), [&](Size i) { return part[i]; }}, 1);
        return skip == 0 ? q : q + (a - q * b) / b;
    }
    friend Int operator%(In a, In b) { return a.fits() && b.fits() ? Int(a.low % b.low) : a - a / b * b; }
    friend bool operator==(In a, In b) { return a.low == b.low && a.words == b.words; }
    friend bool operator!=(In a, In b) { return !(a == b); }
    friend bool operator<(In a, In b) { return a.fits() && b.fits() ? a.low < b.low : (a - b).minus(); }
    friend bool operator>(In a, In b) { return b < a; }
    friend bool operator<=(In a, In b) { return !(b < a); }
    friend bool operator>=(In a, In b) { return !(a < b); }
};
)";

constexpr std::string_view integer_printer =
    R"(template <class C> std::basic_ostream<C>& operator<<(std::basic_ostream<C>& out, Int n) {
    if (n < 0 && n > -10) out << '-';
    if (n / 10 != 0) out << n / 10;
    return out << (long long)(n < 0 ? -(n % 10) : n % 10);
}
)";

constexpr std::string_view reserved_in_cpp =
    "BUFSIZ EOF FILE Int NULL WEOF alignas alignof and and_eq asm assert auto bitand bitor bool "
    "break "
    "case catch char char8_t char16_t char32_t class co_await co_return co_yield compl concept "
    "const "
    "const_cast consteval constexpr constinit continue decltype default delete do double "
    "dynamic_cast else enum errno explicit export extern false float for friend goto i386 if "
    "inline int "
    "linux long main mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
    "protected public register reinterpret_cast requires return short signed sizeof static "
    "static_assert static_cast std stderr stdin stdout struct switch template this thread_local "
    "throw true try typedef typeid typename typeof union unix unsigned using virtual void volatile "
    "wchar_t while xor xor_eq";

std::string includes_for(const std::string& code) {
    using Needs = std::pair<std::string_view, std::vector<std::string_view>>;
    const std::vector<Needs> headers{{"algorithm",
                                      {"binary_search", "clamp", "count", "find", "max",
                                       "max_element", "min", "min_element", "sort", "swap"}},
                                     {"iostream", {"cin"}},
                                     {"map", {"map"}},
                                     {"optional", {"optional"}},
                                     {"ostream", {"basic_ostream"}},
                                     {"set", {"set"}},
                                     {"string", {"string", "u32string"}},
                                     {"tuple", {"tuple"}},
                                     {"type_traits", {"is_same_v"}},
                                     {"vector", {"vector"}}};
    std::string lines;
    for (const auto& [header, names] : headers) {
        if (std::ranges::any_of(names, [&](std::string_view name) {
                return mentions(code, fmt::format("std::{}", name));
            })) {
            lines += fmt::format("#include <{}>\n", header);
        }
    }
    return lines.empty() ? "" : lines + "\n";
}

}  // namespace

bool is_cpp_helper(std::string_view name) {
    return std::ranges::count(cpp_helpers, name, &CppHelper::name) > 0;
}

bool is_taken_in_cpp(const std::string& name) {
    // As INT_MAX and ERANGE are. A digit at the end frees a name.
    const bool is_like_a_macro =
        std::ranges::all_of(name, [](char c) { return c == '_' || (c >= 'A' && c <= 'Z'); }) &&
        (name.find('_') != std::string::npos ||
         (name.size() > 2 && name[0] == 'E' && !name.starts_with("EDGE")));
    return is_like_a_macro || mentions(reserved_in_cpp, name) || is_cpp_helper(name);
}

std::string with_cpp_helpers(const std::string& code, std::uint64_t bits, bool prints_int) {
    std::string helpers(prints_int ? integer_printer : "");
    const std::string own = without_comments(code, "//");
    for (auto helper = cpp_helpers.rbegin(); helper != cpp_helpers.rend(); ++helper) {
        if (mentions(own, helper->name) || mentions(helpers, helper->name)) {
            helpers = fmt::format("{}\n{}", helper->code, helpers);
        }
    }
    const std::string_view built_in =
        bits > 64 ? "using Int = __int128;\n" : "using Int = long long;\n";
    const std::string before = fmt::format("{}\n{}{}", bits > 128 ? long_integer : built_in,
                                           helpers, helpers.empty() ? "" : "\n");
    return includes_for(before + own) + before + code;
}

}  // namespace bouton::programs
