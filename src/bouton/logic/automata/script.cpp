#include "bouton/logic/automata/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace bouton::logic::automata {

namespace {

constexpr std::size_t longest_script = 1 << 20;

// Each paragraph of a library is one predicate, which calls only those before it.

constexpr std::string_view common_library = R"(
# As sets of digits, a < b.
pred below(var2 a, b) =
  ex1 p: p notin a & p in b & all1 q: q > p => (q in a <=> q in b);

# a <= b
pred at_most(var0 a_neg, var2 a, var0 b_neg, var2 b) =
  (a_neg & ~b_neg) | (~a_neg & ~b_neg & ~below(b, a)) | (a_neg & b_neg & ~below(a, b));

# a == b
pred same(var0 a_neg, var2 a, var0 b_neg, var2 b) = (a_neg <=> b_neg) & a = b;

# c = min(a, b)
pred least(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  (at_most(a_neg, a, b_neg, b) & same(a_neg, a, c_neg, c)) |
  (~at_most(a_neg, a, b_neg, b) & same(b_neg, b, c_neg, c));

# c = max(a, b)
pred greatest(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  (at_most(a_neg, a, b_neg, b) & same(b_neg, b, c_neg, c)) |
  (~at_most(a_neg, a, b_neg, b) & same(a_neg, a, c_neg, c));

# p is the first member of a.
pred is_first(var2 a, var1 p) = p in a & all1 q: q < p => q notin a;

# At least two of the three hold.
pred majority(var0 x, y, z) = (x & y) | (x & z) | (y & z);

# One or three of them hold.
pred odd(var0 x, y, z) = x <=> (y <=> z);
)";

constexpr std::string_view binary_library = R"(
# Digit p of a in two's complement.
pred digit(var0 a_neg, var2 a, var1 p) = p in a <=> ~a_neg;

# c = a + b, with the carries k.
pred add(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  ex0 k_neg: ex2 k: ~digit(k_neg, k, 0) & all1 p:
    (digit(c_neg, c, p) <=> odd(digit(a_neg, a, p), digit(b_neg, b, p), digit(k_neg, k, p))) &
    (digit(k_neg, k, p + 1) <=>
      majority(digit(a_neg, a, p), digit(b_neg, b, p), digit(k_neg, k, p)));

# c = a & b
pred bit_and(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  all1 p: digit(c_neg, c, p) <=> (digit(a_neg, a, p) & digit(b_neg, b, p));

# c = a | b
pred bit_or(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  all1 p: digit(c_neg, c, p) <=> (digit(a_neg, a, p) | digit(b_neg, b, p));

# c = a ^ b
pred bit_xor(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  all1 p: digit(c_neg, c, p) <=> ~(digit(a_neg, a, p) <=> digit(b_neg, b, p));

# q = v2(a) + 1, which is 0 if a is 0.
pred v2(var0 a_neg, var2 a, var1 q) =
  (q = 0 & ~a_neg & a = empty) |
  ex1 p: q = p + 1 & digit(a_neg, a, p) & all1 i: i < p => ~digit(a_neg, a, i);

# q = bit_length(a), for a >= 0.
pred bit_length(var2 a, var1 q) =
  (all1 p: p in a => p < q) & (q = 0 | ex1 p: q = p + 1 & p in a);
)";

// `plus` is sound whatever its carries are. That carries from -1 to 1 are always enough is a
// theorem, "for all a and b there is a c", which the tests have MONA prove.
constexpr std::string_view zeckendorf_library = R"(
# No two terms are neighbours.
pred sparse(var2 a) = all1 p: p in a => p + 1 notin a;

# Each integer is written in one way.
pred valid(var0 a_neg, var2 a) = sparse(a) & (a_neg => a ~= empty);

# As many of x1 to x5 hold as of y1 to y4: the counts agree in each binary digit.
pred as_many(var0 x1, x2, x3, x4, x5, y1, y2, y3, y4) =
  (odd(odd(x1, x2, x3), x4, x5) <=> odd(odd(y1, y2, y3), y4, false)) &
  ((majority(x1, x2, x3) | majority(odd(x1, x2, x3), x4, x5)) <=>
    (majority(y1, y2, y3) | (odd(y1, y2, y3) & y4))) &
  ((majority(x1, x2, x3) & majority(odd(x1, x2, x3), x4, x5)) <=> (y1 & y2 & y3 & y4));

# c = a + b, for a, b >= 0. The carry k(p) is 1 in `up`, -1 in `down`, and otherwise 0.
# If a(p) + b(p) - c(p) = k(p) - k(p + 1) - k(p + 2) at each p, and k(0) + k(1) = 0, then the
# recurrence of the Fibonacci numbers makes a + b - c vanish. Such carries always exist: MONA
# finds `all2 a, b: sparse(a) & sparse(b) => ex2 c: plus(a, b, c)` valid.
pred plus(var2 a, b, c) =
  ex2 up, down:
    sparse(a) & sparse(b) & sparse(c) & (0 in up <=> 1 in down) & (0 in down <=> 1 in up) &
    all1 p: ~(p in up & p in down) &
      as_many(p in a, p in b, p in down, p + 1 in up, p + 2 in up,
              p in c, p in up, p + 1 in down, p + 2 in down);

# c = a + b
pred add(var0 a_neg, var2 a, var0 b_neg, var2 b, var0 c_neg, var2 c) =
  valid(a_neg, a) & valid(b_neg, b) & valid(c_neg, c) &
  (((a_neg <=> b_neg) & (a_neg <=> c_neg) & plus(a, b, c)) |
   ((a_neg <=> ~b_neg) & (a_neg <=> c_neg) & plus(b, c, a)) |
   ((a_neg <=> ~b_neg) & (b_neg <=> c_neg) & plus(a, c, b)));

# b is the least term of a, or 0 if a <= 0.
pred zeckendorf_least(var0 a_neg, var2 a, b) = all1 p: p in b <=> (~a_neg & is_first(a, p));

# b is the greatest term of a, or 0 if a <= 0.
pred zeckendorf_greatest(var0 a_neg, var2 a, b) =
  all1 p: p in b <=> (~a_neg & p in a & all1 q: q > p => q notin a);

# b = floor(a * phi), for a >= 0. If a >= 1, that is a - 1 with each term moved up, plus 1.
pred times_phi(var2 a, b) =
  (a = empty & b = empty) |
  ex2 c: plus(c, {0}, a) & ex2 d: plus(d, {0}, b) & 0 notin d & all1 p: p in c <=> p + 1 in d;

# b = isqrt(5 * a * a) = floor(2 * a * phi) - a, for a >= 0.
pred times_root_5(var2 a, b) =
  ex2 d: (ex2 c: plus(a, a, c) & times_phi(c, d)) & plus(a, b, d);
)";

/// The paragraph that defines it, with the empty line before, or nothing.
std::string_view paragraph_of(std::string_view name, std::string_view library) {
    const std::size_t head = library.find(fmt::format("pred {}(", name));
    if (head == std::string_view::npos) {
        return {};
    }
    const std::size_t gap = library.rfind("\n\n", head);
    const std::size_t begin = gap == std::string_view::npos ? 0 : gap + 1;
    return library.substr(begin, library.find(";\n", head) + 2 - begin);
}

/// What the positions stand for, until `is_enough` holds of them.
template <class Test>
std::vector<Integer> place_values(System system, Test is_enough) {
    std::vector<Integer> values{1, 2};
    while (!is_enough(values)) {
        values.push_back(values.back() + values.end()[system == System::binary ? -1 : -2]);
    }
    return values;
}

}  // namespace

std::vector<std::uint64_t> set_of(const Integer& number, System system) {
    Integer rest = number < 0 && system == System::binary ? ~number : abs(number);
    const auto values = place_values(system, [&](const auto& some) { return some.back() > rest; });
    std::vector<std::uint64_t> set;
    for (std::size_t position = values.size(); position-- > 0;) {
        if (values[position] <= rest) {
            rest -= values[position];
            set.insert(set.begin(), position);
        }
    }
    return set;
}

Integer number_of(bool is_negative, const std::vector<std::uint64_t>& set, System system) {
    const std::uint64_t last = set.empty() ? 0 : std::ranges::max(set);
    const auto values = place_values(system, [&](const auto& some) { return some.size() > last; });
    Integer total;
    for (const std::uint64_t position : set) {
        total += values[position];
    }
    return !is_negative ? total : system == System::binary ? ~total : -total;
}

void Script::include(std::string_view name) {
    if (!written_.emplace(name).second) {
        return;
    }
    std::string_view text = paragraph_of(name, common_library);
    if (text.empty()) {
        text = paragraph_of(name, system_ == System::binary ? binary_library : zeckendorf_library);
    }
    if (text.empty()) {
        throw Unsuited();
    }
    for (std::size_t end = text.find("\npred "); (end = text.find('(', end + 1)) < text.size();) {
        const std::size_t begin = text.find_last_of(" ~(", end - 1) + 1;
        if (begin < end && text[end - 1] != '(') {
            include(text.substr(begin, end - begin));
        }
    }
    library_ += text;
}

std::string Script::call(std::string_view name, const std::vector<std::string>& arguments) {
    include(name);
    return fmt::format("{}({})", name, fmt::join(arguments, ", "));
}

std::string Script::has_ones(const std::string& set, std::int64_t count) {
    if (count <= 0) {
        return "true";
    }
    const std::string name = fmt::format("has_{}_ones", count);
    if (written_.insert(name).second) {
        define(fmt::format("popcount(a) >= {}", count), name, {"var2 a"},
               fmt::format("a ~= empty & ex2 b: {} & all1 p: p in b <=> (p in a & ~{})",
                           has_ones("b", count - 1), call("is_first", {"a", "p"})));
    }
    return fmt::format("{}({})", name, set);
}

std::string Script::ones_modulo(const std::string& set, std::int64_t modulus,
                                const std::string& result) {
    const std::string name = fmt::format("ones_modulo_{}", modulus);
    if (written_.insert(name).second) {
        const auto width = static_cast<int>(std::bit_width(static_cast<unsigned>(modulus - 1)));
        const auto each_digit = [&](std::string_view separator, const auto& text_of) {
            std::string text = text_of(0);
            for (int i = 1; i < width; ++i) {
                text += fmt::format("{}{}", separator, text_of(i));
            }
            return text;
        };
        const auto count_is = [&](std::string_view where, std::int64_t count) {
            return each_digit(" & ", [&](int i) {
                return fmt::format("{} {} k{}", where, (count >> i & 1) != 0 ? "in" : "notin", i);
            });
        };
        std::string body = fmt::format(
            "(all1 p: p in b => p < {}) & ex2 {}: {} & all1 p:\n    (p notin a & {})", width,
            each_digit(", ", [](int i) { return fmt::format("k{}", i); }),
            each_digit(" & ", [](int i) { return fmt::format("({0} in b <=> 0 in k{0})", i); }),
            each_digit(" & ",
                       [](int i) { return fmt::format("(p in k{0} <=> p + 1 in k{0})", i); }));
        for (std::int64_t count = 0; count < modulus; ++count) {
            body += fmt::format(" |\n    (p in a & {} & {})", count_is("p + 1", count),
                                count_is("p", (count + 1) % modulus));
        }
        define(fmt::format("b = popcount(a) % {}. The sets k spell that count from each p on.",
                           modulus),
               name, {"var2 a, b"}, body);
    }
    return fmt::format("{}({}, {})", name, set, result);
}

void Script::define(std::string_view comment, std::string_view name,
                    const std::vector<std::string>& parameters, std::string_view body) {
    definitions_ += fmt::format("\n# {}\npred {}({}) =\n  {};\n", comment, name,
                                fmt::join(parameters, ", "), body);
    if (definitions_.size() > longest_script) {
        throw Unsuited();
    }
}

}  // namespace bouton::logic::automata
