#include "server/embedded.hpp"

#if defined(_WIN32)
#define BOUTON_CONSTANTS ".section .rdata,\"dr\"\n"
#elif defined(__APPLE__)
#define BOUTON_CONSTANTS ".const\n"
#else
#define BOUTON_CONSTANTS ".section .rodata\n"
#endif

// The build names the folder of the files.
#define BOUTON_EMBED(name, file)                                                   \
    asm(BOUTON_CONSTANTS "bouton_" #name "_begin: .incbin \"" BOUTON_PAGE "/" file \
                         "\"\nbouton_" #name "_end: .byte 0\n.text");              \
    extern "C" const char name##_begin[] asm("bouton_" #name "_begin");            \
    extern "C" const char name##_end[] asm("bouton_" #name "_end");                \
    std::string_view name() { return {name##_begin, name##_end}; }

namespace bouton::server::embedded {

BOUTON_EMBED(html, "index.html")
BOUTON_EMBED(script, "app.js")
BOUTON_EMBED(style, "app.css")

}  // namespace bouton::server::embedded
