#include "platform/spool_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cassert>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/errors.h"
#include "platform/posix/calls.h"

namespace vida {
namespace {

/// Not every file system has O_TMPFILE.
Descriptor openNameless(const std::filesystem::path& folder, const std::string& description) {
    std::string name = (folder / ".vida-XXXXXX").string();
    Descriptor file(mkostemp(name.data(), O_APPEND | O_CLOEXEC));
    if (!file.isOpen()) failToWrite(description, lastError());
    ::unlink(name.c_str());
    return file;
}

}  // namespace

SpoolFile::SpoolFile(const std::filesystem::path& folder, const std::string& description)
    : file_(description, openNameless(folder, description)) {}

void SpoolFile::pop(std::span<std::uint8_t> bytes) {
    assert(bytes.size() <= size_ && "only what was pushed can be popped");
    const int descriptor = file_.descriptor().number();
    size_ -= bytes.size();
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count =
            pread(descriptor, bytes.data() + done, bytes.size() - done, static_cast<off_t>(size_ + done));
        const int error = count < 0 ? errno : EIO;
        if (count <= 0 && error != EINTR)
            throw Failure("cannot read {}: {}", file_.name(), std::strerror(error));
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    if (ftruncate(descriptor, static_cast<off_t>(size_)) != 0) failToWrite(file_.name(), lastError());
}

}  // namespace vida
