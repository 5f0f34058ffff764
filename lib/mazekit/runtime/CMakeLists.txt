# The runtime with its C API, which needs no other library. A game can add just this folder, or compile its sources as
# C++20 in any other build.
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(mazekit-runtime LANGUAGES CXX)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mazekit-runtime ${sources})
add_library(mazekit::runtime ALIAS mazekit-runtime)
set_property(SOURCE c_api.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # the only part that a static libmazekit lacks

configure_file(runtime.h include/mazekit/runtime.h COPYONLY)
target_include_directories(mazekit-runtime INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
target_compile_features(mazekit-runtime PRIVATE cxx_std_20)
if(NOT MSVC)
    # Whatever the game's own flags are, numbers must be rounded here as they were in the tests.
    target_compile_options(mazekit-runtime PRIVATE -fno-fast-math -ffp-contract=off -fno-exceptions -fno-rtti -Wpedantic)
endif()
if(MINGW AND BUILD_SHARED_LIBS)
    # The name that C# looks for, and no other DLL to ship beside it.
    set_target_properties(mazekit-runtime PROPERTIES PREFIX "")
    target_link_options(mazekit-runtime PRIVATE -static)
endif()
set_target_properties(mazekit-runtime PROPERTIES EXPORT_NAME runtime DEFINE_SYMBOL MAZEKIT_RUNTIME_EXPORTS
                      CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
