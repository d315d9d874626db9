#include "platform/posix/calls.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>

namespace vida {

Descriptor openAnonymousFile() {
    std::FILE* file = std::tmpfile();
    if (file == nullptr) return {};
    Descriptor copy(fcntl(fileno(file), F_DUPFD_CLOEXEC, 0));
    std::fclose(file);
    return copy;
}

Pipe openPipe() {
    std::array ends{-1, -1};
    if (pipe(ends.data()) != 0) return {};
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool writeBack(int /*descriptor*/) {
    return true;  // the system does it in its own time
}

std::optional<Seconds> cpuTimeOf(int /*process*/) {
    return std::nullopt;
}

}  // namespace vida
