# Each folder is one tool, mazekit-<folder>. Its commands use the library's hidden parts, so they are built into the
# library, and the program only calls <folder>_main().
add_custom_target(tools)
if(WIN32)
    enable_language(RC)
    set(resources ${CMAKE_CURRENT_SOURCE_DIR}/windows.rc)
endif()

function(mazekit_add_tool folder main)
    mazekit_add_part(mazekit-${folder}-commands ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder})
    target_compile_options(mazekit-${folder}-commands PRIVATE $<$<CONFIG:Release>:-O1>)
    target_include_directories(mazekit-${folder}-commands PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})

    add_executable(mazekit-${folder} ${main} ${resources})
    target_compile_definitions(mazekit-${folder} PRIVATE TOOL_MAIN=${folder}_main)
    target_link_libraries(mazekit-${folder} PRIVATE mazekit)
    add_dependencies(tools mazekit-${folder})
    install(TARGETS mazekit-${folder})
endfunction()

foreach(folder fsm map replay sim tree)
    mazekit_add_tool(${folder} main.cpp)
endforeach()
target_link_libraries(mazekit-replay-commands PRIVATE mazekit-gif)
target_link_libraries(mazekit PRIVATE $<BUILD_INTERFACE:mazekit-gif>)
add_subdirectory(edit)
