#include "platform/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "platform/posix/calls.h"
#include "platform/signals.h"

namespace vida {
namespace {

/// An error or a hang-up counts as ready: the call that follows reports it.
bool awaitEvent(int descriptor, short event) {
    pollfd request{.fd = descriptor, .events = event};
    return poll(&request, 1, static_cast<int>(kInterruptCheckPeriod.count())) > 0;
}

/// Whether a write that is larger than a pipe's guaranteed room could wait for a reader.
bool mayBlock(int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) != 0 || S_ISREG(status.st_mode)) return false;
    const int flags = fcntl(descriptor, F_GETFL);
    return (flags & O_ACCMODE) != O_RDONLY && (flags & O_NONBLOCK) == 0;
}

}  // namespace

void Descriptor::close() {
    if (isOpen()) ::close(number_);
    number_ = -1;
}

bool awaitInput(int descriptor) {
    return awaitEvent(descriptor, POLLIN);
}

// A descriptor that was inherited is shared with other processes, so it cannot be made non-blocking.
bool writeAll(int descriptor, std::string_view bytes, const std::function<void()>& whileWaiting) {
    const bool inPieces = mayBlock(descriptor);
    bool isFull = false;
    while (!bytes.empty()) {
        if (isFull && whileWaiting) whileWaiting();
        if (isFull && !whileWaiting) checkInterrupt();
        if ((inPieces || isFull) && !awaitEvent(descriptor, POLLOUT)) {
            isFull = true;
            continue;
        }
        const std::string_view piece = inPieces ? bytes.substr(0, PIPE_BUF) : bytes;
        const ssize_t count = ::write(descriptor, piece.data(), piece.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
        isFull = count < std::ssize(piece);
    }
    return true;
}

}  // namespace vida
