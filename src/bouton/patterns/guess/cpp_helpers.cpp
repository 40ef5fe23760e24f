#include "bouton/patterns/guess/cpp_helpers.hpp"

#include <array>

namespace bouton::guessing {

namespace {

// clang-format off
constexpr std::array helpers = std::to_array<CppHelper>({
    {"floor_div", "Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }"},
    {"floor_mod", "Int floor_mod(Int a, Int b) { return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0); }"},
    {"power_of", "Int power_of(Int a, Int b) {  // it stops growing far past any input\n"
                 "    Int p = 1;\n    for (; b > 0 && p < Int(1) << 100; --b) p *= a;\n    return p;\n}"},
    {"shift_left", "Int shift_left(Int a, Int b) { return a << (b < 120 ? b : 120); }"},
    {"shift_right", "Int shift_right(Int a, Int b) { return b < Int(8 * sizeof a) ? a >> b : -(a < 0); }"},
    {"abs_of", "Int abs_of(Int n) { return n < 0 ? -n : n; }"},
    {"bit_length_of", "Int bit_length_of(Int n) { return n != 0 ? 1 + bit_length_of(n / 2) : 0; }"},
    {"popcount_of", "Int popcount_of(Int n) { return n != 0 ? (n & 1) + popcount_of(n / 2) : 0; }"},
    {"v2_of", "Int v2_of(Int n) { return bit_length_of(n & -n) - 1; }"},
    {"isqrt_of", "Int isqrt_of(Int n) {\n    Int root = Int(1) << (bit_length_of(n) + 1) / 2;\n"
                 "    while (root > 0 && n / root < root) root = (root + n / root) / 2;\n    return root;\n}"},
    {"zeckendorf_of", "std::vector<Int> zeckendorf_of(Int n) {\n    std::vector<Int> all{1, 2}, parts;\n"
                      "    while (all.back() <= n - all.end()[-2]) all.push_back(all.back() + all.end()[-2]);\n"
                      "    for (auto f = all.rbegin(); f != all.rend(); ++f)\n"
                      "        if (*f <= n) n -= *f, parts.insert(parts.begin(), *f);\n    return parts;\n}"},
    {"row_of", "template <class T, class... Rest> auto row_of(T first, Rest... rest) {\n"
               "    using Item = std::conditional_t<std::is_class_v<T>, T, Int>;\n"
               "    return std::vector<Item>{Item(first), Item(rest)...};\n}"},
    {"prepend", "template <class S> S prepend(Int x, S s) { return s.insert(s.begin(), x), s; }"},
    {"join_of", "template <class S> S join_of(S s, const S& t) { return s.insert(s.end(), t.begin(), t.end()), s; }"},
    {"len_of", "template <class S> Int len_of(const S& s) { return s.size(); }"},
    {"item_at", "template <class S> auto item_at(const S& s, Int i) {\n"
                "    using Item = typename S::value_type;\n"
                "    return std::conditional_t<std::is_class_v<Item>, Item, Int>(s[i < 0 ? i + len_of(s) : i]);\n}"},
    {"slice_of", "template <class S> S slice_of(const S& s, Int from, Int to, Int step) {\n"
                 "    const Int n = len_of(s), back = step < 0;\n"
                 "    auto place = [&](Int i) { return std::clamp<Int>(i < 0 ? i + n : i, -back, n - back); };\n    S part;\n"
                 "    for (Int i = place(from); back ? i > place(to) : i < place(to); i += step) part.push_back(s[i]);\n"
                 "    return part;\n}"},
    {"range_of", "std::vector<Int> range_of(Int from, Int to) {\n    std::vector<Int> all;\n"
                 "    while (from < to) all.push_back(from++);\n    return all;\n}\n"
                 "std::vector<Int> range_of(Int to) { return range_of(0, to); }"},
    {"zip_of", "template <class A, class B> auto zip_of(const A& a, const B& b) {\n    std::vector<std::vector<Int>> pairs;\n"
               "    for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) pairs.push_back({a[i], b[i]});\n    return pairs;\n}"},
    {"enumerate_of", "template <class S> auto enumerate_of(const S& s) { return zip_of(range_of(len_of(s)), s); }"},
    {"map_each", "template <class S, class F> auto map_each(const S& s, F f) {\n    std::vector<Int> all;\n"
                 "    for (const auto& x : s) all.push_back(f(x));\n    return all;\n}"},
    {"keep_if", "template <class S, class F> S keep_if(const S& s, F f) {\n    S kept;\n"
                "    for (const auto& x : s) if (f(x)) kept.push_back(x);\n    return kept;\n}"},
    {"sorted_of", "template <class S> S sorted_of(S s) { return std::sort(s.begin(), s.end()), s; }\n"
                  "template <class S, class F> S sorted_of(S s, F key) {\n"
                  "    std::stable_sort(s.begin(), s.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });\n    return s;\n}"},
    {"set_of", "template <class S> S set_of(S s) {\n    s = sorted_of(s);\n    return s.erase(std::unique(s.begin(), s.end()), s.end()), s;\n}"},
    {"sum_of", "template <class S> Int sum_of(const S& s) { Int all = 0; for (Int x : s) all += x; return all; }"},
    {"xor_of", "template <class S> Int xor_of(const S& s) { Int all = 0; for (Int x : s) all ^= x; return all; }"},
    {"gcd_of", "template <class S> Int gcd_of(const S& s) {\n    Int a = 0;\n"
               "    for (Int b : s) while (b != 0) std::swap(a %= b, b);\n    return abs_of(a);\n}"},
    {"min_of", "template <class S> Int min_of(const S& s, Int none = 0) { return s.empty() ? none : *std::min_element(s.begin(), s.end()); }"},
    {"max_of", "template <class S> Int max_of(const S& s, Int none = 0) { return s.empty() ? none : *std::max_element(s.begin(), s.end()); }"},
    {"index_of", "template <class S> Int index_of(const S& s, Int x) { return std::find(s.begin(), s.end(), x) - s.begin(); }"},
    {"count_of", "template <class S, class T> Int count_of(const S& s, const T& x) {\n"
                 "    if constexpr (std::is_same_v<S, std::string>) {\n        Int count = 0;\n"
                 "        for (auto at = s.find(x); at != s.npos; at = s.find(x, at + x.size())) ++count;\n        return count;\n"
                 "    } else {\n        return std::count(s.begin(), s.end(), x);\n    }\n}"},
    {"any_true", "template <class S> bool any_true(const S& s) { return count_of(s, 0) < len_of(s); }"},
    {"all_true", "template <class S> bool all_true(const S& s) { return count_of(s, 0) == 0; }"},
});
// clang-format on

}  // namespace

std::span<const CppHelper> cpp_helpers() { return helpers; }

}  // namespace bouton::guessing
