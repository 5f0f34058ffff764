file(GLOB_RECURSE schemas lib/mazekit/*.schema.json)
install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/mazekit/schemas)
install(FILES lib/mazekit/pacman/careful.json DESTINATION ${CMAKE_INSTALL_DATADIR}/mazekit)
install(FILES lib/bindings/csharp/Mazekit.cs lib/bindings/lua/mazekit.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/mazekit)
install(DIRECTORY lib/mazekit/runtime DESTINATION ${CMAKE_INSTALL_DATADIR}/mazekit)  # for a game to compile itself

if(MAZEKIT_BUNDLE)
    include(lib/cmake/archive.cmake)
else()
    include(lib/cmake/package.cmake)
endif()
install(FILES README.md CHANGELOG.md DESTINATION ${manual_folder})
install(DIRECTORY docs samples DESTINATION ${manual_folder} USE_SOURCE_PERMISSIONS PATTERN node_modules EXCLUDE
        REGEX "godot/(addons|\\.godot)$" EXCLUDE)

set(CPACK_STRIP_FILES ON)
include(CPack)
