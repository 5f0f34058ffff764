# Adds the sources in each folder to a target. With MAZEKIT_UNITY, a folder is compiled as one unit.
# A source called *_linux.cpp or *_windows.cpp is for that system alone.
function(mazekit_add_folders target)
    set(other_system windows)
    if(WIN32)
        set(other_system linux)
    endif()
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        list(FILTER sources EXCLUDE REGEX "_${other_system}\\.cpp$")
        get_filename_component(group ${folder} NAME)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MAZEKIT_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# An object library that becomes part of libmazekit, made of the sources in those folders.
function(mazekit_add_part part)
    add_library(${part} OBJECT)
    mazekit_add_folders(${part} ${ARGN})
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${part} PRIVATE -fno-semantic-interposition)
    target_link_libraries(${part} PRIVATE mazekit-ecs mazekit-dependencies)
    target_sources(mazekit PRIVATE $<TARGET_OBJECTS:${part}>)
endfunction()

# Defines `std::string_view <namespace>::embedded(std::string_view name)` in a target. It gives the bytes of each of
# the files by its path from `base`, and nothing for any other name.
function(mazekit_embed target namespace base)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${target}.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DNAMESPACE=${namespace} -DBASE=${base} "-DFILES=${ARGN}" -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
