# The system's libraries, each with the oldest version that will do. bundled.cmake defines the same targets for a release.
#   mazekit-dependencies   what the library is built with
#   mazekit-fmt            fmt alone
#   mazekit-gif, mazekit-httplib   for the tools; the last is not defined where it is missing
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(MAZEKIT_STB_FOLDER stb/stb_image.h REQUIRED)
find_path(MAZEKIT_FONT_FOLDER DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
set(mazekit_c_libraries libagg>=2.4 libutf8proc>=2.4 libpcre2-8>=10.39 libuv>=1.41 libwebp>=1.2
    libzstd>=1.4 pugixml>=1.11 zlib>=1.2)
pkg_check_modules(mazekit_c_libraries REQUIRED IMPORTED_TARGET GLOBAL ${mazekit_c_libraries})

# The system's libfmt is built against libstdc++, so under libc++ only its headers can be used.
if(CMAKE_CXX_FLAGS MATCHES "libc\\+\\+")
    set(fmt fmt::fmt-header-only)
else()
    set(fmt fmt::fmt)
endif()
add_library(mazekit-fmt INTERFACE)
target_link_libraries(mazekit-fmt INTERFACE ${fmt})

set(mazekit_linked_libraries ${fmt} Threads::Threads PkgConfig::mazekit_c_libraries)
add_library(mazekit-dependencies INTERFACE)
target_link_libraries(mazekit-dependencies INTERFACE ${mazekit_linked_libraries} Boost::headers CLI11::CLI11
                      nlohmann_json::nlohmann_json)
target_include_directories(mazekit-dependencies SYSTEM INTERFACE ${MAZEKIT_STB_FOLDER})

if(MAZEKIT_TOOLS)
    find_package(GIF 5.1 REQUIRED)
    add_library(mazekit-gif INTERFACE)
    target_link_libraries(mazekit-gif INTERFACE GIF::GIF)

    pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib>=0.11)
    if(httplib_FOUND)
        add_library(mazekit-httplib ALIAS PkgConfig::httplib)
    endif()
endif()
