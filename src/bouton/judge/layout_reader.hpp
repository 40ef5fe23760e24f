// Reads a contest's input by its layout, as a stream.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "bouton/judge/layout.hpp"
#include "bouton/judge/token_reader.hpp"

namespace bouton {

/// Receives the tokens as they are read, and a list of rows as a flat one. `item` is an index into
/// Layout::items.
class TestSink : public Pinned {
public:
    virtual ~TestSink() = default;

    /// Numbers below 2^63.
    virtual void take(std::size_t item, std::span<const std::uint64_t> numbers) = 0;
    virtual void take(std::size_t item, const Integer& number) = 0;
    virtual void take_word(std::size_t item, std::string_view word) = 0;
    virtual void end_test() = 0;
};

/// Reads all of the input. Throws InputError, naming `source`, the line, the token and what was
/// expected. It allocates nothing on the word of a declared count.
void read_tests(const Layout& layout, std::string_view source, TokenReader& reader, TestSink& sink,
                Budget& budget);

}  // namespace bouton
