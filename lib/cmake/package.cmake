# An ordinary install, and `make package`: the libraries, their headers and a CMake package.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mazekit)
install(TARGETS mazekit mazekit-cli mazekit-ecs mazekit-runtime EXPORT mazekit-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT mazekit-targets NAMESPACE mazekit:: DESTINATION ${package_folder})
configure_file(lib/cmake/mazekit-config.cmake.in mazekit-config.cmake @ONLY)
write_basic_package_version_file(mazekit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mazekit-config.cmake ${PROJECT_BINARY_DIR}/mazekit-config-version.cmake
        DESTINATION ${package_folder})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lib/public-headers.txt)
file(STRINGS lib/public-headers.txt public_headers REGEX "^[^#]")
foreach(header IN LISTS public_headers)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES lib/mazekit/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mazekit/${folder})
endforeach()
install(FILES lib/mazekit/runtime/runtime.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mazekit)
set(manual_folder ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "mazekit maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS nodejs)
