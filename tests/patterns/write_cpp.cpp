// For test_cpp.py: turns each line of its input, a formula, into C++ as the guesser would.
//
// A line starts with "bool " or "number ". n and m are numbers, a and b lists, and s a string,
// whose example is the first argument. A form feed follows each function.
#include <iostream>
#include <string>

#include "bouton/patterns/programs/cpp_function.hpp"

int main(int count, char** arguments) {
    std::vector<bouton::programs::Input> inputs{{.name = "n"},
                                                {.name = "m"},
                                                {.name = "a", .depth = 1},
                                                {.name = "b", .depth = 1},
                                                {.name = "s"}};
    inputs.back().allow(bouton::Literal::of_text(count > 1 ? arguments[1] : ""));
    for (std::string kind, formula;
         std::cin >> kind >> std::ws && std::getline(std::cin, formula);) {
        std::cout << bouton::programs::cpp_function("f", formula, kind == "bool", inputs) << '\f';
    }
}
