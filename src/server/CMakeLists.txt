set(web ${PROJECT_SOURCE_DIR}/web)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
set(page_files ${page}/index.html ${page}/app.js ${page}/app.css)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/* ${PROJECT_SOURCE_DIR}/examples/rules/*.py
     ${PROJECT_SOURCE_DIR}/examples/boards/connect_four.py)
add_custom_command(
  OUTPUT ${page_files}
  COMMAND ${BOUTON_NPM} run --silent fetch
  COMMAND ${BOUTON_NPM} run --silent build -- --outDir ${page}
  DEPENDS ${page_sources} ${web}/index.html ${web}/vite.config.ts ${web}/package-lock.json
          ${PROJECT_SOURCE_DIR}/po/zh_CN.po
  WORKING_DIRECTORY ${web}
  COMMENT "Building the page with npm; -DBOUTON_SERVER=OFF leaves it out")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bouton_server STATIC ${sources})
bouton_add_code(bouton_server COLD)
target_link_libraries(bouton_server PUBLIC bouton_front "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
target_compile_definitions(bouton_server INTERFACE BOUTON_SERVER)
set_source_files_properties(transport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(embedded.cpp PROPERTIES COMPILE_DEFINITIONS BOUTON_PAGE="${page}"
                                                    OBJECT_DEPENDS "${page_files}" SKIP_PRECOMPILE_HEADERS ON)
