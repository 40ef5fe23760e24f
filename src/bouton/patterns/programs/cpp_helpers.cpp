#include <array>

#include "bouton/patterns/programs/cpp_expression.hpp"

namespace bouton::programs {

namespace {

// clang-format off
constexpr std::array helpers = std::to_array<CppHelper>({
    {"floor_div", "Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }"},
    {"floor_mod", "Int floor_mod(Int a, Int b) {\n    const Int r = b == -1 ? 0 : a % b;\n"
                  "    return r != 0 && (r < 0) != (b < 0) ? r + b : r;\n}"},
    {"power_of", "Int power_of(Int a, Int b) { return b > 0 ? a * power_of(a, b - 1) : 1; }"},
    {"abs_of", "Int abs_of(Int n) { return n < 0 ? -n : n; }"},
    {"bit_length_of", "Int bit_length_of(Int n) { Int k = 0; for (; n != 0; n = n / 2) k = k + 1; return k; }"},
    {"popcount_of", "Int popcount_of(Int n) { Int k = 0; for (; n != 0; n = n / 2) k = k + (n & 1); return k; }"},
    {"v2_of", "Int v2_of(Int n) { Int k = 0; for (; n != 0 && (n & 1) == 0; n = n >> 1) k = k + 1; return n != 0 ? k : -1; }"},
    {"times_root5", "Int times_root5(Int n) {  // isqrt(5 * n * n). The squares may wrap, as their difference is small\n"
                    "    if (n == 0) return 0;\n    unsigned __int128 u = abs_of(n), r = 2 * times_root5(n / 2);\n"
                    "    while (Int(5 * u * u - (r + 1) * (r + 1)) >= 0) ++r;\n    return r;\n}"},
    {"isqrt_of", "Int isqrt_of(Int n) {\n    Int root = Int(1) << (bit_length_of(n) + 1) / 2;\n"
                 "    while (root > 0 && n / root < root) root = (root + n / root) / 2;\n    return root;\n}"},
    {"zeckendorf_of", "std::vector<Int> zeckendorf_of(Int n) {\n    std::vector<Int> all{1, 2}, parts;\n"
                      "    while (all.back() <= n - all.end()[-2]) all.push_back(all.back() + all.end()[-2]);\n"
                      "    for (auto f = all.rbegin(); f != all.rend(); ++f)\n"
                      "        if (*f <= n) n = n - *f, parts.insert(parts.begin(), *f);\n    return parts;\n}"},
    {"row_of", "template <class T, class... Rest> auto row_of(T first, Rest... rest) {\n"
               "    using Item = std::conditional_t<std::is_class_v<T>, T, Int>;\n"
               "    return std::vector<Item>{Item(first), Item(rest)...};\n}"},
    {"prepend", "template <class S> S prepend(long long x, S s) { return s.insert(s.begin(), x), s; }"},
    {"join_of", "template <class S> S join_of(S s, const S& t) { return s.insert(s.end(), t.begin(), t.end()), s; }"},
    {"len_of", "template <class S> Int len_of(const S& s) { return s.size(); }"},
    {"item_at", "template <class S> auto item_at(const S& s, Int i) {\n"
                "    using Item = typename S::value_type;\n"
                "    return std::conditional_t<std::is_class_v<Item>, Item, Int>(s.at((long long)(i < 0 ? i + len_of(s) : i)));\n}"},
    {"slice_of", "template <class S> S slice_of(const S& s, Int from, Int to, Int step) {\n"
                 "    const Int n = len_of(s), back = step < 0;\n"
                 "    auto place = [&](Int i) { return std::clamp<Int>(i < 0 ? i + n : i, -back, n - back); };\n    S part;\n"
                 "    for (Int i = place(from); back ? i > place(to) : i < place(to); i = i + step) part.push_back(s[(long long)i]);\n"
                 "    return part;\n}"},
    {"range_of", "std::vector<Int> range_of(Int from, Int to) {\n    std::vector<Int> all;\n"
                 "    for (; from < to; from = from + 1) all.push_back(from);\n    return all;\n}"},
    {"zip_of", "template <class A, class B> auto zip_of(const A& a, const B& b) {\n    std::vector<std::vector<Int>> pairs;\n"
               "    for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) pairs.push_back({a[i], b[i]});\n    return pairs;\n}"},
    {"enumerate_of", "template <class S> auto enumerate_of(const S& s) { return zip_of(range_of(0, len_of(s)), s); }"},
    {"map_each", "template <class S, class F> auto map_each(const S& s, F f) {\n    std::vector<Int> all;\n"
                 "    for (const auto& x : s) all.push_back(f(x));\n    return all;\n}"},
    {"keep_if", "template <class S, class F> S keep_if(const S& s, F f) {\n    S kept;\n"
                "    for (const auto& x : s) if (f(x)) kept.push_back(x);\n    return kept;\n}"},
    {"sorted_of", "template <class S> S sorted_of(S s) { return std::sort(s.begin(), s.end()), s; }\n"
                  "template <class S, class F> S sorted_of(S s, F key) {\n"
                  "    std::stable_sort(s.begin(), s.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });\n    return s;\n}"},
    {"falling_of", "template <class S> S falling_of(S s) { return std::sort(s.rbegin(), s.rend()), s; }"},
    {"set_of", "template <class S> S set_of(S s) {\n    s = sorted_of(s);\n    return s.erase(std::unique(s.begin(), s.end()), s.end()), s;\n}"},
    {"sum_of", "template <class S> Int sum_of(const S& s) { Int all = 0; for (Int x : s) all = all + x; return all; }"},
    {"xor_of", "template <class S> Int xor_of(const S& s) { Int all = 0; for (Int x : s) all = all ^ x; return all; }"},
    {"gcd_of", "template <class S> Int gcd_of(const S& s) {\n    Int a = 0;\n"
               "    for (Int b : s) while (b != 0) std::swap(a = a % b, b);\n    return abs_of(a);\n}"},
    {"min_of", "template <class S> Int min_of(const S& s, Int none = 0) { return s.empty() ? none : Int(*std::min_element(s.begin(), s.end())); }"},
    {"max_of", "template <class S> Int max_of(const S& s, Int none = 0) { return s.empty() ? none : Int(*std::max_element(s.begin(), s.end())); }"},
    {"index_of", "template <class S> Int index_of(const S& s, Int x) { return std::find(s.begin(), s.end(), x) - s.begin(); }"},
    {"count_of", "template <class S, class T> Int count_of(const S& s, const T& x) {\n"
                 "    if constexpr (std::is_same_v<S, T>) {\n        long long count = 0;\n"
                 "        for (auto at = s.find(x); at != s.npos; at = s.find(x, at + x.size())) ++count;\n        return count;\n"
                 "    } else {\n        return std::count(s.begin(), s.end(), x);\n    }\n}"},
    {"any_in", "template <class S, class F> bool any_in(const S& s, F f) { return std::any_of(s.begin(), s.end(), f); }"},
    {"any_between", "template <class F> bool any_between(Int from, Int to, F f) {\n"
                    "    while (from < to && !f(from)) from = from + 1;\n    return from < to;\n}"},
    {"all_between", "template <class F> bool all_between(Int from, Int to, F f) {\n"
                    "    while (from < to && f(from)) from = from + 1;\n    return from >= to;\n}"},
});
// clang-format on

constexpr std::string_view long_integer =
    R"(struct Int {  // of any length, since even 128 bits could overflow
    using Size = std::size_t;
    using In = const Int&;
    std::vector<unsigned> words;  // in two's complement, from the lowest; only the last is all sign
    template <class F> Int(Size size, F word) : words(size) {
        for (Size i = 0; i < size; ++i) words[i] = unsigned(word(i));
        while (words.size() > 1 && words.back() == words.end()[-2]) words.pop_back();
    }
    Int(long long n = 0) : Int(3, [n](Size i) { return n >> (i < 2 ? 32 * i : 63); }) {}
    Size size() const { return words.size(); }
    unsigned long long at(Size i) const { return i < size() ? words[i] : words.back(); }
    unsigned long long pair(Size i) const { return at(i + 1) << 32 | at(i); }
    bool minus() const { return words.back() != 0; }
    explicit operator long long() const { return pair(0); }
    explicit operator bool() const { return *this != 0; }
    Int plus(In b, unsigned flip) const {
        unsigned long long sum = flip + 1ULL;
        return {std::max(size(), b.size()) + 1, [&](Size i) { return sum = (sum >> 32) + at(i) + (b.at(i) ^ flip); }};
    }
    Int operator-() const { return 0 - *this; }
    friend Int operator+(In a, In b) { return a.plus(b, 0); }
    friend Int operator-(In a, In b) { return a.plus(b, ~0U); }
    friend Int operator&(In a, In b) { return {a.size() + b.size(), [&](Size i) { return a.at(i) & b.at(i); }}; }
    friend Int operator|(In a, In b) { return a + b - (a & b); }
    friend Int operator^(In a, In b) { return (a | b) - (a & b); }
    friend Int operator>>(In a, In b) { return {a.size(), [&, k = b.pair(0)](Size i) { return a.pair(i + k / 32) >> k % 32; }}; }
    friend Int operator<<(Int a, In b) {
        const Size k = b >> 63 ? ~Size(0) : b.pair(0);
        a = a * (1LL << k % 32);
        return {a.size() + k / 32, [&](Size i) { return i < k / 32 ? 0 : a.at(i - k / 32); }};
    }
    friend Int operator*(In a, In b) {
        unsigned __int128 sum = 0;
        return {a.size() + b.size(), [&](Size i) {
            sum >>= 32;
            for (Size j = 0; j <= i; ++j) sum += a.at(j) * b.at(i - j);
            return sum;
        }};
    }
    friend Int operator/(In a, In b) {  // by the top of b, rounded up, and then again for what is left
        if (a.minus() || b.minus()) return -(a.minus() ? -a / b : a / -b);
        if (a < b) return 0;
        const Size skip = b.size() > 3 ? b.size() - 3 : 0;
        unsigned __int128 rest = 0, top = b.pair(skip) + (unsigned __int128)(skip > 0);
        Int q = a >> 32 * skip;
        for (Size i = q.size(); i-- > 0; rest %= top) q.words[i] = unsigned((rest = rest << 32 | q.words[i]) / top);
        q = std::max<Int>(q + 0, 1);
        return skip == 0 ? q : q + (a - q * b) / b;
    }
    friend Int operator%(In a, In b) { return a - a / b * b; }
    friend bool operator==(In a, In b) { return a.words == b.words; }
    friend bool operator!=(In a, In b) { return a.words != b.words; }
    friend bool operator<(In a, In b) { return (a - b).minus(); }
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

}  // namespace

std::span<const CppHelper> cpp_helpers() { return helpers; }

std::string_view cpp_integer(std::uint64_t bits) {
    if (bits > 128) {
        return long_integer;
    }
    return bits > 64 ? "using Int = __int128;\n" : "using Int = long long;\n";
}

std::string_view cpp_integer_printer() { return integer_printer; }

}  // namespace bouton::programs
