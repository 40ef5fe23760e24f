// Solves the position of Nim on the command line, through Bouton's library.
#include <bouton/bouton.hpp>
#include <iostream>

int main(int argc, char** argv) {
    try {
        const bouton::Answer answer =
            bouton::solve({.game = "nim", .position = {argv + 1, argv + argc}});
        std::cout << answer.verdict << " The Grundy value is " << answer.field("grundy") << ".\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
