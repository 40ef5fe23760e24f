#include "bouton/values/calculator/evaluator.hpp"

#include <algorithm>
#include <ranges>

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/sketchpad.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton::calculator {

namespace {

constexpr std::size_t most_readings = 10;

auto each(auto& range, auto map) {
    const auto mapped = std::views::transform(range, map);
    return std::vector(mapped.begin(), mapped.end());
}

struct Operand {
    Term term;
    const Node* node;
    std::size_t braces, readings;  ///< How many of these had gathered once it was evaluated.
};
using Operands = std::span<Operand>;

/// Takes the nodes in their order. Each replaces the values of its operands on a stack by its own.
class Evaluator {
public:
    Evaluator(const Tree& tree, Scope& scope)
        : tree_(tree),
          text_(tree.text),
          scope_(scope),
          stores_(scope.stores),
          forms_(stores_.forms),
          pad_(stores_) {}

    Term term(const Node& root) { return std::move(run(root.subtree())[0].term); }
    Call call_at(const Node& node) {
        return call_of(node, run(node.subtree().first(node.descendants)));
    }

private:
    using Kind = Node::Kind;

    Operands run(std::span<const Node> nodes) {
        stack_.reserve(4);
        Place blamed = 0;
        try {
            for (const Node& node : nodes) {
                forms_.budget().tick();
                auto first = stack_.end();
                while (first != stack_.begin() && first[-1].node >= node.subtree().data()) {
                    --first;
                }
                blamed = node.place;
                Term term = value(node, {first, stack_.end()});
                blamed = node.from;
                if (node.must_be_game && !term.is_game()) {
                    term.game();
                }
                stack_.erase(first, stack_.end());
                stack_.emplace_back(std::move(term), &node, braces_.size(), scope_.readings.size());
            }
        } catch (const Fault& fault) {
            throw Fault{fault.cause, fault.offset.value_or(text_.offset_of(blamed))};
        } catch (const InputError& error) {
            text_.refuse(blamed, error.what());
        }
        return stack_;
    }

    Term value(const Node& node, Operands all) {
        const std::string_view token = tree_.token(node);
        switch (node.kind) {
            case Kind::integer: return Term::of(forms_.simple(Integer::parse(token).value_or(0)));
            case Kind::quarters:
                return Term::of(forms_.simple({token[0] - quarter_signs[0] + 1, 2}));
            case Kind::ups: return Term::of(forms_.simple(0, count_of(token)));
            case Kind::nimber: return Term::of(forms_.simple(0, 0, count_of(token)));
            case Kind::up_power: return function(token == "<" ? "Pow" : "PowTo", all);
            case Kind::adjacent: return stores_.sum(all[0].term, all[1].term);
            case Kind::noted: note_literal(node); break;
            case Kind::ambiguous: refuse_two_readings(node, all[0], all[1]); break;
            case Kind::text:
                return Term::of_text(text_.original(node.place, node.place + node.length));
            case Kind::word: return Term::of_text(token);
            case Kind::python: return Term::of_text(typed(node));
            case Kind::variable: return variable(node);
            case Kind::constant:
                return stores_.term_of(stores_.loopy.named(token).value_or(loopy::Value()));
            case Kind::pass: return Sketchpad::pass();
            case Kind::reference: return pad_.reference(node.place);
            case Kind::label: return pad_.labelled(node.place, std::move(all[0].term));
            case Kind::misere_heap:
                return Term::of(stores_.misere.heap(Integer::parse(token).value_or(0)));
            case Kind::misere_options:
                return Term::of(
                    stores_.misere.make(each(all, [](Operand& one) { return one.term.misere; })));
            case Kind::function: return function(name_of(node), all);
            case Kind::position: return position(node, all);
            case Kind::options: return set_of(all);
            case Kind::braces: return all.size() == 1 ? closed(std::move(all[0].term)) : split(all);
            case Kind::quoted:
                all[0].term.is_literal = true;
                if (all[0].term.written && (token == ":" || token == "." || token == ",")) {
                    braces_.pop_back();  // its options are used as written, so nothing simplifies
                }
                break;
            case Kind::setting:
            case Kind::brackets: break;
            case Kind::positive:
                return stores_.sum(all[0].term, all[0].term.kind == Term::Kind::misere
                                                    ? Term::of(misere::Game::zero)
                                                    : Term::of(Form::zero));
            case Kind::negative:
            case Kind::subtracted: return stores_.negative(all[0].term);
            case Kind::plus_minus: return plus_minus(all[0].term);
            case Kind::sum: return sum(all[0], all[1]);
            case Kind::operation:
                note_product(node, all[0], all[1]);
                return apply(stores_, token, all[0].term, all[1].term);
            case Kind::statement:
            case Kind::hidden:
                if (!braces_.empty()) {
                    all[0].term.braces = std::exchange(braces_, {});
                }
                if (!token.empty()) {
                    scope_.variables[std::string(token)] = all[0].term;
                }
                break;
            case Kind::line:
                if (tree_.fault) {
                    throw Fault(*tree_.fault);
                }
                return tree_.has_result() ? std::move(all.back().term) : Term::of_text("");
        }
        return std::move(all[0].term);
    }

    /// 3 for both ^^^ and ^3.
    static Integer count_of(std::string_view token) {
        return is_digit(token.back()) ? Integer::parse(token.substr(1)).value_or(0) : token.size();
    }

    /// The text as it was typed, without the spaces at either end.
    std::string_view typed(const Node& node, Place skipped = 0) const {
        std::string_view text = text_.original(node.from + skipped, node.to);
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        return text.substr(0, text.find_last_not_of(' ') + 1);
    }

    /// What follows the last point, as in game.grid.Clobber, or else the name as it was typed.
    std::string_view name_of(const Node& node) const {
        const std::string_view name = tree_.token(node);
        const bool has_point = node.place != node.from || name.find('.') != std::string::npos;
        return has_point ? name.substr(name.rfind('.') + 1)
                         : text_.original(node.place, node.place + node.length);
    }

    Term variable(const Node& node) const {
        const std::string_view name = name_of(node);
        const auto found = scope_.variables.find(tree_.token(node));
        if (found == scope_.variables.end()) {
            constexpr std::array<std::array<std::string_view, 2>, 3> signs{
                {{"up", "^"}, {"down", "v"}, {"star", "*"}}};
            for (const auto& [word, sign] : signs) {
                if (plain_name(name) == word) {
                    throw Fault{tr("there is no variable {}. Write {}.", quote(name), sign)};
                }
            }
            const auto names = each(scope_.variables, [](const auto& one) { return one.first; });
            throw Fault{tr("there is no variable {}.{}", quote(name), did_you_mean(name, names))};
        }
        return found->second;
    }

    Term function(std::string_view name, Operands all) {
        return call(stores_, name, each(all, [](Operand& one) { return std::move(one.term); }));
    }

    Call call_of(const Node& position, Operands all) {
        const std::string_view name = name_of(position);
        const bool is_rule_file = plain_name(name) == rule_file_call;
        Call call{.name = std::string(is_rule_file ? rule_file_call : name)};
        if (is_rule_file && (all.empty() || all[0].node->kind != Kind::text)) {
            throw Fault{R"(expected the path of a rule file first, as in rules("kayles.py", 7).)"};
        }
        for (const Operand& one : all) {
            const bool is_text = one.term.kind == Term::Kind::text;
            std::string word = is_text ? one.term.text : Notation(forms_).write(one.term.game());
            // A game would take the printed value 2*3 for a product.
            if (!is_text && !forms_.is_number(one.term.form) && is_digit(word.back())) {
                throw Fault{tr("a position is numbers or texts in quotes, found the game {}.",
                               quote(word))};
            }
            if (one.node->kind == Kind::setting) {
                call.settings.emplace_back(tree_.token(*one.node), word);
            } else if (const auto at = word.find('='); at != std::string::npos && !is_rule_file) {
                call.settings.emplace_back(word.substr(0, at), word.substr(at + 1));
            } else {
                call.words.push_back(std::move(word));
            }
        }
        return call;
    }

    Term position(const Node& node, Operands all) {
        const Call call = call_of(node, all);
        if (call.name == "Empty" && call.words.size() == 2) {
            return Term::of_text(call.words[0] + "x" + call.words[1]);
        }
        const Node* next = &node + 1;
        while (next->is_sign_or_brackets()) {
            ++next;
        }
        if (scope_.searches_positions && next->kind == Kind::ambiguous) {
            return Term::of(forms_.simple(0, 0, 1));  // any game that is no number would do
        }
        const bool is_misere =
            next->kind == Kind::function &&
            next->descendants == static_cast<std::size_t>(next - node.subtree().data()) &&
            is_misere_function(name_of(*next));
        if (std::optional<Term> term = scope_.position(call, is_misere)) {
            return std::move(*term);
        }
        if (const std::string hint = did_you_mean(call.name, scope_.games); !hint.empty()) {
            throw Fault{tr("there is no function or game {}.{}", quote(call.name), hint)};
        }
        return function(call.name, all);  // which throws, and suggests a function
    }

    Term sum(Operand& left, const Operand& right) {
        if (left.term.kind != Term::Kind::game || right.term.kind != Term::Kind::game) {
            return stores_.sum(left.term, right.term);
        }
        if (left.node->kind != Kind::sum || left.term.summands.empty()) {
            left.term = Term::of(left.term.form);
            left.term.summands.push_back({std::string(typed(*left.node)), left.term.form});
        }
        left.term.summands.push_back({std::string(typed(*right.node)), right.term.form});
        left.term.form = forms_.sum(left.term.form, right.term.form);
        return std::move(left.term);
    }

    static Term set_of(Operands all) {
        Term set = Term::of(std::vector<Form>());
        for (const Operand& one : all) {
            Stores::add_member(set, one.term);
        }
        return set;
    }

    static Term set_of(const Term& member) {
        Term set = Term::of(std::vector<Form>());
        Stores::add_member(set, member);
        return set;
    }

    /// A set in braces. Only the options of a game may refer to one around them.
    Term closed(Term set) {
        for (const loopy::Option& member : set.loopy_set) {
            if (member.place || !stores_.loopy.is_stopper(member.value)) {
                throw Fault{
                    tr("a set holds only short games and stoppers. A game in braces needs a bar.")};
            }
        }
        return set;
    }

    Term written(Term left, Term right) {
        if (!left.loopy_set.empty() || !right.loopy_set.empty()) {
            return pad_.braces(left, right);
        }
        Term::Options options{std::move(left.set), std::move(right.set)};
        const Form form = forms_.make(options[0], options[1]);
        braces_.push_back(options);
        return {.form = form, .written = std::move(options)};
    }

    Term plus_minus(const Term& term) {
        if (term.kind == Term::Kind::open) {
            term.game();
        }
        const Term left = term.kind == Term::Kind::set ? term : set_of(term);
        Term right = Term::of(each(left.set, [&](Form form) { return forms_.negative(form); }));
        right.loopy_set = each(left.loopy_set, [](const loopy::Option& one) {
            return loopy::Option{.value = -one.value};
        });
        return written(left, std::move(right));
    }

    /// Splits lists of options into Left's and Right's, at the longest run of bars.
    Term split(Operands lists) {
        const auto bars = [](const Operand& list) { return list.node->length; };
        const auto last = lists.end() - 1;
        const auto longest = std::ranges::max_element(lists.begin(), last, {}, bars);
        if (const auto twin = std::ranges::find(longest + 1, last, bars(*longest), bars);
            twin != last) {
            text_.refuse(twin->node->place, tr("two bars are equally long, so neither splits "
                                               "first. Lengthen one, or add braces."));
        }
        const auto side = [&](Operands some) {
            return some.size() == 1 ? std::move(some[0].term)
                                    : set_of(forms_.stack().call([&] { return split(some); }));
        };
        Term left = side({lists.begin(), longest + 1});
        return written(std::move(left), side({longest + 1, lists.end()}));
    }

    void note(std::string reading) {
        if (scope_.readings.size() < most_readings &&
            std::ranges::count(scope_.readings, reading) == 0) {
            scope_.readings.push_back(std::move(reading));
        }
    }

    /// Says that 2*3 or 2^3 is a sum.
    void note_literal(const Node& node) {
        const std::string_view number = text_.original(node.from, node.place);
        const std::string_view ups = tree_.token(node);
        const std::string_view star = text_.plain(node.place + node.length, node.to);
        const std::string_view first = ups.empty() ? star : ups;
        note(tr("{0} is read as {1}{2}{3}. For the {4}, write {1} {5} {6}.",
                abridged(fmt::format("{}{}{}", number, ups, star)), abridged(number),
                ups.empty() ? "" : " + " + abridged(ups),
                star.empty() ? "" : " + " + abridged(star),
                ups.empty() ? tr("product") : tr_as("arithmetic", "power"), first[0],
                abridged(first.substr(1))));
    }

    /// Says that g*2 or g*(1+1) is a product, and not g plus a nimber.
    void note_product(const Node& node, const Operand& left, const Operand& right) {
        const std::string_view sign = text_.plain(node.place, node.place + 2);
        const Form count = right.term.form;
        if (sign[0] == '*' && (is_digit(sign[1]) || sign[1] == '(') &&
            right.term.kind == Term::Kind::game && forms_.is_integer(count) &&
            forms_.number_of(count).sign() >= 0) {
            note(tr("{3} is read as the product {0} * {1}. To add a nimber, write {0} + *{2}.",
                    abridged(typed(*left.node)), abridged(typed(*right.node)),
                    abridged(forms_.number_of(count).to_string()), abridged(typed(node))));
        }
    }

    /// Throws Fault if `left` could be multiplied by `right`, or raised to it, as in 3*-1.
    void refuse_two_readings(const Node& node, const Operand& left, const Operand& right) {
        // The text of `right` will be evaluated again, under the other reading.
        braces_.resize(left.braces);
        scope_.readings.resize(left.readings);
        // For this, a game that is not short is like any other that is no number.
        const auto form_of = [&](const Term& term) {
            return term.kind == Term::Kind::game ? term.form : forms_.simple(0, 0, 1);
        };
        const Form a = form_of(left.term);
        const Form b = form_of(right.term);
        const bool is_power = tree_.token(node) == "^";
        const bool has_value = is_power ? forms_.is_number(a) && forms_.is_integer(b)
                                        : forms_.is_integer(a) || forms_.is_integer(b) ||
                                              (forms_.is_number(a) && forms_.is_number(b));
        // In 3* *, the second star has nothing to multiply, so that only one reading is left.
        if (!has_value || !right.term.is_game() || typed(*right.node) == "*") {
            return;
        }
        const Place sign = right.node->kind == Kind::plus_minus ? 2 : 1;  // its length
        throw Fault{tr(
            "{0} can be read in two ways. Write {1} {2} {3}{4} for the {5}, or {1}{2} {3} {4} if "
            "{1}{2} is {1} + {2}.",
            quote(typed(node)), abridged(text_.original(node.from, node.place)), tree_.token(node),
            text_.plain(right.node->from, right.node->from + sign),
            abridged(typed(*right.node, sign)),
            is_power ? tr_as("arithmetic", "power") : tr("product"))};
    }

    const Tree& tree_;
    const Scanner& text_;
    Scope& scope_;
    Stores& stores_;
    Forms& forms_;
    Sketchpad pad_;
    std::vector<Operand> stack_;
    std::vector<Term::Options> braces_;  // of this statement so far, for its explanation
};

}  // namespace

std::optional<Term> evaluate(std::string_view line, Scope& scope) {
    const Tree tree(line, scope.stores.forms, scope.variables);
    Term result = evaluate(tree, tree.nodes.back(), scope);
    return tree.has_result() ? std::optional(std::move(result)) : std::nullopt;
}

Term evaluate(const Tree& tree, const Node& node, Scope& scope) {
    return Evaluator(tree, scope).term(node);
}

Call evaluate_call(const Tree& tree, const Node& position, Scope& scope) {
    return Evaluator(tree, scope).call_at(position);
}

}  // namespace bouton::calculator
