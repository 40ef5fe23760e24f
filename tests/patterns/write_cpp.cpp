// For test_cpp.py: turns each line of its input, a formula, into C++ as the guesser would.
//
// A line starts with "bool " or "number ". n and m are numbers, a and b lists, and s a string,
// whose example is the first argument. A form feed follows each function.
#include <iostream>
#include <string>

#include "bouton/patterns/guess/campaign.hpp"

int main(int count, char** arguments) {
    using bouton::Literal;
    const Literal list = Literal::of(Literal::Kind::tuple, {});
    const Literal text{.kind = Literal::Kind::text, .text = count > 1 ? arguments[1] : ""};
    bouton::guessing::Evidence evidence{
        .form = {.names = {"n", "m", "a", "b", "s"}},
        .observations = {{.values = {Literal::of(0), Literal::of(0), list, list, text}}}};
    for (std::string kind, formula;
         std::cin >> kind >> std::ws && std::getline(std::cin, formula);) {
        evidence.form.is_truth = kind == "bool";
        std::cout << bouton::guessing::cpp_function("f", formula, evidence) << '\f';
    }
}
