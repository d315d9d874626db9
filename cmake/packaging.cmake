# cmake --install, and the .deb and .tar.gz packages of cpack.
include(GNUInstallDirs)

install(TARGETS vida)
if(TARGET vida-mpi)
    install(TARGETS vida-mpi OPTIONAL)
endif()
install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" \"-DVIDA=$<TARGET_FILE:vida>\" -DVERSION=${PROJECT_VERSION}
    \"-DOUTPUT=${CMAKE_BINARY_DIR}/vida.1\" -P \"${CMAKE_CURRENT_LIST_DIR}/manual.cmake\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${CMAKE_BINARY_DIR}/vida.1" DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/vida.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME vida)
install(FILES packaging/vida.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/vida.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md LICENSE packaging/FONT-NOTICE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The vida project")
set(CPACK_PACKAGE_DESCRIPTION "Runs very large boards at full frame rate, and makes pictures and animations of them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Drivers and other programs are found at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
if(TARGET vida-mpi)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", openmpi-bin")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libgl1-mesa-dri")

include(CPack)
