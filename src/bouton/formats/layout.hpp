// The layout of a contest's input, as data, and the one reader that interprets it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/core/integer.hpp"
#include "bouton/formats/token_reader.hpp"

namespace bouton {

struct Layout {
    /// A number, or a list of numbers.
    struct Item {
        std::string name;
        std::string meaning;  ///< For errors: "the number of heaps", or for a list "heap".
        std::string length;   ///< For a list: the name of an earlier number.
        std::uint64_t least = 0;
        std::string target;  ///< Where it goes: "position", a parameter's name, or "" for nowhere.
    };

    /// Whether the input starts with the number of tests. Otherwise there is one.
    bool counts_tests = true;
    std::vector<Item> items;  ///< Of one test.
};

/// Receives the numbers as they are read. `item` is an index into Layout::items.
class TestSink {
public:
    TestSink() = default;
    TestSink(const TestSink&) = delete;
    TestSink& operator=(const TestSink&) = delete;
    virtual ~TestSink() = default;

    /// Numbers below 2^63.
    virtual void take(std::size_t item, std::span<const std::uint64_t> numbers) = 0;
    virtual void take(std::size_t item, const Integer& number) = 0;
    virtual void end_test() = 0;
};

/// Reads all of the input. Throws InputError, naming `source`, the line, the token and what was
/// expected. It allocates nothing on the word of a declared count.
void read_tests(const Layout& layout, std::string_view source, TokenReader& reader, TestSink& sink,
                Budget& budget);

/// "t, and for each test: n, heap[1..n]".
std::string describe(const Layout& layout);

}  // namespace bouton
