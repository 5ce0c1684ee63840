# The texts from which packages' programs are joined; src/contest/package/sources.c names the symbols.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_LIST_DIR}"
     "${CMAKE_CURRENT_LIST_DIR}/programs/*.inc")
foreach(file IN LISTS programs ITEMS programs/maxx_table.h)
  string(MAKE_C_IDENTIFIER "gc_${file}" symbol)
  gridcert_embed(${symbol} "${CMAKE_CURRENT_LIST_DIR}/${file}")
endforeach()
