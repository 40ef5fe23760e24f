#include "bouton/rules/native/abi.hpp"

#include <fmt/format.h>

#include "bouton/rules/positions/codec.hpp"

namespace bouton::rules {

namespace {

static_assert(sizeof(void*) == sizeof(std::int64_t));
static_assert(sizeof(Row) == 32 && sizeof(Digit) == 32 && sizeof(Sink) == 80);

// What differs between compilers. All that follows it keeps to the C that webassembly/ reads.
#ifdef __wasm__
constexpr std::string_view dialect = R"c(
typedef long long I;
typedef unsigned long long U;
#define __attribute__(list)
#define INLINE
#define RARE(c) ((c) != 0)
#define COLD
#define ones(w) __builtin_popcountll(w)
I __builtin_add_overflow(I a, I b, I *r) { I s = a + b; *r = s; return ((a ^ s) & (b ^ s)) < 0; }
I __builtin_sub_overflow(I a, I b, I *r) { I s = a - b; *r = s; return ((a ^ b) & (a ^ s)) < 0; }
I __builtin_mul_overflow(I a, I b, I *r) {
    I p = a * b;
    *r = p;
    if (((U)a + 0x80000000 | (U)b + 0x80000000) >> 32 == 0 || a == 0) return 0;
    return a == -1 ? b == -0x7fffffffffffffffLL - 1 : p / a != b;
}
void copy(I *to, const I *from, long n) { for (long i = 0; i < n; i++) to[i] = from[i]; }
)c";
#else
constexpr std::string_view dialect = R"c(
typedef long long I;
typedef unsigned long long U;
#ifdef _WIN32
#define long long long
#endif
#define INLINE static inline __attribute__((always_inline))
#define RARE(c) __builtin_expect(!!(c), 0)
#ifdef __clang__
#define COLD
#else
#define COLD __attribute__((cold))
#endif
INLINE I ones(U w) {
#if defined(__POPCNT__) || defined(__aarch64__)
    return __builtin_popcountll(w);
#endif
    w -= w >> 1 & 0x5555555555555555;
    w = (w & 0x3333333333333333) + (w >> 2 & 0x3333333333333333);
    return (w + (w >> 4) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}
INLINE double real(I w) { return (union { I w; double d; }){.w = w}.d; }
INLINE I bits(double d) { return (union { I w; double d; }){.d = d}.w; }
INLINE void copy(I *to, const I *from, long n) {
    if (__builtin_constant_p(n) && n <= 16) {
#pragma GCC unroll 16
        for (long i = 0; i < n; i++) to[i] = from[i];
    } else for (long i = 0; i < n; i++) to[i] = from[i];
}
)c";
#endif

// Items are `long long` and sizes `long`, so the compiler knows that storing one leaves the other.
constexpr std::string_view declarations = R"c(
typedef struct { I *p; long n, cap, rows; } Row;
typedef struct { long least; unsigned long radix, stride, word; } Digit;
typedef struct {
    const char *codes; unsigned long keys, bytes, mask; unsigned short *marks; unsigned long stamp;
    I *first, *next, *limit; long fuel;
} Sink;
typedef struct X X;
struct X { I *top, *end; const I *constants; const Digit *digits; const I *ranks; const Row *letters; I (*services[SERVICES])(X *, I, I, I, I); };
typedef unsigned __attribute__((aligned(1), may_alias)) Code;

static char memos[MEMOS];

#define NIL (-0x7fffffffffffffffLL - 1)
#define R(w) ((Row *)(w))
#define N(w) (R(w)->n)
#define P(w) (R(w)->p)
#define ASK(name, a, b, c, d) x->services[S_##name](x, a, b, c, d)
#define HAND(name) { s->next = out; if (!ASK(name, (I)s, 0, 0, 0)) return 1; LOAD }
#define TICK if (RARE(--fuel < 0)) { fuel = FUEL; PAUSE }
#define END s->next = out; s->fuel = fuel; return 0;
#define REPLY reply[4] = fuel; return 0;
#define COMMON const I *constants = x->constants; long fuel = FUEL;
#define SHARED COMMON const Digit *digits = x->digits; I *out;
#define SENT if (RARE(out >= s->limit)) HAND(flush)
#define PLAIN(key) { *out++ = key; SENT }
#define CODE(key) ((U)(key) < keys ? *(const Code *)(codes + (key) * bytes) & mask : 0)

INLINE I *take(X *x, long n) {
    if (RARE(x->end - x->top < n)) ASK(grow, n, 0, 0, 0);
    I *p = x->top;
    x->top = p + n;
    return p;
}
INLINE I row(X *x, long n, long cap, long rows) {
    I *p = take(x, cap + 4);
    P(p) = p + 4, N(p) = n, R(p)->cap = cap, R(p)->rows = rows;
    return (I)p;
}
INLINE I view(X *x, I *p, long n, long rows) {
    Row *r = R(take(x, 4));
    r->p = p, r->n = n, r->cap = 0, r->rows = rows;
    return (I)r;
}
INLINE void push(X *x, I r, I item) {
    long n = N(r);
    if (RARE(n >= R(r)->cap)) ASK(reserve, r, n + 1, 0, 0);
    P(r)[n] = item;
    N(r) = n + 1;
}
INLINE void extend(X *x, I r, I more) {
    long n = N(r), m = N(more);
    if (RARE(n + m > R(r)->cap)) ASK(reserve, r, n + m, 0, 0);
    copy(P(r) + n, P(more), m);
    N(r) = n + m;
}
INLINE I same(const I *a, const I *b, long n) {
    long i = 0;
    while (i < n && a[i] == b[i]) i++;
    return i == n;
}
INLINE I order(const I *a, const I *b, long n) {
    for (long i = 0; i < n; i++) if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}
/* Writes a run from the digits of each part's first and last position. Returns its length, or 0. */
static __attribute__((noinline)) I run(I *out, const Digit *digits, I count, long parts, long n, const I *words) {
    out[0] = RUN, out[1] = count, out[2] = parts, out[4] = out[6] = 0;
    for (long part = 0; part < parts; part++, words += 2 * n) {
        I first = 0, last = 0;
        for (long i = 0; i < n; i++) {
            U a = words[i] - digits[i].least, b = words[n + i] - digits[i].least;
            if (a >= digits[i].radix || b >= digits[i].radix) return 0;
            first += a * digits[i].stride, last += b * digits[i].stride;
        }
        out[3 + part] = first, out[5 + part] = count > 1 ? (last - first) / (count - 1) : 0;
    }
    return 7;
}
INLINE I members(X *x, U mask) {
    I set = row(x, ones(mask), ones(mask), 0);
    for (I *p = P(set); mask; mask &= mask - 1) *p++ = __builtin_ctzll(mask);
    return set;
}
INLINE I pairs(X *x, U mask) {
    I set = row(x, ones(mask), ones(mask), -1);
    for (I *p = P(set); mask; mask &= mask - 1, p++) {
        *p = row(x, 2, 2, 0);
        P(*p)[0] = __builtin_ctzll(mask) / COLUMNS, P(*p)[1] = __builtin_ctzll(mask) % COLUMNS;
    }
    return set;
}
/* These are negative for what has no mask. */
INLINE I bit(I n) { return (U)n < MASK_BITS ? 1LL << n : NIL; }
INLINE I pair_bit(I r, I c) { return (U)r < MASK_BITS && (U)c < COLUMNS ? bit(r * COLUMNS + c) : NIL; }
INLINE I mask_of_members(I set) {
    I mask = 0;
    for (long i = 0; i < N(set); i++) mask |= bit(P(set)[i]);
    return mask;
}
INLINE I mask_of_pairs(I set) {
    I mask = 0;
    for (I *p = P(set); p < P(set) + N(set); p++) mask |= *p != NIL && N(*p) == 2 ? pair_bit(P(*p)[0], P(*p)[1]) : NIL;
    return mask;
}
INLINE I rank(X *x, I letter) { return letter < PLAIN_LETTERS ? x->ranks[letter] : NIL; }
INLINE I optional(I digit) { return digit + (digit >= 0); }
/* Makes a list longer, and gives the address of its new words. */
INLINE I more(X *x, I r, long n) {
    if (RARE(N(r) + n > R(r)->cap)) ASK(reserve, r, N(r) + n, 0, 0);
    return (I)(P(r) + (N(r) += n) - n);
}
INLINE I clamp(I i, long n) { return i < 0 ? (i + n < 0 ? 0 : i + n) : i > n ? n : i; }
)c";

// V is the type of the variables.
constexpr std::string_view narrow_numbers = R"c(
typedef I V;
#define LEAST NIL
INLINE I length(U w) { return w ? 64 - __builtin_clzll(w) : 0; }
INLINE I quotient(I a, I b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }
INLINE I rest(I a, I b) { I r = a % b; return r != 0 && (r < 0) != (b < 0) ? r + b : r; }
)c";

// No library is linked, so C cannot divide these.
constexpr std::string_view wide_numbers = R"c(
typedef __int128 __attribute__((aligned(8), may_alias)) V;
#define U unsigned __int128
#define WIDE(high, low) ((V)((U)(high) << 64 | (unsigned long)((low) ^ NIL)))
#define LEAST WIDE(NIL, NIL)
INLINE I boxed(X *x, V n) {
    I r = row(x, 2, 2, 0);
    P(r)[0] = n >> 64, P(r)[1] = (I)n ^ NIL;
    return r;
}
INLINE I wide_ones(U w) { return ones(w >> 64) + ones(w); }
#define ones wide_ones
INLINE I length(U w) { return w >> 64 ? 128 - __builtin_clzll(w >> 64) : w ? 64 - __builtin_clzll(w) : 0; }
static V divide(V a, V b) {
    U left = a < 0 ? -(U)a : a, by = b < 0 ? -(U)b : b, q = 0;
    for (int i = length(left) - length(by); i >= 0; i--) if (left >> i >= by) left -= by << i, q |= (U)1 << i;
    return (a < 0) != (b < 0) ? -q - (left != 0) : q;
}
INLINE V quotient(V a, V b) {
    if (a != (I)a || b != (I)b || b < 0) return divide(a, b);
    return (I)a / (I)b - ((I)a % (I)b < 0);
}
INLINE V rest(V a, V b) { return a - quotient(a, b) * b; }
)c";

constexpr std::string_view powers = R"c(
INLINE int power(V base, V exponent, V *result) {
    V r = 1;
    for (; exponent > 0; exponent >>= 1) {
        if ((exponent & 1) && __builtin_mul_overflow(r, base, &r)) return 1;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return 1;
    }
    *result = r;
    return exponent < 0;
}
)c";

constexpr std::string_view with_marks = R"c(
#define BEGIN SHARED const char *codes; unsigned long keys, bytes, mask; unsigned short *marks, stamp; LOAD
#define LOAD out = s->first; codes = s->codes; keys = s->keys; bytes = s->bytes; mask = s->mask; marks = s->marks; stamp = s->stamp;
)c";

constexpr std::string_view without_marks = R"c(
#define BEGIN SHARED LOAD
#define LOAD out = s->first;
)c";

}  // namespace

std::string prelude(bool marks, bool is_wide) {
#define BOUTON_NAME(name) "S_" #name ", "
    return fmt::format(
        "enum {{ {}SERVICES, FUEL = {}, MASK_BITS = {}, COLUMNS = {}, MEMOS = {}, "
        "PLAIN_LETTERS = {} }};\n#define RUN {}u{}{}{}{}{}",
        BOUTON_SERVICES(BOUTON_NAME), full_fuel, mask_bits, mask_columns, most_memos,
        Packing::plain_letters, Tag::of(Tag::run, 6), dialect, declarations,
        is_wide ? wide_numbers : narrow_numbers, powers, marks ? with_marks : without_marks);
}

std::string entry_text(Job job, std::string_view body) {
    const char* const name = entry_names[static_cast<std::size_t>(job)];
    return lists_moves(job)
               ? fmt::format(
                     "#define PAUSE HAND(pause)\nint {}(X *x, Sink *s, const I *fields) {{\n"
                     "BEGIN\n{}END\n}}\n#undef PAUSE\n",
                     name, body)
               : fmt::format(
                     "#define PAUSE ASK(poll, 0, 0, 0, 0);\n"
                     "int {}(X *x, I *reply, const I *fields) {{\nCOMMON\n{}REPLY\n}}\n"
                     "#undef PAUSE\n",
                     name, body);
}

}  // namespace bouton::rules
