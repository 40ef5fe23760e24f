// Writes one C function as straight-line code and jumps, and tracks what each variable holds.
//
// A variable holds a Term: a shape, and a C variable or a constant for each word. Where paths meet,
// the terms that differ get C variables of their own and a joined shape. A path that comes late may
// change what an earlier one should have written, so the function is written again and again until
// a pass learns nothing. That is the whole of type inference.
//
// Whatever native code cannot do, it gives up on at run time, and bytecode does that position.
//
// The class is spread over flow.cpp, storage.cpp and recursion.cpp.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/knowledge.hpp"
#include "bouton/rules/translator/lines.hpp"
#include "bouton/rules/translator/shapes.hpp"

namespace bouton::rules {

struct Term {
    Shape shape{.form = Form::none};
    std::vector<CWord> words;
    bool fresh = false;  ///< A list or a set that nothing else refers to.

    static Term of(Form form, CWord word) { return {.shape = {.form = form}, .words = {word}}; }
    /// Requires a form that is made of its items.
    static Term of(Form form, const std::vector<Term>& items, Site site = 0);

    bool is(Form form) const { return shape.is(form); }
    CWord word() const { return words[0]; }
    /// One of the items of such a form, or one alternative of a choice.
    Term part(std::size_t index) const;
    std::vector<Term> parts() const;
};

/// Why native code gave up.
struct Reason {
    Place place;
    std::string why;
    bool lasting = false;  ///< It is something that native code lacks, not a turn of events.
};

/// Thrown where the code that is being written can go no further.
struct DeadEnd {};
/// Ends a pass that has learnt that the code has to be laid out in another way.
struct Rewrite {};
/// Thrown when a translation has grown so long that compiling it would not pay.
struct TooLong {};

/// The reason that wide code would not have.
constexpr std::string_view past_a_word = tr_later("an integer past 64 bits");

/// What kind of code to write.
struct Style {
    bool is_wide = false;  ///< Its integers have 128 bits.
    /// With this the code is tuned: it knows the lengths of rows and the items of constants, and a
    /// loop is unrolled if that takes at most so many lines.
    std::size_t unrolling = 0;
};

class Flow {
public:
    using Action = std::function<void()>;
    using Computation = std::function<Term()>;

    explicit Flow(const Style& style) : is_wide_(style.is_wide), unrolling_(style.unrolling) {}

    bool is_tuned() const { return unrolling_ > 0; }
    bool is_wide() const { return is_wide_; }
    std::string_view too_large() const {
        return is_wide_ ? tr_later("an integer past 128 bits") : past_a_word;
    }

    Shapes shapes;
    Knowledge known;
    std::vector<Reason> reasons;
    /// The code that is being written will seldom run, so it should be short rather than fast.
    bool is_cold = false;

    /// A constant defaultdict keeps nothing that it makes, which only a look at it could tell
    /// (machine/objects.hpp). So the code may do one of the two, but not both.
    bool makes_defaults = false;
    bool looks_at_defaults = false;
    /// Call it for each use of a term other than term[key].
    void note_look(const Term& term);

    /// The body of the function that `write` writes, at the fixed point. Throws TooLong.
    std::string settle(Site root, const Action& write);

    /// Notes the node that is being translated, while it lives.
    class At : public Pinned {
    public:
        At(Flow& flow, const Node& node);
        ~At() { std::tie(flow_.node_, flow_.place_) = outer_; }

    private:
        Flow& flow_;
        std::pair<const Node*, Place> outer_;
    };

    Site site();
    Site site_of(Site owner, const void* member);
    /// Runs an action whose sites are its own, however often the same nodes are translated.
    void within(Site site, const Action& action);

    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        write(fmt::format(format, std::forward<Arguments>(arguments)...));
    }
    template <class... Arguments>
    CWord let(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        const CWord word = variable();
        line("{} = {};", word.text(), fmt::format(format, std::forward<Arguments>(arguments)...));
        note_filling(word);
        return word;
    }
    /// A let() at the start of the function, which is made only once. Requires an expression that
    /// reads only steady words, and cannot fault.
    CWord steady(const std::string& expression);
    /// The address of an array of steady words.
    CWord steady_array(std::span<const CWord> words);
    /// Says that the last line only fills in a new row. Like a let(), it is dropped if nothing
    /// reads that.
    void note_filling(CWord row) { lines_.back().defines = row.value; }
    /// The same for a change to a list, which may have other names unless it was made here.
    void note_change(CWord list);
    /// Call it before any change to a list.
    void forget_drafts(CWord list);
    /// Says that the function is only there to come to lines like the last. What cannot lead to one
    /// is dropped.
    void note_goal() { lines_.back().is_goal = true; }
    CWord variable() { return {.value = ++variables_, .varies = true}; }
    /// The name of a new C array of words, or of what variables hold.
    std::string array(std::size_t size, bool of_variables = false);

    /// Gives up at run time if a condition in C holds.
    void give_up_if(std::string_view condition, std::string_view why);
    void give_up_if(CWord condition, std::string_view why);
    /// These give up here, and throw DeadEnd. The first is for code that would fault.
    [[noreturn]] void fail();
    [[noreturn]] void refuse(std::string_view what);
    /// Runs an action, unless this point cannot be reached, and catches its DeadEnd. It restores
    /// is_cold.
    void guarded(const Action& action);
    bool is_reachable() const { return reachable_; }
    /// Throws DeadEnd if this point cannot be reached.
    void require_reachable() const;

    void set(Site variable, Term term);
    const Term* find(Site variable) const;
    void forget(Site variable) { held_.erase(variable); }
    /// Reads and forgets. Throws DeadEnd if this point cannot be reached.
    Term take(Site variable);

    /// A label is any site.
    void jump(Site label);
    void jump_if(CWord condition, bool truth, Site label);
    void place(Site label);
    Term branch(CWord condition, const Computation& then, const Computation& otherwise);
    /// Applies a function to whichever alternative a choice holds, or to any other term itself.
    Term dispatch(const Term& term, const std::function<Term(const Term&)>& function);
    /// The same for a word. The shape that dispatch() gives may be wider than any of its results,
    /// since a site keeps what earlier passes put there, so its first word must not be taken for
    /// one.
    CWord dispatch_word(const Term& term, const std::function<CWord(const Term&)>& function);
    /// `round` is run again and again, until it jumps to the label that it is given. `rounds` is
    /// the most that there can be, if that is no more than the length of something in memory.
    void loop(const std::function<void(Site done)>& round, std::optional<CWord> rounds = {});
    /// Writes each of so many rounds by itself. Returns false if it takes a loop() instead.
    bool unroll(Length rounds, const std::function<void(CWord index)>& round);
    /// The same for a loop() that constants alone bring to an end.
    bool unroll(const std::function<void(Site done)>& round);

    /// A call of a function that calls itself. `enter` sets its parameters, and `body` gives its
    /// result.
    Term recursive(Site call, const Action& enter, const Computation& body);
    /// Such a call of itself, within that body.
    Term recurse(Site call, const Action& enter);

    /// So that a loop can give the arena back after each round, unless something may outlive it.
    void note_allocation(CWord row = {});
    void note_growth(CWord row);
    /// The C that accounts for work on so many items.
    std::string spend(std::string_view items);
    /// Runs straight-line code, and gives back at once what it allocates.
    void briefly(const Action& action);

    /// Of a row or a record.
    Length length_of(const Term& term);
    /// An item's word. Requires an index within the length.
    CWord word_in(CWord row, std::int64_t index, bool is_boxed);

    /// Requires a shape that the term's was joined into.
    Term convert(const Term& term, const Shape& shape);
    /// The word for a storable term in a Row, and the term for such a word.
    CWord store(const Term& term);
    Term load(CWord word, const Shape& shape);
    /// Whether that word is an address, unless it is `nil`.
    bool is_address(const Shape& item) const {
        return item.present().is_boxed() || (is_wide_ && item.present().is_number());
    }
    /// The `rows` of a Row that holds the items of a record, a range or a dict.
    std::int64_t rows_of(const Shape& record) const;
    /// Call it if a Row may hold None.
    void note_nil() { shapes.changed = !std::exchange(has_nil_, true) || shapes.changed; }
    bool has_nil() const { return has_nil_; }

private:
    struct Arrival {
        std::map<Site, Term> held;
        std::map<CWord, Draft> drafts;
        bool placed = false;
    };
    struct Loop {
        std::int64_t first_variable;
        std::size_t first_line;
        bool allocates = false;
        bool leaks = false;
        bool is_slow = false;  // a round may take more than a few steps
    };

    /// The calls in progress are kept in a list, each as the variables that it still needs.
    struct Recursion {
        struct Return {
            Site label;
            std::size_t saving;  // the line that saves the variables
            std::size_t restoring;
            std::size_t needed_from;  // the first line that may run afterwards
            std::int64_t last_variable;
        };

        CWord stack;
        CWord depth;
        std::int64_t first_variable = 0;
        std::size_t loops = 0;  // that are open around its body
        std::set<Site> outer;   // the variables that all its calls share
        std::vector<Return> returns;
    };

    void write_returns(const Recursion& recursion);
    void place_head(Site label);
    CWord store_number(CWord number);
    Term load_number(CWord word, const Shape& shape);
    Term load_optional(CWord word, const Shape& shape);
    void write(std::string text);
    bool is_too_long(std::size_t lines, std::size_t foreseen) const;
    void write_pass(Site root, const Action& write);
    int reason(std::string_view why, bool lasting);
    Term variables_for(const Shape& shape);
    void assign(const std::vector<CWord>& targets, std::vector<CWord> sources);
    void arrive(Site label);

    bool is_wide_;
    std::size_t unrolling_;

    // What the passes learn.
    bool has_nil_ = false;
    std::set<Site> rolled_;
    std::set<const Node*> endless_;  // the loops that constants do not end
    std::map<std::tuple<Site, const void*, int>, Site> sites_;
    std::map<Site, std::map<Site, Shape>> varying_;  // by label, and then by variable

    // One pass.
    std::vector<Line> prologue_;
    std::map<std::string, CWord> steadied_;
    std::vector<Line> lines_;
    std::string arrays_;
    std::map<std::int64_t, std::size_t> variable_arrays_;  // their sizes
    std::map<Site, Recursion> recursions_;
    std::int64_t variables_ = 0;
    std::map<std::pair<Site, const void*>, int> occurrences_;
    std::map<Site, Term> held_;
    std::map<Site, Arrival> arrivals_;
    std::vector<Loop> loops_;
    std::set<CWord> allocated_;
    bool reachable_ = true;
    Site context_ = 0;
    const Node* node_ = nullptr;
    Place place_;
};

}  // namespace bouton::rules

template <>
struct fmt::formatter<bouton::rules::CWord> {
    static constexpr auto parse(format_parse_context& context) { return context.begin(); }
    static auto format(const bouton::rules::CWord& word, format_context& context) {
        const std::string text = word.text();
        return std::copy(text.begin(), text.end(), context.out());
    }
};
