#include "bouton/patterns/programs/program.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/judge/contest_game.hpp"

namespace bouton::programs {

std::string Problem::function_name() const {
    return std::array{"wins", "grundy", "score"}[static_cast<std::size_t>(target)];
}

bool Problem::has_blank(std::string_view field) const {
    return std::ranges::any_of(verdicts, [&](const Verdict& verdict) {
        return std::ranges::count(verdict.blanks, field, &Blank::field) > 0;
    });
}

Input input_of(const Layout& layout, std::size_t item, std::string name) {
    const Layout::Item& own = layout.items[item];
    Input input{.name = std::move(name),
                .depth = (own.length ? 1 : 0) + (own.width ? 1 : 0),
                .is_text = own.is_word,
                .has_entries = true};
    if (own.definition) {
        const Input from = own.definition->item ? input_of(layout, *own.definition->item, "")
                                                : Input{.least = 0, .most = 0};
        input.least = from.least + own.definition->offset;
        input.most = from.most + own.definition->offset;
        return input;
    }
    // A sentinel's numbers are spared the bound, in every test.
    if (own.least) {
        input.least =
            std::clamp(item < layout.sentinel.size() ? std::min(*own.least, layout.sentinel[item])
                                                     : *own.least,
                       input.least, input.most);
    }
    for (const Layout::Item& list : layout.items) {
        if (list.length && list.length->item == item) {
            input.most =
                std::clamp(Integer(INT32_MAX) - list.length->offset, input.least, input.most);
        }
    }
    return input;
}

std::size_t heap_item(const Layout& layout, const std::vector<std::string>& position) {
    const std::size_t item =
        position.size() == 1 ? index_in(item_names(layout), position[0]) : nowhere;
    if (item == nowhere || layout.items[item].length || layout.items[item].is_word) {
        throw InputError(tr("'each' in a layout needs a position that is one number."));
    }
    return item;
}

Term term_of(const Blank& blank, Term field) {
    Term term = blank.is_absolute ? terms::call("abs", {std::move(field)}) : std::move(field);
    term = blank.is_negated ? terms::unary(Operator::negate, term) : term;
    for (const Operator op : {Operator::add, Operator::subtract, Operator::multiply,
                              Operator::divide, Operator::modulo}) {
        if (spelling(op) == blank.symbol) {
            return terms::binary(op, term, terms::number(blank.operand));
        }
    }
    return term;
}

std::string amount_text(const Layout::Amount& amount, const std::vector<std::string>& names) {
    if (!amount.item || amount.offset == 0) {
        return amount.item ? names[*amount.item] : amount.offset.to_string();
    }
    return fmt::format("{} {} {}", names[*amount.item], amount.offset > 0 ? "+" : "-",
                       abs(amount.offset));
}

std::string sentinel_test(const Layout& layout, const std::vector<std::string>& names,
                          std::string_view conjunction) {
    std::string test;
    for (std::size_t i = 0; i < layout.sentinel.size(); ++i) {
        test += fmt::format("{}{} == {}", i > 0 ? conjunction : "", names[i], layout.sentinel[i]);
    }
    return test;
}

}  // namespace bouton::programs
