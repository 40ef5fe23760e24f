// Values over a domain. Later versions may add members to the structs, at their ends.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/api/domain_request.hpp"
#include "bouton/text/domain_table.hpp"

namespace bouton {

struct TableRequest {
    DomainRequest domain{};
    /// Fields of `solve`. By default the Grundy value or the score, or else the outcome.
    std::vector<std::string> fields{};
};

/// Throws InputError, LimitError or Interrupted.
Table table(const TableRequest& request);

std::string to_csv(const Table& table);
/// These two throw InputError for a table of the wrong shape. With `losing`, the b-file lists the
/// losing positions. `wrap` draws a sequence in rows of that width.
std::string to_b_file(const Table& table, bool losing = false);
std::string to_svg(const Table& table, std::uint64_t wrap = 0);

}  // namespace bouton
