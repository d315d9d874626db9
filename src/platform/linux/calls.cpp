#include "platform/posix/calls.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <ctime>

namespace vida {

Descriptor openAnonymousFile() {
    return Descriptor(memfd_create("vida", MFD_CLOEXEC));
}

Pipe openPipe() {
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool writeBack(int descriptor) {
    const int status = sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE);
    return status == 0 || (errno != EIO && errno != ENOSPC && errno != EDQUOT);
}

std::optional<Seconds> cpuTimeOf(int process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace vida
