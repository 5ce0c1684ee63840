# The trusted checker. It is given no include path and no feature macro, so it can reach nothing
# but its own folder and the C library.

file(GLOB checker_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/verify/check/*.c")
set(checker_main "${PROJECT_SOURCE_DIR}/verify/check/main.c")
list(REMOVE_ITEM checker_sources "${checker_main}")

# The library takes these objects too; the linker drops those that only the command calls.
add_library(gridcert_checker OBJECT ${checker_sources})
set_target_properties(gridcert_checker PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_executable(gridcert-check "${checker_main}" $<TARGET_OBJECTS:gridcert_checker>)

# Where the theorem may be. A copy counts only if its hash is the one cited and it verifies.
set_property(SOURCE ${checker_sources} "${checker_main}" APPEND PROPERTY COMPILE_DEFINITIONS
  CHECK_THEOREM_BUILT="${PROJECT_SOURCE_DIR}/models/theorem.cert"
  CHECK_THEOREM_INSTALLED="${CMAKE_INSTALL_FULL_DATADIR}/gridcert/theorem.cert")
