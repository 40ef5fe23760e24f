// For test_cpp.py: writes each line of its input, a formula, in C++ and in Python.
//
// A line starts with "bool " or "number ". The arguments are NAME=EXAMPLE for each variable. For
// each line it prints the C++, the Python and the caution, or else a '!' and why it cannot. A
// vertical tab parts the three, and a form feed follows them.
#include <iostream>
#include <string>

#include "bouton/patterns/programs/cpp_function.hpp"
#include "bouton/patterns/programs/python_function.hpp"

int main(int count, char** arguments) {
    using namespace bouton::programs;
    std::vector<Input> inputs;
    for (const std::string_view word : std::span(arguments + 1, arguments + count)) {
        const std::size_t equals = word.find('=');
        inputs.push_back({.name = std::string(word.substr(0, equals))});
        inputs.back().allow(bouton::parse_literal(word.substr(equals + 1), "an example"));
    }
    for (std::string kind, formula;
         std::cin >> kind >> std::ws && std::getline(std::cin, formula);) {
        try {
            const std::string cpp = cpp_function("f", formula, kind == "bool", inputs);
            const Plan plan = hoisted(read_formula(formula, kind == "bool", inputs));
            std::cout << cpp << '\v' << with_python_helpers(python_function("f", plan)) << '\v'
                      << caution_about(plan) << '\f';
        } catch (const Unwritable& error) {
            std::cout << '!' << error.what() << '\f';
        }
    }
}
