# Embeds the stored theorems, each with what it says in the form that the checker gives.

file(GLOB theorem_certificates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/theorem*.cert")
set(stored_theorems "${PROJECT_BINARY_DIR}/generated/stored_theorems.c")

add_executable(theorem_index "${PROJECT_SOURCE_DIR}/verify/check/tools/index.c"
               $<TARGET_OBJECTS:gridcert_checker>)
target_link_libraries(theorem_index PRIVATE gridcert_headers)

add_custom_command(OUTPUT "${stored_theorems}"
                   COMMAND theorem_index "${stored_theorems}" ${theorem_certificates}
                   DEPENDS theorem_index ${theorem_certificates}
                   COMMENT "Indexing the theorems" VERBATIM)
target_sources(gridcert_objects PRIVATE "${stored_theorems}")

set(theorem_number 0)
foreach(certificate IN LISTS theorem_certificates)
  gridcert_embed(gc_theorem_text_${theorem_number} "${certificate}")
  math(EXPR theorem_number "${theorem_number} + 1")
endforeach()
