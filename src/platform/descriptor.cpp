#include "platform/descriptor.h"

#include <unistd.h>

#include <cerrno>

namespace vida {

void Descriptor::close() {
    if (isOpen()) ::close(number_);
    number_ = -1;
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

}  // namespace vida
