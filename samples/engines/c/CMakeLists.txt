cmake_minimum_required(VERSION 3.22)
project(boss LANGUAGES C CXX)

# A game keeps its own copy of this folder. Where mazekit is installed, it is in share/mazekit/runtime.
set(MAZEKIT_RUNTIME ${CMAKE_CURRENT_SOURCE_DIR}/../../../lib/mazekit/runtime CACHE PATH "The runtime's sources")
add_subdirectory(${MAZEKIT_RUNTIME} runtime)

add_executable(boss boss.c)
target_link_libraries(boss PRIVATE mazekit::runtime)
