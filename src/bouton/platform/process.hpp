// This process: its streams, its signals, and its place in the system.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/base/language.hpp"

namespace bouton {

enum class Stream : std::uint8_t { input, output, errors };

/// Makes the streams take UTF-8 as it is, and report a reader that has gone as an error.
void prepare_streams();
bool is_terminal(Stream stream);
/// If it fails, errno says why.
bool write_all(Stream stream, std::string_view text);

/// From now on Ctrl-C sets the flag. The process ends with status 130 if it comes again while that
/// is set, or after `seconds` unless stay_alive() is called.
void catch_interrupts(std::atomic<bool>& flag, unsigned seconds);
void stay_alive();

/// That of the user's locale, or English.
Language language_of_user();
/// What Windows is set to, as a locale. Elsewhere only the environment says.
std::string system_locale();

/// Or each thread would keep a heap of its own, as large as its largest request.
void share_heap_between_threads();

/// The file of the running program. Empty if it is not known.
std::filesystem::path own_program();
/// The file that a command's first word names, or "". One that was installed with Bouton
/// `may_be_beside` it, and is then preferred to those on PATH.
std::string find_program(const std::string& name, bool may_be_beside = false);
/// False for the stand-ins that macOS has for its developer's tools, which only offer to install
/// them.
bool is_installed(const std::string& compiler);
/// Runs the command in this process's place. It returns only if that cannot be started.
void become(std::vector<std::string> command);
/// The browser is not waited for.
void open_in_browser(const std::filesystem::path& file);

}  // namespace bouton
