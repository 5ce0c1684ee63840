# The reference programs, each with the flags that its targets were set against.

add_executable(row_dp row_dp.c)
target_compile_options(row_dp PRIVATE -O3 -march=native)

add_executable(knight_bfs knight_bfs.c)
add_executable(empty empty.c)
target_compile_options(knight_bfs PRIVATE -O2)
target_compile_options(empty PRIVATE -O2)

add_executable(measure measure.c)
target_compile_definitions(measure PRIVATE _GNU_SOURCE)

add_custom_target(bench_programs DEPENDS row_dp knight_bfs empty measure)
