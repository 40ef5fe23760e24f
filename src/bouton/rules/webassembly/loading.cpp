// A Compilation in WebAssembly. platform/web/host.js puts the module's functions into the table of
// the engine, so that calls in both directions are plain ones.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/native/compilation.hpp"
#include "bouton/rules/webassembly/compiler.hpp"

extern "C" {
std::uintptr_t emscripten_stack_get_current();
void _emscripten_stack_restore(std::uintptr_t);  // NOLINT(bugprone-reserved-identifier)
/// Returns 0 if the browser refuses it.
int bouton_load_module(const char* bytes, std::size_t size, const char* const* names,
                       std::size_t count, bouton::rules::Entry* entries);
void bouton_drop_function(bouton::rules::Entry entry);
}

namespace bouton::rules {

namespace {

class WebCompilation final : public Compilation {
public:
    explicit WebCompilation(const std::string& c) : Compilation(c) {
        if (c.find("__int128") != std::string::npos) {
            failure_ = tr("WebAssembly has no numbers past 64 bits");
            return;
        }
        const wasm::Surroundings surroundings{
            .statics = word_of(memos_.data()),
            .get_stack = reinterpret_cast<std::intptr_t>(&emscripten_stack_get_current),
            .set_stack = reinterpret_cast<std::intptr_t>(&_emscripten_stack_restore)};
        try {
            const wasm::Bytes bytes = wasm::Compiler(c, surroundings).module();
            if (bouton_load_module(bytes.data(), bytes.size(), entry_names.data(),
                                   entry_names.size(), entries_.data()) == 0) {
                failure_ = tr("the browser refused the compiled rules");
            }
        } catch (const wasm::Unsupported& word) {
            failure_ = tr("the compiler to WebAssembly lacks {}", quote(word.what()));
        }
    }

    ~WebCompilation() override { std::ranges::for_each(entries_, bouton_drop_function); }

    bool is_over() override { return true; }

private:
    std::array<char, most_memos> memos_{};
};

}  // namespace

std::unique_ptr<Compilation> Compilation::start(const std::string& c, Effort /*effort*/) {
    return std::make_unique<WebCompilation>(c);
}

}  // namespace bouton::rules
