// The host's side of native code: its arena, its services, and the passage of positions and moves.
#pragma once

#include <optional>
#include <vector>

#include "bouton/platform/pages.hpp"
#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/positions/codec.hpp"

namespace bouton::rules {

class Runtime : public Context {
public:
    Runtime(Codec& codec, Budget& budget);

    /// Runs an entry on a position, and returns its status. It is re-entrant. Empty if the position
    /// does not fit the schema.
    std::optional<int> run(Entry entry, Position position, Moves& out);

private:
    struct Outlet;
    struct Services;

    std::int64_t* take(std::int64_t words);
    Row& make_row(std::int64_t size, std::int64_t rows);
    std::int64_t rebuild(const Schema& schema, const std::int64_t*& flat);
    void flatten(const Schema& schema, std::int64_t word);

    Codec& codec_;
    Budget& budget_;
    std::vector<Pages> chunks_;  // of the arena, each larger than the last
    std::vector<std::int64_t> flat_;
};

/// The `rows` of a Row that holds a record or a sequence of this schema.
std::int64_t rows_of(const Schema& schema);

/// Compares two items of rows, as Python does. Sets compare as their rising sequences.
int order_of(std::int64_t a, std::int64_t b, bool are_rows, Budget& budget);

}  // namespace bouton::rules
