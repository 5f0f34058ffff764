find_package(doctest REQUIRED)
find_program(NODE node REQUIRED)
find_program(PYTHON python3 REQUIRED HINTS /usr/bin)  # the system's, which has the system's packages

# The C++ tests mirror lib/mazekit/. They are one program, which CTest runs a file at a time.
set(MAZEKIT_UNITY ON)
add_executable(mazekit-tests)
set(brains runtime expr bt owl fsm aitest)
set(levels core ecs process map draw pacman)
set(batches stats batch report cli fuzz)
set(recordings why)
mazekit_add_unit(mazekit-tests support support)
foreach(unit brains levels batches recordings)
    mazekit_add_unit(mazekit-tests ${unit} ${${unit}})
endforeach()
if(MAZEKIT_TEST_SUITE)
    set(only_suite --test-suite=${MAZEKIT_TEST_SUITE})
endif()
get_target_property(sources mazekit-tests SOURCES)
foreach(source IN LISTS sources)
    file(STRINGS ${source} cases REGEX "TEST_CASE")
    file(STRINGS ${source} tags REGEX "test_suite\\(\"${MAZEKIT_TEST_SUITE}\"")
    if(cases AND MAZEKIT_TEST_SUITE AND NOT tags)
        set_property(SOURCE ${source} PROPERTY HEADER_FILE_ONLY ON)
    elseif(cases)
        file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
        string(REGEX REPLACE "(_test)?\\.cpp$" "" name ${path})
        add_test(NAME ${name} COMMAND mazekit-tests --no-intro "--source-file=*tests/${path}" ${only_suite})
        set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " LABELS doctest)
    endif()
endforeach()
target_include_directories(mazekit-tests PRIVATE .)
target_link_libraries(mazekit-tests PRIVATE mazekit-internals doctest::doctest)
target_compile_options(mazekit-tests PRIVATE -O0)
target_compile_definitions(mazekit-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    MAZEKIT_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" MAZEKIT_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(mazekit-tests tools)

add_executable(mazekit-bench EXCLUDE_FROM_ALL)
mazekit_add_unit(mazekit-bench bench bench)
target_link_libraries(mazekit-bench PRIVATE mazekit-internals)
find_path(ENTT_INCLUDE entt/entt.hpp)
if(ENTT_INCLUDE)
    target_include_directories(mazekit-bench SYSTEM PRIVATE ${ENTT_INCLUDE})
endif()

# Only `make fuzz` can link this one.
add_executable(mazekit-fuzz EXCLUDE_FROM_ALL fuzz/entry/entry.cpp fuzz/targets.cpp)
target_include_directories(mazekit-fuzz PRIVATE .)
target_link_libraries(mazekit-fuzz PRIVATE mazekit-internals -fsanitize=fuzzer)

# What needs a browser is in JavaScript, and what needs another language's parsers or a terminal is in Python.
file(GLOB scripts CONFIGURE_DEPENDS browser/*.test.js scripts/*_test.py)
foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND $<IF:$<BOOL:$<FILTER:${script},INCLUDE,py$>>,${PYTHON},${NODE}> ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "MAZEKIT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    # Firefox takes twice as long, so it gets the main suite of each page.
    if(name MATCHES "^(edit|gif|recording_page|replay_page|report_page)$")
        add_test(NAME ${name}_firefox COMMAND ${NODE} ${script})
        set_tests_properties(${name}_firefox PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                             "MAZEKIT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};MAZEKIT_BROWSER=firefox")
    endif()
endforeach()

# The longest start first, so that no core is left alone at the end. CTest knows their times only from its second run.
foreach(name edit_firefox replay_page_firefox report_page_firefox edit edit_recovery edit_values api_test docs_test godot_test
             cli/sim cli/map cli/outputs cli/worker cli/conventions pacman/brains map/solve_exact map/solve_large)
    if(TEST ${name})
        set_tests_properties(${name} PROPERTIES COST 100)
    endif()
endforeach()
