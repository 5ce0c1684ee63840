# The page: the library as WebAssembly, in one file with the code of page/. Emscripten's toolchain
# selects this in place of all other targets; see `./run page`.

find_path(GRIDCERT_GNULIB lib/mini-gmp.c PATHS ENV GNULIB_SRCDIR /usr/share/gnulib REQUIRED
          NO_CMAKE_FIND_ROOT_PATH DOC "A copy of gnulib")
find_path(GRIDCERT_UNISTRING unistr.h PATHS /usr/include REQUIRED NO_CMAKE_FIND_ROOT_PATH
          DOC "The headers of libunistring")
find_program(GRIDCERT_ESBUILD esbuild REQUIRED)
find_program(GRIDCERT_NODE node REQUIRED)
set(page "${PROJECT_SOURCE_DIR}/page")

# The build may see no other header of this machine, so these few are copied.
set(headers "${PROJECT_BINARY_DIR}/headers")
set(unistring "${GRIDCERT_UNISTRING}")
file(COPY "${unistring}/unistr.h" "${unistring}/unictype.h" "${unistring}/unitypes.h"
          "${unistring}/unistring" "${GRIDCERT_GNULIB}/lib/mini-gmp.h" DESTINATION "${headers}")
target_include_directories(gridcert_headers INTERFACE "${page}/wasm/include")
target_include_directories(gridcert_headers SYSTEM INTERFACE "${headers}" "${GRIDCERT_GNULIB}")
target_compile_options(gridcert_headers INTERFACE "-include${page}/wasm/include/glibc.h")

set(gnulib_sources mini-gmp md5 sha256 qsort unistr/u8-mbtoucr unistr/u16-mbtoucr unistr/u8-strmblen
    unistr/u8-uctomb-aux unictype/ctype_cntrl unictype/pr_not_a_character unictype/pr_space
    unictype/categ_Zs unictype/categ_test)
list(TRANSFORM gnulib_sources REPLACE ".+" "${GRIDCERT_GNULIB}/lib/\\0.c")
add_library(gnulib STATIC ${gnulib_sources})
target_include_directories(gnulib PRIVATE
  "${page}/wasm/include" "${headers}" "${GRIDCERT_GNULIB}/lib")
target_compile_options(gnulib PRIVATE -w)

# The stored theorems are indexed by a program that runs under Node, since the index is an image of
# the checker's memory.
set(CMAKE_CROSSCOMPILING_EMULATOR "${GRIDCERT_NODE}")
include(cmake/embed.cmake)
include(cmake/library.cmake)
include(cmake/binding.cmake)
target_link_options(theorem_index PRIVATE -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH
                    -sINITIAL_MEMORY=64MB -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sEXIT_RUNTIME)

file(GLOB wasm_sources CONFIGURE_DEPENDS "${page}/wasm/*.c")
add_executable(library ${wasm_sources})
target_link_libraries(library PRIVATE gridcert_binding gnulib)
set(exports malloc free gridcert_call_give gridcert_call_cancel gridcert_call_free page_call_new
    page_start page_step page_finish)
list(JOIN exports ",_" exports)
target_link_options(library PRIVATE
  --no-entry -sEXPORTED_FUNCTIONS=_${exports} -sEXPORTED_RUNTIME_METHODS=addFunction,UTF8ToString
  -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
  -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sASYNCIFY
  LINKER:--wrap=pthread_create,--wrap=pthread_join,--wrap=sem_post,--wrap=sem_wait)

file(GLOB page_sources CONFIGURE_DEPENDS "${page}/*.*" "${page}/src/*")
add_custom_command(OUTPUT index.html DEPENDS library ${page_sources} VERBATIM
  COMMAND "${GRIDCERT_NODE}" "${page}/assemble.mjs" "${GRIDCERT_ESBUILD}" "${PROJECT_BINARY_DIR}")
add_custom_target(page DEPENDS index.html)
