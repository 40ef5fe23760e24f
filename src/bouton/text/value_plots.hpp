// Draws a thermograph or a game tree as SVG.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace bouton {

struct ThermographPlot {
    /// Where it lies, from 0 to 1 upwards and rightwards, and what its coordinates are called.
    struct Point {
        double across = 0;
        double up = 0;
        std::string value;
        std::string temperature;
    };

    std::string title;
    std::array<std::vector<Point>, 2>
        walls;  ///< Left's and Right's, rising. The mast goes on from them.
};

struct TreePlot {
    std::string label;
    std::array<std::vector<TreePlot>, 2> options;  ///< Left's and Right's.
};

std::string write_svg(const ThermographPlot& plot);
std::string write_svg(const TreePlot& tree);

}  // namespace bouton
