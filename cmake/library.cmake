# The library, compiled once: as an archive for the command and the tests, and as libgridcert.so.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/models/*.c" "${PROJECT_SOURCE_DIR}/verify/*.c"
     "${PROJECT_SOURCE_DIR}/src/*.c")
list(FILTER library_sources EXCLUDE REGEX "^src/(cli|binding)/|^verify/check/|/tools/|/templates/")
if(EMSCRIPTEN)
  list(FILTER library_sources EXCLUDE
       REGEX "^src/(contest|export|table|theorem)/|^verify/engines/(ilp|lemma/dolls|sat)")
  list(APPEND library_sources src/theorem/load.c)
endif()

add_library(gridcert_objects OBJECT ${library_sources})
set_target_properties(gridcert_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(gridcert_objects PRIVATE
                       $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
target_link_libraries(gridcert_objects PRIVATE gridcert_headers)

# A folder that embeds or generates something says how in a build.cmake of its own.
file(GLOB_RECURSE folder_scripts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/build.cmake"
     "${PROJECT_SOURCE_DIR}/verify/build.cmake" "${PROJECT_SOURCE_DIR}/src/build.cmake")
foreach(script IN LISTS folder_scripts)
  include("${script}")
endforeach()

set(library_objects $<TARGET_OBJECTS:gridcert_objects> $<TARGET_OBJECTS:gridcert_checker>)

add_library(gridcert_archive STATIC ${library_objects})
target_link_libraries(gridcert_archive INTERFACE gridcert_headers)

if(EMSCRIPTEN)
  return()
endif()

# Rises with each release that changes a prototype or the layout of a struct.
set(abi_version 2)

add_library(gridcert_shared SHARED ${library_objects})
add_library(gridcert::gridcert ALIAS gridcert_shared)
target_link_libraries(gridcert_shared PRIVATE ${GRIDCERT_LIBRARIES})
target_include_directories(gridcert_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(gridcert_shared PROPERTIES OUTPUT_NAME gridcert EXPORT_NAME gridcert
                      VERSION ${abi_version}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
                      SOVERSION ${abi_version})
