# How source files become translation units. Much of a short file's time would go to its headers and
# templates. So the common headers are precompiled, and the files of a folder are compiled together.
# The files of one folder must therefore not define the same name twice.

# One unit for each folder. Games are edited most, so theirs are cut short.
function(bouton_compile_by_folder target)
  get_target_property(files ${target} SOURCES)
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder OUTPUT_VARIABLE name)
    string(REGEX REPLACE "^[.]$" ${target} name ${name})
    string(MAKE_C_IDENTIFIER ${name} name)
    if(folder MATCHES "src/bouton/games/")
      file(SIZE ${file} size)
      file(STRINGS ${file} board_game REGEX "boards/board_game.hpp")
      if(board_game) # it instantiates its rules for three widths
        set(size 20000)
      endif()
      math(EXPR ${name}_bytes "${${name}_bytes} + ${size}")
      math(EXPR part "${${name}_bytes} / 90000")
      string(APPEND name _${part})
    endif()
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${name})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Replaces the vector kernels in a list of files by one unit. Highway reads a unit, and its own
# headers, once for each instruction set.
function(bouton_gather_kernels list)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/kernels.cpp)
  foreach(file IN LISTS ${list})
    file(STRINGS ${file} kernel REGEX "hwy/foreach_target.h")
    if(kernel)
      list(REMOVE_ITEM ${list} ${file})
      string(APPEND includes "#include \"${file}\"\n")
    endif()
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/kernels.cpp.in ${unit} @ONLY)
  set_source_files_properties(${unit} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${list} ${${list}} ${unit} PARENT_SCOPE)
endfunction()

# How a release build optimises. Cold code spends its time in allocating and formatting, where these
# passes gain little.
set(BOUTON_HOT_FLAGS -O3)
set(BOUTON_COLD_FLAGS -O1)
if(EMSCRIPTEN) # every byte has to be fetched
  set(BOUTON_HOT_FLAGS -O2)
  set(BOUTON_COLD_FLAGS -Oz)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND BOUTON_COLD_FLAGS -fno-dse -fno-forward-propagate -fno-ipa-modref -fno-thread-jumps
       -fno-tree-bit-ccp -fno-tree-dominator-opts -fno-tree-dse -fno-tree-pta -fno-tree-reassoc
       -fno-tree-sink -fno-tree-slsr -fira-region=one)
endif()

# The flags on which a precompiled header and its users have to agree.
function(bouton_set_level target level)
  bouton_set_options(${target})
  target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:${BOUTON_${level}_FLAGS}>")
  # Position-independent, so that it can go into a shared library.
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:bouton_headers> $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
endfunction()

set(BOUTON_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map>
    <memory> <memory_resource> <mutex> <numeric> <optional> <set> <span> <sstream> <string> <thread>
    <unordered_map> <vector> <fmt/format.h>)

# A header for each level, since GCC 12 takes some options from the header and may crash if the
# user's differ. Each has a target of its own, because a user waits for the whole of that target.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(level HOT COLD)
  add_library(bouton_headers_${level} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  bouton_set_level(bouton_headers_${level} ${level})
  target_precompile_headers(bouton_headers_${level} PRIVATE ${BOUTON_COMMON_HEADERS}
                            <bouton/base/error.hpp> <bouton/base/integer.hpp> <bouton/base/limits.hpp>
                            <bouton/base/wording.hpp>)
endforeach()

# `level` is HOT or COLD.
function(bouton_add_code target level)
  bouton_set_level(${target} ${level})
  bouton_compile_by_folder(${target})
  target_precompile_headers(${target} REUSE_FROM bouton_headers_${level})
endfunction()
