# The language level, warnings and sanitizers of every target in this project.
function(bouton_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns falsely about std::string's operator+ (its bug 105329), and about its copies once
    # <string> is precompiled.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    # Boards count their bits all the time, and every such processor since 2008 has the instruction.
    target_compile_options(${target} PRIVATE -mpopcnt)
  endif()
  if(BOUTON_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# For files with no hot loop. Full optimisation takes two or three times as long to compile.
function(bouton_optimise_lightly)
  if(CMAKE_BUILD_TYPE STREQUAL "Release")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O1)
  endif()
endfunction()

# Reading these takes most of the time of a short file.
function(bouton_precompile_headers target)
  target_precompile_headers(
    ${target} PRIVATE <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory>
    <memory_resource> <optional> <span> <string> <thread> <unordered_map> <vector> <fmt/format.h>)
endfunction()

# If two files of a batch clash over a name that the script does not see, rename one of them.
function(bouton_compile_in_batches target)
  get_target_property(files ${target} SOURCES)
  execute_process(COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/batches.py ${files}
                  OUTPUT_VARIABLE numbers COMMAND_ERROR_IS_FATAL ANY)
  foreach(file number IN ZIP_LISTS files numbers)
    if(NOT number STREQUAL "alone")
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${number})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
