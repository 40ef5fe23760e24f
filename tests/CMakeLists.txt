find_package(GTest REQUIRED)
find_program(BOUTON_PYTEST pytest HINTS ${PROJECT_SOURCE_DIR}/build/python-tools/bin REQUIRED NO_CACHE)
include(GoogleTest)

function(bouton_add_tester target)
  add_executable(${target} ${ARGN})
  bouton_set_options(${target})
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE bouton bouton_headers $<TARGET_NAME_IF_EXISTS:bouton_server>)
endfunction()

if(BOUTON_FUZZER)
  bouton_add_tester(bouton_fuzzer fuzz/engine.cpp fuzz/readers.cpp)
  target_link_options(bouton_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

bouton_add_tester(bouton_write_cpp patterns/write_cpp.cpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/write_cpp.cpp$")
bouton_add_tester(bouton_tests ${sources})
add_dependencies(bouton_tests bouton_write_cpp)
target_link_libraries(bouton_tests PRIVATE GTest::gtest_main)
target_compile_definitions(bouton_tests PRIVATE BOUTON_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
# Compiling the tests takes longer than running them, so they are optimised lightly.
target_compile_options(bouton_tests PRIVATE -Og)
target_precompile_headers(bouton_tests PRIVATE ${BOUTON_COMMON_HEADERS} <gtest/gtest.h>)
bouton_compile_by_folder(bouton_tests)
gtest_discover_tests(bouton_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
if(NOT BOUTON_PYTHON)
  list(FILTER scripts EXCLUDE REGEX "^python/")
endif()
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND ${BOUTON_PYTEST} -q tests/${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST ${script} PROPERTY ENVIRONMENT BOUTON=$<TARGET_FILE:bouton_program>
                                       BOUTON_SANITIZE=$<BOOL:${BOUTON_SANITIZE}>
                                       PYTHONDONTWRITEBYTECODE=
                                       PYTHONPATH=${PROJECT_BINARY_DIR}/python
                                       PYTHONPYCACHEPREFIX=${PROJECT_SOURCE_DIR}/build/bytecode)
endforeach()
if(NOT BOUTON_HAS_SERVER)
  list(FILTER scripts INCLUDE REGEX "^server/")
  set_property(TEST ${scripts} PROPERTY DISABLED ON)
elseif(NOT BOUTON_SANITIZE)
  add_test(NAME page COMMAND ${BOUTON_NPM} test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
  set_tests_properties(page PROPERTIES ENVIRONMENT BOUTON=$<TARGET_FILE:bouton_program> COST 100)
endif()
# Under the sanitizers these take as long as all the others together.
set_property(TEST cli/test_docs.py cli/test_endless.py cli/test_solve.py patterns/test_guess.py
                  patterns/test_guess_reports.py patterns/test_solution.py proofs/test_lists.py proofs/test_mutations.py
                  rules/test_board_examples.py rules/test_games.py server/test_long_lists.py
             PROPERTY LABELS long)
# The longest start first, so that no core idles at the end.
set_property(TEST patterns/test_guess.py patterns/test_guess_reports.py rules/test_random_programs.py rules/test_games.py
             PROPERTY COST 100)
