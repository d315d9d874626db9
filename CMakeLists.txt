cmake_minimum_required(VERSION 3.25)
project(vida VERSION 1.0.0 DESCRIPTION "Conway's Game of Life on the GPU" LANGUAGES C CXX)

option(VIDA_TESTS "Build the tests, if their libraries are found" ON)
option(VIDA_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile each folder as one file, which is several times quicker from scratch" ON)
set(VIDA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# Each system has its own folders in src/platform and src/gl. The plain unix, which is for macOS, builds on Linux too.
set(folders_of_linux posix linux egl)
set(folders_of_unix posix unix glfw)
set(folders_of_windows windows glfw)
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
if(NOT DEFINED folders_of_${system})
    set(system unix)
endif()
set(VIDA_SYSTEM ${system} CACHE STRING "linux, unix or windows")
set(foreign_folders ${folders_of_linux} ${folders_of_unix} ${folders_of_windows})
list(REMOVE_ITEM foreign_folders ${folders_of_${VIDA_SYSTEM}})
list(JOIN foreign_folders "|" foreign_folders)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # for 128-bit integers
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The same objects go into the programs and the shared libraries, which offer only what include/ marks.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

find_package(Threads REQUIRED)
if(WIN32)
    add_subdirectory(cmake/windows)
else()
    include(cmake/dependencies.cmake)
endif()
find_file(VIDA_FONT Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter REQUIRED DOC "The typeface to build in")
cmake_path(GET VIDA_FONT PARENT_PATH font_folder)
find_file(VIDA_TITLE_FONT Inter-Bold.otf PATHS "${font_folder}" REQUIRED DOC "Its bold weight, for --text")
include(cmake/embed.cmake)
include(cmake/glad.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi $<$<BOOL:${VIDA_WERROR}>:-Werror>)
# GCC 12 raises these two falsely, in std::string and std::optional.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(VIDA_SANITIZE)
    add_compile_options(-fsanitize=${VIDA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
    add_link_options(-fsanitize=${VIDA_SANITIZE})
endif()
include(cmake/precompiled.cmake)

# These have no hot loops.
set(cold_folders simulation session gl backends script window terminal options world cli app)

# One library for each folder of src/. scripts/lint holds their includes to the same arrows.
function(vida_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/src/${folder}/(${foreign_folders})/")
    add_library(vida_${folder} STATIC ${sources})
    target_include_directories(vida_${folder} PUBLIC src)
    target_link_libraries(vida_${folder} PUBLIC ${ARGN})
    if(folder IN_LIST cold_folders)
        target_compile_options(vida_${folder} PRIVATE ${cold_options})
        target_precompile_headers(vida_${folder} REUSE_FROM cold_headers)
    else()
        target_precompile_headers(vida_${folder} REUSE_FROM hot_headers)
    endif()
endfunction()

vida_library(window vida_session vida_volume lib::imgui) # out of its order, so that the longest job starts first
vida_library(core lib::fmt lib::gmp lib::headers)
vida_library(platform vida_core lib::thread_pool Threads::Threads)
vida_library(rules vida_core)
vida_library(formats vida_rules vida_platform lib::zlib)
vida_library(engine vida_rules vida_platform lib::hwy)
vida_library(simulation vida_engine vida_formats)
vida_library(analysis vida_simulation)
vida_library(search vida_analysis)
vida_library(session vida_analysis)
# Only from here on is there OpenGL.
vida_library(gl vida_core glad lib::offscreen)
vida_library(gpu vida_engine vida_gl)
vida_library(backends vida_gpu vida_simulation)
vida_library(render vida_engine vida_gl lib::stb)
vida_library(script vida_render vida_formats)
vida_library(export vida_script vida_analysis lib::encoders)
vida_library(volume vida_session vida_backends vida_export)
vida_library(options vida_volume vida_search)
vida_library(terminal vida_session vida_render)
vida_library(cli vida_terminal vida_options)
vida_library(world vida_options)
target_include_directories(vida_world PUBLIC include)
vida_library(app vida_cli vida_window)
target_compile_definitions(vida_formats PRIVATE ZLIB_CONST)
if(VIDA_SANITIZE MATCHES "thread")
    target_compile_definitions(vida_platform PRIVATE VIDA_PLAIN_THREADS)
endif()
set_source_files_properties(src/cli/parse.cpp PROPERTIES COMPILE_DEFINITIONS VIDA_VERSION="${PROJECT_VERSION}")

add_executable(vida src/app/main.cpp)
target_link_libraries(vida PRIVATE vida_app)

if(NOT WIN32)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI COMPONENTS CXX QUIET)
endif()
if(MPI_FOUND)
    vida_library(mpi vida_cli MPI::MPI_CXX)
    add_executable(vida-mpi src/mpi/main.cpp)
    target_link_libraries(vida-mpi PRIVATE vida_mpi)
endif()

# Highway includes these again for each instruction set, and the rest each hold a large library.
set_source_files_properties(
    src/engine/cpu/cpu_region.cpp src/engine/cpu/single_step.cpp src/engine/cpu/strips.cpp
    src/engine/cpu/swath.cpp src/engine/cpu/write_back.cpp src/search/tile_kernel.cpp
    src/engine/bytes/byte_counts.cpp src/engine/bytes/neighbour_kernel.cpp src/engine/bytes/range_kernel.cpp
    src/engine/cpu/vector_instructions.cpp src/engine/hashlife/bit_stepper.cpp src/volume/engine/band_kernel.cpp
    src/engine/cpu/column_assembler.cpp src/export/png.cpp src/formats/image/decoder.cpp src/cli/parse.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# On a damaged JPEG, stb_image overflows and shifts too far. That gives only wrong pixels, and no index.
set_source_files_properties(src/formats/image/decoder.cpp
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift,signed-integer-overflow" SKIP_PRECOMPILE_HEADERS ON)

# The kernels need vectors whose size is known when compiling. Each further set is slow to build with sanitizers.
set(unused_vectors "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3")
if(WIN32 OR hwy_VERSION VERSION_GREATER_EQUAL 1.1)
    string(APPEND unused_vectors "|HWY_AVX3_ZEN4|HWY_AVX3_SPR") # plain AVX-512 serves those processors
endif()
if(VIDA_SANITIZE MATCHES "thread")
    string(APPEND unused_vectors "|HWY_SSE4|HWY_AVX3")
elseif(VIDA_SANITIZE)
    string(APPEND unused_vectors "|HWY_SSE4")
endif()
target_compile_definitions(vida_engine PUBLIC "HWY_DISABLED_TARGETS=(${unused_vectors})")

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS shaders/*)
file(GLOB patterns CONFIGURE_DEPENDS patterns/*.rle)
# Sorted without the extension, so that eater comes before eater-2.
list(TRANSFORM patterns REPLACE "\\.rle$" "")
list(SORT patterns)
list(TRANSFORM patterns APPEND ".rle")
file(GLOB volumes CONFIGURE_DEPENDS patterns/*.rle3)
vida_embed(vida_gl shaderFiles ${shaders})
vida_embed(vida_render fontFiles ${VIDA_FONT})
vida_embed(vida_render titleFontFiles ${VIDA_TITLE_FONT})
vida_embed(vida_formats builtInPatterns ${patterns})
vida_embed(vida_formats builtInVolumes ${volumes})

if(WIN32)
    include(cmake/windows/program.cmake)
else()
    include(cmake/library.cmake)
    if(NOT VIDA_SANITIZE) # the interpreter has no sanitizer
        include(cmake/python.cmake)
    endif()
    include(cmake/packaging.cmake)
endif()

if(VIDA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
