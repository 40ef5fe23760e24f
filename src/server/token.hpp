// The secret that tells the user who started the server from the other users of the machine.
#pragma once

#include <string>
#include <string_view>

namespace bouton::server {

/// BOUTON_TOKEN, or else 192 random bits. It needs no escaping in an address. Throws InputError.
std::string token_of_this_run();

/// Its time does not depend on where the two differ.
bool is_token(std::string_view given, std::string_view token);

}  // namespace bouton::server
