# A project that uses Bouton: an installed one, or else the repository in BOUTON_GIT_URL.
cmake_minimum_required(VERSION 3.22)
project(uses_bouton LANGUAGES CXX)

if(BOUTON_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(bouton GIT_REPOSITORY ${BOUTON_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(bouton)
else()
  find_package(bouton 0.1 REQUIRED)
endif()

add_executable(who_wins who_wins.cpp)
target_link_libraries(who_wins PRIVATE bouton::bouton)
