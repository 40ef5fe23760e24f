// Finds the cheapest condition that is true on some rows and false on others: a comparison of two
// terms of a bank, or a few of those joined by `and`, `or`, `==` and `if`.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "bouton/patterns/guess/bank.hpp"

namespace bouton::guessing {

using RowSet = std::bitset<bank_rows>;

class Conditions {
public:
    /// It compares about `most` pairs of terms, and then spends about `effort` steps on searches.
    Conditions(const Bank& bank, std::size_t most, std::int64_t effort, Budget& budget);

    /// A condition that is true on the rows `yes` and false on `no`, costs at most `limit`, and is
    /// at most `depth` connectives deep.
    std::optional<Phrase> separate(const RowSet& yes, const RowSet& no, int limit, int depth);

    /// An equation or its negation, between any two terms at all, that is true on just these rows.
    std::optional<Phrase> equation_for(const RowSet& yes) const;

private:
    enum class Relation : std::uint8_t { nonzero, odd, less, equal };

    struct Test {
        Relation relation;
        Bank::Index a;
        Bank::Index b;
    };

    /// A test, or its negation, that settles some of the rows on one side and none on the other.
    struct Cover {
        std::size_t test;
        bool negated;
        bool says_yes;
        std::size_t rows;
    };

    void offer(const Test& test, int cost);
    Phrase phrase(const Test& test, int cost, bool negated) const;
    Phrase phrase(std::size_t index, bool negated) const {
        return phrase(tests_[index], costs_[index], negated);
    }
    std::size_t up_to(int cost);
    std::optional<Phrase> single(const RowSet& yes, const RowSet& no, int limit);
    std::optional<Phrase> equivalence(const RowSet& yes, int limit);
    std::vector<Cover> covers(const RowSet& yes, const RowSet& no, int limit);

    const Bank& bank_;
    Budget& budget_;
    std::int64_t effort_;
    // In order of cost. No two have the same truths, or opposite ones.
    std::vector<Test> tests_;
    std::vector<int> costs_;
    BudgetVector<RowSet> truths_;
    PositionTable by_hash_;
};

}  // namespace bouton::guessing
