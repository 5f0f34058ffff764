# message() is either hidden by the Makefile's log level or several lines long.
function(say_left_out text)
    execute_process(COMMAND ${CMAKE_COMMAND} -E echo "-- ${text}")
endfunction()

if(NOT TARGET mazekit-httplib)
    say_left_out("mazekit-edit is left out: it needs cpp-httplib 0.11 or later (libcpp-httplib-dev in Debian 12)")
    return()
endif()

set(font_awesome node_modules/@fortawesome/fontawesome-free)
file(GLOB page CONFIGURE_DEPENDS page/*)
file(GLOB icons CONFIGURE_DEPENDS ${font_awesome}/LICENSE.txt ${font_awesome}/css/all.min.css
     ${font_awesome}/css/v4-shims.min.css ${font_awesome}/webfonts/*.woff2)
if(NOT icons)
    say_left_out("mazekit-edit gets placeholder icons: Font Awesome is not here, and `make editor` fetches it")
endif()

mazekit_add_tool(edit program/http_server.cpp)
add_library(mazekit-edit-page OBJECT)
mazekit_embed(mazekit-edit-page mazekit::edit ${CMAKE_CURRENT_SOURCE_DIR} ${page} ${icons})
set_target_properties(mazekit-edit-page PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_sources(mazekit PRIVATE $<TARGET_OBJECTS:mazekit-edit-page>)
target_sources(mazekit-internals INTERFACE $<TARGET_OBJECTS:mazekit-edit-page>)
target_link_libraries(mazekit-edit PRIVATE mazekit-fmt mazekit-httplib)
target_compile_options(mazekit-edit PRIVATE $<$<CONFIG:Release>:-O1>)
