file(GLOB_RECURSE cold CONFIGURE_DEPENDS *.cpp)

# What the other systems need is left out.
if(EMSCRIPTEN)
  set(foreign "platform/(linux/|macos/|windows/|line_file|z3|posix/(child|execution|shared|stacks))|native/(system|library)")
elseif(WIN32)
  set(foreign "platform/(linux|macos|posix|web)/|webassembly/")
elseif(APPLE)
  set(foreign "platform/(linux|windows|web)/|webassembly/")
else()
  set(foreign "platform/(macos|windows|web)/|webassembly/")
endif()
list(FILTER cold EXCLUDE REGEX "src/bouton/(rules/)?(${foreign})")

# Only the code that a long solve or a large table spends its time in is optimised in full.
set(hot_files
    "base/"
    "certificates/format"
    "game/(move|position|rules)"
    "games/boards/"
    "games/graphs/placement"
    "games/heaps/(heap_game|heap_rules|nim[.])"
    "games/lists/queen_table"
    "games/marbles/(radix_sort|marbles_tally)"
    "heaps/"
    "judge/(number_scan|token_reader|layout_reader|contest_game|judge.cpp)"
    "patterns/guess/"
    "rules/(game|machine|native/runtime|positions)"
    "search/(dense|evidence|guide|minimax|sums|tables|cycles/(game_graph|long_line|retrograde))"
    "text/(columns|csv|literal|number_reader)"
    "values/(loopy|misere|short)/")
foreach(pattern IN LISTS hot_files)
  set(some ${cold})
  list(FILTER some INCLUDE REGEX "src/bouton/${pattern}")
  list(APPEND hot ${some})
endforeach()
list(FILTER hot EXCLUDE REGEX "/(checkpoint|messages|wording|classes|conversion|errors|lessons|reals|saltus_proof|[a-z_]*theorem|thermograph).cpp$")
list(REMOVE_ITEM cold ${hot})
bouton_gather_kernels(hot)

# The plain rule files go into the library as text.
file(GLOB plain_rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/bouton_verify/rules/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${plain_rules})
foreach(file IN LISTS plain_rules)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND entries "{\"${name}\", R\"rules(${text})rules\"},\n")
endforeach()
file(CONFIGURE OUTPUT plain_rules.inc CONTENT "@entries@" @ONLY)

bouton_embed_catalogue(en)
bouton_embed_catalogue(zh_CN)

add_library(bouton_hot OBJECT ${hot})
add_library(bouton_cold OBJECT ${cold})
bouton_add_code(bouton_hot HOT)
bouton_add_code(bouton_cold COLD)
foreach(half bouton_hot bouton_cold)
  target_include_directories(${half} SYSTEM PRIVATE ${ZLIB_INCLUDE_DIRS} ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_compile_definitions(bouton_cold PRIVATE BOUTON_VERSION="${PROJECT_VERSION}")

add_library(bouton STATIC $<TARGET_OBJECTS:bouton_hot> $<TARGET_OBJECTS:bouton_cold>)
add_library(bouton::bouton ALIAS bouton)
bouton_set_options(bouton)
target_include_directories(bouton PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(EMSCRIPTEN)
  target_link_options(bouton INTERFACE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/platform/web/host.js
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sALLOW_TABLE_GROWTH -sSTACK_SIZE=8MB
                      -sABORTING_MALLOC=0)
  set_property(TARGET bouton PROPERTY INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/platform/web/host.js)
else()
  target_link_libraries(bouton PRIVATE Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
endif()

set_property(
  TARGET bouton
  PROPERTY BOUTON_PUBLIC_HEADERS
           bouton.hpp
           api/bench.hpp
           api/catalog.hpp
           api/check.hpp
           api/domain_request.hpp
           api/guess.hpp
           api/judge.hpp
           api/period.hpp
           api/prove.hpp
           api/quotient.hpp
           api/solution.hpp
           api/solve.hpp
           api/suite.hpp
           api/table.hpp
           api/unfinished.hpp
           api/value.hpp
           text/diagram.hpp
           base/error.hpp
           base/language.hpp
           base/limits.hpp
           game/method.hpp
           game/native.hpp
           game/player.hpp
           text/domain_table.hpp
           game/target.hpp)
