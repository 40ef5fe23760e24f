// What native code and its host share. abi.cpp says the same in C.
//
// Every value is made of words. A word is a number, or the address of a Row. Rows live in an arena
// that is given back after each expansion, so a move costs no allocation.
//
// In *wide* code a variable has 128 bits, and a number in a Row is the address of another, with its
// two halves in the order in which they compare.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "bouton/game/moves.hpp"
#include "bouton/rules/positions/box.hpp"

namespace bouton::rules {

/// None, as an item of a Row. Code that may meet it gives up rather than store this number.
constexpr std::int64_t nil = INT64_MIN;

/// A string, a tuple, a list, or a set in rising order.
struct Row {
    std::int64_t* items;
    std::int64_t size;
    std::int64_t capacity;
    std::int64_t
        rows;  ///< Bit i says that item i is a Row. The top bit speaks for all that follow.

    bool holds_row(std::int64_t index) const {
        return (rows >> std::min<std::int64_t>(index, 63) & 1) != 0 && items[index] != nil;
    }
    std::int64_t* begin() const { return items; }
    std::int64_t* end() const { return items + size; }
};

// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline Row& row_at(std::int64_t word) { return *reinterpret_cast<Row*>(word); }
inline std::int64_t word_of(const void* address) {
    return reinterpret_cast<std::intptr_t>(address);
}

inline std::array<std::int64_t, 2> halves_of(Int128 number) {
    return {static_cast<std::int64_t>(number >> 64), static_cast<std::int64_t>(number) ^ INT64_MIN};
}
inline Int128 number_in(const Row& halves) {
    return Int128{halves.items[0]} << 64 | static_cast<Word>(halves.items[1] ^ INT64_MIN);
}

/// Where one expansion writes its moves, as game/moves.hpp lays them out. A position that native
/// code cannot pack itself is a negative word from the `key` service, which the host replaces.
struct Sink {
    Marking marking;
    Word* first;
    Word* next;
    Word* limit;  ///< Native code hands the moves over on reaching it.
    std::int64_t fuel;
};

/// The most words that one move may take, and so the room that a Sink needs past its limit.
constexpr std::int64_t longest_move = 32;
/// The steps that native code takes between two pauses.
constexpr std::int64_t full_fuel = 1 << 15;
/// How many functions with a cache one translation may tell apart.
constexpr std::size_t most_memos = 256;
/// Stands for a bound of a slice that was left out.
constexpr std::int64_t no_bound = INT64_MIN;

/// What the host does for native code, because it is rare or too long to compile every time.
// clang-format off
#define BOUTON_SERVICES(X)                                                                        \
    X(grow)     /* words: makes room in the arena */                                              \
    X(flush)    /* sink: hands the moves over; returns 0 to stop */                               \
    X(pause)    /* sink: the same, and polls the budget */                                        \
    X(poll)     /* polls the budget */                                                            \
    X(key)      /* position, sink: a word, or -1 if it does not fit the schema */                 \
    X(recall)   /* memo, arguments: the row of the result, or 0 */                                \
    X(remember) /* memo, arguments, result: a lasting copy of that, or 0 if there is no room */   \
    X(has_none) /* row: whether it or a row within it has None */                                 \
    X(reserve)  /* row, size: makes room in a list */                                             \
    X(order)    /* row, row: below, at or above 0 */                                              \
    X(search)   /* set, item: its index, or ~ the index where it belongs */                       \
    X(sort)     /* list, a row of ranks or 0, whether falling */                                  \
    X(unique)   /* list: makes it a set */                                                        \
    X(combine)  /* set, set, Operator, rows: a new set */                                         \
    X(splice)   /* list, first, last, row: puts the row's items in the place of first..last */    \
    X(slice)    /* row, lower, upper, step: a new row */                                          \
    X(find)     /* text, part, start: an index, or -1 */                                          \
    X(digits)   /* number, base: the text of its magnitude */                                 \
    X(real_operation) /* Operator, float, float: real_result() */                                 \
    X(real_function)  /* number, float: real_function_result() */
// clang-format on

enum class Service : std::uint8_t {
#define BOUTON_NAME(name) name,
    BOUTON_SERVICES(BOUTON_NAME) count
#undef BOUTON_NAME
};

struct Context {
    using Function = std::int64_t (*)(Context*, std::int64_t, std::int64_t, std::int64_t,
                                      std::int64_t);

    std::int64_t* top = nullptr;
    std::int64_t* end = nullptr;
    const std::int64_t* constants = nullptr;
    const Digit* digits = nullptr;
    const std::int64_t* ranks = nullptr;
    const Row* letters = nullptr;  ///< Each as a text, by rank.
    std::array<Function, static_cast<std::size_t>(Service::count)> services{};
};

/// Where an entry that lists no moves puts its answer. It starts as zeros.
struct Reply {
    /// A number; or one or two scores, each as the sign of an infinite one and then points.
    std::array<std::int64_t, 4> words{};
    std::int64_t fuel = full_fuel;
};

/// `out` is a Sink or a Reply. Returns `finished`, `stopped`, or from `first_reason` on the number
/// of its reason to give up. Services throw through it.
using Entry = int (*)(Context*, void* out, const std::int64_t* fields);

namespace status {
constexpr int unfit = -1;  ///< The entry was not run.
constexpr int finished = 0;
constexpr int stopped = 1;
constexpr int first_reason = 2;
}  // namespace status

/// What an entry does. In an impartial game Left's serve for both. Only tuned code looks for wins.
enum class Job : std::uint8_t {
    left_moves,
    right_moves,
    left_wins,
    right_wins,
    result,
    order,
    bounds
};
constexpr bool lists_moves(Job job) { return job <= Job::right_moves; }

constexpr std::array<const char*, 7> entry_names{
    "bouton_left",   "bouton_right", "bouton_left_wins", "bouton_right_wins",
    "bouton_result", "bouton_order", "bouton_bounds"};

/// A translation that has been loaded.
struct NativeCode {
    std::array<Entry, entry_names.size()> entries{};
    const std::int64_t* constants = nullptr;
    bool takes_words = false;

    Entry operator[](Job job) const { return entries[static_cast<std::size_t>(job)]; }
};

/// The C that every translation starts with. `marks` says whether it uses a Marking.
std::string prelude(bool marks, bool is_wide);
/// The C function with this body.
std::string entry_text(Job job, std::string_view body);

}  // namespace bouton::rules
