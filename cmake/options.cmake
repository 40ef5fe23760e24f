# The language level, warnings and sanitizers of every target in this project.
function(bouton_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns falsely about std::string's operator+ (its bug 105329), and about its copies once
    # <string> is precompiled.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread
                                             -Wno-array-bounds)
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

# Much of a short file's time would go to its headers and templates. So the standard headers
# are precompiled, and the files of a folder are compiled together, about 80 kB at a time. The files
# of one folder must therefore not define the same name twice.
function(bouton_compile_in_batches target)
  get_target_property(files ${target} SOURCES)
  set(batch 0)
  set(total 0)
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file PARENT_PATH folder)
    file(STRINGS ${file} vector_kernel REGEX "foreach_target.h")
    file(STRINGS ${file} board_game REGEX "boards/board_game.hpp")
    file(SIZE ${file} size)
    if(vector_kernel) # it includes itself
      continue()
    elseif(board_game) # it instantiates its rules for three widths
      set(size 20000)
    endif()
    math(EXPR total "${total} + ${size}")
    if(NOT folder STREQUAL last_folder OR total GREATER 80000)
      math(EXPR batch "${batch} + 1")
      set(total ${size})
    endif()
    set(last_folder ${folder})
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${name}_${batch})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# `level` is how far a release build optimises the target. -O1 takes half the time of -O3.
function(bouton_add_code target level)
  bouton_set_options(${target})
  bouton_compile_in_batches(${target})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  # Position-independent, so that it can go into a shared library.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
  if(TARGET bouton_headers${level})
    get_target_property(first bouton_headers${level} FIRST_USER)
    target_precompile_headers(${target} REUSE_FROM ${first})
    return()
  endif()
  add_custom_target(bouton_headers${level})
  set_target_properties(bouton_headers${level} PROPERTIES FIRST_USER ${target})
  target_precompile_headers(
    ${target} PRIVATE <algorithm> <array> <atomic> <chrono> <deque> <filesystem> <functional> <map>
    <memory> <memory_resource> <mutex> <numeric> <optional> <set> <span> <string> <thread>
    <unordered_map> <vector> <fmt/format.h>)
endfunction()
