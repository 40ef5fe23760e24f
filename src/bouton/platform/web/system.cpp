// WebAssembly: one thread, one memory, and no other programs. host.js has the other half.
#include <cstdlib>
#include <cstring>
#include <memory>

#include "bouton/base/wording.hpp"
#include "bouton/platform/deep_stack.hpp"
#include "bouton/platform/execution.hpp"
#include "bouton/platform/mapping.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/platform/shared_library.hpp"
#include "bouton/platform/z3.hpp"

extern "C" {
void bouton_switch_stack(void* top, void (*call)(void*), void* work);
[[noreturn]] void bouton_overflow();
char* bouton_run_z3(const char* script, double work);
}

namespace bouton {

unsigned usable_cores() { return 1; }

/// A memory has 4 GiB at most, and freed pieces leave holes in it.
std::uint64_t usable_memory() { return std::uint64_t{2} << 30; }

std::byte* map_pages(std::size_t size, Pages::Access /*access*/) {
    void* pages = nullptr;
    return posix_memalign(&pages, 64, size) == 0
               ? static_cast<std::byte*>(std::memset(pages, 0, size))
               : nullptr;
}

void unmap_pages(std::byte* pages, std::size_t /*size*/) { std::free(pages); }

std::byte* remap_pages(std::byte* /*pages*/, std::size_t /*size*/, std::size_t /*new_size*/) {
    return nullptr;
}

bool switch_stack(std::size_t size, const std::function<void()>& work) {
    void* memory = nullptr;
    if (size != 0 && posix_memalign(&memory, 16, size) != 0) {
        return false;
    }
    struct Call {
        const std::function<void()>& work;
        bool is_done = false;
    } call{work};
    const auto enter = [](void* given) {
        static_cast<Call*>(given)->work();
        static_cast<Call*>(given)->is_done = true;
    };
    bouton_switch_stack(size != 0 ? static_cast<std::byte*>(memory) + size : nullptr, enter, &call);
    if (!call.is_done) {  // the browser ended it, and the engine is of no more use
        bouton_overflow();
    }
    std::free(memory);
    return true;
}

/// Where there is no quantifier, Z3 would try several methods against the clock, which takes a
/// thread.
std::optional<std::string> run_z3(const std::string& script, std::uint64_t work,
                                  std::chrono::seconds /*limit*/, Budget& budget) {
    constexpr std::string_view usual = "(check-sat)";
    std::string own = script;
    if (own.find("(exists") == std::string::npos) {
        own.replace(own.find(usual), usual.size(),
                    own.starts_with("(set-logic QF_NRA)")
                        ? "(check-sat-using qfnra-nlsat)"
                        : "(check-sat-using (then simplify propagate-values solve-eqs smt))");
    }
    const std::unique_ptr<char, decltype(&std::free)> said(
        bouton_run_z3(own.c_str(), static_cast<double>(work)), std::free);
    budget.poll();
    return said ? std::optional<std::string>(said.get()) : std::nullopt;
}

Execution execute(std::span<const std::string> command, std::string_view /*input*/,
                  std::chrono::milliseconds /*limit*/, Budget& /*budget*/) {
    require_started(command[0], std::make_error_code(std::errc::function_not_supported));
    return {};
}

void become(std::vector<std::string> /*command*/) {}
std::filesystem::path own_program() { return {}; }

SharedLibrary::SharedLibrary(const std::filesystem::path& /*file*/) {}
SharedLibrary::~SharedLibrary() = default;
void* SharedLibrary::symbol(const char* /*name*/) const { return nullptr; }

}  // namespace bouton
