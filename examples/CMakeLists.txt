# A project of its own, which uses an installed gridcert.
cmake_minimum_required(VERSION 3.18)
project(example LANGUAGES C)

find_package(gridcert 1 REQUIRED)
add_executable(prove prove.c)
target_link_libraries(prove PRIVATE gridcert::gridcert)

add_executable(rule rule.c)
target_link_libraries(rule PRIVATE gridcert::gridcert)
