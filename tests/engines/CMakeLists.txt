# The C programs of this suite, for one platform, as strict C99.
cmake_minimum_required(VERSION 3.22)
project(engines LANGUAGES C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-pedantic-errors;-Wall;-Wstrict-prototypes;-Werror>")

add_subdirectory(../../samples/engines/c sample)

add_executable(player player.c)
target_link_libraries(player PRIVATE mazekit::runtime)
