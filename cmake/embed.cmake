# gridcert_embed(SYMBOL FILE) puts a file, which may be generated, into the library as
#     extern const char SYMBOL[];        followed by a NUL
#     extern const size_t SYMBOL_size;   which does not count the NUL
# The assembler copies the bytes, so megabytes take no longer to build than to read.
function(gridcert_embed symbol file)
  set(source "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embed.c.in" "${source}" @ONLY)
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}")
  target_sources(gridcert_objects PRIVATE "${source}")
endfunction()
