# Flags that every target is built with.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
  -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition
  # A message that is cut to fit its buffer is cut on purpose.
  $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
  # Fused multiply-adds would make GLPK's input, and so a certificate, depend on the processor.
  -ffp-contract=off
  -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)
add_compile_definitions(GRIDCERT_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  add_compile_options(-msimd128)
endif()
if(GRIDCERT_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDCERT_PORTABLE)
  add_compile_definitions(GRIDCERT_PORTABLE)
endif()

if(GRIDCERT_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "GRIDCERT_FUZZ needs clang: configure with -DCMAKE_C_COMPILER=clang")
  endif()
  if(NOT GRIDCERT_SANITIZE)
    set(GRIDCERT_SANITIZE address,undefined)
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(GRIDCERT_SANITIZE)
  add_compile_options(-fsanitize=${GRIDCERT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O2 -g1 -UNDEBUG)
  add_link_options(-fsanitize=${GRIDCERT_SANITIZE})
endif()
