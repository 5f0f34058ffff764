# The addon for Godot, put together in addons/mazekit of the build folder. Godot itself writes the header.
set(header ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
if(NOT EXISTS ${header})
    execute_process(COMMAND ${MAZEKIT_GODOT} --headless --dump-gdextension-interface
                    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()

set(addon ${PROJECT_BINARY_DIR}/addons/mazekit)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(programs ${addon}/bin/${system})

add_library(mazekit-extension MODULE)
mazekit_add_unit(mazekit-extension extension extension)
target_include_directories(mazekit-extension SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mazekit-extension PRIVATE mazekit-runtime)
set_target_properties(mazekit-extension PROPERTIES OUTPUT_NAME mazekit PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${programs})
if(MAZEKIT_BUNDLE AND NOT WIN32)
    # It shares the game's C library, and must not mix its C++ library with the game's.
    set_property(TARGET mazekit-extension PROPERTY LINK_OPTIONS
                 -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endif()

add_custom_target(addon ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:mazekit-tree> ${programs})
add_dependencies(addon mazekit-extension mazekit-tree)
configure_file(plugin.cfg.in ${addon}/plugin.cfg @ONLY)
if(MAZEKIT_BUNDLE)
    add_custom_command(TARGET addon POST_BUILD VERBATIM
        COMMAND ${CMAKE_STRIP} $<TARGET_FILE:mazekit-extension> ${programs}/$<TARGET_FILE_NAME:mazekit-tree>
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${MAZEKIT_BUNDLE}/licences ${addon}/licences)
endif()
