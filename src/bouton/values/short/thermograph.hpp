// Thermographs: the stops of a game when every move is taxed by t, for t from -1 up.
#pragma once

#include <array>
#include <vector>

#include "bouton/values/short/forms.hpp"

namespace bouton {

/// A corner of a wall, and the slope from there to the next corner, or for ever.
struct Corner {
    Dyadic temperature;
    Dyadic value;
    int slope = 0;
};

/// The first corner is at -1, and no two neighbours have one slope.
using Wall = std::vector<Corner>;

struct Thermograph {
    std::array<Wall, 2> walls;  ///< Left's and Right's. Both end in the mast.
    /// Where they meet: -1 for an integer, and -1/2^k for a number with that denominator.
    Dyadic temperature;
    Dyadic mean;
};

FormMap<Thermograph> thermographs(Forms& forms);

}  // namespace bouton
