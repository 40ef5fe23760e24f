execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(nanobind_DIR ${nanobind_folder})
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(bouton_python NB_STATIC NB_SUPPRESS_WARNINGS ${sources})
bouton_set_options(bouton_python)
target_include_directories(bouton_python PRIVATE .)
target_link_libraries(bouton_python PRIVATE bouton_front)
set(package ${CMAKE_CURRENT_BINARY_DIR}/bouton)
set_target_properties(bouton_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                                               UNITY_BUILD ON)

if(SKBUILD)
  install(TARGETS bouton_python LIBRARY DESTINATION bouton)
  install(TARGETS bouton_program RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  bouton_install_guides(${SKBUILD_DATA_DIR}/share)
else()
  # So that the package can be imported from the build folder.
  file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/bouton
       bouton/*.py)
  foreach(module IN LISTS modules)
    cmake_path(GET module PARENT_PATH folder)
    file(MAKE_DIRECTORY ${package}/${folder})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/bouton/${module} ${package}/${module} SYMBOLIC)
  endforeach()
endif()
