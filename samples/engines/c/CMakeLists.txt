cmake_minimum_required(VERSION 3.22)
project(boss LANGUAGES C CXX)

# A game keeps its own copy of this folder.
add_subdirectory(../../../lib/mazekit/runtime runtime)

add_executable(boss boss.c)
target_link_libraries(boss PRIVATE mazekit::runtime)
