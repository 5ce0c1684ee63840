# `cmake --install` and the Debian package. The target `product` is all that they need.

set(templates "${PROJECT_SOURCE_DIR}/cmake/install")
set(commands gridcert-check)
if(TARGET gridcert)
  list(APPEND commands gridcert)
endif()

set(pages "")
foreach(command IN LISTS commands)
  set(page "${PROJECT_BINARY_DIR}/${command}.1")
  add_custom_command(OUTPUT "${page}" DEPENDS ${command} "${templates}/manual.sh" VERBATIM
    COMMAND bash "${templates}/manual.sh" $<TARGET_FILE:${command}> "${page}")
  list(APPEND pages "${page}")
  install(FILES "${templates}/completion.bash" RENAME ${command}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()
add_custom_target(product ALL DEPENDS ${pages})

install(TARGETS ${commands})
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
file(GLOB theorems CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/*.cert")
install(FILES ${theorems} DESTINATION ${CMAKE_INSTALL_DATADIR}/gridcert)
# Debian looks for a package's licence under this name.
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TARGET gridcert_shared)
  add_dependencies(product gridcert_shared)
  install(TARGETS gridcert_shared EXPORT gridcert)

  # For `pkg-config --static`, which names the same archives that the command is linked with.
  add_library(gridcert_no_plugins STATIC "${no_plugins}")
  set_target_properties(gridcert_no_plugins PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_dependencies(product gridcert_no_plugins)
  install(TARGETS gridcert_no_plugins)
  install(FILES $<TARGET_FILE:gridcert_archive> RENAME libgridcert.a
          DESTINATION ${CMAKE_INSTALL_LIBDIR})
  list(JOIN archives " " pc_archives)

  install(DIRECTORY include/gridcert TYPE INCLUDE)

  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridcert)
  install(EXPORT gridcert NAMESPACE gridcert:: FILE gridcertConfig.cmake DESTINATION ${package_dir})
  write_basic_package_version_file(gridcertConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES "${PROJECT_BINARY_DIR}/gridcertConfigVersion.cmake" DESTINATION ${package_dir})

  # Paths relative to the file itself hold under any --prefix.
  file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
       "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file("${templates}/gridcert.pc.in" gridcert.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/gridcert.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gridcert project")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds the most Xs that a board holds under a rule of forbidden patterns, and writes
certificates that a small, separate checker verifies. Includes the C library.
Licence: GPL-3.0-or-later.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, parallel")
include(CPack)
