# Finds the libraries, and names all that are missing at once. Only zlib is linked. Of the rest only
# the headers are used, so the program and the wheel need none of them where they run.
set(missing)
function(bouton_find_headers name header debian conda)
  find_path(BOUTON_${name}_INCLUDE ${header} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT BOUTON_${name}_INCLUDE)
    set(missing ${missing} "${debian} (${conda} in conda-forge)" PARENT_SCOPE)
  endif()
  target_include_directories(bouton_headers SYSTEM INTERFACE ${BOUTON_${name}_INCLUDE})
endfunction()

add_library(bouton_headers INTERFACE)
target_compile_definitions(bouton_headers INTERFACE FMT_HEADER_ONLY)
bouton_find_headers(FMT fmt/format.h libfmt-dev fmt)
bouton_find_headers(BOOST boost/multiprecision/cpp_int.hpp libboost-dev libboost-headers)
# platform/vector_target.hpp says why Highway's library is not used.
bouton_find_headers(HIGHWAY hwy/foreach_target.h libhwy-dev libhwy)
bouton_find_headers(XXHASH xxhash.h libxxhash-dev xxhash)
# The system's own is loaded when a file is not UTF-8.
bouton_find_headers(ICU unicode/ucsdet.h libicu-dev icu)
if(BOUTON_PROGRAM)
  bouton_find_headers(JSON nlohmann/json.hpp nlohmann-json3-dev nlohmann_json)
  bouton_find_headers(CLI11 CLI/CLI.hpp libcli11-dev cli11)
endif()

if(EMSCRIPTEN)
  # Certificates and checkpoints are files, which the site has none of.
  bouton_find_headers(ZLIB zlib.h zlib1g-dev zlib)
else()
  find_package(Threads REQUIRED)
  set(ZLIB_USE_STATIC_LIBS ${WIN32})
  find_package(ZLIB QUIET)
  if(NOT ZLIB_FOUND)
    list(APPEND missing "zlib1g-dev (zlib in conda-forge)")
  endif()
endif()

if(BOUTON_PROGRAM AND BOUTON_SERVER AND NOT EMSCRIPTEN)
  find_program(BOUTON_NPM NAMES npm.cmd npm NO_CMAKE_FIND_ROOT_PATH)
  if(BOUTON_NPM)
    set(BOUTON_HAS_SERVER ON)
  else()
    message(WARNING "`bouton serve` is left out. It needs npm.")
  endif()
endif()
if(BOUTON_PYTHON)
  find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
  if(NOT Python_FOUND)
    list(APPEND missing "python3-dev (python in conda-forge)")
  endif()
endif()

if(missing)
  list(JOIN missing "\n  " missing)
  message(FATAL_ERROR "Bouton needs libraries that were not found. By their names in Debian:\n"
                      "  ${missing}\n"
                      "environment.yml has them all, and needs no root. See docs/installing.md.")
endif()
