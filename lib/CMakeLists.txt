add_subdirectory(mazekit/ecs)
add_subdirectory(mazekit/runtime)

# The one library. It exports only what is marked MAZEKIT_API, in the headers of public-headers.txt.
add_library(mazekit)
target_link_libraries(mazekit PUBLIC mazekit-ecs PRIVATE ${mazekit_linked_libraries})
target_link_options(mazekit PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
set_target_properties(mazekit PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_library(mazekit::mazekit ALIAS mazekit)

# The same objects, for the tests and benchmarks, which also call what is hidden.
add_library(mazekit-internals INTERFACE)
target_link_libraries(mazekit-internals INTERFACE mazekit-ecs mazekit-runtime mazekit-dependencies)

# Each part is optimised as far as its benchmarks gain from it, and the slowest to build come first.
mazekit_add_part(commands -O1 draw report cli)
mazekit_add_part(maps "-O2;-ftree-vectorize" map map/checks map/formats map/init map/legend map/load map/model
                 map/moves map/solve map/solve/crates map/world)
mazekit_add_part(godot -O2 map/formats/godot)
mazekit_add_part(review -O1 map/diff)
mazekit_add_part(shapes -O3 map/moves/shapes)
mazekit_add_part(brains -O2 process core expr bt owl fsm)
mazekit_add_part(batches -O1 aitest sim stats batch batch/compare batch/external batch/gates batch/plan batch/play
                 batch/rows batch/tune replay)
mazekit_add_part(why -O1 why)
mazekit_add_part(games -O3 pacman)
mazekit_add_unit(mazekit-games runtime mazekit/runtime)  # apart, so that a static link can have libmazekit-runtime too
target_compile_options(mazekit-games PRIVATE $<$<CONFIG:Portable>:-O2>)  # all that `make portable` needs optimised
set_property(SOURCE mazekit/runtime/c_api.cpp PROPERTY HEADER_FILE_ONLY ON)  # it is in libmazekit-runtime alone
set_property(SOURCE mazekit/core/version.cpp PROPERTY COMPILE_DEFINITIONS MAZEKIT_VERSION="${PROJECT_VERSION}")
file(GLOB_RECURSE data CONFIGURE_DEPENDS mazekit/*.json mazekit/*.js mazekit/*.css)
mazekit_embed(mazekit-brains mazekit ${CMAKE_CURRENT_SOURCE_DIR}/mazekit ${data})
mazekit_embed(mazekit-commands mazekit::font_files ${MAZEKIT_FONT_FOLDER} ${MAZEKIT_FONT_FOLDER}/DejaVuSans.ttf)

# What a game links for cli::game_main().
add_library(mazekit-cli INTERFACE)
target_link_libraries(mazekit-cli INTERFACE mazekit)
set_target_properties(mazekit-cli PROPERTIES EXPORT_NAME cli)
add_library(mazekit::cli ALIAS mazekit-cli)
