include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mazekit)
install(TARGETS mazekit mazekit-cli mazekit-ecs EXPORT mazekit-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT mazekit-targets NAMESPACE mazekit:: DESTINATION ${package_folder})
configure_file(lib/cmake/mazekit-config.cmake.in mazekit-config.cmake @ONLY)
write_basic_package_version_file(mazekit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mazekit-config.cmake ${PROJECT_BINARY_DIR}/mazekit-config-version.cmake
        DESTINATION ${package_folder})

install(DIRECTORY lib/mazekit TYPE INCLUDE FILES_MATCHING PATTERN *.hpp PATTERN legends EXCLUDE)
file(GLOB_RECURSE schemas lib/mazekit/*.schema.json)
install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/mazekit/schemas)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs samples TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "mazekit maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS nodejs)
include(CPack)
