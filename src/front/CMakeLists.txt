file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bouton_front STATIC ${sources})
bouton_add_code(bouton_front COLD)
target_link_libraries(bouton_front PUBLIC bouton bouton_headers)
