#include "gil.h"

#include <chrono>
#include <thread>

namespace vida::python {
namespace {

namespace py = pybind11;

thread_local PyThreadState* releasedState = nullptr;

void releaseGil() {
    releasedState = PyEval_SaveThread();
}

/// Python before 3.14 ends a daemon thread that asks for the GIL at exit, by unwinding it, which would abort
/// the process. So it waits for the end, as later versions have it do.
void takeGil() {
    try {
        PyEval_RestoreThread(releasedState);
    } catch (...) {
        while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

void between(void (*before)(), void (*after)(), const std::function<void()>& call) {
    std::exception_ptr failure;
    before();
    try {
        call();
    } catch (...) {
        failure = std::current_exception();
    }
    after();  // outside the handler, within which takeGil() could not catch
    if (failure) std::rethrow_exception(failure);
}

bool runSignalHandlers() {
    between(takeGil, releaseGil, [] {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    });
    return true;
}

void warn(const std::string& notice) {
    between(takeGil, releaseGil,
            [&] { py::module_::import("vida._messages").attr("warn")(py::bytes(notice)); });
}

}  // namespace

void callWithoutGil(const std::function<void()>& call) {
    between(releaseGil, takeGil, call);
}

Hooks pythonHooks() {
    return {.keepGoing = runSignalHandlers, .onNotice = warn};
}

}  // namespace vida::python
