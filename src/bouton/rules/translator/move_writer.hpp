// Translates what the rules yield into the words of a Sink: checks it, makes it canonical, and
// packs it.
#pragma once

#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/layout.hpp"
#include "bouton/rules/translator/translation.hpp"

namespace bouton::rules {

class MoveWriter {
public:
    MoveWriter(Flow& flow, Inliner& inliner, Program& program, const Packing& packing);

    void write_move(const Term& option);
    /// A RunConsumer. It takes positions that are made of a few numbers, and sums of two such.
    bool write_run(const Term& first, const Term& last, CWord count, Site done);

    bool wrote_any() const { return wrote_any_; }

private:
    /// The state of the C that packs one position.
    struct Packer {
        CWord key;
        std::string array;  // takes the place of the key, if the box is not small
        CWord index;        // of the next digit
        std::int64_t miss;
    };

    void write_option(const Term& option, std::uint64_t tag, CWord points);
    void write_split(const Term& parts);
    Term representative(const Term& position);
    Shape frozen(const Shape& shape, int depth);
    bool conforms(const Shape& shape, const Schema& schema) const;
    /// If the box is not small and `array` is given, the key may be 0, which stands for the array.
    CWord key_of(const Term& position, const std::string& array = {});
    void pack(const Term& term, const Schema& schema, Packer& packing);
    void pack_digit(CWord word, Packer& packing);

    Flow& flow_;
    Inliner& inliner_;
    Program& program_;
    const Schema& schema_;
    bool strict_;
    std::size_t width_;
    bool is_small_;
    bool marks_;
    Layout layout_;
    std::vector<std::array<CWord, 3>> digits_;  // in variables, if the position is a few numbers
    bool wrote_any_ = false;
};

}  // namespace bouton::rules
