#include "bouton/text/diagram_plot.hpp"

#include <fmt/core.h>

#include "bouton/text/plot.hpp"

namespace bouton {

namespace {

constexpr std::size_t cell_side = 32;
constexpr std::size_t margin = 24;

std::string centred(std::size_t x, std::size_t y, std::string_view colour, std::string_view text) {
    return fmt::format(R"(<text x="{}" y="{}" fill="{}">{}</text>)", x, y + 4, colour,
                       xml_text(text));
}

std::string cell_svg(Diagram::Cell cell, std::string_view label, std::size_t x, std::size_t y) {
    using Cell = Diagram::Cell;
    std::string svg = fmt::format(
        R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#8a8578"/>)",
        x - cell_side / 2, y - cell_side / 2, cell_side,
        cell == Cell::out_of_play ? "#55524b" : "#f3e9d2");
    if (cell == Cell::empty || cell == Cell::out_of_play) {
        return svg;
    }
    const std::string_view piece = cell == Cell::right ? "#ffffff" : "#e69f00";
    svg += fmt::format(R"(<circle cx="{}" cy="{}" r="12" fill="{}" stroke="#222"/>)", x, y,
                       cell == Cell::left ? "#1b2a41" : piece);
    return svg + centred(x, y, cell == Cell::left ? "#fff" : "#222", label);
}

}  // namespace

std::string write_svg(const Diagram& diagram) {
    const std::size_t width = margin + cell_side * diagram.columns + 8;
    const std::size_t height = margin + cell_side * diagram.rows + 8;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="12" text-anchor="middle" role="img">)"
        R"(<title>{2}</title><rect width="100%" height="100%" fill="#fff"/>)",
        width, height, xml_text(diagram.text));
    for (std::size_t cell = 0; cell < diagram.cells.size(); ++cell) {
        const std::size_t x = margin + cell_side * (cell % diagram.columns) + cell_side / 2;
        const std::size_t y = margin + cell_side * (cell / diagram.columns) + cell_side / 2;
        const std::string_view name = diagram.names[cell];
        const std::size_t digits = name.find_first_of("0123456789");
        if (cell < diagram.columns) {
            svg += centred(x, margin / 2, "#555", digits == 0 ? name : name.substr(0, digits));
        }
        if (cell % diagram.columns == 0 && digits != 0) {
            svg += centred(margin / 2, y, "#555", name.substr(digits));
        }
        svg += cell_svg(diagram.cells[cell], diagram.labels[cell], x, y) + "\n";
    }
    return svg + "</svg>\n";
}

}  // namespace bouton
