add_subdirectory(mazekit/ecs)
add_subdirectory(mazekit/runtime)

# The one library. It exports only what is marked MAZEKIT_API.
# It exports only what is marked MAZEKIT_API, in the headers of public-headers.txt.
add_library(mazekit)
target_link_libraries(mazekit PUBLIC mazekit-ecs PRIVATE ${mazekit_linked_libraries})
target_link_options(mazekit PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
set_target_properties(mazekit PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_library(mazekit::mazekit ALIAS mazekit)

# Every folder that has sources is a module.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} mazekit/*.cpp)
list(TRANSFORM modules REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES modules)
list(REMOVE_ITEM modules mazekit/cli)
set_property(SOURCE mazekit/runtime/c_api.cpp PROPERTY HEADER_FILE_ONLY ON)  # it is in libmazekit-runtime alone
mazekit_add_part(mazekit-logic ${modules})
file(GLOB_RECURSE data CONFIGURE_DEPENDS mazekit/*.json mazekit/*.js mazekit/*.css)
mazekit_embed(mazekit-logic mazekit ${CMAKE_CURRENT_SOURCE_DIR}/mazekit ${data})
target_compile_definitions(mazekit-logic PRIVATE MAZEKIT_VERSION="${PROJECT_VERSION}")

mazekit_add_part(mazekit-commands mazekit/cli)
target_compile_options(mazekit-commands PRIVATE $<$<CONFIG:Release>:-O1>)  # no hot code here, and half the build time

# What a game links for cli::game_main().
add_library(mazekit-cli INTERFACE)
target_link_libraries(mazekit-cli INTERFACE mazekit)
set_target_properties(mazekit-cli PROPERTIES EXPORT_NAME cli)
add_library(mazekit::cli ALIAS mazekit-cli)

# The same objects, for the tests and benchmarks, which also call what is hidden.
add_library(mazekit-internals INTERFACE)
target_sources(mazekit-internals INTERFACE $<TARGET_OBJECTS:mazekit-logic> $<TARGET_OBJECTS:mazekit-commands>)
target_link_libraries(mazekit-internals INTERFACE mazekit-ecs mazekit-runtime mazekit-dependencies)
