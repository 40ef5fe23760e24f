#include "bouton/rules/program/inspection.hpp"

#include <algorithm>
#include <map>

namespace bouton::rules {

namespace {

bool is_builtin(const Node& node, std::initializer_list<std::string_view> names) {
    return node.syntax == Syntax::name && node.variable == nullptr &&
           std::ranges::count(names, node.name) > 0;
}

/// The function that each `def` gives to its name.
class Definitions {
public:
    explicit Definitions(const Node& file) {
        walk(file, [&](const Node& node) {
            if (node.syntax == Syntax::assign && node.kid(1).syntax == Syntax::name) {
                const Node* value = node.kids[0];
                while (node.defines && value->syntax == Syntax::call) {
                    value = value->kids.back();
                }
                if (value->syntax == Syntax::function) {
                    functions_[node.kid(1).variable] = value;
                }
            }
        });
    }

    const Node* called_by(const Node& call) const {
        const auto found = functions_.find(call.kid(0).variable);
        return call.kid(0).syntax == Syntax::name && found != functions_.end() ? found->second
                                                                               : nullptr;
    }

private:
    std::map<const Variable*, const Node*> functions_;
};

bool has_effect(const Node& expression) {
    bool found = false;
    walk(expression, [&](const Node& node) {
        found = found || node.syntax == Syntax::call || node.syntax == Syntax::named;
    });
    return found;
}

bool is_move(const Node& value) {
    return is_builtin(value.syntax == Syntax::call ? value.kid(0) : value,
                      {"split", "score", "again", "WIN", "LOSS", "DRAW"});
}

}  // namespace

bool mentions(const Node& node, std::initializer_list<std::string_view> builtins) {
    bool found = false;
    walk(node, [&](const Node& inner) { found = found || is_builtin(inner, builtins); });
    return found;
}

bool tells_bools_from_numbers(const Node& file) {
    bool found = mentions(file, {"isinstance", "type", "str", "repr"});
    walk(file, [&](const Node& node) {
        const bool identity = std::ranges::any_of(
            node.ops, [](Operator op) { return op == Operator::is || op == Operator::is_not; });
        const bool formats =
            node.syntax == Syntax::formatted ||
            (node.syntax != Syntax::text &&
             (node.name == "format" || node.name == "_is_instance")) ||
            (node.syntax == Syntax::text && node.name.find('%') != std::string::npos);
        found = found || formats || (identity && node.kids.back()->syntax != Syntax::none);
    });
    return found;
}

std::vector<Slip> forgotten_yields(const Node& node) {
    const Definitions definitions(node);
    std::vector<Slip> slips;
    const auto search = [&](const auto& self, const Node& at, const Scope* scope) -> void {
        const Node* const value = at.kids.empty() ? nullptr : at.kids[0];
        if (at.syntax == Syntax::expression && scope->parent != nullptr) {
            const Node* const callee =
                value->syntax == Syntax::call ? definitions.called_by(*value) : nullptr;
            const bool computes = value->syntax == Syntax::binary ||
                                  value->syntax == Syntax::tuple || value->syntax == Syntax::name;
            if (callee != nullptr && callee->scope->is_generator) {
                slips.push_back(
                    {at.place, "what this call yields is dropped. Write 'yield from' before it."});
            } else if (is_move(*value) || (computes && !has_effect(*value))) {
                slips.push_back(
                    {at.place,
                     "this value is dropped. Write 'yield' before it to make it a move."});
            }
        } else if (at.syntax == Syntax::give_back && value != nullptr && scope->is_generator &&
                   is_move(*value)) {
            slips.push_back({at.place,
                             "a function that yields drops what it returns. Write 'yield' to make "
                             "this a move, or say in result() what no move is worth."});
        }
        for_each_child(at, [&](const Node& child) {
            self(self, child, at.syntax == Syntax::function ? at.scope : scope);
        });
    };
    search(search, node, node.scope);
    return slips;
}

}  // namespace bouton::rules
