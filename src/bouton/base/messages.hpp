// Every text for the user goes through tr(), which looks it up in the catalogues under po/.
//
// A message is a whole sentence or clause, with {} for what varies, since another language may need
// another order. scripts/messages.py finds the calls. docs/architecture.md has the rules.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "bouton/base/language.hpp"

namespace bouton {

/// The message in this thread's voice, or the argument itself if the catalogue lacks it.
std::string_view translated(std::string_view english, std::string_view context = {});

/// As fmt::vformat(), for a message that has been translated. Where Chinese meets Latin letters or
/// digits at the edge of an argument, it puts a space, so the catalogue has none there.
std::string filled(std::string_view message, fmt::format_args arguments);

inline const char* tr(const char* english) { return translated(english).data(); }

/// As fmt::format().
template <class First, class... Rest>
std::string tr(fmt::format_string<First, Rest...> english, First&& first, Rest&&... rest) {
#if FMT_VERSION >= 100000
    const fmt::string_view text = english.get();
#else
    const fmt::string_view text = english;
#endif
    return filled(translated({text.data(), text.size()}), fmt::make_format_args(first, rest...));
}

/// For a word that has several meanings, of which `context` names one.
inline const char* tr_as(const char* context, const char* english) {
    return translated(english, context).data();
}

/// Marks a message in a table, whose reader calls tr().
constexpr const char* tr_later(const char* english) { return english; }

/// For what a program may read, or a file keeps: it is the same in every language.
template <class Make>
auto in_english(const Make& make) {
    const Speaking english(Language::english);
    return make();
}

}  // namespace bouton
