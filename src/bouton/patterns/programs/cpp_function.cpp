#include "bouton/patterns/programs/cpp_function.hpp"

#include "bouton/patterns/programs/cpp_helpers.hpp"
#include "bouton/patterns/programs/cpp_writer.hpp"

namespace bouton::programs {

std::string cpp_function(const std::string& name, const std::string& formula, bool is_truth,
                         std::span<const Input> inputs) {
    const Plan plan = hoisted(read_formula(formula, is_truth, inputs));
    const std::uint64_t bits = bits_for(plan);
    return with_cpp_helpers(CppWriter(bits, plan.is_beyond_ascii).function(name, plan, true), bits,
                            !is_truth && plan.result.type.bits() > 64);
}

}  // namespace bouton::programs
