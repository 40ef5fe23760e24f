// The man page, made of the same words as --help.
#pragma once

#include <string>

namespace bouton::cli {

/// In roff.
std::string manual();

}  // namespace bouton::cli
