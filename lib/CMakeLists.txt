find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(mazekit_c_libraries REQUIRED IMPORTED_TARGET libutf8proc libpcre2-8)

# The system's libfmt is built against libstdc++, so under libc++ only its headers can be used.
add_library(mazekit-fmt INTERFACE)
if(CMAKE_CXX_FLAGS MATCHES "libc\\+\\+")
    set(fmt fmt::fmt-header-only)
else()
    set(fmt fmt::fmt)
endif()
target_link_libraries(mazekit-fmt INTERFACE ${fmt})

add_subdirectory(mazekit/ecs)

add_library(mazekit)
foreach(module runtime core expr process map bt owl fsm aitest sim stats batch replay pacman report draw)
    mazekit_add_folders(mazekit mazekit/${module})
endforeach()
file(GLOB_RECURSE data CONFIGURE_DEPENDS mazekit/*.json mazekit/*.js mazekit/*.css)
mazekit_embed(mazekit mazekit ${CMAKE_CURRENT_SOURCE_DIR}/mazekit ${data})
target_link_libraries(mazekit PUBLIC mazekit-ecs
                      PRIVATE Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::mazekit_c_libraries)
target_compile_definitions(mazekit PRIVATE MAZEKIT_VERSION="${PROJECT_VERSION}")

add_library(mazekit-cli)
mazekit_add_folders(mazekit-cli mazekit/cli)
target_link_libraries(mazekit-cli PUBLIC mazekit PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
target_compile_options(mazekit-cli PRIVATE $<$<CONFIG:Release>:-O1>)  # no hot code here, and half the build time

foreach(library mazekit mazekit-cli)
    target_link_libraries(${library} PRIVATE ${fmt})
    target_compile_options(${library} PRIVATE -fno-semantic-interposition)
    target_link_options(${library} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION}
                          SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endforeach()

set_target_properties(mazekit-cli PROPERTIES EXPORT_NAME cli)
add_library(mazekit::mazekit ALIAS mazekit)
add_library(mazekit::cli ALIAS mazekit-cli)
