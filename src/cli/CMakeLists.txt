file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bouton_cli OBJECT ${sources})
bouton_add_code(bouton_cli COLD)
target_link_libraries(bouton_cli PRIVATE bouton_front $<TARGET_NAME_IF_EXISTS:bouton_server>)

# The linker keeps the first copy of each template, so the best optimised go first.
add_executable(bouton_program $<TARGET_OBJECTS:bouton_hot>)
bouton_set_options(bouton_program)
target_link_libraries(bouton_program PRIVATE bouton_cli)
set_target_properties(bouton_program PROPERTIES OUTPUT_NAME bouton RUNTIME_OUTPUT_DIRECTORY
                                                                   ${PROJECT_BINARY_DIR})

if(WIN32)
  enable_language(RC)
  target_sources(bouton_program PRIVATE windows.rc)
else()
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/bouton_verify/verify.py ${PROJECT_BINARY_DIR}/bouton-verify
       SYMBOLIC)
endif()

# The program writes its own man page and completion scripts.
function(bouton_install_guides destination)
  set(files man/man1/bouton.1 bash-completion/completions/bouton zsh/site-functions/_bouton
            fish/vendor_completions.d/bouton.fish)
  set(commands manual "completion bash" "completion zsh" "completion fish")
  foreach(file command IN ZIP_LISTS files commands)
    cmake_path(GET file PARENT_PATH folder)
    set(written ${PROJECT_BINARY_DIR}/share/${file})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:bouton_program>\" ${command}
                  OUTPUT_FILE \"${written}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${written} DESTINATION ${destination}/${folder})
  endforeach()
endfunction()
