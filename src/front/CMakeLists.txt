file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bouton_front STATIC ${sources})
bouton_set_options(bouton_front)
set_target_properties(bouton_front PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET
                                                                           hidden)
target_link_libraries(bouton_front PUBLIC bouton fmt::fmt nlohmann_json::nlohmann_json)
bouton_optimise_lightly(${sources})
