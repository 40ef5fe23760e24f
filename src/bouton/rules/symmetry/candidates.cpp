#include "bouton/rules/symmetry/candidates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bouton/base/mapped.hpp"

namespace bouton::rules {

namespace {

using Kind = Literal::Kind;

constexpr std::size_t longest_side = 20;

/// What one field has held.
struct Shape {
    enum class Is : std::uint8_t { other, number, row, grid, cells };

    Is is = Is::other;
    bool is_text = false;   // a row, or each row of a grid, is a string
    bool has_none = false;  // which cannot be compared
    Integer bits;           // all that a number has had
    std::size_t size = 0;   // the bits of a number, or the length of a row if that is fixed
    std::array<Integer, 2> least{longest_side, longest_side};  // of the cells of a set
    std::array<Integer, 2> most{};
};

bool is_row(const Literal& value) { return value.kind == Kind::tuple || value.kind == Kind::text; }
bool is_natural(const Literal& value) { return value.kind == Kind::integer && value.number >= 0; }
bool is_cell(const Literal& value) {
    return value.items.size() == 2 && std::ranges::all_of(value.items, is_natural);
}
bool holds_none(const Literal& value) {
    return value.kind == Kind::none || std::ranges::any_of(value.items, holds_none);
}
std::size_t length_of(const Literal& row) { return row.text.size() + row.items.size(); }

Shape shape_of(const std::vector<const Literal*>& values) {
    const auto all = [&](const auto& holds) {
        return std::ranges::all_of(values, [&](const Literal* value) { return holds(*value); });
    };
    const Literal& first = *values[0];
    Shape shape{.has_none = !all(std::not_fn(holds_none))};
    if (all(is_natural)) {
        shape.is = Shape::Is::number;
        std::ranges::for_each(
            values, [&](const Literal* value) { shape.bits = shape.bits | value->number; });
        shape.size = shape.bits.bit_length();
    } else if (all([](const Literal& value) {
                   return value.kind == Kind::frozenset &&
                          std::ranges::all_of(value.items, is_cell);
               })) {
        shape.is = Shape::Is::cells;
        for (const Literal* value : values) {
            for (std::size_t i = 0; i < 2 * value->items.size(); ++i) {
                const Integer& place = value->items[i / 2].items[i % 2].number;
                shape.least[i % 2] = std::min(shape.least[i % 2], place);
                shape.most[i % 2] = std::max(shape.most[i % 2], place);
            }
        }
    } else if (all([&](const Literal& value) {
                   return is_row(value) && value.kind == first.kind;
               })) {
        const bool is_grid = !first.items.empty() && all([](const Literal& value) {
            return std::ranges::all_of(value.items, is_row);
        });
        shape.is = is_grid ? Shape::Is::grid : Shape::Is::row;
        shape.is_text = (is_grid ? first.items[0] : first).kind == Kind::text;
        shape.size = all([&](const Literal& value) { return length_of(value) == length_of(first); })
                         ? length_of(first)
                         : 0;
    }
    return shape;
}

/// What the functions that turn a board return. A board that is not square has no transpose.
struct Turns {
    std::string flip_rows;
    std::string flip_columns;
    std::string transpose;
    std::string check{};  // a condition on the board, if they need one
};

/// The subgroups of the symmetries of a square, by the letters of flip_Rows, flip_Columns and
/// Transpose.
const std::vector<std::vector<std::string_view>> groups{{"R", "C", "RC", "T", "RT", "CT", "RCT"},
                                                        {"R", "C", "RC"},
                                                        {"RC", "T", "RCT"},
                                                        {"RC", "RT", "CT"},
                                                        {"R"},
                                                        {"C"},
                                                        {"RC"},
                                                        {"T"},
                                                        {"RCT"}};

class Writer {
public:
    Writer(const std::vector<std::string>& fields, std::span<const Literal> positions,
           std::string_view suffix)
        : fields_(fields), suffix_(suffix) {
        for (std::size_t i = 0; i < fields.size(); ++i) {
            shapes_.push_back(shape_of(mapped(positions, [&](const Literal& position) {
                return fields.size() == 1 ? &position : &position.items[i];
            })));
        }
    }

    std::vector<Candidates> all() {
        for (const Shape::Is is :
             {Shape::Is::number, Shape::Is::row, Shape::Is::grid, Shape::Is::cells}) {
            if (const Shape board = choose_boards(is); board.is == Shape::Is::number) {
                add_bitboards(board);
            } else if (board.is == Shape::Is::row) {
                add_rows(board);
            } else if (board.is == Shape::Is::grid) {
                add({"board[::-1]", "tuple(row[::-1] for row in board)",
                     board.is_text ? R"(tuple("".join(row) for row in zip(*board)))"
                                   : "tuple(zip(*board))"});
            } else if (board.is == Shape::Is::cells) {
                add({fmt::format("frozenset(({} - r, c) for r, c in board)",
                                 (board.least[0] + board.most[0]).to_string()),
                     fmt::format("frozenset((r, {} - c) for r, c in board)",
                                 (board.least[1] + board.most[1]).to_string()),
                     "frozenset((c, r) for r, c in board)"});
            }
        }
        if (fields_.size() > 1) {
            found_.push_back({canonical(fmt::format("tuple(sorted({}))", position_with("{}")))});
        }
        return std::move(found_);
    }

private:
    /// The largest fields of that kind turn together. The others, such as a counter, stay as they
    /// are.
    Shape choose_boards(Shape::Is is) {
        Shape whole;
        for (const Shape& shape : shapes_) {
            whole = shape.is == is && (whole.is != is || shape.size > whole.size) ? shape : whole;
        }
        is_board_ = mapped(shapes_, [&](const Shape& shape) {
            return shape.is == is && (is == Shape::Is::number ? 2 * shape.size > whole.size
                                                              : shape.size == whole.size);
        });
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            whole.bits = is_board_[i] ? whole.bits | shapes_[i].bits : whole.bits;
            for (std::size_t axis = 0; is_board_[i] && axis < 2; ++axis) {
                whole.least[axis] = std::min(whole.least[axis], shapes_[i].least[axis]);
                whole.most[axis] = std::max(whole.most[axis], shapes_[i].most[axis]);
            }
        }
        return whole;
    }

    /// A row may have spare bits after it, and the board some before it.
    void add_bitboards(const Shape& board) {
        if (board.size < 4 || board.size > longest_side * longest_side) {
            return;
        }
        const std::size_t first = (board.bits & -board.bits).bit_length() - 1;
        const std::size_t span = board.size - first;
        for (std::size_t step = 2; step <= span;
             step = step < longest_side || step == span ? step + 1 : span) {
            const std::size_t rows = (span + step - 1) / step;
            std::size_t columns = 0;
            for (std::size_t bit = 0; bit < span; ++bit) {
                columns = ((board.bits >> (first + bit)) & 1) != 0
                              ? std::max(columns, bit % step + 1)
                              : columns;
            }
            const std::string start = first == 0 ? "" : fmt::format(" + {}", first);
            Integer column;
            for (std::size_t row = 0; row < rows; ++row) {
                column = column | Integer(1) << (row * step + first);
            }
            add({fmt::format(
                     "sum((board >> r * {0}{1} & {2}) << ({3} - r) * {0}{1} for r in range({4}))",
                     step, start, ((Integer(1) << columns) - 1).to_string(), rows - 1, rows),
                 fmt::format("sum((board >> c & {}) << {} - c for c in range({}))",
                             column.to_string(), columns - 1, columns),
                 rows != columns ? ""
                                 : fmt::format("sum((board >> r * {0} + c{1} & 1) << c * {0} + "
                                               "r{1} for r in range({2}) for c in range({2}))",
                                               step, start, rows),
                 fmt::format("board < 1 << {}", first + (rows - 1) * step + columns)});
        }
    }

    void add_rows(const Shape& board) {
        const std::string_view gather = board.is_text ? R"("".join)" : "tuple";
        const auto ring = [&](std::string_view each) {
            const std::string& name = fields_[static_cast<std::size_t>(
                std::ranges::find(is_board_, true) - is_board_.begin())];
            return canonical(
                fmt::format("min([{} for i in range(len({}) or 1){}]{})", position_with(each), name,
                            each.ends_with("[::way]") ? " for way in (1, -1)" : "", key()));
        };
        found_.push_back({canonical(position_with(fmt::format("{}(sorted({{}}))", gather))),
                          ring("({0}[i:] + {0}[:i])[::way]"), ring("{0}[i:] + {0}[:i]"),
                          canonical(fmt::format("min({}, {}{})", position_with("{}"),
                                                position_with("{}[::-1]"), key()))});
        for (std::size_t columns = 2; 2 * columns <= board.size; ++columns) {
            const std::size_t rows = board.size / columns;
            const auto turn = [&](const std::string& index) {
                return fmt::format("{}(board[{}] for r in range({}) for c in range({}))", gather,
                                   index, rows, columns);
            };
            if (rows * columns == board.size) {
                add({turn(fmt::format("({} - r) * {} + c", rows - 1, columns)),
                     turn(fmt::format("r * {} + {} - c", columns, columns - 1)),
                     rows == columns ? turn(fmt::format("c * {} + r", columns)) : "",
                     fmt::format("len(board) == {}", board.size)});
            }
        }
    }

    void add(const Turns& turns) {
        Candidates& candidates = found_.emplace_back();
        for (const std::vector<std::string_view>& group : groups) {
            std::string text;
            std::vector<std::string> images(group.size(), "{}");
            bool is_possible = true;
            for (const auto& [letter, name, body] : {std::tuple('T', "transpose", &turns.transpose),
                                                     {'C', "flip_columns", &turns.flip_columns},
                                                     {'R', "flip_rows", &turns.flip_rows}}) {
                bool is_used = false;
                for (std::size_t i = 0; i < group.size(); ++i) {
                    if (group[i].find(letter) != std::string_view::npos) {
                        images[i] = fmt::format("{}{}({})", name, suffix_, images[i]);
                        is_used = true;
                    }
                }
                if (is_used) {
                    is_possible = is_possible && !body->empty();
                    text += fmt::format(
                        "def {}{}(board):\n{}    return {}\n\n\n", name, suffix_,
                        turns.check.empty() ? "" : fmt::format("    assert {}\n", turns.check),
                        *body);
                }
            }
            std::string all = position_with("{}");
            for (const std::string& image : images) {
                all += ",\n               " + position_with(image);
            }
            if (is_possible) {
                candidates.push_back(text + canonical(fmt::format("min({}{})", all, key())));
            }
        }
    }

    /// The position, with each board put into `pattern`.
    std::string position_with(std::string_view pattern) const {
        std::vector<std::string> fields = fields_;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            fields[i] = is_board_[i] ? fmt::format(fmt::runtime(pattern), fields[i]) : fields[i];
        }
        return fields.size() == 1 ? fields[0] : fmt::format("({})", fmt::join(fields, ", "));
    }

    /// Sets have no total order, and None has none at all.
    std::string key() const {
        if (std::ranges::any_of(shapes_, &Shape::has_none)) {
            return ", key=str";
        }
        std::vector<std::string> sets;
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            if (shapes_[i].is == Shape::Is::cells) {
                sets.push_back(fmt::format("sorted(p[{}])", i));
            }
        }
        if (sets.empty()) {
            return "";
        }
        return fields_.size() == 1 ? ", key=sorted"
                                   : fmt::format(", key=lambda p: ({}, p)", fmt::join(sets, ", "));
    }

    std::string canonical(std::string_view result) const {
        return fmt::format("def canonical({}):\n    return {}", fmt::join(fields_, ", "), result);
    }

    const std::vector<std::string>& fields_;
    std::string_view suffix_;
    std::vector<Shape> shapes_;
    std::vector<bool> is_board_;
    std::vector<Candidates> found_;
};

}  // namespace

std::vector<Candidates> candidates_for(const std::vector<std::string>& fields,
                                       std::span<const Literal> positions,
                                       std::string_view suffix) {
    return Writer(fields, positions, suffix).all();
}

}  // namespace bouton::rules
