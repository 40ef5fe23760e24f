#include "bouton/patterns/guess/fitters/answer_pool.hpp"

#include "bouton/base/mapped.hpp"

namespace bouton::guessing {

AnswerPool::AnswerPool(const Puzzle& puzzle, const RowSet& rows, std::size_t most)
    : puzzle_(puzzle) {
    if (puzzle.is_truth) {
        add_truths(most);
    } else {
        add_numbers(rows, most);
    }
    first_words_ = mapped(rights_, [](const RowSet& right) { return right.words[0]; });
}

void AnswerPool::add_truths(std::size_t most) {
    const Puzzle& puzzle = puzzle_;
    entries_ = {{.is_constant = true, .index = 0}, {.is_constant = true, .index = 1}};
    rights_ = {~puzzle.true_rows, puzzle.true_rows};
    const Conditions& conditions = puzzle.conditions;
    for (std::uint32_t i = 0; i < conditions.size() && rights_.size() < most; ++i) {
        for (const bool is_negated : {false, true}) {
            entries_.push_back({.cost = conditions.cost(i), .is_negated = is_negated, .index = i});
            rights_.push_back(conditions.defined(i) -
                              (conditions.truths({i, is_negated}) ^ puzzle.true_rows));
        }
    }
}

void AnswerPool::add_numbers(const RowSet& rows, std::size_t most) {
    const Bank& bank = puzzle_.bank;
    const auto matches = [&](auto value_at) {
        return rows & RowSet::where(
                          [&](std::size_t row) { return value_at(row) == puzzle_.answers[row]; });
    };
    std::vector<std::pair<Entry, RowSet>> all(std::min<std::size_t>(bank.size(), most));
    puzzle_.crew.for_each_short(all.size(), [&](std::size_t i) {
        const auto term = static_cast<Bank::Index>(i);
        if (const Cells values = bank.values(term); !bank.term(term).is_truth) {
            all[i] = {{.cost = bank.term(term).cost, .index = term},
                      matches([&](std::size_t row) { return values[row]; })};
        }
    });
    for (const Number constant : puzzle_.answers) {
        all.emplace_back(
            Entry{.cost = constant_phrase(constant).cost, .is_constant = true, .index = constant},
            matches([&](std::size_t /*row*/) { return constant; }));
    }
    std::ranges::stable_sort(all, {}, [](const auto& one) { return one.first.cost; });
    HashIndex seen;
    for (const auto& [entry, right] : all) {
        if (static_cast<int>(right.size()) >= std::max(1, entry.cost - 3) &&
            seen.insert(right.hash(), 0)) {
            entries_.push_back(entry);
            rights_.push_back(right);
        }
    }
}

Phrase AnswerPool::phrase(std::uint32_t answer) const {
    const Entry& entry = entries_[answer];
    const auto index = static_cast<std::uint32_t>(entry.index);
    if (entry.is_constant) {
        return puzzle_.is_truth ? Phrase{entry.index != 0 ? "True" : "False"}
                                : constant_phrase(entry.index);
    }
    return puzzle_.is_truth ? puzzle_.conditions.phrase({index, entry.is_negated})
                            : puzzle_.bank.phrase(index);
}

std::optional<std::uint32_t> AnswerPool::right_on(const RowSet& rows, int limit,
                                                  std::uint32_t most) const {
    const auto cheap =
        std::ranges::upper_bound(entries_, limit, {}, &Entry::cost) - entries_.begin();
    for (std::uint32_t i = 0, end = std::min(most, static_cast<std::uint32_t>(cheap)); i < end;
         ++i) {
        if ((rows.words[0] & ~first_words_[i]) == 0 && rights_[i].covers(rows)) {
            return i;
        }
    }
    return std::nullopt;
}

}  // namespace bouton::guessing
