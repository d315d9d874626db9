#pragma once

#include "gl/device.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace vida::gl {

/// A window that is not shown yet, with the best context of kContextRequests; or null. Hints that the caller
/// has set hold too, and these stay set for a window that shares its context.
[[nodiscard]] inline GLFWwindow* createGlfwWindow(int width, int height) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
#ifdef __APPLE__
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // it has no other core context
#endif
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, isDebugging() ? GLFW_TRUE : GLFW_FALSE);
    for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(unused, 0);
    for (const auto& [major, reportsResets] : kContextRequests) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                       reportsResets ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        if (GLFWwindow* window = glfwCreateWindow(width, height, "vida", nullptr, nullptr)) return window;
    }
    return nullptr;
}

}  // namespace vida::gl
