// Translates the way from a position to its fields, and in tuned code the way back.
//
// A box is *rigid* if all its positions have the same lengths, so that each digit always belongs to
// the same item. Tuned code then has the digits as constants, and takes and makes packed words.
#pragma once

#include "bouton/rules/positions/codec.hpp"
#include "bouton/rules/translator/rows.hpp"

namespace bouton::rules {

/// The C for the digit of a value with a single word in its flat form, from its word in a Row. No
/// box holds the digit of a value that does not fit the schema.
std::string digit_text(CWord word, const Schema& schema);

class Layout {
public:
    Layout(Flow& flow, const Packing& packing);

    /// Whether the code takes and makes packed words.
    bool is_fixed() const { return is_fixed_; }

    /// The position that an entry is given, as so many arguments.
    std::vector<Term> fields(std::size_t count);

    /// Requires is_fixed(), and a position of the schema's type. It gives up on an outsider.
    std::vector<CWord> pack(const Term& position);

private:
    /// The C that packs one position.
    struct Sums {
        std::size_t digits = 0;  // how many there were so far
        std::vector<std::string> words;
        std::map<std::uint64_t, std::vector<std::string>> offsets;  // to be checked, by radix

        /// Whether one is out of range. Empty if none can be.
        std::string misfit() const;
    };

    CWord unpack_digit();
    Term unpack(const Schema& schema);
    Term unpack_set(const Schema& schema);
    CWord unpack_word(const Schema& schema, Shape& shape);
    void add(const Term& given, const Schema& schema, Sums& sums);
    void add_items(const Term& term, const Schema& schema, Sums& sums);
    void add_word(CWord word, const Schema& schema, Sums& sums);
    void add_digit(CWord word, Sums& sums);
    void add_draft(const Draft& draft, const Schema& schema, Sums& sums);

    Flow& flow_;
    const Packing& packing_;
    bool is_fixed_;
    std::size_t next_ = 0;  // digit to unpack
};

}  // namespace bouton::rules
