// Translates a function's tree to C, with every call inlined and every generator turned into the
// loops around its consumer. So a function and a generator exist only at compile time.
//
// The class is spread over expressions.cpp, statements.cpp, calls.cpp, bodies.cpp, builtins.cpp
// and methods.cpp.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bouton/rules/machine/machine.hpp"
#include "bouton/rules/translator/constants.hpp"
#include "bouton/rules/translator/rows.hpp"

namespace bouton::rules {

struct CallTerms {
    std::vector<Term> plain;
    std::vector<std::pair<std::string, Term>> named;
    std::optional<Term> rest;  ///< A *tuple of unknown length, after the plain ones.
};

/// Takes at once the `count` items of a loop that are evenly spaced from `first` to `last`, and
/// jumps to the label `done`. If it cannot, it falls through, and the loop is run as usual. Returns
/// whether it usually can.
using RunConsumer =
    std::function<bool(const Term& first, const Term& last, CWord count, Site done)>;

class Inliner {
public:
    /// `twins` is the file of twins_source(), already run.
    Inliner(Flow& flow, Machine& machine, const Node& twins, ConstantPool& pool);

    Term constant(const Value& value) { return constants_.term_of(value); }
    Term call(const Term& callee, CallTerms arguments);
    /// `consume` is translated once for each place that an item can come from. `relays` says that
    /// it only yields the item.
    void for_each(const Term& iterable, const Consumer& consume, const RunConsumer* runs = nullptr,
                  bool relays = false);
    /// Gives up unless there are exactly so many items.
    std::vector<Term> unpack(const Term& iterable, std::size_t count);
    /// A new tuple, list, deque, set or frozenset of the items.
    Term collect(const Term& iterable, Form form);

private:
    using Block = std::vector<Node*>;

    /// A function that is known at compile time.
    struct Callee {
        Value constant;  // a builtin or a Function; or else it is made in a frame:
        const Node* function = nullptr;
        Site frame = 0;
        bool is_cached = false;
    };

    /// The variables of one inlined call.
    struct Frame {
        const Scope* scope;
        Callee callee;
    };

    /// Where the items of a generator go.
    struct Reader {
        const Consumer* consume = nullptr;
        const RunConsumer* runs = nullptr;
        bool relays = false;
    };

    /// How a function that calls itself is run. A generator that does more with its own items than
    /// yield them again lists them all first.
    enum class Recurrence : std::uint8_t { none, in_place, listing };

    /// A call that is being inlined.
    struct Activation {
        Activation* caller;
        Site frame;  // also the label of its end, and the variable for what it returns
        const Consumer* consume;
        const RunConsumer* runs;
        std::vector<std::pair<Site, Site>> loops;  // the labels for `continue` and `break`
        std::vector<Term> collectors;
    };

    class Resumed;

    // expressions.cpp
    Term evaluate(const Node& node);
    Term value_of(const Node& node) { return narrow(evaluate(node)); }
    Term narrow(const Term& term);
    Site frame_of(const Variable& variable) const;
    Term load(const Node& name);
    Term container(Form form, std::span<Node* const> items);
    Term dictionary(const Node& node);
    Term empty_dict(Site missing);
    void add_item(const Term& collector, const Term& item);
    void add_items(const Term& collector, const Term& iterable);
    Term binary(Operator op, const Term& left, const Term& right, bool in_place);
    Term comparison(const Node& node, std::size_t index, const Term& left);
    CWord compare(Operator op, const Term& a, const Term& b);
    CWord is_same(const Term& a, const Term& b);
    CWord contains(const Term& container, const Term& item);
    std::vector<Term> index_of(const Node& subscript);
    Term get(const Term& container, const std::vector<Term>& index);
    void jump_if(const Node& test, bool truth, Site label);

    // statements.cpp
    void statements(const Block& block);
    void statement(const Node& node);
    void yield(const Node& value);
    void store(const Node& target, const Term& value);
    void store_each(const Node& targets, const Term& value);
    void put(const Term& container, const std::vector<Term>& index, const Term* value);
    void augment(const Node& node);
    void branch(const Node& node);
    void loop(const Node& node);
    void try_as_run(const Node& loop, const Term& range, Site done);

    // calls.cpp
    Site site_of(const Callee& callee);
    Term closure(const Node& function);
    Term call(const Node& node);
    CallTerms arguments_of(const Node& call);
    std::vector<Term> bind(const Term& callee, const Node& function, CallTerms arguments);
    Term started(const Term& iterable);
    Term generator(Site callee, const std::vector<Term>& parameters);
    void zip(const std::vector<Term>& sources, const Consumer& consume);
    Term call_twin(std::string_view name, CallTerms arguments);
    Value twin(std::string_view name) const;

    // bodies.cpp
    Term run(Site callee, const std::vector<Term>& parameters, const Reader& reader);
    void enter(Site frame, const std::vector<Term>& parameters);
    Term run_body(Site frame, const Reader& reader);
    Term list_items(Site frame);
    Term run_again(const Activation& first, const std::vector<Term>& parameters,
                   const Reader& reader);
    Term run_cached(Site callee, const std::vector<Term>& parameters);
    Shape sealed(const Shape& shape, int depth);

    // builtins.cpp
    Term call_builtin(const Builtin& builtin, CallTerms arguments);
    std::optional<Term> make_container(Type type, const CallTerms& arguments);
    std::optional<Term> call_on_one(std::string_view name, const Term& argument);
    std::optional<Term> call_on_real(const Builtin& builtin, const Term& argument);
    Term extreme(std::string_view name, CallTerms arguments);
    CWord is_instance(const Term& value, const Term& type);

    // methods.cpp
    Term call_method(const Term& object, std::string_view name, CallTerms arguments);
    std::optional<Term> row_method(const Term& row, std::string_view name,
                                   const std::vector<Term>& arguments);
    Term missing_value(const Term& dict, const Term& key);

    Flow& flow_;
    Machine& machine_;
    const Node& twins_;
    Rows rows_;
    Constants constants_;
    std::vector<Callee> callees_{1};   // by site; the first stands for zip()
    std::map<Site, Site> generators_;  // the callee of each
    std::map<Site, Frame> frames_;
    std::map<Site, Recurrence> recurrences_;  // by frame
    std::set<const Node*> recursive_;
    std::map<std::string, std::size_t> memos_;  // by function and types of arguments
    std::map<const Node*, Value> literals_;
    Activation* now_ = nullptr;
};

/// Makes an activation the current one while it lives.
class Inliner::Resumed : public Pinned {
public:
    Resumed(Inliner& inliner, Activation* activation)
        : inliner_(inliner), outer_(std::exchange(inliner.now_, activation)) {}
    ~Resumed() { inliner_.now_ = outer_; }

private:
    Inliner& inliner_;
    Activation* outer_;
};

/// The type that the machine would give a value of this shape, or unbound if it is not one type.
Type type_of(const Shape& shape);

}  // namespace bouton::rules
