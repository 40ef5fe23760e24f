// A file that holds the values of a nim-sequence, so that a long run can be taken up again.
//
// Format version 1. Numbers are little-endian.
//
//     bytes   8          4        4      8      8       length   count * width   8
//             BOUTONCP   version  width  count  length  rules    values          XXH3-64 of the
//             rest
//
// `rules` is text that names the game exactly. Invariant: the file is always whole, and never loses
// values, however many runs share it.
#pragma once

#include <string>

#include "bouton/heaps/value_array.hpp"

namespace bouton {

class Checkpoint {
public:
    Checkpoint(std::string path, std::string rules)
        : path_(std::move(path)), rules_(std::move(rules)) {}

    /// Fills an empty array. Returns false if there is no such file. Throws InputError if the file
    /// is damaged, another game's or no checkpoint, and then the array must not be used.
    bool load(ValueArray& values) const;

    /// It does nothing if another run has saved as many values. Throws InputError.
    void save(const ValueArray& values) const;

private:
    std::string path_;
    std::string rules_;
};

}  // namespace bouton
