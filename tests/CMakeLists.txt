# Tests are found by name:
#   unit/test_NAME.c, cli/test_NAME.sh   label `quick`
#   long/test_NAME.c, long/test_NAME.sh  label `long`
#   fuzz/fuzz_NAME.c                     label `fuzz`, with GRIDCERT_FUZZ; seeded by fuzz/corpus/NAME
# The tests in `threaded` also have the label `threads`, and run under ThreadSanitizer.
# A file NAME.cmake beside a test is included once its target, ${target}, exists.

find_library(GRIDCERT_cmocka_LIBRARY cmocka)
if(NOT GRIDCERT_cmocka_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka (Debian: libcmocka-dev)")
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources} $<TARGET_OBJECTS:gridcert_binding>)
target_link_libraries(test_support PUBLIC
  gridcert_archive ${GRIDCERT_LIBRARIES} "${GRIDCERT_cmocka_LIBRARY}")
target_compile_definitions(test_support PUBLIC GRIDCERT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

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
  "GRIDCERT_SANITIZE=${GRIDCERT_SANITIZE}"
  # A sanitizer's usual exit code, 1, would pass for a rejection.
  ASAN_OPTIONS=exitcode=66 UBSAN_OPTIONS=exitcode=66:print_stacktrace=1)

# Between them these run all code that starts a thread, and the library from several threads.
set(threaded unit_run3 unit_count unit_library unit_parts unit_schedule unit_sweep
    unit_sweep_calls unit_table unit_work cli_gate)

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
  endif()
  if(name IN_LIST threaded)
    list(APPEND labels threads)
  endif()
  set_tests_properties(${name} PROPERTIES
    LABELS "${labels}" ENVIRONMENT "${test_environment}" TIMEOUT 1500 SKIP_RETURN_CODE 77)
endforeach()

set(GRIDCERT_FUZZ_SECONDS 10 CACHE STRING "How long ctest runs each fuzzer")

file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" fuzz/fuzz_*.c)
foreach(source IN LISTS harnesses)
  get_filename_component(name "${source}" NAME_WE)
  if(GRIDCERT_FUZZ)
    add_test_program(${name} "${source}")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)

    # New inputs go to the first folder, so the seeds in the source tree stay as they are.
    string(REGEX REPLACE "^fuzz_" "" subject ${name})
    set(arguments "${CMAKE_CURRENT_BINARY_DIR}/corpus/${subject}")
    file(MAKE_DIRECTORY "${arguments}")
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus/${subject}")
      list(APPEND arguments "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus/${subject}")
    endif()
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/${subject}.dict")
      list(APPEND arguments "-dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/${subject}.dict")
    endif()
    add_test(NAME ${name}
             COMMAND ${name} -seed=1 -max_total_time=${GRIDCERT_FUZZ_SECONDS} ${arguments})
    set_tests_properties(${name} PROPERTIES LABELS fuzz ENVIRONMENT "${test_environment}")
  else()
    # Compiled all the same, so that a harness cannot go stale and clang-tidy knows its flags.
    add_library(${name} OBJECT "${source}")
    target_link_libraries(${name} PRIVATE test_support)
  endif()
  target_compile_options(${name} PRIVATE -Wno-missing-prototypes)
endforeach()
