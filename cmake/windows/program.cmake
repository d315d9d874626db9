# What vida.exe needs beside its code, and its zip.
target_compile_definitions(vida_platform PRIVATE WIN32_LEAN_AND_MEAN NOGDI _WIN32_WINNT=0x0A00)
target_link_libraries(vida_platform PUBLIC winmm)
# Every thread gets the stack that it has on Linux, which HashLife needs. For the wrap, see thread_exit.cpp.
target_link_options(vida_platform INTERFACE LINKER:--stack,8388608 LINKER:--wrap,__cxa_thread_atexit)

# The compiler's own libraries are DLLs, so that an exception can pass through TBB's.
set(dlls "${CMAKE_BINARY_DIR}/libgmp-10.dll")
foreach(name IN ITEMS libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}
        OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    if(NOT EXISTS "${CMAKE_BINARY_DIR}/${name}")
        execute_process(COMMAND "${CMAKE_STRIP}" -o "${CMAKE_BINARY_DIR}/${name}" "${file}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list(APPEND dlls "${CMAKE_BINARY_DIR}/${name}")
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
target_sources(vida PRIVATE "${resources}/vida.rc")

install(TARGETS vida tbb RUNTIME DESTINATION .)
install(FILES ${dlls} README.md LICENSE DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(FILES packaging/FONT-NOTICE DESTINATION packaging)

# Each library's own licence, and Debian's account of who holds which of its files.
set(sources "${CMAKE_BINARY_DIR}/sources")
file(GLOB packages RELATIVE "${sources}" "${sources}/*")
list(REMOVE_ITEM packages include googletest rapidcheck)
foreach(package IN LISTS packages)
    file(GLOB licences LIST_DIRECTORIES false "${sources}/${package}/LICENSE*" "${sources}/${package}/COPY*"
        "${sources}/${package}/copying.txt" "${sources}/${package}/third-party-programs.txt")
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
