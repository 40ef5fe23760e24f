#include "bouton/rules/program/inspection.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/program/program.hpp"
#include "bouton/rules/syntax/lexer.hpp"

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

struct ReservedName {
    std::string_view name;
    bool is_function;
    std::string_view variants;  // that are more than a slip away, with a space on both sides
};

constexpr auto reserved_names = std::to_array<ReservedName>({
    {"MISERE", false, " misère misére misÈre misÉre misery "},
    {"SCORING", false, " scored "},
    {"ENDLESS", false, ""},
    {"result", true, ""},
    {"canonical", true, " canon canonicalize canonicalise canonize "},
    {"hint_order", true, " orderhint hintordering hintsort hint "},
    {"hint_bounds", true, " boundshint boundhint hintrange "},
    {"show_position", true, ""},
    {"start", true, ""},
    {"moves", true, ""},
    {"left", true, ""},
    {"right", true, ""},
});

/// Whether one letter added, dropped or changed, or two neighbours swapped, makes them equal.
bool is_one_slip_away(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    return (a.size() <= 1 && b.size() <= 1) ||
           (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

/// In lower case, without the words that people put around a name: `is_misere`, `get_result`.
std::string stem_of(std::string_view name) {
    std::string stem = folded(name);
    std::erase(stem, '-');
    for (const std::string_view word : {"is", "get", "use", "game"}) {
        stem.erase(0, stem.starts_with(word) ? word.size() : 0);
    }
    for (const std::string_view word : {"play", "game", "mode", "rule", "form"}) {
        stem.resize(stem.size() - (stem.ends_with(word) ? word.size() : 0));
    }
    return stem;
}

const ReservedName* lookalike_of(const std::string& name) {
    const std::string stem = stem_of(name);
    const auto found = std::ranges::find_if(reserved_names, [&](const ReservedName& ours) {
        return is_one_slip_away(stem, stem_of(ours.name)) ||
               ours.variants.find(" " + stem + " ") != std::string_view::npos;
    });
    return found != reserved_names.end() ? &*found : nullptr;
}

class LookalikeSearch {
public:
    explicit LookalikeSearch(Program& program) : program_(program) {}

    void check(const Node& target, const Node* value) {
        const ReservedName* const ours = lookalike_of(target.name);
        const std::string mend = ours->is_function ? function_mend(target, *ours, value)
                                                   : setting_mend(target, *ours, value);
        if (!mend.empty() && mentions_of(target.name) <= target.variable->assignments) {
            program_.source().fail(target.place, tr("{} is never used, so it has no effect. {}",
                                                    quote(target.name), mend));
        }
    }

private:
    std::string setting_mend(const Node& target, const ReservedName& ours, const Node* value) {
        const Variable& variable = *target.variable;
        if (!variable.global) {
            const bool is_on =
                value != nullptr && value->syntax == Syntax::boolean && value->number != 0;
            return is_on ? tr("Write {} = True at the top level.", ours.name) : "";
        }
        const Value& held = program_.machine().global(variable);
        const bool says_something = ours.name == "ENDLESS" ? held.is(Type::end) && held.word() != 0
                                                           : held.is_word() && is_true(held);
        return says_something && variable.name != ours.name ? tr("Did you mean {}?", ours.name)
                                                            : "";
    }

    std::string function_mend(const Node& target, const ReservedName& ours, const Node* value) {
        const Variable& variable = *target.variable;
        const Value held = variable.global ? program_.machine().global(variable) : Value();
        if (ours.name == "result" && held.is(Type::end)) {
            return tr("What a player with no move gets is said by a function: def result(...).");
        }
        if (variable.global ? !held.is_callable()
                            : value == nullptr || value->syntax != Syntax::function) {
            return "";
        }
        const bool gives_moves =
            ours.name == "moves" || ours.name == "left" || ours.name == "right";
        if (variable.global && variable.name == ours.name) {
            return gives_moves && ours.name != "moves" && !program_.traits().has_two_rules()
                       ? tr("A file has either moves(), or left() and right().")
                       : "";
        }
        if (gives_moves || program_.global(ours.name).is_callable()) {
            return "";
        }
        return variable.global
                   ? tr("Did you mean {}()?", ours.name)
                   : tr("Define {}() at the top level, with no indentation.", ours.name);
    }

    /// From the tokens, since the tree lacks the block under `if __name__ == "__main__"`.
    std::uint32_t mentions_of(const std::string& name) {
        if (counts_.empty()) {
            for (const Token& token : tokenize(program_.source(), &program_.heap().budget())) {
                if (token.kind == Token::Kind::name) {
                    ++counts_[token.text];
                }
            }
            walk(program_.file(), [&](const Node& node) {
                if (node.syntax == Syntax::formatted) {
                    walk(node, [&](const Node& inner) { ++counts_[inner.name]; });
                }
            });
        }
        return counts_[name];
    }

    Program& program_;
    std::map<std::string, std::uint32_t> counts_;
};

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
                    {at.place,
                     tr("what this call yields is dropped. Write 'yield from' before it.")});
            } else if (is_move(*value) || (computes && !has_effect(*value))) {
                slips.push_back(
                    {at.place,
                     tr("this value is dropped. Write 'yield' before it to make it a move.")});
            }
        } else if (at.syntax == Syntax::give_back && value != nullptr && scope->is_generator &&
                   is_move(*value)) {
            slips.push_back(
                {at.place, tr("a function that yields drops what it returns. Write 'yield' to make "
                              "this a move, or say in result() what no move is worth.")});
        }
        for_each_child(at, [&](const Node& child) {
            self(self, child, at.syntax == Syntax::function ? at.scope : scope);
        });
    };
    search(search, node, node.scope);
    return slips;
}

std::vector<Assignment> lookalikes_in(const Node& file) {
    std::vector<Assignment> found;
    const auto consider = [&](const Node& target, const Node* value) {
        if (target.variable != nullptr && lookalike_of(target.name) != nullptr) {
            found.push_back({.target = &target, .value = value});
        }
    };
    walk(file, [&](const Node& node) {
        if (node.syntax == Syntax::parameter) {
            consider(node, node.kids[0]);
        }
        for (std::size_t i = 1; node.syntax == Syntax::assign && i < node.kids.size(); ++i) {
            consider(node.kid(i), node.kids[0]);
            if (node.kid(i).syntax == Syntax::tuple) {
                for_each_child(node.kid(i), [&](const Node& target) { consider(target, nullptr); });
            }
        }
    });
    return found;
}

void refuse_lookalikes(Program& program, std::span<const Assignment> lookalikes) {
    LookalikeSearch search(program);
    for (const Assignment& one : lookalikes) {
        search.check(*one.target, one.value);
    }
}

}  // namespace bouton::rules
