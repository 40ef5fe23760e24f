#include "bouton/rules/program/overrides.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/game/parameters.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/objects.hpp"
#include "bouton/rules/syntax/decimal.hpp"
#include "bouton/text/number_reader.hpp"

namespace bouton::rules {

namespace {

void add_names(const Node& target, std::vector<const Node*>& names) {
    if (target.syntax == Syntax::name) {
        names.push_back(&target);
    } else if (target.syntax != Syntax::subscript) {
        for_each_child(target, [&](const Node& inner) { add_names(inner, names); });
    }
}

std::vector<const Node*> parameters_of(const Node& file) {
    std::vector<const Node*> names;
    for (const Node* const statement : file.body) {
        for (std::size_t i = 1; statement->syntax == Syntax::assign && !statement->defines &&
                                i < statement->kids.size();
             ++i) {
            add_names(statement->kid(i), names);
        }
    }
    std::set<std::string_view> seen;
    std::vector<const Node*> firsts;
    for (const Node* const name : names) {
        if (seen.insert(name->name).second) {
            firsts.push_back(name);
        }
    }
    return firsts;
}

}  // namespace

std::vector<std::string> parameter_names(const Node& file) {
    std::vector<std::string> names;
    std::ranges::transform(parameters_of(file), std::back_inserter(names), &Node::name);
    return names;
}

std::vector<std::string> derived_names(const Node& file) {
    const std::vector<const Node*> parameters = parameters_of(file);
    std::vector<std::string> names;
    for (const Node* const statement : file.body) {
        if (statement->syntax != Syntax::assign) {
            continue;
        }
        const Node& value = statement->kid(0);
        bool is_derived =
            value.kids.empty() && (value.syntax == Syntax::list || value.syntax == Syntax::dict);
        walk(value, [&](const Node& node) {
            is_derived = is_derived || (node.syntax == Syntax::name && node.variable != nullptr);
        });
        walk(*statement, [&](const Node& node) {
            if (is_derived && std::ranges::count(parameters, &node) > 0) {
                names.push_back(node.name);
            }
        });
    }
    return names;
}

Overrides::Overrides(const Node& file, const std::string& file_name,
                     std::span<const std::pair<std::string, std::string>> given) {
    const std::vector<const Node*> targets = parameters_of(file);
    std::vector<std::string> known = parameter_names(file);
    for (const auto& [name, text] : given) {
        Parameters one;
        one.set(name, {});
        one.require_known(quote(file_name), known);
        auto found = std::ranges::find(known, name);
        found = found != known.end() ? found : std::ranges::find(known, folded(name), folded);
        if (!texts_.emplace(targets[static_cast<std::size_t>(found - known.begin())], text)
                 .second) {
            throw input_error("the parameter {} is given twice.", quote(name));
        }
    }
}

namespace {

/// It is read in the light of the file's `own` value.
Value parameter_value(Heap& heap, const Node& target, const Value& own, const std::string& text) {
    if (own.is(Type::text) && text.find_first_of("'\"") != 0) {
        return make_text(heap, text);
    }
    if (own.is(Type::real) && !parse_number(text)) {
        const bool negative = text.starts_with('-');
        if (const std::optional<double> real =
                parse_real(std::string_view(text).substr(negative ? 1 : 0))) {
            return Value::real(negative ? -*real : *real);
        }
    }
    Literal literal = parse_literal(text, tr("parameter {}", target.name));
    if (literal.kind == Literal::Kind::integer &&
        (own.is_sequence() || own.is_set() || own.is(Type::range))) {
        literal =
            Literal::of(own.is(Type::list) ? Literal::Kind::list : Literal::Kind::tuple, {literal});
    }
    // `4,2,1` says nothing of its kind, so it takes the one that the file uses.
    if (literal.kind == Literal::Kind::tuple && !text.starts_with('(') &&
        (own.is(Type::list) || own.is_set())) {
        const Literal::Kind set = own.is(Type::set) ? Literal::Kind::set : Literal::Kind::frozenset;
        literal.kind = own.is_set() ? set : Literal::Kind::list;
    }
    return value_of(heap, literal);
}

}  // namespace

Value Overrides::apply(Heap& heap, const Node& target, const Value& own) {
    const auto found = texts_.find(&target);
    if (found == texts_.end()) {
        return own;
    }
    Value value = parameter_value(heap, target, own, found->second);
    assigned_[target.name] = represent(value);
    return value;
}

}  // namespace bouton::rules
