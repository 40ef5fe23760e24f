// Windows' own header, and what each file here needs with it.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>

#include <system_error>

namespace bouton {

inline std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

inline HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

}  // namespace bouton
