#include "platform/spool_file.h"

#include <cassert>

#include "platform/windows/calls.h"

namespace vida {

SpoolFile::SpoolFile(const std::filesystem::path& folder, const std::string& description)
    : file_(description, Descriptor()) {
    Descriptor file = openTemporaryFile(folder);
    if (!file.isOpen()) failToWrite(description, lastError());
    file_ = OutputFile(description, std::move(file));
}

void SpoolFile::pop(std::span<std::uint8_t> bytes) {
    assert(bytes.size() <= size_ && "only what was pushed can be popped");
    const HANDLE handle = handleOf(file_.descriptor());
    size_ -= bytes.size();
    if (readAt(handle, size_, bytes.data(), bytes.size()) < bytes.size())
        throw Failure("cannot read {}: {}", file_.name(), lastError().message());
    if (!cutAt(handle, size_)) failToWrite(file_.name(), lastError());
}

}  // namespace vida
