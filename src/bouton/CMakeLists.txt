file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(bouton STATIC ${sources})
add_library(bouton::bouton ALIAS bouton)
bouton_set_options(bouton)
bouton_precompile_headers(bouton)
file(
  GLOB cold
  CONFIGURE_DEPENDS
  api/*.cpp
  formats/*plot*.cpp
  formats/layout.cpp
  formats/layout_writer.cpp
  formats/test_file.cpp
  games/*lesson.cpp
  games/abstract_games.cpp
  games/mixed_sum.cpp
  games/text_game.cpp
  patterns/guess/cpp_*.cpp
  rules/program/*.cpp
  rules/symbolic/*.cpp
  rules/translator/*.cpp
  values/functions.cpp
  values/lessons.cpp
  values/reader.cpp)
list(FILTER cold EXCLUDE REGEX "/(judge|contest).cpp")
bouton_optimise_lightly(${cold})
if(BOUTON_UNITY)
  bouton_compile_in_batches(bouton)
endif()
target_include_directories(bouton PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(bouton SYSTEM PRIVATE ${BOUTON_BOOST_INCLUDE} ${BOUTON_HIGHWAY_INCLUDE}
                                                 ${BOUTON_XXHASH_INCLUDE} ${ICU_INCLUDE_DIRS})
target_link_libraries(bouton PRIVATE fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(api/catalog.cpp PROPERTIES COMPILE_DEFINITIONS
                                                       BOUTON_VERSION="${PROJECT_VERSION}")

# Position-independent, so that it can go into a shared library.
set_target_properties(bouton PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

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
           api/method.hpp
           api/period.hpp
           api/solve.hpp
           api/suite.hpp
           api/table.hpp
           api/unfinished.hpp
           api/value.hpp
           core/diagram.hpp
           core/error.hpp
           core/limits.hpp
           core/native.hpp
           core/player.hpp
           core/table.hpp
           core/target.hpp)
