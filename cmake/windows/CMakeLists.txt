# The libraries for Windows, from the sources that scripts/windows-libraries has unpacked.
set(sources "${CMAKE_BINARY_DIR}/sources")
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # so that variables set GLFW's options
add_compile_options(-w)

# library(NAME PACKAGE [SOURCES glob...] [INCLUDE folder...]) makes lib::NAME. Paths are within the package.
function(library name package)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDE")
    list(TRANSFORM arg_INCLUDE PREPEND "${sources}/${package}/")
    if(arg_SOURCES)
        list(TRANSFORM arg_SOURCES PREPEND "${sources}/${package}/")
        file(GLOB files ${arg_SOURCES})
        add_library(${name} STATIC ${files})
        target_include_directories(${name} PRIVATE ${arg_INCLUDE})
    else()
        add_library(${name} INTERFACE)
    endif()
    target_include_directories(${name} SYSTEM INTERFACE ${arg_INCLUDE})
    add_library(lib::${name} ALIAS ${name})
endfunction()

# Debian installs these two in folders of other names.
file(MAKE_DIRECTORY "${sources}/include")
file(CREATE_LINK ../libstb "${sources}/include/stb" SYMBOLIC)
file(CREATE_LINK ../libisal/include "${sources}/include/isa-l" SYMBOLIC)

library(headers . INCLUDE include cli11/include glm nlohmann-json3/single_include utfcpp/source xbyak)
library(fmt fmtlib SOURCES src/format.cc INCLUDE include)
library(stb libstb SOURCES stb_rect_pack_truetype.c)
library(zlib zlib SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c INCLUDE .)
library(hwy highway SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc INCLUDE .)
library(encoders . SOURCES cgif/src/cgif.c cgif/src/cgif_raw.c libdeflate/lib/*.c libdeflate/lib/x86/*.c
    INCLUDE cgif/inc libdeflate)
target_link_libraries(encoders PUBLIC "${sources}/libisal/bin/isa-l.a")
library(gmp gmp INCLUDE .)
target_link_libraries(gmp INTERFACE "${sources}/gmp/.libs/libgmp.dll.a")
file(COPY "${sources}/gmp/.libs/libgmp-10.dll" DESTINATION "${CMAKE_BINARY_DIR}")

set(GLFW_BUILD_DOCS OFF)
set(GLFW_INSTALL OFF)
add_subdirectory("${sources}/glfw3" glfw EXCLUDE_FROM_ALL SYSTEM)
add_library(lib::offscreen ALIAS glfw)

library(imgui imgui INCLUDE . backends misc/cpp SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
    misc/cpp/imgui_stdlib.cpp backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp)
target_compile_options(imgui PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(imgui PUBLIC glfw)

add_library(lib::thread_pool INTERFACE IMPORTED GLOBAL) # Windows has its own

if(VIDA_TESTS)
    library(gmock googletest SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc
        INCLUDE googletest/include googlemock/include)
    target_include_directories(gmock PRIVATE "${sources}/googletest/googletest" "${sources}/googletest/googlemock")
    library(rapidcheck rapidcheck SOURCES src/*.cpp src/detail/*.cpp src/gen/*.cpp src/gen/detail/*.cpp INCLUDE include)
    set_target_properties(rapidcheck PROPERTIES UNITY_BUILD ON)
    foreach(target IN ITEMS gmock rapidcheck)
        target_compile_options(${target} PRIVATE -O0)
    endforeach()
endif()
