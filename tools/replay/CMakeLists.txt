find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
target_link_libraries(mazekit-replay PRIVATE PkgConfig::cgif)
