# libvida.so, which offers include/ and nothing else, and its CMake package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(vida-library SHARED $<TARGET_OBJECTS:vida_world>)
add_library(vida::vida ALIAS vida-library)
target_link_libraries(vida-library PRIVATE vida_options)
target_compile_features(vida-library PUBLIC cxx_std_20)
target_include_directories(vida-library PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# Its idle threads outlive a dlclose(). The options' structs may grow, so the binary's name has the minor version.
target_link_options(vida-library PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL;LINKER:-z,nodelete>")
set_target_properties(vida-library PROPERTIES OUTPUT_NAME vida EXPORT_NAME vida VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/vida")
write_basic_package_version_file(vida-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS vida-library EXPORT vida OPTIONAL)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT vida NAMESPACE vida:: FILE vida-config.cmake DESTINATION "${package_folder}")
install(FILES "${CMAKE_BINARY_DIR}/vida-config-version.cmake" DESTINATION "${package_folder}")
