// The seeds of a table: its rows and columns, each as a list of its own, and its cells.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "bouton/patterns/guess/grammar/seeds.hpp"

namespace bouton::guessing {

namespace {

using Grid = std::vector<Column>;

constexpr int dearest_fact_of_a_row = 3;

/// A table as it lies, or with its rows and columns exchanged.
struct View {
    std::string text;
    std::string length;
    int cost = 1;
    bool has_letters = false;
    bool has_strings = false;
    std::vector<Grid> grids;  // on each row of the data

    Kin kin() const { return Kin::of_place("grid", text); }
};

/// A loop with a turn for each row of the table.
Loop loop_of_rows(const View& view, const std::string& target, const Vocabulary& words) {
    return {.target = target,
            .iterable = view.text,
            .index = words.i,
            .length = view.length,
            .kin = view.kin(),
            .turns = Ragged::made(view.grids.size(), [&](std::size_t row, Column& out) {
                out.resize(out.size() + view.grids[row].size());
            })};
}

/// What a row gives as a list, sorted or not, is a leaf.
Loop each_row(const View& view, const Vocabulary& words) {
    Loop loop = loop_of_rows(view, words.row, words);
    List row{.phrase = Phrase{.text = words.row},
             .kin = Kin::of("row"),
             .has_letters = view.has_letters,
             .is_string = view.has_strings};
    for (const Grid& grid : view.grids) {
        for (const Column& cells : grid) {
            row.values.items.insert(row.values.items.end(), cells.begin(), cells.end());
            row.values.end_row();
        }
    }
    Vocabulary within = words;
    within.numbers.clear();
    within.i = words.j;
    std::vector<List> lists = changes_of(row, 1, within);
    lists.insert(lists.begin(), row);
    for (int cost = 1; cost <= dearest_fact_of_a_row && row.values.rows() > 0; ++cost) {
        for (const List& list : lists) {
            for (Atom& fact : facts_of(list, cost - list.phrase.cost, within)) {
                fact.uses = uses_item;
                loop.leaves.push_back(std::move(fact));
            }
        }
    }
    loop.add_surroundings(words);
    loop.own = static_cast<std::size_t>(
        std::ranges::count_if(std::span(loop.leaves).first(loop.own),
                              [](const Atom& leaf) { return leaf.phrase.cost == 1; }));
    return loop;
}

/// For rows that all have the same two or three numbers.
Loop each_record(const View& view, std::size_t width, const Vocabulary& words) {
    const std::vector<std::string> all{words.x, words.y, words.k};
    const auto names = std::span(all).first(width);
    Loop loop = loop_of_rows(view, fmt::format("{}", fmt::join(names, ", ")), words);
    for (std::size_t place = 0; place < width; ++place) {
        loop.add(1, {names[place]}, Kin::of_place("item", names[place]),
                 [&](std::size_t row, std::size_t turn) { return view.grids[row][turn][place]; });
    }
    loop.add_surroundings(words);
    return loop;
}

Loop each_cell(const View& view, const Vocabulary& words) {
    const std::string& cell = view.has_letters ? words.c : words.x;
    Loop loop{.target = words.i + ", " + words.row,
              .iterable = "enumerate(" + view.text + ")",
              .inner = fmt::format(" for {}, {} in enumerate({})", words.j, cell, words.row),
              .kin = view.kin().with(Kin::of("cells"))};
    Column downs;
    Column acrosses;
    loop.turns = Ragged::made(view.grids.size(), [&](std::size_t row, Column& out) {
        for (std::size_t i = 0; i < view.grids[row].size(); ++i) {
            for (std::size_t j = 0; j < view.grids[row][i].size(); ++j) {
                out.push_back(view.grids[row][i][j]);
                downs.push_back(static_cast<Number>(i));
                acrosses.push_back(static_cast<Number>(j));
            }
        }
    });
    add_variable(loop, cell, loop.turns.items, view.has_letters, words);
    add_variable(loop, words.i, downs, false, words);
    add_variable(loop, words.j, acrosses, false, words);
    loop.add_surroundings(words);
    const auto add_place = [&](const std::string& text, auto number) {
        loop.add(2, {text, Binding::sum}, Kin::of(text), [&](std::size_t row, std::size_t turn) {
            const Grid& grid = view.grids[row];
            const Number i = loop.turns.of(downs, row)[turn];
            return number(i, loop.turns.of(acrosses, row)[turn], std::ssize(grid),
                          std::ssize(grid[static_cast<std::size_t>(i)]));
        });
    };
    add_place(words.i + " + " + words.j, [](Number i, Number j, auto, auto) { return i + j; });
    add_place(
        fmt::format("{} - 1 - {} + len({}) - 1 - {}", view.length, words.i, words.row, words.j),
        [](Number i, Number j, auto height, auto width) { return height + width - 2 - i - j; });
    return loop;
}

void add_lists(const View& view, const Vocabulary& words, Seeds& seeds) {
    const auto add = [&](int cost, std::string_view pattern, std::string_view family, auto fill) {
        const std::string text =
            fmt::format(fmt::runtime(pattern), view.text, words.row, words.x, words.i);
        seeds.lists.push_back({.phrase = Phrase{.text = text, .cost = cost},
                               .kin = Kin::of_place(family, text),
                               .values = Ragged::made(view.grids.size(),
                                                      [&](std::size_t row, Column& out) {
                                                          fill(view.grids[row], out);
                                                      }),
                               .has_letters = view.has_letters,
                               .is_mapped = text[0] == '['});
    };
    const auto each = [](auto place) {
        return [=](const Grid& grid, Column& out) {
            for (std::size_t i = 0; i < grid.size(); ++i) {
                place(grid[i], i, out);
            }
        };
    };
    const auto whole = [](const Column& cells, std::size_t /*i*/, Column& out) {
        out.insert(out.end(), cells.begin(), cells.end());
    };
    add(2, "[{2} for {1} in {0} for {2} in {1}]", "cells", each(whole));
    if (std::ranges::any_of(view.grids, [](const Grid& grid) {
            return grid.empty() || std::ranges::any_of(grid, &Column::empty);
        })) {
        return;
    }
    add(2, "{0}[0]", "side", [&](const Grid& grid, Column& out) { whole(grid.front(), 0, out); });
    add(2, "{0}[-1]", "side", [&](const Grid& grid, Column& out) { whole(grid.back(), 0, out); });
    add(3, "[{1}[{3}] for {3}, {1} in enumerate({0}) if {3} < len({1})]", "diagonal",
        each([](const Column& cells, std::size_t i, Column& out) {
            if (i < cells.size()) {
                out.push_back(cells[i]);
            }
        }));
}

View transposed(const View& view) {
    View other{.text = "zip(*" + view.text + ")",
               .length = "len(" + view.text + "[0])",
               .cost = 2,
               .has_letters = view.has_letters};
    for (const Grid& grid : view.grids) {
        Grid& columns = other.grids.emplace_back(grid.empty() ? 0 : grid[0].size());
        for (const Column& cells : grid) {
            columns.resize(std::min(columns.size(), cells.size()));
            for (std::size_t j = 0; j < columns.size(); ++j) {
                columns[j].push_back(cells[j]);
            }
        }
    }
    return other;
}

}  // namespace

void add_grid_seeds(const Data& data, std::size_t table, const Vocabulary& words, Seeds& seeds) {
    const auto view = std::make_shared<View>();
    view->text = data.names[table];
    view->length = "len(" + view->text + ")";
    std::size_t narrowest = ~std::size_t{0};
    std::size_t widest = 0;
    Atom height{.phrase = Phrase{.text = view->length, .cost = 2},
                .kins = {Kin::of_place("side", "down")}};
    Atom width{.phrase = Phrase{.text = "len(" + view->text + "[0])", .cost = 2},
               .kins = {Kin::of_place("side", "across")}};
    for (const Observation* const row : data.rows) {
        Grid& grid = view->grids.emplace_back();
        for (const Literal& line : row->values[table].items) {
            add_items(line, grid.emplace_back());
            view->has_letters = view->has_strings = line.kind == Literal::Kind::text;
            narrowest = std::min(narrowest, grid.back().size());
            widest = std::max(widest, grid.back().size());
        }
        height.values.push_back(static_cast<Number>(grid.size()));
        width.values.push_back(grid.empty() ? missing : static_cast<Number>(grid[0].size()));
    }
    seeds.atoms.push_back(std::move(height));
    seeds.atoms.push_back(std::move(width));
    // A graph's seeds come first, and it is less likely to be read as a grid.
    const bool is_graph = !seeds.loops.empty();
    if (narrowest == widest && (widest == 2 || widest == 3) && !view->has_letters) {
        seeds.loops.push_back(
            {is_graph ? 3 : 1, [=, &words] { return each_record(*view, widest, words); }, true});
        if (is_graph) {
            return;
        }
    }
    const auto other = std::make_shared<View>(transposed(*view));
    for (const auto& either : {view, other}) {
        seeds.loops.push_back(
            {either->cost, [=, &words] { return each_row(*either, words); }, true});
    }
    seeds.loops.push_back({2, [=, &words] { return each_cell(*view, words); }});
    add_lists(*view, words, seeds);
}

}  // namespace bouton::guessing
