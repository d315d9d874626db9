# The headers that nearly every file reads, compiled once. That saves a tenth of a build from scratch.
set(common_headers <algorithm> <array> <atomic> <chrono> <cmath> <deque> <filesystem> <functional> <future> <map>
    <memory> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>
    <glm/common.hpp> <glm/geometric.hpp> <glm/vec2.hpp> <glm/vec3.hpp> <glm/vec4.hpp>
    src/core/big_int.h src/core/cells.h src/core/errors.h src/core/limits.h src/core/numbers.h src/core/soup.h
    src/core/text.h src/core/topology.h)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    list(APPEND common_headers <immintrin.h>)
endif()

# GCC loses the pragmas by which std::string silences these (its bug 64117).
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow;-Wno-stringop-overread>")

# A copy serves only code that is optimised as it was: hot, or cold and built for a quick build.
file(CONFIGURE OUTPUT generated/empty.cpp CONTENT "")
foreach(holder IN ITEMS hot_headers cold_headers)
    add_library(${holder} OBJECT EXCLUDE_FROM_ALL "${CMAKE_BINARY_DIR}/generated/empty.cpp")
    set_target_properties(${holder} PROPERTIES UNITY_BUILD OFF)
    target_include_directories(${holder} PRIVATE src)
    target_link_libraries(${holder} PRIVATE lib::fmt lib::gmp lib::headers)
    target_precompile_headers(${holder} PRIVATE ${common_headers})
endforeach()
set(cold_options $<$<CONFIG:Release>:-O1>)
if(VIDA_SANITIZE)
    set(cold_options -O0)
endif()
target_compile_options(cold_headers PRIVATE ${cold_options})
