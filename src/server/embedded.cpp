#include "server/embedded.hpp"

// The assembler finds the file in the folders that the build gives it.
#define BOUTON_EMBED(name, file)                                                            \
    asm(".pushsection .rodata\nbouton_" #name "_begin: .incbin \"" file "\"\nbouton_" #name \
        "_end:\n.popsection");                                                              \
    extern "C" [[gnu::visibility("hidden")]] const char bouton_##name##_begin[];            \
    extern "C" [[gnu::visibility("hidden")]] const char bouton_##name##_end[];              \
    std::string_view name() { return {bouton_##name##_begin, bouton_##name##_end}; }

namespace bouton::server::embedded {

BOUTON_EMBED(html, "page/index.html")
BOUTON_EMBED(script, "page/app.js")
BOUTON_EMBED(style, "page/app.css")
BOUTON_EMBED(transport, "transport.so")

}  // namespace bouton::server::embedded
