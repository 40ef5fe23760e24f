// The files that are built into the program.
#pragma once

#include <string_view>

namespace bouton::server::embedded {

std::string_view html();
std::string_view script();
std::string_view style();

}  // namespace bouton::server::embedded
