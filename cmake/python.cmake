# The Python package, in python/ of the build folder. `pip install .` comes here too, and sets SKBUILD.
if(SKBUILD)
    set(python_need REQUIRED)
else()
    set(python_need QUIET)
    find_program(Python_EXECUTABLE python3 HINTS /usr/bin) # the one that the system's pybind11 and NumPy are for
endif()
find_package(Python 3.10 ${python_need} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
    find_package(pybind11 2.10 CONFIG ${python_need})
endif()
if(NOT pybind11_FOUND)
    message(STATUS "Not building the Python package: Python's headers or pybind11 are missing")
    return()
endif()

set(package "${CMAKE_BINARY_DIR}/python/vida")
file(GLOB native_sources CONFIGURE_DEPENDS python/native/*.cpp)
Python_add_library(vida-python MODULE WITH_SOABI ${native_sources})
set_target_properties(vida-python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}")
# It holds the library, so that a wheel stands alone, but sees only the public header.
target_link_libraries(vida-python PRIVATE pybind11::headers $<LINK_ONLY:vida_world>)
target_include_directories(vida-python PRIVATE include)
target_link_options(vida-python PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>")
target_compile_options(vida-python PRIVATE -O1)
target_compile_definitions(vida-python PRIVATE VIDA_VERSION="${PROJECT_VERSION}")
install(TARGETS vida-python DESTINATION vida COMPONENT python EXCLUDE_FROM_ALL)

file(GLOB python_sources CONFIGURE_DEPENDS python/vida/*.py python/vida/*.pyi python/vida/py.typed)
add_custom_target(vida-python-sources
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${package}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${python_sources} "${package}"
    VERBATIM)
add_dependencies(vida-python vida-python-sources)
