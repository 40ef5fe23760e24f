// The syntax tree of a rule file. The parser builds it, the resolver binds its names, and the two
// compilers read it.
//
// Invariant: no tree is higher than Tree::highest, so a pass over it may recurse.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/base/budget.hpp"
#include "bouton/rules/syntax/source.hpp"

namespace bouton::rules {

enum class Operator : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    true_divide,
    modulo,
    power,
    shift_left,
    shift_right,
    bit_and,
    bit_or,
    bit_xor,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    in,
    not_in,
    is,
    is_not,
    negate,
    plus,
    invert,
    logical_not,
};

/// As it is written in Python.
std::string_view spelling(Operator op);

/// The comments list the children in `kids`. Any that is optional is null when it is absent.
enum class Syntax : std::uint8_t {
    none,
    boolean,        // `number`
    integer,        // `number`
    real,           // a float; `number` holds its bits
    text,           // `name` holds it
    name,           // `variable`, or a builtin if that is null
    tuple,          // items, which may be starred
    list,           // the same
    set,            // the same
    dict,           // keys and values in turn; a null key is followed by a **mapping
    starred,        // operand
    unary,          // operand; ops[0]
    binary,         // left, right; ops[0]
    logical_and,    // left, right
    logical_or,     // left, right
    comparison,     // operands; an op between each two
    conditional,    // test, then, otherwise
    named,          // target, value
    call,           // callee, arguments: plain or starred ones, and then keywords
    keyword,        // value; `name`, which is empty for a **mapping
    attribute,      // object; `name`
    subscript,      // object, index or slice
    slice,          // lower?, upper?, step?
    function,       // parameters; `body`, `scope`, `name`
    parameter,      // default?; `name`, `variable`
    comprehension,  // an empty list, set or dict; `body` is loops around one `collect`
    generator,      // first iterable, and the function that is called on it
    formatted,      // value, format; `name` is the conversion: "", "r" or "s"
    joined,         // the texts and formatted values of an f-string

    expression,  // value
    assign,      // value, targets
    augment,     // target, value; ops[0]
    erase,       // subscripts
    branch,      // test; `body`, `otherwise`
    loop_while,  // test; `body`, `otherwise`
    loop_for,    // target, iterable; `body`, `otherwise`
    loop_break,
    loop_continue,
    give_back,  // value?
    yield,      // value
    collect,    // value; or key, value
    check,      // test, message?
    attempt,    // the handlers of a `try`; `body`, and its `else` as `otherwise`
    handler,    // type?, target?; `body`
    cleanup,    // `body`, and as `otherwise` the `finally` that follows it
    raise,      // value?
    nonlocal,   // names
    import,     // module `name`; kids are keywords, whose `name` is imported as their value
};

struct Scope;

struct Variable {
    std::string name;
    Scope* scope = nullptr;
    std::uint32_t slot = 0;  ///< Of a global: its index among all the globals.
    std::uint32_t assignments = 0;
    bool global = false;
    bool captured = false;  ///< An inner function uses it.
    bool unsteady = false;  ///< It can change in the middle of an expression, by := or nonlocal.
    bool doubtful = false;  ///< Some read of it may come before any assignment.
};

struct Node;

/// A function, or a whole file. The variables of a comprehension belong to the scope around it.
struct Scope {
    const Node* function = nullptr;
    Scope* parent = nullptr;
    std::vector<Variable*> variables;
    std::vector<Variable*> captures;  ///< Of the functions around it.
    bool is_generator = false;
    bool returns_a_value = false;
};

struct Node {
    /// How a parameter takes its argument: as in `def f(positional, *rest, keyword, **keywords)`.
    enum class Passing : std::uint8_t { positional, rest, keyword, keywords };

    /// What a parameter's annotation starts with.
    enum class Annotation : std::uint8_t { other, text, row };

    Syntax syntax = Syntax::none;
    Annotation annotation = Annotation::other;
    Passing passing = Passing::positional;
    bool doubtful = false;  ///< Of a name: it may have no value yet.
    bool defines = false;   ///< Of an assignment: it comes from `def`, `import` or `match`.
    std::uint32_t height = 1;
    Place place;
    std::string name;
    Integer number;
    std::vector<Operator> ops;
    std::vector<Node*> kids;
    std::vector<Node*> body;
    std::vector<Node*> otherwise;
    Variable* variable = nullptr;
    Scope* scope = nullptr;
    std::vector<Variable*> locals;  ///< Of a comprehension.

    const Node& kid(std::size_t index) const { return *kids[index]; }
};

/// Owns the nodes, scopes and variables.
struct Tree : public Pinned {
    static constexpr std::uint32_t highest = 600;

    Tree() = default;
    explicit Tree(Budget& its_budget) : budget(&its_budget) {}
    ~Tree();

    /// Charges the budget for the node, and for what will be compiled from it.
    Node& add(Node node);
    void tick() const {
        if (budget != nullptr) {
            budget->tick();
        }
    }

    Budget* budget = nullptr;  ///< Null for a text that is known to be short.
    std::uint64_t charged = 0;
    std::deque<Node> nodes;
    std::deque<Scope> scopes;
    std::deque<Variable> variables;
    std::uint32_t globals = 0;
};

/// The index of the parameter of a function that takes a keyword, or the number of its parameters.
std::size_t keyword_index(const Node& function, std::string_view name);

/// Calls `visit` on each child of a node, statements included.
template <class Visit>
void for_each_child(const Node& node, Visit visit) {
    for (const auto* const list : {&node.kids, &node.body, &node.otherwise}) {
        for (Node* const child : *list) {
            if (child != nullptr) {
                visit(*child);
            }
        }
    }
}

/// Calls `visit` on a node and on everything below it, parents first.
template <class Visit>
void walk(const Node& node, const Visit& visit) {
    visit(node);
    for_each_child(node, [&](const Node& child) { walk(child, visit); });
}

}  // namespace bouton::rules
