// Values over a domain, as plain text. Later versions may add members to the structs, at their
// ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bouton {

struct Table {
    struct Entry {
        std::vector<std::string> at;      ///< For each axis, a Python literal.
        std::vector<std::string> values;  ///< For each field.
        bool losing = false;              ///< For the player to move.
    };

    std::string game;
    std::vector<std::string> axes;  ///< The parameters that vary, and then the fields that do.
    std::vector<std::string> fields;
    std::vector<Entry> entries;
    std::optional<std::uint64_t>
        seed;           ///< If the domain was too large, and this is a sample of it.
    std::string limit;  ///< If the work stopped before the last entry: why.
};

}  // namespace bouton
