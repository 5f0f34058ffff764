# The targets of dependencies.cmake, built from the sources that .ci/fetch-sources put in MAZEKIT_BUNDLE, for programs
# that need nothing installed.
cmake_minimum_required(VERSION 3.25)
enable_language(C)
find_package(Threads REQUIRED)
set(from ${MAZEKIT_BUNDLE})

# bundle(NAME INCLUDE_FOLDER SOURCE_GLOB...)
function(bundle name include_folder)
    list(TRANSFORM ARGN PREPEND ${from}/)
    file(GLOB sources ${ARGN})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${name} SYSTEM PUBLIC ${from}/${include_folder})
    target_compile_options(${name} PRIVATE -w -O2)
endfunction()

bundle(mazekit-gif giflib giflib/egif_lib.c giflib/gif_hash.c giflib/gifalloc.c giflib/openbsd-reallocarray.c)
bundle(pugixml pugixml/src pugixml/src/pugixml.cpp)
bundle(utf8proc utf8proc utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)
bundle(zlib zlib zlib/adler32.c zlib/crc32.c zlib/inf*.c zlib/zutil.c)
bundle(zstd libzstd/lib libzstd/lib/common/*.c libzstd/lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)

set(PCRE2_BUILD_PCRE2GREP OFF CACHE BOOL "")
set(PCRE2_BUILD_TESTS OFF CACHE BOOL "")
add_subdirectory(${from}/pcre2 pcre2 EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(${from}/libuv1 libuv EXCLUDE_FROM_ALL SYSTEM)
target_compile_options(uv_a PRIVATE -w)

# The rest are headers alone.
add_library(mazekit-fmt INTERFACE)
target_include_directories(mazekit-fmt SYSTEM INTERFACE ${from}/include)
target_compile_definitions(mazekit-fmt INTERFACE FMT_HEADER_ONLY)
add_library(mazekit-httplib INTERFACE)
target_include_directories(mazekit-httplib SYSTEM INTERFACE ${from}/cpp-httplib)
target_link_libraries(mazekit-httplib INTERFACE $<$<PLATFORM_ID:Windows>:ws2_32>)

set(mazekit_linked_libraries Threads::Threads pcre2-8-static pugixml utf8proc uv_a zlib zstd)
add_library(mazekit-dependencies INTERFACE)
target_link_libraries(mazekit-dependencies INTERFACE ${mazekit_linked_libraries} mazekit-fmt)
target_include_directories(mazekit-dependencies SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/pcre2)
target_compile_definitions(mazekit-dependencies INTERFACE PCRE2_STATIC)
