// What Rows does to fill and to change a list, a deque or a set.
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/rows.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t most_patches = 6;

}  // namespace

/// The variable that counts the items of a list while it is gathered.
Site Rows::counter_of(const Term& list) {
    return flow_.site_of(list.shape.site, &counted_capacity);
}

Term Rows::gathered(const std::function<void(const Term&)>& fill) {
    if (!flow_.is_tuned()) {
        Term list = empty(Form::list);
        fill(list);
        flow_.require_reachable();
        return list;
    }
    const Shape shape = shape_for(Form::list, {});
    const Term list = made(shape, flow_.let("row(x, 0, {}, {})", counted_capacity, rows_in(shape)));
    flow_.set(counter_of(list), integer_term(0));
    flow_.known.gatherings[list.word()] = {};
    fill(list);
    const CWord count = flow_.take(counter_of(list)).word();
    if (const auto items = flow_.known.gatherings.extract(list.word());
        items && count.value > 0 && count.is(std::ssize(items.mapped()))) {
        return copy_of(steady_row(Form::tuple, flow_.shapes.item_of(shape), items.mapped()),
                       Form::list, {}, count);
    }
    flow_.line("N({}) = {};", list.word(), count);
    flow_.note_filling(list.word());
    return made(shape_for(Form::list, flow_.shapes.item_of(shape), as_length(count)), list.word());
}

void Rows::require_changeable(const Term& list) {
    if (!list.shape.is_mutable()) {
        flow_.fail();
    }
    if (flow_.shapes.is_constant(list.shape)) {
        flow_.refuse(tr_later("a change to a container that may be a global"));
    }
    if (!flow_.shapes.item_of(list.shape).is_storable()) {
        flow_.refuse(mixture);
    }
    flow_.forget_drafts(list.word());
}

CWord Rows::admit(const Term& list, const Term& item) {
    require_changeable(list);
    const Term stored = storable(item);
    flow_.shapes.widen(list.shape, shape_for(Form::tuple, stored.shape).items[0]);
    return flow_.store(stored);
}

void Rows::append(const Term& list, const Term& item) {
    const CWord word = admit(list, item);
    flow_.shapes.allow_length(list.shape, {});
    const Term* const counter = flow_.find(counter_of(list));
    const CWord count = counter != nullptr ? counter->word() : CWord();
    if (const auto items = flow_.known.gatherings.find(list.word());
        items != flow_.known.gatherings.end()) {
        if (count.is(std::ssize(items->second)) && flow_.known.is_steady(word) &&
            item.shape.is_number()) {
            items->second.push_back(word);
        } else {
            flow_.known.gatherings.erase(items);
        }
    }
    if (counter == nullptr) {
        flow_.line("push(x, {}, {});", list.word(), word);
    } else if (!count.varies && count.value < counted_capacity) {
        flow_.line("P({})[{}] = {};", list.word(), count, word);
    } else {
        flow_.line("N({0}) = {1}; push(x, {0}, {2});", list.word(), count, word);
    }
    flow_.note_change(list.word());
    flow_.note_growth(list.word());
    if (counter != nullptr) {
        flow_.set(counter_of(list), Term::of(Form::integer, plus(flow_, count, {.value = 1})));
    }
}

/// Requires no text.
void Rows::extend(const Term& list, const Term& more) {
    require_changeable(list);
    const Term row = as_row(more);
    const CWord size = length(row);
    flow_.known.gatherings.erase(list.word());
    flow_.shapes.widen(list.shape, flow_.shapes.item_of(row.shape));
    flow_.shapes.allow_length(list.shape, {});
    const Term* const counter = flow_.find(counter_of(list));
    const CWord count = counter != nullptr ? counter->word() : CWord();
    if (counter != nullptr && !count.varies && !size.varies &&
        count.value + size.value <= counted_capacity) {
        flow_.line("copy(P({}) + {}, {}, {});", list.word(), count, items_of(row), size);
    } else {
        flow_.line("{}extend(x, {}, {}); {}",
                   counter != nullptr ? fmt::format("N({}) = {}; ", list.word(), count) : "",
                   list.word(), row.word(), flow_.spend(size.text()));
    }
    flow_.note_change(list.word());
    flow_.note_growth(list.word());
    if (counter != nullptr) {
        flow_.set(counter_of(list), Term::of(Form::integer, plus(flow_, count, size)));
    }
}

void Rows::put(const Term& list, CWord index, const Term& item) {
    std::optional<Draft> draft = flow_.known.draft_of(list.word());
    const CWord word = admit(list, item);
    flow_.line("P({})[{}] = {};", list.word(), index, word);
    flow_.note_change(list.word());
    if (draft && draft->patches.size() < most_patches) {
        draft->patches.push_back({index, word});
        flow_.known.drafts[list.word()] = std::move(*draft);
    }
    if (rows_in(list.shape) != 0) {
        flow_.note_growth(list.word());
    }
}

void Rows::splice(const Term& list, CWord first, CWord last, const Term* fresh) {
    require_changeable(list);
    flow_.shapes.allow_length(list.shape, {});
    if (fresh != nullptr) {
        flow_.shapes.widen(list.shape, flow_.shapes.item_of(fresh->shape));
        flow_.note_growth(list.word());
    }
    flow_.line("ASK(splice, {}, {}, {}, {});", list.word(), first, last,
               fresh != nullptr ? fresh->word() : CWord());
}

void Rows::insert(const Term& list, CWord index, const Term& item) {
    const Term one = as_row(Term::of(Form::record, std::vector{item}));
    splice(list, index, index, &one);
}

void Rows::erase(const Term& list, CWord index) {
    require_changeable(list);
    flow_.shapes.allow_length(list.shape, {});
    flow_.line("if ({1} == N({0}) - 1) N({0}) = {1}; else ASK(splice, {0}, {1}, {1} + 1, 0);",
               list.word(), index);
}

void Rows::sort(const Term& list, const Term* ranks, CWord falling) {
    require_changeable(list);
    const Shape compared = flow_.shapes.item_of((ranks != nullptr ? *ranks : list).shape);
    require_comparable(compared, compared, Shapes::Use::order);
    refuse_none(ranks != nullptr ? *ranks : list);
    if (ranks != nullptr) {
        flow_.give_up_if(fmt::format("N({}) != N({})", list.word(), ranks->word()),
                         tr_later("a list that changes while it is sorted"));
    }
    flow_.line("ASK(sort, {}, {}, {}, 0);", list.word(), ranks != nullptr ? ranks->word() : CWord(),
               falling);
    flow_.note_allocation();
}

}  // namespace bouton::rules
