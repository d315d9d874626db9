#pragma once

#include <pybind11/pybind11.h>

#include <functional>

#include "vida/vida.h"

namespace vida::python {

/// Runs a call of the library while other Python threads go on. Every call needs it, since any may wait for
/// its turn behind one that wants the GIL.
void callWithoutGil(const std::function<void()>& call);

template <typename Call>
[[nodiscard]] auto withoutGil(const Call& call) {
    std::optional<std::invoke_result_t<Call>> result;
    callWithoutGil([&] { result.emplace(call()); });
    return std::move(*result);
}

/// For calls that are made so: they run Python's signal handlers, and turn notices into warnings.
[[nodiscard]] Hooks pythonHooks();

}  // namespace vida::python
