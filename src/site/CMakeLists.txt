# The engine of the static site: the server's routes, without the server.
add_library(bouton_routes OBJECT engine.cpp ../server/body.cpp ../server/play_route.cpp
                                 ../server/replies.cpp ../server/routes.cpp)
bouton_add_code(bouton_routes COLD)
target_link_libraries(bouton_routes PRIVATE bouton_front)

add_executable(bouton_engine $<TARGET_OBJECTS:bouton_hot>)
bouton_set_options(bouton_engine)
target_link_libraries(bouton_engine PRIVATE bouton_routes)
set_target_properties(bouton_engine PROPERTIES OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# exports.js keeps the names of imports: Emscripten cannot read our Binaryen's list of shortened ones.
target_link_options(bouton_engine PRIVATE -Os -lexports.js --no-entry -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=worker
                    -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8,HEAPU8
                    -sEXPORTED_FUNCTIONS=_free)

# The same engine behind the command line, which Node.js runs for the tests.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bouton CONTENT [[#!/bin/sh
case $1 in guess | prove) export BOUTON_Z3="@PROJECT_SOURCE_DIR@/web/node_modules/z3-solver/build/z3-built.js" ;; esac
exec "${NODE:-@CMAKE_CROSSCOMPILING_EMULATOR@}" "@PROJECT_BINARY_DIR@/bouton.js" "$@"
]] @ONLY)
file(CHMOD ${PROJECT_BINARY_DIR}/bouton PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
target_link_options(bouton_program PRIVATE -O1 --profiling-funcs -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=ENV
                    --pre-js=${CMAKE_CURRENT_SOURCE_DIR}/node.js)
set_property(TARGET bouton_program PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/node.js)
