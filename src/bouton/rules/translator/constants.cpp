#include "bouton/rules/translator/constants.hpp"

#include <cmath>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/native/memo.hpp"
#include "bouton/rules/translator/rows.hpp"

namespace bouton::rules {

namespace {

constexpr int deepest_constant = 8;

}  // namespace

Term Constants::term_of(const Value& value) {
    if (value.is(Type::none)) {
        return {};
    }
    if (value.is(Type::real) && !std::isnan(value.real())) {
        return Term::of(Form::real, CWord{.value = value.word()});
    }
    if (value.is(Type::builtin) || value.is(Type::function) ||
        (value.is(Type::cached) && items_of(value)[0].is(Type::function))) {
        return {.shape = {.form = Form::function, .site = site_of_(value)}};
    }
    if (value.is_word() || value.is(Type::end)) {
        const Form number = value.is(Type::boolean) ? Form::boolean : Form::integer;
        return Term::of(value.is(Type::end) ? Form::end : number, CWord{.value = value.word()});
    }
    const Image image = image_of(value, 0);
    if (image.shape.is(Form::unbound)) {
        flow_.refuse(
            value.is(Type::tuple_class) ? tr_later("a named tuple")
            : met_large_
                ? flow_.too_large()
                : tr_later("a constant with a float, a function or a mixture of types in it"));
    }
    if (value.is(Type::big)) {
        const Row& halves = row_at(image.word);
        return Term::of(Form::integer, flow_.let("WIDE({}, {})", CWord{.value = halves.items[0]},
                                                 CWord{.value = halves.items[1]}));
    }
    const auto [entry, is_new] = numbers_.try_emplace(value.object(), pool_.words.size());
    if (is_new) {
        pool_.words.push_back(image.word);
    }
    const CWord row = flow_.let("constants[{}]", entry->second);
    if (flow_.is_tuned()) {
        flow_.known.images[row] = &row_at(image.word);
    }
    return flow_.load(row, image.shape);
}

Constants::Image Constants::image_of(const Value& value, int depth) {
    if (value.is(Type::none)) {
        flow_.note_nil();
        return {{.form = Form::none}, nil};
    }
    if (!value.is_object()) {
        if (value.is_word()) {
            return image_of_number(value.word(),
                                   value.is(Type::boolean) ? Form::boolean : Form::integer);
        }
        return value.is(Type::end) ? Image{{.form = Form::end}, value.word()} : Image();
    }
    if (!images_.contains(value.object())) {
        held_.push_back(value);
        images_[value.object()] = {};  // for a list within itself
        images_[value.object()] = depth < deepest_constant ? build(value, depth + 1) : Image();
    }
    return images_[value.object()];
}

Constants::Image Constants::image_of_number(const Integer& number, Form form) {
    if (flow_.is_wide() ? number.bit_length() >= 128
                        : !number.is_small() || number.small() == nil) {
        met_large_ = true;
        return {};
    }
    return {{.form = form},
            flow_.is_wide() ? keep(halves_of(number.to_int128()), 0) : number.small()};
}

std::int64_t Constants::keep(std::span<const std::int64_t> words, std::int64_t rows) {
    std::pmr::polymorphic_allocator<> allocator(&pool_.memory);
    auto* const items = allocator.allocate_object<std::int64_t>(words.size() + 1);
    std::ranges::copy(words, items);
    return word_of(
        allocator.new_object<Row>(Row{.items = items, .size = std::ssize(words), .rows = rows}));
}

Constants::Image Constants::build(const Value& value, int depth) {
    std::vector<Image> items;
    switch (value.type()) {
        case Type::big: return image_of_number(integer_of(value));
        case Type::text:
            for (const char32_t letter : text_of(value)) {
                items.push_back({{.form = Form::letter}, letter});
            }
            return row_of(Form::text, items);
        case Type::tuple:
            return tuple_class_of(value) == nullptr ? row_of(Form::tuple, value, depth) : Image();
        case Type::list: return row_of(Form::list, value, depth);
        case Type::set: return row_of(Form::set, elements_in_order(value), depth);
        case Type::frozenset: return row_of(Form::frozenset, elements_in_order(value), depth);
        case Type::range: {
            const Range& range = value.as<Range>();
            for (const Integer& bound :
                 {range.start, range.start + range.step * range.length, range.step}) {
                items.push_back(bound.is_small() ? image_of_number(bound) : Image());
            }
            return row_of(Form::range, items);
        }
        default:
            return value.is_dict() && !value.is(Type::ordered_dict) ? dict_of(value, depth)
                                                                    : Image();
    }
}

Constants::Image Constants::row_of(Form form, const Value& sequence, int depth) {
    std::vector<Image> items;
    for (const Value& item : items_of(sequence)) {
        sequence.object()->heap().budget().tick();
        items.push_back(image_of(item, depth));
    }
    return row_of(form, items);
}

Constants::Image Constants::row_of(Form form, std::span<const Image> items) {
    Shape shape{.form = form};
    Shape common;
    for (std::size_t i = 0; form < Form::record && i < items.size() && common.is_storable(); ++i) {
        common = flow_.shapes.join(common, items[i].shape);
    }
    std::int64_t rows = flow_.is_address(common) ? -1 : 0;
    const bool is_mixed = !common.is_storable() || common.present().is(Form::number);
    if (form >= Form::record ||
        (form == Form::tuple && is_mixed && items.size() <= longest_record)) {
        shape.form = std::max(form, Form::record);
        for (const Image& item : items) {
            shape.items.push_back(item.shape);
        }
        rows = flow_.rows_of(shape);
    } else if (!common.is_storable() || (shape.is_set() && !flow_.shapes.compare_in_memory(
                                                               common, common, Shapes::Use::key))) {
        return {};
    } else if (shape.is_mutable()) {
        shape.site = --cells_;
        flow_.shapes.widen(shape, common);
        flow_.shapes.make_constant(shape);
    } else if (form != Form::text) {
        shape.items = {common};
    }
    if (!shape.is_storable() || shape.weight() > 4 * longest_record) {
        return {};
    }
    if (shape.is_row()) {
        shape = with_length(flow_, shape, std::ssize(items));
    }
    return {shape, keep(mapped(items, &Image::word), rows)};
}

Constants::Image Constants::dict_of(const Value& dict, int depth) {
    const Table& table = dict.as<Table>();
    std::vector<Image> keys;
    std::vector<Image> values;
    for (const Table::Entry& entry : table.own_entries()) {
        if (!entry.key.is(Type::unbound)) {
            keys.push_back(image_of(entry.key, depth));
            values.push_back(image_of(entry.value, depth));
        }
    }
    const Image index = row_of(Form::set, keys);
    if (index.shape.is(Form::unbound) ||
        table.factory.is_between(Type::cached, Type::tuple_class)) {
        return {};
    }
    const Row& sorted = row_at(index.word);
    std::vector<Image> places;
    places.reserve(keys.size());
    for (std::int64_t i = 0; i < sorted.size; ++i) {
        places.push_back({{.form = Form::integer}, i});
    }
    std::ranges::sort(places, [&](const Image& a, const Image& b) {
        return order_of(sorted.items[a.word], sorted.items[b.word], sorted.rows != 0,
                        table.heap().budget()) < 0;
    });
    std::ranges::transform(places, sorted.items, [&](const Image& place) {
        return keys[static_cast<std::size_t>(place.word)].word;
    });
    std::ranges::transform(places, places.begin(),
                           [&](const Image& place) { return image_of_number(place.word); });
    Image image =
        row_of(Form::dict, std::array{row_of(Form::list, keys), row_of(Form::list, values), index,
                                      row_of(Form::list, places)});
    if (table.factory.is(Type::builtin) || table.factory.is(Type::function)) {
        image.shape.site = site_of_(table.factory);
    } else if (dict.is(Type::counter)) {
        image.shape.site = missing::zero;
    }
    return image;
}

}  // namespace bouton::rules
