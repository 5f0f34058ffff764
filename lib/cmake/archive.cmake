# What `make release` packs: the tools, with the manual at the top and the licences of the libraries in them.
set(manual_folder .)
install(DIRECTORY ${MAZEKIT_BUNDLE}/licences DESTINATION .)

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(CPACK_PACKAGE_FILE_NAME mazekit-${PROJECT_VERSION}-${system}-x64)
set(CPACK_GENERATOR TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
endif()
