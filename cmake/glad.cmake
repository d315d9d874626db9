# The OpenGL loader, generated offline by glad 2.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_dir "${CMAKE_BINARY_DIR}/generated/glad")
add_custom_command(
    OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
    COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.3 --out-path "${glad_dir}"
            --extensions GL_KHR_debug,GL_KHR_robustness,GL_KHR_shader_subgroup,GL_NVX_gpu_memory_info,GL_ATI_meminfo c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/include")
