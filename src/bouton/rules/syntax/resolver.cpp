#include "bouton/rules/syntax/resolver.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

using Block = std::vector<Node*>;

/// A set that can go back to an earlier size, in time for what it has gained since.
class Trail {
public:
    std::size_t size() const { return order_.size(); }
    bool contains(const Variable* variable) const { return members_.contains(variable); }

    void insert(const Variable* variable) {
        if (members_.insert(variable).second) {
            order_.push_back(variable);
        }
    }

    /// Returns what it loses.
    std::set<const Variable*> rewind(std::size_t earlier) {
        std::set<const Variable*> lost;
        for (; order_.size() > earlier; order_.pop_back()) {
            lost.insert(members_.extract(order_.back()));
        }
        return lost;
    }

private:
    std::set<const Variable*> members_;
    std::vector<const Variable*> order_;
};

bool is_for_annotations(std::string_view module) {
    return module == "typing" || module == "__future__" || module == "collections.abc";
}

template <class Map>
std::vector<std::string> names_in(const Map& map) {
    std::vector<std::string> names;
    for (const auto& entry : map) {
        if (!entry.first.empty()) {
            names.push_back(entry.first);
        }
    }
    return names;
}

/// For Python's own builtins that rule files lack.
std::string_view reason_against(const std::string& name) {
    const auto among = [&](std::string_view names) {
        return names.find(" " + name + " ") != std::string_view::npos;
    };
    if (among(" __import__ breakpoint help ")) {
        return tr("they have no access to files, processes or the network");
    }
    if (among(" eval exec compile globals locals vars dir getattr setattr hasattr delattr id hash "
              "object super complex "
              "bytes bytearray memoryview slice property classmethod staticmethod issubclass "
              "ascii ")) {
        return tr("they are a small part of Python");
    }
    return {};
}

class Resolver {
public:
    Resolver(const Source& source, const Surroundings& surroundings, Tree& tree)
        : source_(source), surroundings_(surroundings), tree_(tree) {}

    void function(Node& node) {
        Scope& scope = tree_.scopes.emplace_back(
            Scope{.function = &node, .parent = levels_.empty() ? nullptr : levels_.back().scope});
        node.scope = &scope;
        const std::size_t assigned_outside = assigned_.size();
        const int loops_outside = std::exchange(loops_, 0);
        const bool is_expression = !node.kids.empty() && node.kid(0).name == ".0";
        levels_.push_back({.scope = &scope});
        for (Node* const parameter : node.kids) {
            parameter->variable = declare(parameter->name);
            ++parameter->variable->assignments;
            assigned_.insert(parameter->variable);
        }
        lower_imports(node.body);
        for (const Node* const statement : node.body) {
            declare_outer(*statement);
        }
        for (const Node* const statement : node.body) {
            declare_assigned(*statement, true, !is_expression);
        }
        statements(node.body);
        levels_.pop_back();
        assigned_.rewind(assigned_outside);
        loops_ = loops_outside;
    }

private:
    struct Level {
        Scope* scope;
        std::map<std::string, Variable*, std::less<>> names;
    };

    Node* make(Syntax syntax, Place place, std::string name = {}, Block kids = {}) {
        return &tree_.add(
            {.syntax = syntax, .place = place, .name = std::move(name), .kids = std::move(kids)});
    }

    Variable* declare(const std::string& name) {
        Level& level = levels_.back();
        Variable*& variable = level.names[name];
        if (variable == nullptr) {
            variable = &tree_.variables.emplace_back(
                Variable{.name = name, .scope = level.scope, .global = levels_.size() == 1});
            variable->slot = variable->global ? tree_.globals++ : 0;
            level.scope->variables.push_back(variable);
        }
        return variable;
    }

    Variable* look_up(std::string_view name) {
        for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
            if (const auto found = level->names.find(name); found != level->names.end()) {
                Variable* const variable = found->second;
                for (Scope* scope = levels_.back().scope;
                     scope != variable->scope && !variable->global; scope = scope->parent) {
                    variable->captured = true;
                    if (std::ranges::count(scope->captures, variable) == 0) {
                        scope->captures.push_back(variable);
                    }
                }
                return variable;
            }
        }
        return nullptr;
    }

    const std::map<std::string, Variable*>& module_named(const std::string& name,
                                                         Place place) const {
        const auto module = surroundings_.modules.find(name);
        if (module == surroundings_.modules.end()) {
            source_.fail(place, tr("rule files cannot import {}. They have {}.", quote(name),
                                   listed(names_in(surroundings_.modules))));
        }
        surroundings_.open(name);
        return module->second;
    }

    /// Makes `node` a name that is bound already.
    void bind_to_member(Node& node, const std::string& module, const std::string& name) {
        const auto& members = module_named(module, node.place);
        const auto member = members.find(name);
        if (member == members.end()) {
            const std::vector<std::string> known = names_in(members);
            source_.fail(node.place, tr("rule files have no {}. Of {} they have {}.",
                                        quote(module + "." + name), module, listed(known)));
        }
        node = {
            .syntax = Syntax::name, .place = node.place, .name = name, .variable = member->second};
        bound_.insert(&node);
    }

    void lower_import(const Node& import, Block& out) {
        if (is_for_annotations(import.name)) {
            for (const Node* const alias : import.kids) {
                annotations_.insert(alias->kid(0).name);
            }
            return;
        }
        const auto bind = [&](Place place, const std::string& name, Node* target) {
            Node* const value = make(Syntax::name, place);
            bind_to_member(*value, import.name, name);
            out.push_back(make(Syntax::assign, place, "", {value, target}));
            out.back()->defines = true;
        };
        for (const auto& member : module_named(import.name, import.place)) {
            if (import.kids.empty()) {
                bind(import.place, member.first, make(Syntax::name, import.place, member.first));
            }
        }
        for (const Node* const alias : import.kids) {
            if (alias->name.empty()) {
                modules_[alias->kid(0).name] = import.name;
            } else {
                bind(alias->place, alias->name, alias->kids[0]);
            }
        }
    }

    /// Also drops aliases of types, such as `Board = Tuple[int, int]`.
    void lower_imports(Block& block) {
        Block lowered;
        for (Node* const statement : block) {
            if (statement->syntax == Syntax::import) {
                lower_import(*statement, lowered);
            } else if (statement->syntax == Syntax::assign && is_type(statement->kid(0))) {
                annotations_.insert(statement->kid(1).name);
            } else {
                lower_imports(statement->body);
                lower_imports(statement->otherwise);
                if (statement->syntax == Syntax::attempt) {
                    lower_imports(statement->kids);
                }
                lowered.push_back(statement);
            }
        }
        block = std::move(lowered);
    }

    bool is_type(const Node& node) const {
        if (node.syntax != Syntax::subscript || node.kid(0).syntax != Syntax::name) {
            return false;
        }
        const std::string& name = node.kid(0).name;
        const Node& first = node.kid(1).syntax == Syntax::tuple && !node.kid(1).kids.empty()
                                ? node.kid(1).kid(0)
                                : node.kid(1);
        return annotations_.contains(name) ||
               ((name == "tuple" || name == "list" || name == "frozenset") &&
                (first.name == "int" || first.name == "str" || first.name == "bool" ||
                 is_type(first)));
    }

    void declare_outer(const Node& statement) {
        for (const Node* const name :
             statement.syntax == Syntax::nonlocal ? statement.kids : Block()) {
            Variable* const variable = look_up(name->name);
            if (variable == nullptr || variable->global ||
                variable->scope == levels_.back().scope) {
                source_.fail(name->place, tr("no function around this one has a variable {}.",
                                             quote(name->name)));
            }
            variable->unsteady = true;
            levels_.back().names[name->name] = variable;
        }
        for_each_child(statement, [&](const Node& inner) {
            if (inner.syntax >= Syntax::expression) {
                declare_outer(inner);
            }
        });
    }

    void declare_target(const Node& target) {
        if (target.syntax == Syntax::name) {
            declare(target.name);
        } else if (target.syntax != Syntax::subscript) {
            for_each_child(target, [&](const Node& inner) { declare_target(inner); });
        }
    }

    /// The targets of a comprehension's loops are its own, and those of its := are not.
    void declare_assigned(const Node& node, bool targets, bool named) {
        if ((node.syntax == Syntax::named && named) ||
            (targets && (node.syntax == Syntax::augment || node.syntax == Syntax::loop_for))) {
            declare_target(node.kid(0));
        } else if (node.syntax == Syntax::handler && node.kids[1] != nullptr) {
            declare_target(node.kid(1));
        } else if (node.syntax == Syntax::assign) {
            std::for_each(node.kids.begin() + 1, node.kids.end(),
                          [&](const Node* target) { declare_target(*target); });
        }
        if (node.syntax == Syntax::named && named) {
            declare(node.kid(0).name)->unsteady = true;
        }
        if (node.syntax == Syntax::generator) {
            declare_assigned(node.kid(0), false, named);
            declare_assigned(*node.kid(1).body[0], false, named);
        } else if (node.syntax != Syntax::function) {
            for_each_child(node, [&](const Node& child) {
                declare_assigned(child, targets && node.syntax != Syntax::comprehension, named);
            });
        }
    }

    void store(Node& target) {
        if (target.syntax == Syntax::name) {
            target.variable = look_up(target.name);
            if (target.variable == nullptr) {
                source_.fail(
                    target.place,
                    tr("a variable cannot be made here. Assign to it on a line of its own."));
            }
            ++target.variable->assignments;
            assigned_.insert(target.variable);
        } else if (target.syntax == Syntax::subscript) {
            expression(target);
        } else {
            for (Node* const inner : target.kids) {
                store(inner->syntax == Syntax::starred ? *inner->kids[0] : *inner);
            }
        }
    }

    void load(Node& node) {
        if (bound_.contains(&node)) {
            return;
        }
        node.variable = look_up(node.name);
        if (node.variable != nullptr) {
            node.doubtful = !assigned_.contains(node.variable);
            node.variable->doubtful = node.variable->doubtful || node.doubtful;
            return;
        }
        const auto& builtins = surroundings_.modules.at("");
        if (const auto builtin = builtins.find(node.name); builtin != builtins.end()) {
            node.variable = builtin->second;
        } else if (node.name == "__name__") {
            node.syntax = Syntax::text;
            node.name = "rules";
        } else {
            refuse_name(node);
        }
    }

    [[noreturn]] void refuse_name(const Node& node) const {
        if (const std::string_view reason = reason_against(node.name); !reason.empty()) {
            source_.fail(node.place, tr("rule files have no {}: {}.", quote(node.name), reason));
        }
        if (modules_.contains(node.name) || annotations_.contains(node.name)) {
            source_.fail(node.place, tr("{} is not a value in a rule file.", quote(node.name)));
        }
        if (const auto& names = surroundings_.suggestions; !names.empty()) {
            source_.fail(node.place,
                         tr("{} is not defined.{} The names here are {}.", quote(node.name),
                            did_you_mean(node.name, names), listed(names)));
        }
        for (const auto& [module, members] : surroundings_.modules) {
            if (members.contains(node.name) || module == node.name) {
                source_.fail(
                    node.place,
                    tr("{} is not defined. Add '{}import {}'.", quote(node.name),
                       module == node.name ? "" : fmt::format("from {} ", module), node.name));
            }
        }
        std::vector<std::string> known{"True", "False", "None"};
        for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
            std::ranges::copy(names_in(level->names), std::back_inserter(known));
        }
        std::ranges::copy(names_in(surroundings_.modules.at("")), std::back_inserter(known));
        source_.fail(node.place,
                     tr("{} is not defined.{}", quote(node.name), did_you_mean(node.name, known)));
    }

    void attribute(Node& node) {
        const Node& object = node.kid(0);
        if (object.syntax == Syntax::name && modules_.contains(object.name) &&
            look_up(object.name) == nullptr) {
            bind_to_member(node, modules_[object.name], std::string(node.name));
            return;
        }
        expression(*node.kids[0]);
        if (node.name == "from_iterable" && object.name == "chain") {
            bind_to_member(node, "itertools", "chain_from_iterable");
        } else if (node.place.line != 0 && (!has_own_fields_ || node.name.starts_with("__")) &&
                   std::ranges::count(surroundings_.methods, node.name) == 0) {
            source_.fail(node.place, tr("rule files have no method {}.{}", quote(node.name),
                                        did_you_mean(node.name, surroundings_.methods)));
        }
    }

    void comprehension(Node& node) {
        Node& first = *node.body[0];
        expression(*first.kids[1]);
        const std::size_t before = assigned_.size();
        levels_.push_back({.scope = levels_.back().scope});
        declare_assigned(first, true, false);
        for (const auto& entry : levels_.back().names) {
            node.locals.push_back(entry.second);
        }
        store(*first.kids[0]);
        statements(first.body);
        levels_.pop_back();
        assigned_.rewind(before);
    }

    void expression(Node& node) {
        tree_.tick();
        switch (node.syntax) {
            case Syntax::name: return load(node);
            case Syntax::attribute: return attribute(node);
            case Syntax::comprehension: return comprehension(node);
            case Syntax::starred:
                source_.fail(node.place,
                             tr("a '*' can stand only in a tuple, a list, a set or a call."));
            case Syntax::function:
                for (const Node* const parameter : node.kids) {
                    for_each_child(*parameter, [&](Node& fallback) { expression(fallback); });
                }
                return function(node);
            case Syntax::named: {
                expression(*node.kids[1]);
                // It may lie in a branch that is not taken.
                const std::size_t before = assigned_.size();
                store(*node.kids[0]);
                node.kid(0).variable->unsteady = true;
                assigned_.rewind(before);
                return;
            }
            default: break;
        }
        const bool spreads = node.syntax == Syntax::tuple || node.syntax == Syntax::list ||
                             node.syntax == Syntax::set || node.syntax == Syntax::call;
        for_each_child(node, [&](Node& child) {
            const bool is_callee = node.syntax == Syntax::call && &child == node.kids[0];
            expression(spreads && !is_callee && child.syntax == Syntax::starred ? *child.kids[0]
                                                                                : child);
        });
    }

    void statements(const Block& block) {
        for (Node* const node : block) {
            statement(*node);
        }
    }

    void branch(Node& node) {
        expression(*node.kids[0]);
        const std::size_t before = assigned_.size();
        statements(node.body);
        const std::set<const Variable*> by_body = assigned_.rewind(before);
        statements(node.otherwise);
        for (const Variable* const variable : assigned_.rewind(before)) {
            if (by_body.contains(variable)) {
                assigned_.insert(variable);
            }
        }
    }

    void loop(Node& node) {
        expression(*node.kids.back());
        const std::size_t before = assigned_.size();
        if (node.syntax == Syntax::loop_for) {
            store(*node.kids[0]);
        }
        ++loops_;
        statements(node.body);
        --loops_;
        assigned_.rewind(before);
        statements(node.otherwise);
        assigned_.rewind(before);
    }

    /// Any step of a `try` may be cut short, so no assignment in it is certain.
    void attempt(Node& node) {
        const std::size_t before = assigned_.size();
        statements(node.body);
        if (node.syntax == Syntax::cleanup) {
            refuse_suspended_cleanup(node);
            assigned_.rewind(before);
        }
        statements(node.otherwise);
        assigned_.rewind(before);
        for (Node* const handler : node.kids) {
            if (handler->kids[0] != nullptr) {
                expression(*handler->kids[0]);
            }
            if (handler->kids[1] != nullptr) {
                store(*handler->kids[1]);
            }
            statements(handler->body);
            assigned_.rewind(before);
        }
    }

    /// CPython runs the `finally` of a generator that is dropped half-way, and the machine does
    /// not. Only the solver drops those of the moves, and nothing is left then that could tell.
    void refuse_suspended_cleanup(const Node& node) const {
        const std::string& name = levels_.back().scope->function->name;
        if (levels_.size() == 2 && (name == "moves" || name == "left" || name == "right")) {
            return;
        }
        const auto search = [&](const auto& self, const Node& inner) -> void {
            if (inner.syntax == Syntax::yield) {
                source_.fail(inner.place,
                             tr("in a rule file, a helper cannot yield inside a 'try' that has a "
                                "'finally'. Have it return a list."));
            }
            if (inner.syntax >= Syntax::expression) {
                for_each_child(inner, [&](const Node& child) { self(self, child); });
            }
        };
        search(search, *node.body[0]);
    }

    void statement(Node& node) {
        Scope& scope = *levels_.back().scope;
        switch (node.syntax) {
            case Syntax::branch: return branch(node);
            case Syntax::loop_for:
            case Syntax::loop_while: return loop(node);
            case Syntax::attempt:
            case Syntax::cleanup: return attempt(node);
            case Syntax::nonlocal: return;
            case Syntax::assign:
                expression(*node.kids[0]);
                std::for_each(node.kids.begin() + 1, node.kids.end(),
                              [&](Node* target) { store(*target); });
                return;
            case Syntax::loop_break:
            case Syntax::loop_continue:
                if (loops_ == 0) {
                    source_.fail(node.place, tr("this is not inside a loop."));
                }
                return;
            case Syntax::yield:
            case Syntax::give_back:
                if (scope.parent == nullptr) {
                    source_.fail(node.place, tr("this is not inside a function."));
                }
                scope.is_generator = scope.is_generator || node.syntax == Syntax::yield;
                scope.returns_a_value =
                    scope.returns_a_value ||
                    (node.syntax == Syntax::give_back && node.kids[0] != nullptr);
                break;
            default: break;
        }
        for_each_child(node, [&](Node& child) { expression(child); });
        if (node.syntax == Syntax::augment && node.kid(0).syntax == Syntax::name) {
            store(*node.kids[0]);
        }
    }

    const Source& source_;
    const Surroundings& surroundings_;
    Tree& tree_;
    std::vector<Level> levels_;
    Trail assigned_;  // certain to have a value here
    std::set<const Node*> bound_;
    std::map<std::string, std::string> modules_;  // by the name that `import` gave them
    std::set<std::string> annotations_;
    int loops_ = 0;
    bool has_own_fields_ = source_.text().find("namedtuple") != std::string_view::npos;
};

}  // namespace

void resolve(Node& file, const Source& source, const Surroundings& surroundings, Tree& tree) {
    Resolver(source, surroundings, tree).function(file);
}

Variable* find_global(const Node& file, std::string_view name) {
    const auto found = std::ranges::find_if(file.scope->variables, [&](const Variable* variable) {
        return variable->global && variable->name == name;
    });
    return found == file.scope->variables.end() ? nullptr : *found;
}

}  // namespace bouton::rules
