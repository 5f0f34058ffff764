# Adds the sources in some folders to a target. With MAZEKIT_UNITY they are compiled as one unit, which spares the
# compiler from making the same templates again for each. A source called *_linux.cpp or *_windows.cpp is for that
# system alone.
function(mazekit_add_unit target unit)
    set(other_system windows)
    if(WIN32)
        set(other_system linux)
    endif()
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    list(FILTER sources EXCLUDE REGEX "_${other_system}\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${unit})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MAZEKIT_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# An object library, mazekit-<part>, that becomes part of libmazekit. It is made of those folders of lib/mazekit, and a
# release build optimises it at that level.
function(mazekit_add_part part level)
    set(target mazekit-${part})
    add_library(${target} OBJECT)
    list(TRANSFORM ARGN PREPEND mazekit/)
    mazekit_add_unit(${target} ${part} ${ARGN})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition "$<$<CONFIG:Release>:${level}>")
    target_link_libraries(${target} PRIVATE mazekit-ecs mazekit-dependencies)
    if(NOT MAZEKIT_UNITY)
        target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <memory> <optional> <set> <string>
                                  <unordered_map> <variant> <vector> <fmt/format.h>)
    endif()
    target_sources(mazekit PRIVATE $<TARGET_OBJECTS:${target}>)
    target_sources(mazekit-internals INTERFACE $<TARGET_OBJECTS:${target}>)
endfunction()

# Defines `std::string_view <namespace>::embedded(std::string_view name)` in a target. It gives the bytes of each of
# the files by its path from `base`, and nothing for any other name.
function(mazekit_embed target namespace base)
    string(MAKE_C_IDENTIFIER ${namespace} name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DNAMESPACE=${namespace} -DBASE=${base} "-DFILES=${ARGN}" -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
