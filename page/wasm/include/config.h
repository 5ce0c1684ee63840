/* What gnulib's sources expect of a configure script.
 *
 * Debian has no WebAssembly builds of GMP, libmd and libunistring, but gnulib has the source of
 * the few functions that the library calls. The headers here give those their usual names. */
#ifndef PAGE_CONFIG_H
#define PAGE_CONFIG_H

#include <stdalign.h>
#include <stdbool.h>

#define _GL_ATTRIBUTE_FALLTHROUGH __attribute__((fallthrough))

#endif
