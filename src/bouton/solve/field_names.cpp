#include "bouton/api/field_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/solve/fields.hpp"

namespace bouton {

std::vector<std::string> field_names(std::string_view verb) {
    if (verb == "value") {  // each but the first is a function of the calculator
        return {
            "value",       "class",         "left-stop",         "right-stop",   "mean",
            "temperature", "atomic-weight", "birthday",          "left-options", "right-options",
            "incentives",  "reduced",       "uptimal-expansion", "thermograph",  "latex"};
    }
    if (verb == "period") {
        return {"status",  "preperiod",  "period",    "saltus",     "computed",
                "largest", "largest-at", "rare-mask", "rare-heaps", "last-rare"};
    }
    if (verb == "guess") {
        return {"formula", "status", "positions"};
    }
    return verb == "solve" || verb == "table" ? all_fields() : std::vector<std::string>();
}

void require_field_name(std::string_view verb, std::string_view name) {
    const std::vector<std::string> names = field_names(verb);
    if (std::ranges::count(names, folded(name)) == 0) {
        throw InputError(fmt::format("{} has no field {}.{} Its fields are {}.", verb, quote(name),
                                     did_you_mean(name, names), listed(names)));
    }
}

}  // namespace bouton
