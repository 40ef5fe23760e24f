# Writes po/NAME.po as NAME.inc, one string for base/messages.cpp. A catalogue quotes as C does, so
# only its keywords and comments have to go. So do the entries that only the page's script uses.
function(bouton_embed_catalogue name)
  set(file ${PROJECT_SOURCE_DIR}/po/${name}.po)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(REGEX REPLACE "\nmsgctxt \"web\"(\n[^\n]+)*" "" text "\n${text}")
  string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\nmsgctxt (\"[^\n]*\")\nmsgid " "\n\"\\\\0\" \\1 \"\\\\4\" " text "${text}")
  string(REGEX REPLACE "\nmsg(id|str) " "\n\"\\\\0\" " text "${text}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.new "${text}")
  file(COPY_FILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.new ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc
       ONLY_IF_DIFFERENT)
endfunction()
