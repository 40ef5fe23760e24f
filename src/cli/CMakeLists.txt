file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bouton_program ${sources})
bouton_set_options(bouton_program)
bouton_precompile_headers(bouton_program)
set_target_properties(bouton_program PROPERTIES OUTPUT_NAME bouton RUNTIME_OUTPUT_DIRECTORY
                                                                   ${PROJECT_BINARY_DIR})
target_link_libraries(bouton_program PRIVATE bouton_front CLI11::CLI11)
bouton_optimise_lightly(${sources})
