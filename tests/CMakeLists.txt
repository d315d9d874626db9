if(WIN32)
    set(test_libraries lib::gmock lib::rapidcheck)
else()
    find_package(GTest QUIET)
    find_package(rapidcheck QUIET)
    pkg_check_modules(VTERM QUIET IMPORTED_TARGET vterm)
    if(NOT GTest_FOUND OR NOT rapidcheck_FOUND OR NOT VTERM_FOUND)
        message(STATUS "Not building the tests: GoogleTest, RapidCheck or libvterm is missing")
        return()
    endif()
    set(test_libraries GTest::gmock rapidcheck PkgConfig::VTERM)
endif()
include(GoogleTest)
add_compile_options(-O0) # the code under test is optimised; the tests need only build quickly

# vida_test_program(NAME FOLDERS...) builds the tests of some folders as one program.
function(vida_test_program name)
    list(TRANSFORM ARGN APPEND "/*_test.cpp")
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE vida_test_support)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
        PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
if(WIN32)
    list(FILTER support EXCLUDE REGEX "/(emulator|film|process)\\.cpp$") # they serve the tests of programs
endif()
add_library(vida_test_support STATIC ${support})
target_include_directories(vida_test_support PUBLIC .)
target_link_libraries(vida_test_support PUBLIC vida_window vida_world ${test_libraries})
# Under Wine, Z: is the root of this system.
target_compile_definitions(vida_test_support PUBLIC VIDA_FIXTURES="$<$<BOOL:${WIN32}>:Z:>${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    VIDA_SANITIZE="${VIDA_SANITIZE}" VIDA_BUILD="${CMAKE_BINARY_DIR}"
    VIDA_HAS_LINUX_FOLDERS=$<STREQUAL:${VIDA_SYSTEM},linux>)

vida_test_program(vida-unit-tests core platform formats analysis search simulation script) # need no OpenGL
vida_test_program(vida-gpu-tests engine gpu render session volume window world) # need a context, and nothing else
if(WIN32)
    return() # scripts/test-windows drives vida.exe from outside
endif()
vida_test_program(vida-program-tests program) # drive the real programs
add_dependencies(vida-program-tests vida)
if(VIDA_SANITIZE MATCHES "fuzzer")
    # The keyframe, script, tally and RLE3 readers come as sources, since their libraries would bring in the engines and OpenGL.
    file(GLOB script_sources CONFIGURE_DEPENDS ../src/script/*.cpp)
    set(rle3_sources engine/pacer simulation/checkpoint_file volume/cells volume/row_layout volume/rule
        volume/engine/engine volume/engine/engines volume/engine/period_watch volume/engine/reference_engine
        volume/formats/rle3_header volume/formats/rle3_reader volume/formats/rle3_writer)
    list(TRANSFORM rle3_sources REPLACE ".+" "../src/\\0.cpp")
    add_executable(vida-fuzzer fuzz/read_fuzzer.cpp ${rle3_sources} ../src/export/camera_columns.cpp ../src/export/camera_file.cpp
        ../src/export/keyframes.cpp ../src/render/camera.cpp ../src/search/soup_tally.cpp ../src/search/tally_text.cpp
        ${script_sources} ../src/render/annotations.cpp ../src/render/colour.cpp ../src/render/theme.cpp)
    target_link_libraries(vida-fuzzer PRIVATE vida_formats -fsanitize=fuzzer)
    set_target_properties(vida-fuzzer PROPERTIES UNITY_BUILD OFF) # private names of different folders would clash
endif()
if(TARGET vida-mpi)
    add_dependencies(vida-program-tests vida-mpi)
endif()
if(TARGET vida-python)
    # A test for each file, so that they share the cores.
    file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
    foreach(file IN LISTS python_tests)
        cmake_path(GET file STEM name)
        add_test(NAME Python.${name} COMMAND "${Python_EXECUTABLE}" -B -m pytest -q -p no:cacheprovider "${file}")
        set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600 LABELS python ENVIRONMENT "VIDA_BUILD=${CMAKE_BINARY_DIR}")
    endforeach()
endif()
