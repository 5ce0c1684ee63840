# Embeds the theorem's certificate, with an index of its boards that is generated from it.

set(theorem_certificate "${PROJECT_SOURCE_DIR}/models/theorem.cert")
set(theorem_table "${PROJECT_BINARY_DIR}/generated/theorem_table.c")

add_executable(theorem_index "${CMAKE_CURRENT_LIST_DIR}/tools/index.c")
target_link_libraries(theorem_index PRIVATE gridcert_headers "${GRIDCERT_md_LIBRARY}")

add_custom_command(OUTPUT "${theorem_table}"
                   COMMAND theorem_index "${theorem_certificate}" "${theorem_table}"
                   DEPENDS theorem_index "${theorem_certificate}"
                   COMMENT "Indexing the theorem" VERBATIM)
target_sources(gridcert_objects PRIVATE "${theorem_table}")
gridcert_embed(gc_theorem_text "${theorem_certificate}")
