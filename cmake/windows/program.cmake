# What vida.exe needs beside its code, and its zip.
target_compile_definitions(vida_platform PRIVATE WIN32_LEAN_AND_MEAN NOGDI)
target_link_libraries(vida_platform PUBLIC winmm)
# Every thread gets the stack that it has on Linux, which HashLife needs.
target_link_options(vida_platform INTERFACE -static LINKER:--stack,8388608)
# For thread_exit.cpp and path_encoding.cpp.
foreach(symbol IN ITEMS __cxa_thread_atexit _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_link_options(vida_platform INTERFACE LINKER:--wrap,${symbol} LINKER:--undefined,__wrap_${symbol})
endforeach()

set(resources "${CMAKE_BINARY_DIR}/generated/windows")
set(pictures "")
foreach(side IN ITEMS 16 32 48 256)
    list(APPEND pictures "${resources}/${side}.png")
    add_custom_command(OUTPUT "${resources}/${side}.png" DEPENDS packaging/vida.svg VERBATIM
        COMMAND rsvg-convert --width ${side} --output "${resources}/${side}.png" "${PROJECT_SOURCE_DIR}/packaging/vida.svg")
endforeach()
add_custom_command(OUTPUT "${resources}/vida.ico" DEPENDS ${pictures} VERBATIM
    COMMAND icotool --create --output "${resources}/vida.ico" ${pictures})
enable_language(RC)
configure_file(packaging/windows/vida.rc.in "${resources}/vida.rc" @ONLY)
configure_file(packaging/windows/vida.manifest "${resources}/vida.manifest" COPYONLY)
set_source_files_properties("${resources}/vida.rc" PROPERTIES
    OBJECT_DEPENDS "${resources}/vida.ico;${resources}/vida.manifest")
add_library(vida_resources OBJECT "${resources}/vida.rc") # apart, since windres would choke on the code's definitions
target_link_libraries(vida PRIVATE vida_resources)

install(TARGETS vida RUNTIME DESTINATION .)
install(FILES "${CMAKE_BINARY_DIR}/libgmp-10.dll" README.md LICENSE DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(FILES packaging/FONT-NOTICE DESTINATION packaging)

# Each library's own licence, and Debian's account of who holds which of its files.
set(sources "${CMAKE_BINARY_DIR}/sources")
file(GLOB packages RELATIVE "${sources}" "${sources}/*")
list(REMOVE_ITEM packages include googletest rapidcheck)
foreach(package IN LISTS packages)
    file(GLOB licences LIST_DIRECTORIES false "${sources}/${package}/LICENSE*" "${sources}/${package}/COPY*"
        "${sources}/${package}/copying.txt")
    install(FILES ${licences} DESTINATION licences/${package})
    install(FILES "${sources}/${package}/debian/copyright" DESTINATION licences/${package} RENAME debian-copyright.txt)
endforeach()
foreach(package IN ITEMS gcc-mingw-w64-base mingw-w64-common python3-glad)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION licences/${package} RENAME debian-copyright.txt)
endforeach()
install(FILES /usr/share/common-licenses/GPL-3 DESTINATION licences/gcc-mingw-w64-base)
install(FILES packaging/windows/SOURCES.txt DESTINATION licences)

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME vida-${PROJECT_VERSION}-windows-x64)
include(CPack)
