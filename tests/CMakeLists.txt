# Tests are found by name:
#   unit/test_NAME.c, cli/test_NAME.sh   label `quick`
#   long/test_NAME.c, long/test_NAME.sh  label `long`
#   fuzz/fuzz_NAME.c                     built with GRIDCERT_FUZZ
# A quick test that mentions threads also has the label `threads`, and runs under ThreadSanitizer.
# A file NAME.cmake beside a test is included once its target, ${target}, exists.

find_library(GRIDCERT_cmocka_LIBRARY cmocka)
if(NOT GRIDCERT_cmocka_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka (Debian: libcmocka-dev)")
endif()

add_library(test_base INTERFACE)
target_link_libraries(test_base INTERFACE
  gridcert_archive ${GRIDCERT_LIBRARIES} "${GRIDCERT_cmocka_LIBRARY}")
target_compile_definitions(test_base INTERFACE GRIDCERT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
if(support_sources)
  add_library(test_support STATIC ${support_sources})
  target_link_libraries(test_support PUBLIC test_base)
else()
  add_library(test_support ALIAS test_base)
endif()

function(add_test_program target source)
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE test_support)
  string(REGEX REPLACE "\\.c$" ".cmake" script "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  include("${script}" OPTIONAL)
endfunction()

set(test_environment
  "GRIDCERT=${PROJECT_BINARY_DIR}/gridcert"
  "GRIDCERT_CHECK=${PROJECT_BINARY_DIR}/gridcert-check"
  "GRIDCERT_SOURCE_DIR=${PROJECT_SOURCE_DIR}"
  "GRIDCERT_BUILD_DIR=${PROJECT_BINARY_DIR}"
  "GRIDCERT_SANITIZE=${GRIDCERT_SANITIZE}")

if(GRIDCERT_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       unit/test_*.c cli/test_*.sh long/test_*.c long/test_*.sh)
endif()
foreach(source IN LISTS tests)
  string(REGEX MATCH "^([a-z]+)/test_(.*)\\.(c|sh)$" matched "${source}")
  set(kind ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_1}_${CMAKE_MATCH_2})
  if(kind STREQUAL long AND GRIDCERT_SANITIZE)
    continue()
  endif()

  if(source MATCHES "\\.c$")
    add_test_program(${name} "${source}")
    add_test(NAME ${name} COMMAND ${name})
  else()
    if(kind STREQUAL long)
      string(APPEND name _sh)
    endif()
    add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  endif()

  set(labels long)
  if(NOT kind STREQUAL long)
    set(labels quick)
    file(STRINGS "${source}" threaded REGEX "thread|parallel")
    if(threaded)
      list(APPEND labels threads)
    endif()
  endif()
  set_tests_properties(${name} PROPERTIES
    LABELS "${labels}" ENVIRONMENT "${test_environment}" TIMEOUT 1500 SKIP_RETURN_CODE 77)
endforeach()

if(GRIDCERT_FUZZ)
  file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" fuzz/fuzz_*.c)
  foreach(source IN LISTS harnesses)
    get_filename_component(name "${source}" NAME_WE)
    add_test_program(${name} "${source}")
    target_compile_options(${name} PRIVATE -Wno-missing-prototypes)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
