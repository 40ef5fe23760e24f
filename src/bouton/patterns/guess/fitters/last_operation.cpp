// The finisher that applies one more operation to the terms of a bank. It works on a few rows, the
// *probes*, and goes to the others only for a result that does well on those.
#include <numeric>

#include "bouton/patterns/guess/fitters/linear_system.hpp"
#include "bouton/patterns/guess/fitters/puzzle.hpp"

namespace bouton::guessing {

namespace {

using Index = Bank::Index;

constexpr std::size_t probes_of_a_truth = 16;  // half where it is true, and then half where false
constexpr std::size_t probes_of_a_number = 4;
constexpr Index terms_in_a_tile = 64;
constexpr Index terms_in_a_job = 8192;
constexpr std::size_t jobs_in_a_round = 256;
constexpr std::size_t pairs_for_a_term = 150;
constexpr std::size_t cost_of_a_false_alarm = 60;

/// What the values on the rows of one answer have in common.
struct Spread {
    Number least = too_large;
    Number most = missing;
    Number some_bits = 0;
    Number all_bits = -1;

    void add(Number value) {
        least = std::min(least, value);
        most = std::max(most, value);
        some_bits |= value;
        all_bits &= value;
    }
};

enum class Split : std::uint8_t { none, above, below, parity, equal_if_true, equal_if_false };

/// The simple test, if there is one, that tells the first values from the rest.
Split split_of(Cells yes, Cells no) {
    Spread a;
    Spread b;
    std::ranges::for_each(yes, [&](Number value) { a.add(value); });
    std::ranges::for_each(no, [&](Number value) { b.add(value); });
    if (a.least == missing || b.least == missing) {
        return Split::none;
    }
    if (a.least == a.most && std::ranges::count(no, a.least) == 0) {
        return Split::equal_if_true;
    }
    if (b.least == b.most && std::ranges::count(yes, b.least) == 0) {
        return Split::equal_if_false;
    }
    if (a.least > b.most || a.most < b.least) {
        return a.least > b.most ? Split::above : Split::below;
    }
    return (((a.all_bits & ~b.some_bits) | (b.all_bits & ~a.some_bits)) & 1) != 0 ? Split::parity
                                                                                  : Split::none;
}

class LastOperation {
public:
    LastOperation(const Puzzle& puzzle, const Part& part)
        : puzzle_(puzzle), bank_(puzzle.bank), part_(part), found_{part.limit} {
        const RowSet first = puzzle.is_truth ? part.rows & puzzle.true_rows : part.rows;
        rows_ = first.listed();
        first_count_ = rows_.size();
        std::ranges::copy((part.rows - first).listed(), std::back_inserter(rows_));
        if (puzzle.is_truth) {
            for (std::size_t i = 0; i < probes_of_a_truth; ++i) {
                const std::size_t half = probes_of_a_truth / 2;
                probes_.push_back(
                    i < half
                        ? rows_[i * first_count_ / half]
                        : rows_[first_count_ + (i - half) * (rows_.size() - first_count_) / half]);
            }
        } else {
            std::vector<std::size_t> by_answer = rows_;
            std::ranges::stable_sort(by_answer, std::greater(),
                                     [&](std::size_t row) { return puzzle.answers[row]; });
            for (std::size_t i = 0; i < probes_of_a_number; ++i) {
                probes_.push_back(by_answer[i * rows_.size() / 6]);
            }
        }
        for (Index i = 0; i < bank_.up_to(part.limit - 1) && i < 2 * part.effort; ++i, ++count_) {
            std::ranges::transform(probes_, std::back_inserter(probed_),
                                   [&](std::size_t row) { return bank_.values(i)[row]; });
        }
    }

    std::optional<Phrase> run() {
        std::vector<Operation> unary{Operation::atom};
        std::vector<Operation> binary;
        for (const Operation operation : all_operations()) {
            if (!is_logical(operation) && operation != Operation::subtract &&
                operation != Operation::parity) {
                (is_unary(operation) ? unary : binary).push_back(operation);
            }
        }
        search(unary, 12 * part_.effort);
        search(std::array{Operation::subtract},
               pairs_for_a_term * part_.effort / (puzzle_.is_truth ? 2 : 20));
        search(binary, pairs_for_a_term * part_.effort);
        return found_.best;
    }

private:
    /// The operation on each of some terms and one other. Operation::atom leaves a term as it is.
    struct Job {
        Operation operation;
        Index first;
        Index end;
        Index other;
        std::size_t work = 0;
        std::optional<Phrase> found;
    };

    Index up_to(int cost) const { return std::min(count_, bank_.up_to(cost)); }

    void search(std::span<const Operation> operations, std::size_t work) {
        work_left_ = static_cast<std::int64_t>(work);
        const int dearest = count_ == 0 ? 0 : 2 * bank_.term(count_ - 1).cost + 4;
        for (int cost = 1;
             cost + (puzzle_.is_truth ? 1 : 0) <= found_.limit && cost <= dearest && work_left_ > 0;
             ++cost) {
            for (const Operation operation : operations) {
                const int rest = cost - (operation == Operation::atom ? 0 : cost_of(operation));
                if (is_unary(operation)) {
                    const bool is_slow =
                        operation != Operation::atom && is_number_theory(operation);
                    add_jobs(operation, up_to(rest - 1), is_slow && rest > 5 ? 0 : up_to(rest), 0);
                }
                for (Index b = 0, end = up_to(rest - 1);
                     !is_unary(operation) && b < end && work_left_ > 0; ++b) {
                    const int other = rest - bank_.term(b).cost;
                    const bool either_way = is_symmetric(operation) ||
                                            (operation == Operation::subtract && puzzle_.is_truth);
                    add_jobs(operation, std::max(up_to(other - 1), either_way ? b + 1 : 0),
                             up_to(other), b);
                }
            }
            run_jobs();
        }
    }

    void add_jobs(Operation operation, Index first, Index end, Index other) {
        for (; first < end && work_left_ > 0; first += terms_in_a_job) {
            jobs_.push_back({operation, first, std::min(end, first + terms_in_a_job), other});
            work_left_ -= (jobs_.back().end - first + 16) * (operation == Operation::gcd ? 4 : 1);
            if (jobs_.size() == jobs_in_a_round) {
                run_jobs();
            }
        }
    }

    void run_jobs() {
        puzzle_.crew.for_each(jobs_.size(), [&](std::size_t i) { run_job(jobs_[i]); });
        for (const Job& job : jobs_) {
            work_left_ -= static_cast<std::int64_t>(job.work);
            found_.consider(job.found);
        }
        jobs_.clear();
    }

    void run_job(Job& job) const {
        const std::size_t width = probes_.size();
        Column others;
        for (Index i = 0; i < std::min(terms_in_a_tile, job.end - job.first); ++i) {
            std::ranges::copy(Cells(probed_).subspan(job.other * width, width),
                              std::back_inserter(others));
        }
        Column results(others.size());
        Cheapest found{found_.limit};
        for (Index first = job.first; first < job.end; first += terms_in_a_tile) {
            const std::size_t size = std::min(terms_in_a_tile, job.end - first) * width;
            Cells tile = Cells(probed_).subspan(first * width, size);
            if (job.operation != Operation::atom) {
                apply(job.operation, tile, others, std::span(results).first(size));
                tile = results;
            }
            for (std::size_t at = 0; at < size; at += width) {
                if (does_well(tile.subspan(at, width))) {
                    job.work += cost_of_a_false_alarm;
                    found.consider(phrase_if_right(
                        job.operation, first + static_cast<Index>(at / width), job.other));
                }
            }
        }
        job.found = found.best;
    }

    bool does_well(Cells values) const {
        if (puzzle_.is_truth) {
            constexpr std::size_t half = probes_of_a_truth / 2;
            return split_of(values.first<half>(), values.subspan<half, half>()) != Split::none;
        }
        return std::ranges::equal(values, probes_, {}, {},
                                  [&](std::size_t row) { return puzzle_.answers[row]; });
    }

    std::optional<Phrase> phrase_if_right(Operation operation, Index a, Index b) const {
        b = is_unary(operation) ? a : b;
        const bool is_term = operation == Operation::atom;
        if (bank_.term(a).is_truth || bank_.term(b).is_truth ||
            (puzzle_.is_truth && bank_.term(a).is_flag && !bank_.term(a).is_constant) ||
            (puzzle_.is_truth && bank_.term(b).is_flag && !bank_.term(b).is_constant)) {
            return std::nullopt;
        }
        std::array<Number, bank_rows> all{};
        if (!is_term) {
            apply_with_gaps(operation, bank_.values(a), bank_.values(b), all);
        }
        const Cells values = is_term ? bank_.values(a) : all;
        std::array<Number, bank_rows> own{};
        std::ranges::transform(rows_, own.begin(), [&](std::size_t row) { return values[row]; });
        const Cells yes = Cells(own).first(first_count_);
        const Cells no = Cells(own).first(rows_.size()).subspan(first_count_);
        const Split split = puzzle_.is_truth ? split_of(yes, no) : Split::none;
        if (puzzle_.is_truth ? split == Split::none || summary_of(own).overflows
                             : !std::ranges::equal(yes, rows_, {}, {}, [&](std::size_t row) {
                                   return puzzle_.answers[row];
                               })) {
            return std::nullopt;
        }
        const Phrase phrase = is_term ? bank_.phrase(a) : bank_.phrase(operation, a, b);
        if (!puzzle_.is_truth || operation == Operation::is_prime) {
            return puzzle_.is_truth && yes[0] == 0 ? opposite(phrase) : phrase;
        }
        if ((bank_.term(a).is_bitwise || bank_.term(b).is_bitwise ||
             operation == Operation::bit_xor) &&
            split < Split::equal_if_true) {
            return std::nullopt;
        }
        if (split == Split::parity) {
            return compared(infix(phrase, "%", {"2"}, Binding::product),
                            "==", {std::to_string(yes[0] & 1)})
                .costing(phrase.cost + 2);
        }
        const auto [symbol, constant] = bound_of(split, yes, no);
        if (operation != Operation::subtract) {
            return compared(phrase, symbol, constant_phrase(constant));
        }
        return compared(
            bank_.phrase(a), symbol,
            sum_phrase(std::array{bank_.phrase(b)}, std::array<std::int64_t, 1>{1}, constant));
    }

    /// Of the constants that would do, the nearest to 0.
    static std::pair<std::string_view, Number> bound_of(Split split, Cells yes, Cells no) {
        if (split == Split::equal_if_true || split == Split::equal_if_false) {
            return split == Split::equal_if_true ? std::pair("==", yes[0]) : std::pair("!=", no[0]);
        }
        const bool is_above = split == Split::above;
        const Number low = std::ranges::max(is_above ? no : yes);
        const Number high = std::ranges::min(is_above ? yes : no);
        if (high <= 0) {
            return {is_above ? ">=" : "<", high};
        }
        return {is_above ? ">" : "<=", std::max(low, 0)};
    }

    const Puzzle& puzzle_;
    const Bank& bank_;
    const Part& part_;
    Cheapest found_;
    std::vector<std::size_t> rows_;  // for a truth, those where it is true come first
    std::size_t first_count_ = 0;
    std::vector<std::size_t> probes_;
    Column probed_;  // the values of the first count_ terms on the probes, term by term
    Index count_ = 0;
    std::vector<Job> jobs_;
    std::int64_t work_left_ = 0;
};

}  // namespace

std::optional<Phrase> finish_by_operation(const Puzzle& puzzle, const Part& part) {
    return LastOperation(puzzle, part).run();
}

}  // namespace bouton::guessing
