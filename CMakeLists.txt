cmake_minimum_required(VERSION 3.22)
project(
  bouton
  VERSION 0.1.0
  DESCRIPTION "An exact solver for two-player games of perfect information"
  LANGUAGES CXX)

option(BOUTON_PROGRAM "Build the bouton program" ${PROJECT_IS_TOP_LEVEL})
option(BOUTON_PYTHON "Build the Python package; needs nanobind" OFF)
option(BOUTON_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(BOUTON_TESTS "Add the tests, as the target bouton_tests" OFF)
option(BOUTON_BENCHMARKS "Add the benchmarks, as the target bouton_benchmarks" OFF)
option(BOUTON_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BOUTON_UNITY "Compile the library in batches: quicker from scratch, and needs Python" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/options.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src/bouton)
if(BOUTON_PROGRAM OR BOUTON_PYTHON)
  add_subdirectory(src/front)
endif()
if(BOUTON_PROGRAM)
  add_subdirectory(src/cli)
endif()
if(BOUTON_PYTHON)
  add_subdirectory(python)
endif()
if(BOUTON_INSTALL)
  include(cmake/install.cmake)
endif()
if(BOUTON_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
if(BOUTON_BENCHMARKS)
  add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
endif()
