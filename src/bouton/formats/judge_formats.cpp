#include "bouton/formats/judge_formats.hpp"

namespace bouton {

std::vector<JudgeFormat> known_judge_formats() {
    const Layout heaps{
        .items = {{.name = "n", .meaning = "the number of heaps"},
                  {.name = "heap", .meaning = "heap", .length = "n", .target = "position"}}};
    const Layout marbles{
        .items = {{.name = "n", .meaning = "the number of colours"},
                  {.name = "a", .meaning = "Alice's count", .length = "n", .target = "a"},
                  {.name = "b", .meaning = "Bob's count", .length = "n", .target = "b"}}};
    const Layout bash{
        .items = {{.name = "n", .meaning = "the heap n", .target = "position"},
                  {.name = "m", .meaning = "the largest move m", .least = 1, .target = "m"}}};
    return {
        {.name = "cf1914e", .problem = "Codeforces 1914E", .game = "marbles", .layout = marbles},
        {.name = "p2197",
         .problem = "Luogu P2197",
         .game = "nim",
         .layout = heaps,
         .win = "Yes",
         .loss = "No"},
        {.name = "hdu1846",
         .problem = "HDU 1846",
         .game = "bash",
         .layout = bash,
         .win = "first",
         .loss = "second"},
        {.name = "cses1730",
         .problem = "CSES 1730",
         .game = "nim",
         .layout = heaps,
         .win = "first",
         .loss = "second"},
    };
}

}  // namespace bouton
