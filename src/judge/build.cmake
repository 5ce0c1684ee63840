# The texts from which test packages are made; src/judge/package/extract.c names the same symbols.
foreach(file IN ITEMS
        programs/formula.h programs/knight_solution.c programs/knight_validator.c
        programs/maxx_solution.c programs/maxx_validator.c programs/reading.h programs/scanner.h
        programs/validator_main.inc statements/knight.md statements/maxx.md)
  string(MAKE_C_IDENTIFIER "gc_${file}" symbol)
  gridcert_embed(${symbol} "${CMAKE_CURRENT_LIST_DIR}/${file}")
endforeach()
