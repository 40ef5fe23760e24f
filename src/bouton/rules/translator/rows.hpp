// Translates what is done to strings, tuples, lists, sets and ranges.
//
// The class is spread over rows.cpp, row_comparisons.cpp, row_changes.cpp and masks.cpp.
#pragma once

#include <span>

#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/flow.hpp"

namespace bouton::rules {

using Consumer = std::function<void(const Term&)>;

/// The shape of a new row, with its length if the code is tuned.
Shape with_length(Flow& flow, Shape row, Length length);

/// Empty unless it is a constant.
inline Length as_length(CWord count) { return count.varies ? Length() : count.value; }
/// For lengths and indices, which cannot overflow.
CWord plus(Flow& flow, CWord a, CWord b);

class Rows {
public:
    explicit Rows(Flow& flow) : flow_(flow) {}

    /// A record if it is short.
    Term tuple_of(const std::vector<Term>& items);
    /// An empty list, deque or set.
    Term empty(Form form);
    /// A new list, to which `fill` only appends. Its length is known if the appends can be counted.
    Term gathered(const std::function<void(const Term& list)>& fill);
    /// A text or a tuple of steady words.
    Term steady_row(Form form, const Shape& item, std::span<const CWord> words);
    /// A record as a tuple in memory. Any row stays as it is.
    Term as_row(const Term& term);
    /// The items of a row in a container of another form. It reuses one that is fresh.
    Term recast(const Term& term, Form form);

    /// These take rows, records and ranges, but no choice.
    CWord length(const Term& term);
    Term item(const Term& term, CWord index);
    /// Requires an index within the length.
    Term item_at(const Term& term, CWord index);
    /// The word of that item of a row.
    CWord word_at(const Term& row, CWord index);
    /// `bounds` is the lower, the upper and the step.
    Term slice(const Term& term, std::span<const Term> bounds);
    /// The label `done` of the loop is placed after it.
    void for_each(const Term& term, const Consumer& consume);

    Term concatenate(const Term& a, const Term& b);
    Term repeat(const Term& term, CWord count);
    Term combine(Operator op, const Term& a, const Term& b, bool in_place);

    CWord equal(const Term& a, const Term& b);
    CWord ordered(Operator op, const Term& a, const Term& b);
    /// The index of an item in a set, or ~ the index where it belongs.
    CWord search(const Term& set, const Term& item);

    /// A set of these items, if it can be a mask.
    std::optional<Term> masked_set(const std::vector<Term>& items);
    /// Whether a container has an item, if it is a mask.
    std::optional<CWord> masked_search(const Term& container, const Term& item);
    /// The set that a mask stands for. It is built only if something reads it.
    Term from_mask(Form form, CWord mask);
    /// It is negative if the set has none.
    CWord to_mask(const Term& set, bool of_pairs);

    /// These change a list, a deque or a set. An index has to be within the length.
    void append(const Term& list, const Term& item);
    void extend(const Term& list, const Term& more);
    void put(const Term& list, CWord index, const Term& item);
    /// `fresh` may be null.
    void splice(const Term& list, CWord first, CWord last, const Term* fresh);
    void insert(const Term& list, CWord index, const Term& item);
    void erase(const Term& list, CWord index);
    void sort(const Term& list, const Term* ranks, CWord falling);

    /// Counts a negative index from the end, and gives up unless it is then within the length.
    CWord checked_index(const Term& term, CWord index);
    /// The first and the last index of a slice with a step of 1.
    std::pair<CWord, CWord> span_of(const Term& row, std::span<const Term> bounds);

    /// Of a row that cannot change, or a record. They last as long as it does.
    std::vector<Piece> pieces_of(const Term& term);
    /// Requires a row that has been seen to have this length.
    std::optional<Draft> draft_of(const Term& row, std::int64_t length);
    /// The same value, in rows that are built here and now, so that earlier ones may go unbuilt.
    Term rebuilt(const Term& term);

private:
    /// A gathered list has room for so many items from the start.
    static constexpr std::int64_t counted_capacity = 64;
    static constexpr std::string_view mixture =
        tr_later("a container with a float, a function or a mixture of types in it");

    std::string items_of(const Term& row);
    Term joined(const Shape& shape, const std::vector<Piece>& pieces);
    Term view(const Term& row, CWord first, CWord count, bool reaches_end = false);
    Term storable(const Term& term);
    CWord admit(const Term& list, const Term& item);
    void require_changeable(const Term& list);
    void require_comparable(const Shape& a, const Shape& b, Shapes::Use use);
    Shape shape_for(Form form, const Shape& item, Length length = {});
    std::optional<CWord> known_mask(const Term& set);
    std::optional<CWord> bit_of(const Term& item);
    /// The masks of two sets, if one is known and the other is of its kind.
    std::optional<std::pair<CWord, CWord>> masks_of(const Term& a, const Term& b);
    void refuse_none(const Term& row);
    Site counter_of(const Term& list);
    CWord same_items(const Term& a, const Term& b);
    std::int64_t rows_in(const Shape& row);
    Term made(const Shape& shape, CWord row);
    Term copy_of(const Term& row, Form form, CWord first, CWord count);
    std::pair<std::string, Shape> spill(const Term& record);
    Term from_array(const std::pair<std::string, Shape>& array, CWord index);
    void count_through(const Term& range, const Consumer& consume);

    Flow& flow_;
};

}  // namespace bouton::rules
