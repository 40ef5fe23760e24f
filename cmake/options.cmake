# The language level, warnings and sanitizers of every target in this project.
function(bouton_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-missing-field-initializers -Wno-sign-conversion)
  # Floats then round alike on every processor, and so a guided search meets the same nodes.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns falsely about std::string's operator+ (its bug 105329), and about its copies once
    # <string> is precompiled.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread
                                             -Wno-array-bounds)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The compiler collects its garbage only once it holds this many kB.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=600000)
    # It takes a source file that a unit includes for a header.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT EMSCRIPTEN)
    # Boards count their bits all the time, and every such processor since 2008 has the instruction.
    target_compile_options(${target} PRIVATE -mpopcnt)
  endif()
  if(EMSCRIPTEN)
    # The code is compiled for pointers of 64 bits, as everywhere, and then lowered to the 32 that
    # every browser has.
    target_compile_options(${target} PRIVATE -sMEMORY64=2 -fwasm-exceptions -msimd128)
    target_link_options(${target} PRIVATE -sMEMORY64=2 -fwasm-exceptions -msimd128 -Wno-version-check)
  elseif(APPLE)
    # For ucontext.h.
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
  elseif(WIN32)
    target_compile_definitions(${target} PRIVATE _WIN32_WINNT=0x0A00 NOMINMAX)
    # GCC does not align the stack there for wide vectors (its bug 54412).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj,-muse-unaligned-vector-move>)
    target_link_options(${target} PRIVATE -static -Wl,--stack,8388608)
  endif()
  if(BOUTON_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()
