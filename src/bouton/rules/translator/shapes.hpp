// The types that inference gives to values, and how two of them are joined where paths meet.
//
// Invariant: joining never changes how a value looks in memory. So a list whose type of item widens
// late needs no conversion, whichever of its aliases the news came through.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace bouton::rules {

/// Names a place in the translation. It stays the same from one pass to the next.
using Site = std::int64_t;

/// How many items a row has, if that is always the same.
using Length = std::optional<std::int64_t>;

enum class Form : std::uint8_t {
    // No words.
    never,  ///< The item of a container that is always empty.
    unbound,
    none,
    // One word.
    real,  ///< The bits of a float that is not NaN. It cannot be stored in a Row.
    boolean,
    integer,
    number,  ///< A bool or an int; which of them is not known.
    end,
    letter,  ///< The code of a character, in a text that is being built.
    // One word, the address of a Row.
    text,
    tuple,      ///< `items` has the shape of all its items.
    frozenset,  ///< The same.
    list,       ///< `site` names a cell, which has the shape of its items.
    deque,      ///< The same.
    set,        ///< The same.
    // The words of its `items`. In a Row, these three are the address of another.
    record,  ///< A tuple of known length.
    range,   ///< Start, stop and step.
    dict,    ///< Keys, values, the keys as a set, and the place of each. `site` tells what is
             ///< missing.
    split,
    score,
    again,
    function,   ///< `site` tells which. Its items are its defaults.
    generator,  ///< `site` tells which. Its items are its arguments.
    choice,     ///< The index of one of its `items`, and then the words of each.
};

struct Shape {
    Form form = Form::never;
    std::vector<Shape> items;
    Site site = 0;
    Length length;  ///< Of a text or a tuple.

    bool is(Form other) const { return form == other; }
    bool is_between(Form first, Form last) const { return form >= first && form <= last; }
    bool is_number() const { return is_between(Form::boolean, Form::number); }
    bool is_row() const { return is_between(Form::text, Form::set); }
    bool is_mutable() const { return is_between(Form::list, Form::set); }
    bool is_tuple() const { return is(Form::tuple) || is(Form::record); }
    bool is_set() const { return is(Form::set) || is(Form::frozenset); }
    bool is_boxed() const { return is_between(Form::text, Form::dict); }
    /// Whether it is a choice of None and one other shape. In a Row, None is `nil`.
    bool is_optional() const {
        return is(Form::choice) && items.size() == 2 &&
               items[0].is(Form::none) != items[1].is(Form::none);
    }
    /// That other shape, or else this one.
    const Shape& present() const {
        return is_optional() ? items[items[0].is(Form::none) ? 1 : 0] : *this;
    }
    /// Whether it, or any shape that it is made of, is of such a form.
    bool has(Form first, Form last) const;

    std::size_t width() const;
    /// Whether any of its words is an address.
    bool has_rows() const;
    /// Whether it is a float, or a choice of which one alternative is.
    bool may_be_real() const;
    bool is_storable() const;
    /// How many shapes it is made of.
    std::size_t weight() const;
};

class Shapes {
public:
    /// Set whenever something is learnt that earlier code may have needed.
    bool changed = false;

    /// Requires a row.
    Shape item_of(const Shape& row);
    /// These three require a list, a deque or a set.
    void widen(const Shape& row, const Shape& item);
    bool is_constant(const Shape& row) { return cells_[find(row.site)].constant; }
    void make_constant(const Shape& row);
    /// Notes a length that it may have. An empty one stands for any.
    void allow_length(const Shape& row, Length length);

    Length length_of(const Shape& shape);

    /// A shape for both, which is a choice if nothing else will do.
    Shape join(const Shape& a, const Shape& b);
    /// The index of the alternative of a choice that a shape was joined into.
    std::size_t alternative_for(const Shape& choice, const Shape& shape);
    bool same(const Shape& a, const Shape& b);

    /// Whether None may be anywhere in it.
    bool may_hold_none(const Shape& shape, int depth = 0);

    enum class Use : std::uint8_t { equality, order, key };
    /// Whether items of these shapes can be compared word by word in memory.
    bool compare_in_memory(const Shape& a, const Shape& b, Use use, int depth = 0);

private:
    struct Cell {
        std::optional<Site> parent;
        Shape item;
        std::optional<Length> length;
        bool constant = false;  // it may be a global, which native code must not change
    };

    Site find(Site site);
    void unite(Site a, Site b);
    std::optional<Shape> merge(const Shape& a, const Shape& b);
    bool covers(const Shape& wide, const Shape& narrow);

    std::map<Site, Cell> cells_;
};

}  // namespace bouton::rules
