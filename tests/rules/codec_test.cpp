// Whatever box and schema the codec has arrived at, keys and positions correspond one to one.
#include "bouton/rules/positions/codec.hpp"

#include <gtest/gtest.h>

#include <map>

#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "support/random.hpp"

namespace bouton::rules {
namespace {

/// `form` fixes the type, but for a rare stray. `random` gives the contents.
Literal random_position(Random form, Random& random, int depth) {
    using Kind = Literal::Kind;
    const std::uint64_t kind = random.one_in(200) ? random.below(7) : form.below(depth > 0 ? 7 : 3);
    const std::uint64_t bits = std::array<std::uint64_t, 5>{1, 3, 9, 32, 65}[form.below(5)];
    if (kind < 2) {
        return Literal::of(random.of_bits(bits) - (kind == 0 ? 0 : Integer(1) << (bits - 1)));
    }
    if (kind == 2) {
        return random.one_in(50) ? Literal()
                                 : Literal{.kind = Kind::boolean, .number = random.below(2)};
    }
    Literal result{.kind =
                       std::array{Kind::text, Kind::tuple, Kind::tuple, Kind::frozenset}[kind - 3]};
    for (std::uint64_t count = kind == 4 ? 2 : random.below(4); count > 0; --count) {
        if (result.kind == Kind::text) {
            result.text += std::array{"a", "b", "\u7a7a"}[random.below(3)];
        } else {
            result.items.push_back(random_position(kind == 4 ? Random(form.word()) : form, random,
                                                   std::max(depth - 1, 0)));
        }
    }
    return result;
}

TEST(Codec, KeysAndPositionsCorrespond) {
    std::uint64_t refits = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Budget budget;
        Heap heap(budget);
        Codec codec(heap, SchemaRules{.strict = true});
        std::map<std::string, std::vector<Word>> keys;
        std::vector<Word> key;
        for (int i = 0; i < 400; ++i) {
            try {
                i > 0 ? codec.review(key) : void();
            } catch (const Renumbered&) {
                keys.clear();
            }
            const Value position = value_of(heap, random_position(Random(seed), random, 2));
            std::string bytes;
            std::string again;
            append_frozen(bytes, position);
            const Position words = codec.words_of(position);
            key.assign(words.begin(), words.end());
            append_frozen(again, Codec(heap, codec.packing()).value_of(key));
            ASSERT_EQ(again, bytes) << represent(position);
            ASSERT_EQ(keys.try_emplace(bytes, key).first->second, key) << represent(position);
        }
        refits += codec.refits();
    }
    EXPECT_GT(refits, 60);
}

TEST(Box, OneTooLargeForAnArrayIsBitFieldsIfThatTakesNoMoreWords) {
    const Schema board{.kind = Schema::Kind::sequence, .items = {{.kind = Schema::Kind::number}}};
    const auto radix_for = [&](std::int64_t cells) {
        std::vector<std::int64_t> flat(static_cast<std::size_t>(cells) + 1, 2);
        flat[0] = cells;
        Extent extent;
        extent.see(board, flat, true);
        EXPECT_TRUE(extent.box().is_small());
        return extent.box().digits()[1].radix;
    };
    EXPECT_EQ(radix_for(16), 3);
    EXPECT_EQ(radix_for(25), 4);
    EXPECT_EQ(radix_for(36), 3);
}

}  // namespace
}  // namespace bouton::rules
