// Writes terms in C++17. A term becomes an expression, after the statements that it needs.
//
// Invariant: a statement is run only if Python would evaluate its term. Those of a term that is
// *guarded*, as the right side of `and` is, go into a lambda that the expression calls.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "bouton/patterns/programs/plan.hpp"

namespace bouton::programs {

struct CppCode {
    /// How tightly it binds. All that -Wall wants in brackets is `loose`.
    enum class Rank : std::uint8_t { loose, comparison, sum, product, atom };

    std::string text;
    Rank rank = Rank::atom;
    bool is_narrow = false;  ///< Its type may be int or bool, and not Int.
    bool is_place = false;   ///< It names an object that outlives the statement.

    std::string operand(Rank least = Rank::atom) const {
        return rank < least ? "(" + text + ")" : text;
    }
};

/// The bits that Int needs for a plan, and for some more terms.
std::uint64_t bits_for(const Plan& plan, std::span<const Term> more = {});

/// A string literal of these letters, in UTF-8.
std::string cpp_string(const std::string& letters);

class CppWriter {
public:
    using Statements = std::function<void()>;

    CppWriter(std::uint64_t bits, bool has_wide_text)
        : bits_(bits), has_wide_text_(has_wide_text) {}

    /// `number` is the name of the type of its numbers.
    std::string type_name(const Type& type, std::string_view number = "Int") const;
    /// A name like this one that is free in the block.
    std::string fresh(const std::string& name);

    /// The definition of a plan's function, under a comment with its formula. With
    /// `takes_long_longs` its lists hold those, and otherwise Ints.
    std::string function(const std::string& name, const Plan& plan, bool takes_long_longs);

    CppCode value(const Term& term);

    void emit(std::string statement) { lines_.push_back({.text = std::move(statement) + "\n"}); }
    /// The lines that are emitted meanwhile, as a block with names of its own.
    std::string block(const Statements& statements);
    /// Emits `header` and such a block.
    void nest(const std::string& header, const Statements& statements);

private:
    using Rank = CppCode::Rank;
    using Visit = std::function<void(const Term& item)>;

    struct Line {
        std::string text;
        std::string declares;  ///< If it is set, the line is dropped where nothing uses that name.
    };

    /// A `for` over several things side by side.
    struct Counting {
        std::string index;  ///< Counts from 0. Empty until it is needed.
        std::string hint;
        std::vector<std::string> starts;
        std::vector<std::string> tests;
        std::vector<std::string> steps;
    };

    bool is_int_a_class() const { return bits_ > 128; }

    // cpp_expression.cpp
    CppCode value_as(const Term& term, const Type& wanted);
    CppCode converted(const CppCode& code, const Term& term, const Type& wanted) const;
    CppCode truth(const Term& term);
    CppCode falsity(const Term& term);
    /// As a vector, or as a string if it is one.
    CppCode sequence(const Term& term);
    CppCode listed(const Term& term, const Type& item);
    CppCode literal(const std::string& letters, Kind kind) const;
    CppCode display(const Term& term, const Type& wanted);
    CppCode unary(const Term& term);
    CppCode arithmetic(const Term& term);
    CppCode of_sequences(const Term& term);
    CppCode comparison(const Term& term);
    CppCode membership(const Term& item, const Term& all);
    CppCode choice(const Term& term, const Type& wanted);
    CppCode index(const Term& term);
    CppCode slice(const Term& term);

    // cpp_calls.cpp
    CppCode call(const Term& term);
    CppCode of_one(const Term& term);
    CppCode extreme(const Term& term);
    CppCode sorted(const Term& list, const Term* key, const Term* reverse, const Type& item);
    CppCode search(const Term& term);

    // cpp_statements.cpp
    std::string declare(const std::string& name, const Type& type, const CppCode& code);
    /// The same value as a term that is cheap to use again.
    Term kept(const Term& term, const std::string& name);
    std::string lambda(const std::string& name, const std::string& head, const std::string& result,
                       const Statements& statements, bool is_once = false);
    CppCode guarded(const std::function<CppCode()>& write);
    /// For an expression that needs statements.
    CppCode computed(const std::string& name, const Type& type,
                     const std::function<CppCode()>& write);
    void bind(const Term& target, const Term& item);
    void unpack(const Term& target, const Term& item, std::map<std::string, CppCode>& bound);
    void bind_hoisted(const Term& binding);
    /// Emits a loop over the items. `target` is null, or gives the loop its names.
    void each(const Term& items, const Term* target, const Visit& visit);
    void clauses(std::span<const Term> rest, const Visit& visit);
    /// Adds the items to the loop. The result gives the current one, within its body.
    std::function<Term()> counted(const Term& items, const Term* target, Counting& loop);
    std::function<Term()> counted_range(const Term& range, const std::string& name, Counting& loop);
    CppCode collected(const Term& items, const Type& item);
    CppCode folded(const Term& term);
    void quantify(const Term& term);
    CppCode first(const Term& term);
    CppCode found_in(const Term& item, const Term& items);
    std::string key_function(const Term& key, const Type& item);

    std::uint64_t bits_;
    bool has_wide_text_;
    std::vector<Line> lines_;                   // of the block
    std::set<std::string> taken_;               // in C++
    std::map<std::string, CppCode> variables_;  // by their names in Python
    bool is_guarded_ = false;
};

/// A term for an expression of C++ that is cheap, and has exactly the C++ type of its own.
Term cpp_term(std::string code, Type type);

/// The n of isqrt(5 * n ** 2), which the golden ratio needs and whose square would not fit 128
/// bits. Null for any other term.
const Term* golden_operand(const Term& term);

CppCode helper_call(std::string_view name, const std::vector<CppCode>& arguments);

}  // namespace bouton::programs
