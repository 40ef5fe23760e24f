#include "bouton/rules/translator/move_writer.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

namespace {

using Kind = Schema::Kind;

constexpr int deepest_position = 8;

/// Whether each of its digits comes straight from one word.
bool is_simple(const Schema& schema) {
    return schema.kind != Kind::set && (schema.is_single() || !schema.optional) &&
           std::ranges::all_of(schema.items, is_simple);
}

}  // namespace

MoveWriter::MoveWriter(Flow& flow, Inliner& inliner, Program& program, const Packing& packing)
    : flow_(flow),
      inliner_(inliner),
      program_(program),
      schema_(*packing.schema),
      strict_(packing.rules.strict),
      width_(packing.box.width()),
      is_small_(packing.box.is_small()),
      marks_(program.traits().has_grundy_values() && is_small_),
      layout_(flow, packing) {
    const Schema& schema = schema_;
    const std::span<const Schema> fields =
        schema.kind == Kind::record ? std::span(schema.items) : std::span(&schema, 1);
    for (std::size_t i = 0;
         i < fields.size() && is_small_ && fields.size() <= 4 && !flow.is_wide() &&
         std::ranges::all_of(fields, &Schema::is_plain_number);
         ++i) {
        digits_.push_back(
            {flow.let("digits[{}].least", i), flow.let("digits[{}].radix", i),
             i + 1 == fields.size() ? CWord{.value = 1} : flow.let("digits[{}].stride", i)});
    }
}

void MoveWriter::write_move(const Term& option) { write_option(option, 0, {}); }

void MoveWriter::write_option(const Term& option, std::uint64_t tag, CWord points) {
    flow_.dispatch(option, [&](const Term& one) {
        if (tag == 0 && one.shape.is_between(Form::score, Form::again)) {
            write_option(one.part(1), Tag::of(Tag::points, 1, one.is(Form::again) ? Tag::again : 0),
                         one.word());
            return Term();
        }
        const std::string earns =
            tag != 0 ? fmt::format("*out++ = {}u; *out++ = {}; ", tag, points) : "";
        const std::string array = width_ > 0 && !is_small_ ? flow_.array(width_) : "";
        if (one.is(Form::end)) {
            // A reader may want nothing after a win, so it gets that at once.
            flow_.line("{0}*out++ = {1}u + {2} * {3}; if ({3} > 0 || out >= s->limit) HAND(flush)",
                       earns, Tag::of(Tag::ending, 0, 1),
                       Tag::of(Tag::ending, 0, 1) - Tag::of(Tag::ending, 0), one.word());
        } else if (one.is(Form::split)) {
            write_split(one.part(0));
        } else if (const CWord key = key_of(one, array); !array.empty()) {
            flow_.line(
                "{0}if ({1}) *out++ = {1}; else {{ *out = {2}u; copy(out + 1, {3}, {4}); out += 1 "
                "+ {4}; }} SENT",
                earns, key, Tag::of(Tag::position, width_), array, width_);
        } else if (marks_ && !flow_.is_cold) {
            flow_.line("if (RARE(!({0} = CODE({1})))) PLAIN({1}) else marks[{0}] = stamp;",
                       flow_.variable(), key);
        } else {
            flow_.line("{}PLAIN({})", earns, key);
        }
        wrote_any_ = true;
        return Term();
    });
}

void MoveWriter::write_split(const Term& parts) {
    if (!program_.traits().splits) {
        flow_.fail();
    }
    const std::string keys = flow_.array(longest_move);
    CWord count;
    if (parts.is(Form::record)) {
        for (const Term& part : parts.parts()) {
            flow_.line("{}[{}] = {};", keys, count.value++, key_of(part));
        }
    } else {
        count = flow_.let("0");
        inliner_.for_each(parts, [&](const Term& part) {
            flow_.give_up_if(fmt::format("{} == {}", count, longest_move - 1),
                             tr_later("a split into very many parts"));
            flow_.line("{}[{}++] = {};", keys, count, key_of(part));
        });
        flow_.require_reachable();
    }
    const bool marks = marks_ && !flow_.is_cold;
    if (marks) {
        // A part without a value has a code below the first, and so sets the sign of `any`.
        flow_.line("{{ I sum = 0, any = 0;");
        const auto add = [&](std::string_view index) {
            flow_.line("{{ I value = (I)CODE({}[{}]) - {}; sum ^= value; any |= value; }}", keys,
                       index, Marking::first_value_code);
        };
        for (std::int64_t i = 0; !count.varies && i < count.value; ++i) {
            add(std::to_string(i));
        }
        if (count.varies) {
            flow_.line("for (long i = 0; i < {}; i++)", count);
            add("i");
        }
        flow_.line("if (!RARE(any < 0 || !keys)) marks[sum + {}] = stamp; else",
                   Marking::first_value_code);
    }
    flow_.line("{{ *out = {0}u + {4} * {1}; copy(out + 1, {2}, {1}); out += 1 + {1}; SENT }}{3}",
               Tag::of(Tag::sum, 0), count, keys, marks ? " }" : "",
               Tag::of(Tag::sum, 1) - Tag::of(Tag::sum, 0));
}

/// A key is linear in the digits, and each digit lies between its values at the two ends.
bool MoveWriter::write_run(const Term& first, const Term& last, CWord count, Site done) {
    const auto parts_of = [&](const Term& move) {
        return move.is(Form::split) && move.part(0).is(Form::record) && program_.traits().splits
                   ? move.part(0).parts()
                   : std::vector{move};
    };
    const std::array ends{parts_of(first), parts_of(last)};
    const auto is_plain = [&](const Term& part) {
        return !digits_.empty() && !part.shape.has_rows() &&
               !part.shape.has(Form::none, Form::none) && conforms(part.shape, schema_);
    };
    if (program_.canonical().is(Type::function) || ends[0].empty() || ends[0].size() > 2 ||
        !std::ranges::all_of(ends[0], is_plain)) {
        return false;
    }
    std::vector<CWord> words;
    for (std::size_t part = 0; part < ends[0].size(); ++part) {
        for (const std::vector<Term>& end : ends) {
            words.insert(words.end(), end[part].words.begin(), end[part].words.end());
        }
    }
    const std::string array = flow_.array(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        flow_.line("{}[{}] = {};", array, i, words[i]);
    }
    const CWord packed = flow_.let("run(out, digits, {}, {}, {}, {})", count, ends[0].size(),
                                   ends[0][0].words.size(), array);
    flow_.line("out += {}; if (out - s->first > {}) HAND(flush)", packed, longest_move - 7);
    flow_.jump_if(packed, true, done);
    return true;
}

/// In memory a list is a tuple already, and a set a frozenset.
Shape MoveWriter::frozen(const Shape& shape, int depth) {
    if (depth == deepest_position) {
        flow_.refuse(tr_later("a position that is nested so deeply"));
    }
    if (shape.is(Form::list) || shape.is(Form::set)) {
        return {.form = shape.is_set() ? Form::frozenset : Form::tuple,
                .items = {frozen(flow_.shapes.item_of(shape), depth + 1)},
                .length = flow_.shapes.length_of(shape)};
    }
    Shape result = shape;
    std::ranges::transform(shape.items, result.items.begin(),
                           [&](const Shape& item) { return frozen(item, depth + 1); });
    return result;
}

Term MoveWriter::representative(const Term& position) {
    const auto checked = [&](const Term& given) {
        Term term = narrow_deeply(flow_, narrow(flow_, given));
        term = {.shape = frozen(term.shape, 0), .words = term.words};
        if (!term.shape.is_storable()) {
            flow_.refuse(tr_later("a position with a mixture of types in it"));
        }
        const bool unpacks = schema_.kind == Kind::record && term.shape.is_tuple();
        return unpacks ? Term::of(Form::record, inliner_.unpack(term, schema_.items.size())) : term;
    };
    Term term = checked(position);
    if (!program_.canonical().is(Type::function)) {
        return term;
    }
    const bool has_fields = program_.fields().size() != 1;
    if (has_fields && !term.is(Form::record)) {
        flow_.fail();
    }
    return checked(inliner_.call(inliner_.constant(program_.canonical()),
                                 {.plain = has_fields ? term.parts() : std::vector{term}}));
}

bool MoveWriter::conforms(const Shape& shape, const Schema& schema) const {
    const auto fits_item = [&](const Shape& item) { return conforms(item, schema.items[0]); };
    if (shape.is(Form::never) || shape.is(Form::none)) {
        return true;  // None is found out as the position is packed
    }
    if (shape.is_optional()) {
        return conforms(shape.present(), schema);
    }
    switch (schema.kind) {
        case Kind::nothing: return false;
        case Kind::boolean: return shape.is(Form::boolean);
        case Kind::wide:
        case Kind::number: return shape.is(Form::integer) || (shape.is_number() && !strict_);
        case Kind::letter:
        case Kind::text: return shape.is(Form::text);
        case Kind::sequence: return shape.is_tuple() && std::ranges::all_of(shape.items, fits_item);
        case Kind::set: return shape.is(Form::frozenset) && fits_item(shape.items[0]);
        case Kind::record: break;
    }
    return shape.is(Form::record) &&
           std::ranges::equal(shape.items, schema.items,
                              [&](const Shape& a, const Schema& b) { return conforms(a, b); });
}

CWord MoveWriter::key_of(const Term& position, const std::string& array) {
    return flow_.dispatch_word(position, [&](const Term& one) {
        const Term term = representative(one);
        if (!conforms(term.shape, schema_)) {
            flow_.refuse(tr_later("a position of another type than most"));
        }
        if (layout_.is_fixed() && !flow_.is_cold && (is_small_ || !array.empty())) {
            const std::vector<CWord> words = layout_.pack(term);
            for (std::size_t i = 0; !array.empty() && i < width_; ++i) {
                flow_.line("{}[{}] = {};", array, i, words[i]);
            }
            return array.empty() ? words[0] : CWord();
        }
        Packer packing{.key = flow_.let("0"), .array = array, .miss = flow_.variable().value};
        const bool is_inline = is_simple(schema_) && !flow_.is_wide() && !term.words.empty() &&
                               !flow_.is_cold && (is_small_ || !array.empty());
        if (is_inline) {
            for (std::size_t i = 0; !array.empty() && i < width_; ++i) {
                flow_.line("{}[{}] = 0;", array, i);
            }
            pack(term, schema_, packing);
            flow_.line("if (0) {{ M{}: COLD;", packing.miss);
        }
        flow_.briefly([&] {
            flow_.line("{} = ASK(key, {}, (I)s, 0, 0);", packing.key,
                       flow_.store(Rows(flow_).rebuilt(term)));
        });
        flow_.give_up_if(fmt::format("{} == -1", packing.key),
                         tr_later("a position of another type than most"));
        flow_.line("{}", is_inline ? "}" : "");
        return packing.key;
    });
}

void MoveWriter::pack_digit(CWord word, Packer& packing) {
    const auto member = [&](std::size_t which, std::string_view name) {
        return digits_.empty()
                   ? fmt::format("digits[{}].{}", packing.index, name)
                   : digits_[static_cast<std::size_t>(packing.index.value)][which].text();
    };
    const CWord offset = flow_.let("(U){} - {}", word, member(0, "least"));
    flow_.line("if (RARE((U){} >= (U){})) goto M{};", offset, member(1, "radix"), packing.miss);
    flow_.line("{} += {} * {};",
               packing.array.empty() ? packing.key.text()
                                     : fmt::format("{}[{}]", packing.array, member(3, "word")),
               offset, member(2, "stride"));
    if (packing.index.varies) {
        flow_.line("{}++;", packing.index);
    } else {
        ++packing.index.value;
    }
}

void MoveWriter::pack(const Term& term, const Schema& schema, Packer& packing) {
    if (schema.is_single()) {
        const bool is_plain = schema.is_plain_number() && term.shape.is_number();
        return pack_digit(
            is_plain ? term.word() : flow_.let("{}", digit_text(flow_.store(term), schema)),
            packing);
    }
    if (term.is(Form::none)) {
        return flow_.line("goto M{};", packing.miss);
    }
    if (term.is(Form::choice)) {
        const std::size_t present = term.shape.items[0].is(Form::none) ? 1 : 0;
        flow_.line("if (RARE({} != {})) goto M{};", term.word(), present, packing.miss);
        return pack(term.part(present), schema, packing);
    }
    if (schema.kind != Kind::record) {
        pack_digit(Rows(flow_).length(term), packing);
    }
    if (term.is(Form::record)) {
        for (std::size_t i = 0; i < term.shape.items.size(); ++i) {
            pack(term.part(i), schema.items[schema.kind == Kind::record ? i : 0], packing);
        }
        return;
    }
    if (term.is(Form::tuple) && term.shape.items[0].is(Form::never)) {
        return;
    }
    const std::vector<Piece> pieces = Rows(flow_).pieces_of(term);
    packing.index = packing.index.varies ? packing.index : flow_.let("{}", packing.index);
    for (const Piece& piece : pieces) {
        CWord item = piece.first;
        if (piece.count) {
            const CWord at = flow_.variable();
            flow_.line("{}", flow_.spend("1"));
            flow_.line("for ({0} = 0; {0} < {1}; {0}++) {{", at, *piece.count);
            item = flow_.let("((I *){})[{}]", piece.first, at);
        }
        const Schema& kind = term.is(Form::text) ? schema : schema.items[0];
        if (term.is(Form::text) || kind.is_single()) {
            pack_digit(kind.is_plain_number() ? item : flow_.let("{}", digit_text(item, kind)),
                       packing);
        } else {
            const Shape& shape = term.shape.items[0];
            if (shape.is_optional()) {
                flow_.line("if (RARE({} == NIL)) goto M{};", item, packing.miss);
            }
            pack(flow_.load(item, shape.present()), kind, packing);
        }
        flow_.line("{}", piece.count ? "}" : "");
    }
}

}  // namespace bouton::rules
