// How Flow changes the shape of a term, and keeps one in a Row.
#include "bouton/rules/translator/flow.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::rules {

Term Flow::convert(const Term& term, const Shape& shape) {
    Term result{.shape = shape};
    if (term.is(Form::never)) {
        result.words.resize(shape.width());
    } else if (shapes.same(term.shape, shape) ||
               (shape.form <= Form::set && term.shape.form <= Form::set)) {
        result.words = term.words;
    } else if (term.is(Form::choice)) {
        result = variables_for(shape);
        for (std::size_t i = 0; i < term.shape.items.size(); ++i) {
            line("{}{{", i + 1 < term.shape.items.size()
                             ? fmt::format("if ({} == {}) ", term.word(), i)
                             : "");
            assign(result.words, convert(term.part(i), shape).words);
            line("}}{}", i + 1 < term.shape.items.size() ? " else" : "");
        }
    } else if (shape.is(Form::choice)) {
        const std::size_t index = shapes.alternative_for(shape, term.shape);
        result.words = {{.value = static_cast<std::int64_t>(index)}};
        for (std::size_t i = 0; i < shape.items.size(); ++i) {
            std::ranges::copy(convert(i == index ? term : Term{.shape = {}}, shape.items[i]).words,
                              std::back_inserter(result.words));
        }
    } else if (shape.is(Form::tuple)) {
        result.words = {store(term)};
    } else {
        for (std::size_t i = 0; i < shape.items.size(); ++i) {
            std::ranges::copy(convert(term.part(i), shape.items[i]).words,
                              std::back_inserter(result.words));
        }
    }
    return result;
}

Length Flow::length_of(const Term& term) {
    const auto image = term.shape.is_row() ? known.images.find(term.word()) : known.images.end();
    return image != known.images.end() ? image->second->size : shapes.length_of(term.shape);
}

CWord Flow::word_in(CWord row, std::int64_t index, bool is_boxed) {
    const auto image = known.images.find(row);
    const bool is_known = image != known.images.end() && index >= 0 && index < image->second->size;
    if (is_known && (!is_boxed || image->second->items[index] == nil)) {
        return {.value = image->second->items[index]};
    }
    const CWord word = let("P({})[{}]", row, index);
    if (is_known) {
        known.images[word] = &row_at(image->second->items[index]);
    }
    return word;
}

std::int64_t Flow::rows_of(const Shape& record) const {
    std::int64_t rows = 0;
    bool has_words = false;
    for (std::size_t i = 0; i < record.items.size(); ++i) {
        rows |= std::int64_t{is_address(record.items[i]) ? 1 : 0} << i;
        has_words = has_words || (!is_address(record.items[i]) && !record.items[i].is(Form::none));
    }
    // A tuple of rows may be sliced, and then every bit has to hold.
    return rows != 0 && !has_words ? -1 : rows;
}

CWord Flow::store_number(CWord number) {
    if (is_wide_) {
        note_allocation();
        return let("boxed(x, {})", number);
    }
    if (has_nil_ && known.interval(number).least == nil) {
        give_up_if(fmt::format("{} == NIL", number), past_a_word);
    }
    return number;
}

CWord Flow::store(const Term& term) {
    if (term.is(Form::none) || term.is(Form::choice)) {
        note_nil();
        const std::size_t present =
            term.is(Form::choice) && term.shape.items[0].is(Form::none) ? 1 : 0;
        return term.is(Form::none)
                   ? CWord{.value = nil}
                   : let("{} == {} ? {} : NIL", term.word(), present, store(term.part(present)));
    }
    if (term.shape.is_number()) {
        return store_number(term.word());
    }
    if (term.shape.form < Form::record) {
        return term.words.empty() ? CWord() : term.word();
    }
    std::vector<CWord> words;
    for (const Term& item : term.parts()) {
        words.push_back(store(item));
    }
    const CWord row = let("row(x, {0}, {0}, {1})", words.size(), rows_of(term.shape));
    note_allocation();
    for (std::size_t i = 0; i < words.size(); ++i) {
        line("P({})[{}] = {};", row, i, words[i]);
        note_filling(row);
    }
    return row;
}

Term Flow::load_number(CWord word, const Shape& shape) {
    const auto image = known.images.find(word);
    if (image == known.images.end()) {
        return {.shape = shape, .words = {let("WIDE(P({0})[0], P({0})[1])", word)}};
    }
    const Row& halves = *image->second;
    const CWord small{.value = static_cast<std::int64_t>(number_in(halves))};
    return {.shape = shape,
            .words = {small.value == number_in(halves)
                          ? small
                          : let("WIDE({}, {})", CWord{.value = halves.items[0]},
                                CWord{.value = halves.items[1]})}};
}

Term Flow::load_optional(CWord word, const Shape& shape) {
    const Shape& present = shape.present();
    if (!word.varies || known.images.contains(word)) {
        return word.is(nil) ? Term() : load(word, present);
    }
    if (present.form >= Form::record || (is_wide_ && present.is_number())) {
        return branch(
            let("{} == NIL", word), [] { return Term(); }, [&] { return load(word, present); });
    }
    // The number is 0 beside None, as convert() leaves it, so that it can be stored again.
    return {.shape = shape,
            .words = {let("{} {} NIL", word, shape.items[0].is(Form::none) ? "!=" : "=="),
                      present.is_number() ? let("{0} == NIL ? 0 : {0}", word) : word}};
}

Term Flow::load(CWord word, const Shape& shape) {
    if (shape.is(Form::never)) {
        fail();
    }
    if (!shape.is_storable()) {
        refuse(tr_later("a container with a function or a mixture of types in it"));
    }
    if (shape.is(Form::none) || shape.is_optional()) {
        note_nil();
        return shape.is(Form::none) ? Term() : load_optional(word, shape);
    }
    if (is_wide_ && shape.is_number()) {
        return load_number(word, shape);
    }
    if (shape.form < Form::record) {
        return {.shape = shape, .words = {word}};
    }
    std::vector<Term> items;
    items.reserve(shape.items.size());
    for (const Shape& item : shape.items) {
        items.push_back(load(word_in(word, std::ssize(items), is_address(item)), item));
    }
    return Term::of(shape.form, items, shape.site);
}

}  // namespace bouton::rules
