// A graph whose vertices are open to Left, to Right or to both, and its text.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace bouton::graphs {

struct MarkedGraph {
    using Name = std::uint64_t;

    static constexpr std::size_t most_vertices = 4096;
    static constexpr unsigned both = 3;
    static constexpr std::array<std::string_view, 4> marks{"", "L", "R", "LR"};

    std::map<Name, unsigned> vertices;      ///< Bit 0 opens one to Left, and bit 1 to Right.
    std::set<std::pair<Name, Name>> edges;  ///< The lower name is first.

    /// graph6; or pairs of numbers; or edges such as 1-2 and vertices such as 3:L, 4:R and 5:LR.
    /// Throws InputError.
    static MarkedGraph parse(std::string_view bytes);
    std::string to_string() const;

    /// Requires two different vertices. A new one is open to both.
    void join(Name a, Name b);
    /// A vertex that is then open to nobody is removed.
    void close(Name vertex, unsigned sides);
};

}  // namespace bouton::graphs
