cmake_minimum_required(VERSION 3.22)
project(arena LANGUAGES CXX)

# mazekit comes from the enclosing build, from -DMAZEKIT_GIT=URL, or from where it is installed.
if(MAZEKIT_GIT AND NOT TARGET mazekit::cli)
    include(FetchContent)
    FetchContent_Declare(mazekit GIT_REPOSITORY ${MAZEKIT_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(mazekit)
elseif(NOT TARGET mazekit::cli)
    find_package(mazekit REQUIRED)
endif()

# The enemy's files are built into the game, as its default brain.
file(READ enemy.fsm.json machine)
file(READ attack.json attack)
file(CONFIGURE OUTPUT enemy.inc CONTENT [[R"json({"machine": @machine@, "trees": {"attack.json": @attack@}})json"]] @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS enemy.fsm.json attack.json)

add_executable(arena main.cpp game.cpp)
target_include_directories(arena PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(arena PRIVATE mazekit::cli)
