// Seeded random numbers that are the same with every standard library.
#pragma once

#include <cstdint>
#include <ostream>
#include <random>

#include "bouton/base/integer.hpp"
#include "bouton/game/outcome.hpp"

namespace bouton {

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t word() { return engine_(); }
    std::uint64_t below(std::uint64_t end) { return engine_() % end; }
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(high - low) + 1));
    }
    bool one_in(std::uint64_t n) { return below(n) == 0; }

    /// From 0 to 2^bits - 1.
    Integer of_bits(std::uint64_t bits) {
        Integer number;
        for (std::uint64_t done = 0; done < bits; done += 64) {
            number = (number << 64) + word();
        }
        return number % (Integer(1) << bits);
    }

private:
    std::mt19937_64 engine_;
};

inline std::ostream& operator<<(std::ostream& out, const Integer& n) {
    return out << n.to_string();
}
inline std::ostream& operator<<(std::ostream& out, const Score& s) { return out << s.to_string(); }
inline std::ostream& operator<<(std::ostream& out, Outcome o) { return out << name_of(o); }

}  // namespace bouton
