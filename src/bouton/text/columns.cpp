#include "bouton/text/columns.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"

namespace bouton {

std::vector<std::string> in_columns(const std::vector<Row>& rows, std::string_view alignment) {
    std::vector<std::size_t> widths(alignment.size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], display_width(row[column]));
        }
    }
    std::vector<std::string> lines;
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string gap(widths[column] - display_width(row[column]), ' ');
            line += "  " + (alignment[column] == 'l' ? row[column] + gap : gap + row[column]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace bouton
