# The binding, by which the Python package and the page call the library.

file(GLOB binding_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/binding/*.c")
add_library(gridcert_binding OBJECT EXCLUDE_FROM_ALL ${binding_sources})
set_target_properties(gridcert_binding PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(gridcert_binding PUBLIC gridcert_archive)

if(NOT EMSCRIPTEN)
  # It holds the whole library and exports only the binding, so another libgridcert cannot clash.
  add_library(gridcert_python MODULE EXCLUDE_FROM_ALL)
  target_link_libraries(gridcert_python PRIVATE
    gridcert_binding gridcert_archive ${GRIDCERT_LIBRARIES})
  target_link_options(gridcert_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
  set_target_properties(gridcert_python PROPERTIES OUTPUT_NAME binding)
endif()
