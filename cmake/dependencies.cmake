# Finds the libraries that everything but the checker needs, and sets GRIDCERT_HAVE_DEPENDENCIES.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

set(GRIDCERT_LIBRARIES "")
set(missing_packages "")

macro(gridcert_require library header package)
  find_path(GRIDCERT_${library}_INCLUDE ${header} PATH_SUFFIXES ${library})
  find_library(GRIDCERT_${library}_LIBRARY ${library})
  if(GRIDCERT_${library}_INCLUDE AND GRIDCERT_${library}_LIBRARY)
    target_include_directories(gridcert_headers SYSTEM INTERFACE "${GRIDCERT_${library}_INCLUDE}")
    list(APPEND GRIDCERT_LIBRARIES "${GRIDCERT_${library}_LIBRARY}")
  else()
    list(APPEND missing_packages ${package})
  endif()
endmacro()

gridcert_require(glpk glpk.h libglpk-dev)
gridcert_require(picosat picosat.h picosat)
gridcert_require(jansson jansson.h libjansson-dev)
gridcert_require(gmp gmp.h libgmp-dev)
gridcert_require(md sha2.h libmd-dev)
gridcert_require(unistring unistr.h libunistring-dev)
list(APPEND GRIDCERT_LIBRARIES Threads::Threads m)

if(NOT missing_packages)
  set(GRIDCERT_HAVE_DEPENDENCIES ON)
else()
  list(JOIN missing_packages " " missing_packages)
  if(GRIDCERT_TESTS OR GRIDCERT_FUZZ OR SKBUILD)
    message(FATAL_ERROR "This build needs these Debian packages: ${missing_packages}")
  endif()
  message(WARNING "Only gridcert-check will be built. "
                  "gridcert needs these Debian packages: ${missing_packages}")
endif()
