# message() is either hidden by the Makefile's log level or several lines long.
function(say_left_out text)
    execute_process(COMMAND ${CMAKE_COMMAND} -E echo "-- ${text}")
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
if(NOT httplib_FOUND)
    say_left_out("mazekit-edit is left out: it needs cpp-httplib (libcpp-httplib-dev), which `make demo` installs")
    set_target_properties(mazekit-edit PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

set(font_awesome node_modules/@fortawesome/fontawesome-free)
file(GLOB page CONFIGURE_DEPENDS page/*)
file(GLOB icons CONFIGURE_DEPENDS ${font_awesome}/LICENSE.txt ${font_awesome}/css/all.min.css
     ${font_awesome}/css/v4-shims.min.css ${font_awesome}/webfonts/*.woff2)
if(NOT icons)
    say_left_out("mazekit-edit gets placeholder icons: Font Awesome is not here, and `make editor` fetches it")
endif()

add_library(mazekit-edit-files OBJECT)
mazekit_embed(mazekit-edit-files mazekit::edit ${CMAKE_CURRENT_SOURCE_DIR} ${page} ${icons})
target_link_libraries(mazekit-edit PRIVATE mazekit-edit-files PkgConfig::httplib)
