#include "bouton/patterns/programs/python_function.hpp"

#include <sstream>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/formula_library.hpp"
#include "bouton/patterns/programs/code_text.hpp"

namespace bouton::programs {

namespace {

/// What hoisted() calls. These win over the functions of formulas.
constexpr std::string_view own_python = R"python(
import sys
from collections import Counter
from collections import defaultdict
from itertools import accumulate
def popcount(n): return bin(n).count("1")
def once(compute):
    found = []
    def value():
        if not found: found.append(compute())
        return found[0]
    return value
def first_places(items): return {x: i for i, x in reversed(list(enumerate(items)))}
def adjacency(edges):
    near = defaultdict(list)
    for e in edges:
        near[e[0]].append(e[1])
        if e[0] != e[1]: near[e[1]].append(e[0])
    return defaultdict(tuple, {v: tuple(sorted(near[v])) for v in near})
def slice_end(i, n): return max(i + n, 0) if i < 0 else min(i, n)
def prefix_sums(items): return [0, *accumulate(items)]
def prefix_xors(items): return [0, *accumulate(items, lambda a, b: a ^ b)]
def sum_between(sums, i, j):
    i, j = slice_end(i, len(sums) - 1), slice_end(j, len(sums) - 1)
    return sums[j] - sums[i] if i < j else 0
def xor_between(xors, i, j):
    i, j = slice_end(i, len(xors) - 1), slice_end(j, len(xors) - 1)
    return xors[j] ^ xors[i] if i < j else 0
def running_min(items): return list(accumulate(items, min))
def running_max(items): return list(accumulate(items, max))
def last_before(items, i):
    i = slice_end(i, len(items))
    return items[max(i - 1, 0):i]
def first_from(items, i):
    i = slice_end(i, len(items))
    return items[i:i + 1]
)python";

struct Definition {
    std::string name;
    std::string code;  ///< With the comment above it.
    bool is_import = false;

    /// A variable may share the name of a function, but is never called.
    bool is_used_in(const std::string& text) const {
        return name == "sys" ? mentions(text, "sys.stdin.read")
                             : mentions(text, name + (name[0] == '_' ? "" : "("));
    }
};

/// Each is an import of one name, an assignment or a `def`.
std::vector<Definition> definitions_in(std::string_view library) {
    std::vector<Definition> all;
    std::istringstream lines{std::string(library)};
    std::string comment;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) {
            comment += line + "\n";
        } else if (line.starts_with(' ')) {
            all.back().code += line + "\n";
        } else if (!line.empty()) {
            const bool is_import = mentions(line, "import");
            const std::string rest =
                line.substr(is_import ? line.rfind(' ') + 1 : (line.starts_with("def ") ? 4 : 0));
            all.push_back({.name = rest.substr(0, rest.find_first_of(" (")),
                           .code = std::exchange(comment, "") + line + "\n",
                           .is_import = is_import});
        }
    }
    return all;
}

}  // namespace

bool is_taken_in_python(const std::string& name) {
    static const std::vector<Definition> own = definitions_in(own_python);
    return mentions(
               "False None True and as assert async await break class continue def del elif "
               "else except finally for from global if import in is lambda nonlocal not or "
               "pass raise return try while with yield abs int len max min range set tuple "
               "print zip",
               name) ||
           std::ranges::count(own, name, &Definition::name) > 0;
}

std::string python_function(const std::string& name, const Plan& plan) {
    std::string code = fmt::format("# {}\ndef {}({}):\n", printable(plan.formula), name,
                                   joined(mapped(plan.parameters, &Term::name), ", "));
    for (const Term& binding : plan.bindings) {
        const std::string value = python_text(binding.kids[0]);
        code += fmt::format("    {} = {}\n", binding.name,
                            binding.is_delayed ? "once(lambda: " + value + ")" : value);
    }
    return code + fmt::format("    return {}\n", python_text(plan.result));
}

std::string with_python_helpers(const std::string& code) {
    std::vector<Definition> all = definitions_in(own_python);
    for (Definition& one : definitions_in(formula_library())) {
        if (std::ranges::count(all, one.name, &Definition::name) == 0) {
            all.push_back(std::move(one));
        }
    }
    std::vector<bool> is_needed(all.size());
    std::string used = without_comments(code, "#");
    for (std::size_t size = 0; size != used.size();) {
        size = used.size();
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (!is_needed[i] && all[i].is_used_in(used)) {
                is_needed[i] = true;
                used += without_comments(all[i].code, "#");
            }
        }
    }
    std::string imports;
    std::string helpers;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_needed[i]) {
            (all[i].is_import ? imports : helpers) += all[i].code + (all[i].is_import ? "" : "\n");
        }
    }
    // Python looks for an encoding in the comments of the first two lines, so the formula is never
    // there.
    return (imports.empty() ? "\n" : imports) + "\n" + helpers + code;
}

}  // namespace bouton::programs
