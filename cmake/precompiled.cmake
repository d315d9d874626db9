# The headers that nearly every file reads, compiled once. That saves a tenth of a build from scratch.
set(common_headers <algorithm> <array> <atomic> <chrono> <cmath> <deque> <filesystem> <functional> <future> <map>
    <memory> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>
    <glm/common.hpp> <glm/geometric.hpp> <glm/vec2.hpp> <glm/vec3.hpp> <glm/vec4.hpp>
    src/core/big_int.h src/core/cells.h src/core/errors.h src/core/limits.h src/core/numbers.h src/core/soup.h
    src/core/text.h src/core/topology.h)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    list(APPEND common_headers <immintrin.h>)
endif()

# Code that is not optimised needs a copy of its own.
file(CONFIGURE OUTPUT generated/empty.cpp CONTENT "")
foreach(holder IN ITEMS headers_optimised headers_unoptimised)
    add_library(${holder} OBJECT EXCLUDE_FROM_ALL "${CMAKE_BINARY_DIR}/generated/empty.cpp")
    set_target_properties(${holder} PROPERTIES UNITY_BUILD OFF)
    target_include_directories(${holder} PRIVATE src)
    target_link_libraries(${holder} PRIVATE lib::fmt lib::gmp lib::headers)
    target_precompile_headers(${holder} PRIVATE ${common_headers})
endforeach()
target_compile_options(headers_unoptimised PRIVATE -O0)

function(leave_unoptimised target)
    target_compile_options(${target} PRIVATE -O0)
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM headers_unoptimised)
    add_dependencies(${target} headers_unoptimised)
endfunction()
