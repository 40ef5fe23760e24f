// The cases of a domain, one at a time and in bounded memory, for a caller that solves them itself.
#pragma once

#include <memory>
#include <optional>

#include "bouton/api/domain_request.hpp"

namespace bouton {

struct ListedCase {
    std::vector<std::string> at;  ///< For each axis, a Python literal.
    std::vector<std::string> position;
    std::vector<Parameter> parameters;
};

/// It never samples. Beside the usual domains, the position may be the one word boards(3x4), or
/// boards(3x4, LETTERS): every board of that size, up to symmetry.
class CaseList {
public:
    /// Throws InputError, as next() does.
    explicit CaseList(DomainRequest request);
    ~CaseList();

    /// The parameters that vary, and then the fields that do.
    std::vector<std::string> axes() const;
    std::optional<ListedCase> next();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace bouton
