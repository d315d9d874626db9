#pragma once

#include <pybind11/pybind11.h>

#include "vida/vida.h"

// Python's keyword arguments as the library's options. One that is missing or None keeps its default. One
// that C++ cannot hold raises TypeError or ValueError, with its name.
namespace vida::python {

[[nodiscard]] Options optionsOf(const pybind11::dict& keywords);
[[nodiscard]] ImageOptions imageOptionsOf(const pybind11::dict& keywords);
[[nodiscard]] ExportOptions exportOptionsOf(const pybind11::dict& keywords);

}  // namespace vida::python
