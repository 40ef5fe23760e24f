#include "bouton/rules/symbolic/line.hpp"

#include <algorithm>

namespace bouton::rules::symbolic {

namespace {

constexpr std::uint64_t most_bits = 512;
constexpr std::uint64_t most_steps = 1 << 22;
constexpr std::uint64_t steps_of_a_piece = 64;
constexpr int largest_factor = 12;

/// Asks the sweep of a counter to take its turns up to `after`, and then the others.
struct Cut : Unfollowed {
    std::size_t counter = 0;
    Line after;
};

void require_multiple(const Integer& rate, const Integer& divisor,
                      std::optional<std::size_t> counter) {
    if (rate % divisor == 0) {
        return;
    }
    for (int factor = 2; factor <= largest_factor; ++factor) {
        if (rate * factor % divisor == 0) {
            throw Uneven{{}, counter, factor};
        }
    }
    throw Unfollowed();
}

/// That the line has one remainder by `divisor`.
void require_even(const Line& line, const Integer& divisor) {
    follow_if(divisor != 0);
    require_multiple(line.slope, divisor, std::nullopt);
    for (std::size_t i = 0; i < most_counters; ++i) {
        require_multiple(line.rates[i], divisor, i);
    }
}

bool is_short(const Line& line) {
    const auto fits = [](const Integer& number) {
        return number.is_small() || number.bit_length() <= most_bits;
    };
    return fits(line.offset) && fits(line.slope) && std::ranges::all_of(line.rates, fits);
}

/// Of a line and a constant.
Line scale(Operator op, Line a, const Integer& b) {
    if (op == Operator::power || op == Operator::shift_left || op == Operator::shift_right) {
        follow_if(b >= 0 && b <= most_bits && (op != Operator::power || a.is_constant()));
        const auto count = static_cast<std::uint64_t>(b.small());
        return op == Operator::power
                   ? Line{power(a.offset, count)}
                   : scale(op == Operator::shift_left ? Operator::multiply : Operator::divide, a,
                           Integer(1) << count);
    }
    if (op == Operator::multiply || op == Operator::divide) {
        return op == Operator::multiply ? a * b : a / b;
    }
    if (op == Operator::modulo) {
        require_even(a, b);
        return {a.offset % b};
    }
    // The constant must not reach the bits that change.
    follow_if(a.is_constant() || b >= 0);
    require_even(a, Integer(1) << b.bit_length());
    switch (op) {
        case Operator::bit_and: return {a.offset & b};
        case Operator::bit_or: a.offset = a.offset | b; return a;
        case Operator::bit_xor: a.offset ^= b; return a;
        default: throw Unfollowed();
    }
}

}  // namespace

std::optional<std::size_t> Line::innermost() const {
    for (std::size_t i = most_counters; i-- > 0;) {
        if (rates[i].sign() != 0) {
            return i;
        }
    }
    return std::nullopt;
}

Line Line::at(const Line& q, std::span<const Line> counters) const {
    Line value = q * slope + Line{offset};
    for (std::size_t i = 0; i < counters.size(); ++i) {
        value = value + counters[i] * rates[i];
    }
    return value;
}

Line Line::counter(std::size_t index) {
    Line line;
    line.rates[index] = 1;
    return line;
}

Line operator+(Line a, const Line& b) {
    a.offset += b.offset;
    a.slope += b.slope;
    for (std::size_t i = 0; i < most_counters; ++i) {
        a.rates[i] += b.rates[i];
    }
    return a;
}

Line operator-(const Line& a, const Line& b) { return b * -1 + a; }

Line operator*(Line a, const Integer& b) {
    a.offset = a.offset * b;
    a.slope = a.slope * b;
    for (Integer& rate : a.rates) {
        rate = rate * b;
    }
    return a;
}

Line operator/(Line a, const Integer& b) {
    require_even(a, b);
    a.offset = a.offset / b;
    a.slope = a.slope / b;
    for (Integer& rate : a.rates) {
        rate = rate / b;
    }
    return a;
}

Line combine(Operator op, const Line& a, const Line& b) {
    follow_if(is_short(a) && is_short(b));
    if (op == Operator::add || op == Operator::subtract) {
        return op == Operator::add ? a + b : a - b;
    }
    if (b.is_constant()) {
        return scale(op, a, b.offset);
    }
    follow_if(a.is_constant() && (op == Operator::multiply || op >= Operator::bit_and));
    return scale(op, b, a.offset);
}

void Horizon::step(std::uint64_t steps) {
    budget_->tick(static_cast<std::int64_t>(steps));
    steps_ += steps;
    follow_if(steps_ <= most_steps);
}

// The odd number is never 0, which saves a piece for the turn on which the two are equal.
bool Horizon::is_less(const Line& a, const Line& b) { return sign_of((a - b) * 2 + Line{1}) < 0; }

int Horizon::sign_of(const Line& line) {
    const std::optional<std::size_t> counter = line.innermost();
    if (!counter) {
        if (line.slope == 0) {
            return line.offset.sign();
        }
        from_ = std::max(from_, -line.offset / line.slope + 1);
        follow_if(from_ <= farthest_);
        return line.slope.sign();
    }
    step();
    follow_if(*counter < lasts_.size());
    const Line& last = lasts_[*counter];
    Line first = line;
    const Integer rate = std::exchange(first.rates[*counter], 0);
    // A line that has one sign at both ends has it between them.
    const int at_first = sign_of(first);
    const int at_last = sign_of(first + last * rate);
    if (at_first == at_last) {
        return at_first;
    }
    if (at_first == 0 || at_last == 0) {
        throw Cut{{}, *counter, at_first == 0 ? Line() : last - Line{1}};
    }
    throw Cut{{}, *counter, first / -rate};
}

void Horizon::cut_after_first() const { throw Cut{{}, lasts_.size() - 1, Line()}; }

bool Horizon::sweep(const Line& first, const Integer& stride, const Line& last,
                    const Visit& visit) {
    struct Piece {
        Line first;
        Integer stride;
        Line last;
        bool is_in_order = true;  ///< Every earlier turn has been taken, and no later one.
    };
    const std::size_t own = lasts_.size();
    const auto visit_whole = [&](const Piece& piece) {
        struct Close {
            std::vector<Line>& lasts;
            ~Close() { lasts.pop_back(); }
        };
        follow_if(own < most_counters);
        lasts_.push_back(piece.last);
        const Close close{lasts_};
        follow_if(visit(piece.first + Line::counter(own) * piece.stride));
    };
    for (std::vector<Piece> left{{first, stride, last}}; !left.empty();) {
        const Piece piece = std::move(left.back());
        left.pop_back();
        step(steps_of_a_piece);
        for (Integer t; piece.last.is_constant() && t <= piece.last.offset; t += 1) {
            step();
            if (!visit(piece.first + Line{piece.stride * t})) {
                follow_if(piece.is_in_order);
                return false;
            }
        }
        if (piece.last.is_constant() || is_less(piece.last, {})) {
            continue;
        }
        try {
            visit_whole(piece);
        } catch (const Cut& cut) {
            if (cut.counter != own) {
                throw;
            }
            const Line taken = cut.after + Line{1};
            left.push_back({piece.first + taken * piece.stride, piece.stride, piece.last - taken,
                            piece.is_in_order});
            left.push_back({piece.first, piece.stride, cut.after, piece.is_in_order});
        } catch (const Uneven& uneven) {
            if (uneven.counter != own) {
                throw;
            }
            for (int rest = 0; rest < uneven.factor; ++rest) {
                left.push_back({piece.first + Line{piece.stride * rest},
                                piece.stride * uneven.factor,
                                (piece.last - Line{rest}) / uneven.factor, false});
            }
        }
    }
    return true;
}

void Horizon::sweep_all(std::span<const Line> lasts, std::vector<Line> values,
                        const std::function<void(std::span<const Line>)>& visit) {
    if (lasts.empty()) {
        visit(values);
        return;
    }
    const Line last = lasts[0].at(Line::unknown(), values);
    values.emplace_back();
    sweep({}, 1, last, [&](const Line& value) {
        values.back() = value;
        sweep_all(lasts.subspan(1), values, visit);
        return true;
    });
}

}  // namespace bouton::rules::symbolic
