# The gridcert command.

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/cli/*.c")

set(command_list "")
foreach(source IN LISTS cli_sources)
  if(source MATCHES "/src/cli/commands/([a-z_]+)\\.c$")
    string(APPEND command_list "CLI_COMMAND(${CMAKE_MATCH_1})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/cli_commands.inc" CONTENT "${command_list}")

add_executable(gridcert ${cli_sources})
target_link_libraries(gridcert PRIVATE gridcert_archive)

# Loading the solvers' shared libraries takes several times as long as answering a query. So try
# one static executable first, then static solvers on a shared C library, and then shared ones.
set(archives -lglpk -lamd -lcolamd -lsuitesparseconfig -lgmp -lz -lpicosat -ljansson -lmd
             -lunistring)
set(link_static -static ${archives} -pthread -lm)
set(link_archives -Wl,-Bstatic ${archives} -Wl,-Bdynamic -pthread -lm)
set(no_plugins "${PROJECT_SOURCE_DIR}/cmake/static/no_plugins.c")

if(GRIDCERT_STATIC AND NOT GRIDCERT_SANITIZE)
  foreach(way link_static link_archives)
    if(NOT DEFINED GRIDCERT_CAN_${way})
      try_compile(GRIDCERT_CAN_${way} "${PROJECT_BINARY_DIR}/probe"
                  SOURCES "${PROJECT_SOURCE_DIR}/cmake/static/probe.c" "${no_plugins}"
                  LINK_LIBRARIES ${${way}})
    endif()
    if(GRIDCERT_CAN_${way})
      target_sources(gridcert PRIVATE "${no_plugins}")
      target_link_libraries(gridcert PRIVATE ${${way}})
      return()
    endif()
  endforeach()
endif()
target_link_libraries(gridcert PRIVATE ${GRIDCERT_LIBRARIES})
