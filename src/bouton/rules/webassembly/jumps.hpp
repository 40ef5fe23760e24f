// Code with labels and jumps, and its form in WebAssembly, which has only nested blocks and loops.
//
// A jump forwards leaves a block that ends at its label. A jump backwards repeats a loop that
// starts at its label. A jump into the middle of a loop goes to the loop's start, with a note in a
// local of where to go on. The order of the code stays as it is.
#pragma once

#include <cstddef>
#include <vector>

#include "bouton/rules/webassembly/encoding.hpp"

namespace bouton::rules::wasm {

class Jumps {
public:
    using Label = std::size_t;

    Label new_label() { return labels_++; }

    /// Requires code that leaves the stack as it was.
    void run(const Bytes& bytes) { steps_.push_back({Kind::plain, bytes}); }
    void place(Label label) { steps_.push_back({Kind::label, "", label}); }
    void jump(Label label) { steps_.push_back({Kind::jump, "", label}); }
    void jump_if(const Bytes& test, Label label) { steps_.push_back({Kind::jump, test, label}); }

    /// `note` is a local that is 0 before and after.
    Bytes nested(std::size_t note) &&;

private:
    enum class Kind : std::uint8_t { plain, label, jump };

    struct Step {
        Kind kind;
        Bytes bytes;  ///< Of a jump: its test, if it has one.
        Label label = 0;
    };

    /// The steps from `begin` up to `end`.
    struct Span {
        std::size_t begin;
        std::size_t end;
        Label label;
        bool is_loop;
    };

    std::vector<std::size_t> places() const;
    std::vector<Span> loops() const;
    /// Returns whether there were any.
    bool mend_side_entries(std::size_t note);
    std::vector<Span> blocks_and_loops() const;

    std::vector<Step> steps_;
    Label labels_ = 0;
};

}  // namespace bouton::rules::wasm
