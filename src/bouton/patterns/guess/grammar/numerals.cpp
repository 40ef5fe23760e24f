#include "bouton/patterns/guess/grammar/numerals.hpp"

#include <utility>

namespace bouton::guessing {

void add_factors(Number n, Column& out) {
    for (Number prime = 2; prime * prime <= n; prime += prime == 2 ? 1 : 2) {
        for (; n % prime == 0; n /= prime) {
            out.push_back(prime);
        }
    }
    if (n > 1) {
        out.push_back(n);
    }
}

void add_divisors(Number n, Column& out) {
    const std::size_t first = out.size();
    for (Number divisor = 1; divisor * divisor <= n; ++divisor) {
        if (n % divisor == 0) {
            out.push_back(divisor);
        }
    }
    for (std::size_t at = out.size(); at-- > first;) {
        if (out[at] * out[at] != n) {
            out.push_back(n / out[at]);
        }
    }
}

void add_digits(Number n, Number base, Column& out) {
    for (; n > 0; n /= base) {
        out.push_back(n % base);
    }
}

void add_zeckendorf(Number n, Column& out) {
    const auto first = std::ssize(out);
    Number a = 1;
    Number b = 2;
    while (b <= n) {
        a = std::exchange(b, a + b);
    }
    for (; n > 0; b = std::exchange(a, b - a)) {
        if (a <= n) {
            n -= a;
            out.push_back(a);
        }
    }
    std::reverse(out.begin() + first, out.end());
}

}  // namespace bouton::guessing
